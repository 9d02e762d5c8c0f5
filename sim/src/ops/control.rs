//! Terminators: they move phis, and send lanes on or make them wait.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::FaultKind;
use crate::code::{Instr, Pc, Reg};
use crate::lower::{Emitter, Regs};
use crate::machine::{Machine, Step};
use crate::number::mix;
use crate::wave::{Mask, first, lanes};

/// A way out of a block.
pub(crate) struct Edge {
    label: usize,
    /// Pairs of a phi and its value, in an order in which they can be copied one by one.
    moves: Vec<Reg>,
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
}

/// Appends the moves of `edges` to `regs`.
fn exits(regs: &mut Vec<Reg>, edges: impl IntoIterator<Item = Edge>) -> Vec<Exit> {
    let exit = |Edge { label, moves }| {
        let start = regs.len();
        regs.extend(moves);
        Exit { label, moves: start..regs.len() }
    };
    edges.into_iter().map(exit).collect()
}

impl Emitter<'_> {
    /// The edge to `label` that gives each phi its value, all at once.
    pub(crate) fn edge(&mut self, label: usize, moves: Vec<(Reg, Reg)>) -> Edge {
        let (mut written, mut pairs) = (FxHashSet::default(), Vec::new());
        for (phi, value) in moves.into_iter().filter(|(phi, value)| phi.index() != value.index()) {
            let value =
                if written.contains(&value.index()) { self.duplicate(&[value])[0] } else { value };
            written.insert(phi.index());
            pairs.extend([phi, value]);
        }
        Edge { label, moves: pairs }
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
                m.move_lanes(&instr.regs, m.wave.exec);
                Ok(())
            },
        );
        kept
    }

    /// Ends the block `label` with an unconditional branch.
    pub(crate) fn jump(&mut self, label: usize, Edge { label: target, moves }: Edge) {
        self.emit(
            &[],
            &moves,
            #[inline(always)]
            move |m, instr| {
                let next = m.leave(instr, label)?;
                m.move_lanes(&instr.regs, m.wave.exec);
                m.wave.jump(m.code.blocks[target].start);
                m.arrive(next)
            },
        );
    }

    pub(crate) fn branch(&mut self, branch: Branch, condition: Reg, edges: [Edge; 2]) {
        let mut regs = vec![condition];
        let exits = exits(&mut regs, edges);
        let exits = [exits[0].clone(), exits[1].clone()];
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
                if branch.uniform && taken != exec && taken != 0 {
                    m.check_uniform(instr, &[(&exits[0], taken), (&exits[1], exec & !taken)])?;
                }
                let mut last = None;
                for (exit, mask) in
                    exits.iter().zip([taken, exec & !taken]).filter(|way| way.1 != 0)
                {
                    m.move_lanes(&instr.regs[exit.moves.clone()], mask);
                    let way = (m.code.blocks[exit.label].start, mask);
                    if let Some(other) = last.replace(way) {
                        m.wave.park(way.max(other).0, way.max(other).1);
                        last = Some(way.min(other));
                    }
                }
                if let Some((target, mask)) = last {
                    m.wave.exec = mask;
                    m.wave.jump(target);
                }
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
                for (exit, mask) in ways {
                    m.move_lanes(&instr.regs[exit.moves.clone()], mask);
                    m.wave.park(m.code.blocks[exit.label].start, mask);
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
                m.move_planes(&instr.regs, m.wave.exec, is_first);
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

    #[inline(always)]
    fn move_lanes(&mut self, moves: &[Reg], mask: Mask) {
        self.move_planes(moves, mask, mask == self.wave.frame.live);
    }

    #[inline(always)]
    fn move_planes(&mut self, moves: &[Reg], mask: Mask, whole: bool) {
        for pair in moves.chunks_exact(2) {
            match whole {
                true => self.wave.regs.copy(pair[0], pair[1], mask),
                false => self.wave.regs.merge(pair[0], pair[1], mask),
            }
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
