//! Reads a code object. The `object` crate gives its sections, symbols and relocations, and
//! `llvm-objdump` its instructions, as text.

mod disassembly;
mod relocation;

use std::collections::{BTreeMap, BTreeSet};

use amdsim_gcn::{CodeObject, Processor};
use object::elf;
use object::read::elf::{ElfFile64, ElfSymbol64, FileHeader, SectionHeader};
use object::{LittleEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, SectionKind};

use crate::address::{Addresses, IMAGE, MAX_DATA_BYTES, function_address};
use crate::assembly::{Assembly, External, Kernel};
use crate::descriptor::{self, Descriptor, Setting};
use crate::error::{Error, Result};
use crate::metadata::Metadata;
use crate::section::{AddressTable, Label, Section};
use crate::text::processor_of;

/// The type of the note that holds the metadata.
const NT_AMDGPU_METADATA: u32 = 32;

type Elf<'a> = ElfFile64<'a, LittleEndian>;

/// Whether `bytes` are a code object, or some other ELF file, and no text.
pub fn is_code_object(bytes: &[u8]) -> bool {
    bytes.starts_with(&elf::ELFMAG)
}

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Self {
        Self::in_file(format!("the code object is damaged: {error}"))
    }
}

/// A code object that is being loaded.
struct Loader<'a> {
    file: Elf<'a>,
    /// What is added to an address in each loaded section, by the section's index.
    bases: BTreeMap<usize, u64>,
    /// The sections of data, by their addresses.
    data: BTreeMap<u64, Section>,
    /// What relocations put into the literal at each address of the code.
    literals: BTreeMap<u64, u32>,
    table: AddressTable,
    externals: BTreeSet<External>,
}

fn open(bytes: &[u8]) -> Result<Elf<'_>> {
    let file = Elf::parse(bytes)?;
    if file.elf_header().e_machine(LittleEndian) != elf::EM_AMDGPU {
        return Err(Error::in_file(
            "this ELF file is not for an AMD GPU; `llvm-objdump --offloading` extracts the code \
             objects of a host program",
        ));
    }
    Ok(file)
}

fn metadata(file: &Elf) -> Result<Metadata> {
    for section in file.sections() {
        let notes = section.elf_section_header().notes(LittleEndian, file.data())?;
        for note in notes.into_iter().flatten() {
            let note = note?;
            if note.name() == b"AMDGPU" && note.n_type(LittleEndian).0 == NT_AMDGPU_METADATA {
                return rmp_serde::from_slice(note.desc())
                    .map_err(|error| Error::in_file(format!("in the metadata: {error}")));
            }
        }
    }
    Err(Error::in_file("unsupported: a code object with no HSA metadata of version 3 or later"))
}

fn processor(metadata: &Metadata) -> Result<&'static Processor> {
    let named = metadata.target.as_deref().map(processor_of).transpose().map_err(Error::in_file)?;
    named.flatten().ok_or_else(|| {
        Error::in_file("unsupported: a code object that names no processor, as version 3 does not")
    })
}

/// A kernel's name, with the symbol and the bytes of its descriptor.
type Described<'a, 'f> = (&'a str, ElfSymbol64<'a, 'f, LittleEndian>, &'a [u8; descriptor::BYTES]);

fn descriptors<'a, 'f>(file: &'f Elf<'a>) -> Result<Vec<Described<'a, 'f>>> {
    let mut found = Vec::new();
    for symbol in symbols(file) {
        if let (Some(name), Some(index)) =
            (symbol.name()?.strip_suffix(".kd"), symbol.section_index())
            && let Some(bytes) = file
                .section_by_index(index)?
                .data_range(symbol.address(), descriptor::BYTES as u64)?
                .and_then(<[u8]>::first_chunk)
        {
            found.push((name, symbol, bytes));
        }
    }
    Ok(found)
}

/// The symbols, or those that are left once the file is stripped.
fn symbols<'a, 'f>(file: &'f Elf<'a>) -> impl Iterator<Item = ElfSymbol64<'a, 'f, LittleEndian>> {
    if file.symbols().next().is_some() { file.symbols() } else { file.dynamic_symbols() }
}

pub(crate) fn is_wave64(bytes: &[u8]) -> Result<bool> {
    let file = open(bytes)?;
    let processor = processor(&metadata(&file)?)?;
    let descriptors = descriptors(&file)?;
    Ok(descriptors
        .iter()
        .all(|(.., bytes)| !Descriptor::decode(bytes, processor).has(Setting::Wave32)))
}

pub(crate) fn read(bytes: &[u8], text: &str) -> Result<Assembly> {
    let mut loader = Loader::new(open(bytes)?)?;
    let metadata = metadata(&loader.file)?;
    let processor = processor(&metadata)?;
    loader.relocate()?;
    let functions = disassembly::read(text, &loader)?;
    let mut kernels = loader.kernels(processor)?;
    let code_object = match metadata.version[..] {
        [1, ..2] => CodeObject::V4,
        _ => CodeObject::V5,
    };
    metadata.attach(&mut kernels);
    let sections = loader.data.into_values().chain([loader.table.into_section()]);
    Ok(Assembly {
        processor: Some(processor),
        code_object,
        functions,
        variables: sections.flat_map(Section::into_variables).collect(),
        externals: loader.externals.into_iter().collect(),
        kernels,
        text: text.to_owned(),
        index: Default::default(),
    })
}

impl<'a> Loader<'a> {
    /// Gives each section its place. Those of a linked file keep their distances.
    fn new(file: Elf<'a>) -> Result<Self> {
        let is_linked = file.kind() != ObjectKind::Relocatable;
        let mut addresses = Addresses::from(IMAGE + 2 * MAX_DATA_BYTES);
        let mut bases = BTreeMap::new();
        let mut data = BTreeMap::new();
        let mut total = 0u64;
        for section in file.sections() {
            let is_data = matches!(
                section.kind(),
                SectionKind::Data
                    | SectionKind::ReadOnlyData
                    | SectionKind::ReadOnlyString
                    | SectionKind::UninitializedData
            );
            if !is_data && section.kind() != SectionKind::Text {
                continue;
            }
            total = total.saturating_add(section.size());
            if total.max(section.address()) > MAX_DATA_BYTES {
                let limit = MAX_DATA_BYTES >> 30;
                return Err(Error::in_file(format!("unsupported: more than {limit} GiB of data")));
            }
            let base = if is_linked { IMAGE } else { addresses.take(section.size()) };
            bases.insert(section.index().0, base);
            if is_data && section.size() > 0 {
                let name = section.name()?;
                let is_writable = !name.starts_with(".data.rel.ro")
                    && matches!(section.kind(), SectionKind::Data | SectionKind::UninitializedData);
                let mut loaded = Section::new(name, is_writable);
                loaded.push(section.data()?);
                loaded.size = section.size();
                loaded.address = base + section.address();
                data.insert(loaded.address, loaded);
            }
        }
        let mut loader = Self {
            file,
            bases,
            data,
            literals: BTreeMap::new(),
            table: AddressTable::at(addresses.take(0)),
            externals: BTreeSet::new(),
        };
        loader.place_labels()?;
        Ok(loader)
    }

    fn place_labels(&mut self) -> Result<()> {
        for symbol in symbols(&self.file) {
            if let Some(address) = self.defined_address(&symbol)
                && let Some((_, section)) = self.data.range_mut(..=address).next_back()
                && address - section.address < section.size
                && !symbol.name()?.is_empty()
            {
                let offset = address - section.address;
                let name = symbol.name()?.to_owned();
                section.labels.push(Label { name, offset, size: symbol.size() });
            }
        }
        Ok(())
    }

    fn defined_address(&self, symbol: &ElfSymbol64<LittleEndian>) -> Option<u64> {
        Some(self.bases.get(&symbol.section_index()?.0)?.wrapping_add(symbol.address()))
    }

    /// The address of a symbol, and the symbol again if it is not defined.
    fn address(&self, symbol: &ElfSymbol64<LittleEndian>) -> Result<(u64, Option<External>)> {
        if !symbol.is_undefined() {
            return Ok((self.defined_address(symbol).unwrap_or(symbol.address()), None));
        }
        let name = symbol.name()?.to_owned();
        let address = function_address(&name);
        Ok((address, Some(External { address, name })))
    }

    fn kernels(&self, processor: &Processor) -> Result<Vec<Kernel>> {
        let mut kernels = Vec::new();
        for (name, symbol, bytes) in descriptors(&self.file)? {
            let address = self.defined_address(&symbol).unwrap_or_default();
            let place = address.wrapping_add(descriptor::ENTRY_OFFSET);
            let section = self.data.range(..=place).next_back().map(|(_, section)| section);
            let distance = section.and_then(|section| section.quad(place - section.address));
            let distance = distance.ok_or_else(|| {
                Error::in_file(format!("the descriptor of `{name}` is in no section of data"))
            })?;
            kernels.push(Kernel {
                name: name.to_owned(),
                entry: address.wrapping_add(distance),
                descriptor: Descriptor::decode(bytes, processor),
                metadata: None,
            });
        }
        kernels.sort_by_key(|kernel| kernel.entry);
        Ok(kernels)
    }
}
