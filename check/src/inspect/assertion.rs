//! Failed assertions, which reach the simulator as traps.

use amdsim_sim::{Ending, Fault, FaultKind, Launch, Options, Outcome};

use crate::side::Candidate;

/// The wave instructions that lanes get to come from a barrier that they missed to their trap.
const STEPS_TO_TRAP: u64 = 10_000_000;

/// What a trap is about, if its group wrote to standard error ahead of it, as `assert` does in HIP
/// and Triton. The trapping work-item's own message goes first.
pub(crate) fn failed_assertion(fault: &Fault, outcome: &Outcome) -> Option<String> {
    let item = fault.actor.item;
    let errors = outcome.printed.iter().filter(|printed| printed.is_error);
    let mut of_group =
        errors.filter(|it| it.actor.is_some_and(|actor| actor.item.group == item.group));
    let own = of_group.clone().rfind(|it| it.actor.is_some_and(|actor| actor.item == item));
    let message = own.or_else(|| of_group.next()).filter(|_| fault.kind == FaultKind::Trap)?;
    Some(format!("a trap after the message: {}", message.text.trim_end()))
}

/// The run in which a lane traps, if it has ended `outcome` by missing a barrier on its way there.
/// A lane that fails an assertion in a loop waits outside, while the others go on to their barriers.
pub(crate) fn trap_behind_barrier(
    side: &dyn Candidate,
    launch: &Launch,
    options: &Options,
    outcome: &Outcome,
) -> Option<Outcome> {
    let actor_of = |outcome: &Outcome, kind| match &outcome.ending {
        Ending::Fault(fault) if fault.kind == kind => Some(fault.actor),
        _ => None,
    };
    let absent = actor_of(outcome, FaultKind::DivergentBarrier)?.item;
    let mut options = options.clone();
    options.tolerate.push(FaultKind::DivergentBarrier);
    options.max_steps = Some(outcome.steps + STEPS_TO_TRAP);
    options.progress = None;
    let mut further = side.run(launch, &options).ok()?;
    further.warnings.retain(|fault| fault.kind != FaultKind::DivergentBarrier);
    (actor_of(&further, FaultKind::Trap)?.item == absent).then_some(further)
}
