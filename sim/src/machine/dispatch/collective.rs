//! Where the work-items of a group leave their operands for a collective function.

use crate::machine::Machine;
use crate::machine::wave::Cell;

/// What one work-item brings.
#[derive(Clone, Copy)]
pub(crate) struct Contribution {
    /// Tells the function from other collective ones.
    pub(crate) function: u64,
    pub(crate) value: Cell,
    /// For a broadcast, the local id that it names.
    pub(crate) source: [u64; 3],
}

/// The contributions of a group, each with the number of barriers that had been passed.
///
/// A wave can be one barrier ahead of another that still reads, so two lists take turns.
#[derive(Default)]
pub(crate) struct Contributions([Vec<Option<(u32, Contribution)>>; 2]);

impl Contributions {
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }
}

impl Machine<'_> {
    /// `lane` brings `contribution` to the barrier that comes next.
    pub(crate) fn contribute(&mut self, lane: usize, contribution: Contribution) {
        let passed = self.wave.barriers;
        let items = self.group.item_count() as usize;
        let list = &mut self.group.contributions.0[passed as usize % 2];
        list.resize(items, None);
        if let Some(slot) = list.get_mut((self.wave.index * self.grid.wave_size) as usize + lane) {
            *slot = Some((passed, contribution));
        }
    }

    /// What each work-item brought to the barrier that the wave has just passed.
    pub(crate) fn contributions(&self) -> Vec<Option<Contribution>> {
        let passed = self.wave.barriers.wrapping_sub(1);
        let list = self.group.contributions.0[passed as usize % 2].iter();
        list.map(|slot| slot.filter(|each| each.0 == passed).map(|each| each.1)).collect()
    }
}
