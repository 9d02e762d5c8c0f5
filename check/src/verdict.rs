//! From a search to the verdict on one function.

use amdsim_sim::{Concession, FaultKind, Launch};

use crate::diff::Diff;
use crate::exhaustive::{Sweep, caveat, exhaust};
use crate::explain::Explainer;
use crate::judge::{Excuse, Judge};
use crate::search::{Doubt, Gap, search};
use crate::shrink::shrink;
use crate::side::{Side, Sides};
use crate::{
    Budget, CheckOptions, FindingKind, FunctionResult, Miscompile, Reason, Traffic, Verdict,
};

/// The launches that are tried for a typical one, when no verdict depends on them.
const SURVEY: u32 = 8;

/// Searches, and fills in all of `result` that depends on launches.
pub(crate) fn decide(
    sides: Sides<'_>,
    diff: &Diff,
    options: &CheckOptions,
    result: &mut FunctionResult,
) {
    let judge = Judge::new(sides, options);
    let mut search = search(&judge, diff, options, options.budget);
    let explainer = Explainer::new(&judge);
    result.evidence = search.tally.evidence();
    let mut obstacle = None;
    if search.found.is_none() {
        match exhaust(&judge, options) {
            Sweep::Complete(bits) => result.evidence.exhausted_bits = Some(bits),
            Sweep::Convicted(found) => search.found = Some(*found),
            Sweep::Impossible(why) => obstacle = Some(why),
        }
    }
    result.traffic = search.typical.and_then(|launch| traffic(&judge, launch));
    let tolerated =
        search.tally.tolerated.iter().map(|(offence, launch)| explainer.finding(offence, launch));
    result.warnings = tolerated.collect();
    let note = |each: &Concession| {
        format!("let pass as LLVM's habit: {} [{}]", each.phrase(), each.name())
    };
    result.notes = search.tally.concessions.iter().map(note).collect();
    let obstacle = obstacle.filter(|_| options.exhaustive);
    result.notes.extend(obstacle.map(|why| format!("not every input was tried: {why}")));
    result.verdict = match (search.found, search.tally.gap()) {
        (Some(found), _) => {
            let (offence, witness) =
                if options.keep_witness { found } else { shrink(&judge, options, found) };
            Verdict::Miscompile(Box::new(Miscompile {
                finding: explainer.finding(&offence, &witness),
                witness,
            }))
        }
        // What no input reaches needs no evidence.
        (None, Some(Gap::Thin { .. } | Gap::Unreached(_)))
            if result.evidence.exhausted_bits.is_some() =>
        {
            Verdict::Equivalent
        }
        (None, Some(Gap::Thin { changed, obstacle: None, .. })) if options.is_about_one_launch => {
            let code = if sides.candidate.ir().is_some() { "IR" } else { "machine code" };
            result.notes.push(format!(
                "the verdict is for this launch alone, on which {} of {} instructions had an effect \
                 in the check of the {code}",
                changed.reached, changed.total
            ));
            Verdict::Equivalent
        }
        (None, Some(gap)) => {
            result.evidence.exhausted_bits = None;
            explainer.reason(gap).into()
        }
        (None, None) => Verdict::Equivalent,
    };
    result.notes.extend(result.evidence.exhausted_bits.and(caveat(sides)).map(str::to_owned));
    if may_read_fresh_lds(sides, &result.verdict) {
        decide_with_filled_lds(&judge.with_filled_lds(), diff, options, result);
    }
    if matches!(result.verdict, Verdict::Equivalent)
        && !options.allow.contains(&FindingKind::Fault(FaultKind::MissingFeature))
        && let Some(reason) = sides.reference.wrong_guess()
    {
        result.evidence.exhausted_bits = None;
        result.verdict = reason.into();
    }
}

/// Whether the verdict may be open only because the function reads LDS that nothing has written.
fn may_read_fresh_lds(sides: Sides<'_>, verdict: &Verdict) -> bool {
    let Verdict::Inconclusive(reason) = verdict else { return false };
    let before = sides.reference;
    let lds = before.program.lds();
    let comes_of_undef = match &**reason {
        Reason::AlwaysUndefined(fault) => fault.kind != FaultKind::PoisonUse,
        Reason::NothingObservable | Reason::ChangeNotReached(_) => true,
        _ => false,
    };
    // Machine code has no variables by which to give both sides the same numbers.
    comes_of_undef
        && sides.candidate.ir().is_some()
        && (lds.has_dynamic_lds() || !lds.variables.is_empty())
        && sides.in_ir().all(|side| side.lds_names() == before.lds_names())
}

/// Backend tests often load from LDS that they never write. Sides that agree whatever it holds
/// are equivalent; a difference proves nothing, since a pass may take it for undef.
fn decide_with_filled_lds(
    judge: &Judge<'_>,
    diff: &Diff,
    options: &CheckOptions,
    result: &mut FunctionResult,
) {
    let search = search(judge, diff, options, options.budget);
    let explainer = Explainer::new(judge);
    match (search.found, search.tally.gap()) {
        (Some((offence, launch)), _) => {
            let doubt = Doubt { excuse: Excuse::FreshLds, offence, launch };
            result.verdict = explainer.reason(Gap::Doubt(&doubt)).into();
        }
        (None, Some(gap @ Gap::Doubt(_))) => result.verdict = explainer.reason(gap).into(),
        (None, Some(_)) => {}
        (None, None) => {
            result.verdict = Verdict::Equivalent;
            result.evidence = search.tally.evidence();
        }
    }
}

/// Fills in the traffic of a function that has not changed.
pub(crate) fn measure(
    sides: Sides<'_>,
    diff: &Diff,
    options: &CheckOptions,
    result: &mut FunctionResult,
) {
    let judge = Judge::new(sides, options);
    let typical =
        search(&judge, diff, options, Budget { launches: SURVEY, ..options.budget }).typical;
    result.traffic = typical.and_then(|launch| traffic(&judge, launch));
}

fn traffic(judge: &Judge<'_>, launch: Launch) -> Option<Traffic> {
    let count = |side| {
        let mut options = judge.options(side, u64::MAX);
        options.counters = true;
        judge.run(side, &launch, &options).ok().map(|outcome| outcome.counters)
    };
    let before = count(Side::Before)?;
    let after = count(Side::After)?;
    Some(Traffic { launch, before, after })
}
