//! Which values are the same in all active lanes of a wave.
//!
//! Divergence spreads in three ways: from an operand to a result (data), from a branch to the phis
//! where its lanes meet again (control), and from a loop that lanes leave in different iterations
//! to the uses of its values outside it (temporal). Whatever is not known to be uniform is divergent.

use std::collections::BinaryHeap;

use amdsim_ir::analysis::{Cfg, CycleId, Cycles, Uses};
use amdsim_ir::{AddrSpace, BlockId, CastOp, Function, InstId, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::joins::{Joins, Split, loops_left};
use crate::builtin::support::intrinsics::Kind;
use crate::builtin::support::poison::Defined;
use crate::builtin::support::space_of;

pub(super) struct Uniformity<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: &'a Cfg,
    cycles: &'a Cycles,
    uses: &'a Uses,
    /// Whether the parameters are a launch's arguments, which all lanes share.
    launched: bool,
    divergent: FxHashSet<InstId>,
    torn_loops: FxHashSet<CycleId>,
    joins: FxHashSet<BlockId>,
    /// The divergent instructions whose consequences have not been drawn yet.
    pending: Vec<InstId>,
}

impl<'a> Uniformity<'a> {
    /// Every cycle of `function` must be reducible.
    pub(super) fn new(
        module: &'a Module,
        function: &'a Function,
        cfg: &'a Cfg,
        cycles: &'a Cycles,
        uses: &'a Uses,
        launched: bool,
    ) -> Self {
        let (divergent, torn_loops, joins, pending) = Default::default();
        let mut all = Self {
            module,
            function,
            cfg,
            cycles,
            uses,
            launched,
            divergent,
            torn_loops,
            joins,
            pending,
        };
        let defined = Defined::new(module, function, cfg);
        for inst in function.all_insts().filter(|&inst| is_source(module, function, &defined, inst))
        {
            all.mark(inst);
        }
        if !launched {
            for index in 0..function.params.len() as u32 {
                uses.users(Value::Param(index)).iter().for_each(|&user| all.mark(user));
            }
        }
        all.spread();
        all
    }

    /// Whether the lanes that run `user` together agree on `value`.
    pub(super) fn holds_at(&self, value: Value, user: InstId) -> bool {
        let inst = match value {
            Value::Const(_) => return true,
            Value::Param(_) => return self.launched,
            Value::Inst(inst) => inst,
        };
        !self.divergent.contains(&inst)
            && !self.loops_between(inst, user).any(|cycle| self.torn_loops.contains(&cycle))
    }

    /// The loops that the value of `inst` leaves on its way to `user`.
    fn loops_between(&self, inst: InstId, user: InstId) -> impl Iterator<Item = CycleId> {
        let blocks = self.function.block_of(inst).zip(self.function.block_of(user));
        blocks.into_iter().flat_map(|(from, to)| loops_left(self.cycles, from, to))
    }

    fn mark(&mut self, inst: InstId) {
        let always_uniform =
            Kind::called_by(self.module, &self.function[inst].op) == Some(Kind::Uniform);
        if !always_uniform && self.divergent.insert(inst) {
            self.pending.push(inst);
        }
    }

    fn spread(&mut self) {
        let mut graph = Joins::new(self.cfg, self.cycles);
        let mut users_after = self.users_after_loops();
        // The last comes first, so that an inner branch is followed ahead of those around it.
        let mut branches = BinaryHeap::new();
        loop {
            // Data comes first: the more branches are known to diverge, the sooner each flow stops.
            while let Some(inst) = self.pending.pop() {
                self.uses.users(inst).iter().for_each(|&user| self.mark(user));
                if self.function[inst].op.is_terminator() {
                    let block = self.function.block_of(inst);
                    let block = block.filter(|&block| self.cfg.is_reachable(block));
                    branches.extend(block.map(|block| (graph.rank(block), block)));
                }
            }
            let Some((_, branch)) = branches.pop() else { return };
            let mut next = Some(graph.of_branch(branch, &|block| self.diverges(block)));
            while let Some(Split { joins, torn_loop }) = next.take() {
                joins.into_iter().for_each(|block| self.join_at(block));
                if let Some(cycle) = torn_loop.filter(|&cycle| self.torn_loops.insert(cycle)) {
                    users_after.remove(&cycle).into_iter().flatten().for_each(|it| self.mark(it));
                    next = Some(graph.of_loop(cycle, &|block| self.diverges(block)));
                }
            }
        }
    }

    fn diverges(&self, block: BlockId) -> bool {
        self.function.terminator(block).is_some_and(|branch| self.divergent.contains(&branch))
    }

    fn join_at(&mut self, block: BlockId) {
        if !self.joins.insert(block) {
            return;
        }
        let function = self.function;
        for inst in function.insts(block) {
            let Op::Phi { incoming, .. } = &function[inst].op else { break };
            if incoming.iter().any(|(_, value)| *value != incoming[0].1) {
                self.mark(inst);
            }
        }
    }

    /// For each loop, the instructions outside it that use its values.
    fn users_after_loops(&self) -> FxHashMap<CycleId, Vec<InstId>> {
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for inst in self.function.all_insts() {
            for &user in self.uses.users(inst) {
                for cycle in self.loops_between(inst, user) {
                    users.entry(cycle).or_default().push(user);
                }
            }
        }
        users
    }
}

/// Whether the result can differ between lanes that agree on the operands.
fn is_source(module: &Module, function: &Function, defined: &Defined, inst: InstId) -> bool {
    let op = &function[inst].op;
    match op {
        // At one private address each lane reads its own memory, and a flat address may be private.
        Op::Load { ptr, access } => {
            let is_shared = matches!(
                space_of(module, function, *ptr),
                Some(
                    AddrSpace::GLOBAL
                        | AddrSpace::LOCAL
                        | AddrSpace::CONSTANT
                        | AddrSpace::CONSTANT_32BIT
                )
            );
            !is_shared || access.volatile || access.atomic.is_some()
        }
        Op::Cast { op: CastOp::AddrSpaceCast, value, .. } => {
            space_of(module, function, *value) == Some(AddrSpace::PRIVATE)
        }
        // Each lane may pick its own value for undef.
        Op::Freeze(value) => !defined.contains(module, function, *value),
        Op::Call(_) => !matches!(Kind::called_by(module, op), Some(Kind::LaneWise | Kind::Uniform)),
        Op::Alloca { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::VaArg(_) => true,
        _ => false,
    }
}
