//! `convert_*`, with its saturation and rounding modes.

use amdsim_ir::{CastOp, Flags};

use super::integer::exact;
use super::name_of;
use crate::intrinsics::generic::float::{reformat, saturate, to_integer};
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::number::{IntType, Rounding};
use crate::ops::Rule;

pub(super) const ROWS: &[Row] = &[
    row("convert", "J(I)", between_integers),
    row("convert", "I(F)", from_float),
    row("convert", "F(I)", from_integer),
    row("convert", "G(F)", |e, c| between_floats(e, c, nearest_by_default(c))),
    row("cvtrtz", "G(F)", |e, c| between_floats(e, c, Rounding::TowardZero)),
    row("cvtrtp", "G(F)", |e, c| between_floats(e, c, Rounding::Up)),
    row("cvtrtn", "G(F)", |e, c| between_floats(e, c, Rounding::Down)),
];

fn nearest_by_default(call: &CallSite) -> Rounding {
    name_of(call).rounding.unwrap_or(Rounding::NearestEven)
}

fn between_integers(e: &mut Emitter, call: &CallSite) -> Lowered {
    let name = name_of(call);
    let to = IntType { bits: call.results[0].bits(), is_signed: name.gives_signed };
    match name.saturates {
        true => exact(e, call, move |_, [a]| to.clamp(a)),
        false => {
            call.map(|[a]| e.resize(&[a], &call.results[..1], name.is_signed, Flags::empty())[0])
        }
    }
}

fn from_float(e: &mut Emitter, call: &CallSite) -> Lowered {
    let name = name_of(call);
    let mode = name.rounding.unwrap_or(Rounding::TowardZero);
    match name.saturates {
        true => saturate(e, call, name.gives_signed, mode),
        false => to_integer(e, call, name.gives_signed, mode.to_whole()),
    }
}

fn from_integer(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (to, mode) = (call.results[0], nearest_by_default(call));
    let from = IntType { bits: call.arg(0).bits(), is_signed: name_of(call).is_signed };
    let each = |&reg| match to.format().filter(|_| mode != Rounding::NearestEven) {
        Some(format) => Ok(e.map_bits(to, &[reg], Rule::Mix, move |x| {
            Some(mode.integer(format, from.value(x[0])))
        })),
        None => {
            let op = if from.is_signed { CastOp::SiToFp } else { CastOp::UiToFp };
            Ok(e.convert(op, Flags::empty(), &[reg], &[to])?[0])
        }
    };
    call.args[0].regs.iter().map(each).collect()
}

fn between_floats(e: &mut Emitter, call: &CallSite, mode: Rounding) -> Lowered {
    let to = call.results[0];
    call.map(|[a]| if a.scalar == to { a } else { reformat(e, a, to, mode) })
}
