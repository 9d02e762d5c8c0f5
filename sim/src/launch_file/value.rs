//! By-value arguments: TOML that has the shape of an IR type.

use amdsim_ir::{AddrSpace, Function, Module, Param, Type, TypeAttribute, TypeId};

use super::contents::{MemoryReader, POINTER_KEYS};
use super::scalar::Scalar;
use super::syntax::{Node, Result};
use crate::launch::{Contents, Pointer};

/// The parameters that take an [`Arg`](crate::Arg).
pub(super) fn explicit_params(kernel: &Function) -> impl Iterator<Item = &Param> {
    kernel.params.iter().filter(|param| param.attributes.string("amdgpu-hidden-argument").is_none())
}

/// The type of what lies in the kernarg segment.
pub(super) fn passed_type(param: &Param) -> TypeId {
    param.attributes.typed(TypeAttribute::ByRef).unwrap_or(param.ty)
}

/// The address space of a parameter that is a pointer to memory of the host's choosing.
pub(super) fn pointer_space(module: &Module, param: &Param) -> Option<AddrSpace> {
    match module.types[param.ty] {
        Type::Ptr(space) if param.attributes.typed(TypeAttribute::ByRef).is_none() => Some(space),
        _ => None,
    }
}

/// `argument 2 (%n)`.
pub(super) fn describe(index: usize, param: &Param) -> String {
    match &param.name {
        Some(name) => format!("argument {index} (%{name})"),
        None => format!("argument {index}"),
    }
}

/// How a value of some type is written.
enum Shape {
    Number(Scalar),
    /// A pointer of this many bits.
    Address(u32),
    /// A list of this many members.
    List(u64),
    /// Only as `hex`.
    Opaque,
}

fn shape(module: &Module, ty: TypeId) -> Shape {
    match &module.types[ty] {
        Type::Int(bits @ 1..=128) => Shape::Number(Scalar::Int(*bits)),
        Type::Float(kind) if kind.bits() <= 64 => Shape::Number(Scalar::Float(*kind)),
        Type::Ptr(space) => Shape::Address(module.layout.pointer_bits(*space).min(128)),
        Type::Vector(_, len) => Shape::List((*len).into()),
        Type::Array(_, len) => Shape::List(*len),
        Type::Struct(body) => Shape::List(body.fields.len() as u64),
        _ => Shape::Opaque,
    }
}

/// The type and bit offset of each member. Vectors are packed bit by bit.
fn members(module: &Module, ty: TypeId) -> Vec<(TypeId, u64)> {
    let spaced = |element, len, bits| (0..len).map(|index: u64| (element, index * bits)).collect();
    match &module.types[ty] {
        &Type::Vector(element, len) => spaced(element, len.into(), module.size_in_bits(element)),
        &Type::Array(element, len) => spaced(element, len, module.alloc_size(element) * 8),
        Type::Struct(body) => {
            let offsets = module.struct_layout(ty).offsets;
            body.fields.iter().zip(offsets).map(|(&field, offset)| (field, offset * 8)).collect()
        }
        _ => Vec::new(),
    }
}

/// Reads the value of type `ty` that `node` gives.
pub(super) fn read(
    module: &Module,
    ty: TypeId,
    node: Node,
    memory: &mut MemoryReader,
) -> Result<Contents> {
    let mut contents = Contents::from(memory.zeros(module.store_size(ty), node)?);
    let mut pending = vec![(ty, 0, node)];
    while let Some((ty, at, node)) = pending.pop() {
        let (width, bits) = match shape(module, ty) {
            Shape::Number(scalar) => (scalar.bits(), scalar.read(node)?),
            Shape::Address(_) if node.value().as_str() == Some("null") => continue,
            Shape::Address(64) if node.value().is_table() => {
                contents.pointers.push((at / 8, memory.pointer(node.table(&[POINTER_KEYS])?)?));
                continue;
            }
            Shape::Address(width) => {
                let expected = |_| node.expected("\"null\" or an address");
                (width, Scalar::Int(width).read(node).map_err(expected)?)
            }
            Shape::List(len) => {
                let items = node.list().ok().filter(|items| items.len() as u64 == len);
                let items = items.ok_or_else(|| node.expected(&format!("a list of {len}")))?;
                let parts: Vec<_> = members(module, ty).into_iter().zip(items).collect();
                let placed = |((ty, offset), item)| (ty, at + offset, item);
                pending.extend(parts.into_iter().rev().map(placed));
                continue;
            }
            Shape::Opaque => return Err(node.problem("an argument of this type needs `hex`")),
        };
        for bit in (0..u64::from(width)).filter(|bit| bits >> bit & 1 == 1) {
            contents.bytes[((at + bit) / 8) as usize] |= 1 << ((at + bit) % 8);
        }
    }
    Ok(contents)
}

/// The text that [`read`] takes back to `contents`, if there is one of a readable size.
pub(super) fn spell(
    module: &Module,
    ty: TypeId,
    contents: &Contents,
    address: &dyn Fn(Pointer) -> String,
) -> Option<String> {
    if contents.bytes.len() as u64 != module.store_size(ty) {
        return None;
    }
    let mut speller = Speller { module, address, left: contents.clone(), fuel: 512 };
    speller.left.pointers.reverse();
    let text = speller.spell(ty, 0, 0)?;
    let left = speller.left;
    (left.pointers.is_empty() && left.bytes.iter().all(|&byte| byte == 0)).then_some(text)
}

struct Speller<'a> {
    module: &'a Module,
    address: &'a dyn Fn(Pointer) -> String,
    /// What no member has accounted for yet, with the next pointer last.
    left: Contents,
    /// How many more members are worth listing.
    fuel: u64,
}

impl Speller<'_> {
    /// TOML parsers limit nesting.
    const MAX_DEPTH: u32 = 16;

    fn spell(&mut self, ty: TypeId, at: u64, depth: u32) -> Option<String> {
        Some(match shape(self.module, ty) {
            Shape::Number(scalar) => scalar.spell(self.take(at, scalar.bits())),
            Shape::Address(width) => {
                match self.left.pointers.pop_if(|next| width == 64 && next.0 * 8 == at) {
                    Some((_, pointer)) => format!("{{ {} }}", (self.address)(pointer)),
                    None => match self.take(at, width) {
                        0 => "\"null\"".to_owned(),
                        bits => format!("\"{bits:#x}\""),
                    },
                }
            }
            Shape::List(len) if depth < Self::MAX_DEPTH => {
                self.fuel = self.fuel.checked_sub(len)?;
                let members = members(self.module, ty).into_iter();
                let parts = members.map(|(ty, offset)| self.spell(ty, at + offset, depth + 1));
                format!("[{}]", parts.collect::<Option<Vec<_>>>()?.join(", "))
            }
            Shape::List(_) | Shape::Opaque => return None,
        })
    }

    /// Removes `width` bits from what is left.
    fn take(&mut self, at: u64, width: u32) -> u128 {
        (0..u64::from(width)).fold(0, |bits, bit| {
            let byte = &mut self.left.bytes[((at + bit) / 8) as usize];
            let shift = (at + bit) % 8;
            let set = *byte >> shift & 1;
            *byte &= !(1 << shift);
            bits | u128::from(set) << bit
        })
    }
}
