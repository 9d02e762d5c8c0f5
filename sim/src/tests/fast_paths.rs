//! Each fast path gives what its slow one does. Each test also checks that its kernels reach the
//! cases that the fast path must leave to the slow one.

use std::collections::BTreeSet;

use super::subjects::{Subject, careless, defined, straying, tiled};
use crate::front::ir::{Source, Tracing, lower};
use crate::machine::code::{Code, Simd};
use crate::machine::dispatch::{JOINED_THREADS, Run, Shortcuts};
use crate::options::Options;
use crate::outcome::{Ending, FaultKind, Outcome};

fn all_subjects() -> impl Iterator<Item = Subject> {
    defined().chain(careless())
}

/// Options under which a run goes on after a broken alias claim.
fn tolerant() -> Options {
    Options { tolerate: vec![FaultKind::FalseNoalias, FaultKind::FalseTbaa], ..Options::default() }
}

fn with_races() -> Options {
    Options { races: true, ..tolerant() }
}

/// Runs `subject` with its code changed by `change`, and with only `shortcuts`.
fn run_changed(
    subject: &Subject,
    options: &Options,
    shortcuts: Shortcuts,
    change: fn(&mut Code),
) -> Outcome {
    let program = subject.program();
    let mut code = lower(&program.source(Simd::detect(), Tracing::Off)).unwrap();
    change(&mut code);
    Run { shortcuts, ..program.prepare(&code, &subject.launch, options) }.finish().unwrap()
}

fn run(subject: &Subject, options: &Options) -> Outcome {
    subject.program().run(&subject.launch, options).unwrap()
}

#[track_caller]
fn assert_same(subject: &Subject, fast: &Outcome, slow: &Outcome) {
    let name = &subject.name;
    assert_eq!(fast.ending, slow.ending, "{name}");
    assert_eq!(fast.warnings, slow.warnings, "{name}");
    assert_eq!(fast.visits, slow.visits, "{name}");
    // A granule keeps only two reads, so the paths may name different partners of one access.
    let racing = |outcome: &Outcome| -> BTreeSet<_> {
        outcome.races.iter().map(|race| race.actor.site.inst).collect()
    };
    assert_eq!(racing(fast), racing(slow), "the races of {name}");
    assert!(fast.buffers == slow.buffers, "the buffers of {name} differ");
    let variables = |outcome: &Outcome| -> Vec<_> {
        outcome.variables.iter().map(|variable| variable.last.clone()).collect()
    };
    assert!(variables(fast) == variables(slow), "the variables of {name} differ");
}

/// Compares runs with and without `shortcut`, and returns the outcomes with it.
fn compare_without(shortcut: Shortcuts, options: &Options) -> Vec<Outcome> {
    let compare = |subject: Subject| {
        let fast = run(&subject, options);
        let slow = run_changed(&subject, options, Shortcuts::all() - shortcut, |_| {});
        assert_same(&subject, &fast, &slow);
        fast
    };
    all_subjects().map(compare).collect()
}

#[track_caller]
fn assert_many_have_and_lack(outcomes: &[Outcome], what: &str, has: impl Fn(&Outcome) -> bool) {
    let count = outcomes.iter().filter(|outcome| has(outcome)).count();
    assert!(
        (5..outcomes.len() - 5).contains(&count),
        "{count} of {} runs have {what}",
        outcomes.len()
    );
}

#[test]
fn whole_wave_accesses_equal_those_of_single_lanes() {
    for subject in all_subjects() {
        let fast = run(&subject, &tolerant());
        let slow =
            run_changed(&subject, &tolerant(), Shortcuts::all() - Shortcuts::WHOLE_WAVE, |_| {});
        assert_same(&subject, &fast, &slow);
        assert!(fast.work < slow.work, "{} made no whole-wave access", subject.name);
    }
}

#[test]
fn whole_wave_accesses_race_as_those_of_single_lanes_do() {
    let outcomes = compare_without(Shortcuts::WHOLE_WAVE, &with_races());
    assert_many_have_and_lack(&outcomes, "a race", |outcome| !outcome.races.is_empty());
}

#[test]
fn the_race_screen_finds_what_the_exact_detector_does() {
    let outcomes = compare_without(Shortcuts::RACE_SCREEN, &with_races());
    assert_many_have_and_lack(&outcomes, "a race", |outcome| !outcome.races.is_empty());
}

#[test]
fn the_alias_screen_finds_what_the_exact_detector_does() {
    let outcomes = compare_without(Shortcuts::ALIAS_SCREEN, &tolerant());
    for kind in [FaultKind::FalseNoalias, FaultKind::FalseTbaa] {
        let has_kind = |outcome: &Outcome| outcome.warnings.iter().any(|fault| fault.kind == kind);
        assert_many_have_and_lack(&outcomes, &format!("{kind:?}"), has_kind);
    }
}

/// Runs `subject` with code that has no shortcuts.
fn run_every_instruction(subject: &Subject, options: &Options) -> Outcome {
    let program = subject.program();
    let source = program.source(Simd::detect(), Tracing::Off);
    let code = lower(&Source { takes_shortcuts: false, ..source }).unwrap();
    program.prepare(&code, &subject.launch, options).finish().unwrap()
}

#[test]
fn code_with_shortcuts_equals_code_that_runs_every_instruction() {
    let mut shorter = 0;
    for subject in all_subjects() {
        let fast = run(&subject, &with_races());
        let slow = run_every_instruction(&subject, &with_races());
        assert_same(&subject, &fast, &slow);
        shorter += usize::from(fast.steps < slow.steps);
    }
    assert!(shorter >= 100, "only {shorter} runs took a shortcut");
}

#[test]
fn a_shortcut_misses_no_address_that_strays() {
    let compare = |subject: Subject| {
        let fast = run(&subject, &Options::default());
        assert_same(&subject, &fast, &run_every_instruction(&subject, &Options::default()));
        fast
    };
    let outcomes: Vec<_> = straying().map(compare).collect();
    assert_many_have_and_lack(&outcomes, "an end", |outcome| outcome.ending == Ending::Finished);
    for kind in [FaultKind::PoisonUse, FaultKind::OutOfBounds] {
        let has_kind = |outcome: &Outcome| matches!(&outcome.ending, Ending::Fault(fault) if fault.kind == kind);
        assert_many_have_and_lack(&outcomes, &format!("{kind:?}"), has_kind);
    }
}

#[test]
fn arithmetic_on_few_lanes_equals_that_on_all() {
    for subject in defined() {
        let slow = run_changed(&subject, &tolerant(), Shortcuts::all(), |code| {
            code.always_computed = u64::MAX;
        });
        assert_same(&subject, &run(&subject, &tolerant()), &slow);
    }
}

#[test]
fn accesses_that_interleave_are_only_compared_by_lane_if_they_meet() {
    for (claims, kind) in [
        (["!amdgpu.noclobber !{}", "!nontemporal !{i32 1}"], FaultKind::FalseNoclobber),
        (["!noalias !2", "!alias.scope !2"], FaultKind::FalseNoalias),
    ] {
        for options in [Options::default(), Options { races: true, ..Options::default() }] {
            let apart = run(&tiled(claims, 1), &options);
            assert_eq!(apart.ending, Ending::Finished);
            // A second run may be needed, but a single access by lane would cost more than that.
            assert!(apart.work <= 2 * apart.steps, "{kind:?}: {} of {}", apart.work, apart.steps);
            let meeting = run(&tiled(claims, 0), &options).ending;
            assert!(matches!(&meeting, Ending::Fault(fault) if fault.kind == kind), "{meeting:?}");
        }
    }
}

/// Makes each instruction forget which of its registers are uniform before it runs.
fn forget_uniformity(code: &mut Code) {
    for instr in &mut code.instrs {
        let inner = std::mem::replace(&mut instr.run, Box::new(|_, _| Ok(())));
        instr.run = Box::new(move |m, instr| {
            for &reg in &instr.regs {
                m.wave.regs.shadow_mut(reg).is_uniform = false;
            }
            inner(m, instr)
        });
    }
}

#[test]
fn uniform_values_equal_those_of_single_lanes() {
    for subject in all_subjects() {
        let slow = run_changed(&subject, &tolerant(), Shortcuts::all(), forget_uniformity);
        assert_same(&subject, &run(&subject, &tolerant()), &slow);
    }
}

#[test]
fn groups_on_threads_equal_groups_in_order() {
    const THREADS: usize = 3;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    let parallel = Options { parallel: true, ..tolerant() };
    let mut threaded = 0;
    let mut redone = 0;
    for subject in all_subjects() {
        let (fast, threads) = pool.install(|| (run(&subject, &parallel), JOINED_THREADS.take()));
        assert_same(&subject, &fast, &run(&subject, &tolerant()));
        if threads > 1 {
            threaded += 1;
        } else {
            redone += 1;
        }
    }
    assert!(threaded >= 100, "only {threaded} runs were spread over threads");
    assert!(redone >= 10, "only {redone} runs fell back to one thread");
}
