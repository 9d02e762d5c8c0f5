//! Where undef enters a computation.

use super::{Site, WorkItem};

/// An instruction that reads undef bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndefSource {
    /// The instruction.
    pub site: Site,
    /// Whether a correct kernel may move those bits: they are padding, or the launch left them so.
    pub is_harmless: bool,
}

/// The first time that a source gave undef.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UndefRead {
    /// The source.
    pub source: UndefSource,
    /// Who read it.
    pub item: WorkItem,
    /// The memory that was read, as a phrase: `LDS (@tile)`. A literal `undef` has none.
    pub memory: Option<String>,
}
