//! Sets of lanes, and the loops over whole planes that the host vectorises.

use crate::machine::code::top_bits;
use crate::number::{Bitwise, Word};

/// The lanes of a plane. A wave32 leaves the upper half inactive.
pub(crate) const LANES: usize = 64;

/// A set of lanes.
pub(crate) type Mask = u64;

/// One value for each lane.
pub(crate) type Plane<W> = [W; LANES];

/// The bit of each lane in its half of a mask. Testing against a table needs no vector shift.
pub(crate) const BIT: [u32; 32] = {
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

/// Every lane, or none.
#[inline(always)]
pub(crate) fn all_if(condition: bool) -> Mask {
    if condition { Mask::MAX } else { 0 }
}

/// Whether `lane` is in `mask`.
#[inline(always)]
pub(crate) fn has(mask: Mask, lane: usize) -> bool {
    mask >> lane & 1 != 0
}

/// The lanes, active or not, for which `test` holds.
#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> Mask {
    let mut flags = [0; LANES];
    for (lane, flag) in flags.iter_mut().enumerate() {
        *flag = if test(lane) { u8::MAX } else { 0 };
    }
    top_bits(flags)
}

/// Whether `test`, which works on words `W`, holds in any lane. It is cheaper than finding which.
#[inline(always)]
pub(crate) fn any_lane<W: Word>(test: impl Fn(usize) -> bool) -> bool {
    let mut any = W::ZERO;
    for lane in 0..LANES {
        any = any | W::from(test(lane));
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

/// For each byte of a mask, its lanes with all bits set or none.
pub(super) static EXPANDED: [[i32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 8 * 256 {
        table[at / 8][at % 8] = -((at as i32 / 8) >> (at % 8) & 1);
        at += 1;
    }
    table
};

/// Copies the lanes of `mask` from `from` to `to`. Plain bit operations vectorise where a choice
/// between two loads does not.
#[inline(always)]
pub(crate) fn blend<T: Bitwise>(to: &mut Plane<T>, from: &Plane<T>, mask: Mask) {
    let mut chosen = [0; LANES];
    for (chunk, byte) in chosen.as_chunks_mut().0.iter_mut().zip(mask.to_le_bytes()) {
        *chunk = EXPANDED[usize::from(byte)];
    }
    for lane in 0..LANES {
        to[lane] = to[lane] ^ (to[lane] ^ from[lane]) & T::extend(chosen[lane]);
    }
}
