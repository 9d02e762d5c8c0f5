//! One launch of one module, with its faults resolved to lines.

use amdsim_gcn::{Target, TargetOptions};
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Launch, LaunchError, Options, Outcome, PartialLaunch};

use crate::{FaultReport, Reason};

/// What [`run`] hands back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunResult {
    /// The launch, with its gaps filled.
    pub launch: Launch,
    /// The processor and ABI.
    pub target: Target,
    /// Memory, counters and time.
    pub outcome: Outcome,
    /// The fault that ended the run.
    pub fault: Option<FaultReport>,
    /// Why the run ended early without a fault: something unsupported, or the step limit.
    pub stopped: Option<Reason>,
    /// The races, if they were looked for.
    pub races: Vec<FaultReport>,
    /// The faults that were tolerated.
    pub warnings: Vec<FaultReport>,
}

/// Runs a kernel, or any other function through its [`entry_point`](crate::entry_point).
/// What `launch` leaves out gets small values that depend only on its seed.
pub fn run(
    _module: &Module,
    _function: FuncId,
    _launch: &PartialLaunch,
    _target: &TargetOptions,
    _options: &Options,
) -> Result<RunResult, LaunchError> {
    Err(LaunchError::Unsupported("running a kernel".to_owned()))
}
