//! Types, and the definitions of named ones.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Parser;
use super::cursor::Name;
use super::error::Result;
use super::lexer::Kind;
use super::limits::{MAX_INT_BITS, MAX_NESTING, MAX_VECTOR_LEN};
use crate::{AddrSpace, Printer, Signature, StructType, Type, TypeId};

#[derive(Default)]
pub(super) struct TypeNames<'a> {
    /// Each defined type, and how many tokens a use of its name stands for.
    defined: FxHashMap<Name<'a>, (TypeId, usize)>,
    /// While definitions are read: the tokens of the names that the current one still waits for.
    awaited: Option<Vec<usize>>,
    /// The token after each definition, by the token that starts it.
    ends: FxHashMap<usize, usize>,
    depths: SecondaryMap<TypeId, u32>,
}

/// A type as written, which may be a typed pointer.
#[derive(Clone, Copy)]
pub(super) struct WrittenType {
    pub ty: TypeId,
    pub pointee: Option<TypeId>,
}

impl Parser<'_> {
    /// Reads the definitions that start at these tokens, parts before wholes. One that waits for
    /// others is read a second time after them, so no chain of names recurses.
    pub(super) fn define_types(&mut self, starts: &[usize]) -> Result<()> {
        let mut by_name = FxHashMap::default();
        for &at in starts {
            if by_name.insert(self.name_at(at)?, at).is_some() {
                return Err(self.error_about(at, "is defined twice"));
            }
        }
        let mut waiting = FxHashSet::default();
        let mut stack: Vec<usize> = starts.iter().rev().copied().collect();
        while let Some(&start) = stack.last() {
            if self.type_names.ends.contains_key(&start) {
                stack.pop();
                continue;
            }
            waiting.insert(start);
            for used in self.try_define_type(start)? {
                match by_name.get(&self.name_at(used)?) {
                    None => return Err(self.error_about(used, "is not a defined type")),
                    Some(part) if waiting.contains(part) => {
                        return Err(self.error_about(used, "contains itself"));
                    }
                    Some(&part) => stack.push(part),
                }
            }
        }
        Ok(())
    }

    /// Defines the type at `start`, or gives the tokens of the undefined types that it holds.
    fn try_define_type(&mut self, start: usize) -> Result<Vec<usize>> {
        let name = self.name_at(start)?;
        let budget = self.limits.expansion;
        self.type_names.awaited = Some(Vec::new());
        self.at = start + 3;
        let opaque = self.eat_word("opaque");
        let is_struct = opaque || self.at_struct();
        let mut ty = if opaque { self.placeholder() } else { self.ty()? };
        let awaited = self.type_names.awaited.take().unwrap_or_default();
        if !awaited.is_empty() {
            return Ok(awaited);
        }
        let mut weight = self.at - start + budget - self.limits.expansion;
        if is_struct && let Type::Struct(body) = &self.module.types[ty] {
            let body =
                StructType { name: Some(name.clone().into_string()), opaque, ..body.clone() };
            ty = self.compound(start, Type::Struct(body))?;
            weight = 0;
        }
        self.type_names.defined.insert(name, (ty, weight));
        self.type_names.ends.insert(start, self.at);
        Ok(awaited)
    }

    /// `{}`, which can stand wherever a type is not known yet.
    fn placeholder(&mut self) -> TypeId {
        self.module.types.intern(literal_struct(Vec::new(), false))
    }

    /// Passes over a definition that the outline has read.
    pub(super) fn skip_type_definition(&mut self) -> Result<()> {
        let end = self.type_names.ends.get(&self.at);
        self.at = *end.ok_or_else(|| self.expected("a definition or declaration"))?;
        Ok(())
    }

    pub(super) fn ty(&mut self) -> Result<TypeId> {
        Ok(self.written_type()?.ty)
    }

    pub(super) fn written_type(&mut self) -> Result<WrittenType> {
        let start = self.at;
        let awaited = self.type_names.awaited.as_ref().map_or(0, Vec::len);
        let mut written = WrittenType { ty: self.base_type()?, pointee: None };
        loop {
            if self.eat(Kind::LParen) {
                let signature = self.nested(|parser| parser.signature(written.ty))?;
                let ty = self.compound(start, Type::Function(signature))?;
                written = WrittenType { ty, pointee: None };
            } else if self.kind() == Kind::Star || self.word() == "addrspace" {
                let space = self.addr_space()?;
                self.expect(Kind::Star)?;
                // A typed pointer is read as `ptr`, so the named types in its pointee need not be
                // defined yet.
                if let Some(names) = &mut self.type_names.awaited {
                    names.truncate(awaited);
                }
                written =
                    WrittenType { ty: self.module.types.ptr(space), pointee: Some(written.ty) };
            } else {
                return Ok(written);
            }
        }
    }

    fn base_type(&mut self) -> Result<TypeId> {
        let at = self.at;
        let ty = match self.kind() {
            Kind::Word => return self.keyword_type(),
            Kind::Local => return self.named_type(),
            _ if self.at_struct() => self.nested(|parser| {
                let (fields, packed) = parser.struct_members(Self::member_type)?;
                Ok(literal_struct(fields, packed))
            })?,
            Kind::LBracket => {
                let (element, len) = self.nested(|parser| parser.sequence(Kind::RBracket))?;
                Type::Array(element, len)
            }
            Kind::Less => self.nested(Self::vector_type)?,
            _ => return Err(self.expected("a type")),
        };
        self.compound(at, ty)
    }

    fn keyword_type(&mut self) -> Result<TypeId> {
        let at = self.at;
        let word = self.bump();
        let width = |prefix| word.strip_prefix(prefix)?.parse::<u64>().ok();
        let ty = match (width('i'), word) {
            (Some(0), _) => return Err(self.error(at, "an integer type needs at least one bit")),
            (Some(bits @ ..=MAX_INT_BITS), _) => Type::Int(bits as u32),
            (Some(_), _) => {
                return Err(self.unsupported(at, &format!("integers over {MAX_INT_BITS} bits")));
            }
            (_, "ptr") => Type::Ptr(self.addr_space()?),
            (_, "void") => Type::Void,
            (_, "label") => Type::Label,
            (_, "metadata") => Type::Metadata,
            (_, "token") => Type::Token,
            (_, "target") => return self.nested(|parser| parser.target_type(at)),
            _ if matches!(word, "x86_mmx" | "x86_amx") || width('b').is_some() => {
                return Err(self.unsupported(at, &format!("the type `{word}`")));
            }
            _ => {
                self.at = at;
                Type::Float(self.keyword("a type")?)
            }
        };
        Ok(self.module.types.intern(ty))
    }

    fn named_type(&mut self) -> Result<TypeId> {
        let at = self.expect(Kind::Local)?;
        if let Some(&(ty, weight)) = self.type_names.defined.get(&self.name_at(at)?) {
            self.expand(at, weight)?;
            return Ok(ty);
        }
        match &mut self.type_names.awaited {
            Some(awaited) => awaited.push(at),
            None => return Err(self.error_about(at, "is not a defined type")),
        }
        Ok(self.placeholder())
    }

    pub(super) fn at_struct(&self) -> bool {
        self.kind_at(self.at + usize::from(self.kind() == Kind::Less)) == Kind::LBrace
    }

    /// Reads `{ a, b }` or `<{ a, b }>`, and says whether it is the packed form.
    pub(super) fn struct_members<T>(
        &mut self,
        member: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<(Vec<T>, bool)> {
        let packed = self.eat(Kind::Less);
        self.expect(Kind::LBrace)?;
        let members = self.list(Kind::RBrace, member)?;
        if packed {
            self.expect(Kind::Greater)?;
        }
        Ok((members, packed))
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let at = self.at;
        let ty = self.ty()?;
        match self.module.types[ty] {
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => {
                Err(self.error(at, format!("`{}` cannot be part of a type", self.type_text(ty))))
            }
            _ => Ok(ty),
        }
    }

    /// Reads `[4 x i8]` or `<4 x i8>`.
    fn sequence(&mut self, close: Kind) -> Result<(TypeId, u64)> {
        self.at += 1;
        if self.word() == "vscale" {
            return Err(self.unsupported(self.at, "scalable vectors"));
        }
        let len = self.number()?;
        self.expect_word("x")?;
        let element = self.member_type()?;
        self.expect(close)?;
        Ok((element, len))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let at = self.at;
        let (element, len) = self.sequence(Kind::Greater)?;
        let is_known = self.type_names.awaited.as_ref().is_none_or(Vec::is_empty);
        let is_scalar = matches!(
            self.module.types[element],
            Type::Int(_) | Type::Float(_) | Type::Ptr(_) | Type::Target(..)
        );
        if len == 0 || is_known && !is_scalar {
            return Err(self.error(at, "a vector holds one or more integers, floats or pointers"));
        }
        if len > MAX_VECTOR_LEN {
            return Err(self.unsupported(at, &format!("vectors over {MAX_VECTOR_LEN} elements")));
        }
        Ok(Type::Vector(element, len as u32))
    }

    fn target_type(&mut self, at: usize) -> Result<TypeId> {
        self.expect(Kind::LParen)?;
        let name = self.string()?;
        let mut types = Vec::new();
        let mut numbers = Vec::new();
        while self.eat(Kind::Comma) {
            if self.kind() == Kind::Int || !numbers.is_empty() {
                numbers.push(self.number()?);
            } else {
                types.push(self.ty()?);
            }
        }
        self.expect(Kind::RParen)?;
        self.compound(at, Type::Target(name, types, numbers))
    }

    fn signature(&mut self, ret: TypeId) -> Result<Signature> {
        let (params, variadic) = self.variadic_list(Self::ty)?;
        Ok(Signature { ret, params, variadic })
    }

    /// Reads `a, b, ...)`, and says whether the dots are there.
    pub(super) fn variadic_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<(Vec<T>, bool)> {
        let mut items = Vec::new();
        let mut variadic = false;
        self.list(Kind::RParen, |parser| {
            variadic = parser.kind_at(parser.at + 1) == Kind::RParen && parser.eat(Kind::Ellipsis);
            if !variadic {
                items.push(item(parser)?);
            }
            Ok(())
        })?;
        Ok((items, variadic))
    }

    /// Interns a type that has parts, within the limit of nesting, which also counts through names.
    fn compound(&mut self, at: usize, ty: Type) -> Result<TypeId> {
        let depths = &self.type_names.depths;
        let deepest = |parts: &[TypeId]| parts.iter().map(|&part| depths[part]).max().unwrap_or(0);
        let depth = 1 + match &ty {
            Type::Vector(element, _) | Type::Array(element, _) => depths[*element],
            Type::Struct(StructType { fields, .. }) | Type::Target(_, fields, _) => deepest(fields),
            Type::Function(signature) => deepest(&signature.params).max(depths[signature.ret]),
            _ => 0,
        };
        if depth > MAX_NESTING {
            return Err(self.too_deep(at));
        }
        let id = self.module.types.intern(ty);
        self.type_names.depths[id] = depth;
        Ok(id)
    }

    /// Reads `addrspace(N)`; without one, the space is 0.
    pub(super) fn addr_space(&mut self) -> Result<AddrSpace> {
        if !self.eat_word("addrspace") {
            return Ok(AddrSpace::FLAT);
        }
        self.parenthesized(|parser| {
            let at = parser.at;
            if parser.kind() != Kind::String {
                return parser.number().map(AddrSpace);
            }
            let name = parser.string()?;
            let space = parser.module.layout.symbolic_space(&name);
            space.ok_or_else(|| parser.error_about(at, "is not an address space"))
        })
    }

    pub(super) fn type_text(&self, ty: TypeId) -> String {
        Printer::new(&self.module).ty(ty)
    }
}

pub(super) fn literal_struct(fields: Vec<TypeId>, packed: bool) -> Type {
    Type::Struct(StructType { name: None, fields, packed, opaque: false })
}
