//! Many values that are live at once, so that registers are split, copied and spilled.

use amdsim_ir::{Access, Attribute, BinaryOp, Op, TypeId, Value};

use crate::body::{Body, Flow, ROW_ALIGN};
use crate::profile::Traits;

/// What needs more registers than the lowest limits leave.
const NEED_REGISTERS: Traits =
    Traits::CALLS.union(Traits::INDIRECT_CALLS).union(Traits::STACK).union(Traits::SIGNATURE);

const VOLATILE: Access = Access { align: Some(ROW_ALIGN), volatile: true, atomic: None };

impl Body<'_, '_> {
    pub(super) fn volatile_load(&mut self, ty: TypeId, ptr: Value) -> Value {
        self.b.insert(Op::Load { ptr, access: VOLATILE }, ty).into()
    }

    pub(super) fn volatile_store(&mut self, value: Value, ptr: Value) {
        let void = self.b.module.types.void();
        self.b.insert(Op::Store { value, ptr, access: VOLATILE }, void);
    }

    /// Loads many values, writes another statement, and only then stores them. The accesses are
    /// volatile, so that the compiler cannot shorten the values' lives.
    pub(in crate::body) fn live_values(&mut self) {
        if !self.is_kernel() || self.flow == Flow::Tangled {
            return;
        }
        let word = self.int(32);
        let mut live = Vec::new();
        for _ in 0..self.dice.between(5, 10) {
            let len = self.dice.pick(&[4, 8, 8, 3, 2, 1]);
            let ty = self.ints(32, len);
            let slot = self.input_bytes(4 * u64::from(len));
            live.push(self.volatile_load(ty, slot));
        }
        let mut scalars = Vec::new();
        let seed = self.value(word);
        for _ in 0..self.dice.pick(&[0, 0, 12, 24]) {
            let value = self.b.binary_imm(BinaryOp::Mul, seed, 2 * scalars.len() as i64 + 3);
            scalars.push(self.lane_read("amdgcn.readfirstlane", &[value]));
        }
        self.limit_registers();
        match self.dice.below(3) {
            0 => self.carried_values(),
            _ => self.branches(),
        }
        while !live.is_empty() {
            let value = live.swap_remove(self.dice.below(live.len() as u64) as usize);
            let size = self.b.module.store_size(self.b.type_of(value));
            let offset = self.plan.output_row.take(size, ROW_ALIGN);
            let slot = self.offset(self.output, offset);
            self.volatile_store(value, slot);
        }
        if let Some(sum) = scalars.into_iter().rev().reduce(|sum, value| self.mix(sum, value)) {
            self.keep(sum);
        }
    }

    fn limit_registers(&mut self) {
        let limits = match self.has(NEED_REGISTERS) {
            true => vec![("amdgpu-waves-per-eu", "8")],
            false => vec![
                ("amdgpu-num-vgpr", self.dice.pick(&["32", "24", "40"])),
                ("amdgpu-num-sgpr", self.dice.pick(&["40", "32", "48"])),
            ],
        };
        for (key, value) in limits {
            self.b.function_mut().attributes.set(Attribute::String(key.into(), value.into()));
        }
    }
}
