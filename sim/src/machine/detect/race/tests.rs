use std::ops::Range;

use amdsim_ir::{AddrSpace, Ordering};

use super::accessor::{Accessor, WriteReport};
use super::clock::{GroupClock, WaveClock};
use super::history::History;
use super::late::LateWrites;
use super::*;
use crate::machine::code::SiteId;
use crate::machine::detect::Location;
use crate::machine::memory::{Access, Byte, Region};
use crate::machine::wave::WaveId;

const DATA: usize = 0;
const FLAG: usize = 8;
const PLACE: Location = Location::Global { object: 0, offset: 0 };

const FIRST: WaveId = WaveId { group: 0, index: 0 };
const NEIGHBOUR: WaveId = WaveId { group: 0, index: 1 };
const STRANGER: WaveId = WaveId { group: 1, index: 0 };

/// The detector, with one buffer and the clocks that a machine would keep. Lane 0 acts.
#[derive(Default)]
struct Bench {
    detector: RaceDetector,
    history: History,
    memory: [Byte; 16],
    clocks: FxHashMap<WaveId, WaveClock>,
    late: LateWrites,
    steps: u64,
}

impl Bench {
    fn with_accessor<T>(
        &mut self,
        wave: WaveId,
        access: &Access,
        start: usize,
        work: impl FnOnce(&Accessor, &mut History, &mut LateWrites) -> T,
    ) -> T {
        self.steps += 1;
        self.history.prepare(self.memory.len(), start | access.size as usize);
        let origin = Origin { wave, clock: self.clocks.entry(wave).or_default(), step: self.steps };
        let accessor = self.detector.begin(origin, access, Region::Global).unwrap();
        work(&accessor, &mut self.history, &mut self.late)
    }

    /// The wave whose write the read races with.
    fn read(&mut self, wave: WaveId, bytes: Range<usize>) -> Option<WaveId> {
        let access = Access::load(SiteId(1), AddrSpace::GLOBAL, bytes.len() as u64, 1);
        let report = self.with_accessor(wave, &access, bytes.start, |accessor, history, _| {
            accessor.read(history, 0, bytes)
        });
        report.racing_write.map(|earlier| earlier.item.wave)
    }

    fn write(&mut self, wave: WaveId, bytes: Range<usize>, value: u8) -> WriteReport {
        let access = Access::store(SiteId(2), AddrSpace::GLOBAL, bytes.len() as u64, 1);
        let old = self.memory[bytes.clone()].to_vec();
        let new = vec![Byte::exact(value); bytes.len()];
        self.memory[bytes.clone()].copy_from_slice(&new);
        self.with_accessor(wave, &access, bytes.start, |accessor, history, late| {
            let report = accessor.write(history, 0, bytes.start, &new, &old);
            for bytes in &report.late_bytes {
                late.add(accessor, 0, PLACE, bytes);
            }
            report
        })
    }

    fn barrier(&mut self, waves: &[WaveId]) {
        let mut group = GroupClock::default();
        for &wave in waves {
            group.arrive(self.clocks.entry(wave).or_default());
        }
        group.complete_barrier(self.detector.now());
        for &wave in waves {
            self.clocks.entry(wave).or_default().pass_barrier(&group);
        }
    }

    fn fence(&mut self, wave: WaveId, ordering: Ordering) {
        self.clocks.entry(wave).or_default().fence(wave, self.detector.now(), ordering);
    }

    fn raise_flag(&mut self, wave: WaveId, ordering: Ordering) {
        let origin = Origin { wave, clock: self.clocks.entry(wave).or_default(), step: self.steps };
        self.detector.write_atomic(origin, PLACE.at(FLAG), &atomic(ordering));
    }

    fn see_flag(&mut self, wave: WaveId, ordering: Ordering) {
        self.detector.read_atomic(
            self.clocks.entry(wave).or_default(),
            PLACE.at(FLAG),
            &atomic(ordering),
        );
    }
}

fn atomic(ordering: Ordering) -> Access {
    Access::load(SiteId(3), AddrSpace::GLOBAL, 4, 4).atomic(ordering)
}

fn dword() -> Range<usize> {
    DATA..DATA + 4
}

#[test]
fn a_read_races_with_the_write_of_another_wave_but_not_its_own() {
    let mut bench = Bench::default();
    bench.write(FIRST, dword(), 1);
    assert_eq!(bench.read(FIRST, dword()), None);
    assert_eq!(bench.read(NEIGHBOUR, dword()), Some(FIRST));
}

#[test]
fn a_barrier_orders_its_own_group_alone() {
    let mut bench = Bench::default();
    bench.write(FIRST, dword(), 1);
    bench.barrier(&[FIRST, NEIGHBOUR]);
    bench.barrier(&[STRANGER]);
    assert_eq!(bench.read(NEIGHBOUR, dword()), None);
    assert_eq!(bench.read(STRANGER, dword()), Some(FIRST));
}

#[test]
fn writes_race_only_if_their_values_differ() {
    let mut bench = Bench::default();
    bench.write(FIRST, dword(), 1);
    assert_eq!(bench.write(NEIGHBOUR, dword(), 1).racing_write, None);
    assert_eq!(bench.read(STRANGER, dword()), None);
    assert_eq!(bench.write(STRANGER, dword(), 2).racing_bytes.as_slice(), [dword()]);
}

#[test]
fn neighbouring_bytes_do_not_race() {
    let mut bench = Bench::default();
    bench.read(STRANGER, 4..8);
    bench.write(FIRST, 0..1, 1);
    assert_eq!(bench.write(NEIGHBOUR, 1..2, 2).racing_write, None);
    // The read from before the granules were split is still known.
    assert!(bench.write(FIRST, 6..7, 1).racing_read.is_some());
}

#[test]
fn a_later_read_of_the_writer_does_not_hide_an_earlier_one() {
    let mut bench = Bench::default();
    bench.read(STRANGER, dword());
    bench.read(NEIGHBOUR, dword());
    bench.read(FIRST, dword());
    bench.barrier(&[FIRST, NEIGHBOUR]);
    let read = bench.write(FIRST, dword(), 1).racing_read;
    assert_eq!(read.map(|read| read.item.wave), Some(STRANGER));
}

#[test]
fn a_message_needs_both_a_release_and_an_acquire() {
    use Ordering::{Acquire, Monotonic, Release};
    for (sent, received, race) in [
        (Release, Acquire, None),
        (Monotonic, Acquire, Some(FIRST)),
        (Release, Monotonic, Some(FIRST)),
    ] {
        let mut bench = Bench::default();
        bench.write(FIRST, dword(), 1);
        bench.raise_flag(FIRST, sent);
        bench.see_flag(STRANGER, received);
        assert_eq!(bench.read(STRANGER, dword()), race, "{sent:?} and {received:?}");
    }
}

#[test]
fn fences_order_what_comes_before_the_release_and_nothing_after() {
    let mut bench = Bench::default();
    bench.write(FIRST, dword(), 1);
    bench.fence(FIRST, Ordering::Release);
    bench.write(FIRST, 4..8, 1);
    bench.raise_flag(FIRST, Ordering::Monotonic);
    bench.see_flag(STRANGER, Ordering::Monotonic);
    bench.fence(STRANGER, Ordering::Acquire);
    assert_eq!(bench.read(STRANGER, dword()), None);
    assert_eq!(bench.read(STRANGER, 4..8), Some(FIRST));
}

#[test]
fn a_second_run_knows_which_bytes_of_a_read_a_later_write_races_with() {
    let mut first = Bench::default();
    first.read(STRANGER, dword());
    first.write(FIRST, 2..4, 1);

    let mut second = Bench { late: first.late, ..Bench::default() };
    let access = Access::load(SiteId(1), AddrSpace::GLOBAL, 4, 4);
    let racing = second.with_accessor(STRANGER, &access, DATA, |accessor, _, late| {
        [0, 1, 2, 3].map(|index| late.will_race(accessor, 0, PLACE, index))
    });
    assert_eq!(racing, [false, false, true, true]);
}
