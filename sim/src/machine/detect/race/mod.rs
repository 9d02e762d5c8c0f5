//! Data races: two accesses to a byte by different work-items, at least one a write, of which
//! neither happens before the other. Two atomics do not race if the scope of each holds the other's
//! work-item. Volatile accesses count as atomic.
//!
//! # Algorithm
//!
//! As in FastTrack (Flanagan and Freund, PLDI 2009), memory keeps *epochs*, each of which names an
//! access, and threads keep *vector clocks*. Most launches have no race, so there are two stages.
//!
//! 1. The [`screen`] keeps three epochs for each granule, and knows only the order of barriers.
//!    Wherever two accesses might race, it makes their storage a *suspect*.
//! 2. The launch runs again, and the [`exact`] stage keeps the accesses to suspects with their
//!    values. It has all of happens-before, from the [`clock`]s.
//!
//! - **One time for all.** Waves take turns, so each access by a wave gets the next number of one
//!   counter, and a log says which wave it was.
//! - **Clocks belong to waves, not work-items.** Nearly all order comes from barriers, which a
//!   clock holds as one number.
//! - **Equal values do not race.** A store is harmless if the other access moved the same value,
//!   and a read is if every write that it may see left the same.
//! - **A race does not end the run.** The caller makes the bytes undef, as LLVM's model does. A
//!   read that ran before the write that it races with is made undef in a third run: see
//!   [`LateWrites`].
//!
//! # Invariants
//!
//! - Time 0 is no access, and happens before everything.
//! - A clock only claims times that have passed, and its claims only grow.
//! - The screen clears no storage that has a race. The exact stage finds what a detector that
//!   keeps every access finds. The tests compare both with one.
//!
//! # What it can miss
//!
//! Every approximation adds order, so none invents a race.
//!
//! - A fence, barrier or acquire of some lanes counts for their whole wave.
//! - A clock with too many entries collapses to their latest time.
//! - Races that only another schedule or input would have.

mod clock;
mod exact;
mod late;
mod screen;
#[cfg(test)]
mod tests;

pub(crate) use clock::{BarrierOrder, GroupClock, WaveClock};
use clock::{Message, Past};
pub(crate) use exact::{EarlierAccess, Moved, Race};
pub(crate) use late::LateWrites;
use rustc_hash::FxHashMap;

use super::Location;
use crate::machine::code::SiteId;
use crate::machine::memory::{Access, Extent, Region};
use crate::machine::wave::WaveId;

/// The number of a wave's access.
pub(crate) type Time = u32;

/// The most accesses by waves that one run can track.
pub(crate) const MAX_ACCESSES: usize = 1 << 25;
/// The time of the first access. The one before it stands for accesses by several groups.
const START: Time = 2;

/// What is remembered of the accesses to one storage.
#[derive(Clone, Default)]
pub(crate) struct History {
    summary: screen::Summary,
    dwords: FxHashMap<usize, exact::Dword>,
}

impl History {
    /// Forgets every access.
    pub(crate) fn clear(&mut self) {
        self.summary.clear();
        self.dwords.clear();
    }

    /// Gets the screen ready for accesses to a storage of `len` bytes. Their indices and their size
    /// are all multiples of the lowest bit set in `bits`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, len: usize, bits: usize) {
        self.summary.prepare(len, bits);
    }
}

/// One wave's access.
#[derive(Clone, Copy)]
struct LogEntry {
    wave: WaveId,
    site: SiteId,
    /// The work-items with whose atomics it does not race. For a plain access, only its own.
    extent: Extent,
}

impl LogEntry {
    /// Whether both are atomic, and each in the scope of the other.
    fn is_atomic_with(self, other: Self) -> bool {
        let distance = if self.wave == other.wave {
            Extent::Wave
        } else if self.wave.group == other.wave.group {
            Extent::Group
        } else {
            Extent::Device
        };
        distance <= self.extent.min(other.extent)
    }
}

/// Who makes an access, and when.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub(crate) wave: WaveId,
    pub(crate) clock: &'a WaveClock,
    /// The number of the instruction in the run. Accesses of one step share a time.
    pub(crate) step: u64,
    /// Whether the launch has no other group.
    pub(crate) is_only_group: bool,
}

/// The access that a wave is making.
pub(crate) struct Accessor<'a> {
    log: &'a [LogEntry],
    past: &'a Past,
    entry: LogEntry,
    time: Time,
    region: Region,
    /// Whether it is atomic for every work-item that can reach its storage.
    is_fully_atomic: bool,
    order: screen::KnownOrder,
}

/// The accesses of a run. Each storage has its own [`History`].
pub(crate) struct RaceDetector {
    /// By time.
    log: Vec<LogEntry>,
    /// The step that made the last entry.
    step: u64,
    /// From this time on, all accesses are by one group.
    one_group_since: Time,
    /// The time of that group's first access.
    group_start: Time,
    group_starts: FxHashMap<u32, Time>,
    /// From this time on, all accesses are by one wave.
    one_wave_since: Time,
    /// What the release sequence at each atomic location passes on.
    messages: FxHashMap<Location, Message>,
}

impl Default for RaceDetector {
    fn default() -> Self {
        let wave = WaveId { group: u32::MAX, index: 0 };
        let nobody = LogEntry { wave, site: SiteId::default(), extent: Extent::Item };
        Self {
            log: vec![nobody; START as usize],
            step: u64::MAX,
            one_group_since: START,
            group_start: START,
            group_starts: FxHashMap::default(),
            one_wave_since: START,
            messages: FxHashMap::default(),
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
        let Origin { wave, clock, step, is_only_group } = origin;
        let extent = if access.synchronises() { access.scope.extent } else { Extent::Item };
        let entry = LogEntry { wave, site: access.site, extent };
        if self.step != step {
            if self.log.len() == MAX_ACCESSES {
                return None;
            }
            self.step = step;
            let now = self.now();
            let last = self.log[self.log.len() - 1].wave;
            if last.group != wave.group {
                self.one_group_since = now;
                self.group_start = *self.group_starts.entry(wave.group).or_insert(now);
            }
            if last != wave {
                self.one_wave_since = now;
            }
            self.log.push(entry);
        }
        let is_shared_by_groups = region == Region::Global && !is_only_group;
        let (audience, one_group_since) = if is_shared_by_groups {
            (Extent::Device, self.one_group_since)
        } else {
            (Extent::Group, 0)
        };
        let time = self.now() - 1;
        let order = screen::KnownOrder {
            group_start: self.group_start,
            one_group_since,
            barrier: clock.past.barrier,
            one_wave_since: self.one_wave_since,
            now: time,
        };
        let is_fully_atomic = extent >= audience;
        let past = &clock.past;
        Some(Accessor { log: &self.log, past, entry, time, region, is_fully_atomic, order })
    }

    /// `wave` reads `location` atomically.
    pub(crate) fn read_atomic(
        &self,
        wave: WaveId,
        clock: &mut WaveClock,
        location: Location,
        access: &Access,
    ) {
        if let Some(message) = self.messages.get(&location) {
            let acquires = access.ordering.is_some_and(|ordering| ordering.acquires());
            let scope = acquires.then_some(access.scope);
            clock.receive(wave, message, Some(location.region()), scope);
        }
    }

    /// `wave` has written `location`. Only a read-modify-write carries on a release sequence.
    pub(crate) fn write(
        &mut self,
        wave: WaveId,
        clock: &WaveClock,
        location: Location,
        access: &Access,
    ) {
        if !access.reads {
            self.messages.remove(&location);
        }
        let releases = access.ordering.is_some_and(|ordering| ordering.releases());
        if releases || access.synchronises() && clock.has_released() {
            let release = releases.then_some((access.scope, self.now()));
            let message = self.messages.entry(location).or_default();
            clock.send(wave, message, Some(location.region()), release);
        }
    }
}
