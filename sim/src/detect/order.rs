//! Which atomic and volatile accesses could have come in another order. Only the slow mode asks.
//!
//! A dword is contended if two work-items reach it with no barrier between them and one writes.
//! What is read there then depends on the order. So does what is left there, unless all the
//! writes commute.

use rustc_hash::FxHashMap;

use super::Location;
use crate::machine::Machine;
use crate::memory::{Access, Spot};

/// For each contended dword, whether its writes commute.
pub(super) type Contention = FxHashMap<Location, bool>;

/// The accesses to one dword since its group's last barrier.
struct Round {
    group: u32,
    barriers: u32,
    /// The only wave and lane so far.
    item: Option<(u32, usize)>,
    written: bool,
    /// The key of the writes, if they have one in common.
    commutes: Option<u64>,
}

/// The rounds that are under way.
#[derive(Default)]
pub(super) struct Order(FxHashMap<Location, Round>);

impl Machine<'_> {
    /// Notes a read, or a write with its key. Says whether an earlier run found that what is read,
    /// or what the write leaves, depends on the order.
    pub(super) fn is_order_open(
        &mut self,
        spot: Spot,
        access: &Access,
        write: Option<Option<u64>>,
    ) -> bool {
        let (group, barriers) = (self.group.number, self.wave.barriers);
        let item = Some((self.wave.index, spot.lane));
        let mut is_open = false;
        for dword in (spot.start & !3..spot.start + access.size as usize).step_by(4) {
            let location = self.location(spot.origin, dword);
            let fresh = || Round { group, barriers, item, written: false, commutes: None };
            let round = self.detectors.order.0.entry(location).or_insert_with(fresh);
            if round.group == group && round.barriers < barriers {
                *round = fresh();
            } else if round.group != group {
                // No barrier parts two groups, so this round never ends.
                (round.item, round.group) = (None, u32::MAX);
            } else if round.item != item {
                round.item = None;
            }
            if let Some(key) = write {
                round.commutes = key.filter(|_| !round.written || round.commutes == key);
                round.written = true;
            }
            if round.written && round.item.is_none() {
                *self.detectors.learnt.contention.entry(location).or_insert(true) &=
                    round.commutes.is_some();
            }
            let known = self.detectors.known.contention.get(&location);
            is_open |= known.is_some_and(|&commutes| write.is_none() || !commutes);
        }
        is_open
    }
}
