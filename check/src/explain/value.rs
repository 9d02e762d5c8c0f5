//! Bytes as the numbers that the code took them for.

use amdsim_ir::{FloatKind, Type};
use amdsim_sim::{Memory, Shade, Site};

use crate::float;
use crate::ir_function::IrFunction;

/// How bytes are read.
#[derive(Clone, Copy, Debug)]
pub(super) enum Element {
    /// An integer of this many bytes, at most 8.
    Int(usize),
    Float(FloatKind),
}

impl Element {
    /// What is read where no store tells the type.
    pub(super) const WORD: Self = Self::Int(4);

    /// The element type of what an instruction stores.
    pub(super) fn stored_at(side: &IrFunction<'_>, site: Site) -> Option<Self> {
        let module = side.module();
        let ty = module.type_of(&module.functions[site.function], side.accessed_value(site)?);
        let scalar = module.types.scalar(ty);
        match module.types[scalar] {
            Type::Float(format) if format.bits() <= 64 => Some(Self::Float(format)),
            Type::Int(_) | Type::Ptr(_) => {
                Some(Self::Int(module.alloc_size(scalar).clamp(1, 8) as usize))
            }
            _ => None,
        }
    }

    pub(super) fn len(self) -> usize {
        match self {
            Self::Int(len) => len,
            Self::Float(format) => format.bits() as usize / 8,
        }
    }

    /// The element at `start`: `7`, `1.5 (0x3fc00000)`, `poison`.
    pub(super) fn spell(self, memory: &Memory, start: usize) -> String {
        let len = self.len().min(memory.bytes().len().saturating_sub(start));
        let bits = match float::read(memory.bytes(), start, len) {
            Some(bits) if len > 0 => bits,
            _ => return "nothing".to_owned(),
        };
        let mut undef = 0;
        for index in 0..len {
            match memory.shade(start + index) {
                Shade::Poison(_) => return "poison".to_owned(),
                Shade::Undef(mask) => undef |= u64::from(mask) << (8 * index),
                _ => {}
            }
        }
        let spare = 64 - 8 * len as u32;
        let digits = 2 + 2 * len;
        let signed = (bits << spare) as i64 >> spare;
        match self {
            _ if undef == u64::MAX >> spare => "undef".to_owned(),
            _ if undef != 0 => format!("{:#0digits$x} with bits {undef:#x} undef", bits & !undef),
            Self::Float(FloatKind::Double) if len == 8 => {
                format!("{:?} ({bits:#0digits$x})", f64::from_bits(bits))
            }
            Self::Float(format) if len == self.len() => {
                format!("{:?} ({bits:#0digits$x})", float::decode(format, bits) as f32)
            }
            _ if signed.unsigned_abs() < 1 << 16 => signed.to_string(),
            _ => format!("{signed} ({bits:#0digits$x})"),
        }
    }
}
