//! Parse errors, and the line and column of a byte offset.

use std::ops::Range;

use crate::Position;

/// Why a text is not a module, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong.
    pub message: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The bytes of the text at fault; empty at the end of the text.
    pub span: Range<usize>,
    /// Whether the text may be valid IR that is not modelled or is past a limit.
    pub unsupported: bool,
}

/// The error is boxed to keep the results on the hot path small.
pub(super) type Result<T> = std::result::Result<T, Box<ParseError>>;

impl ParseError {
    #[cold]
    pub(super) fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Box<Self> {
        let Position { line, column } = Locator::new(text).advance(text, span.start);
        Box::new(Self { message: message.into(), line, column, span, unsupported: false })
    }

    #[cold]
    pub(super) fn unsupported(text: &str, span: Range<usize>, what: &str) -> Box<Self> {
        let mut error = Self::new(text, span, format!("unsupported: {what}"));
        error.unsupported = true;
        error
    }

    pub(super) fn bitcode() -> Box<Self> {
        Self::unsupported("", 0..0, "LLVM bitcode; turn it into text with llvm-dis")
    }
}

/// Walks forward through a text, counting lines and columns.
pub(super) struct Locator {
    offset: usize,
    position: Position,
}

impl Locator {
    pub fn new(text: &str) -> Self {
        Self { offset: byte_order_mark_len(text), position: Position { line: 1, column: 1 } }
    }

    /// The position of `offset`, which must not lie before that of the last call.
    pub fn advance(&mut self, text: &str, offset: usize) -> Position {
        let mut passed = text.get(self.offset..offset).unwrap_or_default();
        self.offset += passed.len();
        if let Some((lines, last)) = passed.rsplit_once('\n') {
            self.position.line += 1 + lines.matches('\n').count() as u32;
            self.position.column = 1;
            passed = last;
        }
        self.position.column += passed.chars().count() as u32;
        self.position
    }
}

pub(super) fn byte_order_mark_len(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}
