//! Matches a reduced bug against the causes that are known in LLVM, so that nobody files one twice.
//!
//! `known.toml` describes each cause by the pass and by what a reduced input holds. A match is an
//! estimate, and changes no verdict.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Vocabulary;
use crate::{Bug, Symptom};

/// A fault of LLVM that has been seen before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownCause {
    /// A short name.
    pub name: String,
    /// What goes wrong, as a sentence with no full stop.
    pub what: String,
    /// Its issue or pull request in llvm/llvm-project, if one is known.
    pub report: Option<u32>,
}

/// One entry of `known.toml`, which explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    what: String,
    report: Option<u32>,
    passes: Vec<String>,
    #[serde(default)]
    kinds: Vec<String>,
    #[serde(default)]
    has: Vec<String>,
    #[serde(default)]
    lacks: Vec<String>,
    #[serde(default)]
    output: Vec<String>,
}

#[derive(Deserialize)]
struct Table {
    cause: Vec<Entry>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("known.toml")).expect("a valid table of known causes")
});

/// What stays of a pass's name in all its spellings, such as `InstCombinePass` and `instcombine<...>`.
fn stem(pass: &str) -> String {
    let name = pass.split('<').next().unwrap_or(pass).to_lowercase().replace(['-', ' '], "");
    name.trim_start_matches("amdgpu").trim_end_matches("pass").to_owned()
}

/// Whether one of the alternatives in `pattern` is among `words`. One that ends in `*` is a prefix.
fn is_among(pattern: &str, words: &BTreeSet<String>) -> bool {
    pattern.split('|').any(|wanted| match wanted.strip_suffix('*') {
        Some(prefix) => words.iter().any(|word| word.starts_with(prefix)),
        None => words.contains(wanted),
    })
}

impl Bug {
    /// The known cause that it probably has. This tells little until the bug is reduced.
    #[doc(hidden)]
    pub fn known_cause(&self) -> Option<KnownCause> {
        let transform = self.transform().filter(|transform| transform.llvm_tool().is_some())?;
        let (input, passes, output) = match self.symptom() {
            Symptom::Miscompile(_, stage, _) => {
                (&*stage.before, vec![stage.pass.as_deref()?], stage.after.text.clone())
            }
            Symptom::Failure(failure) => {
                (self.input(), vec![failure.pass.as_str(), transform.name()], failure.to_string())
            }
        };
        let mut words = Vocabulary::Particulars.words(&input.module, self.function());
        words.extend(transform.plain_flags(input.input(&self.job.options.target), true)?);
        let fits = |entry: &&Entry| {
            entry
                .passes
                .iter()
                .any(|own| own == "*" || passes.iter().any(|pass| stem(own) == stem(pass)))
                && match &entry.kinds[..] {
                    [] => self.kind() != Self::FAILED,
                    kinds => kinds.iter().any(|kind| kind == self.kind()),
                }
                && entry.has.iter().all(|pattern| is_among(pattern, &words))
                && !entry.lacks.iter().any(|pattern| is_among(pattern, &words))
                && entry
                    .output
                    .iter()
                    .all(|texts| texts.split('|').any(|text| output.contains(text)))
        };
        let Entry { name, what, report, .. } = TABLE.cause.iter().find(fits)?;
        Some(KnownCause { name: name.clone(), what: what.clone(), report: *report })
    }
}

#[cfg(test)]
mod tests {
    use amdsim_check::FindingKind;

    use super::*;

    #[test]
    fn each_entry_has_its_own_name_real_kinds_and_something_to_go_by() {
        let mut names = BTreeSet::new();
        for entry in &TABLE.cause {
            assert!(names.insert(&entry.name), "{}", entry.name);
            let is_kind =
                |kind: &String| kind == Bug::FAILED || kind.parse::<FindingKind>().is_ok();
            assert!(entry.kinds.iter().all(is_kind), "{}", entry.name);
            assert!(entry.kinds.len() + entry.has.len() + entry.output.len() > 0, "{}", entry.name);
        }
    }

    #[test]
    fn a_pass_is_the_same_in_each_spelling() {
        assert_eq!(stem("InstCombinePass"), stem("instcombine<max-iterations=1>"));
        assert_eq!(stem("promote-alloca"), stem("AMDGPU Promote Alloca"));
        assert_ne!(stem("amdgpu-codegenprepare"), stem("amdgpu-late-codegenprepare"));
    }
}
