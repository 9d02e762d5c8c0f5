//! The instructions that allocate or access memory.

use super::Parser;
use super::error::Result;
use super::instruction::Form;
use super::lexer::Kind;
use super::types::literal_struct;
use crate::{Access, AddrSpace, Atomicity, Op, TypeId};

const ORDERING: &str = "an ordering such as `monotonic`";

impl Parser<'_> {
    pub(super) fn alloca(&mut self) -> Result<(Op, TypeId)> {
        if let word @ ("inalloca" | "swifterror") = self.word() {
            return Err(self.unsupported(self.at, &format!("`alloca {word}`")));
        }
        let allocated = self.ty()?;
        let mut count = None;
        let mut align = None;
        let mut space = AddrSpace::FLAT;
        while self.eat_operand_comma() {
            match self.word() {
                "align" => align = Some(self.alignment()?),
                "addrspace" => space = self.addr_space()?,
                _ if count.is_none() => count = Some(self.typed_value()?.0),
                _ => return Err(self.expected("`align` or `addrspace`")),
            }
        }
        Ok((Op::Alloca { allocated, count, align }, self.module.types.ptr(space)))
    }

    pub(super) fn load(&mut self) -> Result<(Op, TypeId)> {
        let atomic = self.eat_word("atomic");
        let volatile = self.volatile()?;
        let ty = self.ty()?;
        let ptr = self.next_operand(Form::Instruction)?.0;
        Ok((Op::Load { ptr, access: self.access(atomic, volatile)? }, ty))
    }

    pub(super) fn store(&mut self) -> Result<Op> {
        let atomic = self.eat_word("atomic");
        let volatile = self.volatile()?;
        let value = self.typed_value()?.0;
        let ptr = self.next_operand(Form::Instruction)?.0;
        Ok(Op::Store { value, ptr, access: self.access(atomic, volatile)? })
    }

    pub(super) fn atomic_rmw(&mut self) -> Result<(Op, TypeId)> {
        let volatile = self.volatile()?;
        let op = self.keyword("an operation such as `add`")?;
        let ptr = self.typed_value()?.0;
        let (value, ty) = self.next_operand(Form::Instruction)?;
        Ok((Op::AtomicRmw { op, ptr, value, access: self.access(true, volatile)? }, ty))
    }

    pub(super) fn cmpxchg(&mut self) -> Result<(Op, TypeId)> {
        let weak = self.eat_word("weak");
        let volatile = self.volatile()?;
        let ptr = self.typed_value()?.0;
        let (expected, ty) = self.next_operand(Form::Instruction)?;
        let new = self.next_operand(Form::Instruction)?.0;
        let atomic = Some(self.atomicity()?);
        let failure = self.keyword(ORDERING)?;
        let access = Access { atomic, ..self.access(false, volatile)? };
        let result = literal_struct(vec![ty, self.module.types.int(1)], false);
        let op = Op::CmpXchg { ptr, expected, new, access, failure, weak };
        Ok((op, self.module.types.intern(result)))
    }

    fn volatile(&mut self) -> Result<bool> {
        let volatile = self.eat_word("volatile");
        if self.word() == "elementwise" {
            return Err(self.unsupported(self.at, "`elementwise` atomics"));
        }
        Ok(volatile)
    }

    /// Reads what follows the operands: the ordering of an atomic access, and the alignment.
    fn access(&mut self, atomic: bool, volatile: bool) -> Result<Access> {
        let atomic = if atomic { Some(self.atomicity()?) } else { None };
        let align = if self.eat_operand_comma() { Some(self.alignment()?) } else { None };
        Ok(Access { align, volatile, atomic })
    }

    pub(super) fn atomicity(&mut self) -> Result<Atomicity> {
        let mut scope = None;
        if self.eat_word("syncscope") {
            scope = Some(self.parenthesized(Self::string)?).filter(|name| !name.is_empty());
        }
        Ok(Atomicity { scope: scope.map(Into::into), ordering: self.keyword(ORDERING)? })
    }

    /// Reads `align 4`, `align(4)` or `align=4`.
    pub(super) fn alignment(&mut self) -> Result<u64> {
        self.expect_word("align")?;
        let at = self.at;
        let bytes = self.attribute_number()?;
        if !crate::layout::is_valid_alignment(bytes) {
            return Err(self.error(at, "an alignment is a power of two, at most 2^32"));
        }
        Ok(bytes)
    }

    /// Reads `4`, `(4)` or `=4`.
    pub(super) fn attribute_number(&mut self) -> Result<u64> {
        if self.kind() == Kind::LParen {
            return self.parenthesized(Self::number);
        }
        self.eat(Kind::Equals);
        self.number()
    }
}
