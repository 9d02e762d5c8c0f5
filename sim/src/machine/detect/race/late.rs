//! Writes that race with reads which have already run. The next run makes those reads undef.

use rustc_hash::FxHashMap;

use super::clock::Past;
use super::{Accessor, LogEntry, Time};
use crate::machine::detect::Location;

/// The writes kept for a dword. The first few and the last cover nearly every read that any does.
const MAX_WRITES: usize = 8;

/// A write that raced with an earlier read, and what had happened before it.
struct LateWrite {
    time: Time,
    lane: usize,
    entry: LogEntry,
    past: Past,
    /// A bit for each byte of the dword that raced.
    bytes: u8,
}

/// The late writes to each dword.
#[derive(Default)]
pub(crate) struct LateWrites(FxHashMap<Location, Vec<LateWrite>>);

impl LateWrites {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes that `lane` of `writer` was late for the bytes at the rising `indices` of the storage
    /// that holds `place`.
    pub(crate) fn add(
        &mut self,
        writer: &Accessor,
        lane: usize,
        place: Location,
        indices: &[usize],
    ) {
        for dword in indices.chunk_by(|a, b| a / 4 == b / 4) {
            let writes = self.0.entry(place.at(dword[0] & !3)).or_default();
            writes.truncate(MAX_WRITES - 1);
            writes.push(LateWrite {
                time: writer.time,
                lane,
                entry: writer.entry,
                past: writer.past.clone(),
                bytes: dword.iter().map(|index| 1 << (index % 4)).sum(),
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
        let wave = reader.entry.wave;
        writes.iter().any(|write| {
            write.bytes >> (index % 4) & 1 != 0
                && write.time >= reader.time
                && (write.entry.wave != wave || write.lane != lane)
                && !write.entry.is_atomic_with(reader.entry)
                && reader.time >= write.past.until(write.entry.wave, wave, reader.region)
        })
    }
}
