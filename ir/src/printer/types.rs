//! The text of types.

use super::writer::{Emit, List, Name, Quoted, Writer, keyword, number_in, put};
use crate::{AddrSpace, StructType, Type, TypeId};

impl Emit for TypeId {
    fn emit(self, w: &mut Writer) {
        match &w.module.types[self] {
            Type::Void => put!(w, "void"),
            Type::Label => put!(w, "label"),
            Type::Metadata => put!(w, "metadata"),
            Type::Token => put!(w, "token"),
            Type::Int(bits) => put!(w, "i", *bits),
            Type::Float(kind) => put!(w, keyword(kind)),
            Type::Ptr(space) => put!(w, "ptr", *space),
            Type::Vector(element, len) => put!(w, "<", *len, " x ", *element, ">"),
            Type::Array(element, len) => put!(w, "[", *len, " x ", *element, "]"),
            Type::Struct(StructType { name: Some(name), .. }) => match number_in(name) {
                Some(number) => put!(w, "%", number),
                None => put!(w, "%", Name(name)),
            },
            Type::Struct(body) => put!(w, body),
            Type::Function(signature) => {
                put!(w, signature.ret, " (", List(signature.params.iter().copied()));
                put!(w, ellipsis(signature.variadic, signature.params.len()), ")");
            }
            Type::Target(name, types, numbers) => {
                put!(w, "target(", Quoted(name.as_bytes()));
                types.iter().for_each(|&ty| put!(w, ", ", ty));
                numbers.iter().for_each(|&number| put!(w, ", ", number));
                put!(w, ")");
            }
        }
    }
}

/// What ends a list of `params` parameters.
pub(super) fn ellipsis(variadic: bool, params: usize) -> &'static str {
    if !variadic {
        ""
    } else if params == 0 {
        "..."
    } else {
        ", ..."
    }
}

/// The body, whether or not the structure has a name.
impl Emit for &StructType {
    fn emit(self, w: &mut Writer) {
        if self.opaque {
            put!(w, "opaque");
        } else {
            braces(w, self.packed, self.fields.iter().copied());
        }
    }
}

/// Writes the members of a structure type or constant.
pub(super) fn braces(w: &mut Writer, packed: bool, members: impl ExactSizeIterator<Item: Emit>) {
    let space = (members.len() > 0).then_some(" ");
    put!(w, packed.then_some("<"), "{", space, List(members), space, "}", packed.then_some(">"));
}

/// ` addrspace(N)`, or nothing for space 0.
impl Emit for AddrSpace {
    fn emit(self, w: &mut Writer) {
        if self != AddrSpace::FLAT {
            put!(w, " addrspace(", self.0, ")");
        }
    }
}
