//! One launch of one module, with its faults resolved to lines.

use std::ops::Range;

use amdsim_asm::Assembly;
use amdsim_gcn::{Target, TargetOptions};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{
    Coverage, Ending, FaultKind, Inputs, Launch, LaunchError, MachineProgram, Options, Outcome,
    PartialLaunch, Program, Supplied, Wanted,
};

use crate::ir_function::IrFunction;
use crate::machine::{MachineKernel, target_of_machine_code};
use crate::side::{Candidate, Reference};
use crate::{Budget, FaultReport, Reason, entry_point, search};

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
    let mut result = result(&side.ir, *side.program.target(), launch, options)?;
    if result.outcome.ending == Ending::Finished
        && !options.tolerate.contains(&FaultKind::MissingFeature)
    {
        result.stopped = side.wrong_guess();
    }
    Ok(result)
}

/// Runs the kernel of `assembly` that has the name and the signature of `function`. The processor
/// of `target` only counts if the file names none.
#[doc(hidden)]
pub fn run_machine_code(
    assembly: &Assembly,
    (module, function): (&Module, FuncId),
    given: PartialLaunch,
    target: &TargetOptions,
    options: &Options,
) -> Result<RunResult, LaunchError> {
    let name = module.functions[function].name();
    if assembly.processor.is_none() && target.mcpu.is_none() {
        return Err(LaunchError::Unsupported("machine code that names no processor".to_owned()));
    }
    let stated = Target::of(module, function, &target_of_machine_code(assembly, name, target));
    let stated = stated.map_err(|error| LaunchError::Unsupported(error.to_string()))?;
    let program = MachineProgram::of_ir(assembly, module, function, &stated, Coverage::Off)?;
    let kernel = MachineKernel { assembly, name, program };

    // The signature suggests a shape and numbers. Only the code can tell how large buffers must be.
    let mcpu = Some(kernel.program.target().processor.name.to_owned());
    let own = TargetOptions { mcpu, ..TargetOptions::default() };
    let reach = CallGraph::new(module).reach(function);
    let ir = IrFunction { program: Program::new(module, function, &own)?, function, reach: &reach };
    let first_open = given.buffers.len();
    let mut launch = search::complete(&Reference { ir, is_called: false }, given, options)?;
    if launch.buffers.len() > first_open {
        let mut exploring = Options::default();
        exploring.max_steps = Some(Budget::default().steps);
        (launch, _) = kernel.program.explore(&launch, first_open, &exploring, &mut SmallNumbers)?;
    }
    result(&kernel, *kernel.program.target(), launch, options)
}

/// Fills memory with numbers that can serve as indices and counts.
struct SmallNumbers;

impl Inputs for SmallNumbers {
    fn supply(&mut self, buffer: usize, offset: i64, _: Wanted, _: Option<Range<u64>>) -> Supplied {
        Supplied::Bits((offset / 4 + buffer as i64).rem_euclid(7) as u64 + 1)
    }
}

fn result(
    side: &dyn Candidate,
    target: Target,
    launch: Launch,
    options: &Options,
) -> Result<RunResult, LaunchError> {
    let outcome = side.run(&launch, options)?;
    let (fault, stopped) = match &outcome.ending {
        Ending::Finished => (None, None),
        Ending::Fault(fault) => (Some(side.report_with_registers(fault, &outcome)), None),
        Ending::Unsupported { what, site } => {
            (None, Some(Reason::Unsupported { what: what.clone(), at: Some(side.locate(*site)) }))
        }
        _ => (None, Some(Reason::BudgetSpent)),
    };
    let [races, warnings] = [&outcome.races, &outcome.warnings]
        .map(|faults| faults.iter().map(|fault| side.report(fault)).collect());
    Ok(RunResult { launch, target, outcome, fault, stopped, races, warnings })
}
