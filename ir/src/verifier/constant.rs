//! The rules for constants. Only those in use are checked, each once.

use super::{Check, Verifier, excerpt, require};
use crate::{Bits, ConstId, Constant, Op, Printer, Symbol, Type, TypeId, Value};

impl Verifier<'_> {
    pub(super) fn constant(&mut self, id: ConstId) -> Check {
        if self.sound_constants[id] {
            return Ok(());
        }
        let module = self.module;
        match &module.constants[id] {
            Constant::Aggregate(parts) => parts.iter().try_for_each(|&part| self.constant(part))?,
            Constant::Expr(op) => {
                op.operands().into_iter().try_for_each(|operand| match operand {
                    Value::Const(part) => self.constant(part),
                    _ => Err("a constant holds a value of a function".to_owned()),
                })?
            }
            _ => {}
        }
        self.constant_itself(id).map_err(|problem| {
            format!("{problem}, in `{}`", excerpt(&Printer::new(module).constant(id)))
        })?;
        self.sound_constants[id] = true;
        Ok(())
    }

    fn constant_itself(&self, id: ConstId) -> Check {
        let module = self.module;
        let scope = self.module_scope();
        let ty = module.constants.type_of(id);
        let fits = match (&module.constants[id], &module.types[ty]) {
            (Constant::Int(bits), Type::Int(width)) => fits_in(bits, *width),
            (Constant::Float(bits), Type::Float(kind)) => fits_in(bits, kind.bits()),
            (Constant::Zero, Type::Int(_) | Type::Float(_)) => false,
            (Constant::Zero | Constant::Undef | Constant::Poison, _) => scope.is_value(ty),
            (Constant::Aggregate(members), _) => self.has_members(ty, members),
            (Constant::Bytes(bytes), &Type::Array(element, len)) => {
                module.types[element] == Type::Int(8) && bytes.len() as u64 == len
            }
            (Constant::Symbol(symbol), _) => return self.address(*symbol, ty),
            (Constant::Expr(op), _) => {
                require(is_expression(op), "this operation cannot be a constant")?;
                return scope.operation(op, ty);
            }
            (Constant::Asm(_), _) => return Err("inline assembly can only be called".to_owned()),
            _ => false,
        };
        require(fits, "a constant does not fit its type")
    }

    fn has_members(&self, ty: TypeId, members: &[ConstId]) -> bool {
        let types = &self.module.types;
        let len = match &types[ty] {
            Type::Vector(_, len) => u64::from(*len),
            Type::Array(_, len) => *len,
            Type::Struct(body) => body.fields.len() as u64,
            _ => return false,
        };
        let fits =
            |(index, &id)| types.member(ty, index) == Some(self.module.constants.type_of(id));
        members.len() as u64 == len && (0..).zip(members).all(fits)
    }

    fn address(&self, symbol: Symbol, ty: TypeId) -> Check {
        let module = self.module;
        require(module.checked_symbol(symbol).is_some(), "a removed symbol is still used")?;
        let expected = match symbol {
            Symbol::Global(id) => &Type::Ptr(module.globals[id].space),
            Symbol::Function(id) => &Type::Ptr(module.functions[id].space),
            Symbol::Alias(id) => &module.types[module.constants.type_of(module.aliases[id].target)],
        };
        require(module.types[ty] == *expected, "the symbol is in another address space")
    }
}

fn fits_in(bits: &Bits, width: u32) -> bool {
    let spare = bits.words().last().map_or(0, |word| word.leading_zeros());
    bits.words().len() * 64 - spare as usize <= width as usize
}

/// Whether some release of LLVM has had this operation as a constant expression.
fn is_expression(op: &Op) -> bool {
    matches!(
        op,
        Op::Binary { .. }
            | Op::FNeg { .. }
            | Op::Cast { .. }
            | Op::ICmp { .. }
            | Op::FCmp { .. }
            | Op::Select { .. }
            | Op::Gep { .. }
            | Op::ExtractElement { .. }
            | Op::InsertElement { .. }
            | Op::ShuffleVector { .. }
            | Op::ExtractValue { .. }
            | Op::InsertValue { .. }
    )
}
