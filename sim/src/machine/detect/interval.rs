//! A summary of the bytes that many accesses touched, cheap enough to keep for every access.

use std::ops::Range;

/// Covers every byte that some accesses to one object touched, and maybe more. Beyond their span,
/// it knows the low bits that all their offsets share, which keeps apart the fields of an array of
/// structs.
#[derive(Clone, Debug)]
pub(crate) struct StridedInterval {
    pub(crate) span: Range<u64>,
    /// Below the lowest bit set here, every offset agrees with the start of the span.
    varying: u64,
    /// The size of the largest access.
    size: u64,
}

impl StridedInterval {
    /// Accesses of `size` bytes within `span`, whose offsets agree below the lowest bit of `varying`.
    #[inline(always)]
    pub(crate) fn new(span: Range<u64>, varying: u64, size: u64) -> Self {
        Self { span, varying, size }
    }

    /// Covers the accesses of `other` too.
    #[inline(always)]
    pub(crate) fn widen(&mut self, other: &Self) {
        self.varying |= other.varying | (self.span.start ^ other.span.start);
        self.size = self.size.max(other.size);
        self.span = hull(&self.span, &other.span);
    }

    /// Whether an access of each may share a byte.
    #[inline(always)]
    pub(crate) fn may_meet(&self, other: &Self) -> bool {
        let varying = self.varying | other.varying;
        let period = varying & varying.wrapping_neg();
        let gap = other.span.start.wrapping_sub(self.span.start) & period.wrapping_sub(1);
        let interleaves = period != 0 && self.size <= gap && other.size <= period - gap;
        overlap(&self.span, &other.span) && !interleaves
    }
}

#[inline(always)]
pub(crate) fn hull(a: &Range<u64>, b: &Range<u64>) -> Range<u64> {
    a.start.min(b.start)..a.end.max(b.end)
}

#[inline(always)]
pub(crate) fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start < b.end && b.start < a.end
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval(spans: &[Range<u64>]) -> StridedInterval {
        let one = |span: &Range<u64>| StridedInterval::new(span.clone(), 0, span.end - span.start);
        let mut all = one(&spans[0]);
        spans.iter().for_each(|span| all.widen(&one(span)));
        all
    }

    #[test]
    fn fields_of_an_array_of_structs_stay_apart() {
        let shorts = interval(&[8..10, 0..2, 24..26]);
        let ints = interval(&[4..8, 20..24]);
        assert!(!shorts.may_meet(&ints) && !ints.may_meet(&shorts));
    }

    #[test]
    fn accesses_that_share_a_byte_always_meet() {
        let spans = || (0..14).flat_map(|at| [1, 2, 4].map(|size| at..at + size));
        let pairs: Vec<_> = spans().flat_map(|a| spans().map(move |b| [a.clone(), b])).collect();
        let pairs: Vec<_> = pairs.iter().map(|pair| (pair, interval(pair))).collect();
        for (ours, a) in &pairs {
            for (theirs, b) in &pairs {
                let shares = ours.iter().any(|x| theirs.iter().any(|y| overlap(x, y)));
                assert!(!shares || a.may_meet(b), "{ours:?} and {theirs:?}");
            }
        }
    }
}
