//! What the options change, and what a result holds beside its verdict.

use amdsim_check::{Budget, CheckOptions, FindingKind, Miscompile, Verdict, run};
use amdsim_gcn::TargetOptions;
use amdsim_sim::{Arg, Ending, FaultKind, Options, PartialLaunch};

mod support;

use crate::support::{Pair, label};

/// Wrong in work-item 70 of a group, if `%k` is above 5.
const LATE_ITEM: &str = "
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %k) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
- %v = add i32 %id, 0
+ %late = icmp eq i32 %id, 70
+ %big = icmp sgt i32 %k, 5
+ %both = and i1 %late, %big
+ %v = select i1 %both, i32 -1, i32 %id
  store i32 %v, ptr addrspace(1) %slot
  ret void
}";

fn miscompile(pair: &Pair, options: &CheckOptions) -> Miscompile {
    match pair.check_and_replay(options).remove(0).verdict {
        Verdict::Miscompile(found) => *found,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_finding_names_the_item_the_place_the_values_and_the_lines() {
    let Miscompile { finding, witness, .. } =
        miscompile(&Pair::from_diff(LATE_ITEM), &CheckOptions::default());
    assert_eq!(finding.message, "argument 0 (%out) holds -1 at byte 280, where before leaves 70");
    let item = finding.item().unwrap();
    assert_eq!((item.local, item.wave, item.lane), ([70, 0, 0], 1, 6));
    assert_eq!(finding.after.unwrap().position.unwrap().line, 10);
    assert_eq!(finding.before.unwrap().text, "store i32 %v, ptr addrspace(1) %slot");
    assert_eq!(witness.grid, witness.workgroup);
    assert!(witness.grid.iter().product::<u32>() <= 128, "{witness:?}");
}

#[test]
fn a_finding_has_the_source_line() {
    let pair = Pair::from_diff(
        r#"
define amdgpu_kernel void @k(ptr addrspace(1) %out) !dbg !1 {
- store float 1.5, ptr addrspace(1) %out, !dbg !0
+ store float 2.5, ptr addrspace(1) %out, !dbg !0
  ret void
}
!0 = !DILocation(line: 12, column: 3, scope: !1)
!1 = distinct !DISubprogram(name: "k", file: !2, line: 10)
!2 = !DIFile(filename: "k.hip", directory: "src")"#,
    );
    let Miscompile { finding, witness, .. } = miscompile(&pair, &CheckOptions::default());
    let source = finding.after.unwrap().source.unwrap();
    assert_eq!(
        (&*source.file, &*source.directory, source.line, source.column),
        ("k.hip", "src", 12, 3)
    );
    assert_eq!(finding.difference.unwrap().before, "1.5 (0x3fc00000)");
    assert_eq!(witness.grid, [1, 1, 1]);
}

#[test]
fn what_a_launch_fixes_is_kept_and_the_rest_is_searched() {
    let pair = Pair::from_diff(LATE_ITEM);
    let mut options = CheckOptions::default();
    options.launch.workgroup = Some([64, 1, 1]);
    assert_eq!(pair.check(&options)[0].verdict, Verdict::Equivalent);
    options.launch.workgroup = Some([200, 1, 1]);
    assert_eq!(miscompile(&pair, &options).witness.workgroup, [200, 1, 1]);
    options.launch.args = vec![None, Some(Arg::Value(vec![5, 0, 0, 0].into()))];
    assert_eq!(pair.check(&options)[0].verdict, Verdict::Equivalent);
}

#[test]
fn results_do_not_depend_on_threads() {
    let pair = Pair::from_diff(&amdsim_testing::text_of("check/tests/pairs/search.diff"));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        format!("{:?}", pool.install(|| pair.check(&CheckOptions::default())))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn an_allowed_finding_does_not_hide_another() {
    let pair = Pair::from_diff(
        "
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %k) {
  %slot = getelementptr i8, ptr addrspace(1) %out, i32 4
- store i32 %k, ptr addrspace(1) %slot, align 4
+ %odd = icmp eq i32 %k, 123456
+ %v = select i1 %odd, i32 0, i32 %k
+ store i32 %v, ptr addrspace(1) %slot, align 8
  ret void
}",
    );
    let mut options = CheckOptions::default();
    assert_eq!(label(&pair.check(&options)[0].verdict), "misaligned");
    options.allow = vec![FindingKind::Fault(FaultKind::Misaligned)];
    let result = pair.check(&options).remove(0);
    assert_eq!(label(&result.verdict), "wrong-value");
    assert_eq!(
        result.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>(),
        options.allow
    );
}

#[test]
fn a_stale_memory_attribute_on_a_kernel_is_a_warning() {
    let pair = Pair::from_diff(
        "
-define amdgpu_kernel void @k(ptr addrspace(1) %out) {
+define amdgpu_kernel void @k(ptr addrspace(1) %out) memory(read) {
  store i32 1, ptr addrspace(1) %out
  ret void
}",
    );
    let result = pair.check(&CheckOptions::default()).remove(0);
    assert_eq!(result.verdict, Verdict::Equivalent);
    assert_eq!(result.warnings[0].kind, FindingKind::Fault(FaultKind::FalseMemoryEffect));
}

#[test]
fn lenient_makes_a_sink_of_any_store_to_undef() {
    let pair = Pair::from_diff(
        "
define amdgpu_kernel void @k(i32 %k) {
- store i32 %k, ptr addrspace(1) undef
+ store i32 7, ptr addrspace(1) undef
  ret void
}",
    );
    let mut options = CheckOptions::default();
    assert_eq!(label(&pair.check(&options)[0].verdict), "always-undefined");
    options.lenient = true;
    assert_eq!(label(&pair.check(&options)[0].verdict), "volatile-mismatch");
}

#[test]
fn an_unchanged_function_runs_only_if_asked() {
    let before = Pair::from_diff(LATE_ITEM).before;
    let mut options = CheckOptions::default();
    let pair = Pair { after: before.clone(), before };
    assert_eq!(pair.check(&options)[0].verdict, Verdict::Unchanged);

    options.counters = true;
    let result = pair.check(&options).remove(0);
    assert_eq!((result.verdict, result.evidence.launches), (Verdict::Unchanged, 0));
    assert!(result.traffic.is_some_and(
        |traffic| traffic.before == traffic.after && traffic.after.global_accesses > 0
    ));

    options.always_run = true;
    options.budget.launches = 3;
    let result = pair.check(&options).remove(0);
    assert_eq!((result.verdict, result.evidence.launches), (Verdict::Equivalent, 3));
    assert_eq!((result.evidence.changed_blocks.reached, result.evidence.blocks.total), (2, 2));
}

#[test]
fn a_loop_that_outlasts_the_budget_is_no_hang() {
    let pair = Pair::from_diff(
        "
define i64 @f() {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
- %done = icmp eq i64 %next, 4
+ %done = icmp eq i64 %next, 40000000000
  br i1 %done, label %exit, label %loop
exit:
  ret i64 4
}",
    );
    let mut options = CheckOptions::default();
    options.budget = Budget::scaled(0.1);
    assert_eq!(label(&pair.check(&options)[0].verdict), "budget-spent");
}

#[test]
fn run_makes_up_what_a_launch_leaves_out() {
    let module = Pair::from_diff(LATE_ITEM).before;
    let mut launch = PartialLaunch::default();
    launch.grid = Some([3, 1, 1]);
    launch.workgroup = Some([3, 1, 1]);
    let kernel = module.function_named("k").unwrap();
    let result =
        run(&module, kernel, launch, &TargetOptions::default(), &Options::default()).unwrap();
    assert_eq!(result.outcome.ending, Ending::Finished);
    assert_eq!(result.outcome.buffers[0].bytes()[..12], [0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0]);
}

#[test]
fn a_witness_shrinks_to_the_one_element_that_shows_it() {
    let pair = Pair::from_diff(&amdsim_testing::text_of("check/tests/pairs/guided.diff"));
    let mut options = CheckOptions::default();
    options.functions = vec!["rare_carry".to_owned()];
    let witness = miscompile(&pair, &options).witness;
    assert_eq!(witness.grid, [1, 1, 1]);
    assert!(witness.buffers.iter().all(|buffer| buffer.bytes.len() == 4), "{witness:?}");
}

#[test]
fn a_large_variable_costs_no_launches() {
    let launches = |bytes: u32| {
        let pair = Pair::from_diff(&format!(
            "@table = internal addrspace(1) global [{bytes} x i8] zeroinitializer
             define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %x) {{
-              %y = mul i64 %x, 2
+              %y = shl i64 %x, 1
               store i64 %y, ptr addrspace(1) %out
               store i8 1, ptr addrspace(1) @table
               ret void
             }}"
        ));
        pair.check(&CheckOptions::default()).remove(0).evidence
    };
    assert_eq!(launches(64 << 20), launches(4));
}
