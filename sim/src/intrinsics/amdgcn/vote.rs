//! Masks of lanes, and reductions over the active lanes.
//!
//! The control-flow intrinsics only work out their flags and masks. The wave follows the branches
//! on those flags, and rejoins its lanes where `end.cf` stands without being told.

use amdsim_gcn::Generation;
use amdsim_ir::{BinaryOp, Flags, FloatPredicate, IntPredicate, RmwOp};
use smallvec::smallvec;

use crate::Cause;
use crate::code::{Reg, Scalar};
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs, Unsupported};
use crate::number::float::{quiet_nan, sign_bit};
use crate::number::low_bits;
use crate::ops::{Rule, apply_rmw};
use crate::wave::{Cell, Spread, lanes};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.ballot", "i(i1)", |e, c| Ok(smallvec![ballot(e, c, c.arg(0))?])),
    row("llvm.amdgcn.icmp", "i(I,I,#i32)", compare_integers),
    row("llvm.amdgcn.fcmp", "i(F,F,#i32)", compare_floats),
    row("llvm.amdgcn.inverse.ballot", "i1(i)", |e, c| {
        let mask = e.scalar_operand(c.arg(0), "the mask");
        Ok(smallvec![own_bit(e, c, mask)?])
    }),
    row("llvm.amdgcn.mbcnt.lo", "i32(i32,i32)", |e, c| count(e, c, |lane| low_bits(lane as u32))),
    row("llvm.amdgcn.mbcnt.hi", "i32(i32,i32)", |e, c| {
        count(e, c, |lane| low_bits(lane as u32) >> 32)
    }),
    row("llvm.amdgcn.if", "_(i1)", |e, c| split(e, c, c.arg(0))),
    row("llvm.amdgcn.else", "_(i)", |e, c| {
        let is_waiting = own_bit(e, c, c.arg(0))?;
        split(e, c, is_waiting)
    }),
    row("llvm.amdgcn.if.break", "I(i1,I)", |e, c| {
        let leaving = ballot(e, c, c.arg(0))?;
        Ok(smallvec![e.binary(BinaryOp::Or, leaving, c.arg(1))])
    }),
    row("llvm.amdgcn.loop", "i1(i)", |e, c| Ok(smallvec![own_bit(e, c, c.arg(0))?])),
    row("llvm.amdgcn.end.cf", "void(i)", |_, _| Ok(Regs::new())),
    row("llvm.amdgcn.wave.reduce.add", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Add, |_| 0)),
    row("llvm.amdgcn.wave.reduce.sub", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Sub, |_| 0)),
    row("llvm.amdgcn.wave.reduce.or", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Or, |_| 0)),
    row("llvm.amdgcn.wave.reduce.xor", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::Xor, |_| 0)),
    row("llvm.amdgcn.wave.reduce.and", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::And, Scalar::mask)),
    row("llvm.amdgcn.wave.reduce.umax", "I(I,#i32)", |e, c| reduce(e, c, RmwOp::UMax, |_| 0)),
    row("llvm.amdgcn.wave.reduce.umin", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::UMin, Scalar::mask)
    }),
    row("llvm.amdgcn.wave.reduce.max", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::Max, |int| 1 << (int.bits() - 1))
    }),
    row("llvm.amdgcn.wave.reduce.min", "I(I,#i32)", |e, c| {
        reduce(e, c, RmwOp::Min, |int| int.mask() >> 1)
    }),
    row("llvm.amdgcn.wave.reduce.fadd", "F(F,#i32)", |e, c| {
        reduce(e, c, RmwOp::FAdd, |float| float.format().map_or(0, sign_bit))
    }),
    row("llvm.amdgcn.wave.reduce.fsub", "F(F,#i32)", |e, c| reduce(e, c, RmwOp::FSub, |_| 0)),
    row("llvm.amdgcn.wave.reduce.fmin", "F(F,#i32)", |e, c| reduce(e, c, RmwOp::FMin, nan)),
    row("llvm.amdgcn.wave.reduce.fmax", "F(F,#i32)", |e, c| reduce(e, c, RmwOp::FMax, nan)),
    row("llvm.amdgcn.s.quadmask", "I(I)", |e, c| {
        of_mask(e, c, |mask| busy_quads(mask).map(|quad| 1 << quad).sum())
    }),
    row("llvm.amdgcn.s.wqm", "I(I)", |e, c| of_mask(e, c, whole_quads)),
    row("llvm.amdgcn.s.bitreplicate", "i64(i32)", |e, c| {
        of_mask(e, c, |mask| lanes(mask).map(|bit| 3 << (2 * bit)).sum())
    })
    .since(Generation::Gfx9),
    row("llvm.amdgcn.wqm.vote", "i1(i1)", |e, c| {
        let votes = mask_of(e, Scalar::I64, c.arg(0));
        let quads = e.map_bits(Scalar::I64, &[votes], Rule::Mix, |x| Some(whole_quads(x[0])));
        Ok(smallvec![own_bit(e, c, quads)?])
    }),
];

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
    Ok(mask_of(e, scalar, condition))
}

/// A lane whose condition is not defined spoils only its own bit.
fn mask_of(e: &mut Emitter, scalar: Scalar, condition: Reg) -> Reg {
    e.depend_on_packing();
    let out = e.reg(scalar);
    e.emit_plain(&[out], &[condition], |m, instr| {
        let (regs, exec, condition) = (&mut m.wave.regs, m.wave.exec, instr.regs[1]);
        let (mut mask, shadow) =
            (Cell::exact(regs.truth(condition) & exec), regs.shadow(condition));
        mask.poison = (exec & !shadow.poison == 0).then_some(shadow.cause);
        for lane in lanes(shadow.unclean() & exec) {
            match regs.cell(condition, lane) {
                vote if vote.is_defined() => mask.spread = vote.spread.blurred(),
                _ => (mask.bits, mask.undef) = (mask.bits & !(1 << lane), mask.undef | 1 << lane),
            }
        }
        regs.fill(instr.regs[0], mask);
        Ok(())
    });
    out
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
    let number = e.immediate(call, 2);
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
    Ok(smallvec![e.map(Scalar::I32, [counted, call.arg(1)], Rule::Mix, sum)])
}

fn nan(float: Scalar) -> u64 {
    float.format().map_or(0, quiet_nan)
}

/// Folds the active lanes in rising order. For floats that is one order of many.
fn reduce(e: &mut Emitter, call: &CallSite, op: RmwOp, identity: fn(Scalar) -> u64) -> Lowered {
    e.depend_on_packing();
    call.map(|[value]| {
        let (out, scalar) = (e.reg(value.scalar), value.scalar);
        e.emit_plain(&[out], &[value], move |m, instr| {
            let cells = lanes(m.wave.exec).map(|lane| m.wave.regs.cell(instr.regs[1], lane));
            let fold = |sum, cell: Cell| apply_rmw(op, scalar, sum, cell.bits);
            let bits = cells.clone().fold(identity(scalar), fold);
            let mut result = Cell::derived(bits, scalar.mask(), cells);
            if m.latitude && scalar.format().is_some() {
                result.spread = Spread::Any(Cause::Float);
            }
            m.wave.regs.fill(instr.regs[0], result);
            Ok(())
        });
        out
    })
}

fn of_mask(e: &mut Emitter, call: &CallSite, value: fn(u64) -> u64) -> Lowered {
    let mask = e.scalar_operand(call.arg(0), "the mask");
    Ok(smallvec![e.map_bits(call.results[0], &[mask], Rule::Mix, move |x| Some(value(x[0])))])
}

/// The groups of four lanes of which any is in `mask`.
fn busy_quads(mask: u64) -> impl Iterator<Item = u32> {
    (0..16).filter(move |quad| mask >> (4 * quad) & 15 != 0)
}

fn whole_quads(mask: u64) -> u64 {
    busy_quads(mask).map(|quad| 15 << (4 * quad)).sum()
}
