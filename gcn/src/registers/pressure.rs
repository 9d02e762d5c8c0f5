//! How many registers are live at once.
//!
//! A wave runs both arms of a divergent branch, one after the other, so a live range is one
//! interval over an order of the blocks that keeps each cycle together.

use std::ops::Range;

use amdsim_ir::analysis::{Cfg, CycleId, Cycles};
use amdsim_ir::{BlockId, CastOp, Function, InstId, Module, Op, Type, Value};
use rustc_hash::FxHashMap;

use super::files::{Files, Kind, amdgcn_intrinsic, is_real_call};
use crate::Target;

/// More registers than any processor has. Sizes are cut to this, so that sums cannot overflow.
const PLENTY: u64 = 2048;

/// A number of registers of each file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    pub(super) vgprs: u32,
    pub(super) agprs: u32,
    pub(super) sgprs: u32,
}

impl Count {
    fn zip(self, other: Self, combine: fn(u32, u32) -> u32) -> Self {
        Self {
            vgprs: combine(self.vgprs, other.vgprs),
            agprs: combine(self.agprs, other.agprs),
            sgprs: combine(self.sgprs, other.sgprs),
        }
    }

    pub(super) fn max(self, other: Self) -> Self {
        self.zip(other, u32::max)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        self.zip(other, u32::saturating_add)
    }
}

/// The register demand of one function.
pub(super) struct Pressure {
    /// The most of each file that are live at once.
    pub(super) peak: Count,
    /// The most VGPRs if each load starts as early as its block and earlier writes allow.
    pub(super) peak_with_early_loads: u32,
    /// The most that are live across a call, if there is one.
    pub(super) across_calls: Option<Count>,
    /// The number of calls.
    pub(super) calls: usize,
}

impl Pressure {
    pub(super) fn of(module: &Module, function: &Function, target: &Target) -> Self {
        let cfg = Cfg::new(function);
        let cycles = Cycles::new(function, &cfg);
        let files = Files::of(module, function, &cfg, &cycles);
        let line = Line::new(function, &cfg, &cycles);
        let size = |value| registers_of(module, function, &files, target, value);
        let ranges = live_ranges(module, function, &cycles, &line);
        let masks = exec_masks(function, &cfg, &files, &line, target);
        let live = |start: &dyn Fn(Value, usize) -> usize| {
            let values =
                ranges.iter().map(|(&value, at)| (start(value, at.start)..at.end, size(value)));
            profile(line.insts.len(), values.chain(masks.iter().cloned()))
        };
        let peak = |profile: &[Count]| profile.iter().copied().fold(Count::default(), Count::max);

        let earliest = earliest_starts(module, function, &line);
        let early = live(&|value, start| match value {
            Value::Inst(inst) if is_load(module, &function[inst].op) => earliest[start],
            _ => start,
        });
        let survivors = live(&|value, start| start + usize::from(matches!(value, Value::Inst(_))));
        let calls = line.insts.iter().zip(survivors);
        let calls: Vec<_> = calls
            .filter_map(|(&inst, live)| is_real_call(module, &function[inst].op).then_some(live))
            .collect();
        Self {
            peak: peak(&live(&|_, start| start)),
            peak_with_early_loads: peak(&early).vgprs,
            across_calls: (!calls.is_empty()).then(|| peak(&calls)),
            calls: calls.len(),
        }
    }
}

/// The reachable instructions in one order, and the positions that blocks and cycles take in it.
#[derive(Default)]
struct Line {
    insts: Vec<InstId>,
    blocks: FxHashMap<BlockId, Range<usize>>,
    cycles: FxHashMap<CycleId, Range<usize>>,
}

impl Line {
    fn new(function: &Function, cfg: &Cfg, cycles: &Cycles) -> Self {
        // The members of each cycle in reverse postorder, a child cycle standing as its header.
        let mut members = FxHashMap::<Option<CycleId>, Vec<BlockId>>::default();
        let headed_by = |block| cycles.innermost(block).filter(|&id| cycles.header(id) == block);
        for &block in cfg.reverse_postorder().iter().rev() {
            let around = headed_by(block).map_or(cycles.innermost(block), |id| cycles.parent(id));
            members.entry(around).or_default().push(block);
        }
        let mut line = Self::default();
        let mut open = vec![(None, 0)];
        while let Some(&(cycle, start)) = open.last() {
            let here = line.insts.len();
            if let Some(block) = members.get_mut(&cycle).and_then(Vec::pop) {
                open.extend(headed_by(block).map(|child| (Some(child), here)));
                line.insts.extend(function.insts(block));
                line.blocks.insert(block, here..line.insts.len());
            } else {
                line.cycles.extend(cycle.map(|cycle| (cycle, start..here)));
                open.pop();
            }
        }
        line
    }
}

/// For each value that holds registers, the positions after which it does.
fn live_ranges(
    module: &Module,
    function: &Function,
    cycles: &Cycles,
    line: &Line,
) -> FxHashMap<Value, Range<usize>> {
    let mut holders = FxHashMap::<Value, Value>::default();
    let mut addresses = FxHashMap::default();
    let mut ranges = FxHashMap::default();
    ranges.extend((0..function.params.len() as u32).map(|index| (Value::Param(index), 0..0)));
    for (position, &inst) in line.insts.iter().enumerate() {
        let op = &function[inst].op;
        // Unrolled loops repeat addresses, which llc computes once per block.
        let first = matches!(op, Op::Gep { .. })
            .then(|| *addresses.entry((function.block_of(inst), op)).or_insert(inst));
        let repeated = first.filter(|&first| first != inst).map(Value::Inst);
        if let Some(source) = repeated.or_else(|| folded_into(module, function, inst)) {
            holders.insert(inst.into(), holders.get(&source).copied().unwrap_or(source));
        } else if !matches!(op, Op::Alloca { .. }) {
            ranges.insert(inst.into(), position..position);
        }
    }
    let mut use_at = |value, block, position: usize| {
        let Some(range) = ranges.get_mut(holders.get(&value).unwrap_or(&value)) else { return };
        // A value from outside a cycle must last through every iteration.
        let around = std::iter::successors(cycles.innermost(block), |&id| cycles.parent(id));
        let entered =
            around.map(|id| &line.cycles[&id]).take_while(|span| span.start > range.start);
        range.end = range.end.max(entered.last().map_or(position, |span| span.end));
    };
    for (position, &inst) in line.insts.iter().enumerate() {
        let Some(block) = function.block_of(inst) else { continue };
        if let Op::Phi { incoming, .. } = &function[inst].op {
            for &(from, value) in incoming {
                line.blocks.get(&from).inspect(|span| use_at(value, from, span.end - 1));
            }
        } else {
            function[inst]
                .op
                .operands()
                .into_iter()
                .for_each(|value| use_at(value, block, position));
        }
    }
    ranges
}

/// The operand whose registers an instruction shares, if it becomes no instruction of its own.
fn folded_into(module: &Module, function: &Function, inst: InstId) -> Option<Value> {
    let same_size = |value| {
        module.size_in_bits(module.type_of(function, value))
            == module.size_in_bits(function[inst].ty)
    };
    match function[inst].op {
        Op::Freeze(value) | Op::FNeg { value, .. } => Some(value),
        Op::Cast {
            op: CastOp::BitCast | CastOp::AddrSpaceCast | CastOp::IntToPtr | CastOp::PtrToInt,
            value,
            ..
        } if same_size(value) => Some(value),
        Op::Gep { base, ref indices, .. } => {
            indices.iter().all(|index| matches!(index, Value::Const(_))).then_some(base)
        }
        _ => None,
    }
}

fn registers_of(
    module: &Module,
    function: &Function,
    files: &Files,
    target: &Target,
    value: Value,
) -> Count {
    let ty = module.type_of(function, value);
    let mut bits = module.size_in_bits(ty);
    if let Value::Inst(inst) = value
        && let Op::ShuffleVector { mask, .. } = &function[inst].op
    {
        // Poison elements take no register.
        bits = bits / mask.len().max(1) as u64 * mask.iter().flatten().count() as u64;
    }
    let dwords = bits.div_ceil(32).min(PLENTY) as u32;
    let is_accumulator = matches!(value, Value::Inst(inst)
        if amdgcn_intrinsic(module, &function[inst].op).is_some_and(|name| name.contains("mfma")));
    let none = Count::default();
    match files.get(value) {
        _ if module.types[ty] == Type::Int(1) => Count { sgprs: target.wave_size / 32, ..none },
        _ if is_accumulator && !target.has(crate::Features::SHARED_AGPRS) => {
            Count { agprs: dwords, ..none }
        }
        Kind::Scalar => Count { sgprs: dwords, ..none },
        Kind::Vector | Kind::Divergent => Count { vgprs: dwords, ..none },
    }
}

/// The lane masks that divergent branches save, each until its farthest target or, for a branch
/// backwards, throughout the loop.
fn exec_masks(
    function: &Function,
    cfg: &Cfg,
    files: &Files,
    line: &Line,
    target: &Target,
) -> Vec<(Range<usize>, Count)> {
    let mask = Count { sgprs: target.wave_size / 32, ..Count::default() };
    let saved = |(&block, span): (&BlockId, &Range<usize>)| {
        function.terminator(block).filter(|&end| files.get(end.into()) == Kind::Divergent)?;
        let targets = cfg.successors(block).iter().map(|target| line.blocks[target].start);
        let branch = span.end - 1;
        Some((targets.clone().fold(branch, usize::min)..targets.fold(branch, usize::max), mask))
    };
    line.blocks.iter().filter_map(saved).collect()
}

fn is_load(module: &Module, op: &Op) -> bool {
    matches!(op, Op::Load { access, .. } if !access.volatile)
        || amdgcn_intrinsic(module, op).is_some_and(|name| name.contains("buffer.load"))
}

/// For each position, the one after the last instruction that a load cannot pass.
fn earliest_starts(module: &Module, function: &Function, line: &Line) -> Vec<usize> {
    let blocks_loads = |op: &Op| {
        matches!(op, Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::Fence(_))
            || op.is_terminator()
            || is_real_call(module, op)
            || amdgcn_intrinsic(module, op).is_some_and(|name| name.contains("barrier"))
    };
    let mut earliest = 0;
    let start = |(position, &inst): (usize, &InstId)| {
        if blocks_loads(&function[inst].op) {
            earliest = position + 1;
        }
        earliest
    };
    line.insts.iter().enumerate().map(start).collect()
}

/// The sum at each of `len` positions of the counts whose range covers it.
fn profile(len: usize, ranges: impl Iterator<Item = (Range<usize>, Count)>) -> Vec<Count> {
    let mut steps = vec![Count::default(); len + 1];
    for (range, count) in ranges.filter(|(range, _)| !range.is_empty()) {
        steps[range.start] = steps[range.start].zip(count, u32::wrapping_add);
        steps[range.end] = steps[range.end].zip(count, u32::wrapping_sub);
    }
    let mut live = Count::default();
    for step in &mut steps {
        live = live.zip(*step, u32::wrapping_add);
        *step = live;
    }
    steps
}
