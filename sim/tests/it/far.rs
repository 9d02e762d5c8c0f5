//! Launches with far groups, sparse buffers, and arguments that point into variables.

use std::path::Path;

use amdsim_sim::{
    Ending, Launch, LaunchError, LaunchFile, LaunchSettings, Options, Outcome, Program,
};

/// Stores the group's id at that index of `%out`, shifted left by `%shift`.
const KERNEL: &str = "
@cells = addrspace(1) global [2 x i32] [i32 5, i32 6]
define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %shift) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %wide = zext i32 %group to i64
  %index = shl i64 %wide, %shift
  %at = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %index
  %first = load i32, ptr addrspace(1) @cells
  %sum = add i32 %group, %first
  store i32 %sum, ptr addrspace(1) %at
  ret void
}";

/// Runs the launch of `text`, and checks that it is written as it was read.
fn run(text: &str) -> Result<Outcome, LaunchError> {
    let module = amdsim_ir::parse(KERNEL).unwrap();
    let kernel = module.function_named("k").unwrap();
    let read = |text: &str| -> Launch {
        let partial = LaunchFile::parse(text).unwrap().launch(&module, kernel, Path::new("."));
        partial.unwrap().complete(&module, kernel).unwrap()
    };
    let launch = read(text);
    let written = launch.to_toml(&module, kernel, &LaunchSettings::default());
    assert!(written.starts_with("version = 2\n"), "{written}");
    assert_eq!(read(&written), launch);
    Program::new(&module, kernel, &Default::default()).unwrap().run(&launch, &Options::default())
}

/// Two groups of a million, whose far part starts at `offset`.
fn sparse(groups: &str, offset: u64) -> Result<Outcome, LaunchError> {
    run(&format!(
        "grid = [1000000]\nworkgroup = [1]\ngroups = {groups}
         args = [{{ buffer = 'i32', count = 1 }}, {{ value = 14 }}]
         [[buffers]]\nname = 'far'\npart_of = {{ into = 0, offset = {offset} }}\nbuffer = 'i32'\ncount = 1"
    ))
}

#[test]
fn a_far_group_writes_past_4_gib() {
    let outcome = sparse("[[0], [65536]]", 1 << 32).unwrap();
    assert_eq!(outcome.ending, Ending::Finished);
    assert_eq!(outcome.buffers[0].bytes(), 5u32.to_le_bytes());
    assert_eq!(outcome.buffers[1].bytes(), 65541u32.to_le_bytes());
}

#[test]
fn there_is_no_memory_between_the_parts() {
    let Ending::Fault(fault) = sparse("[[1]]", 1 << 32).unwrap().ending else { panic!("no fault") };
    assert!(fault.detail.contains("offset 65536") && fault.detail.contains("sparse"), "{fault:?}");
}

#[test]
fn impossible_parts_and_groups_are_refused() {
    let error = |groups, offset| sparse(groups, offset).unwrap_err().to_string();
    assert!(error("[[1000000]]", 8).contains("outside the grid"));
    assert!(error("[[0]]", 2).contains("overlaps"));
    assert!(error("[[0]]", 1 << 40).contains("beyond 1000 GiB"));
}

#[test]
fn an_argument_points_into_a_variable() {
    let text =
        "grid = [1]\nworkgroup = [1]\nargs = [{ variable = 'cells', offset = 4 }, { value = 0 }]";
    assert_eq!(run(text).unwrap().variables[0].last.bytes(), [5, 0, 0, 0, 5, 0, 0, 0]);
}
