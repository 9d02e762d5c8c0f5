//! The manual's `console` blocks hold what their commands print. `AMDSIM_BLESS=1` rewrites them.
//!
//! The commands of a page run in order, in one folder that has `workloads/examples`.

use std::fs;

use amdsim_testing::{Suite, files_in, repository, text_of};

use crate::support::Desk;

const PROMPT: &str = "$ amdsim ";

pub fn add_tests(suite: &mut Suite) {
    suite.add("output_is_real", &pages_with(runs_alone), |page| compare(page, runs_alone));
    suite.add_ignored(
        "needs opt-22, llc-22 and clang-22",
        "output_with_llvm_is_real",
        &pages_with(needs_llvm),
        |page| compare(page, needs_llvm),
    );
}

/// The pages that show a command that `is_run`.
fn pages_with(is_run: fn(&str) -> bool) -> Vec<String> {
    let mut pages = files_in("docs");
    pages.retain(|path| path.ends_with(".md"));
    pages.push("README.md".to_owned());
    pages.retain(|path| {
        text_of(path).lines().filter_map(|line| line.strip_prefix(PROMPT)).any(is_run)
    });
    pages
}

fn runs_alone(command: &str) -> bool {
    !needs_llvm(command)
}

fn needs_llvm(command: &str) -> bool {
    ["opt-22", "llc-22", "clang-22"].iter().any(|tool| command.contains(tool))
}

/// `page` with fresh output below each command that `is_run`.
fn refreshed(page: &str, is_run: fn(&str) -> bool) -> String {
    let desk = Desk::new();
    desk.copy("workloads/examples", "workloads/examples");
    let mut text = String::new();
    let mut fence = None;
    let mut is_stale = false;
    for line in page.lines() {
        let command = if fence.is_some() { line.strip_prefix(PROMPT) } else { None };
        if command.is_some() || fence == Some(line) {
            is_stale = false;
        }
        fence = match fence {
            None => line.strip_suffix("console").filter(|start| start.starts_with("```")),
            Some(_) => fence.filter(|&fence| fence != line),
        };
        if !is_stale {
            text.extend([line, "\n"]);
        }
        if let Some(command) = command.filter(|command| is_run(command)) {
            let ran = desk.run(command);
            text.extend(
                ran.err.lines().chain(ran.out.lines()).flat_map(|line| [line.trim_end(), "\n"]),
            );
            is_stale = true;
        }
    }
    text
}

/// `text` without the digits of lines that hold a time.
fn timeless(text: &str) -> Vec<String> {
    let line = |line: &str| {
        if line.ends_with(" s") || line.contains("seconds") {
            line.replace(|character: char| character.is_ascii_digit(), "")
        } else {
            line.to_owned()
        }
    };
    text.lines().map(line).collect()
}

fn compare(path: &str, is_run: fn(&str) -> bool) {
    let page = text_of(path);
    let fresh = refreshed(&page, is_run);
    if timeless(&fresh) != timeless(&page) {
        assert!(std::env::var_os("AMDSIM_BLESS").is_some(), "{path} should be:\n{fresh}");
        fs::write(repository(path), fresh).unwrap();
    }
}
