//! Real tools. Each is started directly, never through a shell, and reads the user's own text on
//! standard input.

mod children;
mod clang;
mod dumps;
mod llc;
mod llvm;
mod log;
mod machine;
mod opt;
mod process;
mod program;
mod spelling;

#[doc(hidden)]
pub use children::stop_compilers;
#[doc(hidden)]
pub use clang::{Clang, Compilation, Emit, FrontEnd, Language};
pub use llc::Llc;
pub(crate) use llvm::{Tool, option_name};
#[doc(hidden)]
pub use log::{Log, Replay};
#[doc(hidden)]
pub use machine::{MachineCode, OptionalPasses};
pub use opt::Opt;
pub use process::DEFAULT_TIMEOUT;
#[doc(hidden)]
pub use process::MAX_FILE_BYTES;
pub(crate) use program::installed;
pub use program::{Program, disassemble, disassemble_code_object, is_bitcode};
pub(crate) use spelling::PassList;
