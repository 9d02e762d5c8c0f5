//! The numbers that arguments and memory are filled with.
//!
//! A value is a function of its source and its offset alone, so changing one source of a launch
//! leaves the others as they were.

use amdsim_ir::FloatKind;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::hints::Hints;
use crate::float;

/// A family of numbers. Each has a meaning for integers and for floats of any width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// 1 to 8.
    Small,
    /// 0 or 1.
    Flag,
    /// The element's place in its buffer.
    Index,
    /// Near the number of work-items.
    Size,
    /// -9 to 9; floats in quarters.
    Signed,
    /// 0 to 300; floats of either sign with every bit of precision.
    Moderate,
    /// The corner of this number, of [`CORNERS`].
    Corner(u8),
    /// Any corner.
    Corners,
    /// The corners, and the limits of narrower types.
    Boundary,
    /// A little more than this many bits hold.
    Over(u8),
    /// What the code compares this source with.
    Hinted,
    /// Exactly one of those values: that of this number, counting round.
    Key(u16),
    /// A constant of the code, or a neighbour of one.
    Constant,
    /// Random, of a random length.
    Magnitude,
    /// Small in the low bits, with some high ones set.
    HighBits,
    /// Halfway between two numbers of a narrower float format, or just off that.
    Tie,
    /// Random in every bit.
    Random,
    /// Any of the above, value by value.
    Mixed,
    /// These bits, whatever the type.
    Exact(u64),
    /// Floats from 0.5 to 1.5 with every bit of precision, on which few formulas overflow or cancel.
    NearOne,
    /// Floats from -1 to 1 in sixteenths, whose sums and products seldom round.
    Fraction,
    /// Fractions times two to this power.
    Scaled(i8),
    /// Fractions of this format, packed into whatever is loaded.
    Packed(FloatKind),
}

/// How many corners there are: zero, ±1, and the ends of the type.
pub(super) const CORNERS: u8 = 7;

impl Style {
    /// Whether a program might pass such numbers, and their float sums lose little in any order.
    pub(super) fn is_plain(self) -> bool {
        matches!(self, Self::Small | Self::Size | Self::NearOne | Self::Fraction | Self::Packed(_))
    }

    /// The styles that keep most kernels defined.
    pub(super) const TAME: [Self; 7] = [
        Self::Small,
        Self::Small,
        Self::Flag,
        Self::Index,
        Self::Size,
        Self::Corner(0),
        Self::Corner(1),
    ];
    /// The styles that find faults, as often as each is worth trying.
    pub(super) const WILD: [Self; 17] = [
        Self::Small,
        Self::Flag,
        Self::Size,
        Self::Signed,
        Self::Signed,
        Self::Moderate,
        Self::Moderate,
        Self::Corners,
        Self::Boundary,
        Self::Boundary,
        Self::Hinted,
        Self::Constant,
        Self::Magnitude,
        Self::Magnitude,
        Self::HighBits,
        Self::Tie,
        Self::Random,
    ];
}

/// How the values of one buffer stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// Each is drawn afresh.
    Varied,
    /// All are the same.
    Same,
    /// Each is one of two.
    Two,
    /// They change every 256 bytes, so that a wave tends to see one.
    Runs,
    /// Most are small.
    Sparse,
    /// All are the same but one, at the edge of a wave, a group or the grid.
    Lone,
}

/// What fills one scalar argument, buffer or variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) style: Style,
    pub(super) pattern: Pattern,
    pub(super) salt: u64,
}

/// What the values of a launch depend on, beside their sources.
pub(super) struct Palette<'a> {
    pub(super) hints: &'a Hints,
    /// Work-items in the grid and in a group.
    pub(super) sizes: [i64; 2],
    /// The style of all floats, in place of that of their sources.
    pub(super) floats: Option<Style>,
    /// Whether integers stay clear of 0, which a kernel may divide by.
    pub(super) avoids_zero: bool,
}

/// One value in the making.
pub(super) struct Draw<'a> {
    palette: &'a Palette<'a>,
    style: Style,
    /// The argument that the value belongs to.
    argument: Option<usize>,
    offset: i64,
    rng: SplitMix64,
}

impl<'a> Draw<'a> {
    pub(super) fn new(
        palette: &'a Palette<'a>,
        source: Source,
        argument: Option<usize>,
        (offset, bytes): (i64, u32),
    ) -> Self {
        let keyed = |key: u64| {
            SplitMix64::seed_from_u64(source.salt ^ key.wrapping_mul(0xd6e8_feb8_6659_fd93))
        };
        let mut rng = keyed(offset as u64);
        let mut style = source.style;
        match source.pattern {
            Pattern::Varied => {}
            Pattern::Same => rng = keyed(0),
            Pattern::Two => rng = keyed(rng.random_range(0..2)),
            Pattern::Runs => rng = keyed(offset as u64 / 256),
            Pattern::Sparse if rng.random_ratio(1, 16) => {}
            Pattern::Sparse => style = Style::Small,
            Pattern::Lone => {
                let [grid, group] = palette.sizes;
                let edge = pick(&mut keyed(2), &[0, 0, 31, 32, 63, group - 1, grid - 1]);
                rng = keyed((offset == edge * i64::from(bytes)).into());
            }
        }
        if let Style::Exact(_) = source.style {
            style = source.style;
        }
        if style == Style::Mixed {
            style = pick(&mut rng, &Style::WILD);
        }
        Self { palette, style, argument, offset, rng }
    }

    /// Whether a pointer drawn here is null.
    pub(super) fn is_null(&mut self) -> bool {
        matches!(self.style, Style::Corners | Style::Flag) && self.rng.random_ratio(1, 4)
    }

    /// An integer of `bits` bits, at most 64.
    pub(super) fn int(&mut self, bits: u32) -> u64 {
        let value = self.signed(bits) as u64 & (u64::MAX >> (64 - bits));
        if value == 0 && self.palette.avoids_zero && bits > 1 { 1 } else { value }
    }

    fn signed(&mut self, bits: u32) -> i64 {
        let Palette { hints, sizes: [grid, group], .. } = *self.palette;
        let rng = &mut self.rng;
        let least = -1i64 << (bits - 1);
        let corners = [0, 1, -1, least, !least, 2, least + 1];
        let nudge = pick(rng, &[0, 0, 0, 1, -1]);
        match self.style {
            Style::Small | Style::Mixed | Style::NearOne | Style::Fraction | Style::Scaled(_) => {
                rng.random_range(1..=8)
            }
            Style::Exact(bits) => bits as i64,
            Style::Packed(format) => {
                let parts = (0..bits).step_by(format.bits() as usize);
                parts.fold(0, |word, at| word | float::encode(format, fraction(rng)) << at) as i64
            }
            Style::Flag => rng.random_range(0..=1),
            Style::Index => self.offset / i64::from(bits.div_ceil(8)),
            Style::Size => {
                pick(rng, &[grid, grid, grid, grid - grid / 8, group, grid / 2 + 1, 2 * grid])
            }
            Style::Signed => rng.random_range(-9..=9),
            Style::Moderate => rng.random_range(0..=300),
            Style::Corner(index) => corners[usize::from(index)],
            Style::Over(bits) => (1 << bits) + rng.random_range(1..=8),
            Style::Corners => pick(rng, &corners),
            Style::Boundary if rng.random_ratio(1, 3) => pick(rng, &corners),
            // The code may read the bits as a float.
            Style::Boundary if hints.has_floats && rng.random_ratio(1, 3) => {
                float::of_width(bits).map_or(least, |format| self.float(format) as i64)
            }
            Style::Boundary => {
                let any = rng.random_range(0..bits);
                let power = 1i64
                    << pick(rng, &[7, 8, 15, 16, 23, 24, 31, 32, bits / 2, any, any]).min(bits - 1);
                let near = pick(rng, &[0, 0, 0, -1, -1, 1, -2, -6]);
                pick(rng, &[power, power, power.wrapping_neg()]).wrapping_add(near)
            }
            Style::Hinted => {
                pick(rng, hints.deciding(self.argument).unwrap_or(hints.ints())).wrapping_add(nudge)
            }
            Style::Key(index) => match hints.deciding(self.argument) {
                Some(keys) => keys[usize::from(index) % keys.len()],
                None => rng.random_range(1..=8),
            },
            Style::Constant => {
                let first = pick(rng, hints.ints());
                let second = pick(rng, hints.ints());
                let derived =
                    [first.wrapping_neg(), first.wrapping_mul(second), least.wrapping_sub(first)];
                let derived = pick(rng, &derived);
                pick(rng, &[first, first, derived]).wrapping_add(nudge)
            }
            Style::Magnitude => {
                let value = (rng.random::<u64>() >> (63 - rng.random_range(0..bits))) as i64;
                pick(rng, &[value, value, !value])
            }
            Style::HighBits => {
                let high = rng.random();
                let low = rng.random_range(0..4);
                pick(rng, &[1, -1, high]) << pick(rng, &[bits / 2, bits / 2, bits / 4, bits - 1])
                    | low
            }
            Style::Tie => {
                let length = rng.random_range(bits / 2 + 1..=bits);
                let value = rng.random::<u64>() >> (64 - length) | 1 << (length - 1);
                tie(value, length.saturating_sub(pick(rng, &PRECISIONS)), rng) as i64
            }
            Style::Random => rng.random(),
        }
    }

    /// The bits of a float.
    pub(super) fn float(&mut self, format: FloatKind) -> u64 {
        if let Some(style) = self.palette.floats.filter(|_| !matches!(self.style, Style::Exact(_)))
        {
            self.style = style;
        }
        let width = format.bits().min(64);
        let encode = |value: f64| float::encode(format, value);
        let sign = 1 << (width - 1);
        let infinity = encode(f64::INFINITY);
        let one = encode(1.0);
        let least_normal = infinity & infinity.wrapping_neg();
        let nan = encode(f64::NAN) & !sign;
        let corners = [0, one, sign | one, sign, infinity, nan, sign | infinity];
        let rng = &mut self.rng;
        let any_sign = pick(rng, &[0, sign]);
        let nudge = pick(rng, &[0, 0, 0, 1, -1]);
        let bits = match self.style {
            Style::Small
            | Style::Over(_)
            | Style::Flag
            | Style::Index
            | Style::Size
            | Style::Mixed => encode(self.signed(width) as f64),
            Style::Exact(bits) => bits,
            Style::Scaled(power) => encode(fraction(rng) * 2f64.powi(power.into())),
            Style::NearOne => encode(rng.random_range(0.5..1.5)),
            Style::Fraction | Style::Packed(_) => encode(fraction(rng)),
            Style::Signed => encode(f64::from(rng.random_range(-36..=36)) / 4.0),
            Style::Moderate => encode(rng.random_range(-4.0..4.0)),
            Style::Corner(index) => corners[usize::from(index)],
            Style::Corners => pick(rng, &corners),
            Style::Boundary if rng.random_ratio(1, 3) => pick(rng, &corners),
            Style::Boundary if rng.random() => {
                let denormal = rng.random_range(1..least_normal);
                let ends = [
                    1,
                    denormal,
                    least_normal - 1,
                    least_normal,
                    infinity - 1,
                    infinity - least_normal,
                ];
                any_sign | if rng.random_ratio(1, 16) { infinity + 1 } else { pick(rng, &ends) }
            }
            Style::Boundary => {
                let exponent = pick(
                    rng,
                    &[-25, -14, -1, -1, 0, 0, 1, 7, 8, 11, 15, 16, 23, 24, 31, 32, 52, 63, 64],
                );
                any_sign | encode(2f64.powi(exponent)).saturating_add_signed(nudge)
            }
            Style::Hinted | Style::Key(_) | Style::Constant => {
                let constant = encode(pick(rng, self.palette.hints.floats()));
                constant.saturating_add_signed(nudge) ^ pick(rng, &[0, any_sign])
            }
            Style::Magnitude => {
                any_sign | encode(rng.random_range(1.0..2.0) * 2f64.powi(rng.random_range(-14..15)))
            }
            Style::HighBits => {
                any_sign | encode(f64::from(rng.random::<u32>() >> rng.random_range(0..24)) / 2.0)
            }
            Style::Tie => {
                let value = encode(rng.random_range(1.0..2.0) * 2f64.powi(rng.random_range(-8..8)));
                let precision = least_normal.ilog2() + 1;
                any_sign | tie(value, precision.saturating_sub(pick(rng, &PRECISIONS)), rng)
            }
            Style::Random => rng.random(),
        };
        bits & (u64::MAX >> (64 - width))
    }
}

/// See [`Style::Fraction`].
fn fraction(rng: &mut impl Rng) -> f64 {
    f64::from(rng.random_range(-16..=16)) / 16.0
}

/// The significant bits of `bfloat`, `half`, `float` and `double`.
const PRECISIONS: [u32; 4] = [8, 11, 24, 53];

/// `value` with its lowest `dropped` bits at half their range, or next to that.
fn tie(value: u64, dropped: u32, rng: &mut impl Rng) -> u64 {
    (value >> dropped << dropped | 1 << dropped >> 1).wrapping_add_signed(rng.random_range(-1..=1))
}

/// One of `choices`, of which there is at least one.
pub(super) fn pick<T: Copy>(rng: &mut impl Rng, choices: &[T]) -> T {
    *choices.choose(rng).expect("a choice")
}
