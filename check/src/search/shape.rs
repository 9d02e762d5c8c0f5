//! Grids and groups, within what a kernel's attributes allow.

use amdsim_gcn::LaunchBounds;
use rand::Rng;

use super::values::pick;

/// A sort of group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    /// As few work-items as are allowed.
    Least,
    /// Part of a wave.
    Few,
    Wave,
    TwoWaves,
    /// Several waves, of which the last may be partial.
    Waves,
    /// 2-D or 3-D.
    Solid,
    /// 3-D, with three different sizes.
    Cuboid,
    /// As long as is allowed, along this axis.
    Largest(usize),
    /// As like this as is allowed.
    Like([u32; 3]),
}

/// A sort of grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grid {
    OneGroup,
    Groups,
    /// Several groups, of which the last are partial.
    Ragged,
    /// Several groups in more than one dimension, whatever the group's shape.
    Layered,
}

/// Work-items per dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) grid: [u32; 3],
    pub(super) workgroup: [u32; 3],
}

impl Shape {
    pub(super) fn items(&self) -> u64 {
        volume(self.grid)
    }
}

pub(super) fn volume(sizes: [u32; 3]) -> u64 {
    sizes.into_iter().map(u64::from).fold(1, u64::saturating_mul)
}

/// Makes the shapes of one kernel.
pub(super) struct Shapes {
    pub(super) bounds: LaunchBounds,
    pub(super) wave: u32,
    /// The grid that the user fixed.
    pub(super) grid: Option<[u32; 3]>,
    /// The group that the user fixed.
    pub(super) workgroup: Option<[u32; 3]>,
}

impl Shapes {
    pub(super) fn make(&self, group: Group, grid: Grid, rng: &mut impl Rng) -> Shape {
        let workgroup = self
            .workgroup
            .or(self.bounds.required)
            .unwrap_or_else(|| self.fit(self.wish(group, rng)));
        Shape { workgroup, grid: self.grid.unwrap_or_else(|| self.tile(workgroup, grid, rng)) }
    }

    fn wish(&self, group: Group, rng: &mut impl Rng) -> [u32; 3] {
        let wave = self.wave;
        let most = self.bounds.max_workgroup;
        match group {
            Group::Least => [1, 1, 1],
            Group::Few => [pick(rng, &[2, 2, 3, 4, 5, 8, 16, 17, wave / 2, wave - 1]), 1, 1],
            Group::Wave => [wave, 1, 1],
            Group::Like(sizes) => sizes,
            Group::TwoWaves => [2 * wave, 1, 1],
            Group::Waves => {
                [pick(rng, &[wave + 1, wave + 6, 3 * wave / 2, 3 * wave, 128, 256, 256]), 1, 1]
            }
            Group::Cuboid => pick(rng, &[[4, 3, 5], [5, 4, 3], [7, 2, 5], [3, 6, 4], [8, 4, 2]]),
            Group::Solid => {
                let any = [8, 5, 4].map(|most| rng.random_range(2..=most));
                let row = 3 * wave / 2;
                let tiles = [
                    [16, 16, 1],
                    [8, 8, 1],
                    [8, 4, 2],
                    [wave, 2, 1],
                    [row, 2, 1],
                    [1, wave, 2],
                    [2, 1, wave],
                ];
                if rng.random() { any } else { pick(rng, &tiles) }
            }
            Group::Largest(long) => [0, 1, 2].map(|axis| if axis == long { most } else { 1 }),
        }
    }

    /// The allowed group that is most like `sizes`.
    fn fit(&self, mut sizes: [u32; 3]) -> [u32; 3] {
        let LaunchBounds { min_workgroup: least, max_workgroup: most, uniform, .. } = self.bounds;
        for (size, grid) in sizes.iter_mut().zip(self.grid.into_iter().flatten()) {
            *size = (1..=grid.min(*size)).rfind(|size| !uniform || grid % size == 0).unwrap_or(1);
        }
        let [x, y, z] = sizes;
        let halvings = std::iter::successors(Some([y, z]), |&[y, z]| match (y, z) {
            (1, 1) => None,
            _ if y > z => Some([y - 1, z]),
            _ => Some([y, z - 1]),
        });
        let with_rows = |[y, z]: [u32; 2]| {
            let narrowest = least.div_ceil(y * z);
            let widest = most / (y * z);
            (narrowest <= widest && (widest > 1 || x == 1))
                .then(|| [x.clamp(narrowest, widest), y, z])
        };
        halvings.filter_map(with_rows).next().unwrap_or([least, 1, 1])
    }

    fn tile(&self, workgroup: [u32; 3], grid: Grid, rng: &mut impl Rng) -> [u32; 3] {
        let is_flat = workgroup[1..] == [1, 1];
        let counts = match grid {
            Grid::OneGroup => [1, 1, 1],
            Grid::Layered if volume(workgroup) <= 128 => {
                pick(rng, &[[2, 2, 2], [1, 2, 3], [2, 3, 2]])
            }
            Grid::Layered => pick(rng, &[[1, 2, 1], [1, 1, 2], [1, 2, 2]]),
            _ if volume(workgroup) > 128 && is_flat => [2, 1, 1],
            _ if volume(workgroup) > 128 => pick(rng, &[[2, 1, 1], [1, 2, 1], [1, 1, 2]]),
            _ if is_flat && volume(workgroup) < 16 => [rng.random_range(2..=9), 1, 1],
            _ if is_flat => [pick(rng, &[2, 2, 3]), 1, 1],
            _ => pick(rng, &[[2, 2, 2], [3, 2, 1], [2, 1, 3], [1, 3, 2]]),
        };
        [0, 1, 2].map(|axis| {
            let size = workgroup[axis].max(1);
            let count = counts[axis].min(self.bounds.max_groups[axis]);
            let is_cut = grid == Grid::Ragged && count > 1 && size > 1 && !self.bounds.uniform;
            size.saturating_mul(count) - if is_cut { rng.random_range(1..size) } else { 0 }
        })
    }
}
