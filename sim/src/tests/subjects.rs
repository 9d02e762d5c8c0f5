//! Generated kernels, each with a launch.

use std::ops::Range;

use amdsim_gcn::{LaunchBounds, TargetOptions};
use amdsim_ir::{AddrSpace, FuncId, Module};
use amdsim_workloads::Generator;

use super::access_kernels::{
    BYTES, GROUP_SIZE, GROUPS, {self},
};
use super::address_kernels;
use crate::launch::{Arg, Inputs, Launch, Supplied, Wanted};
use crate::number::float::from_f64;
use crate::number::mix;
use crate::options::Options;
use crate::outcome::Ending;
use crate::program::Program;

/// A kernel and one launch of it.
pub(super) struct Subject {
    /// Says how to make it again.
    pub(super) name: String,
    pub(super) module: Module,
    kernel: FuncId,
    pub(super) launch: Launch,
}

impl Subject {
    pub(super) fn program(&self) -> Program<'_> {
        Program::new(&self.module, self.kernel, &TargetOptions::default()).unwrap()
    }
}

fn kernel_named(module: &Module, name: &str) -> FuncId {
    module.functions.iter().find(|(_, function)| function.name() == name).unwrap().0
}

/// The kernel `@k` of `text` on so many groups of so many work-items, with buffers of `size` bytes.
fn of_three_buffers(text: &str, [groups, items]: [u32; 2], size: usize) -> Subject {
    let module = amdsim_ir::parse(text).unwrap();
    amdsim_ir::verify(&module).unwrap();
    let mut launch = Launch::new([groups * items, 1, 1], [items, 1, 1]);
    let bytes: Vec<_> = (0..size).map(|at| (at % 251) as u8).collect();
    launch.args = [(); 3].map(|()| Arg::Pointer(launch.add_buffer(bytes.clone()))).into();
    Subject { name: text.to_owned(), kernel: kernel_named(&module, "k"), module, launch }
}

/// Kernels whose addresses stray as chance has it.
pub(super) fn straying() -> impl Iterator<Item = Subject> {
    let subject =
        |seed| of_three_buffers(&address_kernels::kernel(seed), [1, 64], address_kernels::BYTES);
    (0..3000).map(subject)
}

/// A kernel that stores to the first of three dwords for each work-item, and loads the one at
/// `field`. `claims` are those of the load and of the store.
pub(super) fn tiled([of_load, of_store]: [&str; 2], field: u32) -> Subject {
    let text = format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %out) {{
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %stored = getelementptr [3 x i32], ptr addrspace(1) %a, i32 %id
          store i32 %id, ptr addrspace(1) %stored, {of_store}
          %loaded = getelementptr i32, ptr addrspace(1) %stored, i32 {field}
          %value = load i32, ptr addrspace(1) %loaded, {of_load}
          ret void
        }}
        declare i32 @llvm.amdgcn.workitem.id.x()
        !0 = distinct !{{!0}}
        !1 = distinct !{{!1, !0}}
        !2 = !{{!1}}"
    );
    of_three_buffers(&text, [1, 256], 3 * 4 * 256)
}

/// Kernels that race and break their alias claims as chance has it. `AMDSIM_TEST_CASES` says how many.
pub(super) fn careless() -> impl Iterator<Item = Subject> {
    let count = std::env::var("AMDSIM_TEST_CASES").map_or(400, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        let text = access_kernels::kernel(seed);
        let mut subject = of_three_buffers(&text, [GROUPS, GROUP_SIZE], BYTES);
        if seed % 3 == 0 {
            subject.launch.args[1] = subject.launch.args[0].clone();
        }
        subject
    })
}

/// Kernels with no undefined behaviour, of all the kinds that campaigns use.
pub(super) fn defined() -> impl Iterator<Item = Subject> {
    let subjects = (0..200).filter_map(|seed| {
        let module = Generator::default().module([seed]);
        let kernel = kernel_named(&module, &format!("k{seed}"));
        let program = Program::new(&module, kernel, &TargetOptions::default()).unwrap();
        let open = open_launch(&program, seed);
        let (launch, outcome) =
            program.explore(&open, 0, &Options::default(), &mut Seeded(seed)).unwrap();
        // A seeded argument can miss the range that its parameter claims.
        let is_legal = outcome.ending == Ending::Finished;
        is_legal.then_some(Subject {
            name: format!("generated kernel {seed}"),
            module,
            kernel,
            launch,
        })
    });
    let subjects: Vec<_> = subjects.collect();
    assert!(subjects.len() > 180, "only {} launches are legal", subjects.len());
    subjects.into_iter()
}

/// A launch of several groups, whose buffers are still empty.
fn open_launch(program: &Program, seed: u64) -> Launch {
    let module = program.module();
    let bounds = LaunchBounds::of(module, program.kernel(), program.target());
    let group =
        bounds.required.unwrap_or([bounds.max_workgroup.min(96).max(bounds.min_workgroup), 1, 1]);
    let mut launch =
        Launch::new([group[0] * bounds.max_groups[0].min(4), group[1], group[2]], group);
    let params = &program.kernarg().params;
    let lds_params =
        params.iter().filter(|param| module.types.addr_space(param.ty) == Some(AddrSpace::LOCAL));
    let free = program.target().processor.lds_per_group - program.lds().dynamic_base;
    let share = (free / (lds_params.count() as u64 + 1)).saturating_sub(128) as u32;
    launch.dynamic_lds = share;
    for (param, index) in params.iter().zip(0..) {
        let arg = match module.types.addr_space(param.ty) {
            Some(AddrSpace::LOCAL) => Arg::Lds(share),
            Some(_) => Arg::Pointer(launch.add_buffer(Vec::new())),
            _ => Arg::Value(
                Vec::from_iter((0..param.size).map(|at| mix([seed, index, at]) as u8)).into(),
            ),
        };
        launch.args.push(arg);
    }
    launch
}

struct Seeded(u64);

impl Inputs for Seeded {
    fn supply(
        &mut self,
        buffer: usize,
        offset: i64,
        wanted: Wanted,
        range: Option<Range<u64>>,
    ) -> Supplied {
        let bits = mix([self.0, buffer as u64, offset as u64]);
        match wanted {
            Wanted::Int(_) => Supplied::Bits(range.map_or(bits, |range| range.start)),
            Wanted::Float(format) => Supplied::Bits(from_f64(format, f64::from(bits as i8) / 4.0)),
            Wanted::Pointer(_) => Supplied::NewBuffer,
        }
    }
}
