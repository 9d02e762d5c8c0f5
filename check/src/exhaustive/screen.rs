//! A quick way through the billions of inputs of a function that is no kernel.
//!
//! One wave calls it in a loop, and a probe keeps the results, so that nothing goes through memory.
//! The screen only ever clears a block of values. Any other is left to the judge.

use amdsim_ir::{BinaryOp, Builder, CastOp, FuncId, IntPredicate, Keyword, Module, Type, Value};
use amdsim_sim::{
    Arg, Ending, FaultKind, LaneResults, Launch, Loader, Options, Probing, Program, Site,
};

use crate::CheckOptions;
use crate::entry::Wrapper;
use crate::ir_function::IrFunction;
use crate::side::Sides;

/// The faults that are reported for each lane, and after which a wave can go on.
const PER_LANE: [FaultKind; 3] =
    [FaultKind::BadDivision, FaultKind::FalseAssume, FaultKind::FalseNoundef];

/// A module with a kernel that counts through one block, and its call of the function.
pub(super) struct Counter {
    module: Module,
    call: Site,
    lanes: u32,
}

/// Both sides with such a kernel, if the function takes and gives plain numbers.
pub(super) fn modules(sides: Sides<'_>, block: u64) -> Option<[Counter; 2]> {
    let before = sides.reference;
    let model = &before.module().functions[before.function];
    let types = &before.module().types;
    let is_number = |ty| matches!(types[types.scalar(ty)], Type::Int(_) | Type::Float(_));
    let takes_numbers =
        model.params.iter().all(|it| is_number(it.ty) && !it.attributes.has(Keyword::InReg));
    if !before.is_wrapped() || !takes_numbers || !is_number(model.ret) {
        return None;
    }
    let wrapper = Wrapper::new(before.module(), model).ok()?;
    let lanes = before.program.target().wave_size.min(wrapper.group() as u32);
    let counter = |side: &IrFunction<'_>| {
        let mut module = side.module().clone();
        let first = module.types.int(32);
        let kernel =
            wrapper.declare_with(&mut module, &side.module().functions[side.function], &[first]);
        let inst = count(Builder::at_entry(&mut module, kernel), side.function, lanes, block)?;
        Some(Counter { module, call: Site { function: kernel, inst }, lanes })
    };
    Some([counter(before)?, counter(sides.candidate.ir()?)?])
}

/// Builds the loop over `block` values from the kernel's argument on, and returns its call.
fn count(
    mut b: Builder<'_>,
    function: FuncId,
    lanes: u32,
    block: u64,
) -> Option<amdsim_ir::InstId> {
    let i32 = b.module.types.int(32);
    let lane = b.intrinsic("amdgcn.workitem.id.x", &[], i32, &[]);
    let [entry, body, exit] = [b.block(), b.add_block("body"), b.add_block("exit")];
    let end = b.binary_imm(BinaryOp::Add, Value::Param(0), block as i64);
    b.br(body);
    b.move_to_end(body);
    let first = b.phi(i32, &[(entry, Value::Param(0))]);
    let value = b.binary(BinaryOp::Add, first, lane);
    let mut args = Vec::new();
    let mut low = 0;
    for ty in Vec::from_iter(b.module.functions[function].params.iter().map(|param| param.ty)) {
        let bits = b.module.size_in_bits(ty) as u32;
        let shifted =
            if low == 0 { value } else { b.binary_imm(BinaryOp::LShr, value, low.into()) };
        let field = b.resize(CastOp::ZExt, shifted, bits);
        args.push(b.cast(CastOp::BitCast, field, ty));
        low += bits;
    }
    let Value::Inst(call) = b.call(function, &args) else { return None };
    let next = b.binary_imm(BinaryOp::Add, first, lanes.into());
    b.add_incoming(first, body, next);
    let has_more = b.icmp(IntPredicate::Ne, next, end);
    b.cond_br(has_more, body, exit);
    b.move_to_end(exit);
    b.ret(None);
    Some(call)
}

/// Runs the counting kernels of both sides.
pub(super) struct Screen<'a> {
    programs: [Program<'a>; 2],
    lanes: u32,
    options: Options,
}

impl<'a> Screen<'a> {
    pub(super) fn new(
        counters: &'a [Counter; 2],
        check: &CheckOptions,
        steps: u64,
    ) -> Option<Self> {
        let [before, after] = counters.each_ref().map(|Counter { module, call, .. }| {
            Loader::new(module)
                .load_probed(call.function, &check.target, Probing::Results(*call))
                .ok()
        });
        let mut options = Options::default();
        options.tolerate = PER_LANE.to_vec();
        options.max_steps = Some(steps);
        options.events = true;
        Some(Self { programs: [before?, after?], lanes: counters[0].lanes, options })
    }

    /// Whether `after` gives what `before` does on all values of the block from `start`.
    pub(super) fn clears(&self, start: u64) -> bool {
        let mut launch = Launch::new([self.lanes, 1, 1], [self.lanes, 1, 1]);
        launch.args.push(Arg::Value((start as u32).to_le_bytes().to_vec().into()));
        let results = |program: &Program<'_>| {
            let outcome = program.run(&launch, &self.options).ok()?;
            (outcome.ending == Ending::Finished && outcome.events.is_empty())
                .then_some(outcome.results)
        };
        let (Some(old), Some(new)) = (results(&self.programs[0]), results(&self.programs[1]))
        else {
            return false;
        };
        let active = u64::MAX >> (64 - self.lanes);
        old.len() == new.len()
            && old.iter().zip(&new).all(|(old, new)| doubtful_lanes(old, new) & active == 0)
    }
}

/// The lanes in which `new` may not refine `old`.
fn doubtful_lanes(old: &LaneResults, new: &LaneResults) -> u64 {
    let differing = if old.bits == new.bits {
        0
    } else {
        (0..64).fold(0, |mask, lane| mask | u64::from(old.bits[lane] != new.bits[lane]) << lane)
    };
    ((differing | new.poison | new.undef) & !old.poison | new.faulted) & !old.faulted
}
