//! The table of float ranges that [`Latitude::Float`] points into. Only latitude mode fills it.

use amdsim_ir::FloatKind;

use super::wave::{Cell, Latitude};
use crate::number::Scalar;
use crate::number::float::{rounded, to_f64};
use crate::outcome::{Cause, FloatRange};

/// The most ranges of one run. Later results may be anything.
const MAX_RANGES: usize = 1 << 22;

impl FloatRange {
    pub(crate) fn empty(format: FloatKind) -> Self {
        Self { format, low: f64::INFINITY, high: f64::NEG_INFINITY, nan: false, is_quiet: false }
    }

    pub(crate) fn include(&mut self, value: f64) {
        if value.is_nan() {
            self.nan = true;
            return;
        }
        self.low = std::cmp::min_by(self.low, value, f64::total_cmp);
        self.high = std::cmp::max_by(self.high, value, f64::total_cmp);
    }

    pub(crate) fn ends(&self) -> impl Iterator<Item = f64> {
        let numbers = (self.low <= self.high).then_some([self.low, self.high]);
        numbers.into_iter().flatten().chain(self.nan.then_some(f64::NAN))
    }
}

/// The ranges of one run.
#[derive(Default)]
pub(crate) struct FloatRanges(Vec<FloatRange>);

impl FloatRanges {
    pub(crate) fn as_slice(&self) -> &[FloatRange] {
        &self.0
    }

    /// The range of `cell`, a `scalar`, if it has one. If it varies in another way, the error is the
    /// latitude of whatever depends on it.
    pub(crate) fn of(&self, scalar: Scalar, cell: Cell) -> Result<Option<FloatRange>, Latitude> {
        match cell.latitude {
            Latitude::None => Ok(None),
            Latitude::Float(at) if Some(self.0[at as usize].format) == scalar.format() => {
                Ok(Some(self.0[at as usize]))
            }
            latitude => Err(latitude.widen_to_any()),
        }
    }

    /// The latitude of a float that may be anywhere in `range`.
    pub(crate) fn add(&mut self, range: FloatRange) -> Latitude {
        if self.0.len() == MAX_RANGES {
            return Latitude::Any(Cause::Float);
        }
        self.0.push(range);
        Latitude::Float(self.0.len() as u32 - 1)
    }

    /// How far a float may be from its bits, if it has a range of finite numbers.
    pub(crate) fn radius(&self, format: FloatKind, cell: Cell) -> Option<f64> {
        let Latitude::Float(at) = cell.latitude else { return None };
        let range = self.0[at as usize];
        let value = to_f64(format, cell.bits);
        let radius = (range.high - value).max(value - range.low);
        (range.format == format && !range.nan && radius.is_finite()).then_some(radius)
    }

    /// The latitude of a float that may be anywhere within `radius` of `value`.
    pub(crate) fn around(&mut self, format: FloatKind, value: f64, radius: f64) -> Latitude {
        let [low, high] = [value - radius, value + radius].map(|end| rounded(format, end));
        self.add(FloatRange { format, low, high, nan: false, is_quiet: false })
    }

    /// `cell` with no latitude, if that is only the payload of a NaN.
    pub(crate) fn without_payload(&self, format: FloatKind, cell: Cell) -> Cell {
        let Latitude::Float(at) = cell.latitude else { return cell };
        let range = self.0[at as usize];
        let is_nan = range.format == format && range.low > range.high;
        if is_nan { Cell { latitude: Latitude::None, ..cell } } else { cell }
    }

    /// The latitude of a NaN whose payload is open.
    pub(crate) fn any_nan(&mut self, format: FloatKind) -> Latitude {
        self.add(FloatRange { nan: true, ..FloatRange::empty(format) })
    }

    /// The latitude of a `scalar` that may be either of `cells`.
    pub(crate) fn either(&mut self, scalar: Scalar, cells: [Cell; 2]) -> Latitude {
        let Some(format) = scalar.format() else { return Latitude::Any(Cause::Float) };
        let mut hull = FloatRange::empty(format);
        for cell in cells {
            hull.include(to_f64(format, cell.bits));
            match self.of(scalar, cell) {
                Ok(Some(range)) => range.ends().for_each(|end| hull.include(end)),
                Ok(None) => {}
                Err(latitude) => return latitude,
            }
        }
        self.add(hull)
    }
}
