//! HIP and OpenCL source, the kernel's own faults, and source lines.

use amdsim_testing::repository;
use serde_json::{Value, json};

use crate::support::Desk;

const ONE_WAVE: &str = "grid = [64]\nworkgroup = [64]\n";

/// A desk with the source files, and `wave.toml`: one wave on a buffer of `count` ints.
pub fn desk(count: usize) -> Desk {
    let desk = Desk::new();
    desk.copy("cli/tests/files/source", "");
    desk.write("wave.toml", format!("{ONE_WAVE}args = [{{ buffer = \"i32\", count = {count} }}]"));
    desk
}

/// The number of the first line of `file` that holds `text`.
fn line_with(desk: &Desk, file: &str, text: &str) -> usize {
    desk.read(file).lines().position(|line| line.contains(text)).expect(text) + 1
}

/// A matrix of 20 × 20 floats, as NumPy saves it.
pub fn matrix(element: fn(u16) -> f32) -> Vec<u8> {
    let header =
        format!("{:117}\n", "{'descr': '<f4', 'fortran_order': False, 'shape': (20, 20), }");
    let data = (0..400).flat_map(|index| element(index).to_le_bytes());
    b"\x93NUMPY\x01\x00\x76\x00".iter().copied().chain(header.bytes()).chain(data).collect()
}

/// The result of `check` on the tiled product with `flags`, whose exit code must be `code`.
fn check_product(desk: &Desk, flags: &str, code: i32) -> Value {
    desk.write("a.npy", matrix(f32::from));
    desk.write("b.npy", matrix(|index| f32::from(index % 7) - 2.5));
    let args = r#"{ file = "a.npy" }, { file = "b.npy" }, { buffer = "f32", count = 400 }, { value = 20 }"#;
    desk.write(
        "npy.toml",
        format!("kernel = \"product\"\ngrid = [32, 32]\nworkgroup = [16, 16]\nargs = [{args}]"),
    );
    let command =
        format!("check product.hip --clang clang-22 --launch npy.toml --format json -- {flags}");
    desk.run(&command).exits(code).result()
}

#[test]
#[ignore = "needs clang-22"]
fn a_sound_product_is_equivalent_in_machine_code() {
    let result = check_product(&Desk::new(), "", 0);
    assert_eq!([&result["verdict"], &result["stage"]], ["equivalent", "machine"]);
    assert_eq!(result["own_faults"], json!([]));
}

#[test]
#[ignore = "needs clang-22"]
fn each_mistake_in_a_product_is_named_at_its_line() {
    let desk = Desk::new();
    for (flag, kind, text, message) in [
        ("-DNO_BARRIER", "race", "    a_tile[y][x] = row", "races with a read"),
        ("-DPAST_THE_END", "out-of-bounds", "column < n ? b[", "1600 bytes"),
        ("-DUNSET_TILE", "undef-value", "sum += ", "LDS"),
        ("-DUNSET_SUM", "undef-value", "sum += ", "private memory"),
    ] {
        let result = check_product(&desk, flag, 3);
        let fault = &result["own_faults"][0];
        assert_eq!([&result["kind"], &fault["kind"]], ["kernel-undefined", kind], "{flag}");
        assert_eq!(fault["at"]["source"]["line"], line_with(&desk, "product.hip", text), "{flag}");
        assert!(fault["message"].as_str().unwrap().contains(message), "{fault}");
    }
}

#[test]
#[ignore = "needs clang-22"]
fn other_mistakes_are_named_in_the_users_file() {
    let desk = desk(64);
    for (line, text) in (1..).zip(desk.read("mistakes.hip").lines()) {
        let Some((kernel, kind)) = text.split_once("; // ").and_then(|(_, it)| it.split_once(": "))
        else {
            continue;
        };
        let command =
            format!("check mistakes.hip --clang clang-22 --launch wave.toml --kernel {kernel}");
        let place = format!("--> mistakes.hip:{line}:");
        desk.run(&command).exits(3).says(&format!("error[{kind}]: {kernel} itself")).says(&place);
    }
    desk.run("run mistakes.hip --clang clang-22 --launch wave.toml --kernel second_atomic")
        .exits(1)
        .says("error[out-of-bounds]")
        .says("= stack: atomicAdd at <amdsim>/hip/device_functions.h");
    desk.run("run mistakes.hip --clang clang-22 --launch wave.toml --kernel overflows")
        .says("an output is poison, which comes of an integer overflow");
}

#[test]
#[ignore = "needs clang-22"]
fn an_uninitialised_read_is_pointed_out_with_no_launch() {
    let desk = Desk::new();
    desk.write("k.cl", "kernel void k(global int *out) { local int row[64]; *out = row[3]; }");
    desk.run("check k.cl --clang clang-22 --effort 0.05")
        .exits(3)
        .says("@k may itself be at fault")
        .says("LDS");
}

#[test]
#[ignore = "needs clang-22"]
fn the_header_gives_lanes_what_hip_says() {
    let desk = desk(512);
    desk.run("run language.hip --clang clang-22 --launch wave.toml --kernel lanes --dump out")
        .exits(0);
    let bytes = std::fs::read(desk.path("out/arg0.bin")).unwrap();
    let found: Vec<_> = bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect();
    let expected = (0..64).flat_map(|lane| {
        let up = if lane % 8 >= 2 { lane - 2 } else { lane };
        let down = if lane % 8 < 6 { lane + 2 } else { lane };
        // A lane may read from an earlier segment, but not from a later one.
        let across = if lane & 8 != 0 { lane ^ 9 } else { lane };
        [lane / 8 * 8 + 3, up, down, across, 22, 5, 1, 1]
    });
    assert_eq!(found, expected.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs clang-22"]
fn each_kernel_of_a_file_with_host_code_is_checked() {
    let desk = desk(0);
    desk.write("my kernels/größe.hip", desk.read("language.hip").replace('\n', "\r\n"));
    let command = "check 'my kernels' --clang clang-22 --mcpu gfx1100 --effort 0.05";
    let ran = desk
        .run(command)
        .exits(0)
        .says("in machine code")
        .says("demo::total<int>")
        .says("3 equivalent");
    assert!(!ran.out.contains("at fault"), "{}", ran.out);
}

#[test]
#[ignore = "needs clang-22 and its llc"]
fn a_fault_of_clang_is_put_down_to_its_pass() {
    let desk = desk(64);
    desk.run("check divide.cl --clang clang-22")
        .exits(1)
        .says("wrong-value by amdgpu-codegenprepare");

    desk.write("k.cl", "kernel void k(global int *out) { out[get_local_id(0)] = 42; }");
    let mut command = desk.command("check k.cl --launch wave.toml --clang");
    command.arg(repository("cli/tests/files/source/breaking-clang"));
    crate::support::Ran::of(&mut command).exits(1).says("-opt-bisect-limit=19 and wrong with 20");
}

#[test]
#[ignore = "needs clang-22"]
fn clang_gets_the_flags_and_speaks_for_itself() {
    let desk = desk(64);
    desk.write("k.cl", "kernel void k(global int *out) { out[get_local_id(0)] = VALUE; }");
    let command = "check pass=attributor k.cl --clang clang-22 --launch wave.toml";
    desk.run(command).exits(2).says("k.cl:1:57: error: use of undeclared identifier 'VALUE'");
    desk.run(&format!("{command} -- -DVALUE=1")).exits(0).says("k.cl: attributor");
}

#[test]
fn source_without_clang_is_told_what_it_needs() {
    for command in [
        "check product.hip",
        "run divide.cl",
        "report product.hip",
        "check pass=attributor divide.cl",
    ] {
        Desk::new().run(command).exits(2).says("--clang clang-22");
    }
}

#[test]
fn the_faults_of_ir_on_a_given_launch_come_first() {
    let desk = desk(64);
    desk.write("costs.cl", "\n".repeat(8) + "  put(out);\n");
    let ran = desk.run("check costs.ll costs.ll --launch wave.toml").exits(3);
    assert!(ran.out.starts_with("error[out-of-bounds]: costs itself is at fault"), "{}", ran.out);
    ran.says("9 | put(out);").says("stack: put at helper.h:2:5 costs at costs.cl:9:3");
}

#[test]
fn a_claim_that_changes_no_value_is_offered_allow() {
    let desk = desk(64);
    let body = "%at = getelementptr i8, ptr addrspace(1) %out, i32 4\n store i32 1, ptr addrspace(1) %at, align 8";
    desk.write(
        "k.ll",
        format!("define amdgpu_kernel void @k(ptr addrspace(1) %out) {{\n{body}\nret void\n}}"),
    );
    for (command, code) in [("run k.ll", 1), ("check k.ll k.ll", 3)] {
        desk.run(&format!("{command} --launch wave.toml")).exits(code).says("--allow misaligned");
        desk.run(&format!("{command} --launch wave.toml --allow misaligned")).exits(0);
    }
}

#[test]
fn costs_are_put_on_the_lines_of_the_users_file() {
    let desk = desk(2048);
    desk.write("costs.cl", "\n".repeat(8) + "  put(<out>);\n");
    let report = |format: &str| {
        desk.run(&format!("report costs.ll --launch wave.toml --format {format}")).exits(0)
    };
    let fields = ["line", "global_transactions", "lds_bank_conflicts", "lane_utilisation"];
    let figures = |line: &Value| json!(fields.map(|field| &line[field]));
    let lines: Vec<_> =
        report("json").result()["lines"].as_array().unwrap().iter().map(figures).collect();
    assert_eq!(json!(lines), json!([[9, 64, 0, 1.0], [10, 0, 62, 1.0], [12, 16, 0, 0.25]]));
    report("text").says("9 3 100% 64 6% put(<out>);").says("costs would have to give up");
    report("html").says("put(&lt;out&gt;);");
}
