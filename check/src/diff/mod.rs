//! What differs between the two sides of a function and of all that it reaches.
//!
//! Whether anything differs is exact, up to a 64-bit hash. Which blocks and instructions differ
//! only steers the search and weighs its evidence. A block counts if no block of the other side
//! computes the same. An instruction counts if that is so of it, and not just because of its operands.

mod fingerprint;

use std::collections::{BTreeMap, BTreeSet};

use amdsim_gcn::ModuleCache;
use amdsim_ir::analysis::{CallGraph, Cfg, Reach};
use amdsim_ir::{BlockId, FuncId, Function, InstId, Module, Op, Value};
use amdsim_sim::Site;
use fingerprint::{Fingerprints, claims, hash, hash_all};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// A module, with what all of its functions' checks share.
pub(crate) struct Unit<'m> {
    pub(crate) module: &'m Module,
    pub(crate) calls: CallGraph,
    pub(crate) cache: ModuleCache,
    pub(crate) prints: Fingerprints<'m>,
}

impl<'m> Unit<'m> {
    pub(crate) fn new(module: &'m Module) -> Self {
        Self {
            module,
            calls: CallGraph::new(module),
            cache: ModuleCache::default(),
            prints: Fingerprints::new(module),
        }
    }
}

/// A block that some path leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) function: FuncId,
    pub(crate) block: BlockId,
    pub(crate) changed: bool,
    /// Whether it ends in `unreachable`, so that no legal run gets through it.
    pub(crate) dead_end: bool,
}

/// The difference between the two sides.
pub(crate) struct Diff {
    /// Whether there is none.
    pub(crate) is_empty: bool,
    /// The blocks of `before` and of `after`. If no body differs, all count as changed.
    pub(crate) blocks: [Vec<Block>; 2],
    /// The instructions of each side at which a difference starts.
    pub(crate) changed: [FxHashSet<Site>; 2],
}

impl Diff {
    pub(crate) fn new(units: [&Unit<'_>; 2], reaches: [&Reach; 2]) -> Self {
        let [old, new] = [0, 1].map(|side| Outline::new(units[side], reaches[side]));
        let mut blocks = [old.blocks_against(&new), new.blocks_against(&old)];
        if !blocks.iter().flatten().any(|block| block.changed) {
            blocks.iter_mut().flatten().for_each(|block| block.changed = true);
        }
        let changed = [old.changes_against(&new), new.changes_against(&old)];
        Self { is_empty: old.whole == new.whole, blocks, changed }
    }

    /// The difference between IR and machine code that has the blocks `others`: all of both.
    pub(crate) fn of_all(unit: &Unit<'_>, reach: &Reach, others: Vec<Block>) -> Self {
        let outline = Outline::new(unit, reach);
        let bodies = || outline.bodies.values();
        let blocks = bodies()
            .flat_map(|body| &body.blocks)
            .map(|&(block, _)| Block { changed: true, ..block });
        let changed = bodies().flat_map(|body| &body.insts).map(|print| print.site);
        Self {
            is_empty: false,
            blocks: [blocks.collect(), others],
            changed: [changed.collect(), FxHashSet::default()],
        }
    }
}

/// The hashes of all that one function reaches.
struct Outline<'m> {
    whole: u64,
    bodies: BTreeMap<&'m str, Body>,
}

impl<'m> Outline<'m> {
    fn new(unit: &Unit<'m>, reach: &Reach) -> Self {
        let Unit { module, prints, .. } = unit;
        let mut parts: BTreeSet<_> =
            reach.globals.iter().map(|&id| prints.global(&module.globals[id])).collect();
        let mut bodies = BTreeMap::new();
        for &id in &reach.functions {
            let function = &module.functions[id];
            let body = (!function.is_declaration()).then(|| Body::new(unit, id));
            if !is_debug_intrinsic(function) {
                parts.insert(hash((prints.head(function), body.as_ref().map(|body| body.exact))));
            }
            bodies.extend(body.map(|body| (function.name(), body)));
        }
        Self { whole: hash((parts, prints.surroundings())), bodies }
    }

    fn changes_against(&self, other: &Self) -> FxHashSet<Site> {
        let mut changed = FxHashSet::default();
        for (name, body) in &self.bodies {
            let own = Vec::from_iter(&body.insts);
            let twins = Vec::from_iter(other.bodies.get(name).iter().flat_map(|twin| &twin.insts));
            let [own, twins] =
                [unmatched(&own, &twins, |it| it.value), unmatched(&twins, &own, |it| it.value)];
            let differing: FxHashSet<_> = own.iter().map(|print| print.site.inst).collect();
            let starts = own
                .iter()
                .filter(|print| print.operands.iter().all(|inst| !differing.contains(inst)));
            let reshaped = unmatched(&own, &twins, |it| it.shape);
            changed.extend(starts.chain(&reshaped).map(|print| print.site));
        }
        changed
    }

    fn blocks_against(&self, other: &Self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (name, body) in &self.bodies {
            let twin = other.bodies.get(name);
            let mut spares =
                Spares::of(twin.iter().flat_map(|twin| &twin.blocks).map(|block| block.1));
            // The same blocks, wired another way.
            let is_rewired =
                twin.is_some_and(|twin| twin.exact != body.exact && twin.sum() == body.sum());
            blocks.extend(body.blocks.iter().map(|&(block, print)| {
                let is_matched = spares.take(print);
                Block { changed: is_rewired || !is_matched, ..block }
            }));
        }
        blocks
    }
}

/// The hashes of one side, each of which can match one of the other.
struct Spares(FxHashMap<u64, usize>);

impl Spares {
    fn of(prints: impl Iterator<Item = u64>) -> Self {
        let mut counts = FxHashMap::default();
        counts.reserve(prints.size_hint().0);
        for print in prints {
            *counts.entry(print).or_default() += 1;
        }
        Self(counts)
    }

    /// Uses up one that equals `print`, and says whether there was one.
    fn take(&mut self, print: u64) -> bool {
        self.0.get_mut(&print).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }
}

/// The hashes of one instruction.
struct InstPrint {
    site: Site,
    /// What it computes.
    value: u64,
    /// The same, with any instruction for each operand that is one.
    shape: u64,
    /// Those operands, unless it is a phi.
    operands: SmallVec<[InstId; 4]>,
}

/// Those of `own` that are left once each of `others` has taken one with its `key`.
fn unmatched<'a>(
    own: &[&'a InstPrint],
    others: &[&InstPrint],
    key: fn(&InstPrint) -> u64,
) -> Vec<&'a InstPrint> {
    let mut spares = Spares::of(others.iter().map(|other| key(other)));
    own.iter().copied().filter(|print| !spares.take(key(print))).collect()
}

/// The hashes of one function's body.
struct Body {
    exact: u64,
    /// What each block computes. A phi stands for its constants alone, and a branch for its
    /// condition, so that a change does not spread to blocks that can run without it.
    blocks: Vec<(Block, u64)>,
    insts: Vec<InstPrint>,
}

impl Body {
    fn new(unit: &Unit<'_>, id: FuncId) -> Self {
        let function = &unit.module.functions[id];
        let prints = &unit.prints;
        let cfg = Cfg::new(function);
        let order = cfg.reverse_postorder();
        let insts = |block| {
            function.insts(block).filter(|&inst| !is_debug_call(unit.module, function, inst))
        };
        let mut places = vec![0; function.inst_bound()];
        for (place, inst) in (1..).zip(order.iter().flat_map(|&block| insts(block))) {
            places[inst.as_u32() as usize] = place;
        }
        let block_places: FxHashMap<_, _> = order.iter().copied().zip(0u32..).collect();

        let mut values = vec![0; function.inst_bound()];
        let mut exact = Vec::new();
        let mut nodes = Vec::new();
        let mut inst_prints = Vec::new();
        let mut blocks = Vec::new();
        for &block in order {
            for inst in insts(block) {
                let op = &function[inst].op;
                let metadata = &function[inst].metadata;
                let kinds = hash_all(claims(metadata).map(|(kind, _)| kind));
                nodes.extend(claims(metadata).map(|(_, node)| node));
                let own = (prints.operation(op), prints.ty(function[inst].ty), kinds);
                let operands = op.operands();
                let by = |table: &[u64]| {
                    hash_all(operands.iter().map(|&v| prints.value(v, |at| table[at])))
                };
                let (edges, inputs) = match op {
                    Op::Phi { incoming, .. } => {
                        let fixed =
                            operands.iter().filter(|value| !matches!(value, Value::Inst(_)));
                        let fixed = fixed.map(|&value| prints.value(value, |_| 0));
                        (
                            incoming.iter().map(|edge| edge.0).collect(),
                            fixed.fold(0, u64::wrapping_add),
                        )
                    }
                    _ => (op.successors(), by(&values)),
                };
                let edges = hash_all(edges.iter().map(|block| block_places.get(block)));
                exact.push(hash((own, by(&places), edges)));
                values[inst.as_u32() as usize] = hash((own, inputs));
                let is_phi = matches!(op, Op::Phi { .. });
                let made = operands.iter().filter_map(|operand| match *operand {
                    Value::Inst(inst) if !is_phi => Some(inst),
                    _ => None,
                });
                inst_prints.push(InstPrint {
                    site: Site { function: id, inst },
                    value: hash((own, inputs)),
                    shape: hash((own, hash_all(operands.iter().map(|&v| prints.value(v, |_| 0))))),
                    operands: made.collect(),
                });
            }
            let dead_end =
                function.terminator(block).is_none_or(|last| function[last].op == Op::Unreachable);
            let print = hash_all(insts(block).map(|inst| values[inst.as_u32() as usize]));
            blocks.push((Block { function: id, block, changed: false, dead_end }, print));
        }
        Self { exact: hash((exact, prints.metadata(nodes))), blocks, insts: inst_prints }
    }

    fn sum(&self) -> u64 {
        self.blocks.iter().map(|block| block.1).fold(0, u64::wrapping_add)
    }
}

fn is_debug_intrinsic(function: &Function) -> bool {
    function.name().starts_with("llvm.dbg.")
}

fn is_debug_call(module: &Module, function: &Function, inst: InstId) -> bool {
    let Op::Call(call) = &function[inst].op else { return false };
    module.callee(call).is_some_and(|callee| is_debug_intrinsic(&module.functions[callee]))
}
