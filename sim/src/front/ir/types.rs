//! How a value of an IR type is split into registers, and how it lies in memory.

use amdsim_ir::{AddrSpace, Module, Type, TypeId};
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use crate::emit::{Layout, Lowered, Unsupported};
use crate::number::{Scalar, Scalars, limbs};

/// The most registers of one value.
const MAX_SCALARS: usize = 4096;

/// The registers of a value of type `ty`.
pub(crate) fn scalars_of(module: &Module, ty: TypeId) -> Lowered<Scalars> {
    let too_many = || Unsupported(format!("a value of more than {MAX_SCALARS} scalars"));
    let repeat = |element, len: u64| match scalars_of(module, element)? {
        one if one.is_empty() => Ok(one),
        one if len > (MAX_SCALARS / one.len()) as u64 => Err(too_many()),
        one => Ok(one.repeat(len as usize).into()),
    };
    Ok(match &module.types[ty] {
        Type::Void | Type::Token | Type::Metadata | Type::Label => Scalars::new(),
        &Type::Int(bits) if bits as usize > 64 * MAX_SCALARS => return Err(too_many()),
        &Type::Int(bits) => limbs(bits),
        Type::Float(format) if format.bits() > 64 => limbs(format.bits()),
        &Type::Float(format) => smallvec![Scalar::Float(format)],
        &Type::Ptr(space) => pointer_scalars(module, space)?,
        &Type::Vector(element, len) => repeat(element, len.into())?,
        Type::Array(..) | Type::Struct(_) if module.store_size(ty) == 0 => {
            check_empty_aggregate(module, ty)?;
            Scalars::new()
        }
        &Type::Array(element, len) => repeat(element, len)?,
        Type::Struct(body) => {
            let mut all = Scalars::new();
            for &field in &body.fields {
                all.extend(scalars_of(module, field)?);
                if all.len() > MAX_SCALARS {
                    return Err(too_many());
                }
            }
            all
        }
        Type::Target(name, ..) => {
            return Err(Unsupported(format!("the type target(\"{name}\")")));
        }
        Type::Function(_) => return Err(Unsupported::new("a value of function type")),
        _ => return Err(Unsupported::new("a value of this type")),
    })
}

/// Refuses an aggregate of no bytes that names a type which is not modelled. Each distinct part is
/// looked at once, since nested pairs of one type have exponentially many.
fn check_empty_aggregate(module: &Module, ty: TypeId) -> Lowered<()> {
    let mut seen = FxHashSet::default();
    let mut stack = vec![ty];
    while let Some(ty) = stack.pop() {
        match &module.types[ty] {
            _ if !seen.insert(ty) => {}
            Type::Array(element, _) => stack.push(*element),
            Type::Struct(body) => stack.extend(&body.fields),
            _ => drop(scalars_of(module, ty)?),
        }
    }
    Ok(())
}

/// Buffer pointers are their offset, their index if they have one, and the resource.
fn pointer_scalars(module: &Module, space: AddrSpace) -> Lowered<Scalars> {
    let word = Scalar::I32;
    let quad = Scalar::I64;
    match space {
        AddrSpace::BUFFER_FAT => Ok(smallvec![word, quad, quad]),
        AddrSpace::BUFFER_RESOURCE => Ok(smallvec![quad, quad]),
        AddrSpace::BUFFER_STRIDED => Ok(smallvec![word, word, quad, quad]),
        AddrSpace(0..=6) if module.layout.pointer_bits(space) == Scalar::pointer(space).bits() => {
            Ok(smallvec![Scalar::pointer(space)])
        }
        AddrSpace(number @ 0..=6) => Err(Unsupported(format!(
            "a data layout that is not AMDGPU's in address space {number}"
        ))),
        AddrSpace(number) => Err(Unsupported(format!("address space {number}"))),
    }
}

/// The number of registers of one element of a vector, or of all of any other value.
pub(crate) fn stride_of(module: &Module, ty: TypeId) -> Lowered<usize> {
    Ok(scalars_of(module, module.types.scalar(ty))?.len().max(1))
}

/// Where the member at `path` lies among the registers of an aggregate.
pub(super) fn member_range(
    module: &Module,
    mut ty: TypeId,
    path: &[u32],
) -> Lowered<std::ops::Range<usize>> {
    let mut start = 0;
    for &index in path {
        let member = module.types.member(ty, index.into());
        let member = member.ok_or_else(|| Unsupported::new("a member that does not exist"))?;
        if let Type::Struct(body) = &module.types[ty] {
            for &field in &body.fields[..index as usize] {
                start += scalars_of(module, field)?.len();
            }
        } else {
            start += index as usize * scalars_of(module, member)?.len();
        }
        ty = member;
    }
    Ok(start..start + scalars_of(module, ty)?.len())
}

/// How a value of type `ty` lies in memory.
pub(crate) fn layout_of(module: &Module, ty: TypeId) -> Lowered<Layout> {
    let mut layout = Layout::new(module.store_size(ty));
    add_leaves(module, ty, 0, &mut layout)?;
    Ok(layout)
}

fn add_leaves(module: &Module, ty: TypeId, offset: usize, layout: &mut Layout) -> Lowered<()> {
    let held = scalars_of(module, ty)?;
    match &module.types[ty] {
        _ if held.is_empty() => {}
        &Type::Array(element, len) => {
            let size = module.alloc_size(element) as usize;
            for at in 0..len as usize {
                add_leaves(module, element, offset + at * size, layout)?;
            }
        }
        Type::Struct(body) => {
            for (&field, at) in body.fields.iter().zip(module.struct_layout(ty).offsets) {
                add_leaves(module, field, offset + at as usize, layout)?;
            }
        }
        _ => layout.add(offset, held, stride_of(module, ty)?),
    }
    Ok(())
}
