//! Fuzzing campaigns: many kernels through one transformation, and a reduced bug for each cause.
//!
//! Kernels are screened in parallel and their outcomes recorded in the order of their seeds, so
//! a given number of kernels gives the same findings on any number of threads.

mod batch;
mod cabinet;
mod cause;
mod corpus;
mod folder;
mod pace;
mod screen;
mod tally;
mod triage;
mod trigger;

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use amdsim_check::CheckOptions;
use amdsim_passes::Transform;
use amdsim_workloads::Generator;
use rayon::prelude::*;

use self::batch::Batch;
#[doc(hidden)]
pub use self::batch::varied_flags;
use self::cabinet::Cabinet;
pub use self::cause::Cause;
use self::folder::Folder;
pub use self::folder::Saved;
use self::pace::Pace;
use self::screen::Outcome;
pub use self::tally::Tally;
use self::triage::Triage;
use crate::{Bug, Error, Source};

/// The launches of each kernel for a built-in pass, and for a real compiler, which is slower
/// itself. Every work-item has inputs of its own, so a new kernel finds more than a further launch.
const BUILT_IN_LAUNCHES: u32 = 2;
const TOOL_LAUNCHES: u32 = 8;

/// When to stop, if ever.
#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn later(self, by: Duration) -> Self {
        Self(self.0.and_then(|end| end.checked_add(by)))
    }

    fn is_past(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}

/// Where a campaign's kernels come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Kernels {
    /// Each seed gives a new one.
    Generated(Generator),
    /// Each seed changes one of these modules in one to three places. There must be at least one.
    Mutated(Vec<Arc<Source>>),
}

/// One of several campaigns that share the seeds among them. It parses from `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl Shard {
    /// Which shard it is, from 0, and how many there are.
    #[doc(hidden)]
    pub fn position(self) -> (u64, u64) {
        (self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    /// I counts from 0 or from 1, as shard N is shard 0.
    fn from_str(text: &str) -> Result<Self, String> {
        let numbers =
            text.split_once('/').map(|(index, count)| (index.parse::<u64>(), count.parse()));
        match numbers {
            Some((Ok(index), Ok(count @ 1..))) if index <= count => {
                Ok(Self { index: index % count, count })
            }
            _ => Err("a shard is I/N, with I from 0 to N-1 or from 1 to N".to_owned()),
        }
    }
}

/// Something that a running campaign has to tell.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More kernels are done; this is the shard's tally, earlier runs included.
    Checked(&'a Tally),
    /// A finding is being reduced, and has this many lines now.
    Reducing {
        /// The lines.
        lines: usize,
    },
    /// A new cause has been saved.
    Found(&'a Saved),
}

/// What a campaign needs from its caller.
pub trait Observer: Sync {
    /// Is told of progress.
    fn event(&self, event: Event<'_>);
    /// The text of a finding's `report.md`.
    fn report(&self, bug: &Bug) -> String;
}

/// What a run of a campaign did, and what its folder now holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The kernels of this run.
    pub kernels: u64,
    /// Those of them that got a verdict.
    pub judged: u64,
    /// How long this run took.
    pub seconds: f64,
    /// How much of that went into reducing and saving findings.
    pub seconds_on_findings: f64,
    /// The verdicts of all runs and shards in the folder.
    pub total: Tally,
    /// The miscompiles in the folder.
    pub findings: Vec<Saved>,
    /// The compiler failures in the folder.
    pub failures: Vec<Saved>,
    /// The miscompiled kernels that no cause in the folder explains, and that a further run will reduce.
    pub waiting: usize,
    /// The mnemonics, and pairs of mnemonic and modifier, in the machine code that was found right.
    pub instruction_forms: usize,
    /// The kernels that had each thing that is not modelled, for the first few things.
    pub unsupported: BTreeMap<String, u64>,
}

/// A fuzzing campaign.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    /// What is tested.
    pub transform: Arc<Transform>,
    /// The same before a patch. Faults that it has too are only counted.
    pub baseline: Option<Arc<Transform>>,
    /// What it is tested on.
    pub kernels: Kernels,
    /// How each kernel is checked.
    pub options: CheckOptions,
    /// The seed of the first kernel of shard 0.
    pub first_seed: u64,
    /// Which seeds are this campaign's.
    pub shard: Shard,
    /// What else sets it apart, such as the compiler's path and flags. A run goes on where the
    /// last one with the same words, transformation, first seed and shard stopped.
    pub identity: Vec<String>,
    /// Stop after this long. A reduction that has begun gets 15 seconds more. Zero only lists the folder.
    pub duration: Option<Duration>,
    /// Stop when the shard has done this many kernels, earlier runs included.
    pub limit: Option<u64>,
}

impl Campaign {
    /// A campaign with a short search for each kernel, and no end.
    pub fn new(transform: Arc<Transform>, kernels: Kernels) -> Self {
        let mut options = CheckOptions::default();
        options.budget.launches =
            if transform.is_built_in() { BUILT_IN_LAUNCHES } else { TOOL_LAUNCHES };
        options.skip_footprints = true;
        let shard = Shard::default();
        let identity = Vec::new();
        Self {
            transform,
            baseline: None,
            kernels,
            options,
            first_seed: 0,
            shard,
            identity,
            duration: None,
            limit: None,
        }
    }

    /// Runs on the rayon pool, and keeps findings and progress in the folder `out`.
    pub fn run(&self, out: &Path, observer: &dyn Observer) -> Result<Summary, Error> {
        let start = Instant::now();
        let Shard { index, count } = self.shard;
        let digest = cause::digest(&(&self.identity, self.transform.name(), self.first_seed));
        let mut folder = Folder::open(out, &format!("{digest}-{index}-of-{count}"))?;
        let only_lists = self.duration == Some(Duration::ZERO);
        if !only_lists {
            folder.lock()?;
        }
        let passes = self.transform.name();
        let (saved, all) = folder.contents()?;
        let mut triage = Triage {
            campaign: self,
            progress: folder.progress()?,
            cabinet: Cabinet { folder, observer, passes },
            start,
            deadline: Deadline(self.duration.and_then(|duration| start.checked_add(duration))),
            spent: Duration::ZERO,
            known: saved
                .into_iter()
                .filter(|saved| saved.reduced || saved.cause.is_hang())
                .map(|saved| saved.cause)
                .collect(),
            triggers: all.triggers.into_iter().filter(|trigger| trigger.passes == passes).collect(),
            pace: Pace::new(&self.transform),
            is_done_screening: false,
        };

        let earlier = triage.progress.tally.clone();
        while !triage.deadline.is_past() {
            let done = triage.progress.tally.kernels();
            let is_last = self.limit.is_some_and(|limit| done >= limit);
            if is_last {
                triage.is_done_screening = true;
            } else {
                self.round(&mut triage)?;
            }
            triage.catch_up()?;
            triage.cabinet.folder.save_progress(&triage.progress)?;
            observer.event(Event::Checked(&triage.progress.tally));
            if is_last {
                break;
            }
        }

        let (saved, all) = triage.cabinet.folder.contents()?;
        let (failures, findings) = saved.into_iter().partition(|one| one.cause.kind == Bug::FAILED);
        Ok(Summary {
            kernels: triage.progress.tally.kernels() - earlier.kernels(),
            judged: triage.progress.tally.judged() - earlier.judged(),
            seconds: start.elapsed().as_secs_f64(),
            seconds_on_findings: triage.spent.as_secs_f64(),
            total: all.tally,
            findings,
            failures,
            waiting: all.waiting.len(),
            instruction_forms: all.corpus.forms.len(),
            unsupported: all.unsupported,
        })
    }

    /// The next batches, as many as keep the threads busy.
    fn next_batches(&self, triage: &Triage<'_>) -> Vec<Batch<'_>> {
        let threads = rayon::current_num_threads() as u64;
        let size = self.batch_size();
        let mut count = match self.kernels {
            _ if self.transform.is_built_in() => 256 * threads,
            Kernels::Generated(_) => 2 * threads - 1,
            Kernels::Mutated(_) => 8 * threads,
        };
        if self.transform.backend().is_some() {
            count = count.min(corpus::DELAY);
        }
        let done = triage.progress.tally.kernels();
        let limit = self.limit.unwrap_or(u64::MAX);
        let places = (done / size..)
            .take(count as usize)
            .map(|index| (index * size).max(done)..((index + 1) * size).min(limit));
        places
            .filter(|places| !places.is_empty())
            .map(|places| self.batch(places, &triage.progress.corpus))
            .collect()
    }

    /// Screens some batches, and records their kernels in order, up to a hang or the end of the time.
    fn round(&self, triage: &mut Triage<'_>) -> Result<(), Error> {
        let batches = self.next_batches(triage);
        let triggers = triage.triggers.len();
        // What comes behind a hang is screened again, once the campaign knows what to avoid.
        let first_hang = AtomicUsize::new(usize::MAX);
        let screen = |(index, batch): (usize, &Batch<'_>)| {
            let is_behind = index > first_hang.load(Ordering::Relaxed);
            let deadline = if is_behind { Deadline(Some(Instant::now())) } else { triage.deadline };
            let outcomes = triage.screen(batch, deadline).all()?;
            if outcomes.iter().any(Outcome::is_hang) {
                first_hang.fetch_min(index, Ordering::Relaxed);
            }
            Ok(outcomes)
        };
        let mut screened =
            batches.par_iter().enumerate().map(screen).collect::<Result<Vec<_>, Error>>()?;
        if triage.progress.tally.kernels() == 0
            && screened.iter().flatten().all(|outcome| matches!(outcome, Outcome::Rejected(_)))
            && let Some(Outcome::Rejected(error)) = screened[0].pop()
        {
            return Err(error.into());
        }
        for (batch, outcomes) in batches.iter().zip(screened) {
            for (kernel, outcome) in batch.kernels.iter().zip(outcomes) {
                if !triage.record(batch, kernel, outcome, triggers)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
