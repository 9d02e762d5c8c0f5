//! Conversions in each of the four rounding modes.

use std::cmp::Ordering;

use amdsim_ir::FloatKind;

use super::float::{from_f64, from_int, sign_bit, to_f64};

/// Which neighbour an inexact result becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    NearestEven,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// The function that rounds to a whole number.
    pub(crate) fn to_whole(self) -> fn(f64) -> f64 {
        match self {
            Self::NearestEven => f64::round_ties_even,
            Self::TowardZero => f64::trunc,
            Self::Up => f64::ceil,
            Self::Down => f64::floor,
        }
    }

    /// The bits of `value` in `format`.
    pub(crate) fn float(self, format: FloatKind, value: f64) -> u64 {
        let nearest = from_f64(format, value);
        let size = to_f64(format, nearest).abs().partial_cmp(&value.abs());
        self.correct(format, nearest, size.unwrap_or(Ordering::Equal))
    }

    /// The bits of the integer `value` in `format`.
    pub(crate) fn integer(self, format: FloatKind, value: i128) -> u64 {
        let nearest = from_int(format, value < 0, value.unsigned_abs());
        let size = (to_f64(format, nearest).abs() as u128).cmp(&value.unsigned_abs());
        self.correct(format, nearest, size)
    }

    /// Steps from the `nearest` float, whose magnitude is `size` to the true one, if the mode asks.
    fn correct(self, format: FloatKind, nearest: u64, size: Ordering) -> u64 {
        let outward = if nearest & sign_bit(format) == 0 { Self::Up } else { Self::Down };
        match size {
            Ordering::Less if self == outward => nearest + 1,
            Ordering::Greater if self != outward && self != Self::NearestEven => nearest - 1,
            _ => nearest,
        }
    }
}
