//! Lists of built-in passes, and the built-in pipeline.

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Input, Pass, Transform};

#[test]
fn a_list_is_read_as_people_type_it() {
    let list = " Promote-Alloca<lds=off, no-vector> ,amdgpu-preload-kernel-arguments<count = 2>";
    let read: Vec<_> = Pass::parse_list(list).unwrap().iter().map(Pass::to_string).collect();
    assert_eq!(read, ["promote-alloca<no-vector;no-lds>", "preload-kernel-arguments<count=2>"]);
}

#[test]
fn a_bad_list_says_what_is_wrong() {
    for (list, message) in [
        ("promote-aloca", "did you mean `promote-alloca`?"),
        ("instcombine", "LLVM's passes need --opt"),
        ("promote-alloca<fast>", "which takes no-vector, no-lds"),
        ("preload-kernel-arguments<count=-1>", "which takes count=N"),
        ("attributor<x>", "which takes none"),
    ] {
        let error = Transform::built_in(list).unwrap_err().to_string();
        assert!(error.contains(message), "{list}: {error}");
    }
}

#[test]
fn the_pipeline_has_a_step_for_each_pass_that_changes_the_module() {
    let text = include_str!("../files/lower-module-lds/one-kernel.ll");
    let module = amdsim_ir::parse(text).unwrap();
    let target = TargetOptions::default();
    let pipeline = Transform::built_in_codegen();
    let input = Input::new(text, &module, &target);
    let steps: Vec<_> = pipeline.steps(input).map(Result::unwrap).collect();
    let names: Vec<_> = steps.iter().map(|step| step.pass.as_str()).collect();
    assert_eq!(
        names,
        ["attributor", "strengthen-preloads", "lower-module-lds", "preload-kernel-arguments"]
    );
    assert_eq!(steps[3].text, pipeline.apply(input).unwrap().text);
}
