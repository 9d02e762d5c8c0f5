//! Data races: two accesses to a byte by different work-items, at least one a write and at least
//! one plain, of which neither happens before the other. Volatile accesses count as atomic.
//!
//! # Algorithm
//!
//! It follows FastTrack (Flanagan and Freund, PLDI 2009): memory keeps *epochs*, each of which
//! names one access, and threads keep *vector clocks*. It departs from it where a GPU differs.
//!
//! - **One time for all.** Waves take turns, so each access by a wave gets the next number of one
//!   counter. An [`Epoch`] is that [`Time`] and a lane, and a log says which wave it was.
//! - **Clocks belong to waves, not work-items.** Nearly all order comes from barriers, which a
//!   [`WaveClock`] holds as one number. Only atomics fill its [`VectorClock`](clock::VectorClock).
//! - **Two reads, not a vector of them.** Each granule of a [`History`] keeps its last write, its
//!   last read, and the earlier read that a write is most likely to race with.
//! - **Equal values do not race.** Stores that leave the same value are harmless, and so is any
//!   read of what they left.
//! - **A race does not end the run.** The caller makes the bytes undef, as LLVM's model does. A
//!   read that ran before the write that it races with is made undef in a second run: see
//!   [`LateWrites`].
//!
//! # Invariants
//!
//! - Time 0 is no access, and happens before everything.
//! - A clock only claims times that have passed, and its claims only grow.
//! - The write epoch of a granule is that of the bytes now stored there. So a whole-wave store
//!   records each lane in full or leaves it wholly to the lane-by-lane path.
//! - The whole-wave path records only what races with nothing, and reports nothing.
//!
//! # What it can miss
//!
//! Every approximation adds order or forgets an access, so none invents a race.
//!
//! - With three unordered readers of a granule, a race with the one that was dropped.
//! - A fence, barrier or acquire of some lanes counts for their whole wave.
//! - Every scope counts as wide enough.
//! - A clock with too many entries collapses to their latest time.
//! - Races that only another schedule or input would have.

mod accessor;
mod clock;
mod history;
mod late;
#[cfg(test)]
mod tests;

pub(crate) use accessor::{Accessor, EarlierAccess};
use amdsim_ir::Ordering;
use clock::VectorClock;
pub(crate) use clock::{GroupClock, WaveClock};
pub(crate) use history::History;
use history::{Epoch, KnownOrder};
pub(crate) use late::LateWrites;
use rustc_hash::FxHashMap;

use super::Location;
use crate::machine::code::SiteId;
use crate::machine::memory::{Access, Region};
use crate::machine::wave::WaveId;

/// The number of a wave's access, from 1.
pub(crate) type Time = u32;

/// The most accesses by waves that one run can track.
pub(crate) const MAX_ACCESSES: usize = 1 << 25;

/// One wave's access.
#[derive(Clone, Copy, Default)]
struct LogEntry {
    wave: WaveId,
    site: SiteId,
    synchronises: bool,
}

/// Who makes an access, and when.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) wave: WaveId,
    pub(crate) clock: &'a WaveClock,
    /// The number of the instruction in the run. Accesses of one step share a time.
    pub(crate) step: u64,
}

/// The accesses of a run. Each storage has its own [`History`].
pub(crate) struct RaceDetector {
    /// By time.
    log: Vec<LogEntry>,
    /// The step that made the last entry.
    step: u64,
    /// From this time on, all accesses are by one group.
    one_group_since: Time,
    /// From this time on, all are by one wave.
    one_wave_since: Time,
    /// What an acquire of each atomic location gets to know.
    released: FxHashMap<Location, VectorClock>,
}

impl Default for RaceDetector {
    fn default() -> Self {
        Self {
            log: vec![LogEntry::default()],
            step: u64::MAX,
            one_group_since: 1,
            one_wave_since: 1,
            released: FxHashMap::default(),
        }
    }
}

impl RaceDetector {
    /// A time after every access so far.
    pub(crate) fn now(&self) -> Time {
        self.log.len() as Time
    }

    /// Logs a wave's access to `region`, unless the log is full.
    #[inline(always)]
    pub(crate) fn begin<'a>(
        &'a mut self,
        origin: Origin<'a>,
        access: &Access,
        region: Region,
    ) -> Option<Accessor<'a>> {
        let Origin { wave, clock, step } = origin;
        let entry = LogEntry { wave, site: access.site, synchronises: access.synchronises() };
        if self.step != step {
            if self.log.len() == MAX_ACCESSES {
                return None;
            }
            self.step = step;
            let last = self.log[self.log.len() - 1].wave;
            if last.group != wave.group {
                self.one_group_since = self.now();
            }
            if last != wave {
                self.one_wave_since = self.now();
            }
            self.log.push(entry);
        }
        // Only one group reaches its LDS, so there a barrier orders everything.
        let (floor, one_group_since) = match region {
            Region::Global => (1, self.one_group_since),
            _ => (clock.group.max(1), 0),
        };
        let time = self.now() - 1;
        let order = KnownOrder {
            one_group_since: Epoch::new(one_group_since, 0),
            barrier: Epoch::new(clock.group, 0),
            one_wave_since: Epoch::new(self.one_wave_since, 0),
            now: Epoch::new(time, 0),
        };
        Some(Accessor { log: &self.log, clock, entry, time, floor, order })
    }

    /// A wave with `clock` has read `location` atomically.
    pub(crate) fn read_atomic(&self, clock: &mut WaveClock, location: Location, access: &Access) {
        let Some(released) = self.released.get(&location) else { return };
        if access.ordering.is_some_and(Ordering::acquires) {
            clock.acquire(released);
        } else {
            clock.observe(released);
        }
    }

    /// A wave has written `location` atomically.
    pub(crate) fn write_atomic(&mut self, origin: Origin, location: Location, access: &Access) {
        let known = if access.ordering.is_some_and(Ordering::releases) {
            origin.clock.published(origin.wave, self.now())
        } else {
            origin.clock.last_release_fence().clone()
        };
        if !known.is_empty() {
            self.released.entry(location).or_default().join(&known);
        }
    }
}
