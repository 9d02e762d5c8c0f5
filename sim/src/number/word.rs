//! The two sizes of a lane.

use std::ops::{BitAnd, BitOr, BitXor, Div, Not, Rem};

/// An unsigned number of any size up to a word.
pub(crate) trait Bitwise:
    bytemuck::Pod + BitAnd<Output = Self> + BitXor<Output = Self>
{
    /// Sign-extends or truncates.
    fn extend(value: i32) -> Self;
}

macro_rules! bitwise {
    ($($unit:ty),*) => {$(
        impl Bitwise for $unit {
            #[inline(always)]
            fn extend(value: i32) -> Self {
                value as Self
            }
        }
    )*};
}

bitwise!(u8, u16, u32, u64);

/// What one lane of a register holds: `u32` for up to 32 bits, else `u64`. Unused high bits are 0.
pub(crate) trait Word:
    Bitwise
    + Ord
    + Send
    + Sync
    + From<bool>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;

    /// Truncates.
    fn of(value: u64) -> Self;
    /// Zero-extends.
    fn get(self) -> u64;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// Shifts take their amount modulo the word's size.
    fn left(self, amount: Self) -> Self;
    fn right(self, amount: Self) -> Self;
    fn right_signed(self, amount: Self) -> Self;
    fn is_less_signed(self, other: Self) -> bool;
    /// The unsigned quotient by a number that is not zero.
    fn over(self, divisor: Self) -> Self;
    /// The upper word of the unsigned product.
    fn times_high(self, other: Self) -> Self;
    /// The upper word of the signed product.
    fn times_high_signed(self, other: Self) -> Self;
}

macro_rules! word {
    ($word:ty, $signed:ty, $double:ty, $signed_double:ty) => {
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn of(value: u64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn get(self) -> u64 {
                self.into()
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
            #[inline(always)]
            fn left(self, amount: Self) -> Self {
                self.wrapping_shl(amount as _)
            }
            #[inline(always)]
            fn right(self, amount: Self) -> Self {
                self.wrapping_shr(amount as _)
            }
            #[inline(always)]
            fn right_signed(self, amount: Self) -> Self {
                (self as $signed).wrapping_shr(amount as _) as Self
            }
            #[inline(always)]
            fn is_less_signed(self, other: Self) -> bool {
                (self as $signed) < other as $signed
            }
            #[inline(always)]
            fn over(self, divisor: Self) -> Self {
                if Self::BITS > 32 {
                    return self / divisor;
                }
                // Doubles divide 32-bit numbers exactly, and vectors can divide them.
                let quotient = (f64::from(self as u32) / f64::from(divisor as u32)).trunc();
                (quotient + 4_503_599_627_370_496.0).to_bits() as Self
            }
            #[inline(always)]
            fn times_high(self, other: Self) -> Self {
                ((<$double>::from(self) * <$double>::from(other)) >> Self::BITS) as Self
            }
            #[inline(always)]
            fn times_high_signed(self, other: Self) -> Self {
                let widen = |word: Self| <$signed_double>::from(word as $signed);
                ((widen(self) * widen(other)) >> Self::BITS) as Self
            }
        }
    };
}

word!(u32, i32, u64, i64);
word!(u64, i64, u128, i128);
