//! Reduces a hang. Each edit that keeps it would cost the whole time limit, so edits get a short
//! one, and only the result gets the whole.

use std::sync::Arc;
use std::time::{Duration, Instant};

use amdsim_gcn::TargetOptions;
use amdsim_passes::Transform;

use super::GoesOn;
use crate::{Bug, Change, Error, Source};

/// A small kernel gets so many times as long as an empty one, and at least this long.
const EMPTY_RUNS: u32 = 5;
const LEAST: Duration = Duration::from_millis(200);

const EMPTY: &str = "target triple = \"amdgcn-amd-amdhsa\"

define amdgpu_kernel void @empty() {
  ret void
}
";

/// `transform` with a time limit that is ample for one small kernel. To pass it is only a sign of a hang.
pub(crate) fn impatient(transform: &Transform) -> Transform {
    let whole = transform.timeout().unwrap_or_default();
    let empty = Source::parse("", EMPTY.to_owned()).expect("a valid module");
    let start = Instant::now();
    // Only the time matters, whatever the compiler makes of it.
    let _ =
        transform.with_timeout(whole / EMPTY_RUNS).apply(empty.input(&TargetOptions::default()));
    transform.with_timeout((start.elapsed() * EMPTY_RUNS).max(LEAST).min(whole))
}

impl Bug {
    /// The reduced hang. There is none if this is another bug, or if what was slow under the short limit
    /// ends within the whole one.
    pub(crate) fn reduce_hang(&self, goes_on: GoesOn<'_>) -> Result<Option<Self>, Error> {
        let Some(transform) = self.transform().filter(|_| self.is_hang()) else { return Ok(None) };
        let quick = Arc::new(impatient(transform));
        let mut bug = self.clone();
        bug.job.change = Change::Passes(quick.clone());
        bug.drop_needless_flags();
        (bug.job.source, _) = bug.smallest(goes_on)?;

        let quick = bug.transform().unwrap_or(&quick).clone();
        bug.job.change =
            Change::Passes(Arc::new(quick.with_timeout(transform.timeout().unwrap_or_default())));
        let Some(mut hang) = Self::failure_of(bug.job)?.filter(Self::is_hang) else {
            return Ok(None);
        };
        hang.setup = bug.setup;
        Ok(Some(hang.with_filing(Some(&quick))))
    }
}
