//! What the runtime and the dispatcher do: set up memory, start groups, and share out turns.

mod arguments;
mod barrier;
mod grid;
mod group;
mod lds;
mod scheduler;
mod threads;
mod variables;

use std::time::Instant;

use amdsim_ir::{AddrSpace, Keyword};
use rustc_hash::FxHashMap;

pub(crate) use grid::Grid;
pub(crate) use group::Group;
pub(crate) use threads::Worker;

use crate::code::Code;
use crate::detect::{Detectors, Hindsight};
use crate::machine::{Machine, Stop};
use crate::memory::{Device, Explorer, Name};
use crate::number::mix_name;
use crate::record::Record;
use crate::wave::Wave;
use crate::{
    Arg, Ending, Inputs, Launch, LaunchError, Options, Outcome, Program, Variable, Visits,
};

/// The address of a function. It depends on the name alone, so that modules agree on it.
pub(crate) fn function_address(name: &str) -> u64 {
    0x5000_0000_0000 + (mix_name(name) >> 28 << 8)
}

/// One launch of one program.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) program: &'a Program<'a>,
    pub(crate) code: &'a Code,
    pub(crate) launch: &'a Launch,
    pub(crate) options: &'a Options,
}

impl<'a> Run<'a> {
    /// Runs the launch with what earlier runs of it found, and returns what this one finds.
    pub(crate) fn once(self, known: &Hindsight) -> Result<(Outcome, Hindsight), LaunchError> {
        let (mut grid, mut device) = Grid::new(self, usize::MAX)?;
        let detectors = Detectors::new(self.options, known, true);
        for object in device.objects.iter_mut().chain(&mut grid.lds.objects) {
            object.careful |= detectors.suspects(object.name);
        }
        if detectors.is_hasty {
            self.trust_signature(&mut device);
        }
        let mut machine = self.machine(&grid, device, detectors);
        let outcome = machine.complete();
        Ok((outcome, machine.detectors.learnt))
    }

    pub(crate) fn explore(
        self,
        first_open: usize,
        inputs: &mut dyn Inputs,
    ) -> Result<(Launch, Outcome), LaunchError> {
        let (known, (grid, mut device)) = (Hindsight::default(), Grid::new(self, first_open)?);
        let explorer = Explorer::new(self.launch, first_open, inputs, &mut device);
        let mut machine = self.machine(&grid, device, Detectors::new(self.options, &known, false));
        machine.explorer = Some(explorer);
        let outcome = machine.complete();
        let launch = machine
            .explorer
            .map_or_else(|| self.launch.clone(), |explorer| explorer.close(self.launch));
        Ok((launch, outcome))
    }

    /// Marks the buffers that the kernel only gets as `readonly` or constant.
    fn trust_signature(self, device: &mut Device) {
        let module = self.program.module();
        let mut is_read_only = FxHashMap::default();
        for (param, arg) in
            module.functions[self.program.kernel()].params.iter().zip(&self.launch.args)
        {
            if let Arg::Pointer(pointer) = arg {
                let is_constant = module.types.addr_space(param.ty) == Some(AddrSpace::CONSTANT);
                *is_read_only.entry(pointer.buffer).or_insert(true) &=
                    is_constant || param.attributes.has(Keyword::ReadOnly);
            }
        }
        for (buffer, is_trusted) in is_read_only {
            device.objects[device.buffers[buffer].index()].is_trusted = is_trusted;
        }
    }

    fn machine(self, grid: &'a Grid<'a>, device: Device, detectors: Detectors<'a>) -> Machine<'a> {
        Machine {
            wave: Wave::default(),
            group: Box::default(),
            device,
            explorer: None,
            worker: None,
            detectors,
            record: Record::new(self.code.blocks.len()),
            program: self.program,
            code: self.code,
            grid,
            options: self.options,
            latitude: self.options.latitude,
            turn_ends: 0,
        }
    }
}

impl Machine<'_> {
    /// Runs every group, and takes the outcome out of the machine.
    fn complete(&mut self) -> Outcome {
        let (code, module) = (self.code, self.program.module());
        let variables = self.device.objects.iter().zip(&self.device.storages).enumerate();
        let initial: Vec<_> = variables
            .filter_map(|(index, (object, storage))| match object.name {
                Name::Variable(global) if object.writable => {
                    Some((index, global, storage.snapshot(0..object.size as usize, code, &[])))
                }
                _ => None,
            })
            .collect();
        let start = Instant::now();
        let ending = match if self.run_on_threads() { Ok(()) } else { self.run_groups() } {
            Err(Stop::End(ending)) => *ending,
            _ => Ending::Finished,
        };
        let elapsed = start.elapsed();
        let is_in_doubt = self.record.communicated && !self.record.races.is_empty();
        self.detectors.learnt.is_wary |= self.detectors.is_hasty && is_in_doubt;

        let (record, mut device) =
            (std::mem::take(&mut self.record), std::mem::take(&mut self.device));
        let variable =
            |(index, global, initial): (usize, amdsim_ir::GlobalId, crate::Memory)| Variable {
                name: module.globals[global].symbol.name.clone(),
                last: device.storages[index].snapshot(0..initial.bytes.len(), code, &record.ranges),
                initial,
            };
        let visits =
            code.blocks.iter().zip(&record.visits).filter_map(|(block, &(waves, lanes))| {
                block.source.map(|(function, block)| Visits { function, block, waves, lanes })
            });
        Outcome {
            ending,
            variables: initial.into_iter().map(variable).collect(),
            buffers: (device.buffers.iter())
                .map(|origin| {
                    std::mem::take(&mut device.storages[origin.index()])
                        .into_memory(code, &record.ranges)
                })
                .collect(),
            visits: visits.collect(),
            wrote: device.wrote,
            steps: record.cost(),
            work: record.steps + 4 * record.effort,
            lds: record.lds,
            events: record.events,
            races: record.races,
            warnings: record.warnings,
            uncertainty: record.uncertainty,
            synchronised: record.synchronised,
            counters: record.counters,
            watched: record.watched,
            trace: record.trace,
            elapsed,
        }
    }
}
