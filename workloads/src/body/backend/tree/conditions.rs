//! Conditions and carries, and the nodes that use them.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{CastOp, IntPredicate, TypeId, Value};

use super::Family;
use crate::body::Body;

const OVERFLOWS: [&str; 8] = ["uadd", "usub", "uadd", "usub", "sadd", "ssub", "umul", "smul"];

impl Body<'_, '_> {
    /// A condition for each element of `like`, mostly on values of that type.
    pub(super) fn test(&mut self, like: TypeId) -> Value {
        let conditions = self.ints_like(like, 1);
        if self.dice.one_in(4)
            && let Some(earlier) = self.shared(conditions)
        {
            return self.maybe_not(earlier);
        }
        self.descend(|body| {
            if body.tree.room > 0 && body.dice.one_in(5) {
                let [lhs, rhs] = [body.test(like), body.test(like)];
                return body.any_logic(lhs, rhs);
            }
            match body.b.module.types.int_bits(like) {
                None if !body.dice.one_in(4) => body.float_test(like),
                Some(_) if !body.dice.one_in(4) => body.integer_test(like),
                _ => {
                    let bits = body.dice.pick(&[32, 32, 16, 64]);
                    let other = body.ints_like(like, bits);
                    body.integer_test(other)
                }
            }
        })
    }

    fn integer_test(&mut self, ty: TypeId) -> Value {
        let value = self.node(ty);
        match self.dice.below(8) {
            0 => self.b.resize(CastOp::ZExt, value, 1),
            1 | 2 => {
                let bit = 1 << self.position(self.width(ty).min(63));
                let masked = self.b.binary_imm(And, value, bit);
                let predicate = self.dice.pick(&[IntPredicate::Eq, IntPredicate::Ne]);
                self.b.icmp_imm(predicate, masked, self.dice.pick(&[0, bit]))
            }
            3 if self.tree.family == Family::Carries => self.with_overflow(value).1,
            // A carry, as C spells it.
            3 | 4 => {
                let other = self.node_or_constant(ty);
                let sum = self.b.binary(self.dice.pick(&[Add, Sub]), value, other);
                self.tree.nodes.push(sum);
                self.compare(sum, value)
            }
            _ => {
                let other = if self.dice.one_in(2) { self.boundary(ty) } else { self.node(ty) };
                self.compare(value, other)
            }
        }
    }

    /// An operation on `lhs` and a subtree, and whether it overflows. Later nodes may share both.
    fn with_overflow(&mut self, lhs: Value) -> (Value, Value) {
        let ty = self.b.type_of(lhs);
        let rhs = self.node_or_constant(ty);
        let conditions = self.ints_like(ty, 1);
        let pair = self.structure(vec![ty, conditions], false);
        // Wide products with overflow need a library.
        let names = if self.width(ty) > 64 { &OVERFLOWS[..6] } else { &OVERFLOWS };
        let name = format!("{}.with.overflow", self.dice.pick(names));
        let both = self.b.intrinsic(&name, &[ty], pair, &[lhs, rhs]);
        let [value, overflow] = [0, 1].map(|index| self.b.extract_value(both, &[index]));
        self.tree.nodes.extend([value, overflow]);
        (value, overflow)
    }

    pub(super) fn overflowing(&mut self, ty: TypeId) -> Value {
        let lhs = self.node(ty);
        let (value, overflow) = self.with_overflow(lhs);
        let other = self.node_or_constant(ty);
        if self.dice.one_in(3) {
            return self.b.select(overflow, other, value);
        }
        let carry = self.b.resize(CastOp::ZExt, overflow, self.width(ty));
        let sum = self.b.binary(self.dice.pick(&[Add, Sub]), other, carry);
        self.b.binary(self.dice.pick(&[Xor, Add, Sub]), sum, value)
    }

    pub(super) fn extended_test(&mut self, ty: TypeId) -> Value {
        let condition = self.test(ty);
        let extend = self.extension();
        self.b.resize(extend, condition, self.width(ty))
    }

    /// A value with a condition added to it, taken from it or masking it.
    pub(super) fn with_carry(&mut self, ty: TypeId) -> Value {
        let value = if self.dice.one_in(2) { self.sum(ty) } else { self.node(ty) };
        let carry = self.extended_test(ty);
        if self.dice.one_in(4) {
            let (sum, overflow) = self.with_overflow(carry);
            let overflow = self.b.resize(CastOp::ZExt, overflow, self.width(ty));
            return self.b.binary(Add, self.dice.pick(&[sum, value]), overflow);
        }
        self.b.binary(self.dice.pick(&[Add, Sub, Add, Sub, And, Or]), value, carry)
    }

    /// A `select` of the integer or float type `ty`.
    pub(super) fn choice(&mut self, ty: TypeId) -> Value {
        let scalar = self.b.module.types.scalar(ty);
        let tested = self.dice.pick(&[ty, scalar]);
        let condition = self.test(tested);
        let [if_true, if_false] = [self.node_or_constant(ty), self.node_or_constant(ty)];
        self.b.select(condition, if_true, if_false)
    }

    /// The conditions on a vector's elements, as the bits of one integer.
    pub(super) fn joined_tests(&mut self, ty: TypeId) -> Value {
        if self.len(ty) > 1 {
            return self.extended_test(ty);
        }
        let (bits, len) = self.dice.pick(&[(32, 2), (16, 2), (8, 4), (16, 4), (32, 3)]);
        let [tested, joined] = [self.ints(bits, len), self.int(len)];
        let conditions = self.test(tested);
        let joined = self.b.cast(CastOp::BitCast, conditions, joined);
        let extend = self.extension();
        self.b.resize(extend, joined, self.width(ty))
    }

    /// -1, 0 or 1, as one value is less than, equal to or greater than another.
    pub(super) fn three_way(&mut self, ty: TypeId) -> Value {
        if self.plan.llvm < 20 || self.width(ty) > 64 {
            return self.extended_test(ty);
        }
        let args = [self.node(ty), self.node_or_constant(ty)];
        self.b.intrinsic(self.dice.pick(&["ucmp", "scmp"]), &[ty, ty], ty, &args)
    }
}
