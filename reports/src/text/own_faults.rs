//! What a kernel does wrong by itself, whatever compiles it.

use amdsim_campaign::{Answer, Checked, KernelFaults};
use amdsim_check::{Circumstance, FindingKind, Location, OwnFault, Reason};
use amdsim_sim::FaultKind;
use annotate_snippets::Level;

use super::Terminal;
use super::diagnostic::Diagnostic;
use crate::words::{self, count, symbol};

/// The most faults of one kernel, unless all are asked for.
const SHOWN: usize = 4;

/// A message for each fault. It is an error if the compiler could not be judged for it.
pub(super) fn messages(checked: &Checked, terminal: Terminal) -> Vec<String> {
    let Some(own) = &checked.own_faults else { return Vec::new() };
    let decides = matches!(&checked.answer, Answer::Inconclusive(_, reason)
        if matches!(**reason, Reason::KernelUndefined(_) | Reason::AlwaysUndefined(_) | Reason::AlwaysRacy(_)));
    let shown = if terminal.verbose { usize::MAX } else { SHOWN };
    let message = |fault| message(&checked.function, own, fault, decides, terminal);
    let mut messages: Vec<_> = own.faults.iter().take(shown).map(message).collect();
    if own.faults.len() > shown {
        let rest = count(own.faults.len() - shown, "more fault");
        messages.push(format!("... and {rest}; --verbose shows them\n"));
    }
    messages
}

fn message(
    function: &str,
    own: &KernelFaults,
    fault: &OwnFault,
    decides: bool,
    terminal: Terminal,
) -> String {
    let kind = fault.kind;
    let function = symbol(function);
    let whose = if fault.is_in_library {
        format!("in a library that {function} calls")
    } else if own.launch.is_some() && !decides {
        format!("{function} may itself be at fault")
    } else {
        format!("{function} itself is at fault")
    };
    let title = format!("{whose}: {}", fault.message);
    let level = if decides { Level::ERROR } else { Level::WARNING };
    let who = |item| format!("work-item {}", words::work_item(item));
    let place = |at: &Location| at.source.as_ref().map(|it| (it.file.clone(), it.line, it.column));
    // One mark is enough for a value that is made and used in one place.
    let is_elsewhere = |related: &&Location| {
        kind == FindingKind::Fault(FaultKind::Race)
            || place(related).is_none()
            || place(related) != place(&fault.at)
    };
    let role = match fault.related.as_ref().and_then(|related| related.item) {
        _ if kind == FindingKind::UndefValue => "the value is used here".to_owned(),
        Some(other) if Some(other) != fault.at.item => who(other),
        _ => words::related(kind).to_owned(),
    };
    let mut message = Diagnostic::new(terminal, level, Some(kind.name()), &title)
        .mark(&own.source, Some(&fault.at), &fault.at.item.map(who).unwrap_or_default())
        .mark(&own.source, fault.related.as_ref().filter(is_elsewhere), &role);
    if let Some(launch) = &own.launch {
        message = message.note("launch", &format!("{launch}, which amdsim made up"));
    }
    if let Some(advice) = advice(fault).filter(|_| !fault.is_in_library) {
        message = message.note("help", advice);
    }
    if kind.changes_no_value() {
        message = message.note("help", &words::allow_offer(kind));
    }
    message.render()
}

/// What such a fault most often means in source.
fn advice(fault: &OwnFault) -> Option<&'static str> {
    if let Some(circumstance) = fault.circumstance {
        return Some(match circumstance {
            Circumstance::ReadAmongAtomics => {
                "a plain read races with an atomic; make the read atomic too, unless it should wait for the final value"
            }
            Circumstance::MarkedNoundef => words::NOUNDEF_OFFER,
        });
    }
    let FindingKind::Fault(kind) = fault.kind else { return None };
    Some(match kind {
        FaultKind::Race => "no barrier orders these two accesses; is one missing between them?",
        FaultKind::DivergentBarrier => "every work-item of a group must reach the same barrier",
        FaultKind::FalseTbaa => {
            "memory is read as another type than it was written; copy it with memcpy, or compile with -fno-strict-aliasing"
        }
        FaultKind::FalseNoalias => "a restrict pointer overlaps another pointer",
        FaultKind::Unreachable => "does a function end without returning its value?",
        _ => return None,
    })
}
