//! Shrinks a bug's module and launch while `before` stays defined and the finding keeps its kind.
//!
//! Each stage lists edits of the current module. An edit is kept if the result is valid, smaller
//! and still shows the bug, and the stages repeat until none is. Several edits are tried at once,
//! but the first that works wins, so the result does not depend on the number of threads.

mod control;
mod decorations;
mod hang;
mod oracle;
mod sweep;
mod symbols;
mod values;

use std::hash::BuildHasher;
use std::sync::Arc;

use amdsim_ir::{FuncId, Function, Module};
use amdsim_sim::PartialLaunch;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub(crate) use self::hang::impatient;
use self::oracle::{Oracle, Proof};
pub(crate) use self::sweep::keep_reached;
pub(crate) use self::values::around_store;
use crate::{Bug, Change, Error, Source, Symptom};

/// The most runs of the compiler in one reduction.
const MOST_TRIES: usize = 5000;

/// Is shown the smallest input so far, and says whether to go on.
pub(crate) type GoesOn<'a> = &'a (dyn Fn(&Source) -> bool + Sync);

/// A change to a copy of the module that it was listed for.
type Edit = Box<dyn Fn(&mut Module) + Sync>;

/// Lists edits, the boldest first. The function is the one that shows the bug, if any does.
type Stage = fn(&Module, Option<FuncId>) -> Vec<Edit>;

const STAGES: [Stage; 9] = [
    symbols::drop_definitions,
    values::drop_effects,
    control::decide_branches,
    symbols::enter_callee,
    values::replace_results,
    control::merge_blocks,
    symbols::drop_parameters,
    values::simplify_operands,
    decorations::drop_decorations,
];

/// The defined functions, each with its id.
fn definitions(module: &Module) -> impl Iterator<Item = (FuncId, &Function)> {
    module.functions.iter().filter(|(_, function)| !function.is_declaration())
}

/// Edits that `remove` all of `items`, then each half, each quarter and so on.
fn in_chunks<T>(items: &[T], remove: fn(&mut Module, &T)) -> Vec<Edit>
where
    T: Clone + Sync + 'static,
{
    let sizes =
        std::iter::successors(Some(items.len()), |&size| (size > 1).then(|| size.div_ceil(2)));
    let edit = |chunk: &[T]| -> Edit {
        let chunk = chunk.to_vec();
        Box::new(move |module| chunk.iter().for_each(|item| remove(module, item)))
    };
    sizes.flat_map(|size| items.rchunks(size.max(1))).map(edit).collect()
}

/// Instructions and blocks, then characters.
fn size(source: &Source) -> (usize, usize) {
    let parts = |(_, body): (_, &Function)| body.all_insts().count() + body.blocks.keys().count();
    (definitions(&source.module).map(parts).sum(), source.text.len())
}

struct Reducer<'a> {
    oracle: Oracle<'a>,
    current: Arc<Source>,
    proof: Proof,
    /// Whether edits take unused code with them. A few bugs need it.
    sweeps: bool,
    /// The hashes of the modules that did not show the bug.
    failed: FxHashSet<u64>,
    goes_on: GoesOn<'a>,
}

impl Bug {
    /// The same bug in a module that no edit makes smaller. Two given modules cannot be edited
    /// in step, so they only lose what the function does not reach, and given machine code only has
    /// its launch shrunk. Before each try, `goes_on` is
    /// told the number of lines so far; once it says no, that is the result.
    pub fn reduce(&self, goes_on: &(dyn Fn(usize) -> bool + Sync)) -> Result<Self, Error> {
        self.reduce_watched(&|smallest| goes_on(smallest.text.lines().count()))
    }

    /// The same, where `goes_on` is shown the smallest input so far.
    #[doc(hidden)]
    pub fn reduce_watched(
        &self,
        goes_on: &(dyn Fn(&Source) -> bool + Sync),
    ) -> Result<Self, Error> {
        if let Some(hang) = self.reduce_hang(goes_on)? {
            return Ok(hang);
        }
        let mut bug = self.clone();
        bug.drop_needless_flags();
        let mut job = bug.job.clone();
        let mut witness = PartialLaunch::default();
        if let Symptom::Miscompile(checked, _, found) = self.symptom() {
            job.options.functions = vec![checked.function.clone()];
            witness = found.launch.clone().into();
        }
        match &bug.job.change {
            Change::Passes(_) => (job.source, witness) = bug.smallest(goes_on)?,
            Change::Given(after) if after.assembly.is_some() => {}
            Change::Given(after) => {
                let name = job.options.functions.first().map(String::as_str);
                job.source = symbols::only_reached(&job.source, name, "before.ll")?;
                job.change = Change::Given(symbols::only_reached(after, name, "after.ll")?);
            }
            Change::Backend(_) | Change::None | Change::Clang(_) => {}
        }
        // A fresh search shrinks the launch as well.
        job.options.budget = amdsim_check::Budget::default();
        job.options.keep_witness = false;
        let fresh = goes_on(&job.source).then(PartialLaunch::default);
        for launch in fresh.into_iter().chain([witness]) {
            job.options.launch = launch;
            let Some(mut found) = Self::find(job.clone())? else { continue };
            found.setup = bug.setup.clone();
            if found.kind() == self.kind() && !found.is_in_baseline() {
                return Ok(found.with_filing(None));
            }
        }
        Ok(self.clone().with_filing(None))
    }

    /// The smallest input with which its compiler shows it, and a launch of that.
    fn smallest(&self, goes_on: GoesOn<'_>) -> Result<(Arc<Source>, PartialLaunch), Error> {
        let (oracle, proof) = Oracle::new(self)?;
        let current = self.job.source.clone();
        let failed = FxHashSet::default();
        let mut reducer = Reducer { oracle, current, proof, sweeps: true, failed, goes_on };
        reducer.run()?;
        let launch = reducer.proof.launch_of(&reducer.current, reducer.oracle.function());
        // Even if no edit was kept, messages must name the file that is saved.
        Ok((Arc::new(Source::parse("before.ll", reducer.current.text.clone())?), launch))
    }
}

impl Reducer<'_> {
    fn run(&mut self) -> Result<(), Error> {
        let swept = self.candidate(&|_| {});
        self.sweeps = swept.is_none() || self.take_first(swept.into_iter().collect())?.is_some();
        if let Symptom::Miscompile(_, _, witness) = self.oracle.bug.symptom()
            && let Some(store) = &witness.finding.before
            && let Some(slice) = self.candidate(&|module| around_store(module, store))
        {
            self.take_first(vec![slice])?;
        }
        loop {
            let start = size(&self.current);
            STAGES.into_iter().try_for_each(|stage| self.stage(stage))?;
            self.drop_lines()?;
            if size(&self.current) == start {
                return Ok(());
            }
        }
    }

    fn may_try(&self) -> bool {
        self.failed.len() < MOST_TRIES && (self.goes_on)(&self.current)
    }

    fn stage(&mut self, stage: Stage) -> Result<(), Error> {
        let list = |this: &Self| {
            let module = &this.current.module;
            stage(module, this.oracle.function().and_then(|name| module.function_named(name)))
        };
        let mut edits = list(self);
        let mut next = 0;
        while next < edits.len() && self.may_try() {
            let window = &edits[next..edits.len().min(next + rayon::current_num_threads())];
            let made = window.par_iter().enumerate();
            let (places, candidates): (Vec<_>, Vec<_>) =
                made.filter_map(|(at, edit)| Some((at, self.candidate(edit)?))).unzip();
            match self.take_first(candidates)? {
                // What was listed ahead of this edit has failed, and has mostly kept its place.
                Some(winner) => (next, edits) = (next + places[winner], list(self)),
                None => next += window.len(),
            }
        }
        Ok(())
    }

    /// Drops lines that the model keeps although nothing uses them, such as named types.
    fn drop_lines(&mut self) -> Result<(), Error> {
        let is_loose = |line: &str| line.starts_with(['%', '$']) || line.starts_with("source_");
        let text = self.current.text.clone();
        for line in text.lines().rev().filter(|line| is_loose(line)) {
            let rest = self.current.text.replacen(&format!("{line}\n"), "", 1);
            if let Some(smaller) = self.smaller(rest)
                && self.may_try()
            {
                self.take_first(vec![smaller])?;
            }
        }
        Ok(())
    }

    fn candidate(&self, edit: &(dyn Fn(&mut Module) + Sync)) -> Option<Arc<Source>> {
        let mut module = self.current.module.clone();
        edit(&mut module);
        sweep::sweep(&mut module, self.oracle.function(), self.sweeps);
        self.smaller(module.to_string())
    }

    fn smaller(&self, text: String) -> Option<Arc<Source>> {
        if self.failed.contains(&FxBuildHasher.hash_one(&text)) {
            return None;
        }
        let source = Source::read("before.ll", text).ok()?;
        // A job needs a function, even if the compiler fails on any module.
        let has_function = !amdsim_check::checked_functions(&source.module).is_empty();
        (has_function && size(&source) < size(&self.current)).then(|| Arc::new(source))
    }

    /// Goes on from the first of `candidates` that shows the bug, and says which that is.
    fn take_first(&mut self, candidates: Vec<Arc<Source>>) -> Result<Option<usize>, Error> {
        let test = |candidate| self.oracle.test(candidate, &self.proof);
        let proofs: Vec<_> = candidates.par_iter().map(test).collect();
        // The signal that stops a reduction may have ended the compiler, which is no crash.
        if !self.may_try() {
            return Ok(None);
        }
        for (index, (candidate, proof)) in candidates.into_iter().zip(proofs).enumerate() {
            if let Some(proof) = proof? {
                self.current = candidate;
                self.proof = proof;
                return Ok(Some(index));
            }
            self.failed.insert(FxBuildHasher.hash_one(&candidate.text));
        }
        Ok(None)
    }
}
