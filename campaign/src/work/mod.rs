//! What a launch executes, counted in instructions of whole waves.

mod lines;
mod machine;

use amdsim_check::{CheckOptions, EntryPoints, Runner};
use amdsim_ir::{Function, InstId, Module, Op, Type};
use amdsim_sim::{Counters, Effects, Ending, Launch, Options, PartialLaunch, Visits, effects_of};
use serde::Serialize;

pub use self::lines::LineCost;
pub use self::machine::Units;
use crate::Source;

/// One module, ready to count what each of its functions executes.
pub(crate) struct Profiler<'m> {
    source: &'m Source,
    runner: Runner<'m>,
    /// The lines of its text.
    lines: Vec<&'m str>,
}

impl<'m> Profiler<'m> {
    /// `entry_points` are those of the module of `source`.
    pub(crate) fn new(source: &'m Source, entry_points: &'m EntryPoints<'m>) -> Self {
        Self { source, runner: Runner::new(entry_points), lines: source.text.lines().collect() }
    }
}

/// Instructions that waves executed, by class. Phis, allocas and markers are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Instructions {
    /// Integer and address arithmetic, and moves of values and elements.
    pub integer: u64,
    /// Arithmetic, compares and conversions on floats.
    pub float: u64,
    /// Matrix multiplications.
    pub matrix: u64,
    /// Loads, stores, atomics and memory intrinsics.
    pub memory: u64,
    /// Operations that read other lanes.
    pub cross_lane: u64,
    /// Branches, calls, returns, barriers and fences.
    pub control: u64,
}

impl Instructions {
    /// The sum of all classes.
    pub fn total(&self) -> u64 {
        self.integer + self.float + self.matrix + self.memory + self.cross_lane + self.control
    }

    /// The counter that `inst` belongs to.
    fn class(&mut self, module: &Module, function: &Function, inst: InstId) -> Option<&mut u64> {
        let is_float = |ty| matches!(module.types[module.types.scalar(ty)], Type::Float(_));
        let op = &function[inst].op;
        let computes_floats = is_float(function[inst].ty)
            || op.operands().iter().any(|&value| is_float(module.type_of(function, value)));
        Some(match op {
            Op::Phi { .. } | Op::Alloca { .. } => return None,
            Op::Load { .. } | Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } => {
                &mut self.memory
            }
            Op::Call(call) => {
                let callee = module.callee(call).map(|id| &module.functions[id]);
                let Some(intrinsic) = callee.filter(|callee| callee.intrinsic().is_some()) else {
                    return Some(&mut self.control);
                };
                let effects = effects_of(intrinsic).unwrap_or_default();
                if effects.contains(Effects::MARKER) {
                    return None;
                } else if effects.contains(Effects::MATRIX) {
                    &mut self.matrix
                } else if effects.intersects(Effects::READS | Effects::WRITES) {
                    &mut self.memory
                } else if effects.intersects(Effects::CONTROL | Effects::BARRIER) {
                    &mut self.control
                } else if effects.contains(Effects::CROSS_LANE) {
                    &mut self.cross_lane
                } else if computes_floats {
                    &mut self.float
                } else {
                    &mut self.integer
                }
            }
            Op::Binary { .. } | Op::FNeg { .. } | Op::FCmp { .. } | Op::Cast { .. }
                if computes_floats =>
            {
                &mut self.float
            }
            op if op.is_terminator() || matches!(op, Op::Fence(_)) => &mut self.control,
            _ => &mut self.integer,
        })
    }
}

/// What one side executed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Work {
    /// Wave instructions.
    pub instructions: Instructions,
    /// The same by unit, if they are those of machine code.
    pub units: Option<Units>,
    /// The share of lanes that were active in them, from 0 to 1. Scalar instructions do not count.
    pub lane_utilisation: f64,
    /// Memory traffic.
    pub counters: Counters,
}

impl Work {
    /// The fewest global transactions that could have moved the bytes, as a share of those made.
    pub fn coalescing(&self) -> Option<f64> {
        let Counters { global_transactions: made, global_transactions_ideal: ideal, .. } =
            self.counters;
        (made > 0).then(|| ideal as f64 / made as f64)
    }

    fn count(module: &Module, visits: &[Visits], counters: Counters, wave_size: u32) -> Self {
        let mut instructions = Instructions::default();
        let mut lanes = 0;
        for visit in visits {
            // The kernel that is added to call a function is no part of the module.
            let Some(function) = module.functions.get(visit.function) else { continue };
            for inst in function.insts(visit.block) {
                if let Some(class) = instructions.class(module, function, inst) {
                    *class += visit.waves;
                    lanes += visit.lanes;
                }
            }
        }
        let slots = instructions.total() * u64::from(wave_size);
        Self {
            instructions,
            units: None,
            lane_utilisation: lanes as f64 / slots.max(1) as f64,
            counters,
        }
    }

    /// The launch with its gaps filled, and its work. `None` unless it runs to its end.
    fn of(
        profiler: &Profiler<'_>,
        name: &str,
        launch: PartialLaunch,
        check: &CheckOptions,
    ) -> Option<(Launch, Self)> {
        let options = counting(check);
        let module = &profiler.source.module;
        let function = module.function_named(name)?;
        let run = profiler.runner.run(function, launch, &check.target, &options)?;
        let outcome = (run.outcome.ending == Ending::Finished).then_some(&run.outcome)?;
        let work = Self::count(module, &outcome.visits, outcome.counters, run.target.wave_size);
        Some((run.launch, work))
    }
}

/// The options of a run that only counts.
fn counting(check: &CheckOptions) -> Options {
    let mut options = Options::default();
    options.counters = true;
    options.lenient = check.lenient;
    options.overlap_dynamic_lds = check.overlap_dynamic_lds;
    options.relaxed_barriers = true;
    options.max_steps = Some(check.budget.steps.saturating_mul(10));
    options.patience = Some(check.budget.steps);
    options
}

/// What both sides executed on one launch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Workload {
    /// The launch.
    pub launch: Launch,
    /// The work of `before`.
    pub before: Work,
    /// The work of `after`.
    pub after: Work,
}

impl Workload {
    /// Counts on `launch`, or else on the launch of `options` with small values in its gaps.
    pub(crate) fn of(
        [before, after]: [&Profiler<'_>; 2],
        name: &str,
        launch: Option<Launch>,
        options: &CheckOptions,
    ) -> Option<Self> {
        let launch = launch.map_or_else(|| options.launch.clone(), PartialLaunch::from);
        let (launch, before) = Work::of(before, name, launch, options)?;
        let (launch, after) = Work::of(after, name, launch.into(), options)?;
        Some(Self { launch, before, after })
    }
}
