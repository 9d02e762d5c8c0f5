//! Outputs appear whole, replace no input, and are refused ahead of the work.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{BINARY, Desk, Ran};

/// A compiler that leaves the file `ran`, to show that the work has begun.
const TELLTALE: &str = "--cmd 'tee ran'";

/// Runs `script` in a shell, in which `$0` is amdsim.
fn shell(desk: &Desk, script: &str) -> Ran {
    Ran::of(desk.program("sh").args(["-c", script, BINARY]))
}

fn names(desk: &Desk) -> BTreeSet<OsString> {
    fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().file_name()).collect()
}

#[test]
fn no_spelling_of_an_input_is_replaced() {
    let desk = Desk::new();
    let kernel = desk.read("lookup.ll");
    symlink("lookup.ll", desk.path("soft")).unwrap();
    fs::hard_link(desk.path("lookup.ll"), desk.path("hard")).unwrap();
    fs::create_dir(desk.path("sub")).unwrap();
    for output in ["lookup.ll", "sub/../lookup.ll", "soft", "hard"] {
        for command in ["opt lookup.ll", "report lookup.ll", "report ."] {
            let line = format!("{command} {TELLTALE} -o {output}");
            desk.run(&line).exits(2).says("it would replace the input");
        }
    }
    desk.run("gen --bytes lookup.ll -o soft").exits(2).says("would replace");
    desk.run("report divide.ll lookup.ll -o soft").exits(2).says("would replace");
    shell(&desk, r#""$0" opt - -o lookup.ll < lookup.ll"#).exits(2).says("would replace");
    assert_eq!(desk.read("lookup.ll"), kernel);
    assert!(!desk.path("ran").exists());
}

#[test]
fn launch_files_and_their_data_are_inputs() {
    let desk = Desk::new();
    let data = [7; 4096];
    desk.write("out/arg1.bin", data);
    let launch = desk.read("lookup.toml");
    desk.write("l.toml", launch.replace("fill = \"iota\"", "file = \"out/arg1.bin\""));
    let arg = r#"'{ buffer = "i32", file = "out/arg1.bin" }'"#;
    for line in [
        "report lookup.ll --launch l.toml -o l.toml",
        "report lookup.ll --launch l.toml -o out/arg1.bin",
        "run lookup.ll --launch l.toml --dump out",
        &format!("run lookup.ll --grid 64 --workgroup 64 --arg 0={arg} --arg 1={arg} --dump out"),
    ] {
        assert_eq!(desk.run(line).exits(2).says("would replace").out, "");
    }
    assert_eq!(fs::read(desk.path("out/arg1.bin")).unwrap(), data);
    assert!(!desk.path("out/arg0.bin").exists());
    // A dump may lie beside its inputs, and replace an earlier dump.
    for _ in 0..2 {
        desk.run("run lookup.ll --launch l.toml --dump .").exits(0);
    }
}

#[test]
fn a_bad_path_is_refused_ahead_of_the_work() {
    let desk = Desk::new();
    symlink("cycle", desk.path("cycle")).unwrap();
    let before = names(&desk);
    for output in ["absent/x", "divide.ll/x", ".", "new/", "cycle", "/proc/x"] {
        for command in ["opt", "report"] {
            let line = format!("{command} lookup.ll {TELLTALE} -o {output}");
            desk.run(&line).exits(2).says(&format!("cannot write {output}"));
        }
    }
    for folder in ["divide.ll", "divide.ll/x", "/proc", "/proc/x/y"] {
        for option in ["reduce -o", "check --save-witness"] {
            let line = format!("{option} {folder} lookup.ll {TELLTALE}");
            desk.run(&line).exits(2).says("cannot create");
        }
    }
    assert_eq!(names(&desk), before);
}

#[test]
fn a_write_that_fails_leaves_what_was_there() {
    let desk = Desk::new();
    desk.write("old.ll", "old");
    let before = names(&desk);
    for output in ["old.ll", "new.ll"] {
        let script = format!(r#"ulimit -f 1; exec "$0" opt lookup.ll -o {output}"#);
        shell(&desk, &script).exits(2).says("File too large");
    }
    assert_eq!(desk.read("old.ll"), "old");
    assert_eq!(names(&desk), before);
}

#[test]
fn links_streams_and_permissions_are_as_with_a_plain_write() {
    let desk = Desk::new();
    let module = desk.run("opt lookup.ll").exits(0).out;
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    symlink("target.ll", desk.path("link")).unwrap();
    shell(&desk, r#"umask 027; "$0" opt lookup.ll -o link"#).exits(0);
    assert_eq!(mode("target.ll"), 0o640);
    desk.write("target.ll", "old");
    fs::set_permissions(desk.path("target.ll"), Permissions::from_mode(0o604)).unwrap();
    desk.run("opt lookup.ll -o link").exits(0);
    assert!(desk.path("link").is_symlink());
    assert_eq!((desk.read("target.ll"), mode("target.ll")), (module.clone(), 0o604));

    assert_eq!(desk.run("opt lookup.ll -o /dev/stdout").exits(0).out, module);
    assert_eq!(desk.run("opt lookup.ll -o /dev/null").exits(0).out, "");
    let through_fifo = r#"mkfifo fifo; "$0" opt lookup.ll -o fifo & cat fifo; wait"#;
    assert_eq!(shell(&desk, through_fifo).out, module);
    shell(&desk, r#"{ echo a; "$0" opt lookup.ll -o /dev/stdout; echo z; } >> all"#).exits(0);
    assert_eq!(desk.read("all"), format!("a\n{module}z\n"));
}

#[test]
fn a_compilers_output_is_held_to_the_limit_for_files() {
    let desk = Desk::new();
    // The file is sparse. The second compiler would go on until its time is up.
    desk.write("ends", "truncate -s 1500M /dev/stdout");
    desk.write("stays", "truncate -s 1500M /dev/stdout; sleep 600");
    for compiler in ["ends", "stays"] {
        let script =
            format!(r#"ulimit -v 1000000; exec "$0" -j 1 check lookup.ll --cmd 'sh {compiler}'"#);
        shell(&desk, &script).exits(2).says("larger than the limit of 256 MiB");
    }
}
