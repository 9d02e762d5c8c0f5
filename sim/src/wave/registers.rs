//! A wave's register file: planes of 64 lanes, and their shadows.
//!
//! Poison is a lane mask. Undef bits, spreads and per-lane origins live in a side table that is
//! only read for the lanes that a mask names, so clean values never touch it.

use super::{Cell, LANES, Mask, Plane, Spread, all_if, blend, first, has, lanes, lanes_where};
use crate::code::{Reg, Simd, SiteId};
use crate::memory::Origin;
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
    /// The lanes with undef bits or a spread.
    pub(crate) vague: Mask,
    /// The origin of all lanes, unless it is [`Origin::MIXED`].
    pub(crate) origin: Origin,
    /// Where the poison came from.
    pub(crate) cause: SiteId,
    /// Whether all 64 lanes are known to hold the same bits, so that one stands for all.
    pub(crate) is_uniform: bool,
}

impl Shadow {
    /// The lanes that are more than their bits.
    #[inline(always)]
    pub(crate) fn unclean(&self) -> Mask {
        self.poison | self.vague
    }
}

#[derive(Clone)]
struct Side {
    undef: Plane<u64>,
    spread: Plane<Spread>,
    origin: Plane<Origin>,
}

/// A wave's registers.
#[derive(Clone, Default)]
pub(crate) struct Registers {
    slots: Vec<Slot>,
    simd: Simd,
    sides: Vec<Option<Box<Side>>>,
}

impl Registers {
    pub(crate) fn new(slots: usize, simd: Simd) -> Self {
        let slot = Slot { words: [0; LANES], shadow: Shadow::default() };
        Self { slots: vec![slot; slots], simd, sides: vec![None; slots] }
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
        let (below, rest) = self.slots.split_at_mut(out.index());
        let (own, above) = rest.split_first_mut().expect("every register has a slot");
        let (below, above) = (&*below, &*above);
        let slot = |at: usize| {
            let index = ins[at].index();
            below.get(index).unwrap_or_else(|| &above[index - below.len() - 1])
        };
        let mut slots = [slot(0); N];
        (1..N).for_each(|at| slots[at] = slot(at));
        (own, slots)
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
        let vague = cell.undef != 0 || cell.spread != Spread::None;
        *self.shadow_mut(reg) = Shadow {
            poison: if cell.poison.is_some() { Mask::MAX } else { 0 },
            vague: if vague { Mask::MAX } else { 0 },
            origin: cell.origin,
            cause: cell.poison.unwrap_or_default(),
            is_uniform: true,
        };
        if vague {
            let side = self.side(reg);
            (side.undef, side.spread) = ([cell.undef; LANES], [cell.spread; LANES]);
        }
    }

    /// Starts a value that is then [`set`](Self::set) lane by lane.
    pub(crate) fn clear(&mut self, reg: Reg) {
        self.fill(reg, Cell { origin: Origin::UNSET, ..Cell::default() });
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
        cell.origin = if shadow.origin == Origin::UNSET { Origin::NONE } else { shadow.origin };
        if let Some(side) = &self.sides[reg.index()] {
            if has(shadow.vague, lane) {
                (cell.undef, cell.spread) = (side.undef[lane], side.spread[lane]);
            }
            if shadow.origin == Origin::MIXED {
                cell.origin = side.origin[lane];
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
        let (bit, shadow) = (1 << lane, self.shadow_mut(reg));
        shadow.poison &= !bit;
        shadow.vague &= !bit;
        if let Some(cause) = cell.poison {
            shadow.poison |= bit;
            shadow.cause = cause;
            return;
        }
        if shadow.origin == Origin::UNSET {
            shadow.origin = cell.origin;
        } else if shadow.origin != cell.origin {
            self.mixed_origins(reg)[lane] = cell.origin;
        }
        if cell.undef != 0 || cell.spread != Spread::None {
            self.shadow_mut(reg).vague |= bit;
            let side = self.side(reg);
            (side.undef[lane], side.spread[lane]) = (cell.undef, cell.spread);
        }
    }

    /// Makes the lanes of `mask` poison.
    #[inline(always)]
    pub(crate) fn add_poison(&mut self, reg: Reg, mask: Mask, cause: SiteId) {
        let shadow = self.shadow_mut(reg);
        if mask & !shadow.poison != 0 {
            (shadow.poison, shadow.vague, shadow.cause) =
                (shadow.poison | mask, shadow.vague & !mask, cause);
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

    /// The origin that the lanes of `mask` share, if they do.
    #[inline(always)]
    pub(crate) fn common_origin(&self, reg: Reg, mask: Mask) -> Option<Origin> {
        match self.shadow(reg).origin {
            Origin::UNSET => Some(Origin::NONE),
            Origin::MIXED => {
                let origins = &self.sides[reg.index()].as_ref()?.origin;
                let leader = origins[first(mask)];
                (lanes_where(|lane| origins[lane] != leader) & mask == 0).then_some(leader)
            }
            origin => Some(origin),
        }
    }

    /// Copies every lane; shadows are only kept for the lanes of `mask`.
    #[inline(always)]
    pub(crate) fn copy(&mut self, to: Reg, from: Reg, mask: Mask) {
        let (target, [source]) = self.operands(to, &[from]);
        let (halves, given) = (target.words.as_chunks_mut::<32>().0, source.words.as_chunks().0);
        halves[0] = given[0];
        if to.is_wide() {
            halves[1] = given[1];
        }
        target.shadow = source.shadow;
        target.shadow.vague &= mask;
        if source.shadow.vague & mask != 0 || source.shadow.origin == Origin::MIXED {
            self.copy_side(to, from, mask);
        }
    }

    /// Gives `to` the shadows of `from` in the lanes of `mask`, and any in the others.
    #[inline(always)]
    pub(crate) fn copy_shadow(&mut self, to: Reg, from: Reg, mask: Mask) {
        let mut shadow = *self.shadow(from);
        (shadow.vague, shadow.is_uniform) = (shadow.vague & mask, false);
        *self.shadow_mut(to) = shadow;
        if shadow.vague != 0 || shadow.origin == Origin::MIXED {
            self.copy_side(to, from, mask);
        }
    }

    /// Copies the lanes of `mask` and leaves the others.
    #[inline(always)]
    pub(crate) fn merge(&mut self, to: Reg, from: Reg, mask: Mask) {
        let (simd, (target, [source])) = (self.simd, self.operands(to, &[from]));
        simd.apply(
            target,
            #[inline(always)]
            |target| match to.is_wide() {
                true => blend::<u64>(target.plane_mut(), source.plane(), mask),
                false => blend::<u32>(target.plane_mut(), source.plane(), mask),
            },
        );
        let (target, source) = (&mut target.shadow, source.shadow);
        target.is_uniform = false;
        target.poison = target.poison & !mask | source.poison & mask;
        target.vague = target.vague & !mask | source.vague & mask;
        if source.poison & mask != 0 {
            target.cause = source.cause;
        }
        let differ = target.origin != source.origin || source.origin == Origin::MIXED;
        if source.vague & mask != 0 || (differ && to.scalar.is_pointer()) {
            self.copy_side(to, from, mask);
        } else if differ {
            target.origin = Origin::NONE;
        }
    }

    #[inline(never)]
    fn copy_side(&mut self, to: Reg, from: Reg, mask: Mask) {
        let source = *self.shadow(from);
        if source.origin == Origin::MIXED || source.origin != self.shadow(to).origin {
            let origins = match (source.origin, &self.sides[from.index()]) {
                (Origin::MIXED, Some(side)) => side.origin,
                (Origin::UNSET, _) => [Origin::NONE; LANES],
                (origin, _) => [origin; LANES],
            };
            let target = self.mixed_origins(to);
            lanes(mask).for_each(|lane| target[lane] = origins[lane]);
        }
        for lane in lanes(source.vague & mask) {
            let cell = self.cell(from, lane);
            let side = self.side(to);
            (side.undef[lane], side.spread[lane]) = (cell.undef, cell.spread);
        }
    }

    fn mixed_origins(&mut self, reg: Reg) -> &mut Plane<Origin> {
        let common = std::mem::replace(&mut self.shadow_mut(reg).origin, Origin::MIXED);
        let origins = &mut self.side(reg).origin;
        match common {
            Origin::MIXED => {}
            Origin::UNSET => *origins = [Origin::NONE; LANES],
            _ => *origins = [common; LANES],
        }
        origins
    }

    fn side(&mut self, reg: Reg) -> &mut Side {
        self.sides[reg.index()].get_or_insert_with(|| {
            Box::new(Side {
                undef: [0; LANES],
                spread: [Spread::None; LANES],
                origin: [Origin::NONE; LANES],
            })
        })
    }

    /// A copy of the slots in `range`.
    pub(crate) fn save(&self, range: std::ops::Range<usize>) -> Self {
        Self {
            slots: self.slots[range.clone()].to_vec(),
            simd: self.simd,
            sides: self.sides[range].to_vec(),
        }
    }

    /// Exchanges what [`save`](Self::save) took from slot `start` on with what is there now.
    pub(crate) fn exchange(&mut self, start: usize, saved: &mut Self) {
        let range = start..start + saved.slots.len();
        self.slots[range.clone()].swap_with_slice(&mut saved.slots);

        self.sides[range].swap_with_slice(&mut saved.sides);
    }

    /// A slot that differs from `saved`, taken from slot `start` on. `guess` is tried first.
    pub(crate) fn difference(&self, start: usize, saved: &Self, guess: usize) -> Option<usize> {
        let differs = |&at: &usize| {
            at < saved.slots.len() && saved.slots[at].words != self.slots[start + at].words
        };
        std::iter::once(guess).chain(0..saved.slots.len()).find(differs)
    }
}
