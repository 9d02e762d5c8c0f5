//! Calls and inline assembly.

use super::error::Result;
use super::lexer::Kind;
use super::{Parser, upgrade};
use crate::{Argument, Call, Constant, InlineAsm, Op, Signature, Type, TypeId, Value};

impl Parser<'_> {
    pub(super) fn call(&mut self) -> Result<(Op, TypeId)> {
        let tail = self.eat_keyword();
        self.expect_word("call")?;
        let flags = self.flags();
        let calling_conv = self.calling_conv()?;
        let ret_attributes = self.value_attributes(None)?;
        let space = self.addr_space()?;
        let pointer = self.module.types.ptr(space);
        let stated = self.ty()?;

        // A named callee is looked up after the arguments are read: an intrinsic may have no
        // declaration, and then gets one from the signature of the call.
        let callee_at = self.at;
        let unnamed = match self.kind() {
            Kind::Global => self.expect(Kind::Global).map(|_| None)?,
            _ if self.eat_word("asm") => Some(self.inline_asm(pointer)?),
            _ => Some(self.value(pointer)?),
        };
        self.expect(Kind::LParen)?;
        let (args, forwards) = self.variadic_list(Self::argument)?;
        if forwards {
            return Err(self.unsupported(self.at - 2, "passing on variable arguments with `...`"));
        }
        let (args, params): (Vec<_>, Vec<_>) = args.into_iter().unzip();
        let (signature, ret) = match &self.module.types[stated] {
            Type::Function(signature) => (stated, signature.ret),
            _ => {
                let signature = Signature { ret: stated, params, variadic: false };
                (self.module.types.intern(Type::Function(signature)), stated)
            }
        };
        let mut call = Box::new(Call {
            callee: match unnamed {
                Some(callee) => callee,
                None => self.callee(callee_at, pointer, signature)?.into(),
            },
            signature,
            args,
            calling_conv,
            tail,
            flags,
            attributes: self.function_attributes()?,
            ret_attributes,
            bundles: self.bundles()?,
        });
        let name = self.text_at(callee_at).trim_start_matches(['@', '"']);
        upgrade::call(&mut self.module, name, &mut call);
        Ok((Op::Call(call), ret))
    }

    fn argument(&mut self) -> Result<(Argument, TypeId)> {
        let written = self.written_type()?;
        let argument = if self.module.types[written.ty] == Type::Metadata {
            Argument::Metadata(self.md_argument()?)
        } else {
            let attributes = self.value_attributes(written.pointee)?;
            Argument::Value(self.value(written.ty)?, attributes)
        };
        Ok((argument, written.ty))
    }

    fn bundles(&mut self) -> Result<Vec<(String, Vec<Value>)>> {
        if !self.eat(Kind::LBracket) {
            return Ok(Vec::new());
        }
        self.list(Kind::RBracket, |parser| {
            let tag = parser.string()?;
            parser.expect(Kind::LParen)?;
            let values = parser.list(Kind::RParen, |parser| match parser.word() {
                "metadata" => Err(parser.unsupported(parser.at, "metadata in an operand bundle")),
                _ => Ok(parser.typed_value()?.0),
            })?;
            Ok((tag, values))
        })
    }

    fn inline_asm(&mut self, ty: TypeId) -> Result<Value> {
        let side_effect = self.eat_word("sideeffect");
        let mut keywords = Vec::new();
        while let "alignstack" | "inteldialect" | "unwind" = self.word() {
            keywords.push(self.bump().to_owned());
        }
        let text = self.bytes()?;
        self.expect(Kind::Comma)?;
        let asm = InlineAsm { text, constraints: self.string()?, side_effect, keywords };
        Ok(self.module.constants.intern(ty, Constant::Asm(Box::new(asm))).into())
    }
}
