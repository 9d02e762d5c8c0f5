//! `amdsim run`.

use std::path::{Path, PathBuf};

use amdsim_campaign::Source;
use amdsim_check::{FindingKind, Repeatable, RunResult};
use amdsim_ir::{FuncId, Module};
use amdsim_reports::{Run, json, text};
use amdsim_sim::{
    Ending, FaultKind, LaunchData, LaunchError, Options, PartialLaunch, Signatures, UnknownCalls,
};
use anyhow::{Context, Result, bail, ensure};

use crate::dump::{self, dump};
use crate::exit::Exit;
use crate::input::Input;
use crate::launch_flags::LaunchFlags;
use crate::output::{self, Format};
use crate::progress::Progress;
use crate::settings::{LaunchArgs, Settings};
use crate::source_file::ClangArgs;
use crate::triton;

/// By default a run stops once no work-group has ended in this many wave instructions. That ends an
/// endless loop in seconds, and puts no limit on the grid.
const PATIENCE: u64 = 30_000_000;

const AFTER_HELP: &str = "\
Examples:
  amdsim run kernel.ll --launch launch.toml --dump out
  amdsim run kernel.ll --launch launch.toml --races
  amdsim run kernel.ll --launch launch.toml --trace=2,0
  amdsim run kernel.s --launch launch.toml --dump out
  amdsim run kernel.ll --grid 4096 --workgroup 256 --arg x=x.npy --expect y=y.npy --rtol 1e-5

Exit codes: 0 finished, 1 undefined behaviour, a race, a failed assertion or a wrong output,
2 error, 3 unsupported, an unknown function or out of steps";

/// Run one kernel, and report its undefined behaviour
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// IR (.ll, .bc), source (.hip, .cl), assembly (.s, .amdgcn), a code object (.hsaco, .co, .o) or the folder of a Triton kernel; - is standard input
    file: PathBuf,
    /// For machine code: take the types of the arguments from the kernel in this IR file
    #[arg(long, value_name = "FILE")]
    signature: Option<PathBuf>,
    /// Write every buffer and variable as the kernel leaves it, such as DIR/arg0.bin and DIR/arg0.npy
    #[arg(long, value_name = "DIR")]
    dump: Option<PathBuf>,
    /// Detect data races too
    #[arg(long)]
    races: bool,
    /// Print each instruction of one wave, with its exec mask and values. Groups are numbered with
    /// x varying fastest [default: 0,0]
    #[arg(long, value_name = "GROUP,WAVE", value_parser = wave)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "0,0")]
    trace: Option<(u32, u32)>,
    /// Stop after about N wave instructions; 0 is no limit [default: 30 million in which no
    /// work-group ends]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Go on past a call of a function that is only declared, with a warning and made-up results.
    /// --lenient does so too
    #[arg(long)]
    allow_unknown_calls: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    launch: LaunchArgs,
    #[command(flatten)]
    flags: LaunchFlags,
    #[command(flatten)]
    clang: ClangArgs,
}

fn wave(text: &str) -> Result<(u32, u32)> {
    let (group, wave) = text.split_once(',').context("write a group and a wave, as in 2,0")?;
    Ok((group.trim().parse()?, wave.trim().parse()?))
}

/// The IR file of a folder that has just one, as that of a kernel in Triton's cache does.
fn only_kernel_in(folder: &Path) -> Result<PathBuf> {
    match &Input::all(&[folder.to_owned()])?[..] {
        [Input::File(only)] => Ok(only.clone()),
        all => bail!("{} holds {} modules; name the one to run", folder.display(), all.len()),
    }
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        if self.file.is_dir() {
            self.file = only_kernel_in(&self.file)?;
        }
        let mut settings =
            Settings::read(&self.launch)?.with_metadata_of(&Input::at(&self.file))?;
        let mut source = self.clang.read(&Input::at(&self.file), &settings)?;
        let function = self.function(&mut settings, &mut source)?;
        let (result, launch, data) = match self.launch(&settings, &source, function) {
            Err(error) if matches!(error.downcast_ref(), Some(LaunchError::Unsupported(_))) => {
                output::error(&error);
                return Ok(Exit::Inconclusive);
            }
            other => other?,
        };
        let function = source.module.functions[function].name();
        let run = Run { source: &source, function, launch: &launch, result: &result };
        output::print(&match self.format {
            Format::Text => text::run(&run, output::terminal(false)),
            Format::Json => json::run(&run),
        })?;
        if let Some(folder) = &self.dump {
            dump(&result, &data, folder)?;
        }
        Ok(match result.stopped {
            _ if run.is_faulty() || !result.mismatches.is_empty() => Exit::Finding,
            Some(_) => Exit::Inconclusive,
            None => Exit::Fine,
        })
    }

    /// The function to run. Machine code gets the signature by which its launch is read.
    fn function(&self, settings: &mut Settings, source: &mut Source) -> Result<FuncId> {
        let Some(assembly) = &source.assembly else {
            ensure!(
                self.signature.is_none(),
                "--signature is for machine code, and {} is IR",
                source.name
            );
            let function = settings.function(source)?;
            return self.take_flags(settings, &source.module, function).map(|()| function);
        };
        ensure!(
            !self.races,
            "--races needs IR, since machine code does not tell which accesses are atomic"
        );
        ensure!(
            assembly.kernel_names().next().is_some(),
            "{} has no kernel descriptor; llc writes one for each amdgpu_kernel if the triple is amdgcn-amd-amdhsa",
            source.name
        );
        let function = settings.function(source)?;
        let name = source.module.functions[function].name().to_owned();
        if let Some(path) = &self.signature {
            let typed = Input::at(path).read(None)?;
            let function = typed.function(&name)?;
            source.module = typed.module;
            return self.take_flags(settings, &source.module, function).map(|()| function);
        }
        self.take_flags(settings, &source.module, function)?;
        let file = settings.launch_file()?;
        let signatures = Signatures::of(assembly, file.as_ref().map(|file| (file, name.as_str())));
        let Signatures { module, guesses } = signatures.map_err(anyhow::Error::msg)?;
        for (index, ty) in guesses {
            output::log(&format!(
                "note: the metadata has no type for argument {index}, so it is read as {ty}; --signature gives the real one\n"
            ));
        }
        source.module = module;
        Ok(function)
    }

    /// Lets the options stand in for a launch file, if they give a launch.
    fn take_flags(&self, settings: &mut Settings, module: &Module, function: FuncId) -> Result<()> {
        if let Some(text) = self.flags.text(module, function)? {
            settings.set_launch(text)?;
        }
        Ok(())
    }

    /// Runs `function`. Gives the launch in words too, and what its file says about memory.
    fn launch(
        &self,
        settings: &Settings,
        source: &Source,
        function: FuncId,
    ) -> Result<(RunResult, String, LaunchData)> {
        let target = source.target_options(&settings.target()?);
        if source.assembly.is_none() {
            source.target(function, &target)?;
        }
        let (module, kernel) = amdsim_check::entry_point(&source.module, function)?;
        let culprit = || settings.launch_name().unwrap_or(&source.name).to_owned();
        // A gap in a launch file is more likely a slip than a wish for made-up values.
        let (mut launch, data) = match settings.launch(source, function)? {
            Some((given, data)) => {
                if triton::ir_path(&Input::at(&self.file)).is_some()
                    && let Some(gap) =
                        triton::missing_scratch_pointers(&module.functions[kernel], &given)
                {
                    bail!("{}: {gap}", culprit());
                }
                (given.complete(&module, kernel).with_context(culprit)?.into(), data)
            }
            None => (settings.shaped(PartialLaunch::default()), LaunchData::default()),
        };
        launch.seed = settings.args.seed.or(launch.seed);
        if let Some(folder) = &self.dump {
            dump::reserve(folder)?;
        }
        let mut options = self.options(&settings.args);
        let progress = Progress::new(groups(&launch), "work-groups");
        options.progress = Some(progress.counter());
        let result = match &source.assembly {
            Some(assembly) => amdsim_check::run_machine_code(
                assembly,
                (&source.module, function),
                launch,
                &target,
                &options,
                &data,
            ),
            None => amdsim_check::run_and_inspect(
                &source.module,
                function,
                launch,
                &target,
                &options,
                &data,
            ),
        };
        let mut result = result.with_context(culprit)?;
        if source.is_compiled() {
            let run =
                Repeatable { module: &source.module, function, target: &target, options: &options };
            let poison = run.explain_poison(&mut result);
            result.warnings.extend(poison);
        }
        if options.tolerate.contains(&FaultKind::Race) {
            result.warnings.append(&mut result.races);
        }
        settings.credit_metadata(&mut result.target);
        if let Some((group, wave)) = self.trace
            && matches!(result.outcome.ending, Ending::Finished)
        {
            ensure!(
                !result.outcome.trace.is_empty(),
                "the launch has no wave {wave} of group {group}"
            );
        }
        let words = result.launch.describe(&module, kernel);
        Ok((result, words, data))
    }

    fn options(&self, args: &LaunchArgs) -> Options {
        let mut options = Options::default();
        let is_source = Input::at(&self.file).source_file().is_some();
        options.races = self.races || is_source;
        // In source, work-items often return ahead of a barrier, and hardware allows that.
        options.relaxed_barriers = is_source;
        options.trace = self.trace;
        options.prints = true;
        options.unknown_calls = if self.allow_unknown_calls || args.lenient {
            UnknownCalls::Listed
        } else {
            UnknownCalls::Refused
        };
        options.lenient = args.lenient;
        options.overlap_dynamic_lds = args.overlap_dynamic_lds;
        options.parallel = rayon::current_num_threads() > 1;
        let fault = |kind: &FindingKind| match *kind {
            FindingKind::Fault(kind) => Some(kind),
            _ => None,
        };
        options.tolerate = args.allow.iter().filter_map(fault).collect();
        options.max_steps = self.max_steps.filter(|&steps| steps > 0);
        options.patience = self.max_steps.is_none().then_some(PATIENCE);
        options
    }
}

/// The number of work-groups, or 0 if it is not known yet.
fn groups(launch: &PartialLaunch) -> u64 {
    let Some((grid, workgroup)) = launch.grid.zip(launch.workgroup) else { return 0 };
    let along = grid.into_iter().zip(workgroup).map(|(items, size)| items.div_ceil(size.max(1)));
    along.map(u64::from).fold(1, u64::saturating_mul)
}
