//! The counts of a campaign.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How many kernels had each verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tally {
    /// No difference on the launches tried.
    pub equivalent: u64,
    /// The transformation left it alone.
    pub unchanged: u64,
    /// It was miscompiled.
    pub miscompile: u64,
    /// The compiler failed on it.
    pub compiler_failed: u64,
    /// It was miscompiled or the compiler failed on it, and the baseline did the same.
    pub in_baseline: u64,
    /// The rest, by reason.
    pub inconclusive: BTreeMap<String, u64>,
    /// Of all those, the kernels whose machine code was found right or wrong.
    pub judged_in_machine_code: u64,
}

impl Tally {
    /// All kernels.
    pub fn kernels(&self) -> u64 {
        self.judged() + self.inconclusive.values().sum::<u64>()
    }

    /// The kernels that are not inconclusive.
    pub fn judged(&self) -> u64 {
        self.equivalent + self.unchanged + self.miscompile + self.compiler_failed + self.in_baseline
    }

    pub(super) fn add_inconclusive(&mut self, reason: &str) {
        *self.inconclusive.entry(reason.to_owned()).or_default() += 1;
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.equivalent += other.equivalent;
        self.unchanged += other.unchanged;
        self.miscompile += other.miscompile;
        self.compiler_failed += other.compiler_failed;
        self.in_baseline += other.in_baseline;
        self.judged_in_machine_code += other.judged_in_machine_code;
        for (reason, count) in other.inconclusive {
            *self.inconclusive.entry(reason).or_default() += count;
        }
    }
}
