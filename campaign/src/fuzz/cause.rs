//! Tells bugs apart. A reduced kernel holds only what its bug needs, so two with the same kind of
//! finding and the same unusual constructs probably have one cause. This is an estimate: one cause
//! can show in several ways, and two can look alike.

use std::collections::BTreeSet;

use amdsim_ir::Module;
use amdsim_passes::Failure;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::bug::{HANG, Vocabulary, gist, is_hang};
use crate::{Bug, Depth, Symptom};

/// What a finding is grouped by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// The pass list, pipeline or command of the campaign.
    pub passes: String,
    /// The kind of finding, or `compiler-failed`.
    pub kind: String,
    /// What a failing compiler said, without names and numbers.
    pub gist: String,
    /// The constructs of the kernel that not every kernel has, and the flags that the campaign chose.
    /// A message makes them needless.
    pub constructs: BTreeSet<String>,
    /// Where a miscompile arose.
    #[serde(rename = "stage", default, skip_serializing_if = "is_in_ir")]
    pub depth: Depth,
}

/// Such a cause is written with no stage, as its folder's name depends on what is written.
fn is_in_ir(depth: &Depth) -> bool {
    *depth == Depth::Ir
}

impl Cause {
    /// The cause of a miscompile of `function`, with these flags of the campaign's choice.
    pub(super) fn of_miscompile(
        passes: &str,
        (kind, depth): (&str, Depth),
        (module, function): (&Module, &str),
        flags: &[String],
    ) -> Self {
        let vocabulary =
            if depth == Depth::Machine { Vocabulary::Operations } else { Vocabulary::Unusual };
        let mut constructs = vocabulary.words(module, Some(function));
        constructs.extend(flags.iter().cloned());
        Self {
            passes: passes.to_owned(),
            kind: kind.to_owned(),
            gist: String::new(),
            constructs,
            depth,
        }
    }

    /// The same for a `failure` on `module`.
    pub(super) fn of_failure(
        passes: &str,
        failure: &Failure,
        module: &Module,
        flags: &[String],
    ) -> Self {
        let gist = gist(failure);
        let mut constructs = BTreeSet::new();
        if gist.is_empty() || is_hang(failure) {
            constructs = Vocabulary::Unusual.words(module, None);
            constructs.extend(flags.iter().cloned());
        }
        Self {
            passes: passes.to_owned(),
            kind: Bug::FAILED.to_owned(),
            gist,
            constructs,
            depth: Depth::Ir,
        }
    }

    pub(super) fn of(passes: &str, bug: &Bug) -> Self {
        let module = &bug.input().module;
        match bug.symptom() {
            Symptom::Miscompile(checked, ..) => Self::of_miscompile(
                passes,
                (bug.kind(), checked.depth),
                (module, &checked.function),
                bug.varied_flags(),
            ),
            Symptom::Failure(failure) => {
                Self::of_failure(passes, failure, module, bug.varied_flags())
            }
        }
    }

    pub(super) fn is_hang(&self) -> bool {
        self.gist == HANG
    }

    /// Whether a finding with the cause `other`, not yet reduced, could reduce to this one.
    pub(super) fn explains(&self, other: &Self) -> bool {
        (&self.passes, &self.kind, &self.gist) == (&other.passes, &other.kind, &other.gist)
            && self.depth == other.depth
            && self.constructs.is_subset(&other.constructs)
    }

    /// The name of its folder, which is the same on every machine.
    pub(super) fn name(&self) -> String {
        format!("{}-{}", self.kind, digest(self))
    }
}

/// A short name for a value.
pub(super) fn digest(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("plain data");
    hex::encode(&Sha256::digest(text)[..4])
}
