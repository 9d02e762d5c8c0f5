//! `promote-alloca`: takes private arrays out of scratch memory, into a vector register where the
//! register budget allows, and else into one slice of LDS for each work-item.

mod lds;
mod pointers;
mod vector;

use std::cmp::Reverse;

use amdsim_gcn::{LaunchBounds, ModuleCache, Target, occupancy};
use amdsim_ir::analysis::{CallGraph, Cfg, Cycles, Uses};
use amdsim_ir::{FuncId, InstId, Keyword, Module, Op};

use super::context::definitions;
use super::pass::OptionKind;
use super::support::describe;
use super::support::globals::{self, Names};
use super::{Context, PassInfo, PassOption};
use pointers::Alloca;

const VECTOR: PassOption = PassOption {
    name: "vector",
    description: "Promote nothing to vector registers",
    kind: OptionKind::Switch {
        default: true,
        llvm_flag: Some("-disable-promote-alloca-to-vector"),
    },
};

const LDS: PassOption = PassOption {
    name: "lds",
    description: "Promote nothing to LDS",
    kind: OptionKind::Switch { default: true, llvm_flag: Some("-disable-promote-alloca-to-lds") },
};

pub(super) const INFO: PassInfo = PassInfo {
    name: "promote-alloca",
    llvm_name: Some("amdgpu-promote-alloca"),
    description: "Moves private arrays to vector registers, or else to LDS",
    options: &[VECTOR, LDS],
    in_codegen: "",
    run,
};

/// The VGPRs that a function may use without saving them for its caller.
const CALLEE_VGPRS: u32 = 32;

/// Vectors may take one in this many of a function's VGPRs.
const REGISTER_SHARE: u32 = 4;

fn run(module: &mut Module, cx: &mut Context<'_>) {
    // Built when the first alloca needs it. Promotion adds only calls to intrinsics.
    let mut shared = None;
    for id in definitions(module) {
        let candidates = hottest_first(module, id);
        if candidates.is_empty() {
            continue;
        }
        if module.functions[id].attributes.has(Keyword::OptNone) {
            cx.missed(module, id, "left alone: it is optnone");
            continue;
        }
        let left = promote_to_vectors(module, id, cx, candidates);
        if left.is_empty() {
            continue;
        }
        let shared = shared.get_or_insert_with(|| lds::Shared {
            calls: CallGraph::new(module),
            cache: ModuleCache::default(),
            names: Names::new(module),
            lowered: globals::is_lowered(module),
        });
        promote_to_lds(module, id, cx, shared, left);
    }
}

/// The allocas of a function, by their uses, where a use in a loop counts for more.
fn hottest_first(module: &Module, id: FuncId) -> Vec<InstId> {
    let function = &module.functions[id];
    let is_alloca = |&inst: &InstId| matches!(function[inst].op, Op::Alloca { .. });
    let mut allocas: Vec<_> = function.all_insts().filter(is_alloca).collect();
    if allocas.len() > 1 {
        let uses = Uses::new(function);
        let cycles = Cycles::new(function, &Cfg::new(function));
        let weight = |&user: &InstId| {
            let cycle = function.block_of(user).and_then(|block| cycles.innermost(block));
            1 + 4 * cycle.map_or(0, |cycle| u64::from(cycles.depth(cycle)))
        };
        let heat = |alloca: Alloca| alloca.users.iter().map(weight).sum::<u64>();
        allocas.sort_by_cached_key(|&inst| {
            Reverse(Alloca::follow(module, function, &uses, inst).map_or(0, heat))
        });
    }
    allocas
}

/// The bytes per lane that vectors may take.
fn register_budget(module: &Module, id: FuncId, target: &Target) -> u64 {
    let function = &module.functions[id];
    let (fewest_waves, _) =
        occupancy::waves_per_eu(target, &LaunchBounds::of(module, id, target), 0);
    let mut vgprs = occupancy::vgpr_budget(target, fewest_waves);
    if !function.is_kernel() && !function.attributes.has(Keyword::AlwaysInline) {
        vgprs = vgprs.min(CALLEE_VGPRS);
    }
    4 * u64::from(vgprs / REGISTER_SHARE)
}

/// Returns the allocas that might still go to LDS, each with why it is no vector.
fn promote_to_vectors(
    module: &mut Module,
    id: FuncId,
    cx: &mut Context<'_>,
    candidates: Vec<InstId>,
) -> Vec<(InstId, &'static str)> {
    let mut budget = register_budget(module, id, &cx.target(id));
    let mut uses = Uses::new(&module.functions[id]);
    let mut left = Vec::new();
    for inst in candidates {
        let function = &module.functions[id];
        let name = describe(function, inst, "alloca");
        let alloca = match Alloca::follow(module, function, &uses, inst) {
            Ok(alloca) => alloca,
            Err(why) => {
                cx.missed(module, id, format!("{name} stays in scratch: {why}"));
                continue;
            }
        };
        let plan = if cx.enabled(&VECTOR) {
            vector::Plan::new(module, id, &alloca, budget)
        } else {
            Err("that is switched off")
        };
        match plan {
            Ok(plan) => {
                budget -= plan.bytes();
                let elements = super::support::count(plan.len as usize, "element");
                plan.apply(module, id, &alloca);
                cx.changed(module, id, format!("{name} is now a vector of {elements}"));
                uses = Uses::new(&module.functions[id]);
            }
            Err(why) => left.push((inst, why)),
        }
    }
    left
}

fn promote_to_lds(
    module: &mut Module,
    id: FuncId,
    cx: &mut Context<'_>,
    shared: &mut lds::Shared,
    candidates: Vec<(InstId, &str)>,
) {
    let mut frame = if cx.enabled(&LDS) {
        lds::Frame::new(module, id, cx.target(id), shared)
    } else {
        Err("that is switched off")
    };
    // Moving one alloca leaves the uses of the others as they are.
    let uses = Uses::new(&module.functions[id]);
    for (inst, no_vector) in candidates {
        let name = describe(&module.functions[id], inst, "alloca");
        let promoted = frame.as_mut().map_err(|why| *why).and_then(|frame| {
            let alloca = Alloca::follow(module, &module.functions[id], &uses, inst)?;
            frame.take(module, shared, &alloca)
        });
        match promoted {
            Ok(bytes) => cx.changed(module, id, format!("{name} now takes {bytes} bytes of LDS")),
            Err(no_lds) => cx.missed(
                module,
                id,
                format!("{name} stays in scratch: no vector, as {no_vector}; no LDS, as {no_lds}"),
            ),
        }
    }
    if let Ok(frame) = frame {
        frame.finish(module, shared);
    }
}
