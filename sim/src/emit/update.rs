//! What shadows do in a read-modify-write.
//!
//! LLVM widens a narrow atomic to its dword, whose other bytes may be undef. So undef stays in its
//! own bits where the operation allows, and `cmpxchg` compares what memory happens to hold.

use amdsim_gcn::{DenormalMode, DenormalModes};
use amdsim_ir::{FloatKind, RmwOp};

use super::emitter::Emitter;
use crate::concession::Concession;
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, Latitude, lanes};
use crate::number::Scalar;
use crate::number::float::{is_denormal, rounded, to_f64};
use crate::number::rmw::{apply_rmw, is_float_sum};
use crate::outcome::Cause;

/// What memory holds after `op`, in a function with these denormal `modes`.
pub(crate) fn updated(
    m: &mut Machine,
    op: RmwOp,
    scalar: Scalar,
    [old, operand]: [Cell; 2],
    modes: DenormalModes,
) -> Cell {
    let bits = apply_rmw(op, scalar, old.bits, operand.bits);
    let plain =
        |cell| scalar.format().map_or(cell, |format| m.record.ranges.without_payload(format, cell));
    let mut new = Cell::derived(bits, scalar.mask(), [old, operand].map(plain));
    let is_bitwise = matches!(op, RmwOp::And | RmwOp::Or | RmwOp::Xor | RmwOp::Nand);
    if new.undef != 0 && (is_bitwise || !m.tracks_latitude) {
        let ends = |cell: Cell| [cell.bits & !cell.undef, cell.bits | cell.undef];
        let others = ends(old).map(|a| ends(operand).map(|b| apply_rmw(op, scalar, a, b)));
        new.undef = others.as_flattened().iter().fold(0, |undef, other| undef | other ^ bits);
    }
    if m.tracks_latitude
        && let Some(format) = scalar.format()
    {
        // An expansion into a loop flushes as the function does, and the hardware may not.
        let may_flush = modes.for_kind(format) != DenormalMode::default()
            && [old.bits, operand.bits, bits].iter().any(|&each| is_denormal(format, each));
        let [a, b, result] = [old.bits, operand.bits, bits].map(|each| to_f64(format, each));
        let is_tie = matches!(op, RmwOp::FMin | RmwOp::FMax) && a == b && old.bits != operand.bits;
        // Operands that overflow when summed first turn an infinity in memory into a NaN.
        let may_cancel = is_float_sum(op)
            && a.is_infinite()
            && b.is_finite()
            && rounded(format, work_items(m) * b).is_infinite();
        if may_flush || is_tie || may_cancel {
            new.latitude = Latitude::Any(Cause::Float);
        } else if result.is_nan() && new.latitude == Latitude::None {
            new.latitude = m.record.ranges.any_nan(format);
        } else if is_float_sum(op) && a.is_finite() && b.is_finite() {
            new.latitude = sum_latitude(m, format, [old, operand], result).unwrap_or(new.latitude);
        }
    }
    new
}

fn work_items(m: &Machine) -> f64 {
    m.grid.dispatch.grid.into_iter().map(f64::from).product()
}

/// What a sum may be once the additions of all work-items are reordered and regrouped.
fn sum_latitude(
    m: &mut Machine,
    format: FloatKind,
    terms: [Cell; 2],
    sum: f64,
) -> Option<Latitude> {
    let is_zero = |term: &Cell| to_f64(format, term.bits) == 0.0 && term.latitude == Latitude::None;
    let varies_otherwise =
        |term: &Cell| term.latitude.cause().is_some_and(|cause| cause != Cause::Float);
    if terms.iter().all(is_zero) || terms.iter().any(varies_otherwise) {
        return None;
    }
    let is_alone = work_items(m) == 1.0;
    if is_alone && terms.iter().all(|term| term.latitude == Latitude::None) {
        return None;
    }
    let [old, operand] = terms.map(|term| m.record.ranges.expression(format, term));
    let expression = old.zip(operand).map(|(old, operand)| old.plus(operand));
    let latitude = m.record.ranges.regrouped(format, sum, expression);
    if !is_alone && !m.record.ranges.is_fixed(latitude) {
        m.record.concede(Concession::WaveSum);
    }
    Some(latitude)
}

/// What a float sum held on the way may be no partial sum of any order.
pub(crate) fn regroup(m: &mut Machine, found: &[Reg]) {
    for &reg in found {
        for lane in lanes(m.wave.regs.shadow(reg).indefinite & m.wave.exec) {
            let cell = m.wave.regs.cell(reg, lane);
            if cell.latitude == Latitude::Any(Cause::Order) {
                m.wave.regs.set(reg, lane, Cell { latitude: Latitude::Any(Cause::Float), ..cell });
            }
        }
    }
}

impl Emitter<'_> {
    /// The bits of `reg` that `cmpxchg` compares.
    pub(crate) fn compared(&mut self, reg: Reg) -> Reg {
        let out =
            self.reg(if reg.scalar.is_pointer() { reg.scalar } else { Scalar::int(reg.bits()) });
        self.emit_plain(&[out], &[reg], |m, instr| {
            let out = instr.regs[0];
            m.wave.regs.copy(out, instr.regs[1], m.wave.exec);
            for lane in lanes(m.wave.regs.shadow(out).indefinite & m.wave.exec) {
                let cell = m.concretised(m.wave.regs.cell(out, lane));
                m.wave.regs.set(out, lane, cell);
            }
            Ok(())
        });
        out
    }
}
