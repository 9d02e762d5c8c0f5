//! Why a pass gave no module.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

/// Why a pass gave no module. All but [`Failed`](Self::Failed) are mistakes of usage or input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pass list or a pass's options cannot be used.
    #[error("{0}")]
    BadPasses(String),
    /// The program does not exist or cannot be started.
    #[error("cannot run `{}`: {source}", program.display())]
    Unavailable {
        /// The program, as it was named.
        program: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// The tool refused its input or its flags before any pass ran.
    #[error("`{}` refused the job:\n{message}", program.display())]
    Rejected {
        /// The program, as it was named.
        program: PathBuf,
        /// What it said.
        message: String,
    },
    /// The module is for a processor that the built-in passes do not know.
    #[error(transparent)]
    Target(#[from] amdsim_gcn::TargetError),
    /// A scratch file could not be written or read.
    #[error("cannot use a temporary file: {0}")]
    Io(#[from] std::io::Error),
    /// The compiler is at fault.
    #[error(transparent)]
    Failed(#[from] Failure),
    /// A tool printed more than a file may hold.
    #[error("the compiler's output is larger than the limit of {} MiB", crate::MAX_FILE_BYTES >> 20)]
    OutputTooLarge,
    /// A saved log of IR dumps cannot be followed.
    #[doc(hidden)]
    #[error("line {line}: {message}")]
    BadLog {
        /// The line of the log, from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
}

impl Error {
    /// This error, as [`Failure::in_running_pass`] gives it.
    #[doc(hidden)]
    pub fn in_running_pass(self) -> Self {
        match self {
            Self::Failed(failure) => failure.in_running_pass().into(),
            other => other,
        }
    }
}

/// A compiler's crash, hang or invalid output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{pass} {kind}{}{message}", if message.is_empty() { "" } else { ":\n" })]
#[non_exhaustive]
pub struct Failure {
    /// The pass that was running, or else the pipeline or program.
    pub pass: String,
    /// What went wrong.
    pub kind: FailureKind,
    /// What the tool, or our reader or verifier, said.
    pub message: String,
    /// The invalid output, to which positions in `message` refer.
    pub output: Option<String>,
}

impl Failure {
    /// A failure that left no output.
    pub fn new(pass: &str, kind: FailureKind, message: impl ToString) -> Self {
        Self { pass: pass.to_owned(), kind, message: message.to_string(), output: None }
    }

    /// This failure, put down to the innermost pass in LLVM's stack dump if it has one.
    #[doc(hidden)]
    pub fn in_running_pass(mut self) -> Self {
        // Invalid IR stops the verifier, which is not to blame.
        if self.kind != FailureKind::Invalid
            && let Some((_, rest)) = self.message.rsplit_once("Running pass ")
            && let Some(quote) = rest.chars().next().filter(|quote| matches!(quote, '"' | '\''))
            && let Some(pass) = rest[1..].split(quote).next()
        {
            self.pass = pass.to_owned();
        }
        self
    }

    /// The function that LLVM says it was at, without `@`.
    #[doc(hidden)]
    pub fn function(&self) -> Option<&str> {
        let after = |start| Some(self.message.rsplit_once(start)?.1.trim_start_matches(['@', '"']));
        let rest =
            after(" on function '").or(after(" on function \"")).or(after(" in function "))?;
        rest.split(['\'', '"', ' ']).next()
    }
}

/// How a compiler failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FailureKind {
    /// It panicked, died of a signal, or exited with an error.
    Crashed,
    /// It was stopped after this long.
    TimedOut(Duration),
    /// What it printed is not LLVM IR.
    Unreadable,
    /// What it made breaks the rules of LLVM IR.
    Invalid,
}

impl FailureKind {
    /// The stable kebab-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crashed => "crashed",
            Self::TimedOut(_) => "timed-out",
            Self::Unreadable => "unreadable-output",
            Self::Invalid => "invalid-ir",
        }
    }
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed => f.write_str("crashed"),
            Self::TimedOut(limit) => write!(f, "did not finish in {limit:?}"),
            Self::Unreadable => f.write_str("printed output that cannot be read as IR"),
            Self::Invalid => f.write_str("made invalid IR"),
        }
    }
}
