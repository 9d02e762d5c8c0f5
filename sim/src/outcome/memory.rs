//! Bytes as a run leaves them, with what else each could have been.

use amdsim_ir::FloatKind;
use std::ops::Range;

use super::Site;

/// Why a value may differ between legal runs of one launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// `freeze` of undef or poison, an inactive lane, a clock, or hardware that is not documented.
    Unspecified,
    /// The address of a variable, an alloca or a runtime block.
    Address,
    /// Fast-math flags, approximate functions or a NaN's payload.
    Float,
    /// The order of atomics or volatile accesses.
    Order,
    /// What an unknown function may have done to memory.
    UnknownCall,
}

/// The floats that a value may be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloatRange {
    /// The format.
    pub format: FloatKind,
    /// The least number, where -0 is below +0. It is above `high` if only NaN is possible.
    pub low: f64,
    /// The greatest number.
    pub high: f64,
    /// Whether it may be a NaN, of any sign and payload.
    pub nan: bool,
    /// Whether that NaN must be quiet.
    pub(crate) is_quiet: bool,
}

impl FloatRange {
    /// Whether the float with these bits is in the range.
    pub fn admits(&self, bits: u64) -> bool {
        let value = crate::number::float::to_f64(self.format, bits);
        if value.is_nan() {
            let quiet = crate::number::float::quiet_nan(self.format);
            return self.nan && (!self.is_quiet || bits & quiet == quiet);
        }
        self.low.total_cmp(&value).is_le() && value.total_cmp(&self.high).is_le()
    }
}

/// What one byte may be, beyond its concrete value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shade {
    /// Just that value.
    Exact,
    /// The bits of this mask are undef.
    Undef(u8),
    /// Poison, which this instruction made or first took from a constant.
    Poison(Option<Site>),
    /// Anything. Only [`Cause::Address`] is found outside latitude mode.
    Varies(Cause),
    /// Part of a float that may be anywhere in a range. Only found in latitude mode.
    Float {
        /// Which byte of the float this is.
        byte: u8,
        /// The range of the whole float.
        range: FloatRange,
    },
}

/// A block of bytes after a run.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(crate) bytes: Vec<u8>,
    /// Runs of one shade other than `Exact`, in order: start, end and shade.
    pub(crate) shades: Vec<(usize, usize, Shade)>,
    /// If present, all bytes outside this range are exact zeros.
    pub(crate) live: Option<Range<usize>>,
}

/// The least range that holds both.
pub(crate) fn hull(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        let span = self.span_with(other);
        self.bytes.len() == other.bytes.len()
            && self.shades == other.shades
            && self.bytes[span.clone()] == other.bytes[span]
    }
}

impl Memory {
    /// The concrete bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The offsets that both have, and outside which both hold exact zeros.
    #[doc(hidden)]
    pub fn span_with(&self, other: &Self) -> Range<usize> {
        let len = self.bytes.len().min(other.bytes.len());
        match (&self.live, &other.live) {
            (Some(own), Some(other)) => {
                let both = hull(own, other);
                both.start.min(len)..both.end.min(len)
            }
            _ => 0..len,
        }
    }

    /// Whether every byte is [`Shade::Exact`].
    pub fn is_exact(&self) -> bool {
        self.shades.is_empty()
    }

    /// The offsets of the bytes that have undef bits, in order.
    #[doc(hidden)]
    pub fn undef_bytes(&self) -> impl Iterator<Item = usize> {
        let runs = self.shades.iter().filter(|run| matches!(run.2, Shade::Undef(_)));
        runs.flat_map(|run| run.0..run.1)
    }

    /// The bytes of `span` as runs of one shade, in order.
    #[doc(hidden)]
    pub fn runs(&self, span: Range<usize>) -> impl Iterator<Item = (Range<usize>, Shade)> {
        let first = self.shades.partition_point(|run| run.1 <= span.start);
        let mut shaded = self.shades[first..].iter().peekable();
        let mut next = span.start;
        std::iter::from_fn(move || {
            let start = (next < span.end).then_some(next)?;
            let (end, shade) = match shaded.next_if(|run| run.0 <= start) {
                Some(run) => (run.1, run.2),
                None => (shaded.peek().map_or(span.end, |run| run.0), Shade::Exact),
            };
            next = end.min(span.end);
            Some((start..next, shade))
        })
    }

    /// What the byte at `offset` may be.
    pub fn shade(&self, offset: usize) -> Shade {
        let run = self.shades.get(self.shades.partition_point(|run| run.1 <= offset));
        run.filter(|run| run.0 <= offset).map_or(Shade::Exact, |run| run.2)
    }
}
