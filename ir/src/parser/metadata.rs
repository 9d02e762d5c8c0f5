//! Metadata. Specialised nodes are read by their shape, so any class and field is kept.

use rustc_hash::FxHashMap;

use super::Parser;
use super::cursor::Name;
use super::error::Result;
use super::lexer::Kind;
use crate::{FloatKind, MdId, MdKind, MdNode, MdOperand};

#[derive(Default)]
pub(super) struct NodeNames<'a> {
    /// Each numbered node, with the token that first names it.
    numbered: FxHashMap<Name<'a>, (MdId, usize)>,
    /// The place of each name in the module's named metadata.
    named: FxHashMap<Name<'a>, usize>,
}

impl Parser<'_> {
    pub(super) fn named_metadata(&mut self) -> Result<()> {
        let name = self.name_at(self.at)?;
        self.at += 1;
        for kind in [Kind::Equals, Kind::Bang, Kind::LBrace] {
            self.expect(kind)?;
        }
        let nodes = self.list(Kind::RBrace, Self::node)?;
        let named = &mut self.module.named_metadata;
        let index = *self.nodes.named.entry(name.clone()).or_insert_with(|| {
            named.push((name.into_string(), Vec::new()));
            named.len() - 1
        });
        named[index].1.extend(nodes);
        Ok(())
    }

    pub(super) fn numbered_node(&mut self) -> Result<()> {
        let at = self.at;
        let id = self.node()?;
        if self.module.metadata.get(id).is_some() {
            return Err(self.error_about(at, "is defined twice"));
        }
        self.expect(Kind::Equals)?;
        let node = self.node_contents()?;
        self.module.metadata.define(id, node);
        Ok(())
    }

    pub(super) fn check_nodes_are_defined(&self) -> Result<()> {
        let undefined = |(id, _): &&(MdId, usize)| self.module.metadata.get(*id).is_none();
        match self.nodes.numbered.values().filter(undefined).map(|&(_, at)| at).min() {
            Some(at) => Err(self.error_about(at, "is not defined")),
            None => Ok(()),
        }
    }

    /// Reads `!kind !node`.
    pub(super) fn attachment(&mut self) -> Result<(MdKind, MdId)> {
        let at = self.expect(Kind::MdName)?;
        let kind = match self.name_at(at)? {
            Name::Text(name) => name.parse().unwrap_or_else(|_| MdKind::Other(name.into())),
            number => MdKind::Other(number.into_string()),
        };
        Ok((kind, self.node()?))
    }

    /// Reads a node's number, or a node in place.
    fn node(&mut self) -> Result<MdId> {
        let at = self.at;
        if self.eat(Kind::MdNumber) {
            let entry = self.nodes.numbered.entry(self.name_at(at)?);
            return Ok(entry.or_insert_with(|| (self.module.metadata.reserve(), at)).0);
        }
        let node = self.nested(Self::node_contents)?;
        Ok(self.module.metadata.push(node))
    }

    fn node_contents(&mut self) -> Result<MdNode> {
        let mut node = MdNode { distinct: self.eat_word("distinct"), ..MdNode::default() };
        if self.eat(Kind::Bang) {
            self.expect(Kind::LBrace)?;
            node.operands = self.list(Kind::RBrace, Self::md_operand)?;
            return Ok(node);
        }
        let at = self.expect(Kind::MdName)?;
        node.class = Some(self.text_at(at)[1..].to_owned());
        self.expect(Kind::LParen)?;
        let has_fields = self.kind() == Kind::Label;
        self.list(Kind::RParen, |parser| {
            if !has_fields {
                node.operands.push(parser.field_value()?);
                return Ok(());
            }
            let name =
                parser.expect(Kind::Label).map(|at| parser.text_at(at).trim_end_matches(':'))?;
            // `GenericDINode` has a list, whose items each get the name of the field.
            if name == MdNode::LIST_FIELD {
                parser.expect(Kind::LBrace)?;
                node.operands.extend(parser.list(Kind::RBrace, Self::md_operand)?);
            } else {
                node.operands.push(parser.field_value()?);
            }
            node.fields.resize(node.operands.len(), name.to_owned());
            Ok(())
        })?;
        Ok(node)
    }

    fn field_value(&mut self) -> Result<MdOperand> {
        let start = self.at;
        let word = self.word();
        let is_type = word == "ptr"
            || word.parse::<FloatKind>().is_ok()
            || word.strip_prefix('i').is_some_and(|width| width.parse::<u32>().is_ok());
        match self.kind() {
            Kind::String => return self.bytes().map(MdOperand::String),
            // `!"x"` is kept as text, because in a field it means something other than `"x"`.
            Kind::Bang if self.kind_at(start + 1) == Kind::String => self.at += 2,
            Kind::Word | Kind::Int | Kind::HexInt
                if !is_type && word != "null" && word != "distinct" =>
            {
                self.at += 1;
                while self.eat(Kind::Bar) {
                    if !self.eat(Kind::Int) {
                        self.expect(Kind::Word)?;
                    }
                }
            }
            _ => return self.md_operand(),
        }
        Ok(MdOperand::Literal(self.spelled_since(start)))
    }

    /// Reads an operand of a node.
    fn md_operand(&mut self) -> Result<MdOperand> {
        if self.kind_at(self.at + 1) == Kind::String && self.eat(Kind::Bang) {
            self.bytes().map(MdOperand::String)
        } else if self.at_node() {
            self.node().map(MdOperand::Node)
        } else if self.eat_word("null") {
            Ok(MdOperand::Null)
        } else {
            Ok(MdOperand::Value(self.typed_constant()?.into()))
        }
    }

    fn at_node(&self) -> bool {
        matches!(self.kind(), Kind::Bang | Kind::MdNumber | Kind::MdName)
            || self.word() == "distinct"
    }

    /// Reads an argument of a call or debug record, which can also name values of the function.
    pub(super) fn md_argument(&mut self) -> Result<MdOperand> {
        if self.text_at(self.at) == "!DIArgList" {
            self.at += 1;
            self.expect(Kind::LParen)?;
            self.list(Kind::RParen, |parser| Ok(parser.typed_value()?.0)).map(MdOperand::ArgList)
        } else if self.at_node() {
            self.md_operand()
        } else {
            Ok(MdOperand::Value(self.typed_value()?.0))
        }
    }
}
