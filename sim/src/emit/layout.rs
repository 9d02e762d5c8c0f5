//! How a value lies in memory, and how its registers become the parts that are stored.

use super::Regs;
use super::emitter::Emitter;
use crate::machine::code::Reg;
use crate::machine::memory::Part;
use crate::number::{Scalars, limbs};

/// A scalar or vector inside a value.
struct Leaf {
    /// Its registers.
    held: Scalars,
    /// What memory holds. Elements that are not whole bytes are packed into one integer.
    stored: Scalars,
    /// The registers of one element.
    stride: usize,
}

/// How a value lies in memory.
pub(crate) struct Layout {
    /// What is loaded or stored.
    pub(crate) parts: Vec<Part>,
    /// The bytes from the first to the last, padding between them included.
    pub(crate) size: u64,
    leaves: Vec<Leaf>,
}

impl Layout {
    /// `size` bytes that hold nothing yet.
    pub(crate) fn new(size: u64) -> Self {
        Self { parts: Vec::new(), size, leaves: Vec::new() }
    }

    /// Adds a scalar or vector at `offset`, whose elements each take `stride` of the registers `held`.
    pub(crate) fn add(&mut self, mut offset: usize, held: Scalars, stride: usize) {
        let is_packed = held.len() > stride && held.iter().any(|scalar| scalar.bits() % 8 != 0);
        let stored = if is_packed {
            limbs(held.iter().map(|scalar| scalar.bits()).sum())
        } else {
            held.clone()
        };
        for &scalar in &stored {
            self.parts.push(Part { offset, scalar });
            offset += scalar.bytes();
        }
        self.leaves.push(Leaf { held, stored, stride });
    }

    /// Whether each element takes one register.
    pub(super) fn has_narrow_elements(&self) -> bool {
        self.leaves.iter().all(|leaf| leaf.stride == 1)
    }
}

impl Emitter<'_> {
    /// The parts of `layout` that store the value `regs`.
    pub(crate) fn pack(&mut self, layout: &Layout, mut regs: &[Reg]) -> Regs {
        let mut parts = Regs::new();
        for leaf in &layout.leaves {
            let own;
            (own, regs) = regs.split_at(leaf.held.len());
            parts.extend(self.repack(own, &leaf.stored));
        }
        parts
    }

    /// The value that the loaded `parts` of `layout` hold.
    pub(crate) fn unpack(&mut self, layout: &Layout, mut parts: &[Reg]) -> Regs {
        let mut regs = Regs::new();
        for leaf in &layout.leaves {
            let own;
            (own, parts) = parts.split_at(leaf.stored.len());
            regs.extend(self.bitcast(own, &leaf.held, leaf.stride));
        }
        regs
    }
}
