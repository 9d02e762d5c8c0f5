//! Running the binary in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use amdsim_testing::{files_in, repository};
use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_amdsim");

/// A scratch folder that holds the examples.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.copy("workloads/examples", "");
        desk
    }

    /// Copies a file of the repository, or all that one of its folders holds, into `folder`.
    pub fn copy(&self, from: &str, folder: &str) {
        let source = Path::new(from);
        let base = if repository(from).is_dir() { source } else { source.parent().unwrap() };
        for file in files_in(from) {
            let name = Path::new(folder).join(Path::new(&file).strip_prefix(base).unwrap());
            self.write(name, fs::read(repository(&file)).unwrap());
        }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// `program`, in this folder and with no settings from the environment.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for name in ["COLUMNS", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).timeout(Duration::from_secs(300));
        command
    }

    /// `amdsim` with the words of `line`.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }
}

/// How a command ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ran =
            Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) };
        assert!(!ran.err.contains("panicked"), "{}", ran.err);
        ran
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    /// Either stream holds `text`, however its lines are wrapped.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let words: Vec<_> =
            self.out.split_whitespace().chain(self.err.split_whitespace()).collect();
        assert!(words.join(" ").contains(text), "no `{text}` in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let value: Value = serde_json::from_str(&self.out).unwrap();
        assert_eq!(value["schema"], 1);
        value
    }

    /// The first of the JSON's results.
    #[track_caller]
    pub fn result(&self) -> Value {
        self.json()["results"][0].take()
    }
}
