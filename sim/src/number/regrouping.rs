//! How far a float expression can move when `reassoc` lets a compiler regroup it.
//!
//! A regrouping is equal over the real numbers, so only its rounding differs.
//!
//! # Algorithm
//!
//! An [`Expression`] sums up the operations that led to a value, in figures that no reordering,
//! factoring or multiplying out changes. Three conclusions follow from them.
//!
//! 1. If all terms are multiples of one power of two, and their sizes add up to less than the
//!    format can count in that unit, no step of any grouping rounds. The value is exact.
//! 2. Otherwise each operation may bring one rounding error, relative to the size of the terms and
//!    not to the result. That covers cancellation, and the constants that a compiler folds.
//! 3. If some of the factors alone could overflow, or underflow under a root or a power, there is no
//!    bound.
//!
//! # What it can miss
//!
//! A wrong result inside the bound, which grows with the number of terms and with cancellation.

use amdsim_ir::FloatKind;

use super::float::{fraction_bits, infinity, to_f64};

/// The error of one operation, in units of the last place: half a unit on each side of the
/// comparison, and half a unit for errors of errors.
const ULPS_PER_ROUNDING: f64 = 1.5;
/// The most roundings that one addition adds. Expressions that share operands would otherwise
/// count twice as many at each step, though no compiler multiplies those out.
const MAX_MERGED: f64 = 32.0;

/// What a value was computed from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expression {
    /// Its value if every operand were positive and every difference a sum.
    size: f64,
    /// How far the ranges of its operands can move it.
    radius: f64,
    /// The most roundings that a term can go through.
    roundings: f64,
    /// A power of two that divides every term, or 0 if some step must round.
    grain: f64,
    /// No part of it, however it is grouped, is larger than this.
    largest: f64,
    /// No product of some of its factors is smaller than the inverse of this.
    inverse_smallest: f64,
    /// Whether a root or a power may be taken of such a product, which makes much of an underflow.
    is_merged: bool,
}

impl Expression {
    /// An operand that is not regrouped itself, and lies within `radius` of `value`.
    pub(crate) fn operand(value: f64, radius: f64) -> Self {
        let size = value.abs();
        let outer = size + radius;
        Self {
            size,
            radius,
            roundings: 0.0,
            grain: if radius == 0.0 { lowest_bit(size) } else { 0.0 },
            largest: outer.max(1.0),
            inverse_smallest: if outer == 0.0 { 1.0 } else { outer.recip().max(1.0) },
            is_merged: false,
        }
    }

    /// A sum or a difference.
    pub(crate) fn plus(self, other: Self) -> Self {
        let more = self.roundings.max(other.roundings);
        let fewer = self.roundings.min(other.roundings);
        Self {
            size: self.size + other.size,
            radius: self.radius + other.radius,
            roundings: more + (fewer + 1.0).min(MAX_MERGED),
            grain: self.grain.min(other.grain),
            largest: self.largest + other.largest,
            inverse_smallest: self.inverse_smallest.max(other.inverse_smallest),
            is_merged: self.is_merged || other.is_merged,
        }
    }

    pub(crate) fn times(self, other: Self) -> Self {
        let is_zero = self.is_zero() || other.is_zero();
        Self {
            size: self.size * other.size,
            radius: self.radius * (other.size + other.radius) + other.radius * self.size,
            roundings: self.roundings + other.roundings + 1.0,
            grain: if is_zero { f64::INFINITY } else { self.grain * other.grain },
            ..self.mixed_with(other)
        }
    }

    /// The quotient by `divisor`, whose value is `value`, unless that may be zero.
    pub(crate) fn over(self, divisor: Self, value: f64, format: FloatKind) -> Option<Self> {
        let error = divisor.error(format)?;
        let least = value.abs() - error;
        let reciprocal = Self {
            size: least.recip(),
            radius: error / least / least,
            roundings: 1.0,
            grain: 0.0,
            largest: divisor.inverse_smallest.max(least.recip()),
            inverse_smallest: divisor.largest,
            is_merged: divisor.is_merged,
        };
        (least > 0.0).then(|| self.times(reciprocal))
    }

    /// This, as the result of a function of `argument` that may be merged with others, as
    /// `sqrt(a) * sqrt(b)` becomes `sqrt(a * b)`.
    pub(crate) fn function_of(self, argument: Self) -> Self {
        Self { is_merged: true, ..self.mixed_with(argument) }
    }

    fn mixed_with(self, other: Self) -> Self {
        Self {
            largest: self.largest * other.largest,
            inverse_smallest: self.inverse_smallest * other.inverse_smallest,
            is_merged: self.is_merged || other.is_merged,
            ..self
        }
    }

    /// This, if its last operation may be off by `ulps` more.
    pub(crate) fn off_by(self, ulps: f64) -> Self {
        if ulps == 0.0 || self.is_zero() {
            return self;
        }
        Self { roundings: self.roundings + ulps, grain: 0.0, ..self }
    }

    /// How far from each other two groupings can be in `format`, unless one may overflow.
    pub(crate) fn error(self, format: FloatKind) -> Option<f64> {
        let ulp = 0.5f64.powi(fraction_bits(format) as i32);
        let least_normal = to_f64(format, 1 << fraction_bits(format));
        let greatest = to_f64(format, infinity(format) - 1);
        let is_in_range = self.largest < greatest / 4.0
            && !(self.is_merged && self.inverse_smallest * least_normal > 0.25);
        let may_underflow = self.inverse_smallest * least_normal > ulp / 2.0;
        if is_in_range && !may_underflow && self.size * ulp / 2.0 < self.grain {
            return Some(0.0);
        }
        let relative = ULPS_PER_ROUNDING * self.roundings * ulp;
        let lost = if may_underflow { self.roundings * least_normal * self.largest } else { 0.0 };
        let error = self.radius + relative * (self.size + self.radius) + lost;
        (is_in_range && relative < 0.5 && error.is_finite()).then_some(error)
    }

    fn is_zero(self) -> bool {
        self.grain == f64::INFINITY
    }
}

/// The greatest power of two that divides `size`. All divide zero.
fn lowest_bit(size: f64) -> f64 {
    let bits = size.to_bits();
    match bits & ((1 << 52) - 1) {
        _ if size == 0.0 => f64::INFINITY,
        0 => size,
        _ => size - f64::from_bits(bits & (bits - 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::mix;

    fn exact(value: f64) -> Expression {
        Expression::operand(value, 0.0)
    }

    fn sum(terms: &[f64]) -> Expression {
        terms.iter().copied().map(exact).reduce(Expression::plus).unwrap()
    }

    #[test]
    fn small_whole_numbers_never_round() {
        assert_eq!(sum(&[1.0; 64]).error(FloatKind::Half), Some(0.0));
        assert_eq!(sum(&[3.0, 5.0]).times(exact(0.25)).error(FloatKind::Float), Some(0.0));
    }

    #[test]
    fn a_term_that_another_order_absorbs_is_within_the_bound() {
        let big = f64::from(1 << 24);
        assert!(sum(&[big, -big, 1.0]).error(FloatKind::Float).unwrap() >= 1.0);
    }

    #[test]
    fn factors_that_can_overflow_in_another_order_have_no_bound() {
        let product = exact(1e30).times(exact(1e-30)).times(exact(1e30));
        assert_eq!(product.error(FloatKind::Float), None);
    }

    #[test]
    fn other_groupings_lie_within_the_bound() {
        for seed in 0..20_000 {
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| {
                let bits = mix([seed, at]);
                let whole = (bits as i32 >> (bits >> 32 & 31)) as f32;
                whole * 2f32.powi((bits >> 40 & 31) as i32 - 24)
            });
            let [x, y, z, w] = [a, b, c, d].map(|value| exact(value.into()));
            let mut cases = vec![
                (Some(x.plus(y).plus(z).plus(w)), a + b + c + d, (d + b) + (c + a)),
                (Some(x.times(w).plus(y.times(w)).plus(z)), a * d + b * d + c, c + (a + b) * d),
            ];
            let quotient = x.times(y).over(z.plus(w), (c + d).into(), FloatKind::Float);
            cases.push((quotient, a * b / (c + d), a * (b * (1.0 / (c + d)))));
            for (expression, one, other) in cases {
                if let Some(error) = expression.and_then(|it| it.error(FloatKind::Float)) {
                    let distance = (f64::from(one) - f64::from(other)).abs();
                    assert!(distance <= error, "{one} and {other}, from {a} {b} {c} {d}");
                }
            }
        }
    }
}
