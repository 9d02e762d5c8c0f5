//! Gives sections their addresses and expressions their values, as a linker and loader would.

use std::collections::BTreeSet;

use amdsim_gcn::{CodeObject, Processor};
use amdsim_ir::Position;
use rustc_hash::FxHashMap;

use super::expression::{Expression, Relocation, Scope};
use super::kernel::DescriptorText;
use super::symbols::{Definition, Symbol, SymbolId};
use super::{Fixup, Parser, processor_of};
use crate::address::{Addresses, IMAGE, function_address};
use crate::assembly::{Assembly, External, Function, Kernel};
use crate::config::Config;
use crate::descriptor::Descriptor;
use crate::error::{Error, Result};
use crate::instruction::Term;
use crate::section::{AddressTable, Label, Section};

/// The most symbols in a chain in which each is defined by one that is mentioned later.
const MAX_CHAIN: u32 = 256;

/// What is known of a symbol that an expression defines.
enum Alias {
    /// It is being worked out.
    Open,
    /// Its value, and the first address that it names.
    Done(Result<i64>, Option<u64>),
}

struct Linker<'a> {
    symbols: &'a [Symbol],
    processor: Option<&'static Processor>,
    section_addresses: Vec<u64>,
    aliases: FxHashMap<SymbolId, Alias>,
    chain: u32,
    table: AddressTable,
    externals: BTreeSet<External>,
    /// The address of the bytes that are being worked out, and the addresses that they name.
    place: u64,
    references: Vec<u64>,
}

pub(super) fn link(parser: Parser, text: &str) -> Result<Assembly> {
    let Parser { symbols, mut functions, mut sections, fixups, descriptors, metadata, .. } = parser;
    let listed = metadata.target.as_deref().and_then(|target| processor_of(target).ok()?);
    let processor = parser.processor.or(listed);
    let mut addresses = Addresses::from(IMAGE);
    for section in &mut sections {
        section.address = addresses.take(section.size);
    }
    let mut linker = Linker {
        symbols: &symbols.all,
        processor,
        section_addresses: sections.iter().map(|section| section.address).collect(),
        aliases: FxHashMap::default(),
        chain: 0,
        table: AddressTable::at(addresses.take(0)),
        externals: BTreeSet::new(),
        place: 0,
        references: Vec::new(),
    };
    linker.settle_symbols(&mut sections)?;
    for fixup in fixups {
        linker.apply(fixup, &mut functions, &mut sections)?;
    }
    let has_resource_symbols = symbols.all.iter().any(|symbol| symbol.name.ends_with(".num_vgpr"));
    for (function, words) in functions.iter_mut().zip(&parser.configs) {
        let words: Vec<_> =
            words.iter().map(|word| linker.value_at(0, word)).collect::<Result<_>>()?;
        function.config = Config::of(&words, has_resource_symbols);
    }
    let mut kernels =
        descriptors.iter().map(|text| linker.kernel(text)).collect::<Result<Vec<_>>>()?;
    let code_object = parser.code_object.unwrap_or(match metadata.version[..] {
        [1, ..2] => CodeObject::V4,
        _ => CodeObject::V5,
    });
    metadata.attach(&mut kernels);
    functions.sort_by_key(|function| function.address);
    sections.push(linker.table.into_section());
    Ok(Assembly {
        processor,
        code_object,
        functions,
        variables: sections.into_iter().flat_map(Section::into_variables).collect(),
        externals: linker.externals.into_iter().collect(),
        kernels,
        text: text.to_owned(),
        index: Default::default(),
    })
}

impl Linker<'_> {
    /// Works out aliases in the order of the text, which keeps chains short, and gives `sections`
    /// their labels.
    fn settle_symbols(&mut self, sections: &mut [Section]) -> Result<()> {
        for (index, symbol) in self.symbols.iter().enumerate() {
            match &symbol.definition {
                // An error is kept, and only matters if the symbol is used.
                Definition::Alias(expression) => drop(self.alias(SymbolId(index), expression)),
                &Definition::Data { section, offset } => {
                    let size = symbol.size.as_ref().map_or(Ok(0), |size| size.evaluate(self))?;
                    let label = Label { name: symbol.name.clone(), offset, size: size as u64 };
                    sections[section].labels.push(label);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn alias(&mut self, id: SymbolId, expression: &Expression) -> Result<i64> {
        let name = &self.symbols[id.0].name;
        let wrong = |message| Err(Error::at(expression.position, message));
        match self.aliases.get(&id) {
            Some(Alias::Done(value, reference)) => {
                self.references.extend(reference);
                return value.clone();
            }
            Some(Alias::Open) => return wrong(format!("`{name}` is defined by itself")),
            None if self.chain == MAX_CHAIN => {
                return wrong(format!("unsupported: a chain of more than {MAX_CHAIN} symbols"));
            }
            None => {}
        }
        self.aliases.insert(id, Alias::Open);
        self.chain += 1;
        let earlier = self.references.len();
        let value = expression.evaluate(self);
        self.chain -= 1;
        self.aliases.insert(id, Alias::Done(value.clone(), self.references.get(earlier).copied()));
        value
    }

    /// The value of `expression` in the bytes at `place`.
    fn value_at(&mut self, place: u64, expression: &Expression) -> Result<i64> {
        self.place = place;
        self.references.clear();
        expression.evaluate(self)
    }

    fn apply(
        &mut self,
        fixup: Fixup,
        functions: &mut [Function],
        sections: &mut [Section],
    ) -> Result<()> {
        match fixup {
            Fixup::Operand { function, instruction, pending } => {
                let function = &mut functions[function];
                let instruction = &mut function.instructions[instruction];
                let bare = pending.expression.as_symbol().map(|id| &self.symbols[id.0]);
                let term = match bare {
                    // Such as the `mrt0` of an export.
                    Some(Symbol { name, definition: Definition::None, .. })
                        if !instruction.is_branch() =>
                    {
                        Term::Word(name.clone())
                    }
                    Some(Symbol { name, definition: Definition::None, .. }) => {
                        return Err(undefined(name, pending.expression.position));
                    }
                    // A literal lies behind the instruction's first dword.
                    _ => {
                        let value = self.value_at(instruction.address + 4, &pending.expression)?;
                        function.references.get_or_insert_default().append(&mut self.references);
                        Term::Literal(value)
                    }
                };
                let second = instruction.dual.iter_mut().flat_map(|dual| &mut dual.operands);
                let mut operands = instruction.operands.iter_mut().chain(second);
                if let Some(operand) = operands.nth(pending.operand) {
                    operand.term = term;
                }
            }
            Fixup::Data { section, offset, size, expression } => {
                let section = &mut sections[section];
                let value = self.value_at(section.address + offset, &expression)?;
                section.patch(offset, &value.to_le_bytes()[..size]);
                self.references.iter().for_each(|&address| section.refer(offset, address));
            }
        }
        Ok(())
    }

    fn kernel(&mut self, text: &DescriptorText) -> Result<Kernel> {
        let Symbol { name, definition, .. } = &self.symbols[text.kernel.0];
        let &Definition::Code(entry) = definition else {
            return Err(Error::at(text.position, format!("the code has no label `{name}`")));
        };
        let mut descriptor = Descriptor::default();
        for (setting, expression) in &text.settings {
            let value = self.value_at(0, expression)?;
            let wrong = |message| Err(Error::at(expression.position, message));
            let mut symbols = expression.symbols().map(|id| &self.symbols[id.0]);
            match u32::try_from(value) {
                Ok(value) if value <= setting.limit() => descriptor.set(*setting, value),
                _ if let Some(symbol) =
                    symbols.find(|symbol| matches!(symbol.definition, Definition::None)) =>
                {
                    return Err(undefined(&symbol.name, expression.position));
                }
                _ => return wrong(format!("{value} is not between 0 and {}", setting.limit())),
            }
        }
        Ok(Kernel { name: name.clone(), entry, descriptor, metadata: None })
    }
}

fn undefined(name: &str, at: Position) -> Error {
    Error::at(at, format!("`{name}` is not defined"))
}

impl Scope for Linker<'_> {
    fn symbol(&mut self, id: SymbolId, relocation: Relocation, at: Position) -> Result<i64> {
        let Symbol { name, definition, .. } = &self.symbols[id.0];
        let mut value = match definition {
            &Definition::Number(value) => value as u64,
            Definition::Alias(expression) => self.alias(id, expression)? as u64,
            &Definition::Code(address) => address,
            &Definition::Data { section, offset } => self.section_addresses[section] + offset,
            Definition::None if name.starts_with(".L") => return Err(undefined(name, at)),
            Definition::None => {
                let address = function_address(name);
                self.externals.insert(External { address, name: name.clone() });
                address
            }
        };
        if !matches!(definition, Definition::Number(_) | Definition::Alias(_)) {
            self.references.push(value);
        }
        if relocation == Relocation::Table {
            value = self.table.entry_of(value);
            self.references.push(value);
        }
        let origin = if relocation == Relocation::Absolute { 0 } else { self.place };
        Ok(value.wrapping_sub(origin) as i64)
    }

    fn processor(&self) -> Option<&'static Processor> {
        self.processor
    }
}
