//! Use lists.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Function, InstId, Value};

/// The instructions of one function that use each value.
#[derive(Clone, Debug, Default)]
pub struct Uses(FxHashMap<Value, SmallVec<[InstId; 4]>>);

impl Uses {
    /// The uses in all blocks, reachable or not. Metadata uses nothing.
    pub fn new(function: &Function) -> Self {
        let mut uses = Self::default();
        uses.0.reserve(function.inst_bound());
        for inst in function.all_insts() {
            function[inst].op.for_each_operand(|operand| {
                let users = uses.0.entry(operand).or_default();
                if users.last() != Some(&inst) {
                    users.push(inst);
                }
            });
        }
        uses
    }

    /// The instructions that have `value` itself as an operand, once each, in the function's order.
    pub fn users(&self, value: impl Into<Value>) -> &[InstId] {
        self.0.get(&value.into()).map_or(&[], |users| users)
    }
}
