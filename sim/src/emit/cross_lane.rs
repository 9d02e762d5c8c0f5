//! Operations whose result depends on a lane's place in its wave, or on other lanes.

use super::Regs;
use super::emitter::Emitter;
use crate::concession::Concession;
use crate::effects::Effects;
use crate::machine::Machine;
use crate::machine::code::{Reg, by_word};
use crate::machine::memory::Provenance;
use crate::machine::wave::{Cell, LANES, Latitude, Mask, Plane, first, has, lanes, plane_of};
use crate::number::cross_lane::{Pick, Route};
use crate::number::{Scalar, Word};
use crate::outcome::{Cause, FaultKind};

type Router = Box<dyn Fn(usize, Mask, u64) -> Route + Send + Sync>;

/// `cell` for the register `out`, with the shadows of what chose it.
pub(crate) fn chosen_by(cell: Cell, out: Reg, choice: impl Iterator<Item = Cell> + Clone) -> Cell {
    if choice.clone().all(|each| each.is_defined() && each.latitude == Latitude::None) {
        cell
    } else {
        Cell::derived(cell.bits, out.scalar.mask(), choice.chain([cell]))
    }
}

/// What `source` gives each lane, if neither that nor `ins` are more than their bits. `ins` are the
/// value, the old value and the selectors.
fn route_bits(m: &Machine, ins: &[Reg], has_old: bool, source: &Router) -> Option<Plane<u64>> {
    let regs = &m.wave.regs;
    let is_plain = |&reg: &Reg| {
        regs.shadow(reg).unclean() == 0 && regs.shadow(reg).provenance == Provenance::NONE
    };
    let (&[value, old], selectors) = ins.split_first_chunk()?;
    if m.tracks_latitude || !ins.iter().all(is_plain) {
        return None;
    }
    let mut plane = [0; LANES];
    for lane in lanes(m.wave.exec) {
        let choice = selectors.iter().rev().fold(0, |bits, &reg| bits << 32 | regs.bits(reg, lane));
        plane[lane] = match source(lane, m.wave.exec, choice).pick {
            Pick::Lane(from) => regs.bits(value, from),
            Pick::Old if has_old => regs.bits(old, lane),
            Pick::Zero => 0,
            Pick::Old | Pick::Stale | Pick::Poison => return None,
        };
    }
    Some(plane)
}

impl Emitter<'_> {
    /// The work-item's id in its group, in one dimension.
    pub(crate) fn item_id(&mut self, axis: usize) -> Reg {
        let out = self.reg(Scalar::I32);
        self.emit(
            &[out],
            &[],
            #[inline(always)]
            move |m, instr| {
                m.wave
                    .regs
                    .write(instr.regs[0], m.group.item_ids(axis, m.wave.index * m.grid.wave_size));
                Ok(())
            },
        );
        self.mark_defined(out)
    }

    /// Notes that what follows depends on which work-items share a wave, and in which lanes.
    pub(crate) fn depend_on_packing(&mut self) {
        self.emit_plain(&[], &[], |m, instr| {
            if m.group.is_packing_unspecified {
                m.uncertain(instr.site, Cause::Unspecified);
            }
            Ok(())
        });
    }

    /// Notes that what follows may read lanes that are off. Two modules then tend to agree on them,
    /// as they would not on what other values have left there.
    pub(crate) fn read_inactive_lanes(&mut self) {
        self.code.always_computed = Mask::MAX;
    }

    /// A register that depends on nothing but the lane's number.
    pub(crate) fn of_lane(&mut self, scalar: Scalar, value: fn(usize) -> u64) -> Reg {
        self.depend_on_packing();
        let out = self.reg(scalar);
        self.in_prologue(|e| {
            e.emit_plain(&[out], &[], move |m, instr| {
                m.wave.regs.clear(instr.regs[0]);
                for lane in 0..LANES {
                    m.wave.regs.set(instr.regs[0], lane, Cell::exact(value(lane) & scalar.mask()));
                }
                Ok(())
            });
        });
        out
    }

    /// What `reg` holds in the lowest active lane, in every lane.
    pub(crate) fn first_lane(&mut self, reg: Reg) -> Reg {
        self.depend_on_packing();
        let out = self.reg(reg.scalar);
        self.emit_plain(&[out], &[reg], |m, instr| {
            let cell = m.wave.regs.cell(instr.regs[1], first(m.wave.exec));
            m.wave.regs.fill(instr.regs[0], cell);
            Ok(())
        });
        out
    }

    /// An operand on which the active lanes must agree. `role` names it in a message.
    pub(crate) fn scalar_operand(&mut self, reg: Reg, role: &'static str) -> Reg {
        if self.known(reg).is_some() {
            return reg;
        }
        self.emit_plain(&[], &[reg], move |m, instr| {
            let Some((leader, lane)) = m.divergence(instr.regs[0]) else { return Ok(()) };
            let detail =
                format!("{role} must be uniform but differs between lanes {leader} and {lane}");
            m.fault(FaultKind::BadOperand, instr.site, lane, detail)
        });
        self.first_lane(reg)
    }

    /// The active lanes in which `condition` holds. One whose condition is not defined makes only its
    /// own bit undef.
    pub(crate) fn mask_of(&mut self, scalar: Scalar, condition: Reg) -> Reg {
        self.effects |= Effects::CROSS_LANE;
        self.depend_on_packing();
        let out = self.reg(scalar);
        self.emit_plain(&[out], &[condition], |m, instr| {
            let regs = &mut m.wave.regs;
            let exec = m.wave.exec;
            let condition = instr.regs[1];
            let mut mask = Cell::exact(regs.truth(condition) & exec);
            let shadow = regs.shadow(condition);
            mask.poison = (exec & !shadow.poison == 0).then_some(shadow.cause);
            for lane in lanes(shadow.unclean() & exec) {
                match regs.cell(condition, lane) {
                    vote if vote.is_defined() => mask.latitude = vote.latitude.widen_to_any(),
                    _ => {
                        mask.bits &= !(1 << lane);
                        mask.undef |= 1 << lane;
                    }
                }
            }
            regs.fill(instr.regs[0], mask);
            Ok(())
        });
        out
    }

    /// Gives each lane what `source` picks from the lane, the active mask, and the lane's
    /// `selectors`, of 32 bits each and lowest first. With no `old`, that is stale.
    pub(crate) fn route(
        &mut self,
        value: &[Reg],
        old: &[Reg],
        selectors: &[Reg],
        source: impl Fn(usize, Mask, u64) -> Route + Copy + Send + Sync + 'static,
    ) -> Regs {
        self.effects |= Effects::CROSS_LANE;
        self.depend_on_packing();
        self.read_inactive_lanes();
        let each =
            |(at, &reg)| self.route_one(reg, old.get(at).copied(), selectors, Box::new(source));
        value.iter().enumerate().map(each).collect()
    }

    /// Gives each lane, at each index of `elements`, the element at the lane and the index that
    /// `source` names. What comes from a lane that is off is unspecified.
    pub(crate) fn exchange_elements(
        &mut self,
        elements: &[Reg],
        source: impl Fn(usize, usize) -> (usize, usize) + Send + Sync + 'static,
    ) -> Regs {
        self.effects |= Effects::CROSS_LANE;
        self.depend_on_packing();
        let outs = self.regs(elements.iter().map(|reg| reg.scalar));
        self.emit_plain(&outs, elements, move |m, instr| {
            let (outs, elements) = instr.regs.split_at(instr.regs.len() / 2);
            for (index, &out) in outs.iter().enumerate() {
                m.wave.regs.clear(out);
                for lane in lanes(m.wave.exec) {
                    let (from, at) = source(lane, index);
                    let cell = if has(m.wave.exec, from) {
                        m.wave.regs.cell(elements[at], from)
                    } else {
                        m.unspecified(out)
                    };
                    m.wave.regs.set(out, lane, cell);
                }
            }
            m.record.lane_work += u64::from(m.wave.exec.count_ones());
            Ok(())
        });
        outs
    }

    fn route_one(
        &mut self,
        value: Reg,
        old: Option<Reg>,
        selectors: &[Reg],
        source: Router,
    ) -> Reg {
        let out = self.reg(value.scalar);
        self.emit_plain(
            &[out],
            &[&[value, old.unwrap_or(value)], selectors].concat(),
            move |m, instr| {
                let out = instr.regs[0];
                let value = instr.regs[1];
                let selectors = &instr.regs[3..];
                if let Some(plane) = route_bits(m, &instr.regs[1..], old.is_some(), &source) {
                    by_word!(
                        out,
                        W => m.wave.regs.write(out, &plane_of(|lane| W::of(plane[lane])))
                    );
                    return Ok(());
                }
                m.wave.regs.clear(out);
                for lane in lanes(m.wave.exec) {
                    let choice = selectors.iter().map(|&reg| m.wave.regs.cell(reg, lane));
                    let bits = choice.clone().rev().fold(0, |bits, cell| bits << 32 | cell.bits);
                    let Route { pick, is_certain } = source(lane, m.wave.exec, bits);
                    let mut cell = match pick {
                        Pick::Lane(from) => m.wave.regs.cell(value, from),
                        Pick::Old if old.is_some() => m.wave.regs.cell(instr.regs[2], lane),
                        Pick::Old | Pick::Stale => m.unspecified(out),
                        Pick::Zero => Cell::default(),
                        Pick::Poison => Cell::poison(instr.site),
                    };
                    if !is_certain && m.tracks_latitude {
                        cell.latitude = Latitude::Any(Cause::Unspecified);
                        m.record.concede(Concession::InactiveSource);
                    }
                    m.wave.regs.set(out, lane, chosen_by(cell, out, choice));
                }
                Ok(())
            },
        );
        out
    }
}
