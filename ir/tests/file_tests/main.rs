//! File tests. In `current` and `other-releases`, each `; prints:` line must be part of the printed
//! module. In `invalid` and `unsupported`, the `; error:` line is the whole error.

mod llvm;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use amdsim_testing::{Suite, files_in, ir_files_in, text_of};

use crate::support::{as_saved_on_windows, read, reprint};

fn main() -> ExitCode {
    let mut suite = Suite::default();
    let files = files_in("ir/tests/files");
    suite.add("header_holds", &files, header_holds);
    suite.add("windows_form_reads_the_same", &files, windows_form_reads_the_same);

    let modules = ir_files_in(&["workloads/samples", "workloads/bench", "check/tests/cases"]);
    suite.add("prints_as_itself", &modules, prints_as_itself);
    let samples = ir_files_in(&["workloads/samples"]);
    suite.add("instructions_know_their_position", &samples, instructions_know_their_position);

    llvm::add_tests(&mut suite);
    suite.run()
}

fn header<'a>(text: &'a str, key: &'a str) -> Vec<&'a str> {
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(key)).collect();
    assert!(!lines.is_empty(), "no `{key}` line");
    lines
}

fn header_holds(path: &str) {
    let text = text_of(path);
    let folder = path.trim_start_matches("ir/tests/files/").split('/').next();
    match folder {
        Some("current" | "other-releases") => {
            let printed = reprint(path, &text);
            for expected in header(&text, "; prints: ") {
                assert!(printed.contains(expected), "no `{expected}` in:\n{printed}");
            }
        }
        Some("invalid" | "unsupported") => {
            assert_eq!(read(&text).err().as_deref(), Some(header(&text, "; error: ")[0]));
            let is_unsupported = amdsim_ir::parse(&text).is_err_and(|error| error.unsupported);
            assert_eq!(is_unsupported, folder == Some("unsupported"));
        }
        _ => panic!("the folder does not say what to expect of this file"),
    }
}

fn windows_form_reads_the_same(path: &str) {
    let text = text_of(path);
    let printed = |text: &str| read(text).map(|module| module.to_string());
    assert_eq!(printed(&text), printed(&as_saved_on_windows(&text)));
}

fn prints_as_itself(path: &str) {
    reprint(path, &text_of(path));
}

fn instructions_know_their_position(path: &str) {
    let text = text_of(path);
    let lines: Vec<_> = text.lines().collect();
    for (_, function) in read(&text).unwrap().functions.iter() {
        for inst in function.all_insts().map(|id| &function[id]) {
            let position = inst.position.unwrap();
            let line = lines[position.line as usize - 1];
            assert!(line.contains(inst.op.opcode()), "{line}");
            assert_eq!(position.column, 3, "{line}");
        }
    }
}
