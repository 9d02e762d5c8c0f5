//! What poison, undef and spread in the operands make of a result. This is the cold path.
//!
//! Undef is found by trying values for the undef bits, which can only find too few. That suits the
//! side that must not be accused wrongly. The slow mode errs the other way.

use smallvec::SmallVec;

use super::Slack;
use crate::Cause;
use crate::code::{Instr, Reg, SiteId};
use crate::machine::Machine;
use crate::memory::{Origin, Region};
use crate::wave::{Cell, Mask, Spread, lanes};

/// An operation on the bits of its operands: its result, and whether that is poison.
pub(super) type Eval<'a> = &'a dyn Fn(&[u64]) -> (u64, bool);

pub(super) type Operands = SmallVec<[u64; 4]>;

/// How a result depends on its operands.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    /// Any bit may depend on any.
    Mix,
    /// Each bit depends on at most one bit of each of this many first operands.
    Bits(usize),
    /// It reads or makes floats, which have this latitude.
    Float(Slack),
}

impl Rule {
    /// Whether clean operands can give a result that varies.
    pub(super) fn is_sensitive(&self, ins: &[Reg]) -> bool {
        matches!(self, Self::Float(_)) || ins.iter().any(|reg| reg.scalar.is_pointer())
    }
}

impl Machine<'_> {
    /// Sets the shadows of the one result of `instr`, whose bits are in place. The lanes of `made`
    /// are poison by the operation's own rules.
    #[cold]
    #[inline(never)]
    pub(super) fn shade(&mut self, instr: &Instr, rule: &Rule, made: Mask, eval: Eval) {
        let (out, ins, exec) = (instr.regs[0], &instr.regs[1..], self.wave.exec);
        let (mut inherited, mut cause) = (0, instr.site);
        let mut vague = if self.latitude && rule.is_sensitive(ins) { exec } else { 0 };
        for shadow in ins.iter().map(|&reg| self.wave.regs.shadow(reg)) {
            inherited |= shadow.poison & exec;
            vague |= shadow.vague & exec;
            if shadow.poison & exec != 0 && shadow.cause != SiteId::default() {
                cause = shadow.cause;
            }
        }
        let shadow = self.wave.regs.shadow_mut(out);
        (shadow.poison, shadow.cause) = (inherited | made & exec, cause);
        self.record.effort += u64::from((vague & !inherited).count_ones());
        for lane in lanes(vague & !inherited) {
            let mut cell = self.shade_lane(instr, rule, &self.cells(ins, lane), eval);
            cell.poison = cell.poison.map(|_| cause);
            self.wave.regs.set(out, lane, cell);
        }
    }

    fn shade_lane(&mut self, instr: &Instr, rule: &Rule, cells: &[Cell], eval: Eval) -> Cell {
        let (out, ins) = (instr.regs[0], &instr.regs[1..]);
        let (bits, is_poison) = eval(&cells.iter().map(|cell| cell.bits).collect::<Operands>());
        let mut result = Cell { poison: is_poison.then_some(instr.site), ..Cell::exact(bits) };
        if let Some(last) = cells.iter().rposition(|cell| cell.undef != 0) {
            let (mut some_poison, mut all_poison) = (is_poison, is_poison);
            for_each_choice(ins, cells, |operands| {
                let (other, is_poison) = eval(operands);
                result.undef |= other ^ bits;
                some_poison |= is_poison;
                all_poison &= is_poison;
                self.record.effort += 1;
                // Whether another choice can change anything.
                self.latitude || all_poison || result.undef != out.scalar.mask()
            });
            if self.latitude && !matches!(rule, &Rule::Bits(count) if last < count) {
                result.undef = out.scalar.mask();
            }
            result.poison = (all_poison || self.latitude && some_poison).then_some(instr.site);
        }
        if self.latitude && result.poison.is_none() && result.undef != out.scalar.mask() {
            result.spread = match rule {
                Rule::Float(slack) => self.float_spread(instr, slack, cells, eval),
                _ => self.integer_spread(out, cells, eval),
            };
        }
        result
    }

    /// The object with whose address a value moves, if the launch does not fix that.
    pub(crate) fn mover(&self, cell: Cell) -> Option<Origin> {
        match cell.spread {
            Spread::Address(origin) => Some(origin),
            _ => self.object(cell.origin).filter(|object| !object.fixed).map(|_| cell.origin),
        }
    }

    /// Moves each object that the operands depend on, and sees whether the result stays or follows.
    fn integer_spread(&self, out: Reg, cells: &[Cell], eval: Eval) -> Spread {
        let is_open = |cell: &&Cell| matches!(cell.spread, Spread::Any(_) | Spread::Float(_));
        if let Some(open) = cells.iter().find(is_open) {
            return open.spread.blurred();
        }
        let mut spread = Spread::None;
        for origin in cells.iter().filter_map(|&cell| self.mover(cell)) {
            let Some(object) = self.object(origin) else { return Spread::Any(Cause::Address) };
            let moved = |shift: u64| {
                let operand = |&cell: &Cell| match self.mover(cell) == Some(origin) {
                    true => cell.bits.wrapping_add(shift),
                    false => cell.bits,
                };
                eval(&cells.iter().map(operand).collect::<Operands>()).0
            };
            let (align, still) = (object.stated_align, moved(0));
            let (far, lowest) = match origin.region() {
                Some(Region::Global) => (1 << 40, 1 << 40),
                _ => (1 << 20, object.base),
            };
            let shifts = [
                align,
                align.wrapping_mul(3),
                align.wrapping_mul(0x555),
                far,
                lowest.wrapping_neg(),
            ];
            let follows =
                |&shift: &u64| moved(shift) == still.wrapping_add(shift) & out.scalar.mask();
            if shifts.iter().all(|&shift| moved(shift) == still) {
                continue;
            }
            let is_only = spread == Spread::None || spread == Spread::Address(origin);
            if !is_only || !shifts.iter().all(follows) {
                return Spread::Any(Cause::Address);
            }
            spread = Spread::Address(origin);
        }
        spread
    }
}

/// Calls `visit` with telling values in the undef bits: of all operands at once, and of each alone.
fn for_each_choice(ins: &[Reg], cells: &[Cell], mut visit: impl FnMut(&[u64]) -> bool) {
    let open = || (0..cells.len()).filter(|&at| cells[at].undef != 0);
    let alone = open().filter(|_| open().count() > 1).map(Some);
    for only in std::iter::once(None).chain(alone) {
        for choice in 0..8 {
            let operand = |(at, (cell, reg)): (usize, (&Cell, &Reg))| {
                let (sign, other) = (1 << (reg.bits() - 1), cells[(at + 1) % cells.len()].bits);
                let fills = [0, u64::MAX, u64::MAX / 3, !(u64::MAX / 3), sign, !sign, 1, other];
                let fill = if only.is_none_or(|only| only == at) { fills[choice] } else { 0 };
                cell.bits & !cell.undef | fill & cell.undef
            };
            if !visit(&cells.iter().zip(ins).enumerate().map(operand).collect::<Operands>()) {
                return;
            }
        }
    }
}
