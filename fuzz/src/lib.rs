//! What the targets check. Each function panics on a finding.

use std::env;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use amdsim_asm::Assembly;
use amdsim_campaign::fuzz::varied_flags;
use amdsim_campaign::{Bug, Change, Job, Source};
use amdsim_check::{CheckOptions, Verdict};
use amdsim_ir::Module;
use amdsim_passes::{Llc, Opt, PassInfo, Transform};
use amdsim_sim::MachineProgram;
use amdsim_workloads::{Generator, Profile};
use libfuzzer_sys::arbitrary::Unstructured;

fn options() -> CheckOptions {
    let mut options = CheckOptions::default();
    options.budget.launches = 2;
    (options.keep_witness, options.skip_footprints) = (true, true);
    options
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("set {name}"))
}

/// The options, with the kinds of finding that `AMDSIM_ALLOW` lists.
fn options_of_environment() -> CheckOptions {
    let mut options = options();
    for kind in env::var("AMDSIM_ALLOW").unwrap_or_default().split_terminator(',') {
        options.allow.push(kind.parse().unwrap_or_else(|error| panic!("{error}")));
    }
    options
}

/// The transformation must not fail on the kernel of these bytes, nor miscompile it.
fn survives(transform: &Transform, generator: Generator, options: &CheckOptions, bytes: &[u8]) {
    let before = generator.module_from(Unstructured::new(bytes));
    let after = transform.transformed(&before, &options.target);
    let after = after.unwrap_or_else(|error| panic!("{error}"));
    for result in amdsim_check::check(&before, &after, options) {
        if let Verdict::Miscompile(found) = result.verdict {
            panic!("@{}: {}: {}", result.function, found.finding.kind, found.finding.message);
        }
    }
}

/// A built-in pass on a kernel of its profile.
pub fn pass(name: &str, bytes: &[u8]) {
    let transform = Transform::built_in(name).expect("a built-in pass");
    survives(&transform, Generator::new(Profile::for_pass(name)), &options(), bytes);
}

/// The built-in pipeline on a kernel of any profile.
pub fn pipeline(bytes: &[u8]) {
    survives(&Transform::built_in_codegen(), Generator::default(), &options(), bytes);
}

/// The passes `AMDSIM_PASSES` in the `opt` at `AMDSIM_OPT`. `AMDSIM_ALLOW` may list kinds of
/// finding to pass over.
pub fn opt(bytes: &[u8]) {
    static SETUP: LazyLock<(Transform, Generator, CheckOptions)> = LazyLock::new(|| {
        let opt = Opt::find(variable("AMDSIM_OPT")).unwrap_or_else(|error| panic!("{error}"));
        let passes = variable("AMDSIM_PASSES");
        let profile = PassInfo::named(&passes).map(|pass| Profile::for_pass(pass.name));
        let generator = Generator::new(profile.unwrap_or_default());
        let generator = opt.version().map_or(generator, |llvm| generator.with_llvm(llvm));
        let transform =
            Transform::opt_passes(opt, &passes).unwrap_or_else(|error| panic!("{error}"));
        (transform, generator, options_of_environment())
    });
    survives(&SETUP.0, SETUP.1, &SETUP.2, bytes);
}

/// All of the `llc` at `AMDSIM_LLC`, at a level and with a selector that the last byte chooses. A fault
/// is reduced, and passed over if its cause is known.
pub fn llc(bytes: &[u8]) {
    static SETUP: LazyLock<(Llc, Generator, CheckOptions)> = LazyLock::new(|| {
        let llc = Llc::find(variable("AMDSIM_LLC")).unwrap_or_else(|error| panic!("{error}"));
        let generator = Generator::new("backend".parse().expect("a profile")).for_machine_code();
        let generator = llc.version().map_or(generator, |llvm| generator.with_llvm(llvm));
        (llc.with_timeout(Duration::from_secs(10)), generator, options_of_environment())
    });
    let (llc, generator, options) = &*SETUP;
    let flags = varied_flags(llc, bytes.last().copied().unwrap_or_default().into());
    let text = format!("{:#}", generator.module_from(Unstructured::new(bytes)));
    let source = Arc::new(Source::parse("before.ll", text).expect("a generated kernel"));
    let transform = Transform::llc(llc.clone().with_flags(&flags));
    let mut job = Job::new(source, Change::Passes(Arc::new(transform)));
    job.options = options.clone();
    let Some(bug) = Bug::find(job).unwrap_or_else(|error| panic!("{error}")) else { return };
    let bug = bug.reduce(&|_| true).unwrap_or_else(|error| panic!("{error}"));
    assert!(
        bug.known_cause().is_some(),
        "{} in {}:\n{}\nFor a report: amdsim reduce pipeline=llc --profile backend --bytes FILE --llc LLC -- {}",
        bug.kind(),
        bug.pass().unwrap_or_default(),
        bug.input().text,
        flags.join(" ")
    );
}

fn valid(bytes: &[u8]) -> Option<Module> {
    amdsim_ir::parse_bytes(bytes).ok().filter(|module| amdsim_ir::verify(module).is_ok())
}

/// What the printer makes of a valid module must be valid, and print the same again.
pub fn parser(bytes: &[u8]) {
    if let Some(module) = valid(bytes) {
        let text = module.to_string();
        let again = valid(text.as_bytes()).unwrap_or_else(|| panic!("cannot read back:\n{text}"));
        assert_eq!(text, again.to_string());
    }
}

/// No valid module may make the passes or the checker panic, hang or run out of memory, and none
/// is a miscompile of itself.
pub fn run(bytes: &[u8]) {
    let Some(module) = valid(bytes) else { return };
    let mut options = options();
    (options.always_run, options.budget.steps) = (true, 20_000);
    for result in amdsim_check::check(&module, &module, &options) {
        assert!(!matches!(result.verdict, Verdict::Miscompile(_)), "{:?}", result.verdict);
    }
    let after = Transform::built_in_codegen().transformed(&module, &options.target);
    assert!(!matches!(after, Err(amdsim_passes::Error::Failed(_))), "{:?}", after.err());
}

/// No text may make the parser of assembly, or the lowering of its kernels, panic or hang.
pub fn assembly(bytes: &[u8]) {
    let Ok(assembly) = Assembly::parse(&String::from_utf8_lossy(bytes)) else { return };
    for name in assembly.kernel_names() {
        // A refusal is as good as a program.
        drop(MachineProgram::new(&assembly, name));
    }
}
