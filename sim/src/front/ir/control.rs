//! Terminators: they move phis, and send lanes on or make them wait.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::routine::finish_call;
use crate::emit::{Comparison, Emitter, Regs};
use crate::machine::code::{Instr, Pc, Reg};
use crate::machine::wave::{Mask, Registers, all_if, first, lanes};
use crate::machine::{Machine, Step};
use crate::number::{Word, mix};
use crate::outcome::Cause;
use crate::outcome::FaultKind;

/// The most cases of a switch that are each compared with all lanes. More are looked up.
const FEW_CASES: usize = 16;

/// A way out of a block.
#[derive(Clone)]
pub(super) struct Edge {
    label: usize,
    /// Pairs of a phi and its value, in an order in which they can be copied one by one.
    moves: Vec<Reg>,
    whole: WholeMoves,
}

/// A bit for each of the first moves of an edge that may copy a whole plane.
#[derive(Clone, Copy, Default)]
struct WholeMoves {
    /// If no lane waits at the target.
    if_first: u64,
    /// If no other lane is on its way there either.
    if_alone: u64,
}

/// What an edge gives to one register of a phi.
pub(super) struct Move {
    pub(super) phi: Reg,
    pub(super) value: Reg,
    pub(super) needed: Needed,
}

/// Which lanes that do not make a move can still need what its phi holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needed {
    /// Those that wait at the edge's target.
    AtTarget,
    /// Also those that are on their way there.
    UpToTarget,
    Anywhere,
}

impl Edge {
    /// The edge to `label` that makes all of `moves` at once.
    pub(super) fn new(e: &mut Emitter, label: usize, moves: Vec<Move>) -> Self {
        let mut written = FxHashSet::default();
        let mut pairs = Vec::new();
        let mut whole = WholeMoves::default();
        for Move { phi, value, needed } in moves {
            if phi.index() == value.index() {
                continue;
            }
            let value =
                if written.contains(&value.index()) { e.duplicate(&[value])[0] } else { value };
            written.insert(phi.index());
            let bit = 1u64.unbounded_shl(pairs.len() as u32 / 2);
            match needed {
                Needed::AtTarget => whole.if_first |= bit,
                Needed::UpToTarget => whole.if_alone |= bit,
                Needed::Anywhere => {}
            }
            pairs.extend([phi, value]);
        }
        Self { label, moves: pairs, whole }
    }
}

/// What is known of a terminator that makes a choice.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// The block that it ends.
    pub(crate) label: usize,
    /// Whether it is marked `!amdgpu.uniform`.
    pub(crate) uniform: bool,
    /// Whether it tests a literal `undef` or `poison`.
    pub(crate) literal_undef: bool,
}

/// An edge as its instruction keeps it.
#[derive(Clone)]
struct Exit {
    label: usize,
    /// Where its moves are among the instruction's registers.
    moves: std::ops::Range<usize>,
    whole: WholeMoves,
}

/// Appends the moves of `edges` to `regs`.
fn exits(regs: &mut Vec<Reg>, edges: impl IntoIterator<Item = Edge>) -> Vec<Exit> {
    let exit = |Edge { label, moves, whole }| {
        let start = regs.len();
        regs.extend(moves);
        Exit { label, moves: start..regs.len(), whole }
    };
    edges.into_iter().map(exit).collect()
}

/// Registers that hold, in each lane, what `regs` held when that lane was last here.
pub(super) fn keep(e: &mut Emitter, regs: &[Reg]) -> Regs {
    let kept = e.regs(regs.iter().map(|reg| reg.scalar));
    let moves: Vec<_> = kept.iter().zip(regs).flat_map(|(&to, &from)| [to, from]).collect();
    e.emit(
        &[],
        &moves,
        #[inline(always)]
        |m, instr| {
            move_planes(m, &instr.regs, m.wave.exec, all_if(m.wave.exec == m.wave.frame.live));
            Ok(())
        },
    );
    kept
}

/// Gives phis a value ahead of their edges. No lane is on its way to them but the active ones.
pub(super) fn preset(e: &mut Emitter, moves: Vec<Move>) {
    let Edge { moves, whole, .. } = Edge::new(e, 0, moves);
    e.emit(
        &[],
        &moves,
        #[inline(always)]
        move |m, instr| {
            let is_everyone = m.wave.exec == m.wave.frame.live;
            move_planes(m, &instr.regs, m.wave.exec, all_if(is_everyone) | whole.if_alone);
            Ok(())
        },
    );
}

/// Ends the block `label` with an unconditional branch.
pub(super) fn jump(e: &mut Emitter, label: usize, edge: Edge) {
    let mut moves = Vec::new();
    let exit = exits(&mut moves, [edge]).remove(0);
    e.emit(
        &[],
        &moves,
        #[inline(always)]
        move |m, instr| {
            let next = leave(m, instr, label)?;
            let target = take_edge(m, instr, &exit, m.wave.exec);
            m.wave.jump(target);
            arrive(m, next)
        },
    );
}

/// The two edges of a conditional branch.
struct Fork {
    branch: Branch,
    /// The one that leads further goes first, since a jump back may overwrite what it passes on.
    exits: [Exit; 2],
    /// Whether that is the one for a false condition.
    is_swapped: bool,
}

impl Fork {
    /// Appends the moves of `edges` to `regs`.
    fn new(branch: Branch, regs: &mut Vec<Reg>, edges: [Edge; 2]) -> Self {
        let exits = exits(regs, edges);
        let is_swapped = exits[0].label < exits[1].label;
        let exits = [is_swapped, !is_swapped].map(|at| exits[usize::from(at)].clone());
        Self { branch, exits, is_swapped }
    }

    /// Sends on the lanes of `taken`, whose condition is true, and the other active ones.
    #[inline(always)]
    fn take(&self, m: &mut Machine, instr: &Instr, taken: Mask) -> Step {
        let exec = m.wave.exec;
        let exits = &self.exits;
        let further = if self.is_swapped { exec & !taken } else { taken };
        if further != exec && further != 0 {
            if self.branch.uniform {
                check_uniform(m, instr, &[(&exits[0], further), (&exits[1], exec & !further)])?;
            }
            let target = take_edge(m, instr, &exits[0], further);
            m.wave.park(target, further);
            m.wave.exec &= !further;
        }
        let target = take_edge(m, instr, &exits[usize::from(further != exec)], m.wave.exec);
        m.wave.jump(target);
        Ok(())
    }
}

pub(super) fn branch(e: &mut Emitter, branch: Branch, condition: Reg, edges: [Edge; 2]) {
    let mut regs = vec![condition];
    let fork = Fork::new(branch, &mut regs, edges);
    e.emit(
        &[],
        &regs,
        #[inline(always)]
        move |m, instr| {
            let next = leave(m, instr, branch.label)?;
            let exec = m.wave.exec;
            let taken = match seeded_choice(m, instr, branch) {
                Some(choice) => all_if(choice % 2 == 0),
                None => {
                    m.require(instr, instr.regs[0], exec, "the branch condition")?;
                    m.wave.regs.truth(instr.regs[0])
                }
            };
            fork.take(m, instr, taken & exec)?;
            arrive(m, next)
        },
    );
}

/// A shortcut past an `icmp` and the [`branch`] on it. It does nothing unless the result is clean.
pub(super) fn compare_and_branch<W: Word>(
    e: &mut Emitter,
    branch: Branch,
    (comparison, operands): (Comparison<W>, [Reg; 2]),
    edges: [Edge; 2],
) {
    let mut regs = operands.to_vec();
    let fork = Fork::new(branch, &mut regs, edges);
    e.emit(
        &[],
        &regs,
        #[inline(always)]
        move |m, instr| {
            let operands = [m.wave.regs.slot(instr.regs[0]), m.wave.regs.slot(instr.regs[1])];
            let Some(taken) = comparison.lanes(operands, m.wave.exec) else { return Ok(()) };
            let next = leave(m, instr, branch.label)?;
            fork.take(m, instr, taken)?;
            arrive(m, next)
        },
    );
}

/// `table` gives the limbs of each case and its index in `edges`. The default is edge 0.
pub(super) fn switch(
    e: &mut Emitter,
    branch: Branch,
    value: &[Reg],
    table: Vec<(Vec<u64>, usize)>,
    edges: Vec<Edge>,
) {
    let mut regs = value.to_vec();
    let limbs = value.len();
    let exits = exits(&mut regs, edges);
    let cases = Cases::new(table, &exits, limbs);
    e.emit(
        &[],
        &regs,
        #[inline(always)]
        move |m, instr| {
            let next = leave(m, instr, branch.label)?;
            let value = &instr.regs[..limbs];
            let exec = m.wave.exec;
            let mut ways = Ways::new();
            if let Some(choice) = seeded_choice(m, instr, branch) {
                ways.push((&exits[choice as usize % exits.len()], exec));
            } else {
                for &reg in value {
                    m.require(instr, reg, exec, "the switch value")?;
                }
                cases.split(&m.wave.regs, value, exec, &exits, &mut ways);
            }
            if branch.uniform && ways.len() > 1 {
                let mut by_lane = ways.clone();
                by_lane.sort_unstable_by_key(|way| first(way.1));
                check_uniform(m, instr, &by_lane)?;
            }
            for &(exit, mask) in &ways {
                let target = take_edge(m, instr, exit, mask);
                m.wave.park(target, mask);
            }
            m.wave.resume();
            arrive(m, next)
        },
    );
}

/// The edges that some lanes take, each with those lanes. One that leads further comes first.
type Ways<'a> = SmallVec<[(&'a Exit, Mask); FEW_CASES + 1]>;

/// The cases of a switch, with the indices of their edges.
enum Cases {
    /// Each edge with its values, in the order of [`Ways`].
    Few(Vec<(usize, Vec<u64>)>),
    Many(FxHashMap<Vec<u64>, usize>),
}

impl Cases {
    fn new(table: Vec<(Vec<u64>, usize)>, exits: &[Exit], limbs: usize) -> Self {
        if limbs > 1 || table.len() > FEW_CASES {
            return Self::Many(table.into_iter().collect());
        }
        let mut edges: Vec<_> = (0..exits.len()).map(|edge| (edge, Vec::new())).collect();
        for (value, edge) in table.into_iter().filter(|&(_, edge)| edge != 0) {
            edges[edge].1.extend(value);
        }
        edges.sort_unstable_by_key(|&(edge, _)| Reverse(exits[edge].label));
        Self::Few(edges)
    }

    /// Finds the ways of the lanes in `rest`.
    #[inline(always)]
    fn split<'a>(
        &self,
        regs: &Registers,
        value: &[Reg],
        mut rest: Mask,
        exits: &'a [Exit],
        ways: &mut Ways<'a>,
    ) {
        match self {
            Self::Few(edges) => {
                let mut place_of_default = 0;
                for (edge, values) in edges {
                    let mut mask = 0;
                    for &bits in values {
                        mask |= regs.equal_to(value[0], bits) & rest;
                    }
                    rest &= !mask;
                    if mask != 0 {
                        ways.push((&exits[*edge], mask));
                    } else if *edge == 0 {
                        place_of_default = ways.len();
                    }
                }
                if rest != 0 {
                    ways.insert(place_of_default, (&exits[0], rest));
                }
            }
            Self::Many(table) => {
                let mut key = SmallVec::<[u64; 2]>::from_elem(0, value.len());
                while rest != 0 {
                    let mut mask = rest;
                    for (bits, &reg) in key.iter_mut().zip(value) {
                        *bits = regs.bits(reg, first(rest));
                        mask &= regs.equal_to(reg, *bits);
                    }
                    rest &= !mask;
                    let exit = &exits[table.get(key.as_slice()).copied().unwrap_or(0)];
                    match ways
                        .binary_search_by_key(&Reverse(exit.label), |way| Reverse(way.0.label))
                    {
                        Ok(at) => ways[at].1 |= mask,
                        Err(at) => ways.insert(at, (exit, mask)),
                    }
                }
            }
        }
    }
}

/// If the fault is tolerated, the lanes return.
pub(super) fn unreachable(e: &mut Emitter, label: usize) {
    e.fault(FaultKind::Unreachable, "unreachable is reached");
    ret(e, label, &[], &[]);
}

/// Ends the block `label` by returning `values` in the function's `results`.
pub(super) fn ret(e: &mut Emitter, label: usize, results: &[Reg], values: &[Reg]) {
    let moves: Vec<_> = results.iter().zip(values).flat_map(|(&to, &from)| [to, from]).collect();
    e.emit(
        &[],
        &moves,
        #[inline(always)]
        move |m, instr| {
            leave(m, instr, label)?;
            // Lanes that have returned keep their results, so only the first may copy whole planes.
            let is_first = m.wave.frame.live == m.wave.frame.entered;
            move_planes(m, &instr.regs, m.wave.exec, all_if(is_first));
            m.wave.frame.live &= !m.wave.exec;
            if m.wave.resume() { Ok(()) } else { finish_call(m) }
        },
    );
}

/// Counts the block that ends, and returns the address after it.
#[inline(always)]
fn leave(m: &mut Machine, instr: &Instr, label: usize) -> Step<Pc> {
    let (waves, active) = &mut m.record.visits[label];
    *waves += 1;
    *active += u64::from(m.wave.exec.count_ones());
    if m.wave.left_behind & m.wave.exec != 0
        && !m.code.blocks[label].has_no_effect
        && !m.options.relaxed_barriers
    {
        m.missed_barrier(instr.site, "has work to do after it")?;
    }
    Ok(m.wave.pc)
}

/// Notices a jump back from before `next`.
#[inline(always)]
fn arrive(m: &mut Machine, next: Pc) -> Step {
    if m.wave.pc < next { m.take_back_edge() } else { Ok(()) }
}

/// Makes the moves of an edge for the lanes of `mask`, and returns its target.
#[inline(always)]
fn take_edge(m: &mut Machine, instr: &Instr, exit: &Exit, mask: Mask) -> Pc {
    let target = m.code.blocks[exit.label].start;
    let wave = &m.wave;
    if !exit.moves.is_empty() {
        let waiting = &wave.waiting[wave.frame.waiting_base..];
        let whole = if mask == wave.frame.live {
            u64::MAX
        } else if mask == wave.exec && waiting.last().is_none_or(|next| next.0 > target) {
            exit.whole.if_first | exit.whole.if_alone
        } else if exit.whole.if_first != 0 && waiting.iter().all(|each| each.0 != target) {
            exit.whole.if_first
        } else {
            0
        };
        move_planes(m, &instr.regs[exit.moves.clone()], mask, whole);
    }
    target
}

/// A whole copy is quicker than a merge, and keeps a value known as uniform.
#[inline(always)]
fn move_planes(m: &mut Machine, moves: &[Reg], mask: Mask, mut whole: u64) {
    for pair in moves.chunks_exact(2) {
        match whole & 1 {
            1 => m.wave.regs.copy(pair[0], pair[1], mask),
            _ => m.wave.regs.merge(pair[0], pair[1], mask),
        }
        whole >>= 1;
    }
}

/// The seeded choice of a lenient branch on `undef`. It changes each time, so that loops end.
#[inline(always)]
fn seeded_choice(m: &mut Machine, instr: &Instr, branch: Branch) -> Option<u64> {
    (branch.literal_undef && m.options.lenient).then(|| {
        // A pass may swap the ways of such a branch.
        m.uncertain(instr.site, Cause::Unspecified);
        let draws = lanes(m.wave.exec).map(|lane| m.draw(lane, true));
        mix([draws.fold(None, |first, draw| first.or(Some(draw))).unwrap_or(0)]) >> 32
    })
}

#[cold]
fn check_uniform(m: &mut Machine, instr: &Instr, ways: &[(&Exit, Mask)]) -> Step {
    match ways {
        [(a, leaders), (b, others), ..]
            if a.label != b.label && !m.group.is_packing_unspecified =>
        {
            let leader = first(*leaders);
            let lane = first(*others);
            let detail =
                format!("the branch is marked !amdgpu.uniform but parts lanes {leader} and {lane}");
            m.fault(FaultKind::FalseUniform, instr.site, lane, detail)
        }
        _ => Ok(()),
    }
}
