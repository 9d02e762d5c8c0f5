//! Gets verdicts in spite of a failure of llc, which takes the whole module with it.

use amdsim_gcn::{Os, ProcessorSource};
use amdsim_ir::analysis::CallGraph;
use amdsim_passes::{Error as PassError, Failure, Llc};

use super::baseline::NOT_NEW;
use super::{Answer, Checked, Job, JobResult, OnStep, gist};
use crate::Error;
use crate::bug::is_hang;

/// The most runs of llc that look for the functions on which it fails.
const MAX_RUNS: usize = 32;

impl Job {
    /// `result`, or a better one if its compiler has failed.
    pub(super) fn recover(
        &self,
        result: JobResult,
        on_step: OnStep<'_>,
    ) -> Result<JobResult, Error> {
        let Some(failure) = result.failure.clone() else { return Ok(result) };
        let target = result.functions[0].target;
        if self.run_line.is_some() && target.source == ProcessorSource::Default {
            // The line may need what only the tool's own default has.
            let processor = if target.os == Os::Hsa { "gfx700" } else { "gfx600" };
            let mut job = self.clone();
            job.options.target.run_line_mcpu = Some(processor.to_owned());
            job.notes.push(format!(
                "{processor}, the tool's default, is used, as on {} {}",
                target.processor.name,
                gist(&failure)
            ));
            return job.run(on_step);
        }
        match self.backend() {
            Some(llc) => {
                let mut result = self.without_culprits(llc, result, &failure, on_step)?;
                if !is_hang(&failure) {
                    self.tell_new_failures(llc, &mut result);
                }
                Ok(result)
            }
            None => Ok(result),
        }
    }

    /// llc stops at its first failure, so one that the baseline has too may hide a new one on another function.
    fn tell_new_failures(&self, llc: &Llc, result: &mut JobResult) {
        let Some(old) = self.baseline.as_ref().and_then(|baseline| baseline.backend()) else {
            return;
        };
        let is_suspect = |it: &&mut Checked| {
            matches!(it.answer, Answer::CompilerFailed) && it.in_baseline == Some(true)
        };
        for checked in result.functions.iter_mut().filter(is_suspect).take(MAX_RUNS) {
            let Some(alone) = self.source.cut(std::slice::from_ref(&checked.function)) else {
                continue;
            };
            let compiles = |llc: &Llc| llc.assembly(alone.input(&self.options.target)).is_ok();
            if compiles(old) && !compiles(llc) {
                checked.in_baseline = Some(false);
                checked.notes.retain(|note| note != NOT_NEW);
            }
        }
    }

    /// Checks the functions that llc compiles without those that it fails on.
    fn without_culprits(
        &self,
        llc: &Llc,
        mut result: JobResult,
        failure: &Failure,
        on_step: OnStep<'_>,
    ) -> Result<JobResult, Error> {
        let failed =
            result.functions.iter().filter(|it| matches!(it.answer, Answer::CompilerFailed));
        let failed: Vec<_> = failed.map(|it| it.function.clone()).collect();
        let sound = self.compilable(llc, &failed, failure);
        let is_elsewhere = sound.len() == failed.len();
        // A failure that no function brings alone concerns them all, unless some were picked.
        if sound.is_empty() || is_elsewhere && self.options.functions.is_empty() {
            return Ok(result);
        }
        let Some(part) = self.source.cut(&sound) else { return Ok(result) };
        let mut job = self.clone();
        (job.source, job.options.functions) = (part, sound);
        let rest = job.run_once(on_step)?;
        if rest.failure.is_some() {
            return Ok(result);
        }
        let mut rest = rest.functions.into_iter().peekable();
        for checked in &mut result.functions {
            if let Some(own) = rest.next_if(|own| own.function == checked.function) {
                *checked = own;
            }
        }
        result.notes.push(
            "functions with another verdict were compiled without those that llc fails on"
                .to_owned(),
        );
        if is_elsewhere {
            result.failure = None;
            *result.notes.last_mut().expect("just added") += &format!(": {}", gist(failure));
        }
        Ok(result)
    }

    /// Those of `names` that llc is found to compile, in their order. It has met `failure` on the whole module.
    fn compilable(&self, llc: &Llc, names: &[String], failure: &Failure) -> Vec<String> {
        let module = &self.source.module;
        let calls = CallGraph::new(module);
        let without_culprit = |names: &[String], failure: &Failure| -> Vec<String> {
            let culprit = failure.function().and_then(|name| module.function_named(name));
            let reaches_it = |name: &String| {
                module
                    .function_named(name)
                    .zip(culprit)
                    .is_some_and(|(id, culprit)| calls.reach(id).functions.contains(&culprit))
            };
            names.iter().filter(|name| !reaches_it(name)).cloned().collect()
        };
        let mut sound = Vec::new();
        let mut pending = vec![without_culprit(names, failure)];
        let mut runs = 0..MAX_RUNS;
        while let Some(group) = pending.pop() {
            let Some(part) = self.source.cut(&group).filter(|_| !group.is_empty()) else {
                continue;
            };
            match runs.next().map(|_| llc.assembly(part.input(&self.options.target))) {
                Some(Ok(_)) => sound.extend(group),
                // Each hang would cost the whole time limit.
                Some(Err(PassError::Failed(failure))) if !is_hang(&failure) => {
                    match without_culprit(&group, &failure) {
                        rest if rest.len() < group.len() => pending.push(rest),
                        _ if group.len() > 1 => pending
                            .extend(group.chunks(group.len().div_ceil(2)).rev().map(<[_]>::to_vec)),
                        _ => {}
                    }
                }
                _ => break,
            }
        }
        sound
    }
}
