//! The screen: a summary of each class of access to an object, cheap enough for every run.

use std::ops::Range;

use smallvec::SmallVec;

use super::class::{AliasClass, Kind};
use crate::machine::detect::interval::{StridedInterval, hull, overlap};

/// What one class of reads or writes has touched.
#[derive(Clone, Debug)]
struct Footprint {
    kind: Kind,
    interval: StridedInterval,
    /// The footprints that it must not overlap.
    rivals: SmallVec<[u32; 4]>,
}

/// What has touched one object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprints {
    classes: Vec<Footprint>,
    written: Option<Range<u64>>,
}

impl Footprints {
    /// Whether any byte of `span` may have been written.
    #[inline(always)]
    pub(crate) fn may_be_written(&self, span: &Range<u64>) -> bool {
        self.written.as_ref().is_some_and(|written| overlap(written, span))
    }

    /// Adds an access, and says whether it may meet one that it must stay clear of.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        kind: Kind,
        interval: &StridedInterval,
        classes: &[AliasClass],
    ) -> bool {
        if kind.writes {
            self.written =
                Some(hull(self.written.as_ref().unwrap_or(&interval.span), &interval.span));
        }
        let is_own = |each: &Footprint| each.kind == kind;
        let at = self
            .classes
            .iter()
            .position(is_own)
            .unwrap_or_else(|| self.start(kind, interval, classes));
        self.classes[at].interval.widen(interval);
        let rivals = &self.classes[at].rivals;
        !rivals.is_empty()
            && rivals.iter().any(|&rival| self.classes[rival as usize].interval.may_meet(interval))
    }

    #[cold]
    fn start(&mut self, kind: Kind, interval: &StridedInterval, classes: &[AliasClass]) -> usize {
        let are_rivals = |other: Kind| {
            let excludes = classes[kind.class as usize].excludes(&classes[other.class as usize]);
            (kind.writes || other.writes)
                && (excludes || !kind.basis.parting(other.basis).is_empty())
        };
        let at = self.classes.len();
        let mut rivals = SmallVec::new();
        for (index, other) in self.classes.iter_mut().enumerate() {
            if are_rivals(other.kind) {
                rivals.push(index as u32);
                other.rivals.push(at as u32);
            }
        }
        if kind.writes && !classes[kind.class as usize].parallel_loops.is_empty() {
            rivals.push(at as u32);
        }
        self.classes.push(Footprint { kind, interval: interval.clone(), rivals });
        at
    }
}
