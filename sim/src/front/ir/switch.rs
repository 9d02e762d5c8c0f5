//! `switch`, which can send the lanes of a wave many ways.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::control::{Branch, arrive, check_uniform, leave, seeded_choice};
use super::edge::{Edge, Exit, exits, take_edge};
use crate::emit::Emitter;
use crate::machine::code::Reg;
use crate::machine::wave::{Mask, Registers, first};

/// The most cases of a switch that are each compared with all lanes. More are looked up.
const FEW_CASES: usize = 16;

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
