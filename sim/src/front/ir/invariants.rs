//! Finds where a kernel reads the sizes of its launch and its arguments. Every wave gets the same.

use amdsim_ir::{AddrSpace, CastOp, InstId, Op, Value};
use rustc_hash::FxHashSet;

use super::function::Body;

/// The intrinsics that point at what the host has written for the launch.
const POINTERS: [&str; 3] =
    ["amdgcn.dispatch.ptr", "amdgcn.implicitarg.ptr", "amdgcn.kernarg.segment.ptr"];

impl Body<'_, '_> {
    /// Those pointers, constant offsets from them, the loads through these and integer casts of
    /// what they load, where they lie in no cycle.
    pub(super) fn launch_invariants(&self) -> FxHashSet<InstId> {
        let function = self.function;
        let is_outside_cycles = |inst| {
            function.block_of(inst).is_some_and(|block| self.cycles.innermost(block).is_none())
        };
        let is_start = |&inst: &InstId| {
            self.intrinsic_of(inst).is_some_and(|name| POINTERS.contains(&name))
                && self.module.types.addr_space(function[inst].ty) == Some(AddrSpace::CONSTANT)
        };
        let mut found = FxHashSet::default();
        let mut work: Vec<_> = function.all_insts().filter(is_start).collect();
        while let Some(inst) = work.pop() {
            if !is_outside_cycles(inst) || !found.insert(inst) {
                continue;
            }
            let is_pointer = matches!(function[inst].op, Op::Call(_) | Op::Gep { .. });
            let follows = |&user: &InstId| match &function[user].op {
                Op::Gep { indices, .. } => {
                    is_pointer && indices.iter().all(|index| matches!(index, Value::Const(_)))
                }
                Op::Load { access, .. } => {
                    is_pointer && access.atomic.is_none() && !access.volatile
                }
                Op::Cast { op, .. } => matches!(op, CastOp::ZExt | CastOp::SExt | CastOp::Trunc),
                _ => false,
            };
            work.extend(self.uses.users(inst).iter().copied().filter(follows));
        }
        found
    }
}
