//! Data races: two accesses to a byte by different work-items, at least one a write and at least
//! one plain, of which neither happens before the other.
//!
//! Each dword (each byte, once something smaller is accessed) remembers its last write and two
//! reads. With three unordered readers a race with the middle one can be missed. Stores that leave
//! the same value are harmless, and so is any read of what they left.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::clock::Knowledge;
use super::{Location, WaveClock};
use crate::code::SiteId;
use crate::machine::{Machine, Step};
use crate::memory::{Access, Byte, Located, Origin, Region, Spot, Tag};
use crate::wave::{Mask, lanes};
use crate::{Actor, Fault, FaultKind};

/// The most accesses by waves that one run can track.
const MAX_SERIAL: usize = 1 << 25;

/// One lane's access: the serial number of its wave's access, a flag and the lane. 0 is none.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp(u32);

impl Stamp {
    /// On a write: others stored the same value. In a read's place: this was a write.
    const FLAG: u32 = 64;

    #[inline(always)]
    fn new(serial: u32, lane: usize) -> Self {
        Self(serial << 7 | lane as u32)
    }

    #[inline(always)]
    fn serial(self) -> u32 {
        self.0 >> 7
    }

    #[inline(always)]
    fn lane(self) -> usize {
        self.0 as usize % 64
    }

    fn is_flagged(self) -> bool {
        self.0 & Self::FLAG != 0
    }
}

/// One wave's access.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// Group and index.
    wave: (u32, u32),
    site: SiteId,
    synchronises: bool,
}

/// The accesses of a run.
pub(super) struct Races {
    /// By serial number, from 1.
    log: Vec<Entry>,
    /// The step that made the last entry.
    step: u64,
    /// What an acquire of each atomic location gets to know.
    pub(super) carried: FxHashMap<Location, Knowledge>,
}

impl Default for Races {
    fn default() -> Self {
        Self { log: vec![Entry::default()], step: u64::MAX, carried: FxHashMap::default() }
    }
}

impl Races {
    pub(super) fn now(&self) -> u32 {
        self.log.len() as u32
    }
}

/// A write that raced with an earlier read, and what had happened before it.
#[derive(Clone)]
pub(super) struct LateWrite {
    stamp: Stamp,
    entry: Entry,
    clock: WaveClock,
    /// Which bytes of the dword it wrote.
    bytes: Range<usize>,
}

/// The late writes to each dword.
pub(super) type LateWrites = FxHashMap<Location, Vec<LateWrite>>;

/// The last accesses to each granule of a storage.
#[derive(Clone, Default)]
pub(crate) struct History {
    /// Whether a granule is a byte rather than a dword.
    fine: bool,
    /// The last write and two reads. Empty until the first access.
    granules: Vec<[u32; 3]>,
}

impl History {
    /// Forgets every access.
    pub(crate) fn clear(&mut self) {
        self.granules.fill([0; 3]);
    }

    /// Gets ready for accesses whose indices and size together have only the low bits of `bits`.
    /// Returns the shift from bytes to granules.
    #[inline]
    fn prepare(&mut self, len: usize, bits: usize) -> u32 {
        if self.granules.is_empty() {
            self.granules = vec![[0; 3]; len.div_ceil(4)];
        }
        if !self.fine && !bits.is_multiple_of(4) {
            self.granules = self.granules.iter().flat_map(|&granule| [granule; 4]).collect();
            self.fine = true;
        }
        if self.fine { 0 } else { 2 }
    }
}

/// The access that is being made, as others are compared with it.
struct Accessor<'a> {
    log: &'a [Entry],
    clock: &'a WaveClock,
    entry: Entry,
    serial: u32,
    /// Everything before this time is known to have happened before.
    floor: u32,
}

impl Accessor<'_> {
    /// Whether `earlier` is by another work-item and not known to have happened before.
    #[inline(always)]
    fn is_unordered(&self, earlier: Stamp, lane: usize) -> bool {
        earlier.serial() >= self.floor && {
            let other = self.log[earlier.serial() as usize].wave;
            (other != self.entry.wave || earlier.lane() != lane)
                && !self.clock.follows(self.entry.wave, other, earlier.serial())
        }
    }

    #[inline(always)]
    fn races(&self, earlier: Stamp, lane: usize) -> bool {
        self.is_unordered(earlier, lane)
            && !(self.entry.synchronises && self.log[earlier.serial() as usize].synchronises)
    }

    /// Puts `stamp` among the reads, keeping the one that later writes most likely race with.
    #[inline(always)]
    fn add_read(&self, granule: &mut [u32; 3], stamp: Stamp, lane: usize) {
        let (last, spare) = (Stamp(granule[1]), Stamp(granule[2]));
        if self.is_unordered(last, lane) {
            let is_foreign =
                |read: Stamp| self.log[read.serial() as usize].wave.0 != self.entry.wave.0;
            if !self.is_unordered(spare, lane) || is_foreign(last) && !is_foreign(spare) {
                granule[2] = last.0;
            }
        }
        granule[1] = stamp.0;
    }
}

impl Machine<'_> {
    /// The present access and the history of its storage, unless the log is full.
    #[inline(always)]
    fn accessor(
        &mut self,
        origin: Origin,
        access: &Access,
        bits: usize,
    ) -> Option<(Accessor<'_>, &mut History, u32)> {
        let races = self.detectors.races.as_mut()?;
        let wave = (self.group.number, self.wave.index);
        let entry = Entry { wave, site: access.site, synchronises: access.synchronises() };
        if races.step != self.record.steps {
            if races.log.len() == MAX_SERIAL {
                return None;
            }
            races.step = self.record.steps;
            races.log.push(entry);
        }
        let clock = &self.wave.clock;
        let (storage, floor) = match origin.region() {
            Some(Region::Global) => (&mut self.device.storages[origin.index()], 1),
            _ => (&mut self.group.lds, clock.group.max(1)),
        };
        let shift = storage.history.prepare(storage.bytes.len(), bits | access.size as usize);
        let accessor = Accessor { log: &races.log, clock, entry, serial: races.now() - 1, floor };
        Some((accessor, &mut storage.history, shift))
    }

    /// Records the lanes of `mask` that race with nothing, and returns the others.
    pub(super) fn record_quiet_lanes(&mut self, at: &Located, access: &Access, mask: Mask) -> Mask {
        let bits = match access.align >= 4 {
            true => 0,
            false => lanes(mask).fold(0, |bits, lane| bits | at.index(lane)),
        };
        let Some((accessor, history, shift)) = self.accessor(at.origin, access, bits) else {
            return mask;
        };
        let (count, mut left) = (access.size as usize >> shift, 0);
        for lane in lanes(mask) {
            let (stamp, start) = (Stamp::new(accessor.serial, lane), at.index(lane) >> shift);
            let granules = &mut history.granules[start..start + count];
            let is_quiet = |granule: &[u32; 3]| match access.writes {
                true => granule.iter().all(|&earlier| !accessor.races(Stamp(earlier), lane)),
                false if access.noclobber => granule[0] == 0,
                false => !accessor.races(Stamp(granule[0]), lane),
            };
            if !granules.iter().all(is_quiet) {
                left |= 1 << lane;
            } else if access.writes {
                granules.iter_mut().for_each(|granule| granule[0] = stamp.0);
            } else {
                granules.iter_mut().for_each(|granule| accessor.add_read(granule, stamp, lane));
            }
        }
        left
    }

    /// Records a read, and makes undef the bytes that race.
    pub(super) fn race_read(&mut self, spot: Spot, access: &Access, bytes: &mut [Byte]) -> Step {
        let gives_undef = self.options.races;
        let Some((accessor, history, shift)) = self.accessor(spot.origin, access, spot.start)
        else {
            return Err(self.too_many(access));
        };
        let (stamp, entry) = (Stamp::new(accessor.serial, spot.lane), accessor.entry);
        let (mut rival, mut clobber) = (None, None);
        for (granule, bytes) in
            history.granules[spot.start >> shift..].iter_mut().zip(bytes.chunks_mut(1 << shift))
        {
            let write = Stamp(granule[0]);
            let (is_racing, by) =
                (accessor.races(write, spot.lane), accessor.log[write.serial() as usize]);
            if is_racing && !write.is_flagged() {
                rival = Some((write, by));
                bytes.iter_mut().filter(|_| gives_undef).for_each(spoil);
            } else if write.0 != 0 && !is_racing {
                clobber = Some((write, by));
            }
            accessor.add_read(granule, stamp, spot.lane);
        }
        if !self.detectors.known.late_writes.is_empty() {
            self.foresee(spot, stamp, entry, bytes);
        }
        if let Some(rival) = rival {
            self.report_race(spot, access, rival, "write");
        }
        match clobber.filter(|_| access.noclobber) {
            Some(writer) => {
                let what = self.describe(spot.origin);
                let detail = format!(
                    "a load marked !amdgpu.noclobber reads bytes of {what} that the kernel wrote"
                );
                self.report(self.fault_with(
                    FaultKind::FalseNoclobber,
                    detail,
                    spot,
                    access,
                    writer,
                ))
            }
            None => Ok(()),
        }
    }

    /// Makes undef the bytes of a read that a write still to come races with.
    fn foresee(&self, spot: Spot, stamp: Stamp, entry: Entry, bytes: &mut [Byte]) {
        for (index, byte) in (spot.start..).zip(bytes) {
            let writes =
                self.detectors.known.late_writes.get(&self.location(spot.origin, index & !3));
            let races = |write: &LateWrite| {
                write.bytes.contains(&(index % 4))
                    && write.stamp.serial() >= stamp.serial()
                    && (write.entry.wave != entry.wave || write.stamp.lane() != spot.lane)
                    && !(write.entry.synchronises && entry.synchronises)
                    && !write.clock.follows(write.entry.wave, entry.wave, stamp.serial())
            };
            if writes.is_some_and(|writes| writes.iter().any(races)) {
                spoil(byte);
            }
        }
    }

    /// Records a write, and makes undef the bytes to which another value is stored as well.
    pub(super) fn race_write(
        &mut self,
        spot: Spot,
        access: &Access,
        bytes: &mut [Byte],
        changes: bool,
    ) -> Step {
        let gives_undef = self.options.races;
        let Some((accessor, history, shift)) = self.accessor(spot.origin, access, spot.start)
        else {
            return Err(self.too_many(access));
        };
        let (lane, entry) = (spot.lane, accessor.entry);
        let stamp = Stamp::new(accessor.serial, lane);
        let (mut writer, mut reader) = (None, None);
        for (granule, bytes) in
            history.granules[spot.start >> shift..].iter_mut().zip(bytes.chunks_mut(1 << shift))
        {
            let rivals =
                granule.map(|earlier| Some(Stamp(earlier)).filter(|&e| accessor.races(e, lane)));
            if !changes && rivals.iter().any(Option::is_some) {
                granule[0] |= if rivals[0].is_some() { Stamp::FLAG } else { 0 };
                accessor.add_read(granule, Stamp(stamp.0 | Stamp::FLAG), lane);
                continue;
            }
            let with_entry = |rival: Stamp| (rival, accessor.log[rival.serial() as usize]);
            let reads = rivals[1..].iter().flatten().copied();
            reader = reads.clone().find(|read| !read.is_flagged()).map(with_entry).or(reader);
            if let Some(rival) = rivals[0].or(reads.clone().find(|read| read.is_flagged())) {
                writer = Some(with_entry(rival));
                bytes.iter_mut().filter(|_| gives_undef).for_each(spoil);
                accessor.add_read(granule, Stamp(rival.0 | Stamp::FLAG), lane);
            }
            granule[0] = stamp.0;
        }
        if let Some(rival) = writer {
            self.report_race(spot, access, rival, "write of another value");
        }
        if let (Some(rival), true) = (reader, gives_undef) {
            self.report_race(spot, access, rival, "read");
            self.note_late_write(spot, bytes.len(), stamp, entry);
        }
        Ok(())
    }

    fn note_late_write(&mut self, spot: Spot, len: usize, stamp: Stamp, entry: Entry) {
        let end = spot.start + len;
        for dword in (spot.start & !3..end).step_by(4) {
            let bytes = spot.start.saturating_sub(dword)..(end - dword).min(4);
            let write = LateWrite { stamp, entry, clock: self.wave.clock.clone(), bytes };
            let location = self.location(spot.origin, dword);
            let writes = self.detectors.learnt.late_writes.entry(location).or_default();
            // The first few and the last cover nearly every read that any of them does.
            writes.truncate(7);
            writes.push(write);
        }
    }

    fn report_race(&mut self, spot: Spot, access: &Access, rival: (Stamp, Entry), what: &str) {
        if self.options.races && self.record.is_news(FaultKind::Race, self.code.site(access.site)) {
            let (this, object) = (access.describe(), self.describe(spot.origin));
            let detail = format!("{this} in {object} races with a {what} by another work-item");
            self.record.races.push(self.fault_with(FaultKind::Race, detail, spot, access, rival));
        }
    }

    fn fault_with(
        &self,
        kind: FaultKind,
        detail: String,
        spot: Spot,
        access: &Access,
        (stamp, entry): (Stamp, Entry),
    ) -> Fault {
        let item = self.grid.item(entry.wave.0, entry.wave.1, stamp.lane());
        let related = Some(Actor { site: self.code.site(entry.site), item });
        Fault { kind, detail, actor: self.actor(access.site, spot.lane), related }
    }

    fn too_many(&self, access: &Access) -> crate::machine::Stop {
        self.unsupported(
            access.site,
            format!("race detection over more than {MAX_SERIAL} accesses by waves"),
        )
    }
}

/// Makes a byte undef but keeps its value, so that a repeated run takes the same course.
fn spoil(byte: &mut Byte) {
    (byte.undef, byte.tag) = (u8::MAX, Tag::None);
}
