//! The types of each operation's operands and result.

use rustc_hash::FxHashSet;

use super::{Check, Scope, require};
use crate::{BinaryOp, CastOp, ConstId, Constant, Flags, Op, Type, TypeId, Value};

const RESULT: &str = "the result";

impl Scope<'_> {
    pub(super) fn operation(self, op: &Op, ty: TypeId) -> Check {
        require(allowed_flags(op).contains(op.flags()), "the operation does not take this flag")?;
        let types = &self.module.types;
        match *op {
            Op::Binary { op, lhs, rhs, .. } => {
                self.arithmetic(ty, op.is_float())?;
                self.all_of_type(&[lhs, rhs], ty)
            }
            Op::FNeg { value, .. } => self.arithmetic(ty, true).and(self.all_of_type(&[value], ty)),
            Op::Cast { op, value, .. } => self.cast(op, self.type_of(value), ty),
            Op::ICmp { lhs, rhs, .. } => {
                let operand = self.type_of(lhs);
                let holds =
                    types.int_bits(operand).is_some() || types.addr_space(operand).is_some();
                self.require_kind(holds, "the operands", "integers or pointers", operand)?;
                self.comparison(operand, rhs, ty)
            }
            Op::FCmp { lhs, rhs, .. } => {
                self.arithmetic(self.type_of(lhs), true)?;
                self.comparison(self.type_of(lhs), rhs, ty)
            }
            Op::Select { condition, if_true, if_false, .. } => {
                let condition = self.type_of(condition);
                let holds =
                    self.is_mask(condition, None) || self.is_mask(condition, types.vector_len(ty));
                self.require_kind(
                    holds,
                    "the condition",
                    "`i1` or one `i1` per element",
                    condition,
                )?;
                self.all_of_type(&[if_true, if_false], ty)
            }
            Op::Freeze(value) => self.all_of_type(&[value], ty),
            Op::Phi { ref incoming, .. } => {
                self.require_kind(self.is_data(ty), "a phi", "data", ty)?;
                incoming.iter().try_for_each(|&(_, value)| self.all_of_type(&[value], ty))
            }
            Op::Gep { source, base, ref indices, .. } => self.gep(source, base, indices, ty),
            Op::ExtractElement { vector, index } => {
                self.integer("the index", index)?;
                self.require_type(RESULT, ty, self.vector(vector)?.0)
            }
            Op::InsertElement { vector, element, index } => {
                self.integer("the index", index)?;
                self.require_type("the element", self.type_of(element), self.vector(vector)?.0)?;
                self.require_type(RESULT, ty, self.type_of(vector))
            }
            Op::ShuffleVector { lhs, rhs, ref mask } => self.shuffle(lhs, rhs, mask, ty),
            Op::ExtractValue { aggregate, ref indices } => {
                self.require_type(RESULT, ty, self.member(aggregate, indices)?)
            }
            Op::InsertValue { aggregate, element, ref indices } => {
                self.require_type(
                    "the member",
                    self.type_of(element),
                    self.member(aggregate, indices)?,
                )?;
                self.require_type(RESULT, ty, self.type_of(aggregate))
            }
            Op::Alloca { allocated, count, align } => self.alloca(allocated, count, align, ty),
            Op::Load { ptr, ref access } => self.load(ptr, access, ty),
            Op::AtomicRmw { op, ptr, value, ref access } => {
                self.all_of_type(&[value], ty)?;
                self.atomic_rmw(op, ptr, access, ty)
            }
            Op::CmpXchg { ptr, expected, new, ref access, failure, .. } => {
                self.all_of_type(&[new], self.type_of(expected))?;
                self.cmpxchg(ptr, self.type_of(expected), access, failure, ty)
            }
            Op::Call(ref call) => self.call(call, ty),
            Op::VaArg(_) => self.require_kind(self.is_value(ty), RESULT, "a value", ty),
            _ => {
                self.require_kind(types[ty] == Type::Void, RESULT, "`void`", ty)?;
                self.statement(op)
            }
        }
    }

    /// Checks an operation that gives no value.
    fn statement(self, op: &Op) -> Check {
        let ret = self.function.map(|function| function.ret);
        match (op, ret) {
            (Op::Store { value, ptr, access }, _) => self.store(*ptr, access, self.type_of(*value)),
            (Op::Fence(atomicity), _) => {
                let orders = atomicity.ordering.acquires() || atomicity.ordering.releases();
                require(orders, "a fence must acquire or release")
            }
            (Op::Ret(Some(value)), Some(ret)) => {
                self.require_type(RESULT, self.type_of(*value), ret)
            }
            (Op::Ret(None), Some(ret)) if self.module.types[ret] != Type::Void => {
                Err(format!("the result must be `{}`, not `void`", self.text(ret)))
            }
            (Op::CondBr { condition, .. }, _) => {
                let ty = self.type_of(*condition);
                self.require_kind(self.is_mask(ty, None), "the condition", "`i1`", ty)
            }
            (Op::Switch { value, cases, .. }, _) => {
                self.switch(*value, cases.iter().map(|case| case.0))
            }
            _ => Ok(()),
        }
    }

    /// Whether an operand can have this type.
    pub(super) fn is_value(self, ty: TypeId) -> bool {
        !matches!(
            self.module.types[ty],
            Type::Void | Type::Function(_) | Type::Label | Type::Metadata
        )
    }

    pub(super) fn is_data(self, ty: TypeId) -> bool {
        self.is_value(ty) && self.module.types[ty] != Type::Token
    }

    /// Whether this is a float or a vector of them.
    pub(super) fn is_float(self, ty: TypeId) -> bool {
        matches!(self.module.types[self.module.types.scalar(ty)], Type::Float(_))
    }

    /// Whether this is `i1`, or a vector of `len` of them.
    fn is_mask(self, ty: TypeId, len: Option<u32>) -> bool {
        self.module.types.int_bits(ty) == Some(1) && self.module.types.vector_len(ty) == len
    }

    fn all_of_type(self, values: &[Value], ty: TypeId) -> Check {
        values
            .iter()
            .try_for_each(|&value| self.require_type("the operands", self.type_of(value), ty))
    }

    fn arithmetic(self, ty: TypeId, on_floats: bool) -> Check {
        if on_floats {
            self.require_kind(self.is_float(ty), "the operands", "floats", ty)
        } else {
            self.require_kind(
                self.module.types.int_bits(ty).is_some(),
                "the operands",
                "integers",
                ty,
            )
        }
    }

    pub(super) fn integer(self, what: &str, value: Value) -> Check {
        let ty = self.type_of(value);
        self.require_kind(matches!(self.module.types[ty], Type::Int(_)), what, "an integer", ty)
    }

    /// The element type and length of a vector operand.
    fn vector(self, value: Value) -> Check<(TypeId, u32)> {
        let types = &self.module.types;
        let ty = self.type_of(value);
        let len = types.vector_len(ty);
        self.require_kind(len.is_some(), "the first operand", "a vector", ty)?;
        Ok((types.scalar(ty), len.unwrap_or_default()))
    }

    fn comparison(self, operand: TypeId, rhs: Value, ty: TypeId) -> Check {
        self.all_of_type(&[rhs], operand)?;
        let holds = self.is_mask(ty, self.module.types.vector_len(operand));
        self.require_kind(holds, RESULT, "one `i1` per element", ty)
    }

    fn shuffle(self, lhs: Value, rhs: Value, mask: &[Option<u32>], ty: TypeId) -> Check {
        let (element, len) = self.vector(lhs)?;
        self.all_of_type(&[rhs], self.type_of(lhs))?;
        let in_range = mask.iter().flatten().all(|&source| source / 2 < len);
        require(in_range, "the mask names an element that the operands do not have")?;
        let holds = self.module.types[ty] == Type::Vector(element, mask.len() as u32);
        self.require_kind(holds, RESULT, "a vector as long as the mask", ty)
    }

    fn member(self, aggregate: Value, indices: &[u32]) -> Check<TypeId> {
        require(!indices.is_empty(), "the operation needs an index")?;
        indices.iter().try_fold(self.type_of(aggregate), |ty, &index| {
            let member = self.module.types.aggregate_member(ty, index);
            member.ok_or_else(|| format!("`{}` has no member {index}", self.text(ty)))
        })
    }

    fn switch(self, value: Value, cases: impl Iterator<Item = ConstId>) -> Check {
        self.integer("what a switch tests", value)?;
        let mut seen = FxHashSet::default();
        for case in cases {
            self.require_type("a case", self.type_of(case.into()), self.type_of(value))?;
            let is_literal = matches!(self.module.constants[case], Constant::Int(_));
            require(is_literal, "a case must be an integer literal")?;
            require(seen.insert(case), "two cases have the same value")?;
        }
        Ok(())
    }
}

fn allowed_flags(op: &Op) -> Flags {
    use BinaryOp::{AShr, Add, LShr, Mul, Or, SDiv, Shl, Sub, UDiv};
    match op {
        Op::Binary { op: Add | Sub | Mul | Shl, .. } | Op::Cast { op: CastOp::Trunc, .. } => {
            Flags::NUW | Flags::NSW
        }
        Op::Binary { op: UDiv | SDiv | LShr | AShr, .. } => Flags::EXACT,
        Op::Binary { op: Or, .. } => Flags::DISJOINT,
        Op::Binary { op, .. } if op.is_float() => Flags::FAST,
        Op::Cast { op: CastOp::ZExt, .. } => Flags::NNEG,
        Op::Cast { op: CastOp::UiToFp, .. } => Flags::NNEG | Flags::FAST,
        Op::Cast { op: CastOp::SiToFp | CastOp::FpTrunc | CastOp::FpExt, .. } => Flags::FAST,
        Op::ICmp { .. } => Flags::SAMESIGN,
        Op::Gep { .. } => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
        Op::Binary { .. } | Op::Cast { .. } => Flags::empty(),
        _ => Flags::FAST,
    }
}
