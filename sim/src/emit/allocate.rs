//! Maps virtual registers to slots of the register file, by a linear scan in the wave's order.
//!
//! Instructions write whole planes while other lanes wait elsewhere, so liveness in the CFG is not
//! enough. A register is held from its first mention to its last, and for all of every loop that
//! holds only one of the two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::machine::code::{Code, Disjoint, Pc, Reg, Routine};

/// Rewrites every register of `code`; `count` virtual ones exist.
pub(crate) fn allocate(code: &mut Code, count: usize) {
    let mut slot_of: Vec<Option<u32>> = vec![None; count];
    let mut next = 0;
    // What the prologue sets lives for as long as the file does.
    for reg in code.prologue.iter().flat_map(|instr| &instr.regs) {
        slot_of[reg.index()].get_or_insert_with(|| take(&mut next));
    }
    for routine in &mut code.routines {
        let instrs = &code.instrs[routine.code.start as usize..routine.code.end as usize];
        let mentions = instrs.iter().zip(routine.code.clone());
        let mentions =
            mentions.flat_map(|(instr, pc)| instr.regs.iter().map(move |&reg| (reg, pc)));
        let start = next as usize;
        scan(spans(routine, mentions), &mut slot_of, &mut next);
        routine.slots = start..next as usize;
    }
    let in_instrs = code.instrs.iter_mut().chain(&mut code.prologue).flat_map(|i| &mut i.regs);
    let in_routines =
        code.routines.iter_mut().flat_map(|r| r.params.iter_mut().chain(&mut r.results));
    for reg in in_instrs.chain(in_routines) {
        reg.index = slot_of[reg.index()].expect("every mentioned register has a slot");
    }
    for instr in code.instrs.iter_mut().chain(&mut code.prologue) {
        if let Some((first, others)) = instr.regs.split_first() {
            let others = others.iter().map(|reg| reg.index());
            instr.slots = Disjoint::new(first.index(), others).unwrap_or_default();
        }
    }
    code.slots = next as usize;
}

fn take(next: &mut u32) -> u32 {
    std::mem::replace(next, *next + 1)
}

/// The first and last address at which each register is held, in order of the first.
fn spans(routine: &Routine, mentions: impl Iterator<Item = (Reg, Pc)>) -> Vec<(Pc, Pc, Reg)> {
    let entry = routine.code.start;
    let end = routine.code.end;
    let params = routine.params.iter().map(|&reg| (reg, entry));
    let results = routine.results.iter().flat_map(|&reg| [(reg, entry), (reg, end)]);
    let mut found = FxHashMap::<usize, (Pc, Pc, Reg)>::default();
    found.reserve(routine.code.len());
    for (reg, pc) in params.chain(results).chain(mentions) {
        let span = found.entry(reg.index()).or_insert((pc, pc, reg));
        span.1 = span.1.max(pc);
    }

    // Loops nest, so the loops around an address are a chain of parents.
    let mut loops = routine.loops.clone();
    loops.sort_by_key(|range| (range.start, Reverse(range.end)));
    let mut innermost = vec![None; (end - entry) as usize + 1];
    let mut parents: Vec<Option<usize>> = Vec::new();
    for (index, range) in loops.iter().enumerate() {
        parents.push(innermost[(range.start - entry) as usize]);
        innermost[(range.start - entry) as usize..(range.end - entry) as usize].fill(Some(index));
    }
    let outermost_without = |inside: Pc, outside: Pc| {
        let around = std::iter::successors(innermost[(inside - entry) as usize], |&at| parents[at]);
        around.map(|at| &loops[at]).take_while(|range| !range.contains(&outside)).last()
    };
    let widen = |(first, last, reg)| {
        let start = outermost_without(first, last).map_or(first, |range| range.start);
        (start, outermost_without(last, first).map_or(last, |range| range.end - 1), reg)
    };
    let mut spans: Vec<_> = found.into_values().map(widen).collect();
    spans.sort_unstable_by_key(|&(first, _, reg)| (first, reg.index()));
    spans
}

fn scan(spans: Vec<(Pc, Pc, Reg)>, slot_of: &mut [Option<u32>], next: &mut u32) {
    let mut held = BinaryHeap::<Reverse<(Pc, u32)>>::new();
    let mut free = Vec::new();
    for (first, last, reg) in spans {
        if slot_of[reg.index()].is_some() {
            continue;
        }
        while let Some(&Reverse((_, slot))) = held.peek().filter(|top| top.0.0 < first) {
            held.pop();
            free.push(slot);
        }
        let slot = free.pop().unwrap_or_else(|| take(next));
        slot_of[reg.index()] = Some(slot);
        held.push(Reverse((last, slot)));
    }
}
