//! What attributes promise for the length of a call.

use std::ops::Range;

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::vocabulary::{is_unknown, spelling};
use amdsim_ir::{Attributes, Effect, Keyword, Module, TypeId};

use super::types::scalars_of;
use crate::emit::{Emitter, Party, Passed, Regs, TermsId};
use crate::machine::contract::{Capture, Conduct, PointerTerms, Terms};

/// The claims that no run checks, though LLVM may rely on them.
pub const UNCHECKED_CLAIMS: [&str; 10] = [
    "allocalign",
    "allockind",
    "allocptr",
    "allocsize",
    "inalloca",
    "nocreateundeforpoison",
    "nodivergencesource",
    "preallocated",
    "speculatable",
    "!invariant.group",
];

/// Has the run list those of `attributes` that are not checked.
pub(super) fn trust_the_rest(e: &mut Emitter, attributes: &Attributes) {
    for attribute in &attributes.0 {
        if let Some((name, _)) = spelling(attribute)
            && (UNCHECKED_CLAIMS.contains(&name) || is_unknown(attribute))
        {
            e.trust(name.to_owned());
        }
    }
}

/// The text between the brackets of the attribute `name`, if it is there.
pub(super) fn stated<'a>(attributes: &'a Attributes, name: &str) -> Option<&'a str> {
    attributes.0.iter().filter_map(spelling).find(|each| each.0 == name).map(|each| each.1)
}

/// Adds what the attributes of a function or a call promise.
pub(super) fn add_function_terms(terms: &mut Terms, attributes: &Attributes) {
    let memory = attributes.memory();
    let narrow = |effect: &mut Effect, allowed: Effect| {
        effect.reads &= allowed.reads;
        effect.writes &= allowed.writes;
    };
    narrow(&mut terms.on_arguments, memory.on("argmem"));
    narrow(&mut terms.on_other, memory.default);
    if stated(attributes, "inaccessiblemem_or_argmemonly").is_some() {
        terms.on_other = Effect::default();
    }
    for (conduct, is_forbidden) in [
        (Conduct::HAS_EFFECT, !memory.overall().writes),
        (Conduct::SYNCHRONISES, attributes.has(Keyword::NoSync)),
        (Conduct::NEVER_RETURNS, attributes.has(Keyword::WillReturn)),
    ] {
        if is_forbidden {
            terms.forbidden |= conduct;
        }
    }
    terms.denied |= ImplicitInputs::denied_by(attributes);
}

/// What the attributes of a pointer parameter promise about the accesses through it.
pub(super) fn access_terms(attributes: &Attributes) -> PointerTerms {
    let is_never_read = attributes.has(Keyword::ReadNone);
    PointerTerms {
        is_exclusive: attributes.has(Keyword::NoAlias),
        is_never_written: is_never_read || attributes.has(Keyword::ReadOnly),
        is_never_read,
        is_write_only: attributes.has(Keyword::WriteOnly),
        ..PointerTerms::default()
    }
}

/// The same, and what they promise the caller about the time after the call.
pub(super) fn pointer_terms(attributes: &Attributes) -> PointerTerms {
    let [in_memory, in_result] = match stated(attributes, "captures") {
        Some(list) => captures(list),
        None if attributes.has(Keyword::NoCapture) => [Capture::Nothing; 2],
        None => [Capture::All; 2],
    };
    PointerTerms {
        in_memory,
        in_result,
        initializes: stated(attributes, "initializes").map(ranges).unwrap_or_default(),
        // With a size, which later versions allow, only so many bytes are dead.
        is_dead_on_return: stated(attributes, "dead_on_return").is_some_and(str::is_empty),
        ..access_terms(attributes)
    }
}

/// What `captures(list)` lets be kept in memory, and in the result.
fn captures(list: &str) -> [Capture; 2] {
    let capture = |part: &str| capture_of(part.split(',').map(str::trim));
    match list.split_once("ret:") {
        Some((anywhere, result)) => [capture(anywhere), capture(result)],
        None => [capture(list); 2],
    }
}

/// What may be kept of a pointer if these `components` of it may.
pub(super) fn capture_of<'a>(components: impl Iterator<Item = &'a str>) -> Capture {
    let capture = |component| match component {
        "" | "none" | "address_is_null" => Capture::Nothing,
        "address" => Capture::Address,
        "read_provenance" => Capture::Reading,
        _ => Capture::All,
    };
    components.map(capture).max().unwrap_or_default()
}

/// The ranges of `(0, 4), (8, 12)`.
fn ranges(list: &str) -> Vec<Range<i64>> {
    let numbers: Vec<i64> =
        list.split(['(', ')', ',']).filter_map(|word| word.trim().parse().ok()).collect();
    numbers.as_chunks().0.iter().map(|&[low, high]| low..high).collect()
}

/// One argument of a call, or one parameter of a function.
pub(super) struct Slot<'a> {
    pub(super) ty: TypeId,
    pub(super) regs: &'a mut Regs,
    pub(super) terms: PointerTerms,
}

/// Opens a contract and gives the pointers in `slots` their loans, unless nothing is promised.
pub(super) fn open_contract(
    e: &mut Emitter,
    module: &Module,
    mut terms: Terms,
    party: Party,
    mut slots: Vec<(usize, Slot)>,
) -> Option<TermsId> {
    let mut places = Vec::new();
    let mut pointers = Vec::new();
    let mut hides_pointers = false;
    // Loans may run out, and a false `noalias` misleads LLVM the most.
    slots.sort_by_key(|(_, slot)| !slot.terms.is_exclusive);
    for (at, (index, slot)) in slots.iter().enumerate() {
        if module.types.addr_space(slot.ty).is_none() {
            hides_pointers |= matches!(
                module.types[slot.ty],
                amdsim_ir::Type::Struct(_) | amdsim_ir::Type::Array(..)
            );
            continue;
        }
        if !terms.add_pointer(*index, slot.terms.clone()) && slot.terms.is_exclusive {
            e.trust("noalias on so many parameters".to_owned());
        }
        // A buffer pointer ends in the two halves of its resource, and the first has the base.
        let stride =
            scalars_of(module, module.types.scalar(slot.ty)).map_or(1, |scalars| scalars.len());
        for place in (stride.saturating_sub(2)..slot.regs.len()).step_by(stride) {
            places.push((at, place));
            pointers.push(Passed { index: *index, reg: slot.regs[place] });
        }
    }
    if terms.is_empty() {
        return None;
    }
    let (id, lent) = e.open_contract(terms, party, &pointers, hides_pointers);
    for ((at, place), reg) in places.into_iter().zip(lent) {
        slots[at].1.regs[place] = reg;
    }
    Some(id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captures_are_read_for_each_place() {
        use Capture::{Address, All, Nothing, Reading};
        assert_eq!(captures("none"), [Nothing, Nothing]);
        assert_eq!(captures("address, read_provenance"), [Reading, Reading]);
        assert_eq!(captures("ret: address, provenance"), [Nothing, All]);
        assert_eq!(captures("address_is_null, ret: address"), [Nothing, Address]);
    }

    #[test]
    fn ranges_may_start_below_the_pointer() {
        assert_eq!(ranges("(-8, -4), (0, 16)"), [-8..-4, 0..16]);
    }
}
