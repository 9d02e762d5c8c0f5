//! Reading a file test. `docs/passes.md` describes the lines of its header.

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Input, PassInfo, Step, Transform};
use amdsim_testing::{files_in, ir_files_in, text_of};

/// An IR file whose header says which pass to run and what to expect.
pub struct FileTest {
    pub text: String,
}

/// Where the file tests are.
pub const FOLDER: &str = "passes/tests/files";

/// The modules that every pass is tried on: samples, bench kernels, and each case's `before.ll`.
pub fn other_inputs() -> Vec<String> {
    let mut cases = ir_files_in(&["check/tests/cases"]);
    cases.retain(|path| path.ends_with("/before.ll"));
    [ir_files_in(&["workloads/samples", "workloads/bench"]), cases].concat()
}

/// Each built-in pass alone.
pub fn each_pass() -> Vec<Transform> {
    PassInfo::all().iter().map(|info| Transform::built_in(info.name).unwrap()).collect()
}

/// Runs `transform` on a module's text.
pub fn apply(transform: &Transform, text: &str) -> Result<Step, amdsim_passes::Error> {
    let module = amdsim_ir::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    transform.apply(Input::new(text, &module, &TargetOptions::default()))
}

impl FileTest {
    pub fn read(path: &str) -> Self {
        Self { text: text_of(path) }
    }

    /// The file tests in `folder` that run the pass `info`.
    pub fn of_pass(folder: &str, info: &PassInfo) -> Vec<Self> {
        let tests = files_in(folder).into_iter().map(|path| Self::read(&path));
        tests.filter(|test| test.pass().name().starts_with(info.name)).collect()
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
