//! Attributes and attribute groups.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashSet;

use super::error::Result;
use super::lexer::Kind;
use super::{Parser, upgrade};
use crate::vocabulary::TEXT_ATTRIBUTES;
use crate::{
    Attribute, Attributes, Effect, FLOAT_CLASSES, Keyword, MemoryEffects, Type, TypeAttribute,
    TypeId,
};

impl Parser<'_> {
    /// Reads `#N = { ... }` at token `at`. A second definition adds to the first.
    pub(super) fn define_group(&mut self, at: usize) -> Result<()> {
        self.at = at + 2;
        self.expect(Kind::LBrace)?;
        let mut list = Vec::new();
        while !self.eat(Kind::RBrace) {
            if !self.attribute(&mut list, None)? {
                if self.kind() != Kind::Word {
                    return Err(self.expected("an attribute or `}`"));
                }
                list.push(Attribute::Other(self.word_with_arguments()?));
            }
        }
        self.groups.entry(self.name_at(at)?).or_default().0.extend(list);
        Ok(())
    }

    /// Reads the attributes of a parameter or result. `pointee` completes an old `byval`.
    pub(super) fn value_attributes(&mut self, pointee: Option<TypeId>) -> Result<Attributes> {
        let mut list = Vec::new();
        while self.attribute(&mut list, pointee)? {}
        Ok(without_repeats(list))
    }

    /// Reads the attributes of a function, call or variable. As in LLVM, an undefined group is empty.
    pub(super) fn function_attributes(&mut self) -> Result<Attributes> {
        let mut list = Vec::new();
        loop {
            let at = self.at;
            if self.eat(Kind::Group) {
                let before = list.len();
                if let Some(group) = self.groups.get(&self.name_at(at)?) {
                    list.extend_from_slice(&group.0);
                }
                let size = |attribute: &Attribute| 1 + key(attribute).1.len() / 16;
                self.expand(at, list[before..].iter().map(size).sum())?;
            } else if !self.attribute(&mut list, None)? {
                return Ok(without_repeats(list));
            }
        }
    }

    /// Reads one attribute into `list`, and says whether there was one.
    fn attribute(&mut self, list: &mut Vec<Attribute>, pointee: Option<TypeId>) -> Result<bool> {
        let at = self.at;
        match self.kind() {
            Kind::Word => {}
            Kind::String => {
                let key = self.string()?;
                let value = if self.eat(Kind::Equals) { self.string()? } else { String::new() };
                list.push(Attribute::String(key, value));
                return Ok(true);
            }
            _ => return Ok(false),
        }
        let word = self.bump();
        let attribute = match word {
            "align" => {
                self.at = at;
                Attribute::Align(self.alignment()?)
            }
            "alignstack" => Attribute::Other(format!("alignstack({})", self.attribute_number()?)),
            "dereferenceable" => Attribute::Dereferenceable(self.attribute_number()?),
            "dereferenceable_or_null" => Attribute::DereferenceableOrNull(self.attribute_number()?),
            "range" => self.parenthesized(Self::range)?,
            "nofpclass" => Attribute::NoFpClass(self.parenthesized(Self::float_classes)?),
            "memory" => Attribute::Memory(self.memory_effects()?),
            "denormal_fpenv" => {
                self.expect(Kind::LParen)?;
                list.extend(self.list(Kind::RParen, Self::denormal_mode)?);
                return Ok(true);
            }
            _ => {
                if let Ok(keyword) = word.parse::<Keyword>() {
                    Attribute::Keyword(keyword)
                } else if let Ok(kind) = word.parse::<TypeAttribute>() {
                    let ty = match pointee {
                        Some(implied) if self.kind() != Kind::LParen => implied,
                        _ => self.parenthesized(Self::ty)?,
                    };
                    Attribute::Typed(kind, ty)
                } else {
                    self.at = at;
                    if !TEXT_ATTRIBUTES.contains(&word) {
                        return Ok(false);
                    }
                    Attribute::Other(self.word_with_arguments()?)
                }
            }
        };
        list.push(attribute);
        Ok(true)
    }

    fn range(&mut self) -> Result<Attribute> {
        let at = self.at;
        let ty = self.ty()?;
        let Type::Int(width) = self.module.types[ty] else {
            return Err(self.error(at, "a range needs an integer type"));
        };
        let low = self.integer(width)?;
        self.expect(Kind::Comma)?;
        Ok(Attribute::Range(ty, low, self.integer(width)?))
    }

    fn float_classes(&mut self) -> Result<u32> {
        if self.kind() == Kind::Int {
            return self.number();
        }
        let mut mask = 0;
        while let Some((_, class)) = FLOAT_CLASSES.iter().find(|(name, _)| *name == self.word()) {
            mask |= class;
            self.at += 1;
        }
        if mask == 0 { Err(self.expected("a class of floats such as `nan`")) } else { Ok(mask) }
    }

    /// Reads `name:` or `name :`, if that comes next.
    fn qualifier(&mut self) -> Option<String> {
        if self.kind() != Kind::Label && self.kind_at(self.at + 1) != Kind::Colon {
            return None;
        }
        let name = self.bump().trim_end_matches(':').to_owned();
        self.eat(Kind::Colon);
        Some(name)
    }

    fn memory_effects(&mut self) -> Result<MemoryEffects> {
        let mut effects = MemoryEffects::default();
        self.expect(Kind::LParen)?;
        self.list(Kind::RParen, |parser| {
            let location = parser.qualifier();
            let (reads, writes) = match parser.word() {
                "none" => (false, false),
                "read" => (true, false),
                "write" => (false, true),
                "readwrite" => (true, true),
                _ => return Err(parser.expected("`none`, `read`, `write` or `readwrite`")),
            };
            parser.at += 1;
            match location {
                Some(location) => effects.locations.push((location, Effect { reads, writes })),
                None => effects.default = Effect { reads, writes },
            }
            Ok(())
        })?;
        Ok(effects)
    }

    /// Reads one entry of `denormal_fpenv`, as the string attribute that it replaced.
    fn denormal_mode(&mut self) -> Result<Attribute> {
        let key = match self.qualifier().as_deref() {
            None => "denormal-fp-math",
            Some("float") => "denormal-fp-math-f32",
            Some(_) => return Err(self.unsupported(self.at - 1, "a denormal mode for this type")),
        };
        let mode = |parser: &mut Self| {
            let mode = upgrade::denormal_mode(parser.word());
            let mode = mode.ok_or_else(|| parser.expected("a denormal mode such as `ieee`"));
            parser.at += 1;
            mode
        };
        let output = mode(self)?;
        let input = if self.eat(Kind::Bar) { mode(self)? } else { output };
        Ok(Attribute::String(key.to_owned(), format!("{output},{input}")))
    }
}

/// What two attributes share if one replaces the other.
fn key(attribute: &Attribute) -> (Discriminant<Attribute>, &str) {
    let name = match attribute {
        Attribute::Keyword(keyword) => keyword.into(),
        Attribute::Typed(kind, _) => kind.into(),
        Attribute::String(name, _) | Attribute::Other(name) => name.as_str(),
        _ => "",
    };
    (discriminant(attribute), name)
}

/// Keeps the last of each kind.
fn without_repeats(mut list: Vec<Attribute>) -> Attributes {
    let is_repeated = |index: usize| list[..index].iter().any(|old| key(old) == key(&list[index]));
    if list.len() > 8 || (1..list.len()).any(is_repeated) {
        let mut seen = FxHashSet::default();
        let mut keep: Vec<bool> = list.iter().rev().map(|item| seen.insert(key(item))).collect();
        list.retain(|_| keep.pop() == Some(true));
    }
    Attributes(list)
}
