//! An estimate of the registers that llc gives a kernel.
//!
//! Each value gets a register file ([`files`]) and a live range over one order of the blocks
//! ([`pressure`]). The estimate is the highest sum, with the calling convention's fixed registers.
//! It knows nothing of llc's own optimisations, and only roughly of its scheduling.
//! `docs/occupancy.md` has the measured error.

mod files;
mod pressure;

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Module};
use serde::Serialize;

use crate::{Features, Generation, LaunchBounds, SgprLayout, Target, occupancy};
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
const TEMPORARIES: Count = Count { vgprs: 2, agprs: 0, sgprs: 4 };

/// A call passes the work-item ids in v31 and the stack pointer in s32.
const CALL_MINIMUM: Count = Count { vgprs: 32, agprs: 0, sgprs: 33 };

/// The implicit inputs that a caller keeps for its next call.
const KEPT_INPUTS: Count = Count { vgprs: 1, agprs: 0, sgprs: 14 };

/// The most registers of one kind that an instruction can name before gfx125x.
const ENCODABLE: u32 = 256;

impl Registers {
    pub(crate) fn estimate(
        module: &Module,
        kernel: FuncId,
        target: &Target,
        calls: &CallGraph,
        static_lds: u64,
    ) -> Self {
        let bounds = LaunchBounds::of(module, kernel, target);
        let (fewest_waves, most_waves) = occupancy::waves_per_eu(target, &bounds, static_lds);
        let free_vgprs = occupancy::vgpr_budget(target, most_waves);
        let needs = |function| needs(module, function, target, free_vgprs);
        let functions = sharing_registers(module, kernel, calls);
        let makes_calls = functions.len() > 1 || calls.has_external_call(kernel);
        let need = functions.into_iter().map(needs).fold(Count::default(), Count::max);

        let inputs = SgprLayout::of(module, kernel, target);
        let sgprs = need.sgprs.max(inputs.user_count + inputs.system_count);
        // Past the budget, llc spills.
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

/// The kernel and the functions whose registers llc counts for it: all that it calls, and after an
/// unknown call, all in the module.
fn sharing_registers(module: &Module, kernel: FuncId, calls: &CallGraph) -> Vec<FuncId> {
    let reached = calls.reach(kernel).functions;
    let unknown = reached.iter().any(|&id| calls.has_indirect_call(id) || calls.has_external_call(id));
    let counts = |&id: &FuncId| {
        let function = &module.functions[id];
        id == kernel || !function.is_kernel() && !function.is_declaration()
    };
    if unknown {
        module.functions.keys().filter(counts).collect()
    } else {
        reached.into_iter().filter(counts).collect()
    }
}

/// The registers of one function alone. The scheduler starts loads early while that takes no more
/// than `free_vgprs`, which cost no occupancy.
fn needs(module: &Module, function: FuncId, target: &Target, free_vgprs: u32) -> Count {
    let pressure = Pressure::of(module, &module.functions[function], target);
    let mut need = pressure.peak;
    need.vgprs = need.vgprs.max(pressure.peak_with_early_loads.min(free_vgprs));
    need = need.plus(TEMPORARIES);
    if let Some(live) = pressure.across_calls {
        let kept = if pressure.calls > 1 { live.plus(KEPT_INPUTS) } else { live };
        let saved = Count {
            vgprs: striped(40, kept.vgprs),
            agprs: kept.agprs,
            sgprs: striped(32, kept.sgprs.saturating_add(1)),
        };
        need = need.max(saved).max(CALL_MINIMUM);
    }
    need
}

/// The registers up to the last of `count` that survive a call. From `first` on, runs of eight that
/// do alternate with runs that do not.
fn striped(first: u32, count: u32) -> u32 {
    count.checked_sub(1).map_or(0, |last| (last / 8 * 8).saturating_add(count).saturating_add(first))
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
