//! The floats that an operation may give. Only latitude mode asks.
//!
//! Fast-math flags, `!fpmath` and approximate functions let a correct compiler give other results
//! than the one computed here. So each float also gets a [`FloatRange`]: an interval, and whether it
//! may be a NaN. This is interval arithmetic, done by sampling.
//!
//! # Algorithm
//!
//! 1. Each operand is tried at its concrete value, at the ends of its range, and at the points
//!    inside where an operation can turn: both zeros, and the values and ends of the other operands.
//! 2. The operation's own scalar function runs on every combination, and so does each
//!    [`Alternative`], such as a division by way of a reciprocal.
//! 3. Each result is widened by the [`Tolerance`], and the range is the hull of them all.
//!
//! So no operation needs an interval version of its own. Only arithmetic under `reassoc` goes another
//! way: its range comes from the whole expression, in [`reassoc`](super::reassoc).
//!
//! # Invariants
//!
//! - A range holds the concrete result.
//! - Sampling is only trusted for an operation that is monotone on either side of zero, or on a
//!   range too narrow for it to turn in. Otherwise the result may be anything.
//! - So may a result with no stated error, one that some sample makes poison, and an integer or a
//!   comparison that differs between samples.
//!
//! # What it can miss
//!
//! A range may be too wide, which hides a wrong result that falls inside it. Intervals forget that
//! two operands are related, so `x - x` is not 0, and ranges grow along a chain of operations.

use amdsim_ir::{Flags, FloatKind};
use smallvec::{SmallVec, smallvec};

use super::mode::Unrounded;
use super::reassoc::{arithmetic, merged_function};
use super::shadows::{Eval, Operands};
use crate::machine::code::Reg;
use crate::machine::float_ranges::FloatRanges;
use crate::machine::wave::{Cell, Latitude};

use crate::number::float::{
    from_f64, to_f64, {self},
};
use crate::outcome::{Cause, FloatRange};

/// Another result that the IR allows, from the result's format and the operands.
pub(crate) type Alternative = fn(FloatKind, &[f64]) -> f64;

/// What `reassoc` lets a compiler do with an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algebra {
    /// Nothing that changes its rounding.
    Opaque,
    /// A sum or a difference.
    Sum,
    Product,
    Quotient,
    MultiplyAdd,
    /// A root, a power or the like, which it may merge with others: `exp(a) * exp(b)` is `exp(a + b)`.
    Elementary,
}

/// How far a float operation may stray from its concrete result.
#[derive(Clone, Debug)]
pub(crate) struct Tolerance {
    /// The fast-math flags. `nnan`, `ninf`, `nsz` and `reassoc` need nothing more.
    pub(crate) flags: Flags,
    /// The error in units of the last place. Zeros, ones and infinities that come from a zero or
    /// an infinity stay exact.
    pub(crate) ulps: f64,
    /// An error that does not shrink with the result.
    pub(crate) absolute: f64,
    /// Whether it only rises or falls with each operand, on either side of zero.
    pub(crate) monotone: bool,
    /// Whether it flushes denormals, whatever the function's mode.
    pub(crate) flushes: bool,
    /// Whether it only moves bits, so that it keeps NaN payloads and denormals.
    pub(crate) moves_bits: bool,
    /// Whether a signalling NaN among the operands may make the result a NaN.
    pub(crate) signals: bool,
    /// Whether a NaN that it gives is always quiet.
    pub(crate) quiets: bool,
    /// Whether nothing states its error, so that the result may be anything.
    pub(crate) is_unbounded: bool,
    pub(crate) algebra: Algebra,
    pub(crate) others: Vec<Alternative>,
    /// The operation with no rounding, if the rounding mode applies to it.
    pub(crate) unrounded: Option<Unrounded>,
}

impl Tolerance {
    /// This, for an operation that the rounding mode applies to.
    pub(crate) fn of(self, unrounded: Unrounded) -> Self {
        Self { unrounded: Some(unrounded), ..self }
    }

    /// A correctly rounded operation.
    pub(crate) fn exact(flags: Flags) -> Self {
        let others = Vec::new();
        Self {
            flags,
            ulps: 0.0,
            absolute: 0.0,
            monotone: true,
            flushes: false,
            moves_bits: false,
            signals: false,
            quiets: false,
            is_unbounded: false,
            algebra: Algebra::Opaque,
            others,
            unrounded: None,
        }
    }

    /// An operation whose result `contract` lets the next one take before it is rounded.
    pub(crate) fn contractible(flags: Flags, ulps: f64) -> Self {
        let unrounded = if flags.contains(Flags::CONTRACT) { 0.5 } else { 0.0 };
        Self { ulps: ulps.max(unrounded), ..Self::exact(flags) }
    }

    /// An operation such as `fneg` or `copysign`.
    pub(crate) fn bitwise(flags: Flags) -> Self {
        Self { moves_bits: true, ..Self::exact(flags) }
    }

    /// This, for an operation that `reassoc` regroups as `algebra` says.
    pub(crate) fn regrouping(self, algebra: Algebra) -> Self {
        Self { algebra, ..self }
    }

    fn forbids(&self, value: f64) -> bool {
        value.is_nan() && self.flags.contains(Flags::NNAN)
            || value.is_infinite() && self.flags.contains(Flags::NINF)
    }

    /// Whether `value` is a product that needed no rounding, so that fusing it changes nothing. A
    /// `double` holds the products of the narrower formats exactly.
    fn is_exact_product(&self, format: FloatKind, value: f64, operands: &[f64]) -> bool {
        self.algebra == Algebra::Product
            && self.ulps <= 0.5
            && self.absolute == 0.0
            && format != FloatKind::Double
            && matches!(operands, &[a, b] if a * b == value)
    }

    /// Adds `value` with its error.
    fn widen(&self, range: &mut FloatRange, value: f64, operands: &[f64]) {
        let format = range.format;
        range.include(value);
        let is_special = |value: &f64| *value == 0.0 || value.is_infinite();
        let is_pinned =
            operands.iter().any(is_special) && (is_special(&value) || value.abs() == 1.0);
        if (self.ulps > 0.0 || self.absolute > 0.0)
            && !value.is_nan()
            && !self.is_exact_product(format, value, operands)
            && (!is_pinned || self.absolute > 0.0)
        {
            let largest = to_f64(format, float::infinity(format) - 1);
            let near = value.clamp(-largest, largest);
            let bits = from_f64(format, near.abs()).min(float::infinity(format) - 2);
            let ulp = to_f64(format, bits + 1) - to_f64(format, bits);
            let error = ((self.ulps + 0.5) * ulp).max(self.absolute);
            range.include(to_f64(format, from_f64(format, near - error)));
            range.include(to_f64(format, from_f64(format, near + error)));
        }
        if value == 0.0 && self.flags.contains(Flags::NSZ) {
            range.include(-value);
        }
    }
}

pub(super) const ANY: Latitude = Latitude::Any(Cause::Float);

/// The most combinations of operands that are tried.
const MAX_SAMPLES: usize = 1 << 12;

/// The bits at which to try each operand.
fn samples(
    table: &FloatRanges,
    ins: &[Reg],
    cells: &[Cell],
    tolerance: &Tolerance,
) -> Result<Vec<Operands>, Latitude> {
    let ranges = ins.iter().zip(cells).map(|(reg, &cell)| table.of(reg.scalar, cell));
    let ranges = ranges.collect::<Result<SmallVec<[_; 4]>, _>>()?;
    let concrete = ins
        .iter()
        .zip(cells)
        .filter_map(|(reg, cell)| Some(to_f64(reg.scalar.format()?, cell.bits)));
    let ends = ranges.iter().flatten().flat_map(FloatRange::ends);
    let points: SmallVec<[f64; 16]> = concrete.chain(ends).chain([0.0, -0.0]).collect();

    let mut samples = Vec::new();
    for ((reg, cell), range) in ins.iter().zip(cells).zip(&ranges) {
        let mut tried: Operands = smallvec![cell.bits];
        if let Some(range) = range {
            let narrow = 0.5f64.powi(float::fraction_bits(range.format) as i32 / 2 + 2);
            if !tolerance.monotone && range.high - range.low > narrow {
                return Err(ANY);
            }
            let inside = points.iter().map(|&point| from_f64(range.format, point));
            tried.extend(inside.filter(|&bits| range.admits(bits)));
            if range.nan && tolerance.moves_bits {
                // A NaN may have either sign, and may signal.
                let quiet = float::quiet_nan(range.format);
                let sign = float::sign_bit(range.format);
                tried.extend([quiet | sign, float::infinity(range.format) | 1]);
            }
        }
        if let Some(format) = reg.scalar.format()
            && tolerance.flags.contains(Flags::NSZ)
            && to_f64(format, cell.bits) == 0.0
        {
            tried.push(cell.bits ^ float::sign_bit(format));
        }
        tried.sort_unstable();
        tried.dedup();
        samples.push(tried);
    }
    Ok(samples)
}

/// The combination of one sample for each operand that has this `number`.
fn combination(samples: &[Operands], mut number: usize) -> Operands {
    let mut bits = Operands::new();
    for tried in samples {
        bits.push(tried[number % tried.len()]);
        number /= tried.len();
    }
    bits
}

/// What else the result of `eval` could be, for one lane's operands `cells`. `regs` are the result
/// and the operands.
pub(super) fn float_latitude(
    table: &mut FloatRanges,
    regs: &[Reg],
    tolerance: &Tolerance,
    cells: &[Cell],
    eval: Eval,
) -> Latitude {
    let ins = &regs[1..];
    let unknown = ins.iter().zip(cells).find_map(|(reg, &cell)| table.of(reg.scalar, cell).err());
    if let Some(latitude) = unknown {
        return latitude;
    }
    if tolerance.is_unbounded {
        return ANY;
    }
    let format = regs[0].scalar.format();
    let algebra =
        if tolerance.flags.contains(Flags::REASSOC) { tolerance.algebra } else { Algebra::Opaque };
    match (algebra, format) {
        (Algebra::Opaque, _) | (_, None) => {
            // A compiler looks through a negation or a flush, whatever its flags.
            let inner = table.known_expression(cells[0].latitude).filter(|_| tolerance.moves_bits);
            let latitude = match (sampled_range(table, regs, tolerance, cells, eval), inner) {
                (Err(latitude), _) => latitude,
                (Ok(range), Some(inner)) => table.add_expression(range, inner),
                (Ok(range), None) if range.is_point() => Latitude::None,
                (Ok(range), None) => table.add(range),
            };
            // Arithmetic need not quiet a NaN: a compiler may fold `x * -1` to a negation.
            if !tolerance.quiets && may_signal(table, ins, cells) {
                table.let_signal(latitude);
            }
            latitude
        }
        (Algebra::Elementary, Some(format)) => {
            merged_function(table, regs, format, tolerance, cells, eval)
        }
        (_, Some(format)) => {
            let expression = arithmetic(table, format, tolerance, cells);
            table.regrouped(format, to_f64(format, concrete(cells, eval)), expression)
        }
    }
}

fn may_signal(table: &FloatRanges, ins: &[Reg], cells: &[Cell]) -> bool {
    ins.iter().zip(cells).any(|(reg, &cell)| table.may_signal(reg.scalar, cell))
}

/// The bits that this run gives.
pub(super) fn concrete(cells: &[Cell], eval: Eval) -> u64 {
    eval(&cells.iter().map(|cell| cell.bits).collect::<Operands>()).0
}

/// The range of the result of `eval`, by sampling. Where it has none, the error is its latitude.
pub(super) fn sampled_range(
    table: &FloatRanges,
    regs: &[Reg],
    tolerance: &Tolerance,
    cells: &[Cell],
    eval: Eval,
) -> Result<FloatRange, Latitude> {
    let format = regs[0].scalar.format();
    let ins = &regs[1..];
    let samples = samples(table, ins, cells, tolerance)?;
    let count = samples.iter().fold(1usize, |count, tried| count.saturating_mul(tried.len()));
    if count > MAX_SAMPLES {
        return Err(ANY);
    }

    let concrete = concrete(cells, eval);
    let mut range = FloatRange::empty(format.unwrap_or(FloatKind::Double));
    for number in 0..count {
        let bits = combination(&samples, number);
        let value = |(reg, &bits): (&Reg, &u64)| {
            reg.scalar.format().map_or(1.0, |format| to_f64(format, bits))
        };
        let operands: SmallVec<[f64; 4]> = ins.iter().zip(&bits).map(value).collect();
        let (result, is_poison) = eval(&bits);
        if is_poison || operands.iter().any(|&operand| tolerance.forbids(operand)) {
            return Err(ANY);
        }
        let Some(format) = format else {
            if result != concrete {
                return Err(ANY);
            }
            continue;
        };
        let others =
            tolerance.others.iter().map(|other| from_f64(format, other(format, &operands)));
        for value in others.chain([result]).map(|bits| to_f64(format, bits)) {
            if tolerance.forbids(value) {
                return Err(ANY);
            }
            tolerance.widen(&mut range, value, &operands);
        }
    }
    range.nan |= tolerance.signals && may_signal(table, ins, cells);

    range.is_quiet = tolerance.quiets;
    let has_latitude = cells.iter().any(|cell| cell.latitude != Latitude::None);

    let is_same_nan = range.nan && tolerance.moves_bits && !tolerance.quiets && !has_latitude;
    if format.is_none() || is_same_nan { Err(Latitude::None) } else { Ok(range) }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::number::Scalar;

    const DOUBLE: Scalar = Scalar::Float(FloatKind::Double);

    /// The interval of `op` on two operands, each given as its value and its radius. It is absent if
    /// the result may be anything.
    fn interval(
        op: fn(f64, f64) -> f64,
        tolerance: &Tolerance,
        operands: [(f64, f64); 2],
    ) -> Option<[f64; 2]> {
        let mut table = FloatRanges::default();
        let cells = operands.map(|(value, radius)| Cell {
            latitude: table.around(FloatKind::Double, value, radius),
            ..Cell::exact(value.to_bits())
        });
        let eval = |x: &[u64]| (op(f64::from_bits(x[0]), f64::from_bits(x[1])).to_bits(), false);
        let latitude =
            float_latitude(&mut table, &[Reg::new(0, DOUBLE); 3], tolerance, &cells, &eval);
        let range = table.of(DOUBLE, Cell { latitude, ..Cell::default() }).ok()??;
        Some([range.low, range.high])
    }

    #[test]
    fn a_product_spans_the_products_of_the_ends() {
        let exact = Tolerance::exact(Flags::empty());
        assert_eq!(interval(|a, b| a * b, &exact, [(0.5, 1.5), (4.0, 1.0)]), Some([-5.0, 10.0]));
    }

    #[test]
    fn a_divisor_that_may_be_zero_gives_both_infinities() {
        let exact = Tolerance::exact(Flags::empty());
        let both = [f64::NEG_INFINITY, f64::INFINITY];
        assert_eq!(interval(|a, b| a / b, &exact, [(1.0, 0.0), (1.0, 2.0)]), Some(both));
    }

    #[test]
    fn an_error_bound_widens_the_result_of_exact_operands() {
        let tolerance = Tolerance { ulps: 2.5, ..Tolerance::exact(Flags::empty()) };
        let error = 3.0 * f64::EPSILON;
        let found = interval(|a, b| a / b, &tolerance, [(3.0, 0.0), (2.0, 0.0)]);
        assert_eq!(found, Some([1.5 - error, 1.5 + error]));
    }

    #[test]
    fn sampling_is_not_trusted_where_the_operation_may_turn() {
        let turning = Tolerance { monotone: false, ..Tolerance::exact(Flags::empty()) };
        assert_eq!(interval(|a, b| a % b, &turning, [(5.0, 2.0), (3.0, 0.0)]), None);
    }
}
