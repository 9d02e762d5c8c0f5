//! The probes that tell a checker which way choices went. They change nothing, and cost no step.

use super::emitter::Emitter;
use crate::machine::Machine;
use crate::machine::code::{Instr, Reg, by_word};
use crate::machine::wave::{first, lanes, plane_of};
use crate::number::Word;
use crate::outcome::{Compared, LaneResults, Probe, Ways};

/// How many waves of one run a comparison's probe looks at.
const LOOKS: u32 = 128;

impl Emitter<'_> {
    /// Notes which arms a `select` on `conditions` gives.
    pub(crate) fn probe_select(&mut self, conditions: &[Reg]) {
        self.add_probe(None, conditions, |m, instr, probe| {
            if m.record.probes[probe].seen == Ways::ARMS {
                return;
            }
            let seen = &mut m.record.probes[probe].seen;
            for &condition in &instr.regs {
                let truth = m.wave.regs.truth(condition);
                for (arm, mask) in [(Ways::TRUE, truth), (Ways::FALSE, !truth)] {
                    if mask & m.wave.exec != 0 {
                        seen.insert(arm);
                    }
                }
            }
        });
    }

    /// Notes how two operands stand to each other.
    pub(crate) fn probe_comparison(&mut self, compared: Compared, operands: [Reg; 2]) {
        self.add_probe(Some(compared), &operands, move |m, instr, probe| {
            let probe = &mut m.record.probes[probe];
            if probe.seen == Ways::ORDERS || probe.looks == LOOKS {
                return;
            }
            probe.looks += 1;
            let regs = &m.wave.regs;
            let [a, b] = [0, 1].map(|at| regs.shadow(instr.regs[at]));
            let exec = m.wave.exec;
            let telling = if a.is_uniform && b.is_uniform { 1 << first(exec) } else { exec };
            let distance = |[a, b]: [u64; 2]| compared.rank(a) - compared.rank(b);
            let mut least = probe.nearest.map_or(i128::MAX, |operands| distance(operands).abs());
            for lane in lanes(telling & exec & !(a.unclean() | b.unclean())) {
                let operands = [0, 1].map(|at| regs.bits(instr.regs[at], lane));
                let distance = distance(operands);
                probe.seen |= match distance {
                    ..0 => Ways::LESS,
                    0 => Ways::EQUAL,
                    1.. => Ways::GREATER,
                };
                if distance.abs() < least {
                    least = distance.abs();
                    probe.nearest = Some(operands);
                }
            }
        });
    }

    /// Keeps what `regs` hold.
    pub(crate) fn probe_results(&mut self, regs: &[Reg]) {
        self.emit(
            &[],
            regs,
            #[inline(always)]
            |m, instr| {
                let faulted = std::mem::take(&mut m.record.faulted_lanes);
                for &reg in &instr.regs {
                    let shadow = m.wave.regs.shadow(reg);
                    let bits = by_word!(reg, W => {
                        let plane = m.wave.regs.plane::<W>(reg);
                        plane_of(|lane| plane[lane].get())
                    });
                    m.record.results.push(LaneResults {
                        bits,
                        poison: shadow.poison,
                        undef: shadow.indefinite,
                        faulted,
                    });
                }
                Ok(())
            },
        );
    }

    /// Adds a probe. `look` gets its index.
    fn add_probe(
        &mut self,
        compared: Option<Compared>,
        regs: &[Reg],
        look: impl Fn(&mut Machine, &Instr, usize) + Send + Sync + 'static,
    ) {
        let index = self.code.probes.len();
        let site = self.code.site(self.site);
        self.code.probes.push(Probe {
            site,
            compared,
            seen: Ways::empty(),
            nearest: None,
            looks: 0,
        });
        self.emit_plain(&[], regs, move |m, instr| {
            m.record.steps -= 1;
            look(m, instr, index);
            Ok(())
        });
    }
}
