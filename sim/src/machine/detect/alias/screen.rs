//! The screen: a summary of each class of access to an object, cheap enough for every run.

use std::ops::Range;

use smallvec::SmallVec;

use super::class::AliasClass;
use crate::machine::detect::interval::{StridedInterval, hull, overlap};
use crate::machine::memory::Access;

/// What one class of reads or writes has touched.
#[derive(Clone, Debug)]
struct Footprint {
    class: u32,
    writes: bool,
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
        access: &Access,
        interval: &StridedInterval,
        classes: &[AliasClass],
    ) -> bool {
        if access.writes {
            self.written =
                Some(hull(self.written.as_ref().unwrap_or(&interval.span), &interval.span));
        }
        let is_own = |each: &Footprint| each.class == access.class && each.writes == access.writes;
        let at = self
            .classes
            .iter()
            .position(is_own)
            .unwrap_or_else(|| self.start(access, interval, classes));
        self.classes[at].interval.widen(interval);
        let rivals = &self.classes[at].rivals;
        !rivals.is_empty()
            && rivals.iter().any(|&rival| self.classes[rival as usize].interval.may_meet(interval))
    }

    #[cold]
    fn start(
        &mut self,
        access: &Access,
        interval: &StridedInterval,
        classes: &[AliasClass],
    ) -> usize {
        let class = access.class;
        let writes = access.writes;
        let at = self.classes.len();
        let mut rivals = SmallVec::new();
        for (index, other) in self.classes.iter_mut().enumerate() {
            if (writes || other.writes)
                && classes[class as usize].excludes(&classes[other.class as usize])
            {
                rivals.push(index as u32);
                other.rivals.push(at as u32);
            }
        }
        self.classes.push(Footprint { class, writes, interval: interval.clone(), rivals });
        at
    }
}
