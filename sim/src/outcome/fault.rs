//! The ways in which a work-item can go wrong.

use amdsim_ir::{FuncId, InstId};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

/// An instruction of the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The function.
    pub function: FuncId,
    /// The instruction.
    pub inst: InstId,
}

/// One work-item of a launch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
pub struct WorkItem {
    /// The id of its group.
    pub group: [u32; 3],
    /// Its id in the group.
    pub local: [u32; 3],
    /// Its wave in the group.
    pub wave: u32,
    /// Its lane in the wave.
    pub lane: u32,
}

/// A work-item at an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Actor {
    /// The instruction.
    pub site: Site,
    /// The work-item.
    pub item: WorkItem,
}

/// The kind of a [`Fault`]. Its kebab-case name is stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// An access outside the object that its pointer came from, or through null.
    OutOfBounds,
    /// An access claims more alignment than its address has or its object guarantees.
    Misaligned,
    /// An access to an object whose lifetime has ended or not begun.
    UseAfterLifetime,
    /// An access through a pointer that was cast to a space in which its object does not lie.
    WrongAddressSpace,
    /// A write to constant memory.
    WriteToConstant,
    /// Poison decides a branch, an address or a division.
    PoisonUse,
    /// Undef decides a branch, an address or a division.
    UndefUse,
    /// A division by zero, or of the most negative number by -1.
    BadDivision,
    /// `unreachable` is reached, or a `noreturn` function returns.
    Unreachable,
    /// `llvm.trap`.
    Trap,
    /// A call of something that is no function, with the wrong signature or convention, or whose
    /// result is not its `returned` argument; or a call that `norecurse`, `!callees` or the
    /// callee's launch bounds rule out.
    BadCall,
    /// An operand breaks its intrinsic's rules: overlapping `memcpy`, a lane number that diverges.
    BadOperand,
    /// An intrinsic that the processor lacks.
    MissingFeature,
    /// A wave reaches a barrier while some of its lanes have other work to do.
    DivergentBarrier,
    /// No wave can ever finish: all wait, or repeat a state.
    Hang,
    /// Two accesses race.
    Race,
    /// The kernel's own ASan check fires.
    SanitizerReport,
    /// A value marked `noundef` is undef or poison.
    FalseNoundef,
    /// A pointer marked `dereferenceable` has fewer bytes behind it.
    FalseDereferenceable,
    /// The condition of `llvm.assume` is false.
    FalseAssume,
    /// Accesses that `noalias` or alias scopes keep apart touch the same byte.
    FalseNoalias,
    /// Accesses that `!tbaa` keeps apart touch the same byte.
    FalseTbaa,
    /// Memory that is loaded as invariant or constant is written.
    FalseInvariant,
    /// An address or branch marked `!amdgpu.uniform` differs between lanes.
    FalseUniform,
    /// A load marked `!amdgpu.noclobber` reads what the kernel wrote.
    FalseNoclobber,
    /// A function touches memory that its attributes, or a parameter's, rule out.
    FalseMemoryEffect,
    /// A function uses an input that `"amdgpu-no-*"` denies.
    DeniedInput,
    /// A pointer outlives a call, or is used after it, against its `captures`.
    FalseCapture,
    /// A function marked `nosync` synchronises.
    FalseNosync,
    /// A register, or a byte of LDS, is used ahead of the wait for the load into it.
    MissingWait,
    /// Two machine instructions lie closer together than the hardware allows.
    Hazard,
}

/// Undefined behaviour, a false claim, or a failure to finish.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The kind.
    pub kind: FaultKind,
    /// The particulars, as a phrase: `4-byte load at offset 256 of @row, which has 256 bytes`.
    pub detail: String,
    /// Who did it, and where.
    pub actor: Actor,
    /// The other access of a race or a false claim, or the instruction that made the poison.
    pub related: Option<Actor>,
}
