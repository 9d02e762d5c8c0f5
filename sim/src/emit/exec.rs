//! Running a few instructions with other lanes on than control flow gives.

use super::emitter::Emitter;
use crate::emit::Lowered;
use crate::machine::code::Reg;
use crate::machine::wave::first;
use crate::number::low_bits;

impl Emitter<'_> {
    /// Turns all lanes on, until [`restore_lanes`](Self::restore_lanes).
    pub(crate) fn enter_whole_wave(&mut self) {
        let all = low_bits(self.target.wave_size);
        self.emit_plain(&[], &[], move |m, _| {
            m.wave.saved_exec = std::mem::replace(&mut m.wave.exec, all);
            Ok(())
        });
    }

    pub(crate) fn restore_lanes(&mut self) {
        self.emit_plain(&[], &[], |m, _| {
            m.wave.exec = m.wave.saved_exec;
            Ok(())
        });
    }

    /// `value` in the active lanes. The others get `rest` if it is uniform, or else are unspecified.
    pub(crate) fn set_inactive(&mut self, value: Reg, rest: Option<Reg>) -> Reg {
        let out = self.reg(value.scalar);
        self.emit_plain(&[out], &[&[value], rest.as_slice()].concat(), |m, instr| {
            let out = instr.regs[0];
            let exec = m.wave.exec;
            let rest = instr.regs.get(2).filter(|&&rest| m.divergence(rest).is_none());
            let rest = rest.map_or(m.unspecified(out), |&rest| m.wave.regs.cell(rest, first(exec)));
            m.wave.regs.fill(out, rest);
            m.wave.regs.merge(out, instr.regs[1], exec);
            Ok(())
        });
        out
    }

    /// Runs what `build` emits for the lanes in which the clean `condition` holds, and not at all
    /// if there are none. Its results mean nothing in the other lanes.
    pub(crate) fn only_where(
        &mut self,
        condition: Reg,
        build: &mut dyn FnMut(&mut Self) -> Lowered,
    ) -> Lowered {
        let guard = self.pc();
        self.emit_plain(&[], &[condition], |_, _| Ok(()));
        let regs = build(self)?;
        self.restore_lanes();
        let end = self.pc();
        self.replace(guard, move |m, instr| {
            match m.wave.regs.truth(instr.regs[0]) & m.wave.exec {
                0 => m.wave.pc = end,
                chosen => m.wave.saved_exec = std::mem::replace(&mut m.wave.exec, chosen),
            }
            Ok(())
        });
        Ok(regs)
    }
}
