//! The built-in passes. To add one, write a module with an `INFO` and list it here.

mod annotate_uniform;
mod attributor;
mod context;
mod lower_kernel_arguments;
mod lower_module_lds;
mod pass;
mod preload_kernel_arguments;
mod promote_alloca;
mod strengthen_preloads;
mod support;
mod sw_lower_lds;

use context::Context;
pub use context::Outcome;
pub use pass::{Pass, PassInfo, PassOption};
pub(crate) use pass::{codegen_pipeline, in_llvm, llvm_name};

/// Every pass, in the order of the backend.
static PASSES: &[PassInfo] = &[
    attributor::INFO,
    strengthen_preloads::INFO,
    sw_lower_lds::INFO,
    lower_module_lds::INFO,
    promote_alloca::INFO,
    preload_kernel_arguments::INFO,
    lower_kernel_arguments::INFO,
    annotate_uniform::INFO,
];
