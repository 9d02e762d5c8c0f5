//! Compares one wave's access with a history, and records it there.

use std::ops::Range;

use smallvec::SmallVec;

use super::clock::WaveClock;
use super::history::{Epoch, Granule, History, KnownOrder};
use super::{LogEntry, Time};
use crate::machine::code::SiteId;
use crate::machine::memory::{Access, Byte, CHUNK, Pattern, ResolvedWave};
use crate::machine::wave::{ItemId, LANES, Mask, lanes};

/// Runs of bytes, as indices into a storage.
pub(crate) type Runs = SmallVec<[Range<usize>; 1]>;

/// An access that a history remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EarlierAccess {
    pub(crate) item: ItemId,
    pub(crate) site: SiteId,
}

/// What one lane's read met.
#[derive(Default)]
pub(crate) struct ReadReport {
    /// A write that it races with.
    pub(crate) racing_write: Option<EarlierAccess>,
    /// The bytes of all such writes.
    pub(crate) racing_bytes: Runs,
    /// A write that happened before it.
    pub(crate) ordered_write: Option<EarlierAccess>,
}

/// What one lane's write met.
#[derive(Default)]
pub(crate) struct WriteReport {
    /// A write of another value that it races with.
    pub(crate) racing_write: Option<EarlierAccess>,
    /// The bytes of all such writes.
    pub(crate) racing_bytes: Runs,
    /// A read that it races with.
    pub(crate) racing_read: Option<EarlierAccess>,
    /// The bytes of all such reads.
    pub(crate) late_bytes: Runs,
}

/// Adds `bytes` to `runs`, to the last one if that ends where they start.
fn extend(runs: &mut Runs, bytes: Range<usize>) {
    match runs.last_mut() {
        Some(last) if last.end == bytes.start => last.end = bytes.end,
        _ => runs.push(bytes),
    }
}

/// The access that a wave is making.
pub(crate) struct Accessor<'a> {
    pub(super) log: &'a [LogEntry],
    pub(super) clock: &'a WaveClock,
    pub(super) entry: LogEntry,
    pub(super) time: Time,
    /// Everything before this time is known to have happened before.
    pub(super) floor: Time,
    pub(super) order: KnownOrder,
}

impl Accessor<'_> {
    #[inline(always)]
    fn entry_of(&self, earlier: Epoch) -> &LogEntry {
        &self.log[earlier.time() as usize]
    }

    fn describe(&self, earlier: Epoch) -> EarlierAccess {
        let &LogEntry { wave, site, .. } = self.entry_of(earlier);
        EarlierAccess { item: ItemId { wave, lane: earlier.lane() as u8 }, site }
    }

    /// Whether `earlier` is by another work-item and not known to have happened before.
    #[inline(always)]
    fn is_unordered(&self, earlier: Epoch, lane: usize) -> bool {
        if earlier.time() < self.floor {
            return false;
        }
        let other = self.entry_of(earlier).wave;
        let is_own = other == self.entry.wave && earlier.lane() == lane;
        !is_own && !self.clock.follows(self.entry.wave, other, earlier.time())
    }

    #[inline(always)]
    fn races(&self, earlier: Epoch, lane: usize) -> bool {
        earlier.time() >= self.floor
            && !(self.entry.synchronises && self.entry_of(earlier).synchronises)
            && self.is_unordered(earlier, lane)
    }

    /// Makes `epoch` the last read. Of the two before it, the spare keeps the one that a later
    /// write more likely races with: one that is unordered, and best of all by another group.
    #[inline(always)]
    fn add_read(&self, granule: &mut Granule, epoch: Epoch, lane: usize) {
        let Granule { last_read, spare_read, .. } = *granule;
        if self.is_unordered(last_read, lane) {
            let is_foreign = |read| self.entry_of(read).wave.group != self.entry.wave.group;
            if !self.is_unordered(spare_read, lane)
                || is_foreign(last_read) && !is_foreign(spare_read)
            {
                granule.spare_read = last_read;
            }
        }
        granule.last_read = epoch;
    }

    /// Records one lane's read of `bytes`.
    pub(crate) fn read(
        &self,
        history: &mut History,
        lane: usize,
        bytes: Range<usize>,
    ) -> ReadReport {
        let mut report = ReadReport::default();
        for (at, bytes) in history.granules(bytes) {
            let mut granule = history.get(at);
            let write = granule.write;
            let is_racing = self.races(write, lane);
            if is_racing && !write.is_same_value() {
                report.racing_write = Some(self.describe(write));
                extend(&mut report.racing_bytes, bytes);
            } else if !is_racing && write != Epoch::NONE {
                report.ordered_write = Some(self.describe(write));
            }
            self.add_read(&mut granule, Epoch::new(self.time, lane), lane);
            history.set(at, granule);
        }
        report
    }

    /// Records one lane's write of `new` over `old`, at index `start`.
    pub(crate) fn write(
        &self,
        history: &mut History,
        lane: usize,
        start: usize,
        new: &[Byte],
        old: &[Byte],
    ) -> WriteReport {
        let mut report = WriteReport::default();
        let epoch = Epoch::new(self.time, lane);
        for (at, bytes) in history.granules(start..start + new.len()) {
            let mut granule = history.get(at);
            let racing = |earlier| self.races(earlier, lane).then_some(earlier);
            let write = racing(granule.write);
            let others = [granule.last_read, granule.spare_read].map(racing).into_iter().flatten();
            let read = others.clone().find(|other| !other.is_same_value());
            let any_write = write.or(others.clone().find(|other| other.is_same_value()));

            let own = bytes.start - start..bytes.end - start;
            if new[own.clone()] == old[own] && (read.is_some() || any_write.is_some()) {
                if write.is_some() {
                    granule.write = granule.write.with_same_value();
                }
                self.add_read(&mut granule, epoch.with_same_value(), lane);
            } else {
                if let Some(read) = read {
                    report.racing_read = Some(self.describe(read));
                    extend(&mut report.late_bytes, bytes.clone());
                }
                if let Some(write) = any_write {
                    report.racing_write = Some(self.describe(write));
                    extend(&mut report.racing_bytes, bytes);
                    self.add_read(&mut granule, write.with_same_value(), lane);
                }
                granule.write = epoch;
            }
            history.set(at, granule);
        }
        report
    }

    /// Records the lanes of `at` that race with nothing, and returns the others.
    #[inline(always)]
    pub(crate) fn record_wave(
        &self,
        history: &mut History,
        at: &ResolvedWave,
        access: &Access,
    ) -> Mask {
        let mut rest = at.mask;
        if !access.noclobber {
            for chunk in 0..LANES / CHUNK {
                let whole = 0xff << (CHUNK * chunk);
                if at.mask & whole == whole && self.record_chunk(history, at, access, chunk, rest) {
                    rest &= !whole;
                }
            }
        }
        if rest == 0 { 0 } else { self.record_each(history, at, access, rest) }
    }

    /// Records a whole chunk of lanes if [`KnownOrder`] clears them all, and says whether it did.
    /// The lanes of `rest` are not recorded yet.
    #[inline(always)]
    fn record_chunk(
        &self,
        history: &mut History,
        at: &ResolvedWave,
        access: &Access,
        chunk: usize,
        rest: Mask,
    ) -> bool {
        let shift = history.shift();
        let first = (CHUNK * chunk) as u32;
        let granules = access.size as usize >> shift;
        // A row is recorded in parts, and no lane's write may be left half done.
        let splits_well = granules.is_power_of_two() && (granules <= CHUNK || !access.writes);
        match at.chunk(chunk) {
            Pattern::Row(start) if splits_well => (0..granules).all(|part| {
                let lanes = std::array::from_fn::<_, CHUNK, _>(|at| {
                    first + ((CHUNK * part + at) as u32 >> granules.ilog2())
                });
                history.record(self.order, (start >> shift) as usize + CHUNK * part, lanes, access)
            }),
            Pattern::Same(index) if !access.writes => {
                // A granule keeps two reads, so the first and last chunk stand for those between.
                let is_between = rest != at.mask && rest >> first >> CHUNK != 0;
                if at.pattern != Pattern::Scattered && is_between {
                    return true;
                }
                // Clearing two lanes rules out a write that is ordered only by being a lane's own.
                let last = first + CHUNK as u32 - 1;
                (0..granules).all(|part| {
                    let at = (index >> shift) as usize + part;
                    history.record(self.order, at, [first], access)
                        && history.record(self.order, at, [last], access)
                })
            }
            _ => false,
        }
    }

    /// Records the lanes of `mask` that race with nothing, and returns the others.
    #[inline(never)]
    fn record_each(
        &self,
        history: &mut History,
        at: &ResolvedWave,
        access: &Access,
        mask: Mask,
    ) -> Mask {
        let shift = history.shift();
        let mut left = 0;
        for lane in lanes(mask) {
            let start = at.index(lane) >> shift;
            let granules = start..start + (access.size as usize >> shift);
            // A write is recorded whole or not at all, as its epoch vouches for the stored bytes.
            let may_stop_short = !access.writes || granules.len() == 1;
            if may_stop_short
                && !access.noclobber
                && !self.entry.synchronises
                && granules.clone().all(|at| history.record(self.order, at, [lane as u32], access))
            {
                continue;
            }
            if !granules.clone().all(|at| self.is_quiet(history.get(at), access, lane)) {
                left |= 1 << lane;
                continue;
            }
            let epoch = Epoch::new(self.time, lane);
            for at in granules {
                let mut granule = history.get(at);
                if access.writes {
                    granule.write = epoch;
                } else {
                    self.add_read(&mut granule, epoch, lane);
                }
                history.set(at, granule);
            }
        }
        left
    }

    /// Whether `lane`'s access to `granule` has nothing to report.
    #[inline(always)]
    fn is_quiet(&self, granule: Granule, access: &Access, lane: usize) -> bool {
        let Granule { write, last_read, spare_read } = granule;
        if access.writes {
            [write, last_read, spare_read].iter().all(|&earlier| !self.races(earlier, lane))
        } else if access.noclobber {
            write == Epoch::NONE
        } else {
            !self.races(write, lane)
        }
    }
}
