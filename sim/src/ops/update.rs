//! What shadows do in a read-modify-write.
//!
//! LLVM widens a narrow atomic to its dword, whose other bytes may be undef. So undef stays in its
//! own bits where the operation allows, and `cmpxchg` compares what memory happens to hold.

use amdsim_gcn::{DenormalMode, DenormalModes};
use amdsim_ir::RmwOp;

use super::apply_rmw;
use crate::Cause;
use crate::code::{Reg, Scalar};
use crate::lower::Emitter;
use crate::machine::Machine;
use crate::number::float::{is_denormal, to_f64};
use crate::wave::{Cell, Spread, lanes};

impl Machine<'_> {
    /// What memory holds after `op`, in a function with these denormal `modes`.
    pub(super) fn updated(
        &mut self,
        op: RmwOp,
        scalar: Scalar,
        [old, operand]: [Cell; 2],
        modes: DenormalModes,
    ) -> Cell {
        let bits = apply_rmw(op, scalar, old.bits, operand.bits);
        let plain =
            |cell| scalar.format().map_or(cell, |format| self.without_payload(format, cell));
        let mut new = Cell::derived(bits, scalar.mask(), [old, operand].map(plain));
        let is_bitwise = matches!(op, RmwOp::And | RmwOp::Or | RmwOp::Xor | RmwOp::Nand);
        if new.undef != 0 && (is_bitwise || !self.latitude) {
            let ends = |cell: Cell| [cell.bits & !cell.undef, cell.bits | cell.undef];
            let others = ends(old).map(|a| ends(operand).map(|b| apply_rmw(op, scalar, a, b)));
            new.undef = others.as_flattened().iter().fold(0, |undef, other| undef | other ^ bits);
        }
        if let Some(format) = scalar.format().filter(|_| self.latitude) {
            // An expansion into a loop flushes as the function does, and the hardware may not.
            let may_flush = modes.for_kind(format) != DenormalMode::default()
                && [old.bits, operand.bits, bits].iter().any(|&each| is_denormal(format, each));
            let [a, b, result] = [old.bits, operand.bits, bits].map(|each| to_f64(format, each));
            let is_tie =
                matches!(op, RmwOp::FMin | RmwOp::FMax) && a == b && old.bits != operand.bits;
            if may_flush || is_tie {
                new.spread = Spread::Any(Cause::Float);
            } else if result.is_nan() && new.spread == Spread::None {
                new.spread = self.any_nan(format);
            }
        }
        new
    }

    /// `cell` with its undef bits taken as they happen to be.
    pub(super) fn settled(&self, cell: Cell) -> Cell {
        match cell.undef {
            0 => cell,
            _ => Cell { poison: cell.poison, ..self.varying(cell.bits, Cause::Unspecified) },
        }
    }
}

impl Emitter<'_> {
    /// The bits of `reg` that `cmpxchg` compares.
    pub(super) fn compared(&mut self, reg: Reg) -> Reg {
        let out =
            self.reg(if reg.scalar.is_pointer() { reg.scalar } else { Scalar::int(reg.bits()) });
        self.emit_plain(&[out], &[reg], |m, instr| {
            let out = instr.regs[0];
            m.wave.regs.copy(out, instr.regs[1], m.wave.exec);
            for lane in lanes(m.wave.regs.shadow(out).vague & m.wave.exec) {
                let cell = m.settled(m.wave.regs.cell(out, lane));
                m.wave.regs.set(out, lane, cell);
            }
            Ok(())
        });
        out
    }
}
