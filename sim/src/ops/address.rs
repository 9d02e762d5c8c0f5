//! `getelementptr`, as a chain of steps that each add one scaled index.

use amdsim_ir::{AddrSpace, Flags, Keyword, Type, TypeId};

use super::by_word;
use crate::code::{Instr, Reg, Scalar};
use crate::lower::{Emitter, Lowered, Regs, Unsupported};
use crate::machine::Machine;
use crate::memory::Origin;
use crate::number::{Word, signed};
use crate::wave::{Cell, LANES, Mask, Plane, Registers, lanes};

/// What one step multiplies its index by, and what it promises.
#[derive(Clone, Copy)]
struct Stride {
    scale: u64,
    flags: Flags,
}

impl Emitter<'_> {
    /// A `getelementptr` over `source`, given its base and indices.
    pub(crate) fn element_address(
        &mut self,
        source: TypeId,
        mut flags: Flags,
        ty: TypeId,
        operands: &[(Regs, TypeId)],
    ) -> Lowered {
        if flags.contains(Flags::INBOUNDS) {
            flags |= Flags::NUSW;
        }
        let mut all = Regs::new();
        for at in 0..self.module.types.vector_len(ty).unwrap_or(1) as usize {
            let mut elements = Vec::new();
            for (regs, ty) in operands {
                let stride = self.stride(*ty)?;
                elements.push(regs.chunks(stride).nth(at).unwrap_or(&regs[..stride]));
            }
            // Of a buffer pointer only the offset moves, and that comes first.
            let (base, resource) = (elements[0][0], &elements[0][1..]);
            if resource.len() == 1 {
                return Err(Unsupported::new("getelementptr on a buffer resource"));
            }
            let terms = self.terms(source, flags, base.bits(), &elements[1..])?;
            let flags = if resource.is_empty() { flags } else { flags - Flags::INBOUNDS };
            all.push(
                terms
                    .into_iter()
                    .fold(base, |base, (index, scale)| self.advance(base, index, scale, flags)),
            );
            all.extend_from_slice(resource);
        }
        Ok(all)
    }

    /// The indices at `bits` bits, each with its scale. Constants that lead the same way are joined.
    fn terms(
        &mut self,
        source: TypeId,
        flags: Flags,
        bits: u32,
        indices: &[&[Reg]],
    ) -> Lowered<Vec<(Reg, u64)>> {
        let (module, scalar) = (self.module, Scalar::int(bits));
        let malformed = || Unsupported::new("this getelementptr");
        let (mut terms, mut outer) = (Vec::<(Reg, u64)>::new(), None);
        for &index in indices {
            let (index, scale, inner) = match outer.map(|ty| (ty, &module.types[ty])) {
                Some((ty, Type::Struct(_))) => {
                    let field = self.known(index[0]).ok_or_else(malformed)?;
                    let offset = module.field_offset(ty, field).ok_or_else(malformed)?;
                    (
                        self.literal(scalar, offset),
                        1,
                        module.types.member(ty, field).ok_or_else(malformed)?,
                    )
                }
                within => {
                    let (inner, scale) = match within {
                        None => (source, module.alloc_size(source)),
                        Some((_, &Type::Array(element, _))) => {
                            (element, module.alloc_size(element))
                        }
                        Some((_, &Type::Vector(element, _))) => {
                            (element, module.store_size(element))
                        }
                        _ => return Err(malformed()),
                    };
                    let mut narrowing = flags & Flags::NUW;
                    narrowing.set(Flags::NSW, flags.contains(Flags::NUSW));
                    let narrowing =
                        if super::wide::width(index) > bits { narrowing } else { Flags::empty() };
                    (self.resize(index, &[scalar], true, narrowing)[0], scale, inner)
                }
            };
            outer = Some(inner);
            let small = |e: &Self, (index, scale): (Reg, u64)| {
                let offset = signed(e.known(index)?, bits).checked_mul(scale.try_into().ok()?)?;
                (offset.unsigned_abs() < 1 << 30).then_some(offset)
            };
            match (terms.last().and_then(|&last| small(self, last)), small(self, (index, scale))) {
                (_, Some(0)) => {}
                (Some(last), Some(offset)) if (last < 0) == (offset < 0) => {
                    terms.pop();
                    terms.push((self.literal(scalar, (last + offset) as u64), 1));
                }
                (_, Some(offset)) => terms.push((self.literal(scalar, offset as u64), 1)),
                _ => terms.push((index, scale)),
            }
        }
        Ok(terms)
    }

    /// `base` plus `index` times `scale`, under the flags of a `getelementptr`. The index has the
    /// pointer's width.
    pub(crate) fn advance(&mut self, base: Reg, index: Reg, scale: u64, flags: Flags) -> Reg {
        let stride = Stride { scale, flags };
        by_word!(base, W => self.step::<W>(base, index, stride))
    }

    fn step<W: Word>(&mut self, base: Reg, index: Reg, stride: Stride) -> Reg {
        let (out, scale) = (self.reg(base.scalar), W::of(stride.scale));

        self.emit(
            &[out],
            &[base, index],
            #[inline(always)]
            move |m, instr| {
                let (exec, [out, base, index]) =
                    (m.wave.exec, [instr.regs[0], instr.regs[1], instr.regs[2]]);
                let regs = &mut m.wave.regs;
                let (result, [bases, indices]) = regs.operands(out, &instr.regs[1..]);
                let is_uniform = bases.shadow.is_uniform && indices.shadow.is_uniform;
                let (result, bases, indices) =
                    (result.plane_mut::<W>(), bases.plane::<W>(), indices.plane::<W>());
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
                let mut doubtful = regs.shadow(index).unclean() | regs.shadow(base).vague;
                if !stride.flags.is_empty() {
                    let is_open = m.explorer.is_some()
                        && stride.flags.contains(Flags::INBOUNDS)
                        && doubtful & exec == 0
                        && [base, out].iter().all(|&end| m.open_for_wave(end, 0).is_some());
                    doubtful |= match m.safe_span(base, stride.flags, is_open) {
                        Some(span) => stride.doubts::<W>(&m.wave.regs, [out, base, index], span),
                        None => Mask::MAX,
                    };
                }
                if doubtful & exec != 0 {
                    m.step_lanes(instr, stride, doubtful & exec);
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
        let (offset, scale) = (regs.bits(base, 0).wrapping_sub(start), self.scale.max(1));
        let steps = |bytes: u64| {
            if scale.is_power_of_two() { bytes >> scale.ilog2() } else { bytes / scale }
        };
        // From one base, the indices alone decide. From many, they only must not overflow.
        let (below, above, doubts) = if regs.shadow(base).is_uniform && offset <= size {
            (offset, size - offset, 0)
        } else {
            let (start, size, far) = (W::of(start), W::of(size), 1 << (W::BITS - 3));
            (far, far, regs.outside(base, start, size) | regs.outside(out, start, size))
        };
        let below = if self.flags.contains(Flags::NUW) { 0 } else { steps(below) };
        doubts | regs.outside(index, W::of(below.wrapping_neg()), W::of(below + steps(above)))
    }
}

#[inline(always)]
fn add_scaled<W: Word>(result: &mut Plane<W>, bases: &Plane<W>, indices: &Plane<W>, scale: W) {
    let shift = W::of(scale.get().trailing_zeros().into());
    match scale.get().is_power_of_two() {
        true => {
            (0..LANES).for_each(|lane| result[lane] = bases[lane].plus(indices[lane].left(shift)))
        }
        false => {
            (0..LANES).for_each(|lane| result[lane] = bases[lane].plus(indices[lane].times(scale)))
        }
    }
}

impl Machine<'_> {
    /// The start and size of addresses between which a step from `base` keeps its promises.
    #[inline(always)]
    fn safe_span(&self, base: Reg, flags: Flags, is_open: bool) -> Option<(u64, u64)> {
        let origin = self.wave.regs.common_origin(base, self.wave.exec)?;
        if origin == Origin::NONE || !flags.contains(Flags::INBOUNDS) {
            // Null needs a closer look.
            return Some((flags.contains(Flags::INBOUNDS).into(), base.scalar.mask() >> 2));
        }
        let object = self
            .object(origin)
            .filter(|object| !object.careful || self.explorer.is_none() || is_open)?;
        Some((origin.region()?.spell(object.base, base.scalar.space()?)?, object.size))
    }

    #[cold]
    fn step_lanes(&mut self, instr: &Instr, stride: Stride, mask: Mask) {
        let out = instr.regs[0];
        self.record.effort += u64::from(mask.count_ones() / 2);
        for lane in lanes(mask) {
            let [base, index] = [1, 2].map(|at| self.wave.regs.cell(instr.regs[at], lane));
            let mut cell =
                Cell::derived(self.wave.regs.bits(out, lane), out.scalar.mask(), [base, index]);
            cell.origin = base.origin;
            if stride.scale == 0 {
                cell.undef = base.undef;
            }
            if cell.is_defined() && !self.keeps_promise(out.scalar, stride, base, index.bits) {
                cell.poison = Some(instr.site);
            }
            self.wave.regs.set(out, lane, cell);
        }
    }

    fn keeps_promise(
        &mut self,
        scalar: Scalar,
        Stride { scale, flags }: Stride,
        base: Cell,
        index: u64,
    ) -> bool {
        let (bits, limit) = (scalar.bits(), 1i128 << scalar.bits());
        let offset = i128::from(signed(index, bits)) * i128::from(scale);
        let address = i128::from(base.bits) + offset;
        let wraps = u128::from(index) * u128::from(scale) + u128::from(base.bits) >= limit as u128;
        let overflows =
            !(-limit / 2..limit / 2).contains(&offset) || !(0..limit).contains(&address);
        if flags.contains(Flags::NUW) && wraps || flags.contains(Flags::NUSW) && overflows {
            return false;
        }
        if !flags.contains(Flags::INBOUNDS) || offset == 0 {
            return true;
        }
        if base.bits == 0 && scalar.space() == Some(AddrSpace::FLAT) {
            let function = self.code.routines[self.wave.frame.function].id;
            return self.program.module().functions[function]
                .attributes
                .has(Keyword::NullPointerIsValid);
        }
        let ends = [base.bits, address as u64];
        ends.iter().for_each(|&end| self.open_up(base.origin, end, 0));
        let span = self.object(base.origin).and_then(|object| {
            let start = base.origin.region()?.spell(object.base, scalar.space()?)?;
            Some(start..=start + object.size)
        });
        span.is_none_or(|span| ends.iter().all(|end| span.contains(end)))
    }
}
