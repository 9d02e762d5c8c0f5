//! Loads and stores.

use amdsim_ir::AddrSpace;

use super::emitter::Emitter;
use super::layout::Layout;
use crate::emit::{Lowered, Regs, Shortcut, Unsupported};
use crate::machine::access::{Cells, Transfer};
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Part};
use crate::machine::wave::{Cell, Mask, lanes};
use crate::machine::{Machine, Step};
use crate::number::{Scalar, float, mix};
use crate::outcome::EventKind;

/// Where an access goes.
#[derive(Clone)]
pub(crate) struct Address {
    pub(crate) regs: Regs,
    pub(crate) space: AddrSpace,
    /// Whether it is a literal `undef`, `poison` or `null`.
    pub(crate) is_sink: bool,
    pub(crate) shortcut: Option<Shortcut>,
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
    /// Loads a value that lies as `layout` says.
    pub(crate) fn load(&mut self, address: &Address, layout: &Layout, access: Access) -> Lowered {
        let parts = self.load_parts(address, layout.parts.clone(), access)?;
        Ok(self.unpack(layout, &parts))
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
        let pointer = address.pointer()?;
        self.require_arrived(pointer, &access);
        let count = parts.len();
        let is_sink = address.is_sink;
        let outs = self.regs(parts.iter().map(|part| part.scalar));
        self.note_access(&access);
        let transfer = Transfer::new(access, parts);
        if count == 0 {
            return Ok(outs);
        }
        if is_sink || transfer.access.synchronises() {
            self.emit_plain(&outs, &[pointer], move |m, instr| {
                let outs = &instr.regs[..count];
                let pointer = instr.regs[count];
                outs.iter().for_each(|&out| m.wave.regs.clear(out));
                if is_sink && m.takes_as_sink(&transfer.access) {
                    return load_source(m, &transfer, outs);
                }
                m.count(pointer, &transfer.access);
                load_lanes(m, pointer, &transfer, outs, m.wave.exec)?;
                m.yield_if_due()
            });
        } else {
            if let Some(shortcut) = address.shortcut {
                self.fill_shortcut(shortcut, &transfer, &outs);
            }
            self.emit_plain(&outs, &[pointer], move |m, instr| {
                let outs = &instr.regs[..count];
                let pointer = instr.regs[count];
                m.count(pointer, &transfer.access);
                let left = m.load_planes(pointer, &transfer, outs).unwrap_or_else(|| {
                    outs.iter().for_each(|&out| m.wave.regs.clear(out));
                    m.wave.exec
                });
                if left == 0 { Ok(()) } else { load_lanes(m, pointer, &transfer, outs, left) }
            });
        }
        Ok(outs)
    }

    /// Stores `regs`, a value that lies as `layout` says.
    pub(crate) fn store(
        &mut self,
        address: &Address,
        layout: &Layout,
        regs: &[Reg],
        access: Access,
    ) -> Lowered<()> {
        let values = self.pack(layout, regs);
        self.store_parts(address, layout.parts.clone(), &values, access)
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
        let ins = [&[address.pointer()?], values].concat();
        self.require_arrived(ins[0], &access);
        let is_sink = address.is_sink;
        self.note_access(&access);
        let transfer = Transfer::new(access, parts);
        if values.is_empty() {
            return Ok(());
        }
        if is_sink || transfer.access.synchronises() {
            self.emit_plain(&[], &ins, move |m, instr| {
                let pointer = instr.regs[0];
                let values = &instr.regs[1..];
                if is_sink && m.takes_as_sink(&transfer.access) {
                    return lanes(m.wave.exec).try_for_each(|lane| {
                        let bytes = m.bytes_of(&m.cells(values, lane), &transfer.parts);
                        m.log(instr.site, lane, EventKind::Store, None, &bytes)
                    });
                }
                m.count(pointer, &transfer.access);
                store_lanes(m, pointer, &transfer, values, m.wave.exec)?;
                m.yield_if_due()
            });
        } else {
            if let Some(shortcut) = address.shortcut {
                self.fill_shortcut(shortcut, &transfer, values);
            }
            self.emit_plain(&[], &ins, move |m, instr| {
                let pointer = instr.regs[0];
                let values = &instr.regs[1..];
                m.count(pointer, &transfer.access);
                let left = m.store_planes(pointer, &transfer, values).unwrap_or(m.wave.exec);
                if left == 0 { Ok(()) } else { store_lanes(m, pointer, &transfer, values, left) }
            });
        }
        Ok(())
    }
}

#[inline(never)]
fn load_lanes(
    m: &mut Machine,
    pointer: Reg,
    transfer: &Transfer,
    outs: &[Reg],
    mask: Mask,
) -> Step {
    for lane in lanes(mask) {
        let cells =
            m.load_lane(lane, m.wave.regs.cell(pointer, lane), &transfer.access, &transfer.parts)?;
        m.set_cells(outs, lane, &cells);
    }
    Ok(())
}

#[inline(never)]
fn store_lanes(
    m: &mut Machine,
    pointer: Reg,
    transfer: &Transfer,
    values: &[Reg],
    mask: Mask,
) -> Step {
    for lane in m.in_turn(mask) {
        let pointer = m.wave.regs.cell(pointer, lane);
        let cells = m.cells(values, lane);
        m.store_lane(lane, pointer, &transfer.access, &transfer.parts, &cells)?;
    }
    Ok(())
}

/// Seeded values for a load from a source. One address gives all lanes one value, unless it
/// can be private.
fn load_source(m: &mut Machine, Transfer { access, parts, .. }: &Transfer, outs: &[Reg]) -> Step {
    for lane in lanes(m.wave.exec) {
        let cells = source_values(m, lane, access, parts.iter().map(|part| part.scalar));
        m.set_cells(outs, lane, &cells);
        if access.volatile {
            m.log(access.site, lane, EventKind::Load, None, &m.bytes_of(&cells, parts))?;
        }
    }
    Ok(())
}

/// What a source gives one lane. Passes may drop or repeat a load that is not volatile, so
/// that always gives the same.
pub(crate) fn source_values(
    m: &mut Machine,
    lane: usize,
    access: &Access,
    scalars: impl Iterator<Item = Scalar>,
) -> Cells {
    let is_uniform =
        !access.writes && !matches!(access.space, AddrSpace::FLAT | AddrSpace::PRIVATE);
    let seed = if access.volatile || access.writes {
        m.draw(lane, is_uniform)
    } else {
        m.grid.launch.seed
    };
    scalars.zip(0..).map(|(scalar, at)| seeded(scalar, mix([seed, at]))).collect()
}

/// A value from seeded `bits` that is often small enough to serve as an index or a count.
pub(crate) fn seeded(scalar: Scalar, bits: u64) -> Cell {
    Cell::exact(match scalar {
        Scalar::Float(format) => float::from_f64(format, (bits >> 56) as i8 as f64 / 4.0),
        _ if bits >> 62 != 0 => (bits % 8) & scalar.mask(),
        _ => bits & scalar.mask(),
    })
}
