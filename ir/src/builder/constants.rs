//! Constants and metadata for new code.

use super::Builder;
use crate::{
    Bits, ConstId, Constant, MdId, MdNode, MdOperand, Module, Symbol, Type, TypeId, Value,
};

impl Module {
    /// The constant of type `ty` with all bits zero.
    pub fn zero(&mut self, ty: TypeId) -> ConstId {
        let constant = match self.types[ty] {
            Type::Int(_) => Constant::Int(Bits::default()),
            Type::Float(_) => Constant::Float(Bits::default()),
            _ => Constant::Zero,
        };
        self.constants.intern(ty, constant)
    }

    /// A new metadata node that lists these integers, each of `bits` bits.
    pub fn md_ints(&mut self, bits: u32, values: &[i64]) -> MdId {
        let operand = |&value| MdOperand::Value(self.int(bits, value).into());
        let operands = values.iter().map(operand).collect();
        self.metadata.push(MdNode::tuple(operands))
    }
}

impl Builder<'_> {
    /// The integer `value`, sign-extended or truncated to `bits` bits.
    pub fn int(&mut self, bits: u32, value: i64) -> Value {
        self.module.int(bits, value).into()
    }

    /// The integer `value` at the type of `like`; in every element, if that is a vector.
    ///
    /// # Panics
    /// If `like` is not made of integers.
    pub fn int_like(&mut self, like: Value, value: i64) -> Value {
        let ty = self.type_of(like);
        let bits = self.module.types.int_bits(ty).expect("an integer type");
        let scalar = self.module.int(bits, value);
        match self.module.types.vector_len(ty) {
            Some(len) => self.constant(ty, Constant::Aggregate(vec![scalar; len as usize])),
            None => scalar.into(),
        }
    }

    /// Any constant.
    pub fn constant(&mut self, ty: TypeId, constant: Constant) -> Value {
        self.module.constants.intern(ty, constant).into()
    }

    /// `poison`.
    pub fn poison(&mut self, ty: TypeId) -> Value {
        self.constant(ty, Constant::Poison)
    }

    /// Zero, `null` or `zeroinitializer`.
    pub fn zero(&mut self, ty: TypeId) -> Value {
        self.module.zero(ty).into()
    }

    /// The address of a symbol.
    pub fn address_of(&mut self, symbol: Symbol) -> Value {
        self.module.address_of(symbol).into()
    }
}
