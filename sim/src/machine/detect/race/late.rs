//! Writes that race with reads which have already run. The next run makes those reads undef.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::accessor::Accessor;
use super::clock::WaveClock;
use super::{LogEntry, Time};
use crate::machine::detect::{Location, dwords};

/// The most dwords whose late writes are kept. The races of others are still reported.
const MAX_DWORDS: usize = 1 << 16;
/// The writes kept for a dword. The first few and the last cover nearly every read that any does.
const MAX_WRITES: usize = 8;

/// A write that raced with an earlier read, and what had happened before it.
struct LateWrite {
    time: Time,
    lane: usize,
    entry: LogEntry,
    clock: WaveClock,
    /// Which bytes of the dword it wrote.
    bytes: Range<usize>,
}

/// The late writes to each dword.
#[derive(Default)]
pub(crate) struct LateWrites(FxHashMap<Location, Vec<LateWrite>>);

impl LateWrites {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes that `lane` of `writer` was late for `bytes` of the storage that holds `place`.
    pub(crate) fn add(
        &mut self,
        writer: &Accessor,
        lane: usize,
        place: Location,
        bytes: &Range<usize>,
    ) {
        for dword in dwords(bytes) {
            if self.0.len() == MAX_DWORDS {
                return;
            }
            let writes = self.0.entry(place.at(dword)).or_default();
            writes.truncate(MAX_WRITES - 1);
            writes.push(LateWrite {
                time: writer.time,
                lane,
                entry: writer.entry,
                clock: writer.clock.clone(),
                bytes: bytes.start.saturating_sub(dword)..(bytes.end - dword).min(4),
            });
        }
    }

    /// Whether a write that is still to come races with the read by `lane` of `reader` of the byte
    /// at `index` in the storage that holds `place`.
    pub(crate) fn will_race(
        &self,
        reader: &Accessor,
        lane: usize,
        place: Location,
        index: usize,
    ) -> bool {
        let Some(writes) = self.0.get(&place.at(index & !3)) else { return false };
        writes.iter().any(|write| {
            write.bytes.contains(&(index % 4))
                && write.time >= reader.time
                && (write.entry.wave != reader.entry.wave || write.lane != lane)
                && !(write.entry.synchronises && reader.entry.synchronises)
                && !write.clock.follows(write.entry.wave, reader.entry.wave, reader.time)
        })
    }
}
