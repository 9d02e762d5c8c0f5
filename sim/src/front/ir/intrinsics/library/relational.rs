//! Tests, selections and shuffles. True is 1 in a scalar and all ones in a vector.

use amdsim_ir::{BinaryOp, Flags, FloatPredicate, IntPredicate};
use smallvec::smallvec;

use crate::emit::{Dependence, Emitter, Lowered, Tolerance};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::float::{FINITE, is_class};
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::number::{Scalar, Signedness};

/// Masks of `llvm.is.fpclass`.
const NAN: u32 = 0x3;
const INFINITE: u32 = 0x204;
const NORMAL: u32 = 0x108;

pub(super) const ROWS: &[Row] = &[
    row("isequal", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Oeq)),
    row("isnotequal", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Une)),
    row("isgreater", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Ogt)),
    row("isgreaterequal", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Oge)),
    row("isless", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Olt)),
    row("islessequal", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Ole)),
    row("islessgreater", "I(F,F)", |e, c| relation(e, c, FloatPredicate::One)),
    row("isordered", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Ord)),
    row("isunordered", "I(F,F)", |e, c| relation(e, c, FloatPredicate::Uno)),
    row("isfinite", "I(F)", |e, c| test(e, c, |e, [a]| is_class(e, a, FINITE))),
    row("isinf", "I(F)", |e, c| test(e, c, |e, [a]| is_class(e, a, INFINITE))),
    row("isnan", "I(F)", |e, c| test(e, c, |e, [a]| is_class(e, a, NAN))),
    row("isnormal", "I(F)", |e, c| test(e, c, |e, [a]| is_class(e, a, NORMAL))),
    row("signbit", "I(F)", |e, c| test(e, c, |e, [a]| float_sign(e, a))),
    row("any", "i(I)", |e, c| signs(e, c, BinaryOp::Or)),
    row("all", "i(I)", |e, c| signs(e, c, BinaryOp::And)),
    row("bitselect", "I(I,I,I)", select_bits),
    row("bitselect", "F(F,F,F)", select_bits),
    row("select", "J(J,J,I)", select),
    row("select", "F(F,F,I)", select),
    row("shuffle", "J(*xi,I)", shuffle),
    row("shuffle", "F(*xf,I)", shuffle),
    row("shuffle2", "J(W,W,I)", shuffle),
    row("shuffle2", "F(G,G,I)", shuffle),
];

fn test<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    holds: impl Fn(&mut Emitter, [Reg; N]) -> Reg,
) -> Lowered {
    call.map(|ins| {
        let truth = holds(e, ins);
        e.resize(
            &[truth],
            &call.results[..1],
            Signedness::signed_if(call.results.len() > 1),
            Flags::empty(),
        )[0]
    })
}

fn relation(e: &mut Emitter, call: &CallSite, predicate: FloatPredicate) -> Lowered {
    test(e, call, |e, ins| e.float_compare(predicate, Flags::empty(), ins))
}

fn top_bit(e: &mut Emitter, reg: Reg) -> Reg {
    e.extract(reg, reg.bits() - 1, Scalar::BOOL)
}

fn float_sign(e: &mut Emitter, reg: Reg) -> Reg {
    let top = reg.bits() - 1;
    e.float_op([reg], Tolerance::bitwise(Flags::empty()), |e, ins, dependence| {
        e.map_bits(Scalar::BOOL, &ins, dependence, move |x| Some(x[0] >> top))
    })
}

fn signs(e: &mut Emitter, call: &CallSite, op: BinaryOp) -> Lowered {
    let mut result = top_bit(e, call.arg(0));
    for &element in &call.args[0].regs[1..] {
        let sign = top_bit(e, element);
        result = e.binary(op, result, sign);
    }
    Ok(smallvec![e.extract(result, 0, call.results[0])])
}

fn select_bits(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|ins: [Reg; 3]| {
        e.map_bits(ins[0].scalar, &ins, Dependence::Bits(3), |x| Some(x[0] & !x[2] | x[1] & x[2]))
    })
}

fn select(e: &mut Emitter, call: &CallSite) -> Lowered {
    call.map(|[if_false, if_true, chooser]| {
        let zero = e.literal(chooser.scalar, 0);
        let condition = match call.results.len() {
            1 => e.compare(IntPredicate::Ne, Flags::empty(), &[chooser], &[zero]),
            _ => top_bit(e, chooser),
        };
        e.select(condition, if_true, if_false)
    })
}

/// Each index uses as many of its low bits as the elements need.
fn shuffle(e: &mut Emitter, call: &CallSite) -> Lowered {
    let indices = call.args.len() - 1;
    let sources = &call.args[..call.args.len() - 1];
    let elements: Vec<Reg> = sources.iter().flat_map(|arg| arg.regs.iter().copied()).collect();
    let pick = |&index: &Reg| {
        let used = e.literal(index.scalar, elements.len().next_power_of_two() as u64 - 1);
        let index = e.binary(BinaryOp::And, index, used);
        e.extract_element(&elements, 1, &[index])[0]
    };
    Ok(call.args[indices].regs.iter().map(pick).collect())
}
