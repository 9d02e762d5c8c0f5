//! Counts of memory traffic, from the addresses alone. No cache is modelled.

use smallvec::SmallVec;

use crate::machine::memory::{Access, Region, is_constant};
use crate::machine::wave::{LANES, Mask, has};
use crate::number::low_bits;
use crate::outcome::Counters;

/// The bytes of one global transaction.
const LINE: u64 = 64;
/// The bytes of one LDS bank.
const WORD: u64 = 4;

/// Adds one wave instruction to `counters`, given each of its lanes with its address.
pub(crate) fn count_traffic(
    counters: &mut Counters,
    addresses: &[(usize, u64)],
    access: &Access,
    lds_banks: u64,
) {
    let within = |wanted: Region, mask: Mask| -> SmallVec<[u64; LANES]> {
        let active = addresses.iter().filter(|&&(lane, _)| has(mask, lane));
        let routed = active.map(|&(_, address)| Region::route(access.space, address));
        routed.filter(|&(region, _)| region == wanted).map(|(_, address)| address).collect()
    };

    let global = within(Region::Global, Mask::MAX);
    let is_read_only = access.noclobber || is_constant(access.space);
    if !global.is_empty() && is_read_only && global.iter().all(|&at| at == global[0]) {
        counters.scalar_loads += 1;
    } else if !global.is_empty() {
        counters.global_accesses += 1;
        counters.global_transactions += units(&global, access.size, LINE).len() as u64;
        counters.global_transactions_ideal +=
            (units(&global, access.size, 1).len() as u64).div_ceil(LINE);
    }

    let private = within(Region::Private, Mask::MAX).len() as u64;
    counters.scratch_accesses += u64::from(private > 0);
    counters.scratch_bytes += private * access.size;

    counters.lds_accesses += u64::from(!within(Region::Lds, Mask::MAX).is_empty());
    // One pass serves as many neighbouring lanes as fill the banks.
    let together = (lds_banks / access.size.div_ceil(WORD).clamp(1, 4).next_power_of_two()) as u32;
    for low in (0..Mask::BITS).step_by(together as usize) {
        let addresses = within(Region::Lds, low_bits(together) << low);
        counters.lds_bank_conflicts += conflicts(&addresses, access, lds_banks);
    }
}

/// The extra cycles that one pass over `addresses` takes.
fn conflicts(addresses: &[u64], access: &Access, banks: u64) -> u64 {
    // Lanes can share a word, unless each reads it and then writes it.
    let sharing = if access.reads && access.writes { 1 } else { LANES };
    let mut load = vec![0u64; banks as usize];
    for addresses in addresses.chunks(sharing) {
        for word in units(addresses, access.size.min(4 * WORD), WORD) {
            load[(word % banks) as usize] += 1;
        }
    }
    load.into_iter().max().unwrap_or(0).saturating_sub(1)
}

/// The distinct blocks of `unit` bytes that accesses of `size` bytes touch.
fn units(addresses: &[u64], size: u64, unit: u64) -> Vec<u64> {
    let blocks = |&at: &u64| at / unit..at.saturating_add(size).div_ceil(unit);
    let mut units: Vec<u64> = addresses.iter().flat_map(blocks).collect();
    units.sort_unstable();
    units.dedup();
    units
}

#[cfg(test)]
mod tests {
    use amdsim_ir::AddrSpace;

    use super::*;
    use crate::machine::code::SiteId;

    /// The counts for 64 lanes that load dwords `stride` bytes apart.
    fn count(space: AddrSpace, stride: u64) -> Counters {
        let addresses: Vec<_> = (0..LANES).map(|lane| (lane, lane as u64 * stride)).collect();
        let mut counters = Counters::default();
        count_traffic(&mut counters, &addresses, &Access::load(SiteId(1), space, 4, 4), 32);
        counters
    }

    #[test]
    fn a_stride_costs_global_transactions() {
        let counters = count(AddrSpace::GLOBAL, 16);
        assert_eq!((counters.global_transactions, counters.global_transactions_ideal), (16, 4));
    }

    #[test]
    fn lanes_conflict_in_a_bank_unless_they_share_the_word() {
        let conflicts =
            [0, 4, 8, 128].map(|stride| count(AddrSpace::LOCAL, stride).lds_bank_conflicts);
        assert_eq!(conflicts, [0, 0, 2, 62]);
    }
}
