//! Terminators other than `switch`: they send lanes on, or make them wait.

use super::edge::{Edge, Exit, exits, move_planes, take_edge};
use super::routine::finish_call;
use crate::emit::{Comparison, Emitter};
use crate::machine::code::{Instr, Pc, Reg};
use crate::machine::wave::{Mask, all_if, first, lanes};
use crate::machine::{Machine, Step};
use crate::number::{Word, mix};
use crate::outcome::Cause;
use crate::outcome::FaultKind;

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
pub(super) fn leave(m: &mut Machine, instr: &Instr, label: usize) -> Step<Pc> {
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
pub(super) fn arrive(m: &mut Machine, next: Pc) -> Step {
    if m.wave.pc < next { m.take_back_edge() } else { Ok(()) }
}

/// The seeded choice of a lenient branch on `undef`. It changes each time, so that loops end.
#[inline(always)]
pub(super) fn seeded_choice(m: &mut Machine, instr: &Instr, branch: Branch) -> Option<u64> {
    (branch.literal_undef && m.options.lenient).then(|| {
        // A pass may swap the ways of such a branch.
        m.uncertain(instr.site, Cause::Unspecified);
        let draws = lanes(m.wave.exec).map(|lane| m.draw(lane, true));
        mix([draws.fold(None, |first, draw| first.or(Some(draw))).unwrap_or(0)]) >> 32
    })
}

#[cold]
pub(super) fn check_uniform(m: &mut Machine, instr: &Instr, ways: &[(&Exit, Mask)]) -> Step {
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
