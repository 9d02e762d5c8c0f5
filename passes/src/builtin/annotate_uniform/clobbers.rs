//! Whether the bytes of a kernel's global load may have been written since the kernel started.
//!
//! A write counts if a path leads from it to the load. After a barrier or an acquire, a write
//! anywhere in the kernel counts, since another wave may have made it on another path. A write that
//! nothing orders before the load is a race, and the load gives undef with or without a tag.

use amdsim_ir::analysis::{Cfg, Cycles};
use amdsim_ir::{
    Access, AddrSpace, Atomicity, Call, Constant, Function, InstId, Keyword, Module, Op, Symbol,
    Value,
};
use rustc_hash::FxHashMap;

use super::order::{Order, Question};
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

    fn class(self) -> Class {
        match self {
            Self::Argument { noalias: true, .. } => Class::NoAliasArgument,
            Self::Argument { noalias: false, .. } => Class::Argument,
            Self::Variable(_) => Class::Variable,
            Self::Unknown => Class::Unknown,
        }
    }
}

/// The objects that may overlap the same others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class {
    NoAliasArgument,
    Argument,
    Variable,
    Unknown,
}

impl Class {
    /// Whether two different objects of these classes may overlap.
    fn may_overlap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Variable, Self::Variable)
            | (Self::NoAliasArgument, _)
            | (_, Self::NoAliasArgument) => false,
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
    cycles: &Cycles,
    loads: &[(InstId, Value)],
) -> Vec<(InstId, Option<Reason>)> {
    if loads.is_empty() {
        return Vec::new();
    }
    let insts = cfg.reverse_postorder().iter().flat_map(|&block| function.insts(block));
    let of_inst = |inst| events(module, function, inst).into_iter().map(move |each| (inst, each));
    let all: Vec<_> = insts.flat_map(of_inst).collect();
    let having = |wanted: &dyn Fn(Event) -> bool| -> Vec<_> {
        all.iter().filter(|(_, event)| wanted(*event)).map(|(inst, _)| *inst).collect()
    };
    let object_of = |pointer| Object::of(module, function, pointer).unwrap_or(Object::Unknown);
    let loads: Vec<_> = loads.iter().map(|&(load, pointer)| (load, object_of(pointer))).collect();

    // A load is clobbered by a write of its own object, or of another that may overlap it.
    let mut by_object = FxHashMap::<Object, Accesses>::default();
    let mut by_class = FxHashMap::<Class, Accesses>::default();
    for &(load, object) in &loads {
        by_object.entry(object).or_default().loads.push(load);
        by_class.entry(object.class()).or_default().loads.push(load);
    }
    for &(inst, event) in &all {
        if let Event::Writes(object) = event
            && let Some(own) = by_object.get_mut(&object)
        {
            own.writes.push(inst);
        }
    }
    for (class, others) in &mut by_class {
        others.writes =
            having(&|event| matches!(event, Event::Writes(it) if class.may_overlap(it.class())));
    }
    let written = by_object.values().chain(by_class.values()).filter(|it| !it.writes.is_empty());
    let questions: Vec<_> =
        written.map(|it| Question { starts: &it.writes, loads: &it.loads }).collect();

    let order = Order::new(function, cfg, cycles);
    let overwritten = order.downstream(&questions);
    let every_load: Vec<_> = loads.iter().map(|&(load, _)| load).collect();
    let [acquired, synchronised] = [Event::Acquires, Event::Synchronises].map(|wanted| {
        let starts = &having(&|event| event == wanted);
        order.downstream(&[Question { starts, loads: &every_load }])
    });
    let judge = |&(load, object): &(InstId, Object)| {
        let is_written =
            !by_object[&object].writes.is_empty() || !by_class[&object.class()].writes.is_empty();
        let why = if overwritten.contains(&load) {
            Some("a write can come before it")
        } else if acquired.contains(&load) {
            Some("an acquire can come before it")
        } else {
            (synchronised.contains(&load) && is_written)
                .then_some("another wave can write, and synchronise before it")
        };
        (load, why)
    };
    loads.iter().map(judge).collect()
}

/// Some loads, and writes that may reach their bytes.
#[derive(Default)]
struct Accesses {
    loads: Vec<InstId>,
    writes: Vec<InstId>,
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
