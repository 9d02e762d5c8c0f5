//! The keywords that select and qualify an operation. Each converts to and from its IR spelling.

use bitflags::bitflags;
use strum::{EnumString, IntoStaticStr};

/// A two-operand integer or float operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BinaryOp {
    /// Integer sum.
    Add,
    /// Integer difference.
    Sub,
    /// Integer product.
    Mul,
    /// Unsigned quotient.
    UDiv,
    /// Signed quotient.
    SDiv,
    /// Unsigned remainder.
    URem,
    /// Signed remainder.
    SRem,
    /// Left shift.
    Shl,
    /// Logical right shift.
    LShr,
    /// Arithmetic right shift.
    AShr,
    /// Bitwise and.
    And,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// Float sum.
    FAdd,
    /// Float difference.
    FSub,
    /// Float product.
    FMul,
    /// Float quotient.
    FDiv,
    /// Float remainder.
    FRem,
}

impl BinaryOp {
    /// Whether the operands are floats.
    pub fn is_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }
}

/// A conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum CastOp {
    /// Drops high bits.
    Trunc,
    /// Adds zero bits.
    ZExt,
    /// Copies the sign bit.
    SExt,
    /// To a narrower float.
    FpTrunc,
    /// To a wider float.
    FpExt,
    /// Float to unsigned.
    FpToUi,
    /// Float to signed.
    FpToSi,
    /// Unsigned to float.
    UiToFp,
    /// Signed to float.
    SiToFp,
    /// Pointer to its bits.
    PtrToInt,
    /// Pointer to its address, exposing no provenance.
    PtrToAddr,
    /// Bits to pointer.
    IntToPtr,
    /// The same bits at another type.
    BitCast,
    /// Pointer to another address space.
    AddrSpaceCast,
}

/// An `icmp` condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum IntPredicate {
    /// Equal.
    Eq,
    /// Not equal.
    Ne,
    /// Unsigned greater.
    Ugt,
    /// Unsigned greater or equal.
    Uge,
    /// Unsigned less.
    Ult,
    /// Unsigned less or equal.
    Ule,
    /// Signed greater.
    Sgt,
    /// Signed greater or equal.
    Sge,
    /// Signed less.
    Slt,
    /// Signed less or equal.
    Sle,
}

/// An `fcmp` condition. As a number, bits 0 to 3 accept equal, greater, less and unordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FloatPredicate {
    /// Never.
    False,
    /// Equal.
    Oeq,
    /// Greater.
    Ogt,
    /// Greater or equal.
    Oge,
    /// Less.
    Olt,
    /// Less or equal.
    Ole,
    /// Less or greater.
    One,
    /// Neither is NaN.
    Ord,
    /// Either is NaN.
    Uno,
    /// Unordered or equal.
    Ueq,
    /// Unordered or greater.
    Ugt,
    /// Unordered, greater or equal.
    Uge,
    /// Unordered or less.
    Ult,
    /// Unordered, less or equal.
    Ule,
    /// Not equal.
    Une,
    /// Always.
    True,
}

/// An `atomicrmw` operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RmwOp {
    /// Replaces.
    Xchg,
    /// Adds.
    Add,
    /// Subtracts.
    Sub,
    /// Bitwise and.
    And,
    /// Complement of the bitwise and.
    Nand,
    /// Bitwise or.
    Or,
    /// Bitwise exclusive or.
    Xor,
    /// Signed maximum.
    Max,
    /// Signed minimum.
    Min,
    /// Unsigned maximum.
    UMax,
    /// Unsigned minimum.
    UMin,
    /// Float sum.
    FAdd,
    /// Float difference.
    FSub,
    /// `maxnum`.
    FMax,
    /// `minnum`.
    FMin,
    /// `maximum`.
    FMaximum,
    /// `minimum`.
    FMinimum,
    /// `maximumnum`.
    FMaximumNum,
    /// `minimumnum`.
    FMinimumNum,
    /// Counts up to the operand, then restarts at 0.
    #[strum(serialize = "uinc_wrap")]
    UIncWrap,
    /// Counts down to 0, then restarts at the operand.
    #[strum(serialize = "udec_wrap")]
    UDecWrap,
    /// Subtracts unless that would wrap.
    #[strum(serialize = "usub_cond")]
    USubCond,
    /// Subtracts, stopping at 0.
    #[strum(serialize = "usub_sat")]
    USubSat,
}

/// A memory ordering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Ordering {
    /// Does not tear.
    Unordered,
    /// One order per address.
    Monotonic,
    /// Later accesses stay after it.
    Acquire,
    /// Earlier accesses stay before it.
    Release,
    /// Both acquire and release.
    AcqRel,
    /// Both, in one total order.
    SeqCst,
}

impl Ordering {
    /// Whether this is `acquire` or stronger.
    pub fn acquires(self) -> bool {
        matches!(self, Self::Acquire | Self::AcqRel | Self::SeqCst)
    }

    /// Whether this is `release` or stronger.
    pub fn releases(self) -> bool {
        matches!(self, Self::Release | Self::AcqRel | Self::SeqCst)
    }
}

bitflags! {
    /// The flags that let an instruction give poison or a less exact float.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// No unsigned wrap.
        const NUW = 1 << 0;
        /// No signed wrap.
        const NSW = 1 << 1;
        /// No bits are lost.
        const EXACT = 1 << 2;
        /// The operands of `or` share no set bit.
        const DISJOINT = 1 << 3;
        /// The operand is not negative.
        const NNEG = 1 << 4;
        /// The operands of `icmp` have the same sign.
        const SAMESIGN = 1 << 5;
        /// The address stays in its object. This implies `NUSW`, which is not set with it.
        const INBOUNDS = 1 << 6;
        /// The offset does not wrap the address.
        const NUSW = 1 << 7;
        /// No NaN.
        const NNAN = 1 << 8;
        /// No infinity.
        const NINF = 1 << 9;
        /// The sign of zero is free.
        const NSZ = 1 << 10;
        /// Division may use a reciprocal.
        const ARCP = 1 << 11;
        /// May be fused.
        const CONTRACT = 1 << 12;
        /// May be approximated.
        const AFN = 1 << 13;
        /// May be regrouped.
        const REASSOC = 1 << 14;
        /// All the float flags.
        const FAST = 0x7f << 8;
    }
}

impl Flags {
    /// The spelling of each flag, in the order that LLVM writes them.
    pub(crate) const KEYWORDS: [(&str, Self); 16] = [
        ("inbounds", Self::INBOUNDS),
        ("nusw", Self::NUSW),
        ("nuw", Self::NUW),
        ("nsw", Self::NSW),
        ("exact", Self::EXACT),
        ("disjoint", Self::DISJOINT),
        ("nneg", Self::NNEG),
        ("samesign", Self::SAMESIGN),
        ("fast", Self::FAST),
        ("reassoc", Self::REASSOC),
        ("nnan", Self::NNAN),
        ("ninf", Self::NINF),
        ("nsz", Self::NSZ),
        ("arcp", Self::ARCP),
        ("contract", Self::CONTRACT),
        ("afn", Self::AFN),
    ];

    pub(crate) fn from_keyword(word: &str) -> Option<Self> {
        Self::KEYWORDS.iter().find(|(keyword, _)| *keyword == word).map(|&(_, flag)| flag)
    }
}
