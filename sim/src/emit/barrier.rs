//! Barriers and fences.

use amdsim_ir::Ordering;

use super::emitter::Emitter;
use crate::effects::Effects;
use crate::machine::contract::Conduct;
use crate::machine::memory::SyncScope;

impl Emitter<'_> {
    /// Waits for the other waves of the group.
    pub(crate) fn barrier(&mut self) {
        self.signal();
        self.wait();
    }

    /// Arrives at the barrier, and goes on.
    pub(crate) fn signal(&mut self) {
        self.effects |= Effects::BARRIER;
        self.check_conduct(Conduct::SYNCHRONISES | Conduct::HAS_EFFECT, "a barrier");
        self.emit_plain(&[], &[], |m, instr| m.signal_barrier(instr.site).map(drop));
    }

    /// Waits until all waves have arrived.
    pub(crate) fn wait(&mut self) {
        self.emit_plain(&[], &[], |m, _| m.wait_for_barrier());
    }

    pub(crate) fn fence(&mut self, ordering: Ordering, scope: SyncScope) {
        self.emit_plain(&[], &[], move |m, _| {
            m.record.synchronised = true;
            m.fence(ordering, scope);
            Ok(())
        });
    }
}
