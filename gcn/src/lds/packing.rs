//! The order of the variables within one block of LDS.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use amdsim_ir::{Global, Linkage, Module, Type};

use super::LdsVariable;
use crate::round_up;

/// The widest LDS access, up to which llc raises a variable's alignment to suit its size.
const WIDEST_ACCESS: u64 = 16;

/// The alignment that LLVM prefers for a structure where none is stated.
const PREFERRED_STRUCT_ALIGN: u64 = 8;

fn raised_align(module: &Module, variable: &LdsVariable) -> u64 {
    let Global { symbol, ty, initializer, .. } = &module.globals[variable.global];
    if initializer.is_none() {
        return variable.align;
    }
    let mut element = *ty;
    while let Type::Array(inner, _) = module.types[element] {
        element = inner;
    }
    let is_final = symbol.linkage.is_local() || symbol.linkage == Linkage::External;
    let is_struct = matches!(module.types[element], Type::Struct(_));
    let preferred =
        if symbol.align.is_none() && is_final && is_struct { PREFERRED_STRUCT_ALIGN } else { 1 };
    variable.align.max(preferred).max(variable.size.min(WIDEST_ACCESS).next_power_of_two())
}

/// Appends `block` to `placed`, at or after `start`, and returns where the block ends.
///
/// The next variable is always the one that needs the least padding, then the most aligned, the
/// largest, and the first by name.
pub(super) fn place(
    module: &Module,
    mut block: Vec<LdsVariable>,
    start: u64,
    placed: &mut Vec<LdsVariable>,
) -> u64 {
    block.sort_by_key(|each| (each.size, Reverse(&module.globals[each.global].symbol.name)));
    let mut by_align = BTreeMap::<u64, Vec<LdsVariable>>::new();
    for variable in block {
        by_align.entry(raised_align(module, &variable)).or_default().push(variable);
    }
    let base = round_up(start, by_align.keys().copied().max().unwrap_or(1));
    // The block becomes a structure, which also aligns each field to its type. That can make the
    // real size outgrow the planned one.
    let mut planned = 0;
    let mut real = 0_u64;
    let mut type_align = 1;
    loop {
        let waiting = by_align.iter_mut().filter(|(_, variables)| !variables.is_empty());
        let best = waiting.min_by_key(|&(&align, _)| (round_up(planned, align), Reverse(align)));
        let Some((align, mut variable)) = best.and_then(|(&align, all)| Some((align, all.pop()?)))
        else {
            return base.saturating_add(round_up(real, type_align));
        };
        let padding = round_up(planned, align) - planned;
        planned = (planned + padding).saturating_add(variable.size);
        let abi_align = module.abi_align(module.globals[variable.global].ty);
        type_align = type_align.max(abi_align);
        let offset = round_up(real.saturating_add(padding), abi_align);
        real = offset.saturating_add(variable.size);
        variable.address = base.saturating_add(offset);
        placed.push(variable);
    }
}
