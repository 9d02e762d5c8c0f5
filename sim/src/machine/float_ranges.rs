//! The table of float ranges that [`Latitude::Float`] points into. Only latitude mode fills it.

use amdsim_ir::FloatKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::wave::{Cell, Latitude};
use crate::number::Scalar;
use crate::number::float::{class, rounded, to_f64};
use crate::number::regrouping::Expression;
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

    /// Whether it holds one number alone.
    pub(crate) fn is_point(&self) -> bool {
        !self.nan && self.low.total_cmp(&self.high).is_eq()
    }

    pub(crate) fn ends(&self) -> impl Iterator<Item = f64> {
        let numbers = (self.low <= self.high).then_some([self.low, self.high]);
        numbers.into_iter().flatten().chain(self.nan.then_some(f64::NAN))
    }
}

/// The ranges of one run.
#[derive(Default)]
pub(crate) struct FloatRanges {
    ranges: Vec<FloatRange>,
    /// For the index of each range that comes of regrouping: what the value was computed from.
    expressions: FxHashMap<u32, Expression>,
    /// The indices of the ranges whose NaN may be a signalling operand, passed on as it is.
    signalling: FxHashSet<u32>,
}

impl FloatRanges {
    pub(crate) fn as_slice(&self) -> &[FloatRange] {
        &self.ranges
    }

    /// The range of `cell`, a `scalar`, if it has one. If it varies in another way, the error is the
    /// latitude of whatever depends on it.
    pub(crate) fn of(&self, scalar: Scalar, cell: Cell) -> Result<Option<FloatRange>, Latitude> {
        match cell.latitude {
            Latitude::None => Ok(None),
            Latitude::Float(at) if Some(self.ranges[at as usize].format) == scalar.format() => {
                Ok(Some(self.ranges[at as usize]))
            }
            latitude => Err(latitude.widen_to_any()),
        }
    }

    /// The latitude of a float that may be anywhere in `range`.
    pub(crate) fn add(&mut self, range: FloatRange) -> Latitude {
        if self.ranges.len() == MAX_RANGES {
            return Latitude::Any(Cause::Float);
        }
        self.ranges.push(range);
        Latitude::Float(self.ranges.len() as u32 - 1)
    }

    /// Whether `cell`, a `scalar`, is or may be a signalling NaN.
    pub(crate) fn may_signal(&self, scalar: Scalar, cell: Cell) -> bool {
        scalar.format().is_some_and(|format| class(format, cell.bits) == 1)
            || matches!(cell.latitude, Latitude::Float(at) if self.signalling.contains(&at))
    }

    /// Notes that the NaN of a float with this latitude, if it may be one, may signal.
    pub(crate) fn let_signal(&mut self, latitude: Latitude) {
        if let Latitude::Float(at) = latitude
            && self.ranges[at as usize].nan
        {
            self.signalling.insert(at);
        }
    }

    /// How far a float may be from its bits, if it has a range of finite numbers.
    pub(crate) fn radius(&self, format: FloatKind, cell: Cell) -> Option<f64> {
        let Latitude::Float(at) = cell.latitude else { return None };
        let range = self.ranges[at as usize];
        let value = to_f64(format, cell.bits);
        let radius = (range.high - value).max(value - range.low);
        (range.format == format && !range.nan && radius.is_finite()).then_some(radius)
    }

    /// The latitude of a float that may be anywhere within `radius` of `value`.
    pub(crate) fn around(&mut self, format: FloatKind, value: f64, radius: f64) -> Latitude {
        let [low, high] = [value - radius, value + radius].map(|end| rounded(format, end));
        self.add(FloatRange { format, low, high, nan: false, is_quiet: false })
    }

    /// The float in `cell` as part of an expression that may be regrouped, if it is finite.
    pub(crate) fn expression(&self, format: FloatKind, cell: Cell) -> Option<Expression> {
        let value = to_f64(format, cell.bits);
        let radius = match cell.latitude {
            Latitude::None => 0.0,
            _ => self.radius(format, cell)?,
        };
        let known = self.known_expression(cell.latitude);
        known.or_else(|| value.is_finite().then(|| Expression::operand(value, radius)))
    }

    /// What a value of this latitude was computed from, if that may be regrouped.
    pub(crate) fn known_expression(&self, latitude: Latitude) -> Option<Expression> {
        let Latitude::Float(at) = latitude else { return None };
        self.expressions.get(&at).copied()
    }

    /// The latitude of a float in `range` that is part of `expression`.
    pub(crate) fn add_expression(&mut self, range: FloatRange, expression: Expression) -> Latitude {
        let latitude = self.add(range);
        if let Latitude::Float(at) = latitude {
            self.expressions.insert(at, expression);
        }
        latitude
    }

    /// The latitude of `expression` in any grouping, of which one gives `value`.
    pub(crate) fn regrouped(
        &mut self,
        format: FloatKind,
        value: f64,
        expression: Option<Expression>,
    ) -> Latitude {
        let bounded =
            expression.and_then(|expression| Some((expression, expression.error(format)?)));
        let Some((expression, error)) = bounded.filter(|_| value.is_finite()) else {
            return Latitude::Any(Cause::Float);
        };
        let mut range = FloatRange::empty(format);
        for end in [value - error, value + error].map(|end| rounded(format, end)) {
            range.include(end);
            if end == 0.0 {
                range.include(-end);
            }
        }
        self.add_expression(range, expression)
    }

    /// Whether a value of this latitude has the same bits in every legal run.
    pub(crate) fn is_fixed(&self, latitude: Latitude) -> bool {
        match latitude {
            Latitude::Float(at) => self.ranges[at as usize].is_point(),
            other => other == Latitude::None,
        }
    }

    /// The latitude of a dword that is made of two 16-bit floats, if at least one has a range.
    pub(crate) fn join_halves(&mut self, halves: [Cell; 2]) -> Option<Latitude> {
        let ranges = halves.map(|half| match half.latitude {
            Latitude::Float(at) => Some(self.ranges[at as usize]),
            _ => None,
        });
        let format = ranges[0].or(ranges[1])?.format;
        let range = |index: usize| match (ranges[index], halves[index].latitude) {
            (Some(range), _) => (range.format.bits() == 16).then_some(range),
            (None, Latitude::None) => {
                let mut point = FloatRange::empty(format);
                point.include(to_f64(format, halves[index].bits & 0xffff));
                Some(point)
            }
            _ => None,
        };
        let [low, high] = [range(0)?, range(1)?];
        match [self.add(low), self.add(high)] {
            [Latitude::Float(at), Latitude::Float(_)] => Some(Latitude::Halves(at)),
            _ => None,
        }
    }

    /// `cell` with no latitude, if that is only the payload of a NaN.
    pub(crate) fn without_payload(&self, format: FloatKind, cell: Cell) -> Cell {
        let Latitude::Float(at) = cell.latitude else { return cell };
        let range = self.ranges[at as usize];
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
