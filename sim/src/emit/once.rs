//! Instructions that give every wave of a launch the same values, and so need not run for each.

use super::emitter::Emitter;
use crate::machine::code::{Pc, Reg};
use crate::machine::wave::Cell;
use crate::number::Scalar;

/// A run of such instructions, while it is emitted.
pub(crate) struct Once {
    guard: Pc,
    /// Whether the register file has the results.
    is_done: Reg,
    /// What later instructions may read.
    pub(crate) results: Vec<Reg>,
}

impl Emitter<'_> {
    /// Starts a run of instructions that a wave skips if it finds their results in its registers.
    /// Until then they run in their place, so any fault is met where it would have been.
    pub(crate) fn begin_once(&mut self) -> Once {
        let is_done = self.in_prologue(|e| e.uniform(Scalar::BOOL, |_, _| Ok(Cell::exact(0))));
        let guard = self.pc();
        self.emit_plain(&[], &[is_done], |_, _| Ok(()));
        Once { guard, is_done, results: Vec::new() }
    }

    pub(crate) fn end_once(&mut self, Once { guard, is_done, results }: Once) {
        // What the prologue mentions has a slot to itself.
        self.in_prologue(|e| e.emit_plain(&[], &results, |_, _| Ok(())));
        self.emit_plain(&[is_done], &results, |m, instr| {
            let holds_for_all = |&reg: &Reg| {
                let shadow = m.wave.regs.shadow(reg);
                shadow.is_uniform && shadow.unclean() == 0
            };
            if !m.options.counters && instr.regs[1..].iter().all(holds_for_all) {
                m.wave.regs.broadcast(instr.regs[0], 1);
            }
            Ok(())
        });
        let end = self.pc();
        self.replace(guard, move |m, instr| {
            if m.wave.regs.plane::<u32>(instr.regs[0])[0] != 0 {
                // The steps of a launch must not depend on how many register files it has.
                m.record.steps += u64::from(end - m.wave.pc);
                m.wave.pc = end;
            }
            Ok(())
        });
    }
}
