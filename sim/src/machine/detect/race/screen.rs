//! The first stage: a summary of each granule, which tells whether any two accesses might race.
//!
//! It knows only program order and barriers. Under those, one epoch can stand for all the reads of
//! a granule, and one for all its atomics: they were by one work-item, by several of one group, or
//! by several groups.

use std::ops::Range;

use bytemuck::Zeroable;

use super::{Accessor, History, START, Time};
use crate::machine::memory::{Access, CHUNK, Pattern, ResolvedWave};
use crate::machine::wave::{LANES, first, lanes};

/// The length of a list while only its first granules are set.
const SHORT: usize = 1024;

/// The last of some accesses: its time, and its lane or else [`Epoch::SHARED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(transparent)]
struct Epoch(u32);

impl Epoch {
    /// No access.
    const NONE: Self = Self(0);
    /// In the place of a lane: several work-items of one group.
    const SHARED: u32 = LANES as u32;
    /// Accesses by several groups, which no barrier orders.
    const GROUPS: Self = Self::new(START - 1, Self::SHARED);

    #[inline(always)]
    const fn new(time: Time, lane: u32) -> Self {
        Self(time << 7 | lane)
    }

    #[inline(always)]
    fn time(self) -> Time {
        self.0 >> 7
    }

    #[inline(always)]
    fn lane(self) -> u32 {
        self.0 & 0x7f
    }
}

/// What a wave can tell about an epoch without looking it up.
#[derive(Clone, Copy)]
pub(super) struct KnownOrder {
    /// No earlier access is by the wave's group.
    pub(super) group_start: Time,
    /// From here on all accesses are by the wave's group.
    pub(super) one_group_since: Time,
    /// The group's last barrier.
    pub(super) barrier: Time,
    /// From here on all accesses are by the wave.
    pub(super) one_wave_since: Time,
    pub(super) now: Time,
}

impl KnownOrder {
    /// Whether `epoch` is sure to have happened before what `lane` does now. It has no branches,
    /// so that the host tests a chunk of lanes at once.
    #[inline(always)]
    fn is_before(self, epoch: Epoch, lane: u32) -> bool {
        let time = epoch.time();
        let is_before_barrier = (time >= self.one_group_since) & (time < self.barrier);
        let is_own = (time >= self.one_wave_since) & (epoch.lane() == lane);
        (time == 0) | is_before_barrier | is_own
    }

    /// Whether it takes the log to tell which group made `epoch`.
    #[inline(always)]
    fn is_unclear(self, epoch: Epoch) -> bool {
        (epoch.time() >= self.group_start) & (epoch.time() < self.one_group_since)
    }

    /// The epoch for `earlier` and the access of `lane` together.
    #[inline(always)]
    fn merged(self, earlier: Epoch, lane: u32, is_before: bool, is_own_group: bool) -> Epoch {
        let shared = if is_own_group { Epoch::new(self.now, Epoch::SHARED) } else { Epoch::GROUPS };
        if is_before | (earlier == Epoch::NONE) { Epoch::new(self.now, lane) } else { shared }
    }
}

/// An epoch for every granule. Past its end there is no access, nor in its last [`CHUNK`], so a
/// chunk that reaches past the end holds none.
#[derive(Clone, Default)]
struct EpochList(Vec<Epoch>);

impl EpochList {
    #[inline(always)]
    fn load<const N: usize>(&self, at: usize) -> [Epoch; N] {
        self.0.get(at..).and_then(<[Epoch]>::first_chunk).copied().unwrap_or([Epoch::NONE; N])
    }

    /// Stores `epochs` from `at` on, in a list for `granules` granules.
    #[inline(always)]
    fn store<const N: usize>(&mut self, at: usize, epochs: [Epoch; N], granules: usize) {
        if self.0.len() < at + N + CHUNK {
            self.grow(at + N + CHUNK, granules + CHUNK);
        }
        self.0[at..at + N].copy_from_slice(&epochs);
    }

    /// Most launches of a search touch only the start of LDS, so a list is short at first.
    #[cold]
    fn grow(&mut self, needed: usize, full: usize) {
        let len = if needed <= SHORT { SHORT.min(full) } else { full };
        let old = std::mem::replace(&mut self.0, bytemuck::zeroed_vec(len));
        self.0[..old.len()].copy_from_slice(&old);
    }

    /// Splits each granule into `copies`.
    fn split(&mut self, copies: usize) {
        let mut finer = bytemuck::zeroed_vec(self.0.len() * copies);
        for (at, &epoch) in self.0.iter().enumerate() {
            // Pages that are never written cost nothing.
            if epoch != Epoch::NONE {
                finer[at * copies..][..copies].fill(epoch);
            }
        }
        self.0 = finer;
    }
}

/// What the screen takes an access for. An atomic with too narrow a scope counts as plain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Read,
    Write,
    Atomic,
}

impl Role {
    /// The two others. A write also clashes with its own kind.
    #[inline(always)]
    fn rivals(self) -> [Self; 2] {
        match self {
            Self::Read => [Self::Write, Self::Atomic],
            Self::Write => [Self::Read, Self::Atomic],
            Self::Atomic => [Self::Read, Self::Write],
        }
    }
}

/// The accesses to each granule of a storage: to each dword, or to as much less as its smallest
/// access.
#[derive(Clone, Default)]
pub(super) struct Summary {
    /// The base-2 logarithm of a granule's bytes.
    shift: u32,
    /// The number of granules.
    len: usize,
    /// By [`Role`].
    lists: [EpochList; 3],
    /// Once set, nothing more is recorded.
    is_suspect: bool,
}

impl Summary {
    pub(super) fn clear(&mut self) {
        for list in &mut self.lists {
            list.0.fill(Epoch::NONE);
        }
    }

    #[inline(always)]
    pub(super) fn prepare(&mut self, len: usize, bits: usize) {
        if self.len == 0 || bits.trailing_zeros() < self.shift {
            self.refine(len, bits.trailing_zeros().min(2));
        }
    }

    #[cold]
    fn refine(&mut self, len: usize, shift: u32) {
        let copies = 1 << self.shift.saturating_sub(shift);
        for list in &mut self.lists {
            list.split(copies);
        }
        self.shift = shift;
        self.len = len.next_multiple_of(4) >> shift;
    }

    /// Records that `lanes` access the granules from `at` on, one each, if `order` shows that they
    /// race with nothing. Says whether it did.
    #[inline(always)]
    fn record<const N: usize>(
        &mut self,
        order: KnownOrder,
        at: usize,
        lanes: [u32; N],
        role: Role,
    ) -> bool {
        for rival in role.rivals() {
            let list = &self.lists[rival as usize];
            if list.0.is_empty() {
                continue;
            }
            let epochs: [Epoch; N] = list.load(at);
            if !(0..N).fold(true, |all, at| all & order.is_before(epochs[at], lanes[at])) {
                return false;
            }
        }
        let list = &mut self.lists[role as usize];
        let mut epochs: [Epoch; N] = list.load(at);
        if (0..N).fold(true, |all, at| all & order.is_before(epochs[at], lanes[at])) {
            list.store(at, lanes.map(|lane| Epoch::new(order.now, lane)), self.len);
            return true;
        }
        let mut is_clear = role != Role::Write;
        for (epoch, lane) in epochs.iter_mut().zip(lanes) {
            let is_before = order.is_before(*epoch, lane);
            is_clear &= is_before | !order.is_unclear(*epoch);
            *epoch = order.merged(*epoch, lane, is_before, epoch.time() >= order.one_group_since);
        }
        if is_clear {
            list.store(at, epochs, self.len);
        }
        is_clear
    }
}

impl Accessor<'_> {
    #[inline(always)]
    fn role(&self, access: &Access) -> Role {
        match (self.is_fully_atomic, access.writes) {
            (true, _) => Role::Atomic,
            (false, true) => Role::Write,
            (false, false) => Role::Read,
        }
    }

    /// Records the lanes of `at`. Says whether the storage is still free of suspicion.
    #[inline(always)]
    pub(crate) fn screen_wave(
        &self,
        history: &mut History,
        at: &ResolvedWave,
        access: &Access,
    ) -> bool {
        let summary = &mut history.summary;
        let role = self.role(access);
        let mut rest = at.mask;
        if matches!(at.pattern, Pattern::Same(_)) {
            // Two lanes stand for any number.
            let leader = 1 << first(rest);
            rest &= leader | 1 << rest.ilog2();
        } else {
            for chunk in 0..LANES / CHUNK {
                let whole = 0xff << (CHUNK * chunk);
                if rest & whole == whole && self.screen_chunk(summary, at, access, role, chunk) {
                    rest &= !whole;
                }
            }
        }
        for lane in lanes(rest) {
            let start = at.index(lane);
            self.screen_lane(history, lane, start..start + access.size as usize, access);
        }
        !history.summary.is_suspect
    }

    /// Records a whole chunk of lanes if [`KnownOrder`] clears them all, and says whether it did.
    #[inline(always)]
    fn screen_chunk(
        &self,
        summary: &mut Summary,
        at: &ResolvedWave,
        access: &Access,
        role: Role,
        chunk: usize,
    ) -> bool {
        let shift = summary.shift;
        let first = (CHUNK * chunk) as u32;
        let granules = access.size as usize >> shift;
        match at.chunk(chunk) {
            Pattern::Row(start) if granules.is_power_of_two() => (0..granules).all(|part| {
                let lanes = std::array::from_fn::<_, CHUNK, _>(|at| {
                    first + ((CHUNK * part + at) as u32 >> granules.ilog2())
                });
                summary.record(self.order, (start >> shift) as usize + CHUNK * part, lanes, role)
            }),
            Pattern::Same(index) => (0..granules).all(|part| {
                let at = (index >> shift) as usize + part;
                summary.record(self.order, at, [first], role)
                    && summary.record(self.order, at, [first + 1], role)
            }),
            _ => false,
        }
    }

    /// Records one lane's access to `bytes`. Says whether the storage is still free of suspicion.
    #[inline]
    pub(crate) fn screen_lane(
        &self,
        history: &mut History,
        lane: usize,
        bytes: Range<usize>,
        access: &Access,
    ) -> bool {
        let summary = &mut history.summary;
        let role = self.role(access);
        let lane = lane as u32;
        let mut granules = bytes.start >> summary.shift..bytes.end >> summary.shift;
        while granules.len() >= 4
            && !summary.is_suspect
            && summary.record(self.order, granules.start, [lane; 4], role)
        {
            granules.start += 4;
        }
        for at in granules {
            if summary.is_suspect {
                break;
            }
            if !summary.record(self.order, at, [lane], role) {
                self.screen_by_log(summary, at, lane, role);
            }
        }
        !summary.is_suspect
    }

    /// What [`Summary::record`] does, for epochs that have to be looked up.
    #[inline(never)]
    fn screen_by_log(&self, summary: &mut Summary, at: usize, lane: u32, role: Role) {
        let wave = self.entry.wave;
        let maker = |epoch: Epoch| self.log[epoch.time() as usize].wave;
        let is_before = |epoch: Epoch| {
            epoch == Epoch::NONE
                || maker(epoch) == wave && epoch.lane() == lane
                || maker(epoch).group == wave.group && epoch.time() < self.order.barrier
        };
        let last = |role: Role| summary.lists[role as usize].load::<1>(at)[0];
        let own = last(role);
        let clashes = role.rivals().into_iter().any(|rival| !is_before(last(rival)));
        summary.is_suspect |= clashes || role == Role::Write && !is_before(own);
        let merged = self.order.merged(own, lane, is_before(own), maker(own).group == wave.group);
        summary.lists[role as usize].store(at, [merged], summary.len);
    }
}
