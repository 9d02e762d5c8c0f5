//! Integer arithmetic at any width up to a word. Nothing here branches or panics, so that a loop
//! over it vectorises and inactive lanes cannot trap.

use super::{Word, low_bits};

/// An integer type that fits the word `W`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Int<W> {
    pub(crate) bits: W,
    pub(crate) mask: W,
    pub(crate) sign: W,
}

impl<W: Word> Int<W> {
    pub(crate) fn new(bits: u32) -> Self {
        Self { bits: W::of(bits.into()), mask: W::of(low_bits(bits)), sign: W::of(1 << (bits - 1)) }
    }

    /// Copies the sign bit into the rest of the word.
    #[inline(always)]
    pub(crate) fn extend(self, a: W) -> W {
        (a ^ self.sign).minus(self.sign)
    }

    #[inline(always)]
    pub(crate) fn is_negative(self, a: W) -> bool {
        a & self.sign != W::ZERO
    }

    #[inline(always)]
    pub(crate) fn add(self, a: W, b: W) -> W {
        a.plus(b) & self.mask
    }

    #[inline(always)]
    pub(crate) fn add_wraps(self, a: W, b: W) -> bool {
        self.add(a, b) < a
    }

    /// A word that is negative if the signed sum overflows.
    #[inline(always)]
    pub(crate) fn add_overflow(self, a: W, b: W) -> W {
        (a ^ a.plus(b)) & (b ^ a.plus(b))
    }

    #[inline(always)]
    pub(crate) fn sub(self, a: W, b: W) -> W {
        a.minus(b) & self.mask
    }

    /// A word that is negative if the signed difference overflows.
    #[inline(always)]
    pub(crate) fn sub_overflow(self, a: W, b: W) -> W {
        (a ^ b) & (a ^ a.minus(b))
    }

    /// The sum, or the nearest number that fits.
    #[inline(always)]
    pub(crate) fn add_clamped(self, a: W, b: W, is_signed: bool) -> W {
        let overflows = if is_signed {
            self.is_negative(self.add_overflow(a, b))
        } else {
            self.add_wraps(a, b)
        };
        let limit = if is_signed { self.furthest(a) } else { self.mask };
        if overflows { limit } else { self.add(a, b) }
    }

    /// The difference, or the nearest number that fits.
    #[inline(always)]
    pub(crate) fn sub_clamped(self, a: W, b: W, is_signed: bool) -> W {
        let overflows = if is_signed { self.is_negative(self.sub_overflow(a, b)) } else { a < b };
        let limit = if is_signed { self.furthest(a) } else { W::ZERO };
        if overflows { limit } else { self.sub(a, b) }
    }

    /// The last signed number on `a`'s side of zero.
    #[inline(always)]
    fn furthest(self, a: W) -> W {
        if self.is_negative(a) { self.sign } else { self.sign.minus(W::ONE) }
    }

    #[inline(always)]
    pub(crate) fn mul(self, a: W, b: W) -> W {
        a.times(b) & self.mask
    }

    #[inline(always)]
    pub(crate) fn mul_wraps(self, a: W, b: W) -> bool {
        a.times_high(b) | (a.times(b) & !self.mask) != W::ZERO
    }

    #[inline(always)]
    pub(crate) fn mul_overflows(self, a: W, b: W) -> bool {
        let a = self.extend(a);
        let b = self.extend(b);
        let low = a.times(b);
        let sign_word = low.right_signed(W::of(u64::from(W::BITS) - 1));
        (a.times_high_signed(b) ^ sign_word) | (self.extend(low & self.mask) ^ low) != W::ZERO
    }

    #[inline(always)]
    pub(crate) fn shl(self, a: W, amount: W) -> W {
        a.left(amount) & self.mask
    }

    #[inline(always)]
    pub(crate) fn ashr(self, a: W, amount: W) -> W {
        self.extend(a).right_signed(amount) & self.mask
    }

    /// `a`, negated if `negate`.
    #[inline(always)]
    pub(crate) fn negate_if(self, negate: bool, a: W) -> W {
        if negate { self.sub(W::ZERO, a) } else { a }
    }

    #[inline(always)]
    pub(crate) fn abs(self, a: W) -> W {
        self.negate_if(self.is_negative(a), a)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{IntType, Signedness};

    #[test]
    fn clamped_sums_and_differences_are_the_true_ones_or_the_nearest() {
        for bits in [1, 2, 7, 8, 31, 32] {
            let int = Int::<u32>::new(bits);
            let near =
                |edge: u32| (0..6).map(move |at| edge.wrapping_add(at).wrapping_sub(3) & int.mask);
            let values: Vec<_> = [0, int.sign / 2, int.sign].into_iter().flat_map(near).collect();
            for signedness in [Signedness::Signed, Signedness::Unsigned] {
                let ty = IntType { bits, signedness };
                let is_signed = signedness.is_signed();
                for (a, b) in values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))) {
                    let (x, y) = (ty.value(a.into()), ty.value(b.into()));
                    let expected = [x + y, x - y].map(|it| ty.clamp(it) as u32 & int.mask);
                    let ours = [int.add_clamped(a, b, is_signed), int.sub_clamped(a, b, is_signed)];
                    assert_eq!(ours, expected, "{x} and {y} in {bits} bits");
                }
            }
        }
    }
}
