//! Work-groups on several threads give what they give in order.

use amdsim_gcn::TargetOptions;
use amdsim_sim::{Arg, Launch, Options, Outcome, Program};

const ITEMS: u32 = 64 * 200;

/// Runs `body`, in which `%i` is the global id and `%own` its dword of `%data`, in both ways.
fn run_both_ways(body: &str) -> Outcome {
    let text = format!(
        "declare i32 @llvm.amdgcn.workitem.id.x()
        declare i32 @llvm.amdgcn.workgroup.id.x()
        define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(1) %total) {{
          %item = call i32 @llvm.amdgcn.workitem.id.x()
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %first = mul i32 %group, 64
          %i = add i32 %first, %item
          %own = getelementptr i32, ptr addrspace(1) %data, i32 %i
          {body}
          ret void
        }}"
    );
    let module = amdsim_ir::parse(&text).unwrap();
    let program =
        Program::new(&module, module.function_named("k").unwrap(), &TargetOptions::default())
            .unwrap();
    let mut launch = Launch::new([ITEMS, 1, 1], [64, 1, 1]);
    let buffers = [(0..ITEMS + 64).flat_map(u32::to_le_bytes).collect(), vec![0; 4]];
    launch.args = buffers.map(|bytes| Arg::Pointer(launch.add_buffer(bytes))).into();
    let mut options = Options::default();
    let in_order = program.run(&launch, &options).unwrap();
    options.parallel = true;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for _ in 0..4 {
        let spread = pool.install(|| program.run(&launch, &options).unwrap());
        assert_eq!((&spread.ending, &spread.visits), (&in_order.ending, &in_order.visits));
        assert!(spread.buffers == in_order.buffers, "other bytes from:\n{body}");
    }
    in_order
}

fn dword(outcome: &Outcome, buffer: usize, index: u32) -> u32 {
    u32::from_le_bytes(outcome.buffers[buffer].bytes().as_chunks().0[index as usize])
}

#[test]
fn independent_groups() {
    let outcome = run_both_ways(
        "%v = load i32, ptr addrspace(1) %own
        %w = mul nsw i32 %v, 200000
        store i32 %w, ptr addrspace(1) %own",
    );
    assert_eq!(dword(&outcome, 0, 9000), 1_800_000_000);
    assert!(!outcome.buffers[0].is_exact(), "the last products overflow");
}

#[test]
fn each_group_reads_what_the_one_before_wrote() {
    let outcome = run_both_ways(
        "%v = load i32, ptr addrspace(1) %own
        %next = getelementptr i32, ptr addrspace(1) %own, i32 64
        store i32 %v, ptr addrspace(1) %next",
    );
    assert_eq!(dword(&outcome, 0, ITEMS + 5), 5);
}

#[test]
fn float_atomics_keep_their_order() {
    let outcome = run_both_ways(
        "%x = uitofp i32 %i to float
        %old = atomicrmw fadd ptr addrspace(1) %total, float %x monotonic",
    );
    assert_eq!(dword(&outcome, 1, 0), (0..ITEMS).map(|i| i as f32).sum::<f32>().to_bits());
}

#[test]
fn atomics_that_are_read() {
    for read in ["add i32 %old, 0", "load i32, ptr addrspace(1) %total"] {
        let outcome = run_both_ways(&format!(
            "%old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic
            %v = {read}
            store i32 %v, ptr addrspace(1) %own"
        ));
        assert!(dword(&outcome, 0, ITEMS - 1) >= ITEMS - 1);
    }
}

#[test]
fn the_first_fault_is_the_same() {
    let outcome = run_both_ways(
        "%rest = urem i32 %i, 5000
        %divisor = sub i32 4999, %rest
        %v = udiv i32 1, %divisor",
    );
    let amdsim_sim::Ending::Fault(fault) = outcome.ending else { panic!("{:?}", outcome.ending) };
    assert_eq!(fault.actor.item.group[0], 4999 / 64);
}
