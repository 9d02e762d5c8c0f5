//! Happens-before, kept per wave. Time is the serial number of a wave's access.
//!
//! A fence, barrier or acquire of some lanes counts for the whole wave, and every scope counts as
//! wide enough. Both only order more than the IR does, so they can hide a race but not invent one.

use super::Location;
use crate::machine::Machine;
use crate::memory::Access;

/// More entries than this collapse into one time for everybody.
const MAX_ENTRIES: usize = 128;

/// Whose accesses an entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Group(u32),
    Wave(u32, u32),
}

/// Accesses of others that are known to have happened: each one's up to a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Knowledge {
    everybody: u32,
    /// Sorted.
    entries: Vec<(Who, u32)>,
}

impl Knowledge {
    fn is_empty(&self) -> bool {
        self.everybody == 0 && self.entries.is_empty()
    }

    fn until(&self, who: Who) -> u32 {
        let found = self.entries.binary_search_by_key(&who, |entry| entry.0);
        found.map_or(self.everybody, |at| self.entries[at].1.max(self.everybody))
    }

    fn add(&mut self, who: Who, time: u32) {
        match self.entries.binary_search_by_key(&who, |entry| entry.0) {
            _ if time <= self.everybody => {}
            Ok(at) => self.entries[at].1 = self.entries[at].1.max(time),
            Err(at) if self.entries.len() < MAX_ENTRIES => self.entries.insert(at, (who, time)),
            Err(_) => {
                self.everybody = self.entries.drain(..).fold(time, |max, entry| max.max(entry.1))
            }
        }
    }

    fn join(&mut self, other: &Self) {
        self.everybody = self.everybody.max(other.everybody);
        for &(who, time) in &other.entries {
            self.add(who, time);
        }
    }
}

/// What happened before a wave's next access.
#[derive(Clone, Debug, Default)]
pub(crate) struct WaveClock {
    /// The accesses of all its lanes before this time.
    pub(super) own: u32,
    /// The accesses of its group before this time.
    pub(super) group: u32,
    known: Knowledge,
    /// What its atomic reads have seen, which an acquire fence makes known.
    seen: Knowledge,
    /// What it knew at its last release fence, which its atomic writes pass on.
    released: Knowledge,
}

impl WaveClock {
    /// Whether an access at `time` by another lane, of wave `other`, came before. `own` is this
    /// clock's wave. Waves are given as group and index.
    #[inline]
    pub(super) fn follows(&self, own: (u32, u32), other: (u32, u32), time: u32) -> bool {
        other == own && time < self.own
            || other.0 == own.0 && time < self.group
            || !self.known.is_empty()
                && (time < self.known.until(Who::Group(other.0))
                    || time < self.known.until(Who::Wave(other.0, other.1)))
    }
}

/// What the waves of a group bring to its barrier.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroupClock {
    /// When the last barrier completed.
    time: u32,
    known: Knowledge,
}

impl Machine<'_> {
    /// A time after every access so far, if races are tracked.
    fn now(&self) -> Option<u32> {
        self.detectors.races.as_ref().map(|races| races.now())
    }

    fn published(&self, now: u32) -> Knowledge {
        let mut knowledge = self.wave.clock.known.clone();
        knowledge.add(Who::Wave(self.group.number, self.wave.index), now);
        knowledge.add(Who::Group(self.group.number), self.wave.clock.group);
        knowledge
    }

    /// Orders the accesses so far of the wave's lanes before their later ones.
    pub(crate) fn order_lanes(&mut self) {
        self.wave.clock.own = self.now().unwrap_or(0);
    }

    /// A `fence`.
    pub(crate) fn fence(&mut self, acquires: bool, releases: bool) {
        let Some(now) = self.now() else { return };
        let clock = &mut self.wave.clock;
        clock.own = now;
        if self.detectors.is_hasty {
            return;
        }
        if acquires {
            clock.known.join(&clock.seen);
        }
        if releases {
            self.wave.clock.released = self.published(now);
        }
    }

    /// The wave arrives at its group's barrier.
    pub(crate) fn clock_arrival(&mut self) {
        self.group.clock.known.join(&self.wave.clock.known);
    }

    /// The last wave has arrived.
    pub(crate) fn clock_barrier(&mut self) {
        self.group.clock.time = self.now().unwrap_or(0);
    }

    /// The wave passes the barrier.
    pub(crate) fn clock_departure(&mut self) {
        self.wave.clock.group = self.group.clock.time;
        self.wave.clock.known.join(&self.group.clock.known);
    }

    pub(super) fn synchronise_read(&mut self, location: Location, access: &Access) {
        let (Some(races), true) = (&self.detectors.races, access.synchronises()) else { return };
        let Some(carried) = races.carried.get(&location) else { return };
        let clock = &mut self.wave.clock;
        match access.ordering.is_some_and(|ordering| ordering.acquires()) {
            true => clock.known.join(carried),
            false => clock.seen.join(carried),
        }
    }

    pub(super) fn synchronise_write(&mut self, location: Location, access: &Access) {
        let (Some(now), true) = (self.now(), access.synchronises() && !self.detectors.is_hasty)
        else {
            return;
        };
        let knowledge = match access.ordering.is_some_and(|ordering| ordering.releases()) {
            true => self.published(now),
            false => self.wave.clock.released.clone(),
        };
        if let (Some(races), false) = (&mut self.detectors.races, knowledge.is_empty()) {
            races.carried.entry(location).or_default().join(&knowledge);
        }
    }
}
