//! The top level of a module: directives, variables and aliases.

use super::Parser;
use super::error::Result;
use super::lexer::Kind;
use crate::{Alias, AliasId, Global, GlobalId, Linkage, Module, Symbol, SymbolInfo};

impl Parser<'_> {
    pub(super) fn module(mut self) -> Result<Module> {
        self.outline()?;
        loop {
            match self.kind() {
                Kind::End => break,
                Kind::Local => self.skip_type_definition()?,
                Kind::Global => self.variable_or_alias()?,
                Kind::Comdat => self.comdat()?,
                Kind::MdName => self.named_metadata()?,
                Kind::MdNumber => self.numbered_node()?,
                Kind::Summary => self.skip_summary_entry()?,
                _ => self.directive()?,
            }
        }
        self.check_nodes_are_defined()?;
        self.declare_intrinsics();
        Ok(self.module)
    }

    fn directive(&mut self) -> Result<()> {
        match self.word() {
            "define" | "declare" => self.function()?,
            "source_filename" => {
                self.at += 1;
                self.expect(Kind::Equals)?;
                self.module.source_filename = Some(self.bytes()?);
            }
            "module" => {
                self.at += 1;
                self.expect_word("asm")?;
                // After LLVM 22, the assembler's target can come first, and several lines follow.
                self.skip_parentheses()?;
                loop {
                    let line = self.bytes()?;
                    self.module.asm.push(line);
                    if self.kind() != Kind::String {
                        break;
                    }
                }
            }
            "uselistorder" | "uselistorder_bb" => self.skip_use_list_order()?,
            // The first pass over the text (`outline.rs`) has read the triple and the data layout.
            "target" if matches!(self.text_at(self.at + 1), "triple" | "datalayout") => {
                self.at += 2;
                self.expect(Kind::Equals)?;
                self.expect(Kind::String)?;
            }
            "attributes" => {
                self.at += 1;
                self.expect(Kind::Group)?;
                self.expect(Kind::Equals)?;
                self.skip_past(Kind::RBrace)?;
            }
            "deplibs" => self.skip_past(Kind::RBracket)?,
            _ => return Err(self.expected("a definition or declaration")),
        }
        Ok(())
    }

    fn skip_past(&mut self, close: Kind) -> Result<()> {
        while self.kind() != close && self.kind() != Kind::End {
            self.at += 1;
        }
        self.expect(close).map(drop)
    }

    /// Passes over a `uselistorder` directive, which ends in `{ 1, 0 }`.
    pub(super) fn skip_use_list_order(&mut self) -> Result<()> {
        while self.kind() != Kind::Int {
            self.skip_past(Kind::LBrace)?;
        }
        self.skip_past(Kind::RBrace)
    }

    fn skip_summary_entry(&mut self) -> Result<()> {
        self.at += 1;
        self.expect(Kind::Equals)?;
        self.expect(Kind::Label)?;
        if self.eat(Kind::Int) { Ok(()) } else { self.skip_parentheses() }
    }

    fn comdat(&mut self) -> Result<()> {
        let name = self.name_at(self.at)?.into_string();
        self.at += 1;
        self.expect(Kind::Equals)?;
        self.expect_word("comdat")?;
        let selection = match self.word() {
            "noduplicates" => "nodeduplicate",
            word @ ("any" | "exactmatch" | "largest" | "nodeduplicate" | "samesize") => word,
            _ => return Err(self.expected("a selection kind such as `any`")),
        };
        self.at += 1;
        self.module.comdats.push((name, selection.to_owned()));
        Ok(())
    }

    fn variable_or_alias(&mut self) -> Result<()> {
        let position = self.position();
        let at = self.expect(Kind::Global)?;
        self.expect(Kind::Equals)?;
        let (mut symbol, has_linkage) = self.symbol_prefix()?;
        symbol.name = self.name_at(at)?.into_string();
        symbol.unnamed_addr = self.eat_keyword();
        match self.find_symbol(at)? {
            Some(Symbol::Alias(id)) => self.alias(at, id, symbol),
            Some(Symbol::Global(id)) => {
                let is_external = matches!(symbol.linkage, Linkage::External | Linkage::ExternWeak);
                self.variable(at, id, symbol, has_linkage && is_external)?;
                self.module.globals[id].position = Some(position);
                Ok(())
            }
            _ => Err(self.error_about(at, "is not a variable")),
        }
    }

    fn variable(
        &mut self,
        at: usize,
        id: GlobalId,
        symbol: SymbolInfo,
        is_declaration: bool,
    ) -> Result<()> {
        let space = self.addr_space()?;
        let pointer = self.module.types.ptr(space);
        self.address(at, pointer)?;
        let externally_initialized = self.eat_word("externally_initialized");
        let constant = self.eat_word("constant");
        if !constant && !self.eat_word("global") {
            return Err(self.expected("`global` or `constant`"));
        }
        let ty = self.ty()?;
        let initializer = if is_declaration { None } else { Some(self.constant(ty)?) };
        let blank = Global::new("", ty, space, initializer);
        let mut global = Global { symbol, constant, externally_initialized, ..blank };
        while self.eat(Kind::Comma) {
            if self.kind() == Kind::MdName {
                global.metadata.0.push(self.attachment()?);
            } else if !self.symbol_clause(&mut global.symbol)? {
                return Err(self.expected("a property of the variable, such as `align`"));
            }
        }
        global.attributes = self.function_attributes()?;
        self.module.globals.define(id, global);
        Ok(())
    }

    fn alias(&mut self, at: usize, id: AliasId, mut symbol: SymbolInfo) -> Result<()> {
        let ifunc = self.eat_word("ifunc");
        if !ifunc {
            self.expect_word("alias")?;
        }
        let ty = self.ty()?;
        self.expect(Kind::Comma)?;
        let target = match self.word() {
            "bitcast" | "getelementptr" | "addrspacecast" | "inttoptr" => self.expression()?,
            _ => self.typed_constant()?,
        };
        self.address(at, self.module.constants.type_of(target))?;
        while self.eat(Kind::Comma) {
            if self.kind() == Kind::MdName {
                return Err(self.unsupported(self.at, "metadata on an alias or ifunc"));
            } else if !self.symbol_clause(&mut symbol)? {
                return Err(self.expected("`partition`"));
            }
        }
        self.module.aliases.define(id, Alias { symbol, ty, target, ifunc });
        Ok(())
    }
}
