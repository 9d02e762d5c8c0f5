//! Casts of pointers: between address spaces, and from and to integers.

use amdsim_gcn::{Features, ImplicitInputs};
use amdsim_ir::{AddrSpace, Flags};
use smallvec::smallvec;

use super::emitter::Emitter;
use crate::emit::{Lowered, Regs, Unsupported};
use crate::machine::Machine;
use crate::machine::code::{Reg, by_word};
use crate::machine::wave::{Cell, Latitude, lanes, plane_of};
use crate::number::address::{Null, SEGMENT_NULL, cast_address};
use crate::number::{Scalar, Signedness, Word};
use crate::outcome::Cause;

impl Emitter<'_> {
    /// One element of `addrspacecast`. The pointer keeps its provenance.
    pub(crate) fn cast_space(
        &mut self,
        regs: &[Reg],
        spaces: [AddrSpace; 2],
        nulls: Null,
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
        let reg = regs[0];
        let scalar = Scalar::pointer(to);
        if cast_address(0, spaces, Null::RuledOut).is_none() {
            return Ok(smallvec![self.poison(scalar)]);
        }
        if from == AddrSpace::CONSTANT_32BIT {
            // The high half, which an attribute states, is taken to be that of the object.
            return Ok(self.map_cells(&[scalar], regs, move |m, _, _, cells| {
                let base = m.object(cells[0].provenance).map_or(0, |object| object.base);
                let bits = base.wrapping_add(cells[0].bits.wrapping_sub(base) & SEGMENT_NULL);
                Ok(smallvec![Cell { bits, undef: spread_undef(m, cells[0], scalar), ..cells[0] }])
            }));
        }
        if reg.is_wide() && scalar.bits() == 64 {
            return Ok(smallvec![reg.retyped(scalar)]);
        }
        let out = self.reg(scalar);
        let null = if reg.is_wide() { 0 } else { SEGMENT_NULL };
        let [at_null, at_one] =
            [null, 1].map(|address| cast_address(address, spaces, nulls).unwrap_or(0));
        by_word!(
            reg,
            I => by_word!(
                scalar,
                O => self.emit(
                    &[out],
                    &[reg],
                    #[inline(always)]
                    move |m, instr| {
                        let regs = &mut m.wave.regs;
                        let out = instr.regs[0];
                        let reg = instr.regs[1];
                        let plane = regs.plane::<I>(reg);
                        let value = |lane: usize| {
                            O::of(if plane[lane] == I::of(null) {
                                at_null
                            } else {
                                (at_one - 1) | plane[lane].get()
                            })
                        };
                        regs.write(out, &plane_of(value));
                        regs.copy_shadow(out, reg, m.wave.exec);
                        regs.shadow_mut(out).is_uniform = regs.shadow(reg).is_uniform;
                        for lane in lanes(regs.shadow(out).indefinite) {
                            let mut cell = m.wave.regs.cell(out, lane);
                            cell.undef = spread_undef(m, cell, out.scalar);
                            m.wave.regs.set(out, lane, cell);
                        }
                        Ok(())
                    }
                )
            )
        );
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
        self.resize(regs, to, Signedness::Unsigned, Flags::empty())
    }

    /// One element of `inttoptr`.
    pub(crate) fn integer_to_pointer(&mut self, regs: &[Reg], to: &[Scalar]) -> Regs {
        let Some(space) = to[0].space() else { return self.bitcast(regs, to, to.len()) };
        let number = self.repack(regs, &[Scalar::int(to[0].bits())])[0];
        let out = self.reg(to[0]);
        self.emit_plain(&[out], &[number], move |m, instr| {
            let out = instr.regs[0];
            let exec = m.wave.exec;
            m.wave.regs.copy(out, instr.regs[1], exec);
            let shadow = *m.wave.regs.shadow(out);
            m.recover_provenances(out, space, exec & !shadow.poison);
            for lane in lanes(shadow.indefinite & !shadow.poison) {
                let mut cell = m.wave.regs.cell(out, lane);
                if let Latitude::Address(provenance) = cell.latitude {
                    if m.find(space, cell.bits) == provenance {
                        cell.provenance = provenance;
                        cell.latitude = Latitude::None;
                    } else {
                        cell.latitude = Latitude::Any(Cause::Address);
                    }
                    m.wave.regs.set(out, lane, cell);
                }
            }
            Ok(())
        });
        smallvec![out]
    }
}

/// The undef bits of a cast of `pointer` to a `scalar`. The IR does not say which bits a cast keeps,
/// so LLVM takes that of undef for undef.
fn spread_undef(m: &Machine, pointer: Cell, scalar: Scalar) -> u64 {
    if m.tracks_latitude && pointer.undef != 0 {
        scalar.mask()
    } else {
        pointer.undef & scalar.mask()
    }
}
