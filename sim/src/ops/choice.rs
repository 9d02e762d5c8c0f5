//! Operations that pick among values: `select`, `freeze`, and vector elements by a run-time index.

use super::by_word;
use crate::Cause;
use crate::code::{Instr, Reg};
use crate::lower::{Emitter, Regs};
use crate::machine::Machine;
use crate::memory::Origin;
use crate::wave::{Cell, Mask, Spread, first, lanes, plane_of};

impl Emitter<'_> {
    /// One register of `select`. The arm that is not chosen spreads nothing.
    pub(crate) fn select(&mut self, condition: Reg, if_true: Reg, if_false: Reg) -> Reg {
        if let Some(known) = self.known(condition) {
            return if known != 0 { if_true } else { if_false };
        }
        let out = self.reg(if_true.scalar);
        by_word!(out, W => self.emit(&[out], &[condition, if_true, if_false], #[inline(always)] |m, instr| {
            let &[out, condition, if_true, if_false] = &instr.regs[..4].try_into().expect("four registers");
            let (regs, exec) = (&mut m.wave.regs, m.wave.exec);
            let (a, b) = (*regs.shadow(if_true), *regs.shadow(if_false));
            if regs.shadow(condition).is_uniform {
                regs.copy(out, if regs.bits(condition, 0) != 0 { if_true } else { if_false }, exec);
            } else if (a.unclean() | b.unclean()) & exec == 0 && a.origin == b.origin && a.origin != Origin::MIXED {
                let (test, x, y) = (regs.plane::<u32>(condition), regs.plane::<W>(if_true), regs.plane::<W>(if_false));
                let result = plane_of(|lane| {
                    let (x, y) = (x[lane], y[lane]);
                    if test[lane] != 0 { x } else { y }
                });
                regs.write(out, &result);
                regs.shadow_mut(out).origin = a.origin;
            } else {
                regs.copy(out, if_false, exec);
                regs.merge(out, if_true, regs.truth(condition) & exec);
            }
            for lane in lanes(regs.shadow(condition).unclean() & exec) {
                m.select_lane(instr, lane);
            }
            Ok(())
        }));
        out
    }

    /// One register of `freeze`.
    pub(crate) fn freeze(&mut self, reg: Reg) -> Reg {
        let out = self.reg(reg.scalar);
        self.emit(
            &[out],
            &[reg],
            #[inline(always)]
            |m, instr| {
                let out = instr.regs[0];
                m.wave.regs.copy(out, instr.regs[1], m.wave.exec);
                for lane in lanes(m.wave.regs.shadow(out).unclean() & m.wave.exec) {
                    let (cell, mut chosen) = (m.wave.regs.cell(out, lane), m.unspecified(out));
                    // With an even seed any two modules agree; with an odd one, no two freezes do.
                    if m.grid.launch.seed % 2 == 1 {
                        chosen.bits = crate::number::mix([m.grid.launch.seed, instr.site.0.into()]);
                        chosen.bits &= out.scalar.mask();
                    }
                    let open = if cell.poison.is_some() { u64::MAX } else { cell.undef };
                    if open != 0 {
                        m.wave.regs.set(
                            out,
                            lane,
                            Cell { bits: cell.bits & !open | chosen.bits & open, ..chosen },
                        );
                    }
                }
                Ok(())
            },
        );
        out
    }

    /// The index as one register; one that needs more is out of range.
    fn narrow_index(&mut self, index: &[Reg]) -> Reg {
        self.resize(
            index,
            &[index[0].scalar],
            false,
            if index.len() > 1 { amdsim_ir::Flags::NUW } else { amdsim_ir::Flags::empty() },
        )[0]
    }

    /// `extractelement`, from elements of `stride` registers.
    pub(crate) fn extract_element(&mut self, vector: &[Reg], stride: usize, index: &[Reg]) -> Regs {
        let (index, len) = (self.narrow_index(index), vector.len() / stride);
        if let Some(element) =
            self.known(index).and_then(|at| vector.chunks(stride).nth(at as usize))
        {
            return element.into();
        }
        let outs = self.regs(vector[..stride].iter().map(|reg| reg.scalar));
        self.emit_plain(&outs, &[&[index], vector].concat(), move |m, instr| {
            let (outs, index, vector) =
                (&instr.regs[..stride], instr.regs[stride], &instr.regs[stride + 1..]);
            outs.iter()
                .zip(vector)
                .for_each(|(&out, &reg)| m.wave.regs.copy(out, reg, m.wave.exec));
            m.for_each_index(instr, index, len, outs, |m, at, mask| {
                outs.iter()
                    .zip(&vector[at * stride..])
                    .for_each(|(&out, &reg)| m.wave.regs.merge(out, reg, mask));
            });
            Ok(())
        });
        outs
    }

    /// `insertelement`.
    pub(crate) fn insert_element(
        &mut self,
        vector: &[Reg],
        element: &[Reg],
        index: &[Reg],
    ) -> Regs {
        let (index, stride, count) = (self.narrow_index(index), element.len(), vector.len());
        if let Some(at) = self.known(index).filter(|&at| at < (count / stride) as u64) {
            let mut all = Regs::from(vector);
            all[at as usize * stride..][..stride].copy_from_slice(element);
            return all;
        }
        let outs = self.regs(vector.iter().map(|reg| reg.scalar));
        self.emit_plain(&outs, &[vector, element, &[index]].concat(), move |m, instr| {
            let (outs, rest) = instr.regs.split_at(count);
            let (vector, element, index) =
                (&rest[..count], &rest[count..count + stride], rest[count + stride]);
            outs.iter()
                .zip(vector)
                .for_each(|(&out, &reg)| m.wave.regs.copy(out, reg, m.wave.exec));
            m.for_each_index(instr, index, count / stride, outs, |m, at, mask| {
                outs[at * stride..]
                    .iter()
                    .zip(element)
                    .for_each(|(&out, &reg)| m.wave.regs.merge(out, reg, mask));
            });
            Ok(())
        });
        outs
    }
}

impl Machine<'_> {
    /// One lane of a `select` whose condition is more than its bit.
    #[cold]
    fn select_lane(&mut self, instr: &Instr, lane: usize) {
        let [mut cell, condition, a, b] =
            [0, 1, 2, 3].map(|at| self.wave.regs.cell(instr.regs[at], lane));
        if condition.poison.is_some() {
            cell.poison = condition.poison;
        } else if a != b || a.spread != Spread::None {
            let either = a.poison.or(b.poison);
            if condition.undef != 0 {
                cell.undef = a.undef | b.undef | (a.bits ^ b.bits);
                cell.poison = if self.latitude { either } else { a.poison.and(b.poison) };
            }
            cell.spread = match condition.spread.cause() {
                Some(Cause::Float) if a.is_defined() && b.is_defined() => {
                    self.either(instr.regs[0], [a, b])
                }
                Some(cause) => Spread::Any(cause),
                None => Cell::derived(0, 0, [a, b]).spread,
            };
        }
        self.wave.regs.set(instr.regs[0], lane, cell);
    }

    /// Calls `visit` with each index below `len` and the lanes that have it. In the other lanes
    /// `outs` become poison.
    fn for_each_index(
        &mut self,
        instr: &Instr,
        index: Reg,
        len: usize,
        outs: &[Reg],
        visit: impl Fn(&mut Self, usize, Mask),
    ) {
        let shadow = *self.wave.regs.shadow(index);
        let (mut rest, mut poison) = (self.wave.exec, shadow.poison);
        while rest != 0 {
            let at = self.wave.regs.bits(index, first(rest));
            let mask = self.wave.regs.equal_to(index, at) & rest;
            rest &= !mask;
            if at < len as u64 { visit(self, at as usize, mask) } else { poison |= mask }
        }
        for lane in lanes(shadow.vague & self.wave.exec) {
            let chooser = self.wave.regs.cell(index, lane);
            if chooser.bits | chooser.undef >= len as u64 {
                poison |= 1 << lane;
            }
            for &out in outs {
                let cell = self.wave.regs.cell(out, lane);
                let open = Cell::derived(cell.bits, out.scalar.mask(), [chooser, cell]);
                self.wave.regs.set(out, lane, Cell { origin: cell.origin, ..open });
            }
        }
        outs.iter()
            .for_each(|&out| self.wave.regs.add_poison(out, poison & self.wave.exec, instr.site));
    }
}
