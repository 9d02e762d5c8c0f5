//! `sw-lower-lds`: moves a kernel's LDS to one heap block for each work-group, with red zones.
//!
//! An LDS pointer keeps its type and becomes an offset into the block, so pointers that pass
//! through phis, selects, calls and memory need no tracing. Only the places where one is used
//! change: an access adds the block's address, and a cast to or from a flat pointer adds or
//! subtracts it. One variable stays in real LDS, and holds that address.

mod callees;
mod checks;
mod layout;
mod lifetime;
mod rewrite;
mod survey;

use std::collections::BTreeSet;

use amdsim_gcn::{ImplicitInputs, LdsLayout, ModuleCache};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{AddrSpace, FuncId, Keyword, Module};

use super::context::kernels;
use super::pass::OptionKind;
use super::support::calls::possible_callees;
use super::support::globals::{self, Mentions, Names};
use super::support::{claims, count};
use super::{Context, PassInfo, PassOption};
use checks::Checks;
use layout::BlockLayout;
use rewrite::Rewriter;
use survey::Survey;

const ASAN: PassOption = PassOption {
    name: "asan",
    description: "Leave out the check of each LDS access against AddressSanitizer's shadow memory",
    kind: OptionKind::Switch {
        default: true,
        llvm_flag: Some("-amdgpu-asan-instrument-lds=false"),
    },
};

const SANITIZED_ONLY: PassOption = PassOption {
    name: "sanitized-only",
    description: "Lower only the kernels with sanitize_address, as LLVM's pass always does",
    kind: OptionKind::Switch { default: false, llvm_flag: None },
};

pub(super) const INFO: PassInfo = PassInfo {
    name: "sw-lower-lds",
    llvm_name: Some("amdgpu-sw-lower-lds"),
    description: "Moves LDS to a global block for each work-group, with red zones and checks",
    options: &[ASAN, SANITIZED_ONLY],
    in_codegen: "sanitized-only",
    run,
};

/// The bytes, and the alignment, of the variable that holds the block's address.
const CELL_BYTES: u64 = 8;

/// A kernel whose LDS moves.
struct Kernel {
    id: FuncId,
    lds: LdsLayout,
    /// The functions that it can run and that must change with it.
    callees: Vec<FuncId>,
}

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let variables: BTreeSet<_> = globals::lds_variables(module).collect();
    let calls = CallGraph::new(module);
    let mentions = Mentions::new(module, &variables);
    let kernels = choose(module, &calls, &mentions, cx);
    if kernels.is_empty() {
        return;
    }
    let layout = BlockLayout::new(module, &mentions, &kernels);
    let mut names = Names::new(module);
    let callees = callees::separate(module, &calls, &mut names, &kernels);
    let pointer = module.types.ptr(AddrSpace::GLOBAL);
    let cell = globals::add_lds(module, names.fresh("sw.lds.block"), pointer, CELL_BYTES);
    let checks = cx.enabled(&ASAN).then(|| Checks::new(names));
    let mut rewriter = Rewriter { mentions: &mentions, layout: &layout, cell, checks };
    for &id in &callees {
        rewriter.callee(module, id);
        cx.changed(module, id, "finds LDS in the block");
    }
    for kernel in &kernels {
        let block = rewriter.kernel(module, kernel.id);
        lifetime::allocate(module, kernel, &layout, cell, block);
        let dynamic = if kernel.lds.has_dynamic_lds() { " and dynamic LDS" } else { "" };
        let moved = count(kernel.lds.variables.len(), "variable");
        cx.changed(module, kernel.id, format!("moves {moved}{dynamic} to a global block"));
    }

    // The sanitizer's runtime is another module's code, which may use any input.
    let changed: Vec<_> = kernels.iter().map(|kernel| kernel.id).chain(callees).collect();
    let calls = CallGraph::new(module);
    claims::allow_inputs(module, &calls, &changed, ImplicitInputs::all());
    claims::allow_any_effect(module, &calls, &changed);
    let moved = kernels.iter().flat_map(|kernel| &kernel.lds.variables);
    globals::remove_unnamed(module, moved.map(|variable| variable.global).collect());
}

fn choose(
    module: &mut Module,
    calls: &CallGraph,
    mentions: &Mentions,
    cx: &mut Context<'_>,
) -> Vec<Kernel> {
    let mut chosen = Vec::new();
    let mut survey = None;
    let cache = ModuleCache::default();
    for id in kernels(module) {
        if cx.enabled(&SANITIZED_ONLY)
            && !module.functions[id].attributes.has(Keyword::SanitizeAddress)
        {
            continue;
        }
        let lds = LdsLayout::with_cache(module, id, calls, &cache);
        if lds.variables.is_empty() && !lds.has_dynamic_lds() {
            continue;
        }
        let survey = survey.get_or_insert_with(|| Survey::new(module, calls, mentions));
        let target = cx.target(id);
        let mut callees = possible_callees(module, calls, id);
        let crowded = !claims::has_room_for(module, id, &target, ImplicitInputs::all());
        let obstacle = survey
            .obstacle(module, id, &callees, &lds, &target)
            .or(crowded.then_some("the runtime's inputs would crowd out a preloaded argument"));
        match obstacle {
            Some(why) => cx.missed(module, id, format!("left alone: {why}")),
            None => {
                callees.retain(|&callee| survey.must_change(callee));
                chosen.push(Kernel { id, lds, callees });
            }
        }
    }
    chosen
}
