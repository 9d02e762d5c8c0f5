//! How a value of an IR type is split into registers, and how it lies in memory.

use amdsim_ir::{AddrSpace, Type, TypeId};
use smallvec::{SmallVec, smallvec};

use super::{Emitter, Lowered, Regs, Unsupported};
use crate::code::{Reg, Scalar};
use crate::memory::Part;

/// The most registers of one value.
const MAX_SCALARS: usize = 4096;

pub(crate) type Scalars = SmallVec<[Scalar; 4]>;

/// The registers of an integer of `bits` bits, lowest first.
pub(crate) fn limbs(bits: u32) -> Scalars {
    (0..bits).step_by(64).map(|low| Scalar::int((bits - low).min(64))).collect()
}

/// A scalar or vector inside a value.
struct Leaf {
    /// Its registers.
    held: Scalars,
    /// What memory holds. Elements that are not whole bytes are packed into one integer.
    stored: Scalars,
    /// The registers of one element.
    stride: usize,
}

/// How a value lies in memory.
pub(crate) struct Layout {
    /// What is loaded or stored.
    pub(crate) parts: Vec<Part>,
    /// The bytes from the first to the last, padding between them included.
    pub(crate) size: u64,
    leaves: Vec<Leaf>,
}

impl Emitter<'_> {
    /// The registers of a value of type `ty`.
    pub(crate) fn scalars(&self, ty: TypeId) -> Lowered<Scalars> {
        let too_many = || Unsupported(format!("a value of more than {MAX_SCALARS} scalars"));
        let repeat = |element, len: u64| match self.scalars(element)? {
            one if one.is_empty() => Ok(one),
            one if len > (MAX_SCALARS / one.len()) as u64 => Err(too_many()),
            one => Ok(one.repeat(len as usize).into()),
        };
        Ok(match &self.module.types[ty] {
            Type::Void | Type::Token | Type::Metadata | Type::Label => Scalars::new(),
            &Type::Int(bits) if bits as usize > 64 * MAX_SCALARS => return Err(too_many()),
            &Type::Int(bits) => limbs(bits),
            Type::Float(format) if format.bits() > 64 => limbs(format.bits()),
            &Type::Float(format) => smallvec![Scalar::Float(format)],
            &Type::Ptr(space) => self.pointer_scalars(space)?,
            &Type::Vector(element, len) => repeat(element, len.into())?,
            &Type::Array(element, len) => repeat(element, len)?,
            Type::Struct(body) => {
                let mut all = Scalars::new();
                for &field in &body.fields {
                    all.extend(self.scalars(field)?);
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

    /// Buffer pointers are their offset, their index if they have one, and the resource.
    fn pointer_scalars(&self, space: AddrSpace) -> Lowered<Scalars> {
        let (word, quad) = (Scalar::I32, Scalar::I64);
        match space {
            AddrSpace::BUFFER_FAT => Ok(smallvec![word, quad, quad]),
            AddrSpace::BUFFER_RESOURCE => Ok(smallvec![quad, quad]),
            AddrSpace::BUFFER_STRIDED => Ok(smallvec![word, word, quad, quad]),
            AddrSpace(0..=6)
                if self.module.layout.pointer_bits(space) == Scalar::pointer(space).bits() =>
            {
                Ok(smallvec![Scalar::pointer(space)])
            }
            AddrSpace(number @ 0..=6) => Err(Unsupported(format!(
                "a data layout that is not AMDGPU's in address space {number}"
            ))),
            AddrSpace(number) => Err(Unsupported(format!("address space {number}"))),
        }
    }

    /// The number of registers of one element of a vector, or of all of any other value.
    pub(crate) fn stride(&self, ty: TypeId) -> Lowered<usize> {
        Ok(self.scalars(self.module.types.scalar(ty))?.len().max(1))
    }

    /// Where the member at `path` lies among the registers of an aggregate.
    pub(super) fn member_range(
        &self,
        mut ty: TypeId,
        path: &[u32],
    ) -> Lowered<std::ops::Range<usize>> {
        let mut start = 0;
        for &index in path {
            let member = self.module.types.member(ty, index.into());
            let member = member.ok_or_else(|| Unsupported::new("a member that does not exist"))?;
            if let Type::Struct(body) = &self.module.types[ty] {
                for &field in &body.fields[..index as usize] {
                    start += self.scalars(field)?.len();
                }
            } else {
                start += index as usize * self.scalars(member)?.len();
            }
            ty = member;
        }
        Ok(start..start + self.scalars(ty)?.len())
    }

    /// How a value of type `ty` lies in memory.
    pub(crate) fn layout(&self, ty: TypeId) -> Lowered<Layout> {
        let mut layout =
            Layout { parts: Vec::new(), size: self.module.store_size(ty), leaves: Vec::new() };
        self.add_leaves(ty, 0, &mut layout)?;
        Ok(layout)
    }

    fn add_leaves(&self, ty: TypeId, mut offset: usize, layout: &mut Layout) -> Lowered<()> {
        let held = self.scalars(ty)?;
        match &self.module.types[ty] {
            _ if held.is_empty() => {}
            &Type::Array(element, len) => {
                let size = self.module.alloc_size(element) as usize;
                (0..len as usize)
                    .try_for_each(|at| self.add_leaves(element, offset + at * size, layout))?;
            }
            Type::Struct(body) => {
                for (&field, at) in body.fields.iter().zip(self.module.struct_layout(ty).offsets) {
                    self.add_leaves(field, offset + at as usize, layout)?;
                }
            }
            _ => {
                let stride = self.stride(ty)?;
                let is_packed =
                    held.len() > stride && held.iter().any(|scalar| scalar.bits() % 8 != 0);
                let stored = if is_packed {
                    limbs(held.iter().map(|s| s.bits()).sum())
                } else {
                    held.clone()
                };
                for &scalar in &stored {
                    layout.parts.push(Part { offset, scalar });
                    offset += scalar.bytes();
                }
                layout.leaves.push(Leaf { held, stored, stride });
            }
        }
        Ok(())
    }

    /// The parts of `layout` that store the value `regs`.
    pub(crate) fn pack(&mut self, layout: &Layout, mut regs: &[Reg]) -> Regs {
        let mut parts = Regs::new();
        for leaf in &layout.leaves {
            let own;
            (own, regs) = regs.split_at(leaf.held.len());
            parts.extend(self.repack(own, &leaf.stored));
        }
        parts
    }

    /// The value that the loaded `parts` of `layout` hold.
    pub(crate) fn unpack(&mut self, layout: &Layout, mut parts: &[Reg]) -> Regs {
        let mut regs = Regs::new();
        for leaf in &layout.leaves {
            let own;
            (own, parts) = parts.split_at(leaf.stored.len());
            regs.extend(self.bitcast(own, &leaf.held, leaf.stride));
        }
        regs
    }
}
