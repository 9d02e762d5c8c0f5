//! Gives each value, block, numbered symbol and metadata node its name or number in the text.

use std::borrow::Cow;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::metadata::is_written_in_place;
use super::writer::{Emit, Name, Typed, Writer, number_in, put};
use crate::{BlockId, Function, InstId, MdId, Module, Symbol, Type, Value};

/// What stands for something that is no longer in the module. LLVM does not read it.
pub(super) const REMOVED: &str = "<removed>";

pub(super) struct ModuleNames {
    pub nodes: SecondaryMap<MdId, Option<u32>>,
    /// The number in the text of each numbered symbol, by the number in its name.
    symbols: FxHashMap<u32, u32>,
}

impl ModuleNames {
    pub fn new(module: &Module) -> Self {
        let mut nodes = SecondaryMap::new();
        let numbered = module.metadata.iter().filter(|(_, node)| !is_written_in_place(node));
        for (number, (id, _)) in (0..).zip(numbered) {
            nodes[id] = Some(number);
        }
        // LLVM wants the numbers of symbols to rise through the text.
        let mut symbols = FxHashMap::default();
        let mut next = 0;
        for symbol in module.symbols() {
            if let Some(number) = number_in(&module.symbol(symbol).name) {
                symbols.insert(number, number.max(next));
                next = number.max(next).saturating_add(1);
            }
        }
        Self { nodes, symbols }
    }
}

#[derive(Clone, Default)]
pub(super) enum LocalName<'m> {
    /// Gives no value, or is not in the function.
    #[default]
    None,
    Number(u32),
    Text(Cow<'m, str>),
}

pub(super) struct LocalNames<'m> {
    pub function: &'m Function,
    pub params: Vec<LocalName<'m>>,
    pub blocks: SecondaryMap<BlockId, LocalName<'m>>,
    pub insts: SecondaryMap<InstId, LocalName<'m>>,
}

impl<'m> LocalNames<'m> {
    pub fn new(module: &Module, function: &'m Function) -> Self {
        let mut namer = Namer::new(function);
        let params = function.params.iter().map(|param| namer.name(&param.name)).collect();
        let mut blocks = SecondaryMap::with_capacity(function.blocks.bound());
        let mut insts = SecondaryMap::with_capacity(function.inst_bound());
        for (id, block) in function.blocks.iter() {
            blocks[id] = namer.name(&block.name);
            for inst in function.insts(id) {
                if module.types[function[inst].ty] != Type::Void {
                    insts[inst] = namer.name(&function[inst].name);
                }
            }
        }
        Self { function, params, blocks, insts }
    }
}

/// Hands out numbers, and makes a repeated name differ with a suffix that nothing else has.
struct Namer<'m> {
    function: &'m Function,
    next_number: u32,
    /// The last suffix of each name met so far.
    suffixes: FxHashMap<&'m str, u32>,
    /// Every name of the function; gathered at the first repeat.
    stated: Option<FxHashSet<&'m str>>,
}

impl<'m> Namer<'m> {
    fn new(function: &'m Function) -> Self {
        Self { function, next_number: 0, suffixes: FxHashMap::default(), stated: None }
    }

    fn name(&mut self, name: &'m Option<String>) -> LocalName<'m> {
        let Some(name) = name.as_deref().filter(|name| !name.is_empty()) else {
            self.next_number += 1;
            return LocalName::Number(self.next_number - 1);
        };
        let suffix = self.suffixes.entry(name).and_modify(|suffix| *suffix += 1).or_insert(0);
        if *suffix == 0 {
            return LocalName::Text(name.into());
        }
        let function = self.function;
        let stated = self.stated.get_or_insert_with(|| {
            let params = function.params.iter().map(|param| &param.name);
            let blocks = function.blocks.iter().map(|(_, block)| &block.name);
            let insts = function.all_insts().map(|inst| &function[inst].name);
            params.chain(blocks).chain(insts).filter_map(Option::as_deref).collect()
        });
        loop {
            let candidate = format!("{name}.{suffix}");
            if !stated.contains(candidate.as_str()) {
                return LocalName::Text(candidate.into());
            }
            *suffix += 1;
        }
    }
}

impl Emit for &LocalName<'_> {
    fn emit(self, w: &mut Writer) {
        match self {
            LocalName::None => put!(w, REMOVED),
            LocalName::Number(number) => put!(w, *number),
            LocalName::Text(text) => put!(w, Name(text)),
        }
    }
}

impl Emit for BlockId {
    fn emit(self, w: &mut Writer) {
        put!(w, "%", w.locals.map_or(&LocalName::None, |names| &names.blocks[self]));
    }
}

impl Emit for Value {
    fn emit(self, w: &mut Writer) {
        let name = match self {
            Value::Const(constant) => return constant.emit(w),
            Value::Inst(inst) => w.locals.map(|names| &names.insts[inst]),
            Value::Param(index) => w.locals.and_then(|names| names.params.get(index as usize)),
        };
        put!(w, "%", name.unwrap_or(&LocalName::None));
    }
}

impl Emit for Typed {
    fn emit(self, w: &mut Writer) {
        let ty = w.module.checked_type_of(w.locals.map(|names| names.function), self.0);
        put!(w, ty.map(|ty| (ty, " ")), self.0);
    }
}

impl Emit for Symbol {
    fn emit(self, w: &mut Writer) {
        match w.module.checked_symbol(self) {
            Some(symbol) => put!(w, SymbolName(&symbol.name)),
            None => put!(w, "@", REMOVED),
        }
    }
}

/// The name of a symbol, which is written with `@`.
pub(super) struct SymbolName<'a>(pub &'a str);

impl Emit for SymbolName<'_> {
    fn emit(self, w: &mut Writer) {
        match number_in(self.0) {
            Some(number) => {
                put!(w, "@", *w.printer.names().symbols.get(&number).unwrap_or(&number))
            }
            None => put!(w, "@", Name(self.0)),
        }
    }
}
