//! The table of `docs/claims.md` against the parser, the simulator, and the pairs of `tests/claims`.

use std::collections::BTreeMap;

use amdsim_check::CheckOptions;
use amdsim_sim::{Concession, UNCHECKED_CLAIMS};
use amdsim_testing::{Suite, files_in, text_of};
use strum::IntoEnumIterator;

use crate::pairs::gets_the_verdicts_of_its_comments;
use crate::support::Pair;

pub fn add_tests(suite: &mut Suite) {
    suite.add("claims", &files_in("check/tests/claims"), gets_the_verdicts_of_its_comments);
    let page = ["docs/claims.md".to_owned()];
    suite.add("has_all_that_the_parser_knows", &page, has_all_that_the_parser_knows);
    suite.add("agrees_on_what_is_not_checked", &page, agrees_on_what_is_not_checked);
    suite.add("every_checked_claim_has_a_pair", &page, every_checked_claim_has_a_pair);
    suite.add("lists_every_exception", &page, lists_every_exception);
    suite.add("an_exception_leaves_a_note", &page, an_exception_leaves_a_note);
}

/// The second column of each row, by each name in its first.
fn rows(page: &str) -> BTreeMap<String, String> {
    let mut rows = BTreeMap::new();
    for line in text_of(page).lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        for name in cells[1].split('`').skip(1).step_by(2) {
            let twice = rows.insert(name.to_owned(), cells[2].to_owned());
            assert_eq!(twice, None, "{name} has two rows");
        }
    }
    rows
}

fn named(page: &str, status: &str) -> Vec<String> {
    rows(page).into_iter().filter(|row| row.1 == status).map(|row| row.0).collect()
}

fn has_all_that_the_parser_knows(page: &str) {
    let rows = rows(page);
    let mut missing = amdsim_ir::vocabulary::names();
    missing.retain(|name| !rows.contains_key(name));
    assert!(missing.is_empty(), "the table lacks {missing:?}");
}

fn agrees_on_what_is_not_checked(page: &str) {
    let mut unchecked = UNCHECKED_CLAIMS;
    unchecked.sort_unstable();
    assert_eq!(named(page, "Not checked"), unchecked);
}

fn every_checked_claim_has_a_pair(page: &str) {
    let files = files_in("check/tests/claims").into_iter().chain(["docs/verdicts.md".to_owned()]);
    let texts: Vec<_> = files.map(|file| text_of(&file)).collect();
    let changed: Vec<_> = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| line.starts_with('+') || line.starts_with("-  "))
        .collect();
    let mut untested = named(page, "Checked");
    untested.retain(|name| !changed.iter().any(|line| line.contains(name.trim_end_matches("*\""))));
    assert!(untested.is_empty(), "no pair adds or relies on {untested:?}");
}

fn lists_every_exception(page: &str) {
    let rows = rows(page);
    for concession in Concession::iter() {
        assert!(rows.contains_key(concession.name()), "the table lacks {}", concession.name());
    }
}

fn an_exception_leaves_a_note(_: &str) {
    let pair = Pair::from_diff(
        " define i32 @f(ptr addrspace(1) %p) {
-  %r = load atomic i32, ptr addrspace(1) %p monotonic, align 4
+  %r = load i32, ptr addrspace(1) %p
   br label %loop
 loop:
   %guess = phi i32 [ %r, %0 ], [ %found, %loop ]
   %pair = cmpxchg ptr addrspace(1) %p, i32 %guess, i32 7 monotonic monotonic
   %found = extractvalue { i32, i1 } %pair, 0
   %done = extractvalue { i32, i1 } %pair, 1
   br i1 %done, label %exit, label %loop
 exit:
   ret i32 %found
 }",
    );
    let notes = &pair.check(&CheckOptions::default())[0].notes;
    assert!(notes.len() == 1 && notes[0].ends_with("[first-guess]"), "{notes:?}");
    let unchanged = Pair { before: pair.after.clone(), after: pair.after };
    assert!(unchanged.check(&CheckOptions::default())[0].notes.is_empty());
}
