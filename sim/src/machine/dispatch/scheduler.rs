//! Which wave runs next.
//!
//! Groups run one after another until a wave keeps reading memory that only others can change.
//! Then more groups are let in, so that every schedule is fair.

use std::sync::atomic::Ordering;

use super::group::Group;
use crate::launch::WaveOrder;
use crate::machine::wave::hardware::Sgpr;
use crate::machine::wave::{Frame, Registers, State, Wave};
use crate::machine::{Machine, Step, Stop};
use crate::number::{low_bits, mix};
use crate::outcome::FaultKind;

/// The steps after which a wave gives way at its next loop or call.
const TURN: u64 = 1 << 14;
/// No group is let in once this many waves are running.
const MAX_WAVES: usize = 1024;
/// Nor once their registers have this many slots.
const MAX_SLOTS: usize = 1 << 20;
/// The groups that a random schedule runs at once.
const RANDOM_GROUPS: usize = 4;

/// A group and its waves.
#[derive(Default)]
struct Resident {
    group: Box<Group>,
    waves: Vec<Wave>,
}

impl Resident {
    fn can_run(&self, wave: usize, version: u64) -> bool {
        let wave = &self.waves[wave];
        match wave.state {
            State::Ready => true,
            State::Waiting => self.group.barrier.completed > wave.barriers,
            State::Spinning(since) => since != version,
            State::Done => false,
        }
    }
}

struct Scheduler {
    order: WaveOrder,
    /// The registers that every wave starts with.
    template: Registers,
    /// The registers of waves that have ended. A wave takes its own at its first turn, so waves
    /// that run one after another share one file, however many constants it holds. What it keeps
    /// from wave to wave is the same for all of them.
    spare_registers: Vec<Registers>,
    resident: Vec<Resident>,
    /// Groups that have ended, whose memory is used again.
    spare: Vec<Resident>,
    started: u32,
    rounds: u64,
}

impl Machine<'_> {
    /// Runs the whole grid.
    pub(crate) fn run_groups(&mut self) -> Step {
        let order = self.grid.launch.schedule.waves;
        let template = self.run_prologue()?;
        let mut scheduler = Scheduler {
            order,
            template,
            spare_registers: Vec::new(),
            resident: Vec::new(),
            spare: vec![Resident { group: std::mem::take(&mut self.group), waves: Vec::new() }],
            started: 0,
            rounds: 0,
        };
        let least = if matches!(order, WaveOrder::Random(_)) { RANDOM_GROUPS } else { 1 };
        loop {
            while scheduler.resident.len() < least && scheduler.admit(self) {}
            if scheduler.resident.is_empty() {
                return Ok(());
            }
            let has_run = scheduler.round(self)?;
            let is_polling = scheduler.is_polling();
            let has_company = is_polling && scheduler.admit(self);
            if !has_run && !has_company {
                return Err(scheduler.hang(self, is_polling));
            }
            scheduler.retire(self);
        }
    }

    fn run_prologue(&mut self) -> Step<Registers> {
        self.group.restart(self.grid, 0);
        self.wave.regs = Registers::new(self.code.slots, self.code.simd);
        self.wave.exec = u64::MAX;
        for instr in &self.code.prologue {
            (instr.run)(self, instr)?;
        }
        Ok(std::mem::take(&mut self.wave.regs))
    }

    /// Runs `work` with one wave of a group in the machine.
    fn with_wave<T>(
        &mut self,
        resident: &mut Resident,
        wave: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.exchange(resident, wave);
        let result = work(self);
        self.exchange(resident, wave);
        result
    }

    fn exchange(&mut self, resident: &mut Resident, wave: usize) {
        std::mem::swap(&mut self.group, &mut resident.group);
        let other = &mut resident.waves[wave];
        self.code.simd.apply(
            &mut self.wave,
            #[inline(always)]
            |own| std::mem::swap(own, other),
        );
    }

    fn take_turn(&mut self) -> Step {
        self.wave.state = State::Ready;
        self.turn_ends = self.record.steps + TURN;
        let stop = self.run_wave();
        let is_abandoned =
            self.worker.as_ref().is_some_and(|worker| !worker.may_succeed(self.record.steps));
        match stop {
            Stop::Suspend if !is_abandoned => self.check_budget(),
            _ => Err(stop),
        }
    }
}

impl Scheduler {
    fn next_group(&self, m: &mut Machine) -> Option<u32> {
        let count = m.grid.count;
        let started = self.started;
        match (&mut m.worker, self.order) {
            (Some(worker), _) => worker.next_group(count, m.record.steps),
            (None, WaveOrder::Forward) => Some(started),
            (None, WaveOrder::Reverse) => Some(count - 1 - started),
            (None, WaveOrder::Random(seed)) => {
                Some((((mix([seed]) >> 1) + u64::from(started)) % u64::from(count)) as u32)
            }
        }
    }

    /// Starts the next group, if there is one and there is room.
    fn admit(&mut self, m: &mut Machine) -> bool {
        let grid = m.grid;
        let waves = self.resident.iter().map(|each| each.waves.len()).sum::<usize>();
        if self.started == grid.count || waves >= MAX_WAVES || waves * m.code.slots >= MAX_SLOTS {
            return false;
        }
        let Some(index) = self.next_group(m) else { return false };
        self.started += 1;
        let mut next = self.spare.pop().unwrap_or_default();
        next.group.restart(grid, grid.group_number(index));
        let items = next.group.item_count();
        let kernel = &m.code.routines[0];
        next.waves.resize_with(next.group.barrier.waves as usize, Wave::default);
        for (wave, index) in next.waves.iter_mut().zip(0..) {
            let live = low_bits((items - index * grid.wave_size).min(grid.wave_size));
            wave.hardware[Sgpr::MODE] = m.image.mode.0;
            wave.restart(
                index,
                kernel.code.start,
                Frame { entered: live, live, denied: kernel.denied, ..Frame::default() },
            );
        }
        self.resident.push(next);
        true
    }

    /// Gives turns: to every wave that can run, or under a random schedule to one. Returns whether
    /// any ran.
    fn round(&mut self, m: &mut Machine) -> Step<bool> {
        let mut has_run = false;
        self.rounds += 1;
        if let WaveOrder::Random(seed) = self.order {
            let all = self
                .resident
                .iter()
                .enumerate()
                .flat_map(|(at, each)| (0..each.waves.len()).map(move |wave| (at, wave)));
            let ready: Vec<_> = all
                .filter(|&(at, wave)| self.resident[at].can_run(wave, m.device.version))
                .collect();
            if let Some(&(at, wave)) =
                ready.get(mix([seed, self.rounds]) as usize % ready.len().max(1))
            {
                self.give_turn(m, at, wave)?;
                has_run = true;
            }
        } else {
            for at in 0..self.resident.len() {
                let waves = self.resident[at].waves.len();
                for turn in 0..waves {
                    let wave =
                        if self.order == WaveOrder::Reverse { waves - 1 - turn } else { turn };
                    if self.resident[at].can_run(wave, m.device.version) {
                        self.give_turn(m, at, wave)?;
                        has_run = true;
                    }
                }
            }
        }
        Ok(has_run)
    }

    /// Runs one wave of the resident group `at` until it gives way or ends.
    fn give_turn(&mut self, m: &mut Machine, at: usize, wave: usize) -> Step {
        m.with_wave(&mut self.resident[at], wave, |m| {
            if m.wave.regs.is_empty() {
                m.wave.regs = self.spare_registers.pop().unwrap_or_else(|| self.template.clone());
            }
            m.take_turn()?;
            if m.wave.state == State::Done {
                self.spare_registers.push(std::mem::take(&mut m.wave.regs));
            }
            Ok(())
        })
    }

    /// Whether a wave waits for what another group may do.
    fn is_polling(&self) -> bool {
        self.resident.iter().flat_map(|each| &each.waves).any(Wave::is_polling)
    }

    fn retire(&mut self, m: &mut Machine) {
        for done in self.resident.extract_if(.., |each| each.group.barrier.waves == 0) {
            let is_quiet = !m.device.wrote && m.record.events.is_empty();
            if m.options.events && done.group.number == 0 && is_quiet {
                m.record.lds = m.changed_lds(&done.group);
            }
            if let Some(progress) = &m.options.progress {
                progress.fetch_add(1, Ordering::Relaxed);
            }
            m.record.cost_at_group_end = m.record.cost();
            self.spare.push(done);
        }
    }

    /// Ends a launch in which no wave can run.
    fn hang(&mut self, m: &mut Machine, is_polling: bool) -> Stop {
        let all = self.resident.iter().enumerate().flat_map(|(at, each)| {
            each.waves.iter().enumerate().map(move |(index, wave)| (at, index, wave.state))
        });
        let stuck = all.filter(|&(_, _, state)| state != State::Done);
        // A wave that spins tells more than one that waits for it at a barrier.
        let culprit = stuck.min_by_key(|&(_, _, state)| state == State::Waiting);
        let (at, wave, state) = culprit.unwrap_or_default();
        let is_crowded = is_polling && self.started < m.grid.count;
        m.with_wave(&mut self.resident[at], wave, |m| {
            let site = m.code.instrs[m.wave.pc as usize].site;
            match state {
                _ if is_crowded => {
                    let limits = format!("{MAX_WAVES} waves, with {MAX_SLOTS} live scalars in all");
                    m.unsupported(
                        site,
                        format!("a wait for more work-groups than can run at once ({limits})"),
                    )
                }
                State::Waiting => m.fatal(
                    FaultKind::Hang,
                    site,
                    "the wave waits at a barrier that can never complete",
                ),
                _ => m.fatal(
                    FaultKind::Hang,
                    site,
                    "the wave repeats this loop in the same state, and no other can change that",
                ),
            }
        })
    }
}
