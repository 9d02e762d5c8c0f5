//! Finds how the lanes of one access lie in their object.

use super::object::Region;
use super::pattern::{Pattern, RAMPS, ResolvedWave};
use crate::machine::code::Simd;
use crate::machine::wave::{LANES, Mask, Plane, Slot, blend, first, lanes, lanes_where};
use crate::number::Word;

/// How a lane's value, an address or an index, gives its offset in an object: the value's
/// *distance* from `origin`, times `scale`, plus `shift`. A distance must fit in 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    pub(crate) origin: u64,
    pub(crate) scale: u32,
    pub(crate) shift: i64,
    /// The distance between neighbours whose bytes touch, or 0 if there is none.
    pub(crate) row_step: u32,
}

/// The offsets of the active lanes.
#[derive(Clone, Copy)]
pub(crate) struct Offsets {
    pub(crate) least: u32,
    pub(crate) most: u32,
    /// They all agree below the lowest bit that is set here.
    pub(crate) varying: u32,
}

impl Ruler {
    /// The largest scale. No offset overflows with it.
    pub(crate) const MAX_SCALE: u32 = 1 << 24;

    #[inline(always)]
    fn distance<W: Word>(&self, value: W) -> u64 {
        value.minus(W::of(self.origin)).get()
    }

    #[inline(always)]
    fn offset(&self, distance: u64) -> Option<u32> {
        let distance = u32::try_from(distance).ok()?;
        (i64::from(distance) * i64::from(self.scale) + self.shift).try_into().ok()
    }

    /// [`offset`](Self::offset), where that is known to exist.
    #[inline(always)]
    fn wrapping_offset(&self, distance: u32) -> u32 {
        distance.wrapping_mul(self.scale).wrapping_add(self.shift as u32)
    }

    #[inline(always)]
    fn offsets(&self, least: u64, most: u64, varying: u32) -> Option<Offsets> {
        let varying = varying.wrapping_mul(self.scale);
        Some(Offsets { least: self.offset(least)?, most: self.offset(most)?, varying })
    }
}

impl ResolvedWave {
    /// Finds the pattern of `values` in an object of `room` bytes.
    #[inline(always)]
    pub(crate) fn survey<W: Word>(
        &mut self,
        simd: Simd,
        values: &Slot,
        ruler: Ruler,
        room: u64,
    ) -> Option<Offsets> {
        let plane = values.plane::<W>();
        if values.shadow.is_uniform {
            let offset = ruler.offset(ruler.distance(plane[0]))?;
            self.pattern = Pattern::Same(offset);
            Some(Offsets { least: offset, most: offset, varying: 0 })
        } else if self.is_sparse() {
            self.survey_sparse(plane, ruler)
        } else if let Some(offsets) = self.survey_regular(plane, ruler, room) {
            Some(offsets)
        } else {
            simd.apply(
                self,
                #[inline(always)]
                move |at| at.survey_scattered(plane, ruler),
            )
        }
    }

    /// [`survey`](Self::survey) for a few lanes. The others keep offset 0.
    #[inline(always)]
    fn survey_sparse<W: Word>(&mut self, values: &Plane<W>, ruler: Ruler) -> Option<Offsets> {
        let leader = ruler.distance(values[first(self.mask)]);
        let mut least = leader;
        let mut most = leader;
        let mut varying = 0;
        for lane in lanes(self.mask) {
            let distance = ruler.distance(values[lane]);
            self.scattered[lane] = ruler.wrapping_offset(distance as u32);
            least = least.min(distance);
            most = most.max(distance);
            varying |= distance ^ leader;
        }
        let offsets = ruler.offsets(least, most, varying as u32)?;
        self.pattern = if varying == 0 { Pattern::Same(offsets.least) } else { Pattern::Scattered };
        Some(offsets)
    }

    /// [`survey`](Self::survey), if all lanes have one value or form a row.
    #[inline(always)]
    fn survey_regular<W: Word>(
        &mut self,
        values: &Plane<W>,
        ruler: Ruler,
        room: u64,
    ) -> Option<Offsets> {
        let mask = self.mask;
        let low_lane = first(mask);
        let high_lane = mask.ilog2() as usize;
        let low = ruler.distance(values[low_lane]);
        let high = ruler.distance(values[high_lane]);
        let spread = high.wrapping_sub(low);
        if spread == 0 && self.follows(values, 0) {
            let offsets = ruler.offsets(low, low, 0)?;
            self.pattern = Pattern::Same(offsets.least);
            return Some(offsets);
        }
        if spread == (high_lane - low_lane) as u64 * u64::from(ruler.row_step)
            && spread != 0
            && self.region != Region::Private
            && let Some(offsets) = ruler.offsets(low, high, ruler.row_step)
            && let Some(start) = offsets.least.checked_sub(low_lane as u32 * self.stride)
            && u64::from(start) + LANES as u64 * u64::from(self.stride) <= room
            && self.follows(values, ruler.row_step)
        {
            self.pattern = Pattern::Row(start);
            return Some(offsets);
        }
        None
    }

    #[inline(always)]
    fn survey_scattered<W: Word>(&mut self, values: &Plane<W>, ruler: Ruler) -> Option<Offsets> {
        let mask = self.mask;
        let is_far = |lane: usize| ruler.distance(values[lane]) >> 32 != 0;
        let all = values.iter().fold(0, |all, &value| all | ruler.distance(value));
        if all >> 32 != 0 && lanes_where(is_far) & mask != 0 {
            return None;
        }
        let leader = ruler.distance(values[first(mask)]) as u32;
        for (distance, value) in self.scattered.iter_mut().zip(values) {
            *distance = (value.get() as u32).wrapping_sub(ruler.origin as u32);
        }
        if mask != Mask::MAX {
            blend(&mut self.scattered, &[leader; LANES], !mask);
        }
        let mut least = u32::MAX;
        let mut most = 0;
        let mut varying = 0;
        for slot in &mut self.scattered {
            least = least.min(*slot);
            most = most.max(*slot);
            varying |= *slot ^ leader;
            *slot = ruler.wrapping_offset(*slot);
        }
        self.pattern = Pattern::Scattered;
        ruler.offsets(least.into(), most.into(), varying)
    }

    /// Whether each active lane's value is `step` past that of the lane before.
    #[inline(always)]
    fn follows<W: Word>(&self, values: &Plane<W>, step: u32) -> bool {
        let Some(ramp) = RAMPS.get(step as usize) else { return false };
        let leader = first(self.mask);
        let start = values[leader].minus(W::of(ramp[leader].into()));
        let error = |lane: usize| values[lane].minus(W::of(ramp[lane].into())) ^ start;
        match self.mask {
            Mask::MAX => (0..LANES).fold(W::ZERO, |all, lane| all | error(lane)) == W::ZERO,
            mask => {
                lanes_where(
                    #[inline(always)]
                    |lane| error(lane) != W::ZERO,
                ) & mask
                    == 0
            }
        }
    }
}
