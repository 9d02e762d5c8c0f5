//! Accesses that go straight from a base and an index to memory, with no plane of addresses between.
//!
//! They only succeed if each step of the address stays inside one object, in every active lane. No
//! flag of `getelementptr` can make poison of such a step.

use super::transfer::Transfer;
use super::whole_wave::Aim;
use crate::machine::Machine;
use crate::machine::code::{Reg, by_word};
use crate::machine::memory::{Offsets, Provenance, Region, ResolvedWave, Ruler};
use crate::machine::wave::Registers;
use crate::number::reciprocal::Reciprocal;
use crate::number::{Word, signed};

/// The constants of an address `base + index * scale + offset`.
#[derive(Clone, Copy)]
pub(crate) struct Indexing {
    scale: u32,
    reciprocal: Reciprocal<u32>,
    /// Whether the index is signed, and may lead below the base.
    goes_down: bool,
    offset: i32,
    /// See [`Ruler::row_step`].
    row_step: u32,
}

impl Indexing {
    /// For an access of `size` bytes. The scale is from 1 to [`Ruler::MAX_SCALE`].
    pub(crate) fn new(scale: u32, goes_down: bool, offset: i32, size: u32) -> Self {
        let row_step = if size.is_multiple_of(scale) { size / scale } else { 0 };
        Self { scale, reciprocal: Reciprocal::of(scale), goes_down, offset, row_step }
    }
}

/// An address as its registers and constants.
#[derive(Clone, Copy)]
pub(crate) struct Indexed<'a> {
    base: Reg,
    index: Option<&'a Reg>,
    indexing: &'a Indexing,
}

impl<'a> Indexed<'a> {
    /// Splits `regs` into `count` of data and the address: its base, and its index if it has one.
    #[inline(always)]
    pub(crate) fn split(
        regs: &'a [Reg],
        count: usize,
        indexing: &'a Indexing,
    ) -> (&'a [Reg], Self) {
        (&regs[..count], Self { base: regs[count], index: regs.get(count + 1), indexing })
    }

    /// The bytes that the index adds, if it is the same in every lane and they are few.
    #[inline(always)]
    fn uniform_step(&self, regs: &Registers, index: Reg) -> Option<i64> {
        let bits = regs.bits(index, 0);
        let width = if index.is_wide() { 64 } else { 32 };
        let steps =
            if self.indexing.goes_down { signed(bits, width) } else { bits.try_into().ok()? };
        Some(i64::from(i32::try_from(steps).ok()?) * i64::from(self.indexing.scale))
    }
}

impl Aim for Indexed<'_> {
    #[inline(always)]
    fn survey<W: Word>(
        &self,
        m: &Machine,
        at: &mut ResolvedWave,
        start: u64,
        size: u64,
    ) -> Option<Offsets> {
        let regs = &m.wave.regs;
        let simd = m.code.simd;
        let bases = regs.slot(self.base);
        let &Indexing { scale, reciprocal, goes_down, offset, row_step } = self.indexing;
        let offset = i64::from(offset);
        // Whether the addresses that lie `back` bytes ahead of the last step are in the object too.
        let is_inside = |offsets: Offsets, back: i64| {
            i64::from(offsets.least) >= back && i64::from(offsets.most) - back <= size as i64
        };
        let step = match self.index {
            None => 0,
            Some(&index) if regs.shadow(index).is_uniform => self.uniform_step(regs, index)?,
            Some(&index) if bases.shadow.is_uniform => {
                let ahead = bases.plane::<W>()[0].minus(W::of(start)).get();
                if ahead > size {
                    return None;
                }
                let below = if goes_down { reciprocal.divide(ahead as u32) } else { 0 };
                let origin = u64::from(below).wrapping_neg();
                let shift = ahead as i64 - i64::from(below * scale) + offset;
                let ruler = Ruler { origin, scale, shift, row_step };
                let offsets =
                    by_word!(index, I => at.survey::<I>(simd, regs.slot(index), ruler, size))?;
                return is_inside(offsets, offset).then_some(offsets);
            }
            Some(_) => return None,
        };
        let ruler = Ruler { origin: start, scale: 1, shift: step + offset, row_step: at.stride };
        let offsets = at.survey::<W>(simd, bases, ruler, size)?;
        (is_inside(offsets, offset) && is_inside(offsets, step + offset)).then_some(offsets)
    }
}

impl Machine<'_> {
    /// The provenance of the base, if it is in `region` and nothing needs to see the addresses.
    #[inline(always)]
    fn plain_base(&self, region: Region, address: Indexed) -> Option<Provenance> {
        let regs = &self.wave.regs;
        let base = regs.shadow(address.base);
        let unclean =
            base.unclean() | address.index.map_or(0, |&index| regs.shadow(index).unclean());

        (!self.shows_addresses && unclean & self.wave.exec == 0 && base.provenance.is_in(region))
            .then_some(base.provenance)
    }

    /// Loads `results` from `region`, whose pointers have the word `W`. Says whether all lanes got theirs.
    #[inline(always)]
    pub(crate) fn load_indexed<W: Word>(
        &mut self,
        region: Region,
        address: Indexed,
        transfer: &Transfer,
        results: &[Reg],
    ) -> bool {
        let Some(provenance) = self.plain_base(region, address) else { return false };
        let mut at = ResolvedWave::new();
        self.locate_in::<W>(region, provenance, false, address, transfer, &mut at).is_some()
            && self.load_located(region, &at, transfer, results) == 0
    }

    /// Stores `values`, as [`load_indexed`](Self::load_indexed) loads.
    #[inline(always)]
    pub(crate) fn store_indexed<W: Word>(
        &mut self,
        region: Region,
        address: Indexed,
        transfer: &Transfer,
        values: &[Reg],
    ) -> bool {
        let Some(provenance) = self.plain_base(region, address) else { return false };
        let mut at = ResolvedWave::new();
        self.are_plain_bits(transfer, values)
            && self.locate_in::<W>(region, provenance, false, address, transfer, &mut at).is_some()
            && self.store_located(region, &at, transfer, values) == 0
    }
}
