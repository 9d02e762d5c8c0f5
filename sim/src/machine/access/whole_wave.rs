//! A whole wave's access at once, where all its lanes stay inside one object.
//!
//! Nothing here reports a fault: a wave or lane that might have one is left to the slow path.

use amdsim_ir::{AddrSpace, RmwOp};

use crate::machine::Machine;
use crate::machine::code::{Reg, Simd, by_word};
use crate::machine::detect::StridedInterval;
use crate::machine::memory::{
    Access, Name, Offsets, Part, Pattern, Provenance, Region, ResolvedWave, Ruler, Spelling,
    Update, is_constant, read, write,
};
use crate::machine::wave::{LANES, Mask, Plane, Shadow, Slot, first, lanes, lanes_where, plane_of};
use crate::number::Word;

/// A load or store of a value.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(crate) access: Access,
    pub(crate) parts: Vec<Part>,
    /// The offset and size of each part.
    units: Vec<(usize, usize)>,
    spelling: Spelling,
    /// Whether every part is 1, 2, 4 or 8 bytes.
    pub(crate) regular: bool,
    /// Whether the parts also keep to the dwords of scratch.
    dword_safe: bool,
    /// The bits that must be clear in an address of global memory or LDS.
    misaligned_bits: u64,
    /// Whether no part is a pointer, or has bits to spare.
    is_plain: bool,
}

impl Transfer {
    pub(crate) fn new(access: Access, parts: Vec<Part>) -> Self {
        let units: Vec<_> = parts.iter().map(|part| (part.offset, part.scalar.bytes())).collect();
        let regular = units.iter().all(|(_, size)| size.is_power_of_two());
        let is_tidy = |&(offset, size): &(usize, usize)| offset.is_multiple_of(size.min(4));
        let dword_safe = access.align >= access.size.min(4) && units.iter().all(is_tidy);
        let is_plain = parts
            .iter()
            .all(|part| !part.scalar.is_pointer() && part.scalar.bits().is_multiple_of(8));
        let spelling = Spelling::of(access.space);
        let misaligned_bits = access.align - 1;
        Self { access, parts, units, spelling, regular, dword_safe, misaligned_bits, is_plain }
    }

    /// The same, where only scratch needs its alignment, as in machine code.
    pub(crate) fn at_any_address(self) -> Self {
        Self { misaligned_bits: 0, ..self }
    }
}

impl ResolvedWave {
    /// Reads the `size` bytes at `offset` of each lane's value into `slot`.
    #[inline(always)]
    fn load(&self, simd: Simd, bytes: &[u8], (offset, size): (usize, usize), slot: &mut Slot) {
        let is_uniform = matches!(self.pattern, Pattern::Same(_));
        slot.shadow = Shadow { is_uniform, ..Shadow::default() };
        if size == 4 {
            self.gather::<u32, u32>(simd, bytes, offset, slot.plane_mut());
        } else if size == 1 {
            self.gather::<u32, u8>(simd, bytes, offset, slot.plane_mut());
        } else if size < 4 {
            self.gather::<u32, u16>(simd, bytes, offset, slot.plane_mut());
        } else if self.region == Region::Private {
            self.load_halves(simd, bytes, offset, slot.plane_mut());
        } else {
            self.gather::<u64, u64>(simd, bytes, offset, slot.plane_mut());
        }
    }

    /// In scratch the two dwords of a 64-bit value lie a row apart.
    #[inline(never)]
    fn load_halves(&self, simd: Simd, bytes: &[u8], offset: usize, plane: &mut Plane<u64>) {
        let mut halves = [[0; LANES]; 2];
        for (half, words) in halves.iter_mut().enumerate() {
            self.gather::<u32, u32>(simd, bytes, offset + 4 * half, words);
        }
        *plane = plane_of(|lane| u64::from(halves[0][lane]) | u64::from(halves[1][lane]) << 32);
    }

    /// Writes the `size` bytes at `offset` of the value of each lane of `mask`.
    #[inline(always)]
    fn store(
        &self,
        simd: Simd,
        bytes: &mut [u8],
        (offset, size): (usize, usize),
        slot: &Slot,
        mask: Mask,
    ) {
        if size == 4 {
            self.scatter::<u32, u32>(simd, bytes, offset, slot.plane(), mask);
        } else if size == 1 {
            self.scatter::<u32, u8>(simd, bytes, offset, slot.plane(), mask);
        } else if size < 4 {
            self.scatter::<u32, u16>(simd, bytes, offset, slot.plane(), mask);
        } else if self.region == Region::Private {
            self.store_halves(simd, bytes, offset, slot.plane(), mask);
        } else {
            self.scatter::<u64, u64>(simd, bytes, offset, slot.plane(), mask);
        }
    }

    #[inline(never)]
    fn store_halves(
        &self,
        simd: Simd,
        bytes: &mut [u8],
        offset: usize,
        plane: &Plane<u64>,
        mask: Mask,
    ) {
        for half in 0..2 {
            let words = plane_of(|lane| (plane[lane] >> (32 * half)) as u32);
            self.scatter::<u32, u32>(simd, bytes, offset + 4 * half, &words, mask);
        }
    }
}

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
                by_word!(pointer, W => m.locate_in::<W>(region, provenance, is_open, pointer, transfer, at))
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
                by_word!(reg, W => for word in slot.plane_mut::<W>() {
                    *word &= W::of(reg.scalar.mask());
                });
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
        for (&unit, &reg) in transfer.units.iter().zip(values) {
            at.store(self.code.simd, &mut storage.bytes, unit, self.wave.regs.slot(reg), mask);
        }
        left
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
        let indices = at.indices();
        let simd = self.code.simd;
        let mut found = [W::ZERO; LANES];
        let changes = simd.apply(
            self.storage(at.provenance).bytes.as_mut_slice(),
            #[inline(always)]
            |bytes| {
                let mut changed = W::ZERO;
                for lane in lanes(exec) {
                    let index = indices[lane] as usize;
                    let old = read(bytes, index);
                    let new = apply(old, operands[lane]);
                    write(bytes, index, &new);
                    found[lane] = old;
                    changed = changed | (old ^ new);
                }
                changed != W::ZERO
            },
        );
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
