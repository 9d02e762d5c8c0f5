//! Writes that race with reads which have already run. The next run makes those reads undef.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::history::Stamp;
use super::race::{Entry, spoil};
use super::{Location, WaveClock};
use crate::machine::Machine;
use crate::memory::{Byte, Origin, Spot};

/// The most dwords whose late writes are kept. The races of others are still reported.
const MAX_DWORDS: usize = 1 << 16;

/// A write that raced with an earlier read, and what had happened before it.
#[derive(Clone)]
pub(super) struct LateWrite {
    stamp: Stamp,
    entry: Entry,
    clock: WaveClock,
    /// Which bytes of the dword it wrote.
    bytes: Range<usize>,
}

/// The late writes to each dword.
pub(super) type LateWrites = FxHashMap<Location, Vec<LateWrite>>;

impl Machine<'_> {
    /// Makes undef the bytes of a read that a write still to come races with.
    pub(super) fn foresee(&self, spot: Spot, stamp: Stamp, entry: Entry, bytes: &mut [Byte]) {
        for (index, byte) in (spot.start..).zip(bytes) {
            let writes =
                self.detectors.known.late_writes.get(&self.location(spot.origin, index & !3));
            let races = |write: &LateWrite| {
                write.bytes.contains(&(index % 4))
                    && write.stamp.serial() >= stamp.serial()
                    && (write.entry.wave != entry.wave || write.stamp.lane() != spot.lane)
                    && !(write.entry.synchronises && entry.synchronises)
                    && !write.clock.follows(write.entry.wave, entry.wave, stamp.serial())
            };
            if writes.is_some_and(|writes| writes.iter().any(races)) {
                spoil(byte);
            }
        }
    }

    pub(super) fn note_late_write(
        &mut self,
        origin: Origin,
        run: Range<usize>,
        stamp: Stamp,
        entry: Entry,
    ) {
        for dword in (run.start & !3..run.end).step_by(4) {
            let bytes = run.start.saturating_sub(dword)..(run.end - dword).min(4);
            let write = LateWrite { stamp, entry, clock: (*self.wave.clock).clone(), bytes };
            let location = self.location(origin, dword);
            if self.detectors.learnt.late_writes.len() == MAX_DWORDS {
                return;
            }
            let writes = self.detectors.learnt.late_writes.entry(location).or_default();
            // The first few and the last cover nearly every read that any of them does.
            writes.truncate(7);
            writes.push(write);
        }
    }
}
