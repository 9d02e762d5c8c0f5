//! Keeps a campaign away from the kernels on which its compiler is known to fail.
//!
//! A crash costs the work on a whole batch, and a hang a time limit. So a kernel that has all that a
//! reduced failure has is left out.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::batch::{Batch, Kernel};
use super::corpus::Corpus;
use crate::bug::Vocabulary;
use crate::{Bug, Presence};

/// How many of a campaign's kernels tell how much a trigger would leave out.
const SAMPLE: u64 = 128;

/// The most of them that the trigger of a crash, and of a hang, may leave out. One that fits more has
/// probably missed what matters.
const MOST_FOR_A_CRASH: usize = 12;
const MOST_FOR_A_HANG: usize = 96;

/// How often a crash must come again.
const REPEATS: u32 = 2;

/// What makes a compiler fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trigger {
    /// The pass list, pipeline or command.
    pub passes: String,
    /// The constructs of the kernel.
    words: BTreeSet<String>,
    /// The flags of the campaign's choice.
    flags: Vec<String>,
}

impl Trigger {
    /// The trigger of the reduced `failure`, unless it fits too many of the kernels of `campaign`.
    pub fn of(failure: &Bug, campaign: &Campaign) -> Option<Self> {
        let transform = failure.transform()?;
        let (vocabulary, most) = if failure.is_hang() {
            (Vocabulary::Operations, MOST_FOR_A_HANG)
        } else {
            (Vocabulary::Particulars, MOST_FOR_A_CRASH)
        };
        // A compiler that crashes at random has no trigger.
        let repeats = |_| failure.trial().run(transform, &failure.job.source) == Presence::Present;
        if !failure.is_hang() && !(0..REPEATS).all(repeats) {
            return None;
        }
        let words = vocabulary.words(&failure.input().module, None);
        let fits = |&place: &u64| {
            let batch = campaign.batch(place..place + 1, &Corpus::default());
            words.is_subset(&words_of(&batch, &batch.kernels[0]))
        };
        let is_narrow = !words.is_empty() && (0..SAMPLE).filter(fits).count() <= most;
        let passes = campaign.transform.name().to_owned();
        is_narrow.then(|| Self { passes, words, flags: failure.varied_flags().to_vec() })
    }
}

fn words_of(batch: &Batch<'_>, kernel: &Kernel) -> BTreeSet<String> {
    Vocabulary::Particulars.words(&batch.module_of(kernel), None)
}

/// Whether `kernel` has one of `triggers`.
pub(super) fn is_avoided(triggers: &[Trigger], batch: &Batch<'_>, kernel: &Kernel) -> bool {
    let words = std::cell::LazyCell::new(|| words_of(batch, kernel));
    triggers.iter().any(|it| {
        it.flags.iter().all(|flag| batch.flags.contains(flag)) && it.words.is_subset(&words)
    })
}
