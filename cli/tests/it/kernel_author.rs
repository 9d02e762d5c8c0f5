//! What `amdsim run` tells a kernel's author: printing, collectives, unknown calls and
//! uninitialised values.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, Ran};

const OPENCL: &str = "-target amdgcn-amd-amdhsa -mcpu=gfx90a -cl-std=CL2.0";
const HIP: &str = "-x hip --offload-arch=gfx90a --cuda-device-only -nogpuinc";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("cli/tests/files/run", "");
    desk
}

/// Runs a kernel of `small.ll` on one work-item in each of `groups` groups.
fn small(desk: &Desk, kernel: &str, groups: u32, options: &str) -> Ran {
    let launch =
        format!("--grid {groups} --workgroup 1 --arg 'out={{ buffer = \"i32\", count = 2 }}'");
    desk.run(&format!("run small.ll --kernel {kernel} {launch} {options}"))
}

fn printed(json: &Value) -> String {
    json["printed"].as_array().unwrap().iter().map(|each| each["text"].as_str().unwrap()).collect()
}

/// Compiles `source` to `out.ll`. `LIBRARIES` among the `flags` links in ROCm's.
fn compile(desk: &Desk, language: &str, source: &str, flags: &str) {
    let names = "opencl ockl ocml oclc_isa_version_90a oclc_abi_version_500 oclc_wavefrontsize64_on \
        oclc_finite_only_off oclc_daz_opt_off oclc_unsafe_math_off";
    let folder = format!("/usr/lib/{}-linux-gnu/amdgcn/bitcode", std::env::consts::ARCH);
    let link = |name| format!("-Xclang -mlink-builtin-bitcode -Xclang {folder}/{name}.bc ");
    let flags = flags.replace("LIBRARIES", &names.split(' ').map(link).collect::<String>());
    let line = format!("{language} -nogpulib -w -S -emit-llvm {flags} {source} -o out.ll");
    Ran::of(desk.program("clang-22").args(line.split_whitespace())).exits(0);
}

#[test]
fn all_lanes_must_reach_a_barrier_ahead_of_an_atomic_intrinsic() {
    desk().run("run barrier-then-ds-fadd.ll").exits(1).says("divergent-barrier");
}

#[test]
fn a_plain_store_races_with_atomics() {
    let command = "run reset-then-count.ll --launch reset-then-count.toml --races";
    desk().run(command).exits(1).says("races with a write").says("store i32 0");
}

#[test]
fn printf_prints() {
    let ran = desk().run("run author.ll --launch author.toml --kernel prints").exits(0);
    assert!(ran.out.contains("\nitem 0 holds 0\nitem 1 holds 1\n\n"), "{}", ran.out);
}

#[test]
fn the_order_of_printing_does_not_depend_on_threads() {
    let json = small(&desk(), "prints_group", 300, "-j 4 --format json").exits(0).json();
    assert_eq!(printed(&json), (0..300).map(|group| format!("{group}\n")).collect::<String>());
}

#[test]
fn output_past_the_limit_is_counted() {
    let fitting = (16 << 20) / 4001;
    small(&desk(), "prints_much", fitting + 7, "").exits(0).says("leaves out 7 messages");
}

#[test]
fn an_assertion_in_a_loop_with_a_barrier_is_named() {
    let command = "run small.ll --kernel asserts_in_a_loop --grid 4 --workgroup 4";
    desk().run(command).exits(1).says("error[trap]: assertion `odd` failed").says("lane 1");
}

#[test]
fn a_scan_scans() {
    let desk = desk();
    desk.run("run author.ll --launch author.toml --kernel scans --races --dump out").exits(0);
    let sums: Vec<_> = (0..256u32).flat_map(|last| (last * (last + 1) / 2).to_le_bytes()).collect();
    assert_eq!(fs::read(desk.path("out/arg1.bin")).unwrap(), sums);
}

#[test]
fn an_unknown_call_is_never_silent() {
    let desk = desk();
    small(&desk, "unknown", 1, "").exits(3).says("@elsewhere").says("--allow-unknown-calls");
    for option in ["--allow-unknown-calls", "--lenient"] {
        small(&desk, "unknown", 8, option).exits(0).says("warning[unknown-call]: @elsewhere");
    }
}

#[test]
fn uninitialised_lds_is_named_with_the_line_of_its_read() {
    let desk = desk();
    let command = "run author.ll --launch author.toml --kernel never_clears";
    desk.run(command).exits(0).says("out[0] is uninitialised").says("author.cl:17:13");
    let output = desk.run(&format!("{command} --format json")).json()["uninitialised"][0].take();
    assert_eq!([&output["count"], &output["read"]["at"]["source"]["column"]], [1, 13]);
}

#[test]
fn the_read_that_is_named_is_one_that_the_output_depends_on() {
    let desk = desk();
    for (kernel, element, read) in [
        ("literal", "out[1]", "%more = add"),
        ("second", "out[0]", "%second = load"),
        ("forgotten_field", "out[1]", "call void @llvm.memcpy"),
    ] {
        let output =
            small(&desk, kernel, 1, "--format json").exits(0).json()["uninitialised"][0].take();
        assert_eq!(output["element"], element, "{kernel}");
        assert!(output["read"]["at"]["text"].as_str().unwrap().starts_with(read), "{output}");
    }
    small(&desk, "branches", 1, "").exits(1).says("undef-use").says("%flag = load");
}

#[test]
fn padding_and_unspecified_inputs_are_not_uninitialised() {
    let desk = desk();
    for kernel in ["padding", "unspecified"] {
        let json = small(&desk, kernel, 1, "--format json").exits(0).json();
        assert_eq!(json["uninitialised"], serde_json::json!([]), "{kernel}");
    }
}

#[test]
fn an_uninitialised_output_is_wrong_whatever_it_holds() {
    let desk = desk();
    desk.write("zeros.bin", [0; 8]);
    small(&desk, "second", 1, "--expect out=zeros.bin")
        .exits(1)
        .says("out[0] is uninitialised, where 0");
}

#[test]
#[ignore = "needs clang-22 and rocm-device-libs"]
fn opencl_prints_what_pocl_does() {
    let desk = desk();
    for flags in ["-O0", "-O2", "-O2 -Xclang -disable-llvm-passes", "-O0 LIBRARIES"] {
        compile(&desk, OPENCL, "formats.cl", flags);
        let json = desk.run("run out.ll --launch formats.toml --format json").exits(0).json();
        assert_eq!(printed(&json), desk.read("formats.txt"), "{flags}");
    }
}

#[test]
#[ignore = "needs clang-22"]
fn the_form_of_a_printf_is_no_difference() {
    let desk = desk();
    compile(&desk, OPENCL, "formats.cl", "-O2 -Xclang -disable-llvm-passes");
    desk.write("before.ll", desk.read("out.ll"));
    compile(&desk, OPENCL, "formats.cl", "-O2");
    desk.run("check before.ll out.ll --launch formats.toml --kernel formats").exits(0);
}

#[test]
#[ignore = "needs clang-22 and llc-22"]
fn lanes_of_machine_code_print_strings_that_lie_side_by_side() {
    let desk = desk();
    desk.write("two.toml", desk.read("formats.toml").replace("= [1]", "= [2]"));
    compile(&desk, HIP, "prints.hip", "-O2");
    Ran::of(desk.program("llc-22").args(["-mcpu=gfx90a", "out.ll"])).exits(0);
    let command = "run out.s --signature out.ll --kernel prints --launch two.toml --format json";
    assert_eq!(printed(&desk.run(command).exits(0).json()), desk.read("prints.txt"));
}

#[test]
#[ignore = "needs clang-22 and rocm-device-libs"]
fn hip_prints_what_c_does_and_names_a_failed_assertion() {
    let desk = desk();
    desk.write("two.toml", desk.read("formats.toml").replace("= [1]", "= [2]"));
    for level in ["-O0", "-O2", "-O0 LIBRARIES", "-O2 LIBRARIES"] {
        for kind in ["hostcall", "buffered"] {
            compile(&desk, HIP, "prints.hip", &format!("{level} -mprintf-kind={kind}"));
            let run =
                |rest| desk.run(&format!("run out.ll --launch two.toml --races --kernel {rest}"));
            let json = run("prints --format json").exits(0).json();
            assert_eq!(printed(&json), desk.read("prints.txt"), "{level} {kind}");
            run("asserts").exits(1).says("assertion `in[item] != -2` failed at prints.hip:36");
            run("reports").exits(1).says("message: line 41: Device-side assertion failed.");
        }
    }
}

#[test]
#[ignore = "needs clang-22 and rocm-device-libs"]
fn collectives_give_what_the_device_library_computes() {
    let desk = desk();
    compile(&desk, OPENCL, "collectives.cl", "-O2 LIBRARIES");
    desk.write("linked.ll", desk.read("out.ll"));
    compile(&desk, OPENCL, "collectives.cl", "-O2");
    let values: Vec<_> = (0..320).map(|index| (index * 7919) % 601 - 300).collect();
    let args =
        format!("[{{ buffer = 'i16', values = {values:?} }}, {{ buffer = 'i64', count = 3840 }}]");
    desk.write("launch.toml", format!("grid = [40, 8]\nworkgroup = [20, 8]\nargs = {args}"));
    for ty in ["int", "uint", "long", "ulong", "float", "double"] {
        let [library, model] = ["linked.ll", "out.ll"].map(|file| {
            desk.run(&format!("run {file} --kernel of_{ty} --launch launch.toml --dump out"))
                .exits(0);
            fs::read(desk.path("out/arg1.bin")).unwrap()
        });
        assert!(library == model, "{ty}");
    }
}

#[test]
#[ignore = "needs clang-22"]
fn uninitialised_values_of_a_source_program_are_found_and_its_padding_is_not() {
    let desk = desk();
    let source = desk.read("uninitialised.hip");
    let kernels = source.lines().filter_map(|line| line.strip_prefix("KERNEL(")?.split(')').next());
    for level in ["-O0", "-O2"] {
        compile(&desk, HIP, "uninitialised.hip", &format!("-g {level}"));
        // The optimiser makes the array a vector, and chooses zeros for it.
        for kernel in kernels.clone().filter(|&kernel| (level, kernel) != ("-O2", "bad_array")) {
            let command =
                format!("run out.ll --launch author.toml --kernel {kernel} --format json");
            let json = desk.run(&command).exits(0).json();
            let found = json["uninitialised"][0]["read"]["at"]["source"]["line"].as_u64();
            let marked =
                source.lines().position(|line| line.ends_with(&format!("read in {kernel}")));
            assert_eq!(found, marked.map(|index| index as u64 + 1), "{kernel} at {level}");
        }
    }
}
