//! Checks that a module is well formed, so that code which walks it can rely on its types and
//! its control flow.
//!
//! These rules are a subset of LLVM's. Left out are the signatures of intrinsics, the contents of
//! metadata, most rules on attributes, and those of convergence tokens and of targets.

mod call;
mod cast;
mod constant;
mod function;
mod memory;
mod module;
mod operation;

use std::fmt;

use cranelift_entity::SecondaryMap;

use crate::{ConstId, Function, Module, Position, Printer, TypeId, Value};

/// A rule that a module breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct VerifyError {
    /// What is wrong, with the text of the instruction or the name of the symbol.
    pub message: String,
    /// The name of the function at fault, without `@`.
    pub function: Option<String>,
    /// Where the instruction, function or variable at fault starts, if it was parsed.
    pub position: Option<Position>,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "{line}:{column}: ")?;
        }
        if let Some(function) = &self.function {
            write!(f, "in @{function}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Gives the first rule that `module` breaks. What LLVM 22 accepts always passes.
///
/// ```
/// let module = amdsim_ir::parse("define i8 @f() {\n  ret i32 0\n}")?;
/// let error = amdsim_ir::verify(&module).unwrap_err();
/// assert_eq!(error.to_string(), "2:3: in @f: the result must be `i8`, not `i32`: `ret i32 0`");
/// # Ok::<(), amdsim_ir::ParseError>(())
/// ```
pub fn verify(module: &Module) -> Result<(), VerifyError> {
    Verifier { module, sound_constants: SecondaryMap::new() }.module()
}

/// The error says what is wrong; the caller adds where.
type Check<T = ()> = Result<T, String>;

struct Verifier<'m> {
    module: &'m Module,
    sound_constants: SecondaryMap<ConstId, bool>,
}

/// Where the operands of an operation live. They are known to exist.
#[derive(Clone, Copy)]
struct Scope<'m> {
    module: &'m Module,
    /// `None` in a constant.
    function: Option<&'m Function>,
}

impl Scope<'_> {
    fn type_of(self, value: Value) -> TypeId {
        self.module.checked_type_of(self.function, value).expect("the operand exists")
    }

    fn text(self, ty: TypeId) -> String {
        Printer::new(self.module).ty(ty)
    }

    /// Requires that `what`, of type `actual`, is `kind`; `holds` says whether it is.
    fn require_kind(self, holds: bool, what: &str, kind: &str, actual: TypeId) -> Check {
        if holds {
            Ok(())
        } else {
            Err(format!("{what} must be {kind}, not `{}`", self.text(actual)))
        }
    }

    fn require_type(self, what: &str, actual: TypeId, expected: TypeId) -> Check {
        if actual == expected {
            return Ok(());
        }
        self.require_kind(false, what, &format!("`{}`", self.text(expected)), actual)
    }
}

fn require(holds: bool, problem: &str) -> Check {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

/// The start of a text that a message quotes, on one line.
fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 200;
    let mut line = text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(MAX_CHARS) {
        line.replace_range(end.., "...");
    }
    line
}
