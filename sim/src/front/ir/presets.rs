//! Phis that get their usual value ahead of time.
//!
//! After a divergent switch, each case changes few of the phis and passes the others on. Every move
//! merges a plane, so it is quicker to give all lanes that value before they part.

use amdsim_ir::analysis::{Cfg, Cycles, Dominators};
use amdsim_ir::{BlockId, Function, InstId, Op, Value};
use rustc_hash::FxHashMap;

/// The phis of one function that are preset.
#[derive(Default)]
pub(super) struct Presets {
    values: FxHashMap<InstId, Value>,
    /// For each block, the phis that it sets as it ends.
    phis: FxHashMap<BlockId, Vec<InstId>>,
}

impl Presets {
    /// A phi is set in the immediate dominator of its block. If both have one innermost cycle and
    /// the block is not its header, a lane passes the dominator once for each time that it arrives.
    pub(super) fn new(function: &Function, cfg: &Cfg, cycles: &Cycles) -> Self {
        let mut presets = Self::default();
        let mut dominators = None;
        for &block in cfg.reverse_postorder() {
            let cycle = cycles.innermost(block);
            if cycle.is_some_and(|cycle| cycles.header(cycle) == block) {
                continue;
            }
            for phi in function.insts(block) {
                let Op::Phi { incoming, .. } = &function[phi].op else { break };
                let Some(value) = usual_value(incoming) else { continue };
                let dominators = dominators.get_or_insert_with(|| Dominators::new(function, cfg));
                let Some(fork) = dominators.immediate(block) else { continue };
                let is_ready = match value {
                    Value::Inst(inst) => {
                        function.block_of(inst).is_some_and(|home| dominators.dominates(home, fork))
                    }
                    Value::Const(_) | Value::Param(_) => true,
                };
                if is_ready && cycles.innermost(fork) == cycle {
                    presets.values.insert(phi, value);
                    presets.phis.entry(fork).or_default().push(phi);
                }
            }
        }
        presets
    }

    /// The value that `phi` is preset to.
    pub(super) fn value(&self, phi: InstId) -> Option<Value> {
        self.values.get(&phi).copied()
    }

    /// The phis that `block` sets, with their values.
    pub(super) fn set_by(&self, block: BlockId) -> Vec<(InstId, Value)> {
        let phis = self.phis.get(&block).into_iter().flatten();
        phis.map(|&phi| (phi, self.values[&phi])).collect()
    }

    /// Leaves `phi` to its edges after all.
    pub(super) fn cancel(&mut self, phi: InstId) {
        self.values.remove(&phi);
    }
}

/// The value that comes from the most blocks, if that is more than one.
fn usual_value(incoming: &[(BlockId, Value)]) -> Option<Value> {
    if incoming.len() < 3 {
        return None;
    }
    let mut counts = FxHashMap::<Value, usize>::default();
    for &(_, value) in incoming {
        *counts.entry(value).or_default() += 1;
    }
    let values = incoming.iter().map(|&(_, value)| value);
    values.max_by_key(|value| counts[value]).filter(|value| counts[value] > 1)
}
