//! Mistakes of usage and input. A compiler's failure is a result, not one of these.

use amdsim_gcn::TargetError;
use amdsim_ir::Position;

/// Why a job cannot be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be used.
    #[error(transparent)]
    Input(#[from] Box<InputError>),
    /// A function is for a target that is not modelled.
    #[error("{file}: {error}")]
    Target {
        /// The module's name.
        file: String,
        /// What is wrong with the target.
        error: TargetError,
    },
    /// The module has no function to work on, or none of the name that was asked for.
    #[error("{file}: {message}")]
    NoFunction {
        /// The module's name.
        file: String,
        /// What is missing, with a suggestion.
        message: String,
    },
    /// A pass list is wrong, or a tool cannot be used.
    #[error(transparent)]
    Passes(#[from] amdsim_passes::Error),
}

/// A mistake in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {message}", position.map_or_else(String::new, |at| format!(":{}:{}", at.line, at.column)))]
#[non_exhaustive]
pub struct InputError {
    /// The file's name.
    pub file: String,
    /// Where the mistake is.
    pub position: Option<Position>,
    /// The text of that line.
    pub line: String,
    /// What is wrong.
    pub message: String,
}

impl Error {
    /// This error as a mistake in a file: the one that it names, or else `file`.
    pub fn in_file(self, file: &str) -> InputError {
        let (file, message) = match self {
            Self::Input(error) => return *error,
            Self::Target { file, error } => (file, error.to_string()),
            Self::NoFunction { file, message } => (file, message),
            Self::Passes(error) => (file.to_owned(), error.to_string()),
        };
        InputError { file, position: None, line: String::new(), message }
    }

    /// A mistake at `position` of `text`.
    pub fn input(file: &str, text: &str, position: Option<Position>, message: &str) -> Self {
        let line = position.and_then(|at| crate::source::line_of(text, at.line));
        let mut message = message.to_owned();
        if line.is_some_and(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
            message.push_str("; this line is not UTF-8 text");
        }
        Self::Input(Box::new(InputError {
            file: file.to_owned(),
            position,
            line: line.unwrap_or_default().to_owned(),
            message,
        }))
    }
}
