//! Real tools, and other programs.

use std::time::Duration;

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Error, FailureKind, Input, Llc, Opt, Program, Step, Transform};

const KERNEL: &str = include_str!("../inputs/typed-pointers.ll");

/// Runs `transform` on [`KERNEL`].
fn apply(transform: &Transform) -> Result<Step, Error> {
    let module = amdsim_ir::parse(KERNEL).unwrap();
    transform.apply(Input::new(KERNEL, &module, &TargetOptions::default()))
}

fn steps(transform: &Transform) -> Vec<Step> {
    let module = amdsim_ir::parse(KERNEL).unwrap();
    let target = TargetOptions { mcpu: Some("gfx900".to_owned()), ..TargetOptions::default() };
    let steps = transform.steps(Input::new(KERNEL, &module, &target));
    steps.map(|step| step.unwrap_or_else(|error| panic!("{error}"))).collect()
}

/// LLVM 22, and the tools of each `bin` folder in `AMDSIM_TEST_LLVM`, which is written like `PATH`.
fn installations() -> Vec<(Opt, Llc)> {
    let folders = std::env::var_os("AMDSIM_TEST_LLVM");
    let others = folders.iter().flat_map(std::env::split_paths);
    let others = others.map(|folder| (folder.join("opt"), folder.join("llc")));
    let all = others.chain([("opt-22".into(), "llc-22".into())]);
    all.map(|(opt, llc)| (Opt::find(opt).unwrap(), Llc::find(llc).unwrap())).collect()
}

#[test]
#[ignore = "needs opt-22"]
fn built_in_names_and_options_reach_llvms_passes() {
    for (opt, _) in installations() {
        let list = "lowerswitch,promote-alloca<no-vector>,lower-kernel-arguments,annotate-uniform";
        let steps = steps(&Transform::opt_passes(opt.clone(), list).unwrap());
        let first = |text| steps.iter().position(|step| step.text.contains(text));
        let found = ["@k.table", "kernarg.segment.ptr", "!amdgpu.uniform"].map(first);
        assert_eq!(found, [Some(1), Some(2), Some(3)], "LLVM {:?}", opt.version());
    }
}

#[test]
#[ignore = "needs opt-22"]
fn a_missing_pass_is_a_mistake_of_usage_that_names_it() {
    for (opt, _) in installations() {
        let transform =
            Transform::opt_passes(opt, "no-such-pass,preload-kernel-arguments").unwrap();
        match apply(&transform) {
            Err(Error::Rejected { message, .. }) => assert!(message.contains("no-such-pass")),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
#[ignore = "needs opt-22"]
fn the_steps_of_a_pipeline_are_its_changes() {
    for (opt, _) in installations() {
        let steps = steps(&Transform::opt_pipeline(opt.clone(), "o3").unwrap());
        let promoted = steps.iter().find(|step| !step.text.contains("alloca")).unwrap();
        let is_promotion = ["AMDGPUPromoteAlloca", "SROA"].map(|n| promoted.pass.starts_with(n));
        assert!(is_promotion.contains(&true), "LLVM {:?}: {}", opt.version(), promoted.pass);
        assert!(steps.windows(2).all(|pair| pair[0].text != pair[1].text));
    }
}

#[test]
#[ignore = "needs llc-22"]
fn the_structuriser_is_a_step_of_its_own() {
    for (_, llc) in installations() {
        let steps = steps(&Transform::llc_codegen(llc.clone()));
        let first = |text| &steps.iter().find(|step| step.text.contains(text)).unwrap().pass;
        let found = ["Flow", "@llvm.amdgcn.if."].map(first);
        assert_eq!(found, ["structurizecfg", "si-annotate-control-flow"], "{:?}", llc.version());
    }
}

#[test]
#[ignore = "needs llc-22"]
fn dumps_of_machine_code_are_no_remarks() {
    let text = include_str!("../../../workloads/samples/hip-calls-O2.ll");
    let module = amdsim_ir::parse(text).unwrap();
    let target = TargetOptions::default();
    let codegen = Transform::llc_codegen(Llc::find("llc-22").unwrap());
    let steps = codegen.steps(Input::new(text, &module, &target));
    let remarks: Vec<_> = steps.flat_map(|step| step.unwrap().remarks).collect();
    assert_eq!(remarks, []);
}

#[test]
#[ignore = "needs llc-22"]
fn llc_can_be_kept_from_running_a_pass() {
    let llc = Llc::find("llc-22").unwrap();
    let keeps_alloca = |llc| apply(&Transform::llc_codegen(llc)).unwrap().text.contains("alloca");
    assert!(keeps_alloca(llc.clone().without("promote-alloca").unwrap()));
    assert!(!keeps_alloca(llc));
}

#[test]
fn a_missing_program_is_named() {
    let error = Opt::find("no-such-opt").unwrap_err();
    assert!(error.to_string().starts_with("cannot run `no-such-opt`"), "{error}");
}

#[test]
#[cfg(unix)]
fn a_program_gets_the_users_own_text() {
    let step = apply(&Transform::program(Program::parse("sed 's/%tid, 7/%tid, 8/'").unwrap()));
    assert_eq!(step.unwrap().text, KERNEL.replace("%tid, 7", "%tid, 8"));
}

#[test]
#[cfg(unix)]
fn each_way_in_which_a_program_fails_has_its_kind() {
    let limit = Duration::from_millis(50);
    for (command, kind) in [
        ("false", FailureKind::Crashed),
        ("true", FailureKind::Unreadable),
        ("echo hello", FailureKind::Unreadable),
        ("sed 's/ult i32 %tid/ult i32 %value/'", FailureKind::Invalid),
        ("sleep 600", FailureKind::TimedOut(limit)),
    ] {
        let mut program = Program::parse(command).unwrap();
        if let FailureKind::TimedOut(limit) = kind {
            program = program.with_timeout(limit);
        }
        match apply(&Transform::program(program)) {
            Err(Error::Failed(failure)) => assert_eq!(failure.kind, kind, "{command}"),
            other => panic!("{command}: {other:?}"),
        }
    }
}
