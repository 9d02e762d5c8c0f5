//! The signatures in the tables, such as `I(I,I,#i1)`: the result, then the arguments.
//!
//! | Token | Stands for |
//! | --- | --- |
//! | `i32`, `f16`, `bf16`, `f32`, `f64`, `p3`, `void` | that type |
//! | `i`, `f`, `p` | any one integer of up to 64 bits, float, or pointer in the spaces 0 to 6 |
//! | `a` | a `p`, or a fat or strided buffer pointer |
//! | `4xf32`, `*xp` | a vector of that length, or of any |
//! | `I`, `J`; `F`, `G` | integers of up to 64 bits; floats. Each is a scalar or a vector |
//! | `W`; `T`, `U`; `_` | integers of any width; anything that has registers; anything at all |
//! | `~F` | an `F`, or one element of it |
//! | `#i1` | a constant |
//! | `...` | any further arguments |
//!
//! A capital letter is the same type wherever it appears.

use amdsim_ir::{FloatKind, Module, Type, TypeId};

use crate::emit::Emitter;
use crate::front::ir::call_site::CallSite;
use crate::front::ir::types::scalars_of;

/// Whether a call has `shape`.
pub(super) fn fits(shape: &str, e: &Emitter, site: &CallSite) -> bool {
    let (result, params) = shape.trim_end_matches(')').split_once('(').unwrap_or((shape, ""));
    let (params, is_open) =
        params.strip_suffix("...").map_or((params, false), |fixed| (fixed, true));
    let params = params.split_terminator(',');
    let module = site.module;
    let count = params.clone().count();
    let mut bound = Vec::new();
    let mut accepts = |token: &str, ty: TypeId| {
        let (token, is_whole) = token.strip_prefix('~').map_or((token, true), |rest| (rest, false));
        let types = &module.types;
        let agrees = |&(letter, other, other_is_whole): &(u8, TypeId, bool)| {
            [letter] != token.as_bytes()
                || other == ty
                || !is_whole && types.scalar(other) == ty
                || !other_is_whole && types.scalar(ty) == other
        };
        let is_accepted = is_a(module, token, ty) && bound.iter().all(agrees);
        if token.starts_with(char::is_uppercase) {
            bound.push((token.as_bytes()[0], ty, is_whole));
        }
        is_accepted
    };
    (count == site.args.len() || is_open && count < site.args.len())
        && accepts(result, site.inst.ty)
        && params.zip(&site.args).all(|(token, arg)| match token.strip_prefix('#') {
            Some(token) => {
                accepts(token, arg.ty) && arg.regs.iter().all(|&reg| e.known(reg).is_some())
            }
            None => accepts(token, arg.ty),
        })
}

fn is_a(module: &Module, token: &str, ty: TypeId) -> bool {
    let types = &module.types;
    let number =
        |prefix| token.strip_prefix(prefix).and_then(|digits: &str| digits.parse::<u32>().ok());
    match (token, &types[ty]) {
        ("_", _) | ("void", Type::Void) => true,
        ("T" | "U", _) => scalars_of(module, ty).is_ok_and(|scalars| !scalars.is_empty()),
        ("I" | "J", _) => is_a(module, "i", types.scalar(ty)),
        ("F" | "G", _) => is_a(module, "f", types.scalar(ty)),
        ("W", _) => matches!(types[types.scalar(ty)], Type::Int(_)),
        (_, &Type::Vector(element, len)) => token.split_once('x').is_some_and(|(count, token)| {
            (count == "*" || count.parse() == Ok(len)) && is_a(module, token, element)
        }),
        (_, &Type::Int(bits)) => token == "i" && bits <= 64 || number('i') == Some(bits),
        (_, Type::Float(FloatKind::Bfloat)) => matches!(token, "f" | "bf16"),
        (_, Type::Float(format)) => {
            format.bits() <= 64 && (token == "f" || number('f') == Some(format.bits()))
        }
        ("a", Type::Ptr(space)) => matches!(space.0, 0..=7 | 9),
        (_, Type::Ptr(space)) => token == "p" && space.0 <= 6 || number('p') == Some(space.0),
        _ => false,
    }
}
