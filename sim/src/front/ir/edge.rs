//! The edges between blocks, and the moves by which they set phis.

use rustc_hash::FxHashSet;

use crate::emit::{Emitter, Regs};
use crate::machine::Machine;
use crate::machine::code::{Instr, Pc, Reg};
use crate::machine::wave::{Mask, all_if};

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

/// An edge as its instruction keeps it.
#[derive(Clone)]
pub(super) struct Exit {
    pub(super) label: usize,
    /// Where its moves are among the instruction's registers.
    moves: std::ops::Range<usize>,
    whole: WholeMoves,
}

/// Appends the moves of `edges` to `regs`.
pub(super) fn exits(regs: &mut Vec<Reg>, edges: impl IntoIterator<Item = Edge>) -> Vec<Exit> {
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

/// Makes the moves of an edge for the lanes of `mask`, and returns its target.
#[inline(always)]
pub(super) fn take_edge(m: &mut Machine, instr: &Instr, exit: &Exit, mask: Mask) -> Pc {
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
pub(super) fn move_planes(m: &mut Machine, moves: &[Reg], mask: Mask, mut whole: u64) {
    for pair in moves.chunks_exact(2) {
        match whole & 1 {
            1 => m.wave.regs.copy(pair[0], pair[1], mask),
            _ => m.wave.regs.merge(pair[0], pair[1], mask),
        }
        whole >>= 1;
    }
}
