//! Measures the register estimate against llc-22.
//!
//! ```sh
//! cargo run -p amdsim-gcn --example register_error -- [--mcpu=NAME] FILE.ll...
//! ```
//!
//! A file is compiled for its own `"target-cpu"`, else a processor in its name, else `--mcpu`, else
//! gfx942. Files that either side cannot read are listed and left out.

use std::error::Error;
use std::process::Command;

use amdsim_gcn::{
    CompiledKernel, LaunchBounds, Processor, Registers, Resources, Target, TargetOptions, occupancy,
};

/// The estimate and llc's figure.
type Pair = (u32, u32);

struct Row {
    kernel: String,
    vgprs: Pair,
    agprs: Pair,
    sgprs: Pair,
    waves: Pair,
}

fn measure(path: &str, mcpu: &str) -> Result<Vec<Row>, Box<dyn Error>> {
    let in_name = path.split(['-', '.']).find(|part| Processor::named(part).is_ok());
    let mcpu = in_name.unwrap_or(mcpu);
    let options = TargetOptions { mcpu: Some(mcpu.to_owned()), ..TargetOptions::default() };
    let module = amdsim_ir::parse(&std::fs::read_to_string(path)?)?;
    let kernel = module.functions.iter().find(|(_, function)| function.is_kernel());
    let processor = Target::of(&module, kernel.ok_or("no kernel")?.0, &options)?.processor;
    let output = Command::new("llc-22")
        .args(["-mtriple=amdgcn-amd-amdhsa", &format!("-mcpu={}", processor.name), "-o", "-", path])
        .output()?;
    if !output.status.success() {
        return Err("llc-22 rejects it".into());
    }
    let mut rows = Vec::new();
    for compiled in CompiledKernel::read_all(&String::from_utf8(output.stdout)?) {
        let id = module.function_named(&compiled.name).ok_or("llc names an unknown kernel")?;
        let target = Target::of(&module, id, &options)?;
        let exact = compiled.registers.ok_or("llc reports no registers")?;
        let mut resources = Resources::of(&module, id, &target);
        let estimate = resources.registers;
        let mut waves = |registers: Registers| {
            resources.registers = registers;
            occupancy::llc(&target, &LaunchBounds::of(&module, id, &target), &resources.usage(0))
                .waves
        };
        rows.push(Row {
            kernel: format!("{path} {}", compiled.name),
            vgprs: (estimate.vgprs, exact.vgprs),
            agprs: (estimate.agprs, exact.agprs),
            sgprs: (estimate.sgprs, exact.sgprs),
            waves: (waves(estimate), waves(exact)),
        });
    }
    Ok(rows)
}

fn summarise(label: &str, pairs: impl Iterator<Item = Pair>) {
    let pairs: Vec<_> = pairs.filter(|&pair| pair != (0, 0)).collect();
    if pairs.is_empty() {
        return println!("{label}: none on either side");
    }
    let mut errors: Vec<_> = pairs.iter().map(|(ours, exact)| ours.abs_diff(*exact)).collect();
    let mut percents: Vec<_> =
        errors.iter().zip(&pairs).map(|(error, pair)| 100 * error / pair.1.max(1)).collect();
    errors.sort_unstable();
    percents.sort_unstable();
    let count = pairs.len();
    let middle = pairs.len() / 2;
    println!(
        "{label}: {} of {count} exact; median error {} ({}%), 90th percentile {} ({}%), largest {} ({}%)",
        errors.partition_point(|&error| error == 0),
        errors[middle],
        percents[middle],
        errors[count * 9 / 10],
        percents[count * 9 / 10],
        errors[count - 1],
        percents[count - 1],
    );
}

fn main() {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--mcpu="));
    let mcpu = flags.last().map_or("gfx942", |flag| flag.trim_start_matches("--mcpu="));
    let mut rows = Vec::new();
    for path in &paths {
        match measure(path, mcpu) {
            Ok(found) => rows.extend(found),
            Err(error) => println!("left out: {path}: {error}"),
        }
    }
    println!("  VGPRs   AGPRs   SGPRs   waves  (estimate/llc)");
    for row in &rows {
        for (ours, exact) in [row.vgprs, row.agprs, row.sgprs, row.waves] {
            print!("{ours:>3}/{exact:<3} ");
        }
        println!(" {}", row.kernel);
    }
    summarise("VGPRs", rows.iter().map(|row| row.vgprs));
    summarise("AGPRs", rows.iter().map(|row| row.agprs));
    summarise("SGPRs", rows.iter().map(|row| row.sgprs));
    summarise("Waves", rows.iter().map(|row| row.waves));
}
