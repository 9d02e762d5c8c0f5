//! The work-group barrier. As in hardware it counts waves, wherever in the code they arrive, and
//! does not wait for those that have ended.

use crate::concession::Concession;
use crate::machine::code::SiteId;
use crate::machine::wave::{State, first};
use crate::machine::{Machine, Step, Stop};
use crate::outcome::{Fault, FaultKind};

/// The state of one group's barrier.
#[derive(Default)]
pub(crate) struct Barrier {
    /// The waves that have not ended.
    pub(crate) waves: u32,
    arrived: u32,
    /// How often it has completed.
    pub(crate) completed: u32,
}

impl Barrier {
    pub(crate) fn new(waves: u32) -> Self {
        Self { waves, ..Self::default() }
    }
}

impl Machine<'_> {
    /// The wave arrives, and goes on. Returns whether it is the first.
    pub(crate) fn signal_barrier(&mut self, site: SiteId) -> Step<bool> {
        if self.wave.left_behind & self.wave.exec != 0 {
            self.missed_barrier(site, "reaches a barrier later")?;
        }
        let alive = self.wave.callers.first().unwrap_or(&self.wave.frame).live;
        if alive & !self.wave.exec != 0 {
            self.wave.left_behind = alive & !self.wave.exec;
            self.wave.left_behind_at = site;
        }
        self.record.counters.barriers += u64::from(self.options.counters);
        if !std::mem::take(&mut self.wave.has_fenced) {
            self.record.concede(Concession::BareBarrier);
        }
        self.bring_clock();
        let barrier = &mut self.group.barrier;
        let is_first = barrier.arrived == 0;
        barrier.arrived += 1;
        self.wave.signalled = barrier.completed + 1;
        self.try_barrier();
        Ok(is_first)
    }

    /// The wave waits until all have arrived. The instruction runs again when they have.
    pub(crate) fn wait_for_barrier(&mut self) -> Step {
        if self.group.barrier.completed == self.wave.barriers {
            self.wave.pc -= 1;
            self.wave.state = State::Waiting;
            return Err(Stop::Suspend);
        }
        self.wave.barriers = self.group.barrier.completed;
        if self.detectors.races.is_some() {
            let wave = self.wave_id();
            self.wave.clock.pass_barrier(wave, &self.group.clock, self.detectors.barrier_order);
        }
        Ok(())
    }

    fn bring_clock(&mut self) {
        // Only atomics and fences give a wave anything to bring.
        if self.detectors.follows_atomics() {
            let wave = self.wave_id();
            self.group.clock.arrive(wave, &self.wave.clock, self.detectors.barrier_order);
        }
    }

    fn try_barrier(&mut self) {
        let barrier = &mut self.group.barrier;
        if barrier.arrived > 0 && barrier.arrived >= barrier.waves {
            barrier.arrived = 0;
            barrier.completed += 1;
            self.device.version += 1;
            self.group.clock.complete_barrier(self.detectors.now());
        }
    }

    /// The last lanes have left the kernel.
    pub(crate) fn end_wave(&mut self) -> Stop {
        self.group.arrivals.complete(self.wave.index, u64::MAX);
        let barrier = &mut self.group.barrier;
        barrier.waves -= 1;
        barrier.arrived -= u32::from(self.wave.signalled > barrier.completed);
        self.bring_clock();
        self.try_barrier();
        self.wave.state = State::Done;
        Stop::Suspend
    }

    /// Reports a lane that its wave left behind at a barrier, and that `then` does something.
    #[cold]
    pub(crate) fn missed_barrier(&mut self, site: SiteId, then: &str) -> Step {
        let lane = first(std::mem::take(&mut self.wave.left_behind) & self.wave.exec);
        self.report(Fault {
            kind: FaultKind::DivergentBarrier,
            detail: format!("the wave passes this barrier without lane {lane}, which {then}"),
            actor: self.actor(self.wave.left_behind_at, lane),
            related: Some(self.actor(site, lane)),
        })
    }
}
