//! Finds uses of what a load has yet to deliver.
//!
//! The simulator does each load at once, so a missing wait changes no value. This detector keeps what
//! the hardware only promises: which loads the waits so far have ended.
//!
//! # Algorithm
//!
//! Each [`Counter`] numbers the operations that it counts, from 1. A load marks its registers with its
//! number. A wait for at most N outstanding operations ends all but the last N, if they complete in
//! order. A register is pending while its mark is above the last number that has ended.
//!
//! # Invariants
//!
//! - It assumes the slowest hardware that is legal, so it needs no timing and no luck.
//! - A register is pending for the whole wave, whichever lanes were on.
//!
//! # What it can miss
//!
//! A wait that only orders global memory, as for a fence, and one ahead of an indexed move.

use std::ops::Range;

use crate::machine::code::SiteId;
use crate::machine::wave::{Mask, has};

/// The most operations that any counter holds. A wave stalls before it would have more.
const MOST_OUTSTANDING: u64 = 64;

/// What a wave counts its outstanding operations in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    /// Vector memory, which completes in order.
    Vector,
    /// LDS, which completes in order.
    Lds,
    /// Scalar memory and messages, which complete in any order.
    Scalar,
}

impl Counter {
    pub(crate) const ALL: [Self; 3] = [Self::Vector, Self::Lds, Self::Scalar];
}

/// A run of the parts of registers that a load can write alone. The front end numbers them.
pub(crate) type Slots = Range<usize>;

/// The last loads into one slot.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The number of the load in each counter.
    numbers: [u64; 3],
    site: SiteId,
}

/// The loads of one wave into its registers.
#[derive(Clone, Default)]
pub(crate) struct Scoreboard {
    issued: [u64; 3],
    ended: [u64; 3],
    /// The number of each counter's last load.
    last_loads: [u64; 3],
    is_any_pending: bool,
    marks: Vec<Mark>,
    /// The number and the site of the last store to LDS.
    last_lds_store: (u64, SiteId),
}

impl Scoreboard {
    /// Counts an operation, and returns its number.
    #[inline]
    pub(crate) fn issue(&mut self, counter: Counter) -> u64 {
        self.issued[counter as usize] += 1;
        self.wait(counter, MOST_OUTSTANDING);
        self.issued[counter as usize]
    }

    /// Makes `slots` pending until the last operation of `counter`, which is at `site`, has ended.
    #[inline]
    pub(crate) fn mark(&mut self, counter: Counter, slots: Slots, site: SiteId) {
        if self.marks.len() < slots.end {
            self.marks.resize(slots.end, Mark::default());
        }
        let number = self.issued[counter as usize];
        for mark in &mut self.marks[slots] {
            mark.numbers[counter as usize] = number;
            mark.site = site;
        }
        self.last_loads[counter as usize] = number;
        self.is_any_pending = true;
    }

    /// Waits until `counter` has at most `most` operations outstanding.
    #[inline]
    pub(crate) fn wait(&mut self, counter: Counter, most: u64) {
        if counter != Counter::Scalar || most == 0 {
            let ended = &mut self.ended[counter as usize];
            *ended = self.issued[counter as usize].saturating_sub(most).max(*ended);
            self.is_any_pending = (0..3).any(|at| self.last_loads[at] > self.ended[at]);
        }
    }

    /// Notes that the last operation on LDS, which is at `site`, is a store.
    pub(crate) fn mark_lds_store(&mut self, site: SiteId) {
        self.last_lds_store = (self.issued[Counter::Lds as usize], site);
    }

    /// A store to LDS that has yet to end.
    pub(crate) fn pending_lds_store(&self) -> Option<SiteId> {
        let (number, site) = self.last_lds_store;
        (number > self.ended(Counter::Lds)).then_some(site)
    }

    /// Waits for everything.
    pub(crate) fn drain(&mut self) {
        self.ended = self.issued;
        self.is_any_pending = false;
    }

    /// The number of the last operation of `counter`.
    pub(crate) fn issued(&self, counter: Counter) -> u64 {
        self.issued[counter as usize]
    }

    /// The number of the last operation of `counter` that has ended.
    pub(crate) fn ended(&self, counter: Counter) -> u64 {
        self.ended[counter as usize]
    }

    #[inline(always)]
    pub(crate) fn is_any_pending(&self) -> bool {
        self.is_any_pending
    }

    /// A load that has yet to write any of `slots`, in another counter than `exempt`.
    #[inline]
    pub(crate) fn pending(
        &self,
        slots: Slots,
        exempt: Option<Counter>,
    ) -> Option<(Counter, SiteId)> {
        let marks = self.marks.get(slots.start..slots.end.min(self.marks.len()))?;
        marks.iter().find_map(|mark| {
            let is_open = |&counter: &Counter| {
                mark.numbers[counter as usize] > self.ended[counter as usize]
                    && Some(counter) != exempt
            };
            Counter::ALL.into_iter().find(is_open).map(|counter| (counter, mark.site))
        })
    }
}

/// A load straight into LDS. Each lane has the `stride` bytes at its own place from `start` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    /// The index of its wave, and its number in that wave's [`Counter::Vector`].
    pub(crate) wave: u32,
    pub(crate) number: u64,
    pub(crate) site: SiteId,
    pub(crate) start: u64,
    pub(crate) stride: u64,
    pub(crate) lanes: Mask,
}

/// The loads into one group's LDS. Each is pending for every wave until its own has waited for it.
#[derive(Default)]
pub(crate) struct Arrivals(Vec<Arrival>);

impl Arrivals {
    pub(crate) fn add(&mut self, arrival: Arrival) {
        self.0.push(arrival);
    }

    /// Ends the loads of `wave` up to this `number`.
    pub(crate) fn complete(&mut self, wave: u32, number: u64) {
        self.0.retain(|arrival| arrival.wave != wave || arrival.number > number);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A load that has yet to write any of `bytes`, and the lane of it that will.
    pub(crate) fn pending(&self, bytes: Range<u64>) -> Option<(Arrival, usize)> {
        self.0.iter().find_map(|&arrival| {
            let first = bytes.start.saturating_sub(arrival.start) / arrival.stride;
            let end = bytes.end.saturating_sub(arrival.start).div_ceil(arrival.stride);
            let mut lanes = first as usize..end.min(Mask::BITS.into()) as usize;
            lanes.find(|&lane| has(arrival.lanes, lane)).map(|lane| (arrival, lane))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Loads into the slots 0, 1 and 2, in that order.
    fn three_loads(counter: Counter) -> Scoreboard {
        let mut board = Scoreboard::default();
        for slot in 0..3 {
            board.issue(counter);
            board.mark(counter, slot..slot + 1, SiteId(slot as u32));
        }
        board
    }

    #[test]
    fn a_wait_ends_the_oldest_loads_of_its_own_counter() {
        let mut board = three_loads(Counter::Vector);
        board.wait(Counter::Lds, 0);
        board.wait(Counter::Vector, 1);
        assert_eq!(board.pending(0..2, None), None);
        assert_eq!(board.pending(0..9, None), Some((Counter::Vector, SiteId(2))));
        assert_eq!(board.pending(0..9, Some(Counter::Vector)), None);
    }

    #[test]
    fn only_a_wait_for_all_ends_a_scalar_load() {
        let mut board = three_loads(Counter::Scalar);
        board.wait(Counter::Scalar, 1);
        assert!(board.pending(0..1, None).is_some());
        board.wait(Counter::Scalar, 0);
        assert!(!board.is_any_pending());
    }

    #[test]
    fn an_arrival_covers_the_bytes_of_its_lanes_until_its_wave_waits() {
        let mut arrivals = Arrivals::default();
        arrivals.add(Arrival {
            wave: 1,
            number: 5,
            site: SiteId(0),
            start: 16,
            stride: 4,
            lanes: 0b10,
        });
        let pending = |arrivals: &Arrivals| {
            [12..20, 23..24, 24..32].map(|bytes| arrivals.pending(bytes).is_some())
        };
        arrivals.complete(0, 9);
        arrivals.complete(1, 4);
        assert_eq!(pending(&arrivals), [false, true, false]);
        arrivals.complete(1, 5);
        assert_eq!(pending(&arrivals), [false; 3]);
    }
}
