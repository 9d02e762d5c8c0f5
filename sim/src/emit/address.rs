//! Pointer arithmetic: one step that adds a scaled index, under the flags of `getelementptr`.

use amdsim_ir::{AddrSpace, Flags};

use super::emitter::Emitter;
use crate::machine::Machine;
use crate::machine::code::{Instr, Reg, Simd, by_word};
use crate::machine::memory::{Provenance, Spelling};
use crate::machine::wave::{
    Cell, Mask, Plane, Registers, Shadow, all_if, lanes, lanes_where, plane_of,
};
use crate::number::reciprocal::Reciprocal;
use crate::number::{Scalar, Word, low_bits, signed};

/// Up to this many active lanes are quicker to take one by one than as a plane.
const FEW_LANES: u32 = 8;

/// What one step multiplies its index by, and what it promises.
#[derive(Clone, Copy)]
struct Stride {
    scale: u64,
    /// Of the scale, or of 1 if that is 0.
    reciprocal: Reciprocal<u64>,
    flags: Flags,
    spelling: Spelling,
}

/// The numbers in `start..=start + size`, which may wrap. The size has no sign bit.
#[derive(Clone, Copy)]
struct Window {
    start: u64,
    size: u64,
}

/// A step from clean operands, of which at most one varies: each lane gets `fixed + varying * scale`.
#[derive(Clone, Copy)]
struct Line {
    fixed: u64,
    varying: Reg,
    scale: u64,
    provenance: Provenance,
    /// The values of `varying` for which the step is sure to keep its promises, if it makes any.
    safe: Option<Window>,
}

impl Emitter<'_> {
    /// `base` plus `index` times `scale`, under the flags of a `getelementptr`. The index has the
    /// pointer's width.
    pub(crate) fn advance(&mut self, base: Reg, index: Reg, scale: u64, flags: Flags) -> Reg {
        let spelling = Spelling::of(base.scalar.space().unwrap_or(AddrSpace::BUFFER_FAT));
        let stride = Stride { scale, reciprocal: Reciprocal::of(scale), flags, spelling };
        by_word!(base, W => self.step::<W>(base, index, stride))
    }

    fn step<W: Word>(&mut self, base: Reg, index: Reg, stride: Stride) -> Reg {
        let out = self.reg(base.scalar);
        let run = self.simd().compile_knowing(
            #[inline(always)]
            move |simd, m, instr| {
                let exec = m.wave.exec;
                let [out, base, index] = *instr.regs.first_chunk().expect("three registers");
                match stride.line::<W>(m, base, index) {
                    Some(line) => {
                        let doubtful = line.follow::<W>(simd, m, out) & exec;
                        if doubtful != 0 {
                            step_lanes(m, instr, &stride, doubtful);
                        }
                    }
                    None => simd.apply(
                        m,
                        #[inline(always)]
                        |m| stride.take::<W>(m, instr),
                    ),
                }
                Ok(())
            },
        );
        self.push(&[out], &[base, index], run);
        out
    }
}

impl Line {
    /// Sets `out`, and returns the lanes that may break a promise.
    #[inline(always)]
    fn follow<W: Word>(self, simd: Simd, m: &mut Machine, out: Reg) -> Mask {
        let needed = m.wave.exec | m.code.always_computed;
        let (result, [varying]) = m.wave.regs.operands(out, &[self.varying]);
        let is_uniform = varying.shadow.is_uniform;
        result.shadow = Shadow { provenance: self.provenance, is_uniform, ..Shadow::default() };
        let result = result.plane_mut::<W>();
        let values = varying.plane::<W>();
        let fixed = W::of(self.fixed);
        let scale = W::of(self.scale);
        let Window { start, size } = self.safe.unwrap_or(Window { start: 0, size: 0 });
        let start = W::of(start);
        let size = W::of(size);
        let mut outside = 0;
        if is_uniform {
            result.fill(fixed.plus(values[0].times(scale)));
            outside = all_if(values[0].minus(start) > size);
        } else if needed.count_ones() <= FEW_LANES {
            for lane in lanes(needed) {
                result[lane] = fixed.plus(values[lane].times(scale));
                outside |= Mask::from(values[lane].minus(start) > size) << lane;
            }
        } else {
            let is_inside = simd.apply_in_place(
                result,
                #[inline(always)]
                move |result| add_scaled(result, fixed, values, scale, [start, start.plus(size)]),
            );
            if !is_inside && self.safe.is_some() {
                outside = lanes_where(|lane| values[lane].minus(start) > size);
            }
        }
        if self.safe.is_some() { outside } else { 0 }
    }
}

/// Fills `result`, and says whether all of `values` lie from `start` to `end`.
#[inline(always)]
fn add_scaled<W: Word>(
    result: &mut Plane<W>,
    fixed: W,
    values: &Plane<W>,
    scale: W,
    [start, end]: [W; 2],
) -> bool {
    let mut distances = W::ZERO;
    let shift = W::of(scale.get().trailing_zeros().into());
    if scale.get().is_power_of_two() {
        for (slot, &value) in result.iter_mut().zip(values) {
            *slot = fixed.plus(value.left(shift));
            distances = distances | value.minus(start) | end.minus(value);
        }
    } else {
        for (slot, &value) in result.iter_mut().zip(values) {
            *slot = fixed.plus(value.times(scale));
            distances = distances | value.minus(start) | end.minus(value);
        }
    }
    distances <= (!W::ZERO).right(W::ONE)
}

impl Stride {
    /// The indices that go no more than these many bytes down and up.
    #[inline(always)]
    fn indices_within(&self, below: u64, above: u64) -> Window {
        let below = if self.flags.contains(Flags::NUW) { 0 } else { self.reciprocal.divide(below) };
        Window { start: below.wrapping_neg(), size: below + self.reciprocal.divide(above) }
    }

    /// The step as a line, if an operand is uniform and the bounds are known ahead of the result.
    #[inline(always)]
    fn line<W: Word>(&self, m: &Machine, base: Reg, index: Reg) -> Option<Line> {
        let bases = m.wave.regs.slot(base);
        let indices = m.wave.regs.slot(index);
        let provenance = bases.shadow.provenance;
        let unclean = bases.shadow.unclean() | indices.shadow.unclean();
        if unclean & m.wave.exec != 0 || provenance == Provenance::MIXED {
            return None;
        }
        let span = if self.flags.is_empty() {
            None
        } else {
            Some(self.safe_span::<W>(m, provenance, false)?)
        };
        if bases.shadow.is_uniform {
            let fixed = bases.plane::<W>()[0].get();
            let mut line =
                Line { fixed, varying: index, scale: self.scale, provenance, safe: None };
            if let Some(Window { start, size }) = span {
                let below = fixed.wrapping_sub(start);
                line.safe = Some(self.indices_within(below, size.checked_sub(below)?));
            }
            Some(line)
        } else if indices.shadow.is_uniform {
            let steps = signed(indices.plane::<W>()[0].get(), W::BITS);
            if steps < 0 && self.flags.contains(Flags::NUW) {
                return None;
            }
            let offset = steps.checked_mul(self.scale.try_into().ok()?)?;
            let mut line =
                Line { fixed: offset as u64, varying: base, scale: 1, provenance, safe: None };
            if let Some(Window { start, size }) = span {
                let size = size.checked_sub(offset.unsigned_abs())?;
                line.safe = Some(Window { start: start + offset.min(0).unsigned_abs(), size });
            }
            Some(line)
        } else {
            None
        }
    }

    /// Takes any step.
    #[inline(always)]
    fn take<W: Word>(&self, m: &mut Machine, instr: &Instr) {
        let exec = m.wave.exec;
        let [out, base, index] = *instr.regs.first_chunk().expect("three registers");
        let (result, [bases, indices]) = m.wave.regs.operands(out, &[base, index]);
        let is_uniform = bases.shadow.is_uniform && indices.shadow.is_uniform;
        let mut doubtful = indices.shadow.unclean() | bases.shadow.indefinite;
        let bases = bases.plane::<W>();
        let indices = indices.plane::<W>();
        let scale = W::of(self.scale);
        *result.plane_mut() = plane_of(|lane| bases[lane].plus(indices[lane].times(scale)));
        m.wave.regs.copy_shadow(out, base, exec);
        m.wave.regs.shadow_mut(out).is_uniform = is_uniform;
        if !self.flags.is_empty() {
            let is_open = m.explorer.is_some()
                && self.flags.contains(Flags::INBOUNDS)
                && doubtful & exec == 0
                && [base, out].iter().all(|&end| m.open_for_wave(end, 0).is_some());
            let provenance = m.wave.regs.common_provenance(base, exec);
            doubtful |= match provenance.and_then(|each| self.safe_span::<W>(m, each, is_open)) {
                Some(span) => self.doubts::<W>(&m.wave.regs, [out, base, index], span),
                None => Mask::MAX,
            };
        }
        if doubtful & exec != 0 {
            step_lanes(m, instr, self, doubtful & exec);
        }
    }

    /// The lanes in which a step may leave `span`, or overflow.
    #[inline(always)]
    fn doubts<W: Word>(
        &self,
        regs: &Registers,
        [out, base, index]: [Reg; 3],
        span: Window,
    ) -> Mask {
        let offset = regs.bits(base, 0).wrapping_sub(span.start);
        // From one base, the indices alone decide. From many, they only must not overflow.
        let (indices, doubts) = if regs.shadow(base).is_uniform && offset <= span.size {
            (self.indices_within(offset, span.size - offset), 0)
        } else {
            let far = 1 << (W::BITS - 3);
            let start = W::of(span.start);
            let size = W::of(span.size);
            (
                self.indices_within(far, far),
                regs.outside(base, start, size) | regs.outside(out, start, size),
            )
        };
        doubts | regs.outside(index, W::of(indices.start), W::of(indices.size))
    }

    /// The addresses between which a step from a pointer of this `provenance` keeps its promises.
    #[inline(always)]
    fn safe_span<W: Word>(
        &self,
        m: &Machine,
        provenance: Provenance,
        is_open: bool,
    ) -> Option<Window> {
        let is_inbounds = self.flags.contains(Flags::INBOUNDS);
        let (Some(region), true) = (provenance.region(), is_inbounds) else {
            // Null needs a closer look.
            return Some(Window { start: is_inbounds.into(), size: low_bits(W::BITS - 2) });
        };
        let object = m
            .object(provenance)
            .filter(|object| !object.lane_by_lane || m.explorer.is_none() || is_open)?;
        Some(Window { start: self.spelling.spell(region, object.base)?, size: object.size })
    }
}

#[cold]
fn step_lanes(m: &mut Machine, instr: &Instr, stride: &Stride, mask: Mask) {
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
    &Stride { scale, flags, .. }: &Stride,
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
