//! Counts that can be worked out on paper. Each file of `tests/counters` runs as one wave of
//! gfx942, and states its figures in `; COUNT: FIELD VALUE` lines.

use std::fs;

use crate::support::{Desk, repository};

#[test]
fn every_count_is_the_one_worked_out_by_hand() {
    let desk = Desk::new();
    desk.copy("cli/tests/counters", "counters");
    let report =
        desk.run("report counters --launch counters/one-wave.toml --format json").exits(0).json();
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len() + 1, fs::read_dir(repository("cli/tests/counters")).unwrap().count());

    let mut wrong = Vec::new();
    for result in results {
        let file = result["file"].as_str().unwrap();
        let text = desk.read(file);
        let counts: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("; COUNT: ")).collect();
        assert!(!counts.is_empty(), "{file} states no count");
        for (field, expected) in counts.iter().map(|count| count.split_once(' ').unwrap()) {
            let found =
                result.pointer(&format!("/before/counters/{field}")).map(ToString::to_string);
            if found.as_deref() != Some(expected) {
                wrong.push(format!("{file}: {field} is {found:?}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
