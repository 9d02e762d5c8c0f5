//! Reductions, and intrinsics that rearrange the elements of vectors.

use amdsim_ir::BinaryOp::{
    Add, And, FAdd, FMul, Mul, Or, Xor, {self},
};
use amdsim_ir::Flags;
use amdsim_ir::IntPredicate::{
    Sgt, Slt, Ugt, Ult, {self},
};
use smallvec::smallvec;

use super::float::{
    Extremum, {self},
};
use super::integer;
use crate::emit::{Dependence, Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::number::{Scalar, Side, signed};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.vector.reduce.add", "~W(W)", |e, c| combine(e, c, Add)),
    row("llvm.vector.reduce.mul", "~W(W)", |e, c| combine(e, c, Mul)),
    row("llvm.vector.reduce.and", "~W(W)", |e, c| combine(e, c, And)),
    row("llvm.vector.reduce.or", "~W(W)", |e, c| combine(e, c, Or)),
    row("llvm.vector.reduce.xor", "~W(W)", |e, c| combine(e, c, Xor)),
    row("llvm.vector.reduce.smin", "~W(W)", |e, c| extreme(e, c, Slt)),
    row("llvm.vector.reduce.smax", "~W(W)", |e, c| extreme(e, c, Sgt)),
    row("llvm.vector.reduce.umin", "~W(W)", |e, c| extreme(e, c, Ult)),
    row("llvm.vector.reduce.umax", "~W(W)", |e, c| extreme(e, c, Ugt)),
    row("llvm.vector.reduce.fadd", "~F(~F,F)", |e, c| accumulate(e, c, FAdd)),
    row("llvm.vector.reduce.fmul", "~F(~F,F)", |e, c| accumulate(e, c, FMul)),
    row("llvm.vector.reduce.fmin", "~F(F)", |e, c| float_extreme(e, c, Extremum::MinNum)),
    row("llvm.vector.reduce.fmax", "~F(F)", |e, c| float_extreme(e, c, Extremum::MaxNum)),
    row("llvm.vector.reduce.fminimum", "~F(F)", |e, c| float_extreme(e, c, Extremum::Minimum)),
    row("llvm.vector.reduce.fmaximum", "~F(F)", |e, c| float_extreme(e, c, Extremum::Maximum)),
    row("llvm.vector.extract", "T(U,#i64)", |e, c| window(e, c, &c.args[0].regs, index(e, c))),
    row("llvm.vector.insert", "T(T,U,#i64)", insert),
    row("llvm.vector.reverse", "T(T)", |_, c| {
        Ok(c.args[0].regs.chunks(c.stride(c.inst.ty)?).rev().flatten().copied().collect())
    }),
    row("llvm.vector.splice", "T(T,T,#i32)", |e, c| match index(e, c) {
        at @ 0.. => splice(e, c, at, Side::Left),
        at => splice(e, c, -at, Side::Right),
    }),
    row("llvm.vector.splice.left", "T(T,T,#i32)", |e, c| splice(e, c, index(e, c), Side::Left)),
    row("llvm.vector.splice.right", "T(T,T,#i32)", |e, c| splice(e, c, index(e, c), Side::Right)),
    row("llvm.vector.interleave2", "T(U,U)", interleave),
    row("llvm.vector.interleave3", "T(U,U,U)", interleave),
    row("llvm.vector.interleave4", "T(U,U,U,U)", interleave),
    row("llvm.vector.deinterleave2", "_(T)", |_, c| deinterleave(c, 2)),
    row("llvm.vector.deinterleave3", "_(T)", |_, c| deinterleave(c, 3)),
    row("llvm.vector.deinterleave4", "_(T)", |_, c| deinterleave(c, 4)),
    row("llvm.stepvector", "I()", |e, c| {
        Ok(c.results.iter().zip(0..).map(|(&scalar, at)| e.literal(scalar, at)).collect())
    }),
    row("llvm.get.active.lane.mask", "*xi1(I,I)", |e, c| {
        let ins: [Reg; 2] = c.elements(0);
        let is_below = |at| move |x: &[u64]| Some((x[0].saturating_add(at) < x[1]).into());
        let count = c.results.len() as u64;
        Ok((0..count)
            .map(|at| e.map_bits(Scalar::BOOL, &ins, Dependence::Mix, is_below(at)))
            .collect())
    }),
];

/// Folds the elements of the last argument, first to last.
fn reduce(
    e: &mut Emitter,
    call: &CallSite,
    start: Option<Reg>,
    step: impl Fn(&mut Emitter, &[Reg], &[Reg]) -> Regs,
) -> Lowered {
    let vector = &call.args[call.args.len() - 1];
    let elements = start.as_slice().chunks(1).chain(vector.regs.chunks(call.stride(vector.ty)?));
    Ok(elements.map(Regs::from).reduce(|all, next| step(e, &all, &next)).unwrap_or_default())
}

fn combine(e: &mut Emitter, call: &CallSite, op: BinaryOp) -> Lowered {
    reduce(e, call, None, |e, a, b| e.integer_binary(op, Flags::empty(), a, b))
}

fn extreme(e: &mut Emitter, call: &CallSite, order: IntPredicate) -> Lowered {
    reduce(e, call, None, |e, a, b| integer::extreme(e, order, a, b))
}

fn accumulate(e: &mut Emitter, call: &CallSite, op: BinaryOp) -> Lowered {
    reduce(e, call, Some(call.arg(0)), |e, a, b| {
        smallvec![e.float_binary(op, call.flags, call.ulps, [a[0], b[0]])]
    })
}

fn float_extreme(e: &mut Emitter, call: &CallSite, pick: Extremum) -> Lowered {
    reduce(e, call, None, |e, a, b| smallvec![float::extreme(e, pick, [a[0], b[0]], call.flags)])
}

/// The constant that is the last argument.
fn index(e: &Emitter, call: &CallSite) -> i64 {
    let last = call.arg(call.args.len() - 1);
    signed(e.known(last).unwrap_or(0), last.bits())
}

/// Where `len` registers lie among `total` if they start at element `at`.
fn span(at: i64, stride: usize, len: usize, total: usize) -> Option<std::ops::Range<usize>> {
    let start = usize::try_from(at).ok()?.checked_mul(stride)?;
    (start <= total.checked_sub(len)?).then(|| start..start + len)
}

fn all_poison(e: &mut Emitter, call: &CallSite) -> Regs {
    call.results.iter().map(|&scalar| e.poison(scalar)).collect()
}

/// As many elements of `regs` as the result has, from `at` on.
fn window(e: &mut Emitter, call: &CallSite, regs: &[Reg], at: i64) -> Lowered {
    let span = span(at, call.stride(call.inst.ty)?, call.results.len(), regs.len());
    Ok(span.map_or_else(|| all_poison(e, call), |span| regs[span].into()))
}

fn insert(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mut all = call.args[0].regs.clone();
    let part = &call.args[1].regs;
    match span(index(e, call), call.stride(call.inst.ty)?, part.len(), all.len()) {
        Some(span) => all[span].copy_from_slice(part),
        None => all = all_poison(e, call),
    }
    Ok(all)
}

fn splice(e: &mut Emitter, call: &CallSite, shift: i64, towards: Side) -> Lowered {
    let len = (call.results.len() / call.stride(call.inst.ty)?) as i64;
    let both = [&call.args[0].regs[..], &call.args[1].regs].concat();
    window(e, call, &both, if towards == Side::Right { len - shift } else { shift })
}

fn interleave(_: &mut Emitter, call: &CallSite) -> Lowered {
    let stride = call.stride(call.args[0].ty)?;
    let column = |at| call.args.iter().flat_map(move |arg| &arg.regs[at..at + stride]);
    Ok((0..call.args[0].regs.len()).step_by(stride).flat_map(column).copied().collect())
}

fn deinterleave(call: &CallSite, ways: usize) -> Lowered {
    let elements = call.args[0].regs.chunks(call.stride(call.args[0].ty)?);
    let way = |first| elements.clone().skip(first).step_by(ways).flatten();
    Ok((0..ways).flat_map(way).copied().collect())
}
