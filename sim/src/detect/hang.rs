//! Fairness, and proof that a loop never ends.
//!
//! A wave that comes back to the same instruction with the same registers and waiting lanes, while
//! memory has not changed, repeats itself until another wave changes something. One that
//! stores repeats itself if memory is as it was a round earlier, and no wave communicates. A loop
//! that counts without end is not recognised, and runs into the step budget.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::code::Pc;
use crate::machine::{Machine, Step, Stop};
use crate::wave::{Mask, Registers, State, Wave};
use crate::{FaultKind, WaveOrder};

/// Loops shorter than this are not watched.
const PATIENCE: u64 = 512;
/// A wave that reads this often from unchanged memory is waiting for another.
const IDLE_POLLS: u32 = 4;
/// The steps that any such read takes off a turn, as a wave may also wait with atomics that write.
const POLL_STEPS: u64 = 60;

#[derive(Clone)]
struct Snapshot {
    /// The instruction, the lanes, the call and the barriers passed.
    position: (Pc, Mask, u32, u32),
    version: u64,
    /// The hash of memory at each of the first two returns to this state.
    memories: Vec<u64>,
    waiting: Vec<(Pc, Mask)>,
    regs: Registers,
}

/// What is known of one wave's loops.
#[derive(Clone, Default)]
pub(crate) struct LoopWatch {
    /// Jumps back so far.
    laps: u64,
    /// Taken at each power of two of laps, so that any period is found in the end.
    snapshot: Option<Box<Snapshot>>,
    /// The slot that differed last time.
    hint: usize,
    /// The memory version and step of the last atomic or volatile read, and how many came in a row.
    polls: (u64, u64, u32),
    /// Whether there was such a read since the snapshot.
    pub(crate) listens: bool,
}

impl LoopWatch {
    /// Whether the wave keeps reading what others may change: unchanged memory, or for a long time.
    pub(crate) fn is_polling(&self) -> bool {
        self.polls.2 >= IDLE_POLLS || self.listens && self.laps >= PATIENCE
    }
}

impl Machine<'_> {
    /// Called when the wave has jumped back. Gives way if its turn is over.
    #[inline(always)]
    pub(crate) fn lap(&mut self) -> Step {
        self.wave.watch.laps += 1;
        if self.wave.watch.laps >= PATIENCE && self.repeats() {
            self.come_round()?;
        }
        self.give_way()
    }

    /// The wave's registers are as in its snapshot.
    #[cold]
    fn come_round(&mut self) -> Step {
        let Wave { watch, stack, draws, .. } = &mut self.wave;
        let Some(old) = &mut watch.snapshot else { return Ok(()) };
        if old.version == self.device.version {
            self.wave.state = State::Spinning(self.device.version);
            return Err(Stop::Suspend);
        }
        if self.record.synchronised || old.memories.len() == 2 {
            return Ok(());
        }
        let mut state = DefaultHasher::new();
        let storages = self.device.storages.iter().chain([&self.group.lds, &stack.storage]);
        storages.for_each(|storage| storage.bytes.hash(&mut state));
        draws.hash(&mut state);
        old.memories.push(state.finish());
        if old.memories == [state.finish(); 2] {
            let site = self.code.instrs[self.wave.pc as usize].site;
            return Err(self.fatal(
                FaultKind::Hang,
                site,
                "the wave repeats this loop with the same registers and memory",
            ));
        }
        Ok(())
    }

    /// Gives way if the wave's turn is over.
    #[inline(always)]
    pub(crate) fn give_way(&self) -> Step {
        if self.record.steps >= self.turn_ends { Err(Stop::Suspend) } else { Ok(()) }
    }

    fn repeats(&mut self) -> bool {
        let (wave, slots) = (&mut self.wave, &self.code.routines);
        let slots = &slots[wave.frame.function].slots;
        let position = (wave.pc, wave.exec, wave.frame.serial, wave.barriers);
        let watch = &mut wave.watch;
        let version = self.device.version;
        let is_due = watch.laps.is_power_of_two();
        let is_comparable =
            |old: &&Snapshot| old.position == position && (old.version == version || !is_due);
        if let Some(old) = watch.snapshot.as_deref().filter(is_comparable) {
            match wave.regs.difference(slots.start, &old.regs, watch.hint) {
                Some(slot) => watch.hint = slot,
                None if old.waiting == wave.waiting => return true,
                None => {}
            }
        }
        if is_due {
            let (waiting, regs) = (wave.waiting.clone(), wave.regs.save(slots.clone()));
            watch.snapshot =
                Some(Box::new(Snapshot { position, version, memories: Vec::new(), waiting, regs }));
            watch.listens = false;
        }
        false
    }

    /// The wave reads something that others may change. If it keeps doing so, its turn ends.
    pub(crate) fn poll(&mut self) {
        let (version, step, count) = &mut self.wave.watch.polls;
        if *step != self.record.steps {
            *count = if *version == self.device.version { *count + 1 } else { 0 };
            (*version, *step) = (self.device.version, self.record.steps);
            let cost = if *count >= IDLE_POLLS { u64::MAX } else { POLL_STEPS };
            self.turn_ends = self.turn_ends.saturating_sub(cost);
        }
        self.wave.watch.listens = true;
        self.interleave();
    }

    /// The wave has done something whose order among waves matters.
    pub(crate) fn interleave(&mut self) {
        (self.record.synchronised, self.record.communicated) = (true, true);
        if matches!(self.grid.launch.schedule.waves, WaveOrder::Random(_)) {
            self.turn_ends = 0;
        }
    }
}
