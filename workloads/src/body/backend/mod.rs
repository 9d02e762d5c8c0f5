//! Constructs that provoke instruction selection and the passes on machine code.

mod addresses;
mod masks;
mod matrices;
mod pressure;
mod stack;
mod tree;
mod waves;

use amdsim_ir::{BinaryOp, CastOp, TypeId, Value};

pub(super) use self::tree::{Family, Tree};
use super::Body;

impl Body<'_, '_> {
    /// The type of `len` elements, which is a scalar if there is one.
    fn several(&mut self, scalar: TypeId, len: u32) -> TypeId {
        if len == 1 { scalar } else { self.intern(amdsim_ir::Type::Vector(scalar, len)) }
    }

    fn ints(&mut self, bits: u32, len: u32) -> TypeId {
        let scalar = self.int(bits);
        self.several(scalar, len)
    }

    fn extension(&mut self) -> CastOp {
        self.dice.pick(&[CastOp::ZExt, CastOp::SExt])
    }

    /// `sum` and the integer `value`, mixed into a word that depends on their order.
    fn mix(&mut self, sum: Value, value: Value) -> Value {
        let extend = self.extension();
        let word = self.b.resize(extend, value, 32);
        let tripled = self.b.binary_imm(BinaryOp::Mul, sum, 3);
        self.b.binary(BinaryOp::Add, tripled, word)
    }
}
