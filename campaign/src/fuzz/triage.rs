//! The slow path of a campaign: deciding which findings to reduce, and when.
//!
//! Reducing costs as much as checking hundreds of kernels. So a finding that a known cause explains
//! is only counted, but for the 4th, 16th, 64th and so on, which may hide another cause. A campaign with a
//! time limit spends half of it at most on reductions, and other findings wait their turn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use amdsim_passes::Failure;

use super::batch::{Batch, Kernel};
use super::cabinet::Cabinet;
use super::folder::Progress;
use super::pace::Pace;
use super::screen::{AVOIDED, Outcome, Screen, Suspect};
use super::trigger::{Trigger, is_avoided};
use super::{Campaign, Cause, Deadline, Event};
use crate::bug::{Trial, is_hang};
use crate::reduce::around_store;
use crate::{Bug, Change, Depth, Error, Job, Source};

/// How long past the end of a campaign a reduction may go on.
const GRACE: Duration = Duration::from_secs(15);

/// One reduction may take a campaign's time divided by this, or the grace if that is more.
const LONGEST_SHARE: u32 = 8;

/// The reason why a finding that a closer look clears has no verdict.
const NOT_REPRODUCED: &str = "not-reproduced";

pub(super) struct Triage<'a> {
    pub campaign: &'a Campaign,
    pub cabinet: Cabinet<'a>,
    pub progress: Progress,
    pub start: Instant,
    pub deadline: Deadline,
    /// The time that findings have taken.
    pub spent: Duration,
    /// The causes that need no further reduction.
    pub known: Vec<Cause>,
    /// Those of the folder's campaigns with this compiler.
    pub triggers: Vec<Trigger>,
    pub pace: Pace<'a>,
    /// Whether no kernel is left, so that reductions may have all the time.
    pub is_done_screening: bool,
}

/// What became of a finding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stands,
    InBaseline,
    /// A closer look showed nothing.
    Cleared,
}

impl Triage<'_> {
    pub fn screen<'s>(&'s self, batch: &'s Batch<'s>, deadline: Deadline) -> Screen<'s> {
        Screen {
            batch,
            corpus: &self.progress.corpus,
            triggers: &self.triggers,
            pace: &self.pace,
            deadline,
        }
    }

    /// Counts one kernel, and follows up what it showed. Its screening knew of the first `triggers`.
    /// Says whether it was counted; if not, it must be screened again.
    pub fn record(
        &mut self,
        batch: &Batch<'_>,
        kernel: &Kernel,
        mut outcome: Outcome,
        triggers: usize,
    ) -> Result<bool, Error> {
        if is_avoided(&self.triggers[triggers..], batch, kernel) {
            outcome = Outcome::Inconclusive(AVOIDED);
        }
        let start = Instant::now();
        // Past the end, there is only time for a campaign's first finding.
        let is_late = self.deadline.is_past() && !self.known.is_empty();
        let tally = &mut self.progress.tally;
        match outcome {
            Outcome::NotTried => return Ok(false),
            Outcome::Failed(..) | Outcome::Miscompile(_) if is_late => return Ok(false),
            Outcome::Unchanged => tally.unchanged += 1,
            Outcome::Equivalent(depth, forms) => {
                tally.equivalent += 1;
                tally.judged_in_machine_code += u64::from(depth == Depth::Machine);
                self.progress.corpus.offer(kernel.place, forms);
            }
            Outcome::Inconclusive(reason) => tally.add_inconclusive(reason),
            Outcome::Unsupported(what) => {
                tally.add_inconclusive("unsupported");
                self.progress.note_unsupported(what);
            }
            Outcome::InBaseline => tally.in_baseline += 1,
            Outcome::Rejected(_) => tally.add_inconclusive("rejected"),
            Outcome::Failed(failure, company) => {
                let is_hasty = self.pace.is_hasty(&failure);
                let fate = self.follow_failure(batch, kernel, failure, &company)?;
                self.spent += start.elapsed();
                if is_hasty && fate == Fate::Cleared {
                    self.pace.slow_down();
                    return Ok(false);
                }
                self.count(fate, true);
            }
            Outcome::Miscompile(suspect) => {
                let fate = self.follow_miscompile(batch, kernel, &suspect)?;
                self.progress.tally.judged_in_machine_code +=
                    u64::from(fate == Fate::Stands && suspect.output.assembly.is_some());
                self.count(fate, false);
                self.spent += start.elapsed();
            }
        }
        Ok(true)
    }

    fn count(&mut self, fate: Fate, is_failure: bool) {
        let tally = &mut self.progress.tally;
        match fate {
            Fate::Stands if is_failure => tally.compiler_failed += 1,
            Fate::Stands => tally.miscompile += 1,
            Fate::InBaseline => tally.in_baseline += 1,
            Fate::Cleared => tally.add_inconclusive(NOT_REPRODUCED),
        }
    }

    fn has_time(&self) -> bool {
        let is_first = self.known.iter().all(|cause| cause.kind == Bug::FAILED);
        self.campaign.duration.is_none()
            || self.is_done_screening
            || is_first
            || !self.deadline.is_past() && 2 * self.spent <= self.start.elapsed()
    }

    /// Follows up findings that have waited, while there is time.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        while self.has_time()
            && !self.deadline.is_past()
            && let Some(&place) = self.progress.waiting.front()
        {
            let start = Instant::now();
            let batch = self.campaign.batch(place..place + 1, &self.progress.corpus);
            if let Some(suspect) = self.suspect_in(&batch, &batch.kernels, &batch.kernels[0])? {
                self.follow_miscompile(&batch, &batch.kernels[0], &suspect)?;
            }
            self.progress.waiting.retain(|&own| own != place);
            self.spent += start.elapsed();
        }
        Ok(())
    }

    /// Screens `company` again, for a miscompile of `kernel`.
    fn suspect_in(
        &self,
        batch: &Batch<'_>,
        company: &[Kernel],
        kernel: &Kernel,
    ) -> Result<Option<Box<Suspect>>, Error> {
        let outcomes = self.screen(batch, Deadline(None)).together(company)?;
        Ok(company.iter().zip(outcomes).find_map(|(own, outcome)| match outcome {
            Outcome::Miscompile(suspect) if own == kernel => Some(suspect),
            _ => None,
        }))
    }

    /// Charges a finding to the known cause that explains it best, and says how many that now has.
    fn charge(&mut self, rough: &Cause) -> Option<u64> {
        let explaining = self.known.iter().filter(|known| known.explains(rough));
        let known = explaining.max_by_key(|known| (known.constructs.len(), known.name()))?;
        let hits = self.progress.hits.entry(known.name()).or_default();
        *hits += 1;
        Some(*hits)
    }

    fn follow_miscompile(
        &mut self,
        batch: &Batch<'_>,
        kernel: &Kernel,
        suspect: &Suspect,
    ) -> Result<Fate, Error> {
        let finding = &suspect.found.finding;
        let mut slice = batch.module_of(kernel);
        finding.before.iter().for_each(|store| around_store(&mut slice, store));
        let rough = Cause::of_miscompile(
            batch.transform.name(),
            (finding.kind.name(), suspect.depth),
            (&slice, &suspect.function),
            &batch.flags,
        );
        match self.charge(&rough) {
            Some(hits) if !is_sampled(hits) || !self.has_time() => return Ok(Fate::Stands),
            None if !self.has_time()
                && self.suspect_in(batch, std::slice::from_ref(kernel), kernel)?.is_some() =>
            {
                match suspect.depth {
                    Depth::Machine => self.progress.waiting.push_front(kernel.place),
                    _ => self.progress.waiting.push_back(kernel.place),
                }
                return Ok(Fate::Stands);
            }
            _ => {}
        }

        let pin = |mut job: Job| {
            job.options.functions = vec![suspect.function.clone()];
            job.options.launch = suspect.found.witness.clone().into();
            job
        };
        for company in [std::slice::from_ref(kernel), &suspect.company] {
            if let Some(bug) =
                Bug::find(pin(batch.job(company)?))?.filter(|bug| bug.function().is_some())
            {
                return self.reduce(bug, batch, kernel, &rough);
            }
        }
        if self.suspect_in(batch, &suspect.company, kernel)?.is_some() {
            return Ok(Fate::Cleared);
        }
        // The compiler does not do the same again, so the output that it gave is the evidence.
        let mut job = pin(batch.job(&suspect.company)?);
        job.change = Change::Given(match suspect.output.assembly {
            Some(_) => suspect.output.clone(),
            None => Arc::new(Source::parse("after.ll", suspect.output.module.to_string())?),
        });
        let Some(bug) = Bug::find(job)? else { return Ok(Fate::Cleared) };
        self.keep_unrepeated(&bug, kernel, rough)
    }

    fn follow_failure(
        &mut self,
        batch: &Batch<'_>,
        kernel: &Kernel,
        failure: Failure,
        company: &[Kernel],
    ) -> Result<Fate, Error> {
        let rough = Cause::of_failure(
            batch.transform.name(),
            &failure,
            &batch.module_of(kernel),
            &batch.flags,
        );
        let alone = std::slice::from_ref(kernel);
        if self.charge(&rough).is_some_and(|hits| !is_sampled(hits) || !self.has_time()) {
            let source = batch.source(alone)?;
            let has_it = |baseline| {
                Trial::of_failure(&self.campaign.options, &failure).is_old(&baseline, &source)
            };
            return Ok(if batch.baseline().is_some_and(has_it) {
                Fate::InBaseline
            } else {
                Fate::Stands
            });
        }
        if self.pace.is_hasty(&failure) {
            let mut suspected = Bug::of_failure(batch.job(alone)?, failure);
            suspected.setup = batch.setup();
            let is_old = suspected.is_in_baseline();
            if is_old {
                suspected.setup.baseline = None;
            }
            let last_moment = self.last_moment();
            let Some(bug) =
                suspected.reduce_hang(&|smallest| self.goes_on(smallest, last_moment))?
            else {
                return Ok(Fate::Cleared);
            };
            return self.file(&bug, kernel, &rough, is_old, last_moment.is_past());
        }
        for company in [alone, company] {
            if let Some(bug) = Bug::failure_of(batch.job(company)?)? {
                return self.reduce(bug, batch, kernel, &rough);
            }
        }
        // A busy machine can make any run slow.
        if is_hang(&failure) {
            return Ok(Fate::Cleared);
        }
        self.keep_unrepeated(&Bug::of_failure(batch.job(company)?, failure), kernel, rough)
    }

    fn keep_unrepeated(&mut self, bug: &Bug, kernel: &Kernel, rough: Cause) -> Result<Fate, Error> {
        let saved = self.cabinet.save_unreduced(bug, &rough, kernel.seed())?;
        self.cabinet.observer.event(Event::Found(&saved));
        self.known.push(rough);
        Ok(Fate::Stands)
    }

    /// When a reduction that starts now must end.
    fn last_moment(&self) -> Deadline {
        let longest = self.campaign.duration.map(|whole| (whole / LONGEST_SHARE).max(GRACE));
        let own = Deadline(longest.and_then(|longest| Instant::now().checked_add(longest)));
        Deadline(own.0.min(self.deadline.later(GRACE).0))
    }

    fn goes_on(&self, smallest: &Source, last_moment: Deadline) -> bool {
        self.cabinet.observer.event(Event::Reducing { lines: smallest.text.lines().count() });
        !last_moment.is_past()
    }

    /// Saves `bug` at once, and again when it is reduced.
    fn reduce(
        &mut self,
        mut bug: Bug,
        batch: &Batch<'_>,
        kernel: &Kernel,
        rough: &Cause,
    ) -> Result<Fate, Error> {
        bug.setup = batch.setup();
        let is_old = bug.is_in_baseline();
        if is_old && bug.function().is_some() {
            return Ok(Fate::InBaseline);
        }
        // An old failure is reduced only to learn its trigger.
        let unreduced = if is_old {
            bug.setup.baseline = None;
            None
        } else {
            Some(self.cabinet.save_unreduced(&bug, rough, kernel.seed())?)
        };
        let last_moment = self.last_moment();
        let bug = bug.reduce_watched(&|smallest| self.goes_on(smallest, last_moment))?;
        let is_cut_short = last_moment.is_past();
        if is_cut_short {
            unreduced.iter().try_for_each(|saved| self.cabinet.folder.remove(saved))?;
            return self.file(&bug, kernel, rough, is_old, true);
        }
        let fate = self.file(&bug, kernel, rough, is_old, false)?;
        unreduced.iter().try_for_each(|saved| self.cabinet.folder.remove(saved))?;
        Ok(fate)
    }

    /// Learns the cause of `bug`, and saves it unless it `is_old`.
    fn file(
        &mut self,
        bug: &Bug,
        kernel: &Kernel,
        rough: &Cause,
        is_old: bool,
        is_cut_short: bool,
    ) -> Result<Fate, Error> {
        let cause = Cause::of(self.campaign.transform.name(), bug);
        if bug.function().is_none()
            && !self.campaign.transform.is_built_in()
            && let Some(trigger) =
                Trigger::of(bug, self.campaign).filter(|new| !self.triggers.contains(new))
        {
            self.progress.triggers.push(trigger.clone());
            self.triggers.push(trigger);
        }
        if is_cut_short && !is_old {
            self.cabinet.save_unreduced(bug, rough, kernel.seed())?;
        } else if !is_old {
            self.cabinet.save(bug, kernel.seed())?;
            self.progress.hits.entry(cause.name()).or_insert(1);
        }
        if !self.known.contains(&cause) {
            self.known.push(cause);
        }
        Ok(if is_old { Fate::InBaseline } else { Fate::Stands })
    }
}

/// Whether the finding with this number, of those that one cause explains, is reduced too.
fn is_sampled(hits: u64) -> bool {
    hits.is_power_of_two() && hits.ilog2().is_multiple_of(2)
}
