//! Counts that can be worked out on paper. Each file of `tests/counters` runs as one wave of
//! gfx942, and states its figures in `; COUNT: FIELD VALUE` lines.

use amdsim_testing::{Suite, files_in, text_of};

use crate::support::Desk;

const LAUNCH: &str = "cli/tests/counters/one-wave.toml";

pub fn add_tests(suite: &mut Suite) {
    let mut kernels = files_in("cli/tests/counters");
    kernels.retain(|path| path != LAUNCH);
    suite.add("counts_hold", &kernels, counts_hold);
}

fn counts_hold(path: &str) {
    let text = text_of(path);
    let desk = Desk::new();
    desk.write("kernel.ll", &text);
    desk.copy(LAUNCH, "");
    let result =
        desk.run("report kernel.ll --launch one-wave.toml --format json").exits(0).result();

    let counts: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("; COUNT: ")).collect();
    assert!(!counts.is_empty(), "the file states no count");
    for count in counts {
        let (field, expected) = count.split_once(' ').expect("a field and its value");
        let found = result.pointer(&format!("/before/counters/{field}")).map(ToString::to_string);
        assert_eq!(found.as_deref(), Some(expected), "{field}");
    }
}
