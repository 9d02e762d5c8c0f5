//! Puts offences and gaps into words, with the lines that they are about.

mod event;
mod location;
mod machine;
mod memory;
mod poison;
mod reason;
mod separate_calls;
mod source_map;
mod value;

use amdsim_gcn::LdsVariable;
use amdsim_ir::{Printer, Symbol};
use amdsim_sim::{Launch, LaunchError};
pub use poison::Repeatable;
pub(crate) use reason::refusal;
pub use separate_calls::with_separate_calls;
pub use source_map::SourceMap;

use crate::judge::{Judge, Offence};
use crate::side::{Candidate, Reference};
use crate::{Finding, FindingKind};

/// How many new LDS variables a message names.
const NAMED: usize = 3;

/// Explains what the judge of one function has found.
pub(crate) struct Explainer<'a> {
    judge: &'a Judge<'a>,
    before: &'a Reference<'a>,
    after: &'a dyn Candidate,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(judge: &'a Judge<'a>) -> Self {
        Self { judge, before: judge.sides.reference, after: judge.sides.candidate }
    }

    pub(crate) fn finding(&self, offence: &Offence, launch: &Launch) -> Finding {
        let bare = |message| bare(offence.kind(), message);
        match offence {
            Offence::Fault(fault) => {
                let report = self.fault(fault, launch);
                Finding { after: Some(report.at), related: report.related, ..bare(report.message) }
            }
            Offence::Race(race, effect) => {
                let report = self.after.report(race);
                let effect = self.finding(effect, launch);
                Finding {
                    kind: offence.kind(),
                    message: format!("{}; as a result, {}", report.message, effect.message),
                    after: Some(report.at),
                    related: report.related,
                    ..effect
                }
            }
            Offence::Rejected(error) => Finding {
                before: Some(self.before.locate_head()),
                after: Some(self.after.locate_head()),
                ..bare(self.rejection(error))
            },
            Offence::MissingTrap(trap) => Finding {
                before: Some(self.before.locate_actor(trap.actor)),
                ..bare("before traps, and after runs to its end".to_owned())
            },
            Offence::Memory { kind, place, offset } => self.memory(*kind, place, *offset, launch),
            Offence::Lds { name, offset } => bare(format!("{name} differs at byte {offset}")),
            Offence::Event(mismatch) => self.event(offence.kind(), mismatch),
        }
    }

    /// The first few LDS variables that only `after` has.
    fn new_lds_variables(&self) -> Vec<String> {
        let Some(after) = self.after.ir() else { return Vec::new() };
        let module = after.module();
        let variables = after.program.lds().variables.iter();
        let added = variables
            .filter(|each| self.before.global(&module.globals[each.global].symbol.name).is_none());
        let name = |each: &LdsVariable| Printer::new(module).symbol(Symbol::Global(each.global));
        added.take(NAMED).map(name).collect()
    }

    fn rejection(&self, error: &LaunchError) -> String {
        let LaunchError::Lds { fixed, dynamic, limit } = *error else {
            return format!("after no longer allows this launch: {error}");
        };
        let names = self.new_lds_variables().join(", ");
        let cause = if names.is_empty() { names } else { format!(" with {names}") };
        let beside = match dynamic {
            0 => "which is".to_owned(),
            _ => format!(
                "so a launch with {dynamic} bytes of dynamic LDS needs {},",
                fixed.saturating_add(dynamic)
            ),
        };
        let old = self.before.program.lds().static_size;
        format!(
            "static LDS grows from {old} to {fixed} bytes{cause}, {beside} over the limit of {limit}"
        )
    }
}

/// A finding with no lines and no values.
fn bare(kind: FindingKind, message: String) -> Finding {
    Finding { kind, message, before: None, after: None, related: None, difference: None }
}
