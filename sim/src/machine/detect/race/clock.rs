//! Happens-before, kept for each wave.
//!
//! A release puts what its wave knows into a [`Message`], addressed to each set of work-items in its
//! scope. An acquire takes what is addressed to a set in its own scope. Global memory and LDS are
//! ordered apart, since a scope may order only one of them.

use amdsim_ir::Ordering;
use rustc_hash::FxHashMap;

use super::Time;
use crate::machine::memory::{Extent, Region, SyncScope};
use crate::machine::wave::WaveId;

/// More entries than this collapse into one time for everybody.
const MAX_ENTRIES: usize = 128;
/// The memory that work-items share.
const REGIONS: [Region; 2] = [Region::Global, Region::Lds];

/// A set of work-items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Who {
    Everybody,
    Group(u32),
    Wave(WaveId),
}

/// The sets that hold `wave`, each with its extent.
fn sets_around(wave: WaveId) -> [(Extent, Who); 3] {
    [
        (Extent::Wave, Who::Wave(wave)),
        (Extent::Group, Who::Group(wave.group)),
        (Extent::Device, Who::Everybody),
    ]
}

/// Accesses of others that are known to have happened: each one's up to a time.
#[derive(Clone, Debug, Default)]
struct VectorClock {
    everybody: Time,
    /// Sorted.
    entries: Vec<(Who, Time)>,
}

impl VectorClock {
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

    fn join(&mut self, other: &Self) {
        self.everybody = self.everybody.max(other.everybody);
        for &(who, time) in &other.entries {
            self.add(who, time);
        }
    }
}

/// A vector clock for each of [`REGIONS`].
#[derive(Clone, Debug, Default)]
struct Knowledge([VectorClock; 2]);

impl Knowledge {
    fn of(&self, region: Region) -> &VectorClock {
        &self.0[usize::from(region == Region::Lds)]
    }

    fn of_mut(&mut self, region: Region) -> &mut VectorClock {
        &mut self.0[usize::from(region == Region::Lds)]
    }

    fn join(&mut self, other: &Self) {
        self.join_within(other, SyncScope::default(), None);
    }

    /// Takes from `other` what `scope` orders by way of `flag`.
    fn join_within(&mut self, other: &Self, scope: SyncScope, flag: Option<Region>) {
        for data in REGIONS {
            if scope.orders(data, flag) {
                self.of_mut(data).join(other.of(data));
            }
        }
    }
}

/// What releases have passed on, by the work-items that may acquire it.
#[derive(Clone, Debug, Default)]
pub(super) struct Message(FxHashMap<Who, Knowledge>);

/// What happened before a wave's next access.
#[derive(Clone, Debug, Default)]
pub(super) struct Past {
    /// The accesses of all its lanes before this time.
    own: Time,
    /// The accesses of its group before this time.
    pub(super) barrier: Time,
    known: Knowledge,
}

impl Past {
    /// The time before which the accesses to `region` by other lanes, of wave `other`, are past.
    /// `own` is the wave whose past this is.
    #[inline]
    pub(super) fn until(&self, own: WaveId, other: WaveId, region: Region) -> Time {
        let known = self.known.of(region);
        let in_wave = if other == own { self.own } else { 0 };
        let in_group = if other.group == own.group { self.barrier } else { 0 };
        let told = known.until(Who::Group(other.group)).max(known.until(Who::Wave(other)));
        in_wave.max(in_group).max(told)
    }

    /// What a release by `wave` passes on.
    fn published(&self, wave: WaveId, now: Time) -> Knowledge {
        let mut known = self.known.clone();
        for clock in &mut known.0 {
            clock.add(Who::Wave(wave), now);
            clock.add(Who::Group(wave.group), self.barrier);
        }
        known
    }
}

/// A wave's place in happens-before.
#[derive(Clone, Debug, Default)]
pub(crate) struct WaveClock {
    pub(super) past: Past,
    /// What its reads have met, by the scope that a fence needs to acquire it and by the flag.
    seen: FxHashMap<(Extent, Option<Region>), Knowledge>,
    /// What it knew at its last release fence of each scope, which its atomic writes pass on.
    released: Vec<(SyncScope, Knowledge)>,
}

impl WaveClock {
    /// Orders the accesses of the wave's lanes so far before their later ones.
    pub(crate) fn order_lanes(&mut self, now: Time) {
        self.past.own = now;
    }

    /// A `fence` of `wave`.
    pub(crate) fn fence(&mut self, wave: WaveId, now: Time, ordering: Ordering, scope: SyncScope) {
        if scope.extent == Extent::Item {
            return;
        }
        self.order_lanes(now);
        if ordering.acquires() {
            for (&(extent, flag), seen) in &self.seen {
                if extent <= scope.extent {
                    self.past.known.join_within(seen, scope, flag);
                }
            }
        }
        if ordering.releases() {
            self.released.retain(|(earlier, _)| *earlier != scope);
            self.released.push((scope, self.past.published(wave, now)));
        }
    }

    pub(super) fn has_released(&self) -> bool {
        !self.released.is_empty()
    }

    /// Adds to `message` what the fences of `wave` have released. If the write to `flag` releases
    /// too, `release` has its scope and time.
    pub(super) fn send(
        &self,
        wave: WaveId,
        message: &mut Message,
        flag: Option<Region>,
        release: Option<(SyncScope, Time)>,
    ) {
        let own = release.map(|(scope, now)| (scope, self.past.published(wave, now)));
        for (scope, known) in self.released.iter().chain(&own) {
            for (extent, who) in sets_around(wave) {
                if extent <= scope.extent {
                    message.0.entry(who).or_default().join_within(known, *scope, flag);
                }
            }
        }
    }

    /// `wave` meets `message` at `flag`. If the read acquires, `acquire` is its scope.
    pub(super) fn receive(
        &mut self,
        wave: WaveId,
        message: &Message,
        flag: Option<Region>,
        acquire: Option<SyncScope>,
    ) {
        for (extent, who) in sets_around(wave) {
            let Some(known) = message.0.get(&who) else { continue };
            self.seen.entry((extent, flag)).or_default().join(known);
            if let Some(scope) = acquire
                && extent <= scope.extent
            {
                self.past.known.join_within(known, scope, flag);
            }
        }
    }

    /// `wave` passes its group's barrier.
    pub(crate) fn pass_barrier(&mut self, wave: WaveId, group: &GroupClock, order: BarrierOrder) {
        match order {
            BarrierOrder::Full => {
                self.past.barrier = group.time;
                self.past.known.join(&group.completed.known);
            }
            BarrierOrder::Fenced => self.receive(wave, &group.completed.message, None, None),
        }
    }
}

/// What a barrier orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BarrierOrder {
    /// Every access of the group.
    Full,
    /// Only what fences release ahead of it and acquire after it.
    Fenced,
}

/// What waves have brought to a barrier.
#[derive(Clone, Debug, Default)]
struct Brought {
    known: Knowledge,
    message: Message,
}

/// The barrier of a group.
#[derive(Clone, Debug, Default)]
pub(crate) struct GroupClock {
    /// When it last completed, and what had been brought by then.
    time: Time,
    completed: Brought,
    arriving: Brought,
}

impl GroupClock {
    /// `wave` arrives at the barrier, or ends.
    pub(crate) fn arrive(&mut self, wave: WaveId, clock: &WaveClock, order: BarrierOrder) {
        match order {
            BarrierOrder::Full => self.arriving.known.join(&clock.past.known),
            BarrierOrder::Fenced => clock.send(wave, &mut self.arriving.message, None, None),
        }
    }

    /// The last wave has arrived.
    pub(crate) fn complete_barrier(&mut self, now: Time) {
        self.time = now;
        self.completed.clone_from(&self.arriving);
    }
}
