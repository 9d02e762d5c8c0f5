//! Instructions and constant expressions that only compute.

use amdsim_ir::{CastOp, Flags, Module, Op, TypeId};
use smallvec::smallvec;

use super::gep::element_address;
use super::types::{member_range, scalars_of, stride_of};
use crate::emit::{Emitter, Lowered, Regs, Unsupported};
use crate::machine::code::Reg;
use crate::number::Signedness;
use crate::number::address::Null;

/// An instruction or constant expression that only computes.
pub(super) struct Computation<'a> {
    pub(super) op: &'a Op,
    pub(super) ty: TypeId,
    /// The registers and type of each of [`Op::operands`].
    pub(super) operands: &'a [(Regs, TypeId)],
    pub(super) flags: Flags,
    /// What `!fpmath` allows.
    pub(super) ulps: f64,
}

/// Lowers one element of an operation on two operands.
type Pairwise<'a> = &'a dyn Fn(&mut Emitter, &[Reg], &[Reg]) -> Lowered;

pub(super) fn compute(e: &mut Emitter, module: &Module, computation: &Computation) -> Lowered {
    let &Computation { op, ty, operands, flags, ulps } = computation;
    let regs = |index: usize| operands[index].0.as_slice();
    let pairs = |e: &mut Emitter, each: Pairwise| {
        let stride = stride_of(module, operands[0].1)?;
        let mut all = Regs::new();
        for (lhs, rhs) in regs(0).chunks(stride).zip(regs(1).chunks(stride)) {
            all.extend(each(e, lhs, rhs)?);
        }
        Ok(all)
    };
    match op {
        &Op::Binary { op, .. } if op.is_float() => pairs(e, &|e, a, b| {
            Ok(smallvec![e.float_binary(op, flags, ulps, [real(a)?, real(b)?])])
        }),
        &Op::Binary { op, .. } => pairs(e, &|e, a, b| Ok(e.integer_binary(op, flags, a, b))),
        &Op::ICmp { predicate, .. } => {
            pairs(e, &|e, a, b| Ok(smallvec![e.compare(predicate, flags, a, b)]))
        }
        &Op::FCmp { predicate, .. } => pairs(e, &|e, a, b| {
            Ok(smallvec![e.float_compare(predicate, flags, [real(a)?, real(b)?])])
        }),
        Op::FNeg { .. } => regs(0).chunks(1).map(|a| Ok(e.negate(real(a)?, flags))).collect(),
        &Op::Cast { op, .. } => cast(e, module, op, flags, regs(0), operands[0].1, ty),
        Op::Freeze(_) => Ok(regs(0).iter().map(|&reg| e.freeze(reg)).collect()),
        Op::Select { .. } => {
            let stride = (regs(1).len() / regs(0).len()).max(1);
            let choose = |(at, (&a, &b))| {
                let chosen = e.select(regs(0)[at / stride], a, b);
                e.pass_float(chosen, flags)
            };
            Ok(regs(1).iter().zip(regs(2)).enumerate().map(choose).collect())
        }
        &Op::Gep { source, .. } => element_address(e, module, source, flags, ty, operands),
        Op::ExtractElement { .. } => {
            Ok(e.extract_element(regs(0), stride_of(module, ty)?, regs(1)))
        }
        Op::InsertElement { .. } => Ok(e.insert_element(regs(0), regs(1), regs(2))),
        Op::ShuffleVector { mask, .. } => {
            let stride = stride_of(module, ty)?;
            let both = [regs(0), regs(1)].concat();
            let mut all = Regs::with_capacity(scalars_of(module, ty)?.len());
            for source in mask {
                match source.and_then(|at| both.chunks(stride).nth(at as usize)) {
                    Some(element) => all.extend_from_slice(element),
                    None => all.extend(both[..stride].iter().map(|reg| e.poison(reg.scalar))),
                }
            }
            Ok(all)
        }
        Op::ExtractValue { indices, .. } => {
            Ok(regs(0)[member_range(module, operands[0].1, indices)?].into())
        }
        Op::InsertValue { indices, .. } => {
            let mut all = Regs::from(regs(0));
            all[member_range(module, ty, indices)?].copy_from_slice(regs(1));
            Ok(all)
        }
        _ => Err(Unsupported::new(op.opcode())),
    }
}

/// A cast of a whole value.
fn cast(
    e: &mut Emitter,
    module: &Module,
    op: CastOp,
    flags: Flags,
    regs: &[Reg],
    from: TypeId,
    to: TypeId,
) -> Lowered {
    let scalars = scalars_of(module, to)?;
    let stride = stride_of(module, to)?;
    if op == CastOp::BitCast {
        return Ok(e.bitcast(regs, &scalars, stride));
    }
    let spaces = [from, to].map(|ty| module.types.addr_space(ty).unwrap_or_default());
    let mut all = Regs::new();
    for (element, to) in regs.chunks(stride_of(module, from)?).zip(scalars.chunks(stride)) {
        all.extend(match op {
            CastOp::Trunc | CastOp::ZExt => e.resize(element, to, Signedness::Unsigned, flags),
            CastOp::SExt => e.resize(element, to, Signedness::Signed, flags),
            CastOp::PtrToInt | CastOp::PtrToAddr => e.pointer_to_integer(element, to),
            CastOp::IntToPtr => e.integer_to_pointer(element, to),
            CastOp::AddrSpaceCast => e.cast_space(element, spaces, Null::Possible)?,
            _ => e.convert(op, flags, element, to)?,
        });
    }
    Ok(all)
}

/// The one register of a float element.
fn real(element: &[Reg]) -> Lowered<Reg> {
    match element {
        [reg] if reg.scalar.format().is_some() => Ok(*reg),
        _ => Err(Unsupported::new("arithmetic on floats of more than 64 bits")),
    }
}
