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
    let batch = Generator::default().module(0..40);
    for seed in 0..40 {
        let alone = Generator::default().module([seed]);
        let opcodes = |module: &amdsim_ir::Module| {
            let kernel = &module.functions[module.function_named(&format!("k{seed}")).unwrap()];
            kernel.all_insts().map(|inst| kernel[inst].op.opcode()).collect::<Vec<_>>()
        };
        assert_eq!(opcodes(&alone), opcodes(&batch));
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

#[test]
#[ignore = "needs opt-22"]
fn ten_thousand_kernels_pass_the_verifier_of_llvm() {
    for start in (0..10_000).step_by(500) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let module = Generator::default().module(start..start + 500);
        file.write_all(module.to_string().as_bytes()).unwrap();
        let mut opt = Command::new("opt-22");
        let output = opt.args(["-passes=verify", "-disable-output"]).arg(file.path()).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
