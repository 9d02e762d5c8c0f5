//! From IR to wave code.
//!
//! This module walks the IR and decides which registers hold what; [`crate::ops`] and
//! [`crate::intrinsics`] emit the instructions. What is not modelled becomes an instruction that
//! says so, and so only matters if a lane reaches it.

mod access;
mod based_on;
mod call;
mod constant;
mod emitter;
mod function;
mod guess;
mod instruction;
mod moved_lds;
mod order;
mod types;
mod whole_wave;

use amdsim_gcn::{ImplicitInputs, KernargLayout, Target};
use amdsim_ir::{FuncId, Module};
use smallvec::SmallVec;

pub(crate) use call::CallSite;
pub(crate) use emitter::Emitter;
pub(crate) use types::limbs;

use crate::LaunchError;
use crate::code::{Code, Reg, Simd, allocate};

/// The most registers before allocation, and the most slots after it.
const MAX_REGISTERS: usize = 1 << 22;
const MAX_SLOTS: usize = 1 << 16;

/// The registers of one IR value: elements in order, and the limbs of each from the lowest.
pub(crate) type Regs = SmallVec<[Reg; 2]>;

/// The name of something that is not modelled.
#[derive(Clone, Debug)]
pub(crate) struct Unsupported(pub(crate) String);

impl Unsupported {
    pub(crate) fn new(what: impl Into<String>) -> Self {
        Self(what.into())
    }
}

/// The result of lowering something.
pub(crate) type Lowered<T = Regs> = Result<T, Unsupported>;

/// What is lowered, and how.
pub(crate) struct Source<'m> {
    pub(crate) module: &'m Module,
    /// The kernel, then the definitions that it can call.
    pub(crate) functions: &'m [FuncId],
    pub(crate) target: &'m Target,
    pub(crate) kernarg: &'m KernargLayout,
    pub(crate) simd: Simd,
    /// Whether each IR instruction is followed by a probe for [`Options::trace`](crate::Options::trace).
    pub(crate) traced: bool,
}

impl Source<'_> {
    /// The inputs that the function at this index has given up.
    fn denied(&self, index: usize) -> ImplicitInputs {
        let denied =
            ImplicitInputs::denied_by(&self.module.functions[self.functions[index]].attributes);
        match index {
            0 => denied - ImplicitInputs::ALWAYS_IN_KERNELS - ImplicitInputs::CLUSTER_ID_X,
            _ => denied,
        }
    }
}

/// Lowers a kernel and its callees.
pub(crate) fn lower(source: &Source) -> Result<Code, LaunchError> {
    let too_large =
        || LaunchError::Unsupported("a kernel that needs this many registers".to_owned());
    let mut emitter = Emitter::new(source);
    for index in 0..source.functions.len() {
        function::lower(&mut emitter, index);
    }
    let (mut code, registers) = emitter.finish();
    if registers > MAX_REGISTERS {
        return Err(too_large());
    }
    allocate(&mut code, registers);
    if code.slots > MAX_SLOTS { Err(too_large()) } else { Ok(code) }
}
