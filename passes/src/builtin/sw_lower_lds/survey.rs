//! Whether every use that a kernel makes of LDS can be redirected.

use amdsim_gcn::{LdsLayout, Os, Target};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{
    AddrSpace, Attribute, Call, CastOp, Constant, FuncId, Function, InstId, MdKind, Module, Op,
    Param, Type, TypeAttribute, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::CELL_BYTES;
use super::rewrite::{SYNC_SPACES, may_be_barrier};
use crate::builtin::context::definitions;
use crate::builtin::support::calls::{Callee, is_only_launched, is_replaceable, may_access_memory};
use crate::builtin::support::globals::{self, Mentions};
use crate::builtin::support::intrinsics::{MemoryCall, arguments};
use crate::builtin::support::layout_uses::{LayoutUse, layout_uses};
use crate::builtin::support::offsets::{definition, root};
use crate::builtin::support::{Reason, holds_lds_pointer, holds_pointer, space_of};

/// What one function's own instructions do with LDS.
#[derive(Default)]
struct Facts {
    /// Whether any of them must change.
    touches: bool,
    /// Whether an LDS address gets into a flat pointer or into memory.
    exposes: bool,
    obstacle: Option<Reason>,
    /// What is an obstacle if any function of the kernel exposes an address.
    if_exposed: Option<Reason>,
}

pub(super) struct Survey<'a> {
    calls: &'a CallGraph,
    mentions: &'a Mentions,
    facts: FxHashMap<FuncId, Facts>,
    /// The functions that touch LDS, and those that call them.
    changing: FxHashSet<FuncId>,
    lowered: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn new(module: &Module, calls: &'a CallGraph, mentions: &'a Mentions) -> Self {
        let study = |id| (id, Facts::of(module, id, mentions));
        let facts: FxHashMap<_, _> = definitions(module).into_iter().map(study).collect();
        let mut stack: Vec<_> = facts.keys().copied().filter(|id| facts[id].touches).collect();
        let mut changing: FxHashSet<_> = stack.iter().copied().collect();
        while let Some(id) = stack.pop() {
            stack.extend(calls.callers(id).iter().filter(|&&caller| changing.insert(caller)));
        }
        Self { calls, mentions, facts, changing, lowered: globals::is_lowered(module) }
    }

    pub(super) fn must_change(&self, function: FuncId) -> bool {
        self.changing.contains(&function)
    }

    /// Why `kernel`, which can run `callees`, must keep its LDS.
    pub(super) fn obstacle(
        &self,
        module: &Module,
        kernel: FuncId,
        callees: &[FuncId],
        lds: &LdsLayout,
        target: &Target,
    ) -> Option<Reason> {
        let all = || std::iter::once(&kernel).chain(callees);
        let variables = || lds.variables.iter().chain(&lds.dynamic_variables);
        let params = &module.functions[kernel].params;
        let most = target.processor.lds_per_group;
        let calls_unknown =
            |&id: &FuncId| self.calls.has_indirect_call(id) || self.calls.has_external_call(id);
        let hides_pointer = |param: &Param| match param.attributes.typed(TypeAttribute::ByRef) {
            None if matches!(module.types[param.ty], Type::Ptr(_)) => false,
            pointee => holds_lds_pointer(module, pointee.unwrap_or(param.ty)),
        };
        Some(if target.os != Os::Hsa {
            "only HSA has the sanitizer's runtime"
        } else if !is_only_launched(module, self.calls, kernel) {
            "it is also called"
        } else if lds.reserved.is_some() || self.lowered {
            "LDS variables have their addresses already"
        } else if lds.static_size > most || variables().any(|variable| variable.align > most) {
            "it has more LDS than the processor"
        } else if lds.has_dynamic_lds() && lds.static_size < CELL_BYTES {
            "the block's address needs 8 bytes of static LDS, and dynamic LDS may take all there is"
        } else if params.iter().any(hides_pointer) {
            "an LDS pointer arrives inside another argument"
        } else if variables().any(|each| self.mentions.obstacle(module, each.global).is_some()) {
            "an LDS variable is constant, has an initializer or is named by one"
        } else if all().any(calls_unknown)
            && callees.iter().any(|&id| self.calls.is_address_taken(id) && self.must_change(id))
        {
            "a function that uses LDS may be called through a pointer"
        } else {
            let facts = || all().map(|id| &self.facts[id]);
            let exposed = facts().any(|facts| facts.exposes);
            return facts().find_map(|facts| {
                if exposed { facts.obstacle.or(facts.if_exposed) } else { facts.obstacle }
            });
        })
    }
}

impl Facts {
    fn of(module: &Module, id: FuncId, mentions: &Mentions) -> Self {
        let function = &module.functions[id];
        let obstacle = layout_uses(module, id).next().map(LayoutUse::reason);
        let touches = function.params.iter().any(|param| holds_lds_pointer(module, param.ty));
        let mut facts = Self { obstacle, touches, ..Self::default() };
        for inst in function.all_insts() {
            let obstacle = facts.add(module, function, mentions, inst).err();
            facts.obstacle = facts.obstacle.or(obstacle);
        }
        if facts.touches && is_replaceable(function) {
            facts.obstacle = Some("the linker may replace a function that uses LDS");
        }
        facts
    }

    fn add(
        &mut self,
        module: &Module,
        function: &Function,
        mentions: &Mentions,
        id: InstId,
    ) -> Result<(), Reason> {
        let inst = &function[id];
        let is_lds = |value| holds_lds_pointer(module, module.type_of(function, value));
        let space = |value| space_of(module, function, value);
        let operands = inst.op.operands();
        let names_variable = |&value: &Value| mentions.of(value).next().is_some();
        let in_flat_constant =
            operands.iter().any(|value| names_variable(value) && !is_lds(*value));
        let has_pointer = is_lds(id.into()) || operands.iter().copied().any(is_lds);
        self.exposes |= in_flat_constant;
        self.touches |= has_pointer
            || in_flat_constant
            || may_be_barrier(module, &inst.op)
            || inst.metadata.has(&MdKind::NoAliasAddrSpace)
            || inst.metadata.has(&MdKind::Other(SYNC_SPACES.to_owned()));
        if operands.iter().any(|&value| is_from_null(module, function, value)) {
            return Err("it uses LDS address 0");
        }
        // Only the kernel's own code writes these, so an LDS pointer in them is one of its own.
        let is_internal = |pointer| {
            matches!(
                space(root(module, function, pointer)),
                Some(AddrSpace::LOCAL | AddrSpace::PRIVATE)
            )
        };
        match &inst.op {
            Op::Load { ptr, access }
            | Op::Store { ptr, access, .. }
            | Op::AtomicRmw { ptr, access, .. }
            | Op::CmpXchg { ptr, access, .. } => {
                let moves_pointer = match inst.op {
                    Op::Store { value, .. } => is_lds(value),
                    _ => is_lds(id.into()),
                };
                self.exposes |= moves_pointer;
                if moves_pointer && !is_internal(*ptr) {
                    return Err("an LDS pointer is kept in memory that others can see");
                }
                if access.volatile { self.volatile(space(*ptr)) } else { Ok(()) }
            }
            Op::Cast { op: CastOp::AddrSpaceCast, value, .. } if has_pointer => {
                self.exposes |= is_lds(*value);
                let is_vector = module.types.vector_len(inst.ty).is_some();
                if is_vector { Err("a vector of LDS pointers is cast") } else { Ok(()) }
            }
            Op::Call(call) => match MemoryCall::of(module, &inst.op) {
                Some(memory) if memory.volatile => self
                    .volatile(space(memory.destination))
                    .and(self.volatile(space(memory.source))),
                Some(_) => Ok(()),
                None => self.call(module, function, call, has_pointer),
            },
            _ => Ok(()),
        }
    }

    fn volatile(&mut self, space: Option<AddrSpace>) -> Result<(), Reason> {
        const WHY: Reason = "a volatile access must stay in the memory that it names";
        match space {
            Some(AddrSpace::LOCAL) => return Err(WHY),
            Some(AddrSpace::FLAT) => self.if_exposed = Some(WHY),
            _ => {}
        }
        Ok(())
    }

    fn call(
        &mut self,
        module: &Module,
        function: &Function,
        call: &Call,
        has_pointer: bool,
    ) -> Result<(), Reason> {
        let may_lead_to_lds = |&argument: &Value| {
            let ty = module.type_of(function, argument);
            [AddrSpace::FLAT, AddrSpace::PRIVATE].iter().any(|&at| holds_pointer(module, ty, at))
        };
        let copies = |param: &Param| {
            holds_lds_pointer(module, param.ty)
                && param.attributes.0.iter().any(|each| matches!(each, Attribute::Typed(..)))
        };
        match Callee::of(module, call) {
            Callee::Defined(id) if !is_replaceable(&module.functions[id]) => {
                let is_copied = module.functions[id].params.iter().any(copies);
                return if is_copied { Err("an argument is passed in LDS") } else { Ok(()) };
            }
            Callee::Indirect if matches!(call.callee, Value::Const(_)) => {
                return Err("it calls a function through an alias or a cast");
            }
            Callee::Intrinsic(name) if name.starts_with("experimental.convergence.") => {
                return Err("it has convergence tokens, which new barriers would need too");
            }
            Callee::Intrinsic("amdgcn.is.shared") => {
                self.if_exposed = Some("it asks whether a flat pointer leads to LDS");
            }
            Callee::Intrinsic(_) => {}
            _ if may_access_memory(module, call) && arguments(call).iter().any(may_lead_to_lds) => {
                self.if_exposed = Some("unknown code gets a pointer that may lead to LDS");
            }
            _ => {}
        }
        if has_pointer {
            Err("an intrinsic or unknown code handles an LDS pointer")
        } else {
            Ok(())
        }
    }
}

/// Whether `value` is LDS address 0, or a constant made from it.
fn is_from_null(module: &Module, function: &Function, value: Value) -> bool {
    let source = |&value: &Value| match value {
        Value::Const(_) => definition(module, function, value)?.operands().first().copied(),
        _ => None,
    };
    std::iter::successors(Some(value), source).any(|value| {
        matches!(value, Value::Const(id) if module.constants[id] == Constant::Zero
            && holds_lds_pointer(module, module.constants.type_of(id)))
    })
}
