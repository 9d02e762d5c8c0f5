//! Integer and vector arithmetic that gives no poison and never divides by zero.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{CastOp, Flags, IntPredicate, Type, TypeId, Value};

use super::Body;

const TWO_OPERANDS: [&str; 8] =
    ["umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"];

/// Widths at which a backend changes its method, and their neighbours.
const WIDTHS: [u32; 12] = [8, 8, 16, 16, 24, 23, 25, 32, 31, 33, 12, 5];

impl Body<'_, '_> {
    pub(super) fn width(&self, ty: TypeId) -> u32 {
        self.b.module.types.int_bits(ty).expect("an integer type")
    }

    fn integers(&mut self) -> TypeId {
        let scalar = self.int_type();
        self.maybe_vector(scalar)
    }

    pub(super) fn arithmetic(&mut self) {
        let ty = self.integers();
        let lhs = self.value(ty);
        let bits = self.width(ty);
        let result = match self.dice.below(9) {
            0..3 => self.step(lhs),
            3 => {
                let amount = self.operand(ty);
                let amount = self.below(amount, bits.into());
                self.b.binary(self.dice.pick(&[Shl, LShr, AShr]), lhs, amount)
            }
            4 => {
                let rhs = self.operand(ty);
                let name = self.dice.pick(&TWO_OPERANDS);
                self.overloaded(name, &[lhs, rhs])
            }
            5 => {
                let rhs = self.operand(ty);
                let other = self.operand(ty);
                let condition = self.compare(lhs, rhs);
                self.b.select(condition, lhs, other)
            }
            6 => self.bit_operation(lhs),
            7 if self.dice.one_in(2) => self.target_operation(),
            _ => {
                // Operands of half the width cannot overflow.
                let lhs = self.narrow(ty, bits / 2, true);
                let rhs = self.narrow(ty, bits / 2, true);
                self.b.binary_with(self.dice.pick(&[Add, Sub, Mul]), Flags::NSW, lhs, rhs)
            }
        };
        self.keep(result);
    }

    /// One plain operation on the integers `value`.
    pub(super) fn step(&mut self, value: Value) -> Value {
        let operand = self.operand(self.b.type_of(value));
        self.b.binary(self.dice.pick(&[Add, Add, Sub, Xor, Xor, Mul, And, Or]), value, operand)
    }

    fn bit_operation(&mut self, value: Value) -> Value {
        let ty = self.b.type_of(value);
        let no_poison = self.b.int(1, 0);
        match self.dice.pick(&["ctpop", "bitreverse", "ctlz", "cttz", "abs", "fshl", "fshr"]) {
            name @ ("ctpop" | "bitreverse") => self.overloaded(name, &[value]),
            name @ ("fshl" | "fshr") => {
                let low = self.operand(ty);
                let amount = self.operand(ty);
                self.overloaded(name, &[value, low, amount])
            }
            name => self.overloaded(name, &[value, no_poison]),
        }
    }

    fn target_operation(&mut self) -> Value {
        let word = self.int(32);
        let first = self.value(word);
        let second = self.operand(word);
        match self.dice.pick(&["amdgcn.ubfe", "amdgcn.sbfe", "amdgcn.perm"]) {
            "amdgcn.perm" => {
                let selector = self.b.int(32, self.dice.bits() as i64 & 0x0f0f_0f0f);
                self.b.intrinsic("amdgcn.perm", &[], word, &[first, second, selector])
            }
            name => {
                let offset = self.below(second, 16);
                let width = self.dice.between(1, 16);
                let width = self.b.int(32, width as i64);
                self.overloaded(name, &[first, offset, width])
            }
        }
    }

    /// A value of type `ty` that a compiler can see to fit `bits` bits.
    fn narrow(&mut self, ty: TypeId, bits: u32, signed: bool) -> Value {
        let full = self.width(ty);
        if bits >= full {
            return self.value(ty);
        }
        if matches!(bits, 8 | 16 | 32) && !self.dice.one_in(4) {
            let scalar = self.int(bits);
            let narrow = self.shaped_like(ty, scalar);
            let value = if self.dice.one_in(4) { self.value(narrow) } else { self.fresh(narrow) };
            return self.b.resize(if signed { CastOp::SExt } else { CastOp::ZExt }, value, full);
        }
        let value = self.value(ty);
        match self.dice.below(2) {
            _ if signed => self.b.binary_imm(AShr, value, (full - bits).into()),
            0 => self.b.binary_imm(And, value, (1 << bits) - 1),
            _ => self.b.binary_imm(LShr, value, (full - bits).into()),
        }
    }

    /// Two operands that are often narrow, and the bits that the first needs as a signed number.
    fn narrow_pair(&mut self, ty: TypeId, signed: bool) -> (Value, Value, u32) {
        let bits = if self.dice.one_in(5) { 64 } else { self.dice.pick(&WIDTHS) };
        let other = if self.dice.one_in(4) { self.dice.pick(&WIDTHS) } else { bits };
        let signed = signed != self.dice.one_in(6);
        let lhs = self.narrow(ty, bits, signed);
        let rhs = self.narrow(ty, other, signed);
        (lhs, rhs, bits + u32::from(!signed))
    }

    pub(super) fn division(&mut self) {
        let ty = self.integers();
        let op = self.dice.pick(&[UDiv, SDiv, URem, SRem]);
        let signed = matches!(op, SDiv | SRem);
        let full = self.width(ty);
        let (lhs, rhs, bits) = self.narrow_pair(ty, signed);
        let one = self.b.int_like(lhs, 1);
        let divisor = match self.dice.below(8) {
            5 => self.b.int_like(lhs, self.dice.pick(&[3, 7, 10, 16, -2, 127, -100])),
            6 => {
                let amount = self.below(rhs, u64::from(full) / 2);
                self.b.binary(Shl, one, amount)
            }
            7 => {
                let condition = self.condition(false);
                let [first, second] = [3, -7].map(|value| self.b.int_like(lhs, value));
                self.b.select(condition, first, second)
            }
            _ => {
                let mut bad = self.b.icmp_imm(IntPredicate::Eq, rhs, 0);
                if signed && bits >= full {
                    let lowest = self.b.icmp_imm(IntPredicate::Eq, lhs, -1 << (full - 1));
                    bad = self.b.binary(Or, bad, lowest);
                }
                self.b.select(bad, one, rhs)
            }
        };
        let result = self.b.binary(op, lhs, divisor);
        self.keep(result);
        self.emit(result);
    }

    pub(super) fn narrow_product(&mut self) {
        let ty = self.integers();
        let signed = self.dice.one_in(2);
        let (lhs, rhs, _) = self.narrow_pair(ty, signed);
        let product = self.b.binary(Mul, lhs, rhs);
        self.keep(product);
    }

    pub(super) fn vector_operation(&mut self) {
        let scalar = self.int_type();
        let word = self.int(32);
        let len = self.dice.between(2, 4);
        let ty = self.intern(Type::Vector(scalar, len as u32));
        let vector = self.value(ty);
        let index = self.operand(word);
        let index = self.below(index, len);
        let result = match self.dice.below(3) {
            0 => self.b.extract_element(vector, index),
            1 => {
                let element = self.value(scalar);
                self.b.insert_element(vector, element, index)
            }
            _ => {
                let other = self.operand(ty);
                let mask = (0..len).map(|_| Some(self.dice.below(2 * len) as u32)).collect();
                self.b.shuffle(vector, other, mask)
            }
        };
        self.keep(result);
    }
}
