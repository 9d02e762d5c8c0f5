//! Fresh kernels on every processor, against the occupancy that llc-22 prints for them.

use amdsim_gcn::{CompiledKernel, Features, LaunchBounds, Processor, Resources, Target, occupancy};
use rand::Rng;

use crate::support::{Random, case_count, options, random, run};

/// A kernel whose inline assembly claims some registers.
fn generate(random: &mut Random, index: usize, processor: &Processor) -> String {
    let mut up_to = |most: u32| random.random_range(0..=most) >> random.random_range(0..3);
    let mut clobbers = format!("~{{v{}}},~{{s{}}}", up_to(255), up_to(89));
    if processor.features.contains(Features::MFMA) && index.is_multiple_of(2) {
        clobbers += &format!(",~{{a{}}}", up_to(255));
    }
    let lds = up_to(processor.lds_per_group as u32) >> (index % 4 * 2);
    let max = 1 + up_to(1023);
    let min = if index.is_multiple_of(3) { max } else { 1 + up_to(max - 1) };
    let fewest = 1 + up_to(processor.max_waves);
    let most = 1 + up_to(processor.max_waves);
    let waves = match random.random_range(0..4) {
        0 => format!(r#""amdgpu-waves-per-eu"="{fewest}""#),
        1 => format!(r#""amdgpu-waves-per-eu"="{},{}""#, fewest.min(most), fewest.max(most)),
        _ => String::new(),
    };
    format!(
        r#"define amdgpu_kernel void @k{index}() "amdgpu-lds-size"="{lds}" "amdgpu-flat-work-group-size"="{min},{max}" {waves} {{
  call void asm sideeffect "", "{clobbers}"()
  ret void
}}
"#
    )
}

#[test]
#[ignore = "needs llc-22"]
fn every_processor_and_mode_matches_llc() {
    let modes = |processor: &'static Processor| {
        let has_modes = processor.features.contains(Features::WGP);
        let all = ["", "+cumode", "+wavefrontsize64", "+wavefrontsize64,+cumode"];
        all.into_iter().take(if has_modes { 4 } else { 1 }).map(move |mode| (processor, mode))
    };
    let targets: Vec<_> = Processor::all().iter().flat_map(modes).collect();
    let per_target = case_count(1000).div_ceil(targets.len());
    let mut random = random();
    for &(processor, mode) in &targets {
        let text: String = (0..per_target).map(|i| generate(&mut random, i, processor)).collect();
        let flags = [format!("-mcpu={}", processor.name), format!("-mattr={mode}")];
        let assembly = run("llc-22", &["-mtriple=amdgcn-amd-amdhsa", &flags[0], &flags[1]], &text);
        let compiled = CompiledKernel::read_all(&assembly);
        assert_eq!(compiled.len(), per_target);
        let module = amdsim_ir::parse(&text).unwrap();
        let mut options = options(processor.name);
        options.mattr = Some(mode.to_owned());
        for kernel in compiled {
            let id = module.function_named(&kernel.name).unwrap();
            let target = Target::of(&module, id, &options).unwrap();
            let bounds = LaunchBounds::of(&module, id, &target);
            let mut resources = Resources::of(&module, id, &target);
            resources.registers = kernel.registers.unwrap();
            let ours = occupancy::llc(&target, &bounds, &resources.usage(0));
            assert_eq!(Some(ours.waves), kernel.occupancy, "{flags:?} {bounds:?} {kernel:?}");
        }
    }
    println!("{} kernels on {} targets match", per_target * targets.len(), targets.len());
}

#[test]
#[ignore = "needs llc-22"]
fn every_processor_of_llc_is_known() {
    let output = std::process::Command::new("llc-22")
        .args(["-mtriple=amdgcn", "-mcpu=help"])
        .stdin(std::process::Stdio::null())
        .output()
        .unwrap();
    let help = String::from_utf8(output.stderr).unwrap();
    let names = help.lines().filter(|line| line.contains("- Select the"));
    let mut known = std::collections::BTreeSet::new();
    for name in names.filter_map(|line| line.split_whitespace().next()) {
        if !name.starts_with("generic") {
            known.insert(Processor::named(name).unwrap().name);
        }
    }
    assert_eq!(known.len(), Processor::all().len());
}

#[test]
#[ignore = "needs clang-22"]
fn features_match_clang() {
    let listed = Features::DOT1
        | Features::DOT2
        | Features::DOT7
        | Features::DOT8
        | Features::DOT9
        | Features::DOT10
        | Features::DOT11
        | Features::DOT12
        | Features::DOT13
        | Features::DPP
        | Features::MFMA
        | Features::MFMA_GFX90A
        | Features::MFMA_GFX940
        | Features::MFMA_GFX950
        | Features::MFMA_XF32
        | Features::MFMA_FP8
        | Features::FP8_CONVERSION
        | Features::BITOP3
        | Features::PERMLANE16_SWAP
        | Features::PERMLANE32_SWAP
        | Features::CLUSTERS
        | Features::INSTS_16BIT;
    for processor in Processor::all() {
        let flags =
            ["-cc1", "-triple", "amdgcn", "-x", "cl", "-emit-llvm", "-o", "-", "-target-cpu"];
        let text = run("clang-22", &[&flags[..], &[processor.name]].concat(), "void k() {}");
        let (module, id) = crate::support::kernel(&text);
        let mut bare = Target::new(processor);
        bare.features -= listed;
        let clang = module.functions[id].attributes.string("target-features").unwrap();
        assert_eq!(bare.with_features(clang).unwrap(), Target::new(processor));
    }
}
