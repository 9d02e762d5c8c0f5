//! Nodes of logic, shifts and arithmetic, at any width and on vectors too. None gives poison.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{CastOp, Flags, IntPredicate, TypeId, Value};

use crate::body::Body;

/// The mask of the low `bits` bits, or of 63 if those are more.
pub(super) fn low_bits(bits: u32) -> i64 {
    i64::MAX >> (63 - bits.min(63))
}

impl Body<'_, '_> {
    pub(super) fn maybe_not(&mut self, value: Value) -> Value {
        if self.dice.one_in(5) { self.b.binary_imm(Xor, value, -1) } else { value }
    }

    pub(super) fn any_logic(&mut self, lhs: Value, rhs: Value) -> Value {
        let rhs = self.maybe_not(rhs);
        let result = self.b.binary(self.dice.pick(&[And, Or, Xor]), lhs, rhs);
        self.maybe_not(result)
    }

    pub(super) fn logic(&mut self, ty: TypeId) -> Value {
        let [lhs, rhs] = [self.node(ty), self.node(ty)];
        self.any_logic(lhs, rhs)
    }

    /// Several steps of logic on three values and on the earlier steps.
    pub(super) fn logic_of_three(&mut self, ty: TypeId) -> Value {
        let mut values = vec![self.node(ty), self.node_or_constant(ty), self.leaf(ty)];
        let mut result = values[0];
        for _ in 0..self.dice.between(2, 5) {
            let mut other = self.dice.pick(&values);
            if self.dice.one_in(3) {
                let third = self.dice.pick(&values);
                other = self.any_logic(other, third);
            }
            result = self.any_logic(other, result);
            values.push(result);
        }
        result
    }

    pub(super) fn masked(&mut self, ty: TypeId) -> Value {
        let [value, mask] = [self.node(ty), self.boundary(ty)];
        self.b.binary(self.dice.pick(&[And, And, Or, Xor]), value, mask)
    }

    pub(super) fn constant_shift(&mut self, ty: TypeId) -> Value {
        let [value, amount] = [self.node(ty), self.shift_amount(ty)];
        self.b.binary(self.dice.pick(&[Shl, LShr, AShr]), value, amount)
    }

    /// A subtree that integers of type `ty` can be shifted by, with some of its bits known.
    fn variable_amount(&mut self, ty: TypeId) -> Value {
        let range = 1_i64 << self.width(ty).ilog2();
        let value = self.node(ty);
        let mask = self.dice.pick(&[range - 1, range - 1, range / 2 - 1, (range - 1) & !7]);
        let amount = self.b.binary_imm(And, value, mask);
        match self.dice.below(6) {
            4 => self.b.binary_imm(Or, amount, range / 2),
            5 => {
                let last = self.b.int_like(amount, range - 1);
                self.b.binary(Sub, last, amount)
            }
            _ => amount,
        }
    }

    pub(super) fn variable_shift(&mut self, ty: TypeId) -> Value {
        let [value, amount] = [self.node_or_constant(ty), self.variable_amount(ty)];
        self.b.binary(self.dice.pick(&[Shl, LShr, AShr]), value, amount)
    }

    pub(super) fn bit_field(&mut self, ty: TypeId) -> Value {
        let value = self.node(ty);
        let [first, second] = [(); 2].map(|()| {
            if self.dice.one_in(4) { self.variable_amount(ty) } else { self.shift_amount(ty) }
        });
        let right = self.dice.pick(&[LShr, AShr]);
        if self.dice.one_in(2) {
            let raised = self.b.binary(Shl, value, first);
            return self.b.binary(right, raised, self.dice.pick(&[first, second]));
        }
        let one = self.b.int_like(value, 1);
        let power = self.b.binary(Shl, one, second);
        let mask = self.b.binary_imm(Add, power, -1);
        let lowered = self.b.binary(right, value, first);
        self.b.binary(And, lowered, mask)
    }

    /// The bits of one value where a mask is set, and of another elsewhere.
    pub(super) fn bit_insert(&mut self, ty: TypeId) -> Value {
        let [mask, set, clear] = [self.node_or_constant(ty), self.node(ty), self.node(ty)];
        if self.dice.one_in(2) {
            let differing = self.b.binary(Xor, set, clear);
            let changes = self.b.binary(And, differing, mask);
            return self.b.binary(Xor, changes, clear);
        }
        let inverse = self.b.binary_imm(Xor, mask, -1);
        let parts = [self.b.binary(And, set, mask), self.b.binary(And, clear, inverse)];
        self.b.binary(self.dice.pick(&[Or, Or, Add, Xor]), parts[0], parts[1])
    }

    pub(super) fn funnel_shift(&mut self, ty: TypeId) -> Value {
        let high = self.node(ty);
        let low = if self.dice.one_in(3) { high } else { self.node_or_constant(ty) };
        let amount = if self.dice.one_in(2) { self.shift_amount(ty) } else { self.node(ty) };
        let name = self.dice.pick(&["fshl", "fshr"]);
        self.overloaded(name, &[high, low, amount])
    }

    pub(super) fn bit_count(&mut self, ty: TypeId) -> Value {
        let value = self.node(ty);
        let bits = self.width(ty);
        match self.dice.pick(&["ctpop", "bitreverse", "bswap", "ctlz", "cttz", "ctlz", "cttz"]) {
            "bswap" if !bits.is_multiple_of(16) => value,
            name @ ("ctlz" | "cttz") => {
                let is_guarded = self.dice.one_in(2);
                let zero_is_poison = self.b.int(1, (is_guarded && self.dice.one_in(2)).into());
                let count = self.overloaded(name, &[value, zero_is_poison]);
                if !is_guarded {
                    return count;
                }
                let for_zero = self.b.int_like(value, self.dice.pick(&[-1, -1, 0, bits.into()]));
                let is_zero = self.b.icmp_imm(IntPredicate::Eq, value, 0);
                self.b.select(is_zero, for_zero, count)
            }
            name => self.overloaded(name, &[value]),
        }
    }

    pub(super) fn sum(&mut self, ty: TypeId) -> Value {
        let mut terms = [self.node(ty), self.node_or_constant(ty)];
        terms.rotate_left(self.dice.below(2) as usize);
        self.b.binary(self.dice.pick(&[Add, Add, Sub]), terms[0], terms[1])
    }

    /// An operation with a flag that its operands make true.
    pub(super) fn promised(&mut self, ty: TypeId) -> Value {
        let [lhs, rhs] = [self.node(ty), self.node_or_constant(ty)];
        let (op, flags, shift) = self.dice.pick(&[
            (Add, Flags::NUW, LShr),
            (Add, Flags::NSW, AShr),
            (Sub, Flags::NSW, AShr),
        ]);
        if self.plan.llvm >= 18 && self.dice.one_in(3) {
            let mask = self.boundary(ty);
            let inverse = self.b.binary_imm(Xor, mask, -1);
            let parts = [self.b.binary(And, lhs, mask), self.b.binary(And, rhs, inverse)];
            return self.b.binary_with(Or, Flags::DISJOINT, parts[0], parts[1]);
        }
        let [lhs, rhs] = [lhs, rhs].map(|value| self.b.binary_imm(shift, value, 1));
        self.b.binary_with(op, flags, lhs, rhs)
    }

    /// A subtree of another width, extended or truncated.
    pub(super) fn resized(&mut self, ty: TypeId) -> Value {
        let bits = self.width(ty);
        let widths: &[u32] = match self.len(ty) {
            1 if self.dice.one_in(8) => &[24, 48, 4, 12, 33, 128],
            1 => &[8, 16, 32, 64],
            _ => &[8, 16, 32],
        };
        let others = widths.iter().copied().filter(|&other| other != bits);
        let other = self.dice.among(others).unwrap_or(32);
        let source = self.ints_like(ty, other);
        let mut value = self.node(source);
        if other > bits && self.dice.one_in(2) {
            let amount = self.dice.pick(&[other - bits, other / 2]);
            value = self.b.binary_imm(self.dice.pick(&[LShr, AShr]), value, amount.into());
        }
        let extend = self.extension();
        self.b.resize(extend, value, bits)
    }

    pub(super) fn saturating(&mut self, ty: TypeId) -> Value {
        let operands = [self.node(ty), self.node_or_constant(ty)];
        let name = self.dice.pick(&["uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"]);
        self.overloaded(name, &operands)
    }

    pub(super) fn extremum(&mut self, ty: TypeId) -> Value {
        let mut result = self.node(ty);
        for _ in 0..self.dice.between(1, 2) {
            let other = self.node_or_constant(ty);
            let name = self.dice.pick(&["umin", "umax", "smin", "smax"]);
            result = self.overloaded(name, &[result, other]);
        }
        result
    }

    /// A value between two bounds, or the median of three.
    pub(super) fn clamped(&mut self, ty: TypeId) -> Value {
        let value = self.node(ty);
        let [min, max] = self.dice.pick(&[["smin", "smax"], ["umin", "umax"], ["umin", "smax"]]);
        let top = low_bits(self.position(self.width(ty)));
        let bottom = self.dice.pick(&[0, !top]);
        let (low, high) = match self.dice.below(4) {
            0 | 1 => (self.b.int_like(value, bottom), self.b.int_like(value, top)),
            2 => (self.boundary(ty), self.boundary(ty)),
            _ => {
                let [second, third] = [self.node(ty), self.node(ty)];
                let less = self.overloaded(min, &[value, second]);
                let greater = self.overloaded(max, &[value, second]);
                let middle = self.overloaded(min, &[greater, third]);
                return self.overloaded(max, &[less, middle]);
            }
        };
        let mut steps = [(max, low), (min, high)];
        steps.rotate_left(self.dice.below(2) as usize);
        steps.iter().fold(value, |value, &(name, bound)| self.overloaded(name, &[value, bound]))
    }

    /// The distance between two values, or their mean.
    pub(super) fn difference(&mut self, ty: TypeId) -> Value {
        let pair = [self.node(ty), self.node_or_constant(ty)];
        match self.dice.below(4) {
            0 => {
                let names = self.dice.pick(&[["umax", "umin"], ["smax", "smin"]]);
                let [high, low] = names.map(|name| self.overloaded(name, &pair));
                self.b.binary(Sub, high, low)
            }
            1 => {
                let both = self.b.binary(And, pair[0], pair[1]);
                let either = self.b.binary(Xor, pair[0], pair[1]);
                let half = self.b.binary_imm(self.dice.pick(&[LShr, AShr]), either, 1);
                self.b.binary(Add, both, half)
            }
            _ => {
                let difference = self.b.binary(Sub, pair[0], pair[1]);
                let no_poison = self.b.int(1, 0);
                self.overloaded("abs", &[difference, no_poison])
            }
        }
    }

    pub(super) fn constant_division(&mut self, ty: TypeId) -> Value {
        if !(8..=64).contains(&self.width(ty)) {
            return self.sum(ty);
        }
        let value = self.node(ty);
        let divisor = self.dice.pick(&[3, 7, 2, 8, 6, 127, -2, -3, -128, 10]);
        self.b.binary_imm(self.dice.pick(&[UDiv, SDiv, URem, SRem]), value, divisor)
    }

    /// Two subtrees of half the width, side by side.
    pub(super) fn joined_halves(&mut self, ty: TypeId) -> Value {
        let bits = self.width(ty);
        if bits < 16 || !bits.is_power_of_two() {
            return self.sum(ty);
        }
        let half = self.ints_like(ty, bits / 2);
        let halves = [self.node_or_constant(half), self.node(half)];
        let extend = self.dice.pick(&[CastOp::ZExt, CastOp::ZExt, CastOp::ZExt, CastOp::SExt]);
        let [high, low] = halves.map(|value| self.b.resize(extend, value, bits));
        let high = self.b.binary_imm(Shl, high, (bits / 2).into());
        self.b.binary(self.dice.pick(&[Or, Or, Add]), high, low)
    }
}
