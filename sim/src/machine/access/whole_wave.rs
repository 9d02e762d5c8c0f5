//! A whole wave's access at once, where all its lanes stay inside one object.
//!
//! Nothing here reports a fault: a wave or lane that might have one is left to the slow path.

use amdsim_ir::{AddrSpace, RmwOp};

use crate::machine::Machine;
use crate::machine::code::{Reg, by_word};
use crate::machine::detect::StridedInterval;
use crate::machine::memory::{
    Access, Name, Part, Pattern, Provenance, Region, ResolvedWave, Update, is_constant, read, write,
};
use crate::machine::wave::{
    LANES, Mask, Plane, Registers, Shadow, first, lanes, lanes_where, plane_of,
};
use crate::number::Word;

/// A load or store of a value.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(crate) access: Access,
    pub(crate) parts: Vec<Part>,
    /// Whether every part is 1, 2, 4 or 8 bytes.
    regular: bool,
    /// Whether the parts also keep to the dwords of scratch.
    dword_safe: bool,
}

impl Transfer {
    pub(crate) fn new(access: Access, parts: Vec<Part>) -> Self {
        let regular = parts.iter().all(|part| part.scalar.bytes().is_power_of_two());
        let is_tidy = |part: &Part| part.offset.is_multiple_of(part.scalar.bytes().min(4));
        let dword_safe = access.align >= access.size.min(4) && parts.iter().all(is_tidy);
        Self { access, parts, regular, dword_safe }
    }
}

impl ResolvedWave {
    /// Reads one part of each lane's value into `reg`.
    #[inline(always)]
    fn load(&self, bytes: &[u8], part: Part, regs: &mut Registers, reg: Reg) {
        let offset = part.offset;
        match (part.scalar.bytes(), self.pattern) {
            (len, Pattern::Same(index)) => {
                let bytes = &bytes[index as usize + offset..];
                let bits: u64 = match len {
                    1 => bytes[0].into(),
                    2 => read::<u16>(bytes, 0).into(),
                    4 => read::<u32>(bytes, 0).into(),
                    _ => read(bytes, 0),
                };
                return regs.broadcast(reg, bits & part.scalar.mask());
            }
            (1, _) => self.gather::<u32, u8>(bytes, offset, regs.plane_mut(reg)),
            (2, _) => self.gather::<u32, u16>(bytes, offset, regs.plane_mut(reg)),
            (4, _) => self.gather::<u32, u32>(bytes, offset, regs.plane_mut(reg)),
            _ if self.region == Region::Private => {
                self.load_halves(bytes, offset, regs.plane_mut(reg))
            }
            _ => self.gather::<u64, u64>(bytes, offset, regs.plane_mut(reg)),
        }
        if !reg.bits().is_multiple_of(8) {
            by_word!(reg, W => regs.plane_mut::<W>(reg).iter_mut().for_each(|word| *word &= W::of(part.scalar.mask())));
        }
        *regs.shadow_mut(reg) = Shadow::default();
    }

    /// In scratch the two dwords of a 64-bit value lie a row apart.
    #[inline(never)]
    fn load_halves(&self, bytes: &[u8], offset: usize, plane: &mut Plane<u64>) {
        let mut halves = [[0; LANES]; 2];
        for (half, words) in halves.iter_mut().enumerate() {
            self.gather::<u32, u32>(bytes, offset + 4 * half, words);
        }
        *plane = plane_of(|lane| u64::from(halves[0][lane]) | u64::from(halves[1][lane]) << 32);
    }

    /// Writes one part of the value of each lane of `mask`.
    #[inline(always)]
    fn store(&self, bytes: &mut [u8], part: Part, regs: &Registers, reg: Reg, mask: Mask) {
        match part.scalar.bytes() {
            1 => self.scatter::<u32, u8>(bytes, part.offset, regs.plane(reg), mask),
            2 => self.scatter::<u32, u16>(bytes, part.offset, regs.plane(reg), mask),
            4 => self.scatter::<u32, u32>(bytes, part.offset, regs.plane(reg), mask),
            _ if self.region == Region::Private => {
                self.store_halves(bytes, part.offset, regs.plane(reg), mask)
            }
            _ => self.scatter::<u64, u64>(bytes, part.offset, regs.plane(reg), mask),
        }
    }

    #[inline(never)]
    fn store_halves(&self, bytes: &mut [u8], offset: usize, plane: &Plane<u64>, mask: Mask) {
        for half in 0..2 {
            let words = plane_of(|lane| (plane[lane] >> (32 * half)) as u32);
            self.scatter::<u32, u32>(bytes, offset + 4 * half, &words, mask);
        }
    }
}

impl Machine<'_> {
    /// Checks the active lanes' accesses together. Gives nothing if any needs a closer look.
    #[inline(always)]
    pub(crate) fn locate(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        at: &mut ResolvedWave,
    ) -> Option<()> {
        let is_open =
            self.explorer.is_some() && transfer.regular && self.supply_wave(pointer, transfer);
        let access = &transfer.access;
        let exec = self.wave.exec;
        let regs = &self.wave.regs;
        if self.detectors.lane_by_lane
            || !transfer.regular
            || regs.shadow(pointer).unclean() & exec != 0
        {
            return None;
        }
        let lent = regs.common_provenance(pointer, exec)?;
        let loans = lent.loans;
        let provenance = match lent.bare() {
            Provenance::NONE => self.find(access.space, regs.bits(pointer, first(exec))),
            provenance => provenance,
        };
        let region = provenance.region()?;
        let object = self.object(provenance)?;
        if object.lane_by_lane && !is_open
            || exec & !object.alive != 0
            || access.align > object.align
            || access.writes && (!object.writable || is_constant(access.space))
            || !self.is_within_contracts(provenance.with_loans(loans), access, object.writable)
            || region == Region::Private && !transfer.dword_safe
        {
            return None;
        }
        let base = region.spell(object.base, access.space)?;
        at.provenance = provenance;
        at.region = region;
        at.mask = exec;
        at.stride = access.size as u32;
        let [low, high, varying] = if regs.shadow(pointer).is_uniform {
            let offset = regs.bits(pointer, 0).wrapping_sub(base).try_into().ok()?;
            at.pattern = Pattern::Same(offset);
            [offset, offset, 0]
        } else {
            by_word!(pointer, W => at.survey::<W>(regs.plane(pointer), base, object.size))?
        };
        let span = u64::from(low)..u64::from(high) + access.size;
        if span.end > object.size || (base | u64::from(low | varying)) & (access.align - 1) != 0 {
            return None;
        }
        if matches!(object.name, Name::Kernarg)
            && self.wave.frame.denied.intersects(self.hidden_inputs(span.start, span.end))
        {
            return None;
        }
        at.place(object.base, &span);
        if access.writes {
            let name = object.name;
            if region == Region::Global && matches!(name, Name::Buffer(_) | Name::Variable(_)) {
                self.device.wrote = true;
                self.device.storages[provenance.index()]
                    .touch(span.start as usize..span.end as usize);
            }
            self.device.version += 1;
        }
        if let (Some(worker), Region::Global) = (&mut self.worker, region) {
            worker.view.touch_wave(&mut self.device, at, access);
        }
        self.screen(
            provenance,
            loans,
            access,
            StridedInterval::new(span, varying.into(), access.size),
        );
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
            |m| m.try_load(pointer, transfer, results),
        )
    }

    #[inline(always)]
    fn try_load(&mut self, pointer: Reg, transfer: &Transfer, results: &[Reg]) -> Option<Mask> {
        let mut at = ResolvedWave::new();
        self.locate(pointer, transfer, &mut at)?;
        if let (Region::Private, &[reg]) = (at.region, results)
            && reg.scalar.is_pointer()
            && self.load_tagged(&at, transfer.parts[0], reg).is_some()
        {
            return Some(0);
        }
        let mut left = self.track_wave(&at, &transfer.access);
        let regs = &mut self.wave.regs;
        let view = self.worker.as_ref().map(|worker| &worker.view);
        let (bytes, marks) = match (at.region, view) {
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
        for (&part, &reg) in transfer.parts.iter().zip(results) {
            at.load(bytes, part, regs, reg);
        }
        for &reg in results {
            if let Some(space) = reg.scalar.space() {
                self.recover_provenances(reg, space, at.mask & !left);
            }
        }
        Some(left & at.mask)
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
        at.load(&storage.bytes, part, &mut self.wave.regs, reg);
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
            |m| m.try_store(pointer, transfer, values),
        )
    }

    #[inline(always)]
    fn try_store(&mut self, pointer: Reg, transfer: &Transfer, values: &[Reg]) -> Option<Mask> {
        let exec = self.wave.exec;
        for &reg in values {
            let regs = &self.wave.regs;
            if regs.shadow(reg).unclean() & exec != 0
                || reg.scalar.is_pointer()
                    && !self.is_implied(
                        regs.common_provenance(reg, exec)?,
                        reg.scalar,
                        lanes(exec).map(|lane| regs.bits(reg, lane)),
                    )
            {
                return None;
            }
        }
        let mut at = ResolvedWave::new();
        self.locate(pointer, transfer, &mut at)?;
        let left = self.track_wave(&at, &transfer.access);
        let regs = &self.wave.regs;
        let mask = exec & !left;
        let storage = match at.region {
            Region::Global => &mut self.device.storages[at.provenance.index()],
            Region::Lds => &mut self.group.lds,
            Region::Private => &mut self.wave.stack.storage,
        };
        if !at.is_unmarked(&storage.marks) {
            at.unmark(&mut storage.marks, &transfer.parts, mask);
        }
        for (&part, &reg) in transfer.parts.iter().zip(values) {
            at.store(&mut storage.bytes, part, regs, reg, mask);
        }
        Some(left)
    }

    /// Checks and records an atomic operation of all active lanes, if none needs a closer look.
    fn locate_update(&mut self, pointer: Reg, transfer: &Transfer, at: &mut ResolvedWave) -> bool {
        let version = self.device.version;
        let is_plain = self.code.simd.apply(
            self,
            #[inline(always)]
            |m| {
                m.locate(pointer, transfer, at).is_some() && at.region != Region::Private && {
                    let marks = &m.storage(at.provenance).marks;
                    let is_clean =
                        at.is_unmarked(marks) || at.marked_lanes(marks, &transfer.parts) == 0;
                    is_clean && m.track_wave(at, &transfer.access) == 0
                }
            },
        );
        self.device.version = version;
        is_plain
    }

    /// On one of several threads, puts off an atomic operation on global memory whose result is
    /// ignored. Says whether it did.
    pub(crate) fn defer_update(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        op: RmwOp,
        operand: Reg,
    ) -> bool {
        let exec = self.wave.exec;
        let access = &transfer.access;
        let is_plain = access.is_ignored
            && matches!(operand.bits(), 32 | 64)
            && self.wave.regs.shadow(operand).unclean() & exec == 0;
        if !is_plain || access.space == AddrSpace::LOCAL {
            return false;
        }
        let Some(mut worker) = self.worker.take() else { return false };
        let mut at = ResolvedWave::new();
        let is_global =
            self.locate_update(pointer, transfer, &mut at) && at.region == Region::Global;
        for lane in lanes(if is_global { exec } else { 0 }) {
            let group = self.group.number;
            let index = at.index(lane) as u32;
            let scalar = operand.scalar;
            worker.view.defer(Update {
                group,
                provenance: at.provenance,
                index,
                op,
                scalar,
                operand: self.wave.regs.bits(operand, lane),
            });
        }
        self.worker = Some(worker);
        if is_global {
            self.interleave();
            self.device.version += 1;
        }
        is_global
    }

    /// Does a whole atomic operation on one word, if nothing about it needs a closer look.
    pub(crate) fn update_plane<W: Word>(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        [out, operand]: [Reg; 2],
        apply: impl Fn(W, W) -> W,
    ) -> bool {
        let exec = self.wave.exec;
        let mut at = ResolvedWave::new();
        let is_in_order =
            !self.grid.launch.schedule.reverse_lanes && self.options.shuffle_lanes.is_none();
        let is_plain = is_in_order
            && !self.detectors.follows_atomics()
            && self.wave.regs.shadow(operand).unclean() & exec == 0;
        if !is_plain || out.bits() != W::BITS || !self.locate_update(pointer, transfer, &mut at) {
            return false;
        }
        let operands = *self.wave.regs.plane::<W>(operand);
        let bytes = self.storage(at.provenance).bytes.as_mut_slice();
        let mut found = [W::ZERO; LANES];
        let mut changes = false;
        let indices = at.indices();
        for lane in lanes(exec) {
            let index = indices[lane] as usize;
            found[lane] = read(bytes, index);
            let new = apply(found[lane], operands[lane]);
            write(bytes, index, &new);
            changes |= new != found[lane];
        }
        self.wave.regs.write(out, &found);
        if transfer.access.is_ignored {
            self.interleave()
        } else {
            self.poll()
        }
        self.device.version += u64::from(changes || transfer.access.is_ignored);
        true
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
