//! The part of a plan that is about HIP and OpenCL files.

use std::path::PathBuf;
use std::sync::Arc;

use amdsim_campaign::{Change, Job, OwnFaults, Tools};
use amdsim_gcn::{ProcessorSource, Target, TargetOptions};
use amdsim_passes::Clang;
use amdsim_sim::PartialLaunch;
use anyhow::{Context, Result, bail, ensure};

use super::{Mode, Plan};
use crate::input::Input;
use crate::source_file::{compile, kernels};

/// The inputs that `paths` name. With a `clang`, a folder stands for its source files.
pub(super) fn inputs(paths: &[PathBuf], clang: Option<&Clang>) -> Result<Vec<Input>> {
    if clang.is_none() {
        return Input::all(paths);
    }
    let inputs = Input::all_with(paths, ["hip", "cl"])?;
    ensure!(
        inputs.iter().any(|input| input.source_file().is_some()),
        "--clang is for .hip and .cl files, and none is named"
    );
    Ok(inputs)
}

/// Whether clang makes the change, if no pass is named. Of a pair, the second file may be its result.
pub(super) fn is_for_clang(inputs: &[Input], is_pair: bool) -> bool {
    let is_source = |input: &Input| input.source_file().is_some();
    if is_pair { is_source(&inputs[1]) } else { inputs.iter().any(is_source) }
}

/// The mode for source with no pass. `base` has the tools of a baseline.
pub(super) fn mode(tools: &Tools, base: &Tools) -> Result<Mode> {
    ensure!(
        tools.opt.is_none() && base.opt.is_none() && base.llc.is_none(),
        "with source, --opt and baselines need a pass or a pipeline, such as pipeline=O3"
    );
    Ok(Mode::Clang)
}

impl Plan {
    /// clang writes the processor into the IR, but the user should hear who chose it.
    pub(super) fn name_origin_of_processor(&self, target: &mut Target) {
        if self.clang.as_ref().is_some_and(|clang| !clang.names_processor()) {
            let is_named = !self.settings.args.target.mcpu.is_empty();
            target.source =
                if is_named { ProcessorSource::CommandLine } else { ProcessorSource::Default };
        }
    }

    /// A kernel's own faults are only sought on a whole launch, so no gap in a launch file may pass
    /// in silence. One in `args` is most likely a slip, and is refused.
    fn heed_gaps_in_launch(&self, job: &mut Job) -> Result<()> {
        let Some(file) = self.settings.launch_name() else { return Ok(()) };
        let launch = &job.options.launch;
        let mut is_whole = true;
        for name in &job.options.functions {
            let function = job.source.function(name)?;
            let (module, kernel) = amdsim_check::entry_point(&job.source.module, function)?;
            let complete = |launch: PartialLaunch| launch.complete(&module, kernel);
            if !launch.args.is_empty() {
                // Any shape will do, as only the arguments are in question.
                let mut shaped = launch.clone();
                shaped.grid = Some([1; 3]);
                shaped.workgroup = Some([1; 3]);
                complete(shaped).with_context(|| file.to_owned())?;
            }
            is_whole &= complete(launch.clone()).is_ok();
        }
        if !is_whole {
            job.notes.push(format!(
                "the kernel's own faults were not sought, as that needs `grid`, `workgroup` and `args` in {file}"
            ));
        }
        Ok(())
    }

    /// The job of the source file `input` on one `target`.
    pub(super) fn source_job(&self, input: &Input, target: &TargetOptions) -> Result<Job> {
        let (source, compilation) = compile(input, self.clang.as_ref(), target)?;
        let source = Arc::new(source);
        let mut job = self.template(input, &source)?;
        if job.options.functions.is_empty() {
            job.options.functions = kernels(&source);
        }
        job.source = source;
        job.options.target = target.clone();
        job.own_faults = OwnFaults::Decide;
        self.heed_gaps_in_launch(&mut job)?;
        match &self.mode {
            Mode::Clang => job.change = Change::Clang(Arc::new(compilation)),
            Mode::Given(_, after) => job.change = Change::Given(after.clone()),
            Mode::Named(change, baseline) => {
                job.change = change.clone();
                job.baseline = baseline.clone();
            }
            Mode::RunLines => bail!("source has no RUN lines to follow; add pass=NAME"),
            Mode::Logs => bail!("this is source among logs; check it alone"),
            Mode::Cache => bail!("this is source among Triton's kernels; check it alone"),
        }
        Ok(job)
    }
}
