//! The steps that load, store and update memory, whatever the kind of address.
//!
//! They pass through the registers that the IR uses, so that they share its paths for whole waves.
//! [`Instr::regs`] has the address first, and then the data.

use amdsim_ir::{AddrSpace, Ordering};

use super::address::Address;
use crate::front::asm::builder::{Builder, Staged};
use crate::front::asm::operation::fast;
use crate::front::asm::value::{Dword, Input, Type};
use crate::front::asm::vector::field::{Field, Rest};
use crate::front::asm::vector::run_stages;
use crate::machine::access::{Transfer, Update};
use crate::machine::code::{Instr, Reg, SiteId};
use crate::machine::memory::{Access, Part};
use crate::machine::wave::hardware::{Sgpr, Vgpr};
use crate::machine::wave::{LANES, Mask, blend, plane_of};
use crate::machine::{Machine, Step};
use crate::number::Scalar;

/// What a load or a store moves for each lane.
#[derive(Clone, Copy)]
pub(super) struct Width {
    pub(super) bytes: u32,
    pub(super) is_signed: bool,
    /// The part of the register, for the `d16` forms.
    pub(super) field: Field,
}

impl Width {
    pub(super) const fn of(bytes: u32) -> Self {
        Self { bytes, is_signed: false, field: Field::WHOLE }
    }

    pub(super) fn dwords(self) -> u16 {
        self.bytes.div_ceil(4) as u16
    }
}

/// An access as a whole, and the same for one dword of it, as a buffer may need.
struct Plan {
    address: Address,
    whole: Transfer,
    dword: Transfer,
    wave_size: u32,
    /// The index of the address among the instruction's registers.
    first_reg: usize,
}

impl Plan {
    fn new(
        b: &mut Builder,
        address: Address,
        bytes: u32,
        access: fn(SiteId, AddrSpace, u64, u64) -> Access,
    ) -> Self {
        let unit = Scalar::int(8 * bytes.min(4));
        let transfer = |bytes: u32| {
            let parts = (0..bytes as usize).step_by(4).map(|offset| Part { offset, scalar: unit });
            let align = unit.bytes() as u64;
            let access = access(b.site, address.space(), bytes.into(), align);
            Transfer::new(access, parts.collect()).at_any_address()
        };
        let plan = Self {
            address,
            whole: transfer(bytes),
            dword: transfer(bytes.min(4)),
            wave_size: b.wave_size(),
            first_reg: b.staging.len(),
        };
        b.accesses.push(Staged {
            pointer: plan.first_reg,
            space: address.space(),
            bytes: bytes.into(),
        });
        b.staging.push(address.scalar());
        b.staging.extend(plan.whole.parts.iter().map(|part| part.scalar));
        plan
    }

    /// Has `transfer` move the data of the active lanes: once, or dword by dword if some are out of
    /// range. It gets the pointer, the access and the registers of the data.
    #[inline(always)]
    fn run(
        &self,
        m: &mut Machine,
        instr: &Instr,
        exec: Mask,
        transfer: impl Fn(&mut Machine, Reg, &Transfer, &[Reg]) -> Step,
    ) -> Step {
        let pointer = instr.regs[self.first_reg];
        let data = &instr.regs[self.first_reg + 1..][..self.whole.parts.len()];
        let size = self.whole.access.size as u32;
        m.wave.exec = self.address.locate(m, instr, pointer, exec, 0..size)?;
        m.count(pointer, &self.whole.access);
        if m.wave.exec == exec {
            return transfer(m, pointer, &self.whole, data);
        }
        for (reg, start) in data.iter().zip((0..).step_by(4)) {
            m.wave.exec =
                self.address.locate(m, instr, pointer, exec, start..size.min(start + 4))?;
            transfer(m, pointer, &self.dword, std::slice::from_ref(reg))?;
        }
        Ok(())
    }
}

/// Loads into the registers from `result` on. Lanes that are out of a buffer's range get zeros.
/// A load that `polls` bypasses the caches, so a loop around it may be waiting for another wave.
pub(super) fn load(b: &mut Builder, address: Address, width: Width, result: Vgpr, polls: bool) {
    let is_plain = !width.is_signed && width.field == Field::WHOLE;
    let target = if is_plain { result } else { b.temporary(1) };
    let plan = Plan::new(b, address, width.bytes, Access::load);
    b.push(b.context.simd.compile(
        #[inline(always)]
        move |m, instr| {
            let exec = m.wave.hardware.mask(Sgpr::EXEC, plan.wave_size);
            if exec == 0 {
                return Ok(());
            }
            plan.run(m, instr, exec, |m, pointer, transfer, data| {
                let inside = m.wave.exec;
                if inside != 0 {
                    m.load_by_address(pointer, transfer, data)?;
                }
                if inside != exec {
                    blend(m.wave.regs.plane_mut::<u32>(data[0]), &[0; LANES], !inside);
                }
                Ok(())
            })?;
            // The address may lie in the same registers, so they are written last.
            let data = &instr.regs[plan.first_reg + 1..][..plan.whole.parts.len()];
            for (&reg, dword) in data.iter().zip(0..) {
                m.wave.hardware.write(target.plus(dword), m.wave.regs.plane(reg), exec);
            }
            if polls {
                m.poll();
            }
            Ok(())
        },
    ));
    if !is_plain {
        let unused = if width.is_signed { 32 - 8 * width.bytes } else { 0 };
        let extend = fast(move |a: i32| a.wrapping_shl(unused).wrapping_shr(unused));
        let mut stages = vec![(extend, vec![target.into()])];
        stages.extend(width.field.with(Rest::Kept).stage(result));
        run_stages(b, stages, result, Sgpr::SINK);
    }
}

/// Stores the registers from `values` on.
pub(super) fn store(b: &mut Builder, address: Address, width: Width, values: Vgpr) {
    let values = match width.field.extract(b, values.into()).low() {
        Dword::Vector(part) => part,
        _ => values,
    };
    let plan = Plan::new(b, address, width.bytes, Access::store);
    b.push(b.context.simd.compile(
        #[inline(always)]
        move |m, instr| {
            let exec = m.wave.hardware.mask(Sgpr::EXEC, plan.wave_size);
            if exec == 0 {
                return Ok(());
            }
            let data = &instr.regs[plan.first_reg + 1..][..plan.whole.parts.len()];
            for (&reg, dword) in data.iter().zip(0..) {
                m.wave.regs.write(reg, &m.wave.hardware[values.plus(dword)]);
            }
            plan.run(m, instr, exec, |m, pointer, transfer, data| {
                if m.wave.exec == 0 { Ok(()) } else { m.store_by_address(pointer, transfer, data) }
            })
        },
    ));
}

/// An atomic operation on a value of type `ty`. What it finds goes to `result`, if there is one.
pub(super) fn update(
    b: &mut Builder,
    address: Address,
    (ty, update): (Type, Update),
    operands: [Input; 2],
    result: Option<Vgpr>,
) {
    let scalar = ty.format().map_or(Scalar::int(ty.bits()), Scalar::Float);
    let size = scalar.bytes() as u64;
    let access = Access {
        is_ignored: result.is_none(),
        ..Access::load(b.site, address.space(), size, size).atomic(Ordering::Monotonic)
    };
    let transfer = Transfer::new(access, vec![Part { offset: 0, scalar }]);
    let first_reg = b.staging.len();
    b.accesses.push(Staged { pointer: first_reg, space: address.space(), bytes: size });
    b.staging.extend([address.scalar(), scalar, scalar, scalar]);
    let wave_size = b.wave_size();
    b.push(b.context.simd.compile(
        #[inline(always)]
        move |m, instr| {
            let exec = m.wave.hardware.mask(Sgpr::EXEC, wave_size);
            if exec == 0 {
                return Ok(());
            }
            let [pointer, found, first, second] = [0, 1, 2, 3].map(|at| instr.regs[first_reg + at]);
            for (reg, Input([low, high])) in [first, second].into_iter().zip(operands) {
                let low = low.plane(&m.wave.hardware);
                if reg.is_wide() {
                    let high = high.plane(&m.wave.hardware);
                    m.wave.regs.write(
                        reg,
                        &plane_of(|lane| u64::from(high[lane]) << 32 | u64::from(low[lane])),
                    );
                } else {
                    m.wave.regs.write(reg, &low);
                }
            }
            let inside = address.locate(m, instr, pointer, exec, 0..size as u32)?;
            m.wave.exec = inside;
            if inside != 0 {
                m.count(pointer, &transfer.access);
                m.update_by_address(pointer, &transfer, update, found, [first, second])?;
            }
            if let Some(result) = result {
                for dword in 0..ty.dwords() {
                    let old =
                        plane_of(|lane| (m.wave.regs.bits(found, lane) >> (32 * dword)) as u32);
                    m.wave.hardware.write(result.plus(dword), &old, inside);
                    m.wave.hardware.write(result.plus(dword), &[0; LANES], exec & !inside);
                }
            }
            Ok(())
        },
    ));
}
