//! `amdsim fuzz`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use amdsim_campaign::fuzz::{Campaign, Event, Kernels, Observer, Shard};
use amdsim_campaign::{Bug, Change, Tools};
use amdsim_check::{Budget, FindingKind};
use amdsim_passes::Transform;
use amdsim_reports::text::{self, Terminal};
use amdsim_reports::{Origin, bug_report, json};
use amdsim_workloads::Profile;
use anyhow::{Result, bail, ensure};

use crate::compiler::CompilerArgs;
use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, Format};
use crate::plan::ReviewArgs;
use crate::progress::Progress;
use crate::settings::TargetArgs;
use crate::words::{self, Words};
use crate::{generated, plan};

/// How long a campaign runs if nothing says when to stop.
const DEFAULT_DURATION: Duration = Duration::from_secs(60);

/// How long a batch may take by default. Most take a fiftieth of this.
const COMPILER_TIMEOUT: Duration = Duration::from_secs(10);

const AFTER_HELP: &str = "\
Examples:
  amdsim fuzz pass=promote-alloca --opt opt-22 --seconds 60 --out findings
  amdsim fuzz pipeline=codegen --kernels 200000 --out findings
  amdsim fuzz pipeline=llc --llc llc-22 --mcpu gfx942 --out findings
  amdsim fuzz pipeline=llc --llc new/llc --baseline-llc old/llc    keeps what a patch brought
  amdsim fuzz pass=gvn kernels/ --opt opt-22 --out findings     mutates your own kernels
  amdsim fuzz pipeline=O3 --opt opt-22 --shard 3/8 --seconds 3600 --out findings

The same command goes on where the last one stopped.
Exit codes: 1 if the folder holds a miscompile, else 4 if it holds a compiler's failure, else 3 if \
the run judged no kernel, or none that changed, else 0";

/// Run a pass on random kernels, and keep a reduced report for each cause of a miscompile
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// pass=A,B or pipeline=NAME. With files or folders, their kernels are mutated in place of
    /// generating new ones
    #[arg(value_name = "PASS_OR_FILE")]
    words: Vec<OsString>,
    /// The folder for findings and progress
    #[arg(short, long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Stop after this long; 0 only lists the folder [default: 60, or no limit with --kernels]
    #[arg(long, value_name = "N", value_parser = duration)]
    seconds: Option<Duration>,
    /// Stop when this many kernels are done, those of earlier runs included
    #[arg(long, value_name = "N")]
    kernels: Option<u64>,
    /// What the kernels hold; `amdsim gen --list` has the names [default: the built-in pass's
    /// own, backend for pipeline=llc, or mixed]
    #[arg(long, value_name = "NAME")]
    profile: Option<Profile>,
    /// The seed of the first kernel
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Take only the I-th of every N seeds, so that N machines share the work
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Pass over findings of this kind
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    allow: Vec<FindingKind>,
    /// Search each kernel this many times as long as check does [default: 2 launches for built-in
    /// passes, else 8]
    #[arg(long, value_name = "FACTOR", value_parser = plan::effort)]
    effort: Option<f64>,
    /// The opt of a patch's base. Faults that it has too are only counted
    #[arg(long, value_name = "PATH", requires = "opt")]
    baseline_opt: Option<PathBuf>,
    /// The same for llc
    #[arg(long, value_name = "PATH", requires = "llc")]
    baseline_llc: Option<PathBuf>,
    /// Changes nothing: a campaign with a baseline keeps only what is new
    #[arg(long, hide = true)]
    only_new: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    compiler: CompilerArgs,
}

fn duration(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

struct Watcher {
    progress: Progress,
    origin: Origin,
}

impl Observer for Watcher {
    fn event(&self, event: Event<'_>) {
        match event {
            Event::Checked(tally) => {
                let line = format!("{} kernels: {}", tally.kernels(), text::tally(tally));
                self.progress.working_on(&line);
            }
            Event::Reducing { lines } => {
                self.progress.working_on(&format!("reducing: {lines} lines"))
            }
            Event::Found(saved) => {
                self.progress.log(&format!("found {}", text::cause(saved, Terminal::default())));
            }
            _ => {}
        }
    }

    fn report(&self, bug: &Bug) -> String {
        bug_report(bug, &self.origin)
    }
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        let options = [self.target.words(), self.compiler.words()].concat();
        self.compiler.timeout.get_or_insert(COMPILER_TIMEOUT);
        let Words { passes, paths } = Words::read(&self.words)?;
        let tools = self.compiler.tools()?;
        let transform_in = |tools: &Tools| {
            Ok(match self.compiler.change(passes.as_ref(), tools)? {
                Some(Change::Passes(transform)) => transform,
                Some(Change::Backend(llc)) => Arc::new(Transform::llc_codegen(llc)),
                _ => bail!("name a pass, as in: amdsim fuzz pass=promote-alloca"),
            })
        };
        let transform = transform_in(&tools)?;
        let review = ReviewArgs::of_baseline(self.baseline_opt, self.baseline_llc, self.only_new);
        let base = review.base(&self.compiler)?;
        base.notes.iter().for_each(|note| output::log(&format!("note: {note}\n")));
        let has_baseline = base.tools.opt.is_some() || base.tools.llc.is_some();
        let baseline = has_baseline.then(|| transform_in(&base.tools)).transpose()?;
        ensure!(
            baseline.as_ref().is_none_or(|baseline| baseline.llvm_tool().is_some()),
            "a baseline must be of the tool that runs the passes"
        );
        let inputs = Input::all(&paths)?;
        let target = self.target.only()?;
        let for_llc = transform.backend().map(|_| "backend".parse()).transpose()?;
        let generator = generated::generator(
            self.profile.or(for_llc),
            passes.as_ref(),
            &base.or_older(&tools),
            &self.target.mcpu,
        )?;
        let kernels = if inputs.is_empty() {
            Kernels::Generated(generator)
        } else {
            ensure!(self.profile.is_none(), "--profile is for generated kernels, not for files");
            let read = |input: &Input| input.read(self.compiler.tool()).map(Arc::new);
            Kernels::Mutated(inputs.iter().map(read).collect::<Result<_, _>>()?)
        };

        let mut origin = Origin::default();
        origin.passes.extend(passes.as_ref().map(ToString::to_string));
        origin.options = options;
        origin.versions = self.compiler.versions(&tools, None);

        let mut campaign = Campaign::new(transform, kernels);
        campaign.identity = words::options([
            ("--profile", Some(generator.profile().to_string())),
            ("--effort", self.effort.map(|factor| factor.to_string())),
        ]);
        campaign.identity.extend(self.allow.iter().map(ToString::to_string));
        campaign.identity.extend(inputs.iter().map(Input::name).chain(origin.options.clone()));
        campaign.identity.extend(review.words().into_iter().filter(|word| word != "--only-new"));
        campaign.baseline = baseline;
        campaign.first_seed = self.seed;
        campaign.shard = self.shard.unwrap_or_default();
        campaign.duration = self.seconds.or(self.kernels.is_none().then_some(DEFAULT_DURATION));
        campaign.limit = self.kernels;
        campaign.options.target = target;
        campaign.options.allow = self.allow;
        campaign.options.budget = self.effort.map_or(campaign.options.budget, Budget::scaled);

        let watcher = Watcher { progress: Progress::new(0, "kernels"), origin };
        let summary = campaign.run(&self.out, &watcher)?;
        drop(watcher);
        output::print(&match self.format {
            Format::Text => text::fuzz(&summary, output::terminal(false)),
            Format::Json => json::fuzz(&summary),
        })?;
        let total = &summary.total;
        let had_work = campaign.duration != Some(Duration::ZERO)
            && (summary.kernels > 0 || campaign.limit.is_none_or(|limit| total.kernels() < limit));
        let judged_no_change =
            total.equivalent + total.in_baseline == 0 && !total.inconclusive.is_empty();
        Ok(if !summary.findings.is_empty() {
            Exit::Finding
        } else if !summary.failures.is_empty() {
            Exit::CompilerFailed
        } else if total.judged() == 0 || had_work && summary.judged == 0 || judged_no_change {
            Exit::Inconclusive
        } else {
            Exit::Fine
        })
    }
}
