//! Random types and constants.

use amdsim_ir::{Bits, ConstId, Constant, FloatKind, StructType, Type, TypeId, Value};

use super::Body;
use crate::profile::Traits;

/// The most bytes in a random object.
const LARGEST_OBJECT: u64 = 64;

const FLOATS: [f64; 14] = [
    1.0,
    0.0,
    -0.0,
    -1.0,
    2.0,
    0.5,
    -0.5,
    3.0,
    -5.0,
    0.1,
    1e-40,
    1e30,
    f64::INFINITY,
    f64::NEG_INFINITY,
];

impl Body<'_, '_> {
    pub(super) fn int(&mut self, bits: u32) -> TypeId {
        self.b.module.types.int(bits)
    }

    pub(super) fn float(&mut self, kind: FloatKind) -> TypeId {
        self.intern(Type::Float(kind))
    }

    pub(super) fn intern(&mut self, ty: Type) -> TypeId {
        self.b.module.types.intern(ty)
    }

    pub(super) fn structure(&mut self, fields: Vec<TypeId>, packed: bool) -> TypeId {
        self.intern(Type::Struct(StructType { name: None, fields, packed, opaque: false }))
    }

    /// `scalar`, or a vector of it that is as long as `like`.
    pub(super) fn shaped_like(&mut self, like: TypeId, scalar: TypeId) -> TypeId {
        match self.b.module.types.vector_len(like) {
            Some(len) => self.intern(Type::Vector(scalar, len)),
            None => scalar,
        }
    }

    pub(super) fn maybe_vector(&mut self, scalar: TypeId) -> TypeId {
        if !self.sometimes(Traits::VECTORS, 3) {
            return scalar;
        }
        let len = self.dice.pick(&[2, 2, 3, 4]);
        self.intern(Type::Vector(scalar, len))
    }

    pub(super) fn int_type(&mut self) -> TypeId {
        let bits = self.dice.pick(&[32, 32, 32, 64, 16, 8]);
        self.int(bits)
    }

    pub(super) fn float_type(&mut self) -> TypeId {
        use FloatKind::{Double, Float, Half};
        let kind = self.dice.pick(&[Float, Float, Float, Half, Double]);
        self.float(kind)
    }

    /// A scalar or a vector.
    pub(super) fn data_type(&mut self) -> TypeId {
        let floats = self.dice.one_in(if self.has(Traits::FLOATS) { 2 } else { 6 });
        let scalar = if floats { self.float_type() } else { self.int_type() };
        self.maybe_vector(scalar)
    }

    /// The type of an object in memory.
    pub(super) fn object_type(&mut self) -> TypeId {
        let mut ty = self.data_type();
        for level in 0..if self.has(Traits::AGGREGATES) { self.dice.between(1, 3) } else { 1 } {
            let room = LARGEST_OBJECT / self.b.module.alloc_size(ty);
            let wider = if self.sometimes(Traits::AGGREGATES, 3) {
                let mut fields = vec![ty];
                for _ in 0..self.dice.between(1, 2) {
                    fields.push(if self.dice.one_in(2) { ty } else { self.data_type() });
                }
                fields.rotate_left(self.dice.below(2) as usize);
                let packed = self.dice.one_in(8);
                self.structure(fields, packed)
            } else if level == 0 && self.dice.one_in(10) {
                ty
            } else {
                let len = self.dice.pick(&[4, 2, 2, 3, 3, 8, 5, 1]).min(room);
                self.intern(Type::Array(ty, len))
            };
            if self.b.module.alloc_size(wider) <= LARGEST_OBJECT {
                ty = wider;
            }
        }
        ty
    }

    /// How many members a structure, array or vector has; 0 for any other type.
    pub(super) fn members(&self, ty: TypeId) -> u64 {
        match &self.b.module.types[ty] {
            Type::Vector(_, len) => u64::from(*len),
            Type::Array(_, len) => *len,
            Type::Struct(body) => body.fields.len() as u64,
            _ => 0,
        }
    }

    pub(super) fn member(&self, ty: TypeId, index: u64) -> TypeId {
        self.b.module.types.member(ty, index).expect("a type with members")
    }

    pub(super) fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.b.module.types[ty], Type::Array(..) | Type::Struct(_))
    }

    /// The bytes of a type that are not padding.
    fn data_bytes(&self, ty: TypeId) -> u64 {
        if !self.is_aggregate(ty) {
            return self.b.module.store_size(ty);
        }
        (0..self.members(ty)).map(|index| self.data_bytes(self.member(ty, index))).sum()
    }

    /// Whether a store of this type defines all the bytes that it covers.
    pub(super) fn is_dense(&self, ty: TypeId) -> bool {
        self.data_bytes(ty) == self.b.module.store_size(ty)
    }

    /// `value`, in every element of the float type `ty`.
    pub(super) fn float_constant(&mut self, ty: TypeId, value: f64) -> Value {
        let scalar = self.b.module.types.scalar(ty);
        let bits = match self.b.module.types[scalar] {
            Type::Float(FloatKind::Half) => half::f16::from_f64(value).to_bits().into(),
            Type::Float(FloatKind::Bfloat) => half::bf16::from_f64(value).to_bits().into(),
            Type::Float(FloatKind::Float) => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        };
        let element = self.b.module.constants.intern(scalar, Constant::Float(Bits::from(bits)));
        match self.b.module.types.vector_len(ty) {
            Some(len) => self.b.constant(ty, Constant::Aggregate(vec![element; len as usize])),
            None => element.into(),
        }
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> ConstId {
        match self.b.module.types[ty] {
            Type::Int(bits) => {
                let value = match self.dice.below(4) {
                    0 | 1 => self.dice.between(1, 17) as i64,
                    2 => {
                        let power = 1_i64 << self.dice.below(bits.min(64).into());
                        self.dice.pick(&[power, power.wrapping_sub(1), power.wrapping_neg()])
                    }
                    _ => self.dice.bits() as i64,
                };
                self.b.module.int(bits, value)
            }
            Type::Float(_) => {
                let value = if self.dice.one_in(12) { f64::NAN } else { self.dice.pick(&FLOATS) };
                let Value::Const(constant) = self.float_constant(ty, value) else { unreachable!() };
                constant
            }
            _ => {
                let indices = 0..self.members(ty);
                let members = indices.map(|index| self.constant(self.member(ty, index))).collect();
                self.b.module.constants.intern(ty, Constant::Aggregate(members))
            }
        }
    }
}
