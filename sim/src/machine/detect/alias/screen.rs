//! The screen: a summary of each class of access to an object, cheap enough for every run.
//!
//! A summary is an interval, which cannot part accesses that interleave, such as the rows of
//! neighbouring tiles. For an object that has those, a set of bytes is kept beside each interval.

use std::ops::Range;

use super::bytes::ByteSet;
use super::class::{AliasClass, Kind};
use crate::machine::detect::interval::{StridedInterval, hull, overlap};
use crate::machine::memory::Touched;

/// How near an access has come to one that it must stay clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nearness {
    Apart,
    /// Their intervals may meet, and their bytes are not kept.
    Interleaved,
    /// They share a byte, though perhaps in different work-items.
    Overlapping,
}

/// What one class of reads or writes has touched.
#[derive(Clone, Debug)]
struct Footprint {
    kind: Kind,
    interval: StridedInterval,
    /// Empty unless [`Footprints::keeps_bytes`].
    bytes: ByteSet,
    /// The footprints that it must not overlap.
    rivals: Vec<u32>,
}

/// What has touched one object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprints {
    classes: Vec<Footprint>,
    keeps_bytes: bool,
    written: Option<Range<u64>>,
    /// If present, it has every write.
    written_bytes: Option<ByteSet>,
}

impl Footprints {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Keeps the bytes of every access. It must still be empty.
    pub(crate) fn keep_bytes(&mut self) {
        self.keeps_bytes = true;
        self.written_bytes = Some(ByteSet::default());
    }

    /// How near a load is to the writes so far. If there are none, the bytes of all later ones are
    /// kept, as a kernel that updates a buffer in place would otherwise always run twice.
    #[inline(always)]
    pub(crate) fn near_writes(&mut self, span: &Range<u64>, touched: &dyn Touched) -> Nearness {
        match (&self.written, &self.written_bytes) {
            (None, None) => {
                self.written_bytes = Some(ByteSet::default());
                Nearness::Apart
            }
            (Some(written), None) if overlap(written, span) => Nearness::Interleaved,
            (Some(written), Some(bytes))
                if overlap(written, span) && bytes.meets(&touched.runs()) =>
            {
                Nearness::Overlapping
            }
            _ => Nearness::Apart,
        }
    }

    /// Adds an access if there is nothing to compare it with, and says whether it did.
    #[inline(always)]
    pub(crate) fn widen(
        &mut self,
        kind: Kind,
        is_noclobber: bool,
        interval: &StridedInterval,
    ) -> bool {
        if self.keeps_bytes
            || is_noclobber && (self.written.is_some() || self.written_bytes.is_none())
            || kind.writes && self.written_bytes.is_some()
        {
            return false;
        }
        for own in &mut self.classes {
            if own.kind == kind && own.rivals.is_empty() {
                own.interval.widen(interval);
                if let (true, Some(written)) = (kind.writes, &mut self.written) {
                    *written = hull(written, &interval.span);
                }
                return true;
            }
        }
        false
    }

    /// Adds an access, and says how near it is to those that it must stay clear of.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        kind: Kind,
        interval: &StridedInterval,
        touched: &dyn Touched,
        classes: &[AliasClass],
    ) -> Nearness {
        if kind.writes {
            self.written =
                Some(hull(self.written.as_ref().unwrap_or(&interval.span), &interval.span));
            if let Some(bytes) = &mut self.written_bytes {
                bytes.insert(&touched.runs());
            }
        }
        let known = self.classes.iter().position(|each| each.kind == kind);
        let at = known.unwrap_or_else(|| self.start(kind, interval, classes));
        self.classes[at].interval.widen(interval);
        if self.keeps_bytes {
            return self.add_bytes(at, &touched.runs());
        }
        for &rival in &self.classes[at].rivals {
            if self.classes[rival as usize].interval.may_meet(interval) {
                return Nearness::Interleaved;
            }
        }
        Nearness::Apart
    }

    #[inline(never)]
    fn add_bytes(&mut self, at: usize, runs: &[Range<u64>]) -> Nearness {
        self.classes[at].bytes.insert(runs);
        let meets = |&rival: &u32| self.classes[rival as usize].bytes.meets(runs);
        if self.classes[at].rivals.iter().any(meets) {
            Nearness::Overlapping
        } else {
            Nearness::Apart
        }
    }

    #[cold]
    fn start(&mut self, kind: Kind, interval: &StridedInterval, classes: &[AliasClass]) -> usize {
        let are_rivals = |other: Kind| {
            let excludes = classes[kind.class as usize].excludes(&classes[other.class as usize]);
            (kind.writes || other.writes)
                && (excludes || !kind.basis.parting(other.basis).is_empty())
        };
        let at = self.classes.len();
        let mut rivals = Vec::new();
        for (index, other) in self.classes.iter_mut().enumerate() {
            if are_rivals(other.kind) {
                rivals.push(index as u32);
                other.rivals.push(at as u32);
            }
        }
        if kind.writes && !classes[kind.class as usize].parallel_loops.is_empty() {
            rivals.push(at as u32);
        }
        let bytes = ByteSet::default();
        self.classes.push(Footprint { kind, interval: interval.clone(), bytes, rivals });
        at
    }
}
