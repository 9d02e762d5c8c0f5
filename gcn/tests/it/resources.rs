//! Scratch, the register estimate, and the figures in llc's assembly.

use amdsim_gcn::{CompiledKernel, Registers, Resources};

use crate::support::{kernel, run, target};

fn resources(mcpu: &str, text: &str) -> Resources {
    let (module, id) = kernel(text);
    Resources::of(&module, id, &target(mcpu))
}

#[test]
fn scratch_follows_the_deepest_call_path() {
    let scratch = |body: &str| {
        let text = format!(
            "@table = addrspace(1) global ptr @deep
             declare void @unknown()
             define void @leaf() {{ alloca [10 x i32], addrspace(5) ret void }}
             define void @deep() {{ alloca i64, i32 2, addrspace(5) call void @leaf() ret void }}
             define void @ring() {{ alloca i32, addrspace(5) call void @ring() ret void }}
             define void @copy(ptr addrspace(5) byval([3 x i32]) %p) {{ ret void }}
             define amdgpu_kernel void @k(ptr %f, i32 %n) {{
               %a = alloca i8, addrspace(5)
               %b = alloca i32, align 16, addrspace(5)
               {body}
               ret void
             }}"
        );
        let scratch = resources("gfx942", &text).scratch;
        (scratch.bytes, scratch.unbounded)
    };
    assert_eq!(scratch(""), (20, false));
    assert_eq!(scratch("call void @leaf() call void @deep()"), (76, false));
    assert_eq!(scratch("call void %f()"), (76, false));
    assert_eq!(scratch("call void @copy(ptr addrspace(5) byval([3 x i32]) %b)"), (32, false));
    assert_eq!(scratch("call void @ring()"), (24, true));
    assert_eq!(scratch("call void @unknown()"), (20, true));
    assert_eq!(scratch("%c = alloca i8, i32 %n, addrspace(5)"), (20, true));
}

/// A kernel that keeps `<width x i32>` live through a loop, in each lane or once for the wave.
fn accumulator(width: u32, index: &str) -> String {
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(4) %in, ptr addrspace(1) %out, i32 %n) {{
         entry:
           %lane = call i32 @llvm.amdgcn.workitem.id.x()
           %from = getelementptr <{width} x i32>, ptr addrspace(4) %in, i32 {index}
           %start = load <{width} x i32>, ptr addrspace(4) %from
           br label %loop
         loop:
           %i = phi i32 [0, %entry], [%next, %loop]
           %v = phi <{width} x i32> [%start, %entry], [%w, %loop]
           %w = mul <{width} x i32> %v, %v
           %next = add i32 %i, 1
           %more = icmp ult i32 %next, %n
           br i1 %more, label %loop, label %exit
         exit:
           %sum = call i32 @llvm.vector.reduce.xor(<{width} x i32> %w)
           store i32 %sum, ptr addrspace(1) %out
           ret void
         }}"
    )
}

#[test]
fn the_estimate_puts_uniform_values_in_sgprs() {
    let estimate = |width, index| resources("gfx942", &accumulator(width, index)).registers;
    let narrow = estimate(8, "%lane");
    let wide = estimate(32, "%lane");
    assert!(wide.estimated);
    assert_eq!((wide.vgprs - narrow.vgprs, wide.sgprs), (24, narrow.sgprs));
    let narrow = estimate(16, "%n");
    let wide = estimate(32, "%n");
    assert_eq!((wide.sgprs - narrow.sgprs, wide.vgprs), (16, narrow.vgprs));
    // Groups of 1,024 need four waves on a SIMD, which leaves each 128 registers.
    assert_eq!(estimate(1024, "%lane").vgprs, 128);
}

#[test]
#[ignore = "needs llc-22"]
fn the_estimate_is_near_llc_on_a_loop() {
    for mcpu in ["gfx900", "gfx942", "gfx1100"] {
        for index in ["%lane", "%n"] {
            let text = accumulator(32, index);
            let assembly = run("llc-22", &["-mtriple=amdgcn-amd-amdhsa", "-mcpu", mcpu], &text);
            let exact = CompiledKernel::read_all(&assembly)[0].registers.unwrap();
            let ours = resources(mcpu, &text).registers;
            let near =
                ours.vgprs.abs_diff(exact.vgprs) <= 4 && ours.sgprs.abs_diff(exact.sgprs) <= 8;
            assert!(near, "{mcpu} {index}: {ours:?} against {exact:?}");
        }
    }
}

#[test]
#[ignore = "needs llc-22"]
fn exact_figures_survive_unknown_callees_and_odd_names() {
    let text = r#"
        declare void @unknown()
        define void @helper() { call void asm sideeffect "", "~{v59},~{a3}"() ret void }
        define amdgpu_kernel void @"a|b <ядро>"() {
          call void asm sideeffect "", "~{v9},~{a1},~{s19}"()
          ret void
        }
        define amdgpu_kernel void @k() { call void @unknown() ret void }"#;
    let assembly = run("llc-22", &["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx942"], text);
    let counts = |kernel: &CompiledKernel| {
        let Registers { vgprs, agprs, sgprs, .. } = kernel.registers.unwrap();
        (kernel.name.clone(), vgprs, agprs, sgprs, kernel.occupancy)
    };
    let kernels = CompiledKernel::read_all(&assembly);
    assert_eq!(counts(&kernels[0]), ("a|b <ядро>".to_owned(), 10, 2, 26, Some(8)));
    assert_eq!(counts(&kernels[1]), ("k".to_owned(), 60, 4, 39, None));
    assert_eq!(CompiledKernel::read_all(&assembly.replace('\n', "\r\n")), kernels);
}

#[test]
fn exact_figures_replace_the_estimate_and_serialise() {
    let assembly = "\t.globl\tk ; -- Begin function k\n; Kernel info:\n; NumSgprs: 14\n\
        ; NumVgprs: 7\n; ScratchSize: 8\n; LDSByteSize: 64 bytes/workgroup (compile time only)\n\
        ; COMPUTE_PGM_RSRC2:USER_SGPR: 6\n\t.globl\tf ; -- Begin function f\n; Function info:\n";
    let [compiled] = &CompiledKernel::read_all(assembly)[..] else { panic!("not one kernel") };
    let ours = resources("gfx942", "define amdgpu_kernel void @k(i32 inreg %x) { ret void }");
    assert_eq!(
        serde_json::to_value(ours.with_compiled(compiled)).unwrap(),
        serde_json::json!({
            "static_lds": 64,
            "has_dynamic_lds": false,
            "scratch": { "bytes": 8, "unbounded": false },
            "kernarg_bytes": 264,
            "user_sgprs": 6,
            "preloaded_arguments": 1,
            "preload_length": 1,
            "registers": { "vgprs": 7, "agprs": 0, "sgprs": 14, "estimated": false },
        })
    );
}
