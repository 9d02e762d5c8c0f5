//! Which atomic and volatile accesses could have come in another order. Only latitude mode asks.
//!
//! A dword is contended if two work-items reach it with no barrier between them and one writes.
//! What is read there then depends on the order. So does what is left there, unless all the
//! writes commute.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Location, dwords};
use crate::machine::wave::ItemId;

/// What an atomic or volatile access does to a dword.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Read,
    /// Writes with the same key commute. One with none commutes with nothing.
    Write {
        key: Option<u64>,
    },
}

/// For each contended dword, whether its writes commute.
#[derive(Default)]
pub(crate) struct Contention(FxHashMap<Location, bool>);

impl Contention {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the order decides what `operation` reads from, or leaves in, `bytes` of the storage
    /// that holds `place`.
    pub(crate) fn is_open(
        &self,
        place: Location,
        bytes: &Range<usize>,
        operation: Operation,
    ) -> bool {
        let mut contended = dwords(bytes).filter_map(|dword| self.0.get(&place.at(dword)));
        contended.any(|&commutes| operation == Operation::Read || !commutes)
    }
}

/// Who has reached a dword.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Visitors {
    Item(ItemId),
    Group(u32),
    /// No barrier parts two groups, so such a round never ends.
    Groups,
}

impl Visitors {
    fn group(self) -> Option<u32> {
        match self {
            Self::Item(item) => Some(item.wave.group),
            Self::Group(group) => Some(group),
            Self::Groups => None,
        }
    }
}

/// The accesses to one dword since its group's last barrier.
struct Round {
    visitors: Visitors,
    barriers: u32,
    is_written: bool,
    /// The key of the writes, if they have one in common.
    key: Option<u64>,
}

/// The rounds that are under way.
#[derive(Default)]
pub(crate) struct OrderDetector(FxHashMap<Location, Round>);

impl OrderDetector {
    /// Notes an access to `bytes` of the storage that holds `place`, by a work-item that has
    /// passed so many `barriers`. Adds what it finds to `contention`.
    pub(crate) fn access(
        &mut self,
        item: ItemId,
        barriers: u32,
        place: Location,
        bytes: &Range<usize>,
        operation: Operation,
        contention: &mut Contention,
    ) {
        let group = item.wave.group;
        let fresh =
            || Round { visitors: Visitors::Item(item), barriers, is_written: false, key: None };
        for location in dwords(bytes).map(|dword| place.at(dword)) {
            let round = self.0.entry(location).or_insert_with(fresh);
            if round.visitors.group() != Some(group) {
                round.visitors = Visitors::Groups;
            } else if round.barriers < barriers {
                *round = fresh();
            } else if round.visitors != Visitors::Item(item) {
                round.visitors = Visitors::Group(group);
            }
            if let Operation::Write { key } = operation {
                round.key = if round.is_written && round.key != key { None } else { key };
                round.is_written = true;
            }
            if round.is_written && !matches!(round.visitors, Visitors::Item(_)) {
                *contention.0.entry(location).or_insert(true) &= round.key.is_some();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::wave::WaveId;

    const ADD: Operation = Operation::Write { key: Some(1) };
    const MAX: Operation = Operation::Write { key: Some(2) };

    /// Whether the order decides what is read, and what is left. Each access is by a work-item of
    /// its own, and given as its group, the barriers passed, and its operation.
    fn is_open(accesses: &[(u32, u32, Operation)]) -> [bool; 2] {
        let place = Location::Global { object: 0, offset: 0 };
        let mut detector = OrderDetector::default();
        let mut contention = Contention::default();
        for (lane, &(group, barriers, operation)) in (0..).zip(accesses) {
            let item = ItemId { wave: WaveId { group, index: 0 }, lane };
            detector.access(item, barriers, place, &(0..4), operation, &mut contention);
        }
        [Operation::Read, ADD].map(|operation| contention.is_open(place, &(0..4), operation))
    }

    #[test]
    fn writes_that_commute_leave_one_value_but_read_several() {
        assert_eq!(is_open(&[(0, 0, ADD), (0, 0, ADD)]), [true, false]);
        assert_eq!(is_open(&[(0, 0, ADD), (0, 0, MAX)]), [true, true]);
    }

    #[test]
    fn reads_do_not_contend() {
        assert_eq!(is_open(&[(0, 0, Operation::Read), (1, 0, Operation::Read)]), [false, false]);
    }

    #[test]
    fn a_barrier_fixes_the_order_within_a_group_alone() {
        assert_eq!(is_open(&[(0, 0, ADD), (0, 1, MAX)]), [false, false]);
        assert_eq!(is_open(&[(0, 0, ADD), (1, 1, MAX)]), [true, true]);
    }
}
