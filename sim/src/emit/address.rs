//! Pointer arithmetic: one step that adds a scaled index, under the flags of `getelementptr`.

use amdsim_ir::{AddrSpace, Flags};

use super::emitter::Emitter;
use crate::machine::Machine;
use crate::machine::code::{Instr, Reg, by_word};

use crate::machine::wave::{Cell, LANES, Mask, Plane, Registers, lanes};
use crate::number::{Scalar, Word, signed};

/// What one step multiplies its index by, and what it promises.
#[derive(Clone, Copy)]
struct Stride {
    scale: u64,
    flags: Flags,
}

impl Emitter<'_> {
    /// `base` plus `index` times `scale`, under the flags of a `getelementptr`. The index has the
    /// pointer's width.
    pub(crate) fn advance(&mut self, base: Reg, index: Reg, scale: u64, flags: Flags) -> Reg {
        let stride = Stride { scale, flags };
        by_word!(base, W => self.step::<W>(base, index, stride))
    }

    fn step<W: Word>(&mut self, base: Reg, index: Reg, stride: Stride) -> Reg {
        let out = self.reg(base.scalar);
        let scale = W::of(stride.scale);

        self.emit(
            &[out],
            &[base, index],
            #[inline(always)]
            move |m, instr| {
                let exec = m.wave.exec;
                let [out, base, index] = [instr.regs[0], instr.regs[1], instr.regs[2]];
                let regs = &mut m.wave.regs;
                let (result, [bases, indices]) = regs.operands(out, &instr.regs[1..]);
                let is_uniform = bases.shadow.is_uniform && indices.shadow.is_uniform;
                let result = result.plane_mut::<W>();
                let bases = bases.plane::<W>();
                let indices = indices.plane::<W>();
                if is_uniform {
                    result.fill(bases[0].plus(indices[0].times(scale)));
                } else {
                    m.code.simd.apply(
                        result,
                        #[inline(always)]
                        move |result| add_scaled(result, bases, indices, scale),
                    );
                }
                regs.copy_shadow(out, base, exec);
                regs.shadow_mut(out).is_uniform = is_uniform;
                let mut doubtful = regs.shadow(index).unclean() | regs.shadow(base).indefinite;
                if !stride.flags.is_empty() {
                    let is_open = m.explorer.is_some()
                        && stride.flags.contains(Flags::INBOUNDS)
                        && doubtful & exec == 0
                        && [base, out].iter().all(|&end| m.open_for_wave(end, 0).is_some());
                    doubtful |= match safe_span(m, base, stride.flags, is_open) {
                        Some(span) => stride.doubts::<W>(&m.wave.regs, [out, base, index], span),
                        None => Mask::MAX,
                    };
                }
                if doubtful & exec != 0 {
                    step_lanes(m, instr, stride, doubtful & exec);
                }
                Ok(())
            },
        );
        out
    }
}

impl Stride {
    /// The lanes in which a step may leave `size` bytes from `start`, or overflow.
    #[inline(always)]
    fn doubts<W: Word>(
        self,
        regs: &Registers,
        [out, base, index]: [Reg; 3],
        (start, size): (u64, u64),
    ) -> Mask {
        let offset = regs.bits(base, 0).wrapping_sub(start);
        let scale = self.scale.max(1);
        let steps = |bytes: u64| {
            if scale.is_power_of_two() { bytes >> scale.ilog2() } else { bytes / scale }
        };
        // From one base, the indices alone decide. From many, they only must not overflow.
        let (below, above, doubts) = if regs.shadow(base).is_uniform && offset <= size {
            (offset, size - offset, 0)
        } else {
            let start = W::of(start);
            let size = W::of(size);
            let far = 1 << (W::BITS - 3);
            (far, far, regs.outside(base, start, size) | regs.outside(out, start, size))
        };
        let below = if self.flags.contains(Flags::NUW) { 0 } else { steps(below) };
        doubts | regs.outside(index, W::of(below.wrapping_neg()), W::of(below + steps(above)))
    }
}

#[inline(always)]
fn add_scaled<W: Word>(result: &mut Plane<W>, bases: &Plane<W>, indices: &Plane<W>, scale: W) {
    let shift = W::of(scale.get().trailing_zeros().into());
    if scale.get().is_power_of_two() {
        (0..LANES).for_each(|lane| result[lane] = bases[lane].plus(indices[lane].left(shift)))
    } else {
        (0..LANES).for_each(|lane| result[lane] = bases[lane].plus(indices[lane].times(scale)))
    }
}

/// The start and size of addresses between which a step from `base` keeps its promises.
#[inline(always)]
fn safe_span(m: &Machine, base: Reg, flags: Flags, is_open: bool) -> Option<(u64, u64)> {
    let provenance = m.wave.regs.common_provenance(base, m.wave.exec)?;
    if provenance.region().is_none() || !flags.contains(Flags::INBOUNDS) {
        // Null needs a closer look.
        return Some((flags.contains(Flags::INBOUNDS).into(), base.scalar.mask() >> 2));
    }
    let object = m
        .object(provenance)
        .filter(|object| !object.lane_by_lane || m.explorer.is_none() || is_open)?;
    Some((provenance.region()?.spell(object.base, base.scalar.space()?)?, object.size))
}

#[cold]
fn step_lanes(m: &mut Machine, instr: &Instr, stride: Stride, mask: Mask) {
    let out = instr.regs[0];
    m.record.lane_work += u64::from(mask.count_ones() / 2);
    for lane in lanes(mask) {
        let [base, index] = [1, 2].map(|at| m.wave.regs.cell(instr.regs[at], lane));
        let mut cell = Cell::derived(m.wave.regs.bits(out, lane), out.scalar.mask(), [base, index]);
        cell.provenance = base.provenance;
        if stride.scale == 0 {
            cell.undef = base.undef;
        }
        if cell.is_defined() && !keeps_promise(m, out.scalar, stride, base, index.bits) {
            cell.poison = Some(instr.site);
        }
        m.wave.regs.set(out, lane, cell);
    }
}

fn keeps_promise(
    m: &mut Machine,
    scalar: Scalar,
    Stride { scale, flags }: Stride,
    base: Cell,
    index: u64,
) -> bool {
    let bits = scalar.bits();
    let limit = 1i128 << scalar.bits();
    let offset = i128::from(signed(index, bits)) * i128::from(scale);
    let address = i128::from(base.bits) + offset;
    let wraps = u128::from(index) * u128::from(scale) + u128::from(base.bits) >= limit as u128;
    let overflows = !(-limit / 2..limit / 2).contains(&offset) || !(0..limit).contains(&address);
    if flags.contains(Flags::NUW) && wraps || flags.contains(Flags::NUSW) && overflows {
        return false;
    }
    if !flags.contains(Flags::INBOUNDS) || offset == 0 {
        return true;
    }
    if base.bits == 0 && scalar.space() == Some(AddrSpace::FLAT) {
        return m.code.routines[m.wave.frame.function].is_null_valid;
    }
    let ends = [base.bits, address as u64];
    let is_in_part = |m: &mut Machine, end| m.open_up(base.provenance, end, 0) != base.provenance;
    let in_parts = ends.map(|end| is_in_part(m, end));
    let span = m.object(base.provenance).and_then(|object| {
        let start = base.provenance.region()?.spell(object.base, scalar.space()?)?;
        Some(start..=start + m.device.sparse_size(base.provenance).unwrap_or(object.size))
    });
    span.is_none_or(|span| (0..2).all(|at| in_parts[at] || span.contains(&ends[at])))
}
