//! Data races: two accesses to a byte by different work-items, at least one a write and at least
//! one plain, of which neither happens before the other.
//!
//! Each dword (or less, once something smaller is accessed) remembers its last write and two
//! reads. With three unordered readers a race with the middle one can be missed. Stores that leave
//! the same value are harmless, and so is any read of what they left.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::clock::Knowledge;
use super::history::{Granule, History, Horizon, Stamp};
use super::{Location, WaveClock};
use crate::code::SiteId;
use crate::machine::{Machine, Step};
use crate::memory::{Access, Byte, CHUNK, Located, Origin, Pattern, Region, Spot, Tag};
use crate::wave::{Mask, lanes};
use crate::{Actor, Fault, FaultKind};

/// The most accesses by waves that one run can track.
const MAX_SERIAL: usize = 1 << 25;

/// One wave's access.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Group and index.
    pub(super) wave: (u32, u32),
    site: SiteId,
    pub(super) synchronises: bool,
}

/// The accesses of a run.
pub(super) struct Races {
    /// By serial number, from 1.
    log: Vec<Entry>,
    /// The step that made the last entry.
    step: u64,
    /// The first of the latest entries that are all of one group, and of one wave.
    since: (u32, u32),
    /// What an acquire of each atomic location gets to know.
    pub(super) carried: FxHashMap<Location, Knowledge>,
}

impl Default for Races {
    fn default() -> Self {
        Self {
            log: vec![Entry::default()],
            step: u64::MAX,
            since: (1, 1),
            carried: FxHashMap::default(),
        }
    }
}

impl Races {
    pub(super) fn now(&self) -> u32 {
        self.log.len() as u32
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
    horizon: Horizon,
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
        earlier.serial() >= self.floor
            && !(self.entry.synchronises && self.log[earlier.serial() as usize].synchronises)
            && self.is_unordered(earlier, lane)
    }

    /// Puts `stamp` among the reads, keeping the one that later writes most likely race with.
    #[inline(always)]
    fn add_read(&self, granule: &mut Granule, stamp: Stamp, lane: usize) {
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

    /// Records the lanes of `mask` that race with nothing, and returns the others.
    #[inline(never)]
    fn record_each(
        &self,
        history: &mut History,
        at: &Located,
        access: &Access,
        mask: Mask,
    ) -> Mask {
        let (shift, mut left) = (history.shift, 0);
        for lane in lanes(mask) {
            let (stamp, start) = (Stamp::new(self.serial, lane), at.index(lane) >> shift);
            let granules = start..start + (access.size as usize >> shift);
            // A write is recorded whole or not at all, as a stamp vouches for the stored bytes.
            let may_stop_short = !access.writes || granules.len() == 1;
            if may_stop_short
                && !access.noclobber
                && !self.entry.synchronises
                && granules
                    .clone()
                    .all(|at| history.record(self.horizon, at, [lane as u32], access.writes))
            {
                continue;
            }
            let is_quiet = |granule: Granule| match access.writes {
                true => granule.iter().all(|&earlier| !self.races(Stamp(earlier), lane)),
                false if access.noclobber => granule[0] == 0,
                false => !self.races(Stamp(granule[0]), lane),
            };
            if !granules.clone().all(|at| is_quiet(history.get(at))) {
                left |= 1 << lane;
            } else if access.writes {
                granules.for_each(|at| history.update(at, |granule| granule[0] = stamp.0));
            } else {
                granules.for_each(|at| {
                    history.update(at, |granule| self.add_read(granule, stamp, lane))
                });
            }
        }
        left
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
    ) -> Option<(Accessor<'_>, &mut History)> {
        let races = self.detectors.races.as_mut()?;
        let wave = (self.group.number, self.wave.index);
        let entry = Entry { wave, site: access.site, synchronises: access.synchronises() };
        if races.step != self.record.steps {
            if races.log.len() == MAX_SERIAL {
                return None;
            }
            races.step = self.record.steps;
            let (last, now) = (races.log[races.log.len() - 1].wave, races.now());
            if last != wave {
                races.since = (if last.0 == wave.0 { races.since.0 } else { now }, now);
            }
            races.log.push(entry);
        }
        let clock = &self.wave.clock;
        let (storage, floor, group) = match origin.region() {
            Some(Region::Global) => (&mut self.device.storages[origin.index()], 1, races.since.0),
            _ => (&mut self.group.lds, clock.group.max(1), 0),
        };
        storage.history.prepare(storage.bytes.len(), bits | access.size as usize);
        let (serial, time) = (races.now() - 1, |serial| Stamp::new(serial, 0).0);
        let horizon = Horizon {
            group: time(group),
            barrier: time(clock.group),
            wave: time(races.since.1),
            now: time(serial),
        };
        Some((
            Accessor { log: &races.log, clock, entry, serial, floor, horizon },
            &mut storage.history,
        ))
    }

    /// Records the active lanes that race with nothing, and returns the others.
    #[inline(always)]
    pub(super) fn record_quiet_lanes(&mut self, at: &Located, access: &Access) -> Mask {
        let bits = match access.align >= access.size.min(4) {
            true => access.align as usize,
            false => lanes(at.mask).fold(0, |bits, lane| bits | at.index(lane)),
        };
        let Some((accessor, history)) = self.accessor(at.origin, access, bits) else {
            return at.mask;
        };
        let (shift, horizon, mut rest) = (history.shift, accessor.horizon, at.mask);
        let count = access.size as usize >> shift;
        let is_whole_by_part = count.is_power_of_two() && (count <= CHUNK || !access.writes);
        for chunk in (0..Mask::BITS as usize / CHUNK).filter(|_| !access.noclobber) {
            let (whole, first) = (0xff << (CHUNK * chunk), (CHUNK * chunk) as u32);
            let is_done = at.mask & whole == whole
                && match at.chunk(chunk) {
                    Pattern::Row(start) if is_whole_by_part => (0..count).all(|part| {
                        let lanes = std::array::from_fn::<_, CHUNK, _>(|at| {
                            first + ((CHUNK * part + at) as u32 >> count.ilog2())
                        });
                        history.record(
                            horizon,
                            (start >> shift) as usize + CHUNK * part,
                            lanes,
                            access.writes,
                        )
                    }),
                    // The first and last chunk stand for those between.
                    Pattern::Same(_)
                        if at.pattern != Pattern::Scattered
                            && !access.writes
                            && rest >> first >> CHUNK != 0
                            && rest != at.mask =>
                    {
                        true
                    }
                    Pattern::Same(index) if !access.writes => (0..count).all(|part| {
                        history.record_shared_read(horizon, (index >> shift) as usize + part, first)
                    }),
                    _ => false,
                };
            rest &= if is_done { !whole } else { Mask::MAX };
        }
        if rest == 0 { 0 } else { accessor.record_each(history, at, access, rest) }
    }

    /// Records a read, and makes undef the bytes that race.
    pub(super) fn race_read(&mut self, spot: Spot, access: &Access, bytes: &mut [Byte]) -> Step {
        let gives_undef = self.options.races;
        let Some((accessor, history)) = self.accessor(spot.origin, access, spot.start) else {
            return Err(self.too_many(access));
        };
        let (stamp, entry) = (Stamp::new(accessor.serial, spot.lane), accessor.entry);
        let (mut rival, mut clobber) = (None, None);
        let shift = history.shift;
        for (at, bytes) in (spot.start >> shift..).zip(bytes.chunks_mut(1 << shift)) {
            history.update(at, |granule| {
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
            });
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

    /// Records a write, and makes undef the bytes to which another value is stored as well.
    pub(super) fn race_write(
        &mut self,
        spot: Spot,
        access: &Access,
        bytes: &mut [Byte],
        old: &[Byte],
    ) -> Step {
        let gives_undef = self.options.races;
        let Some((accessor, history)) = self.accessor(spot.origin, access, spot.start) else {
            return Err(self.too_many(access));
        };
        let (lane, entry) = (spot.lane, accessor.entry);
        let stamp = Stamp::new(accessor.serial, lane);
        let (mut writer, mut reader, mut late) = (None, None, Vec::<Range<usize>>::new());
        let shift = history.shift;
        let granules = bytes.chunks_mut(1 << shift).zip(old.chunks(1 << shift));
        for (at, (bytes, old)) in (spot.start >> shift..).zip(granules) {
            history.update(at, |granule| {
                let rivals = granule
                    .map(|earlier| Some(Stamp(earlier)).filter(|&e| accessor.races(e, lane)));
                if bytes == old && rivals.iter().any(Option::is_some) {
                    granule[0] |= if rivals[0].is_some() { Stamp::FLAG } else { 0 };
                    accessor.add_read(granule, Stamp(stamp.0 | Stamp::FLAG), lane);
                    return;
                }
                let with_entry = |rival: Stamp| (rival, accessor.log[rival.serial() as usize]);
                let reads = rivals[1..].iter().flatten().copied();
                if let Some(read) = reads.clone().find(|read| !read.is_flagged()) {
                    reader = Some(with_entry(read));
                    let start = late.pop_if(|run| run.end == at << shift).map(|run| run.start);
                    late.push(start.unwrap_or(at << shift)..(at + 1) << shift);
                }
                if let Some(rival) = rivals[0].or(reads.clone().find(|read| read.is_flagged())) {
                    writer = Some(with_entry(rival));
                    bytes.iter_mut().filter(|_| gives_undef).for_each(spoil);
                    accessor.add_read(granule, Stamp(rival.0 | Stamp::FLAG), lane);
                }
                granule[0] = stamp.0;
            });
        }
        if let Some(rival) = writer {
            self.report_race(spot, access, rival, "write of another value");
        }
        if let (Some(rival), true) = (reader, gives_undef) {
            self.report_race(spot, access, rival, "read");
            late.into_iter().for_each(|run| self.note_late_write(spot.origin, run, stamp, entry));
        }
        Ok(())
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
pub(super) fn spoil(byte: &mut Byte) {
    (byte.undef, byte.tag) = (u8::MAX, Tag::None);
}
