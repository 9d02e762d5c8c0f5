//! A wave's register file: planes of 64 lanes, and their shadows.
//!
//! Poison is a lane mask. Undef bits, spreads and per-lane origins live in a side table that is
//! only read for the lanes that a mask names, so clean values never touch it.

use bytemuck::{Pod, Zeroable};

use super::{Cell, LANES, Mask, Plane, Spread, blend, first, has, lanes, lanes_where};
use crate::code::{Reg, SiteId};
use crate::memory::Origin;
use crate::number::Word;

/// A plane of 32-bit lanes. A plane of 64-bit lanes takes two.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Slot(Plane<u32>);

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
    shadows: Vec<Shadow>,
    sides: Vec<Option<Box<Side>>>,
}

impl Registers {
    pub(crate) fn new(slots: usize) -> Self {
        Self {
            slots: vec![Slot::zeroed(); slots],
            shadows: vec![Shadow::default(); slots],
            sides: vec![None; slots],
        }
    }

    /// The lanes of `reg`, whose word must be `W`.
    #[inline(always)]
    pub(crate) fn plane<W: Word>(&self, reg: Reg) -> &Plane<W> {
        let slots = &self.slots[reg.index()..reg.index() + size_of::<W>() / 4];
        bytemuck::from_bytes(bytemuck::cast_slice(slots))
    }

    #[inline(always)]
    pub(crate) fn plane_mut<W: Word>(&mut self, reg: Reg) -> &mut Plane<W> {
        let slots = &mut self.slots[reg.index()..reg.index() + size_of::<W>() / 4];
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(slots))
    }

    #[inline(always)]
    pub(crate) fn shadow(&self, reg: Reg) -> &Shadow {
        &self.shadows[reg.index()]
    }

    #[inline(always)]
    pub(crate) fn shadow_mut(&mut self, reg: Reg) -> &mut Shadow {
        &mut self.shadows[reg.index()]
    }

    /// Gives every lane a clean value.
    #[inline(always)]
    pub(crate) fn write<W: Word>(&mut self, reg: Reg, plane: &Plane<W>) {
        *self.plane_mut(reg) = *plane;
        *self.shadow_mut(reg) = Shadow::default();
    }

    /// The lanes of `out`, which become clean, and those of `N` other registers.
    #[inline(always)]
    pub(crate) fn operands<I: Word, O: Word, const N: usize>(
        &mut self,
        out: Reg,
        ins: &[Reg],
    ) -> (&mut Plane<O>, [&Plane<I>; N]) {
        *self.shadow_mut(out) = Shadow::default();
        let (below, rest) = self.slots.split_at_mut(out.index());
        let (own, above) = rest.split_at_mut(size_of::<O>() / 4);
        let (below, above, skipped) = (&*below, &*above, out.index() + own.len());
        let plane = |at: usize| {
            let index = ins[at].index();
            let (side, start) =
                if index < below.len() { (below, index) } else { (above, index - skipped) };
            bytemuck::from_bytes(bytemuck::cast_slice(&side[start..start + size_of::<I>() / 4]))
        };
        (bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(own)), std::array::from_fn(plane))
    }

    /// Gives every lane the same value.
    #[inline(always)]
    pub(crate) fn fill(&mut self, reg: Reg, cell: Cell) {
        if reg.is_wide() {
            *self.plane_mut(reg) = [cell.bits; LANES];
        } else {
            *self.plane_mut(reg) = [cell.bits as u32; LANES];
        }
        let vague = cell.undef != 0 || cell.spread != Spread::None;
        *self.shadow_mut(reg) = Shadow {
            poison: if cell.poison.is_some() { Mask::MAX } else { 0 },
            vague: if vague { Mask::MAX } else { 0 },
            origin: cell.origin,
            cause: cell.poison.unwrap_or_default(),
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
        lanes_where(|lane| plane[lane] != 0)
    }

    /// The lanes whose bits are `bits`.
    #[inline(always)]
    pub(crate) fn equal_to(&self, reg: Reg, bits: u64) -> Mask {
        if reg.is_wide() {
            let plane = self.plane::<u64>(reg);
            lanes_where(|lane| plane[lane] == bits)
        } else {
            let plane = self.plane::<u32>(reg);
            lanes_where(|lane| plane[lane] == bits as u32)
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
        self.slots[to.index()] = self.slots[from.index()];
        if to.is_wide() {
            self.slots[to.index() + 1] = self.slots[from.index() + 1];
        }
        self.copy_shadow(to, from, mask);
    }

    /// Gives `to` the shadows of `from` in the lanes of `mask`, and any in the others.
    #[inline(always)]
    pub(crate) fn copy_shadow(&mut self, to: Reg, from: Reg, mask: Mask) {
        let mut shadow = *self.shadow(from);
        shadow.vague &= mask;
        *self.shadow_mut(to) = shadow;
        if shadow.vague != 0 || shadow.origin == Origin::MIXED {
            self.copy_side(to, from, mask);
        }
    }

    /// Copies the lanes of `mask` and leaves the others.
    #[inline(always)]
    pub(crate) fn merge(&mut self, to: Reg, from: Reg, mask: Mask) {
        if to.is_wide() {
            let source = *self.plane::<u64>(from);
            blend(self.plane_mut(to), &source, mask);
        } else {
            let source = *self.plane::<u32>(from);
            blend(self.plane_mut(to), &source, mask);
        }
        let source = *self.shadow(from);
        let target = self.shadow_mut(to);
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
            blend(self.mixed_origins(to), &origins, mask);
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
            shadows: self.shadows[range.clone()].to_vec(),
            sides: self.sides[range].to_vec(),
        }
    }

    /// Exchanges what [`save`](Self::save) took from slot `start` on with what is there now.
    pub(crate) fn exchange(&mut self, start: usize, saved: &mut Self) {
        let range = start..start + saved.slots.len();
        self.slots[range.clone()].swap_with_slice(&mut saved.slots);
        self.shadows[range.clone()].swap_with_slice(&mut saved.shadows);
        self.sides[range].swap_with_slice(&mut saved.sides);
    }

    /// A slot that differs from `saved`, taken from slot `start` on. `guess` is tried first.
    pub(crate) fn difference(&self, start: usize, saved: &Self, guess: usize) -> Option<usize> {
        let differs =
            |&at: &usize| at < saved.slots.len() && saved.slots[at] != self.slots[start + at];
        std::iter::once(guess).chain(0..saved.slots.len()).find(differs)
    }
}
