//! What the figures of all the kernels of one module have in common.

use std::sync::{Mutex, OnceLock};

use crate::lds::ModuleBlock;
use crate::registers::UnknownCallee;

/// The answers that take a walk over a whole module, kept from one of its kernels to the next.
///
/// It starts empty, and holds for as long as the module keeps its calls, its functions other than
/// kernels, and the addresses of its LDS variables.
#[derive(Default)]
pub struct ModuleCache {
    /// Whether an LDS variable has a fixed address.
    pub(crate) is_lowered: OnceLock<bool>,
    pub(crate) module_block: OnceLock<Option<ModuleBlock>>,
    pub(crate) unknown_callees: Mutex<Vec<UnknownCallee>>,
}
