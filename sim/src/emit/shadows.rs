//! What poison, undef and latitude in the operands make of a result. This is the cold path.
//!
//! Undef is found by trying values for the undef bits, which can only find too few. That suits the
//! side that must not be accused wrongly. Latitude mode errs the other way.

use smallvec::SmallVec;

use super::float_range::{Tolerance, float_latitude};
use crate::machine::Machine;
use crate::machine::code::{Instr, Reg, SiteId};
use crate::machine::memory::Region;
use crate::machine::wave::{Cell, Latitude, Mask, lanes};
use crate::outcome::Cause;

/// An operation on the bits of its operands: its result, and whether that is poison.
pub(crate) type Eval<'a> = &'a dyn Fn(&[u64]) -> (u64, bool);

pub(crate) type Operands = SmallVec<[u64; 4]>;

/// How a result depends on its operands.
#[derive(Clone, Debug)]
pub(crate) enum Dependence {
    /// Any bit may depend on any.
    Mix,
    /// Each bit depends on at most one bit of each of this many first operands.
    Bits(usize),
    /// It joins two 16-bit values into a dword.
    JoinsHalves,
    /// It takes the half of this index from a dword.
    TakesHalf(u32),
    /// It reads or makes floats, which have this latitude.
    Float(Tolerance),
}

impl Dependence {
    /// For how many first operands each bit of the result depends on at most one of their bits.
    fn bitwise_operands(&self) -> usize {
        match *self {
            Self::Bits(count) => count,
            Self::JoinsHalves => 2,
            Self::TakesHalf(_) => 1,
            Self::Mix | Self::Float(_) => 0,
        }
    }

    /// Whether clean operands can give a result that varies.
    pub(crate) fn is_sensitive(&self, ins: &[Reg]) -> bool {
        matches!(self, Self::Float(_)) || ins.iter().any(|reg| reg.scalar.is_pointer())
    }
}

/// Sets the shadows of the one result of `instr`, whose bits are in place. The lanes of `made`
/// are poison by the operation's own rules.
#[cold]
#[inline(never)]
pub(crate) fn propagate_shadows(
    m: &mut Machine,
    instr: &Instr,
    dependence: &Dependence,
    made: Mask,
    eval: Eval,
) {
    let out = instr.regs[0];
    let ins = &instr.regs[1..];
    let exec = m.wave.exec;
    let mut inherited = 0;
    let mut cause = instr.site;
    let mut indefinite = if m.tracks_latitude && dependence.is_sensitive(ins) { exec } else { 0 };
    for shadow in ins.iter().map(|&reg| m.wave.regs.shadow(reg)) {
        inherited |= shadow.poison & exec;
        indefinite |= shadow.indefinite & exec;
        if shadow.poison & exec != 0 && shadow.cause != SiteId::default() {
            cause = shadow.cause;
        }
    }
    let shadow = m.wave.regs.shadow_mut(out);
    shadow.poison = inherited | made & exec;
    shadow.cause = cause;
    m.record.lane_work += u64::from((indefinite & !inherited).count_ones());
    for lane in lanes(indefinite & !inherited) {
        let mut cell = lane_shadows(m, instr, dependence, &m.cells(ins, lane), eval);
        cell.poison = cell.poison.map(|_| cause);
        m.wave.regs.set(out, lane, cell);
    }
}

fn lane_shadows(
    m: &mut Machine,
    instr: &Instr,
    dependence: &Dependence,
    cells: &[Cell],
    eval: Eval,
) -> Cell {
    let out = instr.regs[0];
    let ins = &instr.regs[1..];
    let (bits, is_poison) = eval(&cells.iter().map(|cell| cell.bits).collect::<Operands>());
    let mut result = Cell { poison: is_poison.then_some(instr.site), ..Cell::exact(bits) };
    if let Some(last) = cells.iter().rposition(|cell| cell.undef != 0) {
        let mut some_poison = is_poison;
        let mut all_poison = is_poison;
        for_each_choice(ins, cells, |operands| {
            let (other, is_poison) = eval(operands);
            result.undef |= other ^ bits;
            some_poison |= is_poison;
            all_poison &= is_poison;
            m.record.lane_work += 1;
            // Whether another choice can change anything.
            m.tracks_latitude || all_poison || result.undef != out.scalar.mask()
        });
        if m.tracks_latitude && last >= dependence.bitwise_operands() {
            result.undef = out.scalar.mask();
        }
        result.poison = (all_poison || m.tracks_latitude && some_poison).then_some(instr.site);
    }
    if m.tracks_latitude && result.poison.is_none() && result.undef != out.scalar.mask() {
        result.latitude = match dependence {
            Dependence::Float(tolerance) => {
                float_latitude(&mut m.record.ranges, &instr.regs, tolerance, cells, eval)
            }
            &Dependence::TakesHalf(half) if let Latitude::Halves(first) = cells[0].latitude => {
                Latitude::Float(first + half)
            }
            Dependence::JoinsHalves
                if let Some(both) = m.record.ranges.join_halves([cells[0], cells[1]]) =>
            {
                both
            }
            _ => integer_latitude(m, out, cells, eval),
        };
    }
    result
}

/// Moves each object that the operands depend on, and sees whether the result stays or follows.
fn integer_latitude(m: &Machine, out: Reg, cells: &[Cell], eval: Eval) -> Latitude {
    let varies = |cell: &&Cell| {
        !matches!(cell.latitude, Latitude::Address(_)) && !m.record.ranges.is_fixed(cell.latitude)
    };
    if let Some(varying) = cells.iter().find(varies) {
        return varying.latitude.widen_to_any();
    }
    let mut latitude = Latitude::None;
    for provenance in cells.iter().filter_map(|&cell| m.moves_with(cell)) {
        let Some(object) = m.object(provenance) else {
            return Latitude::Any(Cause::Address);
        };
        let moved = |shift: u64| {
            let operand = |&cell: &Cell| {
                if m.moves_with(cell) == Some(provenance) {
                    cell.bits.wrapping_add(shift)
                } else {
                    cell.bits
                }
            };
            eval(&cells.iter().map(operand).collect::<Operands>()).0
        };
        let align = object.stated_align;
        let still = moved(0);
        let (far, lowest) = match provenance.region() {
            Some(Region::Global) => (1 << 40, 1 << 40),
            _ => (1 << 20, object.base),
        };
        let shifts =
            [align, align.wrapping_mul(3), align.wrapping_mul(0x555), far, lowest.wrapping_neg()];
        let follows = |&shift: &u64| moved(shift) == still.wrapping_add(shift) & out.scalar.mask();
        if shifts.iter().all(|&shift| moved(shift) == still) {
            continue;
        }
        let is_only = latitude == Latitude::None || latitude == Latitude::Address(provenance);
        if !is_only || !shifts.iter().all(follows) {
            return Latitude::Any(Cause::Address);
        }
        latitude = Latitude::Address(provenance);
    }
    latitude
}

/// Calls `visit` with telling values in the undef bits: of all operands at once, and of each alone.
fn for_each_choice(ins: &[Reg], cells: &[Cell], mut visit: impl FnMut(&[u64]) -> bool) {
    let varying = || (0..cells.len()).filter(|&at| cells[at].undef != 0);
    let count = varying().count();
    let alone = varying().take(if count > 1 { count } else { 0 });
    for only in std::iter::once(None).chain(alone.map(Some)) {
        for choice in 0..8 {
            let operand = |(at, (cell, reg)): (usize, (&Cell, &Reg))| {
                let sign = 1 << (reg.bits() - 1);
                let other = cells[(at + 1) % cells.len()].bits;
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
