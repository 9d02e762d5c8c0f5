//! Terminators, phis, and the operations that instructions share with constant expressions.

use super::Parser;
use super::error::Result;
use super::lexer::Kind;
use crate::{BinaryOp, BlockId, CastOp, ConstId, Constant, Flags, Op, Type, TypeId, Value};

/// How an operation is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `add i32 %a, 1`.
    Instruction,
    /// `add (i32 2, i32 1)`.
    Expression,
}

impl Parser<'_> {
    /// Reads an instruction from its opcode on, and gives its type too.
    pub(super) fn instruction(&mut self) -> Result<(Op, TypeId)> {
        let at = self.at;
        let op = match self.bump() {
            "load" => return self.load(),
            "alloca" => return self.alloca(),
            "atomicrmw" => return self.atomic_rmw(),
            "cmpxchg" => return self.cmpxchg(),
            "phi" => return self.phi(),
            "call" | "tail" | "musttail" | "notail" => {
                self.at = at;
                return self.call();
            }
            "freeze" => return self.typed_value().map(|(value, ty)| (Op::Freeze(value), ty)),
            "va_arg" => {
                let list = self.typed_value()?.0;
                self.expect(Kind::Comma)?;
                return Ok((Op::VaArg(list), self.ty()?));
            }
            "store" => self.store()?,
            "fence" => Op::Fence(self.atomicity()?),
            "ret" => {
                let ty = self.ty()?;
                let is_void = self.module.types[ty] == Type::Void;
                Op::Ret(if is_void { None } else { Some(self.value(ty)?) })
            }
            "br" => self.branch()?,
            "switch" => self.switch()?,
            "unreachable" => Op::Unreachable,
            opcode @ ("invoke" | "callbr" | "indirectbr" | "resume" | "landingpad" | "catchpad"
            | "catchret" | "catchswitch" | "cleanuppad" | "cleanupret" | "bitinsert"
            | "bitextract") => {
                return Err(self.unsupported(at, &format!("the instruction `{opcode}`")));
            }
            _ => {
                self.at = at;
                return self.operation(Form::Instruction).map(|(op, ty, _)| (op, ty));
            }
        };
        Ok((op, self.module.types.void()))
    }

    pub(super) fn value(&mut self, ty: TypeId) -> Result<Value> {
        match self.kind() {
            Kind::Local => self.local_value(ty),
            _ => self.constant(ty).map(Value::Const),
        }
    }

    pub(super) fn typed_value(&mut self) -> Result<(Value, TypeId)> {
        self.operand(Form::Instruction)
    }

    fn operand(&mut self, form: Form) -> Result<(Value, TypeId)> {
        let ty = self.ty()?;
        match form {
            Form::Instruction => Ok((self.value(ty)?, ty)),
            Form::Expression => Ok((self.constant(ty)?.into(), ty)),
        }
    }

    /// Reads `, type value`.
    pub(super) fn next_operand(&mut self, form: Form) -> Result<(Value, TypeId)> {
        self.expect(Kind::Comma)?;
        self.operand(form)
    }

    /// Reads two operands of one type, which an instruction states only once.
    fn operand_pair(&mut self, form: Form) -> Result<(Value, Value, TypeId)> {
        let (lhs, ty) = self.operand(form)?;
        self.expect(Kind::Comma)?;
        let rhs = match form {
            Form::Instruction => self.value(ty)?,
            Form::Expression => self.operand(form)?.0,
        };
        Ok((lhs, rhs, ty))
    }

    /// Reads flags. Which of them an operation may have is for the verifier to say.
    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        while let Some(flag) = Flags::from_keyword(self.word()) {
            flags |= flag;
            self.at += 1;
        }
        if flags.contains(Flags::INBOUNDS) { flags - Flags::NUSW } else { flags }
    }

    /// Reads an operation without side effects. Gives its type, and the bounds of any `inrange`.
    pub(super) fn operation(&mut self, form: Form) -> Result<(Op, TypeId, Option<[i64; 2]>)> {
        let at = self.at;
        let opcode = self.bump();
        let flags = self.flags();
        let mut in_range = None;
        if form == Form::Expression && self.eat_word("inrange") {
            in_range = Some(self.parenthesized(|parser| {
                let low = parser.number()?;
                parser.expect(Kind::Comma)?;
                Ok([low, parser.number()?])
            })?);
        }
        let (op, ty) = match opcode {
            "icmp" => {
                let predicate = self.keyword("a condition such as `eq`")?;
                let (lhs, rhs, ty) = self.enclosed(form, Self::operand_pair)?;
                (Op::ICmp { predicate, flags, lhs, rhs }, self.comparison_type(ty))
            }
            "fcmp" => {
                let predicate = self.keyword("a condition such as `oeq`")?;
                let (lhs, rhs, ty) = self.enclosed(form, Self::operand_pair)?;
                (Op::FCmp { predicate, flags, lhs, rhs }, self.comparison_type(ty))
            }
            "getelementptr" => self.enclosed(form, |parser, form| parser.gep(form, flags))?,
            "select" => self.enclosed(form, |parser, form| parser.select(form, flags))?,
            "fneg" => {
                let (value, ty) = self.enclosed(form, Self::operand)?;
                (Op::FNeg { flags, value }, ty)
            }
            "extractelement" if flags.is_empty() => self.enclosed(form, Self::extract_element)?,
            "insertelement" if flags.is_empty() => self.enclosed(form, Self::insert_element)?,
            "shufflevector" if flags.is_empty() => self.enclosed(form, Self::shuffle_vector)?,
            "extractvalue" if flags.is_empty() => self.enclosed(form, Self::extract_value)?,
            "insertvalue" if flags.is_empty() => self.enclosed(form, Self::insert_value)?,
            _ => {
                if let Ok(op) = opcode.parse::<BinaryOp>() {
                    let (lhs, rhs, ty) = self.enclosed(form, Self::operand_pair)?;
                    (Op::Binary { op, flags, lhs, rhs }, ty)
                } else if let Ok(op) = opcode.parse::<CastOp>() {
                    self.enclosed(form, |parser, form| {
                        let value = parser.operand(form)?.0;
                        parser.expect_word("to")?;
                        Ok((Op::Cast { op, flags, value }, parser.ty()?))
                    })?
                } else {
                    self.at = at;
                    let is_instruction = form == Form::Instruction;
                    return Err(self.expected(if is_instruction {
                        "an instruction"
                    } else {
                        "a value"
                    }));
                }
            }
        };
        Ok((op, ty, in_range))
    }

    fn enclosed<T>(
        &mut self,
        form: Form,
        operands: impl FnOnce(&mut Self, Form) -> Result<T>,
    ) -> Result<T> {
        match form {
            Form::Instruction => operands(self, form),
            Form::Expression => self.parenthesized(|parser| operands(parser, form)),
        }
    }

    fn comparison_type(&mut self, operand: TypeId) -> TypeId {
        let bit = self.module.types.int(1);
        self.vector_of(bit, self.module.types.vector_len(operand))
    }

    fn vector_of(&mut self, element: TypeId, len: Option<u32>) -> TypeId {
        len.map_or(element, |len| self.module.types.intern(Type::Vector(element, len)))
    }

    fn gep(&mut self, form: Form, flags: Flags) -> Result<(Op, TypeId)> {
        let source = self.ty()?;
        let (base, base_type) = self.next_operand(form)?;
        let mut len = self.module.types.vector_len(base_type);
        let mut indices = Vec::new();
        while self.eat_operand_comma() {
            // Up to LLVM 18, `inrange` could precede an index. It is dropped, as later releases
            // drop it.
            self.eat_word("inrange");
            let (index, ty) = self.operand(form)?;
            len = len.or(self.module.types.vector_len(ty));
            indices.push(index);
        }
        let ty = self.vector_of(self.module.types.scalar(base_type), len);
        Ok((Op::Gep { flags, source, base, indices }, ty))
    }

    fn select(&mut self, form: Form, flags: Flags) -> Result<(Op, TypeId)> {
        let condition = self.operand(form)?.0;
        let (if_true, ty) = self.next_operand(form)?;
        let if_false = self.next_operand(form)?.0;
        Ok((Op::Select { flags, condition, if_true, if_false }, ty))
    }

    fn extract_element(&mut self, form: Form) -> Result<(Op, TypeId)> {
        let (vector, ty) = self.operand(form)?;
        let index = self.next_operand(form)?.0;
        Ok((Op::ExtractElement { vector, index }, self.module.types.scalar(ty)))
    }

    fn insert_element(&mut self, form: Form) -> Result<(Op, TypeId)> {
        let (vector, ty) = self.operand(form)?;
        let element = self.next_operand(form)?.0;
        let index = self.next_operand(form)?.0;
        Ok((Op::InsertElement { vector, element, index }, ty))
    }

    fn shuffle_vector(&mut self, form: Form) -> Result<(Op, TypeId)> {
        let (lhs, ty) = self.operand(form)?;
        let rhs = self.next_operand(form)?.0;
        let at = self.expect(Kind::Comma)? + 1;
        let mask = self.typed_constant()?;
        let mask = (self.shuffle_mask(mask))
            .ok_or_else(|| self.error(at, "a shuffle mask is a vector of `i32` literals"))?;
        self.expand(at, mask.len())?;
        let ty = self.vector_of(self.module.types.scalar(ty), Some(mask.len() as u32));
        Ok((Op::ShuffleVector { lhs, rhs, mask }, ty))
    }

    fn shuffle_mask(&self, mask: ConstId) -> Option<Vec<Option<u32>>> {
        let types = &self.module.types;
        let constants = &self.module.constants;
        let ty = constants.type_of(mask);
        if types.int_bits(ty) != Some(32) {
            return None;
        }
        let len = types.vector_len(ty)? as usize;
        let element = |id: ConstId| match &constants[id] {
            Constant::Int(bits) => Some(Some(bits.word(0) as u32)),
            Constant::Zero => Some(Some(0)),
            Constant::Undef | Constant::Poison => Some(None),
            _ => None,
        };
        match &constants[mask] {
            Constant::Aggregate(elements) => elements.iter().copied().map(element).collect(),
            _ => Some(vec![element(mask)?; len]),
        }
    }

    fn extract_value(&mut self, form: Form) -> Result<(Op, TypeId)> {
        let (aggregate, ty) = self.operand(form)?;
        let (indices, member) = self.member_path(ty)?;
        Ok((Op::ExtractValue { aggregate, indices }, member))
    }

    fn insert_value(&mut self, form: Form) -> Result<(Op, TypeId)> {
        let (aggregate, ty) = self.operand(form)?;
        let element = self.next_operand(form)?.0;
        Ok((Op::InsertValue { aggregate, element, indices: self.member_path(ty)?.0 }, ty))
    }

    /// Reads `, 0, 1`, and gives the type of that member of `ty` too.
    fn member_path(&mut self, mut ty: TypeId) -> Result<(Vec<u32>, TypeId)> {
        let mut indices = Vec::new();
        self.expect(Kind::Comma)?;
        loop {
            let index = self.number()?;
            ty = self.module.types.aggregate_member(ty, index).ok_or_else(|| {
                self.error(self.at - 1, format!("`{}` has no member {index}", self.type_text(ty)))
            })?;
            indices.push(index);
            if !self.eat_operand_comma() {
                return Ok((indices, ty));
            }
        }
    }

    fn phi(&mut self) -> Result<(Op, TypeId)> {
        let flags = self.flags();
        let ty = self.ty()?;
        let mut incoming = Vec::new();
        let mut more = self.kind() == Kind::LBracket;
        while more {
            self.expect(Kind::LBracket)?;
            let value = self.value(ty)?;
            self.expect(Kind::Comma)?;
            incoming.push((self.block_name()?, value));
            self.expect(Kind::RBracket)?;
            more = self.eat_operand_comma();
        }
        Ok((Op::Phi { flags, incoming }, ty))
    }

    /// Reads `, label %name`.
    fn next_target(&mut self) -> Result<BlockId> {
        self.expect(Kind::Comma)?;
        self.expect_word("label")?;
        self.block_name()
    }

    fn branch(&mut self) -> Result<Op> {
        if self.eat_word("label") {
            return self.block_name().map(Op::Br);
        }
        let condition = self.typed_value()?.0;
        Ok(Op::CondBr { condition, if_true: self.next_target()?, if_false: self.next_target()? })
    }

    fn switch(&mut self) -> Result<Op> {
        let value = self.typed_value()?.0;
        let default = self.next_target()?;
        self.expect(Kind::LBracket)?;
        let mut cases = Vec::new();
        while !self.eat(Kind::RBracket) {
            cases.push((self.typed_constant()?, self.next_target()?));
        }
        Ok(Op::Switch { value, default, cases })
    }
}
