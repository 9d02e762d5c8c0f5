//! Compares scalar and vector operations with `lli-22`, which compiles them for the host.
//!
//! `AMDSIM_TEST_CASES` sets the number of defined cases, and `AMDSIM_TEST_SEED` the seed.

mod operation;
mod types;

use std::fmt::Write;
use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

use amdsim_gcn::TargetOptions;
use amdsim_sim::{Arg, Ending, Launch, Memory, Options, Program, Shade};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use wait_timeout::ChildExt;

use operation::{CASES, Operation, RECORD, SLOT, element};

/// How one element agrees, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Agreement {
    Equal,
    InRange,
    Poison,
    Unspecified,
}

#[test]
#[ignore = "needs lli-22"]
fn operations_agree_with_lli() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(setting("AMDSIM_TEST_SEED", 0));
    let (templates, mut counts, mut failures) = (operation::templates(), [0; 4], Vec::new());
    while counts[0] + counts[1] < setting("AMDSIM_TEST_CASES", 10_000) && failures.len() < 40 {
        let batch: Vec<_> = templates.iter().map(|text| Operation::draw(text, &mut rng)).collect();
        for (operation, expected) in batch.iter().zip(run_lli(&batch).chunks(CASES * RECORD)) {
            match compare(operation, expected) {
                Ok(cases) => cases.into_iter().for_each(|case| counts[case as usize] += 1),
                Err(why) => failures.push(format!("{}\n  {why}", operation.body.trim())),
            }
        }
    }
    let [equal, in_range, poison, unspecified] = counts;
    println!(
        "{} operations: {equal} cases equal, {in_range} within range, {poison} poison on both \
         sides, {unspecified} unspecified",
        templates.len()
    );
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// The records that lli writes for all cases of all operations.
fn run_lli(batch: &[Operation]) -> Vec<u8> {
    let size = batch.len() * CASES * RECORD;
    let (mut text, mut calls) = (String::from(include_str!("driver.ll")), String::new());
    for (at, operation) in batch.iter().enumerate() {
        text += &operation.function(&format!("op{at}"), true);
        writeln!(calls, "call void @run(ptr @op{at}, i64 {CASES}, i64 {RECORD})").unwrap();
    }
    writeln!(text, "define i32 @main() {{\n{calls}ret i32 0\n}}").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [source, inputs, outputs] = ["cases.ll", "in", "out"].map(|name| folder.path().join(name));
    fs::write(&source, text).unwrap();
    fs::write(&inputs, batch.iter().flat_map(|each| each.inputs.clone()).collect::<Vec<_>>())
        .unwrap();
    // The bfloat instructions of these extensions flush denormals.
    let mut lli = Command::new("lli-22")
        .args(["-O0", "-mattr=-avx512f,-avxneconvert"])
        .arg(source)
        .stdin(File::open(inputs).unwrap())
        .stdout(File::create(&outputs).unwrap())
        .spawn()
        .expect("lli-22");
    let status = lli.wait_timeout(Duration::from_secs(60)).unwrap();
    if status.is_none() {
        lli.kill().unwrap();
    }
    assert!(lli.wait().unwrap().success(), "lli-22 failed or hung");
    let records = fs::read(outputs).unwrap();
    assert_eq!(records.len(), size);
    records
}

/// The records that the simulator writes, as it normally runs and in its slow mode.
fn simulate(operation: &Operation) -> Result<[Memory; 2], String> {
    let text = format!(
        "{}define amdgpu_kernel void @each(ptr %ins, ptr %outs) {{
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %in = getelementptr [{RECORD} x i8], ptr %ins, i32 %id
           %out = getelementptr [{RECORD} x i8], ptr %outs, i32 %id
           call void @op(ptr %in, ptr %out)
           ret void
         }}",
        operation.function("op", false)
    );
    let module = amdsim_ir::parse(&text).map_err(|error| error.to_string())?;
    let kernel = module.function_named("each").unwrap();
    let program = Program::new(&module, kernel, &TargetOptions::default()).unwrap();
    let mut launch = Launch::new([CASES as u32, 1, 1], [CASES as u32, 1, 1]);
    for bytes in [operation.inputs.clone(), vec![0; CASES * RECORD]] {
        let buffer = launch.add_buffer(bytes);
        launch.args.push(Arg::Pointer(buffer));
    }
    let run = |latitude, portable| {
        let mut options = Options::default();
        (options.latitude, options.portable) = (latitude, portable);
        let mut outcome = program.run(&launch, &options).unwrap();
        match outcome.ending {
            Ending::Finished => Ok(outcome.buffers.remove(1)),
            ending => Err(format!("{ending:?}")),
        }
    };
    let fast = run(false, false)?;
    if fast != run(false, true)? {
        return Err("the portable path gives other bytes".to_owned());
    }
    Ok([fast, run(true, false)?])
}

/// How each case agrees, or the first that does not.
fn compare(operation: &Operation, expected: &[u8]) -> Result<Vec<Agreement>, String> {
    let ([fast, slow], ty) = (simulate(operation)?, operation.result);
    let compare_element = |case: usize, at: usize| {
        let (record, offset) = (case * RECORD, case * RECORD + at * ty.bytes());
        let [wanted, found] = [expected, fast.bytes()].map(|all| element(&all[record..], ty, at));
        let (is_poison, latitude) = (expected[record + SLOT + at] != 0, slow.shade(offset));
        let is_admitted =
            matches!(latitude, Shade::Float { range, .. } if range.admits(wanted as u64));
        let is_other_nan = ty.is_nan(found) && ty.is_nan(wanted) && latitude != Shade::Exact;
        match (fast.shade(offset), is_poison) {
            (Shade::Poison(_), true) => Ok(Agreement::Poison),
            (Shade::Exact, false) if found == wanted || is_other_nan => Ok(Agreement::Equal),
            (Shade::Exact, false) if operation.is_loose && is_admitted => Ok(Agreement::InRange),
            (Shade::Exact, false) if operation.is_loose && matches!(latitude, Shade::Varies(_)) => {
                Ok(Agreement::Unspecified)
            }
            (shade, _) => {
                let elements = |(index, ty): (usize, &types::Type)| {
                    (0..ty.count()).map(|at| operation.operand(case, index, at)).collect::<Vec<_>>()
                };
                let operands: Vec<_> =
                    operation.operands.iter().enumerate().map(elements).collect();
                Err(format!(
                    "of {operands:x?}, element {at} is {found:#x} ({shade:?}, {latitude:?}); lli \
                     has {wanted:#x} (poison: {is_poison})"
                ))
            }
        }
    };
    let compare_case = |case| {
        (0..ty.count())
            .try_fold(Agreement::Equal, |worst, at| Ok(compare_element(case, at)?.max(worst)))
    };
    (0..CASES).map(compare_case).collect()
}
