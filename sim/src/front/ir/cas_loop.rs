//! Loads that give a compare-and-swap loop its first guess.
//!
//! LLVM expands an atomic into a plain load and a `cmpxchg` loop, and people write the same by
//! hand. That load races, but the loop is right whatever it finds, so it counts as atomic.

use amdsim_ir::{BinaryOp, Function, InstId, Op, Value};
use rustc_hash::FxHashSet;

/// The loads whose value a `cmpxchg` expects, through the phis and masks of such a loop.
pub(super) fn cas_loop_loads(function: &Function) -> FxHashSet<InstId> {
    let expected = function.all_insts().filter_map(|inst| match function[inst].op {
        Op::CmpXchg { expected, .. } => Some((expected, false)),
        _ => None,
    });
    let mut work: Vec<_> = expected.collect();
    let mut seen = FxHashSet::default();
    let mut loads = FxHashSet::default();
    while let Some((value, is_looped)) = work.pop() {
        let Value::Inst(inst) = value else { continue };
        if !seen.insert((inst, is_looped)) {
            continue;
        }
        match &function[inst].op {
            Op::Load { .. } => loads.extend(is_looped.then_some(inst)),
            Op::Phi { incoming, .. } => work.extend(incoming.iter().map(|edge| (edge.1, true))),
            op @ (Op::Cast { .. } | Op::Binary { op: BinaryOp::And | BinaryOp::Or, .. }) => {
                work.extend(op.operands().into_iter().map(|operand| (operand, is_looped)));
            }
            _ => {}
        }
    }
    loads
}
