//! Built-in AMDGPU passes, and a driver for a real `opt` or `llc`.
//!
//! A [`Transform`] is either, or any other program. It turns an [`Input`] into [`Step`]s: the
//! module after each pass, parsed and verified. A compiler's crash, hang or invalid output is a
//! [`Failure`]; every other [`Error`] is a mistake of usage.
//!
//! ```
//! use amdsim_gcn::TargetOptions;
//! use amdsim_passes::{Input, Transform};
//!
//! let text = "define amdgpu_kernel void @k(ptr addrspace(1) %out) {
//!   %cell = alloca i32, addrspace(5)
//!   store i32 1, ptr addrspace(5) %cell
//!   %one = load i32, ptr addrspace(5) %cell
//!   store i32 %one, ptr addrspace(1) %out
//!   ret void
//! }";
//! let module = amdsim_ir::parse(text)?;
//! let target = TargetOptions::default();
//! let transform = Transform::built_in("promote-alloca")?;
//! let after = transform.apply(Input::new(text, &module, &target))?;
//! assert!(!after.text.contains("alloca"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin;
mod error;
mod list;
mod run_line;
mod step;
mod tool;
mod transform;

pub use builtin::{Outcome, Pass, PassInfo, PassOption};
pub use error::{Error, Failure, FailureKind};
#[doc(hidden)]
pub use run_line::Script;
pub use run_line::{RunLine, RunTool};
pub use step::{Input, Remark, RemarkKind, Step, Steps};
#[doc(hidden)]
pub use tool::{Clang, Compilation, Emit, FrontEnd, Language};
pub use tool::{DEFAULT_TIMEOUT, Llc, Opt, Program, disassemble, is_bitcode};
#[doc(hidden)]
pub use tool::{Log, MAX_FILE_BYTES, Replay, stop_compilers};
#[doc(hidden)]
pub use tool::{MachineCode, OptionalPasses, disassemble_code_object};
pub use transform::Transform;
