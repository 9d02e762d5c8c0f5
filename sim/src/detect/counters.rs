//! Counts of memory traffic, from the addresses alone. No cache is modelled.

use smallvec::SmallVec;

use crate::code::Reg;
use crate::machine::Machine;
use crate::memory::{Access, Region};
use crate::wave::{Mask, lanes};

/// The bytes of one global transaction.
const LINE: u64 = 64;
/// The bytes of one LDS bank.
const WORD: u64 = 4;

type Addresses = SmallVec<[u64; 64]>;

impl Machine<'_> {
    /// Counts the active lanes' access through `pointer`, if counters are on.
    #[inline(always)]
    pub(crate) fn count(&mut self, pointer: Reg, access: &Access) {
        if self.options.counters {
            let addresses =
                lanes(self.wave.exec).map(|lane| (lane, self.wave.regs.bits(pointer, lane)));
            self.count_addresses(&addresses.collect::<Vec<_>>(), access);
        }
    }

    /// Counts one wave instruction, given each of its lanes with its address.
    #[cold]
    pub(crate) fn count_addresses(&mut self, addresses: &[(usize, u64)], access: &Access) {
        let within = |region, mask: Mask| -> Addresses {
            let routed = addresses.iter().filter(|(lane, _)| mask >> lane & 1 != 0);
            let routed = routed.map(|&(_, address)| Region::route(access.space, address));
            routed.filter(|at| at.0 == region).map(|at| at.1).collect()
        };
        let counters = &mut self.record.counters;
        let global = within(Region::Global, Mask::MAX);
        let is_read_only = access.noclobber || matches!(access.space.0, 4 | 6);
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
        // One pass serves as many neighbouring lanes as fill the banks. Lanes can share a word,
        // unless each reads it and then writes it.
        let banks = u64::from(self.program.target().processor.lds_banks);
        let together = (banks / access.size.div_ceil(WORD).clamp(1, 4).next_power_of_two()) as u32;
        for low in (0..Mask::BITS).step_by(together as usize) {
            let mask = crate::number::low_bits(together) << low;
            let mut load = vec![0; banks as usize];
            let sharing = if access.reads && access.writes { 1 } else { together as usize };
            for addresses in within(Region::Lds, mask).chunks(sharing) {
                let words = units(addresses, access.size.min(4 * WORD), WORD);
                words.iter().for_each(|word| load[(word % banks) as usize] += 1);
            }
            counters.lds_bank_conflicts += load.into_iter().max().unwrap_or(0u64).saturating_sub(1);
        }
    }
}

/// The distinct blocks of `unit` bytes that accesses of `size` bytes touch.
fn units(addresses: &[u64], size: u64, unit: u64) -> Vec<u64> {
    let blocks = |&at: &u64| at / unit..at.saturating_add(size).div_ceil(unit);
    let mut units: Vec<u64> = addresses.iter().flat_map(blocks).collect();
    units.sort_unstable();
    units.dedup();
    units
}
