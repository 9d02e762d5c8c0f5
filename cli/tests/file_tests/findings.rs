//! The bugs of LLVM that `fuzz/findings` keeps: the commands in each report still show its bug.

use amdsim_testing::{Suite, entries_of, text_of};

use crate::support::Desk;

pub fn add_tests(suite: &mut Suite) {
    let folders = entries_of("fuzz/findings");
    suite.add("replays", &folders, replays);
    // Reducing them all takes minutes.
    let step = if std::env::var_os("AMDSIM_TEST_ALL").is_some() { 1 } else { 5 };
    let reduced: Vec<_> = folders.into_iter().step_by(step).collect();
    suite.add_ignored(
        "needs opt-22 and llc-22",
        "is_reduced_to_its_known_cause",
        &reduced,
        is_reduced_to_its_known_cause,
    );
}

/// A copy of a finding's folder, and its `report.md`.
struct Finding {
    desk: Desk,
    report: String,
}

impl Finding {
    fn open(folder: &str) -> Self {
        let desk = Desk::new();
        desk.copy(folder, "");
        Self { desk, report: text_of(&format!("{folder}/report.md")) }
    }

    /// The kind of miscompile that the title names. A compiler's failure has none.
    fn kind(&self) -> Option<&str> {
        let title = self.report.lines().next().expect("a title");
        let (_, rest) = title.split_once(" miscompiles ")?;
        Some(rest.rsplit_once(": ").expect("a kind at the end of the title").1)
    }

    /// The arguments of the command that follows `purpose` in the report.
    fn command(&self, purpose: &str) -> &str {
        let (_, rest) = self.report.split_once(purpose).expect(purpose);
        rest.lines().find_map(|line| line.strip_prefix("amdsim ")).expect(purpose)
    }

    /// Runs that command, and expects the title's bug.
    fn assert_shown_by(&self, purpose: &str) {
        let ran = self.desk.run(self.command(purpose));
        match self.kind() {
            Some(kind) => ran.exits(1).says(&format!("error[{kind}]")),
            None => ran.exits(4),
        };
    }
}

/// The finding in `folder` shows with no compiler.
pub fn replays(folder: &str) {
    let finding = Finding::open(folder);
    if finding.kind().is_some() {
        finding.assert_shown_by("Replay it");
    } else {
        // Only the compiler can show its failure, but the input must be there and be valid.
        finding.desk.run("opt pass=attributor before.ll").exits(0);
    }
}

/// The finding in `folder` shows when its compiler runs again.
pub fn compiler_still_has_the_bug(folder: &str) {
    let finding = Finding::open(folder);
    finding.assert_shown_by("Run the compiler again");
}

/// The same, and it is known by the folder's name, as the manual lists it.
fn is_reduced_to_its_known_cause(folder: &str) {
    let finding = Finding::open(folder);
    let arguments = finding.command("Run the compiler again").strip_prefix("check ").unwrap();
    let ran = finding.desk.run(&format!("reduce --format json {arguments}"));
    let json = ran.exits(if finding.kind().is_some() { 1 } else { 4 }).json();
    assert_eq!(json["kind"], finding.kind().unwrap_or("compiler-failed"));
    assert_eq!(json["known"]["name"].as_str(), folder.rsplit('/').next());

    let row = format!("| `{}` ", json["known"]["name"].as_str().unwrap());
    let page = text_of("docs/llvm-bugs.md");
    let row = page.lines().find(|line| line.starts_with(&row)).expect("a row in the manual");
    assert!(
        row.ends_with(
            &json["known"]["report"]
                .as_u64()
                .map_or("| new |".to_owned(), |number| format!("| {number} |"))
        ),
        "{row}"
    );
}
