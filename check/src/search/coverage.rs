//! How much of the code, and of what changed in it, could have shown a fault.
//!
//! An instruction could if it ran and its result was used: by something with an effect, through
//! instructions that ran, arms that a `select` gave, and edges from blocks that ran.

use amdsim_ir::{BlockId, FuncId, Function, InstId, Op, Value};
use amdsim_sim::{Effects, Outcome, Site, Ways, effects_of};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Share;
use crate::diff::{Block, Diff};
use crate::ir_function::IrFunction;
use crate::side::{Side, Sides};

/// What has run on one side.
#[derive(Default)]
struct Ran {
    blocks: FxHashSet<(FuncId, BlockId)>,
    arms: FxHashMap<Site, Ways>,
}

/// What the launches that count have run.
pub(super) struct Coverage<'a> {
    sides: Sides<'a>,
    diff: &'a Diff,
    ran: [Ran; 2],
    /// For each side, the changed instructions that some run could use, by function.
    counted: [Vec<(FuncId, Vec<InstId>)>; 2],
}

/// The changed blocks of one side.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    /// Whether any has run.
    pub(super) any: bool,
    /// The first that has not.
    pub(super) first_missing: Option<Block>,
}

/// The changed instructions of one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Shown {
    pub(super) share: Share,
    /// The first that could not have shown a fault.
    pub(super) first_missing: Option<Site>,
}

impl Shown {
    pub(super) fn missing(&self) -> u32 {
        self.share.total - self.share.reached
    }
}

impl<'a> Coverage<'a> {
    pub(super) fn new(sides: Sides<'a>, diff: &'a Diff) -> Self {
        let counted = Side::BOTH.map(|side| match sides.get(side).ir() {
            Some(code) => usable_changes(code, &diff.blocks[side], &diff.changed[side]),
            None => Vec::new(),
        });
        Self { sides, diff, ran: Default::default(), counted }
    }

    /// Takes in the runs of one launch, and says whether they got anywhere new.
    pub(super) fn add(&mut self, outcomes: &[Outcome]) -> bool {
        let mut is_new = false;
        for (ran, outcome) in self.ran.iter_mut().zip(outcomes) {
            for visits in outcome.visits.iter().filter(|visits| visits.waves > 0) {
                is_new |= ran.blocks.insert((visits.function, visits.block));
            }
            for probe in outcome.probes.iter().filter(|probe| probe.compared.is_none()) {
                let known = ran.arms.entry(probe.site).or_default();
                is_new |= !known.contains(probe.seen);
                *known |= probe.seen;
            }
        }
        is_new
    }

    /// The blocks of a side that a legal run can get through, and whether they ran.
    pub(super) fn blocks(&self, side: Side) -> impl Iterator<Item = (&Block, bool)> {
        let ran = &self.ran[side].blocks;
        let blocks = self.diff.blocks[side].iter().filter(|block| !block.dead_end);
        blocks.map(move |block| (block, ran.contains(&(block.function, block.block))))
    }

    /// How far runs have got among a side's changed blocks.
    pub(super) fn changed_blocks(&self, side: Side) -> Reached {
        let changed = || self.blocks(side).filter(|(block, _)| block.changed);
        Reached {
            any: changed().any(|(_, ran)| ran),
            first_missing: changed().find(|(_, ran)| !ran).map(|(block, _)| *block),
        }
    }

    /// How many instructions of machine code ran with any lane on.
    fn machine_instructions(&self) -> Shown {
        let mut shown = Shown::default();
        let Some(code) = self.sides.candidate.machine_code() else { return shown };
        let blocks = &self.diff.blocks[Side::After];
        for (at, block) in blocks.iter().enumerate() {
            let length = code.length(block, blocks.get(at + 1));
            shown.share.total += length;
            if self.ran[Side::After].blocks.contains(&(block.function, block.block)) {
                shown.share.reached += length;
            } else {
                let inst = InstId::from_u32(block.block.as_u32());
                shown.first_missing.get_or_insert(Site { function: block.function, inst });
            }
        }
        shown
    }

    /// Whether `after` is machine code.
    pub(super) fn is_of_machine_code(&self) -> bool {
        self.sides.candidate.ir().is_none()
    }

    /// How many of a side's changed instructions could have shown a fault.
    pub(super) fn changed_instructions(&self, side: Side) -> Shown {
        let mut shown = Shown::default();
        let Some(code) = self.sides.get(side).ir() else { return self.machine_instructions() };
        let ran = &self.ran[side];
        for &(id, ref insts) in &self.counted[side] {
            let function = &code.module().functions[id];
            let site = |inst| Site { function: id, inst };
            let arms = |inst| ran.arms.get(&site(inst)).copied().unwrap_or_default();
            let used = used(code, function, |block| ran.blocks.contains(&(id, block)), arms);
            for &inst in insts {
                let (reached, total) = match function[inst].op {
                    Op::Select { .. } => (arms(inst).bits().count_ones(), 2),
                    _ => (1, 1),
                };
                let reached = if used.contains(&inst) { reached } else { 0 };
                shown.share.reached += reached;
                shown.share.total += total;
                if reached < total {
                    shown.first_missing.get_or_insert(site(inst));
                }
            }
        }
        shown
    }
}

/// Those of the `changed` instructions in `blocks` that would be used if all code ran, by function.
fn usable_changes(
    code: &IrFunction<'_>,
    blocks: &[Block],
    changed: &FxHashSet<Site>,
) -> Vec<(FuncId, Vec<InstId>)> {
    let of_function = |blocks: &[Block]| {
        let id = blocks[0].function;
        let function = &code.module().functions[id];
        let usable = used(code, function, |_| true, |_| Ways::ARMS);
        let insts = blocks.iter().filter(|it| !it.dead_end).flat_map(|it| function.insts(it.block));
        let is_counted = |&inst: &InstId| {
            usable.contains(&inst) && changed.contains(&Site { function: id, inst })
        };
        (id, insts.filter(is_counted).collect::<Vec<_>>())
    };
    let all = blocks.chunk_by(|a, b| a.function == b.function).map(of_function);
    all.filter(|(_, insts)| !insts.is_empty()).collect()
}

/// The instructions of `function` that have an effect, or whose results lead to one.
fn used(
    code: &IrFunction<'_>,
    function: &Function,
    has_run: impl Fn(BlockId) -> bool,
    arms: impl Fn(InstId) -> Ways,
) -> FxHashSet<InstId> {
    let has_effect = |&inst: &InstId| match &function[inst].op {
        Op::Call(_) => code.callee(&function[inst]).and_then(effects_of).is_none_or(|effects| {
            effects.intersects(
                Effects::WRITES
                    | Effects::BARRIER
                    | Effects::EVENT
                    | Effects::CONTROL
                    | Effects::MARKER
                    | Effects::SETS_MODE,
            )
        }),
        Op::Load { .. }
        | Op::Store { .. }
        | Op::AtomicRmw { .. }
        | Op::CmpXchg { .. }
        | Op::Fence(_) => true,
        op => op.is_terminator(),
    };
    let ran = function
        .blocks
        .keys()
        .filter(|&block| has_run(block))
        .flat_map(|block| function.insts(block));
    let mut work: Vec<Value> = ran.filter(has_effect).map(Value::from).collect();
    let mut used = FxHashSet::default();
    used.reserve(function.inst_bound());
    while let Some(value) = work.pop() {
        let Value::Inst(inst) = value else { continue };
        if !used.insert(inst) {
            continue;
        }
        match &function[inst].op {
            &Op::Select { condition, if_true, if_false, .. } => {
                work.push(condition);
                work.extend(arms(inst).contains(Ways::TRUE).then_some(if_true));
                work.extend(arms(inst).contains(Ways::FALSE).then_some(if_false));
            }
            Op::Phi { incoming, .. } => {
                work.extend(incoming.iter().filter(|edge| has_run(edge.0)).map(|edge| edge.1));
            }
            op => work.extend(op.operands()),
        }
    }
    used
}
