//! A linked program: functions, variables and kernels.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use amdsim_gcn::{CodeObject, Processor};
use amdsim_ir::{FuncId, InstId, LineIndex, Position};

use crate::address::function_address;
use crate::config::Config;
use crate::descriptor::Descriptor;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::metadata::KernelMetadata;
use crate::section::Variable;
use crate::{Error, object, text};

/// Machine code, with every symbol given an address.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly {
    /// The processor that the file names.
    pub processor: Option<&'static Processor>,
    #[doc(hidden)]
    pub code_object: CodeObject,
    /// By rising address.
    #[doc(hidden)]
    pub functions: Vec<Function>,
    /// By rising address.
    #[doc(hidden)]
    pub variables: Vec<Variable>,
    /// By rising address.
    #[doc(hidden)]
    pub externals: Vec<External>,
    /// In the order of the file.
    #[doc(hidden)]
    pub kernels: Vec<Kernel>,
    /// The text that positions refer to.
    pub(crate) text: String,
    pub(crate) index: Index,
}

/// What makes searches in an [`Assembly`] quick. Each part is built at its first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    lines: LineIndex,
    kernels: OnceLock<HashMap<String, usize>>,
    functions: OnceLock<HashMap<String, usize>>,
}

/// The position of the first of `entries` with each name.
fn by_name<T>(entries: &[T], name: fn(&T) -> &str) -> HashMap<String, usize> {
    entries.iter().enumerate().rev().map(|(at, entry)| (name(entry).to_owned(), at)).collect()
}

/// The instructions from one symbol to the next.
#[derive(Clone, Debug)]
pub struct Function {
    /// The symbol.
    pub name: String,
    /// Its address.
    pub address: u64,
    /// Where its label stands.
    pub position: Position,
    /// By rising address.
    pub instructions: Vec<Instruction>,
    /// Present in code for a triple with no OS.
    pub config: Option<Config>,
    /// The addresses of the symbols that they name; absent if linking has hidden that.
    pub(crate) references: Option<Vec<u64>>,
}

impl Function {
    /// The address behind its last instruction.
    pub fn end(&self) -> u64 {
        self.instructions.last().map_or(self.address, |last| last.address + u64::from(last.size))
    }
}

/// A symbol that is used and not defined.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct External {
    /// The address that stands for it.
    pub address: u64,
    /// Its name.
    pub name: String,
}

/// A function that can be launched.
#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    /// Its name.
    pub name: String,
    /// The address of its first instruction.
    pub entry: u64,
    /// How its waves start.
    pub descriptor: Descriptor,
    /// Its arguments and limits, if the file has metadata.
    pub metadata: Option<KernelMetadata>,
}

/// What a kernel can get at, as indices into the lists of its [`Assembly`].
#[derive(Debug, Default)]
pub struct Reach {
    /// Its functions, its own among them.
    pub functions: BTreeSet<usize>,
    /// Its variables.
    pub variables: BTreeSet<usize>,
    /// Its undefined symbols.
    pub externals: BTreeSet<usize>,
}

impl Assembly {
    /// Reads assembly text.
    pub fn parse(text: &str) -> std::result::Result<Self, Error> {
        text::parse(text)
    }

    /// Reads a code object, linked or not. `disassembly` is what `llvm-objdump -d -z` prints for
    /// it, and is the text that positions refer to.
    pub fn of_code_object(bytes: &[u8], disassembly: &str) -> std::result::Result<Self, Error> {
        object::read(bytes, disassembly)
    }

    /// Whether the kernels of a code object run in waves of 64 lanes. Only its descriptors tell,
    /// and `llvm-objdump` needs to be told.
    #[doc(hidden)]
    pub fn is_wave64(code_object: &[u8]) -> Result<bool> {
        object::is_wave64(code_object)
    }

    /// The names of the kernels, in the order of the file.
    pub fn kernel_names(&self) -> impl Iterator<Item = &str> {
        self.kernels.iter().map(|kernel| kernel.name.as_str())
    }

    /// The line of this number, from 1, without its end.
    #[doc(hidden)]
    pub fn line(&self, number: u32) -> Option<&str> {
        self.index.lines.line(&self.text, number)
    }

    /// The instruction that these numbers name, and its function.
    #[doc(hidden)]
    pub fn instruction(&self, function: FuncId, inst: InstId) -> Option<(&Function, &Instruction)> {
        let function = self.functions.get(function.as_u32() as usize)?;
        Some((function, function.instructions.get(inst.as_u32() as usize)?))
    }

    /// The kernel of this name.
    #[doc(hidden)]
    pub fn kernel(&self, name: &str) -> Option<&Kernel> {
        let all = self.index.kernels.get_or_init(|| by_name(&self.kernels, |it| &it.name));
        self.kernels.get(*all.get(name)?)
    }

    /// The function of this name.
    #[doc(hidden)]
    pub fn function(&self, name: &str) -> Option<&Function> {
        let by_address =
            self.function_at(function_address(name)).map(|index| &self.functions[index]);
        by_address.filter(|function| function.name == name).or_else(|| {
            let all = self.index.functions.get_or_init(|| by_name(&self.functions, |it| &it.name));
            self.functions.get(*all.get(name)?)
        })
    }

    /// The index of the function that `address` lies in.
    #[doc(hidden)]
    pub fn function_at(&self, address: u64) -> Option<usize> {
        let index =
            self.functions.partition_point(|each| each.address <= address).checked_sub(1)?;
        (address <= self.functions[index].end()).then_some(index)
    }

    fn variable_at(&self, address: u64) -> Option<usize> {
        let index =
            self.variables.partition_point(|each| each.address <= address).checked_sub(1)?;
        let variable = &self.variables[index];
        (address <= variable.address + variable.size).then_some(index)
    }

    /// Everything that the code at `entry` names, and all that those name in turn.
    #[doc(hidden)]
    pub fn reach(&self, entry: u64) -> Reach {
        let mut reach = Reach::default();
        let mut pending = vec![entry];
        while let Some(address) = pending.pop() {
            if let Some(index) = self.function_at(address) {
                match &self.functions[index].references {
                    _ if !reach.functions.insert(index) => {}
                    Some(references) => pending.extend(references),
                    None => return self.all_but_other_kernels(entry),
                }
            } else if let Some(index) = self.variable_at(address) {
                if reach.variables.insert(index) {
                    pending.extend(&self.variables[index].references);
                }
            } else {
                let found = self.externals.binary_search_by_key(&address, |each| each.address);
                reach.externals.extend(found.ok());
            }
        }
        reach
    }

    /// Whether the function `name`, and all that it can get at, is the same in `other`.
    #[doc(hidden)]
    pub fn has_same_code(&self, other: &Self, name: &str) -> bool {
        let reach = |code: &Self| code.function(name).map(|function| code.reach(function.address));
        let (Some(own), Some(theirs)) = (reach(self), reach(other)) else { return false };
        let is_same = |(&own, &theirs): (&usize, &usize)| {
            let [own, theirs] = [&self.functions[own], &other.functions[theirs]];
            own.config == theirs.config
                && own
                    .instructions
                    .iter()
                    .map(Instruction::meaning)
                    .eq(theirs.instructions.iter().map(Instruction::meaning))
        };
        self.kernel(name) == other.kernel(name)
            && own.functions.len() == theirs.functions.len()
            && own.functions.iter().zip(&theirs.functions).all(is_same)
            && own
                .variables
                .iter()
                .map(|&at| &self.variables[at])
                .eq(theirs.variables.iter().map(|&at| &other.variables[at]))
    }

    fn all_but_other_kernels(&self, entry: u64) -> Reach {
        let mut functions: BTreeSet<_> = (0..self.functions.len()).collect();
        for other in self.kernels.iter().filter_map(|kernel| self.function_at(kernel.entry)) {
            functions.remove(&other);
        }
        functions.extend(self.function_at(entry));
        Reach {
            functions,
            variables: (0..self.variables.len()).collect(),
            externals: (0..self.externals.len()).collect(),
        }
    }
}
