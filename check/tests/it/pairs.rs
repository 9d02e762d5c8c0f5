//! The files of `tests/pairs`. Each is a module with `-` and `+` lines, in which a comment such as
//! `; expect @name: wrong-value` gives each function's verdict, kind of finding or reason.

use std::fs;
use std::path::PathBuf;

use amdsim_check::CheckOptions;
use rayon::prelude::*;

use crate::support::{Pair, assert_none, entries, label, path, summary};

fn failures(file: &PathBuf) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let expected = text
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("; expect @")?.split_once(": "));
    let expected: Vec<_> = expected.collect();
    let results = Pair::from_diff(&text).check_and_replay(&CheckOptions::default());
    let checked: Vec<_> = results.iter().map(|result| result.function.as_str()).collect();
    assert_eq!(
        checked,
        expected.iter().map(|each| each.0).collect::<Vec<_>>(),
        "{}",
        file.display()
    );
    let wrong = results
        .iter()
        .zip(expected)
        .filter(|(result, expected)| label(&result.verdict) != expected.1);
    wrong
        .map(|(result, (_, expected))| {
            format!("{}: expected {expected}, but {}", file.display(), summary(result))
        })
        .collect()
}

#[test]
fn each_function_gets_the_verdict_of_its_comment() {
    assert_none(entries(&path("tests/pairs")).par_iter().flat_map(failures).collect::<Vec<_>>());
}
