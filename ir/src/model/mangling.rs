//! How the name of an overloaded intrinsic spells types.

use crate::{FloatKind, Function, Type, TypeId, Types};

impl Types {
    /// How the name of an intrinsic spells `ty`. An aggregate goes by its number, which LLVM
    /// corrects when it reads the name.
    pub(crate) fn mangled(&self, ty: TypeId) -> String {
        match &self[ty] {
            Type::Int(bits) => format!("i{bits}"),
            Type::Float(FloatKind::Bfloat) => "bf16".to_owned(),
            Type::Float(FloatKind::PpcFp128) => "ppcf128".to_owned(),
            Type::Float(kind) => format!("f{}", kind.bits()),
            Type::Ptr(space) => format!("p{}", space.0),
            Type::Vector(element, len) => format!("v{len}{}", self.mangled(*element)),
            _ => format!("s_{ty}s"),
        }
    }
}

impl Function {
    /// Tells this overload of an intrinsic from the others by adding all its types to its name.
    /// LLVM corrects the suffixes when it reads the declaration.
    pub(crate) fn add_type_suffixes(&mut self, types: &Types) {
        let has_result = types[self.ret] != Type::Void || self.params.is_empty();
        let params = self.params.iter().map(|param| param.ty);
        for ty in has_result.then_some(self.ret).into_iter().chain(params) {
            self.symbol.name += &format!(".{}", types.mangled(ty));
        }
    }
}

/// Whether `part` is how an intrinsic's name spells a type: `i32`, `v4f16`, `p1`, `p0i8`, `sl_i32s`.
pub(super) fn is_type(part: &str) -> bool {
    let Some(digits) = part.find(|c: char| c.is_ascii_digit()) else {
        return part.starts_with("sl_") || part.starts_with("s_");
    };
    let rest = part[digits..].trim_start_matches(|c: char| c.is_ascii_digit());
    match &part[..digits] {
        "i" | "f" | "bf" | "ppcf" => rest.is_empty(),
        "p" => true,
        "v" | "a" => !rest.is_empty(),
        head => head.starts_with("sl_") || head.starts_with("s_"),
    }
}
