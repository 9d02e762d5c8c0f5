//! Programs other than `opt` and `llc`: a user's own compiler, and `llvm-dis`.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::llvm::warnings;
use super::process::{self, DEFAULT_TIMEOUT};
use crate::{Error, Failure, FailureKind, Input, Step};

/// A program that reads IR on standard input and prints IR.
#[derive(Clone, Debug)]
pub struct Program {
    program: PathBuf,
    args: Vec<String>,
    pub(crate) timeout: Duration,
}

impl Program {
    /// Splits a command into words at spaces, honouring quotes. No shell sees it, so pipes,
    /// redirections and variables are plain words.
    pub fn parse(command: &str) -> Result<Self, Error> {
        let bad = |what| Error::BadPasses(format!("the command `{command}` {what}"));
        let mut words = shlex::split(command).ok_or_else(|| bad("has an open quote"))?.into_iter();
        let program = words.next().ok_or_else(|| bad("is empty"))?.into();
        Ok(Self { program, args: words.collect(), timeout: DEFAULT_TIMEOUT })
    }

    /// Adds arguments.
    pub fn with_flags(mut self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(flags.into_iter().map(Into::into));
        self
    }

    /// Sets how long one run may take.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    pub(crate) fn run(&self, input: Input<'_>) -> Result<Step, Error> {
        let name = self.to_string();
        let finished = process::run(&self.program, &self.args, input.bytes(), self.timeout)?;
        let message = finished.message()?;
        if !finished.succeeded() {
            return Err(finished.failure(&name, &message).into());
        }
        // No text at all is a valid module, but here it means that the output went elsewhere.
        let output = finished.output()?;
        if output.trim().is_empty() && !input.text.trim().is_empty() {
            let message = format!("nothing came on standard output\n{message}");
            return Err(Failure::new(&name, FailureKind::Unreadable, message.trim()).into());
        }
        Ok(Step { remarks: warnings(&message), ..Step::read(&name, output)? })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.program.display())?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))
    }
}

/// Whether a file starts like LLVM bitcode, bare or wrapped.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b")
}

/// The text of a bitcode module.
///
/// It uses the `llvm-dis` that belongs to `beside`, an `opt` or `llc`, so that this tool can read
/// the text. Failing that, it takes the newest on the `PATH` that can read the module.
pub fn disassemble(bitcode: &[u8], beside: Option<&Path>) -> Result<String, Error> {
    let programs = beside.and_then(sibling).into_iter().chain(installed("llvm-dis"));
    first_output(programs, &["-", "-o", "-"], bitcode)?
        .ok_or_else(|| missing("llvm-dis", "bitcode"))
}

/// The instructions of a code object, from the newest `llvm-objdump` on the `PATH` that reads it.
#[doc(hidden)]
pub fn disassemble_code_object(bytes: &[u8], is_wave64: bool) -> Result<String, Error> {
    let waves = if is_wave64 { "--mattr=+wavefrontsize64" } else { "--mattr=+wavefrontsize32" };
    first_output(installed("llvm-objdump").into_iter(), &["-d", "-z", waves, "-"], bytes)?
        .ok_or_else(|| missing("llvm-objdump", "a code object"))
}

/// The output of the first of `programs` that takes `input`, unless none is installed.
fn first_output(
    programs: impl Iterator<Item = PathBuf>,
    args: &[&str],
    input: &[u8],
) -> Result<Option<String>, Error> {
    let mut refusal = None;
    for program in programs {
        match process::run(&program, args, input, DEFAULT_TIMEOUT) {
            Ok(finished) if finished.succeeded() => return Ok(Some(finished.output()?)),
            Ok(finished) => {
                refusal.get_or_insert(Error::Rejected { program, message: finished.message()? });
            }
            Err(Error::Unavailable { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    refusal.map_or(Ok(None), Err)
}

fn missing(program: &str, user: &str) -> Error {
    let why = format!("{user} needs it, and none is on the PATH");
    Error::Unavailable { program: program.into(), source: io::Error::new(ErrorKind::NotFound, why) }
}

/// `bin/llvm-dis-19` for `bin/opt-19`.
fn sibling(tool: &Path) -> Option<PathBuf> {
    let name = tool.file_name()?.to_str()?;
    let suffix = name.strip_prefix("opt").or(name.strip_prefix("llc"))?;
    Some(tool.with_file_name(format!("llvm-dis{suffix}")))
}

/// Each `TOOL-N` on the `PATH`, newest first, then plain `TOOL`.
pub(crate) fn installed(tool: &str) -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let entries = std::env::split_paths(&path).flat_map(std::fs::read_dir).flatten().flatten();
    let version = |entry: std::fs::DirEntry| {
        entry.file_name().to_str()?.strip_prefix(tool)?.strip_prefix('-')?.parse::<u32>().ok()
    };
    let versions: std::collections::BTreeSet<_> = entries.filter_map(version).collect();
    let numbered = versions.into_iter().rev().map(|version| format!("{tool}-{version}").into());
    numbered.chain([tool.into()]).collect()
}
