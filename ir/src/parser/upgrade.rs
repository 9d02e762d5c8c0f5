//! Brings the spellings of other LLVM releases to those of LLVM 22.

use crate::{Argument, Attribute, Call, Function, Module, Type};

/// The name of an intrinsic without pointee types: `llvm.memset.p1.i64` for `llvm.memset.p1i8.i64`.
pub(super) fn intrinsic_name(name: &str) -> String {
    let mut kept = Vec::new();
    let mut parts = name.split('.');
    while let Some(part) = parts.next() {
        let pointee = pointee_of(part).unwrap_or_default();
        kept.push(&part[..part.len() - pointee.len()]);
        // The name of a structure can hold dots: `p0s_struct.Foos`.
        if pointee.contains("s_")
            && matches!(pointee.rsplit('_').next(), Some("struct" | "class" | "union"))
        {
            parts.next();
        }
    }
    kept.join(".")
}

/// What follows the address space in `p1i8` or `v2p1i8`.
fn pointee_of(part: &str) -> Option<&str> {
    fn after_number(text: &str, letter: char) -> Option<&str> {
        let digits = text.strip_prefix(letter)?;
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        (rest.len() < digits.len()).then_some(rest)
    }
    after_number(after_number(part, 'v').unwrap_or(part), 'p')
}

/// The place of the alignment that `llvm.memcpy` and its kin took as an argument up to LLVM 6.
const OLD_ALIGNMENT: usize = 3;

fn has_alignment_argument(name: &str, arguments: usize) -> bool {
    arguments == 5
        && ["llvm.memcpy.p", "llvm.memmove.p", "llvm.memset.p"]
            .iter()
            .any(|old| name.starts_with(old))
}

pub(super) fn declaration(function: &mut Function) {
    if has_alignment_argument(function.name(), function.params.len()) {
        function.params.remove(OLD_ALIGNMENT);
    }
}

/// Moves an alignment argument into the attributes of the pointers.
pub(super) fn call(module: &mut Module, callee: &str, call: &mut Call) {
    if !has_alignment_argument(callee, call.args.len()) {
        return;
    }
    let Type::Function(mut signature) = module.types[call.signature].clone() else { return };
    if signature.params.len() != call.args.len() {
        return;
    }
    signature.params.remove(OLD_ALIGNMENT);
    let align = call.args.remove(OLD_ALIGNMENT).value().and_then(|value| module.as_u64(value));
    for (argument, &ty) in call.args.iter_mut().zip(&signature.params) {
        if let (Argument::Value(_, attributes), Type::Ptr(_), Some(align @ 1..)) =
            (argument, &module.types[ty], align)
        {
            attributes.set(Attribute::Align(align));
        }
    }
    call.signature = module.types.intern(Type::Function(signature));
}

/// A mode of `denormal_fpenv`, as `"denormal-fp-math"` spells it.
pub(super) fn denormal_mode(word: &str) -> Option<&'static str> {
    match word {
        "ieee" => Some("ieee"),
        "dynamic" => Some("dynamic"),
        "preservesign" => Some("preserve-sign"),
        "positivezero" => Some("positive-zero"),
        _ => None,
    }
}
