//! What went wrong, and where, as data that borrows no module.

use amdsim_ir::Position;
use amdsim_sim::{FaultKind, WorkItem};

use crate::FindingKind;

/// A place in the program that the IR was compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine {
    /// The file's name, as the debug info has it.
    pub file: String,
    /// The directory that a relative name starts from.
    pub directory: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1; 0 if unknown.
    pub column: u32,
    /// The function that holds the line, as its author wrote it.
    pub function: String,
    /// The calls that lead to the instruction, innermost first, if there are any. This line is one of them.
    pub stack: Vec<SourceLine>,
}

/// An instruction, or the head of a function or variable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The name of the function or variable.
    pub function: String,
    /// The line: of IR as amdsim prints it, or of assembly.
    pub text: String,
    /// Where it stood in the text that was parsed. Code that a pass built in memory has none.
    pub position: Option<Position>,
    /// Its source line, if there is debug info.
    pub source: Option<SourceLine>,
    /// The work-item that ran it.
    pub item: Option<WorkItem>,
    /// For a machine instruction: what that work-item had in the registers that it names.
    pub registers: Vec<RegisterValue>,
}

/// What one operand of a machine instruction holds in one lane.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegisterValue {
    /// The registers, such as `v[0:1]`.
    pub name: String,
    /// Their bits, lowest first.
    pub dwords: Vec<u32>,
}

/// An observed value on which the two sides disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What holds the value, as a phrase: `argument 0 (%out)`, `@table`, `the result`.
    pub place: String,
    /// The index of the argument, if the place is behind one.
    pub argument: Option<usize>,
    /// Bytes from the argument's address, or from the start of the place.
    pub offset: i64,
    /// The value that `before` gives: `7`, `1.5 (0x3fc00000)`, `poison`.
    pub before: String,
    /// The value that `after` gives.
    pub after: String,
}

/// One way in which `after` does not refine `before`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The kind.
    pub kind: FindingKind,
    /// One sentence, without the kind and without a full stop.
    pub message: String,
    /// The line of `before` that is concerned, such as the last store to the place.
    pub before: Option<Location>,
    /// The line of `after` that is concerned.
    pub after: Option<Location>,
    /// A second line of `after`: the other access, or what made the poison.
    pub related: Option<Location>,
    /// The values, if the finding is about one.
    pub difference: Option<Difference>,
}

impl Finding {
    /// The work-item that shows the finding.
    pub fn item(&self) -> Option<WorkItem> {
        [&self.after, &self.before].into_iter().find_map(|side| side.as_ref()?.item)
    }
}

/// A fault of a single run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaultReport {
    /// The kind.
    pub kind: FaultKind,
    /// The particulars, as a phrase.
    pub message: String,
    /// Who did it, and where.
    pub at: Location,
    /// The other access, or what made the poison.
    pub related: Option<Location>,
}

/// Something that a kernel does wrong by itself, whatever compiles it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OwnFault {
    /// The kind. [`FindingKind::UndefValue`] is an uninitialised value that matters, and
    /// [`FindingKind::PoisonValue`] is poison in an output.
    pub kind: FindingKind,
    /// The particulars, as a phrase.
    pub message: String,
    /// Who did it, and where. For an uninitialised value, this is the read.
    pub at: Location,
    /// The other access, what made the poison, or the use of the uninitialised value.
    pub related: Option<Location>,
    /// Whether it arises in a library that was linked in, and may be that library's.
    pub is_in_library: bool,
    /// What decides the advice on it, beyond its kind.
    #[doc(hidden)]
    pub circumstance: Option<Circumstance>,
}

/// A case of an [`OwnFault`] that has a remedy of its own.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circumstance {
    /// The race is between a plain read and an atomic.
    ReadAmongAtomics,
    /// The uninitialised value has only broken a `noundef` so far.
    MarkedNoundef,
}
