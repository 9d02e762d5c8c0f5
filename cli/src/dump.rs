//! `--dump`: memory as a kernel has left it, in files.

use std::collections::HashSet;
use std::path::Path;

use amdsim_check::RunResult;
use amdsim_sim::{Arg, ArrayType, ElementType, LaunchData, Place};
use anyhow::{Context, Result};

use crate::files;

/// The most characters of a name that go into a file's name.
const LONGEST_NAME: usize = 50;

/// Makes `folder`, and fails ahead of the run if a file of a dump could not be written there.
pub fn reserve(folder: &Path) -> Result<()> {
    files::create_folder(folder)?;
    let entries = folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))?;
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(is_name_in_dump) {
            files::reserve(&entry.path())?;
        }
    }
    Ok(())
}

/// Whether [`dump`] gives a file such a name.
fn is_name_in_dump(name: &str) -> bool {
    let Some((stem, "bin" | "npy")) = name.rsplit_once('.') else { return false };
    stem.strip_prefix("arg").is_some_and(|index| index.parse::<usize>().is_ok())
        || stem.starts_with("buffer-")
        || stem.starts_with("variable-")
}

/// Writes every buffer and every writable variable into `folder`, as raw bytes and as `.npy`.
pub fn dump(result: &RunResult, data: &LaunchData, folder: &Path) -> Result<()> {
    let mut taken = HashSet::new();
    let mut write = |name: String, place: Place, bytes: &[u8]| {
        let stem = file_stem(&name, &mut taken);
        files::write(&folder.join(format!("{stem}.bin")), bytes)?;
        let header = array_type(data.types.get(&place), bytes.len()).npy_header();
        files::write(&folder.join(format!("{stem}.npy")), [&header, bytes].concat())
    };
    for (buffer, memory) in result.outcome.buffers.iter().enumerate() {
        let points_here = |arg: &Arg| matches!(arg, Arg::Pointer(it) if it.buffer == buffer);
        let arguments = result.launch.args.iter().enumerate().filter(|(_, arg)| points_here(arg));
        let mut names: Vec<_> = arguments.map(|(index, _)| format!("arg{index}")).collect();
        names.extend(data.names.get(&buffer).map(|name| format!("buffer-{name}")));
        if names.is_empty() {
            names.push(format!("buffer-{buffer}"));
        }
        for name in names {
            write(name, Place::Buffer(buffer), memory.bytes())?;
        }
    }
    for variable in &result.outcome.variables {
        let place = Place::Variable(variable.name.clone());
        write(format!("variable-{}", variable.name), place, variable.last.bytes())?;
    }
    Ok(())
}

/// The type of `size` bytes, of which a launch file may have `declared` all or the first.
fn array_type(declared: Option<&ArrayType>, size: usize) -> ArrayType {
    let count = |ty: &ArrayType| ty.shape.iter().product::<u64>() as usize;
    match declared {
        Some(ty) if count(ty) * ty.element.bytes() == size => ty.clone(),
        Some(ty) if size.is_multiple_of(ty.element.bytes()) => ArrayType::flat(ty.element, size),
        _ => ArrayType::flat(ElementType::Unsigned(8), size),
    }
}

/// `name` as the stem of a file that is not `taken`, even where case does not count.
fn file_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let safe = |each: char| if each.is_alphanumeric() || "-_.".contains(each) { each } else { '_' };
    let base: String = name.chars().take(LONGEST_NAME).map(safe).collect();
    let mut stem = base.clone();
    for number in 2.. {
        if taken.insert(stem.to_lowercase()) {
            break;
        }
        stem = format!("{base}-{number}");
    }
    stem
}
