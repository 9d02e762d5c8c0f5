//! A pipeline of a real tool. Its last module is checked against its first.
//!
//! Steps cost a dump of the whole module for each pass and function. So they are only asked for where
//! a function needs blame, the ends leave it open, or the job wants them, and then for a
//! [part](Source::part) of the module at a time. That keeps the cost linear.

use std::sync::Arc;

use amdsim_check::{FunctionResult, Reason, Verdict};
use amdsim_passes::{Error as PassError, FailureKind, Remark, Transform};
use rayon::prelude::*;

use super::{Chain, Track, check};
use crate::job::{OnStep, gist};
use crate::{Answer, Detail, Error, Source, Stage};

/// How many functions of a large module are dumped together.
const PART: usize = 4;

/// A step that a witness convicts, and the passes that changed the function ahead of it.
type Traced = (Stage, FunctionResult, Vec<String>);

impl Chain<'_> {
    pub fn follow_pipeline(
        &mut self,
        transform: &Transform,
        remarks: &mut Vec<Remark>,
        on_step: OnStep<'_>,
    ) -> Result<(), PassError> {
        let input = self.job.source.input(&self.job.options.target);
        let (as_read, last) = rayon::join(|| transform.as_read(input), || transform.apply(input));
        self.start_from(as_read?);
        let mut last = last.map_err(|error| self.blame_failure(transform, error))?;
        remarks.append(&mut last.remarks);
        let pass = Some(transform.name().to_owned());
        self.passes.push(pass.clone());
        let whole = Stage {
            pass,
            number: None,
            before: self.start.clone(),
            after: Arc::new(Source::after(last)),
        };
        self.skip_as_in_baseline(&whole.after);

        let results = check(&whole, &self.options(|track| track.open));
        let traced: Vec<_> =
            results.par_iter().map(|result| self.trace(transform, result)).collect();
        let evidence: Vec<_> =
            results.iter().map(|it| (self.index[&it.function], it.evidence)).collect();
        let mut untraced = Vec::new();
        for (result, traced) in results.into_iter().zip(traced) {
            match traced {
                Some((stage, result, changed_by)) => {
                    self.tracks[self.index[&result.function]].checked.changed_by = changed_by;
                    self.record(&stage, vec![result]);
                }
                None => untraced.push(result),
            }
        }
        self.record(&whole, untraced);
        for (at, evidence) in evidence {
            self.tracks[at].checked.evidence = evidence;
            self.tracks[at].checked.undecided.clear();
        }

        let wants = |track: &Track| {
            track.open
                && (self.job.detail == Detail::Steps || steps_may_decide(&track.checked.answer))
        };
        let checked = self.options(wants).functions;
        let is_changed =
            |track: &Track| track.open && !matches!(track.checked.answer, Answer::Unchanged);
        let listed = self
            .options(|track| {
                self.job.detail == Detail::Passes && is_changed(track) && !wants(track)
            })
            .functions;
        self.check_steps(transform, &checked, &whole.after, on_step);
        self.list_passes(transform, &listed);
        Ok(())
    }

    /// `error`, put down to one pass. Only dumps tell which first made invalid IR.
    fn blame_failure(&self, transform: &Transform, error: PassError) -> PassError {
        let is_invalid = |error: &PassError| matches!(error, PassError::Failed(it) if matches!(it.kind, FailureKind::Invalid | FailureKind::Unreadable));
        let first = || {
            transform.steps(self.job.source.input(&self.job.options.target)).find_map(Result::err)
        };
        is_invalid(&error)
            .then(first)
            .flatten()
            .filter(is_invalid)
            .unwrap_or_else(|| error.in_running_pass())
    }

    /// The first step that the witness of `result` convicts, if it has one.
    pub(super) fn trace(&self, transform: &Transform, result: &FunctionResult) -> Option<Traced> {
        let Verdict::Miscompile(found) = &result.verdict else { return None };
        let mut options = self.options(|track| track.checked.function == result.function);
        options.launch = found.witness.clone().into();
        let trace = |source: &Source| {
            let steps = transform.steps(source.input(&self.job.options.target));
            let mut current = self.start.clone();
            let mut changed_by = Vec::new();
            for (number, step) in (1..).zip(steps.map_while(Result::ok)) {
                let pass = Some(step.pass.clone());
                let after = Arc::new(Source::after(step));
                let before = std::mem::replace(&mut current, after.clone());
                let stage = Stage { pass, number: Some(number), before, after };
                let result = check(&stage, &options).pop()?;
                match result.verdict {
                    Verdict::Miscompile(_) => return Some((stage, result, changed_by)),
                    Verdict::Unchanged => {}
                    _ => changed_by.extend(stage.pass),
                }
            }
            None
        };
        let source = &self.job.source;
        let part = Some(source.part(&options.functions)).filter(|part| !Arc::ptr_eq(part, source));
        part.and_then(|part| trace(&part)).or_else(|| trace(source))
    }

    /// Checks each step on `functions`. `last` is what the pipeline makes of the whole module.
    fn check_steps(
        &mut self,
        transform: &Transform,
        functions: &[String],
        last: &Source,
        on_step: OnStep<'_>,
    ) {
        let follow = |names: &[String]| -> Result<_, Error> {
            let job = self.job.on_part(self.job.source.part(names), names);
            let mut chain = Chain::new(&job)?;
            let end = chain.follow(transform, &mut Vec::new(), on_step)?;
            let same = amdsim_check::unchanged(&end.module, &last.module, names);
            Ok((chain.tracks, chain.passes, same))
        };
        let size = self.part_size();
        let parts: Vec<_> = functions.par_chunks(size).map(follow).collect();
        for (names, part) in functions.chunks(size).zip(parts) {
            let Ok((tracks, passes, same)) =
                part.map_err(|error| self.note_no_steps(names, &error))
            else {
                continue;
            };
            if passes.len() > self.passes.len() {
                self.passes = passes;
            }
            for by_steps in tracks {
                let track = &mut self.tracks[self.index[&by_steps.checked.function]];
                // What holds for a part holds for the whole if the function ends the same in both.
                let is_decided = steps_may_decide(&track.checked.answer)
                    && same.contains(&track.checked.function);
                if is_decided || matches!(by_steps.checked.answer, Answer::Miscompile(..)) {
                    (track.checked, track.open) = (by_steps.checked, by_steps.open);
                } else {
                    track.checked.changed_by = by_steps.checked.changed_by;
                    track.checked.undecided = by_steps.checked.undecided;
                }
            }
        }
    }

    /// Finds the passes that change `functions`, and runs nothing.
    fn list_passes(&mut self, transform: &Transform, functions: &[String]) {
        let list = |names: &[String]| -> Result<_, Error> {
            let mut changes = Vec::new();
            let part = self.job.source.part(names);
            let mut current = self.start.clone();
            for step in transform.steps(part.input(&self.job.options.target)) {
                let step = step?;
                let same = amdsim_check::unchanged(&current.module, &step.module, names);
                let changed = names.iter().filter(|name| !same.contains(name));
                changes.extend(changed.map(|name| (self.index[name], step.pass.clone())));
                current = Arc::new(Source::after(step));
            }
            Ok(changes)
        };
        let size = self.part_size();
        let parts: Vec<_> = functions.par_chunks(size).map(list).collect();
        for (names, part) in functions.chunks(size).zip(parts) {
            for (at, pass) in
                part.map_err(|error| self.note_no_steps(names, &error)).unwrap_or_default()
            {
                self.tracks[at].checked.changed_by.push(pass);
            }
        }
    }

    fn part_size(&self) -> usize {
        if self.job.source.is_small() { usize::MAX } else { PART }
    }

    /// The compiler got through the module, so a failure under dumps is not held against it.
    fn note_no_steps(&mut self, functions: &[String], error: &Error) {
        for name in functions {
            self.tracks[self.index[name]]
                .checked
                .notes
                .push(format!("its steps could not be dumped: {}", gist(error)));
        }
    }
}

/// Whether what the ends of a pipeline leave open may be decided for each of its steps.
fn steps_may_decide(answer: &Answer) -> bool {
    use Reason::{ChangeNotReached, SignatureChanged, ThinEvidence, Unexplained};
    matches!(answer, Answer::Inconclusive(_, reason)
        if matches!(**reason, Unexplained(_) | SignatureChanged | ThinEvidence { .. } | ChangeNotReached(_)))
}
