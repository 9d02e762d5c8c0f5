//! Measures the generator and the checker's sensitivity; `docs/fuzzing.md` has the figures.
//!
//! `measure_fuzzing defined N` runs N generated kernels with race detection.
//! `measure_fuzzing faults N [DIR]` puts one fault each into N outputs of every built-in pass, and
//! saves those that survive a long search in DIR, to be read.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use amdsim_campaign::fuzz::{Campaign, Kernels};
use amdsim_campaign::{Mutation, MutationKind};
use amdsim_check::{Budget, CheckOptions, Verdict, check};
use amdsim_ir::Module;
use amdsim_passes::{PassInfo, Transform};
use amdsim_sim::{Ending, Options, PartialLaunch};
use amdsim_workloads::{Generator, Profile};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How many times the default search a surviving fault gets, with another seed.
const LONG_SEARCH: f64 = 2.0;

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["defined", count] => defined(count.parse()?),
        ["faults", count, dir @ ..] => faults(count.parse()?, dir.first().map(Path::new)),
        _ => Err("usage: measure_fuzzing defined N | faults N [DIR]".into()),
    }
}

fn defined(count: u64) -> Result<()> {
    let (mut options, mut good) = (Options::default(), 0);
    options.races = true;
    for seed in 0..count {
        let module = Generator::default().module([seed]);
        let kernel = module.function_named(&format!("k{seed}")).ok_or("no kernel")?;
        let (launch, target) = (PartialLaunch::default(), Default::default());
        match amdsim_check::run(&module, kernel, launch, &target, &options) {
            Ok(run) if run.outcome.ending == Ending::Finished && run.races.is_empty() => good += 1,
            Ok(run) => println!("{seed}: {:?} {:?}", run.outcome.ending, run.races.first()),
            Err(error) => println!("{seed}: {error}"),
        }
    }
    println!("{good} of {count} kernels ran to their end with no fault and no race");
    Ok(())
}

/// Faults by the shortest search that catches them: a campaign's, the default, the long one, none.
type Counts = [u32; 4];

fn faults(count: u64, dir: Option<&Path>) -> Result<()> {
    let mut counts: BTreeMap<String, Counts> = BTreeMap::new();
    for (index, pass) in (0..).zip(PassInfo::all()) {
        let transform = std::sync::Arc::new(Transform::built_in(pass.name)?);
        let generator = Generator::new(Profile::for_pass(pass.name));
        let brief = Campaign::new(transform.clone(), Kernels::Generated(generator)).options;
        let (usual, mut long) = (CheckOptions::default(), CheckOptions::default());
        (long.budget, long.seed) = (Budget::scaled(LONG_SEARCH), 1);
        for seed in index * count..(index + 1) * count {
            let before = generator.module([seed]);
            let after = transform.transformed(&before, &usual.target)?;
            let Some(fault) = Mutation::of(&after, seed) else { continue };
            let caught =
                [&brief, &usual, &long].iter().position(|how| convicts(&before, &fault, how));
            for key in [fault.kind.to_string(), "all".to_owned()] {
                counts.entry(key).or_default()[caught.unwrap_or(3)] += 1;
            }
            if let (None, Some(dir)) = (caught, dir) {
                save(&dir.join(format!("{}-{seed}.ll", pass.name)), fault.kind, &after, &fault)?;
            }
        }
    }
    println!("{:10}{:>10}{:>10}{:>10}{:>10}", "fault", "campaign", "check", "long", "survived");
    for (kind, [brief, usual, long, none]) in counts {
        println!("{kind:10}{brief:10}{usual:10}{long:10}{none:10}");
    }
    Ok(())
}

fn convicts(before: &Module, fault: &Mutation, options: &CheckOptions) -> bool {
    let mut options = options.clone();
    options.keep_witness = true;
    let results = check(before, &fault.module, &options);
    results.iter().any(|result| matches!(result.verdict, Verdict::Miscompile(_)))
}

fn save(path: &Path, kind: MutationKind, sound: &Module, fault: &Mutation) -> Result<()> {
    let (old, new) = fault.lines(sound);
    let new = new.unwrap_or_default();
    Ok(std::fs::write(path, format!("; {kind}\n; - {old}\n; + {new}\n{sound}"))?)
}
