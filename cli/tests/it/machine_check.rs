//! `amdsim check` of IR against machine code, and `pipeline=llc`.

use crate::support::{Desk, Ran};

const PAIR: &str = "check lookup.ll lookup.s";
const LLC: &str = "check pipeline=llc --llc llc-22";
const HSA: &str = "target triple = \"amdgcn-amd-amdhsa\"\n";

/// A desk on which `old` has become `new` in `lookup.s`.
fn with_edit(old: &str, new: &str) -> Desk {
    let desk = Desk::new();
    let text = desk.read("lookup.s");
    assert!(text.contains(old), "{old}");
    desk.write("lookup.s", text.replacen(old, new, 1));
    desk
}

#[test]
fn every_format_says_that_machine_code_was_checked() {
    let desk = Desk::new();
    let result = desk.run(&format!("{PAIR} --format json")).exits(0).result();
    assert_eq!([&result["verdict"], &result["stage"]], ["equivalent", "machine"]);
    desk.run(PAIR).exits(0).says("in machine code");
    for (format, word) in
        [("markdown", "machine code"), ("html", "machine code"), ("csv", "machine")]
    {
        let report = format!("report lookup.ll lookup.s --effort 0.1 --format {format}");
        desk.run(&report).exits(0).says(word);
    }
    let result = desk.run("check pass=promote-alloca lookup.ll --format json").exits(0).result();
    assert_eq!(result["stage"], "ir");
}

#[test]
fn a_finding_has_the_instruction_its_registers_and_a_witness_that_replays() {
    let desk = with_edit("v_and_b32_e32 v1, 3, v4", "v_and_b32_e32 v1, 1, v4");
    let result = desk.run(&format!("{PAIR} --save-witness found --format json")).exits(1).result();
    let finding = &result["finding"];
    assert!(finding["before"]["text"].as_str().unwrap().starts_with("store i32 %result"));
    assert!(finding["after"]["text"].as_str().unwrap().starts_with("global_store_dword"));
    assert_eq!(finding["after"]["registers"][1]["name"], "v4");
    assert!(!finding["message"].as_str().unwrap().contains("nothing set"));

    let replay =
        "check found/lookup/before.ll found/lookup/after.s --launch found/lookup/launch.toml";
    let again = desk.run(&format!("{replay} --format json")).exits(1).result();
    assert_eq!(again["finding"]["difference"], finding["difference"]);
}

#[test]
fn a_value_from_a_register_that_nothing_set_is_said_to_be_one() {
    let desk = with_edit("v_add_u32_e32 v1, v1, v4", "v_add_u32_e32 v1, s11, v1");
    desk.run(PAIR).exits(1).says("nothing set");
}

#[test]
fn a_missing_wait_changes_no_value_and_can_be_allowed() {
    let desk = with_edit("s_waitcnt vmcnt(0)", "");
    desk.run(PAIR).exits(1).says("missing-wait").says("global_load_dword v4");
    desk.run(&format!("{PAIR} --allow missing-wait")).exits(0).says("missing-wait");
    desk.run("run lookup.s --launch lookup.toml").exits(1).says("missing-wait");
}

#[test]
fn what_cannot_be_run_is_inconclusive() {
    with_edit("s_endpgm", "s_imagined").run(PAIR).exits(3).says("s_imagined");
    let desk = Desk::new();
    desk.write("more.ll", desk.read("lookup.ll") + "define i32 @same(i32 %x) {\n ret i32 %x\n}\n");
    let ran = desk.run("check more.ll lookup.s --kernel same --format json").exits(3);
    assert_eq!(ran.result()["kind"], "no-entry-point");
    desk.run("check lookup.s lookup.ll").exits(2).says("lookup.s");
    desk.run("check pipeline=llc lookup.ll").exits(2).says("--llc");
}

#[test]
#[ignore = "needs llc-22"]
fn the_first_bad_pass_is_named() {
    for (case, flags, pass) in [
        ("clamp-fold-drops-abs", "--mcpu gfx90a", "si-fold-operands"),
        ("lds-dma-counted-in-lgkmcnt", "--mcpu gfx942", "si-insert-waitcnts"),
    ] {
        let desk = Desk::new();
        desk.copy(&format!("check/tests/machine/{case}/before.ll"), "");
        let result = desk.run(&format!("{LLC} before.ll {flags} --format json")).exits(1).result();
        assert_eq!([&result["pass"], &result["stage"]], [pass, "machine"]);
        desk.run(&format!("check pipeline=codegen --llc llc-22 before.ll {flags}")).says("in IR");
    }
    let result = Desk::new().run(&format!("{LLC} divide.ll --format json")).exits(1).result();
    assert_eq!([&result["pass"], &result["stage"]], ["amdgpu-codegenprepare", "ir"]);
}

#[test]
#[ignore = "needs llc-22"]
fn functions_and_library_calls_run_with_and_without_an_os() {
    let desk = Desk::new();
    let functions = r#"
declare float @__ocml_fmax_f32(float, float)
declare i64 @_Z13get_global_idj(i32)
define { i8, <2 x double> } @pair(i8 signext %a, i32 inreg %b, <2 x double> %c) {
  %narrow = trunc i32 %b to i8
  %sum = add i8 %a, %narrow
  %first = insertvalue { i8, <2 x double> } poison, i8 %sum, 0
  %both = insertvalue { i8, <2 x double> } %first, <2 x double> %c, 1
  ret { i8, <2 x double> } %both
}
define amdgpu_kernel void @library(ptr addrspace(1) %data, float %least) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr float, ptr addrspace(1) %data, i64 %id
  %old = load float, ptr addrspace(1) %at
  %new = call float @__ocml_fmax_f32(float %old, float %least)
  store float %new, ptr addrspace(1) %at
  ret void
}
"#;
    desk.write("k.ll", functions);
    for flags in ["--mcpu gfx1100", "--mcpu gfx942 -- -O0", "--mcpu gfx1201 --mtriple amdgcn--"] {
        let json =
            desk.run(&format!("{LLC} k.ll --effort 0.2 --format json {flags}")).exits(0).json();
        for result in [&json["results"][0], &json["results"][1]] {
            assert_eq!(
                [&result["verdict"], &result["stage"]],
                ["equivalent", "machine"],
                "{flags}"
            );
        }
    }
    desk.run(&format!("{LLC} k.ll --kernel pair --mcpu gfx90a")).exits(3).says("inreg");
}

#[test]
#[ignore = "needs llc-22"]
fn what_llc_may_do_is_no_miscompile() {
    let desk = Desk::new();
    desk.copy("cli/tests/files/right-in-llc.ll", "");
    let json = desk
        .run(&format!("{LLC} right-in-llc.ll --mcpu gfx942 --effort 0.3 --format json"))
        .exits(3)
        .json();
    let verdicts = json["results"].as_array().unwrap().iter().map(|result| &result["verdict"]);
    assert!(
        verdicts.eq(&[
            "equivalent",
            "equivalent",
            "equivalent",
            "equivalent",
            "equivalent",
            "inconclusive",
            "inconclusive"
        ]),
        "{json:#}"
    );
}

#[test]
#[ignore = "needs llc-22"]
fn a_fence_asks_for_a_wait_ahead_of_its_barrier() {
    let desk = Desk::new();
    let kernel = r#"@row = addrspace(3) global [1024 x i32] poison
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(3) @row, i32 %id
  store i32 7, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %first = load i32, ptr addrspace(3) @row
  store i32 %first, ptr addrspace(1) %out
  ret void
}"#;
    desk.write("k.ll", format!("{HSA}{kernel}"));
    Ran::of(desk.program("llc-22").args(["-mcpu=gfx942", "k.ll"])).exits(0);
    desk.run("check k.ll k.s --effort 0.1").exits(0);
    desk.write(
        "k.s",
        desk.read("k.s").replace("\ts_waitcnt lgkmcnt(0)\n\ts_barrier", "\ts_barrier"),
    );
    desk.run("check k.ll k.s --effort 0.1").exits(1).says("the fence ahead of this barrier");
}

#[test]
#[ignore = "needs llc-22"]
fn every_input_of_a_small_function_is_tried() {
    let desk = Desk::new();
    desk.write(
        "k.ll",
        format!("{HSA}define i20 @f(i20 %x) {{\n %r = udiv i20 %x, 7\n ret i20 %r\n}}"),
    );
    let result = desk.run(&format!("{LLC} k.ll --exhaustive --format json")).exits(0).result();
    assert_eq!(result["exhausted_bits"], 20);
    assert_eq!(result["stage"], "machine");
}

#[test]
#[ignore = "needs llc-22"]
fn fusion_is_a_fault_unless_it_was_asked_for() {
    let desk = Desk::new();
    let kernel =
        "define amdgpu_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %c
  store float %sum, ptr addrspace(1) %out
  ret void
}";
    desk.write("k.ll", format!("{HSA}{kernel}"));
    Ran::of(desk.program("llc-22").args(["-mcpu=gfx942", "-fp-contract=fast", "k.ll"])).exits(0);
    desk.run("check k.ll k.s").exits(1).says("wrong-value");
    desk.run("check k.ll k.s --fp-contract fast").exits(0);
    desk.run(&format!("{LLC} k.ll -- -fp-contract=fast")).exits(0);
}

#[test]
#[ignore = "needs llc-22"]
fn a_failure_of_llc_and_a_fallback_are_said() {
    let desk = Desk::new();
    let unselectable = "define i32 @f(i32 %x) {
  %r = call i32 @llvm.amdgcn.permlane64.i32(i32 %x)
  ret i32 %r
}";
    desk.write("k.ll", format!("{HSA}{unselectable}"));
    desk.run(&format!("{LLC} k.ll --mcpu gfx90a")).exits(4).says("compiler-failed");

    let wide = "define i32 @f(i32 %x) {
  %wide = zext i32 %x to i96
  %mirrored = call i96 @llvm.bitreverse.i96(i96 %wide)
  %sum = call i96 @llvm.sadd.sat.i96(i96 %mirrored, i96 %wide)
  %high = lshr i96 %sum, 64
  %r = trunc i96 %high to i32
  ret i32 %r
}";
    desk.write("k.ll", format!("{HSA}{wide}"));
    desk.run(&format!("{LLC} k.ll --effort 0.2 -- -global-isel")).exits(0).says("fell back");
}

#[test]
#[ignore = "needs llc-22"]
fn reductions_and_campaigns_reach_the_machine_code() {
    let desk = Desk::new();
    desk.run("reduce pipeline=llc carry.ll --llc llc-22 --out bug").exits(1);
    desk.run("check bug/before.ll bug/after.s --launch bug/launch.toml").exits(1);
    let line =
        "fuzz pipeline=llc --llc llc-22 --profile signature --kernels 8 --out found --format json";
    let json = desk.run(line).json();
    assert!(json["verdicts"]["judged_in_machine_code"].as_u64().unwrap() >= 6, "{json}");
}
