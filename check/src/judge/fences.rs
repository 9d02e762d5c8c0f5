//! Fences that a pass takes away from a barrier.
//!
//! As a rule a barrier orders all accesses, with fences or without, since LLVM itself emits bare
//! ones. That would hide a fence that was dropped or narrowed. So if `after` runs the same barriers
//! with fewer fences of some sort, the launch is judged again by the memory model's own rule.

use amdsim_ir::{Atomicity, MdKind, MdOperand, Module, Op};
use amdsim_sim::Outcome;
use rustc_hash::FxHashMap;

use super::excuse::arrivals;
use super::{Judgement, Offence, Trial};
use crate::ir_function::IrFunction;
use crate::side::{Side, Sides};

/// A fence's ordering and scope, and the words of its `!mmra`.
type Sort<'m> = (&'m Atomicity, Vec<&'m [u8]>);

impl Trial<'_> {
    /// The race that `after` has for want of a fence, if `before` has none.
    pub(super) fn race_at_barrier(&self, after: &Outcome) -> Option<Offence> {
        let Sides { reference, candidate } = self.judge.sides;
        let candidate = candidate.ir()?;
        if !self.literal.synchronised || self.judge.options[Side::Before].fenced_barriers {
            return None;
        }
        let kept = fences(candidate, after);
        let has_lost =
            |(sort, count): (&Sort, &u64)| kept.get(sort).is_none_or(|kept| kept < count);
        if !fences(reference, &self.literal).iter().any(has_lost) {
            return None;
        }
        let barriers = arrivals(reference, &self.literal);
        if barriers == (0, 0) || barriers != arrivals(candidate, after) {
            return None;
        }
        let strict = self.judge.with_fenced_barriers();
        let judgement = strict.judge(self.launch, 64 * self.steps);
        self.judge.spent.set(self.judge.spent() + strict.spent());
        match judgement {
            Judgement::Convicted(race @ Offence::Race(..)) => Some(race),
            _ => None,
        }
    }
}

/// How many lanes ran each sort of fence.
fn fences<'m>(side: &'m IrFunction<'_>, outcome: &Outcome) -> FxHashMap<Sort<'m>, u64> {
    let module = side.module();
    let mut counts = FxHashMap::default();
    for visits in outcome.visits.iter().filter(|visits| visits.waves > 0) {
        let function = &module.functions[visits.function];
        for inst in function.insts(visits.block).map(|inst| &function[inst]) {
            if let Op::Fence(atomicity) = &inst.op {
                let tags = inst.metadata.get(&MdKind::Other("mmra".to_owned()));
                let operands = tags.iter().flat_map(|&tags| &module.metadata[tags].operands);
                let words = operands.flat_map(|operand| words(module, operand)).collect();
                *counts.entry((atomicity, words)).or_default() += visits.lanes;
            }
        }
    }
    counts
}

/// The strings of a tag, or the one string that is part of a tag.
fn words<'m>(module: &'m Module, operand: &'m MdOperand) -> impl Iterator<Item = &'m [u8]> {
    let parts = match operand {
        MdOperand::Node(tag) => module.metadata[*tag].operands.as_slice(),
        _ => std::slice::from_ref(operand),
    };
    parts.iter().filter_map(|part| match part {
        MdOperand::String(word) => Some(word.as_slice()),
        _ => None,
    })
}
