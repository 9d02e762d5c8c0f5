//! Doing the jobs of a plan, in parallel.

use std::panic::{AssertUnwindSafe, catch_unwind};

use amdsim_campaign::{Answer, Error, JobResult};
use amdsim_reports::{Batch, Origin, ShardInfo};
use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::{Mode, Plan, ReviewArgs};
use crate::input::Input;
use crate::progress::Progress;
use crate::words::Words;
use crate::{files, output, witness};

/// Checking nothing at all must not pass, so files that were all skipped become errors.
pub fn refuse_nothing(batch: &mut Batch) {
    if batch.worst().is_none() && batch.errors.is_empty() {
        batch.errors = std::mem::take(&mut batch.skipped);
    }
}

impl Plan {
    /// Does every job, saves the witnesses if asked, and shows the errors. A file that cannot be
    /// checked does not stop the others.
    pub fn run(&self) -> Result<Batch> {
        if let Some(folder) = &self.subject.save_witness {
            files::create_folder(folder)?;
        }
        let progress = Progress::new(self.inputs.len() as u64, "files");
        let run = |input| {
            let results = catch_unwind(AssertUnwindSafe(|| self.run_input(input, &progress)));
            progress.advance(1);
            results
                .unwrap_or_else(|_| vec![Err(anyhow!("internal error: this is a bug in amdsim"))])
        };
        let results: Vec<_> = self.inputs.par_iter().with_max_len(1).map(run).collect();
        drop(progress);

        let mut batch = Batch::default();
        for (input, results) in self.inputs.iter().zip(results) {
            results.into_iter().for_each(|result| self.record(&mut batch, input, result));
        }
        batch.only_new = self.review.only_new();
        batch.shard = self.review.shard.map(|shard| {
            let (index, count) = shard.position();
            ShardInfo { index, count, files: self.inputs.iter().map(Input::name).collect() }
        });
        // A shard may be left with nothing, which only its merge can judge.
        if batch.shard.is_none() {
            refuse_nothing(&mut batch);
        }
        if let Some(folder) = &self.subject.save_witness {
            witness::save_all(&mut batch, folder);
        }
        self.name_skipped(&batch);
        batch.errors.dedup();
        batch.errors.iter().for_each(output::input_error);
        batch.command = self.whole_command()?;
        batch.versions = self.versions();
        Ok(batch)
    }

    fn run_input(&self, input: &Input, progress: &Progress) -> Vec<Result<JobResult>> {
        let name = input.name();
        progress.working_on(&name);
        let on_step = |pass: &str| progress.working_on(&format!("{name}: {pass}"));
        match self.jobs_with_cache(input) {
            Ok(jobs) => jobs.par_iter().map(|job| Ok(job.run(&on_step)?)).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn record(&self, batch: &mut Batch, input: &Input, result: Result<JobResult>) {
        let name = input.name();
        match result.map_err(anyhow::Error::downcast::<Error>) {
            Ok(mut job) => {
                for checked in &mut job.functions {
                    checked.has_launch_file = self.settings.launch_name().is_some();
                    if input.source_file().is_some() {
                        self.name_origin_of_processor(&mut checked.target);
                    }
                    if let Answer::Miscompile(_, witness) = &mut checked.answer {
                        // The search is deterministic, so the same options find this witness again.
                        let mut launch = self.subject.launch.clone();
                        launch.kernel = vec![checked.function.clone()];
                        let mut review = ReviewArgs::default();
                        review.steps = self.review.steps;
                        witness.replay = self.command("check", input.words(), &launch, &review);
                    }
                }
                self.credit_metadata(input, &mut job);
                batch.jobs.push(job);
            }
            Err(Ok(error @ Error::NoFunction { .. })) => batch.skipped.push(error.in_file(&name)),
            Err(Ok(error)) => batch.errors.push(error.in_file(&name)),
            Err(Err(error)) => {
                batch
                    .errors
                    .push(Error::input(&name, "", None, &output::message(&error)).in_file(&name));
            }
        }
    }

    /// The command as it was typed, without the options that change no result.
    fn whole_command(&self) -> Result<Vec<String>> {
        let mut paths = Words::read(&self.subject.words)?.paths;
        if matches!(self.mode, Mode::Given(..)) {
            paths.pop();
        }
        let files = paths.iter().flat_map(|path| Input::at(path).words());
        let inputs = files.chain(self.subject.generated.words()).collect();
        let name = if self.output.is_report { "report" } else { "check" };
        Ok(self.command(name, inputs, &self.subject.launch, &self.review))
    }

    fn versions(&self) -> Vec<String> {
        let paths = [self.review.baseline_opt.as_deref(), self.review.baseline_llc.as_deref()];
        let mut versions =
            self.subject.compiler.versions(&self.tools, Some((paths, &self.base.tools)));
        versions.extend(self.clang.as_ref().map(ToString::to_string));
        versions
    }

    /// What a bug report says about this command.
    pub fn origin(&self) -> Origin {
        let mut origin = Origin::default();
        origin.passes.extend(self.passes.as_ref().map(ToString::to_string));
        origin.options =
            [self.settings.args.target.words(), self.subject.compiler.words()].concat();
        origin.versions = self.versions();
        origin
    }
}
