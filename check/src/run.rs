//! One launch of one module, with its faults resolved to lines.

use std::ops::Range;

use amdsim_asm::Assembly;
use amdsim_gcn::{Target, TargetOptions};
use amdsim_ir::analysis::{CallGraph, Reach};
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{
    Coverage, Ending, FaultKind, Inputs, Launch, LaunchData, LaunchError, Loader, MachineProgram,
    Options, Outcome, PartialLaunch, Program, Supplied, Wanted,
};

use crate::inspect::{Inspector, Naming, failed_assertion, trap_behind_barrier};
use crate::ir_function::IrFunction;
use crate::machine::{MachineKernel, target_of_machine_code};
use crate::side::{Candidate, Reference};
use crate::{
    Budget, EntryPoints, FaultReport, Location, Mismatch, Reason, UninitialisedOutput,
    UninitialisedRead, entry_point, search,
};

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
    /// The first call of each unknown function, if the options list them.
    #[doc(hidden)]
    pub unknown_calls: Vec<(String, Location)>,
    /// If the run was inspected: the outputs that come from uninitialised values.
    #[doc(hidden)]
    pub uninitialised: Vec<UninitialisedOutput>,
    /// If the run was inspected: the uninitialised value whose use is its `fault`.
    #[doc(hidden)]
    pub uninitialised_cause: Option<UninitialisedRead>,
    /// If the run was inspected and has finished: how many outputs were held against expected ones.
    #[doc(hidden)]
    pub compared: usize,
    /// Those of them that differ.
    #[doc(hidden)]
    pub mismatches: Vec<Mismatch>,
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
    run_ir((module, function), launch, target, options, None)
}

/// [`run`], which also traces uninitialised values to where they were read, and holds the outputs
/// against those that `data` expects. If all is well with them, that costs no further run.
#[doc(hidden)]
pub fn run_and_inspect(
    module: &Module,
    function: FuncId,
    launch: PartialLaunch,
    target: &TargetOptions,
    options: &Options,
    data: &LaunchData,
) -> Result<RunResult, LaunchError> {
    let naming = Naming { module, function: &module.functions[function], data };
    run_ir((module, function), launch, target, options, Some(naming))
}

/// Runs many functions of one module, and shares the work that they have in common.
pub struct Runner<'m> {
    entry_points: &'m EntryPoints<'m>,
    loader: Loader<'m>,
}

impl<'m> Runner<'m> {
    /// A runner for the functions that have `entry_points`.
    pub fn new(entry_points: &'m EntryPoints<'m>) -> Self {
        Self { entry_points, loader: Loader::new(&entry_points.module) }
    }

    /// What `function` reaches.
    pub fn reach(&self, function: FuncId) -> Reach {
        self.loader.calls().reach(function)
    }

    /// What [`run`] gives, unless `function` or the launch cannot start.
    pub fn run(
        &self,
        function: FuncId,
        launch: PartialLaunch,
        target: &TargetOptions,
        options: &Options,
    ) -> Option<RunResult> {
        let program = self.loader.load(*self.entry_points.kernels.get(&function)?, target).ok()?;
        let reach = &self.reach(function);
        run_loaded(IrFunction { program, function, reach }, launch, options, None).ok()
    }
}

fn run_ir(
    (module, function): (&Module, FuncId),
    launch: PartialLaunch,
    target: &TargetOptions,
    options: &Options,
    naming: Option<Naming<'_>>,
) -> Result<RunResult, LaunchError> {
    let (module, kernel) = entry_point(module, function)?;
    let loader = Loader::new(&module);
    let reach = &loader.calls().reach(function);
    let ir = IrFunction { program: loader.load(kernel, target)?, function, reach };
    run_loaded(ir, launch, options, naming)
}

fn run_loaded(
    ir: IrFunction<'_>,
    launch: PartialLaunch,
    options: &Options,
    naming: Option<Naming<'_>>,
) -> Result<RunResult, LaunchError> {
    let side = Reference { ir, is_called: false };
    let launch = search::complete(&side, launch, options)?;
    let mut result = result(&side.ir, *side.program.target(), launch, options, naming)?;
    if result.outcome.ending == Ending::Finished
        && !options.tolerate.contains(&FaultKind::MissingFeature)
    {
        result.stopped = side.wrong_guess();
    }
    Ok(result)
}

/// Runs the kernel of `assembly` that has the name and the signature of `function`. The processor
/// of `target` only counts if the file names none. The outputs are held against those that `data` expects.
#[doc(hidden)]
pub fn run_machine_code(
    assembly: &Assembly,
    (module, function): (&Module, FuncId),
    given: PartialLaunch,
    target: &TargetOptions,
    options: &Options,
    data: &LaunchData,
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
    let naming = Naming { module, function: &module.functions[function], data };
    result(&kernel, *kernel.program.target(), launch, options, Some(naming))
}

/// Fills memory with numbers that can serve as indices and counts.
struct SmallNumbers;

impl Inputs for SmallNumbers {
    fn supply(&mut self, buffer: usize, offset: i64, _: Wanted, _: Option<Range<u64>>) -> Supplied {
        Supplied::Bits((offset / 4 + buffer as i64).rem_euclid(7) as u64 + 1)
    }
}

/// Runs `launch`, and inspects the outcome if there is a `naming`.
fn result(
    side: &dyn Candidate,
    target: Target,
    launch: Launch,
    options: &Options,
    naming: Option<Naming<'_>>,
) -> Result<RunResult, LaunchError> {
    let mut outcome = side.run(&launch, options)?;
    if naming.is_some() {
        outcome = trap_behind_barrier(side, &launch, options, &outcome).unwrap_or(outcome);
    }
    let (fault, stopped) = match &outcome.ending {
        Ending::Finished => (None, None),
        Ending::Fault(fault) => {
            let mut report = side.report_with_registers(fault, &outcome);
            report.message = failed_assertion(fault, &outcome).unwrap_or(report.message);
            (Some(report), None)
        }
        Ending::Unsupported { what, site } => {
            (None, Some(Reason::Unsupported { what: what.clone(), at: Some(side.locate(*site)) }))
        }
        _ => (None, Some(Reason::BudgetSpent)),
    };
    let [races, warnings] = [&outcome.races, &outcome.warnings]
        .map(|faults| faults.iter().map(|fault| side.report(fault)).collect());
    let unknown_calls = outcome.unknown_calls.iter();
    let mut result = RunResult {
        unknown_calls: unknown_calls
            .map(|(name, actor)| (name.clone(), side.locate_actor(*actor)))
            .collect(),
        uninitialised: Vec::new(),
        uninitialised_cause: None,
        compared: 0,
        mismatches: Vec::new(),
        launch,
        target,
        outcome,
        fault,
        stopped,
        races,
        warnings,
    };
    if let Some(naming) = naming {
        inspect(&mut result, side, options, naming)?;
    }
    Ok(result)
}

fn inspect(
    result: &mut RunResult,
    side: &dyn Candidate,
    options: &Options,
    naming: Naming<'_>,
) -> Result<(), LaunchError> {
    let inspector =
        Inspector { side, launch: &result.launch, options, outcome: &result.outcome, naming };
    match &result.outcome.ending {
        Ending::Fault(fault) => result.uninitialised_cause = inspector.uninitialised_cause(fault),
        Ending::Finished => {
            result.uninitialised = inspector.uninitialised_outputs();
            result.compared = naming.data.expected.len();
            for expectation in &naming.data.expected {
                result.mismatches.extend(inspector.mismatch(expectation, &result.uninitialised)?);
            }
        }
        _ => {}
    }
    Ok(())
}
