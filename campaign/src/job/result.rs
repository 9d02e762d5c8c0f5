//! What a job hands back.

use std::cmp::Ordering;
use std::path::PathBuf;
use std::sync::Arc;

use amdsim_check::{Evidence, Finding, OwnFault, Reason};
use amdsim_gcn::{CompiledKernel, Target};
use amdsim_passes::{Failure, Remark, RunLine};
use amdsim_sim::Launch;

use crate::{Cost, Diff, LineCost, Source, Workload};

/// A verdict's name. The order is that of severity, worst first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::VariantArray,
    serde::Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// `after` does something that `before` cannot.
    Miscompile,
    /// The pass crashed, timed out or gave invalid IR.
    CompilerFailed,
    /// Neither right nor wrong can be said.
    Inconclusive,
    /// No difference on the launches tried.
    Equivalent,
    /// Nothing that the function reaches has changed.
    Unchanged,
}

/// How far along the compiler a fault arose, or else how far a check went.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, serde::Serialize, serde::Deserialize,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Depth {
    /// LLVM IR, up to instruction selection.
    #[default]
    Ir,
    /// The machine code.
    Machine,
}

/// One step of a change, with the module on each side of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    /// The pass; `None` where `after` was given.
    pub pass: Option<String>,
    /// The number of the step, from 1; `None` for the change as a whole.
    pub number: Option<usize>,
    /// The module that went in.
    pub before: Arc<Source>,
    /// The module, or the machine code, that came out.
    pub after: Arc<Source>,
}

/// A launch that shows a miscompile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Witness {
    /// What it shows.
    pub finding: Finding,
    /// The launch.
    pub launch: Launch,
    /// The same in words, as [`Launch::describe`] gives them.
    pub summary: String,
    /// The same as a launch file, with every option that a replay needs.
    pub launch_file: String,
    /// The words of a command that shows the finding again, if the caller has filled them in.
    pub replay: Vec<String>,
    /// Where the caller has saved it.
    pub saved: Option<PathBuf>,
}

/// The verdict on one function, over all steps.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The first step that breaks it.
    Miscompile(Stage, Box<Witness>),
    /// The compiler failed before any step broke it; see [`JobResult::failure`].
    CompilerFailed,
    /// The first step that could not be decided.
    Inconclusive(Stage, Box<Reason>),
    /// No difference on the launches tried.
    Equivalent,
    /// No step changed what it reaches.
    Unchanged,
}

impl Answer {
    /// The verdict without its particulars.
    pub fn status(&self) -> Status {
        match self {
            Self::Miscompile(..) => Status::Miscompile,
            Self::CompilerFailed => Status::CompilerFailed,
            Self::Inconclusive(..) => Status::Inconclusive,
            Self::Equivalent => Status::Equivalent,
            Self::Unchanged => Status::Unchanged,
        }
    }

    /// The step that is blamed, or could not be decided.
    pub fn stage(&self) -> Option<&Stage> {
        match self {
            Self::Miscompile(stage, _) | Self::Inconclusive(stage, _) => Some(stage),
            _ => None,
        }
    }
}

/// The undefined behaviour of a job's input on one launch.
#[derive(Clone, Debug)]
pub struct KernelFaults {
    /// The input.
    pub source: Arc<Source>,
    /// The faults, causes first; never empty.
    pub faults: Vec<OwnFault>,
    /// The launch in words, unless it is the user's own.
    pub launch: Option<String>,
}

/// All that a job found out about one function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// Its name, without `@`.
    pub function: String,
    /// What it is compiled for.
    pub target: Target,
    /// The verdict.
    pub answer: Answer,
    /// Where its fault arose, or else how far the check went.
    pub depth: Depth,
    /// With a baseline, whether it has a fault that the baseline has too.
    pub in_baseline: Option<bool>,
    /// Launches and blocks, summed over the steps.
    pub evidence: Evidence,
    /// The passes of the steps that changed it, in order. A pipeline tells them as its [`Detail`](crate::Detail) asks.
    pub changed_by: Vec<String>,
    /// The passes of the steps that could not be decided alone. If the answer is `Equivalent`
    /// all the same, a check from the first module to the last has covered them.
    pub undecided: Vec<String>,
    /// Findings that were allowed or do no harm, once per kind and message.
    pub warnings: Vec<(Stage, Finding)>,
    /// A sentence for each exception to the IR's rules that some step needed, and for what else
    /// qualifies the verdict.
    pub notes: Vec<String>,
    /// The cost before the first step, or after the baseline. Only kernels have one.
    pub before: Option<Cost>,
    /// The cost after the last step, or after the one that broke it.
    pub after: Option<Cost>,
    /// What llc says of it on those two sides, be it a kernel or not.
    pub compiled: [Option<CompiledKernel>; 2],
    /// What those two sides execute, if counters were asked for and a launch ran on both.
    pub workload: Option<Workload>,
    /// What the bad step of a miscompile did. Otherwise, if diffs were asked for, the difference
    /// between those two sides.
    pub diff: Option<Diff>,
    /// What the input itself does wrong on a launch, with the module that it is found in.
    #[doc(hidden)]
    pub own_faults: Option<Box<KernelFaults>>,
    /// Where in the last IR the launch of `workload` spends what it does.
    #[doc(hidden)]
    pub lines: Vec<LineCost>,
    /// Whether the user has given a launch file, if the caller has filled that in.
    #[doc(hidden)]
    pub has_launch_file: bool,
}

impl Checked {
    /// What the user can do about `reason`, which has left this function inconclusive.
    #[doc(hidden)]
    pub fn advice(&self, reason: &Reason) -> &'static str {
        if self.has_launch_file { reason.advice_on_launch_file() } else { reason.advice() }
    }

    /// `Less` if the kernel loses waves by llc's figure or the launch's, else `Greater` if it gains
    /// some by either.
    pub fn occupancy_change(&self) -> Ordering {
        let (Some(before), Some(after)) = (&self.before, &self.after) else {
            return Ordering::Equal;
        };
        let llc = after.llc.waves.cmp(&before.llc.waves);
        let launch = after.launch.waves.cmp(&before.launch.waves);
        if launch.is_lt() { launch } else { llc.then(launch) }
    }
}

/// What a [`Job`](crate::Job) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JobResult {
    /// The name of the input.
    pub file: String,
    /// The name of the given `after`.
    pub after_file: Option<String>,
    /// The pass list, pipeline or command.
    pub pass: Option<String>,
    /// The RUN line that the job came from.
    pub run_line: Option<RunLine>,
    /// The number of steps that were checked.
    pub steps: usize,
    /// One entry per function, in the module's order; never empty.
    pub functions: Vec<Checked>,
    /// How the compiler failed.
    pub failure: Option<Failure>,
    /// What the passes had to say.
    pub remarks: Vec<Remark>,
    /// What limits the result, such as llc's refusal to give figures.
    pub notes: Vec<String>,
}
