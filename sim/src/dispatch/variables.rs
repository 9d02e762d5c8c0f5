//! The module's variables: where they lie, and what they hold at the start.

use amdsim_gcn::LdsLayout;
use amdsim_ir::{
    AddrSpace, BinaryOp, CastOp, ConstId, Constant, Global, GlobalId, Module, Op, Symbol, Type,
    TypeId, Value,
};

use super::{Grid, Run, function_address};
use crate::LaunchError;
use crate::code::SiteId;
use crate::memory::{Byte, Device, Name, Origin, Storage};
use crate::number::{low_bits, mix, mix_name, signed};
use crate::ops::cast_address;
use crate::wave::Cell;

/// The most bytes of all the variables that one kernel reaches.
const MAX_BYTES: u64 = 256 << 20;
/// The bytes of an array that is declared with no size.
const UNSIZED_BYTES: u64 = 64 << 10;
/// The longest chain of aliases and expressions in an initializer.
const MAX_DEPTH: usize = 64;

/// The alignment that LLVM counts on in a variable. With none stated, a definition has the preferred
/// one: 16 if it is larger than that, and 8 for structures.
pub(super) fn promised_align(module: &Module, global: &Global) -> u64 {
    let element = |ty: &TypeId| match module.types[*ty] {
        Type::Array(element, _) => Some(element),
        _ => None,
    };
    let mut nested = std::iter::successors(Some(global.ty), element);
    let preferred = match global.initializer {
        Some(_) if module.alloc_size(global.ty) > 16 => 16,
        Some(_) if nested.any(|ty| matches!(module.types[ty], Type::Struct(_))) => 8,
        _ => 1,
    };
    global.symbol.align.unwrap_or_else(|| module.abi_align(global.ty).max(preferred))
}

impl Grid<'_> {
    pub(super) fn place_variables(
        &mut self,
        Run { program, launch, .. }: Run,
        device: &mut Device,
    ) -> Result<(), LaunchError> {
        let (module, mut total, mut placed) = (program.module(), 0u64, Vec::new());
        for &id in &program.globals {
            let global = &module.globals[id];
            if !matches!(global.space.0, 0 | 1 | 4 | 6) {
                // The tables of a lowered module also name the LDS of other kernels.
                let address = LdsLayout::absolute_address(module, id).unwrap_or(0);
                self.variables.entry(id).or_insert(Cell::exact(address));
                continue;
            }
            let size = match (module.alloc_size(global.ty), global.initializer) {
                (0, None) => UNSIZED_BYTES,
                (size, _) => size,
            };
            total = total.saturating_add(size);
            if total > MAX_BYTES {
                return Err(LaunchError::Unsupported(format!(
                    "global variables of more than {MAX_BYTES} bytes"
                )));
            }
            let align =
                global.symbol.align.unwrap_or_else(|| promised_align(module, global).max(4));
            let storage = Storage::from(vec![0; size.next_multiple_of(4) as usize]);
            let origin = device.allocate(Name::Variable(id), storage, align);
            let object = &mut device.objects[origin.index()];
            (object.size, object.writable) =
                (size, !global.constant && global.space != AddrSpace::CONSTANT);
            let mask =
                if global.space == AddrSpace::CONSTANT_32BIT { low_bits(32) } else { u64::MAX };
            self.variables.insert(id, Cell { origin, ..Cell::exact(object.base & mask) });
            placed.push((id, origin.index()));
        }

        for (id, index) in placed {
            let (global, storage) = (&module.globals[id], &mut device.storages[index]);
            let name = &global.symbol.name;
            if let Some((_, contents)) = launch.variables.iter().find(|(given, _)| given == name) {
                let bytes = self.bytes_of(contents)?;
                if bytes.len() > storage.bytes.len() {
                    return Err(LaunchError::Arguments(format!(
                        "the {} bytes given for @{name} do not fit it",
                        bytes.len()
                    )));
                }
                storage.write(0, &bytes);
            } else if let Some(initializer) = global.initializer {
                if self.initialize(module, initializer, storage, 0).is_none() {
                    device.objects[index]
                        .make_opaque("a variable whose initializer is not modelled");
                }
            } else {
                let key = mix([launch.seed, mix_name(name)]);
                storage
                    .bytes
                    .iter_mut()
                    .step_by(4)
                    .zip(0..)
                    .for_each(|(byte, at)| *byte = mix([key, at]) as u8 % 8);
            }
        }
        self.initialize_lds(module)
    }

    /// llc refuses an LDS variable with an initializer, but passes take one at its word.
    fn initialize_lds(&mut self, module: &Module) -> Result<(), LaunchError> {
        let mut storage = std::mem::take(&mut self.lds.storage);
        for object in &self.lds.objects {
            let Name::Variable(id) = object.name else { continue };
            let is_stated = |&value: &ConstId| {
                !matches!(module.constants[value], Constant::Undef | Constant::Poison)
            };
            if let Some(initializer) = module.globals[id].initializer.filter(is_stated) {
                storage.write(object.base as usize, &vec![0; object.size as usize]);
                let unknown = || {
                    LaunchError::Unsupported(format!(
                        "the initializer of @{}",
                        module.globals[id].symbol.name
                    ))
                };
                self.initialize(module, initializer, &mut storage, object.base as usize)
                    .ok_or_else(unknown)?;
            }
        }
        self.lds.storage = storage;
        Ok(())
    }

    /// Writes a constant over zeros.
    fn initialize(
        &self,
        module: &Module,
        id: ConstId,
        storage: &mut Storage,
        start: usize,
    ) -> Option<()> {
        let ty = module.constants.type_of(id);
        let size = module.store_size(ty) as usize;
        match &module.constants[id] {
            Constant::Zero => {}
            Constant::Undef => storage.reset(start..start + size),
            Constant::Poison => (start..start + size)
                .for_each(|index| storage.set(index, Byte::poison(SiteId::default()))),
            Constant::Int(bits) | Constant::Float(bits) => {
                let bytes = (0..).flat_map(|limb| bits.word(limb).to_le_bytes());
                storage.write(start, &bytes.take(size).collect::<smallvec::SmallVec<[u8; 16]>>());
            }
            Constant::Bytes(bytes) => storage.write(start, bytes),
            Constant::Aggregate(members) => {
                for (&member, at) in members.iter().zip(0..) {
                    let offset = match module.types[ty] {
                        Type::Array(element, _) => at * module.alloc_size(element),
                        Type::Vector(element, _) => module
                            .size_in_bits(element)
                            .is_multiple_of(8)
                            .then(|| at * module.store_size(element))?,
                        _ => module.field_offset(ty, at)?,
                    };
                    self.initialize(module, member, storage, start + offset as usize)?;
                }
            }
            _ if size <= 8 => storage.write_cell(start, size, self.evaluate(module, id.into(), 0)?),
            _ => return None,
        }
        Some(())
    }

    /// An address or a number that is worked out when the module is loaded.
    fn evaluate(&self, module: &Module, value: Value, depth: usize) -> Option<Cell> {
        let (Value::Const(id), true) = (value, depth < MAX_DEPTH) else { return None };
        let (ty, operand) =
            (module.constants.type_of(id), |value| self.evaluate(module, value, depth + 1));
        let type_of = |value| {
            if let Value::Const(id) = value { Some(module.constants.type_of(id)) } else { None }
        };
        let bits = u32::try_from(module.size_in_bits(ty))
            .ok()
            .filter(|&bits| bits <= 64 && module.types.vector_len(ty).is_none())?;
        let mut cell = match &module.constants[id] {
            Constant::Zero => Cell::default(),
            Constant::Int(bits) => Cell::exact(bits.word(0)),
            &Constant::Symbol(Symbol::Global(global)) => self.address_in_memory(module, global),
            &Constant::Symbol(Symbol::Function(function)) => {
                Cell::exact(function_address(module.functions[function].name()))
            }
            &Constant::Symbol(Symbol::Alias(alias)) => {
                operand(module.aliases[alias].target.into())?
            }
            Constant::Expr(op) => match **op {
                Op::Cast { op: CastOp::AddrSpaceCast, value, .. } => {
                    let (cell, spaces) = (
                        operand(value)?,
                        [module.types.addr_space(type_of(value)?)?, module.types.addr_space(ty)?],
                    );
                    Cell { bits: cast_address(cell.bits, spaces, true)?, ..cell }
                }
                Op::Cast {
                    op:
                        CastOp::PtrToInt
                        | CastOp::IntToPtr
                        | CastOp::BitCast
                        | CastOp::Trunc
                        | CastOp::ZExt,
                    value,
                    ..
                } => operand(value)?,
                Op::Binary { op: BinaryOp::Add, lhs, rhs, .. } => {
                    Cell::exact(operand(lhs)?.bits.wrapping_add(operand(rhs)?.bits))
                }
                Op::Binary { op: BinaryOp::Sub, lhs, rhs, .. } => {
                    Cell::exact(operand(lhs)?.bits.wrapping_sub(operand(rhs)?.bits))
                }
                Op::Gep { source, base, ref indices, .. } => {
                    let (mut cell, mut outer) = (operand(base)?, None);
                    for &index in indices {
                        let at =
                            signed(operand(index)?.bits, module.types.int_bits(type_of(index)?)?)
                                as u64;
                        let field = outer.filter(|&ty| matches!(module.types[ty], Type::Struct(_)));
                        let inner = outer.map_or(Some(source), |ty| {
                            module.types.member(ty, field.map_or(0, |_| at))
                        })?;
                        let offset = field
                            .map_or(Some(at.wrapping_mul(module.alloc_size(inner))), |ty| {
                                module.field_offset(ty, at)
                            })?;
                        (cell.bits, outer) = (cell.bits.wrapping_add(offset), Some(inner));
                    }
                    cell
                }
                _ => return None,
            },
            _ => return None,
        };
        cell.bits &= low_bits(bits);
        Some(cell)
    }

    /// An absolute address is the same in every legal run, so it is kept as plain bits.
    fn address_in_memory(&self, module: &Module, global: GlobalId) -> Cell {
        let cell = self.variable(global);
        if LdsLayout::absolute_address(module, global).is_some() {
            Cell { origin: Origin::NONE, ..cell }
        } else {
            cell
        }
    }
}
