//! How the lanes of one access lie in a storage, and the loops that move them.

use std::ops::Range;

use bytemuck::Pod;

use super::Part;
use super::object::{Provenance, Region};
use super::stack::Stack;
use crate::machine::wave::{LANES, Mask, Plane, blend, first, lanes, lanes_where, plane_of};
use crate::number::{Bitwise, Word};

/// The lanes that are tested together for a pattern, when the whole wave has none.
pub(crate) const CHUNK: usize = 8;
/// Marks that lie closer together than this are quicker to read whole than lane by lane.
const DENSE: usize = 2048;

/// For each step of a row, how far each lane is from the first. Vectors multiply 64-bit numbers slowly.
static RAMPS: [Plane<u32>; 33] = {
    let mut ramps = [[0; LANES]; 33];
    let mut at = 0;
    while at < ramps.len() * LANES {
        ramps[at / LANES][at % LANES] = (at / LANES * (at % LANES)) as u32;
        at += 1;
    }
    ramps
};

/// How some lanes lie in the storage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// All at this index.
    Same(u32),
    /// The first at this index, and each next one [`ResolvedWave::stride`] bytes on.
    Row(u32),
    Scattered,
}

impl Pattern {
    #[inline(always)]
    fn of(indices: &[u32; CHUNK], stride: u32) -> Self {
        let start = indices[0];
        let mut row = [0; CHUNK];
        for (lane, index) in row.iter_mut().enumerate() {
            *index = start.wrapping_add(stride.wrapping_mul(lane as u32));
        }
        if *indices == row {
            Self::Row(start)
        } else if *indices == [start; CHUNK] {
            Self::Same(start)
        } else {
            Self::Scattered
        }
    }
}

/// An access whose active lanes all passed the checks. Inactive lanes have valid indices too.
#[repr(C, align(64))]
pub(crate) struct ResolvedWave {
    /// The index of each lane, if they are scattered.
    scattered: Plane<u32>,
    pub(crate) provenance: Provenance,
    pub(crate) region: Region,
    pub(crate) mask: Mask,
    pub(crate) pattern: Pattern,
    pub(crate) stride: u32,
    /// The part of the storage that the active lanes lie in.
    pub(crate) span: Range<usize>,
}

/// A unit of memory, which a lane of type `W` holds zero-extended.
pub(crate) trait Unit<W>: Bitwise + Into<W> {
    fn narrow(word: W) -> Self;
}

macro_rules! unit {
    ($($unit:ty: $word:ty),*) => {$(
        impl Unit<$word> for $unit {
            #[inline(always)]
            fn narrow(word: $word) -> Self {
                word as Self
            }
        }
    )*};
}

unit!(u8: u32, u16: u32, u32: u32, u64: u64);

#[inline(always)]
pub(crate) fn read<U: Pod>(bytes: &[u8], index: usize) -> U {
    bytemuck::pod_read_unaligned(&bytes[index..index + size_of::<U>()])
}

#[inline(always)]
pub(crate) fn write<U: Pod>(bytes: &mut [u8], index: usize, value: &U) {
    bytes[index..index + size_of::<U>()].copy_from_slice(bytemuck::bytes_of(value));
}

#[inline(always)]
fn is_zero(bytes: &[u8]) -> bool {
    match bytes.last_chunk::<32>() {
        Some(last) => {
            *last == [0; 32] && bytes.as_chunks::<32>().0.iter().all(|chunk| *chunk == [0; 32])
        }
        None => bytes.iter().all(|&byte| byte == 0),
    }
}

impl ResolvedWave {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let provenance = Provenance::NONE;
        let region = Region::Global;
        let pattern = Pattern::Scattered;
        Self { provenance, region, mask: 0, pattern, stride: 0, span: 0..0, scattered: [0; LANES] }
    }

    /// Where a lane's first byte lies in the storage.
    #[inline(always)]
    pub(crate) fn index(&self, lane: usize) -> usize {
        (match self.pattern {
            Pattern::Same(index) => index,
            Pattern::Row(start) => start + lane as u32 * self.stride,
            Pattern::Scattered => self.scattered[lane],
        }) as usize
    }

    /// [`index`](Self::index) of every lane.
    #[inline(always)]
    pub(crate) fn indices(&self) -> Plane<u32> {
        match self.pattern {
            Pattern::Scattered => self.scattered,
            _ => plane_of(|lane| self.index(lane) as u32),
        }
    }

    /// The pattern of the lanes from `CHUNK * chunk` on, whether they are active or not.
    #[inline(always)]
    pub(crate) fn chunk(&self, chunk: usize) -> Pattern {
        match self.pattern {
            Pattern::Row(_) => Pattern::Row(self.index(CHUNK * chunk) as u32),
            Pattern::Scattered => Pattern::of(&self.scattered.as_chunks().0[chunk], self.stride),
            pattern => pattern,
        }
    }

    /// Whether each active lane's address is `step` past that of the lane before.
    #[inline(always)]
    fn follows<W: Word>(&self, addresses: &Plane<W>, step: u32) -> bool {
        let Some(ramp) = RAMPS.get(step as usize) else { return false };
        let leader = first(self.mask);
        let start = addresses[leader].minus(W::of(ramp[leader].into()));
        let error = |lane: usize| addresses[lane].minus(W::of(ramp[lane].into())) ^ start;
        match self.mask {
            Mask::MAX => (0..LANES).fold(W::ZERO, |all, lane| all | error(lane)) == W::ZERO,
            mask => {
                lanes_where(
                    #[inline(always)]
                    |lane| addresses[lane] != start.plus(W::of(ramp[lane].into())),
                ) & mask
                    == 0
            }
        }
    }

    /// How far on in the storage the byte at `offset` of each lane's value lies.
    #[inline(always)]
    pub(crate) fn shift(&self, offset: usize) -> usize {
        match self.region {
            Region::Private => Stack::index(offset as u32, 0) as usize,
            _ => offset,
        }
    }

    /// Reads the unit at `offset` of each lane's value.
    #[inline(always)]
    pub(crate) fn gather<W: Word, U: Unit<W>>(
        &self,
        bytes: &[u8],
        offset: usize,
        plane: &mut Plane<W>,
    ) {
        let bytes = &bytes[self.shift(offset)..];
        let is_packed = self.stride as usize == size_of::<U>();
        match self.pattern {
            Pattern::Row(start) if is_packed => {
                let row = &bytes[start as usize..][..LANES * size_of::<U>()];
                for (words, units) in plane
                    .as_chunks_mut::<32>()
                    .0
                    .iter_mut()
                    .zip(row.chunks_exact(32 * size_of::<U>()))
                {
                    let units: [U; 32] = read(units, 0);
                    words.iter_mut().zip(units).for_each(|(word, unit)| *word = unit.into());
                }
            }
            Pattern::Scattered => {
                let chunks = plane
                    .as_chunks_mut::<CHUNK>()
                    .0
                    .iter_mut()
                    .zip(self.scattered.as_chunks::<CHUNK>().0);
                for (words, indices) in chunks {
                    match Pattern::of(indices, self.stride) {
                        Pattern::Same(index) => {
                            *words = [read::<U>(bytes, index as usize).into(); CHUNK]
                        }
                        Pattern::Row(start) if is_packed => {
                            let units: [U; CHUNK] = read(bytes, start as usize);
                            words
                                .iter_mut()
                                .zip(units)
                                .for_each(|(word, unit)| *word = unit.into());
                        }
                        _ => words.iter_mut().zip(indices).for_each(|(word, &index)| {
                            *word = read::<U>(bytes, index as usize).into()
                        }),
                    }
                }
            }
            Pattern::Row(start) => {
                let start = start as usize;
                let stride = self.stride as usize;
                for (lane, word) in plane.iter_mut().enumerate() {
                    *word = read::<U>(bytes, start + lane * stride).into();
                }
            }
            Pattern::Same(index) => plane.fill(read::<U>(bytes, index as usize).into()),
        }
    }

    /// Writes the unit at `offset` of the value of each lane of `mask`.
    #[inline(always)]
    pub(crate) fn scatter<W: Word, U: Unit<W>>(
        &self,
        bytes: &mut [u8],
        offset: usize,
        plane: &Plane<W>,
        mask: Mask,
    ) {
        let bytes = &mut bytes[self.shift(offset)..];
        let is_packed = self.stride as usize == size_of::<U>();
        let mut units = [U::zeroed(); LANES];
        units.iter_mut().zip(plane).for_each(|(unit, &word)| *unit = U::narrow(word));
        if let (Pattern::Row(start), true) = (self.pattern, is_packed) {
            if mask != Mask::MAX {
                blend(&mut units, &read(bytes, start as usize), !mask);
            }
            return write(bytes, start as usize, &units);
        }
        for (at, units) in units.as_chunks::<CHUNK>().0.iter().enumerate() {
            let active = (mask >> (CHUNK * at)) as u8;
            if active == u8::MAX
                && is_packed
                && let Pattern::Row(start) = self.chunk(at)
            {
                write(bytes, start as usize, units);
            } else {
                for lane in lanes(active.into()) {
                    write(bytes, self.index(CHUNK * at + lane), &units[lane % CHUNK]);
                }
            }
        }
    }

    /// Whether `marks` are sure to be clear for every active lane.
    #[inline(always)]
    pub(crate) fn is_unmarked(&self, marks: &[u8]) -> bool {
        marks.is_empty() || self.span.len() <= DENSE && is_zero(&marks[self.span.clone()])
    }

    /// The runs of up to a dword that make up `parts`: how far on each lies, and its length.
    fn pieces(&self, parts: &[Part]) -> impl Iterator<Item = (usize, usize)> {
        let dwords = |part: &Part| {
            let len = part.scalar.bytes().min(4);
            part.range().step_by(4).map(move |offset| (offset, len))
        };
        parts.iter().flat_map(dwords).map(|(offset, len)| (self.shift(offset), len))
    }

    /// The active lanes that have a mark on any of `parts`.
    #[inline(never)]
    pub(crate) fn marked_lanes(&self, marks: &[u8], parts: &[Part]) -> Mask {
        let mut marked = 0;
        for (shift, len) in self.pieces(parts) {
            for lane in lanes(self.mask) {
                let index = self.index(lane) + shift;
                let is_marked = if len == 4 {
                    read::<u32>(marks, index) != 0
                } else {
                    marks[index] | marks[index + len - 1] != 0
                };
                marked |= Mask::from(is_marked) << lane;
            }
        }
        marked
    }

    /// Clears the marks on `parts` in the lanes of `mask`.
    #[inline(never)]
    pub(crate) fn unmark(&self, marks: &mut [u8], parts: &[Part], mask: Mask) {
        for (shift, len) in self.pieces(parts) {
            match (self.pattern, mask == Mask::MAX && len == self.stride as usize) {
                (Pattern::Row(start), true) => {
                    marks[start as usize + shift..][..LANES * len].fill(0)
                }
                (Pattern::Row(start), false) if len == 4 && self.stride == 4 => {
                    let mut row: Plane<u32> = read(marks, start as usize + shift);
                    blend(&mut row, &[0; LANES], mask);
                    write(marks, start as usize + shift, &row);
                }
                _ if len == 4 => {
                    lanes(mask).for_each(|lane| write(marks, self.index(lane) + shift, &0u32))
                }
                _ => lanes(mask).for_each(|lane| marks[self.index(lane) + shift..][..len].fill(0)),
            }
        }
    }

    /// Finds the pattern of offsets from `base` in an object of `room` bytes. Returns the least, the
    /// greatest, and a number below whose lowest set bit they all agree.
    #[inline(always)]
    pub(crate) fn survey<W: Word>(
        &mut self,
        addresses: &Plane<W>,
        base: u64,
        room: u64,
    ) -> Option<[u32; 3]> {
        let mask = self.mask;
        let base = W::of(base);
        let stride = self.stride;
        let low_lane = first(mask);
        let high_lane = mask.ilog2() as usize;
        let low = u32::try_from(addresses[low_lane].minus(base).get()).ok()?;
        let high = u32::try_from(addresses[high_lane].minus(base).get()).ok()?;
        if low == high && self.follows(addresses, 0) {
            self.pattern = Pattern::Same(low);
            return Some([low, low, 0]);
        }
        if let Some(start) = low.checked_sub(low_lane as u32 * stride)
            && high.wrapping_sub(start) == high_lane as u32 * stride
            && u64::from(start) + LANES as u64 * u64::from(stride) <= room
            && self.region != Region::Private
            && self.follows(addresses, stride)
        {
            self.pattern = Pattern::Row(start);
            return Some([low, high, stride]);
        }
        let is_far = |lane: usize| addresses[lane].minus(base).get() >> 32 != 0;
        let all = addresses.iter().fold(0, |all, address| all | address.minus(base).get());
        if all >> 32 != 0 && lanes_where(is_far) & mask != 0 {
            return None;
        }
        for (offset, address) in self.scattered.iter_mut().zip(addresses) {
            *offset = (address.get() as u32).wrapping_sub(base.get() as u32);
        }
        self.pattern = Pattern::Scattered;
        if mask != Mask::MAX {
            blend(&mut self.scattered, &[low; LANES], !mask);
        }
        let widen = |[least, most, varying]: [u32; 3], &at: &u32| {
            [least.min(at), most.max(at), varying | (at ^ low)]
        };
        Some(self.scattered.iter().fold([u32::MAX, 0, 0], widen))
    }

    /// Turns offsets in an object at `base`, which cover `span`, into indices in its storage.
    #[inline(always)]
    pub(crate) fn place(&mut self, base: u64, span: &Range<u64>) {
        let base = if self.region == Region::Global { 0 } else { base as u32 };
        let [start, end] = [span.start as u32 + base, span.end as u32 + base];
        self.span = start as usize..end as usize;
        if self.region == Region::Private {
            self.span = Stack::index(start & !3, 0) as usize
                ..Stack::index(end.next_multiple_of(4), 0) as usize;
            self.stride = 4;
        }
        match (self.region, self.pattern) {
            (Region::Global, _) => {}
            (Region::Private, Pattern::Same(at)) => {
                self.pattern = Pattern::Row(Stack::index(at + base, 0))
            }
            (Region::Private, _) => {
                for (lane, at) in self.scattered.iter_mut().enumerate() {
                    *at = Stack::index(*at + base, lane);
                }
            }
            (_, Pattern::Same(at)) => self.pattern = Pattern::Same(at + base),
            (_, Pattern::Row(at)) => self.pattern = Pattern::Row(at + base),
            (_, Pattern::Scattered) => self.scattered.iter_mut().for_each(|at| *at += base),
        }
    }
}
