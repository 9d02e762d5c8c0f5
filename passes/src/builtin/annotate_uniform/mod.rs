//! `annotate-uniform`: tags the addresses and branches on which the lanes of a wave agree, and the
//! global loads whose bytes nothing has written since the kernel started. The backend turns those
//! into scalar loads and branches.

mod clobbers;
mod joins;
mod order;
mod uniformity;

use amdsim_ir::analysis::{CallGraph, Cfg, Cycles, Uses};
use amdsim_ir::{AddrSpace, FuncId, InstId, MdKind, Module, Op, Value};

use super::context::definitions;
use super::support::calls::is_only_launched;
use super::support::{count, describe, space_of};
use super::{Context, PassInfo};
use uniformity::Uniformity;

pub(super) const INFO: PassInfo = PassInfo {
    name: "annotate-uniform",
    llvm_name: Some("amdgpu-annotate-uniform"),
    description: "Adds !amdgpu.uniform to addresses and branches, and !amdgpu.noclobber to loads",
    options: &[],
    in_codegen: "",
    run,
};

/// The instructions of one function that earn a tag.
#[derive(Default)]
struct Earned {
    addresses: Vec<InstId>,
    branches: Vec<InstId>,
    unclobbered: Vec<InstId>,
}

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let calls = CallGraph::new(module);
    let mut empty = None;
    for id in definitions(module) {
        let Earned { addresses, branches, unclobbered } =
            analyse(module, id, is_only_launched(module, &calls, id), cx);
        for (insts, kind, noun) in [
            (addresses, MdKind::Uniform, "address"),
            (branches, MdKind::Uniform, "branch"),
            (unclobbered, MdKind::NoClobber, "load"),
        ] {
            let mut added = 0;
            for inst in insts {
                if !module.functions[id][inst].metadata.has(&kind) {
                    let node = *empty.get_or_insert_with(|| module.md_ints(32, &[]));
                    module.functions[id][inst].metadata.set(kind.clone(), node);
                    added += 1;
                }
            }
            if added > 0 {
                cx.changed(module, id, format!("adds !{kind} to {}", count(added, noun)));
            }
        }
    }
}

fn analyse(module: &Module, id: FuncId, launched: bool, cx: &mut Context<'_>) -> Earned {
    let function = &module.functions[id];
    let cfg = Cfg::new(function);
    let cycles = Cycles::new(function, &cfg);
    let mut earned = Earned::default();
    if !cycles.iter().all(|cycle| cycles.is_reducible(cycle)) {
        cx.missed(module, id, "left alone: where lanes rejoin in an irreducible cycle is open");
        return earned;
    }
    let uses = Uses::new(function);
    let uniformity = Uniformity::new(module, function, &cfg, &cycles, &uses, launched);
    let mut global_loads = Vec::new();
    for inst in cfg.reverse_postorder().iter().flat_map(|&block| function.insts(block)) {
        match &function[inst].op {
            Op::CondBr { condition, .. } if uniformity.holds_at(*condition, inst) => {
                earned.branches.push(inst);
            }
            Op::Load { ptr, access } if launched && uniformity.holds_at(*ptr, inst) => {
                let is_global = space_of(module, function, *ptr) == Some(AddrSpace::GLOBAL);
                if is_global && !access.volatile && access.atomic.is_none() {
                    global_loads.push((inst, *ptr));
                }
            }
            _ => {}
        }
        // The metadata on an address applies to every load through it, so the address must be
        // uniform at each user, even one after a loop.
        let address = Value::Inst(inst);
        let users = uses.users(inst);
        if users.iter().any(|&user| matches!(function[user].op, Op::Load { .. }))
            && users.iter().all(|&user| uniformity.holds_at(address, user))
        {
            earned.addresses.push(inst);
        }
    }
    for (load, clobber) in clobbers::find(module, function, &cfg, &cycles, &global_loads) {
        match clobber {
            None => earned.unclobbered.push(load),
            Some(why) => {
                let name = describe(function, load, "load");
                cx.missed(module, id, format!("{name} may be clobbered: {why}"));
            }
        }
    }
    earned
}
