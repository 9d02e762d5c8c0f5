//! `convert_*`, with its saturation and rounding modes.

use amdsim_ir::{CastOp, Flags};

use super::integer::exact;
use super::name_of;
use crate::emit::{Dependence, Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::float::{reformat, saturate, to_integer};
use crate::front::ir::intrinsics::{Row, row};
use crate::number::{IntType, Rounding};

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
    let to = IntType { bits: call.results[0].bits(), signedness: name.result_signedness };
    if name.saturates {
        exact(e, call, move |_, [a]| to.clamp(a))
    } else {
        call.map(|[a]| e.resize(&[a], &call.results[..1], name.signedness, Flags::empty())[0])
    }
}

fn from_float(e: &mut Emitter, call: &CallSite) -> Lowered {
    let name = name_of(call);
    let mode = name.rounding.unwrap_or(Rounding::TowardZero);
    if name.saturates {
        saturate(e, call, name.result_signedness, mode)
    } else {
        to_integer(e, call, name.result_signedness, mode.to_whole())
    }
}

fn from_integer(e: &mut Emitter, call: &CallSite) -> Lowered {
    let to = call.results[0];
    let mode = nearest_by_default(call);
    let from = IntType { bits: call.arg(0).bits(), signedness: name_of(call).signedness };
    let each = |&reg| match to.format() {
        Some(format) if mode != Rounding::NearestEven => {
            Ok(e.map_bits(to, &[reg], Dependence::Mix, move |x| {
                Some(mode.integer(format, from.value(x[0])))
            }))
        }
        _ => {
            let op = if from.signedness.is_signed() { CastOp::SiToFp } else { CastOp::UiToFp };
            Ok(e.convert(op, Flags::empty(), &[reg], &[to])?[0])
        }
    };
    call.args[0].regs.iter().map(each).collect()
}

fn between_floats(e: &mut Emitter, call: &CallSite, mode: Rounding) -> Lowered {
    let to = call.results[0];
    call.map(|[a]| if a.scalar == to { a } else { reformat(e, a, to, mode) })
}
