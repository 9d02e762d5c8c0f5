//! Instructions in which each lane's result depends on that lane's operands alone.

use super::emitter::Emitter;
use super::shadows::{Dependence, propagate_shadows};
use crate::emit::Regs;
use crate::machine::access::Cells;
use crate::machine::code::{Instr, PlaneLoop, Reg, by_word};
use crate::machine::wave::{
    Cell, LANES, Latitude, Plane, Shadow, all_if, lanes, lanes_where, plane_of,
};
use crate::machine::{Machine, Step};
use crate::number::{Scalar, Word};
use crate::outcome::Cause;

/// One lane of each of `planes`.
#[inline(always)]
fn column<W: Word, const N: usize>(planes: &[&Plane<W>; N], lane: usize) -> [W; N] {
    let mut column = [W::ZERO; N];
    for (slot, plane) in column.iter_mut().zip(planes) {
        *slot = plane[lane];
    }
    column
}

impl Emitter<'_> {
    /// Applies `value` to whole planes of word `I`. It must not panic on any bits, should not
    /// branch, and must leave the bits above `scalar` zero.
    pub(crate) fn map<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([I; N]) -> O + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map_or_poison(scalar, ins, dependence, value, |_| false)
    }

    /// [`map`](Self::map), with poison where `is_poison` holds.
    pub(crate) fn map_or_poison<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([I; N]) -> O + Copy + Send + Sync + 'static,
        is_poison: impl Fn([I; N]) -> bool + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map_screened(
            scalar,
            ins,
            dependence,
            value,
            (move |x| I::from(is_poison(x)), !I::ZERO),
            is_poison,
        )
    }

    /// [`map_or_poison`](Self::map_or_poison) with a cheap screen: no lane is poison unless `hint`
    /// gives it one of the bits of `doubtful`.
    pub(crate) fn map_screened<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([I; N]) -> O + Copy + Send + Sync + 'static,
        (hint, doubtful): (impl Fn([I; N]) -> I + Copy + Send + Sync + 'static, I),
        is_poison: impl Fn([I; N]) -> bool + Copy + Send + Sync + 'static,
    ) -> Reg {
        let eval = move |bits: &[u64]| {
            let mut words = [I::ZERO; N];
            words.iter_mut().zip(bits).for_each(|(word, &bits)| *word = I::of(bits));
            (value(words).get(), is_poison(words))
        };
        let plane_loop = self.simd().plane_loop(
            #[inline(always)]
            move |planes: &[&Plane<I>; N], result: &mut Plane<O>| {
                let mut any = I::ZERO;
                for (lane, slot) in result.iter_mut().enumerate() {
                    let words = column(planes, lane);
                    *slot = value(words);
                    any = any | hint(words);
                }
                if any & doubtful == I::ZERO {
                    0
                } else {
                    lanes_where(
                        #[inline(always)]
                        |lane| is_poison(column(planes, lane)),
                    )
                }
            },
        );
        self.map_planes(scalar, ins, dependence, plane_loop, Box::new(eval))
    }

    /// The part of [`map`](Self::map) that all operations of one shape share.
    fn map_planes<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        plane_loop: PlaneLoop<I, O, N>,
        eval: Boxed,
    ) -> Reg {
        if ins.iter().any(|&reg| self.is_poison(reg)) {
            return self.poison(scalar);
        }
        let is_sensitive = dependence.is_sensitive(&ins);
        if !is_sensitive
            && let Some(known) = self.all_known(&ins)
            && let (bits, false) = eval(&known)
        {
            return self.literal(scalar, bits);
        }
        let out = self.reg(scalar);
        self.emit(
            &[out],
            &ins,
            #[inline(always)]
            move |m, instr| {
                let names = &instr.regs[..=N];
                let (result, slots) = m.wave.regs.operands::<N>(names[0], &names[1..]);
                let mut planes = [slots[0].plane::<I>(); N];
                let mut unclean = 0;
                let mut is_uniform = true;
                for (plane, slot) in planes.iter_mut().zip(slots) {
                    *plane = slot.plane();
                    unclean |= slot.shadow.unclean();
                    is_uniform &= slot.shadow.is_uniform;
                }
                result.shadow = Shadow { is_uniform, ..Shadow::default() };
                let made = if is_uniform {
                    let mut bits = [0; N];
                    bits.iter_mut().zip(planes).for_each(|(bits, plane)| *bits = plane[0].get());
                    let (value, is_poison) = eval(&bits);
                    result.plane_mut().fill(O::of(value));
                    all_if(is_poison)
                } else {
                    plane_loop(&planes, result.plane_mut())
                };
                if (unclean | made) & m.wave.exec != 0 || is_sensitive && m.tracks_latitude {
                    propagate_shadows(m, instr, &dependence, made, &*eval);
                }
                Ok(())
            },
        );
        out
    }

    /// The bits of `regs`, if all are literals.
    fn all_known(&self, regs: &[Reg]) -> Option<Vec<u64>> {
        regs.iter().map(|&reg| self.known(reg)).collect()
    }

    /// Applies `value` to the active lanes one by one; `None` is poison. It is for operands of
    /// mixed words, and for arithmetic that does not vectorise.
    pub(crate) fn map_bits(
        &mut self,
        scalar: Scalar,
        ins: &[Reg],
        dependence: Dependence,
        value: impl Fn(&[u64]) -> Option<u64> + Send + Sync + 'static,
    ) -> Reg {
        let mask = scalar.mask();
        let eval = move |bits: &[u64]| value(bits).map_or((0, true), |bits| (bits & mask, false));
        self.map_boxed(scalar, ins, dependence, Box::new(eval))
    }

    fn map_boxed(
        &mut self,
        scalar: Scalar,
        ins: &[Reg],
        dependence: Dependence,
        eval: Boxed,
    ) -> Reg {
        let out = self.reg(scalar);
        let is_sensitive = dependence.is_sensitive(ins);
        self.emit_plain(&[out], ins, move |m, instr| {
            let regs = &mut m.wave.regs;
            let out = instr.regs[0];
            let ins = &instr.regs[1..];
            let mut plane = [0; LANES];
            let mut made = 0;
            let is_uniform = ins.iter().all(|&reg| regs.shadow(reg).is_uniform);
            let mut bits = smallvec::SmallVec::<[u64; 4]>::from_elem(0, ins.len());
            for lane in lanes(if is_uniform { 1 } else { m.wave.exec }) {
                bits.iter_mut().zip(ins).for_each(|(slot, &reg)| *slot = regs.bits(reg, lane));
                let (value, is_poison) = eval(&bits);
                plane[lane] = value;
                made |= u64::from(is_poison) << lane;
            }
            if is_uniform {
                made = all_if(made != 0);
                regs.broadcast(out, plane[0]);
            } else {
                by_word!(out, W => regs.write(out, &plane_of(|lane| W::of(plane[lane]))));
            }
            let unclean = ins.iter().fold(made, |all, &reg| all | regs.shadow(reg).unclean());
            if unclean & m.wave.exec != 0 || is_sensitive && m.tracks_latitude {
                propagate_shadows(m, instr, &dependence, made, &*eval);
            }
            Ok(())
        });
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

type Boxed = Box<dyn Fn(&[u64]) -> (u64, bool) + Send + Sync>;
