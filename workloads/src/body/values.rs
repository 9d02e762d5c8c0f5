//! Where operands come from and where results go.

use amdsim_ir::{BinaryOp, CastOp, Flags, IntPredicate, Op, Type, TypeId, Value};

use super::{Body, Known};

/// The alignment of a work-item's rows.
pub(crate) const ROW_ALIGN: u64 = 4;

const PREDICATES: [IntPredicate; 8] = {
    use IntPredicate::*;
    [Slt, Ult, Sgt, Ugt, Sle, Uge, Eq, Ne]
};

impl Body<'_, '_> {
    /// Makes `value` a result and an operand of later code.
    pub(super) fn keep(&mut self, value: Value) {
        let calm = self.is_uniform(value);
        self.keep_as(value, calm);
    }

    pub(super) fn keep_as(&mut self, mut value: Value, calm: bool) {
        let mut ty = self.b.type_of(value);
        while self.is_aggregate(ty) {
            let index = self.dice.below(self.members(ty));
            value = self.b.extract_value(value, &[index as u32]);
            ty = self.member(ty, index);
        }
        self.pool.push(Known { value, ty, calm });
        self.results.push(value);
    }

    /// Stores `value` in the work-item's row of results.
    pub(super) fn emit(&mut self, mut value: Value) {
        if self.b.module.types.int_bits(self.b.type_of(value)) == Some(1) {
            value = self.b.resize(CastOp::ZExt, value, 8);
        }
        let size = self.b.module.store_size(self.b.type_of(value));
        let align = size.next_power_of_two().min(ROW_ALIGN);
        let offset = self.plan.output_row.take(size, align);
        let slot = self.offset(self.output, offset);
        self.b.store(value, slot, align);
    }

    /// The address of `size` fresh bytes in the work-item's row of inputs.
    pub(super) fn input_bytes(&mut self, size: u64) -> Value {
        let offset = self.plan.input_row.take(size, ROW_ALIGN);
        self.offset(self.input, offset)
    }

    /// A value that differs between work-items and depends on nothing else.
    pub(super) fn fresh(&mut self, ty: TypeId) -> Value {
        let slot = self.input_bytes(self.b.module.store_size(ty));
        let value = self.b.load(ty, slot, ROW_ALIGN);
        self.pool.push(Known { value, ty, calm: false });
        value
    }

    pub(super) fn offset(&mut self, base: Value, bytes: u64) -> Value {
        let bytes = self.b.int(32, bytes as i64);
        self.b.ptr_add(Flags::INBOUNDS, base, bytes)
    }

    /// A value of type `ty` that is seldom a constant.
    pub(super) fn value(&mut self, ty: TypeId) -> Value {
        if self.is_aggregate(ty) {
            let constant = self.constant(ty);
            let index = self.dice.below(self.members(ty));
            let member = self.value(self.member(ty, index));
            return self.b.insert_value(constant.into(), member, &[index as u32]);
        }
        let found = if self.dice.one_in(4) { None } else { self.pooled(ty, |_, _| true) };
        found.unwrap_or_else(|| self.fresh(ty))
    }

    /// A value of type `ty` that is often a constant.
    pub(super) fn operand(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(3) { self.constant(ty).into() } else { self.value(ty) }
    }

    /// A value that all work-items of a group agree on.
    pub(super) fn uniform_value(&mut self, ty: TypeId) -> Value {
        self.update_uniform();
        let found = self.pooled(ty, |body, known| body.was_uniform(known.value));
        match found {
            Some(value) if !self.dice.one_in(4) => value,
            _ if self.is_kernel() => self.scalar_argument(ty),
            _ => self.constant(ty).into(),
        }
    }

    /// A value that is uniform, or looks it.
    pub(super) fn calm_value(&mut self, ty: TypeId) -> Value {
        self.pooled(ty, |_, known| known.calm).unwrap_or_else(|| self.uniform_value(ty))
    }

    /// A value that is calm half of the time.
    pub(super) fn any_value(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(2) { self.calm_value(ty) } else { self.value(ty) }
    }

    /// A `wanted` value of the pool, converted to `ty` if it is an integer of another width.
    fn pooled(&mut self, ty: TypeId, wanted: impl Fn(&Self, &Known) -> bool) -> Option<Value> {
        let types = &self.b.module.types;
        let width = |ty| if let Type::Int(bits @ 2..) = types[ty] { Some(bits) } else { None };
        let suits = |known: &Known| known.ty == ty || width(ty).and(width(known.ty)).is_some();
        let suiting = self.pool.iter().filter(|known| suits(known) && wanted(self, known));
        let (values, bits): (Vec<_>, _) = (suiting.map(|known| known.value).collect(), width(ty));
        let value = self.dice.among_recent(values.into_iter())?;
        let extend = self.dice.pick(&[CastOp::ZExt, CastOp::SExt]);
        Some(bits.map_or(value, |bits| self.b.resize(extend, value, bits)))
    }

    /// `value`, brought into the range from 0 to `count - 1`.
    pub(super) fn below(&mut self, value: Value, count: u64) -> Value {
        if count.is_power_of_two() {
            return self.b.binary_imm(BinaryOp::And, value, count as i64 - 1);
        }
        self.b.binary_imm(BinaryOp::URem, value, count as i64)
    }

    pub(super) fn compare(&mut self, lhs: Value, rhs: Value) -> Value {
        let predicate = self.dice.pick(&PREDICATES);
        self.b.icmp(predicate, lhs, rhs)
    }

    /// A condition that should come out both ways.
    pub(super) fn condition(&mut self, uniform: bool) -> Value {
        let word = self.int(32);
        let bit = self.int(1);
        let value = match self.dice.below(4) {
            _ if uniform => self.uniform_value(word),
            0 | 1 => self.fresh(word),
            2 => self.value(word),
            _ => self.calm_value(word),
        };
        match self.dice.below(4) {
            0 => self.b.cast(CastOp::Trunc, value, bit),
            1 if !uniform => {
                let other = self.fresh(word);
                self.compare(value, other)
            }
            _ => {
                let mask = 1 << self.dice.below(3);
                let masked = self.b.binary_imm(BinaryOp::And, value, mask);
                self.b.icmp_imm(IntPredicate::Eq, masked, 0)
            }
        }
    }

    /// Whether all work-items of a group are sure to get the same value.
    pub(super) fn is_uniform(&mut self, value: Value) -> bool {
        self.update_uniform();
        self.was_uniform(value)
    }

    fn was_uniform(&self, value: Value) -> bool {
        match value {
            Value::Inst(inst) => self.uniform.get(inst.as_u32() as usize) == Some(&true),
            Value::Param(_) => self.is_kernel(),
            Value::Const(_) => true,
        }
    }

    fn update_uniform(&mut self) {
        for index in self.uniform.len()..self.b.function().inst_bound() {
            let op = &self.b.function()[amdsim_ir::InstId::from_u32(index as u32)].op;
            let is_pure = matches!(
                op,
                Op::Binary { .. }
                    | Op::Cast { .. }
                    | Op::ICmp { .. }
                    | Op::Select { .. }
                    | Op::ExtractElement { .. }
                    | Op::ExtractValue { .. }
            );
            let uniform = is_pure && op.operands().iter().all(|&value| self.was_uniform(value));
            self.uniform.push(uniform);
        }
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument, and returns that.
    pub(super) fn overloaded(&mut self, name: &str, args: &[Value]) -> Value {
        let ty = self.b.type_of(args[0]);
        self.b.intrinsic(name, &[ty], ty, args)
    }
}
