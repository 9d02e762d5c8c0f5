//! The latitude of an operation under `reassoc`, as a step of an [`Expression`].

use amdsim_ir::FloatKind;

use super::float_range::{ANY, Algebra, Tolerance, concrete, sampled_range};
use super::shadows::Eval;
use crate::machine::code::Reg;
use crate::machine::float_ranges::FloatRanges;
use crate::machine::wave::{Cell, Latitude};
use crate::number::float::{self, to_f64};
use crate::number::regrouping::Expression;

/// The expression that a sum, a product or a quotient of `cells` is.
pub(super) fn arithmetic(
    table: &FloatRanges,
    format: FloatKind,
    tolerance: &Tolerance,
    cells: &[Cell],
) -> Option<Expression> {
    let operand = |index: usize| table.expression(format, cells[index]);
    let [a, b] = [operand(0)?, operand(1)?];
    let expression = match tolerance.algebra {
        Algebra::Sum => a.plus(b),
        Algebra::Quotient => a.over(b, to_f64(format, cells[1].bits), format)?,
        Algebra::MultiplyAdd => a.times(b).plus(operand(2)?),
        _ => a.times(b),
    };
    // The half unit that `contract` allows is no rounding of its own.
    Some(expression.off_by(tolerance.ulps.floor()))
}

/// The latitude of a function that may be merged with others. That rounds an exponent, whose error
/// grows in the result by as much as the exponent can be.
pub(super) fn merged_function(
    table: &mut FloatRanges,
    regs: &[Reg],
    format: FloatKind,
    tolerance: &Tolerance,
    cells: &[Cell],
    eval: Eval,
) -> Latitude {
    let exponents = f64::from(1 << (format.bits() - float::fraction_bits(format) - 1));
    let power =
        regs.get(2).and_then(|reg| reg.scalar.format()).map(|own| to_f64(own, cells[1].bits));
    let ulps = tolerance.ulps.max(exponents).max(2.0 * power.unwrap_or(0.0).abs());
    let range =
        match sampled_range(table, regs, &Tolerance { ulps, ..tolerance.clone() }, cells, eval) {
            Ok(range) => range,
            Err(latitude) => return latitude,
        };
    let value = to_f64(format, concrete(cells, eval));
    let radius = (range.high - value).max(value - range.low);
    let own = (!range.nan && radius.is_finite()).then(|| Expression::operand(value, radius));
    let mut operands =
        regs[1..].iter().zip(cells).filter(|(reg, _)| reg.scalar.format() == Some(format));
    let merged = own.and_then(|own| {
        operands
            .try_fold(own, |all, (_, &cell)| Some(all.function_of(table.expression(format, cell)?)))
    });
    merged.map_or(ANY, |expression| table.add_expression(range, expression))
}
