//! The jobs of Triton's kernels.

use std::sync::Arc;

use amdsim_campaign::{Answer, Change, Error, Job, JobResult, Source};
use amdsim_reports::Batch;
use anyhow::Result;

use super::{Mode, Plan};
use crate::input::Input;
use crate::triton::{self, Metadata};
use crate::{output, witness};

impl Plan {
    /// The [`jobs`](Self::jobs) of `input`, with what Triton has left beside it.
    pub(super) fn jobs_with_cache(&self, input: &Input) -> Result<Vec<Job>> {
        let metadata = Metadata::beside(input)?;
        let machine_code = match self.mode {
            Mode::Cache => self.cached_machine_code(input, metadata)?,
            _ => None,
        };
        let mut jobs = self.jobs(input)?;
        for job in &mut jobs {
            if let Some(code) = &machine_code {
                job.change = Change::Given(code.clone());
            }
            if triton::ir_path(input).is_some()
                && let Ok(kernel) = self.settings.function(&job.source)
                && let Some(gap) = triton::missing_scratch_pointers(
                    &job.source.module.functions[kernel],
                    &job.options.launch,
                )
            {
                job.notes.push(format!("the kernel's own faults were not sought: {gap}"));
            }
            match metadata {
                Some(metadata) => self.apply(metadata, job),
                None if machine_code.is_some() => {
                    job.options.fuses_floats |= self.subject.fp_contract.is_none();
                    job.notes.push(
                        "no .json lies beside it, so the group size and the LDS are searched, and \
                         floats may be fused unless --fp-contract is on"
                            .to_owned(),
                    );
                }
                None => {}
            }
        }
        Ok(jobs)
    }

    /// Says in `result`, which is that of `input`, what came from Triton's metadata.
    pub(super) fn credit_metadata(&self, input: &Input, result: &mut JobResult) {
        let Ok(Some(metadata)) = Metadata::beside(input) else { return };
        let fuses = metadata.fuses_floats && self.subject.fp_contract.is_none();
        for checked in &mut result.functions {
            if self.settings.args.target.mcpu.is_empty() {
                Metadata::take_credit(&mut checked.target);
            }
            if let Answer::Miscompile(_, witness) = &mut checked.answer
                && fuses
                && matches!(self.mode, Mode::Cache | Mode::Given(..))
            {
                witness.replay.extend(witness::FUSION.map(str::to_owned));
            }
        }
    }

    /// Names the kernels of a cache that were skipped, which a summary only counts.
    pub(super) fn name_skipped(&self, batch: &Batch) {
        if matches!(self.mode, Mode::Cache) {
            batch.skipped.iter().for_each(|it| output::log(&format!("note: skipped {it}\n")));
        }
    }

    fn apply(&self, metadata: Metadata, job: &mut Job) {
        metadata.fill_target(&mut job.options.target);
        metadata.fill_launch(&mut job.options.launch);
        // Triton tells its own llc to fuse. No other compiler hears of it.
        if matches!(job.change, Change::Given(_)) && self.subject.fp_contract.is_none() {
            job.options.fuses_floats = metadata.fuses_floats;
        }
    }

    /// The machine code beside `input`. A report only measures a file that has none.
    fn cached_machine_code(
        &self,
        input: &Input,
        metadata: Option<Metadata>,
    ) -> Result<Option<Arc<Source>>, Error> {
        let file = input.name();
        let mistake = |message: &str| Error::input(&file, "", None, message);
        let path = triton::ir_path(input);
        let code = path.and_then(triton::machine_code_beside);
        let code = match (path, code) {
            (Some(path), Some(_)) if !path.exists() => {
                return Err(mistake(
                    "Triton kept only the code object; compile without TRITON_STORE_BINARY_ONLY",
                ));
            }
            (_, Some(code)) => Source::machine_code(&code.name(), code.bytes()?)?,
            _ if self.output.is_report => return Ok(None),
            (Some(path), None) if path.with_extension("ptx").is_file() => {
                let message = "it is for no AMD GPU".to_owned();
                return Err(Error::NoFunction { file, message });
            }
            (Some(_), None) => {
                input.bytes()?;
                return Err(mistake(
                    "no .amdgcn or .hsaco lies beside it; name a second file, or add pass=NAME",
                ));
            }
            (None, None) => {
                input.bytes()?;
                let message = "it is no kernel of Triton's; add pass=NAME to check it".to_owned();
                return Err(Error::NoFunction { file, message });
            }
        };
        let stated = code.assembly.as_ref().and_then(|assembly| assembly.processor);
        if let Some((stated, metadata)) = stated.zip(metadata)
            && stated != metadata.processor
        {
            let (stated, own) = (stated.name, metadata.processor.name);
            return Err(mistake(&format!(
                "its .json is for {own}, and its machine code for {stated}"
            )));
        }
        Ok(Some(Arc::new(code)))
    }
}
