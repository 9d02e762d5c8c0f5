//! Files, folders and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use amdsim_campaign::{Error, Source};
use amdsim_passes::Language;
use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use crate::generated::Generated;

/// The most bytes of one file. The IR of a larger one would not fit in a few GiB of memory.
const MAX_BYTES: u64 = 256 << 20;

/// The error for a source file in the place of IR.
pub const NEEDS_CLANG: &str = "this is source code, which check, run and report compile if you name a \
    clang, as in: --clang clang-22";

/// Where a module comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    File(PathBuf),
    Stdin,
    Generated(Generated),
}

impl Input {
    /// The file at `path`, or standard input for `-`.
    pub fn at(path: &Path) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path.to_owned()) }
    }

    /// `paths`, with each folder replaced by the `.ll`, `.bc` and `.llir` files under it, sorted by name.
    pub fn all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        Self::all_with(paths, ["ll", "bc"])
    }

    /// The same for the files that have one of these `extensions`.
    pub fn all_with(paths: &[PathBuf], extensions: [&str; 2]) -> Result<Vec<Self>> {
        let mut inputs = Vec::new();
        for path in paths {
            if !path.is_dir() {
                inputs.push(Self::at(path));
                continue;
            }
            let earlier = inputs.len();
            for entry in WalkDir::new(path).sort_by_file_name() {
                let path = entry?.into_path();
                let is_wanted = |end: &std::ffi::OsStr| {
                    extensions.iter().any(|wanted| end.eq_ignore_ascii_case(wanted))
                };
                if path.extension().is_some_and(is_wanted) && !path.is_dir() {
                    inputs.push(Self::File(path));
                } else if !path.is_dir() {
                    inputs.extend(crate::triton::kernel_at(&path).map(Self::File));
                }
            }
            let [first, second] = extensions;
            ensure!(
                inputs.len() > earlier,
                "{} holds no .{first} or .{second} file, and no kernel of Triton's",
                path.display()
            );
        }
        if inputs.iter().filter(|input| **input == Self::Stdin).count() > 1 {
            bail!("standard input can be read only once");
        }
        Ok(inputs)
    }

    /// Its path and language, if it is source and no IR.
    pub fn source_file(&self) -> Option<(&Path, Language)> {
        let Self::File(path) = self else { return None };
        Some((path, Language::of(path)?))
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".to_owned(),
            Self::Generated(kernel) => kernel.name(),
        }
    }

    /// The words that name it in a command.
    pub fn words(&self) -> Vec<String> {
        vec![match self {
            Self::File(_) if self.name().starts_with('-') => format!("./{}", self.name()),
            Self::File(_) => self.name(),
            Self::Stdin => "-".to_owned(),
            Self::Generated(kernel) => return kernel.words(),
        }]
    }

    /// Its text. Bitcode is read with the `llvm-dis` that belongs to `tool`.
    pub fn text(&self, tool: Option<&Path>) -> Result<String, Error> {
        Source::decode(&self.name(), self.bytes()?, tool)
    }

    /// What it holds.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        if self.source_file().is_some() {
            return Err(Error::input(&self.name(), "", None, NEEDS_CLANG));
        }
        let bytes = match self {
            Self::File(path) => File::open(path).and_then(read_bounded),
            Self::Stdin => read_bounded(io::stdin().lock()),
            Self::Generated(kernel) => Ok(kernel.text().into_bytes()),
        };
        bytes.map_err(|error| Error::input(&self.name(), "", None, &error.to_string()))
    }

    /// Its module, verified, or its machine code.
    pub fn read_ir_or_machine_code(&self) -> Result<Source, Error> {
        let (name, bytes) = (self.name(), self.bytes()?);
        if Source::is_machine_code(&name, &bytes) {
            return Source::machine_code(&name, bytes);
        }
        Source::read(&name, Source::decode(&name, bytes, None)?)
    }

    /// Its module, verified.
    pub fn read(&self, tool: Option<&Path>) -> Result<Source, Error> {
        Source::read(self.name(), self.ir_text(tool)?)
    }

    /// Its [`text`](Self::text), unless that is machine code.
    pub fn ir_text(&self, tool: Option<&Path>) -> Result<String, Error> {
        let (name, bytes) = (self.name(), self.bytes()?);
        if Source::is_machine_code(&name, &bytes) {
            let message = "this is machine code, which only stands as the second of two files: amdsim check before.ll after.s";
            return Err(Error::input(&name, "", None, message));
        }
        Source::decode(&name, bytes, tool)
    }
}

/// All of `source`, unless it is too large.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            MAX_BYTES >> 20
        )));
    }
    Ok(bytes)
}
