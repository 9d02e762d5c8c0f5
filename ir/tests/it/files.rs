//! File tests. In `current` and `other-releases`, each `; prints:` line must be part of the printed
//! module. In `invalid` and `unsupported`, the `; error:` line is the whole error.

use crate::{files_in, read, reprint};

fn header<'a>(text: &'a str, key: &'a str) -> Vec<&'a str> {
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix(key)).collect();
    assert!(!lines.is_empty(), "no `{key}` line in:\n{text}");
    lines
}

#[test]
fn valid_files_print_what_their_header_says() {
    for (path, text) in ["tests/files/current", "tests/files/other-releases"].map(files_in).concat()
    {
        let printed = reprint(&path, &text);
        for expected in header(&text, "; prints: ") {
            assert!(printed.contains(expected), "{path:?} lacks `{expected}`:\n{printed}");
        }
    }
}

#[test]
fn other_files_give_the_error_in_their_header() {
    for (folder, unsupported) in [("tests/files/invalid", false), ("tests/files/unsupported", true)]
    {
        for (path, text) in files_in(folder) {
            assert_eq!(
                read(&text).err().as_deref(),
                Some(header(&text, "; error: ")[0]),
                "{path:?}"
            );
            assert_eq!(amdsim_ir::parse(&text).is_err_and(|error| error.unsupported), unsupported);
        }
    }
}

#[test]
fn printing_is_a_fixed_point_on_samples_and_cases() {
    for (path, text) in ["../workloads/samples", "../workloads/bench", "../check/tests/cases"]
        .map(files_in)
        .concat()
    {
        reprint(path, &text);
    }
}

#[test]
fn every_instruction_knows_where_it_starts() {
    for (path, text) in files_in("../workloads/samples") {
        let lines: Vec<_> = text.lines().collect();
        for (_, function) in read(&text).unwrap().functions.iter() {
            for inst in function.all_insts().map(|id| &function[id]) {
                let position = inst.position.unwrap();
                assert!(lines[position.line as usize - 1].contains(inst.op.opcode()), "{path:?}");
                assert_eq!(position.column, 3, "{path:?}");
            }
        }
    }
}
