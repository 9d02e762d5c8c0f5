//! Whole-wave mode: the instructions that run with all lanes on, and what they find there.

use amdsim_ir::{InstId, Op, Value};
use rustc_hash::FxHashSet;

use super::function::Body;
use crate::effects::Effects;
use crate::emit::{Lowered, Regs};

impl Body<'_, '_> {
    /// The instructions that compute an operand of `llvm.amdgcn.strict.wwm`, back to where its
    /// inactive lanes were set.
    pub(super) fn whole_wave_slice(&self) -> FxHashSet<InstId> {
        let is_root = |&inst: &InstId| {
            matches!(self.intrinsic_of(inst), Some("amdgcn.strict.wwm" | "amdgcn.wwm"))
        };
        let computes = |inst: InstId| match &self.function[inst].op {
            Op::Call(_) => {
                let sets_inactive = matches!(
                    self.intrinsic_of(inst),
                    Some("amdgcn.set.inactive" | "amdgcn.set.inactive.chain.arg")
                );
                let impure = Effects::READS | Effects::WRITES | Effects::EVENT;
                !sets_inactive
                    && self
                        .intrinsic_effects(inst)
                        .is_some_and(|effects| !effects.intersects(impure))
            }
            Op::Binary { op, .. } => !crate::emit::can_trap(*op),
            op => {
                !matches!(op, Op::Phi { .. } | Op::Load { .. } | Op::Alloca { .. })
                    && !self.has_effect(inst)
            }
        };
        let mut slice = FxHashSet::default();
        let mut work = Vec::from_iter(self.function.all_insts().filter(is_root));
        while let Some(user) = work.pop() {
            for value in self.function[user].op.operands() {
                if let Value::Inst(inst) = value
                    && computes(inst)
                    && slice.insert(inst)
                {
                    work.push(inst);
                }
            }
        }
        slice
    }

    /// Lowers an instruction of the slice.
    pub(super) fn in_whole_wave(&mut self, inst: InstId) -> Lowered {
        let mut widened = Vec::new();
        for value in self.function[inst].op.operands() {
            if !self.fills_all_lanes(value) {
                let regs = self.value(value)?.into_iter();
                widened.push((
                    value,
                    regs.map(|reg| self.e.set_inactive(reg, None)).collect::<Regs>(),
                ));
            }
        }
        self.widened.extend(widened);
        self.e.enter_whole_wave();
        let regs = self.instruction(inst);
        self.e.restore_lanes();
        self.widened.clear();
        regs
    }

    fn fills_all_lanes(&self, value: Value) -> bool {
        match value {
            Value::Const(_) => true,
            Value::Param(_) => self.is_entry,
            Value::Inst(inst) => {
                self.whole_wave.contains(&inst)
                    || self.intrinsic_of(inst) == Some("amdgcn.set.inactive")
            }
        }
    }
}
