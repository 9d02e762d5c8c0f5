//! Loads and stores.

use amdsim_ir::{AddrSpace, TypeId};

use super::external::seeded;
use crate::EventKind;
use crate::code::{Reg, Scalar};
use crate::lower::{Emitter, Lowered, Regs, Unsupported};
use crate::machine::{Machine, Step};
use crate::memory::{Access, Cells, Part, Transfer};
use crate::number::mix;
use crate::wave::{Mask, lanes};

/// Where an access goes.
#[derive(Clone)]
pub(crate) struct Address {
    pub(crate) regs: Regs,
    pub(crate) space: AddrSpace,
    /// Whether it is a literal `undef`, `poison` or `null`.
    pub(crate) is_sink: bool,
}

impl Address {
    /// The one register of a pointer that is not a buffer's.
    pub(crate) fn pointer(&self) -> Lowered<Reg> {
        match self.regs.as_slice() {
            &[pointer] => Ok(pointer),
            _ => Err(Unsupported(format!("this access in address space {}", self.space.0))),
        }
    }
}

impl Emitter<'_> {
    /// Loads a value of type `ty`.
    pub(crate) fn load(&mut self, address: &Address, ty: TypeId, access: Access) -> Lowered {
        let layout = self.layout(ty)?;
        let parts = self.load_parts(address, layout.parts.clone(), access)?;
        Ok(self.unpack(&layout, &parts))
    }

    /// Loads one register for each of `parts`.
    pub(crate) fn load_parts(
        &mut self,
        address: &Address,
        parts: Vec<Part>,
        access: Access,
    ) -> Lowered {
        if let Some(buffer) = address.buffer() {
            return self.load_buffer(&buffer, &parts, &access);
        }
        let (pointer, count, is_sink) = (address.pointer()?, parts.len(), address.is_sink);
        let outs = self.regs(parts.iter().map(|part| part.scalar));
        let transfer = Transfer::new(access, parts);
        if count == 0 {
        } else if is_sink || transfer.access.synchronises() {
            self.emit_plain(&outs, &[pointer], move |m, instr| {
                let (outs, pointer) = (&instr.regs[..count], instr.regs[count]);
                outs.iter().for_each(|&out| m.wave.regs.clear(out));
                if is_sink && m.takes_as_sink(&transfer.access) {
                    return m.load_source(&transfer, outs);
                }
                m.count(pointer, &transfer.access);
                m.load_lanes(pointer, &transfer, outs, m.wave.exec)?;
                m.give_way()
            });
        } else {
            self.emit_plain(&outs, &[pointer], move |m, instr| {
                let (outs, pointer) = (&instr.regs[..count], instr.regs[count]);
                m.count(pointer, &transfer.access);
                let left = m.load_planes(pointer, &transfer, outs).unwrap_or_else(|| {
                    outs.iter().for_each(|&out| m.wave.regs.clear(out));
                    m.wave.exec
                });
                if left == 0 { Ok(()) } else { m.load_lanes(pointer, &transfer, outs, left) }
            });
        }
        Ok(outs)
    }

    /// Stores `regs`, a value of type `ty`.
    pub(crate) fn store(
        &mut self,
        address: &Address,
        ty: TypeId,
        regs: &[Reg],
        access: Access,
    ) -> Lowered<()> {
        let layout = self.layout(ty)?;
        let values = self.pack(&layout, regs);
        self.store_parts(address, layout.parts, &values, access)
    }

    /// Stores one of `values` for each of `parts`.
    pub(crate) fn store_parts(
        &mut self,
        address: &Address,
        parts: Vec<Part>,
        values: &[Reg],
        access: Access,
    ) -> Lowered<()> {
        if let Some(buffer) = address.buffer() {
            return self.store_buffer(&buffer, &parts, values, &access);
        }
        let (ins, is_sink) = ([&[address.pointer()?], values].concat(), address.is_sink);
        let transfer = Transfer::new(access, parts);
        if values.is_empty() {
        } else if is_sink || transfer.access.synchronises() {
            self.emit_plain(&[], &ins, move |m, instr| {
                let (pointer, values) = (instr.regs[0], &instr.regs[1..]);
                if is_sink && m.takes_as_sink(&transfer.access) {
                    return lanes(m.wave.exec).try_for_each(|lane| {
                        let bytes = m.bytes_of(&m.cells(values, lane), &transfer.parts);
                        m.log(instr.site, lane, EventKind::Store, None, &bytes)
                    });
                }
                m.count(pointer, &transfer.access);
                m.store_lanes(pointer, &transfer, values, m.wave.exec)?;
                m.give_way()
            });
        } else {
            self.emit_plain(&[], &ins, move |m, instr| {
                let (pointer, values) = (instr.regs[0], &instr.regs[1..]);
                m.count(pointer, &transfer.access);
                let left = m.store_planes(pointer, &transfer, values).unwrap_or(m.wave.exec);
                if left == 0 { Ok(()) } else { m.store_lanes(pointer, &transfer, values, left) }
            });
        }
        Ok(())
    }
}

impl Machine<'_> {
    /// Whether an access through a literal `undef`, `poison` or `null` is more than a fault.
    pub(crate) fn takes_as_sink(&self, access: &Access) -> bool {
        access.volatile || self.options.lenient
    }

    /// The lanes of `mask` in the order in which they make one atomic or volatile access.
    pub(crate) fn in_turn(&self, mask: Mask) -> impl Iterator<Item = usize> + use<> {
        let (mut rest, is_reversed) = (lanes(mask), self.grid.launch.schedule.reverse_lanes);
        let (mut left, shuffle) =
            (mask, self.options.shuffle_lanes.map(|seed| [seed, self.record.steps]));
        std::iter::from_fn(move || match shuffle {
            Some([seed, step]) => {
                let skipped =
                    crate::number::mix([seed, step, left]).checked_rem(left.count_ones().into())?;
                lanes(left).nth(skipped as usize).inspect(|lane| left &= !(1 << lane))
            }
            None if is_reversed => rest.next_back(),
            None => rest.next(),
        })
    }

    #[inline(never)]
    fn load_lanes(&mut self, pointer: Reg, transfer: &Transfer, outs: &[Reg], mask: Mask) -> Step {
        for lane in lanes(mask) {
            let cells = self.load_lane(
                lane,
                self.wave.regs.cell(pointer, lane),
                &transfer.access,
                &transfer.parts,
            )?;
            self.set_cells(outs, lane, &cells);
        }
        Ok(())
    }

    #[inline(never)]
    fn store_lanes(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        values: &[Reg],
        mask: Mask,
    ) -> Step {
        for lane in self.in_turn(mask) {
            let (pointer, cells) = (self.wave.regs.cell(pointer, lane), self.cells(values, lane));
            self.store_lane(lane, pointer, &transfer.access, &transfer.parts, &cells)?;
        }
        Ok(())
    }

    /// Seeded values for a load from a source. One address gives all lanes one value, unless it
    /// can be private.
    fn load_source(&mut self, Transfer { access, parts, .. }: &Transfer, outs: &[Reg]) -> Step {
        for lane in lanes(self.wave.exec) {
            let cells = self.source_values(lane, access, parts.iter().map(|part| part.scalar));
            self.set_cells(outs, lane, &cells);
            if access.volatile {
                self.log(access.site, lane, EventKind::Load, None, &self.bytes_of(&cells, parts))?;
            }
        }
        Ok(())
    }

    /// What a source gives one lane. Passes may drop or repeat a load that is not volatile, so
    /// that always gives the same.
    pub(super) fn source_values(
        &mut self,
        lane: usize,
        access: &Access,
        scalars: impl Iterator<Item = Scalar>,
    ) -> Cells {
        let is_uniform =
            !access.writes && !matches!(access.space, AddrSpace::FLAT | AddrSpace::PRIVATE);
        let seed = if access.volatile || access.writes {
            self.draw(lane, is_uniform)
        } else {
            self.grid.launch.seed
        };
        scalars.zip(0..).map(|(scalar, at)| seeded(scalar, mix([seed, at]))).collect()
    }
}
