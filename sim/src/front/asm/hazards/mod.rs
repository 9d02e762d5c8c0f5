//! Finds instructions that lie closer together than the hardware allows. It does not stall for them,
//! so the second may get a stale value; the simulator would give it the right one.
//!
//! # Algorithm
//!
//! As the code is lowered, each short path that leads to an instruction is held against the rules of
//! [`general`] and [`matrix`]. Correct code has no path that breaks one, and runs with no check. In
//! other code a wave remembers its last instructions, and faults if it takes such a path.
//!
//! A wait state is any instruction in between, and `s_nop N` is N + 1 of them. A branch that is taken
//! also counts for an `s_branch` right behind it, as it does for llc.
//!
//! # What it can miss
//!
//! - A hazard across a call, a return or a long branch.
//! - One that has no rule here. A rule only asks for what both AMD's manuals and llc 15 to 22 do, unless
//!   one of them is silent. gfx10.1's hazards on SGPRs and gfx11's on lane masks have none.

mod general;
mod matrix;

use amdsim_asm::model::Register;
use amdsim_gcn::Target;
use rustc_hash::FxHashMap;

use super::builder::Context;
use super::usage::{Unit, Usage};
use crate::machine::code::{Handler, Pc};
use crate::machine::wave::first;
use crate::machine::wave::hardware::Sgpr;
use crate::outcome::{Fault, FaultKind};

/// The most wait states that a rule asks for.
const LONGEST: u32 = 20;
/// The most earlier instructions that are looked at for one, over all its paths.
const MOST_VISITS: u32 = 512;

/// What must lie between two instructions.
#[derive(Clone, Copy)]
enum Need {
    WaitStates(u32),
    /// Something that the rule has looked for in vain, as a phrase.
    Separator(&'static str),
}

/// Two instructions on one path.
struct Pair<'a> {
    target: &'a Target,
    first: &'a Usage<'a>,
    second: &'a Usage<'a>,
    between: &'a [&'a Usage<'a>],
}

impl Pair<'_> {
    /// Whether the first instruction writes any of `registers`.
    fn writes(&self, registers: impl IntoIterator<Item = Register>) -> bool {
        registers
            .into_iter()
            .any(|register| self.first.writes.iter().any(|own| own.overlaps(register)))
    }

    /// Whether the second instruction reads what the first writes.
    fn feeds(&self) -> bool {
        self.writes(self.second.reads.iter().copied())
    }

    /// Whether both write one register.
    fn overwrites(&self) -> bool {
        self.writes(self.second.writes.iter().copied())
    }

    fn is_vector_pair(&self) -> bool {
        self.first.unit == Unit::Vector && self.second.unit == Unit::Vector
    }
}

/// One way for two instructions to be too close.
struct Rule {
    /// The two, as a phrase.
    what: &'static str,
    holds_on: fn(&Target) -> bool,
    /// The most wait states over which it can apply.
    reach: u32,
    need: fn(&Pair) -> Option<Need>,
}

/// `states` wait states, if the rule `applies`.
fn states(applies: bool, states: u32) -> Option<Need> {
    applies.then_some(Need::WaitStates(states))
}

fn wait_states(usage: &Usage) -> u32 {
    match usage.name {
        "s_nop" => (usage.number(0).unwrap_or(0) as u32 & 0x7f) + 1,
        _ => 1,
    }
}

/// A path that breaks a rule.
#[derive(Clone)]
struct Hazard {
    /// The instructions ahead of the second, nearest first. The last is the first of the pair.
    path: Vec<Pc>,
    detail: String,
}

/// The hazards of one program, by their second instruction.
#[derive(Default)]
pub(super) struct Hazards(FxHashMap<Pc, Vec<Hazard>>);

/// Walks back from each instruction of a program.
struct Search<'a> {
    target: &'a Target,
    rules: Vec<&'static Rule>,
    reach: u32,
    program: &'a [Usage<'a>],
    /// The instructions that branch to each address.
    branches: FxHashMap<u64, Vec<usize>>,
    /// The way back so far, nearest first.
    path: Vec<&'a Usage<'a>>,
    visits: u32,
}

pub(super) fn find(context: &Context, program: &[Usage]) -> Hazards {
    let target = &context.target;
    let has_matrices = program.iter().any(|usage| usage.is(&["v_mfma_", "v_dot"]));
    let rules = general::RULES.iter().chain(matrix::RULES.iter().filter(|_| has_matrices));
    let rules: Vec<_> = rules.filter(|rule| (rule.holds_on)(target)).collect();
    let Some(reach) = rules.iter().map(|rule| rule.reach).max() else { return Hazards::default() };
    let mut branches: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (index, usage) in program.iter().enumerate().filter(|(_, usage)| !usage.leaves()) {
        usage
            .target()
            .into_iter()
            .for_each(|address| branches.entry(address).or_default().push(index));
    }
    let mut search =
        Search { target, rules, reach, program, branches, path: Vec::new(), visits: 0 };
    let pc = |usage: &Usage| context.labels.pc(usage.instruction.address).unwrap_or_default();
    let mut hazards = Hazards::default();
    for (index, second) in program.iter().enumerate() {
        search.visits = 0;
        search.walk(second, index, 0, &mut |path, detail| {
            let path = path.iter().map(|usage| pc(usage)).collect();
            hazards.0.entry(pc(second)).or_default().push(Hazard { path, detail });
        });
    }
    hazards
}

impl<'a> Search<'a> {
    /// Tries each way to the instruction at `index`, which lies `states` wait states ahead of `second`.
    fn walk(
        &mut self,
        second: &Usage,
        index: usize,
        states: u32,
        found: &mut dyn FnMut(&[&Usage], String),
    ) {
        let address = self.program[index].instruction.address;
        let falls_through = |&earlier: &usize| {
            let usage = &self.program[earlier];
            let is_adjacent =
                usage.instruction.address + u64::from(usage.instruction.size) == address;
            is_adjacent && !usage.leaves() && !usage.is(&["s_branch", "s_endpgm"])
        };
        let branches = self.branches.get(&address).cloned().unwrap_or_default();
        for earlier in index.checked_sub(1).filter(falls_through).into_iter().chain(branches) {
            self.visits += 1;
            if self.visits > MOST_VISITS {
                return;
            }
            let first = &self.program[earlier];
            let states = states + u32::from(earlier + 1 != index && self.skips_jump(earlier));
            let broken = self
                .broken(&Pair { target: self.target, first, second, between: &self.path }, states);
            self.path.push(first);
            match broken {
                Some(detail) => found(&self.path, detail),
                None if states + wait_states(first) < self.reach => {
                    self.walk(second, earlier, states + wait_states(first), found);
                }
                None => {}
            }
            self.path.pop();
        }
    }

    /// Whether the branch at `index` is conditional and has a jump right behind it. llc pads as if
    /// both ran. The manuals do not say what a taken branch counts for, so that stands.
    fn skips_jump(&self, index: usize) -> bool {
        self.program[index].is(&["s_cbranch_"])
            && self.program.get(index + 1).is_some_and(|next| next.name == "s_branch")
    }

    /// How `pair`, with so many wait states between, breaks the first rule that it breaks.
    fn broken(&self, pair: &Pair, states: u32) -> Option<String> {
        self.rules.iter().filter(|rule| states < rule.reach).find_map(|rule| {
            match (rule.need)(pair)? {
                Need::WaitStates(needed) if states >= needed => None,
                Need::WaitStates(1) => {
                    Some(format!("{} needs a wait state, and has none", rule.what))
                }
                Need::WaitStates(needed) => {
                    Some(format!("{} needs {needed} wait states, and has {states}", rule.what))
                }
                Need::Separator(missing) => {
                    Some(format!("{} needs {missing} in between", rule.what))
                }
            }
        })
    }
}

impl Hazards {
    /// `run`, which is the instruction at `pc`, with what it takes to find the hazards.
    pub(super) fn watch(&self, pc: Pc, run: Handler) -> Handler {
        if self.0.is_empty() {
            return run;
        }
        let own = self.0.get(&pc).cloned().unwrap_or_default();
        Box::new(move |m, instr| {
            // A barrier runs again once its wait is over.
            if m.wave.recent.front() == Some(&pc) {
                return run(m, instr);
            }
            let is_taken =
                |hazard: &&Hazard| m.wave.recent.iter().take(hazard.path.len()).eq(&hazard.path);
            if let Some(Hazard { path, detail }) = own.iter().find(is_taken) {
                let lane = first(m.wave.hardware.mask(Sgpr::EXEC, m.grid.wave_size));
                let related = path.last().map(|&pc| m.actor(m.code.instrs[pc as usize].site, lane));
                let actor = m.actor(instr.site, lane);
                m.report(Fault {
                    kind: FaultKind::Hazard,
                    detail: detail.clone(),
                    actor,
                    related,
                })?;
            }
            m.wave.recent.push_front(pc);
            m.wave.recent.truncate(LONGEST as usize);
            run(m, instr)
        })
    }
}
