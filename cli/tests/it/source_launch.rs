//! What the author of a kernel is told about one launch of it.

use crate::source::{desk, matrix};
use crate::support::{Desk, Ran};

const ON_WAVE: &str = "--clang clang-22 --launch wave.toml";

/// Writes `k.hip`, whose kernel takes `int *out` and has this `body`.
fn write_kernel(desk: &Desk, body: &str) {
    let start = "#include <hip/hip_runtime.h>\n__global__ void k(int *out)";
    desk.write("k.hip", format!("{start} {{\nint lane = threadIdx.x;\n{body}\n}}"));
}

#[track_caller]
fn never_says(ran: &Ran, text: &str) {
    assert!(!ran.out.contains(text), "`{text}` in:\n{}", ran.out);
}

#[test]
#[ignore = "needs clang-22"]
fn a_pointer_of_hip_has_its_element_type() {
    let desk = desk(0);
    write_kernel(&desk, "out[lane] = 1;");
    desk.write("floats.npy", matrix(f32::from));
    desk.run("run k.hip --clang clang-22 --grid 64 --workgroup 64 --arg out=floats.npy")
        .exits(2)
        .says("i32");
}

#[test]
#[ignore = "needs clang-22"]
fn a_compare_and_swap_loop_may_start_with_a_plain_read() {
    let desk = desk(64);
    for (file, kernel, flags, sum) in [
        ("swaps.hip", "on_int", "", 64i32.to_le_bytes()),
        ("swaps.hip", "on_float", "", 64f32.to_le_bytes()),
        ("swaps.cl", "through_unions", "-- -cl-std=CL2.0", 64f32.to_le_bytes()),
        ("swaps.cl", "through_a_pointer", "-- -cl-std=CL2.0", 64i32.to_le_bytes()),
    ] {
        let subject = format!("{file} {ON_WAVE} --kernel {kernel}");
        desk.run(&format!("run {subject} --dump {kernel} {flags}")).exits(0);
        assert_eq!(std::fs::read(desk.path(kernel).join("arg0.bin")).unwrap()[..4], sum);
        desk.run(&format!("check {subject} --effort 0.02 {flags}")).exits(0).says("equivalent");
    }
}

#[test]
#[ignore = "needs clang-22"]
fn any_other_read_among_atomics_is_told_to_be_atomic() {
    let desk = desk(64);
    for kernel in ["feeds_no_swap", "never_retries", "reuses_the_variable"] {
        let ran = desk.run(&format!("check swaps.hip {ON_WAVE} --kernel {kernel}")).exits(3);
        never_says(&ran.says("error[race]").says("make the read atomic"), "barrier");
    }
}

#[test]
#[ignore = "needs clang-22"]
fn no_gap_in_a_launch_file_passes_in_silence() {
    let desk = desk(64);
    desk.write("k.cl", "kernel void k(global int *out, int n) { out[get_local_id(0)] = n; }");
    let command = format!("check k.cl {ON_WAVE} --effort 0.02");
    desk.run(&command).exits(2).says("wave.toml: argument 1 (%n) of @k is missing");
    desk.write("wave.toml", "grid = [64]\nworkgroup = [64]");
    let ran = desk.run(&command).exits(0);
    assert_eq!(ran.out.matches("own faults were not sought").count(), 1, "{}", ran.out);
}

#[test]
#[ignore = "needs clang-22"]
fn a_launch_that_reaches_little_gets_a_verdict_of_its_own() {
    let desk = desk(64);
    write_kernel(
        &desk,
        "if (lane != 0) return;
        int sum = 1;
        #pragma unroll 16
        for (int i = 0; i < out[63] + 3; i++) sum += out[i] * i;
        *out = sum;",
    );
    let ran = desk.run(&format!("check k.hip {ON_WAVE} --effort 0.02")).exits(0);
    never_says(&ran.says("equivalent").says("for this launch alone"), "kernel-ids");

    // With no output, nothing is compared.
    write_kernel(&desk, "if (out[0]) out[lane + 1] = 1;");
    desk.run(&format!("check k.hip {ON_WAVE} --effort 0.02")).exits(3).says("nothing-observable");
}

#[test]
#[ignore = "needs clang-22"]
fn uninitialised_lds_is_named_under_an_atomic() {
    let desk = desk(64);
    write_kernel(&desk, "__shared__ int bins[4];\natomicAdd(&bins[lane % 4], 1);");
    desk.run(&format!("check k.hip {ON_WAVE}")).exits(3).says("a read of LDS (bins)");
}

#[test]
#[ignore = "needs clang-22"]
fn an_uninitialised_argument_names_its_callee_and_the_way_past() {
    let desk = desk(64);
    write_kernel(
        &desk,
        "__shared__ float row[64];\nfloat unused = sqrtf(row[lane]);\nout[lane] = 1;",
    );
    // A compiler may rely on `noundef`, so even with `--allow` it is not judged on this launch.
    for (command, code, if_allowed) in [("run k.hip", 1, 0), ("check k.hip --effort 0.02", 3, 3)] {
        let command = format!("{command} {ON_WAVE}");
        desk.run(&command).exits(code).says("argument 0 of sqrtf").says("--allow false-noundef");
        never_says(
            &desk.run(&format!("{command} --allow false-noundef")).exits(if_allowed),
            "error",
        );
    }
}

#[test]
#[ignore = "needs clang-22"]
fn a_failed_assertion_gives_its_text() {
    let desk = desk(64);
    write_kernel(&desk, "assert(lane < 60);");
    let result = desk.run(&format!("check k.hip {ON_WAVE} --format json")).exits(3).result();
    let message = result["own_faults"][0]["message"].as_str().unwrap();
    assert!(message.contains("lane < 60"), "{message}");
}

#[test]
#[ignore = "needs clang-22"]
fn slips_are_told_their_cause() {
    let desk = desk(64);
    write_kernel(&desk, "out[lane] = 1;");
    desk.write("wave.toml", desk.read("wave.toml").replace("grid = [64]", "grid = [1]"));
    desk.run(&format!("check k.hip {ON_WAVE}")).exits(3).says("`grid` counts work-items");
    desk.write("k.hip", "#include <hip/hip_bf16.h>");
    desk.run("check k.hip --clang clang-22 -- -nogpuinc").exits(2).says("amdsim's own headers");
}

/// Writes `k.ll`, whose kernel takes `%out` and has this `body`, in which `%lane` is the work-item.
fn write_ir(desk: &Desk, body: &str) {
    let start = "define amdgpu_kernel void @k(ptr addrspace(1) %out)";
    let lane = "%lane = call i32 @llvm.amdgcn.workitem.id.x()";
    desk.write("k.ll", format!("{start} {{\n{lane}\n{body}\nret void\n}}"));
}

#[test]
fn a_race_in_ir_stands_beside_the_verdict_and_can_be_allowed() {
    let desk = desk(65);
    let own = "%own = getelementptr i32, ptr addrspace(1) %out, i32 %lane
        %next = getelementptr i32, ptr addrspace(1) %own, i32 1
        store i32 7, ptr addrspace(1) %next";
    write_ir(&desk, &format!("{own}\nstore i32 %lane, ptr addrspace(1) %out"));
    desk.run("check k.ll k.ll --launch wave.toml --effort 0.02")
        .exits(0)
        .says("note: the kernel itself is at fault on this launch [race]");
    let run = "run k.ll --launch wave.toml --races";
    desk.run(run).exits(1).says("error[race]");
    never_says(&desk.run(&format!("{run} --allow race")).exits(0).says("warning[race]"), "error");
}

#[test]
fn a_launch_is_not_asked_for_twice() {
    let desk = desk(1);
    write_ir(
        &desk,
        "%far = getelementptr i32, ptr addrspace(1) %out, i32 9\nstore i32 1, ptr addrspace(1) %far",
    );
    let ran = desk.run("check k.ll k.ll --launch wave.toml --effort 0.02").exits(3);
    never_says(&ran.says("put legal inputs in the launch file"), "--launch");
}
