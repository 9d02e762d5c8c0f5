//! Sub-groups, which are waves: their ids, votes, broadcasts, and integer reductions and scans.

use amdsim_ir::{Flags, IntPredicate};
use smallvec::smallvec;

use super::name_of;
use super::work_item::{number, per_lane};
use crate::code::Reg;
use crate::intrinsics::generic::marker::clock;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::machine::Machine;
use crate::number::IntType;
use crate::wave::{Cell, Mask, first, lanes};
use crate::{Cause, FaultKind};

pub(super) const ROWS: &[Row] = &[
    row("get_sub_group_id", "i32()", |e, c| number(e, c, |m| m.wave.index)),
    row("get_max_sub_group_size", "i32()", |e, c| {
        number(e, c, |m| m.grid.dispatch.workgroup.iter().product::<u32>().min(m.grid.wave_size))
    }),
    row("get_num_sub_groups", "i32()", |e, c| {
        number(e, c, |m| items(m).div_ceil(m.grid.wave_size))
    }),
    row("get_sub_group_size", "i32()", |e, c| {
        number(e, c, |m| (items(m) - m.wave.index * m.grid.wave_size).min(m.grid.wave_size))
    }),
    row("get_sub_group_local_id", "i32()", |e, c| per_lane(e, c, |_, lane| lane as u64)),
    row("lane", "i32()", |e, c| per_lane(e, c, |_, lane| lane as u64)),
    row("activelane", "i32()", |e, c| {
        per_lane(e, c, |m, lane| (m.wave.exec & below(lane)).count_ones().into())
    }),
    row("memtime", "i64()", clock),
    row("memrealtime", "i64()", clock),
    row("sub_group_any", "i(i32)", |e, c| vote(e, c, OR)),
    row("sub_group_all", "i(i32)", |e, c| vote(e, c, AND)),
    row("wfany", "i(i32)", |e, c| vote(e, c, OR)),
    row("wfall", "i(i32)", |e, c| vote(e, c, AND)),
    row("sub_group_broadcast", "T(T,i32)", broadcast),
    row("wfbcast", "T(T,i32)", broadcast),
    row("sub_group_reduce_add", "I(I)", |e, c| fold(e, c, ADD, all)),
    row("sub_group_reduce_min", "I(I)", |e, c| fold(e, c, MIN, all)),
    row("sub_group_reduce_max", "I(I)", |e, c| fold(e, c, MAX, all)),
    row("sub_group_scan_exclusive_add", "I(I)", |e, c| fold(e, c, ADD, below)),
    row("sub_group_scan_exclusive_min", "I(I)", |e, c| fold(e, c, MIN, below)),
    row("sub_group_scan_exclusive_max", "I(I)", |e, c| fold(e, c, MAX, below)),
    row("sub_group_scan_inclusive_add", "I(I)", |e, c| fold(e, c, ADD, up_to)),
    row("sub_group_scan_inclusive_min", "I(I)", |e, c| fold(e, c, MIN, up_to)),
    row("sub_group_scan_inclusive_max", "I(I)", |e, c| fold(e, c, MAX, up_to)),
    row("wfred_add", "I(I)", |e, c| fold(e, c, ADD, all)),
    row("wfred_min", "I(I)", |e, c| fold(e, c, MIN, all)),
    row("wfred_max", "I(I)", |e, c| fold(e, c, MAX, all)),
    row("wfred_and", "I(I)", |e, c| fold(e, c, AND, all)),
    row("wfred_or", "I(I)", |e, c| fold(e, c, OR, all)),
    row("wfred_xor", "I(I)", |e, c| fold(e, c, XOR, all)),
];

/// An operation, and what gives its identity once it is clamped to the type.
type Operation = (fn(i128, i128) -> i128, i128);

const ADD: Operation = (|a, b| a + b, 0);
const MIN: Operation = (Ord::min, i128::MAX);
const MAX: Operation = (Ord::max, i128::MIN);
const OR: Operation = (|a, b| a | b, 0);
const XOR: Operation = (|a, b| a ^ b, 0);
/// It never folds no lanes, so the identity is not needed.
const AND: Operation = (|a, b| a & b, 0);

fn items(m: &Machine) -> u32 {
    m.group.size.iter().product()
}

fn all(_: usize) -> Mask {
    Mask::MAX
}

fn below(lane: usize) -> Mask {
    (1 << lane) - 1
}

fn up_to(lane: usize) -> Mask {
    below(lane) | 1 << lane
}

/// Gives each lane the fold of the active lanes in its `span`.
fn fold_lanes(
    e: &mut Emitter,
    value: Reg,
    is_signed: bool,
    (step, identity): Operation,
    span: fn(usize) -> Mask,
) -> Reg {
    let int = IntType { bits: value.bits(), is_signed };
    e.map_cells(&[value.scalar], &[value], move |m, instr, lane, _| {
        let cells =
            || lanes(m.wave.exec & span(lane)).map(|at| m.wave.regs.cell(instr.regs[1], at));
        let folded = cells().map(|cell| int.value(cell.bits)).reduce(step);
        let bits = folded.unwrap_or(int.clamp(identity)) as u64;
        Ok(smallvec![Cell::derived(bits, instr.regs[0].scalar.mask(), cells())])
    })[0]
}

fn fold(
    e: &mut Emitter,
    call: &CallSite,
    operation: Operation,
    span: fn(usize) -> Mask,
) -> Lowered {
    call.map(|[value]| fold_lanes(e, value, name_of(call).is_signed, operation, span))
}

fn vote(e: &mut Emitter, call: &CallSite, operation: Operation) -> Lowered {
    let zero = e.literal(call.arg(0).scalar, 0);
    let holds = e.compare(IntPredicate::Ne, Flags::empty(), &[call.arg(0)], &[zero]);
    let result = fold_lanes(e, holds, false, operation, all);
    Ok(e.resize(&[result], &call.results, false, Flags::empty()))
}

fn broadcast(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|ins: [Reg; 2]| {
        e.map_cells(&[ins[0].scalar], &ins, |m, instr, lane, cells| {
            m.require_cell(instr.site, lane, cells[1], "the lane to broadcast from")?;
            let source = m.wave.regs.bits(instr.regs[2], first(m.wave.exec));
            if cells[1].bits != source {
                let detail = "the lanes differ on which of them to broadcast from";
                m.fault(FaultKind::BadOperand, instr.site, lane, detail)?;
            }
            Ok(smallvec![match lanes(m.wave.exec).find(|&at| at as u64 == source) {
                Some(source) => m.wave.regs.cell(instr.regs[1], source),
                None => m.varying(0, Cause::Unspecified),
            }])
        })[0]
    })
}
