//! Sub-groups, which are waves: their ids, votes, broadcasts, and integer reductions and scans.

use amdsim_ir::{Flags, IntPredicate};
use smallvec::smallvec;

use super::name_of;
use super::work_item::{number, per_lane};
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::marker::clock;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, Mask, first, lanes};
use crate::number::Signedness::Unsigned;
use crate::number::{IntType, Signedness};
use crate::outcome::{Cause, FaultKind};

pub(super) const ROWS: &[Row] = &[
    row("get_sub_group_id", "i32()", |e, c| number(e, c, |m| m.wave.index)).does(Effects::IDENTITY),
    row("get_max_sub_group_size", "i32()", |e, c| {
        number(e, c, |m| m.grid.dispatch.workgroup.iter().product::<u32>().min(m.grid.wave_size))
    }),
    row("get_num_sub_groups", "i32()", |e, c| {
        number(e, c, |m| items(m).div_ceil(m.grid.wave_size))
    }),
    row("get_sub_group_size", "i32()", |e, c| {
        number(e, c, |m| (items(m) - m.wave.index * m.grid.wave_size).min(m.grid.wave_size))
    }),
    row("get_sub_group_local_id", "i32()", |e, c| per_lane(e, c, |_, lane| lane as u64))
        .does(Effects::IDENTITY),
    row("lane", "i32()", |e, c| per_lane(e, c, |_, lane| lane as u64)).does(Effects::IDENTITY),
    row("activelane", "i32()", |e, c| {
        per_lane(e, c, |m, lane| (m.wave.exec & below(lane)).count_ones().into())
    })
    .does(Effects::IDENTITY),
    row("memtime", "i64()", clock),
    row("memrealtime", "i64()", clock),
    voting("sub_group_any", "i(i32)", |e, c| vote(e, c, OR)),
    voting("sub_group_all", "i(i32)", |e, c| vote(e, c, AND)),
    voting("wfany", "i(i32)", |e, c| vote(e, c, OR)),
    voting("wfall", "i(i32)", |e, c| vote(e, c, AND)),
    row("sub_group_broadcast", "T(T,i32)", broadcast).does(Effects::CROSS_LANE),
    row("wfbcast", "T(T,i32)", broadcast).does(Effects::CROSS_LANE),
    voting("sub_group_reduce_add", "I(I)", |e, c| fold(e, c, ADD, all)),
    voting("sub_group_reduce_min", "I(I)", |e, c| fold(e, c, MIN, all)),
    voting("sub_group_reduce_max", "I(I)", |e, c| fold(e, c, MAX, all)),
    row("sub_group_scan_exclusive_add", "I(I)", |e, c| fold(e, c, ADD, below))
        .does(Effects::CROSS_LANE),
    row("sub_group_scan_exclusive_min", "I(I)", |e, c| fold(e, c, MIN, below))
        .does(Effects::CROSS_LANE),
    row("sub_group_scan_exclusive_max", "I(I)", |e, c| fold(e, c, MAX, below))
        .does(Effects::CROSS_LANE),
    row("sub_group_scan_inclusive_add", "I(I)", |e, c| fold(e, c, ADD, up_to))
        .does(Effects::CROSS_LANE),
    row("sub_group_scan_inclusive_min", "I(I)", |e, c| fold(e, c, MIN, up_to))
        .does(Effects::CROSS_LANE),
    row("sub_group_scan_inclusive_max", "I(I)", |e, c| fold(e, c, MAX, up_to))
        .does(Effects::CROSS_LANE),
    voting("wfred_add", "I(I)", |e, c| fold(e, c, ADD, all)),
    voting("wfred_min", "I(I)", |e, c| fold(e, c, MIN, all)),
    voting("wfred_max", "I(I)", |e, c| fold(e, c, MAX, all)),
    voting("wfred_and", "I(I)", |e, c| fold(e, c, AND, all)),
    voting("wfred_or", "I(I)", |e, c| fold(e, c, OR, all)),
    voting("wfred_xor", "I(I)", |e, c| fold(e, c, XOR, all)),
];

/// The row of a result that sums up all the active lanes.
const fn voting(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::CROSS_LANE.union(Effects::VOTE))
}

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
    signedness: Signedness,
    (step, identity): Operation,
    span: fn(usize) -> Mask,
) -> Reg {
    let int = IntType { bits: value.bits(), signedness };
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
    call.map(|[value]| fold_lanes(e, value, name_of(call).signedness, operation, span))
}

fn vote(e: &mut Emitter, call: &CallSite, operation: Operation) -> Lowered {
    let zero = e.literal(call.arg(0).scalar, 0);
    let holds = e.compare(IntPredicate::Ne, Flags::empty(), &[call.arg(0)], &[zero]);
    let result = fold_lanes(e, holds, Unsigned, operation, all);
    Ok(e.resize(&[result], &call.results, Signedness::Unsigned, Flags::empty()))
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
