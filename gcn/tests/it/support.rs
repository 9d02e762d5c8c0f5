//! What the tests share.

use std::io::{Seek, Write};
use std::process::Command;

use amdsim_gcn::{Processor, Target, TargetOptions};
use amdsim_ir::{FuncId, Module};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub type Random = Xoshiro256PlusPlus;

/// The module of `text` and its function `@k`.
pub fn kernel(text: &str) -> (Module, FuncId) {
    let module = amdsim_ir::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let kernel = module.function_named("k").expect("a function @k");
    (module, kernel)
}

pub fn target(name: &str) -> Target {
    Target::new(Processor::named(name).unwrap())
}

pub fn options(mcpu: &str) -> TargetOptions {
    TargetOptions { mcpu: Some(mcpu.to_owned()), ..TargetOptions::default() }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// How many kernels a sweep generates.
pub fn case_count(default: u64) -> usize {
    setting("AMDSIM_TEST_CASES", default) as usize
}

pub fn random() -> Random {
    Random::seed_from_u64(setting("AMDSIM_TEST_SEED", 1))
}

/// The output of an LLVM tool that reads `input`.
pub fn run(tool: &str, arguments: &[&str], input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    let output = Command::new(tool).args(arguments).stdin(file).output().expect(tool);
    assert!(output.status.success(), "{input}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
