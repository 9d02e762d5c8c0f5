//! What the probes of a run have seen. A checker steers its search by them.

use amdsim_ir::FloatKind;

use super::Site;

/// Which instructions get a probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probing {
    /// Each `select`.
    Selects,
    /// Those, each comparison, and the first cases of each `switch`.
    Comparisons,
    /// This instruction, whose results are kept as [`LaneResults`].
    Results(Site),
}

bitflags::bitflags! {
    /// The ways in which a `select` or a comparison can go.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Ways: u8 {
        /// A `select` gave its first arm.
        const TRUE = 1 << 0;
        /// It gave its second.
        const FALSE = 1 << 1;
        /// The first operand of a comparison was the smaller.
        const LESS = 1 << 2;
        /// They were equal.
        const EQUAL = 1 << 3;
        /// It was the greater.
        const GREATER = 1 << 4;
    }
}

impl Ways {
    /// All the ways of a `select`.
    pub const ARMS: Self = Self::TRUE.union(Self::FALSE);
    /// All the ways of a comparison.
    pub const ORDERS: Self = Self::LESS.union(Self::EQUAL).union(Self::GREATER);
}

/// How a comparison reads its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compared {
    /// As unsigned integers.
    Unsigned,
    /// As signed integers of this many bits.
    Signed(u32),
    /// As floats.
    Float(FloatKind),
}

impl Compared {
    /// A number that is ordered as the operand with these `bits` is.
    pub fn rank(self, bits: u64) -> i128 {
        match self {
            Self::Unsigned => bits.into(),
            Self::Signed(width) => crate::number::signed(bits, width).into(),
            Self::Float(format) => {
                let sign = crate::number::float::sign_bit(format);
                let magnitude = i128::from(bits & !sign);
                if bits & sign == 0 { magnitude } else { -magnitude }
            }
        }
    }
}

/// One `select`, comparison, or case of a `switch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// The instruction.
    pub site: Site,
    /// Absent for a `select`.
    pub compared: Option<Compared>,
    /// The ways that it went.
    pub seen: Ways,
    /// The operands that were nearest to each other.
    pub nearest: Option<[u64; 2]>,
    /// How many waves have been looked at.
    pub(crate) looks: u32,
}

/// What one register of an instruction's result held in one wave.
#[derive(Clone, Debug)]
pub struct LaneResults {
    /// The bits of each lane.
    pub bits: [u64; 64],
    /// The lanes that were poison.
    pub poison: u64,
    /// The lanes with undef bits.
    pub undef: u64,
    /// The lanes that have had a tolerated fault since the last result.
    pub faulted: u64,
}
