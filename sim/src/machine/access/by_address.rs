//! Accesses that know an address and nothing else, as machine code makes them.
//!
//! Correct code loads more than it needs, so a load only faults if it starts outside every object of
//! global memory. Bytes that lie outside are garbage. A store faults if any of its bytes does.
//! Alignment is not checked.

use amdsim_ir::{AddrSpace, RmwOp};
use smallvec::smallvec;

use super::lane::Effect;
use super::transfer::Transfer;
use crate::machine::code::{Reg, SiteId, by_word};
use crate::machine::memory::{Access, MAX_PRIVATE_BYTES, Name, Part, Region};
use crate::machine::wave::{Cell, first, lanes};
use crate::machine::{Machine, Step};
use crate::number::rmw::apply_rmw;
use crate::number::{Scalar, Word};
use crate::outcome::FaultKind;

/// What an atomic instruction leaves in memory.
#[derive(Clone, Copy)]
pub(crate) enum Update {
    /// What `atomicrmw` does with one operand.
    Rmw(RmwOp),
    /// What this makes of the old value and two operands. `None` leaves memory alone.
    Other(fn(u64, [u64; 2]) -> Option<u64>),
}

impl Machine<'_> {
    /// Loads the parts of `transfer` into `results`, for the active lanes.
    #[inline(always)]
    pub(crate) fn load_by_address(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        results: &[Reg],
    ) -> Step {
        match self.load_planes(pointer, transfer, results) {
            Some(0) => Ok(()),
            _ => self.load_slowly(pointer, transfer, results),
        }
    }

    #[inline(never)]
    fn load_slowly(&mut self, pointer: Reg, transfer: &Transfer, results: &[Reg]) -> Step {
        if self.grow_scratch(pointer, &transfer.access)
            && self.load_planes(pointer, transfer, results) == Some(0)
        {
            return Ok(());
        }
        for lane in lanes(self.wave.exec) {
            let address = self.wave.regs.bits(pointer, lane);
            for (&part, &reg) in transfer.parts.iter().zip(results) {
                let bits = self.load_part(lane, address, part, &transfer.access)?;
                self.wave.regs.set(reg, lane, Cell::exact(bits));
            }
        }
        Ok(())
    }

    /// One lane's `part` of the value at `start`.
    fn load_part(&mut self, lane: usize, start: u64, part: Part, whole: &Access) -> Step<u64> {
        let address = start.wrapping_add(part.offset as u64);
        let size = part.scalar.bytes();
        let must_exist = part.offset == 0
            && (Region::route(whole.space, address).0 == Region::Global
                || !self.image.is_machine_code)
            && !self.holds(whole.space, address, 1);
        if must_exist || self.holds(whole.space, address, size as u64) {
            let size = if must_exist { whole.size } else { size as u64 };
            let access = Access { size, align: 1, ..whole.clone() };
            let cells =
                self.load_lane(lane, Cell::exact(address), &access, &[Part { offset: 0, ..part }])?;
            return Ok(cells[0].bits);
        }
        if size == 1 {
            return Ok(self.grid.garbage().at(address).into());
        }
        part.range().rev().try_fold(0, |bits, offset| {
            Ok(bits << 8
                | self.load_part(lane, start, Part { offset, scalar: Scalar::I8 }, whole)?)
        })
    }

    /// Whether one object has the `size` bytes at `address`.
    fn holds(&mut self, space: AddrSpace, address: u64, size: u64) -> bool {
        let found = self.find(space, address);
        let found = self.open_up(found, address, size);
        let address = Region::route(space, address).1;
        self.object(found).is_some_and(|object| {
            object.contains(address) && object.contains(address.wrapping_add(size - 1))
        })
    }

    /// Loads dwords for the whole wave. With no lane on, an address may be wild.
    pub(crate) fn load_scalar(&mut self, site: SiteId, address: u64, target: &mut [u8]) -> Step {
        self.record.counters.scalar_loads += u64::from(self.options.counters);
        if self.copy_plainly(address, target).is_some() {
            return Ok(());
        }
        if self.wave.exec == 0 && !self.holds(AddrSpace::GLOBAL, address, 1) {
            self.grid.garbage().fill(target, address as usize);
            return Ok(());
        }
        let access = Access::load(site, AddrSpace::GLOBAL, target.len() as u64, 1);
        for (bytes, offset) in target.chunks_mut(4).zip((0..).step_by(4)) {
            let part = Part { offset, scalar: Scalar::int(8 * bytes.len() as u32) };
            let bits = self.load_part(first(self.wave.exec), address, part, &access)?;
            bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
        }
        Ok(())
    }

    /// Copies bytes of global memory to `target`, if no one has to hear of it.
    #[inline(always)]
    fn copy_plainly(&mut self, address: u64, target: &mut [u8]) -> Option<()> {
        let kernarg = self.grid.kernarg;
        let is_argument = address.wrapping_sub(kernarg.bits) < self.image.segment.size;
        let provenance =
            if is_argument { kernarg.provenance } else { self.device.find(address)? };
        let object = self.object(provenance).filter(|object| !object.lane_by_lane)?;
        let start = address.wrapping_sub(object.base);
        if start.checked_add(target.len() as u64)? > object.size {
            return None;
        }
        let range = start as usize..start as usize + target.len();
        let bytes = match &mut self.worker {
            Some(worker) => worker.view.read(provenance, range, &mut self.device),
            None => &self.device.storages[provenance.index()].bytes[range],
        };
        target.copy_from_slice(bytes);
        Some(())
    }

    /// Stores `values` as the parts of `transfer`, for the active lanes.
    #[inline(always)]
    pub(crate) fn store_by_address(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        values: &[Reg],
    ) -> Step {
        match self.store_planes(pointer, transfer, values) {
            Some(0) => Ok(()),
            _ => self.store_slowly(pointer, transfer, values),
        }
    }

    #[inline(never)]
    fn store_slowly(&mut self, pointer: Reg, transfer: &Transfer, values: &[Reg]) -> Step {
        if self.grow_scratch(pointer, &transfer.access)
            && self.store_planes(pointer, transfer, values) == Some(0)
        {
            return Ok(());
        }
        let access = Access { align: 1, ..transfer.access.clone() };
        for lane in self.in_turn(self.wave.exec) {
            let address = self.wave.regs.bits(pointer, lane);
            if self.may_write(lane, address, &access)? {
                let cells = self.cells(values, lane);
                self.store_lane(lane, Cell::exact(address), &access, &transfer.parts, &cells)?;
            }
        }
        Ok(())
    }

    /// Reports a write past the end of LDS or scratch, and says whether there was none.
    fn may_write(&mut self, lane: usize, address: u64, access: &Access) -> Step<bool> {
        let (region, start) = Region::route(access.space, address);
        let (name, size) = match region {
            // The memory of IR has objects of its own, against which the access is checked.
            _ if !self.image.is_machine_code => return Ok(true),
            Region::Global => return Ok(true),
            Region::Lds => ("LDS", self.group.objects.first().map_or(0, |object| object.size)),
            Region::Private => ("scratch", self.image.scratch_limit),
        };
        if start + access.size <= size {
            return Ok(true);
        }
        if size == MAX_PRIVATE_BYTES && region == Region::Private && start < 2 * size {
            let what = format!("a stack of more than {MAX_PRIVATE_BYTES} bytes");
            return Err(self.unsupported(access.site, what));
        }
        let start = start as i32;
        let detail =
            format!("{} at byte {start} of {name}, which has {size} bytes", access.describe());
        self.fault(FaultKind::OutOfBounds, access.site, lane, detail).map(|()| false)
    }

    /// Gives the wave as much of its scratch as the active lanes reach. Says whether that is more
    /// than it had.
    pub(crate) fn grow_scratch(&mut self, pointer: Reg, access: &Access) -> bool {
        let limit = self.image.scratch_limit;
        let routed = lanes(self.wave.exec)
            .map(|lane| Region::route(access.space, self.wave.regs.bits(pointer, lane)));
        let reached = routed.filter(|&(region, start)| region == Region::Private && start < limit);
        reached.map(|(_, start)| start + access.size).max().is_some_and(|end| {
            let size = end.next_power_of_two().max(64).min(limit);
            self.wave.stack.extend(Name::Runtime("scratch"), size, self.grid.garbage())
        })
    }

    /// Does an atomic operation for the active lanes, and leaves what they found in `found`.
    pub(crate) fn update_by_address(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        update: Update,
        found: Reg,
        operands: [Reg; 2],
    ) -> Step {
        let scalar = found.scalar;
        if let Update::Rmw(op) = update {
            let regs = [found, operands[0]];
            let is_done = self.defer_update(pointer, transfer, op, operands[0])
                || by_word!(found, W => match op {
                    RmwOp::Add => self.update_plane(pointer, transfer, regs, W::plus),
                    _ => self.update_plane(pointer, transfer, regs, |old: W, new: W| {
                        W::of(apply_rmw(op, scalar, old.get(), new.get()))
                    }),
                });
            if is_done {
                return Ok(());
            }
        }
        self.grow_scratch(pointer, &transfer.access);
        let access = Access { align: 1, ..transfer.access.clone() };
        for lane in self.in_turn(self.wave.exec) {
            let address = self.wave.regs.bits(pointer, lane);
            let operands = operands.map(|reg| self.wave.regs.bits(reg, lane));
            let effect = |_: &mut Self, old: &[Cell]| {
                let new = match update {
                    Update::Rmw(op) => Some(apply_rmw(op, scalar, old[0].bits, operands[0])),
                    Update::Other(apply) => apply(old[0].bits, operands),
                };
                let cells = new.map(|bits| smallvec![Cell::exact(bits)]);
                Ok(Effect { new: cells, commutes: None, has_failed: new.is_none() })
            };
            if self.may_write(lane, address, &access)? {
                let old =
                    self.update_lane(lane, Cell::exact(address), &access, &transfer.parts, effect)?;
                self.wave.regs.set(found, lane, Cell::exact(old[0].bits));
            }
        }
        Ok(())
    }
}
