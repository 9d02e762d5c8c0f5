//! One lane of one register, with everything that is known about it.

use crate::machine::code::SiteId;
use crate::machine::memory::Provenance;
use crate::outcome::Cause;

/// What else a value could be in another legal run. Only latitude mode tracks it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Latitude {
    /// Nothing else.
    #[default]
    None,
    /// Anything.
    Any(Cause),
    /// An integer that moves with the address of this object.
    Address(Provenance),
    /// The float range at this index of the run's table.
    Float(u32),
    /// A dword of two 16-bit floats, whose ranges are at this index and the next.
    Halves(u32),
}

impl Latitude {
    /// Why the value may vary, if it may.
    pub(crate) fn cause(self) -> Option<Cause> {
        match self {
            Self::None => None,
            Self::Any(cause) => Some(cause),
            Self::Address(_) => Some(Cause::Address),
            Self::Float(_) | Self::Halves(_) => Some(Cause::Float),
        }
    }

    /// The latitude of something that depends on this value in an unknown way.
    pub(crate) fn widen_to_any(self) -> Self {
        self.cause().map_or(Self::None, Self::Any)
    }
}

/// A scalar of up to 64 bits and its shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// The concrete bits. Under undef or poison they are arbitrary, but the same in every run.
    pub(crate) bits: u64,
    /// The bits that are undef.
    pub(crate) undef: u64,
    /// The instruction that made it poison.
    pub(crate) poison: Option<SiteId>,
    /// For a pointer, the object that it came from.
    pub(crate) provenance: Provenance,
    pub(crate) latitude: Latitude,
}

impl Cell {
    /// Just these bits.
    pub(crate) fn exact(bits: u64) -> Self {
        Self { bits, ..Self::default() }
    }

    /// Poison that `site` made.
    pub(crate) fn poison(site: SiteId) -> Self {
        Self { poison: Some(site), ..Self::default() }
    }

    /// Undef in every bit of `mask`.
    pub(crate) fn undef(mask: u64) -> Self {
        Self { undef: mask, ..Self::default() }
    }

    /// Whether it is neither poison nor in part undef.
    pub(crate) fn is_defined(self) -> bool {
        self.poison.is_none() && self.undef == 0
    }

    /// The result `bits`, within `mask`, of an operation that mixes all bits of all `inputs`.
    pub(crate) fn derived(bits: u64, mask: u64, inputs: impl IntoIterator<Item = Self>) -> Self {
        inputs.into_iter().fold(Self::exact(bits & mask), |result, input| Self {
            undef: if input.undef != 0 { mask } else { result.undef },
            poison: result.poison.or(input.poison),
            latitude: if result.latitude == Latitude::None {
                input.latitude.widen_to_any()
            } else {
                result.latitude
            },
            ..result
        })
    }
}
