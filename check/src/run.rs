//! One launch of one module, with its faults resolved to lines.

use amdsim_gcn::{Target, TargetOptions};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Ending, Launch, LaunchError, Options, Outcome, PartialLaunch, Program};

use crate::ir_function::IrFunction;
use crate::side::{Candidate, Reference};
use crate::{FaultReport, Reason, entry_point, search};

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
    module: &Module,
    function: FuncId,
    launch: PartialLaunch,
    target: &TargetOptions,
    options: &Options,
) -> Result<RunResult, LaunchError> {
    let reach = CallGraph::new(module).reach(function);
    let (module, kernel) = entry_point(module, function)?;
    let ir =
        IrFunction { program: Program::new(&module, kernel, target)?, function, reach: &reach };
    let side = Reference { ir, is_called: false };
    let launch = search::complete(&side, launch, options)?;
    let outcome = side.program.run(&launch, options)?;
    let (fault, stopped) = match &outcome.ending {
        Ending::Finished => (None, None),
        Ending::Fault(fault) => (Some(side.report(fault)), None),
        Ending::Unsupported { what, site } => {
            (None, Some(Reason::Unsupported { what: what.clone(), at: Some(side.locate(*site)) }))
        }
        _ => (None, Some(Reason::BudgetSpent)),
    };
    let [races, warnings] = [&outcome.races, &outcome.warnings]
        .map(|faults| faults.iter().map(|fault| side.report(fault)).collect());
    Ok(RunResult {
        launch,
        target: *side.program.target(),
        outcome,
        fault,
        stopped,
        races,
        warnings,
    })
}
