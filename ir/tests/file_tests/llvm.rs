//! Compares with LLVM 22: it must read a printed module as it reads the original.

use std::fs;
use std::process::Command;

use amdsim_testing::{Suite, ir_files_in, text_of};

use crate::support::{assert_same_lines, reprint};

pub fn add_tests(suite: &mut Suite) {
    let reason = "needs opt-22";
    let current = ir_files_in(&["ir/tests/files/current", "workloads/samples"]);
    suite.add_ignored(reason, "nothing_is_lost", &current, nothing_is_lost);
    let other_releases = ir_files_in(&["ir/tests/files/other-releases"]);
    suite.add_ignored(reason, "llvm_reads_it_printed", &other_releases, llvm_reads_it_printed);
    let invalid = ir_files_in(&["ir/tests/files/invalid"]);
    suite.add_ignored(reason, "llvm_rejects_it", &invalid, llvm_rejects_it);

    let reason = "needs opt-22, llvm-dis-22 and Debian's rocm-device-libs";
    let libraries = ["ocml.bc", "ockl.bc", "opencl.bc", "asanrtl.bc"].map(String::from);
    suite.add_ignored(reason, "nothing_is_lost", &libraries, nothing_is_lost_from_device_library);
}

fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// What `opt-22 -S` makes of a module.
fn opt(text: &str) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    output(Command::new("opt-22").arg("-S").stdin(file.reopen().unwrap()))
}

fn assert_nothing_is_lost(name: &str, text: &str) {
    assert_same_lines(name, &opt(text).unwrap(), &opt(&reprint(name, text)).unwrap());
}

fn nothing_is_lost(path: &str) {
    let text = text_of(path);
    if path.ends_with("/triton-softmax-new-syntax.ll") {
        // LLVM 22 knows neither this triple nor the original's floats.
        opt(&reprint(path, &text).replace("amdgpu9.42-", "amdgcn-")).unwrap();
    } else {
        assert_nothing_is_lost(path, &text);
    }
}

fn nothing_is_lost_from_device_library(name: &str) {
    let installed = output(Command::new("dpkg").args(["-L", "rocm-device-libs"])).unwrap();
    let path = installed.lines().find(|path| path.ends_with(&format!("/{name}"))).unwrap();
    let text = output(Command::new("llvm-dis-22").args([path, "-o", "-"])).unwrap();
    assert_nothing_is_lost(name, &text);
}

fn llvm_reads_it_printed(path: &str) {
    let text = text_of(path);
    let accepted = opt(&reprint(path, &text));
    assert_eq!(accepted.is_err(), text.contains("; LLVM 22 has none"), "{accepted:?}");
}

fn llvm_rejects_it(path: &str) {
    assert!(opt(&text_of(path)).is_err(), "LLVM accepts it");
}
