//! `amdsim run` with `.npy` files, expected outputs and dumps.

use std::fs;

use crate::support::{Desk, Ran};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("cli/tests/files/run/arrays", "");
    desk
}

/// Runs `kernel` on 6 work-items, with `rest` in its launch file.
fn launch(desk: &Desk, kernel: &str, rest: &str, options: &str) -> Ran {
    desk.write("launch.toml", format!("grid = [6]\nworkgroup = [6]\n{rest}"));
    desk.run(&format!("run kernels.ll --kernel {kernel} --launch launch.toml {options}"))
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

#[test]
fn an_array_is_the_same_however_it_was_saved() {
    let desk = desk();
    let expected: Vec<_> = (1..=6u8).flat_map(|value| f32::from(value).to_le_bytes()).collect();
    fs::copy(desk.path("f32.npy"), desk.path("ÜBER.NPY")).unwrap();
    for name in ["f32.npy", "fortran.npy", "big-endian.npy", "version-2.npy", "ÜBER.NPY"] {
        for entry in ["'NAME'", "{ file = 'NAME' }", "{ buffer = 'f32', count = 6, file = 'NAME' }"]
        {
            let args = format!("args = [{}]", entry.replace("NAME", name));
            launch(&desk, "idle", &args, "--dump out").exits(0);
            assert_eq!(bytes(&desk, "out/arg0.bin"), expected, "{args}");
        }
    }
}

#[test]
fn a_dump_has_the_type_and_the_shape_of_the_input() {
    let desk = desk();
    for (name, dtype, size) in [("f16", "<f2", 12), ("bool", "|b1", 6), ("f64", "<f8", 48)] {
        launch(&desk, "idle", &format!("args = ['{name}.npy']"), "--dump out").exits(0);
        let saved = bytes(&desk, &format!("{name}.npy"));
        let dumped = bytes(&desk, "out/arg0.npy");
        let (header, data) = dumped.split_at(dumped.len() - size);
        assert_eq!(data, &saved[saved.len() - size..]);
        let header = String::from_utf8_lossy(header).replace(' ', "");
        assert!(header.contains(dtype) && header.contains("(2,3"), "{header}");
    }
}

#[test]
fn an_array_that_cannot_serve_gets_its_reason() {
    let desk = desk();
    let whole = bytes(&desk, "f32.npy");
    desk.write("short.npy", &whole[..whole.len() - 1]);
    desk.write("cut.npy", &whole[..20]);
    desk.write("text.npy", "1 2 3");
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (4294967296, 4294967296)}\n";
    desk.write("huge.npy", [&whole[..8], &[header.len() as u8, 0], header.as_bytes()].concat());
    for (entry, reason) in [
        ("'complex.npy'", "complex numbers"),
        ("'records.npy'", "holds records"),
        ("'short.npy'", "promises 24 bytes of data, but it has 23"),
        ("'cut.npy'", "ends within its header"),
        ("'text.npy'", "does not start as a .npy file"),
        ("'huge.npy'", "too many elements"),
        ("'all.npz'", "is an archive"),
        ("'f64.npy'", "holds f64, but the kernel takes f32"),
        ("{ buffer = 'i32', file = 'f32.npy' }", "`buffer` is i32, but f32.npy holds f32"),
        ("{ count = 12, file = 'f32.npy' }", "`count` is 12, but f32.npy has 6 elements"),
        ("{ file = 'f32.npy', expect = [1] }", "1 values are expected of 6 elements"),
        ("{ expect = 'f32.npy', atol = -1 }", "a number from 0 up"),
    ] {
        let args = format!("args = [{entry}, 'f32.npy', 1]");
        launch(&desk, "divide", &args, "").exits(2).says(reason).says("launch.toml:3:");
    }
}

#[test]
fn every_buffer_and_variable_is_dumped() {
    let desk = desk();
    let rest = "args = [[7, { into = '../behind' }], { buffer = 'i32', count = 1 }]
        buffers = [
          { name = '../behind', buffer = 'i32', count = 2 },
          { name = 'far', buffer = 'i32', count = 1, part_of = { into = 1, offset = 4294967296 } },
        ]
        variables = [{ name = 'calls', buffer = 'i32', expect = [52] }]";
    launch(&desk, "scatter", rest, "--dump out").exits(0).says("1 output as expected");
    assert_eq!(bytes(&desk, "out/buffer-.._behind.bin"), [7, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(bytes(&desk, "out/buffer-far.bin"), [9, 0, 0, 0]);
    assert!(bytes(&desk, "out/variable-calls.npy").ends_with(&[52, 0, 0, 0]));
}

#[test]
fn a_wrong_output_names_its_element_its_values_and_its_store() {
    let desk = desk();
    let args = |by| format!("args = ['f32.npy', {{ expect = 'thirds.npy' }}, {by}]");
    launch(&desk, "divide", &args(3.0), "").exits(0).says("1 output as expected");
    launch(&desk, "divide", &format!("rtol = 0.26\n{}", args(4.0)), "").exits(0);
    launch(&desk, "divide", &format!("rtol = 0.24\n{}", args(4.0)), "").exits(1);

    let rest = format!("atol = 0.3\n{}", args(4.0));
    launch(&desk, "divide", &rest, "")
        .exits(1)
        .says("out[1, 0] is 1.0, where 1.3333333333333333 is expected; 3 of 6 elements differ")
        .says("store float %quotient");
    let json = launch(&desk, "divide", &rest, "--format json").exits(1).json();
    assert_eq!(json["status"], "mismatch");
    let mismatch = &json["mismatches"][0];
    assert_eq!([&mismatch["index"], &mismatch["count"], &mismatch["total"]], [3, 3, 6]);
    assert_eq!(mismatch["largest_error"], 0.5);
    assert_eq!(mismatch["store"]["work_item"]["lane"], 3);
}

#[test]
fn no_tolerance_covers_a_nan_or_an_element_that_was_never_stored() {
    let desk = desk();
    let rest = "atol = 1e30\nargs = ['f32.npy', { expect = 'f32.npy' }, nan]";
    launch(&desk, "divide", rest, "").exits(1).says("is NaN, where 1.0 is expected");
    launch(&desk, "idle", "args = [{ expect = 'f32.npy' }]", "")
        .exits(1)
        .says("never stores to data[0, 0]");
}

#[test]
fn options_stand_in_for_a_launch_file() {
    let desk = desk();
    let run = |more: &str| {
        let start = "run kernels.ll --kernel divide --grid 6 --workgroup 6 --arg in=fortran.npy";
        desk.run(&format!("{start} --expect out=thirds.npy {more}"))
    };
    run("--arg by=3").exits(0).says("1 output as expected");
    run("--arg 2=4 --arg 'out={ buffer = \"f32\", count = 6 }' --atol 0.3").exits(1).says("3 of 6");
    run("").exits(2).says("--arg by=VALUE");
    run("--arg bye=3").exits(2).says("the kernel takes (in, out, by)");
}

#[test]
fn check_takes_the_same_launch_file() {
    let desk = desk();
    launch(&desk, "divide", "args = ['f32.npy', { expect = 'thirds.npy' }, 3]", "").exits(0);
    desk.write("after.ll", desk.read("kernels.ll").replace("fdiv", "fmul"));
    let command = "check kernels.ll after.ll --kernel divide --launch launch.toml";
    desk.run(command).exits(1).says("holds 3.0");
}
