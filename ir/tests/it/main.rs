//! Tests of reading, printing and verifying modules.

mod edits;
mod files;
mod layout;
mod limits;
mod llvm;
mod mutation;
mod saved_forms;

use std::fs;
use std::path::{Path, PathBuf};

use amdsim_ir::Module;

/// The path and text of each `.ll` file in or below a folder, given from this crate's root.
fn files_in(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "ll") {
                let text = fs::read_to_string(&path).unwrap();
                files.push((path, text));
            }
        }
    }
    assert!(!files.is_empty());
    files.sort();
    files
}

/// Parses and verifies.
fn read(text: &str) -> Result<Module, String> {
    let module = amdsim_ir::parse(text).map_err(|error| error.to_string())?;
    amdsim_ir::verify(&module).map_err(|error| error.to_string())?;
    Ok(module)
}

/// The printed form of a valid module, which must print as itself.
fn reprint(name: impl std::fmt::Debug, text: &str) -> String {
    let printed = read(text).unwrap_or_else(|error| panic!("{name:?}: {error}")).to_string();
    let again = read(&printed).unwrap_or_else(|error| panic!("{name:?}, printed: {error}"));
    assert_same_lines(name, &printed, &again.to_string());
    printed
}

fn assert_same_lines(name: impl std::fmt::Debug, left: &str, right: &str) {
    for (left, right) in left.lines().zip(right.lines()) {
        assert_eq!(left, right, "{name:?}");
    }
    assert_eq!(left.len(), right.len(), "{name:?}");
}
