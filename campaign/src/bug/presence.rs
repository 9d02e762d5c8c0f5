//! Whether another compiler has a bug too: a baseline, an earlier version, or the same with fewer flags.

use std::sync::Arc;

use amdsim_check::{CheckOptions, Verdict};
use amdsim_passes::{Error as PassError, Failure, Transform};
use amdsim_sim::PartialLaunch;

use super::{is_alike, is_hang};
use crate::backend::{options_for, output_at};
use crate::reduce::impatient;
use crate::{Bug, Change, Depth, Source, Symptom};

/// What a compiler makes of the input of a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It gets the witness wrong too, or fails in the same way.
    Present,
    /// It does not.
    Absent,
    /// It cannot compile the input, or its output cannot be judged.
    Unknown,
}

/// One run of a compiler, and what to look for in it.
#[derive(Clone)]
pub(crate) struct Trial<'a> {
    pub options: CheckOptions,
    sought: Sought<'a>,
}

#[derive(Clone, Copy)]
enum Sought<'a> {
    /// Any miscompile of the one function and launch that the options name, as far as this depth.
    Miscompile(Depth),
    Failure(&'a Failure),
}

impl<'a> Trial<'a> {
    pub(crate) fn of_failure(options: &CheckOptions, failure: &'a Failure) -> Self {
        Self { options: options.clone(), sought: Sought::Failure(failure) }
    }

    pub(crate) fn of_witness(
        options: &CheckOptions,
        function: &str,
        launch: PartialLaunch,
        depth: Depth,
    ) -> Self {
        let mut options = options.clone();
        options.functions = vec![function.to_owned()];
        options.launch = launch;
        options.keep_witness = true;
        options.skip_footprints = true;
        options.exhaustive = false;
        Self { options, sought: Sought::Miscompile(depth) }
    }

    /// Whether `baseline` has the fault. For a hang, a short time limit must do.
    pub(crate) fn is_old(&self, baseline: &Transform, source: &Arc<Source>) -> bool {
        let quick = matches!(self.sought, Sought::Failure(failure) if is_hang(failure))
            .then(|| impatient(baseline));
        self.run(quick.as_ref().unwrap_or(baseline), source) == Presence::Present
    }

    /// Runs `transform` on `source`.
    pub(crate) fn run(&self, transform: &Transform, source: &Arc<Source>) -> Presence {
        let stated =
            transform.code_object_flag().and_then(|flag| source.with_code_object(flag).ok());
        let source = stated.as_ref().unwrap_or(source);
        let input = source.input(&self.options.target);
        match self.sought {
            Sought::Failure(failure) => match output_at(Depth::Machine, transform, input, &[]) {
                Ok(_) => Presence::Absent,
                Err(PassError::Failed(own)) if is_alike(&own, failure) => Presence::Present,
                Err(_) => Presence::Unknown,
            },
            Sought::Miscompile(depth) => {
                let options = options_for(transform.backend(), &self.options);
                let judge = |output: Source| match output
                    .check_against(&source.module, &options)
                    .pop()
                    .map(|it| it.verdict)
                {
                    Some(Verdict::Miscompile(_)) => Presence::Present,
                    Some(Verdict::Equivalent | Verdict::Unchanged) => Presence::Absent,
                    _ => Presence::Unknown,
                };
                let at_end = match output_at(depth, transform, input, &options.functions) {
                    Ok(Ok(output)) => judge(output),
                    _ => return Presence::Unknown,
                };
                // The passes of a list are checked one by one, and a later one may hide a fault.
                let has_steps = !transform.is_pipeline() && transform.name().contains(',');
                let mut steps = has_steps
                    .then(|| transform.steps(input))
                    .into_iter()
                    .flatten()
                    .map_while(Result::ok);
                if at_end != Presence::Present
                    && steps.any(|step| judge(Source::after(step)) == Presence::Present)
                {
                    return Presence::Present;
                }
                at_end
            }
        }
    }
}

impl Bug {
    /// The trial that tells whether a compiler has this bug.
    pub(crate) fn trial(&self) -> Trial<'_> {
        match self.symptom() {
            Symptom::Miscompile(checked, _, witness) => Trial::of_witness(
                &self.job.options,
                &checked.function,
                witness.launch.clone().into(),
                checked.depth,
            ),
            Symptom::Failure(failure) => Trial::of_failure(&self.job.options, failure),
        }
    }

    /// The campaign's baseline, with the flags that the bug needs.
    pub(crate) fn baseline(&self) -> Option<Transform> {
        self.setup.baseline.as_ref().map(|baseline| baseline.with_flags(self.varied_flags()))
    }

    /// Whether the campaign's baseline has it too.
    pub(crate) fn is_in_baseline(&self) -> bool {
        self.baseline().is_some_and(|baseline| self.trial().is_old(&baseline, &self.job.source))
    }

    /// Drops those of the campaign's flags that it does not need to show and to be new.
    pub(crate) fn drop_needless_flags(&mut self) {
        let Some((flags, plain)) = self.setup.varied.clone() else { return };
        for flag in flags {
            let rest: Vec<_> =
                self.varied_flags().iter().filter(|own| **own != flag).cloned().collect();
            let timeout = self.transform().and_then(|own| own.timeout()).unwrap_or_default();
            let transform = Arc::new(plain.with_flags(&rest).with_timeout(timeout));
            let mut fewer = self.clone();
            fewer.job.change = Change::Passes(transform.clone());
            fewer.setup.varied = Some((rest, plain.clone()));
            if self.trial().run(&transform, &self.job.source) == Presence::Present
                && !fewer.is_in_baseline()
            {
                *self = fewer;
            }
        }
    }
}
