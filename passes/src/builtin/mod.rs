//! The built-in passes. To add one, write a module with an `INFO` and list it here.

mod context;
mod pass;
mod promote_alloca;
mod support;

use context::Context;
pub use context::Outcome;
pub use pass::{Pass, PassInfo, PassOption};
pub(crate) use pass::{codegen_pipeline, in_llvm, llvm_name};

/// Every pass, in the order of the backend.
static PASSES: &[PassInfo] = &[promote_alloca::INFO];
