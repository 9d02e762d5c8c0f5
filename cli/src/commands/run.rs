//! `amdsim run`.

use std::path::{Path, PathBuf};

use amdsim_campaign::Source;
use amdsim_check::{FindingKind, RunResult};
use amdsim_ir::FuncId;
use amdsim_reports::{Run, json, text};
use amdsim_sim::{Arg, Ending, LaunchError, Options, PartialLaunch, Signatures};
use anyhow::{Context, Result, ensure};

use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, Format};
use crate::progress::Progress;
use crate::settings::{LaunchArgs, Settings};

/// By default a run stops once no work-group has ended in this many wave instructions. That ends an
/// endless loop in seconds, and puts no limit on the grid.
const PATIENCE: u64 = 30_000_000;

const AFTER_HELP: &str = "\
Examples:
  amdsim run kernel.ll --launch launch.toml --dump out
  amdsim run kernel.ll --launch launch.toml --races
  amdsim run kernel.ll --launch launch.toml --trace=2,0
  amdsim run kernel.s --launch launch.toml --dump out

Exit codes: 0 finished, 1 undefined behaviour or a race, 2 error, 3 unsupported or out of steps";

/// Run one kernel, and report its undefined behaviour
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// IR (.ll, .bc), assembly (.s, .amdgcn) or a code object (.hsaco, .co, .o); - is standard input
    file: PathBuf,
    /// For machine code: take the types of the arguments from the kernel in this IR file
    #[arg(long, value_name = "FILE")]
    signature: Option<PathBuf>,
    /// Write DIR/argN.bin for each buffer argument, as the kernel leaves it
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
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    launch: LaunchArgs,
}

fn wave(text: &str) -> Result<(u32, u32)> {
    let (group, wave) = text.split_once(',').context("write a group and a wave, as in 2,0")?;
    Ok((group.trim().parse()?, wave.trim().parse()?))
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let settings = Settings::read(&self.launch)?.with_metadata_of(&Input::at(&self.file))?;
        let mut source = Input::at(&self.file).read_ir_or_machine_code()?;
        let function = self.function(&settings, &mut source)?;
        let (result, launch) = match self.launch(&settings, &source, function) {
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
            dump(&result, folder)?;
        }
        Ok(match result.stopped {
            _ if run.is_faulty() => Exit::Finding,
            Some(_) => Exit::Inconclusive,
            None => Exit::Fine,
        })
    }

    /// The function to run. Machine code gets the signature by which its launch is read.
    fn function(&self, settings: &Settings, source: &mut Source) -> Result<FuncId> {
        let Some(assembly) = &source.assembly else {
            ensure!(
                self.signature.is_none(),
                "--signature is for machine code, and {} is IR",
                source.name
            );
            return settings.function(source);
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
            return Ok(function);
        }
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

    /// Runs `function`, and gives the launch in words too.
    fn launch(
        &self,
        settings: &Settings,
        source: &Source,
        function: FuncId,
    ) -> Result<(RunResult, String)> {
        let target = source.target_options(&settings.target()?);
        if source.assembly.is_none() {
            source.target(function, &target)?;
        }
        let (module, kernel) = amdsim_check::entry_point(&source.module, function)?;
        let culprit = || {
            self.launch.launch.as_deref().map_or(source.name.clone(), |path| Input::at(path).name())
        };
        // A gap in a launch file is more likely a slip than a wish for made-up values.
        let mut launch = match settings.launch(source, function)? {
            Some(given) => given.complete(&module, kernel).with_context(culprit)?.into(),
            None => settings.shaped(PartialLaunch::default()),
        };
        launch.seed = settings.args.seed.or(launch.seed);
        if let Some(folder) = &self.dump {
            output::create_folder(folder)?;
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
            ),
            None => amdsim_check::run(&source.module, function, launch, &target, &options),
        };
        let mut result = result.with_context(culprit)?;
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
        Ok((result, words))
    }

    fn options(&self, args: &LaunchArgs) -> Options {
        let mut options = Options::default();
        options.races = self.races;
        options.trace = self.trace;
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

fn dump(result: &RunResult, folder: &Path) -> Result<()> {
    for (index, arg) in result.launch.args.iter().enumerate() {
        if let Arg::Pointer(pointer) = arg {
            let bytes = result.outcome.buffers[pointer.buffer].bytes();
            output::write(&folder.join(format!("arg{index}.bin")), bytes)?;
        }
    }
    Ok(())
}
