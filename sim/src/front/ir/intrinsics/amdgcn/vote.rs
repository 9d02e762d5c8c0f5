//! Masks of lanes, and reductions over the active lanes.
//!
//! The control-flow intrinsics only work out their flags and masks. The wave follows the branches
//! on those flags, and rejoins its lanes where `end.cf` stands without being told.

use amdsim_gcn::Generation;
use amdsim_ir::{BinaryOp, Flags, FloatPredicate, IntPredicate, RmwOp};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Dependence, Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, Latitude, lanes};
use crate::number::cross_lane::{double_bits, quad_mask, whole_quads};
use crate::number::float::{quiet_nan, sign_bit};
use crate::number::rmw::apply_rmw;
use crate::number::{Scalar, low_bits};
use crate::outcome::Cause;

pub(crate) const ROWS: &[Row] = &[
    voting("llvm.amdgcn.ballot", "i(i1)", |e, c| Ok(smallvec![ballot(e, c, c.arg(0))?])),
    voting("llvm.amdgcn.icmp", "i(I,I,#i32)", compare_integers),
    voting("llvm.amdgcn.fcmp", "i(F,F,#i32)", compare_floats),
    row("llvm.amdgcn.inverse.ballot", "i1(i)", |e, c| {
        let mask = e.scalar_operand(c.arg(0), "the mask");
        Ok(smallvec![own_bit(e, c, mask)?])
    })
    .does(Effects::CROSS_LANE),
    row("llvm.amdgcn.mbcnt.lo", "i32(i32,i32)", |e, c| count(e, c, |lane| low_bits(lane as u32)))
        .does(Effects::IDENTITY),
    row("llvm.amdgcn.mbcnt.hi", "i32(i32,i32)", |e, c| {
        count(e, c, |lane| low_bits(lane as u32) >> 32)
    })
    .does(Effects::IDENTITY),
    row("llvm.amdgcn.if", "_(i1)", |e, c| split(e, c, c.arg(0)))
        .does(Effects::CONTROL.union(Effects::CROSS_LANE)),
    row("llvm.amdgcn.else", "_(i)", |e, c| {
        let is_waiting = own_bit(e, c, c.arg(0))?;
        split(e, c, is_waiting)
    })
    .does(Effects::CONTROL.union(Effects::CROSS_LANE)),
    row("llvm.amdgcn.if.break", "I(i1,I)", |e, c| {
        let leaving = ballot(e, c, c.arg(0))?;
        Ok(smallvec![e.binary(BinaryOp::Or, leaving, c.arg(1))])
    })
    .does(Effects::CONTROL.union(Effects::CROSS_LANE)),
    row("llvm.amdgcn.loop", "i1(i)", |e, c| Ok(smallvec![own_bit(e, c, c.arg(0))?]))
        .does(Effects::CONTROL.union(Effects::CROSS_LANE)),
    row("llvm.amdgcn.end.cf", "void(i)", |_, _| Ok(Regs::new()))
        .does(Effects::CONTROL.union(Effects::CROSS_LANE)),
    voting("llvm.amdgcn.wave.reduce.add", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Add, |_| 0)),
    voting("llvm.amdgcn.wave.reduce.sub", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Sub, |_| 0)),
    voting("llvm.amdgcn.wave.reduce.or", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Or, |_| 0)),
    voting("llvm.amdgcn.wave.reduce.xor", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Xor, |_| 0)),
    voting("llvm.amdgcn.wave.reduce.and", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::And, Scalar::mask)
    }),
    voting("llvm.amdgcn.wave.reduce.umax", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::UMax, |_| 0)),
    voting("llvm.amdgcn.wave.reduce.umin", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::UMin, Scalar::mask)
    }),
    voting("llvm.amdgcn.wave.reduce.max", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::Max, |int| 1 << (int.bits() - 1))
    }),
    voting("llvm.amdgcn.wave.reduce.min", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::Min, |int| int.mask() >> 1)
    }),
    voting("llvm.amdgcn.wave.reduce.fadd", "F(F,#i32)", |e, c| {
        reduce(e, c, RmwOp::FAdd, |float| float.format().map_or(0, sign_bit))
    }),
    voting("llvm.amdgcn.wave.reduce.fsub", "F(F,#i32)", |e, c| reduce(e, c, RmwOp::FSub, |_| 0)),
    voting("llvm.amdgcn.wave.reduce.fmin", "F(F,#i32)", |e, c| reduce(e, c, RmwOp::FMin, nan)),
    voting("llvm.amdgcn.wave.reduce.fmax", "F(F,#i32)", |e, c| reduce(e, c, RmwOp::FMax, nan)),
    row("llvm.amdgcn.s.quadmask", "I(I)", |e, c| of_mask(e, c, quad_mask)),
    row("llvm.amdgcn.s.wqm", "I(I)", |e, c| of_mask(e, c, whole_quads)),
    row("llvm.amdgcn.s.bitreplicate", "i64(i32)", |e, c| of_mask(e, c, double_bits))
        .since(Generation::Gfx9),
    row("llvm.amdgcn.wqm.vote", "i1(i1)", |e, c| {
        let votes = e.mask_of(Scalar::I64, c.arg(0));
        let quads = e.map_bits(Scalar::I64, &[votes], Dependence::Mix, |x| Some(whole_quads(x[0])));
        Ok(smallvec![own_bit(e, c, quads)?])
    })
    .does(Effects::CROSS_LANE),
];

/// The row of a result that sums up all the active lanes.
const fn voting(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::CROSS_LANE.union(Effects::VOTE))
}

/// The type of a mask, if it has a bit for every lane.
fn mask_type(e: &Emitter, call: &CallSite, scalar: Option<Scalar>) -> Lowered<Scalar> {
    let lanes = e.target.wave_size;
    scalar
        .filter(|scalar| matches!(scalar, Scalar::Int(_)) && scalar.bits() >= lanes)
        .ok_or_else(|| Unsupported(format!("@{} on a wave of {lanes} lanes", call.name)))
}

/// The mask that is the last result of `call`: the active lanes in which `condition` holds.
fn ballot(e: &mut Emitter, call: &CallSite, condition: Reg) -> Lowered<Reg> {
    let scalar = mask_type(e, call, call.results.last().copied())?;
    Ok(e.mask_of(scalar, condition))
}

/// Whether each lane is in its own copy of `mask`.
fn own_bit(e: &mut Emitter, call: &CallSite, mask: Reg) -> Lowered<Reg> {
    let scalar = mask_type(e, call, Some(mask.scalar))?;
    let lane = e.of_lane(scalar, |lane| lane as u64);
    let shifted = e.binary(BinaryOp::LShr, mask, lane);
    Ok(e.extract(shifted, 0, Scalar::BOOL))
}

/// The flag of the lanes that go on, and the mask of those that wait.
fn split(e: &mut Emitter, call: &CallSite, goes_on: Reg) -> Lowered {
    let all = e.literal(Scalar::BOOL, 1);
    let waits = e.binary(BinaryOp::Xor, goes_on, all);
    Ok(smallvec![goes_on, ballot(e, call, waits)?])
}

/// The predicate that a comparison numbers from `first` on.
fn predicate<P: Copy>(e: &Emitter, call: &CallSite, first: u64, all: &[P]) -> Lowered<P> {
    let number = call.immediate(e, 2);
    let found = all.get(number.wrapping_sub(first) as usize).copied();
    found.ok_or_else(|| Unsupported(format!("@{} with predicate {number}", call.name)))
}

fn compare_integers(e: &mut Emitter, call: &CallSite) -> Lowered {
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    let predicate = predicate(e, call, 32, &[Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle])?;
    let holds = e.compare(predicate, Flags::empty(), &[call.arg(0)], &[call.arg(1)]);
    Ok(smallvec![ballot(e, call, holds)?])
}

fn compare_floats(e: &mut Emitter, call: &CallSite) -> Lowered {
    use FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, One, Ord, Ueq, Uge, Ugt, Ule, Ult, Une, Uno};
    let all = [Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une];
    let holds = e.float_compare(predicate(e, call, 1, &all)?, Flags::empty(), call.elements(0));
    Ok(smallvec![ballot(e, call, holds)?])
}

/// Adds the number of bits that half a mask has `below` the lane.
fn count(e: &mut Emitter, call: &CallSite, below: fn(usize) -> u64) -> Lowered {
    let below = e.of_lane(Scalar::I32, below);
    let counted = e.binary(BinaryOp::And, call.arg(0), below);
    let sum = |[bits, start]: [u32; 2]| start.wrapping_add(bits.count_ones());
    Ok(smallvec![e.map(Scalar::I32, [counted, call.arg(1)], Dependence::Mix, sum)])
}

fn nan(float: Scalar) -> u64 {
    float.format().map_or(0, quiet_nan)
}

/// Folds the active lanes in rising order. For floats that is one order of many.
fn reduce(e: &mut Emitter, call: &CallSite, op: RmwOp, identity: fn(Scalar) -> u64) -> Lowered {
    e.depend_on_packing();
    call.map(|[value]| {
        let out = e.reg(value.scalar);
        let scalar = value.scalar;
        e.emit_plain(&[out], &[value], move |m, instr| {
            let cells = lanes(m.wave.exec).map(|lane| m.wave.regs.cell(instr.regs[1], lane));
            let fold = |sum, cell: Cell| apply_rmw(op, scalar, sum, cell.bits);
            let bits = cells.clone().fold(identity(scalar), fold);
            let mut result = Cell::derived(bits, scalar.mask(), cells);
            if m.tracks_latitude && scalar.format().is_some() {
                result.latitude = Latitude::Any(Cause::Float);
            }
            m.wave.regs.fill(instr.regs[0], result);
            Ok(())
        });
        out
    })
}

fn of_mask(e: &mut Emitter, call: &CallSite, value: fn(u64) -> u64) -> Lowered {
    let mask = e.scalar_operand(call.arg(0), "the mask");
    Ok(smallvec![e.map_bits(call.results[0], &[mask], Dependence::Mix, move |x| Some(value(x[0])))])
}
