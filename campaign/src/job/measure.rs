//! Adds costs, workloads and diffs to a job's verdicts.

use std::sync::Arc;

use amdsim_check::EntryPoints;
use amdsim_gcn::CompiledKernel;
use amdsim_ir::analysis::CallGraph;
use amdsim_passes::{Error as PassError, Llc};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::baseline::Baseline;
use super::chain::{Ends, Track};
use super::{Answer, Change, Checked, Depth, Job, gist};
use crate::cost::Meter;
use crate::diff::{IrListing, Listing};
use crate::work::Profiler;
use crate::{Diff, Error, LineCost, Source, Work, Workload};

/// One module, with what the figures of all its functions share.
struct Side<'m> {
    meter: &'m Meter,
    listing: IrListing<'m>,
    /// Present if the job counts what launches execute.
    profiler: Option<Profiler<'m>>,
}

impl<'m> Side<'m> {
    fn new(meter: &'m Meter, entry_points: Option<&'m EntryPoints<'m>>) -> Self {
        Self {
            meter,
            listing: IrListing::new(&meter.source.module, &meter.calls),
            profiler: entry_points.map(|entry_points| Profiler::new(&meter.source, entry_points)),
        }
    }

    /// The last of `sides` that is `source`.
    fn find<'a>(sides: &'a [Self], source: &Arc<Source>) -> Option<&'a Self> {
        sides.iter().rfind(|side| Arc::ptr_eq(&side.meter.source, source))
    }
}

impl Job {
    /// Measures IR, and the code that llc makes of it if there is an llc.
    pub(super) fn measure(
        &self,
        ends: Ends,
        baseline: Option<&Baseline<'_>>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Checked>, Error> {
        let Ends { mut tracks, start, passes, .. } = ends;
        add_diffs_of_wrong_ir(&mut tracks);
        let mut sides = vec![baseline.and_then(Baseline::module).cloned().unwrap_or(start)];
        // With an llc of its own, `before` is a side of its own even if it is the same module.
        let shared = usize::from(self.baseline_llc.is_some());
        for track in &tracks {
            if !sides[shared..].iter().any(|side| Arc::ptr_eq(side, &track.last)) {
                sides.push(track.last.clone());
            }
        }
        let llcs = self.llcs(&passes)?;
        let compile = |(index, side): (usize, &Arc<Source>)| match (&self.change, &llcs) {
            (_, None) => Ok(Vec::new()),
            // What the backend's passes leave cannot go through the backend again.
            (Change::Backend(_), Some(llcs)) => self.compile(&llcs[index.min(1)], &self.source),
            (_, Some(llcs)) => self.compile(&llcs[index.min(1)], side),
        };
        let compiled: Vec<_> = sides.par_iter().enumerate().map(compile).collect();
        // An estimate beside an exact figure would look like a change.
        let compiled =
            compiled.into_iter().collect::<Result<Vec<_>, _>>().unwrap_or_else(|error| {
                notes.push(format!("the figures are estimates, as {}", gist(&error)));
                vec![Vec::new(); sides.len()]
            });
        let meters: Vec<_> = sides
            .into_iter()
            .zip(compiled)
            .map(|(side, kernels)| Meter::new(side, kernels))
            .collect();
        let entry_points: Vec<_> =
            meters.iter().map(|meter| self.entry_points(&meter.source, &tracks)).collect();
        let sides: Vec<_> = (meters.iter().zip(&entry_points))
            .map(|(meter, entry_points)| Side::new(meter, entry_points.as_ref()))
            .collect();
        Ok(tracks.into_par_iter().map(|track| self.finish(track, &sides)).collect())
    }

    /// The entry points in `source` of the functions of `tracks`, if the job counts their work.
    fn entry_points<'m>(&self, source: &'m Source, tracks: &[Track]) -> Option<EntryPoints<'m>> {
        let module = &source.module;
        let functions = tracks.iter().filter_map(|it| module.function_named(&it.checked.function));
        self.options.counters.then(|| EntryPoints::new(module, functions))
    }

    /// Measures machine code. IR has no exact figures to hold against those, so with no baseline both
    /// sides are the same.
    pub(super) fn measure_machine_code(
        &self,
        mut ends: Ends,
        baseline: Option<&Baseline<'_>>,
    ) -> Vec<Checked> {
        add_diffs_of_wrong_ir(&mut ends.tracks);
        let new = match (&self.change, &ends.emitted) {
            (Change::Given(code), _) => {
                (Some(code), CompiledKernel::read_with_functions(&code.text))
            }
            (_, Some(emitted)) => (emitted.code.as_ref().ok(), emitted.figures.clone()),
            _ => (None, Vec::new()),
        };
        let old = baseline
            .and_then(|it| it.emitted.as_ref())
            .map(|it| (it.code.as_ref().ok(), it.figures.clone()));
        let codes = [old.as_ref().map_or(new.0, |old| old.0), new.0];
        let meters = [old.map_or_else(|| new.1.clone(), |old| old.1), new.1]
            .map(|figures| Meter::new(self.source.clone(), figures));
        let listings = codes.map(|code| {
            code.filter(|_| self.diffs && baseline.is_some()).map(|code| Listing::new(code))
        });
        let workloads = self.workloads_of_machine_code(&ends.tracks, codes);
        let entry_points = self.entry_points(&self.source, &ends.tracks);
        let profiler = entry_points.as_ref().map(|it| Profiler::new(&self.source, it));

        let finish = |(Track { mut checked, .. }, workload): (Track, _)| {
            let name = &checked.function;
            let target = match codes[1].and_then(|code| code.assembly.as_ref()) {
                Some(code) => {
                    amdsim_check::target_of_machine_code(code, name, &self.options.target)
                }
                None => self.options.target.clone(),
            };
            [checked.before, checked.after] = meters.each_ref().map(|meter| {
                let cost = meter.cost(name, &target, &self.options.launch)?;
                (cost.target.processor == checked.target.processor
                    && !cost.resources.registers.estimated)
                    .then_some(cost)
            });
            checked.compiled = meters.each_ref().map(|meter| meter.compiled(name).cloned());
            checked.workload = workload;
            if let Some(profiler) = &profiler {
                checked.lines = LineCost::all(profiler, &checked, &self.options);
            }
            if let (None, [Some(old), Some(new)]) = (&checked.diff, &listings) {
                checked.diff = Some(Diff::of_listings([old, new], Some(name)));
            }
            checked
        };
        ends.tracks.into_par_iter().zip(workloads).map(finish).collect()
    }

    /// What each function executes in the two `codes`, on the launch that its check chose.
    fn workloads_of_machine_code(
        &self,
        tracks: &[Track],
        codes: [Option<&Arc<Source>>; 2],
    ) -> Vec<Option<Workload>> {
        let launches: Vec<_> = (tracks.iter())
            .filter_map(|it| {
                Some((
                    it.checked.function.as_str(),
                    it.counted.as_ref()?,
                    it.checked.target.wave_size,
                ))
            })
            .collect();
        let execute = |code: Option<&Arc<Source>>| {
            let code = code?.assembly.as_ref().filter(|_| !launches.is_empty())?;
            Some(Work::of_machine_code(&self.source.module, code, &launches, &self.options))
        };
        let after = execute(codes[1]);
        let before = match codes {
            [Some(old), Some(new)] if Arc::ptr_eq(old, new) => after.clone(),
            [old, _] => execute(old),
        };
        let [mut before, mut after] =
            [before, after].map(|works| works.unwrap_or_default().into_iter());
        let workload = |track: &Track| {
            let launch = track.counted.clone()?;
            let (before, after) = before.next().flatten().zip(after.next().flatten())?;
            Some(Workload { launch, before, after })
        };
        tracks.iter().map(workload).collect()
    }

    /// The `llc` for the figures of each side. It would hide what a pass does if it ran that pass itself.
    fn llcs(&self, passes: &[Option<String>]) -> Result<Option<[Llc; 2]>, Error> {
        let without = |llc: &Llc, names: &[&str]| match llc.clone().without(&names.join(",")) {
            Err(PassError::BadPasses(_)) => Ok(llc.clone()),
            other => other,
        };
        Ok(Some(match (&self.change, &self.llc, &self.baseline_llc) {
            (_, None, _) => return Ok(None),
            (Change::Backend(llc), _, Some(old)) => [old.clone(), llc.clone()],
            (Change::Backend(llc), _, None) => [llc.clone().without_any()?, llc.clone()],
            (_, Some(llc), old) => {
                // A program's command, or a pass's title in a dump, is no pass list.
                let is_list = |name: &&str| !name.contains(char::is_whitespace);
                let names: Vec<_> =
                    passes.iter().flatten().map(String::as_str).filter(is_list).collect();
                let new = without(llc, &names)?;
                [old.as_ref().map_or_else(|| Ok(new.clone()), |old| without(old, &names))?, new]
            }
        }))
    }

    fn compile(&self, llc: &Llc, source: &Source) -> Result<Vec<CompiledKernel>, PassError> {
        Ok(CompiledKernel::read_with_functions(&llc.assembly(source.input(&self.options.target))?))
    }

    /// The first of `sides` is `before`.
    fn finish(&self, track: Track, sides: &[Side<'_>]) -> Checked {
        let Track { mut checked, last, counted, .. } = track;
        let cost = |side: &Side<'_>| {
            side.meter.cost(&checked.function, &self.options.target, &self.options.launch)
        };
        let before = &sides[0];
        checked.before = cost(before);
        if matches!(checked.answer, Answer::CompilerFailed) {
            return checked;
        }
        let after = Side::find(sides, &last).expect("each track's last module is a side");
        checked.after = cost(after);
        let name = &checked.function;
        checked.compiled = [before, after].map(|side| side.meter.compiled(name).cloned());
        // Without a step that was run, a launch is made up, unless there is nothing to compare.
        let is_as_in_baseline = self.only_new && matches!(checked.answer, Answer::Unchanged);
        let is_wanted =
            self.baseline.is_some() && !is_as_in_baseline || matches!(self.change, Change::None);
        if (counted.is_some() || is_wanted)
            && let (Some(old), Some(new)) = (&before.profiler, &after.profiler)
        {
            checked.workload = Workload::of([old, new], name, counted, &self.options);
            checked.lines = LineCost::all(new, &checked, &self.options);
        }
        checked.diff = match &checked.answer {
            Answer::Miscompile(..) => checked.diff,
            Answer::Unchanged if self.baseline.is_none() => None,
            _ => self.diffs.then(|| Diff::of_ir_listings([&before.listing, &after.listing], name)),
        };
        checked
    }
}

/// Gives each function whose IR is miscompiled the diff of the step that broke it. Those of one step
/// share its listings.
fn add_diffs_of_wrong_ir(tracks: &mut [Track]) {
    let mut by_step = FxHashMap::default();
    for Track { checked, .. } in tracks {
        if let (Answer::Miscompile(stage, _), Depth::Ir) = (&checked.answer, checked.depth) {
            let sides = [stage.before.clone(), stage.after.clone()];
            let key = sides.each_ref().map(Arc::as_ptr);
            by_step.entry(key).or_insert_with(|| (sides, Vec::new())).1.push(checked);
        }
    }
    for (sides, broken) in by_step.into_values() {
        let calls = sides.each_ref().map(|side| CallGraph::new(&side.module));
        let listings = [0, 1].map(|at| IrListing::new(&sides[at].module, &calls[at]));
        broken.into_par_iter().for_each(|checked| {
            checked.diff = Some(Diff::of_ir_listings(listings.each_ref(), &checked.function));
        });
    }
}
