//! One wavefront: its registers, its call stack, and which of its lanes run.
//!
//! Blocks are laid out so that every cycle is contiguous and only its last block jumps back. A
//! wave always runs the waiting lanes with the lowest address. So lanes rejoin as early as they
//! can: after a branch, at each iteration, and at the exits of a loop.

mod cell;
pub(crate) mod hardware;
mod lanes;
mod registers;
mod slots;

use std::collections::VecDeque;

use amdsim_gcn::ImplicitInputs;
pub(crate) use cell::{Cell, Latitude};
use hardware::Hardware;
pub(crate) use lanes::*;
pub(crate) use registers::{Registers, Shadow, Slot};

use super::contract::Contracts;
use super::detect::{LoopWatch, Scoreboard, WaveClock};
use super::memory::Stack;
use crate::machine::code::{Pc, SiteId};

/// One active call.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    /// The index of the function in the program.
    pub(crate) function: usize,
    /// The call instruction; the kernel has none.
    pub(crate) call: Option<Pc>,
    /// The lanes that made the call.
    pub(crate) callers: Mask,
    /// The lanes of an indirect call that still have another callee to run.
    pub(crate) deferred: Mask,
    /// The lanes that entered.
    pub(crate) entered: Mask,
    /// Those of them that have not returned.
    pub(crate) live: Mask,
    /// How many entries of [`Wave::waiting`] belong to the callers.
    pub(crate) waiting_base: usize,
    /// How many allocas belong to the callers.
    pub(crate) allocas: usize,
    /// The inputs that this function or a caller has given up.
    pub(crate) denied: ImplicitInputs,
    /// How many calls with terms belong to the callers.
    pub(crate) contracts: usize,
    /// Tells this call from the wave's other calls.
    pub(crate) serial: u32,
    /// The marks that it has not waited for, oldest first: each is the number of the load ahead of it.
    pub(crate) async_marks: VecDeque<u64>,
}

/// Why a wave is not running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    /// It could run.
    #[default]
    Ready,
    /// It waits for its group's barrier.
    Waiting,
    /// It repeats itself for as long as memory keeps this version.
    Spinning(u64),
    /// It has ended.
    Done,
}

/// One wavefront.
#[derive(Clone, Default)]
pub(crate) struct Wave {
    pub(crate) regs: Registers,
    /// What machine code and inline assembly work on.
    pub(crate) hardware: Box<Hardware>,
    /// The loads that machine code has not waited for.
    pub(crate) scoreboard: Box<Scoreboard>,
    /// Its last instructions, newest first, if the machine code may have a hazard.
    pub(crate) recent: VecDeque<Pc>,
    /// The next instruction.
    pub(crate) pc: Pc,
    /// The lanes that run it.
    pub(crate) exec: Mask,
    /// `exec` outside whole-wave mode, or outside a buffer access.
    pub(crate) saved_exec: Mask,
    /// The lanes that wait, and where. Within a frame the lowest address is last.
    pub(crate) waiting: Vec<(Pc, Mask)>,
    /// The innermost call.
    pub(crate) frame: Frame,
    /// The other calls, outermost first.
    pub(crate) callers: Vec<Frame>,
    /// For each routine, how many of those calls are of it. It is empty until the first.
    pub(crate) open_calls: Vec<u32>,
    /// For each recursive call that is under way: its depth, and the registers that it displaced.
    pub(crate) saved_registers: Vec<(usize, Registers)>,
    /// The number of calls so far.
    pub(crate) calls: u32,
    pub(crate) stack: Box<Stack>,
    pub(crate) contracts: Box<Contracts>,
    pub(crate) state: State,
    /// Its place in the group.
    pub(crate) index: u32,
    /// The number of its group's barriers that it has passed.
    pub(crate) barriers: u32,
    /// The number of the last barrier that it has arrived at, from 1.
    pub(crate) signalled: u32,
    /// The lanes that were elsewhere when it last passed a barrier with only some, and that barrier.
    pub(crate) left_behind: Mask,
    pub(crate) left_behind_at: SiteId,
    /// Between two callees of an indirect call: all the lanes that made it.
    pub(crate) indirect_callers: Mask,
    /// How many seeded values each lane has drawn; empty until the first.
    pub(crate) draws: Vec<u32>,
    pub(crate) clock: Box<WaveClock>,
    /// Whether it has run a fence since its last barrier.
    pub(crate) has_fenced: bool,
    pub(crate) watch: LoopWatch,
}

impl Wave {
    /// Becomes a new wave, if it is fresh or has ended.
    pub(crate) fn restart(&mut self, index: u32, pc: Pc, frame: Frame) {
        self.index = index;
        self.pc = pc;
        self.exec = frame.live;
        self.frame = frame;
        self.calls = 0;
        self.barriers = 0;
        self.signalled = 0;
        self.left_behind = 0;
        self.state = State::Ready;
        *self.clock = WaveClock::default();
        self.has_fenced = false;
        self.watch = LoopWatch::default();
        self.draws.clear();
        self.stack.restart();
        self.contracts.restart();
    }

    /// Whether it gave way in a loop that reads what others may change.
    pub(crate) fn is_polling(&self) -> bool {
        match self.state {
            State::Ready => self.watch.is_polling(),
            State::Spinning(_) => self.watch.listens,
            State::Waiting | State::Done => false,
        }
    }

    /// Makes the lanes of `mask` wait at `target`.
    #[inline(always)]
    pub(crate) fn park(&mut self, target: Pc, mask: Mask) {
        // Lanes that have parted mostly meet again past all of their paths.
        if let Some(furthest) = self.waiting.get_mut(self.frame.waiting_base)
            && furthest.0 == target
        {
            furthest.1 |= mask;
            return;
        }
        let mut at = self.waiting.len();
        while at > self.frame.waiting_base && self.waiting[at - 1].0 <= target {
            at -= 1;
            if self.waiting[at].0 == target {
                self.waiting[at].1 |= mask;
                return;
            }
        }
        self.waiting.insert(at, (target, mask));
    }

    /// Runs the lanes of this call that wait at the lowest address, if any do.
    #[inline(always)]
    pub(crate) fn resume(&mut self) -> bool {
        if self.waiting.len() == self.frame.waiting_base {
            return false;
        }
        if let Some(next) = self.waiting.pop() {
            (self.pc, self.exec) = next;
        }
        true
    }

    /// Sends the active lanes to `target`, and runs whichever lanes come first.
    #[inline(always)]
    pub(crate) fn jump(&mut self, target: Pc) {
        match self.waiting[self.frame.waiting_base..].last() {
            Some(&(next, _)) if next <= target => {
                self.park(target, self.exec);
                self.resume();
            }
            _ => self.pc = target,
        }
    }
}

/// Names a wave of the launch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WaveId {
    /// The number of its group.
    pub(crate) group: u32,
    /// Its place in the group.
    pub(crate) index: u32,
}

/// Names a work-item of the launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ItemId {
    pub(crate) wave: WaveId,
    pub(crate) lane: u8,
}
