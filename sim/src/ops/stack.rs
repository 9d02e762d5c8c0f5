//! Allocas and their lifetimes.

use amdsim_ir::AddrSpace;

use crate::code::{Reg, Scalar};
use crate::lower::{Emitter, Lowered, Unsupported};
use crate::memory::{MAX_PRIVATE_BYTES, Origin, Region};
use crate::wave::{Cell, first, lanes};

impl Emitter<'_> {
    /// An alloca of `count` times `size` bytes. As in hardware, every lane gets the largest count.
    pub(crate) fn alloca(
        &mut self,
        space: AddrSpace,
        size: u64,
        count: Option<Reg>,
        align: u64,
        is_alive: bool,
    ) -> Lowered<Reg> {
        let bottom = Region::Private.spell(0, space);
        let bottom =
            bottom.ok_or_else(|| Unsupported(format!("an alloca in address space {}", space.0)))?;
        let out = self.reg(Scalar::pointer(space));
        self.emit_plain(&[out], count.as_slice(), move |m, instr| {
            let (exec, mut size) = (m.wave.exec, size);
            if let Some(&count) = instr.regs.get(1) {
                m.require(instr, count, exec, "the size of the alloca")?;
                size = size.saturating_mul(lanes(exec).map(|lane| m.wave.regs.bits(count, lane)).max().unwrap_or(0));
            }
            let Some((origin, address)) = m.wave.stack.push(instr.site, size, align) else {
                let slots = Origin::STACK_SLOTS;
                let what = format!("more than {MAX_PRIVATE_BYTES} bytes or {slots} allocas of private memory for one work-item");
                return Err(m.unsupported(instr.site, what));
            };
            if is_alive {
                m.revive(origin, exec);
            }
            m.wave.regs.fill(instr.regs[0], Cell { origin, ..Cell::exact(bottom + address) });
            Ok(())
        });
        Ok(out)
    }

    /// Starts or ends the lifetime of the alloca that `pointer` came from.
    pub(crate) fn set_lifetime(&mut self, pointer: Reg, is_alive: bool) {
        self.emit_plain(&[], &[pointer], move |m, instr| {
            let pointer = instr.regs[0];
            let mut rest = m.wave.exec & !m.wave.regs.shadow(pointer).unclean();
            while rest != 0 {
                let origin = m.wave.regs.cell(pointer, first(rest)).origin;
                let mask = if m.wave.regs.common_origin(pointer, rest).is_some() {
                    rest
                } else {
                    1 << first(rest)
                };
                rest &= !mask;
                match m.object_mut(origin).filter(|_| origin.region() == Some(Region::Private)) {
                    Some(_) if is_alive => m.revive(origin, mask),
                    Some(object) => object.alive &= !mask,
                    None => {}
                }
            }
            Ok(())
        });
    }
}

impl crate::machine::Machine<'_> {
    fn revive(&mut self, origin: Origin, mask: crate::wave::Mask) {
        self.record.effort += self.object(origin).map_or(0, |object| object.size / 4);
        self.wave.stack.revive(origin, mask);
        self.forget_accesses(origin);
    }
}
