//! Allocating a work-group's block when its kernel starts, and freeing it.
//!
//! The work-items count themselves in and out, and the last one out frees the block. A barrier at
//! the end would not do: a wave that returns early would meet the others at one of their barriers.

use amdsim_ir::{
    AddrSpace, Atomicity, BinaryOp, Builder, CastOp, Flags, FuncId, GlobalId, InsertPoint, InstId,
    IntPredicate, Module, Op, Ordering, RmwOp, Symbol, Value,
};

use super::layout::{BlockLayout, GRANULE, RED_ZONE};
use super::{CELL_BYTES, Kernel};

/// The alignment of what `__asan_malloc_impl` returns.
const HEAP_ALIGN: u64 = 16;

/// Where the dispatch packet holds the bytes of static and dynamic LDS together.
const PACKET_LDS_BYTES: i64 = 28;

/// Where the block holds how far it starts into its allocation. The counter is at 0.
const SLACK_OFFSET: i64 = 4;

/// `block` is the kernel's load from `cell`, ahead of all its other code but static allocas.
pub(super) fn allocate(
    module: &mut Module,
    kernel: &Kernel,
    layout: &BlockLayout,
    cell: GlobalId,
    block: InstId,
) {
    let mut b = Builder::before(module, kernel.id, block);
    let i32 = b.module.types.int(32);
    let [x, y, z] = ["x", "y", "z"]
        .map(|axis| b.intrinsic(&format!("amdgcn.workitem.id.{axis}"), &[], i32, &[]));
    let any = [y, z].into_iter().fold(x, |any, id| b.binary(BinaryOp::Or, any, id));
    let is_first = b.icmp_imm(IntPredicate::Eq, any, 0);
    let create = b.add_block("sw.lds.create");
    let body = b.split_block("sw.lds.ready");
    b.cond_br(is_first, create, body);

    b.move_to_end(create);
    let fresh = new_block(&mut b, kernel, layout);
    let cell = b.address_of(Symbol::Global(cell));
    let zero = b.int(32, 0);
    b.store(zero, fresh, 4);
    b.store(fresh, cell, CELL_BYTES);
    b.br(body);

    b.move_before(block);
    b.barrier();
    b.move_after(block);
    count(&mut b, block.into(), RmwOp::Add, Ordering::Monotonic);
    // No work-item may leave before all have been counted.
    b.barrier();
    free_at_exit(module, kernel.id, layout, block.into());
}

/// Moves the entry block's static allocas to its start, where splitting the block leaves them.
pub(super) fn hoist_allocas(module: &mut Module, kernel: FuncId) {
    let function = &mut module.functions[kernel];
    let insts: Vec<_> = function.insts(function.entry().expect("a body")).collect();
    let is_static = |inst: InstId| {
        matches!(function[inst].op, Op::Alloca { count: None | Some(Value::Const(_)), .. })
    };
    let (allocas, rest): (Vec<_>, Vec<_>) = insts.into_iter().partition(|&inst| is_static(inst));
    for alloca in allocas {
        function.attach(InsertPoint::Before(rest[0]), alloca);
    }
}

/// Returns what the counter held.
fn count(b: &mut Builder<'_>, block: Value, op: RmwOp, ordering: Ordering) -> Value {
    let one = b.int(32, 1);
    b.atomic_rmw(op, block, one, Atomicity { ordering, scope: Some("workgroup".into()) })
}

fn new_block(b: &mut Builder<'_>, kernel: &Kernel, layout: &BlockLayout) -> Value {
    let i64 = b.module.types.int(64);
    let pointer = b.module.types.ptr(AddrSpace::GLOBAL);
    let fixed = layout.red_zones(kernel);
    let fixed_end = fixed.last().expect("a red zone at the end").end;
    let mut zones: Vec<_> = fixed
        .into_iter()
        .map(|zone| [zone.start, zone.end - zone.start].map(|bytes| b.int(64, bytes as i64)))
        .collect();
    let slack = layout.align.saturating_sub(HEAP_ALIGN);
    let size = if kernel.lds.has_dynamic_lds() {
        let real = real_lds_bytes(b);
        let end = b.binary_imm(BinaryOp::Add, real, fixed_end as i64);
        zones.push([end, b.int(64, (RED_ZONE + GRANULE) as i64)]);
        b.binary_imm(BinaryOp::Add, end, (RED_ZONE + GRANULE + slack) as i64)
    } else {
        b.int(64, (fixed_end + slack) as i64)
    };
    // The second argument is the caller's address, for reports. A kernel has no caller.
    let nowhere = b.int(64, 0);
    let allocation = b.call_named("__asan_malloc_impl", i64, &[size, nowhere]);
    let mut start = allocation;
    let mut block = b.cast(CastOp::IntToPtr, allocation, pointer);
    if slack > 0 {
        let negated = b.binary(BinaryOp::Sub, nowhere, allocation);
        let skipped = b.binary_imm(BinaryOp::And, negated, layout.align as i64 - 1);
        start = b.binary(BinaryOp::Add, allocation, skipped);
        block = b.ptr_add(Flags::INBOUNDS, block, skipped);
        let skipped = b.resize(CastOp::ZExt, skipped, 32);
        let field = slack_field(b, block);
        b.store(skipped, field, 4);
    }
    let void = b.module.types.void();
    for [offset, size] in zones {
        let first = b.binary(BinaryOp::Add, start, offset);
        b.call_named("__asan_poison_region", void, &[first, size]);
    }
    block
}

fn slack_field(b: &mut Builder<'_>, block: Value) -> Value {
    let offset = b.int(64, SLACK_OFFSET);
    b.ptr_add(Flags::INBOUNDS, block, offset)
}

/// Every code object version has this, and it counts the regions of pointer arguments too.
fn real_lds_bytes(b: &mut Builder<'_>) -> Value {
    let i32 = b.module.types.int(32);
    let pointer = b.module.types.ptr(AddrSpace::CONSTANT);
    let packet = b.intrinsic("amdgcn.dispatch.ptr", &[], pointer, &[]);
    let offset = b.int(64, PACKET_LDS_BYTES);
    let field = b.ptr_add(Flags::INBOUNDS, packet, offset);
    let bytes = b.load(i32, field, 4);
    b.resize(CastOp::ZExt, bytes, 64)
}

fn free_at_exit(module: &mut Module, kernel: FuncId, layout: &BlockLayout, block: Value) {
    let function = &module.functions[kernel];
    let is_return = |&inst: &InstId| matches!(function[inst].op, Op::Ret(_));
    let returns: Vec<_> = function.all_insts().filter(is_return).collect();
    let Some(&first) = returns.first() else { return };
    let mut b = Builder::before(module, kernel, first);
    let [leave, free, end] =
        ["sw.lds.leave", "sw.lds.free", "sw.lds.end"].map(|name| b.add_block(name));
    for inst in returns {
        b.function_mut()[inst].op = Op::Br(leave);
    }
    b.move_to_end(leave);
    let inside = count(&mut b, block, RmwOp::Sub, Ordering::AcqRel);
    let is_last = b.icmp_imm(IntPredicate::Eq, inside, 1);
    b.cond_br(is_last, free, end);

    b.move_to_end(free);
    let void = b.module.types.void();
    let i32 = b.module.types.int(32);
    let i64 = b.module.types.int(64);
    let mut allocation = b.cast(CastOp::PtrToInt, block, i64);
    if layout.align > HEAP_ALIGN {
        let field = slack_field(&mut b, block);
        let skipped = b.load(i32, field, 4);
        let skipped = b.resize(CastOp::ZExt, skipped, 64);
        allocation = b.binary(BinaryOp::Sub, allocation, skipped);
    }
    let nowhere = b.int(64, 0);
    b.call_named("__asan_free_impl", void, &[allocation, nowhere]);
    b.br(end);

    b.move_to_end(end);
    b.ret(None);
}
