//! The work-group barrier. As in hardware it counts waves, wherever in the code they arrive, and
//! does not wait for those that have ended.

use crate::code::SiteId;
use crate::machine::{Machine, Step, Stop};
use crate::wave::{State, first};
use crate::{Fault, FaultKind};

/// The state of one group's barrier.
#[derive(Default)]
pub(super) struct Barrier {
    /// The waves that have not ended.
    pub(super) waves: u32,
    arrived: u32,
    /// How often it has completed.
    pub(super) completed: u32,
}

impl Barrier {
    pub(super) fn new(waves: u32) -> Self {
        Self { waves, ..Self::default() }
    }
}

impl Machine<'_> {
    /// The wave arrives, and goes on. Returns whether it is the first.
    pub(crate) fn signal_barrier(&mut self, site: SiteId) -> Step<bool> {
        if self.wave.absent & self.wave.exec != 0 {
            self.missed_barrier(site, "reaches a barrier later")?;
        }
        let alive = self.wave.callers.first().unwrap_or(&self.wave.frame).live;
        if alive & !self.wave.exec != 0 {
            (self.wave.absent, self.wave.absent_at) = (alive & !self.wave.exec, site);
        }
        self.record.counters.barriers += u64::from(self.options.counters);
        self.clock_arrival();
        let barrier = &mut self.group.barrier;
        let is_first = barrier.arrived == 0;
        (barrier.arrived, self.wave.signalled) = (barrier.arrived + 1, barrier.completed + 1);
        self.try_barrier();
        Ok(is_first)
    }

    /// The wave waits until all have arrived. The instruction runs again when they have.
    pub(crate) fn wait_for_barrier(&mut self) -> Step {
        if self.group.barrier.completed == self.wave.barriers {
            (self.wave.pc, self.wave.state) = (self.wave.pc - 1, State::Waiting);
            return Err(Stop::Suspend);
        }
        self.wave.barriers = self.group.barrier.completed;
        self.clock_departure();
        Ok(())
    }

    fn try_barrier(&mut self) {
        let barrier = &mut self.group.barrier;
        if barrier.arrived > 0 && barrier.arrived >= barrier.waves {
            (barrier.arrived, barrier.completed) = (0, barrier.completed + 1);
            self.device.version += 1;
            self.clock_barrier();
        }
    }

    /// The last lanes have left the kernel.
    pub(crate) fn end_wave(&mut self) -> Stop {
        let barrier = &mut self.group.barrier;
        barrier.waves -= 1;
        barrier.arrived -= u32::from(self.wave.signalled > barrier.completed);
        self.clock_arrival();
        self.try_barrier();
        self.wave.state = State::Done;
        Stop::Suspend
    }

    /// Reports a lane that its wave left behind at a barrier, and that `then` does something.
    #[cold]
    pub(crate) fn missed_barrier(&mut self, site: SiteId, then: &str) -> Step {
        let lane = first(std::mem::take(&mut self.wave.absent) & self.wave.exec);
        self.report(Fault {
            kind: FaultKind::DivergentBarrier,
            detail: format!("the wave passes this barrier without lane {lane}, which {then}"),
            actor: self.actor(self.wave.absent_at, lane),
            related: Some(self.actor(site, lane)),
        })
    }
}
