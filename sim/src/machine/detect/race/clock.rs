//! Happens-before, kept for each wave.

use amdsim_ir::Ordering;

use super::Time;
use crate::machine::wave::WaveId;

/// More entries than this collapse into one time for everybody.
const MAX_ENTRIES: usize = 128;

/// Whose accesses an entry is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Group(u32),
    Wave(WaveId),
}

/// Accesses of others that are known to have happened: each one's up to a time.
#[derive(Clone, Debug, Default)]
pub(super) struct VectorClock {
    everybody: Time,
    /// Sorted.
    entries: Vec<(Who, Time)>,
}

impl VectorClock {
    pub(super) fn is_empty(&self) -> bool {
        self.everybody == 0 && self.entries.is_empty()
    }

    fn until(&self, who: Who) -> Time {
        let found = self.entries.binary_search_by_key(&who, |entry| entry.0);
        found.map_or(self.everybody, |at| self.entries[at].1.max(self.everybody))
    }

    fn add(&mut self, who: Who, time: Time) {
        match self.entries.binary_search_by_key(&who, |entry| entry.0) {
            _ if time <= self.everybody => {}
            Ok(at) => self.entries[at].1 = self.entries[at].1.max(time),
            Err(at) if self.entries.len() < MAX_ENTRIES => self.entries.insert(at, (who, time)),
            Err(_) => {
                self.everybody = self.entries.drain(..).fold(time, |max, entry| max.max(entry.1))
            }
        }
    }

    pub(super) fn join(&mut self, other: &Self) {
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
    own: Time,
    /// The accesses of its group before this time.
    pub(super) group: Time,
    known: VectorClock,
    /// What its atomic reads have seen, which an acquire fence makes known.
    seen: VectorClock,
    /// What it knew at its last release fence, which its atomic writes pass on.
    released: VectorClock,
}

impl WaveClock {
    /// Whether an access at `time` by another lane, of wave `other`, came before. `own` is this
    /// clock's wave.
    #[inline]
    pub(super) fn follows(&self, own: WaveId, other: WaveId, time: Time) -> bool {
        other == own && time < self.own
            || other.group == own.group && time < self.group
            || !self.known.is_empty()
                && (time < self.known.until(Who::Group(other.group))
                    || time < self.known.until(Who::Wave(other)))
    }

    /// Orders the accesses of the wave's lanes so far before their later ones.
    pub(crate) fn order_lanes(&mut self, now: Time) {
        self.own = now;
    }

    /// What a `fence` of `wave` does for other waves.
    pub(crate) fn fence(&mut self, wave: WaveId, now: Time, ordering: Ordering) {
        if ordering.acquires() {
            self.known.join(&self.seen);
        }
        if ordering.releases() {
            self.released = self.published(wave, now);
        }
    }

    /// The wave passes its group's barrier.
    pub(crate) fn pass_barrier(&mut self, group: &GroupClock) {
        self.group = group.time;
        self.known.join(&group.known);
    }

    /// An acquiring read has met `released`.
    pub(super) fn acquire(&mut self, released: &VectorClock) {
        self.known.join(released);
    }

    /// A relaxed read has met `released`.
    pub(super) fn observe(&mut self, released: &VectorClock) {
        self.seen.join(released);
    }

    /// What a release by `wave` passes on.
    pub(super) fn published(&self, wave: WaveId, now: Time) -> VectorClock {
        let mut known = self.known.clone();
        known.add(Who::Wave(wave), now);
        known.add(Who::Group(wave.group), self.group);
        known
    }

    /// What a relaxed write passes on.
    pub(super) fn last_release_fence(&self) -> &VectorClock {
        &self.released
    }
}

/// What the waves of a group bring to its barrier.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroupClock {
    /// When the last barrier completed.
    time: Time,
    known: VectorClock,
}

impl GroupClock {
    /// A wave arrives at the barrier, or ends.
    pub(crate) fn arrive(&mut self, wave: &WaveClock) {
        self.known.join(&wave.known);
    }

    /// The last wave has arrived.
    pub(crate) fn complete_barrier(&mut self, now: Time) {
        self.time = now;
    }
}
