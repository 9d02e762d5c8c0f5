//! The generator's kernels, judged by our verifier and by LLVM's.

use std::io::Write;
use std::process::Command;

use amdsim_gcn::Processor;
use amdsim_workloads::{Generator, Profile};
use arbitrary::Unstructured;

#[test]
fn every_profile_gives_valid_kernels_that_store_a_result() {
    for profile in Profile::all() {
        for seed in 0..150 {
            let module = Generator::new(profile).module([seed]);
            let text = module.to_string();
            assert_eq!(amdsim_ir::verify(&module), Ok(()), "{profile} {seed}:\n{text}");
            assert!(text.contains("store "), "{profile} {seed}:\n{text}");
        }
    }
}

#[test]
fn any_bytes_give_a_valid_kernel() {
    for (byte, len) in (0..=255).flat_map(|byte| [(byte, 0), (byte, 40), (byte, 4000)]) {
        let module = Generator::default().module_from(Unstructured::new(&vec![byte; len]));
        assert_eq!(amdsim_ir::verify(&module), Ok(()), "{len} bytes of {byte}:\n{module}");
    }
}

#[test]
fn a_kernel_is_the_same_alone_and_in_a_batch() {
    for generator in [Generator::default(), Generator::new("backend".parse().unwrap())] {
        let batch = generator.module(0..40);
        for seed in 0..40 {
            let alone = generator.module([seed]);
            let opcodes = |module: &amdsim_ir::Module| {
                let kernel = &module.functions[module.function_named(&format!("k{seed}")).unwrap()];
                kernel.all_insts().map(|inst| kernel[inst].op.opcode()).collect::<Vec<_>>()
            };
            assert_eq!(opcodes(&alone), opcodes(&batch));
        }
    }
    assert_eq!(Generator::seed_of("k39.f1"), Some(39));
}

#[test]
fn a_processor_without_flat_pointers_gets_none() {
    let generator = Generator::new("flat".parse().unwrap());
    assert!(generator.module(0..20).to_string().contains("addrspacecast"));
    let old = generator.with_processor(Processor::named("gfx600").unwrap()).with_llvm(15);
    assert!(!old.module(0..20).to_string().contains("addrspacecast"));
}

#[test]
fn a_mistyped_profile_gets_a_suggestion() {
    assert_eq!("LDS".parse::<Profile>().unwrap().name(), "lds");
    assert!("privat".parse::<Profile>().unwrap_err().to_string().contains("`private`"));
}

/// `backend` and the profiles that only it stands for.
fn backend_profiles() -> impl Iterator<Item = Profile> {
    Profile::all().skip_while(|profile| profile.name() != "backend")
}

#[test]
fn each_backend_profile_reaches_its_constructs() {
    let wanted: [(&str, &str, &[&str]); 10] = [
        ("bits", "gfx950", &["amdgcn.bitop3", "llvm.fshl", "or disjoint"]),
        ("bytes", "gfx90a", &["amdgcn.perm", "amdgcn.udot4", "amdgcn.mul.u24"]),
        ("carries", "gfx900", &["uadd.with.overflow", "i128"]),
        ("packed", "gfx1100", &["shufflevector <2 x i16>", "+real-true16", "+wavefrontsize64"]),
        ("modifiers", "gfx942", &["fneg", "amdgcn.fmed3", "denormal-fp-math"]),
        ("addresses", "gfx1030", &["raw.ptr.buffer.load", "atomicrmw", "i32 4096"]),
        ("waves", "gfx1030", &["strict.wwm", "permlanex16", "global.load.lds"]),
        ("stack", "gfx942", &["byval", "inreg", "tail call", "stacksave"]),
        ("masks", "gfx900", &["phi i1"]),
        ("registers", "gfx942", &["amdgcn.mfma", "amdgpu-num-vgpr"]),
    ];
    assert_eq!(wanted.len() + 1, backend_profiles().count());
    for (profile, processor, constructs) in wanted {
        let generator = Generator::new(profile.parse().unwrap());
        let generator = generator.with_processor(Processor::named(processor).unwrap());
        let text = generator.module(0..150).to_string();
        for construct in constructs {
            assert!(text.contains(construct), "{profile} has no {construct}");
        }
        assert!(!text.contains("sanitize_address"), "{profile}");
    }
}

#[test]
fn backend_kernels_are_valid_for_every_processor_and_any_bytes() {
    let generator = Generator::new("backend".parse().unwrap());
    for (index, processor) in (0..).zip(Processor::all()) {
        let module = generator.with_processor(processor).module(20 * index..20 * (index + 1));
        assert_eq!(amdsim_ir::verify(&module), Ok(()), "{}", processor.name);
    }
    for (profile, byte) in
        backend_profiles().flat_map(|at| (0..=255).step_by(5).map(move |byte| (at, byte)))
    {
        let module = Generator::new(profile).module_from(Unstructured::new(&[byte; 600]));
        assert_eq!(amdsim_ir::verify(&module), Ok(()), "{profile}, bytes of {byte}:\n{module}");
    }
}

fn assert_llvm_accepts(module: &amdsim_ir::Module) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(module.to_string().as_bytes()).unwrap();
    let mut opt = Command::new("opt-22");
    let output = opt.args(["-passes=verify", "-disable-output"]).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs opt-22"]
fn ten_thousand_kernels_pass_the_verifier_of_llvm() {
    for start in (0..10_000).step_by(500) {
        assert_llvm_accepts(&Generator::default().module(start..start + 500));
    }
}

#[test]
#[ignore = "needs opt-22"]
fn backend_kernels_pass_the_verifier_of_llvm() {
    for profile in backend_profiles() {
        assert_llvm_accepts(&Generator::new(profile).module(0..500));
    }
}
