//! The benchmark kernels give the bytes on which PoCL and Oclgrind agree, as IR and as machine code.

use amdsim_asm::Assembly;
use amdsim_gcn::TargetOptions;
use amdsim_ir::{FuncId, Module};
use amdsim_sim::{Ending, Launch, LaunchFile, MachineProgram, Options, Outcome, Program};
use amdsim_testing::llvm::{PROCESSORS, llc};
use amdsim_testing::{entries_of, files_in, repository, text_of};
use sha2::{Digest, Sha256};

/// A kernel of `workloads/bench`.
struct Benchmark {
    folder: String,
    module: Module,
    kernel: FuncId,
    launch: Launch,
}

impl Benchmark {
    fn all() -> impl Iterator<Item = Self> {
        let folders = entries_of("workloads/bench").into_iter();
        folders.filter(|folder| repository(folder).is_dir()).map(Self::read)
    }

    fn read(folder: String) -> Self {
        let module = amdsim_ir::parse(&text_of(&format!("{folder}/kernel.ll"))).unwrap();
        let (kernel, _) =
            module.functions.iter().find(|(_, function)| function.is_kernel()).unwrap();
        let toml = text_of(&format!("{folder}/launch.toml"));
        let partial =
            LaunchFile::parse(&toml).unwrap().launch(&module, kernel, &repository(&folder));
        let launch = partial.unwrap().complete(&module, kernel).unwrap();
        Self { folder, module, kernel, launch }
    }

    fn run_assembly(&self, text: &str, options: &Options) -> Outcome {
        let assembly = Assembly::parse(text).unwrap();
        let program = MachineProgram::new(&assembly, self.module.functions[self.kernel].name());
        program.unwrap().run(&self.launch, options).unwrap()
    }

    fn assert_hashes(&self, outcome: &Outcome, how: &str) {
        let name = format!("{} {how}", self.folder);
        assert_eq!((&outcome.ending, outcome.races.first()), (&Ending::Finished, None), "{name}");
        let found =
            outcome.buffers.iter().map(|buffer| hex::encode(Sha256::digest(buffer.bytes())));
        let expected = text_of(&format!("{}/expected.sha256", self.folder));
        assert!(found.eq(expected.split_whitespace().step_by(2)), "{name}");
        assert!(outcome.buffers.iter().all(|buffer| buffer.is_exact()), "{name}");
    }
}

#[test]
fn benchmark_kernels_give_their_hashes_on_every_path() {
    for benchmark in Benchmark::all() {
        let program =
            Program::new(&benchmark.module, benchmark.kernel, &TargetOptions::default()).unwrap();
        for is_checking in [false, true] {
            let mut options = Options::default();
            (options.races, options.portable, options.parallel) = (is_checking, is_checking, true);
            benchmark.assert_hashes(&program.run(&benchmark.launch, &options).unwrap(), "as IR");
        }
    }
}

#[test]
fn stored_assembly_gives_the_hashes_on_every_path() {
    let folder = "sim/tests/assembly";
    for path in files_in(folder).iter().filter(|path| path.ends_with(".s")) {
        let (kernel, _) = path[folder.len()..].split_once('.').unwrap();
        let benchmark = Benchmark::read(format!("workloads/bench{kernel}"));
        for is_portable in [false, true] {
            let mut options = Options::default();
            (options.portable, options.parallel) = (is_portable, is_portable);
            benchmark.assert_hashes(&benchmark.run_assembly(&text_of(path), &options), path);
        }
    }
}

#[test]
fn machine_code_counts_the_traffic_that_its_ir_does() {
    let benchmark = Benchmark::read("workloads/bench/reduce".to_owned());
    let mut options = Options::default();
    options.counters = true;
    let program = Program::new(&benchmark.module, benchmark.kernel, &TargetOptions::default());
    let of_ir = program.unwrap().run(&benchmark.launch, &options).unwrap().counters;
    let found = benchmark
        .run_assembly(&text_of("sim/tests/assembly/reduce.gfx90a.O2.global-isel.s"), &options)
        .counters;
    assert!(found.barriers > 0 && found.lds_accesses > 0);
    assert_eq!(
        (found.barriers, found.global_transactions),
        (of_ir.barriers, of_ir.global_transactions)
    );
}

/// Each kernel once, with the processors and the flags in turn. `AMDSIM_TEST_ALL` asks for all of
/// both.
#[test]
#[ignore = "needs llc-22"]
fn llc_code_gives_the_hashes() {
    let flags: [&[&str]; 4] =
        [&["-O2"], &["-O0"], &["-O2", "-global-isel"], &["-O0", "-global-isel"]];
    let is_all = std::env::var_os("AMDSIM_TEST_ALL").is_some();
    let (processors, count) = if is_all { (PROCESSORS.len(), flags.len()) } else { (1, 1) };
    for (row, benchmark) in Benchmark::all().enumerate() {
        let ir = text_of(&format!("{}/kernel.ll", benchmark.folder));
        let chosen = PROCESSORS.into_iter().cycle().skip(row).take(processors);
        for (column, processor) in chosen.enumerate() {
            for flags in flags.iter().cycle().skip(row + column).take(count) {
                let how = format!("on {processor} with {flags:?}");
                match llc(&ir, processor, flags) {
                    Ok(text) => benchmark
                        .assert_hashes(&benchmark.run_assembly(&text, &Options::default()), &how),
                    // GlobalISel cannot compile every kernel.
                    Err(why) => assert!(flags.contains(&"-global-isel"), "{how}: {why}"),
                }
            }
        }
    }
}
