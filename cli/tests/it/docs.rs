//! The manual's `console` blocks hold what their commands print. `AMDSIM_BLESS=1` rewrites them.
//!
//! The commands of a page run in order, in one folder that has `workloads/examples`.

use std::fs;

use crate::support::{Desk, repository};

const PROMPT: &str = "$ amdsim ";

fn needs_llvm(command: &str) -> bool {
    command.contains("opt-22") || command.contains("llc-22")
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

fn compare(is_run: fn(&str) -> bool) {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository("README.md")]);
    let mut commands = 0;
    for (path, page) in
        pages.filter_map(|path| fs::read_to_string(&path).ok().map(|page| (path, page)))
    {
        commands += page
            .lines()
            .filter_map(|line| line.strip_prefix(PROMPT))
            .filter(|line| is_run(line))
            .count();
        let fresh = refreshed(&page, is_run);
        if timeless(&fresh) != timeless(&page) {
            assert!(
                std::env::var_os("AMDSIM_BLESS").is_some(),
                "{} should be:\n{fresh}",
                path.display()
            );
            fs::write(path, fresh).unwrap();
        }
    }
    assert!(commands > 0);
}

#[test]
fn output_in_the_manual_is_real() {
    compare(|command| !needs_llvm(command));
}

#[test]
#[ignore = "needs opt-22 and llc-22"]
fn output_in_the_manual_is_real_with_llvm() {
    compare(needs_llvm);
}
