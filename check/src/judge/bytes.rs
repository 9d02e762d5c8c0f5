//! Whether one byte of `after` is among those that `before` may give.

use amdsim_ir::FloatKind;
use amdsim_sim::{Cause, FloatRange, Memory, Shade};

use crate::{FindingKind, float};

/// A range that is wider than this share of its value, or of 1, could hide a plain fault.
const WIDE: f64 = 1.0 / 16.0;

/// How a byte of `after` stands to the same byte of `before`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// `before` can give it.
    Allowed,
    /// It differs where `before` varies too widely to tell.
    Open(Cause),
    /// It is part of a float that has no useful bound, but is close to that of `before`.
    Close,
    /// `before` cannot give it.
    Wrong(FindingKind),
}

/// What `before` left in one place.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    /// In a literal run.
    pub(crate) literal: &'a Memory,
    /// In a run with latitude, once there is one.
    pub(crate) latitude: Option<&'a Memory>,
}

impl Expected<'_> {
    /// The offsets at which `after` is not plainly the same.
    pub(crate) fn suspects<'a>(&'a self, after: &'a Memory) -> impl Iterator<Item = usize> + 'a {
        let old = self.literal.bytes();
        let new = after.bytes();
        let span = self.literal.span_with(after);
        let is_same =
            after.is_exact() && old[span.clone()] == new[span.clone()] || self.literal == after;
        (if is_same { 0..0 } else { span })
            .filter(move |&at| old[at] != new[at] || after.shade(at) != Shade::Exact)
    }

    /// How byte `to` of `after` stands to byte `at` of this.
    pub(crate) fn fit(&self, at: usize, after: &Memory, to: usize) -> Fit {
        match (fit(self.literal, at, after, to), self.latitude) {
            (Fit::Allowed, _) => Fit::Allowed,
            (_, Some(latitude)) => fit(latitude, at, after, to),
            (literal, None) => literal,
        }
    }
}

fn fit(before: &Memory, at: usize, after: &Memory, to: usize) -> Fit {
    let differing = before.bytes()[at] ^ after.bytes()[to];
    let wrong_if = |is_wrong, kind| if is_wrong { Fit::Wrong(kind) } else { Fit::Allowed };
    let old = before.shade(at);
    let new = after.shade(to);
    let free = if let Shade::Undef(mask) = old { mask } else { 0 };
    match (old, new) {
        // A pass may turn undef into poison only by a rule that LLVM itself does not keep to.
        (Shade::Poison(_), _) | (Shade::Undef(u8::MAX), _) => Fit::Allowed,
        (Shade::Varies(cause @ Cause::UnknownCall), Shade::Poison(_) | Shade::Undef(_)) => {
            Fit::Open(cause)
        }
        // Another grouping may overflow where `ninf` or `nnan` forbids it.
        (Shade::Varies(Cause::Float), Shade::Poison(_)) => Fit::Open(Cause::Float),
        (Shade::Float { range, .. }, Shade::Poison(_)) if range.low < range.high => {
            Fit::Open(Cause::Float)
        }
        (_, Shade::Poison(_)) => Fit::Wrong(FindingKind::PoisonValue),
        (_, Shade::Undef(mask)) if mask & !free != 0 => Fit::Wrong(FindingKind::UndefValue),
        (Shade::Exact | Shade::Undef(_), _) => {
            wrong_if(differing & !free != 0, FindingKind::WrongValue)
        }
        (Shade::Float { byte, range }, _) => {
            match whole_float(before, at, after, to, byte, range) {
                Some([old, new]) => fit_in_range(range, old, new),
                None => Fit::Open(Cause::Float),
            }
        }
        (Shade::Varies(Cause::Unspecified | Cause::Address), _) => Fit::Allowed,
        (Shade::Varies(Cause::Float), _) if looks_rounded(before, at, after, to) => Fit::Close,
        (Shade::Varies(cause), _) => Fit::Open(cause),
        _ => Fit::Open(Cause::Unspecified),
    }
}

/// How the float `new` stands to `old`, which may be anywhere in `range`.
fn fit_in_range(range: FloatRange, old: u64, new: u64) -> Fit {
    let value = float::decode(range.format, old);
    let is_wide = range.high - range.low > WIDE * value.abs().max(1.0);
    if !range.admits(new) {
        Fit::Wrong(FindingKind::WrongValue)
    } else if is_wide && !float::are_close(range.format, old, new) {
        Fit::Open(Cause::Float)
    } else {
        Fit::Allowed
    }
}

/// The floats of `before` and `after` in one place, unless `before` stored only part of it.
fn whole_float(
    before: &Memory,
    at: usize,
    after: &Memory,
    to: usize,
    byte: u8,
    range: FloatRange,
) -> Option<[u64; 2]> {
    let start = at.checked_sub(byte.into())?;
    let len = range.format.bits() as usize / 8;
    let is_part = |index: usize| matches!(before.shade(start + index), Shade::Float { byte, .. } if usize::from(byte) == index);
    let old = (0..len).all(is_part).then(|| float::read(before.bytes(), start, len))??;
    Some([old, float::read(after.bytes(), to.checked_sub(byte.into())?, len)?])
}

/// Whether the bytes are part of close floats in some format.
fn looks_rounded(before: &Memory, at: usize, after: &Memory, to: usize) -> bool {
    [FloatKind::Float, FloatKind::Double, FloatKind::Half].into_iter().any(|format| {
        let len = format.bits() as usize / 8;
        let read = |memory: &Memory, index: usize| {
            float::read(memory.bytes(), index.checked_sub(at % len)?, len)
        };
        let varies = |index| before.shade(at - at % len + index) == Shade::Varies(Cause::Float);
        let pair = read(before, at).zip(read(after, to));
        (0..len).all(varies) && pair.is_some_and(|(old, new)| float::are_close(format, old, new))
    })
}
