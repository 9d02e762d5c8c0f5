//! Barriers of the work-group and of the wave.

use super::{Row, row};
use crate::lower::{Emitter, Regs};

pub(super) const ROWS: &[Row] = &[
    row("llvm.amdgcn.s.barrier", "void()", |e, _| {
        e.barrier();
        Ok(Regs::new())
    }),
    row("llvm.amdgcn.wave.barrier", "void()", |e, _| {
        e.emit_plain(&[], &[], |m, _| {
            m.order_lanes();
            Ok(())
        });
        Ok(Regs::new())
    }),
];

impl Emitter<'_> {
    /// Waits for the other waves of the group.
    pub(super) fn barrier(&mut self) {
        self.emit_plain(&[], &[], |m, instr| m.signal_barrier(instr.site).map(drop));
        self.emit_plain(&[], &[], |m, _| m.wait_for_barrier());
    }
}
