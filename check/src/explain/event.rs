//! A difference in a work-item's volatile accesses or external calls.

use amdsim_sim::{Event, EventKind};

use super::value::Element;
use super::{Explainer, bare};
use crate::judge::EventMismatch;
use crate::side::Candidate;
use crate::{Difference, Finding, FindingKind};

impl Explainer<'_> {
    pub(super) fn event(&self, kind: FindingKind, mismatch: &EventMismatch) -> Finding {
        let [old, new] = mismatch.events.each_ref().map(Option::as_ref);
        let mut difference = None;
        let message = match (old, new) {
            (Some((old, at)), Some((new, to))) if mismatch.data.is_some() => {
                let element =
                    Element::stored_at(self.before, old.actor.site).unwrap_or(Element::WORD);
                let into = (at % element.len()).min(*to);
                let before = element.spell(&old.data, at - into);
                let after = element.spell(&new.data, to - into);
                let place = match &old.kind {
                    EventKind::Call(name) => format!("the arguments of @{name}"),
                    _ => "the volatile store".to_owned(),
                };
                let offset = (at - into) as i64;
                let message = format!(
                    "after has {after} at byte {offset} of {place}, where before has {before}"
                );
                difference = Some(Difference { place, argument: None, offset, before, after });
                message
            }
            (Some((old, _)), Some((new, _)))
                if old.kind == new.kind && old.address != new.address =>
            {
                format!("after makes {} at another address than before", phrase(new))
            }
            (Some((old, _)), Some((new, _))) => {
                format!("after makes {} where before makes {}", phrase(new), phrase(old))
            }
            (Some((old, _)), None) => format!("after leaves out {} that before makes", phrase(old)),
            (None, Some((new, _))) => format!("after makes {} that before does not", phrase(new)),
            (None, None) => "the volatile accesses or calls differ".to_owned(),
        };
        Finding {
            before: old.map(|(event, _)| self.before.locate_actor(event.actor)),
            after: new.map(|(event, _)| self.after.locate_actor(event.actor)),
            difference,
            ..bare(kind, message)
        }
    }
}

fn phrase(event: &Event) -> String {
    match &event.kind {
        EventKind::Load => "a volatile load".to_owned(),
        EventKind::Store => "a volatile store".to_owned(),
        EventKind::Call(name) => format!("a call of @{name}"),
        _ => "a volatile access".to_owned(),
    }
}
