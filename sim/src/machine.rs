//! The state that an instruction works on: the running wave, its group, and the device.

use amdsim_gcn::ImplicitInputs;

use crate::code::{Code, Instr, Reg, SiteId};
use crate::detect::Detectors;
use crate::dispatch::{Grid, Group, Worker};
use crate::memory::{Device, Explorer};
use crate::number::mix;
use crate::record::Record;
use crate::wave::{Cell, Mask, Spread, Wave, first, lanes};
use crate::{Actor, Cause, Ending, Fault, FaultKind, Options, Program, Uncertainty};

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
    pub(crate) program: &'a Program<'a>,
    pub(crate) code: &'a Code,
    pub(crate) grid: &'a Grid<'a>,
    pub(crate) options: &'a Options,
    /// [`Options::latitude`].
    pub(crate) latitude: bool,
    /// The value of [`Record::steps`] at which the next loop or call gives way.
    pub(crate) turn_ends: u64,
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

    /// A lane of the running wave at `site`.
    pub(crate) fn actor(&self, site: SiteId, lane: usize) -> Actor {
        let item = self.grid.item(self.group.number, self.wave.index, lane);
        Actor { site: self.code.site(site), item }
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
            return Err(Stop::End(Box::new(Ending::Fault(Box::new(fault)))));
        }
        self.record.warn(fault);
        Ok(())
    }

    /// Ends the launch with a fault of the first active lane, after which it cannot go on.
    #[cold]
    pub(crate) fn fatal(&self, kind: FaultKind, site: SiteId, detail: impl Into<String>) -> Stop {
        let (actor, detail) = (self.actor(site, first(self.wave.exec)), detail.into());
        Stop::End(Box::new(Ending::Fault(Box::new(Fault { kind, detail, actor, related: None }))))
    }

    /// Ends the launch if [`Options::max_steps`] or [`Options::patience`] is spent.
    pub(crate) fn check_budget(&self) -> Step {
        let patience = self.options.patience.map(|steps| steps.saturating_add(self.record.settled));
        let limit = self.options.max_steps.into_iter().chain(patience).min();
        match limit.is_some_and(|limit| self.record.cost() > limit) {
            true => Err(Stop::End(Box::new(Ending::OutOfSteps))),
            false => Ok(()),
        }
    }

    /// Ends the launch because `what` is not modelled.
    #[cold]
    pub(crate) fn unsupported(&self, site: SiteId, what: impl Into<String>) -> Stop {
        Stop::End(Box::new(Ending::Unsupported { what: what.into(), site: self.code.site(site) }))
    }

    /// Checks that `reg` can decide a path or an address in the lanes of `mask`.
    /// `role` names it in a message, as in `the branch condition`.
    #[inline(always)]
    pub(crate) fn require(&mut self, instr: &Instr, reg: Reg, mask: Mask, role: &str) -> Step {
        match self.wave.regs.shadow(reg).unclean() & mask {
            0 => Ok(()),
            unclean => self.require_lanes(instr, reg, unclean, role),
        }
    }

    #[inline(never)]
    fn require_lanes(&mut self, instr: &Instr, reg: Reg, mask: Mask, role: &str) -> Step {
        for lane in lanes(mask) {
            self.require_cell(instr.site, lane, self.wave.regs.cell(reg, lane), role)?;
        }
        Ok(())
    }

    /// [`require`](Self::require) for one lane's value.
    pub(crate) fn require_cell(
        &mut self,
        site: SiteId,
        lane: usize,
        cell: Cell,
        role: &str,
    ) -> Step {
        if !cell.is_defined() {
            let kind =
                if cell.poison.is_some() { FaultKind::PoisonUse } else { FaultKind::UndefUse };
            return self.undefined(kind, site, lane, cell, role);
        }
        if let Some(cause) = cell.spread.cause() {
            self.uncertain(site, cause);
        }
        Ok(())
    }

    /// Reports that `cell`, which `role` names, is poison or undef.
    #[cold]
    pub(crate) fn undefined(
        &mut self,
        kind: FaultKind,
        site: SiteId,
        lane: usize,
        cell: Cell,
        role: &str,
    ) -> Step {
        let detail = match cell.poison {
            Some(_) => format!("{role} is poison"),
            None => format!("{role} is undef in bits {:#x}", cell.undef),
        };
        let maker = cell.poison.filter(|&maker| maker != SiteId::default() && maker != site);
        let related = maker.map(|maker| self.actor(maker, lane));
        self.report(Fault { kind, detail, actor: self.actor(site, lane), related })
    }

    /// Notes that another legal run could take another path here.
    pub(crate) fn uncertain(&mut self, site: SiteId, cause: Cause) {
        if self.latitude {
            let site = self.code.site(site);
            self.record.uncertainty.get_or_insert(Uncertainty { cause, site });
        }
    }

    /// `bits` as one of many values that the IR allows here.
    pub(crate) fn varying(&self, bits: u64, cause: Cause) -> Cell {
        let spread = if self.latitude { Spread::Any(cause) } else { Spread::None };
        Cell { spread, ..Cell::exact(bits) }
    }

    /// A value for `reg` that nothing specifies. It is seeded, and the same everywhere.
    pub(crate) fn unspecified(&self, reg: Reg) -> Cell {
        let bits = mix([self.grid.launch.seed]) & reg.scalar.mask();
        self.varying(bits, Cause::Unspecified)
    }

    /// The next seeded value of a work-item. It does not depend on the code that draws it.
    /// Work-items that have drawn equally often get the same value if it `is_uniform`.
    pub(crate) fn draw(&mut self, lane: usize, is_uniform: bool) -> u64 {
        self.wave.draws.resize(crate::wave::LANES, 0);
        self.wave.draws[lane] += 1;
        self.device.version += 1;
        let item =
            if is_uniform { [0; 3] } else { [self.group.number, self.wave.index, lane as u32] };
        mix(item
            .map(u64::from)
            .into_iter()
            .chain([self.wave.draws[lane].into(), self.grid.launch.seed]))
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
        let name = self.program.module().functions[self.code.routines[culprit].id].name();
        let attribute = denied.attribute_names().next().unwrap_or_default();
        let detail = format!("@{name} has \"{attribute}\", so this input is not passed to it");
        self.fault(FaultKind::DeniedInput, site, first(self.wave.exec), detail)
    }
}
