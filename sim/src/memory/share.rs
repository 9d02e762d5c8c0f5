//! Global memory as one of several threads sees it.
//!
//! The launch's memory stays as it is while the threads run. Each copies the pages that it writes,
//! and notes the bytes that it touches. If none touched what another wrote, the order of their
//! groups did not matter, and their writes can be put together. Atomics whose results are ignored
//! are done last, in the order of their groups, on objects that nothing else touched.

use std::ops::Range;

use amdsim_ir::RmwOp;

use super::{Access, Device, Located, Origin, Pattern, Storage};
use crate::code::Scalar;
use crate::number::low_bits;
use crate::ops::apply_rmw;
use crate::wave::{Mask, lanes};

/// The bytes that are copied together.
const PAGE: usize = 4096;
/// The bytes that one word of a bitmap stands for.
const LINE: usize = u64::BITS as usize;

/// The most updates that one thread puts off.
const MAX_UPDATES: usize = 1 << 19;

/// One lane's atomic operation, which is put off.
#[derive(Clone, Copy)]
pub(crate) struct Update {
    pub(crate) group: u32,
    pub(crate) origin: Origin,
    pub(crate) index: u32,
    pub(crate) op: RmwOp,
    pub(crate) scalar: Scalar,
    pub(crate) operand: u64,
}

/// What one thread did to one object.
#[derive(Default)]
struct Usage {
    /// The span that it read in place, before it needed a copy.
    hull: Option<Range<usize>>,
    /// Whether it has each page. Empty while it reads in place.
    pages: Vec<bool>,
    /// A bit for each byte of those pages that it touched, and for each that it wrote.
    touched: Vec<u64>,
    written: Vec<u64>,
    /// Whether it has put off an update of it.
    is_updated: bool,
}

/// The bits of the word `line` of a bitmap that stand for `range`.
fn bits_of(range: &Range<usize>, line: usize) -> u64 {
    let below = |index: usize| low_bits(index.saturating_sub(line * LINE).min(LINE) as u32);
    below(range.end) & !below(range.start)
}

/// One thread's view of global memory.
pub(crate) struct Share<'a> {
    pub(crate) base: &'a Device,
    usages: Vec<Usage>,
    updates: Vec<Update>,
    /// Whether it did something whose order among the groups matters.
    pub(crate) is_spoilt: bool,
}

impl<'a> Share<'a> {
    /// A view of `base`, and the device that goes with it.
    pub(crate) fn of(base: &'a Device) -> (Self, Device) {
        // Zeroed pages cost nothing until they are touched.
        let blank = |storage: &Storage| match Self::is_paged(storage) {
            true => Storage::from(vec![0; storage.bytes.len()]),
            false => storage.clone(),
        };
        let usages = base.storages.iter().map(|_| Usage::default()).collect();
        (
            Self { base, usages, updates: Vec::new(), is_spoilt: false },
            base.with_storages(base.storages.iter().map(blank).collect()),
        )
    }

    fn is_paged(storage: &Storage) -> bool {
        storage.bytes.len() > PAGE && storage.marks.is_empty()
    }

    /// Whether the thread reads an object in the launch's own memory.
    #[inline(always)]
    pub(crate) fn reads_in_place(&self, origin: Origin) -> bool {
        self.usages.get(origin.index()).is_some_and(|usage| usage.pages.is_empty())
    }

    /// Gets ready for a whole wave's access.
    #[inline(never)]
    pub(crate) fn touch_wave(&mut self, device: &mut Device, at: &Located, access: &Access) {
        let size = access.size as usize;
        if !access.writes && self.reads_in_place(at.origin) {
            let hull = self.usages[at.origin.index()].hull.get_or_insert(at.span.clone());
            *hull = hull.start.min(at.span.start)..hull.end.max(at.span.end);
        } else if at.pattern != Pattern::Scattered
            && (at.mask == Mask::MAX || at.mask == u32::MAX.into())
        {
            self.touch(device, at.origin, at.span.clone(), access);
        } else {
            let mut run = 0..0;
            for index in lanes(at.mask).map(|lane| at.index(lane)) {
                if index != run.end {
                    self.touch(
                        device,
                        at.origin,
                        std::mem::replace(&mut run, index..index),
                        access,
                    );
                }
                run.end += size;
            }
            self.touch(device, at.origin, run, access);
        }
    }

    /// Gets ready for an access to `range` of a global object.
    pub(crate) fn touch(
        &mut self,
        device: &mut Device,
        origin: Origin,
        range: Range<usize>,
        access: &Access,
    ) {
        self.is_spoilt |= access.synchronises() || origin.index() >= self.usages.len();
        let Some(usage) = self.usages.get_mut(origin.index()).filter(|_| !range.is_empty()) else {
            return;
        };
        let (source, own) =
            (&self.base.storages[origin.index()], &mut device.storages[origin.index()]);
        let len = source.bytes.len();
        if usage.pages.is_empty() {
            usage.pages = vec![false; len.div_ceil(PAGE)];
            (usage.touched, usage.written) =
                (vec![0; len.div_ceil(LINE)], vec![0; len.div_ceil(LINE)]);
        }
        for page in range.start / PAGE..range.end.div_ceil(PAGE) {
            if !std::mem::replace(&mut usage.pages[page], true) && Self::is_paged(source) {
                let bytes = page * PAGE..len.min((page + 1) * PAGE);
                own.bytes[bytes.clone()].copy_from_slice(&source.bytes[bytes]);
            }
        }
        for line in range.start / LINE..range.end.div_ceil(LINE) {
            usage.touched[line] |= bits_of(&range, line);
            if access.writes {
                usage.written[line] |= bits_of(&range, line);
            }
        }
    }

    pub(super) fn defer(&mut self, update: Update) {
        let index = update.origin.index();
        match self.usages.get_mut(index).filter(|_| self.updates.len() < MAX_UPDATES) {
            Some(usage) if self.base.storages[index].marks.is_empty() => {
                usage.is_updated = true;
                self.updates.push(update);
            }
            _ => self.is_spoilt = true,
        }
    }

    /// What the thread did, given the device that it ends with.
    pub(crate) fn into_changes(self, device: Device) -> Changes {
        Changes { usages: self.usages, updates: self.updates, device }
    }
}

/// What one thread did to global memory.
pub(crate) struct Changes {
    usages: Vec<Usage>,
    updates: Vec<Update>,
    device: Device,
}

impl Usage {
    /// The words of the bitmaps that can have a bit set.
    fn lines(&self) -> impl Iterator<Item = usize> {
        let pages = (0..self.pages.len()).filter(|&page| self.pages[page]);
        pages.flat_map(|page| page * PAGE / LINE..self.written.len().min((page + 1) * PAGE / LINE))
    }

    /// Whether `other` touched a byte that this wrote.
    fn disturbs(&self, other: &Self) -> bool {
        self.lines().filter(|&line| self.written[line] != 0).any(|line| {
            let has_page = other.pages.get(line * LINE / PAGE) == Some(&true);
            let in_place = other.hull.as_ref().map_or(0, |hull| bits_of(hull, line));
            self.written[line] & (in_place | if has_page { other.touched[line] } else { 0 }) != 0
        })
    }
}

impl Changes {
    /// Whether `other` touched nothing that this wrote or put off.
    fn leave_alone(&self, other: &Self) -> bool {
        !self.usages.iter().zip(&other.usages).any(|(own, theirs)| {
            own.is_updated && (theirs.hull.is_some() || !theirs.pages.is_empty())
                || !std::ptr::eq(self, other) && own.disturbs(theirs)
        })
    }

    /// Makes `device` what running the groups in order would, unless they depend on each other.
    pub(crate) fn join(all: &[Self], device: &mut Device) -> bool {
        if !all.iter().all(|own| all.iter().all(|other| own.leave_alone(other))) {
            return false;
        }
        all.iter().for_each(|changes| changes.apply(device));
        let runs =
            all.iter().flat_map(|changes| changes.updates.chunk_by(|a, b| a.group == b.group));
        let mut runs: Vec<_> = runs.collect();
        runs.sort_by_key(|run| run[0].group);
        for update in runs.into_iter().flatten() {
            let bytes = &mut device.storages[update.origin.index()].bytes[update.index as usize..]
                [..update.scalar.bytes()];
            let old = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            let new = apply_rmw(update.op, update.scalar, old, update.operand).to_le_bytes();
            bytes.iter_mut().zip(new).for_each(|(byte, new)| *byte = new);
        }
        true
    }

    fn apply(&self, device: &mut Device) {
        device.wrote |= self.device.wrote;
        for ((usage, own), target) in
            self.usages.iter().zip(&self.device.storages).zip(&mut device.storages)
        {
            for line in usage.lines() {
                match (usage.written[line], line * LINE) {
                    (u64::MAX, start) if own.marks.is_empty() => {
                        target.write(start, &own.bytes[start..start + LINE])
                    }
                    (bits, start) => {
                        lanes(bits).for_each(|at| target.set(start + at, own.get(start + at)))
                    }
                }
            }
        }
    }
}
