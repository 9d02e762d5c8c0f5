//! Follows each function through the steps of a change, up to the first that breaks it.

mod ir_passes;
mod machine;
mod pipeline;

use std::sync::Arc;

use amdsim_check::{CheckOptions, EntryPoints, Evidence, FunctionResult, Reason, Verdict};
use amdsim_passes::{Error as PassError, Remark, Step, Transform};
use amdsim_sim::{Launch, PartialLaunch};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::baseline::Baseline;
use super::{Answer, Checked, Depth, Job, OnStep, Stage, Witness};
use crate::backend::Emitted;
use crate::{Error, Source};

/// A step of a pipeline gets the budget divided by this.
const STEP_SHARE: u32 = 16;

/// The note on a function that needs no run.
const AS_IN_BASELINE: &str = "the baseline makes the same of it, so it was not run";

/// One function on its way through the steps.
pub(super) struct Track {
    pub checked: Checked,
    /// The last module, or the machine code, that it was checked in.
    pub last: Arc<Source>,
    /// A launch that suits counting.
    pub counted: Option<Launch>,
    /// Whether later steps still concern it: it is neither broken nor gone.
    open: bool,
}

pub(super) struct Chain<'a> {
    job: &'a Job,
    tracks: Vec<Track>,
    index: FxHashMap<String, usize>,
    /// The module that the first step starts from: the input, as the compiler reads it.
    start: Arc<Source>,
    /// The pass of each step that was checked.
    pub passes: Vec<Option<String>>,
    /// Functions that come out of this the same are not run.
    pub same_as: Option<&'a Baseline<'a>>,
    /// The machine code at its end, if llc has emitted any.
    emitted: Option<Emitted>,
}

/// What is left of a [`Chain`] once it has been followed.
pub(super) struct Ends {
    pub tracks: Vec<Track>,
    pub start: Arc<Source>,
    pub passes: Vec<Option<String>>,
    pub emitted: Option<Emitted>,
}

impl<'a> Chain<'a> {
    pub fn new(job: &'a Job) -> Result<Self, Error> {
        let mut tracks = Vec::new();
        let mut index = FxHashMap::default();
        for id in job.functions()? {
            let function = job.source.module.functions[id].name().to_owned();
            if index.contains_key(&function) {
                continue;
            }
            index.insert(function.clone(), tracks.len());
            let checked = Checked {
                function,
                target: job.source.target(id, &job.options.target)?,
                answer: Answer::Unchanged,
                depth: Depth::Ir,
                in_baseline: None,
                compiled: [None, None],
                evidence: Evidence::default(),
                changed_by: Vec::new(),
                undecided: Vec::new(),
                notes: Vec::new(),
                warnings: Vec::new(),
                before: None,
                after: None,
                workload: None,
                diff: None,
                own_faults: None,
                has_launch_file: false,
                lines: Vec::new(),
            };
            tracks.push(Track { checked, last: job.source.clone(), counted: None, open: true });
        }
        Ok(Self {
            job,
            tracks,
            index,
            start: job.source.clone(),
            passes: Vec::new(),
            same_as: None,
            emitted: None,
        })
    }

    /// The functions that get a verdict.
    pub fn names(&self) -> Vec<String> {
        self.options(|_| true).functions
    }

    fn start_from(&mut self, as_read: Option<Step>) {
        if let Some(step) = as_read {
            let name = format!("<{} as the compiler reads it>", self.job.source.name);
            self.start = Arc::new(Source { name, ..Source::after(step) });
            self.tracks
                .iter_mut()
                .filter(|track| track.open)
                .for_each(|track| track.last = self.start.clone());
        }
    }

    /// Ends the way of the functions that are the same in `last` as in the baseline's output.
    fn skip_as_in_baseline(&mut self, last: &Arc<Source>) {
        let Some(baseline) = self.same_as else { return };
        let mut same = self.names();
        match (&last.assembly, baseline.code().and_then(|code| code.assembly.as_ref())) {
            (Some(new), Some(old)) => same.retain(|name| new.has_same_code(old, name)),
            (Some(_), None) => return,
            (None, _) => {
                same = baseline
                    .module()
                    .map(|old| amdsim_check::unchanged(&old.module, &last.module, &same))
                    .unwrap_or_default()
            }
        }
        for name in same {
            let track = &mut self.tracks[self.index[&name]];
            (track.open, track.last) = (false, last.clone());
            track.checked.depth = if last.assembly.is_some() { Depth::Machine } else { Depth::Ir };
            track.checked.notes.push(AS_IN_BASELINE.to_owned());
        }
    }

    pub fn follow_given(&mut self, after: &Arc<Source>) {
        self.passes.push(None);
        let before = self.start.clone();
        let after = after.clone();
        let stage = Stage { pass: None, number: Some(1), before, after };
        let mut options = self.options(|_| true);
        options.always_run = true;
        self.record(&stage, check(&stage, &options));
    }

    /// Checks each step of a list of passes, and then its ends where a step could not be decided alone.
    pub fn follow_list(
        &mut self,
        transform: &Transform,
        remarks: &mut Vec<Remark>,
        on_step: OnStep<'_>,
    ) -> Result<(), PassError> {
        if self.same_as.is_some()
            && let Ok(last) = transform.apply(self.job.source.input(&self.job.options.target))
        {
            self.skip_as_in_baseline(&Arc::new(Source::after(last)));
        }
        let after = self.follow(transform, remarks, on_step)?;
        let is_undecided = |track: &Track| {
            track.open && !track.checked.undecided.is_empty() && self.passes.len() > 1
        };
        let whole = Stage {
            pass: Some(transform.name().to_owned()),
            number: None,
            before: self.start.clone(),
            after,
        };
        let mut decided = Vec::new();
        for result in check(&whole, &self.options(is_undecided)) {
            let at = self.index[&result.function];
            match result.verdict {
                Verdict::Inconclusive(_) => {}
                Verdict::Miscompile(_) => match self.trace(transform, &result) {
                    Some((stage, result, changed_by)) => {
                        self.tracks[at].checked.changed_by = changed_by;
                        self.record(&stage, vec![result]);
                    }
                    None => decided.push(result),
                },
                Verdict::Unchanged | Verdict::Equivalent => {
                    self.tracks[at].checked.answer = Answer::Unchanged;
                    add(&mut self.tracks[at].checked.evidence, result.evidence);
                    self.tracks[at].checked.evidence.exhausted_bits =
                        result.evidence.exhausted_bits;
                    decided.push(result);
                }
            }
        }
        self.record(&whole, decided);
        Ok(())
    }

    /// Checks each step, and returns the last module.
    fn follow(
        &mut self,
        transform: &Transform,
        remarks: &mut Vec<Remark>,
        on_step: OnStep<'_>,
    ) -> Result<Arc<Source>, PassError> {
        let source = &self.job.source;
        let input = source.input(&self.job.options.target);
        let mut steps = transform.steps(input);
        let (as_read, first) = rayon::join(|| transform.as_read(input), || steps.next());
        self.start_from(as_read?);

        let mut steps = first.into_iter().chain(steps);
        let mut current = self.start.clone();
        let mut ending = Ok(());
        // Steps are checked a batch at a time. What a function gets from one step does not
        // depend on the other functions or steps, so the batch's size changes no result.
        while ending.is_ok() && self.tracks.iter().any(|track| track.open) {
            let mut batch = Vec::new();
            for step in steps.by_ref().take(rayon::current_num_threads()) {
                let Ok(mut step) = step.map_err(|error| ending = Err(error)) else { break };
                let pass = Some(step.pass.clone());
                let said = std::mem::take(&mut step.remarks);
                let after = Arc::new(Source::after(step));
                let before = std::mem::replace(&mut current, after.clone());
                let number = Some(self.passes.len() + batch.len() + 1);
                batch.push((Stage { pass, number, before, after }, said));
            }
            if batch.is_empty() {
                break;
            }
            let mut options = self.options(|track| track.open);
            if transform.is_pipeline() {
                options.budget.launches = options.budget.launches.div_ceil(STEP_SHARE);
                options.budget.steps /= u64::from(STEP_SHARE);
                options.exhaustive = false;
            }
            let run = |(stage, _): &(Stage, _)| {
                on_step(stage.pass.as_deref().unwrap_or_default());
                check(stage, &options)
            };
            let results: Vec<_> = batch.par_iter().map(run).collect();
            for ((stage, said), results) in batch.into_iter().zip(results) {
                if self.tracks.iter().any(|track| track.open) {
                    self.passes.push(stage.pass.clone());
                    // A tool repeats its warnings at every step.
                    let is_new = |new: &Remark| new.function.is_some() || !remarks.contains(new);
                    let fresh: Vec<_> = said.into_iter().filter(is_new).collect();
                    remarks.extend(fresh);
                    self.record(&stage, results);
                }
            }
        }
        // A failure after every function has its verdict concerns none of them.
        if self.tracks.iter().any(|track| track.open) {
            ending.map(|()| current)
        } else {
            Ok(current)
        }
    }

    pub fn finish(mut self, failed: bool) -> Ends {
        for track in self.tracks.iter_mut().filter(|track| failed && track.open) {
            track.checked.answer = Answer::CompilerFailed;
        }
        Ends { tracks: self.tracks, start: self.start, passes: self.passes, emitted: self.emitted }
    }

    /// The job's options, for just the functions that are `wanted`.
    fn options(&self, wanted: impl Fn(&Track) -> bool) -> CheckOptions {
        let mut options = self.job.options.clone();
        // Costs are measured once, at the ends of the chain.
        options.skip_footprints = true;
        let tracks = self.tracks.iter().filter(|track| wanted(track));
        options.functions = tracks.map(|track| track.checked.function.clone()).collect();
        options
    }

    /// A call may cost as much as the module is long, so the results of a stage should come together.
    fn record(&mut self, stage: &Stage, mut results: Vec<FunctionResult>) {
        results.retain(|result| self.tracks[self.index[&result.function]].open);
        let own = Stage { before: self.job.source.clone(), ..stage.clone() };
        let mut verdicts = self.in_own_words(stage, &own, &results);
        let mut as_written = Vec::new();
        let mut as_read = Vec::new();
        for mut result in results {
            match verdicts.remove(&result.function) {
                Some(verdict) if kind(&verdict) == kind(&result.verdict) => {
                    result.verdict = verdict;
                    result.warnings = Vec::new();
                    as_written.push(result);
                }
                _ => as_read.push(result),
            }
        }
        self.add_to_tracks(&own, as_written);
        self.add_to_tracks(stage, as_read);
    }

    fn add_to_tracks(&mut self, stage: &Stage, results: Vec<FunctionResult>) {
        let before = &stage.before;
        let broken = results.iter().filter(|it| matches!(it.verdict, Verdict::Miscompile(_)));
        let broken = broken.filter_map(|it| before.module.function_named(&it.function));
        let entry_points = EntryPoints::new(&before.module, broken);
        for result in results {
            let track = &mut self.tracks[self.index[&result.function]];
            let checked = &mut track.checked;
            if stage.after.assembly.is_some() {
                checked.depth = Depth::Machine;
                let source = checked.target.source;
                checked.target = result.target.unwrap_or(checked.target);
                // A compiler was told its processor by whatever named that of the IR.
                if stage.pass.is_some() {
                    checked.target.source = source;
                }
            }
            track.last = stage.after.clone();
            track.counted = track.counted.take().or(result.traffic.map(|traffic| traffic.launch));
            for note in result.notes {
                if !checked.notes.contains(&note) {
                    checked.notes.push(note);
                }
            }
            for finding in result.warnings {
                let mut known = checked.warnings.iter().map(|(_, old)| (old.kind, &old.message));
                if !known.any(|old| old == (finding.kind, &finding.message)) {
                    checked.warnings.push((stage.clone(), finding));
                }
            }
            if result.verdict != Verdict::Unchanged && stage.number.is_some() {
                checked.changed_by.extend(stage.pass.clone());
                add(&mut checked.evidence, result.evidence);
            }
            match (result.verdict, &checked.answer) {
                (Verdict::Miscompile(found), _) => {
                    let witness =
                        Witness::new(*found, checked, before, &entry_points, &self.job.options);
                    checked.answer = Answer::Miscompile(stage.clone(), Box::new(witness));
                    track.open = false;
                }
                (Verdict::Inconclusive(reason), so_far) => {
                    track.open = *reason != Reason::FunctionMissing;
                    checked.undecided.extend(stage.pass.clone());
                    if !matches!(so_far, Answer::Inconclusive(..)) {
                        checked.answer = Answer::Inconclusive(stage.clone(), reason);
                    }
                }
                (Verdict::Equivalent, Answer::Unchanged) => checked.answer = Answer::Equivalent,
                _ => {}
            }
        }
    }

    /// The first step is checked against the input as the compiler reads it, so that upgrades do
    /// not count as changes. This gives the verdicts of `own`, which starts from the user's text,
    /// for those `results` that name lines. Its lines are the ones that the user can look up.
    fn in_own_words(
        &self,
        stage: &Stage,
        own: &Stage,
        results: &[FunctionResult],
    ) -> FxHashMap<String, Verdict> {
        if !Arc::ptr_eq(&stage.before, &self.start) || Arc::ptr_eq(&self.start, &own.before) {
            return FxHashMap::default();
        }
        let mut options = self.options(|_| false);
        for FunctionResult { function, verdict, .. } in results {
            match verdict {
                Verdict::Miscompile(found) => {
                    let witness = PartialLaunch::from(found.witness.clone());
                    options.launches.insert(function.clone(), witness);
                }
                Verdict::Inconclusive(reason) if reason.location().is_some() => {}
                _ => continue,
            }
            options.functions.push(function.clone());
        }
        check(own, &options).into_iter().map(|it| (it.function, it.verdict)).collect()
    }
}

/// The results of the functions that `options` names, if it names any.
fn check(stage: &Stage, options: &CheckOptions) -> Vec<FunctionResult> {
    if options.functions.is_empty() {
        return Vec::new();
    }
    stage.after.check_against(&stage.before.module, options)
}

fn kind(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Miscompile(found) => found.finding.kind.name(),
        Verdict::Inconclusive(reason) => reason.name(),
        other => other.name(),
    }
}

pub(super) fn add(sum: &mut Evidence, step: Evidence) {
    let is_first = sum.launches + sum.discarded == 0;
    sum.exhausted_bits = step.exhausted_bits.filter(|_| is_first || sum.exhausted_bits.is_some());
    sum.ran_out_of_steps |= step.ran_out_of_steps;
    sum.launches += step.launches;
    sum.discarded += step.discarded;
    sum.excused += step.excused;
    for (sum, step) in [
        (&mut sum.blocks, step.blocks),
        (&mut sum.changed_blocks, step.changed_blocks),
        (&mut sum.changed_instructions, step.changed_instructions),
    ] {
        sum.reached += step.reached;
        sum.total += step.total;
    }
}
