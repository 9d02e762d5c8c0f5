//! Traces the undef in outputs, and in faults, back to where it was read.
//!
//! A run in which every read initialises its undef lists the reads at which undef starts. An output
//! counts if it is defined in that run, but not in one where only the harmless reads do so. Halving
//! the list then finds a read on which it depends.

use std::fmt;

use amdsim_sim::{
    Actor, ElementType, Ending, Fault, FaultKind, Initialise, Outcome, Place, Shade, UndefRead,
    UndefSource,
};

use super::{Inspector, memory_of};
use crate::Location;

/// The most places that are traced, since each takes more runs.
const MAX_PLACES: usize = 4;
/// The size of an element where nothing tells it.
const USUAL_WIDTH: usize = 4;

/// Where an uninitialised value enters a computation. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UninitialisedRead {
    /// The load or copy, or the instruction that uses a literal `undef`, with the first work-item
    /// that met an uninitialised value there.
    pub at: Location,
    /// What was read: `private memory`, `LDS (@tile)`. A literal `undef` has nothing.
    pub memory: Option<String>,
}

impl fmt::Display for UninitialisedRead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.memory {
            Some(memory) => write!(f, "a read of {memory} that nothing has written"),
            None => f.write_str("an `undef`, which stands for a variable that was never set"),
        }
    }
}

/// A buffer or a variable in which a launch leaves what comes from an uninitialised value. It prints as
/// a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UninitialisedOutput {
    /// The buffer or the variable.
    pub place: Place,
    /// The first such element: `out[0]`.
    pub element: String,
    /// How many such elements the place has.
    pub count: usize,
    /// A read on which that element depends.
    pub read: UninitialisedRead,
    /// The last store to that element.
    pub store: Option<Location>,
}

impl fmt::Display for UninitialisedOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is uninitialised: it comes from {}", self.element, self.read)
    }
}

/// The reads at which undef starts.
struct Origins {
    /// The run in which all of them initialise it.
    initialised: Outcome,
    harmless: Vec<UndefSource>,
    suspects: Vec<UndefRead>,
}

impl Inspector<'_> {
    /// The outputs that come from uninitialised values. It runs nothing unless one has undef.
    pub(crate) fn uninitialised_outputs(&self) -> Vec<UninitialisedOutput> {
        let outcome = self.outcome;
        let buffers = (0..outcome.buffers.len()).map(Place::Buffer);
        let is_shared = |name: &str| self.side.ir().is_some_and(|ir| ir.shares(name));
        let variables = outcome
            .variables
            .iter()
            .filter(|variable| is_shared(&variable.name) && variable.last != variable.initial);
        let places: Vec<_> = buffers
            .chain(variables.map(|variable| Place::Variable(variable.name.clone())))
            .filter(|place| {
                memory_of(outcome, place).is_some_and(|it| it.undef_bytes().next().is_some())
            })
            .collect();
        // A race makes undef too, and is the better explanation.
        if places.is_empty() || !outcome.races.is_empty() {
            return Vec::new();
        }
        let Some(origins) = self.origins() else { return Vec::new() };
        let without_padding = match &origins.harmless[..] {
            [] => None,
            harmless => self.initialising(harmless.to_vec()),
        };
        let baseline = without_padding.as_ref().unwrap_or(outcome);
        let outputs = places.into_iter().filter_map(|place| self.output(place, baseline, &origins));
        outputs.take(MAX_PLACES).collect()
    }

    /// The read whose undef causes `fault`, which has ended the run.
    pub(crate) fn uninitialised_cause(&self, fault: &Fault) -> Option<UninitialisedRead> {
        let is_of_undef = matches!(fault.kind, FaultKind::UndefUse | FaultKind::FalseNoundef);
        if !is_of_undef || fault.related.is_some() || !self.outcome.races.is_empty() {
            return None;
        }
        let is_cured = |run: &Outcome| !matches!(&run.ending, Ending::Fault(again) if again.actor == fault.actor);
        let origins = self.origins().filter(|origins| is_cured(&origins.initialised))?;
        self.culprit(&origins, is_cured)
    }

    /// Nothing if all reads of undef are harmless.
    fn origins(&self) -> Option<Origins> {
        self.side.ir()?;
        let initialised = self.rerun(|options| options.initialise = Initialise::Everything)?;
        let reads = initialised.undef_reads.iter().cloned();
        let (harmless, suspects): (Vec<_>, Vec<_>) =
            reads.partition(|read| read.source.is_harmless);
        let harmless = harmless.into_iter().map(|read| read.source).collect();
        (!suspects.is_empty()).then_some(Origins { initialised, harmless, suspects })
    }

    fn initialising(&self, sources: Vec<UndefSource>) -> Option<Outcome> {
        self.rerun(|options| options.initialise = Initialise::Only(sources))
    }

    fn output(
        &self,
        place: Place,
        baseline: &Outcome,
        origins: &Origins,
    ) -> Option<UninitialisedOutput> {
        let is_defined = |run: &Outcome, offset| {
            memory_of(run, &place).is_some_and(|it| !matches!(it.shade(offset), Shade::Undef(_)))
        };
        let undef = memory_of(baseline, &place)?.undef_bytes();
        let mut offsets =
            undef.filter(|&offset| is_defined(&origins.initialised, offset)).peekable();
        let first = *offsets.peek()?;
        let read = self.culprit(origins, |run| is_defined(run, first))?;
        let store = self.last_store(&place, first);

        let stored = || self.side.ir()?.stored_bytes(store?.site);
        let width = self
            .naming
            .element_type(&place)
            .map(ElementType::bytes)
            .or_else(stored)
            .unwrap_or(USUAL_WIDTH);
        let mut last = None;
        Some(UninitialisedOutput {
            element: self.naming.element(self.launch, &place, first, width),
            count: offsets
                .filter(|offset| last.replace(offset / width) != Some(offset / width))
                .count(),
            read,
            store: store.map(|actor| self.side.locate_actor(actor)),
            place: place.clone(),
        })
    }

    /// The last of the fewest first suspects that must initialise their undef for `is_cured` to hold.
    fn culprit(
        &self,
        origins: &Origins,
        is_cured: impl Fn(&Outcome) -> bool,
    ) -> Option<UninitialisedRead> {
        let Origins { harmless, suspects, .. } = origins;
        let counts: Vec<_> = (1..suspects.len()).collect();
        let index = counts.partition_point(|&count| {
            let chosen = suspects[..count].iter().map(|read| read.source);
            let run = self.initialising(chosen.chain(harmless.iter().copied()).collect());
            !run.is_some_and(|run| is_cured(&run))
        });
        let UndefRead { source, item, memory } = suspects.get(index)?.clone();
        Some(UninitialisedRead {
            at: self.side.locate_actor(Actor { site: source.site, item }),
            memory,
        })
    }
}
