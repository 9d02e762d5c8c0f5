//! Sets of lanes, and the loops over whole planes that the host vectorises.

use crate::number::Word;

/// The lanes of a plane. A wave32 leaves the upper half inactive.
pub(crate) const LANES: usize = 64;

/// A set of lanes.
pub(crate) type Mask = u64;

/// One value for each lane.
pub(crate) type Plane<W> = [W; LANES];

/// The bit of each lane in its half of a mask. Testing against a table needs no vector shift.
const BIT: [u32; 32] = {
    let mut bits = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// The lanes of a mask, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(Mask);

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then(|| first(self.0))?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

impl DoubleEndedIterator for Lanes {
    fn next_back(&mut self) -> Option<usize> {
        let lane = self.0.checked_ilog2()?;
        self.0 ^= 1 << lane;
        Some(lane as usize)
    }
}

/// The lanes of `mask`.
#[inline(always)]
pub(crate) fn lanes(mask: Mask) -> Lanes {
    Lanes(mask)
}

/// The lowest lane of `mask`; lane 0 if it is empty.
#[inline(always)]
pub(crate) fn first(mask: Mask) -> usize {
    mask.trailing_zeros() as usize % LANES
}

/// Whether `lane` is in `mask`.
#[inline(always)]
pub(crate) fn has(mask: Mask, lane: usize) -> bool {
    mask >> lane & 1 != 0
}

/// The lanes, active or not, for which `test` holds.
#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> Mask {
    let (mut low, mut high) = (0, 0);
    for (lane, &bit) in BIT.iter().enumerate() {
        low |= if test(lane) { bit } else { 0 };
        high |= if test(lane + 32) { bit } else { 0 };
    }
    u64::from(high) << 32 | u64::from(low)
}

/// Whether `test`, which works on words `W`, holds in any lane. It is cheaper than finding which.
#[inline(always)]
pub(crate) fn any_lane<W: Word>(test: impl Fn(usize) -> bool) -> bool {
    let mut any = W::ZERO;
    for lane in 0..LANES {
        any = any | if test(lane) { !W::ZERO } else { W::ZERO };
    }
    any != W::ZERO
}

/// The plane of `value(lane)`.
#[inline(always)]
pub(crate) fn plane_of<W: Word>(value: impl Fn(usize) -> W) -> Plane<W> {
    let mut plane = [W::ZERO; LANES];
    for (lane, slot) in plane.iter_mut().enumerate() {
        *slot = value(lane);
    }
    plane
}

/// Copies the lanes of `mask` from `from` to `to`.
#[inline(always)]
pub(crate) fn blend<T: Copy>(to: &mut Plane<T>, from: &Plane<T>, mask: Mask) {
    for half in 0..2 {
        let bits = (mask >> (32 * half)) as u32;
        for (index, &bit) in BIT.iter().enumerate() {
            let lane = 32 * half + index;
            let (old, new) = (to[lane], from[lane]);
            to[lane] = if bits & bit != 0 { new } else { old };
        }
    }
}
