//! Measures how many one-line faults `check` finds with no launch; `docs/validation.md` has the figures.
//!
//! It plants seeded faults in each kernel, and keeps those that the kernel's launch file shows to be
//! wrong in two plain runs, so that the checker has no part in choosing them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use amdsim_campaign::{Mutation, MutationKind};
use amdsim_check::{CheckOptions, RunResult, Verdict, check, run};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{Flags, FuncId, Module, Op, Type};
use amdsim_sim::{Ending, LaunchFile, Options, PartialLaunch};
use anyhow::{Context, Result, ensure};
use clap::Parser;
use rayon::prelude::*;

const KINDS: [MutationKind; 5] = [
    MutationKind::Constant,
    MutationKind::Index,
    MutationKind::Operation,
    MutationKind::Store,
    MutationKind::Barrier,
];
/// How many faults are planted for each that is wanted, at most.
const TRIES: u64 = 8;

#[derive(Parser)]
struct Args {
    /// Modules, each followed by a launch file that names its kernel
    #[arg(required = true, value_names = ["MODULE", "LAUNCH"])]
    files: Vec<PathBuf>,
    /// How many faults to keep for each kernel
    #[arg(long, default_value_t = 5)]
    faults: usize,
    /// The seed of the first fault
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Give all float arithmetic the flags of fast math first, all but `ninf`
    #[arg(long)]
    fast_math: bool,
    /// Save the pairs that are not convicted in this folder
    #[arg(long)]
    save: Option<PathBuf>,
}

/// A kernel, and its run on the launch that was given.
struct Subject {
    module: Module,
    kernel: FuncId,
    check: CheckOptions,
    sound: RunResult,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (pairs, rest) = args.files.as_chunks();
    ensure!(rest.is_empty(), "each module needs a launch file");
    let measure = |[module, launch]: &[PathBuf; 2]| {
        let subject = Subject::read(module, launch, args.fast_math);
        subject
            .and_then(|it| it.measure(launch, &args))
            .with_context(|| launch.display().to_string())
    };
    let verdicts: Vec<_> = pairs.par_iter().with_max_len(1).map(measure).collect();
    let mut counts = BTreeMap::<_, u32>::new();
    for verdicts in verdicts {
        match verdicts {
            Ok(names) => names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1),
            Err(error) => println!("left out: {error:#}"),
        }
    }
    let total: u32 = counts.values().sum();
    for (verdict, count) in counts {
        println!(
            "{verdict}: {count} of {total} ({:.1}%)",
            100.0 * f64::from(count) / f64::from(total)
        );
    }
    Ok(())
}

impl Subject {
    fn read(module: &Path, launch: &Path, is_fast: bool) -> Result<Self> {
        let mut module = amdsim_ir::parse(&std::fs::read_to_string(module)?)?;
        if is_fast {
            make_fast(&mut module);
        }
        let text = std::fs::read_to_string(launch)?;
        let file = LaunchFile::parse(&text)?;
        let name = file.settings().kernel.clone().context("it names no kernel")?;
        let kernel = module.function_named(&name).context("the module lacks its kernel")?;
        let given = file.launch(&module, kernel, launch.parent().unwrap_or(launch))?;
        let mut check = CheckOptions::default();
        check.target.mcpu.clone_from(&file.settings().mcpu);
        check.functions = vec![name];
        check.keep_witness = true;
        check.skip_footprints = true;
        let sound = run(&module, kernel, given, &check.target, &options(None))?;
        let ending = &sound.outcome.ending;
        ensure!(*ending == Ending::Finished, "the kernel does not end on it: {ending:?}");
        Ok(Self { module, kernel, check, sound })
    }

    /// The verdict on each fault that is kept.
    fn measure(&self, launch: &Path, args: &Args) -> Result<Vec<&'static str>> {
        let functions = Vec::from_iter(CallGraph::new(&self.module).reach(self.kernel).functions);
        let seeds = args.seed..args.seed + TRIES * args.faults as u64;
        let mut seen = BTreeSet::new();
        let planted = seeds.filter_map(|seed| {
            Some((seed, Mutation::within(&self.module, &functions, &KINDS, seed)?))
        });
        let kept =
            planted.filter(|(_, fault)| seen.insert(fault.module.to_string()) && self.shows(fault));
        let mut verdicts = Vec::new();
        for (seed, fault) in kept.take(args.faults) {
            let start = Instant::now();
            let verdict = check(&self.module, &fault.module, &self.check).remove(0).verdict;
            verdicts.push(verdict.name());
            if matches!(verdict, Verdict::Miscompile(_)) {
                continue;
            }
            let (old, new) = fault.lines(&self.module);
            let seconds = start.elapsed().as_secs_f64();
            println!("{} {seed}: {} in {seconds:.1} s", launch.display(), verdict.name());
            println!("  - {old}\n  + {}", new.unwrap_or_default());
            if let Verdict::Inconclusive(reason) = &verdict {
                println!("  {reason}");
            }
            if let Some(root) = &args.save {
                let folder = root.join(format!("{}-{seed}", self.check.functions[0]));
                std::fs::create_dir_all(&folder)?;
                std::fs::write(folder.join("before.ll"), self.module.to_string())?;
                std::fs::write(folder.join("after.ll"), fault.module.to_string())?;
            }
        }
        Ok(verdicts)
    }

    /// Whether the kernel with `fault` goes wrong on the given launch, or leaves other memory.
    fn shows(&self, fault: &Mutation) -> bool {
        let sound = &self.sound.outcome;
        let launch = PartialLaunch::from(self.sound.launch.clone());
        let options = options(Some(16 * sound.steps));
        run(&fault.module, self.kernel, launch, &self.check.target, &options).is_ok_and(|run| {
            run.fault.is_some() || run.stopped.is_none() && run.outcome.buffers != sound.buffers
        })
    }
}

fn options(max_steps: Option<u64>) -> Options {
    let mut options = Options::default();
    options.races = true;
    options.relaxed_barriers = true;
    options.max_steps = max_steps;
    options
}

/// Gives all float arithmetic the flags of [`FAST`].
fn make_fast(module: &mut Module) {
    for id in Vec::from_iter(module.functions.keys()) {
        for inst in Vec::from_iter(module.functions[id].all_insts()) {
            let inst = &mut module.functions[id][inst];
            let is_float = matches!(module.types[module.types.scalar(inst.ty)], Type::Float(_));
            match &mut inst.op {
                Op::Binary { flags, .. } | Op::FNeg { flags, .. } if is_float => *flags |= FAST,
                Op::Call(call) if is_float => call.flags |= FAST,
                _ => {}
            }
        }
    }
}

/// Without `ninf`, since kernels start their maxima at minus infinity.
const FAST: Flags = Flags::FAST.difference(Flags::NINF);
