//! The rules for function headers, calls, and the attributes of values that cross them.

use super::memory::alignment;
use super::{Check, Scope, require};
use crate::{Argument, Attribute, Attributes, Call, Function, Type, TypeAttribute, TypeId};

fn is_intrinsic(function: &Function) -> bool {
    function.name().starts_with("llvm.")
}

impl Scope<'_> {
    pub(super) fn header(self, function: &Function) -> Check {
        self.result(function.ret)?;
        let returns_nothing = self.module.types[function.ret] == Type::Void;
        require(returns_nothing || !function.is_kernel(), "a kernel must return `void`")?;
        for param in &function.params {
            let ty = &self.module.types[param.ty];
            let takes_metadata = *ty == Type::Metadata && is_intrinsic(function);
            self.require_kind(
                self.is_value(param.ty) || takes_metadata,
                "a parameter",
                "a value",
                param.ty,
            )?;
        }
        // LLVM ignores the attributes that the declaration of an intrinsic states.
        if is_intrinsic(function) {
            return require(function.is_declaration(), "an intrinsic cannot have a body");
        }
        self.attributes(&function.ret_attributes, function.ret)?;
        function.params.iter().try_for_each(|param| self.attributes(&param.attributes, param.ty))
    }

    fn result(self, ty: TypeId) -> Check {
        let holds = self.is_value(ty) || self.module.types[ty] == Type::Void;
        self.require_kind(holds, "the result", "a value or `void`", ty)
    }

    pub(super) fn call(self, call: &Call, ty: TypeId) -> Check {
        self.pointer("the callee", self.type_of(call.callee))?;
        let Type::Function(signature) = &self.module.types[call.signature] else {
            return self.require_kind(false, "the signature", "a function type", call.signature);
        };
        self.result(ty)?;
        self.require_type("the result", ty, signature.ret)?;
        self.attributes(&call.ret_attributes, ty)?;
        let given = call.args.len();
        let taken = signature.params.len();
        if given < taken || given > taken && !signature.variadic {
            return Err(format!("the signature takes {taken} arguments, not {given}"));
        }
        for (index, argument) in call.args.iter().enumerate() {
            self.argument(argument, signature.params.get(index).copied())?;
        }
        // Any other callee may differ from the call, which is then undefined only if it runs.
        let callee = self.module.callee(call).map(|id| &self.module.functions[id]);
        let agrees =
            callee.is_none_or(|callee| !is_intrinsic(callee) || callee.has_signature(signature));
        require(agrees, "the call does not match the declaration of the intrinsic")
    }

    fn argument(self, argument: &Argument, param: Option<TypeId>) -> Check {
        match argument {
            Argument::Value(value, attributes) => {
                let ty = self.type_of(*value);
                self.require_type("the argument", ty, param.unwrap_or(ty))?;
                self.attributes(attributes, ty)
            }
            Argument::Metadata(_) => {
                let fits = param.is_none_or(|ty| self.module.types[ty] == Type::Metadata);
                require(fits, "the signature takes a value where the call passes metadata")
            }
        }
    }

    /// Checks the attributes of a value of type `ty`.
    fn attributes(self, attributes: &Attributes, ty: TypeId) -> Check {
        attributes.0.iter().try_for_each(|attribute| match attribute {
            Attribute::Align(bytes) => alignment(Some(*bytes)),
            Attribute::Range(bounds, ..) => {
                self.require_type("the bounds of `range`", *bounds, self.module.types.scalar(ty))
            }
            Attribute::Typed(TypeAttribute::ByRef | TypeAttribute::ByVal, pointee) => {
                self.pointer("a `byref` or `byval` value", self.module.types.scalar(ty))?;
                self.sized(*pointee)
            }
            _ => Ok(()),
        })
    }
}
