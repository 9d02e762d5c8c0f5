//! Puts the image's variables into memory, with what they hold at the start.

use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::launch::LaunchError;
use crate::machine::code::SiteId;
use crate::machine::image::{Expression, Initializer, Piece, VariableId};
use crate::machine::memory::{Byte, Device, Name, Object, Provenance, Storage};
use crate::machine::wave::Cell;
use crate::number::address::{Null, cast_address};
use crate::number::{low_bits, mix, mix_name, signed};

/// The most bytes of all the variables that one kernel reaches.
const MAX_BYTES: u64 = 256 << 20;

impl Grid<'_> {
    pub(super) fn place_variables(&mut self, device: &mut Device) -> Result<(), LaunchError> {
        let mut total = 0u64;
        let mut placed = Vec::new();
        for (&id, variable) in &self.image.variables {
            let Some(definition) = &variable.definition else {
                // The tables of a lowered module also name the LDS of other kernels.
                let address = variable.absolute_address.unwrap_or(0);
                self.variables.entry(id).or_insert(Cell::exact(address));
                continue;
            };
            total = total.saturating_add(definition.size);
            if total > MAX_BYTES {
                return Err(LaunchError::Unsupported(format!(
                    "global variables of more than {MAX_BYTES} bytes"
                )));
            }
            let storage = Storage::zeros(definition.size.next_multiple_of(4) as usize);
            let name = Name::Variable(id);
            let provenance = match definition.address {
                Some(address) => device.place(Object::fixed(name, address, 0), storage),
                None => device.allocate(name, storage, definition.align),
            };
            let object = &mut device.objects[provenance.index()];
            object.size = definition.size;
            object.writable = definition.is_writable;
            let address = object.base & low_bits(definition.address_bits);
            self.variables.insert(id, Cell { provenance, ..Cell::exact(address) });
            placed.push((&variable.name, definition, provenance.index()));
        }

        // In reverse, so that the first of a name stays.
        let given: FxHashMap<_, _> =
            self.launch.variables.iter().rev().map(|(name, contents)| (name, contents)).collect();
        // An initializer can hold any variable's address, so all are placed first.
        for (name, definition, index) in placed {
            let storage = &mut device.storages[index];
            if let Some(contents) = given.get(name) {
                let bytes = self.bytes_of(contents)?;
                if bytes.len() > storage.bytes.len() {
                    return Err(LaunchError::Arguments(format!(
                        "the {} bytes given for @{name} do not fit it",
                        bytes.len()
                    )));
                }
                storage.write(0, &bytes);
            } else if let Some(initializer) = &definition.initializer {
                if let Err(what) = self.initialize(initializer, storage, 0) {
                    device.objects[index].make_opaque(what);
                }
            } else {
                let key = mix([self.launch.seed, mix_name(name)]);
                storage.live = None;
                for (byte, dword) in storage.bytes.iter_mut().step_by(4).zip(0..) {
                    *byte = mix([key, dword]) as u8 % 8;
                }
            }
        }
        self.initialize_lds()
    }

    /// llc refuses an LDS variable with an initializer, but passes take one at its word.
    fn initialize_lds(&mut self) -> Result<(), LaunchError> {
        let mut storage = std::mem::take(&mut self.lds.storage);
        for variable in &self.image.lds.variables {
            let Some(initializer) = &variable.initializer else { continue };
            let start = variable.address as usize;
            storage.write(start, &vec![0; variable.size as usize]);
            if let Err(what) = self.initialize(initializer, &mut storage, start) {
                let name = &self.image.variables[&variable.id].name;
                return Err(LaunchError::Unsupported(format!("@{name}, {what}")));
            }
        }
        self.lds.storage = storage;
        Ok(())
    }

    /// Writes `initializer` over the zeros at `base`, unless it is not modelled.
    fn initialize(
        &self,
        initializer: &Initializer,
        storage: &mut Storage,
        base: usize,
    ) -> Result<(), &'static str> {
        let pieces = match initializer {
            Initializer::Pieces(pieces) => pieces,
            Initializer::Unsupported(what) => return Err(what),
        };
        for (offset, piece) in pieces {
            let start = base + offset;
            match piece {
                Piece::Bytes(bytes) => storage.write(start, bytes),
                Piece::Undef(size) => storage.reset(start..start + size),
                Piece::Poison(size) => {
                    for index in start..start + size {
                        storage.set(index, Byte::poison(SiteId::default()));
                    }
                }
                Piece::Relocation(size, expression) => {
                    let cell = self.evaluate(expression).ok_or(Initializer::NOT_MODELLED)?;
                    storage.write_cell(start, *size, cell);
                }
            }
        }
        Ok(())
    }

    fn evaluate(&self, expression: &Expression) -> Option<Cell> {
        let bits_of = |operand| self.evaluate(operand).map(|cell| cell.bits);
        Some(match expression {
            Expression::Number(bits) => Cell::exact(*bits),
            Expression::Address(id) => self.address_in_memory(*id),
            Expression::Truncate(operand, width) => {
                let cell = self.evaluate(operand)?;
                Cell { bits: cell.bits & low_bits(*width), ..cell }
            }
            Expression::Cast(operand, spaces) => {
                let cell = self.evaluate(operand)?;
                Cell { bits: cast_address(cell.bits, *spaces, Null::Possible)?, ..cell }
            }
            Expression::Sum(a, b) => Cell::exact(bits_of(a)?.wrapping_add(bits_of(b)?)),
            Expression::Difference(a, b) => Cell::exact(bits_of(a)?.wrapping_sub(bits_of(b)?)),
            Expression::Element { base, index, index_bits, stride } => {
                let cell = self.evaluate(base)?;
                let index = signed(bits_of(index)?, *index_bits) as u64;
                Cell { bits: cell.bits.wrapping_add(index.wrapping_mul(*stride)), ..cell }
            }
        })
    }

    /// An absolute address is the same in every legal run, so it is kept as plain bits.
    fn address_in_memory(&self, id: VariableId) -> Cell {
        let cell = self.variable(id);
        match self.image.variables.get(&id).and_then(|variable| variable.absolute_address) {
            Some(_) => Cell { provenance: Provenance::NONE, ..cell },
            None => cell,
        }
    }
}
