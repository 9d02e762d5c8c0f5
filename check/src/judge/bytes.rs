//! Whether one byte of `after` is among those that `before` may give.

use amdsim_ir::FloatKind;
use amdsim_sim::{Cause, FloatRange, Memory, Shade};

use crate::{FindingKind, float};

/// How a byte of `after` stands to the same byte of `before`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// `before` can give it.
    Allowed,
    /// It differs where `before` varies too widely to tell.
    Open(Cause),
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
        let is_same = after.is_exact() && old == new || self.literal == after;
        let len = if is_same { 0 } else { old.len().min(new.len()) };
        (0..len).filter(move |&at| old[at] != new[at] || after.shade(at) != Shade::Exact)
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
                Some(bits) => wrong_if(!range.admits(bits), FindingKind::WrongValue),
                None => Fit::Open(Cause::Float),
            }
        }
        (Shade::Varies(Cause::Unspecified | Cause::Address), _) => Fit::Allowed,
        (Shade::Varies(Cause::Float), _) if looks_rounded(before, at, after, to) => Fit::Allowed,
        (Shade::Varies(cause), _) => Fit::Open(cause),
        _ => Fit::Open(Cause::Unspecified),
    }
}

/// The float of `after` in the place of one of `before`, unless `before` stored only part of it.
fn whole_float(
    before: &Memory,
    at: usize,
    after: &Memory,
    to: usize,
    byte: u8,
    range: FloatRange,
) -> Option<u64> {
    let start = at.checked_sub(byte.into())?;
    let len = range.format.bits() as usize / 8;
    let is_part = |index: usize| matches!(before.shade(start + index), Shade::Float { byte, .. } if usize::from(byte) == index);
    (0..len).all(is_part).then(|| float::read(after.bytes(), to.checked_sub(byte.into())?, len))?
}

/// Whether the bytes are part of near floats in some format. Any value is allowed here, so this
/// only decides whether the launch counts as evidence.
fn looks_rounded(before: &Memory, at: usize, after: &Memory, to: usize) -> bool {
    [FloatKind::Float, FloatKind::Double, FloatKind::Half].into_iter().any(|format| {
        let len = format.bits() as usize / 8;
        let read = |memory: &Memory, index: usize| {
            float::read(memory.bytes(), index.checked_sub(at % len)?, len)
        };
        let varies = |index| before.shade(at - at % len + index) == Shade::Varies(Cause::Float);
        let pair = read(before, at).zip(read(after, to));
        (0..len).all(varies) && pair.is_some_and(|(old, new)| float::are_near(format, old, new))
    })
}
