//! The arithmetic of single values, free of lanes and shadows.

pub(crate) mod float;
pub(crate) mod int;
mod word;

pub(crate) use word::Word;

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
