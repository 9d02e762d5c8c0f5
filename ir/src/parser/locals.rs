//! The names that start with `%` inside one function: parameters, blocks and instructions.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Parser;
use super::cursor::Name;
use super::error::Result;
use super::lexer::Kind;
use crate::{Block, BlockId, Function, InsertPoint, Inst, Op, Type, TypeId, Value};

#[derive(Clone, Copy)]
enum Local {
    Value(Value, TypeId),
    Block(BlockId),
}

#[derive(Clone, Copy)]
struct Binding {
    local: Local,
    /// The token of the first use, until the definition is read.
    awaited_at: Option<usize>,
}

/// A function whose body is being read.
pub(super) struct Body<'a> {
    function: Function,
    names: FxHashMap<Name<'a>, Binding>,
    /// The number that the next unnamed value or block takes.
    next_number: u32,
}

impl Body<'_> {
    pub fn new(function: Function) -> Self {
        Self { function, names: FxHashMap::default(), next_number: 0 }
    }
}

impl<'a> Parser<'a> {
    fn body(&mut self) -> &mut Body<'a> {
        self.body.as_mut().expect("instructions are read only inside a function")
    }

    /// What the next name means. If it is not defined yet, `reserve` makes its id.
    fn use_local(
        &mut self,
        reserve: impl FnOnce(&mut Function) -> Local,
    ) -> Result<(usize, Local)> {
        let at = self.expect(Kind::Local)?;
        let name = self.name_at(at)?;
        let Some(Body { function, names, .. }) = &mut self.body else {
            return Err(self.error_about(at, "is not a constant"));
        };
        let awaited = || Binding { local: reserve(function), awaited_at: Some(at) };
        Ok((at, names.entry(name).or_insert_with(awaited).local))
    }

    pub(super) fn local_value(&mut self, ty: TypeId) -> Result<Value> {
        let reserve = |function: &mut Function| {
            Local::Value(function.create(Inst::new(Op::Unreachable, ty)).into(), ty)
        };
        match self.use_local(reserve)? {
            (_, Local::Value(value, actual)) if actual == ty => Ok(value),
            (at, Local::Value(_, actual)) => Err(self.mistyped(at, actual, ty)),
            (at, Local::Block(_)) if self.module.types[ty] == Type::Label => {
                Err(self.unsupported(at, "a block as a value"))
            }
            (at, Local::Block(_)) => Err(self.error_about(at, "is a block, not a value")),
        }
    }

    pub(super) fn block_name(&mut self) -> Result<BlockId> {
        match self.use_local(|function| Local::Block(function.blocks.reserve()))? {
            (_, Local::Block(block)) => Ok(block),
            (at, Local::Value(..)) => Err(self.error_about(at, "is a value, not a block")),
        }
    }

    /// Defines the name at token `at`, or the next number. Gives the name unless it is a number,
    /// and the binding that earlier uses made, else the one that `create` makes.
    fn define_local(
        &mut self,
        at: Option<usize>,
        create: impl FnOnce(&mut Function) -> Local,
    ) -> Result<(Option<String>, Binding)> {
        let next = self.body().next_number;
        let name = at.map_or(Ok(Name::Number(next)), |at| self.name_at(at))?;
        let at = at.unwrap_or(self.at);
        let text = match name {
            Name::Text(ref text) => Some(text.clone().into_owned()),
            Name::Number(number) if number < next => {
                return Err(self.error_about(at, &format!("must be numbered {next} or higher")));
            }
            Name::Number(number) => {
                self.body().next_number = number.saturating_add(1);
                None
            }
        };
        let Body { function, names, .. } = self.body();
        let binding = match names.entry(name) {
            Entry::Vacant(entry) => {
                *entry.insert(Binding { local: create(function), awaited_at: None })
            }
            Entry::Occupied(mut entry) if entry.get().awaited_at.is_some() => {
                entry.insert(Binding { awaited_at: None, ..*entry.get() })
            }
            Entry::Occupied(_) => return Err(self.error_about(at, "is defined twice")),
        };
        Ok((text, binding))
    }

    pub(super) fn define_param(&mut self, index: usize, at: Option<usize>) -> Result<()> {
        let (name, _) = self.define_local(at, |function| {
            Local::Value(Value::Param(index as u32), function.params[index].ty)
        })?;
        self.body().function.params[index].name = name;
        Ok(())
    }

    pub(super) fn define_block(&mut self, at: Option<usize>) -> Result<BlockId> {
        let (name, binding) =
            self.define_local(at, |function| Local::Block(function.blocks.reserve()))?;
        let Local::Block(id) = binding.local else {
            let used = binding.awaited_at.unwrap_or(self.at);
            return Err(self.error_about(used, "is a block, not a value"));
        };
        let mut block = Block::default();
        block.name = name;
        self.body().function.blocks.define(id, block);
        Ok(id)
    }

    pub(super) fn define_inst(
        &mut self,
        block: BlockId,
        at: Option<usize>,
        inst: Inst,
    ) -> Result<()> {
        let ty = inst.ty;
        let end = InsertPoint::End(block);
        if self.module.types[ty] == Type::Void {
            self.body().function.insert(end, inst);
            return Ok(());
        }
        let (name, binding) = self.define_local(at, |function| {
            Local::Value(function.create(Inst::new(Op::Unreachable, ty)).into(), ty)
        })?;
        let used = binding.awaited_at.unwrap_or(self.at);
        match binding.local {
            Local::Value(Value::Inst(id), stated) if stated == ty => {
                let function = &mut self.body().function;
                function[id] = Inst { name, ..inst };
                function.attach(end, id);
                Ok(())
            }
            Local::Value(_, stated) => Err(self.mistyped(used, ty, stated)),
            Local::Block(_) => Err(self.error_about(used, "is a value, not a block")),
        }
    }

    pub(super) fn finish_body(&mut self) -> Result<Function> {
        let body = self.body.take().expect("a function is being read");
        match body.names.values().filter_map(|binding| binding.awaited_at).min() {
            Some(at) => Err(self.error_about(at, "is not defined")),
            None => Ok(body.function),
        }
    }
}
