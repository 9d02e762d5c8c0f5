//! The jobs of one input of a plan.

use std::sync::Arc;

use amdsim_campaign::{Change, Detail, Error, Job, OwnFaults, Saved, Source, Test, TestRun};
use amdsim_check::Budget;
use amdsim_gcn::TargetOptions;
use amdsim_passes::Transform;
use anyhow::{Result, bail};

use super::log::NOTHING_TO_COMPARE;
use super::{Fusion, Mode, Plan};
use crate::input::Input;

impl Plan {
    /// The jobs of one input: one for each processor, and in a test for each RUN line.
    pub fn jobs(&self, input: &Input) -> Result<Vec<Job>> {
        let targets = self.settings.args.target.all();
        if input.source_file().is_some() {
            return targets.iter().map(|target| self.source_job(input, target)).collect();
        }
        let text = match (input.saved(self.subject.compiler.tool())?, &self.mode) {
            (Saved::Log(log), Mode::Logs | Mode::Named(Change::None, _)) => {
                return Ok(vec![self.log_job(input, log)?]);
            }
            (saved, _) => saved.into_module(&input.name())?,
        };
        if matches!(self.mode, Mode::RunLines) {
            let jobs = targets.iter().map(|target| self.test_jobs(input, &text, target));
            return Ok(jobs.collect::<Result<Vec<_>>>()?.concat());
        }
        let written = Arc::new(Source::read(input.name(), text)?);
        let mut template = self.template(input, &written)?;
        match &self.mode {
            Mode::Given(_, after) => template.change = Change::Given(self.retarget(after)?),
            Mode::Named(change, baseline) => {
                (template.change, template.baseline) = (change.clone(), baseline.clone())
            }
            Mode::Clang => bail!("this is IR among source files; add pass=NAME, or check it alone"),
            Mode::Logs => bail!(NOTHING_TO_COMPARE),
            Mode::RunLines | Mode::Cache => {}
        }
        let job = |target| {
            let mut job = template.clone();
            job.options.target = written.target_options(target);
            job
        };
        Ok(targets.iter().map(job).collect())
    }

    fn retarget(&self, source: &Arc<Source>) -> Result<Arc<Source>, Error> {
        if self.settings.args.target.mcpu.len() > 1 {
            source.clone().without_processor()
        } else {
            Ok(source.clone())
        }
    }

    /// A job on `written`, which comes of `input`, with no change and no target yet.
    pub(super) fn template(&self, input: &Input, written: &Arc<Source>) -> Result<Job> {
        let args = &self.settings.args;
        let mut job = Job::new(self.retarget(written)?, Change::None);
        job.file = input.name();
        (job.options.functions, job.options.launch) =
            self.settings.functions_and_launch(written)?;
        if let Input::Generated(generated) = input
            && job.options.functions.is_empty()
        {
            job.options.functions.extend(generated.kernel());
        }
        job.options.seed = args.seed.unwrap_or(0);
        job.options.allow = args.allow.clone();
        job.options.lenient = args.lenient;
        job.options.overlap_dynamic_lds = args.overlap_dynamic_lds;
        job.options.budget = Budget::scaled(self.subject.effort.unwrap_or(1.0));
        job.options.exhaustive = self.subject.exhaustive;
        job.options.fuses_floats = self.subject.fp_contract == Some(Fusion::Fast);
        job.options.counters = self.output.is_report;
        job.own_faults = OwnFaults::Shown;
        job.diffs = self.output.has_diffs;
        job.detail = match self.output.lists_passes {
            _ if self.review.steps => Detail::Steps,
            true => Detail::Passes,
            false => Detail::Ends,
        };
        job.llc = self.tools.llc.clone();
        job.baseline_llc = self.base.tools.llc.clone();
        job.only_new = self.review.only_new();
        job.notes = self.base.notes.clone();
        Ok(job)
    }

    /// A job for each RUN line of `input`, which has this `text`.
    fn test_jobs(&self, input: &Input, text: &str, target: &TargetOptions) -> Result<Vec<Job>> {
        let Test { runs, left_out } = self.tools.read_test(&input.name(), text, target)?;
        if runs.is_empty() {
            return self.job_without_run_lines(input, text, target, &left_out).map(|job| vec![job]);
        }
        // Of a test in several parts, only some may have the function that is asked for.
        let has_function = |run: &TestRun| {
            self.settings.args.kernel.iter().all(|name| run.source.function(name).is_ok())
        };
        let is_in_any = runs.iter().any(has_function);
        let wanted = runs.into_iter().filter(|run| !is_in_any || has_function(run));
        let mut jobs = wanted.map(|run| self.test_job(input, run)).collect::<Result<Vec<_>>>()?;
        jobs[0].notes.extend(left_out);
        Ok(jobs)
    }

    fn test_job(&self, input: &Input, run: TestRun) -> Result<Job> {
        let mut job = self.template(input, &run.source)?;
        job.notes.extend(run.notes);
        if let Some((old, unknown)) = self.base.tools.change_of(&run.line)? {
            job.notes.extend(
                (!unknown.is_empty())
                    .then(|| format!("the baseline runs without {}", unknown.join(" "))),
            );
            if let Change::Backend(llc) = &old {
                job.baseline_llc = Some(llc.clone());
            }
            job.baseline = transform(old);
        }
        (job.change, job.options.target, job.run_line) = (run.change, run.target, Some(run.line));
        Ok(job)
    }

    /// With two builds of llc, a file is taken through both. With one, a report measures it.
    fn job_without_run_lines(
        &self,
        input: &Input,
        text: &str,
        target: &TargetOptions,
        left_out: &[String],
    ) -> Result<Job> {
        let llcs =
            self.tools.llc.clone().zip(self.base.tools.llc.clone()).filter(|_| left_out.is_empty());
        if self.tools.opt.is_none()
            && (llcs.is_some() || self.output.is_report && self.base.tools.llc.is_none())
        {
            let source = Arc::new(Source::read(input.name(), text.to_owned())?);
            let mut job = self.template(input, &source)?;
            job.options.target = source.target_options(target);
            job.notes.extend_from_slice(left_out);
            if let Some((new, old)) = llcs {
                (job.change, job.baseline) = (
                    Change::Passes(Arc::new(Transform::llc(new))),
                    Some(Arc::new(Transform::llc(old))),
                );
            }
            return Ok(job);
        }
        let tool = match (&self.tools.opt, &self.tools.llc) {
            (Some(_), Some(_)) => "opt or llc",
            (Some(_), None) => "opt",
            _ => "llc",
        };
        let advice = format!("no RUN line runs passes of {tool} for amdgcn; add pass=NAME");
        Err(Error::NoFunction {
            file: input.name(),
            message: [&[advice], left_out].concat().join(". "),
        }
        .into())
    }
}

/// `change` as a baseline.
pub(super) fn transform(change: Change) -> Option<Arc<Transform>> {
    match change {
        Change::Passes(transform) => Some(transform),
        Change::Backend(llc) => Some(Arc::new(Transform::llc_codegen(llc))),
        _ => None,
    }
}
