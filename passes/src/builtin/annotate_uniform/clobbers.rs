//! Whether the bytes of a kernel's global load may have been written since the kernel started.
//!
//! A write counts if a path leads from it to the load. After a barrier or an acquire, a write
//! anywhere in the kernel counts, since another wave may have made it on another path. A write that
//! nothing orders before the load is a race, and the load gives undef with or without a tag.

use amdsim_ir::analysis::Cfg;
use amdsim_ir::{
    Access, AddrSpace, Atomicity, Call, Constant, Function, InstId, Keyword, Module, Op, Symbol,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtin::support::calls::{call_has, may_access_memory, stated_effect};
use crate::builtin::support::intrinsics::{Kind, MemoryCall, arguments};
use crate::builtin::support::offsets::root;
use crate::builtin::support::{Reason, space_of};

/// What a pointer into global memory is based on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Object {
    Argument { index: u32, noalias: bool },
    Variable(Symbol),
    Unknown,
}

impl Object {
    /// `None` for a pointer that cannot lead to global memory.
    fn of(module: &Module, function: &Function, pointer: Value) -> Option<Self> {
        let base = root(module, function, pointer);
        Some(match (space_of(module, function, base)?, base) {
            (AddrSpace::LOCAL | AddrSpace::PRIVATE | AddrSpace::REGION, _) => return None,
            (AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT, Value::Param(index)) => {
                let noalias = function.params[index as usize].attributes.has(Keyword::NoAlias);
                Self::Argument { index, noalias }
            }
            (_, Value::Const(id)) => match module.constants[id] {
                Constant::Symbol(symbol @ Symbol::Global(_)) => Self::Variable(symbol),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        })
    }

    fn may_overlap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Variable(_), Self::Variable(_))
            | (Self::Argument { noalias: true, .. }, _)
            | (_, Self::Argument { noalias: true, .. }) => self == other,
            _ => true,
        }
    }
}

/// What an instruction means for later loads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    Writes(Object),
    /// Other waves' writes may now be visible.
    Synchronises,
    /// So may the writes of the host and of other kernels.
    Acquires,
}

/// Each of `loads`, given with its address, and why it may be clobbered.
pub(super) fn find(
    module: &Module,
    function: &Function,
    cfg: &Cfg,
    loads: &[(InstId, Value)],
) -> Vec<(InstId, Option<Reason>)> {
    if loads.is_empty() {
        return Vec::new();
    }
    let insts = cfg.reverse_postorder().iter().flat_map(|&block| function.insts(block));
    let of_inst = |inst| events(module, function, inst).into_iter().map(move |each| (inst, each));
    let all: Vec<_> = insts.flat_map(of_inst).collect();
    let after = |wanted: &dyn Fn(Event) -> bool| {
        let starts = all.iter().filter(|(_, event)| wanted(*event)).map(|(inst, _)| *inst);
        downstream(function, cfg, &starts.collect())
    };
    let acquired = after(&|event| event == Event::Acquires);
    let synchronised = after(&|event| event == Event::Synchronises);
    let mut written = FxHashMap::default();
    let judge = |&(load, pointer): &(InstId, Value)| {
        let object = Object::of(module, function, pointer).unwrap_or(Object::Unknown);
        let hits = |event| matches!(event, Event::Writes(other) if object.may_overlap(other));
        let written = written.entry(object).or_insert_with(|| after(&hits));
        let why = if written.contains(&load) {
            Some("a write can come before it")
        } else if acquired.contains(&load) {
            Some("an acquire can come before it")
        } else {
            // A write is never the last instruction, so something is downstream of each.
            (synchronised.contains(&load) && !written.is_empty())
                .then_some("another wave can write, and synchronise before it")
        };
        (load, why)
    };
    loads.iter().map(judge).collect()
}

/// The instructions that can run after one of `starts`.
fn downstream(function: &Function, cfg: &Cfg, starts: &FxHashSet<InstId>) -> FxHashSet<InstId> {
    let mut found = FxHashSet::default();
    let mut stack = Vec::new();
    for block in starts.iter().filter_map(|&inst| function.block_of(inst)).collect::<FxHashSet<_>>()
    {
        found.extend(function.insts(block).skip_while(|inst| !starts.contains(inst)).skip(1));
        stack.extend(cfg.successors(block));
    }
    let mut entered = FxHashSet::default();
    while let Some(block) = stack.pop() {
        if entered.insert(block) {
            found.extend(function.insts(block));
            stack.extend(cfg.successors(block));
        }
    }
    found
}

fn events(module: &Module, function: &Function, inst: InstId) -> Vec<Event> {
    let writes = |pointer| Object::of(module, function, pointer).map(Event::Writes);
    let op = &function[inst].op;
    let [first, second] = match op {
        Op::Store { ptr, .. } => [writes(*ptr), None],
        Op::Load { access, .. } => [None, observes(access)],
        Op::AtomicRmw { ptr, access, .. } => [writes(*ptr), observes(access)],
        Op::CmpXchg { ptr, failure, .. } if failure.acquires() => {
            [writes(*ptr), Some(Event::Acquires)]
        }
        Op::CmpXchg { ptr, access, .. } => [writes(*ptr), observes(access)],
        Op::Fence(atomicity) => [None, Some(orders(atomicity))],
        Op::Call(call) => match (Kind::called_by(module, op), MemoryCall::of(module, op)) {
            (_, Some(memory)) => [writes(memory.destination), None],
            (Some(Kind::Barrier), _) => [None, Some(Event::Synchronises)],
            (Some(_), _) => [None, None],
            (None, _) => return call_events(module, function, call),
        },
        _ => [None, None],
    };
    first.into_iter().chain(second).collect()
}

/// Code that waits on a flag need not be well-formed enough to acquire, so any such read counts.
fn observes(access: &Access) -> Option<Event> {
    access.atomic.as_ref().map(orders).or(access.volatile.then_some(Event::Synchronises))
}

fn orders(Atomicity { ordering, scope }: &Atomicity) -> Event {
    let scope = scope.as_deref().unwrap_or_default();
    let within_group =
        ["singlethread", "wavefront", "workgroup"].iter().any(|s| scope.starts_with(s));
    if ordering.acquires() && !within_group { Event::Acquires } else { Event::Synchronises }
}

fn call_events(module: &Module, function: &Function, call: &Call) -> Vec<Event> {
    let mut events = Vec::new();
    if stated_effect(module, call, "other").writes {
        events.push(Event::Writes(Object::Unknown));
    } else if stated_effect(module, call, "argmem").writes {
        let objects =
            arguments(call).into_iter().filter_map(|arg| Object::of(module, function, arg));
        events.extend(objects.map(Event::Writes));
    }
    if may_access_memory(module, call) && !call_has(module, call, Keyword::NoSync) {
        events.push(Event::Acquires);
    }
    events
}
