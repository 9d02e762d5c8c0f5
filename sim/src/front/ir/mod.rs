//! From LLVM IR to wave code.
//!
//! This folder walks the IR, decides which registers hold what, and lowers control flow, calls and
//! claims. [`crate::emit`] has the operations. What is not modelled becomes an instruction that
//! says so, and so only matters if a lane reaches it.

mod access;
mod alias;
mod call;
mod call_site;
mod cas_loop;
mod claims;
mod compute;
mod constant;
mod control;
mod edge;
mod external;
mod float_mode;
mod folding;
mod function;
mod gep;
mod image;
mod initializer;
mod instruction;
mod intrinsics;
mod invariants;
mod library_call;
mod moved_lds;
mod order;
mod parameter;
mod presets;
mod print_formats;
mod probe;
mod routine;
mod stack;
mod struct_copy;
mod switch;
mod sync;
mod terms;
mod types;
mod undef_reads;
mod whole_wave;

use std::sync::OnceLock;

use amdsim_gcn::{ImplicitInputs, KernargLayout, Target};
use amdsim_ir::{FuncId, Function, Module, Op};
use constant::Constants;
pub(crate) use image::{ModuleFacts, parameters, segment};
pub(crate) use intrinsics::is_known;
pub use intrinsics::{Supported, effects_of, supported};
pub(crate) use library_call::LibraryCall;
pub(crate) use print_formats::print_formats;
pub(crate) use routine::FunctionNames;
use rustc_hash::FxHashMap;
pub use terms::UNCHECKED_CLAIMS;
pub(crate) use types::scalars_of;

use crate::emit::Emitter;
use crate::launch::LaunchError;
use crate::machine::code::{Code, Simd};
use crate::outcome::Probing;

/// The inputs that a kernel has even if it gives them up: see [`Concession::KernelIds`](crate::Concession).
const KERNEL_IDS: ImplicitInputs =
    ImplicitInputs::ALWAYS_IN_KERNELS.union(ImplicitInputs::CLUSTER_ID_X);

/// What watches the instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tracing {
    Off,
    /// Each is recorded for [`Options::trace`](crate::Options::trace).
    On,
    /// Each read of undef heeds [`Options::initialise`](crate::Options::initialise).
    UndefReads,
    Probes(Probing),
}

/// What is lowered, and how.
pub(crate) struct Source<'m> {
    pub(crate) module: &'m Module,
    /// The kernel, then the definitions that it can call.
    pub(crate) functions: &'m [FuncId],
    pub(crate) target: &'m Target,
    pub(crate) kernarg: &'m KernargLayout,
    pub(crate) function_names: &'m OnceLock<FunctionNames>,
    pub(crate) simd: Simd,
    pub(crate) tracing: Tracing,
    /// Whether instructions may be skipped or moved where that changes no result.
    pub(crate) takes_shortcuts: bool,
    /// See [`Emitter::judges_machine_code`].
    pub(crate) judges_machine_code: bool,
}

impl<'m> Source<'m> {
    /// The kernel that is launched.
    fn kernel(&self) -> &'m Function {
        &self.module.functions[self.functions[0]]
    }

    /// The inputs that the calls in the function at this index give up.
    fn denied_by_calls(&self, index: usize) -> ImplicitInputs {
        let function = &self.module.functions[self.functions[index]];
        let denied = |inst| match &function[inst].op {
            Op::Call(call) if !call.attributes.0.is_empty() => {
                ImplicitInputs::denied_by(&call.attributes)
            }
            _ => ImplicitInputs::empty(),
        };
        function.all_insts().map(denied).collect()
    }

    /// The inputs that the function at this index has given up.
    fn denied(&self, index: usize) -> ImplicitInputs {
        let denied =
            ImplicitInputs::denied_by(&self.module.functions[self.functions[index]].attributes);
        match index {
            0 => denied - KERNEL_IDS,
            _ => denied,
        }
    }
}

/// What the functions of one kernel share while they are lowered.
struct Shared<'m> {
    constants: Constants<'m>,
    cas_loops: cas_loop::CasLoops<'m>,
    /// The index of each function's routine.
    routines: FxHashMap<FuncId, usize>,
    /// Whether `inbounds` claims nothing on LDS.
    has_moved_lds: bool,
    /// Whether any of them may change the `MODE` register.
    changes_mode: bool,
}

/// Lowers a kernel and its callees.
pub(crate) fn lower(source: &Source) -> Result<Code, LaunchError> {
    let indices = 0..source.functions.len();
    let denied =
        indices.clone().map(|index| source.denied(index) | source.denied_by_calls(index)).collect();
    let mut emitter = Emitter::new(source.target, source.simd, denied);
    emitter.judges_machine_code = source.judges_machine_code;
    emitter.watches_async_loads = intrinsics::watches_async_loads(source.module, source.functions);
    let mut shared = Shared {
        constants: Constants::new(source.module),
        cas_loops: cas_loop::CasLoops::new(source.module),
        routines: source.functions.iter().copied().zip(0..).collect(),
        has_moved_lds: source.has_moved_lds(),
        changes_mode: source
            .functions
            .iter()
            .any(|&id| float_mode::sets_mode(source.module, &source.module.functions[id])),
    };
    for index in indices {
        function::lower(&mut emitter, source, &mut shared, index);
    }
    emitter.finish()
}
