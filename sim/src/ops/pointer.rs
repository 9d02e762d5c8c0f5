//! Casts of pointers: between address spaces, and from and to integers.

use amdsim_gcn::{Aperture, Features, ImplicitInputs};
use amdsim_ir::{AddrSpace, Flags};
use smallvec::smallvec;

use super::by_word;
use crate::Cause;
use crate::code::{Reg, Scalar};
use crate::lower::{Emitter, Lowered, Regs, Unsupported};
use crate::machine::Machine;
use crate::number::Word;
use crate::wave::{Spread, first, lanes, plane_of};

/// The null of LDS and scratch, where address 0 is in use.
const SEGMENT_NULL: u64 = u32::MAX as u64;

/// An address after an `addrspacecast`, unless the cast has no defined value.
#[inline(always)]
pub(crate) fn cast_address(
    address: u64,
    [from, to]: [AddrSpace; 2],
    may_be_null: bool,
) -> Option<u64> {
    let is_global = |space: AddrSpace| matches!(space.0, 0 | 1 | 4 | 6);
    match (Aperture::of(from), Aperture::of(to)) {
        (Some(_), _) if to == AddrSpace::FLAT && may_be_null && address == SEGMENT_NULL => Some(0),
        (Some(aperture), _) if to == AddrSpace::FLAT => Some(aperture.base() | address),
        (_, Some(_)) if from == AddrSpace::FLAT && may_be_null && address == 0 => {
            Some(SEGMENT_NULL)
        }
        (_, Some(_)) if from == AddrSpace::FLAT => Some(address & SEGMENT_NULL),
        _ if is_global(from) && is_global(to) => Some(address & Scalar::pointer(to).mask()),
        _ => None,
    }
}

impl Emitter<'_> {
    /// One element of `addrspacecast`. The pointer keeps its origin.
    pub(crate) fn cast_space(
        &mut self,
        regs: &[Reg],
        spaces: [AddrSpace; 2],
        may_be_null: bool,
    ) -> Lowered {
        let [from, to] = spaces;
        let mut needed = ImplicitInputs::for_cast(from, to, self.target);
        if self.target.has(Features::ARCHITECTED_SCRATCH) {
            needed -= ImplicitInputs::FLAT_SCRATCH_INIT;
        }
        self.use_inputs(needed);
        if from.0 > 6 || to.0 > 6 {
            let zero = self.literal(Scalar::I32, 0);
            return match (from, to) {
                (AddrSpace::BUFFER_RESOURCE, AddrSpace::BUFFER_FAT) => {
                    Ok([&[zero], regs].concat().into())
                }
                (AddrSpace::BUFFER_RESOURCE, AddrSpace::BUFFER_STRIDED) => {
                    Ok([&[zero, zero], regs].concat().into())
                }
                _ => Err(Unsupported(format!("a cast from address space {} to {}", from.0, to.0))),
            };
        }
        let (reg, scalar) = (regs[0], Scalar::pointer(to));
        if cast_address(0, spaces, false).is_none() {
            return Ok(smallvec![self.poison(scalar)]);
        }
        if from == AddrSpace::CONSTANT_32BIT {
            // The high half, which an attribute states, is taken to be that of the object.
            return Ok(self.map_cells(&[scalar], regs, |m, _, _, cells| {
                let base = m.object(cells[0].origin).map_or(0, |object| object.base);
                let bits = base.wrapping_add(cells[0].bits.wrapping_sub(base) & SEGMENT_NULL);
                Ok(smallvec![crate::wave::Cell { bits, ..cells[0] }])
            }));
        }
        if reg.is_wide() && scalar.bits() == 64 {
            return Ok(smallvec![reg.retyped(scalar)]);
        }
        let out = self.reg(scalar);
        let null = if reg.is_wide() { 0 } else { SEGMENT_NULL };
        let [at_null, at_one] =
            [null, 1].map(|address| cast_address(address, spaces, may_be_null).unwrap_or(0));
        by_word!(reg, I => by_word!(scalar, O => self.emit(&[out], &[reg], #[inline(always)] move |m, instr| {
            let (regs, out, reg) = (&mut m.wave.regs, instr.regs[0], instr.regs[1]);
            let plane = regs.plane::<I>(reg);
            let value = |lane: usize| O::of(if plane[lane] == I::of(null) { at_null } else { (at_one - 1) | plane[lane].get() });
            regs.write(out, &plane_of(value));
            regs.copy_shadow(out, reg, m.wave.exec);
            regs.shadow_mut(out).is_uniform = regs.shadow(reg).is_uniform;
            for lane in lanes(regs.shadow(out).vague) {
                let mut cell = regs.cell(out, lane);
                cell.undef &= out.scalar.mask();
                regs.set(out, lane, cell);
            }
            Ok(())
        })));
        Ok(smallvec![out])
    }

    /// One element of `ptrtoint`.
    pub(crate) fn pointer_to_integer(&mut self, regs: &[Reg], to: &[Scalar]) -> Regs {
        if regs[0].scalar.is_pointer() && !self.is_in_prologue() {
            self.emit_plain(&[], regs, |m, instr| {
                m.expose(instr.regs[0]);
                Ok(())
            });
        }
        self.resize(regs, to, false, Flags::empty())
    }

    /// One element of `inttoptr`.
    pub(crate) fn integer_to_pointer(&mut self, regs: &[Reg], to: &[Scalar]) -> Regs {
        let Some(space) = to[0].space() else { return self.bitcast(regs, to, to.len()) };
        let (number, out) = (self.repack(regs, &[Scalar::int(to[0].bits())])[0], self.reg(to[0]));
        self.emit_plain(&[out], &[number], move |m, instr| {
            let (out, exec) = (instr.regs[0], m.wave.exec);
            m.wave.regs.copy(out, instr.regs[1], exec);
            let shadow = *m.wave.regs.shadow(out);
            m.recover_origins(out, space, exec & !shadow.poison);
            for lane in lanes(shadow.vague & !shadow.poison) {
                let mut cell = m.wave.regs.cell(out, lane);
                if let Spread::Address(origin) = cell.spread {
                    (cell.origin, cell.spread) = match m.find(space, cell.bits) == origin {
                        true => (origin, Spread::None),
                        false => (cell.origin, Spread::Any(Cause::Address)),
                    };
                    m.wave.regs.set(out, lane, cell);
                }
            }
            Ok(())
        });
        smallvec![out]
    }
}

impl Machine<'_> {
    /// Code that has seen an address may align it itself, and then count on that.
    pub(crate) fn expose(&mut self, pointer: Reg) {
        let exec = self.wave.exec;
        let is_common = self.wave.regs.common_origin(pointer, exec).is_some();
        for lane in lanes(if is_common { 1 << first(exec) } else { exec }) {
            if let Some(object) = self.object_mut(self.wave.regs.cell(pointer, lane).origin) {
                object.align = u64::MAX;
            }
        }
    }
}
