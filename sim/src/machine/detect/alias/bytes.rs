//! An exact set of an object's bytes, with one bit for each.

use std::ops::Range;

/// Some bytes of one object.
#[derive(Clone, Debug, Default)]
pub(super) struct ByteSet(Vec<u64>);

/// The words that hold the bits of `run`, each with those bits.
fn words(run: &Range<u64>) -> impl Iterator<Item = (usize, u64)> + use<> {
    let Range { start, end } = *run;
    (start / 64..end.div_ceil(64)).map(move |word| {
        let below_start = start.saturating_sub(64 * word);
        let past_end = (64 * word + 64).saturating_sub(end);
        (word as usize, u64::MAX << below_start & u64::MAX >> past_end)
    })
}

impl ByteSet {
    pub(super) fn insert(&mut self, runs: &[Range<u64>]) {
        for (word, bits) in runs.iter().flat_map(words) {
            if word >= self.0.len() {
                self.grow(2 * word + 8);
            }
            self.0[word] |= bits;
        }
    }

    /// Pages that are never written cost nothing, which `resize` would spoil.
    #[cold]
    fn grow(&mut self, len: usize) {
        let old = std::mem::replace(&mut self.0, vec![0; len]);
        self.0[..old.len()].copy_from_slice(&old);
    }

    /// Whether it has any byte of `runs`.
    pub(super) fn meets(&self, runs: &[Range<u64>]) -> bool {
        let has_any = |(word, bits)| self.0.get(word).is_some_and(|own: &u64| own & bits != 0);
        runs.iter().flat_map(words).any(has_any)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::detect::interval::overlap;

    #[test]
    fn runs_meet_only_if_they_overlap() {
        let ends = [0, 1, 62, 63, 64, 65, 127, 128, 129, 2000];
        let runs = || ends.into_iter().flat_map(|start| ends.map(|end| start..end));
        for inserted in runs().filter(|run| !run.is_empty()) {
            let mut set = ByteSet::default();
            set.insert(std::slice::from_ref(&inserted));
            for asked in runs().filter(|run| !run.is_empty()) {
                let meets = set.meets(std::slice::from_ref(&asked));
                assert_eq!(meets, overlap(&inserted, &asked), "{inserted:?} and {asked:?}");
            }
        }
    }
}
