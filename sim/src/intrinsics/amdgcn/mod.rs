//! The `llvm.amdgcn` intrinsics, and the sanitizer runtime that AMDGPU passes call.
//!
//! Where the manuals are silent or disagree, a result has a likely value and counts as one that
//! may vary, so that nothing is held against a pass for it.

pub(super) mod asan;
pub(super) mod atomic;
pub(super) mod barrier;
pub(super) mod buffer;
pub(super) mod cluster;
pub(super) mod convert;
pub(super) mod dot;
pub(super) mod dpp;
pub(super) mod float;
pub(super) mod gather;
pub(super) mod hint;
pub(super) mod integer;
pub(super) mod launch;
pub(super) mod mfma;
pub(super) mod permute;
mod products;
pub(super) mod vote;
pub(super) mod wmma;

use crate::code::{Reg, Scalar};
use crate::lower::{CallSite, Emitter};
use crate::wave::{Cell, LANES, Spread, first, lanes};
use crate::{Cause, FaultKind};

impl Emitter<'_> {
    /// An argument that the shape of its row makes a constant.
    fn immediate(&self, call: &CallSite, index: usize) -> u64 {
        self.known(call.arg(index)).unwrap_or(0)
    }

    /// Notes that what follows depends on which work-items share a wave, and in which lanes.
    fn depend_on_packing(&mut self) {
        self.emit_plain(&[], &[], |m, instr| {
            if m.group.is_packing_open {
                m.uncertain(instr.site, Cause::Unspecified);
            }
            Ok(())
        });
    }

    /// A register that depends on nothing but the lane's number.
    fn of_lane(&mut self, scalar: Scalar, value: fn(usize) -> u64) -> Reg {
        self.depend_on_packing();
        let out = self.reg(scalar);
        self.in_prologue(|e| {
            e.emit_plain(&[out], &[], move |m, instr| {
                m.wave.regs.clear(instr.regs[0]);
                for lane in 0..LANES {
                    m.wave.regs.set(instr.regs[0], lane, Cell::exact(value(lane) & scalar.mask()));
                }
                Ok(())
            });
        });
        out
    }

    /// What `reg` holds in the lowest active lane, in every lane.
    fn first_lane(&mut self, reg: Reg) -> Reg {
        self.depend_on_packing();
        let out = self.reg(reg.scalar);
        self.emit_plain(&[out], &[reg], |m, instr| {
            let cell = m.wave.regs.cell(instr.regs[1], first(m.wave.exec));
            m.wave.regs.fill(instr.regs[0], cell);
            Ok(())
        });
        out
    }

    /// An operand on which the active lanes must agree. `role` names it in a message.
    fn scalar_operand(&mut self, reg: Reg, role: &'static str) -> Reg {
        if self.known(reg).is_some() {
            return reg;
        }
        self.emit_plain(&[], &[reg], move |m, instr| {
            let Some((leader, lane)) = m.divergence(instr.regs[0]) else { return Ok(()) };
            let detail =
                format!("{role} must be uniform but differs between lanes {leader} and {lane}");
            m.fault(FaultKind::BadOperand, instr.site, lane, detail)
        });
        self.first_lane(reg)
    }

    /// Lets `out`, a new register, be anything in the lanes whose `ins` pass `is_open`.
    fn open_where(&mut self, out: Reg, ins: &[Reg], is_open: fn(&[Reg], &[Cell]) -> bool) -> Reg {
        self.emit_plain(&[out], ins, move |m, instr| {
            let (out, ins) = (instr.regs[0], &instr.regs[1..]);
            for lane in lanes(if m.latitude { m.wave.exec } else { 0 }) {
                let cell = m.wave.regs.cell(out, lane);
                if cell.is_defined() && is_open(ins, &m.cells(ins, lane)) {
                    let spread = Spread::Any(Cause::Unspecified);
                    m.wave.regs.set(out, lane, Cell { spread, ..cell });
                }
            }
            Ok(())
        });
        out
    }
}
