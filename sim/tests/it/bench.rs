//! The benchmark kernels give the bytes on which PoCL and Oclgrind agree.

use std::fs;

use amdsim_gcn::TargetOptions;
use amdsim_sim::{Ending, LaunchFile, Options, Program};
use sha2::{Digest, Sha256};

#[test]
fn benchmark_kernels_give_their_hashes_on_every_path() {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../workloads/bench")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|folder| folder.join("launch.toml").exists()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        let (module, toml) = (amdsim_ir::parse(&read("kernel.ll")).unwrap(), read("launch.toml"));
        let (kernel, _) =
            module.functions.iter().find(|(_, function)| function.is_kernel()).unwrap();
        let partial = LaunchFile::parse(&toml).unwrap().launch(&module, kernel, &folder).unwrap();
        let launch = partial.complete(&module, kernel).unwrap();
        let program = Program::new(&module, kernel, &TargetOptions::default()).unwrap();
        for is_checking in [false, true] {
            let mut options = Options::default();
            (options.races, options.portable, options.parallel) = (is_checking, is_checking, true);
            let outcome = program.run(&launch, &options).unwrap();
            assert_eq!(
                (&outcome.ending, outcome.races.first()),
                (&Ending::Finished, None),
                "{folder:?}"
            );
            let found =
                outcome.buffers.iter().map(|buffer| hex::encode(Sha256::digest(buffer.bytes())));
            let expected = read("expected.sha256");
            assert!(found.eq(expected.split_whitespace().step_by(2)), "{folder:?}");
            assert!(outcome.buffers.iter().all(|buffer| buffer.is_exact()), "{folder:?}");
        }
    }
}
