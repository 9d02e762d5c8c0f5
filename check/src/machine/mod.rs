//! IR against the machine code that was made from it.
//!
//! The search and the judge are those of two modules. Machine code has no undef, poison or claims, and
//! does not tell which accesses are volatile or atomic. So only values, faults, waits and hazards are
//! compared, and all of `before` counts as changed.

mod kernel;
mod reference;

use amdsim_asm::Assembly;
use amdsim_gcn::{Processor, ProcessorSource, Target};
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Coverage, Launch, Loader, MachineProgram, Options, Outcome, Probing};
pub(crate) use kernel::MachineKernel;
use rayon::prelude::*;
#[doc(hidden)]
pub use reference::{checked_in_machine_code, target_of_machine_code, with_entry_points};

use crate::diff::{Diff, Unit};
use crate::ir_function::IrFunction;
use crate::options::PerFunction;
use crate::side::{Reference, Side, Sides};
use crate::{CheckOptions, FunctionResult, Reason, Verdict, explain, pair, verdict};

/// Gives a verdict on the machine code `after` for each function of `before`, in its order. The
/// processor is that of the machine code, and `before` must pass [`amdsim_ir::verify`].
///
/// A function that is no kernel needs the kernel of its [`entry_point`](crate::entry_point) in `after`.
/// Without one it is checked through the kernels that call it, and is inconclusive if there are none.
pub fn check_machine_code(
    before: &Module,
    after: &Assembly,
    options: &CheckOptions,
) -> Vec<FunctionResult> {
    let functions = checked_in_machine_code(before, after, &options.functions);
    let unit = Unit::new(before);
    let mut module = reference::compiled_as(before, after, options);
    let kernels: Vec<_> = functions
        .iter()
        .map(|&id| reference::entry_in(&mut module, id, after, &options.target))
        .collect();
    let launchable = Unit::new(&module);
    let loader = Loader::for_machine_code(&module);
    let options = PerFunction::new(options);
    let check = |(&function, kernel): (&FuncId, Result<FuncId, Verdict>)| {
        let options = &*options.of(before.functions[function].name());
        let mut result = pair::blank([&unit; 2], function, None, options);
        let task = |kernel| Task { unit: &launchable, loader: &loader, after, function, kernel };
        if let Err(verdict) = kernel.and_then(|kernel| task(kernel).run(options, &mut result)) {
            result.verdict = verdict;
        }
        result
    };
    functions.par_iter().zip(kernels).map(check).collect()
}

/// Runs the machine code of each function of `before` on its launch, and counts the runs of each block.
/// A function that cannot be launched gives nothing.
#[doc(hidden)]
pub fn execute_machine_code(
    before: &Module,
    after: &Assembly,
    launches: &[(&str, &Launch)],
    check: &CheckOptions,
    options: &Options,
) -> Vec<Option<Outcome>> {
    let mut module = reference::compiled_as(before, after, check);
    let kernel = |(name, _): &(&str, _)| {
        reference::entry_in(&mut module, before.function_named(name)?, after, &check.target).ok()
    };
    let kernels: Vec<_> = launches.iter().map(kernel).collect();
    let run = |((_, launch), kernel): (&(_, &Launch), Option<FuncId>)| {
        let target = target_of_machine_code(after, module.functions[kernel?].name(), &check.target);
        let target = Target::of(&module, kernel?, &target).ok()?;
        MachineProgram::of_ir(after, &module, kernel?, &target, Coverage::Exact)
            .ok()?
            .run(launch, options)
            .ok()
    };
    launches.par_iter().zip(kernels).map(run).collect()
}

/// One function, and the kernel that launches it.
struct Task<'a> {
    unit: &'a Unit<'a>,
    loader: &'a Loader<'a>,
    after: &'a Assembly,
    function: FuncId,
    kernel: FuncId,
}

impl Task<'_> {
    /// Fills in `result`, or gives the verdict if it is known without a launch.
    fn run(&self, options: &CheckOptions, result: &mut FunctionResult) -> Result<(), Verdict> {
        let Self { unit, loader, after, function, kernel } = *self;
        let module = unit.module;
        let is_asked_for =
            options.target.mcpu.as_deref().and_then(|name| Processor::named(name).ok())
                == after.processor;
        let mut options = options.clone();
        options.target =
            target_of_machine_code(after, module.functions[kernel].name(), &options.target);
        result.target = Target::of(module, kernel, &options.target).ok();
        if let Some(target) = &mut result.target
            && target.source == ProcessorSource::CommandLine
            && after.processor.is_some()
            && !is_asked_for
        {
            target.source = ProcessorSource::MachineCode;
        }

        let probing =
            if options.budget.is_thorough() { Probing::Comparisons } else { Probing::Selects };
        let program = loader.load_probed(kernel, &options.target, probing);
        let program = program.map_err(|error| explain::refusal(Side::Before, &error))?;
        let own = program.target().processor;
        if let Some(other) = after.processor.filter(|&other| other != own) {
            let what = format!("a function for {} in machine code for {}", own.name, other.name);
            return Err(Reason::Unsupported { what, at: None }.into());
        }
        let code = MachineProgram::of_ir(after, module, kernel, program.target(), Coverage::On);
        let code = code.map_err(|error| explain::refusal(Side::After, &error))?;
        let reach = unit.calls.reach(function);
        let ir = IrFunction { program, function, reach: &reach };
        reference::require_comparable(&ir, after, options.lenient)?;

        let candidate = MachineKernel {
            assembly: after,
            name: module.functions[function].name(),
            program: code,
        };
        let diff = Diff::of_all(unit, &reach, candidate.blocks(&ir));
        let sides = Sides { reference: &Reference { ir, is_called: false }, candidate: &candidate };
        verdict::decide(sides, &diff, &options, result);
        if kernel != function && matches!(result.verdict, Verdict::Miscompile(_)) {
            let entry = module.functions[kernel].name();
            if reference::may_be_called_wrongly(
                &module.functions[function],
                sides.reference.program.target(),
            ) {
                let what = "an added call with an inreg argument, which llc may put on top of the scratch descriptor";
                return Err(Reason::Unsupported { what: what.to_owned(), at: None }.into());
            }
            result.notes.push(format!(
                "the fault may lie in @{entry}, the kernel that was added to call it"
            ));
        }
        Ok(())
    }
}
