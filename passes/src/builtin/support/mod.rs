//! What several passes need.

pub(super) mod calls;
pub(super) mod claims;
pub(super) mod globals;
pub(super) mod intrinsics;
pub(super) mod layout_uses;
pub(super) mod offsets;
pub(super) mod poison;

use amdsim_ir::{AddrSpace, Constant, FuncId, Function, InstId, Module, Type, TypeId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Why a pass leaves something alone, as the end of a sentence.
pub(super) type Reason = &'static str;

/// How a remark names an instruction.
pub(super) fn describe(function: &Function, inst: InstId, kind: &str) -> String {
    match (&function[inst].name, function[inst].position) {
        (Some(name), _) if name.parse::<u32>().is_err() => format!("%{name}"),
        (_, Some(position)) => format!("the {kind} on line {}", position.line),
        _ => format!("an unnamed {kind}"),
    }
}

/// How a remark names a parameter.
pub(super) fn describe_param(function: &Function, index: usize) -> String {
    match &function.params[index].name {
        Some(name) => format!("%{name}"),
        None => format!("argument {index}"),
    }
}

/// `1 load`, `2 loads`.
pub(super) fn count(number: usize, noun: &str) -> String {
    let plural = if noun.ends_with(['s', 'h']) { "es" } else { "s" };
    format!("{number} {noun}{}", if number == 1 { "" } else { plural })
}

/// The address space of a pointer or a vector of pointers.
pub(super) fn space_of(module: &Module, function: &Function, value: Value) -> Option<AddrSpace> {
    module.types.addr_space(module.type_of(function, value))
}

/// Whether a value of type `ty` is or holds a pointer into LDS.
pub(super) fn holds_lds_pointer(module: &Module, ty: TypeId) -> bool {
    holds_pointer(module, ty, AddrSpace::LOCAL)
}

/// Whether a value of type `ty` is or holds a pointer into `space`.
pub(super) fn holds_pointer(module: &Module, ty: TypeId, space: AddrSpace) -> bool {
    any_part(module, ty, |part| *part == Type::Ptr(space))
}

/// Whether `test` accepts `ty` or any type inside it. Each distinct type is looked at once.
pub(super) fn any_part(module: &Module, ty: TypeId, mut test: impl FnMut(&Type) -> bool) -> bool {
    let mut next = Some(ty);
    let mut stack = Vec::new();
    let mut seen = FxHashSet::default();
    while let Some(ty) = next {
        let parts = match &module.types[ty] {
            found if test(found) => return true,
            Type::Vector(element, _) | Type::Array(element, _) => std::slice::from_ref(element),
            Type::Struct(body) => &body.fields,
            _ => &[],
        };
        stack.extend(parts.iter().filter(|&&part| seen.insert(part)));
        next = stack.pop();
    }
    false
}

/// The alignment of an address `offset` bytes past one that is aligned to `align`.
pub(super) fn align_at(align: u64, offset: u64) -> u64 {
    1 << (align | offset).trailing_zeros().min(63)
}

/// Makes the uses of each key use its value instead, following chains, and erases `dead`.
/// Debug records that still name a dead instruction get poison.
pub(super) fn replace_and_erase(
    module: &mut Module,
    id: FuncId,
    mut replacements: FxHashMap<Value, Value>,
    dead: &[InstId],
) {
    let Module { functions, constants, .. } = module;
    let function = &mut functions[id];
    for &inst in dead {
        let poison = || constants.intern(function[inst].ty, Constant::Poison).into();
        replacements.entry(inst.into()).or_insert_with(poison);
        function.erase(inst);
    }
    function.replace_uses(|value| {
        std::iter::successors(replacements.get(&value), |next| replacements.get(next))
            .last()
            .copied()
    });
}
