//! The last accesses to each part of a storage, and the test that clears several lanes at once.

use std::ops::Range;

use bytemuck::Zeroable;

use super::Time;
use crate::machine::memory::{Access, CHUNK};
use crate::machine::wave::LANES;

/// The length of a list while only its first granules are set.
const SHORT: usize = 1024;

/// One lane's access: its time, a flag and the lane. Epochs sort by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
#[repr(transparent)]
pub(super) struct Epoch(u32);

impl Epoch {
    /// No access.
    pub(super) const NONE: Self = Self(0);
    const SAME_VALUE: u32 = 64;

    #[inline(always)]
    pub(super) fn new(time: Time, lane: usize) -> Self {
        Self(time << 7 | lane as u32)
    }

    #[inline(always)]
    pub(super) fn time(self) -> Time {
        self.0 >> 7
    }

    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    /// Whether it is one of several racing writes. As a granule's write, the others stored the
    /// same value. In the place of a read, it is one of those others.
    pub(super) fn is_same_value(self) -> bool {
        self.0 & Self::SAME_VALUE != 0
    }

    pub(super) fn with_same_value(self) -> Self {
        Self(self.0 | Self::SAME_VALUE)
    }
}

/// What is remembered of a dword, or of as much less as the smallest access to its storage.
#[derive(Clone, Copy)]
pub(super) struct Granule {
    pub(super) write: Epoch,
    pub(super) last_read: Epoch,
    /// An earlier read that is not ordered before the last.
    pub(super) spare_read: Epoch,
}

/// What a wave can tell about an epoch without looking it up. The fields are epochs of lane 0.
#[derive(Clone, Copy)]
pub(super) struct KnownOrder {
    /// From here on all accesses are by the wave's group.
    pub(super) one_group_since: Epoch,
    /// The group's last barrier.
    pub(super) barrier: Epoch,
    /// From here on all accesses are by the wave.
    pub(super) one_wave_since: Epoch,
    pub(super) now: Epoch,
}

impl KnownOrder {
    /// Whether `epoch` is sure to have happened before what `lane` does now. It has no branches,
    /// so that the host tests a chunk of lanes at once.
    #[inline(always)]
    fn is_before(self, epoch: Epoch, lane: u32) -> bool {
        let is_before_barrier = (epoch.0 >= self.one_group_since.0) & (epoch.0 < self.barrier.0);
        let is_own = (epoch.0 >= self.one_wave_since.0) & (epoch.0 % LANES as u32 == lane);
        (epoch.0 == 0) | is_before_barrier | is_own
    }
}

/// One field of every [`Granule`]. Past its end there is no access, nor in its last [`CHUNK`], so
/// a chunk that reaches past the end holds none.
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

/// The last accesses to each granule of a storage.
#[derive(Clone, Default)]
pub(crate) struct History {
    shift: u32,
    /// The number of granules.
    len: usize,
    writes: EpochList,
    last_reads: EpochList,
    spare_reads: EpochList,
}

impl History {
    fn lists(&mut self) -> [&mut EpochList; 3] {
        [&mut self.writes, &mut self.last_reads, &mut self.spare_reads]
    }

    /// Forgets every access.
    pub(crate) fn clear(&mut self) {
        for list in self.lists() {
            list.0.fill(Epoch::NONE);
        }
    }

    /// Gets ready for accesses to a storage of `len` bytes. Their indices and their size are all
    /// multiples of the lowest bit set in `bits`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, len: usize, bits: usize) {
        if self.len == 0 || bits.trailing_zeros() < self.shift {
            self.refine(len, bits.trailing_zeros().min(2));
        }
    }

    #[cold]
    fn refine(&mut self, len: usize, shift: u32) {
        let copies = 1 << self.shift.saturating_sub(shift);
        for list in self.lists() {
            list.split(copies);
        }
        self.shift = shift;
        self.len = len.next_multiple_of(4) >> shift;
    }

    /// The base-2 logarithm of a granule's bytes.
    #[inline(always)]
    pub(super) fn shift(&self) -> u32 {
        self.shift
    }

    /// The granules that make up `bytes`: the index and the bytes of each.
    pub(super) fn granules(
        &self,
        bytes: Range<usize>,
    ) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let shift = self.shift;
        (bytes.start >> shift..bytes.end >> shift)
            .map(move |at| (at, at << shift..(at + 1) << shift))
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> Granule {
        let [write] = self.writes.load(at);
        let [last_read] = self.last_reads.load(at);
        let [spare_read] = self.spare_reads.load(at);
        Granule { write, last_read, spare_read }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, at: usize, granule: Granule) {
        let len = self.len;
        let epochs = [granule.write, granule.last_read, granule.spare_read];
        for (list, epoch) in self.lists().into_iter().zip(epochs) {
            if epoch != Epoch::NONE {
                list.store(at, [epoch], len);
            }
        }
    }

    /// Records that `lanes` access the granules from `at` on, one each, if `order` shows that they
    /// race with nothing. Says whether it did.
    #[inline(always)]
    pub(super) fn record<const N: usize>(
        &mut self,
        order: KnownOrder,
        at: usize,
        lanes: [u32; N],
        access: &Access,
    ) -> bool {
        let are_before = |epochs: &[Epoch; N]| {
            (0..N).fold(true, |all, at| all & order.is_before(epochs[at], lanes[at]))
        };
        if !are_before(&self.writes.load(at)) {
            return false;
        }
        let last_reads = self.last_reads.load(at);
        let mut epochs = [order.now; N];
        for (epoch, lane) in epochs.iter_mut().zip(lanes) {
            epoch.0 |= lane;
        }
        if access.writes {
            let is_clear = are_before(&last_reads) && are_before(&self.spare_reads.load(at));
            if is_clear {
                self.writes.store(at, epochs, self.len);
            }
            return is_clear;
        }
        if !are_before(&last_reads) {
            // The same choice as in `Accessor::add_read`.
            let mut spares: [Epoch; N] = self.spare_reads.load(at);
            for ((spare, last), lane) in spares.iter_mut().zip(last_reads).zip(lanes) {
                let is_more_foreign =
                    (last.0 < order.one_group_since.0) & (spare.0 >= order.one_group_since.0);
                let is_better = !order.is_before(last, lane)
                    & (order.is_before(*spare, lane) | is_more_foreign);
                *spare = if is_better { last } else { *spare };
            }
            self.spare_reads.store(at, spares, self.len);
        }
        self.last_reads.store(at, epochs, self.len);
        true
    }
}
