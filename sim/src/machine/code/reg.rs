//! Registers, as instructions name them.

use crate::number::Scalar;

/// A register. Until allocation its index is virtual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reg {
    pub(crate) index: u32,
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

/// Evaluates `$body` with the type `$word` as the word of the register or scalar `$of`.
macro_rules! by_word {
    ($of:expr, $word:ident => $body:expr) => {
        if $of.is_wide() {
            type $word = u64;
            $body
        } else {
            type $word = u32;
            $body
        }
    };
}
pub(crate) use by_word;
