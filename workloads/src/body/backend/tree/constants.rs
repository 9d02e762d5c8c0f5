//! Constants at the boundaries of fields, of inline operands and of number formats.

use amdsim_ir::{Constant, TypeId, Value};

use crate::body::Body;

const FLOATS: [f64; 22] = [
    0.0,
    -0.0,
    0.0,
    -0.0,
    1.0,
    -1.0,
    1.0,
    0.5,
    -0.5,
    2.0,
    -2.0,
    4.0,
    -4.0,
    3.0,
    255.0,
    65504.0,
    // The inline constant 1 / (2 pi), its negation, and a denormal of `half` and of `float`.
    0.159_154_943_091_895_32,
    -0.159_154_943_091_895_32,
    6e-8,
    1e-40,
    f64::INFINITY,
    f64::NEG_INFINITY,
];

/// The bits of inline float constants, which an integer operand may be encoded as.
const INLINE_FLOATS: [i64; 7] =
    [0x3c00, 0x4000, 0x3f80, 0x3f80_0000, 0xc000_0000, 0x3c00_3c00, 0x3ff0 << 48];

impl Body<'_, '_> {
    /// A constant of type `ty`, whose elements are often all the same.
    fn elementwise(&mut self, ty: TypeId, element: impl Fn(&mut Self) -> Value) -> Value {
        let first = element(self);
        let Some(len) = self.b.module.types.vector_len(ty) else { return first };
        let is_splat = !self.dice.one_in(3);
        let mut elements = Vec::new();
        for _ in 0..len {
            if let Value::Const(constant) = if is_splat { first } else { element(self) } {
                elements.push(constant);
            }
        }
        self.b.constant(ty, Constant::Aggregate(elements))
    }

    /// A constant of the integer or float type `ty`.
    pub(in crate::body::backend) fn boundary(&mut self, ty: TypeId) -> Value {
        let scalar = self.b.module.types.scalar(ty);
        self.elementwise(ty, |body| match body.b.module.types.int_bits(scalar) {
            Some(bits) => {
                let value = body.boundary_bits(bits.min(64));
                body.b.int(bits, value)
            }
            None => {
                let value = if body.dice.one_in(40) { f64::NAN } else { body.dice.pick(&FLOATS) };
                body.float_constant(scalar, value)
            }
        })
    }

    fn boundary_bits(&mut self, bits: u32) -> i64 {
        let power = 1_i64 << self.position(bits);
        match self.dice.below(12) {
            0 | 1 => self.dice.pick(&[1, 0, -1, 2, 1, -1, 3, 64, 65, -16, -17]),
            2 | 3 => power.wrapping_sub(1),
            4 => power,
            5 => power.wrapping_neg(),
            6 => power.wrapping_sub(1) << self.position(bits),
            7 | 8 => {
                let bytes = [(); 8].map(|()| self.dice.pick(&[0, 0xff]));
                i64::from_le_bytes(bytes)
            }
            9 => (-1_i64 << (bits - 1)).wrapping_add(self.dice.pick(&[0, -1, 1])),
            10 if self.dice.one_in(2) => self.dice.pick(&INLINE_FLOATS),
            10 => !power,
            _ => self.dice.bits() as i64,
        }
    }

    /// A bit's number below `bits`, often at the edge of a byte.
    pub(super) fn position(&mut self, bits: u32) -> u32 {
        let edge = 8 * self.dice.between(1, u64::from(bits.div_ceil(8))) as u32;
        let position = match self.dice.below(8) {
            0..3 if edge < bits => edge,
            0 | 1 => bits / 2,
            2 | 3 => edge - 1,
            4 => bits - 1,
            _ => self.dice.below(bits.into()) as u32,
        };
        position.min(bits - 1)
    }

    /// A constant that integers of type `ty` can be shifted by.
    pub(super) fn shift_amount(&mut self, ty: TypeId) -> Value {
        let bits = self.width(ty);
        self.elementwise(ty, |body| {
            let position = body.position(bits);
            body.b.int(bits, position.into())
        })
    }
}
