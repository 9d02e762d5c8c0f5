//! How much a launch on which the sides agree could have shown.

use std::ops::Range;

use amdsim_sim::{Cause, Launch, Memory, Pointer, Shade};

use super::outputs::Runs;

/// So many fixed bytes make a launch worth having, whatever else is undefined.
const ENOUGH: usize = 4096;

/// How much of what `before` left is fixed, so that `after` could have got it wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clarity {
    /// Nothing.
    Blank,
    /// Races, or LDS that nothing wrote, have made most of it undef.
    Blurred,
    /// Some is undef or poison, or there is a race.
    Partial,
    /// All.
    Clear,
}

/// The bytes that a run has changed. Counting stops once the rest cannot matter.
#[derive(Default)]
struct Changes {
    fixed: usize,
    undef: usize,
    poison: usize,
}

fn is_fixed(shade: Shade) -> bool {
    match shade {
        Shade::Undef(mask) => mask != u8::MAX,
        Shade::Poison(_) => false,
        Shade::Varies(cause) => matches!(cause, Cause::Float | Cause::Order),
        _ => true,
    }
}

impl Changes {
    /// Counts the bytes in `span` of `memory`, which started as `first` with these `pointers`.
    fn count(
        &mut self,
        memory: &Memory,
        span: Range<usize>,
        first: &[u8],
        pointers: &[(u64, Pointer)],
    ) {
        let bytes = memory.bytes();
        if memory.is_exact() && bytes[span.clone()] == first[span.clone()] {
            return;
        }
        let is_address =
            |at: usize| pointers.iter().any(|slot| (at as u64).wrapping_sub(slot.0) < 8);
        for (run, shade) in memory.runs(span) {
            match shade {
                Shade::Undef(u8::MAX) => self.undef += run.len(),
                Shade::Poison(_) => self.poison += run.len(),
                _ if is_fixed(shade) => {
                    let changed = run.filter(|&at| bytes[at] != first[at] && !is_address(at));
                    let most = if memory.is_exact() { ENOUGH + 1 } else { usize::MAX };
                    self.fixed += changed.take(most).count();
                }
                _ => {}
            }
        }
    }
}

impl Runs<'_> {
    pub(super) fn clarity(&self, launch: &Launch, has_lds: bool) -> Clarity {
        let before = self.latitude.unwrap_or(self.literal);
        let mut changes = Changes::default();
        if before.wrote {
            for (memory, first) in before.buffers.iter().zip(&launch.buffers) {
                changes.count(memory, 0..first.bytes.len(), &first.bytes, &first.pointers);
            }
            for each in
                before.variables.iter().filter(|old| self.after.variable(&old.name).is_some())
            {
                changes.count(
                    &each.last,
                    each.last.span_with(&each.initial),
                    each.initial.bytes(),
                    &[],
                );
            }
        }
        let is_set = |memory: &Memory| {
            memory.runs(0..memory.bytes().len()).any(|(_, shade)| is_fixed(shade))
        };
        let shows_something = changes.fixed > 0
            || !before.events.is_empty()
            || self.lds().any(|(_, expected, _)| is_set(expected.literal));
        let is_racy = !before.races.is_empty();
        match changes.undef + changes.poison {
            _ if !shows_something => Clarity::Blank,
            0 if !is_racy => Clarity::Clear,
            _ if (is_racy || has_lds) && changes.undef.min(ENOUGH) > changes.fixed => {
                Clarity::Blurred
            }
            _ => Clarity::Partial,
        }
    }
}
