//! Writing files so that nothing is lost.
//!
//! An output is written to a temporary file beside it and then renamed, so it appears whole or not at
//! all. Every input is [protected](protect) as soon as its name is known, and every output is
//! [reserved](reserve) ahead of the work. Whichever of the two comes second is refused if both are one file.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, anyhow};
use tempfile::NamedTempFile;

/// The files of this command.
struct Ledger {
    inputs: BTreeSet<PathBuf>,
    outputs: Vec<PathBuf>,
}

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger { inputs: BTreeSet::new(), outputs: Vec::new() });

/// Is held for as long as a temporary file exists.
static WRITING: Mutex<()> = Mutex::new(());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps `input` from being replaced. Fails if it is a reserved output.
pub fn protect(input: &Path) -> Result<()> {
    let mut ledger = lock(&LEDGER);
    ledger.inputs.insert(input.to_owned());
    ledger.outputs.iter().try_for_each(|output| require_distinct(output, input))
}

/// Fails now if [`write()`] would refuse `output` later.
pub fn reserve(output: &Path) -> Result<()> {
    require_no_input(output)?;
    lock(&LEDGER).outputs.push(output.to_owned());
    let probe = || match Destination::of(output)? {
        Destination::Stream => Ok(()),
        Destination::File { path, .. } => probe_folder(folder_of(&path)),
    };
    probe().with_context(|| format!("cannot write {}", output.display()))
}

/// Writes a file, whole or not at all.
pub fn write(output: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    require_no_input(output)?;
    let write = || match Destination::of(output)? {
        Destination::Stream => File::options().append(true).open(output)?.write_all(bytes.as_ref()),
        Destination::File { path, old } => replace(&path, old.as_ref(), bytes.as_ref()),
    };
    write().with_context(|| format!("cannot write {}", output.display()))
}

/// Fails now if `folder` could not be made or written to later. It makes nothing.
pub fn reserve_folder(folder: &Path) -> Result<()> {
    let is_absent = |path: &&Path| {
        path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
    };
    let nearest = folder.ancestors().find(|path| !is_absent(path)).unwrap_or(Path::new("."));
    probe_folder(nearest).with_context(|| format!("cannot create files in {}", folder.display()))
}

/// Makes a folder that can be written to, unless it exists.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    reserve_folder(folder)
}

/// Waits for the write that is under way, and blocks all later ones. The process must end next.
pub fn stop_writing() {
    std::mem::forget(lock(&WRITING));
}

fn require_no_input(output: &Path) -> Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    lock(&LEDGER).inputs.iter().try_for_each(|input| require_distinct(output, input))
}

fn require_distinct(output: &Path, input: &Path) -> Result<()> {
    // A terminal may be read and written, and to open a pipe would block.
    let are_files = output.is_file() && input.is_file();
    if are_files && same_file::is_same_file(output, input).unwrap_or(false) {
        let refusal = anyhow!("it would replace the input {}", input.display());
        return Err(refusal.context(format!("cannot write {}", output.display())));
    }
    Ok(())
}

/// What an output's name stands for.
enum Destination {
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream,
    /// A regular file at `path`, which is no symbolic link. `old` describes it if it exists.
    File { path: PathBuf, old: Option<Metadata> },
}

impl Destination {
    fn of(output: &Path) -> io::Result<Self> {
        // This also refuses a cycle of links.
        let old = match fs::metadata(output) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(Self::Stream),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let mut path = output.to_owned();
        loop {
            if old.is_some() && is_descriptor(&path) {
                return Ok(Self::Stream);
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(target);
        }
        // `Path` takes `new/` and `new/.` for `new`.
        let spelling = path.as_os_str().as_encoded_bytes();
        if !path.file_name().is_some_and(|name| spelling.ends_with(name.as_encoded_bytes())) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if old.is_some() {
            // A rename would get around the file's own permissions.
            File::options().write(true).open(&path)?;
        }
        Ok(Self::File { path, old })
    }
}

/// Whether `path` names a descriptor, as `/dev/stdout` does in the end. Its owner holds the file open,
/// and would not see a new one.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path).canonicalize().unwrap_or_default();
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file with the permissions that any new one gets.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".amdsim-").make_in(folder, |path| File::create_new(path))
}

fn probe_folder(folder: &Path) -> io::Result<()> {
    let _writing = lock(&WRITING);
    temporary_in(folder).map(drop)
}

fn replace(path: &Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    let _writing = lock(&WRITING);
    let mut temporary = temporary_in(folder_of(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only a member may give it to a group.
            let _ = fchown(temporary.as_file(), Some(old.uid()), None);
            let _ = fchown(temporary.as_file(), None, Some(old.gid()));
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.persist(path).map(drop).map_err(|error| error.error)
}
