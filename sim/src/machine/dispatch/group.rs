//! One work-group: its ids, its LDS and its barrier.

use super::barrier::Barrier;
use super::collective::Contributions;
use super::grid::Grid;
use crate::machine::detect::{Arrivals, GroupClock};
use crate::machine::memory::{Object, Storage};
use crate::machine::wave::{LANES, Plane};

/// A work-group that is running.
#[derive(Default)]
pub(crate) struct Group {
    /// Its place in the grid, where x varies fastest.
    pub(crate) number: u32,
    pub(crate) id: [u32; 3],
    /// Its work-items per dimension. A partial group has fewer than the packet states.
    pub(crate) size: [u32; 3],
    /// Whether it is partial in a way that moves work-items to other lanes. The device library
    /// packs them by the actual size; whether hardware does is not documented.
    pub(crate) is_packing_unspecified: bool,
    /// For each dimension, the id of each work-item, and spare ones to fill the last plane.
    items: [Vec<u32>; 3],
    pub(crate) objects: Vec<Object>,
    pub(crate) lds: Storage,
    /// The loads into that LDS which their waves have not waited for.
    pub(crate) arrivals: Arrivals,
    pub(crate) clock: GroupClock,
    pub(crate) barrier: Barrier,
    pub(super) contributions: Contributions,
}

impl Group {
    /// Becomes the group of this number, as it starts.
    pub(crate) fn restart(&mut self, grid: &Grid, number: u32) {
        let (id, size) = grid.group(number);
        if size != self.size {
            self.items = item_ids(size);
        }
        self.number = number;
        self.id = id;
        self.size = size;
        let is_cut = |axis: usize| size[axis] != grid.dispatch.workgroup[axis];
        self.is_packing_unspecified =
            is_cut(0) && size[1] * size[2] > 1 || is_cut(1) && size[2] > 1;
        self.objects.clone_from(&grid.lds.objects);
        self.lds.restore(&grid.lds.storage);
        self.arrivals = Arrivals::default();
        self.clock = GroupClock::default();
        self.contributions.clear();
        self.barrier = Barrier::new(self.item_count().div_ceil(grid.wave_size));
    }

    pub(crate) fn item_count(&self) -> u32 {
        self.size.iter().product()
    }

    /// The ids in one dimension of the work-items from `first` on.
    #[inline(always)]
    pub(crate) fn item_ids(&self, axis: usize, first: u32) -> &Plane<u32> {
        self.items[axis][first as usize..].first_chunk().expect("a whole plane past each work-item")
    }
}

/// [`Group::items`] for a group of this `size`. Past its end the ids start again.
fn item_ids(size: [u32; 3]) -> [Vec<u32>; 3] {
    let len = size.iter().product::<u32>() as usize + LANES;
    std::array::from_fn(|axis| {
        let repeats = size[..axis].iter().product::<u32>() as usize;
        let mut ids = Vec::with_capacity(len + repeats);
        for id in (0..size[axis]).cycle().take(len.div_ceil(repeats)) {
            ids.resize(ids.len() + repeats, id);
        }
        ids
    })
}
