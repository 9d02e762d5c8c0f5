//! `strengthen-preloads`: states what is known of the values that a wave starts with, and removes
//! the `freeze`s of values that are then known to be defined.

use amdsim_gcn::{LaunchBounds, Os, Target};
use amdsim_ir::analysis::{CallGraph, Cfg};
use amdsim_ir::{Attribute, Call, FuncId, InstId, Keyword, MdKind, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::context::definitions;
use super::support::calls::{is_only_launched, is_shader};
use super::support::poison::Defined;
use super::support::{count, describe, intrinsics, replace_and_erase};
use super::{Context, PassInfo};

pub(super) const INFO: PassInfo = PassInfo {
    name: "strengthen-preloads",
    llvm_name: None,
    description: "Adds noundef, ranges and nonnull to ids and implicit pointers; removes freezes",
    options: &[],
    in_codegen: "",
    run,
};

/// What holds of an intrinsic's result, besides that it is defined.
#[derive(Clone, Copy)]
enum Fact {
    /// An id, and the least number that it never reaches.
    Id {
        limit: Option<u32>,
    },
    Pointer {
        align: u64,
        nonnull: bool,
    },
}

impl Fact {
    fn of(name: &str, bounds: &LaunchBounds, target: &Target) -> Option<Self> {
        let has_packets = matches!(target.os, Os::Hsa | Os::Mesa);
        let (family, last) = name.rsplit_once('.')?;
        let axis = || ["x", "y", "z"].iter().position(|&axis| axis == last);
        Some(match (family, last) {
            ("amdgcn.workitem.id" | "r600.read.tidig", _) => {
                let axis = axis()?;
                let limit = bounds.required.map_or(bounds.max_workgroup, |shape| shape[axis]);
                Self::Id { limit: Some(limit) }
            }
            ("amdgcn.workgroup.id" | "r600.read.tgid", _) => {
                Self::Id { limit: Some(bounds.max_groups[axis()?]).filter(|&n| n < u32::MAX) }
            }
            ("amdgcn.dispatch", "id") => Self::Id { limit: None },
            ("amdgcn.dispatch" | "amdgcn.queue", "ptr") if has_packets => {
                Self::Pointer { align: 4, nonnull: true }
            }
            // These two pointers are null if the kernarg segment is empty, so they are not
            // `nonnull`.
            ("amdgcn.kernarg.segment", "ptr") => Self::Pointer { align: 16, nonnull: false },
            ("amdgcn.implicitarg", "ptr") => {
                Self::Pointer { align: if target.os == Os::Hsa { 8 } else { 4 }, nonnull: false }
            }
            _ => return None,
        })
    }

    /// Whether the fact makes `start..end` a true range.
    fn implies_range(self, start: Option<u64>, end: Option<u64>) -> bool {
        let Self::Id { limit: Some(limit) } = self else { return false };
        start == Some(0) && end >= Some(limit.into())
    }

    /// Whether `attribute` never makes the result poison.
    fn implies(self, attribute: &Attribute) -> bool {
        match (attribute, self) {
            (Attribute::Range(_, start, end), _) => {
                self.implies_range(start.to_u64(), end.to_u64())
            }
            (Attribute::Align(claimed), Self::Pointer { align, .. }) => *claimed <= align,
            (Attribute::Keyword(Keyword::NonNull), Self::Pointer { nonnull, .. }) => nonnull,
            _ => true,
        }
    }
}

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let calls = CallGraph::new(module);
    for id in definitions(module) {
        if is_shader(&module.functions[id]) {
            continue;
        }
        let target = cx.target(id);
        // Launch bounds hold only for a kernel that nothing calls.
        let bounds = if is_only_launched(module, &calls, id) {
            LaunchBounds::of(module, id, &target)
        } else {
            LaunchBounds::default()
        };
        let mut strengthened = 0;
        for inst in module.functions[id].all_insts().collect::<Vec<_>>() {
            let name = intrinsics::called(module, &module.functions[id][inst].op);
            let Some(fact) = name.and_then(|name| Fact::of(name, &bounds, &target)) else {
                continue;
            };
            if may_be_poison(module, id, inst, fact) {
                let name = describe(&module.functions[id], inst, "call");
                cx.missed(module, id, format!("{name} already claims more than is known"));
            } else {
                strengthened += usize::from(state(module, id, inst, fact));
            }
        }
        if strengthened > 0 {
            cx.changed(module, id, format!("strengthens {}", count(strengthened, "call")));
        }
        let thawed = remove_freezes(module, id);
        if thawed > 0 {
            cx.changed(module, id, format!("removes {}", count(thawed, "freeze")));
        }
    }
}

/// The attributes of a call's result, its callee's included.
fn claims<'m>(module: &'m Module, call: &'m Call) -> impl Iterator<Item = &'m Attribute> {
    let declared = module.callee(call).map(|callee| &module.functions[callee].ret_attributes.0);
    declared.into_iter().flatten().chain(&call.ret_attributes.0)
}

/// Whether a claim that is already there can fail. `noundef` would turn its poison into undefined
/// behaviour.
fn may_be_poison(module: &Module, id: FuncId, inst: InstId, fact: Fact) -> bool {
    let inst = &module.functions[id][inst];
    let Op::Call(call) = &inst.op else { unreachable!("an intrinsic is called") };
    let holds = |node| fact.implies_range(module.md_u64(node, 0), module.md_u64(node, 1));
    !claims(module, call).all(|claim| fact.implies(claim))
        || !inst.metadata.get(&MdKind::Range).is_none_or(holds)
}

/// Writes down what the call does not state yet, and says whether there was any.
fn state(module: &mut Module, id: FuncId, inst: InstId, fact: Fact) -> bool {
    let old = &module.functions[id][inst];
    let Op::Call(call) = &old.op else { unreachable!("an intrinsic is called") };
    let nonnull = matches!(fact, Fact::Pointer { nonnull: true, .. }).then_some(Keyword::NonNull);
    let wanted = [Keyword::NoUndef].into_iter().chain(nonnull).map(Attribute::Keyword);
    let missing: Vec<_> = wanted.filter(|new| claims(module, call).all(|old| old != new)).collect();

    let ends = claims(module, call).filter_map(|claim| match claim {
        Attribute::Range(_, _, end) => end.to_u64(),
        _ => None,
    });
    let attached = old.metadata.get(&MdKind::Range).and_then(|node| module.md_u64(node, 1));
    let stated = ends.chain(attached).min().unwrap_or(u64::MAX);
    let tighter = match fact {
        Fact::Id { limit } => limit.filter(|&limit| limit > 0 && u64::from(limit) < stated),
        Fact::Pointer { .. } => None,
    };
    let changes = !missing.is_empty() || tighter.is_some();
    // The range is written as metadata, since older LLVM releases have no `range` attribute.
    let range = tighter.map(|limit| module.md_ints(32, &[0, limit.into()]));
    let inst = &mut module.functions[id][inst];
    if let Some(range) = range {
        inst.metadata.set(MdKind::Range, range);
    }
    if let Op::Call(call) = &mut inst.op {
        call.ret_attributes.0.extend(missing);
    }
    changes
}

fn remove_freezes(module: &mut Module, id: FuncId) -> usize {
    let function = &module.functions[id];
    let is_freeze = |inst: InstId| matches!(function[inst].op, Op::Freeze(_));
    if !function.all_insts().any(is_freeze) {
        return 0;
    }
    let defined = Defined::new(module, function, &Cfg::new(function));
    let mut replacements = FxHashMap::<Value, Value>::default();
    let mut dead = Vec::new();
    for inst in function.all_insts() {
        if let Op::Freeze(value) = function[inst].op
            && defined.contains(module, function, value)
        {
            replacements.insert(inst.into(), value);
            dead.push(inst);
        }
    }
    replace_and_erase(module, id, replacements, &dead);
    dead.len()
}
