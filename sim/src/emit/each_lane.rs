//! Instructions that take the active lanes one by one, whatever the number and the types of their operands.

use super::emitter::Emitter;
use super::shadows::{Dependence, propagate_shadows};
use crate::emit::Regs;
use crate::machine::access::Cells;
use crate::machine::code::{Instr, Reg, by_word};
use crate::machine::wave::{Cell, LANES, Latitude, Mask, Registers, all_if, lanes, plane_of};
use crate::machine::{Machine, Step};
use crate::number::{Scalar, Word};
use crate::outcome::Cause;

/// An operation on a table that has a row of operands for each of the results that it fills in. It
/// returns a bit for each row whose result is poison.
type OnRows = Box<dyn Fn(&[u64], &mut [u64]) -> u64 + Send + Sync>;

/// Fills `table` with the bits of `ins`, as a row for each lane of `mask`.
#[inline(always)]
fn fill_rows(table: &mut [u64], regs: &Registers, ins: &[Reg], mask: Mask) {
    for (column, &reg) in ins.iter().enumerate() {
        let cells = table[column..].iter_mut().step_by(ins.len());
        by_word!(reg, W => {
            let plane = regs.plane::<W>(reg);
            if mask == Mask::MAX {
                cells.zip(plane).for_each(|(cell, word)| *cell = word.get());
            } else {
                cells.zip(lanes(mask)).for_each(|(cell, lane)| *cell = plane[lane].get());
            }
        });
    }
}

/// Gives the lanes of `mask` their `results`, in order.
#[inline(always)]
fn write_results(regs: &mut Registers, out: Reg, mask: Mask, results: &[u64; LANES]) {
    let mut spread = [0; LANES];
    let plane = if mask == Mask::MAX {
        results
    } else {
        lanes(mask).zip(results).for_each(|(lane, &result)| spread[lane] = result);
        &spread
    };
    by_word!(out, W => regs.write(out, &plane_of(|lane| W::of(plane[lane]))));
}

impl Emitter<'_> {
    /// Applies `value` to the active lanes one by one; `None` is poison. It is for operands of
    /// mixed words, of which there is at least one, and for arithmetic that does not vectorise.
    pub(crate) fn map_bits(
        &mut self,
        scalar: Scalar,
        ins: &[Reg],
        dependence: Dependence,
        value: impl Fn(&[u64]) -> Option<u64> + Send + Sync + 'static,
    ) -> Reg {
        let (simd, mask, count) = (self.simd(), scalar.mask(), ins.len());
        let on_rows = move |table: &[u64], results: &mut [u64]| {
            simd.apply(
                results,
                #[inline(always)]
                |results| {
                    let mut poison = 0;
                    let rows = results.iter_mut().zip(table.chunks_exact(count));
                    for (at, (result, row)) in rows.enumerate() {
                        match value(row) {
                            Some(bits) => *result = bits & mask,
                            None => poison |= 1 << at,
                        }
                    }
                    poison
                },
            )
        };
        self.map_rows(scalar, ins, dependence, Box::new(on_rows))
    }

    fn map_rows(
        &mut self,
        scalar: Scalar,
        ins: &[Reg],
        dependence: Dependence,
        on_rows: OnRows,
    ) -> Reg {
        let out = self.reg(scalar);
        let is_sensitive = dependence.is_sensitive(ins);
        self.emit(
            &[out],
            ins,
            #[inline(always)]
            move |m, instr| {
                let regs = &mut m.wave.regs;
                let (out, ins) = (instr.regs[0], &instr.regs[1..]);
                let is_uniform = ins.iter().all(|&reg| regs.shadow(reg).is_uniform);
                let mask = if is_uniform { 1 } else { m.wave.exec };
                let mut results = [0; LANES];
                let rows = mask.count_ones() as usize;
                let table = &mut m.operand_table;
                table.resize(table.len().max(LANES * ins.len()), 0);
                fill_rows(table, regs, ins, mask);
                let poison = on_rows(table, &mut results[..rows]);
                let mut made = 0;
                if is_uniform {
                    made = all_if(poison != 0);
                    regs.broadcast(out, results[0]);
                } else {
                    write_results(regs, out, mask, &results);
                    if poison != 0 {
                        for (row, lane) in lanes(mask).enumerate() {
                            made |= (poison >> row & 1) << lane;
                        }
                    }
                }
                let unclean = ins.iter().fold(made, |all, &reg| all | regs.shadow(reg).unclean());
                if unclean & m.wave.exec != 0 || is_sensitive && m.tracks_latitude {
                    let eval = |row: &[u64]| {
                        let mut result = [0];
                        let poison = on_rows(row, &mut result);
                        (result[0], poison != 0)
                    };
                    propagate_shadows(m, instr, &dependence, made, &eval);
                }
                Ok(())
            },
        );
        out
    }

    /// Runs `each` for the active lanes in rising order. It gets the lane and its operands with
    /// their shadows, and gives one cell for each of `scalars`.
    pub(crate) fn map_cells(
        &mut self,
        scalars: &[Scalar],
        ins: &[Reg],
        each: impl Fn(&mut Machine, &Instr, usize, &[Cell]) -> Step<Cells> + Send + Sync + 'static,
    ) -> Regs {
        let outs = self.regs(scalars.iter().copied());
        let count = scalars.len();
        self.emit_plain(&outs, ins, move |m, instr| {
            let (outs, ins) = instr.regs.split_at(count);
            outs.iter().for_each(|&out| m.wave.regs.clear(out));
            m.record.lane_work += u64::from(m.wave.exec.count_ones());
            for lane in lanes(m.wave.exec) {
                let results = each(m, instr, lane, &m.cells(ins, lane))?;
                m.set_cells(outs, lane, &results);
            }
            Ok(())
        });
        outs
    }

    /// Lets `out`, a new register, be anything in the lanes whose `ins` pass `is_unspecified`.
    pub(crate) fn unspecified_where(
        &mut self,
        out: Reg,
        ins: &[Reg],
        is_unspecified: fn(&[Reg], &[Cell]) -> bool,
    ) -> Reg {
        self.emit_plain(&[out], ins, move |m, instr| {
            let out = instr.regs[0];
            let ins = &instr.regs[1..];
            if !m.tracks_latitude {
                return Ok(());
            }
            for lane in lanes(m.wave.exec) {
                let cell = m.wave.regs.cell(out, lane);
                if cell.is_defined() && is_unspecified(ins, &m.cells(ins, lane)) {
                    let latitude = Latitude::Any(Cause::Unspecified);
                    m.wave.regs.set(out, lane, Cell { latitude, ..cell });
                }
            }
            Ok(())
        });
        out
    }
}
