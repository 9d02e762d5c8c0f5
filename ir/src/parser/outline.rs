//! The first pass: finds what can be used ahead of its definition.

use super::Parser;
use super::error::Result;
use super::lexer::Kind;
use super::limits::MAX_LAYOUT_LEN;
use crate::{DataLayout, Symbol};

impl Parser<'_> {
    /// Gives every symbol an id, and reads the target, the named types and the attribute groups.
    pub(super) fn outline(&mut self) -> Result<()> {
        let mut types = Vec::new();
        let mut groups = Vec::new();
        let mut in_function_header = false;
        for at in 0..self.tokens.len() {
            match self.tokens[at].kind {
                Kind::Word if self.tokens[at].span().len() >= "define".len() => {
                    in_function_header |= matches!(self.text_at(at), "define" | "declare");
                }
                Kind::Global if std::mem::take(&mut in_function_header) => {
                    self.reserve_function(at)?;
                }
                Kind::Equals if at > 0 => match self.kind_at(at - 1) {
                    Kind::Local if self.text_at(at + 1) == "type" => types.push(at - 1),
                    Kind::Group => groups.push(at - 1),
                    Kind::Global => self.reserve_variable(at - 1)?,
                    Kind::Word => self.target(at - 1)?,
                    _ => {}
                },
                _ => {}
            }
        }
        self.define_types(&types)?;
        groups.into_iter().try_for_each(|at| self.define_group(at))?;
        self.at = 0;
        Ok(())
    }

    fn reserve_variable(&mut self, at: usize) -> Result<()> {
        let is_alias = (at + 2..self.tokens.len())
            .map(|at| self.text_at(at))
            .find(|word| matches!(*word, "global" | "constant" | "alias" | "ifunc" | "="))
            .is_some_and(|word| matches!(word, "alias" | "ifunc"));
        let symbol = if is_alias {
            Symbol::Alias(self.module.aliases.reserve())
        } else {
            Symbol::Global(self.module.globals.reserve())
        };
        self.reserve_symbol(at, symbol)
    }

    /// Reads `triple = "..."` or `datalayout = "..."`, if one starts at token `at`.
    fn target(&mut self, at: usize) -> Result<()> {
        self.at = at + 2;
        match self.text_at(at) {
            "triple" => self.module.triple = Some(self.string()?),
            "datalayout" => {
                let text = self.string()?;
                if text.len() > MAX_LAYOUT_LEN {
                    let what = format!("a data layout over {MAX_LAYOUT_LEN} bytes");
                    return Err(self.unsupported(at + 2, &what));
                }
                if text.split('-').any(|part| part == "E") {
                    return Err(self.unsupported(at + 2, "a big-endian data layout"));
                }
                if !text.is_empty() {
                    self.module.layout = DataLayout::parse(&text).map_err(|part| {
                        self.error(at + 2, format!("the data layout has an invalid part {part:?}"))
                    })?;
                    self.module.data_layout = Some(text);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
