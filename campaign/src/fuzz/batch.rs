//! Which kernels a campaign tries at each place in its order, and how they are compiled.
//!
//! Both follow from the place and from the [`Corpus`], so a campaign can go on anywhere.

use std::ops::Range;
use std::sync::Arc;

use amdsim_gcn::Processor;
use amdsim_ir::Module;
use amdsim_passes::{Llc, Transform};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::corpus::Corpus;
use super::{Campaign, Kernels};
use crate::bug::Setup;
use crate::{Change, Error, Job, Mutation, Source};

/// The kernels in one run of a real compiler, which takes as long to start as to do this many.
const BATCH: u64 = 64;

/// The most changes that a seed makes to one of the user's modules.
const MOST_MUTATIONS: u64 = 3;

/// The levels that a campaign gives llc, each as often as it is listed. Its default is -O2.
const LEVELS: [Option<&str>; 8] =
    [None, None, None, None, Some("-O3"), Some("-O1"), Some("-O0"), Some("-O0")];

/// One batch in so many goes through GlobalISel.
const GLOBAL_ISEL_ODDS: u32 = 4;

/// The level and selector that `seed` chooses for `llc`, as far as its own flags leave them open.
#[doc(hidden)]
pub fn varied_flags(llc: &Llc, seed: u64) -> Vec<String> {
    let random = &mut Random::seed_from_u64(seed);
    let level = LEVELS.choose(random).copied().flatten();
    let selector = random.random_ratio(1, GLOBAL_ISEL_ODDS).then_some("-global-isel");
    level.into_iter().chain(selector).filter(|flag| !llc.sets(flag)).map(str::to_owned).collect()
}

/// One kernel of a campaign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Kernel {
    /// How many of the shard's kernels come before it.
    pub place: u64,
    /// The seeds of the kernels that it is a variant of, and then its own.
    lineage: Vec<u64>,
}

impl Kernel {
    pub fn seed(&self) -> u64 {
        *self.lineage.last().expect("its own seed")
    }
}

/// Kernels that are compiled in the same way.
pub(super) struct Batch<'a> {
    pub campaign: &'a Campaign,
    pub kernels: Vec<Kernel>,
    /// The processor of generated kernels, where a module can have only one.
    processor: Option<&'static Processor>,
    /// The flags that the campaign has chosen.
    pub flags: Vec<String>,
    /// The campaign's compiler, with those flags.
    pub transform: Arc<Transform>,
}

impl Campaign {
    /// How many places a batch has. Only generated kernels come several to a module.
    pub(super) fn batch_size(&self) -> u64 {
        if matches!(self.kernels, Kernels::Generated(_)) && !self.transform.is_built_in() {
            BATCH
        } else {
            1
        }
    }

    fn seed_at(&self, place: u64) -> u64 {
        let (index, count) = self.shard.position();
        place.wrapping_mul(count).wrapping_add(index).wrapping_add(self.first_seed)
    }

    /// The kernels at `places`, which lie in one batch.
    pub(super) fn batch(&self, places: Range<u64>, corpus: &Corpus) -> Batch<'_> {
        let size = self.batch_size();
        let first_seed = self.seed_at(places.start / size * size);
        let kernel = |place| {
            let ancestors = std::iter::successors(Some(place), |&place| {
                corpus.parent(place, self.seed_at(place), size)
            });
            let mut lineage: Vec<_> = ancestors.map(|place| self.seed_at(place)).collect();
            lineage.reverse();
            Kernel { place, lineage }
        };
        let mut batch = Batch {
            campaign: self,
            kernels: places.map(kernel).collect(),
            processor: None,
            flags: Vec::new(),
            transform: self.transform.clone(),
        };
        if let Some(llc) = self.transform.backend() {
            batch.flags = varied_flags(llc, first_seed);
            batch.transform = Arc::new(self.transform.with_flags(&batch.flags));
            if let Kernels::Generated(generator) = &self.kernels {
                let module = generator.module([first_seed]);
                let name =
                    module.functions.iter().find_map(|(_, it)| it.attributes.string("target-cpu"));
                batch.processor = name.and_then(|name| Processor::named(name).ok());
            }
        }
        batch
    }
}

impl Batch<'_> {
    /// The module of some of its `kernels`.
    pub fn module(&self, kernels: &[Kernel]) -> Module {
        match &self.campaign.kernels {
            Kernels::Generated(generator) => {
                let generator =
                    self.processor.map_or(*generator, |own| generator.with_processor(own));
                generator.module_of_lineages(kernels.iter().map(|kernel| &kernel.lineage))
            }
            Kernels::Mutated(sources) => mutated(sources, &kernels[0].lineage),
        }
    }

    /// The module of one kernel.
    pub fn module_of(&self, kernel: &Kernel) -> Module {
        self.module(std::slice::from_ref(kernel))
    }

    /// The same, as it is given to a compiler.
    pub fn source(&self, kernels: &[Kernel]) -> Result<Arc<Source>, Error> {
        Source::parse("before.ll", format!("{:#}", self.module(kernels))).map(Arc::new)
    }

    /// The job that checks `kernels` in full.
    pub fn job(&self, kernels: &[Kernel]) -> Result<Job, Error> {
        let mut job = Job::new(self.source(kernels)?, Change::Passes(self.transform.clone()));
        job.options = self.campaign.options.clone();
        Ok(job)
    }

    /// What its bugs must know of it.
    pub fn setup(&self) -> Setup {
        let varied =
            (!self.flags.is_empty()).then(|| (self.flags.clone(), self.campaign.transform.clone()));
        Setup { varied, baseline: self.campaign.baseline.clone() }
    }

    /// The campaign's baseline, with its flags.
    pub fn baseline(&self) -> Option<Transform> {
        self.campaign.baseline.as_ref().map(|baseline| baseline.with_flags(&self.flags))
    }
}

/// The first seed picks one of `sources` and changes it a few times, and each further one once more.
fn mutated(sources: &[Arc<Source>], lineage: &[u64]) -> Module {
    let first = lineage[0];
    let count = sources.len() as u64;
    let own = (0..=first / count % MOST_MUTATIONS)
        .map(|round| first.wrapping_mul(MOST_MUTATIONS).wrapping_add(round));
    let mutate = |module: Module, seed: u64| {
        Mutation::of(&module, seed).map_or(module, |mutation| mutation.module)
    };
    own.chain(lineage[1..].iter().copied())
        .fold(sources[(first % count) as usize].module.clone(), mutate)
}
