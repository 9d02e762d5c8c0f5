//! Triton caches. `tests/triton` has what Triton 3.9 makes for gfx950 of a pipelined product of two
//! square matrices of `half`s, in tiles of 64 by 64.

use crate::support::Desk;

const CHECK: &str = "check cache --effort 0.1";
const JSON: &str = "cache/KEY/product.json";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("cli/tests/triton", "cache/KEY");
    desk.write("cache/KEY/__grp__product.json", r#"{"child_paths": {}}"#);
    desk.write("cache/KEY/product.ttir", "module {}");
    desk.write("cache/OTHER/__triton_launcher.so", b"\x7fELF");
    desk
}

#[track_caller]
fn replace(desk: &Desk, file: &str, old: &str, new: &str) {
    let text = desk.read(file);
    assert!(text.contains(old));
    desk.write(file, text.replace(old, new));
}

/// Writes a launch of one tile, and gives the product that it must leave.
fn write_launch(desk: &Desk) -> Vec<u8> {
    const SIZE: usize = 48;
    let [left, right] = [7, 11].map(|period| -> Vec<usize> { (0..period).collect() });
    let launch = format!(
        "grid = [256]\nargs = [
          {{ buffer = \"f16\", count = {count}, values = {left:?} }},
          {{ buffer = \"f16\", count = {count}, values = {right:?} }},
          {{ buffer = \"f32\", count = {count} }},
          {{ value = {SIZE} }}, {{ value = \"null\" }}, {{ value = \"null\" }},
        ]",
        count = SIZE * SIZE
    );
    desk.write("launch.toml", launch);
    let element = |at: usize| {
        let (row, column) = (at / SIZE, at % SIZE);
        let term =
            |inner| (row * SIZE + inner) % left.len() * ((inner * SIZE + column) % right.len());
        ((0..SIZE).map(term).sum::<usize>() as f32).to_le_bytes()
    };
    (0..SIZE * SIZE).flat_map(element).collect()
}

#[test]
fn a_cache_is_reported_as_its_metadata_says_and_other_gpus_are_named() {
    let desk = desk();
    desk.write("cache/CUDA/add.llir", "target triple = \"nvptx64-nvidia-cuda\"");
    desk.write(
        "cache/CUDA/add.json",
        r#"{"target": {"backend": "cuda", "arch": 90, "warp_size": 32}, "num_warps": 4, "shared": 0}"#,
    );
    desk.run("report cache --effort 0.1")
        .exits(0)
        .says("gfx950 (from Triton's metadata)")
        .says("equivalent 8 4 LDS 33968 62")
        .says("add.llir: it is for cuda 90");
    desk.run("check cache/CUDA").exits(2).says("no AMD GPU");
}

#[test]
fn both_forms_run_with_the_metadata_and_give_the_product() {
    let desk = desk();
    let product = write_launch(&desk);
    for form in ["llir", "amdgcn"] {
        desk.run(&format!("run cache/KEY/product.{form} --launch launch.toml --dump {form}"))
            .exits(0)
            .says("work-group 256, 33968 bytes of dynamic LDS");
        assert_eq!(std::fs::read(desk.path(form).join("arg2.bin")).unwrap(), product);
    }
}

#[test]
fn a_broken_instruction_is_convicted_and_its_witness_keeps_the_fusion() {
    let desk = desk();
    replace(&desk, "cache/KEY/product.amdgcn", "ds_read_b64_tr_b16", "ds_read_b64");
    desk.run(&format!("{CHECK} --save-witness saved"))
        .exits(1)
        .says("error[wrong-value]")
        .says("launch.toml --fp-contract fast");
}

#[test]
fn a_read_ahead_of_the_wait_is_found_in_both_forms() {
    let desk = desk();
    write_launch(&desk);
    replace(&desk, "cache/KEY/product.amdgcn", "vmcnt(0)", "vmcnt(1)");
    replace(&desk, "cache/KEY/product.llir", "asyncmark(i16 0)", "asyncmark(i16 1)");
    for form in ["llir", "amdgcn"] {
        desk.run(&format!("run cache/KEY/product.{form} --launch launch.toml"))
            .exits(1)
            .says("error[missing-wait]");
    }
}

#[test]
fn metadata_is_read_as_people_save_it_or_refused_by_name() {
    let desk = desk();
    let json = desk.read(JSON);
    let saved = json.replace(", ", ",\r\n").replace("gfx950", "GFX950");
    desk.write(JSON, format!("\u{feff}{saved}"));
    desk.run("run cache/KEY/product.llir").exits(0).says("gfx950 (from Triton's metadata)");
    for (old, new, message) in [
        ("\"shared\"", "\"other\"", "missing field `shared`"),
        ("\"num_warps\": 4", "\"num_warps\": 4000000000", "must be 1 to 16"),
        ("gfx950", "gfx942", "its .json is for gfx942, and its machine code for gfx950"),
    ] {
        desk.write(JSON, json.replace(old, new));
        desk.run(CHECK).exits(2).says(message);
    }
}

#[test]
fn a_kernel_with_a_part_missing_does_not_pass() {
    let desk = desk();
    desk.run("check cache/KEY cache/GONE --kernel none").exits(2).says("cache/GONE");
    std::fs::remove_file(desk.path("cache/KEY/product.amdgcn")).unwrap();
    desk.run(CHECK).exits(2).says("no .amdgcn or .hsaco lies beside it");
    std::fs::rename(desk.path("cache/KEY/product.llir"), desk.path("cache/KEY/product.hsaco"))
        .unwrap();
    desk.run(CHECK).exits(2).says("Triton kept only the code object");
}

#[test]
fn nothing_passes_on_a_guessed_processor_that_lacks_an_instruction() {
    let desk = Desk::new();
    desk.write(
        "rare.llir",
        "define amdgpu_kernel void @rare(ptr addrspace(1) %out, i1 %wide) {
           store i32 1, ptr addrspace(1) %out
           br i1 false, label %swap, label %end
         swap:
           %other = call i32 @llvm.amdgcn.permlane64(i32 1)
           br label %end
         end:
           ret void
         }",
    );
    for command in ["check rare.llir rare.llir", "run rare.llir"] {
        desk.run(command).exits(3).says("guessed-processor").says("with --mcpu");
        desk.run(&format!("{command} --mcpu gfx1100")).exits(0);
    }
}

#[test]
fn a_kernels_folder_is_run_and_asks_for_the_scratch_pointers() {
    let desk = desk();
    write_launch(&desk);
    replace(&desk, "launch.toml", r#"{ value = "null" }, { value = "null" },"#, "");
    let hint = "`args` has 4 of 6 entries; Triton adds scratch pointers";
    desk.run("run cache/KEY/ --launch launch.toml").exits(2).says(hint);
    desk.run("check cache/KEY --launch launch.toml --effort 0.01").says(hint);
    desk.copy("cli/tests/triton", "cache/SECOND");
    desk.run("run cache").exits(2).says("holds 2 modules");
}
