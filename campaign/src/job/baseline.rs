//! The base of a patch: what another build of the compiler makes of the same module.

use std::sync::{Arc, OnceLock};

use amdsim_check::{CheckOptions, EntryPoints, FindingKind, Verdict};
use amdsim_passes::{Error as PassError, Failure, Llc, Transform};
use amdsim_sim::Launch;
use rayon::prelude::*;

use super::{Answer, Checked, Job, JobResult, OnStep, Witness};
use crate::backend::{Emitted, options_for};
use crate::{Error, Source};

/// How many more witnesses are sought of a fault that the baseline seems to have too.
const MORE_WITNESSES: u32 = 4;

/// The note on a fault that the patch did not bring.
pub(super) const NOT_NEW: &str = "the baseline has this fault too";

/// What a job's baseline makes of its module.
pub(super) struct Baseline<'a> {
    job: &'a Job,
    transform: &'a Transform,
    /// The last module, once it is needed.
    module: OnceLock<Option<Arc<Source>>>,
    /// The machine code, if the baseline goes that far.
    pub emitted: Option<Emitted>,
    /// How it failed.
    pub failure: Option<Failure>,
}

impl<'a> Baseline<'a> {
    /// Runs the baseline of `job`, if it has one, for these `functions`.
    pub fn of(job: &'a Job, functions: &[String]) -> Result<Option<Self>, PassError> {
        let Some(transform) = job.baseline.as_deref() else { return Ok(None) };
        let input = job.source.input(&job.options.target);
        let mut baseline =
            Self { job, transform, module: OnceLock::new(), emitted: None, failure: None };
        let ran = match transform.backend() {
            Some(llc) => Emitted::of(llc, input, functions)
                .map(|(emitted, _)| baseline.emitted = Some(emitted)),
            None => transform
                .apply(input)
                .map(|step| baseline.module = Some(Arc::new(Source::after(step))).into()),
        };
        match ran {
            Err(PassError::Failed(failure)) => {
                (baseline.failure, baseline.module) = (Some(failure), None.into())
            }
            ran => ran?,
        }
        Ok(Some(baseline))
    }

    /// Its last module, unless it failed.
    pub fn module(&self) -> Option<&Arc<Source>> {
        let apply = || self.transform.apply(self.job.source.input(&self.job.options.target));
        self.module.get_or_init(|| Some(Arc::new(Source::after(apply().ok()?)))).as_ref()
    }

    /// Its machine code, if that can be run.
    pub fn code(&self) -> Option<&Arc<Source>> {
        self.emitted.as_ref()?.code.as_ref().ok()
    }

    /// Says of each fault in `result` whether the baseline has it too. `start` is the module that was checked.
    pub fn mark(
        &self,
        result: &mut JobResult,
        start: &Source,
        on_step: OnStep<'_>,
    ) -> Result<(), Error> {
        let outline = |failure: &Failure| {
            (failure.kind.name(), crate::bug::gist(failure), failure.function().map(str::to_owned))
        };
        let fails_alike =
            self.failure.as_ref().map(outline) == result.failure.as_ref().map(outline);
        result.functions.par_iter_mut().try_for_each(|checked| {
            let kind = self.old_finding(checked, start);
            let is_old =
                kind.is_some() || fails_alike && matches!(checked.answer, Answer::CompilerFailed);
            checked.in_baseline = Some(is_old);
            if let Some(kind) = kind.filter(|_| self.job.only_new)
                && let Some(new) = self.fault_behind(checked, kind, on_step)?
            {
                *checked = new;
            } else if is_old {
                checked.notes.push(NOT_NEW.to_owned());
            }
            Ok(())
        })
    }

    /// What the baseline has wrong on the witnesses of `checked`. If it gets through one of them, that
    /// becomes the witness.
    fn old_finding(&self, checked: &mut Checked, start: &Source) -> Option<FindingKind> {
        let Answer::Miscompile(stage, witness) = checked.answer.clone() else { return None };
        let kind = self.finding_on(&witness.launch, checked, start)?;
        let mut options = self.options(self.job.backend(), checked);
        // The fault of one step need not show at the baseline's end, so only machine code is tried again.
        for _ in (0..MORE_WITNESSES).filter(|_| stage.after.assembly.is_some()) {
            options.seed = options.seed.wrapping_add(1);
            if let Some(Verdict::Miscompile(found)) =
                stage.after.check_against(&stage.before.module, &options).pop().map(|it| it.verdict)
                && self.finding_on(&found.witness, checked, start).is_none()
            {
                let before = &stage.before;
                let function = before.module.function_named(&checked.function);
                let entry_points = EntryPoints::new(&before.module, function);
                let witness =
                    Witness::new(*found, checked, before, &entry_points, &self.job.options);
                checked.answer = Answer::Miscompile(stage.clone(), Box::new(witness));
                return None;
            }
        }
        Some(kind)
    }

    /// The options that only look for a finding in the function of `checked`, as `llc` compiles it if
    /// there is one.
    fn options(&self, llc: Option<&Llc>, checked: &Checked) -> CheckOptions {
        let mut options = options_for(llc, &self.job.options);
        options.functions = vec![checked.function.clone()];
        options.keep_witness = true;
        options.skip_footprints = true;
        options.counters = false;
        options
    }

    /// What `launch` of the function of `checked` shows to be wrong in the baseline.
    fn finding_on(
        &self,
        launch: &Launch,
        checked: &Checked,
        start: &Source,
    ) -> Option<FindingKind> {
        let mut options = self.options(self.transform.backend(), checked);
        options.launch = launch.clone().into();
        options.exhaustive = false;
        let finding =
            |output: &Source| match output.check_against(&start.module, &options).pop()?.verdict {
                Verdict::Miscompile(found) => Some(found.finding.kind),
                _ => None,
            };
        // The passes of a list are checked one by one, and a later one may hide a fault.
        let in_steps = || {
            let steps = (!self.transform.is_pipeline())
                .then(|| self.transform.steps(self.job.source.input(&options.target)))?;
            steps.map_while(Result::ok).find_map(|step| finding(&Source::after(step)))
        };
        self.code()
            .and_then(|code| finding(code))
            .or_else(|| finding(self.module()?))
            .or_else(in_steps)
    }

    /// A new fault in `checked`, which the baseline's fault of this `kind` has hidden.
    fn fault_behind(
        &self,
        checked: &Checked,
        kind: FindingKind,
        on_step: OnStep<'_>,
    ) -> Result<Option<Checked>, Error> {
        if self.job.options.allow.contains(&kind) {
            return Ok(None);
        }
        let names = [checked.function.clone()];
        let mut job = self.job.clone();
        (job.source, job.options.functions) = (job.source.part(&names), names.into());
        job.options.allow.push(kind);
        let behind = job.run(on_step)?.functions.remove(0);
        Ok(Some(behind).filter(|it| {
            matches!(it.answer, Answer::Miscompile(..)) && it.in_baseline == Some(false)
        }))
    }
}
