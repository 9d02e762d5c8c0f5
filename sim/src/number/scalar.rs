//! What a register holds.

use amdsim_ir::{AddrSpace, FloatKind};
use smallvec::SmallVec;

use crate::number::low_bits;

/// The type of one register: a piece of an IR value of at most 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    /// An integer, or a limb of something wider.
    Int(u8),
    Float(FloatKind),
    /// A pointer in one of the spaces 0 to 6.
    Pointer(u8),
}

impl Scalar {
    pub(crate) const BOOL: Self = Self::Int(1);
    pub(crate) const I8: Self = Self::Int(8);
    pub(crate) const I32: Self = Self::Int(32);
    pub(crate) const I64: Self = Self::Int(64);

    /// The integer of `bits` bits, from 1 to 64.
    pub(crate) fn int(bits: u32) -> Self {
        Self::Int(bits as u8)
    }

    pub(crate) fn pointer(space: AddrSpace) -> Self {
        Self::Pointer(space.0 as u8)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Int(bits) => bits.into(),
            Self::Float(format) => format.bits(),
            Self::Pointer(0 | 1 | 4) => 64,
            Self::Pointer(_) => 32,
        }
    }

    /// Whether its lanes are `u64`.
    pub(crate) fn is_wide(self) -> bool {
        self.bits() > 32
    }

    /// The bytes that it takes in memory.
    #[inline(always)]
    pub(crate) fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// All its bits set.
    #[inline(always)]
    pub(crate) fn mask(self) -> u64 {
        low_bits(self.bits())
    }

    #[inline(always)]
    pub(crate) fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer(_))
    }

    #[inline(always)]
    pub(crate) fn space(self) -> Option<AddrSpace> {
        match self {
            Self::Pointer(space) => Some(AddrSpace(space.into())),
            _ => None,
        }
    }

    pub(crate) fn format(self) -> Option<FloatKind> {
        match self {
            Self::Float(format) => Some(format),
            _ => None,
        }
    }
}

/// The types of the registers of one value.
pub(crate) type Scalars = SmallVec<[Scalar; 4]>;

/// The registers of an integer of `bits` bits, lowest first.
pub(crate) fn limbs(bits: u32) -> Scalars {
    (0..bits).step_by(64).map(|low| Scalar::int((bits - low).min(64))).collect()
}
