//! The simulated GPU: waves, memory, the detectors and the dispatcher.
//!
//! It runs [`Code`] on the memory that an [`Image`] describes. Neither refers to its source, so nothing here
//! knows which front end made them. [`Machine`] is the state that an instruction works on.

pub(crate) mod access;
pub(crate) mod code;
pub(crate) mod contract;
pub(crate) mod detect;
pub(crate) mod dispatch;
pub(crate) mod float_ranges;
pub(crate) mod image;
pub(crate) mod memory;
pub(crate) mod print;
pub(crate) mod record;
pub(crate) mod undef_reads;
mod values;
pub(crate) mod wave;

use access::Explorer;
use amdsim_gcn::ImplicitInputs;
use dispatch::{Grid, Group, Worker};
use image::Image;
use memory::Device;
use wave::{ItemId, WaveId};

use crate::machine::code::{Code, SiteId};
use crate::machine::detect::Detectors;
use crate::machine::record::Record;
use crate::machine::wave::{Wave, first};
use crate::options::Options;
use crate::outcome::{Actor, Ending, Fault, FaultKind};

/// Why a wave stops running.
pub(crate) enum Stop {
    /// It waits, has ended or has had its turn; its state says which.
    Suspend,
    /// The launch is over.
    End(Box<Ending>),
}

/// The result of running an instruction, or part of one.
pub(crate) type Step<T = ()> = Result<T, Stop>;

/// The state that an instruction works on. The scheduler swaps waves and groups in and out.
pub(crate) struct Machine<'a> {
    pub(crate) wave: Wave,
    pub(crate) group: Box<Group>,
    pub(crate) device: Device,
    /// Present while the launch is explored.
    pub(crate) explorer: Option<Explorer<'a>>,
    /// Present while the groups are spread over threads.
    pub(crate) worker: Option<Worker<'a>>,
    pub(crate) detectors: Detectors<'a>,
    pub(crate) record: Record,
    pub(crate) image: &'a Image,
    pub(crate) code: &'a Code,
    pub(crate) grid: &'a Grid<'a>,
    pub(crate) options: &'a Options,
    /// [`Options::latitude`].
    pub(crate) tracks_latitude: bool,
    /// Whether every access must have its plane of addresses: to explore, to count, or to go by lane.
    pub(crate) shows_addresses: bool,
    /// The value of [`Record::steps`] at which the next loop or call gives way.
    pub(crate) turn_ends: u64,
    /// Room for the operands of an instruction that takes them lane by lane.
    pub(crate) operand_table: Vec<u64>,
}

impl Machine<'_> {
    /// Runs the wave until it stops.
    pub(crate) fn run_wave(&mut self) -> Stop {
        let instrs = self.code.instrs.as_slice();
        loop {
            let instr = &instrs[self.wave.pc as usize];
            self.wave.pc += 1;
            self.record.steps += 1;
            if let Err(stop) = (instr.run)(self, instr) {
                return stop;
            }
        }
    }

    /// The running wave.
    #[inline(always)]
    pub(crate) fn wave_id(&self) -> WaveId {
        WaveId { group: self.group.number, index: self.wave.index }
    }

    /// A lane of the running wave.
    pub(crate) fn item_id(&self, lane: usize) -> ItemId {
        ItemId { wave: self.wave_id(), lane: lane as u8 }
    }

    /// A lane of the running wave at `site`.
    pub(crate) fn actor(&self, site: SiteId, lane: usize) -> Actor {
        self.actor_of(site, self.item_id(lane))
    }

    /// Any work-item at `site`.
    pub(crate) fn actor_of(&self, site: SiteId, item: ItemId) -> Actor {
        Actor { site: self.code.site(site), item: self.grid.item(item) }
    }

    /// Keeps what `lane` has in the registers of machine code, for a message.
    pub(crate) fn note_registers(&mut self, lane: usize) {
        if self.image.is_machine_code {
            self.record.registers = Some(self.wave.hardware.of_lane(lane));
        }
    }

    /// Ends the launch with a fault, or returns if its kind is tolerated.
    #[cold]
    pub(crate) fn fault(
        &mut self,
        kind: FaultKind,
        site: SiteId,
        lane: usize,
        detail: impl Into<String>,
    ) -> Step {
        self.report(Fault {
            kind,
            detail: detail.into(),
            actor: self.actor(site, lane),
            related: None,
        })
    }

    /// [`fault`](Self::fault), for one that is already put together.
    #[cold]
    pub(crate) fn report(&mut self, fault: Fault) -> Step {
        if !self.options.tolerate.contains(&fault.kind) {
            self.note_registers(fault.actor.item.lane as usize);
            return Err(Stop::End(Box::new(Ending::Fault(Box::new(fault)))));
        }
        self.record.warn(fault);
        Ok(())
    }

    /// Ends the launch with a fault of the first active lane, after which it cannot go on.
    #[cold]
    pub(crate) fn fatal(&self, kind: FaultKind, site: SiteId, detail: impl Into<String>) -> Stop {
        let actor = self.actor(site, first(self.wave.exec));
        let detail = detail.into();
        Stop::End(Box::new(Ending::Fault(Box::new(Fault { kind, detail, actor, related: None }))))
    }

    /// Ends the launch if [`Options::max_steps`] or [`Options::patience`] is spent.
    pub(crate) fn check_budget(&self) -> Step {
        let patience =
            self.options.patience.map(|steps| steps.saturating_add(self.record.cost_at_group_end));
        let limit = self.options.max_steps.into_iter().chain(patience).min();
        let is_cut_short = self.options.stop_at_race && !self.record.races.is_empty();
        if is_cut_short || limit.is_some_and(|limit| self.record.cost() > limit) {
            Err(Stop::End(Box::new(Ending::OutOfSteps)))
        } else {
            Ok(())
        }
    }

    /// Ends the launch because `what` is not modelled.
    #[cold]
    pub(crate) fn unsupported(&self, site: SiteId, what: impl Into<String>) -> Stop {
        Stop::End(Box::new(Ending::Unsupported { what: what.into(), site: self.code.site(site) }))
    }

    /// Checks that no function on the call stack has given up `inputs`.
    #[inline(always)]
    pub(crate) fn use_inputs(&mut self, site: SiteId, inputs: ImplicitInputs) -> Step {
        if self.wave.frame.denied.intersects(inputs) { self.deny(site, inputs) } else { Ok(()) }
    }

    #[cold]
    fn deny(&mut self, site: SiteId, inputs: ImplicitInputs) -> Step {
        let denied = self.wave.frame.denied & inputs;
        let mut frames = self.wave.callers.iter().chain(Some(&self.wave.frame));
        let culprit =
            frames.find(|frame| frame.denied.intersects(denied)).map_or(0, |f| f.function);
        let name = &self.code.routines[culprit].name;
        let attribute = denied.attribute_names().next().unwrap_or_default();
        let detail = format!("@{name} has \"{attribute}\", so this input is not passed to it");
        self.fault(FaultKind::DeniedInput, site, first(self.wave.exec), detail)
    }
}
