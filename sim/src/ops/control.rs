//! Terminators: they move phis, and send lanes on or make them wait.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::FaultKind;
use crate::code::{Instr, Pc, Reg};
use crate::lower::{Emitter, Regs};
use crate::machine::{Machine, Step};
use crate::number::mix;
use crate::wave::{Mask, all_if, first, lanes};

/// A way out of a block.
pub(crate) struct Edge {
    label: usize,
    /// Pairs of a phi and its value, in an order in which they can be copied one by one.
    moves: Vec<Reg>,
    /// A bit for each of the first moves that may copy a whole plane, if no lane waits at the target.
    whole: u64,
}

/// What is known of a terminator that makes a choice.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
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
    whole: u64,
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

impl Emitter<'_> {
    /// The edge to `label` that gives each phi its value, all at once. With each move comes whether
    /// only the lanes that wait at `label` can still need what the phi holds.
    pub(crate) fn edge(&mut self, label: usize, moves: Vec<(Reg, Reg, bool)>) -> Edge {
        let (mut written, mut pairs, mut whole) = (FxHashSet::default(), Vec::new(), 0);
        for (phi, value, is_free) in
            moves.into_iter().filter(|each| each.0.index() != each.1.index())
        {
            let value =
                if written.contains(&value.index()) { self.duplicate(&[value])[0] } else { value };
            written.insert(phi.index());
            whole |= u64::from(is_free).unbounded_shl(pairs.len() as u32 / 2);
            pairs.extend([phi, value]);
        }
        Edge { label, moves: pairs, whole }
    }

    /// Registers that hold, in each lane, what `regs` held when that lane was last here.
    pub(crate) fn keep(&mut self, regs: &[Reg]) -> Regs {
        let kept = self.regs(regs.iter().map(|reg| reg.scalar));
        let moves: Vec<_> = kept.iter().zip(regs).flat_map(|(&to, &from)| [to, from]).collect();
        self.emit(
            &[],
            &moves,
            #[inline(always)]
            |m, instr| {
                m.move_planes(&instr.regs, m.wave.exec, all_if(m.wave.exec == m.wave.frame.live));
                Ok(())
            },
        );
        kept
    }

    /// Ends the block `label` with an unconditional branch.
    pub(crate) fn jump(&mut self, label: usize, edge: Edge) {
        let mut moves = Vec::new();
        let exit = exits(&mut moves, [edge]).remove(0);
        self.emit(
            &[],
            &moves,
            #[inline(always)]
            move |m, instr| {
                let next = m.leave(instr, label)?;
                let target = m.take(instr, &exit, m.wave.exec);
                m.wave.jump(target);
                m.arrive(next)
            },
        );
    }

    pub(crate) fn branch(&mut self, branch: Branch, condition: Reg, edges: [Edge; 2]) {
        let mut regs = vec![condition];
        let exits = exits(&mut regs, edges);
        // The edge that leads further goes first, since a jump back may overwrite what it passes on.
        let is_swapped = exits[0].label < exits[1].label;
        let exits = [is_swapped, !is_swapped].map(|at| exits[usize::from(at)].clone());
        self.emit(
            &[],
            &regs,
            #[inline(always)]
            move |m, instr| {
                let (next, exec) = (m.leave(instr, branch.label)?, m.wave.exec);
                let taken = match m.guess(branch) {
                    Some(choice) => {
                        if choice % 2 == 0 {
                            exec
                        } else {
                            0
                        }
                    }
                    None => {
                        m.require(instr, instr.regs[0], exec, "the branch condition")?;
                        m.wave.regs.truth(instr.regs[0]) & exec
                    }
                };
                let further = if is_swapped { exec & !taken } else { taken };
                if further != exec && further != 0 {
                    if branch.uniform {
                        m.check_uniform(
                            instr,
                            &[(&exits[0], further), (&exits[1], exec & !further)],
                        )?;
                    }
                    let target = m.take(instr, &exits[0], further);
                    m.wave.park(target, further);
                    m.wave.exec &= !further;
                }
                let target = m.take(instr, &exits[usize::from(further != exec)], m.wave.exec);
                m.wave.jump(target);
                m.arrive(next)
            },
        );
    }

    /// `table` gives the limbs of each case and its index in `edges`. The default is edge 0.
    pub(crate) fn switch(
        &mut self,
        branch: Branch,
        value: &[Reg],
        table: Vec<(Vec<u64>, usize)>,
        edges: Vec<Edge>,
    ) {
        let (mut regs, limbs) = (value.to_vec(), value.len());
        let exits = exits(&mut regs, edges);
        let table: FxHashMap<_, _> = table.into_iter().collect();
        self.emit(
            &[],
            &regs,
            #[inline(always)]
            move |m, instr| {
                let (next, value) = (m.leave(instr, branch.label)?, &instr.regs[..limbs]);
                let (mut rest, mut ways) =
                    (m.wave.exec, smallvec::SmallVec::<[(&Exit, Mask); 8]>::new());
                if let Some(choice) = m.guess(branch) {
                    ways.push((&exits[choice as usize % exits.len()], std::mem::take(&mut rest)));
                }
                value
                    .iter()
                    .try_for_each(|&reg| m.require(instr, reg, rest, "the switch value"))?;
                while rest != 0 {
                    let regs = &m.wave.regs;
                    let key: smallvec::SmallVec<[u64; 2]> =
                        value.iter().map(|&reg| regs.bits(reg, first(rest))).collect();
                    let mask = value
                        .iter()
                        .zip(&key)
                        .fold(rest, |mask, (&reg, &bits)| mask & regs.equal_to(reg, bits));
                    rest &= !mask;
                    let exit = &exits[table.get(key.as_slice()).copied().unwrap_or(0)];
                    match ways.iter_mut().find(|way| way.0.label == exit.label) {
                        Some(way) => way.1 |= mask,
                        None => ways.push((exit, mask)),
                    }
                }
                if branch.uniform {
                    m.check_uniform(instr, &ways)?;
                }
                ways.sort_unstable_by_key(|way| std::cmp::Reverse(way.0.label));
                for (exit, mask) in ways {
                    let target = m.take(instr, exit, mask);
                    m.wave.park(target, mask);
                }
                m.wave.resume();
                m.arrive(next)
            },
        );
    }

    /// If the fault is tolerated, the lanes return.
    pub(crate) fn unreachable(&mut self, label: usize) {
        self.fault(FaultKind::Unreachable, "unreachable is reached");
        self.ret(label, &[], &[]);
    }

    /// Ends the block `label` by returning `values` in the function's `results`.
    pub(crate) fn ret(&mut self, label: usize, results: &[Reg], values: &[Reg]) {
        let moves: Vec<_> =
            results.iter().zip(values).flat_map(|(&to, &from)| [to, from]).collect();
        self.emit(
            &[],
            &moves,
            #[inline(always)]
            move |m, instr| {
                m.leave(instr, label)?;
                // Lanes that have returned keep their results, so only the first may copy whole planes.
                let is_first = m.wave.frame.live == m.wave.frame.entered;
                m.move_planes(&instr.regs, m.wave.exec, all_if(is_first));
                m.wave.frame.live &= !m.wave.exec;
                if m.wave.resume() { Ok(()) } else { m.finish_call() }
            },
        );
    }
}

impl Machine<'_> {
    /// Counts the block that ends, and returns the address after it.
    #[inline(always)]
    fn leave(&mut self, instr: &Instr, label: usize) -> Step<Pc> {
        let visits = &mut self.record.visits[label];
        *visits = (visits.0 + 1, visits.1 + u64::from(self.wave.exec.count_ones()));
        if self.wave.absent & self.wave.exec != 0
            && !self.code.blocks[label].idle
            && !self.options.relaxed_barriers
        {
            self.missed_barrier(instr.site, "has work to do after it")?;
        }
        Ok(self.wave.pc)
    }

    /// Notices a jump back from before `next`.
    #[inline(always)]
    fn arrive(&mut self, next: Pc) -> Step {
        if self.wave.pc < next { self.lap() } else { Ok(()) }
    }

    /// Makes the moves of an edge for the lanes of `mask`, and returns its target.
    #[inline(always)]
    fn take(&mut self, instr: &Instr, exit: &Exit, mask: Mask) -> Pc {
        let (target, wave) = (self.code.blocks[exit.label].start, &self.wave);
        if !exit.moves.is_empty() {
            let is_first =
                wave.waiting[wave.frame.waiting_base..].iter().all(|waiting| waiting.0 != target);
            let whole = all_if(mask == wave.frame.live) | if is_first { exit.whole } else { 0 };
            self.move_planes(&instr.regs[exit.moves.clone()], mask, whole);
        }
        target
    }

    /// A whole copy is quicker than a merge, and keeps a value known as uniform.
    #[inline(always)]
    fn move_planes(&mut self, moves: &[Reg], mask: Mask, mut whole: u64) {
        for pair in moves.chunks_exact(2) {
            match whole & 1 {
                1 => self.wave.regs.copy(pair[0], pair[1], mask),
                _ => self.wave.regs.merge(pair[0], pair[1], mask),
            }
            whole >>= 1;
        }
    }

    /// The seeded choice of a lenient branch on `undef`. It changes each time, so that loops end.
    #[inline(always)]
    fn guess(&mut self, branch: Branch) -> Option<u64> {
        (branch.literal_undef && self.options.lenient).then(|| {
            let draws = lanes(self.wave.exec).map(|lane| self.draw(lane, true));
            mix([draws.fold(None, |first, draw| first.or(Some(draw))).unwrap_or(0)]) >> 32
        })
    }

    #[cold]
    fn check_uniform(&mut self, instr: &Instr, ways: &[(&Exit, Mask)]) -> Step {
        match ways {
            [(a, leaders), (b, others), ..]
                if a.label != b.label && !self.group.is_packing_open =>
            {
                let (leader, lane) = (first(*leaders), first(*others));
                let detail = format!(
                    "the branch is marked !amdgpu.uniform but parts lanes {leader} and {lane}"
                );
                self.fault(FaultKind::FalseUniform, instr.site, lane, detail)
            }
            _ => Ok(()),
        }
    }
}
