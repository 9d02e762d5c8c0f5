//! Generated kernels, against the kernarg offsets, SGPR counts and LDS sizes of llc-22.

use amdsim_gcn::{
    CompiledKernel, Features, ImplicitInputs, KernargLayout, LdsLayout, Processor, Resources,
    Target,
};
use amdsim_ir::analysis::CallGraph;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::support::{Random, case_count, options, random, run};

const KERNELS_PER_MODULE: usize = 10;
const VARIABLES: usize = 10;
const CALLEES: usize = 4;

const SIMPLE_TYPES: &[&str] = &[
    "i1",
    "i8",
    "i16",
    "i24",
    "i32",
    "i64",
    "i128",
    "half",
    "bfloat",
    "float",
    "double",
    "ptr",
    "ptr addrspace(1)",
    "ptr addrspace(3)",
    "ptr addrspace(4)",
    "ptr addrspace(6)",
    "ptr addrspace(8)",
    "<4 x i1>",
    "<2 x i8>",
    "<3 x i8>",
    "<2 x half>",
    "<3 x i16>",
    "<3 x i32>",
    "<5 x float>",
    "<2 x i64>",
    "<16 x i32>",
];

const AGGREGATES: &[&str] =
    &["{}", "{ i8, i64 }", "{ i64, i8 }", "[3 x i16]", "[5 x i8]", "{ i16, [2 x { i8, float }] }"];

const LDS_TYPES: &[&str] = &["i8", "i16", "i32", "i64", "<3 x i32>", "<8 x i32>", "{ i8, i16 }"];

fn pick(random: &mut Random, items: &[&'static str]) -> &'static str {
    items.choose(random).unwrap()
}

fn alignment(random: &mut Random) -> u32 {
    1 << random.random_range(0..7)
}

fn parameter(random: &mut Random, inreg: bool) -> String {
    let inreg = if inreg { " inreg" } else { "" };
    match random.random_range(0..20) {
        0 => format!("ptr addrspace(4) byref({})", pick(random, &AGGREGATES[1..])),
        1 => {
            let ty = pick(random, SIMPLE_TYPES);
            format!("ptr addrspace(4) byref({ty}) align {}", alignment(random))
        }
        2 => format!("{}{inreg}", pick(random, AGGREGATES)),
        3 => pick(random, &["<{ i8, i32 }>", "<{ i16, i8, i64 }>"]).to_owned(),
        4 => format!("ptr addrspace(1){inreg} align {}", alignment(random)),
        5 => format!("ptr addrspace(7){inreg}"),
        6..12 => format!("{}{inreg}", pick(random, &SIMPLE_TYPES[..6])),
        _ => format!("{}{inreg}", pick(random, SIMPLE_TYPES)),
    }
}

fn variable(random: &mut Random, index: usize, dynamic: bool) -> String {
    let element = pick(random, LDS_TYPES);
    let length = 1 + (random.random_range(0..40) >> random.random_range(0..6));
    let align =
        if random.random() { format!(", align {}", alignment(random)) } else { String::new() };
    match random.random_range(0..8) {
        0 if dynamic => {
            format!("@v{index} = external addrspace(3) global [0 x {element}]{align}\n")
        }
        1 => format!("@v{index} = external addrspace(3) global [{length} x {element}]{align}\n"),
        2 => format!("@v{index} = linkonce_odr addrspace(3) global {element} undef{align}\n"),
        _ => format!(
            "@v{index} = internal addrspace(3) global [{length} x {element}] poison{align}\n"
        ),
    }
}

/// Stores to some variables, and calls to some of the first `callees` functions.
fn body(random: &mut Random, callees: usize) -> String {
    let mut text = String::new();
    for _ in 0..random.random_range(0..4) {
        let variable = random.random_range(0..VARIABLES);
        text += &format!("  store volatile i8 0, ptr addrspace(3) @v{variable}\n");
    }
    for callee in 0..callees {
        if random.random_ratio(1, 6) {
            text += &format!("  call void @f{callee}()\n");
        }
    }
    text
}

fn generate_kernel(random: &mut Random, index: usize) -> String {
    let leading = random.random_range(0..10);
    let params: Vec<_> = (0..random.random_range(0..10))
        .map(|at| {
            let inreg = at < leading || random.random_ratio(1, 4);
            parameter(random, inreg)
        })
        .collect();
    let denied = ImplicitInputs::from_bits_truncate(random.random());
    let mut attributes: String =
        denied.attribute_names().map(|name| format!(" \"{name}\"")).collect();
    if random.random_ratio(1, 8) {
        attributes +=
            &format!(r#" "amdgpu-implicitarg-num-bytes"="{}""#, random.random_range(0..60));
    }
    let mut body = body(random, CALLEES);
    match random.random_range(0..16) {
        0 => body += "  %f = load volatile ptr, ptr addrspace(1) @table\n  call void %f()\n",
        1 => body += "  call void @unknown()\n",
        _ => {}
    }
    let params = params.join(", ");
    format!("define amdgpu_kernel void @k{index}({params}){attributes} {{\n{body}  ret void\n}}\n")
}

fn generate_module(random: &mut Random, triple: &str) -> String {
    let mut text = format!("target triple = \"{triple}\"\ndeclare void @unknown()\n");
    text += "@table = addrspace(1) global ptr @f1\n";
    // Elsewhere llc leaves dynamic LDS to the linker, and reports no padding for it.
    let dynamic = triple.contains("amdhsa") || triple.contains("amdpal");
    text.extend((0..VARIABLES).map(|index| variable(random, index, dynamic)));
    for index in 0..CALLEES {
        text += &format!("define void @f{index}() {{\n{}  ret void\n}}\n", body(random, index));
    }
    text.extend((0..KERNELS_PER_MODULE).map(|index| generate_kernel(random, index)));
    let version = pick(random, &["400", "500", "600"]);
    text + &format!(
        "!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"amdhsa_code_object_version\", i32 {version}}}\n"
    )
}

/// For each kernel in the metadata, the offset and size of each explicit argument.
fn listed_arguments(assembly: &str) -> Vec<Vec<(u64, u64)>> {
    let list = assembly.split_once("amdhsa.kernels:").map_or("", |(_, list)| list);
    let number = |argument: &str, key| -> u64 {
        argument.split_once(key).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    let arguments = |kernel: &str| {
        let explicit = kernel.split("\n      - ").skip(1).filter(|text| !text.contains("hidden_"));
        explicit.map(|text| (number(text, ".offset:"), number(text, ".size:"))).collect()
    };
    list.split("\n  - ").skip(1).map(arguments).collect()
}

#[derive(Debug, Default)]
struct Tally {
    kernels: usize,
    offsets: usize,
    preloading: usize,
    with_lds: usize,
}

fn check_module(text: &str, processor: &Processor, tally: &mut Tally) {
    let mcpu = format!("-mcpu={}", processor.name);
    let assembly = run("llc-22", &[&mcpu], text);
    let arguments = listed_arguments(&assembly);
    let module = amdsim_ir::parse(text).unwrap();
    let lowered = run("opt-22", &[&mcpu, "-S", "-passes=amdgpu-lower-module-lds"], text);
    let lowered = amdsim_ir::parse(&lowered).unwrap();
    for (index, llc) in CompiledKernel::read_all(&assembly).into_iter().enumerate() {
        let context = format!("@{} with {mcpu} in\n{text}", llc.name);
        let id = module.function_named(&llc.name).unwrap();
        let target = Target::of(&module, id, &options(processor.name)).unwrap();
        let ours = Resources::of(&module, id, &target);
        assert_eq!(Some(ours.static_lds), llc.static_lds, "LDS of {context}");
        let lowered_id = lowered.function_named(&llc.name).unwrap();
        let lowered_lds = LdsLayout::of(&lowered, lowered_id, &CallGraph::new(&lowered));
        assert_eq!(Some(lowered_lds.static_size), llc.static_lds, "lowered LDS of {context}");
        // Under HSA, llc prints the count from a 5-bit field.
        let user_sgprs = llc.user_sgprs.map(|count| count % 32);
        assert_eq!(Some(ours.user_sgprs % 32), user_sgprs, "user SGPRs of {context}");
        if let Some(listed) = arguments.get(index) {
            let layout = KernargLayout::of(&module, id, &target);
            let places: Vec<_> = layout.params.iter().map(|at| (at.offset, at.size)).collect();
            assert_eq!(&places, listed, "arguments of {context}");
            assert_eq!(Some(ours.kernarg_bytes), llc.kernarg_bytes, "segment of {context}");
            assert_eq!(
                ours.preload_length,
                llc.preload_length.unwrap_or(0),
                "preload of {context}"
            );
            tally.offsets += places.len();
            tally.preloading += usize::from(ours.preload_length > 0);
        }
        tally.kernels += 1;
        tally.with_lds += usize::from(ours.static_lds > 0);
    }
}

#[test]
#[ignore = "needs llc-22 and opt-22"]
fn generated_signatures_match_llc() {
    let mut random = random();
    // Generic processors need code object 6.
    let all: Vec<_> =
        Processor::all().iter().filter(|each| !each.name.ends_with("generic")).collect();
    let mut preloading = all.clone();
    preloading.retain(|each| each.features.contains(Features::KERNARG_PRELOAD));
    let modules = case_count(200).div_ceil(KERNELS_PER_MODULE);
    let mut tally = Tally::default();
    for index in 0..modules {
        let processor = [&all, &preloading][index % 2].choose(&mut random).unwrap();
        let others = ["amdgcn--", "amdgcn-amd-amdpal", "amdgcn-mesa-mesa3d"];
        let triple = if index % 5 == 4 { pick(&mut random, &others) } else { "amdgcn-amd-amdhsa" };
        check_module(&generate_module(&mut random, triple), processor, &mut tally);
    }
    println!("{tally:?}");
    assert_eq!(tally.kernels, modules * KERNELS_PER_MODULE);
    assert!(tally.offsets > 0 && tally.preloading > 0 && tally.with_lds > 0);
}
