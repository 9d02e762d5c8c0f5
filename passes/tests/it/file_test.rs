//! Reading a file test. `docs/passes.md` describes the lines of its header.

use std::path::{Path, PathBuf};

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Input, Step, Transform};

/// An IR file whose header says which pass to run and what to expect.
pub struct FileTest {
    pub path: PathBuf,
    pub text: String,
}

/// The `.ll` files under a folder of the workspace, sorted.
pub fn ir_files(folder: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "ll")).collect()
}

/// Runs `transform` on a module's text.
pub fn apply(transform: &Transform, text: &str) -> Result<Step, amdsim_passes::Error> {
    let module = amdsim_ir::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    transform.apply(Input::new(text, &module, &TargetOptions::default()))
}

impl FileTest {
    pub fn all() -> Vec<Self> {
        let read = |path| Self { text: std::fs::read_to_string(&path).unwrap(), path };
        ir_files("passes/tests/files").into_iter().map(read).collect()
    }

    /// Each `; KEY: value` line, whose key starts with a word in capitals.
    pub fn header(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.text.lines().map_while(|line| line.strip_prefix("; "));
        lines.map(|line| line.split_once(": ").unwrap_or((line, ""))).filter(|(key, _)| {
            let word = key.split(' ').next().unwrap_or_default();
            word.len() > 1 && word.chars().all(|c| c.is_ascii_uppercase())
        })
    }

    pub fn pass(&self) -> Transform {
        let (_, list) = self.header().find(|(key, _)| *key == "PASS").expect("a PASS line");
        Transform::built_in(list).unwrap()
    }
}
