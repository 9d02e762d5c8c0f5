//! What goes into a pass and what comes out.

use std::fmt;

use amdsim_gcn::TargetOptions;
use amdsim_ir::Module;

use crate::{Error, Failure, FailureKind};

/// A module to transform, and the target to assume where it names none.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Input<'a> {
    /// The module as the user wrote it. Real tools get this.
    pub text: &'a str,
    /// The same module, parsed. Built-in passes get this.
    pub module: &'a Module,
    /// What to assume where the module does not state its target.
    pub target: &'a TargetOptions,
}

impl<'a> Input<'a> {
    /// `module`, which was parsed from `text`.
    pub fn new(text: &'a str, module: &'a Module, target: &'a TargetOptions) -> Self {
        Self { text, module, target }
    }

    /// What a tool reads. LLVM does not skip a byte-order mark.
    pub(crate) fn bytes(self) -> &'a [u8] {
        self.text.trim_start_matches('\u{feff}').as_bytes()
    }
}

/// The module after one pass. It has been read back from `text` and verified.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The pass, as the user or the tool named it.
    pub pass: String,
    /// What a pipeline ran it on, such as a function or loop, if not the whole module.
    pub scope: Option<String>,
    /// The module's text.
    pub text: String,
    /// The module. Its positions refer to `text`.
    pub module: Module,
    /// What a built-in pass did and left alone, or a tool's warnings.
    pub remarks: Vec<Remark>,
}

impl Step {
    /// Reads and verifies what `pass` printed.
    pub(crate) fn read(pass: &str, text: String) -> Result<Self, Error> {
        let checked = match amdsim_ir::parse(&text) {
            Err(error) => Err((FailureKind::Unreadable, error.to_string())),
            Ok(module) => match amdsim_ir::verify(&module) {
                Err(error) => Err((FailureKind::Invalid, error.to_string())),
                Ok(()) => Ok(module),
            },
        };
        match checked {
            Ok(module) => {
                Ok(Self { pass: pass.to_owned(), scope: None, text, module, remarks: Vec::new() })
            }
            Err((kind, message)) => {
                Err(Failure { output: Some(text), ..Failure::new(pass, kind, message) }.into())
            }
        }
    }
}

/// The steps of a transformation, made on demand. An error is the last item.
pub struct Steps<'a>(Option<Box<dyn Iterator<Item = Result<Step, Error>> + Send + 'a>>);

impl<'a> Steps<'a> {
    pub(crate) fn new(steps: impl Iterator<Item = Result<Step, Error>> + Send + 'a) -> Self {
        Self(Some(Box::new(steps)))
    }
}

impl Iterator for Steps<'_> {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.0.as_mut()?.next();
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}

/// Something that a pass has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// Whether it reports a change, a missed one or a tool's warning.
    pub kind: RemarkKind,
    /// The function that it is about, without `@`.
    pub function: Option<String>,
    /// The remark.
    pub message: String,
}

/// The kinds of [`Remark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RemarkKind {
    /// The pass changed something.
    Changed,
    /// The pass left something alone; the message says why.
    Missed,
    /// A real tool printed this and went on.
    Warning,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.function {
            Some(function) => write!(f, "@{function}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
