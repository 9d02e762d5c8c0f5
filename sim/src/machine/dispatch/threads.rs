//! Work-groups on several threads.
//!
//! The attempt is optimistic. If the groups turn out to depend on each other, or anything is to be
//! reported, it is dropped and they run in order. So the number of threads never changes a result.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rayon::prelude::*;

use super::run::Run;
use crate::launch::WaveOrder;
use crate::machine::detect::{Detectors, RerunHints};
use crate::machine::memory::{Changes, Start, ThreadView};
use crate::machine::record::Record;
use crate::machine::{Machine, Step, Stop};

/// A group that takes this many steps may be waiting for one that another thread has.
const PATIENCE: u64 = 1 << 28;

#[cfg(test)]
thread_local! {
    /// The number of threads whose work this one last took in. An outcome does not tell.
    pub(crate) static JOINED_THREADS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// What the threads of one attempt share.
struct Pool {
    threads: u64,
    next: AtomicU64,
    has_failed: AtomicBool,
}

/// One thread of an attempt.
pub(crate) struct Worker<'a> {
    pub(crate) view: ThreadView<'a>,
    pool: &'a Pool,
    /// The groups that it has taken and not started.
    batch: Range<u64>,
    /// The step at which it started its last group.
    since: u64,
}

impl Worker<'_> {
    /// The next of `count` groups. Batches shrink towards the end, so that the threads end together.
    pub(crate) fn next_group(&mut self, count: u32, step: u64) -> Option<u32> {
        if self.batch.is_empty() {
            let size = (u64::from(count).saturating_sub(self.pool.next.load(Relaxed))
                / (4 * self.pool.threads))
                .max(1);
            let start = self.pool.next.fetch_add(size, Relaxed);
            self.batch = start..(start + size).min(count.into());
        }
        self.since = step;
        self.batch.next().map(|number| number as u32)
    }

    /// Whether the attempt is still worth going on with.
    pub(crate) fn may_succeed(&self, step: u64) -> bool {
        !self.view.is_order_dependent
            && step - self.since < PATIENCE
            && !self.pool.has_failed.load(Relaxed)
    }
}

impl Machine<'_> {
    /// Tries to run the grid on the rayon pool. If that fails, the machine is as it was.
    pub(crate) fn run_on_threads(&mut self) -> bool {
        let options = self.options;
        let grid = self.grid;
        let has_records = options.prints && !self.image.print_formats.is_empty();
        let is_observed =
            options.events || options.counters || options.trace.is_some() || has_records;
        let is_plain = self.explorer.is_none()
            && self.detectors.is_plain()
            && grid.launch.schedule.waves == WaveOrder::Forward;
        if !options.parallel || is_observed || !is_plain || options.shuffle_lanes.is_some() {
            return false;
        }
        let threads = (rayon::current_num_threads() as u64).min(grid.count.into());
        if threads < 2 {
            return false;
        }
        let pool = Pool { threads, next: AtomicU64::new(0), has_failed: AtomicBool::new(false) };
        let shortcuts = self.detectors.shortcuts;
        let run =
            Run { image: self.image, code: self.code, launch: grid.launch, options, shortcuts };
        // Buffers are the first objects. Those that are as the launch has them can be read there.
        let pristine: Vec<_> = (grid.launch.buffers.iter().zip(&self.device.storages))
            .map(|(buffer, storage)| {
                (buffer.pointers.is_empty() && storage.marks.is_empty()).then_some(&*buffer.bytes)
            })
            .collect();
        let mut loans = vec![Vec::new(); threads as usize];
        loans[0] = (pristine.iter().zip(&mut self.device.storages))
            .map(|(bytes, storage)| bytes.map(|_| std::mem::take(storage)))
            .collect();
        let base = Start::new(&self.device, &pristine);
        let work = |lent| {
            let known = RerunHints::default();
            let (view, device) = ThreadView::of(&base, lent);
            let mut machine = run.machine(grid, device, Detectors::new(options, &known, shortcuts));
            machine.worker = Some(Worker { view, pool: &pool, batch: 0..0, since: 0 });
            let done = machine.work();
            pool.has_failed.fetch_or(done.is_none(), Relaxed);
            done
        };
        let parts: Option<(Vec<Changes>, Vec<Record>)> =
            loans.into_par_iter().with_max_len(1).map(work).collect();
        if let Some((changes, records)) = parts
            && self.join(changes, &records)
        {
            return true;
        }
        for (bytes, storage) in pristine.into_iter().zip(&mut self.device.storages) {
            if let Some(bytes) = bytes {
                *storage = bytes.to_vec().into();
            }
        }
        if let Some(progress) = &options.progress {
            progress.store(0, Relaxed);
        }
        false
    }

    /// Drops the attempt, if this is one of its threads: what comes next depends on the order of groups.
    pub(crate) fn require_order(&mut self) -> Step {
        let Some(worker) = &mut self.worker else { return Ok(()) };
        worker.view.is_order_dependent = true;
        Err(Stop::Suspend)
    }

    /// Takes in what the threads did, unless running in order could have given something else.
    fn join(&mut self, changes: Vec<Changes>, records: &[Record]) -> bool {
        let cost: u64 = records.iter().map(Record::cost).sum();
        let is_over_budget = self.options.max_steps.is_some_and(|limit| cost > limit);
        if is_over_budget || !Changes::join(changes, &mut self.device) {
            return false;
        }
        for record in records {
            self.record.add(record);
        }
        #[cfg(test)]
        JOINED_THREADS.set(records.len());
        true
    }

    /// Runs groups until none is left. Gives nothing if that had anything to report.
    fn work(mut self) -> Option<(Changes, Record)> {
        self.run_groups().ok()?;
        let is_quiet = self.record.warnings.is_empty() && self.detectors.learnt.is_empty();
        let view = self.worker?.view;
        if !is_quiet || view.is_order_dependent {
            return None;
        }
        Some((view.into_changes(self.device), self.record))
    }
}
