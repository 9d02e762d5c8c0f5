//! Launch files: the TOML form of a launch, which users write and witnesses are saved in.
//!
//! `docs/launch-files.md` describes the format. Values take their types from the kernel's
//! signature, so a file is read in two steps: first for the kernel's name, then for the launch.

mod array;
mod complete;
mod contents;
mod data;
mod describe;
mod npy;
mod parameter;
mod read;
mod scalar;
mod signature;
mod spell;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod write;

use std::path::Path;

use amdsim_ir::{FuncId, Module, Position};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use self::data::{Array, ArrayType, ElementType, Expectation, LaunchData, Tolerance};
pub use self::parameter::parameter_names;
pub use self::signature::Signatures;
use self::syntax::{Node, Problem, Result};
use crate::launch::PartialLaunch;

/// The newest version of the format. Every older one is read too.
const VERSION: u64 = 3;
/// The most bytes of text.
const MAX_TEXT: usize = 256 << 20;
/// The most commas, line ends and the like, as the TOML parser needs about 200 bytes for each.
const MAX_ITEMS: usize = 4_000_000;
/// The most bytes of memory that one file may describe.
const MAX_MEMORY: u64 = 1 << 30;

/// What a launch file says beside the launch, so that a replay needs no other option.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchSettings {
    /// The function to launch.
    pub kernel: Option<String>,
    /// The processor, for functions that name none.
    pub mcpu: Option<String>,
    /// The target triple, for modules that state none.
    pub triple: Option<String>,
    /// Target features, as `-mattr` takes them.
    pub mattr: Option<String>,
    /// The kinds of finding that are only warnings.
    pub allow: Vec<String>,
    /// See [`Options::lenient`](crate::Options::lenient).
    pub lenient: bool,
    /// See [`Options::overlap_dynamic_lds`](crate::Options::overlap_dynamic_lds).
    pub overlap_dynamic_lds: bool,
}

/// A mistake in a launch file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {message}", position.line, position.column)]
#[non_exhaustive]
pub struct LaunchFileError {
    /// Where it is.
    pub position: Position,
    /// What is wrong.
    pub message: String,
}

/// A launch file whose values have no types yet.
#[derive(Debug)]
pub struct LaunchFile<'text> {
    text: &'text str,
    root: Spanned<DeValue<'text>>,
    settings: LaunchSettings,
}

impl<'text> LaunchFile<'text> {
    /// Reads the TOML and the settings.
    pub fn parse(text: &'text str) -> Result<Self, LaunchFileError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let parse = || {
            let root = parse_toml(text)?;
            let settings = read::settings(Node(&root))?;
            Ok(Self { text, root, settings })
        };
        parse().map_err(|problem| locate(text, problem))
    }

    /// The kernel's name, and the options that the file sets.
    pub fn settings(&self) -> &LaunchSettings {
        &self.settings
    }

    /// The names of the data files that it reads, as they are written.
    #[doc(hidden)]
    pub fn data_files(&self) -> Vec<&str> {
        let lists = ["args", "buffers", "variables"].map(|key| self.root.get_ref().get(key));
        let entries = lists.into_iter().filter_map(|list| list?.get_ref().as_array()).flatten();
        let values =
            entries.flat_map(|entry| ["file", "expect"].map(|key| entry.get_ref().get(key)));
        values.filter_map(|value| value?.get_ref().as_str()).collect()
    }

    /// The launch, with values typed by the signature of `kernel`. Data files are looked for
    /// in `folder`.
    pub fn launch(
        &self,
        module: &Module,
        kernel: FuncId,
        folder: &Path,
    ) -> Result<PartialLaunch, LaunchFileError> {
        self.launch_and_data(module, kernel, folder).map(|(launch, _)| launch)
    }

    /// [`launch`](Self::launch), with the types of its memory and the expected outputs.
    #[doc(hidden)]
    pub fn launch_and_data(
        &self,
        module: &Module,
        kernel: FuncId,
        folder: &Path,
    ) -> Result<(PartialLaunch, LaunchData), LaunchFileError> {
        read::launch(Node(&self.root), module, &module.functions[kernel], folder)
            .map_err(|problem| locate(self.text, problem))
    }
}

fn parse_toml(text: &str) -> Result<Spanned<DeValue<'_>>> {
    let refuse = |message| Err(Problem { offset: 0, message });
    if text.len() > MAX_TEXT {
        return refuse(format!("a launch file may have {} MiB; use `file`", MAX_TEXT >> 20));
    }
    if text.bytes().filter(|byte| b",=[{#\n".contains(byte)).count() > MAX_ITEMS {
        return refuse(format!("a launch file may list {MAX_ITEMS} values; use `file` or `hex`"));
    }
    let mut table = DeTable::parse(text).map_err(|error| Problem {
        offset: error.span().map_or(0, |span| span.start),
        message: error.message().to_owned(),
    })?;
    if let Some(DeValue::Array(args)) = table.get_mut().get_mut("args").map(Spanned::get_mut) {
        args.iter_mut().for_each(expand_argument);
    }
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

/// Makes `"a.npy"` into `{ file = "a.npy" }`, and `3` into `{ value = 3 }`.
fn expand_argument(entry: &mut Spanned<DeValue<'_>>) {
    let key = match entry.get_ref() {
        DeValue::Table(_) => return,
        DeValue::String(text)
            if [".npy", ".npz"].iter().any(|it| text.to_ascii_lowercase().ends_with(it)) =>
        {
            "file"
        }
        _ => "value",
    };
    let mut table = DeTable::new();
    table.insert(Spanned::new(entry.span(), key.into()), entry.clone());
    *entry.get_mut() = DeValue::Table(table);
}

fn locate(text: &str, problem: Problem) -> LaunchFileError {
    let head = &text[..text.floor_char_boundary(problem.offset)];
    let last_line = head.rsplit('\n').next().unwrap_or_default();
    let position = Position {
        line: head.matches('\n').count() as u32 + 1,
        column: last_line.chars().count() as u32 + 1,
    };
    LaunchFileError { position, message: problem.message }
}
