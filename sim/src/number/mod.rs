//! Arithmetic as pure functions: of single values, and of the patterns in which lanes exchange them.
//!
//! Nothing here knows registers, shadows or a front end, so IR and machine code can share it.

pub(crate) mod address;
pub(crate) mod convert;
pub(crate) mod cross_lane;
pub(crate) mod division;
pub(crate) mod extreme;
pub(crate) mod float;
pub(crate) mod fp8;
pub(crate) mod fused;
pub(crate) mod half_float;
pub(crate) mod hardware_float;
pub(crate) mod int;
pub(crate) mod matrix;
pub(crate) mod microscale;
pub(crate) mod mode;
pub(crate) mod packed;
pub(crate) mod products;
pub(crate) mod reciprocal;
pub(crate) mod regrouping;
pub(crate) mod rmw;
mod rounding;
mod scalar;
pub(crate) mod special;
mod word;

pub(crate) use rounding::Rounding;
pub(crate) use scalar::{Scalar, Scalars, limbs};
pub(crate) use word::{Bitwise, Word};

/// Whether the top bit of an integer is a sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Signedness {
    Signed,
    #[default]
    Unsigned,
}

impl Signedness {
    pub(crate) fn signed_if(condition: bool) -> Self {
        if condition { Self::Signed } else { Self::Unsigned }
    }

    pub(crate) fn is_signed(self) -> bool {
        self == Self::Signed
    }
}

/// How to read an integer of up to 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct IntType {
    pub(crate) bits: u32,
    pub(crate) signedness: Signedness,
}

impl IntType {
    /// The number that `word` stands for.
    pub(crate) fn value(self, word: u64) -> i128 {
        if self.signedness.is_signed() { signed(word, self.bits).into() } else { word.into() }
    }

    /// The number of this type that is nearest to `value`.
    pub(crate) fn clamp(self, value: i128) -> i128 {
        let limit = 1 << (self.bits - u32::from(self.signedness.is_signed()));
        value.clamp(if self.signedness.is_signed() { -limit } else { 0 }, limit - 1)
    }
}

/// The low `bits` bits set, for `bits` up to 64.
pub(crate) fn low_bits(bits: u32) -> u64 {
    u64::MAX.checked_shr(64 - bits).unwrap_or(0)
}

/// The low `bits` bits of `value` as a signed number.
pub(crate) fn signed(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}

/// A seeded function of `parts` that is the same on every host and in every release.
pub(crate) fn mix(parts: impl IntoIterator<Item = u64>) -> u64 {
    use rand::{RngCore, SeedableRng};
    let step = |state, part| rand_xoshiro::SplitMix64::seed_from_u64(state ^ part).next_u64();
    parts.into_iter().fold(0, step)
}

/// [`mix`] of a name.
pub(crate) fn mix_name(name: &str) -> u64 {
    mix(name.bytes().map(u64::from))
}

/// An end of a word or a vector. The left one has the most significant bit, or the first element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}
