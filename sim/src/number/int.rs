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
