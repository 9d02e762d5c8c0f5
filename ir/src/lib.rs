//! LLVM IR without LLVM: model, parser, printer, verifier and analyses.
//!
//! Every part of a [`Module`] is a `u32` newtype into a table. Pointers are always opaque.

pub mod analysis;
mod builder;
mod layout;
mod line_index;
mod model;
mod parser;
mod printer;
mod verifier;
#[doc(hidden)]
pub mod vocabulary;

pub use builder::Builder;
pub use layout::{DataLayout, StructLayout};
#[doc(hidden)]
pub use line_index::LineIndex;
pub use model::*;
pub use parser::{ParseError, parse, parse_bytes};
pub use printer::{FunctionPrinter, Printer};
pub use verifier::{VerifyError, verify};
