//! Bytes and their shadows.

use std::ops::Range;

use super::garbage::Garbage;
use super::object::Provenance;
use crate::machine::code::{Code, SiteId};
use crate::machine::detect::History;
use crate::machine::wave::{Cell, Latitude};
use crate::number::Scalar;
use crate::outcome::{Cause, FloatRange, Memory, Shade, hull};

/// What a byte holds besides bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tag {
    #[default]
    None,
    Poison(SiteId),
    /// Part of a pointer that has loans, or whose address alone would not tell its object.
    Pointer(Provenance),
    Any(Cause),
    /// Part of an integer with [`Latitude::Address`].
    Address(Provenance),
    /// This byte of a float with [`Latitude::Float`].
    Float(u32, u8),
}

/// One byte with its shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Byte {
    pub(crate) value: u8,
    pub(crate) undef: u8,
    pub(crate) tag: Tag,
}

impl Byte {
    pub(crate) const UNDEF: Self = Self { value: 0, undef: u8::MAX, tag: Tag::None };

    pub(crate) fn exact(value: u8) -> Self {
        Self { value, ..Self::default() }
    }

    pub(crate) fn poison(site: SiteId) -> Self {
        Self { tag: Tag::Poison(site), ..Self::default() }
    }

    /// Makes it undef but keeps its value, so that a repeated run takes the same course.
    pub(crate) fn make_undef(&mut self) {
        self.undef = u8::MAX;
        self.tag = Tag::None;
    }

    /// Makes it poison but keeps its value, for the same reason.
    pub(crate) fn make_poison(&mut self, site: SiteId) {
        self.undef = 0;
        self.tag = Tag::Poison(site);
    }

    /// Writes `cell` into `bytes`. Its provenance must be `NONE` unless it is to be kept.
    pub(crate) fn encode(cell: Cell, bytes: &mut [Self]) {
        for (index, byte) in bytes.iter_mut().enumerate() {
            let undef = (cell.undef >> (8 * index)) as u8;
            let tag = match (cell.poison, cell.latitude) {
                (Some(site), _) => Tag::Poison(site),
                _ if undef != 0 => Tag::None,
                (_, Latitude::Any(cause)) => Tag::Any(cause),
                (_, Latitude::Address(provenance)) => Tag::Address(provenance),
                (_, Latitude::Float(range)) => Tag::Float(range, index as u8),
                (_, Latitude::Halves(first)) if index < 4 => {
                    Tag::Float(first + index as u32 / 2, index as u8 % 2)
                }
                _ if cell.provenance != Provenance::NONE => Tag::Pointer(cell.provenance),
                _ => Tag::None,
            };
            let undef = if tag == Tag::None { undef } else { 0 };
            *byte = Self { value: (cell.bits >> (8 * index)) as u8, undef, tag };
        }
    }

    /// The `scalar` in `bytes`. `ranges` is present in latitude mode.
    pub(crate) fn decode(bytes: &[Self], scalar: Scalar, ranges: Option<&[FloatRange]>) -> Cell {
        let gather = |part: fn(&Self) -> u8| {
            bytes.iter().rev().fold(0, |word, byte| word << 8 | u64::from(part(byte)))
                & scalar.mask()
        };
        let mut cell =
            Cell { undef: gather(|byte| byte.undef), ..Cell::exact(gather(|b| b.value)) };
        if bytes.iter().all(|byte| matches!(byte.tag, Tag::None)) {
            return cell;
        }
        let lead = bytes[0].tag;
        let same = bytes.iter().all(|byte| byte.tag == lead);
        for byte in bytes {
            match (byte.tag, ranges) {
                (Tag::None, _) => {}
                (Tag::Poison(site), _) => cell.poison = Some(site),
                (Tag::Pointer(provenance) | Tag::Address(provenance), _)
                    if same && scalar.is_pointer() =>
                {
                    cell.provenance = provenance;
                }
                (_, None) => {}
                (Tag::Pointer(provenance), _) if provenance.region().is_none() => {}
                (Tag::Pointer(provenance) | Tag::Address(provenance), _) if same => {
                    cell.latitude = Latitude::Address(provenance.bare());
                }
                (Tag::Pointer(_) | Tag::Address(_), _) => {
                    cell.latitude = Latitude::Any(Cause::Address)
                }
                (Tag::Any(cause), _) => cell.latitude = Latitude::Any(cause),
                (Tag::Float(range, _), Some(ranges)) => {
                    let whole = ranges[range as usize].format.bits() == scalar.bits()
                        && bytes
                            .iter()
                            .zip(0..)
                            .all(|(byte, at)| byte.tag == Tag::Float(range, at));
                    if whole {
                        cell.latitude = Latitude::Float(range);
                    } else if !ranges[range as usize].is_point() {
                        cell.latitude = Latitude::Any(Cause::Float);
                    }
                }
            }
        }
        cell
    }

    fn shade(self, code: &Code, ranges: &[FloatRange]) -> Shade {
        match self.tag {
            Tag::None if self.undef == 0 => Shade::Exact,
            Tag::None => Shade::Undef(self.undef),
            Tag::Poison(site) => {
                Shade::Poison((site != SiteId::default()).then(|| code.site(site)))
            }
            Tag::Pointer(provenance) if provenance.region().is_none() => Shade::Exact,
            Tag::Pointer(_) | Tag::Address(_) => Shade::Varies(Cause::Address),
            Tag::Any(cause) => Shade::Varies(cause),
            Tag::Float(range, byte) => Shade::Float { byte, range: ranges[range as usize] },
        }
    }
}

/// A block of memory.
#[derive(Clone, Default)]
pub(crate) struct Storage {
    pub(crate) bytes: Vec<u8>,
    /// The undef bits of each byte, or all bits where it has a tag. So a wave that finds only
    /// zeros here has clean data, and one that writes zeros has cleared the tags.
    /// Empty while every byte is clean.
    pub(crate) marks: Vec<u8>,
    /// Only read where the mark is full. May be shorter than the rest.
    tags: Vec<Tag>,
    /// If present, all bytes outside this range are clean zeros. Only variables keep it, so that a
    /// large one costs no more than the part of it that is used.
    pub(crate) live: Option<Range<usize>>,
    pub(crate) history: History,
}

impl From<Vec<u8>> for Storage {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }
}

impl Storage {
    /// `len` undef bytes.
    pub(crate) fn undef(len: usize) -> Self {
        let mut storage = Self::default();
        storage.reset(0..len);
        storage
    }

    /// `len` zeros that keep track of the part that may have changed.
    pub(crate) fn zeros(len: usize) -> Self {
        Self { live: Some(0..0), ..Self::from(vec![0; len]) }
    }

    /// Notes that the bytes of `range` may change.
    #[inline(always)]
    pub(crate) fn touch(&mut self, range: Range<usize>) {
        if let Some(live) = &mut self.live {
            *live = hull(live, &range);
        }
    }

    /// The bytes and their marks.
    #[inline(always)]
    pub(crate) fn contents(&self) -> (&[u8], &[u8]) {
        (&self.bytes, &self.marks)
    }

    /// Makes the bytes of `range` undef, growing if need be.
    pub(crate) fn reset(&mut self, range: Range<usize>) {
        self.touch(range.clone());
        let old = self.bytes.len();
        let len = old.max(range.end);
        self.bytes[range.start.min(old)..range.end.min(old)].fill(0);
        self.bytes.resize(len, 0);
        self.marks.resize(old.max(range.start), 0);
        self.marks[range.start..range.end.min(old.max(range.start))].fill(u8::MAX);
        self.marks.resize(len, u8::MAX);
        let tagged = self.tags.len();
        self.tags[range.start.min(tagged)..range.end.min(tagged)].fill(Tag::None);
    }

    /// Makes what is undef garbage, and drops all other shadows.
    pub(crate) fn make_concrete(&mut self, garbage: &Garbage) {
        if self.tags.is_empty() && self.marks.iter().all(|&mark| mark == u8::MAX) {
            garbage.fill(&mut self.bytes[..self.marks.len()], 0);
        } else {
            for index in 0..self.marks.len() {
                if self.get(index).undef != 0 {
                    self.bytes[index] = garbage.at(index as u64);
                }
            }
        }
        self.marks = Vec::new();
        self.tags = Vec::new();
    }

    /// Becomes a copy of `other`, which no access has touched.
    pub(crate) fn restore(&mut self, other: &Self) {
        self.bytes.clone_from(&other.bytes);
        self.marks.clone_from(&other.marks);
        self.tags.clone_from(&other.tags);
        self.history.clear();
    }

    /// Adds clean zeros at both ends.
    pub(crate) fn pad(&mut self, ahead: usize, behind: usize) {
        fn pad<T: Clone + Default>(list: &mut Vec<T>, ahead: usize, behind: usize) {
            list.splice(0..0, std::iter::repeat_n(T::default(), ahead));
            list.resize(list.len() + behind, T::default());
        }
        pad(&mut self.bytes, ahead, behind);
        if !self.marks.is_empty() {
            pad(&mut self.marks, ahead, behind);
            pad(&mut self.tags, ahead, 0);
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Byte {
        let value = self.bytes[index];
        let mark = self.marks.get(index).copied().unwrap_or(0);
        match self.tags.get(index) {
            Some(&tag) if mark == u8::MAX && tag != Tag::None => Byte { value, undef: 0, tag },
            _ => Byte { value, undef: mark, tag: Tag::None },
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, byte: Byte) {
        self.touch(index..index + 1);
        self.bytes[index] = byte.value;
        let mark = if byte.tag == Tag::None { byte.undef } else { u8::MAX };
        if mark != 0 && self.marks.is_empty() {
            self.marks = vec![0; self.bytes.len()];
        }
        if let Some(slot) = self.marks.get_mut(index) {
            *slot = mark;
        }
        if byte.tag != Tag::None && self.tags.len() <= index {
            self.tags.resize(index + 1, Tag::None);
        }
        if let Some(slot) = self.tags.get_mut(index) {
            *slot = byte.tag;
        }
    }

    /// The provenance of the pointer that fills the `len` bytes from each of `starts`, if all hold
    /// one and the same.
    pub(crate) fn common_pointer(
        &self,
        starts: impl Iterator<Item = usize>,
        len: usize,
    ) -> Option<Provenance> {
        let mut starts = starts.peekable();
        let tag @ Tag::Pointer(provenance) = self.get(*starts.peek()?).tag else { return None };
        let holds_it = |start: usize| {
            let range = start..start + len;
            self.marks[range.clone()].iter().all(|&mark| mark == u8::MAX)
                && self.tags.get(range).is_some_and(|tags| tags.iter().all(|&each| each == tag))
        };
        starts.all(holds_it).then_some(provenance)
    }

    /// Writes clean bytes from `start` on.
    pub(crate) fn write(&mut self, start: usize, bytes: &[u8]) {
        let range = start..start + bytes.len();
        self.touch(range.clone());
        self.bytes[range.clone()].copy_from_slice(bytes);
        if let Some(marks) = self.marks.get_mut(range) {
            marks.fill(0);
        }
    }

    /// Writes the low `len` bytes of `cell` from `start` on.
    pub(crate) fn write_cell(&mut self, start: usize, len: usize, cell: Cell) {
        if cell == Cell::exact(cell.bits) {
            return self.write(start, &cell.bits.to_le_bytes()[..len]);
        }
        let mut bytes = [Byte::default(); 8];
        Byte::encode(cell, &mut bytes[..len]);
        for (index, &byte) in bytes[..len].iter().enumerate() {
            self.set(start + index, byte);
        }
    }

    /// The bytes of `range`, as an outcome shows them.
    pub(crate) fn snapshot(
        &self,
        range: Range<usize>,
        code: &Code,
        ranges: &[FloatRange],
    ) -> Memory {
        Memory::of(range.map(|index| self.get(index)), code, ranges)
    }

    /// A copy of the first `len` bytes, which are a variable's.
    pub(crate) fn variable(&self, len: usize, code: &Code) -> Memory {
        let live = self.live_part(len);
        let mut bytes = vec![0; len];
        bytes[live.clone()].copy_from_slice(&self.bytes[live.clone()]);
        Memory { bytes, shades: self.shades(live.clone(), code, &[]), live: Some(live) }
    }

    /// The first `len` bytes, which are a variable's.
    pub(crate) fn into_variable(
        mut self,
        len: usize,
        code: &Code,
        ranges: &[FloatRange],
    ) -> Memory {
        let live = self.live_part(len);
        let shades = self.shades(live.clone(), code, ranges);
        self.bytes.truncate(len);
        Memory { bytes: self.bytes, shades, live: Some(live) }
    }

    fn live_part(&self, len: usize) -> Range<usize> {
        self.live.as_ref().map_or(0..len, |live| live.start.min(len)..live.end.min(len))
    }

    /// The runs of one shade in `range`.
    fn shades(
        &self,
        range: Range<usize>,
        code: &Code,
        ranges: &[FloatRange],
    ) -> Vec<(usize, usize, Shade)> {
        if self.marks.is_empty() {
            return Vec::new();
        }
        let runs = self.snapshot(range.clone(), code, ranges).shades.into_iter();
        runs.map(|(start, end, shade)| (range.start + start, range.start + end, shade)).collect()
    }

    /// All the bytes, as an outcome shows them.
    pub(crate) fn into_memory(self, code: &Code, ranges: &[FloatRange]) -> Memory {
        if self.marks.iter().all(|&mark| mark == 0) {
            return Memory { bytes: self.bytes, ..Memory::default() };
        }
        self.snapshot(0..self.bytes.len(), code, ranges)
    }
}

impl Memory {
    /// `bytes`, as an outcome shows them.
    pub(crate) fn of(
        bytes: impl Iterator<Item = Byte>,
        code: &Code,
        ranges: &[FloatRange],
    ) -> Self {
        let mut memory = Self::default();
        for (index, byte) in bytes.enumerate() {
            memory.bytes.push(byte.value);
            match (byte.shade(code, ranges), memory.shades.last_mut()) {
                (Shade::Exact, _) => {}
                (shade, Some(run)) if run.1 == index && run.2 == shade => run.1 += 1,
                (shade, _) => memory.shades.push((index, index + 1, shade)),
            }
        }
        memory
    }
}
