//! The relaxed atomics of OpenCL 1, and those of OpenCL 2 that take a memory order.

use amdsim_ir::RmwOp::{
    Add, And, FAdd, FSub, Max, Min, Or, Sub, UMax, UMin, Xchg, Xor, {self},
};
use amdsim_ir::{Flags, Ordering, TypeId};

use super::name_of;
use crate::effects::Effects;
use crate::emit::{Address, Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::memory::{Access, Direction};
use crate::number::Signedness;

const RELAXED: Ordering = Ordering::Monotonic;

pub(super) const ROWS: &[Row] = &[
    atomic("atomic_add", "I(p,I)", |e, c| update(e, c, Add, RELAXED)),
    atomic("atomic_sub", "I(p,I)", |e, c| update(e, c, Sub, RELAXED)),
    atomic("atomic_and", "I(p,I)", |e, c| update(e, c, And, RELAXED)),
    atomic("atomic_or", "I(p,I)", |e, c| update(e, c, Or, RELAXED)),
    atomic("atomic_xor", "I(p,I)", |e, c| update(e, c, Xor, RELAXED)),
    atomic("atomic_min", "I(p,I)", |e, c| update(e, c, Min, RELAXED)),
    atomic("atomic_max", "I(p,I)", |e, c| update(e, c, Max, RELAXED)),
    atomic("atomic_xchg", "T(p,T)", |e, c| update(e, c, Xchg, RELAXED)),
    atomic("atomic_inc", "i(p)", |e, c| update(e, c, Add, RELAXED)),
    atomic("atomic_dec", "i(p)", |e, c| update(e, c, Sub, RELAXED)),
    atomic("atomic_cmpxchg", "I(p,I,I)", |e, c| {
        let mut results = exchange_if(e, c, &c.args[1].regs, RELAXED)?;
        results.pop();
        Ok(results)
    }),
    atomic("atomic_fetch_add", "I(p,I,...)", |e, c| ordered(e, c, Add)),
    atomic("atomic_fetch_add", "F(p,F,...)", |e, c| ordered(e, c, FAdd)).does(Effects::FLOAT_SUM),
    atomic("atomic_fetch_sub", "I(p,I,...)", |e, c| ordered(e, c, Sub)),
    atomic("atomic_fetch_sub", "F(p,F,...)", |e, c| ordered(e, c, FSub)).does(Effects::FLOAT_SUM),
    atomic("atomic_fetch_and", "I(p,I,...)", |e, c| ordered(e, c, And)),
    atomic("atomic_fetch_or", "I(p,I,...)", |e, c| ordered(e, c, Or)),
    atomic("atomic_fetch_xor", "I(p,I,...)", |e, c| ordered(e, c, Xor)),
    atomic("atomic_fetch_min", "I(p,I,...)", |e, c| ordered(e, c, Min)),
    atomic("atomic_fetch_max", "I(p,I,...)", |e, c| ordered(e, c, Max)),
    atomic("atomic_exchange", "T(p,T,...)", |e, c| ordered(e, c, Xchg)),
    atomic("atomic_compare_exchange_strong", "i(p,p,T,...)", exchange_or_report),
    atomic("atomic_compare_exchange_weak", "i(p,p,T,...)", exchange_or_report),
    row("atomic_load", "T(p,...)", |e, c| {
        let (address, access) = place(c, 0, c.inst.ty, Direction::Read, Some(ordering(e, c, 1)))?;
        e.load(address, &c.layout(c.inst.ty)?, access)
    })
    .does(Effects::READS.union(Effects::ATOMIC)),
    row("atomic_store", "void(p,T,...)", |e, c| store(e, c, Some(ordering(e, c, 2))))
        .does(Effects::WRITES.union(Effects::ATOMIC)),
    row("atomic_init", "void(p,T)", |e, c| store(e, c, None)).does(Effects::WRITES),
];

/// The row of a read-modify-write.
const fn atomic(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::UPDATE)
}

/// The `memory_order` in an argument. One that is left out, or not constant, is the strongest.
pub(super) fn ordering(e: &Emitter, call: &CallSite, index: usize) -> Ordering {
    match call.args.get(index).and_then(|arg| e.known(*arg.regs.first()?)) {
        Some(0) => RELAXED,
        Some(2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    }
}

/// An access of a `ty` through a pointer argument.
fn place<'c>(
    call: &'c CallSite,
    index: usize,
    ty: TypeId,
    direction: Direction,
    ordering: Option<Ordering>,
) -> Lowered<(&'c Address, Access)> {
    let (address, access) = call.access(index, call.module.store_size(ty), direction)?;
    Ok((address, Access { align: access.size.next_power_of_two(), ordering, ..access }))
}

/// A read-modify-write with the second argument, or with 1 if there is none.
fn update(e: &mut Emitter, call: &CallSite, op: RmwOp, ordering: Ordering) -> Lowered {
    let op = match op {
        Min if !name_of(call).signedness.is_signed() => UMin,
        Max if !name_of(call).signedness.is_signed() => UMax,
        _ => op,
    };
    let operand = match call.args.get(1) {
        Some(operand) => operand.regs.clone(),
        None => Regs::from_elem(e.literal(call.results[0], 1), 1),
    };
    let (address, access) = place(call, 0, call.inst.ty, Direction::Write, Some(ordering))?;
    e.atomic_rmw(
        op,
        address,
        &call.layout(call.inst.ty)?,
        &operand,
        Access { reads: true, ..access },
    )
}

fn ordered(e: &mut Emitter, call: &CallSite, op: RmwOp) -> Lowered {
    update(e, call, op, ordering(e, call, 2))
}

fn store(e: &mut Emitter, call: &CallSite, ordering: Option<Ordering>) -> Lowered {
    let value = &call.args[1];
    let (address, access) = place(call, 0, value.ty, Direction::Write, ordering)?;
    e.store(address, &call.layout(value.ty)?, &value.regs, access).map(|()| Regs::new())
}

/// `cmpxchg` with the third argument as the new value.
fn exchange_if(e: &mut Emitter, call: &CallSite, expected: &Regs, ordering: Ordering) -> Lowered {
    let new = &call.args[2];
    let (address, access) = place(call, 0, new.ty, Direction::Write, Some(ordering))?;
    e.compare_exchange(
        address,
        &call.layout(new.ty)?,
        expected,
        &new.regs,
        Access { reads: true, ..access },
    )
}

/// The form whose second argument points at the expected value, and gets the one that was found.
fn exchange_or_report(e: &mut Emitter, call: &CallSite) -> Lowered {
    let ty = call.args[2].ty;
    let (address, access) = place(call, 1, ty, Direction::Read, None)?;
    let expected = e.load(address, &call.layout(ty)?, access)?;
    let results = exchange_if(e, call, &expected, ordering(e, call, 3))?;
    let (found, is_done) = results.split_at(expected.len());
    let (address, access) = place(call, 1, ty, Direction::Write, None)?;
    e.store(address, &call.layout(ty)?, found, access)?;
    Ok(e.resize(is_done, &call.results, Signedness::Unsigned, Flags::empty()))
}
