//! Ids, sizes, barriers and fences.

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::{BinaryOp, Flags, IntPredicate, Ordering};
use smallvec::smallvec;

use super::atomic::ordering;
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::memory::SyncScope;
use crate::machine::wave::Cell;
use crate::number::{Scalar, Signedness};

pub(super) const ROWS: &[Row] = &[
    row("get_local_id", "i(i32)", |e, c| by_axis(e, c, 0, local_id))
        .does(Effects::DIMENSIONS)
        .does(Effects::IDENTITY),
    row("get_global_id", "i(i32)", |e, c| by_axis(e, c, 0, global_id))
        .does(Effects::DIMENSIONS)
        .does(Effects::IDENTITY),
    row("get_group_id", "i(i32)", |e, c| fact(e, c, 0, |m, axis| m.group.id[axis].into()))
        .does(Effects::DIMENSIONS)
        .does(Effects::IDENTITY),
    row("get_local_size", "i(i32)", |e, c| fact(e, c, 1, |m, axis| m.group.size[axis].into()))
        .does(Effects::DIMENSIONS),
    row("get_enqueued_local_size", "i(i32)", |e, c| {
        fact(e, c, 1, |m, axis| m.grid.dispatch.workgroup[axis].into())
    })
    .does(Effects::DIMENSIONS),
    row("get_global_size", "i(i32)", |e, c| {
        fact(e, c, 1, |m, axis| m.grid.dispatch.grid[axis].into())
    })
    .does(Effects::DIMENSIONS),
    row("get_num_groups", "i(i32)", |e, c| {
        fact(e, c, 1, |m, axis| m.grid.dispatch.groups()[axis].into())
    })
    .does(Effects::DIMENSIONS),
    row("get_global_offset", "i(i32)", |e, c| {
        fact(e, c, 0, |m, axis| m.grid.dispatch.global_offset[axis])
    })
    .does(Effects::DIMENSIONS),
    row("get_work_dim", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.dimensions.into()))
        .does(Effects::DIMENSIONS),
    row("get_local_linear_id", "i()", |e, c| per_lane(e, c, local_linear_id))
        .does(Effects::DIMENSIONS)
        .does(Effects::IDENTITY),
    row("get_global_linear_id", "i()", |e, c| per_lane(e, c, global_linear_id))
        .does(Effects::DIMENSIONS)
        .does(Effects::IDENTITY),
    row("barrier", "void(i32)", barrier).does(Effects::BARRIER),
    row("work_group_barrier", "void(i32,...)", barrier).does(Effects::BARRIER),
    row("wait_group_events", "void(i32,p)", barrier).does(Effects::BARRIER),
    row("sub_group_barrier", "void(i32,...)", |e, _| fence(e, Ordering::AcqRel)),
    row("mem_fence", "void(i32)", |e, _| fence(e, Ordering::AcqRel)),
    row("read_mem_fence", "void(i32)", |e, _| fence(e, Ordering::Acquire)),
    row("write_mem_fence", "void(i32)", |e, _| fence(e, Ordering::Release)),
    row("atomic_work_item_fence", "void(i32,i32,i32)", |e, c| fence(e, ordering(e, c, 1))),
];

/// The value in the dimension that the argument names, or `beyond` past the third.
fn by_axis(
    e: &mut Emitter,
    call: &CallSite,
    beyond: u64,
    value: impl Fn(&mut Emitter, usize) -> Reg,
) -> Lowered {
    let named = call.arg(0);
    let mut result = e.literal(Scalar::I64, beyond);
    let known = e.known(named);
    for axis in (0..3).filter(|&axis| known.is_none_or(|known| known == axis)) {
        let value = value(e, axis as usize);
        let axis = e.literal(Scalar::I32, axis);
        let is_named = e.compare(IntPredicate::Eq, Flags::empty(), &[named], &[axis]);
        result = e.select(is_named, value, result);
    }
    Ok(e.resize(&[result], &call.results, Signedness::Unsigned, Flags::empty()))
}

/// A number of each dimension that is the same in the whole group.
fn fact(e: &mut Emitter, call: &CallSite, beyond: u64, of: fn(&Machine, usize) -> u64) -> Lowered {
    by_axis(e, call, beyond, |e, axis| uniform(e, axis, of))
}

fn uniform(e: &mut Emitter, axis: usize, of: fn(&Machine, usize) -> u64) -> Reg {
    e.uniform(Scalar::I64, move |m, _| Ok(Cell::exact(of(m, axis))))
}

/// A number that is the same in the whole wave.
pub(super) fn number(e: &mut Emitter, call: &CallSite, of: fn(&Machine) -> u32) -> Lowered {
    Ok(smallvec![e.uniform(call.results[0], move |m, _| Ok(Cell::exact(of(m).into())))])
}

/// A number of each lane.
pub(super) fn per_lane(
    e: &mut Emitter,
    call: &CallSite,
    of: fn(&Machine, usize) -> u64,
) -> Lowered {
    let mask = call.results[0].mask();
    Ok(e.map_cells(&call.results, &[], move |m, _, lane, _| {
        Ok(smallvec![Cell::exact(of(m, lane) & mask)])
    }))
}

fn local_id(e: &mut Emitter, axis: usize) -> Reg {
    use ImplicitInputs as Inputs;
    e.use_inputs([Inputs::WORKITEM_ID_X, Inputs::WORKITEM_ID_Y, Inputs::WORKITEM_ID_Z][axis]);
    let id = e.item_id(axis);
    e.extract(id, 0, Scalar::I64)
}

/// The id of the group's first work-item, without the global offset.
fn group_start(m: &Machine, axis: usize) -> u64 {
    u64::from(m.group.id[axis]) * u64::from(m.grid.dispatch.workgroup[axis])
}

fn global_id(e: &mut Emitter, axis: usize) -> Reg {
    let start = uniform(e, axis, |m, axis| {
        group_start(m, axis).wrapping_add(m.grid.dispatch.global_offset[axis])
    });
    let local = local_id(e, axis);
    e.binary(BinaryOp::Add, start, local)
}

pub(super) fn local_linear_id(m: &Machine, lane: usize) -> u64 {
    u64::from(m.wave.index * m.grid.wave_size) + lane as u64
}

fn global_linear_id(m: &Machine, lane: usize) -> u64 {
    let local = m.grid.item(m.item_id(lane)).local;
    (0..3).rfold(0, |id: u64, axis| {
        let own = group_start(m, axis) + u64::from(local[axis]);
        id.wrapping_mul(m.grid.dispatch.grid[axis].into()).wrapping_add(own)
    })
}

fn fence(e: &mut Emitter, ordering: Ordering) -> Lowered {
    e.fence(ordering, SyncScope::default());
    Ok(Regs::new())
}

/// The flags are ignored, since a barrier orders all memory here.
pub(super) fn barrier(e: &mut Emitter, _: &CallSite) -> Lowered {
    fence(e, Ordering::Release)?;
    e.barrier();
    fence(e, Ordering::Acquire)
}
