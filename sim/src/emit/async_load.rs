//! Asynchronous loads into LDS, with their marks and waits, as LLVM's "AMDGPU Asynchronous Operations"
//! has them.
//!
//! The bytes arrive at once. As in machine code, they count as pending for every wave until their own
//! has waited, and a load, store or atomic operation on pending bytes is a `missing-wait`.
//!
//! # What it can miss
//!
//! - A use by `llvm.memcpy` and its kin.
//! - Too large a count in `llvm.amdgcn.s.waitcnt`, which ends all loads if it waits for any.
//! - A wait that only some lanes run, since it counts for the wave.

use amdsim_ir::AddrSpace;

use super::emitter::Emitter;
use crate::machine::code::Reg;
use crate::machine::detect::{Arrival, Counter};
use crate::machine::memory::{Access, Region};
use crate::machine::wave::{first, lanes};

/// The most marks that a wait can leave. Older ones need not be kept.
const MOST_MARKS: usize = u16::MAX as usize;

impl Emitter<'_> {
    /// Makes the `stride` bytes of each lane pending. They lie at its own place behind `base`.
    pub(crate) fn start_async_load(&mut self, base: Reg, stride: u64) {
        self.emit_plain(&[], &[base], move |m, instr| {
            let number = m.wave.scoreboard.issue(Counter::Vector);
            m.complete_arrivals();
            m.group.arrivals.add(Arrival {
                wave: m.wave.index,
                number,
                site: instr.site,
                start: m.wave.regs.bits(instr.regs[0], first(m.wave.exec)),
                stride,
                lanes: m.wave.exec,
            });
            Ok(())
        });
    }

    /// Adds a mark, which stands for all loads so far, to those of this call.
    pub(crate) fn mark_async_loads(&mut self) {
        self.emit_plain(&[], &[], |m, _| {
            let marks = &mut m.wave.frame.async_marks;
            if marks.len() > MOST_MARKS {
                marks.pop_front();
            }
            marks.push_back(m.wave.scoreboard.issued(Counter::Vector));
            Ok(())
        });
    }

    /// Waits for the oldest marks of this call, until `most` are left.
    pub(crate) fn wait_for_marks(&mut self, most: usize) {
        self.emit_plain(&[], &[], move |m, _| {
            let marks = &mut m.wave.frame.async_marks;
            let ended = marks.len().saturating_sub(most);
            let newest = marks.drain(..ended).next_back();
            if let Some(newest) = newest {
                let later = m.wave.scoreboard.issued(Counter::Vector) - newest;
                m.wave.scoreboard.wait(Counter::Vector, later);
                m.complete_arrivals();
            }
            Ok(())
        });
    }

    /// Waits for all loads of the wave.
    pub(crate) fn wait_for_async_loads(&mut self) {
        if self.watches_async_loads {
            self.emit_plain(&[], &[], |m, _| {
                m.wave.scoreboard.drain();
                m.complete_arrivals();
                Ok(())
            });
        }
    }

    /// Checks that `access`, which is about to be made through `pointer`, meets no pending byte.
    pub(super) fn require_arrived(&mut self, pointer: Reg, access: &Access) {
        let Access { space, size, .. } = *access;
        if !self.watches_async_loads || !matches!(space, AddrSpace::LOCAL | AddrSpace::FLAT) {
            return;
        }
        self.emit_plain(&[], &[pointer], move |m, instr| {
            if m.group.arrivals.is_empty() {
                return Ok(());
            }
            let bytes = |lane| {
                let cell = m.wave.regs.cell(instr.regs[0], lane);
                let (region, address) = Region::route(space, cell.bits);
                (region == Region::Lds && cell.is_defined())
                    .then(|| (lane, address..address + size))
            };
            let uses = lanes(m.wave.exec).filter_map(bytes);
            match m.early_use_of_lds(instr.site, uses, "a wait for its mark") {
                Some(fault) => m.report(fault),
                None => Ok(()),
            }
        });
    }
}
