//! The last accesses to each part of a storage, and the test that clears several lanes at once.

use crate::memory::CHUNK;

/// The length of a list while only its first granules are set.
const SHORT: usize = 1024;

/// One lane's access: the serial number of its wave's access, a flag and the lane. 0 is none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp(pub(super) u32);

impl Stamp {
    /// On a write: others stored the same value. In a read's place: this was a write.
    pub(super) const FLAG: u32 = 64;

    #[inline(always)]
    pub(super) fn new(serial: u32, lane: usize) -> Self {
        Self(serial << 7 | lane as u32)
    }

    #[inline(always)]
    pub(super) fn serial(self) -> u32 {
        self.0 >> 7
    }

    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % 64
    }

    pub(super) fn is_flagged(self) -> bool {
        self.0 & Self::FLAG != 0
    }
}

/// The stamps of the last write, the last read, and a spare read.
pub(super) type Granule = [u32; 3];

/// The last accesses to each granule of a storage.
#[derive(Clone, Default)]
pub(crate) struct History {
    /// A granule is a dword, or as much less as the smallest access so far.
    pub(super) shift: u32,
    len: usize,
    /// One list for each part of a [`Granule`]. Past its end all stamps are 0, and so are its last
    /// [`CHUNK`], so that a chunk which reaches past the end has no stamp.
    lists: [Vec<u32>; 3],
}

/// What a wave can tell about a stamp without looking it up. The fields are stamps of lane 0.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// From here on all accesses are by the wave's group.
    pub(super) group: u32,
    /// A barrier has come after those of them below this.
    pub(super) barrier: u32,
    /// From here on all accesses are by the wave.
    pub(super) wave: u32,
    pub(super) now: u32,
}

impl Horizon {
    /// Whether `stamp` is sure to have happened before what `lane` does now.
    #[inline(always)]
    fn is_settled(self, stamp: u32, lane: u32) -> bool {
        (stamp == 0)
            | (stamp >= self.group) & (stamp < self.barrier)
            | (stamp >= self.wave) & (stamp % 64 == lane)
    }
}

impl History {
    /// Forgets every access.
    pub(crate) fn clear(&mut self) {
        self.lists.iter_mut().for_each(|list| list.fill(0));
    }

    /// Gets ready for accesses to `len` bytes whose indices and size have only the low bits of `bits`.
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
            let mut finer = vec![0; list.len() * copies];
            for (at, &stamp) in list.iter().enumerate().filter(|each| *each.1 != 0) {
                finer[at * copies..][..copies].fill(stamp);
            }
            *list = finer;
        }
        (self.shift, self.len) = (shift, len.next_multiple_of(4) >> shift);
    }

    #[inline(always)]
    fn load<const N: usize>(&self, list: usize, at: usize) -> [u32; N] {
        self.lists[list].get(at..).and_then(<[u32]>::first_chunk).copied().unwrap_or([0; N])
    }

    #[inline(always)]
    fn store<const N: usize>(&mut self, list: usize, at: usize, stamps: [u32; N]) {
        if self.lists[list].len() < at + N + CHUNK {
            self.grow(list, at + N + CHUNK);
        }
        self.lists[list][at..at + N].copy_from_slice(&stamps);
    }

    /// Most launches of a search touch only the start of LDS, so a list is short at first.
    #[cold]
    fn grow(&mut self, list: usize, needed: usize) {
        let len = if needed <= SHORT { SHORT.min(self.len + CHUNK) } else { self.len + CHUNK };
        let old = std::mem::replace(&mut self.lists[list], vec![0; len]);
        self.lists[list][..old.len()].copy_from_slice(&old);
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> Granule {
        [self.load::<1>(0, at)[0], self.load::<1>(1, at)[0], self.load::<1>(2, at)[0]]
    }

    #[inline(always)]
    pub(super) fn update(&mut self, at: usize, change: impl FnOnce(&mut Granule)) {
        let mut granule = self.get(at);
        change(&mut granule);
        for (list, stamp) in granule.into_iter().enumerate().filter(|&(_, stamp)| stamp != 0) {
            self.store(list, at, [stamp]);
        }
    }

    /// Records that `lanes` access the granules from `at` on, one each, if that is sure to race
    /// with nothing.
    #[inline(always)]
    pub(super) fn record<const N: usize>(
        &mut self,
        horizon: Horizon,
        at: usize,
        lanes: [u32; N],
        writes: bool,
    ) -> bool {
        let all_settled = |stamps: &[u32; N]| {
            (0..N).fold(true, |all, at| all & horizon.is_settled(stamps[at], lanes[at]))
        };
        let (written, last) = (self.load(0, at), self.load(1, at));
        if !all_settled(&written)
            || writes && !(all_settled(&last) && all_settled(&self.load(2, at)))
        {
            return false;
        }
        if !writes && !all_settled(&last) {
            // The spare read is the one that later writes most likely race with.
            let mut spare: [u32; N] = self.load(2, at);
            for ((spare, last), lane) in spare.iter_mut().zip(last).zip(lanes) {
                let is_better = horizon.is_settled(*spare, lane)
                    | (last < horizon.group) & (*spare >= horizon.group);
                *spare = if !horizon.is_settled(last, lane) & is_better { last } else { *spare };
            }
            self.store(2, at, spare);
        }
        let mut stamps = lanes;
        stamps.iter_mut().for_each(|stamp| *stamp |= horizon.now);
        self.store(usize::from(!writes), at, stamps);
        true
    }

    /// [`record`](Self::record) for the chunk of lanes from `first` on, which all read one granule.
    #[inline(always)]
    pub(super) fn record_shared_read(&mut self, horizon: Horizon, at: usize, first: u32) -> bool {
        // No write is settled for two lanes because it is their own.
        self.record(horizon, at, [first], false)
            && self.record(horizon, at, [first + CHUNK as u32 - 1], false)
    }
}
