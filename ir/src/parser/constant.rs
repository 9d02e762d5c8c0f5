//! Constants.

use num_bigint::{BigInt, BigUint};

use super::error::{ParseError, Result};
use super::instruction::Form;
use super::lexer::Kind;
use super::limits::MAX_LITERAL_LEN;
use super::{Parser, float};
use crate::{Bits, CastOp, ConstId, Constant, Op, Type, TypeId, Value};

impl<'a> Parser<'a> {
    pub(super) fn typed_constant(&mut self) -> Result<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let at = self.at;
        let constant = match (self.kind(), &self.module.types[ty]) {
            (_, Type::Void | Type::Label | Type::Metadata | Type::Function(_)) => {
                return Err(self.error(at, format!("`{}` has no constants", self.type_text(ty))));
            }
            (Kind::Int | Kind::HexInt, &Type::Int(width)) => Constant::Int(self.integer(width)?),
            (Kind::Float, &Type::Float(kind)) => {
                let bits = float::parse(self.literal()?, kind).ok_or_else(|| {
                    self.error_about(at, &format!("is not a value of `{}`", self.type_text(ty)))
                })?;
                Constant::Float(Bits::from_words(&[bits as u64, (bits >> 64) as u64]))
            }
            (Kind::Global, _) => {
                self.at += 1;
                return self.address(at, ty);
            }
            (Kind::Word, _) => return self.keyword_constant(ty),
            (Kind::LBrace | Kind::LBracket | Kind::Less, _) => {
                Constant::Aggregate(self.nested(|parser| parser.aggregate(ty))?)
            }
            _ => return Err(self.expected_constant(at, ty)),
        };
        Ok(self.module.constants.intern(ty, constant))
    }

    fn expected_constant(&mut self, at: usize, ty: TypeId) -> Box<ParseError> {
        self.at = at;
        let noun = if self.kind() == Kind::Local { "constant" } else { "value" };
        self.expected(&format!("a {noun} of type `{}`", self.type_text(ty)))
    }

    fn keyword_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let at = self.at;
        let constant = match (self.bump(), &self.module.types[ty]) {
            ("undef", _) => Constant::Undef,
            ("poison", _) => Constant::Poison,
            ("true", Type::Int(1)) => Constant::Int(1.into()),
            ("false", Type::Int(1)) | ("zeroinitializer", Type::Int(_)) => Constant::Int(0.into()),
            ("zeroinitializer", Type::Float(_)) => Constant::Float(0.into()),
            ("zeroinitializer", _) | ("null", Type::Ptr(_)) | ("none", Type::Token) => {
                Constant::Zero
            }
            ("c", &Type::Array(element, len)) if self.module.types[element] == Type::Int(8) => {
                let bytes = self.bytes()?;
                self.check_member_count(at, ty, len, bytes.len())?;
                Constant::Bytes(bytes)
            }
            ("splat", &Type::Vector(element, len)) => {
                let element = self.nested(|p| p.parenthesized(|p| p.member(Some(element))))?;
                self.expand(at, len as usize)?;
                Constant::Aggregate(vec![element; len as usize])
            }
            ("true" | "false" | "null" | "none" | "c" | "splat", _) => {
                return Err(self.expected_constant(at, ty));
            }
            (word @ ("blockaddress" | "dso_local_equivalent" | "no_cfi" | "ptrauth"), _) => {
                return Err(self.unsupported(at, &format!("the constant `{word}`")));
            }
            _ => {
                self.at = at;
                let id = self.expression()?;
                let actual = self.module.constants.type_of(id);
                return if actual == ty { Ok(id) } else { Err(self.mistyped(at, actual, ty)) };
            }
        };
        Ok(self.module.constants.intern(ty, constant))
    }

    /// Reads a constant expression, which tells its own type.
    pub(super) fn expression(&mut self) -> Result<ConstId> {
        let (op, ty, in_range) = self.nested(|parser| parser.operation(Form::Expression))?;
        let constants = &mut self.module.constants;
        // A bitcast between typed pointers does nothing once both are read as `ptr`, so it is
        // dropped.
        if let Op::Cast { op: CastOp::BitCast, value: Value::Const(operand), .. } = op
            && constants.type_of(operand) == ty
        {
            return Ok(operand);
        }
        let id = constants.intern(ty, Constant::Expr(Box::new(op)));
        Ok(in_range.map_or(id, |range| constants.with_in_range(id, range)))
    }

    fn aggregate(&mut self, ty: TypeId) -> Result<Vec<ConstId>> {
        let at = self.at;
        let mut index = 0;
        let member = |parser: &mut Self| {
            index += 1;
            parser.member(parser.module.types.member(ty, index - 1))
        };
        let (members, len) = match (self.kind(), &self.module.types[ty]) {
            (Kind::LBracket, &Type::Array(_, len)) => {
                self.at += 1;
                (self.list(Kind::RBracket, member)?, len)
            }
            (Kind::Less, &Type::Vector(_, len)) => {
                self.at += 1;
                (self.list(Kind::Greater, member)?, u64::from(len))
            }
            (kind, Type::Struct(body))
                if self.at_struct() && body.packed == (kind == Kind::Less) =>
            {
                let len = body.fields.len() as u64;
                (self.struct_members(member)?.0, len)
            }
            _ => return Err(self.expected_constant(at, ty)),
        };
        self.check_member_count(at, ty, len, members.len())?;
        Ok(members)
    }

    /// Reads a member of an aggregate; one too many has no expected type.
    fn member(&mut self, expected: Option<TypeId>) -> Result<ConstId> {
        let at = self.at;
        let ty = self.ty()?;
        if let Some(expected) = expected.filter(|&expected| expected != ty) {
            self.at = at;
            return Err(self.expected(&format!("a member of type `{}`", self.type_text(expected))));
        }
        self.constant(ty)
    }

    fn check_member_count(&self, at: usize, ty: TypeId, len: u64, found: usize) -> Result<()> {
        if len == found as u64 {
            return Ok(());
        }
        let ty = self.type_text(ty);
        Err(self.error(at, format!("`{ty}` has {len} members, but this constant has {found}")))
    }

    /// Reads an integer literal. As in LLVM, one that does not fit is truncated.
    pub(super) fn integer(&mut self, width: u32) -> Result<Bits> {
        let at = self.at;
        if !matches!(self.kind(), Kind::Int | Kind::HexInt) {
            return Err(self.expected("an integer"));
        }
        let text = self.literal()?;
        self.expand(at, width as usize / 64)?;
        if let Ok(value) = text.parse() {
            return Ok(Bits::from_signed(value, width));
        }
        let value = wide_integer(text).ok_or_else(|| self.error_about(at, "is not an integer"))?;
        let truncated: BigInt = value & ((BigInt::from(1) << width) - 1);
        Ok(Bits::from_words(&truncated.to_u64_digits().1))
    }

    fn literal(&mut self) -> Result<&'a str> {
        if self.text_at(self.at).len() > MAX_LITERAL_LEN {
            return Err(
                self.unsupported(self.at, &format!("numbers over {MAX_LITERAL_LEN} digits"))
            );
        }
        Ok(self.bump())
    }
}

fn wide_integer(text: &str) -> Option<BigInt> {
    let Some((sign, digits)) = text.split_once("0x") else { return text.parse().ok() };
    let value = BigUint::parse_bytes(digits.as_bytes(), 16)?;
    // The highest set bit of an `s0x` literal is its sign.
    let bias =
        if sign == "s" && value.bits() > 0 { BigInt::from(1) << value.bits() } else { 0.into() };
    Some(BigInt::from(value) - bias)
}
