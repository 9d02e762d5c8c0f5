//! Both stages against a naive detector, on random traces of a small launch.
//!
//! The naive one keeps every event, and works out happens-before as the transitive closure of the
//! memory model's edges. It shares only the types of its input with the real one.

use std::ops::Range;

use amdsim_ir::{AddrSpace, Ordering};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::machine::memory::{Byte, SyncScope};

const BYTES: usize = 12;
const WAVES: [WaveId; 4] = [
    WaveId { group: 0, index: 0 },
    WaveId { group: 0, index: 1 },
    WaveId { group: 1, index: 0 },
    WaveId { group: 1, index: 1 },
];
const REGIONS: [Region; 2] = [Region::Global, Region::Lds];

#[derive(Clone, Debug)]
struct Touch {
    wave: WaveId,
    lane: usize,
    region: Region,
    bytes: Range<usize>,
    access: Access,
    /// What a write stores in each byte.
    value: u8,
}

impl Touch {
    /// Its storage: 0 for global memory, and then each group's LDS.
    fn storage(&self) -> usize {
        if self.region == Region::Global { 0 } else { 1 + self.wave.group as usize }
    }

    fn location(&self) -> Location {
        let offset = self.bytes.start as u32;
        match self.region {
            Region::Global => Location::Global { object: 0, offset },
            _ => Location::Lds { group: self.wave.group, address: offset },
        }
    }
}

#[derive(Clone, Debug)]
enum Event {
    Touch(Touch),
    Fence(WaveId, Ordering, SyncScope),
    Barrier(u32),
}

/// Whether an event races, as a read with writes, as a write with writes, and as a write with reads.
type Races = [bool; 3];

fn random_trace(rng: &mut impl Rng) -> Vec<Event> {
    use Ordering::{AcqRel, Acquire, Monotonic, Release};
    // Few actors and many orderings leave some traces free of races. Long ones get thinned out.
    let waves = &WAVES[..rng.random_range(1..=4)];
    let lanes = rng.random_range(1..=2);
    let len = *[6, 12, 30, 120].choose(rng).unwrap();
    let plain_share = rng.random_range(0.1..0.9);
    let mut event = || {
        let wave = *waves.choose(rng).unwrap();
        let extents = [Extent::Item, Extent::Wave, Extent::Group, Extent::Device, Extent::Device];
        let scope = SyncScope {
            extent: *extents.choose(rng).unwrap(),
            is_one_space: rng.random_ratio(1, 4),
            only: None,
        };
        match rng.random_range(0..10) {
            0 => return Event::Barrier(wave.group),
            1 | 2 => {
                let only =
                    *[None, None, Some(Region::Global), Some(Region::Lds)].choose(rng).unwrap();
                let ordering = *[Acquire, Release, AcqRel].choose(rng).unwrap();
                return Event::Fence(wave, ordering, SyncScope { only, ..scope });
            }
            _ => {}
        }
        let is_plain = rng.random_bool(plain_share);
        let (reads, writes) =
            *[(true, false), (false, true), (true, !is_plain)].choose(rng).unwrap();
        let ordering = *[Monotonic, AcqRel].choose(rng).unwrap();
        let bytes = if is_plain {
            [0..4, 4..8, 4..8, 4..12, 5..6, 6..8].choose(rng).unwrap().clone()
        } else {
            0..4
        };
        let load = Access::load(SiteId(1), AddrSpace::FLAT, bytes.len() as u64, 1);
        Event::Touch(Touch {
            wave,
            lane: rng.random_range(0..lanes),
            region: *REGIONS.choose(rng).unwrap(),
            bytes,
            access: Access {
                reads,
                writes,
                ordering: (!is_plain).then_some(ordering),
                scope,
                ..load
            },
            value: rng.random_range(0..3),
        })
    };
    (0..len).map(|_| event()).collect()
}

/// The real detector, with the memory and the clocks that a machine would keep.
#[derive(Default)]
struct Real {
    detector: RaceDetector,
    histories: [History; 3],
    memory: [[Byte; BYTES]; 3],
    clocks: FxHashMap<WaveId, WaveClock>,
    groups: [GroupClock; 2],
    /// The storages that the screen has not cleared.
    suspects: [bool; 3],
}

impl Real {
    fn run(trace: &[Event], order: BarrierOrder) -> (Vec<Races>, [bool; 3]) {
        let mut real = Self::default();
        let races =
            trace.iter().zip(0..).map(|(event, step)| real.step(event, step, order)).collect();
        (races, real.suspects)
    }

    fn step(&mut self, event: &Event, step: u64, order: BarrierOrder) -> Races {
        let now = self.detector.now();
        match *event {
            Event::Touch(ref touch) => return self.touch(touch, step),
            Event::Fence(wave, ordering, scope) => {
                self.clocks.entry(wave).or_default().fence(wave, now, ordering, scope)
            }
            Event::Barrier(number) => {
                let group = &mut self.groups[number as usize];
                let members = WAVES.into_iter().filter(|wave| wave.group == number);
                for wave in members.clone() {
                    group.arrive(wave, self.clocks.entry(wave).or_default(), order);
                }
                group.complete_barrier(now);
                for wave in members {
                    self.clocks.entry(wave).or_default().pass_barrier(wave, group, order);
                }
            }
        }
        [false; 3]
    }

    fn touch(&mut self, touch: &Touch, step: u64) -> Races {
        let Touch { wave, lane, ref access, .. } = *touch;
        let clock = self.clocks.entry(wave).or_default();
        if access.reads && access.synchronises() {
            self.detector.read_atomic(wave, clock, touch.location(), access);
        }
        let origin = Origin { wave, clock, step, is_only_group: false };
        let accessor = self.detector.begin(origin, access, touch.region).unwrap();
        let history = &mut self.histories[touch.storage()];
        let start = touch.bytes.start;
        history.prepare(BYTES, start | touch.bytes.len());
        self.suspects[touch.storage()] =
            !accessor.screen_lane(history, lane, touch.bytes.clone(), access);
        let memory = &mut self.memory[touch.storage()][touch.bytes.clone()];
        let mut races = [false; 3];
        if access.reads {
            races[0] =
                accessor.read(history, Moved { lane, start, bytes: memory }).writes.other.is_some();
        }
        if access.writes {
            let new = vec![Byte::exact(touch.value); memory.len()];
            let report =
                accessor.write(history, Moved { lane, start, bytes: &new }, memory, access.reads);
            races[1] = report.writes.other.is_some();
            races[2] = report.reads.other.is_some();
            memory.copy_from_slice(&new);
            self.detector.write(wave, clock, touch.location(), access);
        }
        races
    }
}

/// The naive detector. Events are known by their place in the trace.
struct Naive<'a> {
    trace: &'a [Event],
    order: BarrierOrder,
    /// For each event: memory as it found it.
    memories: Vec<[[u8; BYTES]; 3]>,
}

fn distance(a: WaveId, b: WaveId) -> Extent {
    match (a == b, a.group == b.group) {
        (true, _) => Extent::Wave,
        (_, true) => Extent::Group,
        _ => Extent::Device,
    }
}

impl<'a> Naive<'a> {
    fn new(trace: &'a [Event], order: BarrierOrder) -> Self {
        let mut memory = [[0; BYTES]; 3];
        let mut memories = Vec::new();
        for event in trace {
            memories.push(memory);
            if let Event::Touch(touch) = event
                && touch.access.writes
            {
                memory[touch.storage()][touch.bytes.clone()].fill(touch.value);
            }
        }
        Self { trace, order, memories }
    }

    fn touches(&self, before: usize) -> impl DoubleEndedIterator<Item = (usize, &'a Touch)> {
        self.trace[..before].iter().enumerate().filter_map(|(at, event)| match event {
            Event::Touch(touch) => Some((at, touch)),
            _ => None,
        })
    }

    fn is_in(&self, at: usize, wave: WaveId) -> bool {
        match self.trace[at] {
            Event::Touch(Touch { wave: own, .. }) | Event::Fence(own, ..) => own == wave,
            Event::Barrier(group) => group == wave.group,
        }
    }

    /// The fences of `wave` among `events` that `test` accepts, with their scopes.
    fn fences(
        &self,
        events: Range<usize>,
        wave: WaveId,
        test: fn(Ordering) -> bool,
    ) -> Vec<(usize, SyncScope)> {
        let found = |at| match self.trace[at] {
            Event::Fence(own, ordering, scope) if own == wave && test(ordering) => {
                Some((at, scope))
            }
            _ => None,
        };
        events.filter_map(found).collect()
    }

    /// What the event `at` of `wave` passes on: each release, with its scope and wave.
    fn releases(&self, at: usize, wave: WaveId) -> Vec<(usize, SyncScope, WaveId)> {
        let mut all = self.fences(0..at, wave, Ordering::releases);
        if let Event::Touch(touch) = &self.trace[at]
            && touch.access.ordering.is_some_and(Ordering::releases)
        {
            all.push((at, touch.access.scope));
        }
        all.into_iter().map(|(at, scope)| (at, scope, wave)).collect()
    }

    /// The releases that `wave` meets at the event `at`, and the flag by which it does.
    fn met(&self, at: usize, wave: WaveId) -> (Vec<(usize, SyncScope, WaveId)>, Option<Region>) {
        let mut met = Vec::new();
        match &self.trace[at] {
            Event::Touch(read)
                if read.wave == wave && read.access.reads && read.access.synchronises() =>
            {
                // The release sequence goes back as far as the last write that is no update.
                for (earlier, write) in self.touches(at).rev() {
                    if write.access.writes && write.location() == read.location() {
                        if write.access.synchronises() {
                            met.extend(self.releases(earlier, write.wave));
                        }
                        if !write.access.reads {
                            break;
                        }
                    }
                }
                (met, Some(read.region))
            }
            &Event::Barrier(group) if group == wave.group && self.order == BarrierOrder::Fenced => {
                let members = WAVES.into_iter().filter(|each| each.group == group);
                (members.flat_map(|member| self.releases(at, member)).collect(), None)
            }
            _ => (met, None),
        }
    }

    /// For each event, the earlier ones that happened before it for every lane, as far as accesses
    /// to `data` go.
    fn pasts(&self, data: Region) -> Vec<u128> {
        let mut pasts: Vec<u128> = Vec::new();
        let mut of_wave = [0u128; 4];
        // What an event hands to others: its past, and all that its wave has done.
        let done = |at: usize, wave: WaveId| {
            (0..=at).filter(|&each| self.is_in(each, wave)).map(|each| 1 << each).sum::<u128>()
        };
        // What a wave knows from others, without the order that a fence gives its own lanes.
        let mut known_at: Vec<u128> = Vec::new();
        let mut known = [0u128; 4];
        for (at, event) in self.trace.iter().enumerate() {
            let number = |wave: WaveId| WAVES.iter().position(|&each| each == wave).unwrap();
            let acquired = |sources: Range<usize>, wave: WaveId, scope: SyncScope| {
                let mut all = 0;
                for source in sources {
                    let (met, flag) = self.met(source, wave);
                    for (release, theirs, sender) in met {
                        let in_scope = distance(wave, sender) <= scope.extent.min(theirs.extent);
                        if in_scope && scope.orders(data, flag) && theirs.orders(data, flag) {
                            all |= known_at[release] | done(release, sender);
                        }
                    }
                }
                all
            };
            let actor = match *event {
                Event::Touch(Touch { wave, ref access, .. }) => {
                    if access.reads && access.ordering.is_some_and(Ordering::acquires) {
                        known[number(wave)] |= acquired(at..at + 1, wave, access.scope);
                    }
                    number(wave)
                }
                Event::Fence(wave, ordering, scope) => {
                    if ordering.acquires() {
                        known[number(wave)] |= acquired(0..at, wave, scope);
                    }
                    if scope.extent > Extent::Item {
                        of_wave[number(wave)] = done(at, wave);
                    }
                    number(wave)
                }
                Event::Barrier(group) => {
                    let [a, b] = [0, 1].map(|index| number(WaveId { group, index }));
                    if self.order == BarrierOrder::Full {
                        known[a] |= known[b] | done(at, WAVES[a]) | done(at, WAVES[b]);
                        known[b] = known[a];
                    }
                    a
                }
            };
            known_at.push(known[actor]);
            pasts.push(known[actor] | of_wave[actor]);
        }
        pasts
    }

    /// Whether the access `at` stores to `byte`. An update only does where it changes it.
    fn stores(&self, at: usize, touch: &Touch, byte: usize) -> bool {
        touch.access.writes && (!touch.access.reads || self.changes(at, touch, byte))
    }

    fn changes(&self, at: usize, touch: &Touch, byte: usize) -> bool {
        touch.access.writes && self.memories[at][touch.storage()][byte] != touch.value
    }

    fn races(&self) -> Vec<Races> {
        let pasts = REGIONS.map(|data| self.pasts(data));
        let mut all = vec![[false; 3]; self.trace.len()];
        for (at, new) in self.touches(self.trace.len()) {
            let past = pasts[usize::from(new.region == Region::Lds)][at];
            let is_before = |earlier: usize, old: &Touch| {
                past >> earlier & 1 != 0 || (old.wave, old.lane) == (new.wave, new.lane)
            };
            let clashes = |earlier: usize, old: &Touch| {
                let both_atomic = old.access.synchronises() && new.access.synchronises();
                let in_scope = distance(old.wave, new.wave)
                    <= old.access.scope.extent.min(new.access.scope.extent);
                !(is_before(earlier, old) || both_atomic && in_scope)
            };
            for byte in new.bytes.clone() {
                let others: Vec<_> = self
                    .touches(at)
                    .filter(|(_, old)| old.storage() == new.storage() && old.bytes.contains(&byte))
                    .collect();
                let found = |at: usize| self.memories[at][new.storage()][byte];
                let writes = others
                    .iter()
                    .copied()
                    .filter(|&(earlier, old)| self.stores(earlier, old, byte));
                if new.access.reads {
                    let last_change =
                        writes.clone().rfind(|&(earlier, old)| self.changes(earlier, old, byte));
                    let is_vouched = last_change.is_none_or(|(change, _)| {
                        writes
                            .clone()
                            .any(|(earlier, old)| earlier >= change && is_before(earlier, old))
                    });
                    all[at][0] |= writes.clone().any(|(earlier, old)| {
                        clashes(earlier, old) && (old.value != found(at) || !is_vouched)
                    });
                }
                if self.stores(at, new, byte) {
                    all[at][1] |= writes
                        .clone()
                        .any(|(earlier, old)| clashes(earlier, old) && old.value != new.value);
                    all[at][2] |= others.iter().any(|&(earlier, old)| {
                        old.access.reads && clashes(earlier, old) && found(earlier) != new.value
                    });
                }
            }
        }
        all
    }
}

#[test]
fn the_detector_finds_what_a_naive_one_does() {
    let count = std::env::var("AMDSIM_TEST_CASES").map_or(3000, |count| count.parse().unwrap());
    let mut clean = 0;
    let mut cleared = 0;
    for seed in 0..count {
        let trace = random_trace(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let order = if seed % 4 == 0 { BarrierOrder::Fenced } else { BarrierOrder::Full };
        let (found, suspects) = Real::run(&trace, order);
        let expected = Naive::new(&trace, order).races();
        for (at, event) in trace.iter().enumerate() {
            assert_eq!(found[at], expected[at], "seed {seed}, event {at}: {event:?}");
            if let Event::Touch(touch) = event
                && order == BarrierOrder::Full
            {
                assert!(
                    suspects[touch.storage()] || expected[at] == [false; 3],
                    "seed {seed}: the screen misses event {at}"
                );
            }
        }
        clean += u64::from(expected.iter().all(|races| *races == [false; 3]));
        cleared += u64::from(suspects == [false; 3]);
    }
    assert!((count / 10..count * 9 / 10).contains(&clean), "{clean} traces have no race");
    assert!((count / 20..clean).contains(&cleared), "the screen clears {cleared} traces");
}
