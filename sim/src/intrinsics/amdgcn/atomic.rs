//! Atomic intrinsics. Later versions of LLVM spell most of them as `atomicrmw`.

use amdsim_ir::{Flags, IntPredicate, Ordering, RmwOp};
use smallvec::smallvec;

use crate::code::Scalar;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::memory::Access;
use crate::wave::Cell;

/// These end in an ordering, a scope and whether the access is volatile.
const INT_ORDERED: &str = "I(p,I,#i32,#i32,#i1)";
const FLOAT_ORDERED: &str = "F(p,F,#i32,#i32,#i1)";
const FLOAT: &str = "F(p,F)";

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.atomic.inc", INT_ORDERED, |e, c| update(e, c, RmwOp::UIncWrap)),
    row("llvm.amdgcn.atomic.dec", INT_ORDERED, |e, c| update(e, c, RmwOp::UDecWrap)),
    row("llvm.amdgcn.ds.fadd", FLOAT_ORDERED, |e, c| update(e, c, RmwOp::FAdd)),
    row("llvm.amdgcn.ds.fmin", FLOAT_ORDERED, |e, c| update(e, c, RmwOp::FMin)),
    row("llvm.amdgcn.ds.fmax", FLOAT_ORDERED, |e, c| update(e, c, RmwOp::FMax)),
    row("llvm.amdgcn.global.atomic.fadd", FLOAT, |e, c| update(e, c, RmwOp::FAdd)),
    row("llvm.amdgcn.global.atomic.fmin", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    row("llvm.amdgcn.global.atomic.fmax", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    row("llvm.amdgcn.global.atomic.fmin.num", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    row("llvm.amdgcn.global.atomic.fmax.num", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    row("llvm.amdgcn.flat.atomic.fadd", FLOAT, |e, c| update(e, c, RmwOp::FAdd)),
    row("llvm.amdgcn.flat.atomic.fmin", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    row("llvm.amdgcn.flat.atomic.fmax", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    row("llvm.amdgcn.flat.atomic.fmin.num", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    row("llvm.amdgcn.flat.atomic.fmax.num", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    row("llvm.amdgcn.global.atomic.csub", "i32(p,i32)", |e, c| update(e, c, RmwOp::USubSat)),
    row("llvm.amdgcn.atomic.cond.sub.u32", "i32(p,i32)", |e, c| update(e, c, RmwOp::USubCond)),
    row("llvm.amdgcn.ds.append", "i32(p,#i1)", |e, c| count_lanes(e, c, RmwOp::Add)),
    row("llvm.amdgcn.ds.consume", "i32(p,#i1)", |e, c| count_lanes(e, c, RmwOp::Sub)),
];

/// With no valid ordering it is sequentially consistent, as LLVM's upgrade has it.
fn update(e: &mut Emitter, call: &CallSite, op: RmwOp) -> Lowered {
    let stated = |at: usize| (at < call.args.len()).then(|| e.immediate(call, at));
    let ordering = match stated(2) {
        Some(2) => Ordering::Monotonic,
        Some(4) => Ordering::Acquire,
        Some(5) => Ordering::Release,
        Some(6) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    };
    let (address, access) = call.access(0, e.module.store_size(call.inst.ty), true)?;
    let access = Access { volatile: stated(4) == Some(1), ..access.atomic(ordering) };
    e.atomic_rmw(op, address, call.inst.ty, &call.args[1].regs, access)
}

/// One atomic for the wave, by the number of its active lanes, which all get the old value.
fn count_lanes(e: &mut Emitter, call: &CallSite, op: RmwOp) -> Lowered {
    let (address, access) = call.access(0, 4, true)?;
    let access =
        Access { volatile: e.immediate(call, 1) == 1, ..access.atomic(Ordering::Monotonic) };
    let count = e.uniform(Scalar::I32, |m, _| Ok(Cell::exact(m.wave.exec.count_ones().into())));
    let lane = e.of_lane(Scalar::I32, |lane| lane as u64);
    let leader = e.first_lane(lane);
    let leads = e.compare(IntPredicate::Eq, Flags::empty(), &[lane], &[leader]);
    let old = e.only_where(leads, &mut |e| {
        e.atomic_rmw(op, address, call.inst.ty, &[count], access.clone())
    })?;
    Ok(smallvec![e.first_lane(old[0])])
}
