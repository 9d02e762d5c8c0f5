//! Loads straight into LDS. Each lane's bytes land at its own place behind one uniform pointer,
//! with zeros up to 4 or 16 bytes. The compiler waits for the plain ones, and the kernel itself for the
//! asynchronous ones.

use amdsim_ir::{Call, Constant, Flags, FuncId, Module, Op, Value};
use smallvec::smallvec;

use super::buffer::{claimed, resource_of};
use crate::effects::Effects;
use crate::emit::{Address, Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::detect::AliasClass;
use crate::machine::memory::{Access, Direction, Part};
use crate::number::{Scalar, signed};

// The source, the LDS pointer and the size; for a resource then the place; last an offset for both
// sides and the cache policy.
pub(crate) const ROWS: &[Row] = &[
    of_pointer("llvm.amdgcn.global.load.lds", "void(p1,p3,#i32,#i32,#i32)"),
    of_pointer("llvm.amdgcn.global.load.async.lds", "void(p1,p3,#i32,#i32,#i32)"),
    of_pointer("llvm.amdgcn.load.to.lds", "void(a,p3,#i32,#i32,#i32)"),
    of_pointer("llvm.amdgcn.load.async.to.lds", "void(a,p3,#i32,#i32,#i32)"),
    of_buffer("llvm.amdgcn.raw.buffer.load.lds", "void(4xi32,p3,#i32,i32,i32,#i32,#i32)"),
    of_buffer("llvm.amdgcn.raw.buffer.load.async.lds", "void(4xi32,p3,#i32,i32,i32,#i32,#i32)"),
    of_buffer("llvm.amdgcn.raw.ptr.buffer.load.lds", "void(p8,p3,#i32,i32,i32,#i32,#i32)"),
    of_buffer("llvm.amdgcn.raw.ptr.buffer.load.async.lds", "void(p8,p3,#i32,i32,i32,#i32,#i32)"),
    of_buffer("llvm.amdgcn.struct.buffer.load.lds", "void(4xi32,p3,#i32,i32,i32,i32,#i32,#i32)"),
    of_buffer(
        "llvm.amdgcn.struct.buffer.load.async.lds",
        "void(4xi32,p3,#i32,i32,i32,i32,#i32,#i32)",
    ),
    of_buffer("llvm.amdgcn.struct.ptr.buffer.load.lds", "void(p8,p3,#i32,i32,i32,i32,#i32,#i32)"),
    of_buffer(
        "llvm.amdgcn.struct.ptr.buffer.load.async.lds",
        "void(p8,p3,#i32,i32,i32,i32,#i32,#i32)",
    ),
    row("llvm.amdgcn.asyncmark", "void()", |e, _| {
        e.mark_async_loads();
        Ok(Regs::new())
    }),
    row("llvm.amdgcn.wait.asyncmark", "void(#i16)", |e, c| {
        e.wait_for_marks(c.immediate(e, 0) as usize);
        Ok(Regs::new())
    }),
];

const COPIES: Effects = Effects::READS.union(Effects::WRITES);

const fn of_pointer(name: &'static str, shape: &'static str) -> Row {
    row(name, shape, from_pointer).does(COPIES)
}

const fn of_buffer(name: &'static str, shape: &'static str) -> Row {
    row(name, shape, from_buffer).does(COPIES.union(Effects::BUFFER))
}

fn is_async(name: &str) -> bool {
    name.starts_with("llvm.amdgcn.") && name.contains(".load.async.")
}

/// Whether `functions` start asynchronous loads, and wait for them only in ways that are followed.
/// A wait in inline assembly is not.
pub(crate) fn watches_async_loads(module: &Module, functions: &[FuncId]) -> bool {
    let calls = || {
        functions.iter().map(|&id| &module.functions[id]).flat_map(|function| {
            function.all_insts().filter_map(|inst| match &function[inst].op {
                Op::Call(call) => Some(call),
                _ => None,
            })
        })
    };
    let waits_in_assembly = |call: &Call| {
        matches!(call.callee, Value::Const(id) if matches!(&module.constants[id], Constant::Asm(asm)
            if String::from_utf8_lossy(&asm.text).to_ascii_lowercase().contains("s_waitcnt")))
    };
    calls().filter_map(|call| module.callee(call)).any(|id| is_async(module.functions[id].name()))
        && !calls().any(|call| waits_in_assembly(call))
}

/// `s.waitcnt`, as gfx9 and gfx10 encode it. Later processors have no loads into LDS that it counts.
pub(super) fn wait_for_counters(e: &mut Emitter, call: &CallSite) -> Lowered {
    const NO_WAIT_FOR_LOADS: u64 = 0xc00f;
    if call.immediate(e, 0) & NO_WAIT_FOR_LOADS != NO_WAIT_FOR_LOADS {
        e.wait_for_async_loads();
    }
    Ok(Regs::new())
}

fn dwords(count: usize) -> Vec<Part> {
    (0..count).map(|at| Part { offset: 4 * at, scalar: Scalar::I32 }).collect()
}

/// What each lane loads, and the access that does it.
fn source(e: &Emitter, call: &CallSite) -> Lowered<(Vec<Part>, Access)> {
    let size = call.immediate(e, 2);
    let parts = match size {
        1 | 2 => vec![Part { offset: 0, scalar: Scalar::int(8 * size as u32) }],
        4 | 12 | 16 => dwords(size as usize / 4),
        _ => return Err(Unsupported(format!("@{} of {size} bytes", call.name))),
    };
    Ok((parts, Access { size, align: 1, ..claimed(e, call, 0) }))
}

/// A pointer or an offset, moved by the offset that both sides share.
fn shifted(e: &mut Emitter, call: &CallSite, reg: Reg) -> Reg {
    let offset = signed(call.immediate(e, call.args.len() - 2), 32);
    let offset = e.literal(Scalar::int(reg.bits()), offset as u64);
    e.advance(reg, offset, 1, Flags::empty())
}

fn from_pointer(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (parts, access) = source(e, call)?;
    let mut address = call.access(0, 0, Direction::Read)?.0.clone();
    address.regs[0] = shifted(e, call, address.regs[0]);
    let values = e.load_parts(&address, parts, access)?;
    deliver(e, call, &values)
}

fn from_buffer(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (parts, access) = source(e, call)?;
    let mut address = resource_of(e, call, 0, 3..call.args.len() - 2);
    address.offset = shifted(e, call, address.offset);
    let values = e.load_buffer(&address, &parts, &access)?;
    deliver(e, call, &values)
}

fn deliver(e: &mut Emitter, call: &CallSite, values: &[Reg]) -> Lowered {
    let count = values.len().next_power_of_two();
    let size = 4 * count as u64;
    let values = e.repack(values, &vec![Scalar::I32; count]);
    let (address, access) = call.access(1, size, Direction::Write)?;
    let base = e.scalar_operand(call.arg(1), "the LDS pointer");
    let base = shifted(e, call, base);
    let lane = e.of_lane(Scalar::I32, |lane| lane as u64);
    let regs = smallvec![e.advance(base, lane, size, Flags::empty())];
    // A kernel that does its own waiting gives these loads false alias scopes, as Triton's do, so that
    // llc adds no wait. They claim nothing then.
    let waits_itself =
        is_async(call.name) || call.module.function_named("llvm.amdgcn.s.waitcnt").is_some();
    let class = if waits_itself { e.alias_class(AliasClass::default()) } else { access.class };
    let access = Access { align: 1, class, ..access };
    // Loads into LDS end in their order, so one may overwrite another that is still pending.
    let is_watched = std::mem::take(&mut e.watches_async_loads);
    let stored =
        e.store_parts(&Address { regs, ..address.clone() }, dwords(count), &values, access);
    e.watches_async_loads = is_watched;
    stored?;
    if is_watched && is_async(call.name) {
        e.start_async_load(base, size);
    }
    Ok(Regs::new())
}
