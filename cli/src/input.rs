//! Files, folders and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use amdsim_campaign::{Error, Saved, Source};
use amdsim_ir::Position;
use amdsim_passes::{Language, MAX_FILE_BYTES};
use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use crate::generated::Generated;
use crate::{files, output, triton};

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
                // macOS keeps the attributes of `a.ll` in `._a.ll`, on other systems' disks and in archives.
                if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._")) {
                    continue;
                }
                let is_wanted = |end: &std::ffi::OsStr| {
                    extensions.iter().any(|wanted| end.eq_ignore_ascii_case(wanted))
                };
                if path.extension().is_some_and(is_wanted) && !path.is_dir() {
                    inputs.push(Self::File(path));
                } else if !path.is_dir() {
                    inputs.extend(triton::kernel_at(&path).map(Self::File));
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
        inputs.iter().try_for_each(Self::protect)?;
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

    /// Keeps it from being replaced by an output, with the files that belong to it.
    pub fn protect(&self) -> Result<()> {
        match self {
            Self::File(path) => files::protect(path)?,
            // The shell may have opened a file for it.
            Self::Stdin => files::protect(Path::new("/dev/stdin"))?,
            Self::Generated(_) => {}
        }
        let mut others = triton::ir_path(self).into_iter().flat_map(triton::files_beside);
        others.try_for_each(|path| files::protect(&path))
    }

    /// Its text, for the formats that must be UTF-8: TOML and JSON.
    pub fn text(&self) -> Result<String, Error> {
        String::from_utf8(self.bytes()?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let mut lines = valid.split(|&byte| byte == b'\n');
            let column = lines.next_back().map_or(0, <[u8]>::len) as u32 + 1;
            let position = Position { line: lines.count() as u32 + 1, column };
            Error::input(&self.name(), "", Some(position), "the file is not UTF-8 text")
        })
    }

    /// What it holds.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        if self.source_file().is_some() {
            return Err(Error::input(&self.name(), "", None, NEEDS_CLANG));
        }
        self.protect()
            .map_err(|error| Error::input(&self.name(), "", None, &output::message(&error)))?;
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
        let text = Source::decode(&name, bytes, None)?;
        Source::read(&name, Saved::read(&name, text)?.into_module(&name)?)
    }

    /// Its module, verified.
    pub fn read(&self, tool: Option<&Path>) -> Result<Source, Error> {
        Source::read(self.name(), self.saved(tool)?.into_module(&self.name())?)
    }

    /// Its IR: a module or a log. Bitcode is read with the `llvm-dis` that belongs to `tool`.
    pub fn saved(&self, tool: Option<&Path>) -> Result<Saved, Error> {
        let (name, bytes) = (self.name(), self.bytes()?);
        if Source::is_machine_code(&name, &bytes) {
            let message = "this is machine code, and IR is needed here. To check it, name its IR first: amdsim check before.ll after.s";
            return Err(Error::input(&name, "", None, message));
        }
        Saved::read(&name, Source::decode(&name, bytes, tool)?)
    }
}

/// All of `source`, unless it is too large.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}
