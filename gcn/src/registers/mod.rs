//! An estimate of the registers that llc gives a kernel.
//!
//! Each value gets a register file ([`files`]) and a live range over one order of the blocks
//! ([`pressure`]). The estimate is the highest sum, with the calling convention's fixed registers.
//! It knows nothing of llc's own optimisations, and only roughly of its scheduling.
//! `docs/occupancy.md` has the measured error.

mod files;
mod pressure;

use std::sync::PoisonError;

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Keyword, Module};
use serde::Serialize;

use crate::{Features, Generation, LaunchBounds, ModuleCache, Sgpr, SgprLayout, Target, occupancy};
use pressure::{Count, Pressure};

/// The registers of one wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Registers {
    /// Vector registers.
    pub vgprs: u32,
    /// Accumulation registers.
    pub agprs: u32,
    /// Scalar registers, with VCC and the other extras.
    pub sgprs: u32,
    /// Whether these are estimated from the IR rather than reported by llc.
    pub estimated: bool,
}

/// What instruction selection adds to the IR's values: constants, copies and carries.
const TEMPORARIES: Count = Count { vgprs: 1, agprs: 0, sgprs: 1 };

/// A call passes the stack pointer in s32, and to unknown code the work-item ids in v31.
const CALL_MINIMUM: Count = Count { vgprs: 32, agprs: 0, sgprs: 33 };

/// The implicit inputs that a caller keeps for its next call.
const KEPT_INPUTS: Count = Count { vgprs: 1, agprs: 0, sgprs: 10 };

/// The most registers of one kind that an instruction can name before gfx125x.
const ENCODABLE: u32 = 256;

impl Registers {
    pub(crate) fn estimate(
        module: &Module,
        kernel: FuncId,
        target: &Target,
        calls: &CallGraph,
        cache: &ModuleCache,
        static_lds: u64,
    ) -> Self {
        let bounds = LaunchBounds::of(module, kernel, target);
        let (fewest_waves, most_waves) = occupancy::waves_per_eu(target, &bounds, static_lds);
        let free_vgprs = occupancy::vgpr_budget(target, most_waves);
        let optimised = !module.functions[kernel].attributes.has(Keyword::OptNone);
        let demand = |function| Demand::of(module, function, target, free_vgprs);
        let reached = calls.reach(kernel).functions;
        let unknown =
            reached.iter().any(|&id| calls.has_indirect_call(id) || calls.has_external_call(id));
        let by_convention = unknown || !optimised;
        let largest_of = |functions: &mut dyn Iterator<Item = FuncId>| {
            let is_callable = |&id: &FuncId| {
                !module.functions[id].is_kernel() && !module.functions[id].is_declaration()
            };
            let needs = functions
                .filter(is_callable)
                .map(|id| demand(id).with_callees(None, by_convention));
            needs.reduce(Count::max)
        };
        // After an unknown call, llc counts the registers of all of the module's functions.
        let callees = if unknown {
            let of_all = || largest_of(&mut module.functions.keys());
            UnknownCallee::need(cache, target, free_vgprs, of_all)
        } else {
            largest_of(&mut reached.into_iter())
        };
        let own = demand(kernel);
        let makes_calls = own.across_calls.is_some();
        let need = own.with_callees(callees, by_convention);

        let inputs = SgprLayout::of(module, kernel, target);
        let padding = inputs.find(Sgpr::Padding).map_or(0, |range| range.end - range.start);
        let sgprs = need.sgprs.max(inputs.user_count - padding);
        // llc spills what exceeds the budget, so the count never does.
        let budget = occupancy::vgpr_budget(target, fewest_waves);
        let (vgprs, agprs) = if target.has(Features::SHARED_AGPRS) {
            let total = need.vgprs.saturating_add(need.agprs).min(budget);
            (total.min(ENCODABLE), total.saturating_sub(ENCODABLE))
        } else {
            (need.vgprs.min(budget), need.agprs.min(budget))
        };
        let sgprs = sgprs.min(target.processor.sgprs_per_wave) + extra_sgprs(target, makes_calls);
        Self { vgprs, agprs, sgprs, estimated: true }
    }
}

/// What the functions of a module need at most, for one target and budget.
pub(crate) struct UnknownCallee {
    target: Target,
    free_vgprs: u32,
    need: Option<Count>,
}

impl UnknownCallee {
    /// The need that `cache` holds, or else what `compute` gives.
    fn need(
        cache: &ModuleCache,
        target: &Target,
        free_vgprs: u32,
        compute: impl FnOnce() -> Option<Count>,
    ) -> Option<Count> {
        let mut known = cache.unknown_callees.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) =
            known.iter().find(|it| it.target == *target && it.free_vgprs == free_vgprs)
        {
            return found.need;
        }
        let need = compute();
        known.push(Self { target: *target, free_vgprs, need });
        need
    }
}

/// The registers of one function, its callees aside.
struct Demand {
    peak: Count,
    across_calls: Option<Count>,
}

impl Demand {
    /// The scheduler starts loads early while that stays within `free_vgprs`, which cost no waves.
    fn of(module: &Module, function: FuncId, target: &Target, free_vgprs: u32) -> Self {
        let pressure = Pressure::of(module, &module.functions[function], target);
        let mut peak = pressure.peak.plus(TEMPORARIES);
        peak.vgprs = peak.vgprs.max(pressure.peak_with_early_loads.min(free_vgprs));
        let inputs = if pressure.calls > 1 { KEPT_INPUTS } else { Count::default() };
        Self { peak, across_calls: pressure.across_calls.map(|live| live.plus(inputs)) }
    }

    /// Values that outlive a call to known code only keep clear of the registers that it uses.
    /// `by_convention`, they must be in those that every callee preserves.
    fn with_callees(&self, callees: Option<Count>, by_convention: bool) -> Count {
        let callees = callees.unwrap_or_default();
        let Some(live) = self.across_calls else { return self.peak };
        let during_call = if by_convention {
            let sgprs = striped(32, live.sgprs.saturating_add(1));
            Count { vgprs: striped(40, live.vgprs), sgprs, ..live }.max(callees).max(CALL_MINIMUM)
        } else {
            live.plus(callees).max(Count { vgprs: 0, ..CALL_MINIMUM })
        };
        self.peak.max(during_call)
    }
}

/// The registers up to the last of `count` that survive a call. From `first` on, runs of eight that
/// do alternate with runs that do not.
fn striped(first: u32, count: u32) -> u32 {
    count
        .checked_sub(1)
        .map_or(0, |last| (last / 8 * 8).saturating_add(count).saturating_add(first))
}

/// VCC, and below it the XNACK mask and flat scratch where those take SGPRs.
fn extra_sgprs(target: &Target, makes_calls: bool) -> u32 {
    match target.processor.generation {
        Generation::Gfx7 if makes_calls => 4,
        Generation::Gfx8 | Generation::Gfx9 if makes_calls => 6,
        Generation::Gfx9 if target.has(Features::ARCHITECTED_SCRATCH) => 6,
        Generation::Gfx9 => 4,
        _ => 2,
    }
}
