//! The text of attributes and attribute groups.

use rustc_hash::FxHashMap;

use super::constant::signed;
use super::writer::{Emit, Quoted, Writer, keyword, put};
use crate::{Attribute, Attributes, Effect, FLOAT_CLASSES, MemoryEffects};

/// The number of each distinct list of function attributes.
#[derive(Default)]
pub(super) struct Groups(FxHashMap<Attributes, u32>);

/// The attributes of a function, call or variable, with a space in front.
pub(super) struct Grouped<'a>(pub &'a Attributes);

impl Emit for Grouped<'_> {
    fn emit(self, w: &mut Writer) {
        match w.groups {
            Some(Groups(numbers)) if !self.0.0.is_empty() => {
                let number = numbers.get(self.0).copied().unwrap_or_else(|| {
                    numbers.insert(self.0.clone(), numbers.len() as u32);
                    numbers.len() as u32 - 1
                });
                put!(w, " #", number);
            }
            _ => put!(w, self.0),
        }
    }
}

/// The definitions.
impl Emit for Groups {
    fn emit(self, w: &mut Writer) {
        let mut groups: Vec<_> = self.0.into_iter().collect();
        groups.sort_unstable_by_key(|&(_, number)| number);
        for (attributes, number) in groups {
            put!(w, "attributes #", number, " = {");
            for attribute in &attributes.0 {
                // In an attribute group, `align` and `alignstack` are written with `=`.
                match attribute {
                    Attribute::Align(bytes) => put!(w, " align=", *bytes),
                    Attribute::Other(text) if text.starts_with("alignstack(") => {
                        put!(w, " ", text.replace('(', "=").trim_end_matches(')'));
                    }
                    _ => put!(w, " ", attribute),
                }
            }
            put!(w, " }\n");
        }
    }
}

/// Each attribute with a space in front.
impl Emit for &Attributes {
    fn emit(self, w: &mut Writer) {
        self.0.iter().for_each(|attribute| put!(w, " ", attribute));
    }
}

impl Emit for &Attribute {
    fn emit(self, w: &mut Writer) {
        match self {
            Attribute::Keyword(word) => put!(w, keyword(word)),
            Attribute::Align(bytes) => put!(w, "align ", *bytes),
            Attribute::Dereferenceable(bytes) => put!(w, "dereferenceable(", *bytes, ")"),
            Attribute::DereferenceableOrNull(bytes) => {
                put!(w, "dereferenceable_or_null(", *bytes, ")");
            }
            Attribute::Range(ty, low, high) => {
                let width = w.module.types.int_bits(*ty).unwrap_or(64);
                put!(w, "range(", *ty, " ");
                w.list([low, high], |w, bound| signed(w, bound, width));
                put!(w, ")");
            }
            Attribute::NoFpClass(mask) => float_classes(w, *mask),
            Attribute::Memory(effects) => put!(w, effects),
            Attribute::Typed(kind, ty) => put!(w, keyword(kind), "(", *ty, ")"),
            Attribute::String(key, value) => {
                let value = (!value.is_empty()).then_some(("=", Quoted(value.as_bytes())));
                put!(w, Quoted(key.as_bytes()), value);
            }
            Attribute::Other(text) => put!(w, text.as_str()),
        }
    }
}

fn float_classes(w: &mut Writer, mask: u32) {
    let mut left = mask;
    let mut names = Vec::new();
    for (name, class) in FLOAT_CLASSES {
        if left & class == class {
            left &= !class;
            names.push(name);
        }
    }
    if left == 0 && mask != 0 {
        put!(w, "nofpclass(", names.join(" ").as_str(), ")");
    } else {
        put!(w, "nofpclass(", mask, ")");
    }
}

impl Emit for &MemoryEffects {
    fn emit(self, w: &mut Writer) {
        let has_default = self.default != Effect::default() || self.locations.is_empty();
        let default = has_default.then_some((None, self.default));
        let listed = self.locations.iter().map(|(name, effect)| (Some((&**name, ": ")), *effect));
        put!(w, "memory(", super::writer::List(default.into_iter().chain(listed)), ")");
    }
}

impl Emit for Effect {
    fn emit(self, w: &mut Writer) {
        w.out.push_str(match (self.reads, self.writes) {
            (false, false) => "none",
            (true, false) => "read",
            (false, true) => "write",
            (true, true) => "readwrite",
        });
    }
}
