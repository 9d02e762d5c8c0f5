//! What a kernel does wrong by itself on one launch, whatever compiles it.

use amdsim_ir::{FuncId, Function, MdKind, Module, Op};
use amdsim_sim::{
    Effects, Fault, FaultKind, Launch, LaunchData, Options, PartialLaunch, Site, effects_of,
};

use crate::{
    Budget, CheckOptions, Circumstance, FaultReport, FindingKind, Location, OwnFault, Repeatable,
    RunResult, Runner, UninitialisedOutput, run_and_inspect, with_separate_calls,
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
    let options = &options_of(check, sought);
    let data = LaunchData::default();
    let mut result = run_and_inspect(module, function, launch, target, options, &data).ok()?;
    let poison = Repeatable { module, function, target, options }.explain_poison(&mut result);

    let mut faults = distinct_races(module, &result);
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

/// Whether one run shows that [`own_faults`] would find none. That copies the whole module, which is
/// too dear to do for each of many kernels.
pub fn runs_cleanly(
    runner: &Runner<'_>,
    function: FuncId,
    launch: PartialLaunch,
    check: &CheckOptions,
    sought: Sought,
) -> bool {
    runner.run(function, launch, &check.target, &options_of(check, sought)).is_some_and(|result| {
        let outcome = &result.outcome;
        result.fault.is_none()
            && result.races.is_empty()
            && outcome.buffers.iter().all(|buffer| buffer.is_exact())
            && outcome.variables.iter().all(|it| it.last.is_exact() || it.last == it.initial)
    })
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

fn options_of(check: &CheckOptions, sought: Sought) -> Options {
    let mut options = Options::default();
    options.races = sought == Sought::Everything;
    options.fill_lds = sought == Sought::UninitialisedVariables;
    // Work-items that return early miss the barriers of the others, and hardware allows that.
    options.relaxed_barriers = true;
    // A failed assertion prints its text.
    options.prints = true;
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
    OwnFault {
        kind: FindingKind::Fault(kind),
        message,
        at,
        related,
        is_in_library: false,
        circumstance: None,
    }
}

/// A run reports each of two accesses that race against the other, and one report is enough.
fn distinct_races(module: &Module, result: &RunResult) -> Vec<OwnFault> {
    let place = |at: &Location| (at.position, at.source.as_ref().map(|it| (it.line, it.column)));
    let mut seen = Vec::new();
    let mut races = Vec::new();
    for (race, fault) in result.races.iter().zip(&result.outcome.races) {
        let one = Some(place(&race.at));
        let other = race.related.as_ref().map(place);
        if !seen.contains(&(other, one)) {
            seen.push((one, other));
            let circumstance =
                is_read_among_atomics(module, fault).then_some(Circumstance::ReadAmongAtomics);
            races.push(OwnFault { circumstance, ..of_report(race) });
        }
    }
    races
}

/// Whether one access of `race` is a plain load and the other an atomic.
fn is_read_among_atomics(module: &Module, race: &Fault) -> bool {
    // The kernel that is made to call a function is not in `module`.
    let op = |site: Site| Some(&module.functions.get(site.function)?[site.inst].op);
    let ops = [op(race.actor.site), race.related.and_then(|other| op(other.site))];
    let is_plain_load = |op: &&Op| matches!(op, Op::Load { access, .. } if access.atomic.is_none());
    let is_atomic = |op: &&Op| match op {
        Op::AtomicRmw { .. } | Op::CmpXchg { .. } => true,
        Op::Store { access, .. } => access.atomic.is_some(),
        Op::Call(call) => module
            .callee(call)
            .and_then(|callee| effects_of(&module.functions[callee]))
            .is_some_and(|effects| effects.contains(Effects::ATOMIC)),
        _ => false,
    };
    ops.iter().flatten().any(is_plain_load) && ops.iter().flatten().any(is_atomic)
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
        circumstance: (fault.kind == FaultKind::FalseNoundef)
            .then_some(Circumstance::MarkedNoundef),
    })
}

fn uninitialised(output: &UninitialisedOutput) -> OwnFault {
    OwnFault {
        kind: FindingKind::UndefValue,
        message: output.to_string(),
        at: output.read.at.clone(),
        related: output.store.clone(),
        is_in_library: false,
        circumstance: None,
    }
}
