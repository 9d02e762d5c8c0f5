//! Buffer resources, and the loads, stores and atomics that take one. Format conversion is
//! not modelled.

use std::ops::Range;

use amdsim_ir::{Ordering, RmwOp, TypeId};
use smallvec::smallvec;

use crate::concession::Concession;
use crate::effects::Effects;
use crate::emit::{BufferAddress, Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::detect::AliasClass;
use crate::machine::memory::{Access, Direction, ResourceFormat};
use crate::machine::wave::{Cell, Latitude};
use crate::number::Scalar;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.make.buffer.rsrc", "p8(p,i16,i,i32)", make_resource),
    row("llvm.amdgcn.make.buffer.rsrc", "p7(p,i16,i,i32)", make_resource),
    row("llvm.amdgcn.make.buffer.rsrc", "p9(p,i16,i,i32)", make_resource),
    row("llvm.amdgcn.s.buffer.load", "T(4xi32,i32,#i32)", load_scalar)
        .does(Effects::READS.union(Effects::BUFFER)),
    row("llvm.amdgcn.raw.atomic.buffer.load", "T(4xi32,i32,i32,#i32)", load_atomic)
        .does(Effects::READS.union(Effects::BUFFER.union(Effects::ATOMIC))),
    row("llvm.amdgcn.raw.ptr.atomic.buffer.load", "T(p8,i32,i32,#i32)", load_atomic)
        .does(Effects::READS.union(Effects::BUFFER.union(Effects::ATOMIC))),
    row("llvm.amdgcn.struct.atomic.buffer.load", "T(4xi32,i32,i32,i32,#i32)", load_atomic)
        .does(Effects::READS.union(Effects::BUFFER.union(Effects::ATOMIC))),
    row("llvm.amdgcn.struct.ptr.atomic.buffer.load", "T(p8,i32,i32,i32,#i32)", load_atomic)
        .does(Effects::READS.union(Effects::BUFFER.union(Effects::ATOMIC))),
];

/// The rows of one way to address a buffer. `$place` is the shape of the resource and the offsets,
/// `$policy` that of the cache policy, and `$atomic` that of an atomic operation's.
macro_rules! accesses {
    ($prefix:literal, $place:literal) => {
        accesses!($prefix, $place, ",#i32)", ",#i32)")
    };
    ($prefix:literal, $place:literal, $policy:literal, $atomic:literal) => {
        accesses!($prefix, $place, $policy, $atomic, "swap" Xchg "T(T", "add" Add "I(I", "sub" Sub "I(I",
            "smin" Min "I(I", "umin" UMin "I(I", "smax" Max "I(I", "umax" UMax "I(I",
            "and" And "I(I", "or" Or "I(I", "xor" Xor "I(I", "inc" UIncWrap "I(I",
            "dec" UDecWrap "I(I", "cond.sub.u32" USubCond "I(I", "sub.clamp.u32" USubSat "I(I",
            "fadd" FAdd "F(F", "fmin" FMin "F(F", "fmax" FMax "F(F")
    };
    ($prefix:literal, $place:literal, $policy:literal, $atomic:literal, $($name:literal $op:ident $value:literal),+) => {&[
        row(concat!($prefix, ".buffer.load"), concat!("T(", $place, $policy), |e, c| load(e, c, None))
            .does(Effects::READS.union(Effects::BUFFER)),
        row(concat!($prefix, ".buffer.store"), concat!("void(T,", $place, $policy), store)
            .does(Effects::WRITES.union(Effects::BUFFER)),
        row(concat!($prefix, ".buffer.atomic.cmpswap"), concat!("I(I,I,", $place, $atomic), exchange)
            .does(updating(RmwOp::Xchg)),
        $(row(concat!($prefix, ".buffer.atomic.", $name), concat!($value, ",", $place, $atomic), |e, c| {
            update(e, c, RmwOp::$op)
        }).does(updating(RmwOp::$op))),+
    ]};
}

pub(crate) const RAW: &[Row] = accesses!("llvm.amdgcn.raw", "4xi32,i32,i32");
pub(crate) const RAW_POINTER: &[Row] = accesses!("llvm.amdgcn.raw.ptr", "p8,i32,i32");
pub(crate) const STRUCT: &[Row] = accesses!("llvm.amdgcn.struct", "4xi32,i32,i32,i32");
pub(crate) const STRUCT_POINTER: &[Row] = accesses!("llvm.amdgcn.struct.ptr", "p8,i32,i32,i32");
/// The older forms, which take an index and one offset, and have their policy as flags.
pub(crate) const OLD: &[Row] = accesses!("llvm.amdgcn", "4xi32,i32,i32", ",#i1,#i1)", ",#i1)");

/// What an atomic `op` on a buffer does.
const fn updating(op: RmwOp) -> Effects {
    let update = Effects::UPDATE.union(Effects::BUFFER);
    if matches!(op, RmwOp::FAdd) { update.union(Effects::FLOAT_SUM) } else { update }
}

/// The bit of the cache policy that makes an access volatile.
const VOLATILE: u64 = 1 << 31;

fn make_resource(e: &mut Emitter, call: &CallSite) -> Lowered {
    if call.arg(0).bits() != 64 {
        return Err(Unsupported(format!("@{} of a 32-bit pointer", call.name)));
    }
    let format = ResourceFormat::of(e.target);
    let ins = call.elements::<4>(0);
    e.emit_plain(&[], &ins[..1], |m, instr| {
        m.expose(instr.regs[0]);
        Ok(())
    });
    let resource = e.map_cells(&[Scalar::I64; 2], &ins, move |m, _, _, fields| {
        let bits = format.pack([0, 1, 2, 3].map(|at| fields[at].bits));
        let [mut low, high] = [bits, bits >> 64]
            .map(|half| Cell::derived(half as u64, u64::MAX, fields.iter().copied()));
        if m.tracks_latitude && low.latitude == Latitude::None {
            low.latitude = m.moves_with(fields[0]).map_or(Latitude::None, Latitude::Address);
        }
        low.provenance.loans = fields[0].provenance.loans;
        Ok(smallvec![low, high])
    });
    let mut regs = Regs::from_elem(e.literal(Scalar::I32, 0), call.results.len() - 2);
    regs.extend(resource);
    Ok(regs)
}

/// The place that the resource in argument `at` and the index and offsets in `offsets` name.
pub(super) fn resource_of(
    e: &mut Emitter,
    call: &CallSite,
    at: usize,
    offsets: Range<usize>,
) -> BufferAddress {
    let resource = &call.args[at];
    let offsets = Vec::from_iter(offsets.map(|index| call.arg(index)));
    let (index, offsets) = offsets.split_at(usize::from(offsets.len() == 3));
    let halves = e.repack(&resource.regs, &[Scalar::I64; 2]);
    BufferAddress {
        resource: [halves[0], halves[1]],
        index: index.first().copied(),
        offset: offsets[0],
        scalar_offset: offsets.get(1).copied(),
        is_sink: resource.address.as_ref().is_some_and(|address| address.is_sink),
    }
}

/// A load of no bytes through argument `at`, with what the call and its cache policy claim.
pub(super) fn claimed(e: &Emitter, call: &CallSite, at: usize) -> Access {
    let access = call.args[at].access.clone();
    let access = access.unwrap_or_else(|| call.access.clone());
    Access { volatile: call.immediate(e, call.args.len() - 1) & VOLATILE != 0, ..access }
}

/// Where a call whose resource is argument `at` goes, and its access of a `ty` there.
fn place(
    e: &mut Emitter,
    call: &CallSite,
    at: usize,
    ty: TypeId,
    direction: Direction,
) -> (BufferAddress, Access) {
    let claimed = claimed(e, call, at);
    let writes = direction == Direction::Write;
    let size = call.module.store_size(ty);
    // Lowering fat pointers gives the resource an alignment, and makes atomic stores and the first
    // loads of compare-and-swap loops look like any other. So those accesses do not race.
    let ordering = (claimed.align > 1).then_some(Ordering::Unordered);
    let concession = ordering.map(|_| Concession::BufferAtomic);
    let access = Access { size, ordering, concession, align: 1, reads: !writes, writes, ..claimed };
    let last = call.args.len() - 1;
    if call.arg(last).bits() == 1 {
        // An older form is indexed unless its index is the constant 0.
        let index = Some(call.arg(at + 1)).filter(|&index| e.known(index) != Some(0));
        return (BufferAddress { index, ..resource_of(e, call, at, at + 2..at + 3) }, access);
    }
    (resource_of(e, call, at, at + 1..last), access)
}

fn load_atomic(e: &mut Emitter, call: &CallSite) -> Lowered {
    load(e, call, Some(Ordering::Monotonic))
}

fn load(e: &mut Emitter, call: &CallSite, ordering: Option<Ordering>) -> Lowered {
    let (address, access) = place(e, call, 0, call.inst.ty, Direction::Read);
    load_result(e, call, &address, &Access { ordering: ordering.or(access.ordering), ..access })
}

/// LLVM declares that it reads no memory, so its bytes must not change.
fn load_scalar(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (address, access) = place(e, call, 0, call.inst.ty, Direction::Read);
    let class = e.alias_class(AliasClass { invariant: true, ..AliasClass::default() });
    load_result(e, call, &address, &Access { class, is_constant: true, ..access })
}

fn load_result(
    e: &mut Emitter,
    call: &CallSite,
    address: &BufferAddress,
    access: &Access,
) -> Lowered {
    let layout = call.layout(call.inst.ty)?;
    let parts = e.load_buffer(address, &layout.parts, access)?;
    Ok(e.unpack(&layout, &parts))
}

fn store(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (address, access) = place(e, call, 1, call.args[0].ty, Direction::Write);
    let layout = call.layout(call.args[0].ty)?;
    let values = e.pack(&layout, &call.args[0].regs);
    e.store_buffer(&address, &layout.parts, &values, &access).map(|()| Regs::new())
}

fn update(e: &mut Emitter, call: &CallSite, op: RmwOp) -> Lowered {
    let (address, access) = place(e, call, 1, call.inst.ty, Direction::Write);
    e.in_buffer(&address, &access.atomic(Ordering::Monotonic), &mut |e, address, access| {
        e.atomic_rmw(op, address, &call.layout(call.inst.ty)?, &call.args[0].regs, access)
    })
}

fn exchange(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (address, access) = place(e, call, 2, call.inst.ty, Direction::Write);
    let [new, expected] = [0, 1].map(|at| &call.args[at].regs);
    e.in_buffer(&address, &access.atomic(Ordering::Monotonic), &mut |e, address, access| {
        e.exchange_if(address, &call.layout(call.inst.ty)?, expected, new, access)
    })
}
