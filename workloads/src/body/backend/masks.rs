//! Conditions and narrow values that phis carry. A condition lives in a lane mask, a scalar
//! register or the scalar condition code, and must be merged where lanes meet again.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{CastOp, IntPredicate, TypeId, Value};

use crate::body::{Body, Flow};

/// The width and number of the integers in a carried value.
const CARRIED: [(u32, u32); 10] =
    [(1, 1), (1, 1), (1, 1), (1, 1), (32, 1), (64, 1), (16, 1), (8, 4), (16, 2), (8, 3)];

impl Body<'_, '_> {
    /// A value of type `ty` for an edge: a constant, or one that is uniform, or any.
    fn incoming(&mut self, ty: TypeId) -> Value {
        let is_condition = self.width(ty) == 1;
        match self.dice.below(if is_condition { 4 } else { 10 }) {
            0 if is_condition => self.b.int(1, self.dice.below(2) as i64),
            0 => self.boundary(ty),
            1 if is_condition => self.condition(true),
            1 => self.uniform_value(ty),
            _ => self.small_tree(ty),
        }
    }

    /// What a carried value becomes in a block.
    fn updated(&mut self, old: Value) -> Value {
        let new = self.incoming(self.b.type_of(old));
        if self.dice.one_in(3) {
            return new;
        }
        self.b.binary(self.dice.pick(&[Xor, And, Or, Add]), old, new)
    }

    /// The `values` after one or two arms that change them, of which a lane takes at most one.
    fn through_branch(&mut self, values: &[Value]) -> Vec<Value> {
        let bit = self.int(1);
        let carried = values.iter().copied().find(|&value| self.b.type_of(value) == bit);
        let is_uniform = self.dice.one_in(3);
        let condition = match carried {
            Some(carried) if self.dice.one_in(3) => carried,
            _ => self.condition(is_uniform),
        };
        let head = self.b.block();
        let arms: Vec<_> = (0..self.dice.between(1, 2)).map(|_| self.b.add_block("bb")).collect();
        let join = self.b.add_block("bb");
        self.b.cond_br(condition, arms[0], arms.get(1).copied().unwrap_or(join));
        let mut edges = if arms.len() == 1 { vec![(head, values.to_vec())] } else { Vec::new() };
        let outer = self.pool.len();
        for arm in arms {
            self.b.move_to_end(arm);
            let changed = values.iter().map(|&value| self.updated(value)).collect();
            edges.push((arm, changed));
            self.b.br(join);
            self.pool.truncate(outer);
        }
        self.b.move_to_end(join);
        let phi = |(index, &value): (usize, &Value)| {
            let incoming: Vec<_> = edges.iter().map(|(from, all)| (*from, all[index])).collect();
            self.b.phi(self.b.type_of(value), &incoming)
        };
        values.iter().enumerate().map(phi).collect()
    }

    /// Values of the last round of a loop that changes `values`, which lanes may leave apart.
    fn through_loop(&mut self, values: &[Value]) -> Vec<Value> {
        let word = self.int(32);
        let limit = if self.dice.one_in(4) { self.uniform_value(word) } else { self.fresh(word) };
        let limit = self.below(limit, 4);
        let zero = self.b.int(32, 0);
        let before = self.b.block();
        let header = self.b.add_block("bb");
        self.b.br(header);
        self.b.move_to_end(header);
        let count = self.b.phi(word, &[(before, zero)]);
        let phi = |&value: &Value| self.b.phi(self.b.type_of(value), &[(before, value)]);
        let old: Vec<_> = values.iter().map(phi).collect();
        // It is uniform in the loop, and no longer so behind it.
        let is_odd = self.b.resize(CastOp::ZExt, count, 1);
        let new = if self.dice.one_in(2) {
            self.through_branch(&old)
        } else {
            old.iter().map(|&value| self.updated(value)).collect()
        };
        let next = self.b.binary_imm(Add, count, 1);
        let again = self.b.icmp(IntPredicate::Ult, count, limit);
        let latch = self.b.block();
        self.b.add_incoming(count, latch, next);
        let mut last = vec![self.dice.pick(&[is_odd, count, next])];
        for (old, new) in old.into_iter().zip(new) {
            self.b.add_incoming(old, latch, new);
            last.push(self.dice.pick(&[new, old]));
        }
        let exit = self.b.add_block("bb");
        self.b.cond_br(again, header, exit);
        self.b.move_to_end(exit);
        last
    }

    pub(in crate::body) fn carried_values(&mut self) {
        if self.flow == Flow::Tangled {
            return;
        }
        let mut values = Vec::new();
        for _ in 0..self.dice.between(1, 2) {
            let (bits, len) = self.dice.pick(&CARRIED);
            let ty = self.ints(bits, len);
            values.push(self.incoming(ty));
        }
        for _ in 0..self.dice.pick(&[1, 1, 2]) {
            values = match self.dice.one_in(2) {
                true => self.through_loop(&values),
                false => self.through_branch(&values),
            };
        }
        for mut value in values {
            if self.width(self.b.type_of(value)) == 1 {
                let word = self.int(32);
                let [first, second] = [self.any_value(word), self.boundary(word)];
                let extend = self.extension();
                let carry = self.b.resize(extend, value, 32);
                value = match self.dice.one_in(2) {
                    true => self.b.select(value, first, second),
                    false => self.b.binary(Add, first, carry),
                };
            }
            self.keep(value);
        }
    }
}
