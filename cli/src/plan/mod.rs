//! From the words of a `check` or `report` to its jobs.

mod batch;
mod cache;
mod jobs;
mod log;
mod review;
mod source;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use amdsim_campaign::fuzz::Shard;
use amdsim_campaign::{Change, Saved, Source, Tools};
use amdsim_passes::{Clang, RunLine, Transform};
use anyhow::{Result, bail, ensure};

pub use self::batch::refuse_nothing;
use self::review::Base;
pub use self::review::ReviewArgs;
use crate::compiler::CompilerArgs;
use crate::generated::GeneratedArgs;
use crate::input::Input;
use crate::settings::{LaunchArgs, Settings};
use crate::triton;
use crate::words::{self, Passes, Words};

/// What to check: the arguments that `check` shares with other commands.
#[derive(Clone, Debug, clap::Args)]
pub struct Subject {
    /// pass=A,B or pipeline=NAME, and .ll, .bc, .hip or .cl files or folders; - is standard input. Two files
    /// and no pass are before and after, which may be machine code; with --opt or --llc, files are LLVM tests.
    /// A Triton cache and a log of -print-after-all need no pass
    #[arg(value_name = "PASS_OR_FILE")]
    pub words: Vec<OsString>,
    /// Search this many times as long as by default
    #[arg(long, value_name = "FACTOR", value_parser = effort)]
    pub effort: Option<f64>,
    /// Try every value of the inputs of a function, or of one work-item, if they have at most 32 bits
    #[arg(long)]
    pub exhaustive: bool,
    /// With `fast`, the compiler of the machine code was free to fuse any product and sum
    #[arg(long, value_name = "MODE", value_enum, ignore_case = true)]
    pub fp_contract: Option<Fusion>,
    /// Save before.ll, after.ll or after.s, and launch.toml of each miscompile in a new folder under DIR
    #[arg(long, value_name = "DIR")]
    pub save_witness: Option<PathBuf>,
    #[command(flatten)]
    pub launch: LaunchArgs,
    #[command(flatten)]
    pub generated: GeneratedArgs,
    #[command(flatten)]
    pub compiler: CompilerArgs,
}

/// The values of `--fp-contract`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Fusion {
    /// Only as the IR's flags allow
    On,
    /// Anywhere
    Fast,
}

/// Reads the value of `--effort`.
pub fn effort(text: &str) -> Result<f64> {
    let factor: f64 = text.parse()?;
    ensure!(factor > 0.0 && factor <= 1e6, "it must be above 0 and at most a million");
    Ok(factor)
}

/// How `after` comes about.
#[derive(Debug)]
enum Mode {
    /// The command names the change, which the baseline may make too.
    Named(Change, Option<Arc<Transform>>),
    /// It is this file, which has this text.
    Given(Input, Arc<Source>),
    /// Each file's RUN lines name it.
    RunLines,
    /// The files are source, and clang optimises them.
    Clang,
    /// It is the machine code that Triton has left beside each file.
    Cache,
    /// Each file is a log of IR dumps, which has it.
    Logs,
}

/// A [`Subject`] with its tools found and its folders listed.
#[derive(Debug)]
pub struct Plan {
    subject: Subject,
    passes: Option<Passes>,
    settings: Settings,
    tools: Tools,
    clang: Option<Clang>,
    mode: Mode,
    /// The modules before the change.
    pub inputs: Vec<Input>,
    review: ReviewArgs,
    base: Base,
    output: Output,
}

/// What the output of a command needs beyond verdicts.
#[derive(Debug, Default)]
pub struct Output {
    /// Whether it is a report, which counts, and takes a file with no change.
    pub is_report: bool,
    /// Whether every changed function needs a diff.
    pub has_diffs: bool,
    /// Whether it names the passes of a pipeline that change each function.
    pub lists_passes: bool,
}

impl Subject {
    /// Sorts out the words and finds the tools.
    pub fn plan(&self, review: ReviewArgs, output: Output) -> Result<Plan> {
        let Words { passes, paths } = Words::read(&self.words)?;
        let (tools, base) = rayon::join(|| self.compiler.tools(), || review.base(&self.compiler));
        let (tools, base) = (tools?, base?);
        let change = self.compiler.change(passes.as_ref(), &tools)?;
        let clang = self.compiler.find_clang()?;
        let mut inputs = source::inputs(&paths, clang.as_ref())?;
        inputs.extend(self.generated.inputs(
            passes.as_ref(),
            &base.or_older(&tools),
            &self.launch,
        )?);
        ensure!(
            !inputs.is_empty(),
            "name a file, as in: amdsim check pass=promote-alloca kernel.ll"
        );

        let is_pair =
            inputs.len() == 2 && paths.len() == 2 && !paths.iter().any(|path| path.is_dir());
        let mode = match change {
            Some(change) => {
                let baseline = self.baseline(&change, passes.as_ref(), &base.tools)?;
                Mode::Named(change, baseline)
            }
            None if source::is_for_clang(&inputs, is_pair) => source::mode(&tools, &base.tools)?,
            None if is_pair && tools.opt.is_none() && base.tools.llc.is_none() => {
                self.pair(&mut inputs, &tools)?
            }
            None if tools.opt.is_some() || tools.llc.is_some() => Mode::RunLines,
            None if inputs.iter().any(|input| triton::ir_path(input).is_some()) => Mode::Cache,
            None if output.is_report => Mode::Named(Change::None, None),
            None if log::may_be_log(&inputs[0]) => Mode::Logs,
            None => bail!(log::NOTHING_TO_COMPARE),
        };
        let settings = Settings::read(&self.launch)?;
        if let Some((index, count)) = review.shard.map(Shard::position) {
            inputs = inputs
                .into_iter()
                .zip(0..)
                .filter(|(_, at)| at % count == index)
                .map(|(input, _)| input)
                .collect();
        }
        Ok(Plan {
            subject: self.clone(),
            passes,
            settings,
            tools,
            clang,
            mode,
            inputs,
            review,
            base,
            output,
        })
    }

    /// `change`, which `passes` names, as the tools of a baseline make it, if they have the one for it.
    fn baseline(
        &self,
        change: &Change,
        passes: Option<&Passes>,
        base: &Tools,
    ) -> Result<Option<Arc<Transform>>> {
        let is_of_llc = match change {
            Change::Passes(transform) => transform.backend().is_some(),
            _ => true,
        };
        let has_tool = if is_of_llc { base.llc.is_some() } else { base.opt.is_some() };
        if !has_tool {
            return Ok(None);
        }
        Ok(self.compiler.change(passes, base)?.and_then(jobs::transform))
    }

    /// Two files are before and after, unless there is an `llc` and they are tests for it.
    fn pair(&self, inputs: &mut Vec<Input>, tools: &Tools) -> Result<Mode> {
        let (name, bytes) = (inputs[1].name(), inputs[1].bytes()?);
        if Source::is_machine_code(&name, &bytes) {
            return Ok(Mode::Given(
                inputs.remove(1),
                Arc::new(Source::machine_code(&name, bytes)?),
            ));
        }
        let text = Source::decode(&name, bytes, self.compiler.tool())?;
        let text = Saved::read(&name, text)?.into_module(&name)?;
        if tools.llc.is_some() && inputs[1] != Input::Stdin && !RunLine::read_all(&text).is_empty()
        {
            return Ok(Mode::RunLines);
        }
        let after = inputs.remove(1);
        let source = Source::parse(after.name(), text)?;
        Ok(Mode::Given(after, Arc::new(source)))
    }
}

impl Plan {
    /// The words of a command that does the same to the modules that `inputs` names.
    fn command(
        &self,
        name: &str,
        inputs: Vec<String>,
        launch: &LaunchArgs,
        review: &ReviewArgs,
    ) -> Vec<String> {
        let mut words = vec!["amdsim".to_owned(), name.to_owned()];
        words.extend(self.passes.as_ref().map(ToString::to_string));
        words.extend(inputs);
        if let Mode::Given(after, _) = &self.mode {
            words.extend(after.words());
        }
        words.extend(launch.words());
        words.extend(words::options([(
            "--effort",
            self.subject.effort.map(|factor| factor.to_string()),
        )]));
        words.extend(review.words());
        let fusion = self.subject.fp_contract.map(|fusion| match fusion {
            Fusion::On => "on".to_owned(),
            Fusion::Fast => "fast".to_owned(),
        });
        words.extend(words::options([("--fp-contract", fusion)]));
        words.extend(self.subject.exhaustive.then(|| "--exhaustive".to_owned()));
        words.extend(self.subject.compiler.words());
        words
    }
}
