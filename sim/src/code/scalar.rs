//! What a register holds.

use amdsim_ir::{AddrSpace, FloatKind};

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

/// A register. Until allocation its index is virtual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reg {
    pub(super) index: u32,
    pub(crate) scalar: Scalar,
    wide: bool,
}

impl Reg {
    pub(crate) fn new(index: usize, scalar: Scalar) -> Self {
        Self { index: index as u32, scalar, wide: scalar.is_wide() }
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.index as usize
    }

    /// Whether its lanes are `u64`.
    #[inline(always)]
    pub(crate) fn is_wide(self) -> bool {
        self.wide
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.scalar.bits()
    }

    /// The same lanes at another type that has the same word and no fewer bits in use.
    pub(crate) fn retyped(self, scalar: Scalar) -> Self {
        debug_assert_eq!(self.wide, scalar.is_wide());
        Self { scalar, ..self }
    }
}
