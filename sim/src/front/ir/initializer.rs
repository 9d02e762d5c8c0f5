//! A variable's initializer, as bytes and relocations.

use std::cell::Cell;

use amdsim_ir::{BinaryOp, CastOp, ConstId, Constant, Module, Op, Symbol, Type, TypeId, Value};

use super::image::variable_id;
use crate::machine::image::{Expression, Initializer, Piece};
use amdsim_asm::model::function_address;

/// The longest chain of aliases and expressions in an initializer.
const MAX_DEPTH: usize = 64;

/// How far down such a chain an expression is.
#[derive(Clone, Copy)]
struct Depth<'a> {
    level: usize,
    /// Whether any chain of the initializer has been too long.
    is_exceeded: &'a Cell<bool>,
}

impl Depth<'_> {
    /// The next level, if the limit allows one.
    fn deeper(self) -> Option<Self> {
        if self.level == MAX_DEPTH {
            self.is_exceeded.set(true);
            return None;
        }
        Some(Self { level: self.level + 1, ..self })
    }
}

/// What a variable holds if `value` initializes it.
pub(super) fn initializer(module: &Module, value: ConstId) -> Initializer {
    let mut pieces = Vec::new();
    let is_exceeded = &Cell::new(false);
    match add_pieces(module, value, 0, Depth { level: 0, is_exceeded }, &mut pieces) {
        Some(()) => Initializer::Pieces(pieces),
        None if is_exceeded.get() => Initializer::Unsupported(
            "a variable whose initializer has a chain of more than 64 aliases and expressions",
        ),
        None => Initializer::Unsupported(Initializer::NOT_MODELLED),
    }
}

/// Adds the constant `id` at offset `start`, unless it is not modelled.
fn add_pieces(
    module: &Module,
    id: ConstId,
    start: usize,
    depth: Depth<'_>,
    pieces: &mut Vec<(usize, Piece)>,
) -> Option<()> {
    let ty = module.constants.type_of(id);
    let size = module.store_size(ty) as usize;
    match &module.constants[id] {
        Constant::Zero => {}
        Constant::Undef => pieces.push((start, Piece::Undef(size))),
        Constant::Poison => pieces.push((start, Piece::Poison(size))),
        Constant::Int(bits) | Constant::Float(bits) => {
            let bytes = (0..).flat_map(|limb| bits.word(limb).to_le_bytes());
            add_bytes(pieces, start, bytes.take(size));
        }
        Constant::Bytes(bytes) => add_bytes(pieces, start, bytes.iter().copied()),
        Constant::Aggregate(members) => {
            for (&member, index) in members.iter().zip(0u64..) {
                let offset = match module.types[ty] {
                    Type::Array(element, _) => index.checked_mul(module.alloc_size(element))?,
                    Type::Vector(element, _) if module.size_in_bits(element).is_multiple_of(8) => {
                        index * module.store_size(element)
                    }
                    Type::Vector(..) => return None,
                    _ => module.field_offset(ty, index)?,
                };
                add_pieces(module, member, start.checked_add(offset as usize)?, depth, pieces)?;
            }
        }
        _ if size <= 8 => {
            pieces.push((start, Piece::Relocation(size, expression(module, id.into(), depth)?)));
        }
        _ => return None,
    }
    Some(())
}

/// Adds `bytes` at `start`, to the last piece if that ends there.
fn add_bytes(pieces: &mut Vec<(usize, Piece)>, start: usize, bytes: impl Iterator<Item = u8>) {
    match pieces.last_mut() {
        Some((offset, Piece::Bytes(last))) if start.checked_sub(*offset) == Some(last.len()) => {
            last.extend(bytes)
        }
        _ => pieces.push((start, Piece::Bytes(bytes.collect()))),
    }
}

fn type_of(module: &Module, value: Value) -> Option<TypeId> {
    match value {
        Value::Const(id) => Some(module.constants.type_of(id)),
        _ => None,
    }
}

/// A scalar constant that is worked out when the module is loaded.
fn expression(module: &Module, value: Value, depth: Depth<'_>) -> Option<Expression> {
    let Value::Const(id) = value else { return None };
    let ty = module.constants.type_of(id);
    let bits = module.size_in_bits(ty);
    if bits > 64 || module.types.vector_len(ty).is_some() {
        return None;
    }
    let whole = match &module.constants[id] {
        Constant::Zero => Expression::Number(0),
        Constant::Int(bits) => Expression::Number(bits.word(0)),
        &Constant::Symbol(Symbol::Global(global)) => Expression::Address(variable_id(global)),
        &Constant::Symbol(Symbol::Function(function)) => {
            Expression::Number(function_address(module.functions[function].name()))
        }
        &Constant::Symbol(Symbol::Alias(alias)) => {
            expression(module, module.aliases[alias].target.into(), depth.deeper()?)?
        }
        Constant::Expr(op) => operation(module, op, ty, depth.deeper()?)?,
        _ => return None,
    };
    Some(Expression::Truncate(Box::new(whole), bits as u32))
}

/// The constant expression `op` of type `ty`, whose operands are at `depth`.
fn operation(module: &Module, op: &Op, ty: TypeId, depth: Depth<'_>) -> Option<Expression> {
    let operand = |value| expression(module, value, depth).map(Box::new);
    Some(match *op {
        Op::Cast { op: CastOp::AddrSpaceCast, value, .. } => {
            let from = module.types.addr_space(type_of(module, value)?)?;
            Expression::Cast(operand(value)?, [from, module.types.addr_space(ty)?])
        }
        Op::Cast {
            op: CastOp::PtrToInt | CastOp::IntToPtr | CastOp::BitCast | CastOp::Trunc | CastOp::ZExt,
            value,
            ..
        } => *operand(value)?,
        Op::Binary { op: BinaryOp::Add, lhs, rhs, .. } => {
            Expression::Sum(operand(lhs)?, operand(rhs)?)
        }
        Op::Binary { op: BinaryOp::Sub, lhs, rhs, .. } => {
            Expression::Difference(operand(lhs)?, operand(rhs)?)
        }
        Op::Gep { source, base, ref indices, .. } => {
            let mut address = *operand(base)?;
            let mut outer: Option<TypeId> = None;
            for &index in indices {
                let base = Box::new(address);
                let inner = match outer {
                    Some(structure) if matches!(module.types[structure], Type::Struct(_)) => {
                        let field = field_number(module, index)?;
                        let index =
                            Box::new(Expression::Number(module.field_offset(structure, field)?));
                        address = Expression::Element { base, index, index_bits: 64, stride: 1 };
                        module.types.member(structure, field)?
                    }
                    _ => {
                        let element =
                            outer.map_or(Some(source), |array| module.types.member(array, 0))?;
                        address = Expression::Element {
                            base,
                            index: operand(index)?,
                            index_bits: module.types.int_bits(type_of(module, index)?)?,
                            stride: module.alloc_size(element),
                        };
                        element
                    }
                };
                outer = Some(inner);
            }
            address
        }
        _ => return None,
    })
}

fn field_number(module: &Module, index: Value) -> Option<u64> {
    let Value::Const(id) = index else { return None };
    match &module.constants[id] {
        Constant::Zero => Some(0),
        Constant::Int(bits) => Some(bits.word(0)),
        _ => None,
    }
}
