//! Holds outputs against the values that a launch file expects.

use std::fmt;

use amdsim_ir::FloatKind;
use amdsim_sim::{ElementType, Expectation, LaunchError, Shade, Tolerance};

use super::{Inspector, UninitialisedOutput, memory_of};
use crate::{Location, float};

/// An output that is not the expected one. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The first element that is out of tolerance: `c[2, 5]`.
    pub element: String,
    /// Its index, counted through all axes.
    pub index: usize,
    /// Its value.
    pub found: String,
    /// The value that it should have.
    pub expected: String,
    /// How many elements are out of tolerance.
    pub count: usize,
    /// How many were compared.
    pub total: usize,
    /// The largest distance among those that are out of tolerance, if both values are finite in any.
    pub largest_error: Option<f64>,
    /// The tolerance.
    pub tolerance: Tolerance,
    /// The last store to that element, if there was one.
    pub store: Option<Location>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { element, found, expected, count, total, .. } = self;
        let verb = if *count == 1 { "differs" } else { "differ" };
        write!(
            f,
            "{element} is {found}, where {expected} is expected; {count} of {total} elements {verb}"
        )
    }
}

/// The value of an element.
#[derive(Clone, Copy)]
enum Number {
    Whole(i128),
    Real(FloatKind, f64),
}

impl Number {
    fn at(element: ElementType, bytes: &[u8], index: usize) -> Option<Self> {
        let width = element.bytes();
        let bits = float::read(bytes, index * width, width)?;
        let spare = 64 - 8 * width;
        Some(match element {
            ElementType::Signed(_) => Self::Whole(((bits << spare) as i64 >> spare).into()),
            ElementType::Bool | ElementType::Unsigned(_) => Self::Whole(bits.into()),
            ElementType::Float(format) => Self::Real(format, float::decode(format, bits)),
        })
    }

    fn real(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Real(_, value) => value,
        }
    }

    fn distance(self, other: Self) -> f64 {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.abs_diff(b) as f64,
            _ => (self.real() - other.real()).abs(),
        }
    }

    /// As NumPy's `isclose` with `equal_nan`. The nearest float to `expected` is always close enough.
    fn is_close_to(self, expected: Self, tolerance: Tolerance) -> bool {
        let wanted = expected.real();
        let is_nearest = matches!(self, Self::Real(format, value)
            if value == float::decode(format, float::encode(format, wanted)));
        let bound = tolerance.absolute + tolerance.relative * wanted.abs();
        is_nearest
            || self.real().is_nan() && wanted.is_nan()
            || wanted.is_finite() && self.distance(expected) <= bound
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(value) => write!(f, "{value}"),
            Self::Real(FloatKind::Double, value) => write!(f, "{value:?}"),
            Self::Real(_, value) => write!(f, "{:?}", value as f32),
        }
    }
}

impl Inspector<'_> {
    /// How the place of `expectation` differs from it. An element that is among the `uninitialised`
    /// ones differs whatever it happens to hold.
    pub(crate) fn mismatch(
        &self,
        expectation: &Expectation,
        uninitialised: &[UninitialisedOutput],
    ) -> Result<Option<Mismatch>, LaunchError> {
        let Expectation { place, values, tolerance } = expectation;
        let element = self.naming.element_type(place).unwrap_or(values.ty.element);
        let width = element.bytes();
        let total = values.bytes.len() / values.ty.element.bytes();
        let memory = memory_of(self.outcome, place).filter(|it| it.bytes().len() >= total * width);
        let memory = memory.ok_or_else(|| {
            let (name, _) = self.naming.place(self.launch, place);
            LaunchError::Arguments(format!(
                "{total} values are expected of {name}, which is smaller, or which the kernel cannot write"
            ))
        })?;
        let has_uninitialised = uninitialised.iter().any(|output| output.place == *place);
        let is_uninitialised = |index: usize| {
            let mut offsets = index * width..(index + 1) * width;
            has_uninitialised
                && offsets.any(|offset| matches!(memory.shade(offset), Shade::Undef(_)))
        };
        let pairs = (0..total).map_while(|index| {
            let found = Number::at(element, memory.bytes(), index)?;
            Some((index, found, Number::at(values.ty.element, &values.bytes, index)?))
        });
        let wrong = pairs.filter(|&(index, found, expected)| {
            is_uninitialised(index) || !found.is_close_to(expected, *tolerance)
        });
        let Some((index, found, expected)) = wrong.clone().next() else { return Ok(None) };
        let defined = wrong.clone().filter(|&(index, ..)| !is_uninitialised(index));
        let errors = defined.map(|(_, found, expected)| found.distance(expected));
        Ok(Some(Mismatch {
            element: self.naming.element(self.launch, place, index * width, width),
            index,
            found: if is_uninitialised(index) {
                "uninitialised".to_owned()
            } else {
                found.to_string()
            },
            expected: expected.to_string(),
            count: wrong.count(),
            total,
            largest_error: errors.filter(|error| error.is_finite()).reduce(f64::max),
            tolerance: *tolerance,
            store: self.last_store(place, index * width).map(|actor| self.side.locate_actor(actor)),
        }))
    }
}
