//! Steers a campaign towards machine code that it has not seen.
//!
//! A kernel is kept if its code is right and has a new form: a mnemonic, or a mnemonic with a
//! modifier. A share of the later kernels are variants of those.

use std::collections::BTreeSet;

use amdsim_asm::model::Function;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde::{Deserialize, Serialize};

/// A kernel only gets variants after so many batches. No more are screened at once, so the number of
/// threads changes no kernel.
pub(super) const DELAY: u64 = 16;

/// One kernel in so many is a variant.
const VARIANT_ODDS: u32 = 3;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Corpus {
    /// The forms seen so far.
    pub forms: BTreeSet<String>,
    /// The places of the kernels that brought them, in rising order.
    places: Vec<u64>,
}

impl Corpus {
    /// The forms in `function` that it does not have.
    pub fn new_forms(&self, function: &Function) -> Vec<String> {
        let mut forms = Vec::new();
        let mut form = String::new();
        for instruction in
            function.instructions.iter().flat_map(|it| [Some(it), it.dual.as_deref()]).flatten()
        {
            let on_operands = instruction
                .operands
                .iter()
                .flat_map(|it| [(it.neg, "neg"), (it.abs, "abs"), (it.sext, "sext")]);
            let on_operands = on_operands.filter_map(|(is_set, name)| is_set.then_some(name));
            let modifiers =
                instruction.modifiers.iter().map(|it| it.name.as_str()).chain(on_operands);
            for modifier in [None].into_iter().chain(modifiers.map(Some)) {
                form.clone_from(&instruction.mnemonic);
                form.extend(modifier.into_iter().flat_map(|name| [" ", name]));
                if !self.forms.contains(&form) {
                    forms.push(form.clone());
                }
            }
        }
        forms
    }

    /// Keeps the kernel at `place` if one of its `forms` is new. Places must come in order.
    pub fn offer(&mut self, place: u64, forms: Vec<String>) {
        let known = self.forms.len();
        self.forms.extend(forms);
        if self.forms.len() > known {
            self.places.push(place);
        }
    }

    /// The place of the kernel of which the one at `place`, with `seed`, is a variant, if it is one.
    pub fn parent(&self, place: u64, seed: u64, batch_size: u64) -> Option<u64> {
        let ripe =
            self.places.partition_point(|kept| kept / batch_size + DELAY <= place / batch_size);
        if ripe == 0 {
            return None;
        }
        // The generator starts from the seed itself.
        let mut random = Random::seed_from_u64(!seed);
        // Forms that came late are the rare ones.
        let index = random.random_range(0..ripe).max(random.random_range(0..ripe));
        random.random_ratio(1, VARIANT_ODDS).then(|| self.places[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_kernels_with_new_forms_get_variants_and_only_after_the_delay() {
        let mut corpus = Corpus::default();
        for (place, form) in [(3, "v_add_u32"), (5, "v_add_u32"), (9, "v_add_u32 clamp")] {
            corpus.offer(place, vec![form.to_owned()]);
        }
        let parents = |place| {
            (0..100).filter_map(|seed| corpus.parent(place, seed, 8)).collect::<BTreeSet<_>>()
        };
        assert_eq!(parents(8 * DELAY - 1), [].into());
        assert_eq!(parents(8 * DELAY), [3].into());
        assert_eq!(parents(8 * DELAY + 8), [3, 9].into());
    }
}
