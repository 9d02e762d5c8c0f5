//! What the occupancy calculator is asked.

use amdsim_gcn::occupancy::{self, Occupancy, Usage};
use amdsim_gcn::{LaunchBounds, Target};

/// A kernel as the occupancy model sees it.
#[derive(Clone, Copy, Debug)]
pub struct Calculation {
    /// The processor.
    pub target: Target,
    /// The group sizes that llc compiles for.
    pub bounds: LaunchBounds,
    /// The work-items of a group of the launch.
    pub workgroup: u32,
    /// LDS and registers.
    pub usage: Usage,
}

impl Calculation {
    pub(crate) fn llc(&self) -> Occupancy {
        occupancy::llc(&self.target, &self.bounds, &self.usage)
    }

    pub(crate) fn launch(&self) -> Occupancy {
        occupancy::launch(&self.target, &self.bounds, self.workgroup, &self.usage)
    }
}
