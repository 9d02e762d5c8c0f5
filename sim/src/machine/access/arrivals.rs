//! Uses of LDS that a load straight into it has yet to write, as faults.

use std::ops::Range;

use crate::machine::Machine;
use crate::machine::code::SiteId;
use crate::machine::detect::Counter;
use crate::outcome::{Fault, FaultKind};

impl Machine<'_> {
    /// Ends the loads into LDS that the wave has waited for.
    pub(crate) fn complete_arrivals(&mut self) {
        self.group.arrivals.complete(self.wave.index, self.wave.scoreboard.ended(Counter::Vector));
    }

    /// The fault of the first of `uses`, each a lane and its bytes, that meets a pending load. `wait`
    /// is a phrase for what would have ended that.
    pub(crate) fn early_use_of_lds(
        &self,
        site: SiteId,
        mut uses: impl Iterator<Item = (usize, Range<u64>)>,
        wait: &str,
    ) -> Option<Fault> {
        let (lane, address, (arrival, loader)) = uses.find_map(|(lane, bytes)| {
            Some((lane, bytes.start, self.group.arrivals.pending(bytes)?))
        })?;
        let mut item = self.item_id(loader);
        item.wave.index = arrival.wave;
        Some(Fault {
            kind: FaultKind::MissingWait,
            detail: format!(
                "byte {address} of LDS is used before {wait} has ended the load into it"
            ),
            actor: self.actor(site, lane),
            related: Some(self.actor_of(arrival.site, item)),
        })
    }
}
