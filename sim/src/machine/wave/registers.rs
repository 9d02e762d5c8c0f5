//! A wave's register file: planes of 64 lanes, and their shadows.
//!
//! Poison is a lane mask. Undef bits, spreads and per-lane provenances live in a side table that is
//! only read for the lanes that a mask names, so clean values never touch it.

use super::slots::Slots;
use super::{Cell, LANES, Latitude, Mask, Plane, all_if, blend, first, has, lanes, lanes_where};
use crate::machine::code::{Instr, Reg, Simd, SiteId, by_word, target_and_sources};
use crate::machine::memory::{Loans, Provenance};
use crate::number::Word;

/// The place of one register.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Slot {
    /// 32-bit lanes take the first half.
    words: Plane<u64>,
    pub(crate) shadow: Shadow,
}

impl Slot {
    #[inline(always)]
    pub(crate) fn plane<W: Word>(&self) -> &Plane<W> {
        &bytemuck::cast_slice(&self.words).as_chunks().0[0]
    }

    #[inline(always)]
    pub(crate) fn plane_mut<W: Word>(&mut self) -> &mut Plane<W> {
        &mut bytemuck::cast_slice_mut(&mut self.words).as_chunks_mut().0[0]
    }
}

/// The summary of a register's shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shadow {
    /// The lanes that are poison.
    pub(crate) poison: Mask,
    /// The lanes with undef bits or latitude.
    pub(crate) indefinite: Mask,
    /// The provenance of all lanes, unless it is [`Provenance::MIXED`].
    pub(crate) provenance: Provenance,
    /// Where the poison came from.
    pub(crate) cause: SiteId,
    /// Whether all 64 lanes are known to hold the same bits, so that one stands for all.
    pub(crate) is_uniform: bool,
}

impl Shadow {
    /// The lanes that are more than their bits.
    #[inline(always)]
    pub(crate) fn unclean(&self) -> Mask {
        self.poison | self.indefinite
    }
}

#[derive(Clone)]
struct LaneShadows {
    undef: Plane<u64>,
    latitude: Plane<Latitude>,
    provenance: Plane<Provenance>,
}

/// A wave's registers.
#[derive(Clone, Default)]
pub(crate) struct Registers {
    slots: Slots,
    simd: Simd,
    lane_shadows: Vec<Option<Box<LaneShadows>>>,
}

impl Registers {
    pub(crate) fn new(slots: usize, simd: Simd) -> Self {
        let slot = Slot { words: [0; LANES], shadow: Shadow::default() };
        Self { slots: Slots::filled(slot, slots), simd, lane_shadows: vec![None; slots] }
    }

    /// Whether it has no slots.
    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The lanes of `reg`, whose word must be `W`.
    #[inline(always)]
    pub(crate) fn plane<W: Word>(&self, reg: Reg) -> &Plane<W> {
        self.slots[reg.index()].plane()
    }

    #[inline(always)]
    pub(crate) fn plane_mut<W: Word>(&mut self, reg: Reg) -> &mut Plane<W> {
        let slot = &mut self.slots[reg.index()];
        slot.shadow.is_uniform = false;
        slot.plane_mut()
    }

    #[inline(always)]
    pub(crate) fn slot(&self, reg: Reg) -> &Slot {
        &self.slots[reg.index()]
    }

    #[inline(always)]
    pub(crate) fn slot_mut(&mut self, reg: Reg) -> &mut Slot {
        &mut self.slots[reg.index()]
    }

    #[inline(always)]
    pub(crate) fn shadow(&self, reg: Reg) -> &Shadow {
        &self.slots[reg.index()].shadow
    }

    #[inline(always)]
    pub(crate) fn shadow_mut(&mut self, reg: Reg) -> &mut Shadow {
        &mut self.slots[reg.index()].shadow
    }

    /// Gives every lane a clean value.
    #[inline(always)]
    pub(crate) fn write<W: Word>(&mut self, reg: Reg, plane: &Plane<W>) {
        *self.plane_mut(reg) = *plane;
        *self.shadow_mut(reg) = Shadow::default();
    }

    /// The slot of `out`, and those of the first `N` of `ins`, which must be others.
    #[inline(always)]
    pub(crate) fn operands<const N: usize>(
        &mut self,
        out: Reg,
        ins: &[Reg],
    ) -> (&mut Slot, [&Slot; N]) {
        let mut sources = [0; N];
        for (source, reg) in sources.iter_mut().zip(&ins[..N]) {
            *source = reg.index();
        }
        target_and_sources(&mut self.slots, out.index(), sources)
    }

    /// [`operands`](Self::operands) for an instruction that has one result and `N` operands.
    #[inline(always)]
    pub(crate) fn operands_of<const N: usize>(&mut self, instr: &Instr) -> (&mut Slot, [&Slot; N]) {
        instr.slots.borrow(&mut self.slots)
    }

    /// Gives every lane the same clean bits.
    #[inline(always)]
    pub(crate) fn broadcast(&mut self, reg: Reg, bits: u64) {
        if reg.is_wide() {
            self.plane_mut(reg).fill(bits);
        } else {
            self.plane_mut(reg).fill(bits as u32);
        }
        *self.shadow_mut(reg) = Shadow { is_uniform: true, ..Shadow::default() };
    }

    /// Gives every lane the same value.
    #[inline(always)]
    pub(crate) fn fill(&mut self, reg: Reg, cell: Cell) {
        self.broadcast(reg, cell.bits);
        let indefinite = cell.undef != 0 || cell.latitude != Latitude::None;
        *self.shadow_mut(reg) = Shadow {
            poison: if cell.poison.is_some() { Mask::MAX } else { 0 },
            indefinite: if indefinite { Mask::MAX } else { 0 },
            provenance: cell.provenance,
            cause: cell.poison.unwrap_or_default(),
            is_uniform: true,
        };
        if indefinite {
            let table = self.lane_shadows_mut(reg);
            table.undef = [cell.undef; LANES];
            table.latitude = [cell.latitude; LANES];
        }
    }

    /// Starts a value that is then [`set`](Self::set) lane by lane.
    pub(crate) fn clear(&mut self, reg: Reg) {
        self.fill(reg, Cell { provenance: Provenance::UNSET, ..Cell::default() });
    }

    #[inline(always)]
    pub(crate) fn bits(&self, reg: Reg, lane: usize) -> u64 {
        if reg.is_wide() {
            self.plane::<u64>(reg)[lane]
        } else {
            self.plane::<u32>(reg)[lane].into()
        }
    }

    #[inline]
    pub(crate) fn cell(&self, reg: Reg, lane: usize) -> Cell {
        let shadow = self.shadow(reg);
        let mut cell = Cell::exact(self.bits(reg, lane));
        cell.poison = has(shadow.poison, lane).then_some(shadow.cause);
        cell.provenance = if shadow.provenance == Provenance::UNSET {
            Provenance::NONE
        } else {
            shadow.provenance
        };
        if let Some(table) = &self.lane_shadows[reg.index()] {
            if has(shadow.indefinite, lane) {
                cell.undef = table.undef[lane];
                cell.latitude = table.latitude[lane];
            }
            if shadow.provenance == Provenance::MIXED {
                cell.provenance = table.provenance[lane];
            }
        }
        cell
    }

    /// Changes one lane and leaves the others.
    #[inline]
    pub(crate) fn set(&mut self, reg: Reg, lane: usize, cell: Cell) {
        if reg.is_wide() {
            self.plane_mut::<u64>(reg)[lane] = cell.bits;
        } else {
            self.plane_mut::<u32>(reg)[lane] = cell.bits as u32;
        }
        let bit = 1 << lane;
        let shadow = self.shadow_mut(reg);
        shadow.poison &= !bit;
        shadow.indefinite &= !bit;
        if let Some(cause) = cell.poison {
            shadow.poison |= bit;
            shadow.cause = cause;
            return;
        }
        if shadow.provenance == Provenance::UNSET {
            shadow.provenance = cell.provenance;
        } else if shadow.provenance != cell.provenance {
            self.mixed_provenances(reg)[lane] = cell.provenance;
        }
        if cell.undef != 0 || cell.latitude != Latitude::None {
            self.shadow_mut(reg).indefinite |= bit;
            let table = self.lane_shadows_mut(reg);
            table.undef[lane] = cell.undef;
            table.latitude[lane] = cell.latitude;
        }
    }

    /// Makes the lanes of `mask` poison.
    #[inline(always)]
    pub(crate) fn add_poison(&mut self, reg: Reg, mask: Mask, cause: SiteId) {
        let shadow = self.shadow_mut(reg);
        if mask & !shadow.poison != 0 {
            shadow.poison |= mask;
            shadow.indefinite &= !mask;
            shadow.cause = cause;
        }
    }

    /// The lanes of an `i1` that are true.
    #[inline(always)]
    pub(crate) fn truth(&self, reg: Reg) -> Mask {
        let plane = self.plane::<u32>(reg);
        if self.shadow(reg).is_uniform {
            all_if(plane[0] != 0)
        } else {
            lanes_where(|lane| plane[lane] != 0)
        }
    }

    /// The lanes whose bits are `bits`.
    #[inline(always)]
    pub(crate) fn equal_to(&self, reg: Reg, bits: u64) -> Mask {
        if self.shadow(reg).is_uniform {
            all_if(self.bits(reg, 0) == bits)
        } else if reg.is_wide() {
            let plane = self.plane::<u64>(reg);
            lanes_where(|lane| plane[lane] == bits)
        } else {
            let plane = self.plane::<u32>(reg);
            lanes_where(|lane| plane[lane] == bits as u32)
        }
    }

    /// The lanes that may lie outside `start..=start + size`, where `size` has no sign bit.
    #[inline(always)]
    pub(crate) fn outside<W: Word>(&self, reg: Reg, start: W, size: W) -> Mask {
        let plane = self.plane::<W>(reg);
        let end = start.plus(size);
        let doubt = |lane: usize| plane[lane].minus(start) | end.minus(plane[lane]);
        let has_sign = |word: W| word > (!W::ZERO).right(W::ONE);
        if self.shadow(reg).is_uniform {
            all_if(has_sign(doubt(0)))
        } else if has_sign((0..LANES).fold(W::ZERO, |all, lane| all | doubt(lane))) {
            lanes_where(|lane| has_sign(doubt(lane)))
        } else {
            0
        }
    }

    /// The provenance that the lanes of `mask` share, if they do.
    #[inline(always)]
    pub(crate) fn common_provenance(&self, reg: Reg, mask: Mask) -> Option<Provenance> {
        match self.shadow(reg).provenance {
            provenance if provenance.region().is_some() => Some(provenance),
            Provenance::UNSET => Some(Provenance::NONE),
            Provenance::MIXED => self.common_of_mixed(reg, mask),
            provenance => Some(provenance),
        }
    }

    #[inline(never)]
    fn common_of_mixed(&self, reg: Reg, mask: Mask) -> Option<Provenance> {
        let provenances = &self.lane_shadows[reg.index()].as_ref()?.provenance;
        let leader = provenances[first(mask)];
        lanes(mask).all(|lane| provenances[lane] == leader).then_some(leader)
    }

    /// Changes the loans of the pointers in the lanes of `mask`, and perhaps in the others.
    pub(crate) fn change_loans(&mut self, reg: Reg, mask: Mask, change: impl Fn(Loans) -> Loans) {
        let changed = |provenance: Provenance| provenance.with_loans(change(provenance.loans));
        match self.common_provenance(reg, mask) {
            Some(provenance) => self.shadow_mut(reg).provenance = changed(provenance),
            None => {
                let provenances = self.mixed_provenances(reg);
                lanes(mask).for_each(|lane| provenances[lane] = changed(provenances[lane]));
            }
        }
    }

    /// The loans that any lane of `mask` has.
    pub(crate) fn loans(&self, reg: Reg, mask: Mask) -> Loans {
        match self.common_provenance(reg, mask) {
            Some(provenance) => provenance.loans,
            None => lanes(mask).map(|lane| self.cell(reg, lane).provenance.loans).collect(),
        }
    }

    /// Copies every lane; shadows are only kept for the lanes of `mask`.
    #[inline(always)]
    pub(crate) fn copy(&mut self, to: Reg, from: Reg, mask: Mask) {
        let (target, [source]) = self.operands(to, &[from]);
        let halves = target.words.as_chunks_mut::<32>().0;
        let given = source.words.as_chunks().0;
        halves[0] = given[0];
        if to.is_wide() {
            halves[1] = given[1];
        }
        target.shadow = source.shadow;
        if source.shadow.indefinite != 0 || source.shadow.provenance == Provenance::MIXED {
            self.finish_copy(to, from, mask);
        }
    }

    #[inline(never)]
    fn finish_copy(&mut self, to: Reg, from: Reg, mask: Mask) {
        self.shadow_mut(to).indefinite &= mask;
        self.copy_lane_shadows(to, from, mask);
    }

    /// Gives `to` the shadows of `from` in the lanes of `mask`, and any in the others.
    #[inline(always)]
    pub(crate) fn copy_shadow(&mut self, to: Reg, from: Reg, mask: Mask) {
        let mut shadow = *self.shadow(from);
        shadow.indefinite &= mask;
        shadow.is_uniform = false;
        *self.shadow_mut(to) = shadow;
        if shadow.indefinite != 0 || shadow.provenance == Provenance::MIXED {
            self.copy_lane_shadows(to, from, mask);
        }
    }

    /// Copies the lanes of `mask` and leaves the others.
    #[inline(always)]
    pub(crate) fn merge(&mut self, to: Reg, from: Reg, mask: Mask) {
        let simd = self.simd;
        let (target, [source]) = self.operands(to, &[from]);
        simd.apply(
            target,
            #[inline(always)]
            |target| {
                if to.is_wide() {
                    blend::<u64>(target.plane_mut(), source.plane(), mask)
                } else {
                    blend::<u32>(target.plane_mut(), source.plane(), mask)
                }
            },
        );
        let target = &mut target.shadow;
        let source = source.shadow;
        target.is_uniform = false;
        target.poison = target.poison & !mask | source.poison & mask;
        target.indefinite = target.indefinite & !mask | source.indefinite & mask;
        if source.poison & mask != 0 {
            target.cause = source.cause;
        }
        let differ =
            target.provenance != source.provenance || source.provenance == Provenance::MIXED;
        if source.indefinite & mask != 0 || (differ && to.scalar.is_pointer()) {
            self.copy_lane_shadows(to, from, mask);
        } else if differ {
            target.provenance = Provenance::NONE;
        }
    }

    /// [`merge`](Self::merge) for one lane.
    #[inline(always)]
    pub(crate) fn merge_lane(&mut self, to: Reg, from: Reg, lane: usize) {
        let (target, [source]) = self.operands(to, &[from]);
        let is_plain = !has(target.shadow.unclean() | source.shadow.unclean(), lane)
            && target.shadow.provenance == source.shadow.provenance
            && source.shadow.provenance != Provenance::MIXED;
        if !is_plain {
            return self.merge(to, from, 1 << lane);
        }
        target.shadow.is_uniform = false;
        by_word!(to, W => target.plane_mut::<W>()[lane] = source.plane::<W>()[lane]);
    }

    #[inline(never)]
    fn copy_lane_shadows(&mut self, to: Reg, from: Reg, mask: Mask) {
        let source = *self.shadow(from);
        if source.provenance == Provenance::MIXED || source.provenance != self.shadow(to).provenance
        {
            let provenances = match (source.provenance, &self.lane_shadows[from.index()]) {
                (Provenance::MIXED, Some(table)) => table.provenance,
                (Provenance::UNSET, _) => [Provenance::NONE; LANES],
                (provenance, _) => [provenance; LANES],
            };
            let target = self.mixed_provenances(to);
            lanes(mask).for_each(|lane| target[lane] = provenances[lane]);
        }
        for lane in lanes(source.indefinite & mask) {
            let cell = self.cell(from, lane);
            let table = self.lane_shadows_mut(to);
            table.undef[lane] = cell.undef;
            table.latitude[lane] = cell.latitude;
        }
    }

    fn mixed_provenances(&mut self, reg: Reg) -> &mut Plane<Provenance> {
        let common = std::mem::replace(&mut self.shadow_mut(reg).provenance, Provenance::MIXED);
        let provenances = &mut self.lane_shadows_mut(reg).provenance;
        match common {
            Provenance::MIXED => {}
            Provenance::UNSET => *provenances = [Provenance::NONE; LANES],
            _ => *provenances = [common; LANES],
        }
        provenances
    }

    fn lane_shadows_mut(&mut self, reg: Reg) -> &mut LaneShadows {
        self.lane_shadows[reg.index()].get_or_insert_with(|| {
            Box::new(LaneShadows {
                undef: [0; LANES],
                latitude: [Latitude::None; LANES],
                provenance: [Provenance::NONE; LANES],
            })
        })
    }

    /// A copy of the slots in `range`.
    pub(crate) fn save(&self, range: std::ops::Range<usize>) -> Self {
        Self {
            slots: Slots::copy_of(&self.slots[range.clone()]),
            simd: self.simd,
            lane_shadows: self.lane_shadows[range].to_vec(),
        }
    }

    /// Exchanges what [`save`](Self::save) took from slot `start` on with what is there now.
    pub(crate) fn exchange(&mut self, start: usize, saved: &mut Self) {
        let range = start..start + saved.slots.len();
        self.slots[range.clone()].swap_with_slice(&mut saved.slots);

        self.lane_shadows[range].swap_with_slice(&mut saved.lane_shadows);
    }

    /// A slot that differs from `saved`, taken from slot `start` on. `guess` is tried first.
    pub(crate) fn difference(&self, start: usize, saved: &Self, guess: usize) -> Option<usize> {
        let differs = |&at: &usize| {
            at < saved.slots.len() && saved.slots[at].words != self.slots[start + at].words
        };
        std::iter::once(guess).chain(0..saved.slots.len()).find(differs)
    }
}
