//! A whole wave's access at once, where all its lanes stay inside one object.
//!
//! Nothing here reports a fault: a wave or lane that might have one is left to the slow path.

use amdsim_ir::AddrSpace;

use super::transfer::{DWORD, Transfer};
use crate::machine::Machine;
use crate::machine::code::{Reg, by_word};
use crate::machine::detect::StridedInterval;
use crate::machine::memory::{
    Name, Offsets, Part, Provenance, Region, ResolvedWave, Ruler, is_constant,
};
use crate::machine::wave::{LANES, Mask, first, lanes, lanes_where};
use crate::number::Word;

/// Where the lanes of an access point.
pub(super) trait Aim {
    /// Finds their pattern in the object of `size` bytes at `start`. Its pointers have the word `W`.
    fn survey<W: Word>(
        &self,
        m: &Machine,
        at: &mut ResolvedWave,
        start: u64,
        size: u64,
    ) -> Option<Offsets>;
}

impl Aim for Reg {
    #[inline(always)]
    fn survey<W: Word>(
        &self,
        m: &Machine,
        at: &mut ResolvedWave,
        start: u64,
        size: u64,
    ) -> Option<Offsets> {
        let ruler = Ruler { origin: start, scale: 1, shift: 0, row_step: at.stride };
        at.survey::<W>(m.code.simd, m.wave.regs.slot(*self), ruler, size)
    }
}

/// Evaluates `$body` with the type `$word` as the word of the register `$pointer`. It is compiled
/// by itself for each usual `$region`, and once for the rest.
macro_rules! by_region {
    ($pointer:expr, $region:ident, $word:ident => $body:expr) => {
        match ($pointer.is_wide(), $region) {
            (true, Region::Global) => {
                type $word = u64;
                let $region = Region::Global;
                $body
            }
            (false, Region::Lds) => {
                type $word = u32;
                let $region = Region::Lds;
                $body
            }
            _ => by_word!($pointer, $word => $body),
        }
    };
}

impl Machine<'_> {
    /// Checks the active lanes' accesses together. Gives nothing if any needs a closer look.
    pub(crate) fn locate(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        at: &mut ResolvedWave,
    ) -> Option<()> {
        self.code.simd.apply(
            self,
            #[inline(always)]
            |m| {
                let (provenance, is_open) = m.common_object(pointer, transfer)?;
                let region = provenance.region()?;
                by_word!(
                    pointer,
                    W => m.locate_in::<W>(region, provenance, is_open, pointer, transfer, at)
                )
            },
        )
    }

    /// The provenance of all active lanes of a clean `pointer`, and whether it is of an open buffer
    /// that has been filled for them.
    #[inline(always)]
    fn common_object(&mut self, pointer: Reg, transfer: &Transfer) -> Option<(Provenance, bool)> {
        if !transfer.regular {
            return None;
        }
        let is_open = self.explorer.is_some() && self.supply_wave(pointer, transfer);
        let exec = self.wave.exec;
        let regs = &self.wave.regs;
        if self.detectors.lane_by_lane || regs.shadow(pointer).unclean() & exec != 0 {
            return None;
        }
        let provenance = regs.common_provenance(pointer, exec)?;
        if provenance.bare() != Provenance::NONE {
            return Some((provenance, is_open));
        }
        let space = transfer.access.space;
        let address = regs.bits(pointer, first(exec));
        let found = self.shadow_page(space, address).unwrap_or_else(|| self.find(space, address));
        Some((found.with_loans(provenance.loans), is_open))
    }

    /// The rest of [`locate`](Self::locate), for a pointer of word `W` into `region`.
    #[inline(always)]
    pub(super) fn locate_in<W: Word>(
        &mut self,
        region: Region,
        lent: Provenance,
        is_open: bool,
        aim: impl Aim,
        transfer: &Transfer,
        at: &mut ResolvedWave,
    ) -> Option<()> {
        let access = &transfer.access;
        let exec = self.wave.exec;
        let provenance = lent.bare();
        let object = self.object_in(region, provenance)?;
        if object.lane_by_lane && !is_open
            || access.align > object.align
            || access.writes && (!object.writable || is_constant(access.space))
            || exec & !object.alive != 0
            || region == Region::Private && !transfer.dword_safe
            || !self.is_within_contracts(lent, access, object.writable)
        {
            return None;
        }
        let base = transfer.spelling.spell(region, object.base)?;
        at.provenance = provenance;
        at.region = region;
        at.mask = exec;
        at.stride = access.size as u32;
        let Offsets { least, most, varying } = aim.survey::<W>(self, at, base, object.size)?;
        let span = u64::from(least)..u64::from(most) + access.size;
        at.low_bits = base | u64::from(least | varying);
        let misaligned_bits =
            if region == Region::Private { access.align - 1 } else { transfer.misaligned_bits };
        if span.end > object.size || at.low_bits & misaligned_bits != 0 {
            return None;
        }
        if region == Region::Global
            && matches!(object.name, Name::Kernarg)
            && self.wave.frame.denied.intersects(self.hidden_inputs(span.start, span.end))
        {
            return None;
        }
        let is_data = matches!(object.name, Name::Buffer(_) | Name::Variable(_));
        let object_base = object.base;
        if object.is_screened(access) {
            let interval = StridedInterval::new(span.clone(), varying.into(), access.size);
            self.screen(region, lent, access, interval, at);
        }
        at.place(region, object_base, &span);
        if access.writes {
            if region == Region::Global && is_data {
                self.device.wrote = true;
                self.device.storages[provenance.index()]
                    .touch(span.start as usize..span.end as usize);
            }
            self.device.version += 1;
        }
        if let (Region::Global, Some(worker)) = (region, &mut self.worker) {
            worker.view.touch_wave(&mut self.device, at, access);
        }
        Some(())
    }

    /// Loads what it can into `results`, and returns the lanes that are left.
    #[inline(always)]
    pub(crate) fn load_planes(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        results: &[Reg],
    ) -> Option<Mask> {
        self.code.simd.apply(
            self,
            #[inline(always)]
            move |m| {
                let (provenance, is_open) = m.common_object(pointer, transfer)?;
                let region = provenance.region()?;
                let mut at = ResolvedWave::new();
                by_region!(pointer, region, W => {
                    m.locate_in::<W>(region, provenance, is_open, pointer, transfer, &mut at)?;
                    Some(m.load_located(region, &at, transfer, results))
                })
            },
        )
    }

    #[inline(always)]
    pub(super) fn load_located(
        &mut self,
        region: Region,
        at: &ResolvedWave,
        transfer: &Transfer,
        results: &[Reg],
    ) -> Mask {
        if let (false, Region::Private, &[reg]) = (transfer.is_plain, region, results)
            && reg.scalar.is_pointer()
            && self.load_tagged(at, transfer.parts[0], reg).is_some()
        {
            return 0;
        }
        let mut left = self.track_wave(at, &transfer.access);
        let view = self.worker.as_ref().map(|worker| &worker.view);
        let (bytes, marks) = match (region, view) {
            (Region::Global, Some(view)) if view.reads_in_place(at.provenance) => {
                view.base.contents(at.provenance.index())
            }
            (Region::Global, _) => self.device.storages[at.provenance.index()].contents(),
            (Region::Lds, _) => self.group.lds.contents(),
            (Region::Private, _) => self.wave.stack.storage.contents(),
        };
        if !at.is_unmarked(marks) {
            left |= at.marked_lanes(marks, &transfer.parts);
        }
        if let (true, &[reg]) = (transfer.is_dword, results) {
            at.load(self.code.simd, bytes, DWORD, self.wave.regs.slot_mut(reg));
            return left & at.mask;
        }
        for (&unit, &reg) in transfer.units.iter().zip(results) {
            at.load(self.code.simd, bytes, unit, self.wave.regs.slot_mut(reg));
        }
        if !transfer.is_plain {
            self.finish_loading(results, at.mask & !left);
        }
        left & at.mask
    }

    /// Clears the spare bits of what was loaded, and gives the pointers in `mask` their provenance.
    #[inline(never)]
    fn finish_loading(&mut self, results: &[Reg], mask: Mask) {
        for &reg in results {
            if let Some(space) = reg.scalar.space() {
                self.recover_provenances(reg, space, mask);
            } else if !reg.bits().is_multiple_of(8) {
                let slot = self.wave.regs.slot_mut(reg);
                by_word!(
                    reg,
                    W => for word in slot.plane_mut::<W>() {
                        *word &= W::of(reg.scalar.mask());
                    }
                );
            }
        }
    }

    /// Loads a pointer from scratch, if it has the same tag in every lane. Unoptimised code keeps
    /// all its pointers there.
    #[inline(never)]
    fn load_tagged(&mut self, at: &ResolvedWave, part: Part, reg: Reg) -> Option<()> {
        let storage = &self.wave.stack.storage;
        // The dwords of one lane lie a row apart.
        let rows = (part.offset..part.range().end).step_by(4).map(|offset| offset * LANES);
        let starts = rows.flat_map(|row| lanes(at.mask).map(move |lane| at.index(lane) + row));
        let provenance = storage.common_pointer(starts, 4)?;
        let unit = (part.offset, part.scalar.bytes());
        at.load(self.code.simd, &storage.bytes, unit, self.wave.regs.slot_mut(reg));
        self.wave.regs.shadow_mut(reg).provenance = provenance;
        if provenance.region().is_none() {
            self.recover_provenances(reg, reg.scalar.space()?, at.mask);
            self.wave.regs.change_loans(reg, at.mask, |_| provenance.loans);
        }
        Some(())
    }

    /// Stores what it can of `values`, and returns the lanes that are left.
    #[inline(always)]
    pub(crate) fn store_planes(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        values: &[Reg],
    ) -> Option<Mask> {
        self.code.simd.apply(
            self,
            #[inline(always)]
            move |m| {
                if !m.are_plain_bits(transfer, values) {
                    return None;
                }
                let (provenance, is_open) = m.common_object(pointer, transfer)?;
                let region = provenance.region()?;
                let mut at = ResolvedWave::new();
                by_region!(pointer, region, W => {
                    m.locate_in::<W>(region, provenance, is_open, pointer, transfer, &mut at)?;
                    Some(m.store_located(region, &at, transfer, values))
                })
            },
        )
    }

    /// Whether memory needs to keep nothing of `values` but their bits.
    #[inline(always)]
    pub(super) fn are_plain_bits(&self, transfer: &Transfer, values: &[Reg]) -> bool {
        let mut unclean = 0;
        for &reg in values {
            unclean |= self.wave.regs.shadow(reg).unclean();
        }
        unclean & self.wave.exec == 0 && (transfer.is_plain || self.are_provenances_implied(values))
    }

    #[inline(never)]
    fn are_provenances_implied(&self, values: &[Reg]) -> bool {
        let exec = self.wave.exec;
        let regs = &self.wave.regs;
        values.iter().filter(|reg| reg.scalar.is_pointer()).all(|&reg| {
            let addresses = lanes(exec).map(|lane| regs.bits(reg, lane));
            let provenance = regs.common_provenance(reg, exec);
            provenance.is_some_and(|provenance| self.is_implied(provenance, reg.scalar, addresses))
        })
    }

    #[inline(always)]
    pub(super) fn store_located(
        &mut self,
        region: Region,
        at: &ResolvedWave,
        transfer: &Transfer,
        values: &[Reg],
    ) -> Mask {
        let left = self.track_wave(at, &transfer.access);
        let mask = at.mask & !left;
        let storage = match region {
            Region::Global => &mut self.device.storages[at.provenance.index()],
            Region::Lds => &mut self.group.lds,
            Region::Private => &mut self.wave.stack.storage,
        };
        if !at.is_unmarked(&storage.marks) {
            at.unmark(self.code.simd, &mut storage.marks, &transfer.parts, mask);
        }
        if let (true, &[reg]) = (transfer.is_dword, values) {
            at.store(self.code.simd, &mut storage.bytes, DWORD, self.wave.regs.slot(reg), mask);
            return left;
        }
        for (&unit, &reg) in transfer.units.iter().zip(values) {
            at.store(self.code.simd, &mut storage.bytes, unit, self.wave.regs.slot(reg), mask);
        }
        left
    }

    /// Gives the lanes of `mask` in a clean register the provenances that their addresses tell.
    pub(crate) fn recover_provenances(&mut self, reg: Reg, space: AddrSpace, mask: Mask) {
        if !reg.is_wide() || mask == 0 {
            return;
        }
        let provenance = self.recover(space, self.wave.regs.bits(reg, first(mask)));
        self.wave.regs.shadow_mut(reg).provenance = provenance;
        if self.wave.regs.shadow(reg).is_uniform {
            return;
        }
        let addresses = *self.wave.regs.plane::<u64>(reg);
        // The sanitizer's shadow memory lies there.
        let lowest = self.device.lowest_address();
        if lanes(mask).all(|lane| addresses[lane] < lowest) {
            return;
        }
        let object = self.object(provenance).map(|object| (object.base, object.size));
        let (base, size) = object.unwrap_or((addresses[first(mask)], 0));
        // In machine code, the next variable can start where this one ends.
        let is_elsewhere = |lane: usize| addresses[lane].wrapping_sub(base) >= size.max(1);
        for lane in lanes(lanes_where(is_elsewhere) & mask) {
            let mut cell = self.wave.regs.cell(reg, lane);
            cell.provenance = self.recover(space, cell.bits);
            self.wave.regs.set(reg, lane, cell);
        }
    }
}
