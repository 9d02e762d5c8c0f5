//! What was written for the release, commit ce36da1, or by it, still works.
//!
//! The outputs in `tests/release` come from the release's binary. Never refresh them with a later
//! one: a test that fails here means a broken promise.
//!
//! | Folder | Holds |
//! | --- | --- |
//! | `witnesses` | Folders from `--save-witness`, each with the JSON of its replay |
//! | `launches` | Launch files, and the buffers that `run --dump` wrote for them |
//! | `campaign` | The folder of three fuzzing campaigns |
//! | `resume` | Transcripts of those campaigns, run again when they had nothing left to do |
//! | `json`, `inputs` | Transcripts of the other commands that print JSON, and their input |
//! | `options` | For each command, its options with values that it took |

mod fields;

use std::fs;
use std::path::Path;

use amdsim_testing::{Suite, entries_of, files_in, repository, text_of};
use serde_json::Value;

use self::fields::{IsPinned, assert_kept};
use crate::findings;
use crate::support::Desk;

const RELEASE: &str = "cli/tests/release";

pub fn add_tests(suite: &mut Suite) {
    let entries = |folder: &str| entries_of(&format!("{RELEASE}/{folder}"));
    suite.add("witness_replays", &entries("witnesses"), witness_replays);
    suite.add("launch_gives_same_memory", &entries("launches"), launch_gives_same_memory);
    suite.add("campaign_resumes", &entries("resume"), campaign_resumes);
    suite.add("options_are_taken", &entries("options"), options_are_taken);

    let mut saved = entries("campaign");
    saved.retain(|path| repository(path).is_dir());
    suite.add("replays", &saved, findings::replays);
    suite.add("compiler_still_has_the_bug", &saved, findings::compiler_still_has_the_bug);

    let (with_llvm, alone): (Vec<_>, Vec<_>) =
        entries("json").into_iter().partition(|path| text_of(path).contains("opt-22"));
    suite.add("json_keeps_its_fields", &alone, json_keeps_its_fields);
    suite.add_ignored("needs opt-22", "json_keeps_its_fields", &with_llvm, json_keeps_its_fields);
}

/// Splits a file into the words that follow `$ amdsim` on its first line, and its other lines.
fn split_command(text: &str) -> (&str, &str) {
    let prompted = text.strip_prefix("$ amdsim").expect("a command on the first line");
    prompted.split_once('\n').expect("lines below the command")
}

/// A command that ran in `tests/release`, and how it ended.
struct Transcript {
    command: String,
    exit_code: i32,
    json: Value,
}

impl Transcript {
    fn read(path: &str) -> Self {
        let text = text_of(path);
        let (command, rest) = split_command(&text);
        let (ending, json) = rest.split_once('\n').expect("JSON below the exit code");
        let exit_code = ending.strip_prefix("exit code ").expect("an exit code on line 2");
        Self {
            command: command.to_owned(),
            exit_code: exit_code.parse().unwrap(),
            json: serde_json::from_str(json).unwrap(),
        }
    }

    /// Runs the command with today's binary, in a copy of `tests/release`, which it returns.
    fn repeat(&self, is_pinned: IsPinned) -> Desk {
        let desk = copy_of(RELEASE);
        let today = desk.run(&self.command).exits(self.exit_code).json();
        assert_kept(&self.json, &today, is_pinned);
        desk
    }
}

fn copy_of(folder: &str) -> Desk {
    let desk = Desk::new();
    desk.copy(folder, "");
    desk
}

/// Fields that name something, so that a program may compare them with a constant. Counts,
/// estimates and sentences are free to change.
fn is_a_name(field: &str) -> bool {
    ["verdict", "status", "kind", "function", "file", "mcpu", "mcpu_source", "name", "usage"]
        .contains(&field)
}

fn json_keeps_its_fields(path: &str) {
    Transcript::read(path).repeat(is_a_name);
}

fn witness_replays(folder: &str) {
    let desk = copy_of(folder);
    let release: Value = serde_json::from_str(&desk.read("replay.json")).unwrap();
    let today =
        desk.run("check before.ll after.ll --launch launch.toml --format json").exits(1).json();
    assert_kept(&release, &today, is_a_name);

    // The same lines, work-item and values show that every input was read as it was meant.
    let release_finding = &release["results"][0]["finding"];
    assert_kept(release_finding, &today["results"][0]["finding"], |field| field != "message");
}

fn launch_gives_same_memory(folder: &str) {
    let desk = copy_of(folder);
    desk.run("run kernel.ll --launch launch.toml --dump today").exits(0);
    for buffer in files_in(&format!("{folder}/dump")) {
        let name = Path::new(&buffer).file_name().unwrap();
        let today = fs::read(desk.path("today").join(name)).expect(&buffer);
        assert_eq!(today, fs::read(repository(&buffer)).unwrap(), "{buffer}");
    }
}

fn campaign_resumes(path: &str) {
    // No kernel runs again, and every count and finding is read as the release read it.
    let finished = Transcript::read(path);
    let desk = finished.repeat(|field| field != "seconds");

    let (campaign, limit) = finished.command.split_once("--kernels ").expect("--kernels, last");
    let one_more = limit.parse::<u64>().unwrap() + 1;
    let resumed =
        desk.run(&format!("{campaign} --kernels {one_more}")).exits(finished.exit_code).json();
    assert_eq!(resumed["kernels"], 1);
    assert_eq!(resumed["total_kernels"], finished.json["total_kernels"].as_u64().unwrap() + 1);
    assert_kept(&finished.json, &resumed, |field| field == "dir");
}

fn options_are_taken(path: &str) {
    let text = text_of(path);
    let (command, options) = split_command(&text);
    let desk = Desk::new();
    // `--help` stops the command, but only after the words before it have been parsed.
    let parse = |option: &str| desk.run(&format!("{command} {option} --help"));
    parse("--no-such-option").exits(2);
    for option in options.split_whitespace() {
        parse(option).exits(0);
    }
}
