//! The factors of gfx950's `f8f6f4` matrix instructions: blocks of narrow floats, each with a scale.

use crate::emit::Lowered;
use crate::front::asm::builder::Builder;
use crate::front::asm::value::{Dword, Type};
use crate::machine::wave::hardware::Hardware;
use crate::number::microscale::{Narrow, UNIT_SCALE, packed_element, power};

/// The bit at which the scale starts in a constant or an SGPR. The hardware takes those for a `float`.
const EXPONENT: u32 = 23;

/// How one operand's registers become factors.
pub(super) struct Blocks {
    pub(super) format: Narrow,
    /// The rows of the matrix.
    side: usize,
    /// The dword that has the scale, and the bit at which that starts.
    scale: (Dword, u32),
}

impl Blocks {
    /// Those of the first factor, or of the second if `at` is 1.
    pub(super) fn read(b: &mut Builder, at: usize, side: usize) -> Lowered<Self> {
        let modifier = ["cbsz", "blgp"][at];
        let Some(format) = Narrow::from_repr(b.number(modifier)?.unwrap_or(0) as usize) else {
            return b.refuse(&format!("with this {modifier}"));
        };
        if !b.instruction.mnemonic.contains("_scale_") {
            return Ok(Self { format, side, scale: (Dword::Constant(UNIT_SCALE.into()), 0) });
        }
        let byte = u32::from(b.bits("op_sel", false)?[at])
            + 2 * u32::from(b.bits("op_sel_hi", false)?[at]);
        let dword = b.source(4 + at, Type::F32)?;
        let first = if dword.is_vector() { 8 * byte } else { EXPONENT };
        Ok(Self { format, side, scale: (dword.low(), first) })
    }

    /// The factor at `index` of the block whose scale `lane` holds, times that scale.
    pub(super) fn at(
        &self,
        hardware: &Hardware,
        dwords: &[Dword],
        lane: usize,
        index: usize,
    ) -> f64 {
        let (holder, index) = self.format.holder(self.side, lane, index);
        let code =
            packed_element(|at| dwords[at].lane(hardware, holder), self.format.bits(), index);
        let (scale, first) = self.scale;
        self.format.value(code as u8) * power((scale.lane(hardware, lane) >> first) as u8)
    }
}
