//! What a kernel does wrong by itself on one launch, whatever compiles it.

use amdsim_ir::{FuncId, Function, MdKind, Module};
use amdsim_sim::{FaultKind, Launch, LaunchData, Options, PartialLaunch};

use crate::{
    Budget, CheckOptions, FaultReport, FindingKind, Location, OwnFault, Repeatable, RunResult,
    UninitialisedOutput, run_and_inspect, with_separate_calls,
};

/// A run ends once no work-group has ended in so many budgets of steps.
const PATIENCE: u64 = 16;

/// The faults to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    /// All.
    Everything,
    /// Uninitialised values alone.
    Uninitialised,
    /// The same, but LDS counts as initialised.
    UninitialisedVariables,
}

/// The undefined behaviour of `function` on `launch`, causes first, and the launch with its gaps filled.
/// A launch that cannot start gives `None`.
pub fn own_faults(
    module: &Module,
    function: FuncId,
    launch: PartialLaunch,
    check: &CheckOptions,
    sought: Sought,
) -> Option<(Vec<OwnFault>, Launch)> {
    let module = &with_separate_calls(module, function);
    let target = &check.target;
    let mut options = options_of(check);
    options.races = sought == Sought::Everything;
    options.fill_lds = sought == Sought::UninitialisedVariables;
    let options = &options;
    let data = LaunchData::default();
    let mut result = run_and_inspect(module, function, launch, target, options, &data).ok()?;
    let poison = Repeatable { module, function, target, options }.explain_poison(&mut result);

    let mut faults = distinct_races(&result);
    faults.extend(last_fault(&result));
    faults.extend(result.uninitialised.iter().map(uninitialised));
    faults.extend(poison.map(|it| OwnFault { kind: FindingKind::PoisonValue, ..of_report(&it) }));
    faults.retain(|fault| !check.allow.contains(&fault.kind));
    faults.retain(|fault| sought == Sought::Everything || fault.kind == FindingKind::UndefValue);
    for fault in &mut faults {
        fault.is_in_library = is_in_library(module, function, fault);
    }
    Some((faults, result.launch))
}

/// Libraries are the functions without debug info in a kernel that has it. A bad address or a race in one
/// is still down to the pointer that it was given.
fn is_in_library(module: &Module, kernel: FuncId, fault: &OwnFault) -> bool {
    let has_lines = |function: &Function| function.metadata.get(&MdKind::Dbg).is_some();
    let functions = module.functions.iter().map(|(_, function)| function);
    let mut library =
        functions.filter(|it| !it.is_declaration() && !has_lines(it)).map(Function::name);
    has_lines(&module.functions[kernel])
        && match fault.kind {
            FindingKind::Fault(FaultKind::OutOfBounds | FaultKind::Race) => false,
            FindingKind::Fault(FaultKind::BadCall) => {
                library.any(|name| fault.at.text.contains(name))
            }
            FindingKind::Fault(FaultKind::PoisonUse | FaultKind::FalseNoundef)
            | FindingKind::PoisonValue => {
                library.any(|name| fault.related.as_ref().unwrap_or(&fault.at).function == name)
            }
            _ => library.any(|name| fault.at.function == name),
        }
}

fn options_of(check: &CheckOptions) -> Options {
    let mut options = Options::default();
    // Work-items that return early miss the barriers of the others, and hardware allows that.
    options.relaxed_barriers = true;
    options.lenient = check.lenient;
    options.overlap_dynamic_lds = check.overlap_dynamic_lds;
    options.patience =
        Some(check.budget.steps.max(Budget::default().steps).saturating_mul(PATIENCE));
    for &kind in &check.allow {
        if let FindingKind::Fault(kind) = kind {
            options.tolerate.push(kind);
        }
    }
    options
}

fn of_report(report: &FaultReport) -> OwnFault {
    let FaultReport { kind, message, at, related } = report.clone();
    OwnFault { kind: FindingKind::Fault(kind), message, at, related, is_in_library: false }
}

/// A run reports each of two accesses that race against the other, and one report is enough.
fn distinct_races(result: &RunResult) -> Vec<OwnFault> {
    let place = |at: &Location| (at.position, at.source.as_ref().map(|it| (it.line, it.column)));
    let mut seen = Vec::new();
    let mut races = Vec::new();
    for race in &result.races {
        let one = Some(place(&race.at));
        let other = race.related.as_ref().map(place);
        if !seen.contains(&(other, one)) {
            seen.push((one, other));
            races.push(of_report(race));
        }
    }
    races
}

/// The fault that ended the run, or the uninitialised read that led to it.
fn last_fault(result: &RunResult) -> Option<OwnFault> {
    let fault = result.fault.as_ref()?;
    let Some(read) = &result.uninitialised_cause else { return Some(of_report(fault)) };
    Some(OwnFault {
        kind: FindingKind::UndefValue,
        message: format!("{}: it comes of {read}", fault.message),
        at: read.at.clone(),
        related: Some(fault.at.clone()),
        is_in_library: false,
    })
}

fn uninitialised(output: &UninitialisedOutput) -> OwnFault {
    OwnFault {
        kind: FindingKind::UndefValue,
        message: output.to_string(),
        at: output.read.at.clone(),
        related: output.store.clone(),
        is_in_library: false,
    }
}
