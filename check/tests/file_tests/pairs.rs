//! The files of `tests/pairs`. Each is a module with `-` and `+` lines, in which a comment such as
//! `; expect @name: wrong-value` gives each function's verdict, kind of finding or reason.

use amdsim_check::CheckOptions;
use amdsim_testing::{Suite, files_in, text_of};

use crate::summary::summary;
use crate::support::{Pair, label};

pub fn add_tests(suite: &mut Suite) {
    suite.add("verdicts", &files_in("check/tests/pairs"), gets_the_verdicts_of_its_comments);
}

/// What the comments that start with `word` say: each function's name, and the rest of its line.
pub fn comments<'a>(text: &'a str, word: &str) -> Vec<(&'a str, &'a str)> {
    let start = format!("; {word} @");
    text.lines()
        .filter_map(|line| line.trim_start().strip_prefix(&start)?.split_once(": "))
        .collect()
}

pub fn gets_the_verdicts_of_its_comments(file: &str) {
    let text = text_of(file);
    let expected = comments(&text, "expect");
    let results = Pair::from_diff(&text).check_and_replay(&CheckOptions::default());
    let checked: Vec<_> = results.iter().map(|result| result.function.as_str()).collect();
    assert_eq!(checked, Vec::from_iter(expected.iter().map(|&(function, _)| function)));

    let mut failures = Vec::new();
    for (result, (_, expected)) in results.iter().zip(expected) {
        if label(&result.verdict) != expected {
            failures.push(format!("expected {expected}, but {}", summary(result)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
