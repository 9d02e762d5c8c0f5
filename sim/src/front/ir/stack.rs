//! Allocas and their lifetimes.

use amdsim_ir::AddrSpace;

use crate::emit::{Emitter, Lowered, Unsupported};
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::memory::{MAX_PRIVATE_BYTES, Provenance, Region};
use crate::machine::wave::{Cell, Mask, first, lanes};
use crate::number::Scalar;

/// Whether an alloca may be accessed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Liveness {
    Alive,
    Dead,
}

/// An alloca of `count` times `size` bytes. As in hardware, every lane gets the largest count.
pub(crate) fn alloca(
    e: &mut Emitter,
    space: AddrSpace,
    size: u64,
    count: Option<Reg>,
    align: u64,
    liveness: Liveness,
) -> Lowered<Reg> {
    let bottom = Region::Private.spell(0, space);
    let bottom =
        bottom.ok_or_else(|| Unsupported(format!("an alloca in address space {}", space.0)))?;
    let out = e.reg(Scalar::pointer(space));
    e.emit_plain(&[out], count.as_slice(), move |m, instr| {
        let exec = m.wave.exec;
        let mut size = size;
        if let Some(&count) = instr.regs.get(1) {
            m.require(instr, count, exec, "the size of the alloca")?;
            size = size.saturating_mul(
                lanes(exec).map(|lane| m.wave.regs.bits(count, lane)).max().unwrap_or(0),
            );
        }
        let Some((provenance, address)) = m.wave.stack.push(instr.site, size, align) else {
            let slots = Provenance::STACK_SLOTS;
            let what = format!(
                "more than {MAX_PRIVATE_BYTES} bytes or {slots} allocas of private memory \
                 for one work-item"
            );
            return Err(m.unsupported(instr.site, what));
        };
        if liveness == Liveness::Alive {
            revive(m, provenance, exec);
        }
        m.wave.regs.fill(instr.regs[0], Cell { provenance, ..Cell::exact(bottom + address) });
        Ok(())
    });
    Ok(out)
}

/// Starts or ends the lifetime of the alloca that `pointer` came from.
pub(crate) fn set_lifetime(e: &mut Emitter, pointer: Reg, liveness: Liveness) {
    e.emit_plain(&[], &[pointer], move |m, instr| {
        let pointer = instr.regs[0];
        let mut rest = m.wave.exec & !m.wave.regs.shadow(pointer).unclean();
        while rest != 0 {
            let provenance = m.wave.regs.cell(pointer, first(rest)).provenance.bare();
            let mask = if m.wave.regs.common_provenance(pointer, rest).is_some() {
                rest
            } else {
                1 << first(rest)
            };
            rest &= !mask;
            if provenance.region() != Some(Region::Private) {
                continue;
            }
            match (m.object_mut(provenance), liveness) {
                (Some(_), Liveness::Alive) => revive(m, provenance, mask),
                (Some(object), Liveness::Dead) => object.alive &= !mask,
                (None, _) => {}
            }
        }
        Ok(())
    });
}

fn revive(m: &mut Machine, provenance: Provenance, mask: Mask) {
    m.record.lane_work += m.object(provenance).map_or(0, |object| object.size / 4);
    m.wave.stack.revive(provenance, mask);
    m.forget_accesses(provenance);
}
