//! One launch, from setting up its memory to its outcome.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::launch::{Arg, Inputs, Launch, LaunchError};
use crate::machine::access::Explorer;
use crate::machine::code::Code;
use crate::machine::detect::{Detectors, RerunHints};
use crate::machine::image::Image;
use crate::machine::memory::{Device, Name, Spacing};
use crate::machine::record::Record;
use crate::machine::wave::Wave;
use crate::machine::{Machine, Stop};
use crate::options::Options;
use crate::outcome::{Ending, Memory, Outcome, Variable, Visits};

bitflags::bitflags! {
    /// The fast paths that a run may take. None changes a result, which the tests check by
    /// leaving each out.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Shortcuts: u8 {
        /// Access memory for a whole wave at once.
        const WHOLE_WAVE = 1 << 0;
        /// Screen for races before looking for them exactly.
        const RACE_SCREEN = 1 << 1;
        /// Screen for broken alias claims before comparing accesses byte by byte.
        const ALIAS_SCREEN = 1 << 2;
    }
}

/// One launch of one kernel.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) image: &'a Image,
    pub(crate) code: &'a Code,
    pub(crate) launch: &'a Launch,
    pub(crate) options: &'a Options,
    pub(crate) shortcuts: Shortcuts,
}

impl<'a> Run<'a> {
    /// Runs the launch, and again for as long as that tells the detectors something new.
    pub(crate) fn finish(self) -> Result<Outcome, LaunchError> {
        let mut known = RerunHints::default();
        let (mut outcome, mut found) = self.once(&known)?;
        while (!self.options.stop_at_race || outcome.races.is_empty()) && known.learn(found) {
            let elapsed = outcome.elapsed;
            let work = outcome.work;
            let races = std::mem::take(&mut outcome.races);
            let racy_memory = std::mem::take(&mut outcome.racy_memory);
            drop(outcome);
            (outcome, found) = self.once(&known)?;
            outcome.elapsed += elapsed;
            outcome.work += work;
            // The undef of a race can end a run ahead of the write that it races with.
            if matches!(outcome.ending, Ending::Fault(_)) && outcome.races.is_empty() {
                outcome.races = races;
            }
            outcome.racy_memory.extend(racy_memory);
        }
        Ok(outcome)
    }

    /// Runs the launch with what earlier runs of it found, and returns what this one finds.
    fn once(self, known: &RerunHints) -> Result<(Outcome, RerunHints), LaunchError> {
        let (mut grid, mut device) = Grid::new(self, usize::MAX, Spacing::Dense)?;
        let detectors = Detectors::new(self.options, known, self.shortcuts);
        for object in device.objects.iter_mut().chain(&mut grid.lds.objects) {
            object.lane_by_lane |= detectors.suspects(object.name);
        }
        // Latitude mode must see every atomic.
        if !known.writes_read_only && !self.options.latitude && !detectors.follows_atomics() {
            self.assume_read_only_buffers(&mut device);
        }
        let mut machine = self.machine(&grid, device, detectors);
        let outcome = machine.complete();
        Ok((outcome, machine.detectors.learnt))
    }

    /// See [`Program::explore`](crate::Program::explore).
    pub(crate) fn explore(
        self,
        first_open: usize,
        inputs: &mut dyn Inputs,
    ) -> Result<(Launch, Outcome), LaunchError> {
        let known = RerunHints::default();
        let spacing = if inputs.is_sparse() { Spacing::Sparse } else { Spacing::Dense };
        let (grid, mut device) = Grid::new(self, first_open, spacing)?;
        let explorer = Explorer::new(self.launch, first_open, inputs, &mut device);
        let detectors = Detectors::new(self.options, &known, self.shortcuts).for_exploring();
        let mut machine = self.machine(&grid, device, detectors);
        machine.explorer = Some(explorer);
        machine.shows_addresses = true;
        let outcome = machine.complete();
        let launch = machine
            .explorer
            .map_or_else(|| self.launch.clone(), |explorer| explorer.close(self.launch));
        Ok((launch, outcome))
    }

    /// Marks the buffers that the kernel only gets through read-only parameters.
    fn assume_read_only_buffers(self, device: &mut Device) {
        let mut buffers = FxHashMap::default();
        for (parameter, arg) in self.image.parameters.iter().zip(&self.launch.args) {
            if let Arg::Pointer(pointer) = arg {
                *buffers.entry(pointer.buffer).or_insert(true) &= parameter.is_read_only;
            }
        }
        for (buffer, is_read_only) in buffers {
            device.objects[device.buffers[buffer].index()].is_assumed_read_only = is_read_only;
        }
    }

    pub(super) fn machine(
        self,
        grid: &'a Grid<'a>,
        device: Device,
        detectors: Detectors<'a>,
    ) -> Machine<'a> {
        Machine {
            shows_addresses: detectors.lane_by_lane || self.options.counters,
            wave: Wave::default(),
            group: Box::default(),
            device,
            explorer: None,
            worker: None,
            detectors,
            record: Record::new(self.code),
            image: self.image,
            code: self.code,
            grid,
            options: self.options,
            tracks_latitude: self.options.latitude,
            turn_ends: 0,
            operand_table: Vec::new(),
        }
    }
}

/// A writable variable as the launch starts.
struct InitialVariable {
    /// Its index in the device.
    object: usize,
    name: String,
    memory: Memory,
}

impl Machine<'_> {
    /// Runs every group, and takes the outcome out of the machine.
    fn complete(&mut self) -> Outcome {
        let code = self.code;
        let variables = self.initial_variables();
        let start = Instant::now();
        let result = if self.run_on_threads() {
            self.device.storages.iter_mut().for_each(|storage| storage.live = None);
            Ok(())
        } else {
            self.run_groups()
        };
        let ending = match result {
            Err(Stop::End(ending)) => *ending,
            _ => Ending::Finished,
        };
        let elapsed = start.elapsed();
        let (printed, unprinted) = self.finish_printing();

        let record = std::mem::take(&mut self.record);
        let mut device = std::mem::take(&mut self.device);
        let variables =
            variables.into_iter().map(|InitialVariable { object, name, memory }| Variable {
                name,
                last: std::mem::take(&mut device.storages[object]).into_variable(
                    memory.bytes.len(),
                    code,
                    record.ranges.as_slice(),
                ),
                initial: memory,
            });
        let variables: Vec<_> = variables.collect();
        let mut variables_by_name = Vec::from_iter(0..variables.len());
        variables_by_name.sort_by_key(|&index| &variables[index].name);
        let buffers = device.buffers.iter().map(|provenance| {
            std::mem::take(&mut device.storages[provenance.index()])
                .into_memory(code, record.ranges.as_slice())
        });
        let visits =
            code.blocks.iter().zip(&record.visits).filter_map(|(block, &(waves, lanes))| {
                block.source.map(|(function, block)| Visits { function, block, waves, lanes })
            });
        Outcome {
            ending,
            variables,
            variables_by_name,
            buffers: buffers.collect(),
            visits: visits.collect(),
            wrote: device.wrote,
            steps: record.cost(),
            work: record.steps + 4 * record.lane_work,
            lds: record.lds,
            events: record.events,
            printed,
            unprinted,
            unknown_calls: record.unknown_calls,
            undef_reads: record.undef_reads,
            races: record.races,
            warnings: record.warnings,
            uncertainty: record.uncertainties.first().copied(),
            uncertainties: record.uncertainties,
            near_races: record.near_races.into_iter().collect(),
            racy_memory: record.racy_memory,
            concessions: record.concessions,
            unchecked_claims: record.unchecked_claims,
            synchronised: record.synchronised,
            probes: record.probes,
            results: record.results,
            counters: record.counters,
            counters_by_site: record.counters_by_site.into_iter().collect(),
            watched: record.watched,
            registers: record.registers,
            trace: record.trace,
            elapsed,
        }
    }

    fn initial_variables(&self) -> Vec<InitialVariable> {
        let mut variables = Vec::new();
        for (index, object) in self.device.objects.iter().enumerate() {
            if let Name::Variable(id) = object.name
                && object.writable
            {
                variables.push(InitialVariable {
                    object: index,
                    name: self.image.variables[&id].name.clone(),
                    memory: self.device.storages[index].variable(object.size as usize, self.code),
                });
            }
        }
        variables
    }
}
