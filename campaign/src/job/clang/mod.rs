//! A source file through all of clang.
//!
//! # Algorithm
//!
//! 1. The optimised IR is checked against the front end's.
//! 2. The machine code is checked against the optimised IR. It is clang's own, unless the job has an llc.
//! 3. A miscompile in either is put down to a pass, by [`blame`].
//!
//! # What it can miss
//!
//! A fault that a later pass undoes.

mod blame;

use std::sync::Arc;

use amdsim_check::Reason;
use amdsim_passes::{Compilation, Emit, Error as PassError, Failure, Llc, Transform};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::chain::add;
use super::{Answer, Change, Checked, Depth, Job, JobResult, OnStep, Stage};
use crate::{Error, Source};

impl Job {
    pub(super) fn run_clang(
        &self,
        clang: &Compilation,
        on_step: OnStep<'_>,
    ) -> Result<JobResult, Error> {
        let (optimised, code) = rayon::join(
            || output(clang, Emit::Ir, None),
            || self.llc.is_none().then(|| output(clang, Emit::Assembly, None)),
        );
        let mut result = match &optimised {
            Ok(optimised) => self.check_optimiser(clang, optimised, on_step)?,
            Err(_) => self.with_change(Change::None).run(on_step)?,
        };
        result.pass = Some(clang.name());
        result.after_file = None;
        match optimised
            .and_then(|optimised| self.check_backend(clang, optimised, code, &mut result, on_step))
        {
            Ok(()) => {}
            Err(Error::Passes(PassError::Failed(failure))) => fail(&mut result, failure),
            Err(error) => return Err(error),
        }
        Ok(result)
    }

    /// This job with another change, and with no llc to measure by.
    fn with_change(&self, change: Change) -> Self {
        Self { change, llc: None, ..self.clone() }
    }

    fn check_optimiser(
        &self,
        clang: &Compilation,
        optimised: &Arc<Source>,
        on_step: OnStep<'_>,
    ) -> Result<JobResult, Error> {
        let mut result = self.with_change(Change::Given(optimised.clone())).run(on_step)?;
        result.functions.par_iter_mut().for_each(|checked| {
            put_down_to(checked, &clang.name());
            // The figures of unoptimised code would only mislead.
            checked.before = checked.after.clone();
            if let Some(workload) = &mut checked.workload {
                workload.before = workload.after;
            }
            if matches!(checked.answer, Answer::Miscompile(..)) {
                self.blame_optimiser(clang, checked);
            } else {
                checked.diff = None;
            }
        });
        Ok(result)
    }

    /// Takes the functions that are right so far on to machine code. `code` is clang's, if that is wanted.
    fn check_backend(
        &self,
        clang: &Compilation,
        optimised: Arc<Source>,
        code: Option<Result<Arc<Source>, Error>>,
        result: &mut JobResult,
        on_step: OnStep<'_>,
    ) -> Result<(), Error> {
        let is_open = |checked: &&Checked| {
            !matches!(checked.answer, Answer::Miscompile(..))
                && optimised.module.function_named(&checked.function).is_some()
        };
        let open: Vec<_> =
            result.functions.iter().filter(is_open).map(|it| it.function.clone()).collect();
        if open.is_empty() {
            return Ok(());
        }
        let mut job = Self { source: optimised, notes: Vec::new(), ..self.clone() };
        job.options.functions = open;
        job.change = match (code, &self.llc) {
            // That amdsim cannot read something is no fault of the compiler.
            (Some(Err(Error::Input(unread))), _) => {
                result.notes.push(format!("the machine code was not judged: {}", unread.message));
                return Ok(());
            }
            (Some(code), _) => Change::Given(code?),
            (None, llc) => {
                all_of(llc.clone().expect("clang emits the code if there is no llc"), clang)
            }
        };
        let backend = job.run(on_step)?;
        result.failure = backend.failure;
        result.remarks.extend(backend.remarks);
        result.notes.extend(backend.notes);
        let mut earlier: FxHashMap<_, _> =
            result.functions.iter_mut().map(|it| (it.function.clone(), it)).collect();
        for mut late in backend.functions {
            if self.llc.is_none() {
                put_down_to(&mut late, &clang.name());
                if matches!(late.answer, Answer::Miscompile(..)) {
                    job.blame_backend(clang, &mut late);
                }
            }
            if let Some(early) = earlier.remove(&late.function) {
                *early = self.joined(early.clone(), late);
            }
        }
        Ok(())
    }

    /// The result of one function, from those of the optimiser and of the backend.
    fn joined(&self, early: Checked, mut late: Checked) -> Checked {
        late.notes = early.notes.into_iter().chain(late.notes).collect();
        late.warnings = early.warnings.into_iter().chain(late.warnings).collect();
        if late.workload.is_none() {
            late.workload = early.workload;
            late.lines = early.lines;
        }
        let stays_in_ir = match (&early.answer, &late.answer) {
            (_, Answer::Miscompile(..) | Answer::CompilerFailed) => false,
            (Answer::Inconclusive(..), _) => true,
            // With an llc, the user has asked for the machine code.
            (_, Answer::Inconclusive(_, reason))
                if self.llc.is_none() && matches!(**reason, Reason::Unsupported { .. }) =>
            {
                late.notes.push(format!("its machine code was not judged: {reason}"));
                true
            }
            (_, Answer::Inconclusive(..)) => {
                late.notes.push("its optimised IR is equivalent".to_owned());
                false
            }
            _ => false,
        };
        if stays_in_ir {
            late.answer = early.answer;
            late.evidence = early.evidence;
            late.depth = Depth::Ir;
        } else {
            let of_backend = std::mem::replace(&mut late.evidence, early.evidence);
            add(&mut late.evidence, of_backend);
        }
        late
    }
}

/// All of `llc`, at the level of `clang`.
fn all_of(llc: Llc, clang: &Compilation) -> Change {
    let level = match clang.level() {
        level @ ("-O0" | "-O1" | "-O3") => level,
        _ => "-O2",
    };
    Change::Passes(Arc::new(Transform::llc(llc.with_defaults(&[level.to_owned()]))))
}

/// What clang emits with at most `limit` optional passes.
fn output(clang: &Compilation, emit: Emit, limit: Option<usize>) -> Result<Arc<Source>, Error> {
    Ok(Arc::new(match emit {
        Emit::Ir => Source::after(clang.optimised(limit)?),
        Emit::Assembly => {
            Source::machine_code("<clang's code>", clang.emit(emit, limit)?.into_bytes())?
        }
    }))
}

/// Names `pass` as the step of the verdict and the warnings that have none of their own.
fn put_down_to(checked: &mut Checked, pass: &str) {
    let name = |stage: &mut Stage| {
        stage.pass = Some(pass.to_owned());
        stage.number = None;
    };
    if let Answer::Miscompile(stage, _) | Answer::Inconclusive(stage, _) = &mut checked.answer {
        name(stage);
    }
    checked
        .warnings
        .iter_mut()
        .map(|(stage, _)| stage)
        .filter(|it| it.pass.is_none())
        .for_each(name);
}

/// Records `failure` for the functions that have no worse verdict.
fn fail(result: &mut JobResult, failure: Failure) {
    for checked in &mut result.functions {
        if !matches!(checked.answer, Answer::Miscompile(..)) {
            checked.answer = Answer::CompilerFailed;
        }
    }
    result.failure = Some(failure);
}
