//! Atomic intrinsics. Later versions of LLVM spell most of them as `atomicrmw`.

use amdsim_ir::{Flags, IntPredicate, Ordering, RmwOp};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::memory::{Access, Direction};
use crate::machine::wave::Cell;
use crate::number::Scalar;

/// These end in an ordering, a scope and whether the access is volatile.
const INT_ORDERED: &str = "I(p,I,#i32,#i32,#i1)";
const FLOAT_ORDERED: &str = "F(p,F,#i32,#i32,#i1)";
const FLOAT: &str = "F(p,F)";

pub(crate) const ROWS: &[Row] = &[
    atomic("llvm.amdgcn.atomic.inc", INT_ORDERED, |e, c| update(e, c, RmwOp::UIncWrap)),
    atomic("llvm.amdgcn.atomic.dec", INT_ORDERED, |e, c| update(e, c, RmwOp::UDecWrap)),
    float_sum("llvm.amdgcn.ds.fadd", FLOAT_ORDERED, |e, c| update(e, c, RmwOp::FAdd)),
    atomic("llvm.amdgcn.ds.fmin", FLOAT_ORDERED, |e, c| update(e, c, RmwOp::FMin)),
    atomic("llvm.amdgcn.ds.fmax", FLOAT_ORDERED, |e, c| update(e, c, RmwOp::FMax)),
    float_sum("llvm.amdgcn.global.atomic.fadd", FLOAT, |e, c| update(e, c, RmwOp::FAdd)),
    atomic("llvm.amdgcn.global.atomic.fmin", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    atomic("llvm.amdgcn.global.atomic.fmax", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    atomic("llvm.amdgcn.global.atomic.fmin.num", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    atomic("llvm.amdgcn.global.atomic.fmax.num", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    float_sum("llvm.amdgcn.flat.atomic.fadd", FLOAT, |e, c| update(e, c, RmwOp::FAdd)),
    atomic("llvm.amdgcn.flat.atomic.fmin", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    atomic("llvm.amdgcn.flat.atomic.fmax", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    atomic("llvm.amdgcn.flat.atomic.fmin.num", FLOAT, |e, c| update(e, c, RmwOp::FMin)),
    atomic("llvm.amdgcn.flat.atomic.fmax.num", FLOAT, |e, c| update(e, c, RmwOp::FMax)),
    atomic("llvm.amdgcn.global.atomic.csub", "i32(p,i32)", |e, c| update(e, c, RmwOp::USubSat)),
    atomic("llvm.amdgcn.atomic.cond.sub.u32", "i32(p,i32)", |e, c| update(e, c, RmwOp::USubCond)),
    row("llvm.amdgcn.ds.append", "i32(p,#i1)", |e, c| count_lanes(e, c, RmwOp::Add))
        .does(Effects::UPDATE.union(Effects::CROSS_LANE)),
    row("llvm.amdgcn.ds.consume", "i32(p,#i1)", |e, c| count_lanes(e, c, RmwOp::Sub))
        .does(Effects::UPDATE.union(Effects::CROSS_LANE)),
];

/// The row of a read-modify-write.
const fn atomic(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::UPDATE)
}

/// The row of an atomic addition of floats.
const fn float_sum(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::UPDATE.union(Effects::FLOAT_SUM))
}

/// With no valid ordering it is sequentially consistent, as LLVM's upgrade has it.
fn update(e: &mut Emitter, call: &CallSite, op: RmwOp) -> Lowered {
    let stated = |at: usize| (at < call.args.len()).then(|| call.immediate(e, at));
    let ordering = match stated(2) {
        Some(2) => Ordering::Monotonic,
        Some(4) => Ordering::Acquire,
        Some(5) => Ordering::Release,
        Some(6) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    };
    let (address, access) =
        call.access(0, call.module.store_size(call.inst.ty), Direction::Write)?;
    let access = Access { volatile: stated(4) == Some(1), ..access.atomic(ordering) };
    e.atomic_rmw(op, address, &call.layout(call.inst.ty)?, &call.args[1].regs, access)
}

/// One atomic for the wave, by the number of its active lanes, which all get the old value.
fn count_lanes(e: &mut Emitter, call: &CallSite, op: RmwOp) -> Lowered {
    let (address, access) = call.access(0, 4, Direction::Write)?;
    let access =
        Access { volatile: call.immediate(e, 1) == 1, ..access.atomic(Ordering::Monotonic) };
    let count = e.uniform(Scalar::I32, |m, _| Ok(Cell::exact(m.wave.exec.count_ones().into())));
    let lane = e.of_lane(Scalar::I32, |lane| lane as u64);
    let leader = e.first_lane(lane);
    let leads = e.compare(IntPredicate::Eq, Flags::empty(), &[lane], &[leader]);
    let old = e.only_where(leads, &mut |e| {
        e.atomic_rmw(op, address, &call.layout(call.inst.ty)?, &[count], access.clone())
    })?;
    Ok(smallvec![e.first_lane(old[0])])
}
