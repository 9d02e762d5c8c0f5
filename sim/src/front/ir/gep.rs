//! `getelementptr`, as a chain of steps that each add one scaled index.

use amdsim_ir::{BinaryOp, Flags, Module, Type, TypeId};

use super::types::stride_of;
use crate::emit::{Emitter, Lowered, Regs, Unsupported, width};
use crate::machine::code::Reg;
use crate::number::{Scalar, Signedness, signed};

/// A `getelementptr` over `source`, given its base and indices.
pub(crate) fn element_address(
    e: &mut Emitter,
    module: &Module,
    source: TypeId,
    mut flags: Flags,
    ty: TypeId,
    operands: &[(Regs, TypeId)],
) -> Lowered {
    if flags.contains(Flags::INBOUNDS) {
        flags |= Flags::NUSW;
    }
    let mut all = Regs::new();
    for at in 0..module.types.vector_len(ty).unwrap_or(1) as usize {
        let mut elements = Vec::new();
        for (regs, ty) in operands {
            let stride = stride_of(module, *ty)?;
            elements.push(regs.chunks(stride).nth(at).unwrap_or(&regs[..stride]));
        }
        // Of a buffer pointer only the offset moves, and that comes first.
        let base = elements[0][0];
        let resource = &elements[0][1..];
        if resource.len() == 1 {
            return Err(Unsupported::new("getelementptr on a buffer resource"));
        }
        let terms = terms(e, module, source, flags, base.bits(), &elements[1..])?;
        let flags = if resource.is_empty() { flags } else { flags - Flags::INBOUNDS };
        let mut address =
            terms.iter().fold(base, |base, &(index, scale)| e.advance(base, index, scale, flags));
        // Within an object the offsets cannot overflow together.
        if terms.len() > 1 && flags.contains(Flags::NUSW) && !flags.contains(Flags::INBOUNDS) {
            let total = signed_sum(e, &terms);
            address = e.advance(address, total, 0, Flags::empty());
        }
        all.push(address);
        all.extend_from_slice(resource);
    }
    Ok(all)
}

/// The sum of scaled indices, which is poison if a step overflows.
fn signed_sum(e: &mut Emitter, terms: &[(Reg, u64)]) -> Reg {
    let scalar = terms[0].0.scalar;
    let mut total = e.literal(scalar, 0);
    for &(index, scale) in terms {
        let scale = e.literal(scalar, scale);
        let offset = e.integer_binary(BinaryOp::Mul, Flags::NSW, &[index], &[scale]);
        total = e.integer_binary(BinaryOp::Add, Flags::NSW, &[total], &offset)[0];
    }
    total
}

/// The indices at `bits` bits, each with its scale. Constants that lead the same way are joined.
fn terms(
    e: &mut Emitter,
    module: &Module,
    source: TypeId,
    flags: Flags,
    bits: u32,
    indices: &[&[Reg]],
) -> Lowered<Vec<(Reg, u64)>> {
    let scalar = Scalar::int(bits);
    let malformed = || Unsupported::new("this getelementptr");
    let mut terms = Vec::<(Reg, u64)>::new();
    let mut outer = None;
    for &index in indices {
        let (index, scale, inner) = match outer.map(|ty| (ty, &module.types[ty])) {
            Some((ty, Type::Struct(_))) => {
                let field = e.known(index[0]).ok_or_else(malformed)?;
                let offset = module.field_offset(ty, field).ok_or_else(malformed)?;
                (
                    e.literal(scalar, offset),
                    1,
                    module.types.member(ty, field).ok_or_else(malformed)?,
                )
            }
            within => {
                let (inner, scale) = match within {
                    None => (source, module.alloc_size(source)),
                    Some((_, &Type::Array(element, _))) => (element, module.alloc_size(element)),
                    Some((_, &Type::Vector(element, _))) => (element, module.store_size(element)),
                    _ => return Err(malformed()),
                };
                let mut narrowing = flags & Flags::NUW;
                narrowing.set(Flags::NSW, flags.contains(Flags::NUSW));
                let narrowing = if width(index) > bits { narrowing } else { Flags::empty() };
                (e.resize(index, &[scalar], Signedness::Signed, narrowing)[0], scale, inner)
            }
        };
        outer = Some(inner);
        let small = |e: &Emitter, (index, scale): (Reg, u64)| {
            let offset = signed(e.known(index)?, bits).checked_mul(scale.try_into().ok()?)?;
            (offset.unsigned_abs() < 1 << 30).then_some(offset)
        };
        match (terms.last().and_then(|&last| small(e, last)), small(e, (index, scale))) {
            (_, Some(0)) => {}
            (Some(last), Some(offset)) if (last < 0) == (offset < 0) => {
                terms.pop();
                terms.push((e.literal(scalar, (last + offset) as u64), 1));
            }
            (_, Some(offset)) => terms.push((e.literal(scalar, offset as u64), 1)),
            _ => terms.push((index, scale)),
        }
    }
    Ok(terms)
}
