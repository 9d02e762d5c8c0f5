//! What a launch spends on each line of the source, or else of the IR.

use std::collections::BTreeMap;

use amdsim_check::{CheckOptions, SourceLine, SourceMap};
use amdsim_sim::{Counters, Ending, Outcome, Site};
use rustc_hash::FxHashMap;

use super::{Instructions, Profiler, counting};
use crate::Checked;

/// What a launch spends on one line.
#[derive(Clone, Debug, Default)]
pub struct LineCost {
    /// The name of the source file or of the IR.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// Present if it is a line of source.
    pub source: Option<SourceLine>,
    /// The text, if it is a line of IR.
    pub ir: String,
    /// The IR instructions that waves ran.
    pub wave_instructions: u64,
    /// The lanes that were active in them.
    pub active_lanes: u64,
    /// The lanes that those waves have, active or not.
    pub lanes: u64,
    /// Memory traffic.
    pub counters: Counters,
}

impl LineCost {
    /// The share of lanes that were active, from 0 to 1.
    pub fn lane_utilisation(&self) -> f64 {
        self.active_lanes as f64 / self.lanes.max(1) as f64
    }

    /// The lines that the workload of `checked` runs, by file and line.
    pub(crate) fn all(
        profiler: &Profiler<'_>,
        checked: &Checked,
        options: &CheckOptions,
    ) -> Vec<Self> {
        let count = || {
            let launch = checked.workload.as_ref()?.launch.clone().into();
            let module = &profiler.source.module;
            let function = module.function_named(&checked.function)?;
            let mut target = options.target.clone();
            target.mcpu = Some(checked.target.processor.name.to_owned());
            let run = profiler.runner.run(function, launch, &target, &counting(options))?;
            let map = SourceMap::new(module, &profiler.runner.reach(function));
            let is_finished = run.outcome.ending == Ending::Finished;
            is_finished.then(|| Self::count(profiler, &map, &run.outcome, run.target.wave_size))
        };
        count().unwrap_or_default()
    }

    /// Of the instructions with no source line, each access to global memory or LDS has its own line
    /// of IR, and the rest of a block is counted at the block's first line.
    fn count(
        profiler: &Profiler<'_>,
        map: &SourceMap<'_>,
        outcome: &Outcome,
        wave_size: u32,
    ) -> Vec<Self> {
        let source = profiler.source;
        let traffic: FxHashMap<_, _> = outcome.counters_by_site.iter().copied().collect();
        let mut lines = BTreeMap::new();
        for visit in outcome.visits.iter().filter(|visit| visit.waves > 0) {
            // The kernel that is added to call a function is no part of the module.
            let Some(function) = source.module.functions.get(visit.function) else { continue };
            let line_of = |inst| map.line(Site { function: visit.function, inst });
            let of_block = function.insts(visit.block).find_map(line_of);
            let mut first_plain = None;
            for inst in function.insts(visit.block) {
                if Instructions::default().class(&source.module, function, inst).is_none() {
                    continue;
                }
                let site = Site { function: visit.function, inst };
                let counters = traffic.get(&site).copied().unwrap_or_default();
                let is_access = counters.global_accesses + counters.lds_accesses > 0;
                let written =
                    line_of(inst).or_else(|| if is_access { None } else { of_block.clone() });
                let place = match (&written, function[inst].position) {
                    (Some(at), _) => (at.file.clone(), at.line),
                    (None, Some(at)) if is_access => (source.text_name().into_owned(), at.line),
                    (None, Some(at)) => {
                        (source.text_name().into_owned(), *first_plain.get_or_insert(at.line))
                    }
                    (None, None) => continue,
                };
                let cost = lines.entry((written.is_none(), place.clone())).or_insert_with(|| {
                    Self { file: place.0, line: place.1, source: written, ..Self::default() }
                });
                cost.wave_instructions += visit.waves;
                cost.active_lanes += visit.lanes;
                cost.lanes += visit.waves * u64::from(wave_size);
                cost.counters += counters;
            }
        }
        let with_text = |mut cost: Self| {
            if cost.source.is_none() {
                cost.ir = profiler
                    .lines
                    .get(cost.line as usize - 1)
                    .map_or("", |line| line.trim())
                    .to_owned();
            }
            cost
        };
        lines.into_values().map(with_text).collect()
    }
}
