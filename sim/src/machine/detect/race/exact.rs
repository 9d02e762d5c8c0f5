//! The second stage: the accesses to each dword of a suspect, with the values that they moved.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Accessor, History, LogEntry, Time};
use crate::machine::code::SiteId;
use crate::machine::detect::dwords;
use crate::machine::memory::{Byte, Region, Tag};
use crate::machine::wave::{ItemId, Mask, first, has, lanes};

/// Once a race is certain, this many more accesses are searched for bytes that differ.
const SECOND_LOOKS: usize = 8;
/// A list shorter than this is not worth thinning out.
const SHORT: usize = 16;

/// An access that a history remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EarlierAccess {
    pub(crate) item: ItemId,
    pub(crate) site: SiteId,
}

/// How an access stands to the earlier reads, or the earlier writes, that are not ordered with it.
#[derive(Debug, Default)]
pub(crate) struct Race {
    /// One of them whose value makes it a race.
    pub(crate) other: Option<EarlierAccess>,
    /// The indices of the bytes whose value depends on the order.
    pub(crate) differing: Vec<usize>,
    /// The indices of all the bytes that it shares with them.
    pub(crate) shared: Vec<usize>,
}

/// What one lane's access met.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(crate) writes: Race,
    pub(crate) reads: Race,
    /// For a read: a write that happened before it.
    pub(crate) ordered_write: Option<EarlierAccess>,
    /// The number of earlier accesses that it was compared with.
    pub(crate) work: u64,
}

/// The bytes that one lane reads or writes.
#[derive(Clone, Copy)]
pub(crate) struct Moved<'a> {
    pub(crate) lane: usize,
    /// The index of the first.
    pub(crate) start: usize,
    pub(crate) bytes: &'a [Byte],
}

impl Moved<'_> {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.bytes.len()
    }

    /// The bytes of the dword at `dword` whose offsets in the access `is_wanted` accepts.
    fn mask(&self, dword: usize, is_wanted: impl Fn(usize) -> bool) -> Bits {
        let is_in = |at: usize| self.span().contains(&at) && is_wanted(at - self.start);
        Bits::from_le_bytes(std::array::from_fn(|byte| if is_in(dword + byte) { 0xff } else { 0 }))
    }

    /// What it moves in the bytes of `mask`.
    fn value(&self, dword: usize, mask: Bits) -> Value {
        let at = |byte: usize| self.bytes.get((dword + byte).wrapping_sub(self.start));
        let bits =
            Bits::from_le_bytes(std::array::from_fn(|byte| at(byte).map_or(0, |byte| byte.value)));
        let is_undefined = |offset: usize| {
            self.bytes[offset].undef != 0 || matches!(self.bytes[offset].tag, Tag::Poison(_))
        };
        Value { bits: bits & mask, undefined: self.mask(dword, is_undefined) & mask }
    }
}

/// A dword's value, or a mask of its whole bytes.
type Bits = u32;

/// What a dword holds.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Value {
    bits: Bits,
    /// The bytes that are undef or poison.
    undefined: Bits,
}

impl Value {
    /// The bytes in which the two differ.
    fn differing(self, other: Self) -> Bits {
        let bytes = (self.bits ^ other.bits).to_le_bytes();
        Bits::from_le_bytes(bytes.map(|byte| if byte == 0 { 0 } else { 0xff }))
            | self.undefined ^ other.undefined
    }
}

fn indices(dword: usize, mask: Bits) -> impl Iterator<Item = usize> {
    (0..4).filter(move |byte| mask >> (8 * byte) & 1 != 0).map(move |byte| dword + byte)
}

/// Lanes of one instruction that moved the same value in the same bytes of a dword.
#[derive(Clone, Copy)]
struct Record {
    time: Time,
    lanes: Mask,
    mask: Bits,
    value: Value,
}

/// Accesses of one sort, oldest first.
#[derive(Clone, Default)]
struct Records {
    list: Vec<Record>,
    /// The length that it had when it was last thinned out.
    thinned: usize,
}

impl Records {
    fn add(&mut self, new: Record, log: &[LogEntry], changed_at: [Time; 4]) {
        match self.list.last_mut() {
            Some(last) if (last.time, last.mask, last.value) == (new.time, new.mask, new.value) => {
                last.lanes |= new.lanes;
            }
            _ => self.list.push(new),
        }
        if self.list.len() >= 2 * self.thinned + SHORT {
            self.thin_out(log, changed_at);
        }
    }

    /// Of the like accesses of each work-item, three for each byte tell all that a later access can
    /// ask: the last, the last with another value, and the first since the byte changed.
    fn thin_out(&mut self, log: &[LogEntry], changed_at: [Time; 4]) {
        let key = |record: &Record, lane: usize| {
            let entry = log[record.time as usize];
            (entry.wave, lane, entry.extent, record.mask)
        };
        let mut kept: Vec<Mask> = vec![0; self.list.len()];
        let mut has_first = FxHashMap::<_, Bits>::default();
        for (record, kept) in self.list.iter().zip(&mut kept) {
            let current = unchanged_since(changed_at, record.time);
            for lane in lanes(record.lanes) {
                let seen = has_first.entry(key(record, lane)).or_default();
                *kept |= Mask::from(current & !*seen != 0) << lane;
                *seen |= current;
            }
        }
        // The last value of each work-item, and the bytes in which another has been found.
        let mut last_values = FxHashMap::<_, (Value, Bits)>::default();
        for (record, kept) in self.list.iter().zip(&mut kept).rev() {
            for lane in lanes(record.lanes) {
                let is_last = !last_values.contains_key(&key(record, lane));
                let (last, seen) =
                    last_values.entry(key(record, lane)).or_insert((record.value, 0));
                let differing = last.differing(record.value);
                *kept |= Mask::from(is_last || differing & !*seen != 0) << lane;
                *seen |= differing;
            }
        }
        for (record, kept) in self.list.iter_mut().zip(kept) {
            record.lanes = kept;
        }
        self.list.retain(|record| record.lanes != 0);
        self.thinned = self.list.len();
    }
}

/// The reads of a dword, or its writes. Those that are atomic for everybody are kept apart, as
/// they need not be compared with each other.
#[derive(Clone, Default)]
struct Accesses {
    plain: Records,
    atomic: Records,
}

/// What is remembered of a dword.
#[derive(Clone, Default)]
pub(super) struct Dword {
    reads: Accesses,
    writes: Accesses,
    /// When each byte got its present value; 0 if it has had it from the start.
    changed_at: [Time; 4],
    /// The time of the last access.
    last: Time,
}

/// The bytes that last changed no later than `time`.
fn unchanged_since(changed_at: [Time; 4], time: Time) -> Bits {
    Bits::from_le_bytes(changed_at.map(|at| if at <= time { 0xff } else { 0 }))
}

/// What a search through the earlier accesses to a dword has found.
#[derive(Default)]
struct Found {
    /// An access that is not ordered, and best of all one with another value.
    unordered: Option<EarlierAccess>,
    shared: Bits,
    differing: Bits,
    ordered: Option<EarlierAccess>,
    /// The bytes whose present value an ordered access has moved.
    vouched: Bits,
}

impl Race {
    fn add(&mut self, dword: usize, found: &Found) {
        self.shared.extend(indices(dword, found.shared));
        self.differing.extend(indices(dword, found.differing));
        if found.differing != 0 {
            self.other = found.unordered;
        }
    }
}

impl Accessor<'_> {
    /// Records a read.
    pub(crate) fn read(&self, history: &mut History, moved: Moved) -> Report {
        let mut report = Report::default();
        for at in dwords(&moved.span()) {
            let dword = self.dword(history, at);
            let own = self.record(moved, at, moved.mask(at, |_| true));
            let mut found = self.search(dword, &dword.writes, own, &mut report.work);
            if found.differing == 0 {
                // Every racing write left this value, but the read might have come before them all.
                found.differing =
                    found.shared & !(found.vouched | unchanged_since(dword.changed_at, 0));
            }
            report.writes.add(at, &found);
            report.ordered_write = report.ordered_write.or(found.ordered);

            self.own_list(&mut dword.reads).add(own, self.log, dword.changed_at);
        }
        report
    }

    /// Records a write over `old`. A read-modify-write cannot undo another's store, so one that
    /// `is_update` only counts where it changes a byte.
    pub(crate) fn write(
        &self,
        history: &mut History,
        moved: Moved,
        old: &[Byte],
        is_update: bool,
    ) -> Report {
        let mut report = Report::default();
        for at in dwords(&moved.span()) {
            let dword = self.dword(history, at);
            let changed = moved.mask(at, |offset| moved.bytes[offset] != old[offset]);
            let own =
                self.record(moved, at, if is_update { changed } else { moved.mask(at, |_| true) });
            if own.mask == 0 {
                continue;
            }
            report.writes.add(at, &self.search(dword, &dword.writes, own, &mut report.work));
            report.reads.add(at, &self.search(dword, &dword.reads, own, &mut report.work));
            for byte in indices(0, changed) {
                dword.changed_at[byte] = self.time;
            }

            self.own_list(&mut dword.writes).add(own, self.log, dword.changed_at);
        }
        report
    }

    fn record(&self, moved: Moved, dword: usize, mask: Bits) -> Record {
        Record { time: self.time, lanes: 1 << moved.lane, mask, value: moved.value(dword, mask) }
    }

    fn dword<'h>(&self, history: &'h mut History, at: usize) -> &'h mut Dword {
        let dword = history.dwords.entry(at).or_default();
        // Only one group reaches its LDS, so there a barrier orders everything.
        if self.region == Region::Lds && dword.last < self.past.barrier {
            *dword = Dword::default();
        }
        dword.last = self.time;
        dword
    }

    fn own_list<'h>(&self, accesses: &'h mut Accesses) -> &'h mut Records {
        if self.is_fully_atomic { &mut accesses.atomic } else { &mut accesses.plain }
    }

    /// Compares `own`, which has one lane, with `earlier` accesses to `dword`.
    fn search(&self, dword: &Dword, earlier: &Accesses, own: Record, work: &mut u64) -> Found {
        let plain = earlier.plain.list.as_slice();
        let atomic = earlier.atomic.list.as_slice();
        let mut found = Found::default();
        let mut looks = 0;
        // Neighbouring records tend to be by one wave.
        let mut last_wave = None;
        let mut past_until = 0;
        for (at, record) in plain.iter().rev().chain(atomic.iter().rev()).enumerate() {
            // Once an atomic has met no plain access, other atomics cannot matter.
            let is_settled = self.is_fully_atomic && at >= plain.len() && found.shared == 0;
            if is_settled || looks > SECOND_LOOKS {
                break;
            }
            *work += 1;
            if record.mask & own.mask != 0 {
                let wave = self.log[record.time as usize].wave;
                if last_wave.replace(wave) != Some(wave) {
                    past_until = self.past.until(self.entry.wave, wave, self.region);
                }
                self.compare(dword, record, own, past_until, &mut found);
            }
            looks += usize::from(found.differing != 0 && found.shared == own.mask);
        }
        found
    }

    /// The accesses of the record's wave before `past_until` are ordered with this one.
    fn compare(
        &self,
        dword: &Dword,
        record: &Record,
        own: Record,
        past_until: Time,
        found: &mut Found,
    ) {
        let entry = self.log[record.time as usize];
        let describe = |lanes: Mask| {
            let item = ItemId { wave: entry.wave, lane: first(lanes) as u8 };
            Some(EarlierAccess { item, site: entry.site })
        };
        let shared = record.mask & own.mask;
        let differing = record.value.differing(own.value) & shared;
        let is_own = entry.wave == self.entry.wave && has(record.lanes, first(own.lanes));
        let others = if is_own { record.lanes & !own.lanes } else { record.lanes };
        let is_past = record.time < past_until;
        if is_own || is_past {
            found.ordered = found.ordered.or(describe(if is_own { own.lanes } else { others }));
            found.vouched |= shared & !differing & unchanged_since(dword.changed_at, record.time);
        }
        if others != 0 && !is_past && !entry.is_atomic_with(self.entry) {
            if found.differing == 0 && (differing != 0 || found.unordered.is_none()) {
                found.unordered = describe(others);
            }
            found.shared |= shared;
            found.differing |= differing;
        }
    }
}
