//! Generated kernels through the passes, the simulator and the checker.

use amdsim_campaign::Mutation;
use amdsim_check::{CheckOptions, Verdict, check};
use amdsim_passes::{PassInfo, Transform};
use amdsim_workloads::{Generator, Profile};

fn brief() -> CheckOptions {
    let mut options = CheckOptions::default();
    options.budget.launches = 4;
    options.keep_witness = true;
    options
}

#[test]
fn generated_kernels_run_to_their_end_without_a_fault_or_race() {
    let mut options = amdsim_sim::Options::default();
    options.races = true;
    for seed in 0..1000 {
        let module = Generator::default().module([seed]);
        let kernel = module.function_named(&format!("k{seed}")).unwrap();
        let run =
            amdsim_check::run(&module, kernel, Default::default(), &Default::default(), &options);
        let run = run.unwrap_or_else(|error| panic!("{seed}: {error}"));
        assert_eq!(run.outcome.ending, amdsim_sim::Ending::Finished, "{seed}");
        assert_eq!(run.races, [], "{seed}");
    }
}

#[test]
fn each_built_in_pass_changes_many_kernels_of_its_profile_and_breaks_none() {
    const KERNELS: u64 = 150;
    for pass in PassInfo::all() {
        let transform = Transform::built_in(pass.name).unwrap();
        let options = brief();
        let mut changed = 0;
        for seed in 0..KERNELS {
            let before = Generator::new(Profile::for_pass(pass.name)).module([seed]);
            let after = transform.transformed(&before, &options.target).unwrap();
            let results = check(&before, &after, &options);
            for result in &results {
                let is_broken = matches!(result.verdict, Verdict::Miscompile(_));
                assert!(!is_broken, "{} on {seed}: {:?}", pass.name, result.verdict);
            }
            changed += u64::from(results[0].verdict == Verdict::Equivalent);
        }
        assert!(changed * 100 >= KERNELS * 30, "{} changed {changed}", pass.name);
    }
}

#[test]
fn a_mutation_changes_one_line_and_most_are_caught() {
    let mut caught = 0;
    for seed in 0..200 {
        let module = Generator::default().module([seed]);
        let mutation = Mutation::of(&module, seed).unwrap();
        let (old, new) = mutation.lines(&module);
        assert_ne!(Some(old), new);
        let results = check(&module, &mutation.module, &brief());
        caught +=
            u32::from(results.iter().any(|one| matches!(one.verdict, Verdict::Miscompile(_))));
    }
    // The rest change no behaviour, or only on rare inputs.
    assert!(caught >= 140, "{caught}");
}
