//! Runs each kernel of this folder as a test of its own, with the host's best instructions and
//! portably, and checks that between them they call every function that is modelled.
//!
//! The comment lines right above a kernel say how to run it and what to expect:
//!
//! ```text
//! ;; grid = [64]                      a line of its launch file
//! ; with races latitude gfx1100       options, a processor, or features such as +wavefrontsize64
//! ; given %xs f32: 1.5 -2             what a parameter's buffer holds, repeated to 2048 elements
//! ; expect arg0 i32: 1 -2 0x10 undef  the first elements of a buffer, in a type of launch files
//! ; expect %out u8: 1 255             the same, by the name of the parameter
//! ; expect arg0[16] f32: 1.5 nan      from an element on; also `poison`, `varies` and `1.0..2.0`
//! ; expect %out[..1024] sha256: 3fa9  the start of the digest of that many bytes: 16 digits or more
//! ; expect out-of-bounds: offset 8    a fault or race of this kind, with this text in its detail
//! ; expect printed: "a 1\n"           all that it prints
//! ; only as IR: a reason              llc's code for it is not held to the same expectations
//! ; expect unsupported: asm           also `out-of-steps:`, `uncertain:` and `events: 4`
//! ```
//!
//! By default there are 4 work-items, and each argument is 256 `i32`s that count from 0. A buffer
//! that is expected by name and not given starts as 2048 times `0xdeadbeef`. A kernel that names
//! one parameter must name them all, so that no result goes unchecked.
//!
//! Expected values come from a specification, which the file names, and never from amdsim.

mod compiled;
mod completeness;
mod expectation;
mod kernel;
mod memory;

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::LazyLock;

use amdsim_testing::{Suite, ir_files_in};
use rayon::prelude::*;

use kernel::Kernel;

/// Kernels by names such as `sim/tests/kernels/buffers.ll::swizzled`.
type Kernels = LazyLock<BTreeMap<String, Kernel>>;

static KERNELS: Kernels = LazyLock::new(|| kernels_in("sim/tests/kernels"));

/// Tests of this runner: kernels that must fail, and calls that must not count as tested.
static WRONG: Kernels = LazyLock::new(|| kernels_in("sim/tests/kernels-runner/wrong.ll"));
static IDLE: Kernels = LazyLock::new(|| kernels_in("sim/tests/kernels-runner/idle.ll"));

fn kernels_in(path: &str) -> BTreeMap<String, Kernel> {
    ir_files_in(&[path]).iter().flat_map(|path| kernel::kernels_of(path)).collect()
}

fn names(kernels: &Kernels) -> Vec<String> {
    kernels.keys().cloned().collect()
}

fn main() -> ExitCode {
    let mut suite = Suite::default();
    suite.add("kernel", &names(&KERNELS), |name| {
        if let Err(why) = expectation::check(&KERNELS[name]) {
            panic!("{why}");
        }
    });
    suite.add("completeness", &["every_modelled_function_is_called".to_owned()], |_| {
        let missing = completeness::never_called(KERNELS.values());
        assert!(missing.is_empty(), "no kernel tests these:\n{}", missing.join("\n"));
    });
    let all = ["every_kernel_that_llc_compiles".to_owned()];
    suite.add_ignored("needs llc-22 and opt-22", "compiled", &all, |_| {
        let check = |(name, kernel)| Some((name, compiled::check(kernel)?));
        let results: Vec<_> = KERNELS.par_iter().filter_map(check).collect();
        let failure = |(name, result): &(_, Result<_, _>)| {
            Some(format!("{name}: {}", result.as_ref().err()?))
        };
        let failures: Vec<_> = results.iter().filter_map(failure).collect();
        assert!(failures.is_empty(), "{}", failures.join("\n"));
        println!("{} of {} kernels ran as machine code", results.len(), KERNELS.len());
        assert!(results.len() > KERNELS.len() / 3, "too few kernels were compiled");
    });
    suite.add("fails", &names(&WRONG), |name| {
        let reason = WRONG[name].directives("; fails: ").next().expect("a reason to fail");
        let why = expectation::check(&WRONG[name]).expect_err("the kernel passes");
        assert!(why.contains(reason), "it fails for another reason: {why}");
    });
    suite.add("tests_nothing", &names(&IDLE), |name| {
        assert_eq!(expectation::check(&IDLE[name]), Ok(()));
        let missing = completeness::never_called([&IDLE[name]].into_iter());
        assert_eq!(missing.len(), amdsim_sim::supported().len());
    });
    suite.run()
}
