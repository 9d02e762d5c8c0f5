//! How long a campaign waits for its compiler.
//!
//! A hang would cost the whole time limit again and again, so runs get less until the compiler proves
//! slow. Only a single kernel that passes the whole limit is ever reported.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use amdsim_passes::{Failure, FailureKind, Transform};

use crate::reduce::impatient;

/// A batch gets the time limit divided by this at first.
const HASTE: u32 = 4;

/// The kernels in one run of a compiler that has proved slow.
const FEW: usize = 8;

pub(super) struct Pace<'a> {
    transform: &'a Transform,
    /// The limit that is ample for one small kernel, once a run has been too slow.
    quick: OnceLock<Duration>,
    is_slow: AtomicBool,
}

impl<'a> Pace<'a> {
    pub fn new(transform: &'a Transform) -> Self {
        Self { transform, quick: OnceLock::new(), is_slow: AtomicBool::new(false) }
    }

    fn whole(&self) -> Duration {
        self.transform.timeout().unwrap_or_default()
    }

    fn is_slow(&self) -> bool {
        self.is_slow.load(Ordering::Relaxed)
    }

    /// From now on, runs have few kernels and the whole limit.
    pub fn slow_down(&self) {
        self.is_slow.store(true, Ordering::Relaxed);
    }

    /// The most kernels in one run.
    pub fn most_kernels(&self) -> usize {
        if self.is_slow() { FEW } else { usize::MAX }
    }

    /// The limit for a run of many kernels.
    pub fn for_batch(&self) -> Duration {
        if self.is_slow() {
            return self.whole();
        }
        (self.whole() / HASTE).max(self.quick.get().copied().unwrap_or_default())
    }

    /// The limit for one kernel of a batch that has been too slow. The first call times the compiler.
    pub fn for_one(&self) -> Duration {
        if self.is_slow() {
            return self.whole();
        }
        *self.quick.get_or_init(|| impatient(self.transform).timeout().unwrap_or_default())
    }

    /// Whether `failure` is only the sign of a hang, as its run did not have the whole limit.
    pub fn is_hasty(&self, failure: &Failure) -> bool {
        matches!(failure.kind, FailureKind::TimedOut(limit) if limit < self.whole())
    }
}
