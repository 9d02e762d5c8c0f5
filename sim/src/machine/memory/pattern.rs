//! How the lanes of one access lie in a storage, and the loops that move them.

use std::ops::Range;

use bytemuck::Pod;
use smallvec::{SmallVec, smallvec};

use super::Part;
use super::object::{Provenance, Region};
use super::stack::Stack;
use crate::machine::code::{Simd, prefetch};
use crate::machine::wave::{LANES, Mask, Plane, blend, first, lanes, plane_of};
use crate::number::{Bitwise, Word};

/// The lanes that are tested together for a pattern, when the whole wave has none.
pub(crate) const CHUNK: usize = 8;
/// Marks of a full wave that lie closer together than this are quicker to read whole than lane by lane.
const DENSE: usize = 8192;
/// Up to this many active lanes are quicker to take one by one than as a plane.
const SPARSE: u32 = 16;

/// For each step of a row, how far each lane is from the first. Looking it up is quicker than
/// multiplying.
pub(super) static RAMPS: [Plane<u32>; 33] = {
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
        let spread = indices[CHUNK - 1].wrapping_sub(start);
        if spread == 0 {
            return if *indices == [start; CHUNK] { Self::Same(start) } else { Self::Scattered };
        }
        match RAMPS.get(stride as usize) {
            Some(ramp) if spread == ramp[CHUNK - 1] => {
                // If the compiler sees that the ends match, it builds the row from pieces, and the
                // host stalls on reading them as one.
                let mut row = [std::hint::black_box(start); CHUNK];
                row.iter_mut()
                    .zip(ramp)
                    .for_each(|(index, &ramp)| *index = index.wrapping_add(ramp));
                if *indices == row { Self::Row(start) } else { Self::Scattered }
            }
            _ => Self::Scattered,
        }
    }
}

/// An access whose active lanes all passed the checks. Inactive lanes have valid indices too.
#[repr(C, align(64))]
pub(crate) struct ResolvedWave {
    /// The index of each lane, if they are scattered.
    pub(super) scattered: Plane<u32>,
    pub(crate) provenance: Provenance,
    pub(crate) region: Region,
    pub(crate) mask: Mask,
    pub(crate) pattern: Pattern,
    pub(crate) stride: u32,
    /// Every address is a multiple of the lowest bit that is set here.
    pub(crate) low_bits: u64,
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
fn narrowed<W: Word, U: Unit<W>>(plane: &Plane<W>) -> Plane<U> {
    let mut units = [U::zeroed(); LANES];
    units.iter_mut().zip(plane).for_each(|(unit, &word)| *unit = U::narrow(word));
    units
}

#[inline(always)]
fn is_zero(bytes: &[u8]) -> bool {
    if let Ok(row) = bytemuck::try_pod_read_unaligned::<Plane<u32>>(bytes) {
        return row.iter().fold(0, |all, word| all | word) == 0;
    }
    match bytes.last_chunk::<64>() {
        Some(last) => {
            let mut all: [u64; 8] = bytemuck::cast(*last);
            for &chunk in bytes.as_chunks::<64>().0 {
                let words: [u64; 8] = bytemuck::cast(chunk);
                all.iter_mut().zip(words).for_each(|(all, word)| *all |= word);
            }
            all == [0; 8]
        }
        None => bytes.iter().fold(0, |all, byte| all | byte) == 0,
    }
}

impl ResolvedWave {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let provenance = Provenance::NONE;
        let region = Region::Global;
        let pattern = Pattern::Scattered;
        Self {
            provenance,
            region,
            mask: 0,
            pattern,
            stride: 0,
            low_bits: 0,
            span: 0..0,
            scattered: [0; LANES],
        }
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

    #[inline(always)]
    pub(super) fn is_sparse(&self) -> bool {
        self.mask.count_ones() <= SPARSE
    }

    /// Whether the units `U` of a row have nothing between them.
    #[inline(always)]
    fn is_packed<U>(&self) -> bool {
        self.stride as usize == size_of::<U>()
    }

    /// How far on in the storage the byte at `offset` of each lane's value lies.
    #[inline(always)]
    pub(crate) fn shift(&self, offset: usize) -> usize {
        match self.region {
            _ if offset == 0 => 0,
            Region::Private => Stack::index(offset as u32, 0) as usize,
            _ => offset,
        }
    }

    /// Reads the unit at `offset` of each lane's value.
    #[inline(always)]
    pub(crate) fn gather<W: Word, U: Unit<W>>(
        &self,
        simd: Simd,
        bytes: &[u8],
        offset: usize,
        plane: &mut Plane<W>,
    ) {
        let bytes = &bytes[self.shift(offset)..];
        match self.pattern {
            Pattern::Same(index) => plane.fill(read::<U>(bytes, index as usize).into()),
            Pattern::Scattered if self.is_sparse() => {
                *plane = [W::ZERO; LANES];
                for lane in lanes(self.mask) {
                    plane[lane] = read::<U>(bytes, self.scattered[lane] as usize).into();
                }
            }
            Pattern::Row(start) if self.is_packed::<U>() => {
                let row = &bytes[start as usize..][..LANES * size_of::<U>()];
                self.expect_next_rows(bytes, start as usize, row.len());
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
            _ => simd.apply(
                plane,
                #[inline(always)]
                move |plane| self.gather_all::<W, U>(bytes, plane),
            ),
        }
    }

    #[inline(always)]
    fn gather_all<W: Word, U: Unit<W>>(&self, bytes: &[u8], plane: &mut Plane<W>) {
        let is_packed = self.is_packed::<U>();
        match self.pattern {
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

    /// Later waves tend to take the rows behind the one of `len` bytes at `start`. So much happens
    /// between two waves' accesses that the host does not see that by itself.
    #[inline(always)]
    fn expect_next_rows(&self, bytes: &[u8], start: usize, len: usize) {
        if self.region == Region::Global
            && let Some(ahead) = bytes.get(start + 2 * len..start + 3 * len)
        {
            prefetch(ahead);
        }
    }

    /// Writes the unit at `offset` of the value of each lane of `mask`.
    #[inline(always)]
    pub(crate) fn scatter<W: Word, U: Unit<W>>(
        &self,
        simd: Simd,
        bytes: &mut [u8],
        offset: usize,
        plane: &Plane<W>,
        mask: Mask,
    ) {
        let bytes = &mut bytes[self.shift(offset)..];
        if self.is_sparse() {
            for lane in lanes(mask) {
                write(bytes, self.index(lane), &U::narrow(plane[lane]));
            }
        } else if let (Pattern::Row(start), true) = (self.pattern, self.is_packed::<U>()) {
            let mut units = narrowed::<W, U>(plane);
            if mask != Mask::MAX {
                blend(&mut units, &read(bytes, start as usize), !mask);
            }
            self.expect_next_rows(bytes, start as usize, size_of_val(&units));
            write(bytes, start as usize, &units);
        } else {
            simd.apply(
                bytes,
                #[inline(always)]
                move |bytes| self.scatter_all::<W, U>(bytes, plane, mask),
            );
        }
    }

    #[inline(always)]
    fn scatter_all<W: Word, U: Unit<W>>(&self, bytes: &mut [u8], plane: &Plane<W>, mask: Mask) {
        let is_packed = self.is_packed::<U>();
        let units = narrowed::<W, U>(plane);
        let indices = self.indices();
        for (at, units) in units.as_chunks::<CHUNK>().0.iter().enumerate() {
            let active = (mask >> (CHUNK * at)) as u8;
            if active == u8::MAX
                && is_packed
                && let Pattern::Row(start) = self.chunk(at)
            {
                write(bytes, start as usize, units);
            } else {
                let indices = &indices.as_chunks::<CHUNK>().0[at];
                if active == u8::MAX {
                    for (&index, unit) in indices.iter().zip(units) {
                        write(bytes, index as usize, unit);
                    }
                } else {
                    for lane in lanes(active.into()) {
                        write(bytes, indices[lane % CHUNK] as usize, &units[lane % CHUNK]);
                    }
                }
            }
        }
    }

    /// Whether `marks` are sure to be clear for every active lane.
    #[inline(always)]
    pub(crate) fn is_unmarked(&self, marks: &[u8]) -> bool {
        marks.is_empty()
            || self.span.len() <= DENSE / LANES * self.mask.count_ones() as usize
                && is_zero(&marks[self.span.clone()])
    }

    /// The runs of up to a dword that make up `parts`: the offset of each, and its length.
    fn pieces(parts: &[Part]) -> impl Iterator<Item = (usize, usize)> {
        let dwords = |part: &Part| {
            let len = part.scalar.bytes().min(4);
            part.range().step_by(4).map(move |offset| (offset, len))
        };
        parts.iter().flat_map(dwords)
    }

    /// The active lanes that have a mark on any of `parts`.
    #[inline(never)]
    pub(crate) fn marked_lanes(&self, marks: &[u8], parts: &[Part]) -> Mask {
        let indices = self.indices();
        let mut marked = 0;
        for (offset, len) in Self::pieces(parts) {
            let marks = &marks[self.shift(offset)..];
            let is_marked = |lane: usize| match len {
                1 => marks[indices[lane] as usize] != 0,
                2 => read::<u16>(marks, indices[lane] as usize) != 0,
                _ => read::<u32>(marks, indices[lane] as usize) != 0,
            };
            for lane in lanes(self.mask) {
                if is_marked(lane) {
                    marked |= 1 << lane;
                }
            }
        }
        marked
    }

    /// Clears the marks on `parts` in the lanes of `mask`.
    #[inline(never)]
    pub(crate) fn unmark(&self, simd: Simd, marks: &mut [u8], parts: &[Part], mask: Mask) {
        let zeros = &[0; LANES];
        for (offset, len) in Self::pieces(parts) {
            match len {
                1 => self.scatter::<u32, u8>(simd, marks, offset, zeros, mask),
                2 => self.scatter::<u32, u16>(simd, marks, offset, zeros, mask),
                _ => self.scatter::<u32, u32>(simd, marks, offset, zeros, mask),
            }
        }
    }

    /// Turns offsets in an object at `base`, which cover `span`, into indices in its storage.
    #[inline(always)]
    pub(crate) fn place(&mut self, region: Region, base: u64, span: &Range<u64>) {
        let base = if region == Region::Global { 0 } else { base as u32 };
        let [start, end] = [span.start as u32 + base, span.end as u32 + base];
        self.span = start as usize..end as usize;
        if region == Region::Private {
            self.span = Stack::index(start & !3, 0) as usize
                ..Stack::index(end.next_multiple_of(4), 0) as usize;
            self.stride = 4;
        }
        match (region, self.pattern) {
            (Region::Global, _) => {}
            (Region::Private, Pattern::Same(at)) => {
                self.pattern = Pattern::Row(Stack::index(at + base, 0))
            }
            (Region::Private, _) if self.is_sparse() => {
                for lane in lanes(self.mask) {
                    self.scattered[lane] = Stack::index(self.scattered[lane] + base, lane);
                }
            }
            (Region::Private, _) => {
                for (lane, at) in self.scattered.iter_mut().enumerate() {
                    *at = Stack::index(*at + base, lane);
                }
            }
            (_, Pattern::Same(at)) => self.pattern = Pattern::Same(at + base),
            (_, Pattern::Row(at)) => self.pattern = Pattern::Row(at + base),
            (_, Pattern::Scattered) if self.is_sparse() => {
                lanes(self.mask).for_each(|lane| self.scattered[lane] += base)
            }
            (_, Pattern::Scattered) => self.scattered.iter_mut().for_each(|at| *at += base),
        }
    }
}

/// Some runs of bytes, as offsets in their object.
type Runs = SmallVec<[Range<u64>; 16]>;

/// What one access touches.
pub(crate) trait Touched {
    fn runs(&self) -> Runs;
}

impl Touched for Range<u64> {
    fn runs(&self) -> Runs {
        smallvec![self.clone()]
    }
}

impl Touched for ResolvedWave {
    /// It must not be [placed](Self::place) yet.
    fn runs(&self) -> Runs {
        let size = u64::from(self.stride);
        let mut runs = Runs::new();
        let mut rest = self.mask;
        while rest != 0 {
            let lane = first(rest);
            let neighbours = (rest >> lane).trailing_ones() as usize;
            let starts_row = || {
                lane.is_multiple_of(CHUNK) && matches!(self.chunk(lane / CHUNK), Pattern::Row(_))
            };
            let count = match self.pattern {
                Pattern::Scattered if neighbours >= CHUNK && starts_row() => CHUNK,
                Pattern::Scattered => 1,
                Pattern::Row(_) | Pattern::Same(_) => neighbours,
            };
            rest &= Mask::MAX.unbounded_shl((lane + count) as u32);
            let run = self.index(lane) as u64..self.index(lane + count - 1) as u64 + size;
            match runs.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => runs.push(run),
            }
        }
        runs
    }
}
