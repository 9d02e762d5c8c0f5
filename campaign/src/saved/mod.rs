//! IR as people save it: in a Markdown fence, in an offload bundle, under a dump's header or in a log.
//!
//! What surrounds the code is blanked and not cut, so that a position in a message is one in the file,
//! and a real tool can read the text.

mod bundle;
mod fence;

use std::ops::Range;

use amdsim_ir::Position;
use amdsim_passes::{Error as PassError, Log, Transform};

use crate::Error;

/// What a file of IR holds.
#[derive(Debug)]
pub enum Saved {
    /// The text of one module.
    Module(String),
    /// A log of several dumps.
    Log(SavedLog),
}

/// The passes that a log has recorded.
#[derive(Debug)]
pub struct SavedLog {
    /// The text of its first module.
    pub start: String,
    /// Gives its other modules, whatever the input.
    pub transform: Box<Transform>,
    /// What it leaves out.
    pub notes: Vec<String>,
}

impl Saved {
    /// Sorts out the [decoded](crate::Source::decode) `text` of the file `name`.
    pub fn read(name: &str, text: String) -> Result<Self, Error> {
        let Some(log) = Log::find(&text) else { return Ok(Self::Module(text)) };
        // Banners may be comments in an ordinary module.
        if log.modules() < 2 && amdsim_ir::parse(&text).is_ok() {
            return Ok(Self::Module(text));
        }
        if let Some(body) = log.only_dump() {
            let module = keep_only(&text, [body]);
            if log.modules() == 0
                && let Err(error) = amdsim_ir::parse(&module)
            {
                let position = Position { line: error.line, column: error.column };
                let message = format!(
                    "{}; if this dump is only a part of a module, write it with -print-module-scope",
                    error.message
                );
                return Err(Error::input(name, &module, Some(position), &message));
            }
            return Ok(Self::Module(module));
        }
        let replay = log.replay().map_err(|error| match error {
            PassError::BadLog { line, message } => at_line(name, &text, line, &message),
            other => other.into(),
        })?;
        Ok(Self::Log(SavedLog {
            start: keep_only(&text, [replay.start.clone()]),
            notes: replay.notes.clone(),
            transform: Box::new(Transform::of_log(replay)),
        }))
    }

    /// The text of its one module.
    pub fn into_module(self, name: &str) -> Result<String, Error> {
        let message = "this is a log of several IR dumps, and one module is needed here; `amdsim check \
                       LOG`, with no pass, compiler or second file, checks it step by step";
        match self {
            Self::Module(text) => Ok(text),
            Self::Log(_) => Err(Error::input(name, "", None, message)),
        }
    }
}

/// The IR or the assembly in the file `name`, which has these `bytes`.
pub(crate) fn code(name: &str, bytes: &[u8]) -> Result<String, Error> {
    bundle::refuse_binary(name, bytes)?;
    let mut text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned();
    // Among other line ends, a lone CR may be a byte of a string.
    if !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n");
    }
    bundle::device_part(name, fence::inside(name, text)?)
}

/// The `parts` of `text`, in order, each at the line and column that it had.
fn keep_only(text: &str, parts: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut kept = String::new();
    let mut end = 0;
    for part in parts {
        let gap = &text[end..part.start];
        let indent = gap.rsplit('\n').next().unwrap_or_default().chars().count();
        kept.extend(gap.matches('\n'));
        kept.extend(std::iter::repeat_n(' ', indent));
        end = part.end;
        kept.push_str(&text[part]);
    }
    kept
}

fn at_line(name: &str, text: &str, line: usize, message: &str) -> Error {
    Error::input(name, text, Some(Position { line: line as u32, column: 1 }), message)
}

/// A mistake on the line of `text` that holds the byte at `offset`.
fn at_offset(name: &str, text: &str, offset: usize, message: &str) -> Error {
    at_line(name, text, text[..offset].matches('\n').count() + 1, message)
}
