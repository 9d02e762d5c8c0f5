//! Operations that pick among values: `select`, `freeze`, and vector elements by a run-time index.

use amdsim_ir::Flags;

use super::emitter::Emitter;
use crate::emit::Regs;
use crate::machine::Machine;
use crate::machine::code::{Instr, Reg, by_word};
use crate::machine::memory::Provenance;
use crate::machine::wave::{Cell, Latitude, first, lanes, plane_of};
use crate::number::Signedness;
use crate::outcome::Cause;

impl Emitter<'_> {
    /// One register of `select`. The arm that is not chosen spreads nothing.
    pub(crate) fn select(&mut self, condition: Reg, if_true: Reg, if_false: Reg) -> Reg {
        if let Some(known) = self.known(condition) {
            return if known != 0 { if_true } else { if_false };
        }
        let out = self.reg(if_true.scalar);
        by_word!(
            out,
            W => self.emit(
                &[out],
                &[condition, if_true, if_false],
                #[inline(always)]
                |m, instr| {
                    let &[out, condition, if_true, if_false] =
                        &instr.regs[..4].try_into().expect("four registers");
                    let regs = &mut m.wave.regs;
                    let exec = m.wave.exec;
                    let a = *regs.shadow(if_true);
                    let b = *regs.shadow(if_false);
                    if regs.shadow(condition).is_uniform {
                        regs.copy(
                            out,
                            if regs.bits(condition, 0) != 0 { if_true } else { if_false },
                            exec,
                        );
                    } else if (a.unclean() | b.unclean()) & exec == 0
                        && a.provenance == b.provenance
                        && a.provenance != Provenance::MIXED
                    {
                        let test = regs.plane::<u32>(condition);
                        let x = regs.plane::<W>(if_true);
                        let y = regs.plane::<W>(if_false);
                        let result = plane_of(|lane| {
                            let x = x[lane];
                            let y = y[lane];
                            if test[lane] != 0 { x } else { y }
                        });
                        regs.write(out, &result);
                        regs.shadow_mut(out).provenance = a.provenance;
                    } else {
                        regs.copy(out, if_false, exec);
                        regs.merge(out, if_true, regs.truth(condition) & exec);
                    }
                    for lane in lanes(regs.shadow(condition).unclean() & exec) {
                        select_lane(m, instr, lane);
                    }
                    Ok(())
                }
            )
        );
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
                    let cell = m.wave.regs.cell(out, lane);
                    let mut chosen = m.unspecified(out);
                    // With an even seed any two modules agree; with an odd one, no two freezes do.
                    if m.grid.launch.seed % 2 == 1 {
                        chosen.bits = crate::number::mix([m.grid.launch.seed, instr.site.0.into()]);
                        chosen.bits &= out.scalar.mask();
                    }
                    let undefined = if cell.poison.is_some() { u64::MAX } else { cell.undef };
                    if undefined != 0 {
                        m.wave.regs.set(
                            out,
                            lane,
                            Cell {
                                bits: cell.bits & !undefined | chosen.bits & undefined,
                                ..chosen
                            },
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
        let flags = if index.len() > 1 { Flags::NUW } else { Flags::empty() };
        self.resize(index, &[index[0].scalar], Signedness::Unsigned, flags)[0]
    }

    /// `extractelement`, from elements of `stride` registers.
    pub(crate) fn extract_element(&mut self, vector: &[Reg], stride: usize, index: &[Reg]) -> Regs {
        let index = self.narrow_index(index);
        let len = vector.len() / stride;
        if let Some(element) =
            self.known(index).and_then(|at| vector.chunks(stride).nth(at as usize))
        {
            return element.into();
        }
        let outs = self.regs(vector[..stride].iter().map(|reg| reg.scalar));
        self.emit(
            &outs,
            &[&[index], vector].concat(),
            #[inline(always)]
            move |m, instr| {
                let outs = &instr.regs[..stride];
                let index = instr.regs[stride];
                let vector = &instr.regs[stride + 1..];
                for (&out, &reg) in outs.iter().zip(vector) {
                    m.wave.regs.copy(out, reg, m.wave.exec);
                }
                move_by_index(m, instr, index, len, outs, |at| (outs, &vector[at * stride..]));
                Ok(())
            },
        );
        outs
    }

    /// `insertelement`.
    pub(crate) fn insert_element(
        &mut self,
        vector: &[Reg],
        element: &[Reg],
        index: &[Reg],
    ) -> Regs {
        let index = self.narrow_index(index);
        let stride = element.len();
        let count = vector.len();
        if let Some(at) = self.known(index).filter(|&at| at < (count / stride) as u64) {
            let mut all = Regs::from(vector);
            all[at as usize * stride..][..stride].copy_from_slice(element);
            return all;
        }
        let outs = self.regs(vector.iter().map(|reg| reg.scalar));
        self.emit(
            &outs,
            &[vector, element, &[index]].concat(),
            #[inline(always)]
            move |m, instr| {
                let (outs, rest) = instr.regs.split_at(count);
                let vector = &rest[..count];
                let element = &rest[count..count + stride];
                let index = rest[count + stride];
                for (&out, &reg) in outs.iter().zip(vector) {
                    m.wave.regs.copy(out, reg, m.wave.exec);
                }
                move_by_index(m, instr, index, count / stride, outs, |at| {
                    (&outs[at * stride..], element)
                });
                Ok(())
            },
        );
        outs
    }
}

/// One lane of a `select` whose condition is more than its bit.
#[cold]
fn select_lane(m: &mut Machine, instr: &Instr, lane: usize) {
    let [mut cell, condition, a, b] = [0, 1, 2, 3].map(|at| m.wave.regs.cell(instr.regs[at], lane));
    if condition.poison.is_some() {
        cell.poison = condition.poison;
    } else if a != b || a.latitude != Latitude::None {
        let either = a.poison.or(b.poison);
        if condition.undef != 0 {
            cell.undef = a.undef | b.undef | (a.bits ^ b.bits);
            cell.poison = if m.tracks_latitude { either } else { a.poison.and(b.poison) };
        }
        cell.latitude = match condition.latitude.cause() {
            Some(Cause::Float) if a.is_defined() && b.is_defined() => {
                m.record.ranges.either(instr.regs[0].scalar, [a, b])
            }
            Some(cause) => Latitude::Any(cause),
            None => Cell::derived(0, 0, [a, b]).latitude,
        };
    }
    m.wave.regs.set(instr.regs[0], lane, cell);
}

/// In each lane, copies the registers that `moves` gives for its index: to the first list, from the
/// second. Where the index is not below `len`, `outs` become poison.
#[inline(always)]
fn move_by_index<'a>(
    m: &mut Machine,
    instr: &Instr,
    index: Reg,
    len: usize,
    outs: &[Reg],
    moves: impl Fn(usize) -> (&'a [Reg], &'a [Reg]),
) {
    /// Once an index has fewer lanes than this, the rest are quicker to take one by one.
    const MANY_LANES: u32 = 8;
    let regs = &mut m.wave.regs;
    let shadow = *regs.shadow(index);
    let mut rest = m.wave.exec;
    let mut poison = shadow.poison;
    let mut is_shared = true;
    while rest != 0 {
        let lane = first(rest);
        let at = regs.bits(index, lane);
        let mask = if is_shared { regs.equal_to(index, at) & rest } else { 1 << lane };
        rest &= !mask;
        is_shared = mask.count_ones() >= MANY_LANES;
        if at >= len as u64 {
            poison |= mask;
            continue;
        }
        let (targets, sources) = moves(at as usize);
        for (&to, &from) in targets.iter().zip(sources) {
            if mask == 1 << lane {
                regs.merge_lane(to, from, lane)
            } else {
                regs.merge(to, from, mask)
            }
        }
    }
    for lane in lanes(shadow.indefinite & m.wave.exec) {
        let chooser = m.wave.regs.cell(index, lane);
        if chooser.bits | chooser.undef >= len as u64 {
            poison |= 1 << lane;
        }
        for &out in outs {
            let cell = m.wave.regs.cell(out, lane);
            let undefined = Cell::derived(cell.bits, out.scalar.mask(), [chooser, cell]);
            m.wave.regs.set(out, lane, Cell { provenance: cell.provenance, ..undefined });
        }
    }
    if poison & m.wave.exec != 0 {
        outs.iter().for_each(|&out| m.wave.regs.add_poison(out, poison & m.wave.exec, instr.site));
    }
}
