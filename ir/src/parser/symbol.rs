//! The names that start with `@`, and what variables, aliases and functions share.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cursor::Name;
use super::error::{ParseError, Result};
use super::lexer::Kind;
use super::{Parser, upgrade};
use crate::{ConstId, Constant, FuncId, Function, Linkage, Symbol, SymbolInfo, Type, TypeId};

#[derive(Default)]
pub(super) struct Symbols<'a> {
    by_name: FxHashMap<Name<'a>, Symbol>,
    /// Each symbol's address, with the token that first gave it a type.
    addresses: FxHashMap<Symbol, (ConstId, usize)>,
    /// Intrinsics by their current name, which several old names can share.
    intrinsics: FxHashMap<String, FuncId>,
    /// The intrinsics that are called but not declared: by name, then by signature.
    undeclared: BTreeMap<String, BTreeMap<TypeId, FuncId>>,
}

impl Parser<'_> {
    pub(super) fn reserve_symbol(&mut self, at: usize, symbol: Symbol) -> Result<()> {
        match self.symbols.by_name.insert(self.name_at(at)?, symbol) {
            Some(_) => Err(self.error_about(at, "is defined twice")),
            None => Ok(()),
        }
    }

    pub(super) fn reserve_function(&mut self, at: usize) -> Result<()> {
        let functions = &mut self.module.functions;
        let mut id = functions.reserve();
        if let Some(name) = self.intrinsic_name(at)? {
            id = *self.symbols.intrinsics.entry(name).or_insert(id);
        }
        self.reserve_symbol(at, Symbol::Function(id))
    }

    /// The current name of the intrinsic that token `at` names, if it names one.
    pub(super) fn intrinsic_name(&self, at: usize) -> Result<Option<String>> {
        Ok(match self.name_at(at)? {
            Name::Text(name) if name.starts_with("llvm.") => Some(upgrade::intrinsic_name(&name)),
            _ => None,
        })
    }

    pub(super) fn find_symbol(&self, at: usize) -> Result<Option<Symbol>> {
        Ok(self.symbols.by_name.get(&self.name_at(at)?).copied())
    }

    /// The address of the symbol that token `at` uses or defines, which is stated to have type `ty`.
    pub(super) fn address(&mut self, at: usize, ty: TypeId) -> Result<ConstId> {
        let symbol = self.find_symbol(at)?.ok_or_else(|| self.error_about(at, "is not defined"))?;
        if !matches!(self.module.types[ty], Type::Ptr(_)) {
            return Err(
                self.error_about(at, &format!("is a pointer, not `{}`", self.type_text(ty)))
            );
        }
        let constants = &mut self.module.constants;
        let (address, first) = *(self.symbols.addresses.entry(symbol))
            .or_insert_with(|| (constants.intern(ty, Constant::Symbol(symbol)), at));
        let known = constants.type_of(address);
        if known == ty {
            return Ok(address);
        }
        // The definition has the right type, so the error points at the use that disagrees.
        let is_definition = self.kind_at(at + 1) == Kind::Equals;
        if is_definition {
            Err(self.mistyped(first, ty, known))
        } else {
            Err(self.mistyped(at, known, ty))
        }
    }

    #[cold]
    pub(super) fn mistyped(&self, at: usize, actual: TypeId, stated: TypeId) -> Box<ParseError> {
        let actual = self.type_text(actual);
        let stated = self.type_text(stated);
        self.error_about(at, &format!("has type `{actual}`, but is used as `{stated}`"))
    }

    /// The address of what a call names at token `at`. An intrinsic needs no declaration.
    pub(super) fn callee(&mut self, at: usize, ty: TypeId, signature: TypeId) -> Result<ConstId> {
        let undeclared =
            if self.find_symbol(at)?.is_none() { self.intrinsic_name(at)? } else { None };
        let Some(name) = undeclared else { return self.address(at, ty) };
        let id = self.symbols.intrinsics.get(&name).copied().unwrap_or_else(|| {
            let overloads = self.symbols.undeclared.entry(name).or_default();
            *overloads.entry(signature).or_insert_with(|| self.module.functions.reserve())
        });
        Ok(self.module.constants.intern(ty, Constant::Symbol(Symbol::Function(id))))
    }

    /// Declares the intrinsics that were only called, in the order of their names as LLVM does.
    pub(super) fn declare_intrinsics(&mut self) {
        for (name, overloads) in std::mem::take(&mut self.symbols.undeclared) {
            for (&signature, &id) in &overloads {
                let Type::Function(signature) = &self.module.types[signature] else { continue };
                let mut function = Function::new(&name, signature.ret, &signature.params);
                function.variadic = signature.variadic;
                if overloads.len() > 1 {
                    function.add_type_suffixes(&self.module.types);
                }
                upgrade::declaration(&mut function);
                self.module.functions.define(id, function);
            }
        }
    }

    /// Reads the linkage and the keywords after it, and says whether a linkage was stated.
    pub(super) fn symbol_prefix(&mut self) -> Result<(SymbolInfo, bool)> {
        let linkage: Option<Linkage> = self.eat_keyword();
        let mut symbol = SymbolInfo { linkage: linkage.unwrap_or_default(), ..Default::default() };
        while let "dso_local" | "dso_preemptable" | "default" | "hidden" | "protected"
        | "dllimport" | "dllexport" | "thread_local" = self.word()
        {
            symbol.qualifiers.push(self.word_with_arguments()?);
        }
        Ok((symbol, linkage.is_some()))
    }

    /// Reads one clause such as `section "x"` or `align 4`, and says whether there was one.
    pub(super) fn symbol_clause(&mut self, symbol: &mut SymbolInfo) -> Result<bool> {
        let start = self.at;
        match self.word() {
            "align" => symbol.align = Some(self.alignment()?),
            "section" | "partition" | "code_model" | "gc" => {
                self.at += 1;
                self.expect(Kind::String)?;
                symbol.clauses.push(self.spelled_since(start));
            }
            "comdat"
            | "prefalign"
            | "no_sanitize_address"
            | "no_sanitize_hwaddress"
            | "sanitize_address_dyninit"
            | "sanitize_memtag" => {
                symbol.clauses.push(self.word_with_arguments()?);
            }
            word @ ("prefix" | "prologue" | "personality") => {
                return Err(self.unsupported(start, &format!("`{word}` on a function")));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
