//! The arithmetic of single values, free of lanes and shadows.

pub(crate) mod float;
pub(crate) mod fp8;
pub(crate) mod int;
mod rounding;
pub(crate) mod special;
mod word;

pub(crate) use rounding::Rounding;
pub(crate) use word::{Bitwise, Word};

/// How to read an integer of up to 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct IntType {
    pub(crate) bits: u32,
    pub(crate) is_signed: bool,
}

impl IntType {
    /// The number that `word` stands for.
    pub(crate) fn value(self, word: u64) -> i128 {
        if self.is_signed { signed(word, self.bits).into() } else { word.into() }
    }

    /// The number of this type that is nearest to `value`.
    pub(crate) fn clamp(self, value: i128) -> i128 {
        let limit = 1 << (self.bits - u32::from(self.is_signed));
        value.clamp(if self.is_signed { -limit } else { 0 }, limit - 1)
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
