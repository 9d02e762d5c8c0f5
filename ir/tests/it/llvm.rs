//! Compares with LLVM 22: it must read a printed module as it reads the original.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{assert_same_lines, files_in, reprint};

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

fn assert_nothing_is_lost(path: &Path, text: &str) {
    let [original, printed] = [text, &reprint(path, text)]
        .map(|text| opt(text).unwrap_or_else(|error| panic!("{path:?}: {error}")));
    assert_same_lines(path, &original, &printed);
}

#[test]
#[ignore = "needs opt-22"]
fn nothing_is_lost_from_samples() {
    for (path, text) in ["tests/files/current", "../workloads/samples"].map(files_in).concat() {
        if path.ends_with("triton-softmax-new-syntax.ll") {
            // LLVM 22 knows neither this triple nor the original's floats.
            let printed = reprint(&path, &text).replace("amdgpu9.42-", "amdgcn-");
            opt(&printed).unwrap();
        } else {
            assert_nothing_is_lost(&path, &text);
        }
    }
}

#[test]
#[ignore = "needs opt-22, llvm-dis-22 and Debian's rocm-device-libs"]
fn nothing_is_lost_from_device_libraries() {
    let installed = output(Command::new("dpkg").args(["-L", "rocm-device-libs"])).unwrap();
    for name in ["ocml.bc", "ockl.bc", "opencl.bc", "asanrtl.bc"] {
        let path = installed.lines().map(PathBuf::from).find(|path| path.ends_with(name)).unwrap();
        let text = output(Command::new("llvm-dis-22").arg(&path).args(["-o", "-"])).unwrap();
        assert_nothing_is_lost(&path, &text);
    }
}

#[test]
#[ignore = "needs opt-22"]
fn llvm_reads_what_came_from_other_releases() {
    for (path, text) in files_in("tests/files/other-releases") {
        let accepted = opt(&reprint(&path, &text));
        assert_eq!(
            accepted.is_err(),
            text.contains("; LLVM 22 has none"),
            "{path:?}: {accepted:?}"
        );
    }
}

#[test]
#[ignore = "needs opt-22"]
fn llvm_rejects_the_invalid_files() {
    for (path, text) in files_in("tests/files/invalid") {
        assert!(opt(&text).is_err(), "{path:?}");
    }
}
