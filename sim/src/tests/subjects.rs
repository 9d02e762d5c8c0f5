//! Generated kernels, each with a launch.

use std::ops::Range;

use amdsim_gcn::{LaunchBounds, TargetOptions};
use amdsim_ir::{AddrSpace, FuncId, Module};
use amdsim_workloads::Generator;

use super::access_kernels::{
    BYTES, GROUP_SIZE, GROUPS, {self},
};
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

/// Kernels that race and break their alias claims as chance has it. `AMDSIM_TEST_CASES` says how many.
pub(super) fn careless() -> impl Iterator<Item = Subject> {
    let count = std::env::var("AMDSIM_TEST_CASES").map_or(400, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        let text = access_kernels::kernel(seed);
        let module = amdsim_ir::parse(&text).unwrap();
        amdsim_ir::verify(&module).unwrap();
        let mut launch = Launch::new([GROUPS * GROUP_SIZE, 1, 1], [GROUP_SIZE, 1, 1]);
        let bytes: Vec<_> = (0..BYTES).map(|at| (at % 251) as u8).collect();
        let [a, b, out] = [(); 3].map(|()| launch.add_buffer(bytes.clone()));
        let b = if seed % 3 == 0 { a } else { b };
        launch.args = [a, b, out].map(Arg::Pointer).into();
        Subject {
            name: format!("access kernel {seed}:\n{text}"),
            kernel: kernel_named(&module, "k"),
            module,
            launch,
        }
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
