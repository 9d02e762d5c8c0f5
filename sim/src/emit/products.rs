//! The dot-product and matrix instructions, with the shadows of their operands.

use super::emitter::Emitter;
use crate::emit::Regs;
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, Latitude, has, lanes};
use crate::number::matrix::Pairing;
use crate::number::products::{Factor, Number};
use crate::number::{low_bits, products};
use crate::outcome::Cause;

/// What the lanes hold of one operand.
#[derive(Default)]
struct LaneFactors {
    /// Lane after lane.
    factors: Vec<Factor>,
    per_lane: usize,
    /// For each lane: what its shadows make of a result, apart from the radii.
    shadows: Vec<Cell>,
    /// Whether no lane has any.
    is_clean: bool,
}

impl LaneFactors {
    fn of(&self, lane: usize) -> &[Factor] {
        &self.factors[lane * self.per_lane..][..self.per_lane]
    }

    /// Leaves open what the first row of 16 lanes holds, where a later row has something else.
    fn doubt_differing_rows(&mut self) {
        for lane in 16..self.shadows.len() {
            let bits = |at: usize| self.of(at).iter().map(|factor| factor.value.to_bits());
            if !bits(lane).eq(bits(lane % 16)) {
                self.shadows[lane % 16].latitude = Latitude::Any(Cause::Unspecified);
                self.is_clean = false;
            }
        }
    }
}

/// `addends + a * b`.
pub(crate) struct Products<'a> {
    pub(crate) factors: [(&'a [Reg], Number); 2],
    /// One register for each element of the result.
    pub(crate) addends: (&'a [Reg], Number),
    /// Whether an integer sum saturates.
    pub(crate) clamps: bool,
}

impl Emitter<'_> {
    pub(crate) fn products(&mut self, products: &Products, pairing: Pairing) -> Regs {
        let &Products { factors: [(a, left), (b, right)], addends: (addends, kind), clamps } =
            products;
        self.read_inactive_lanes();
        let outs = self.regs(addends.iter().map(|reg| reg.scalar));
        let count = outs.len();
        let split = a.len();
        let size = self.target.wave_size as usize;
        let Pairing { first, groups, stride, is_repeated } = pairing;
        let firsts: Vec<_> = (0..count * size)
            .map(|at| first(at % size, at / size).map(|lane| lane as u8))
            .collect();
        self.emit_plain(&outs, &[addends, a, b].concat(), move |m, instr| {
            let (outs, rest) = instr.regs.split_at(count);
            let (addends, rest) = rest.split_at(count);
            let mut sides =
                [lane_factors(m, &rest[..split], left), lane_factors(m, &rest[split..], right)];
            if is_repeated && m.tracks_latitude {
                sides.iter_mut().for_each(LaneFactors::doubt_differing_rows);
            }
            for ((&out, &addend), firsts) in outs.iter().zip(addends).zip(firsts.chunks(size)) {
                m.wave.regs.clear(out);
                for lane in lanes(m.wave.exec) {
                    let [row, column] = firsts[lane].map(usize::from);
                    let pairs =
                        (0..groups).map(|group| [row + group * stride, column + group * stride]);
                    let cell = lane_sum(m, (addend, lane), (kind, clamps), &sides, pairs);
                    m.wave.regs.set(out, lane, cell);
                }
            }
            m.record.lane_work += (count * groups * size) as u64;
            Ok(())
        });
        outs
    }
}

/// The number at bit `low` of a register's cell. A range becomes its radius, and leaves the cell.
fn factor_at(m: &Machine, reg: Reg, cell: &mut Cell, kind: Number, low: u32) -> Factor {
    let mut factor = kind.factor(cell.bits >> low & low_bits(kind.bits()));
    if let (Number::Float(format), Latitude::Float(_)) = (kind, cell.latitude)
        && reg.bits() == kind.bits()
        && let Some(radius) = m.record.ranges.radius(format, *cell)
    {
        factor.radius += radius;
        cell.latitude = Latitude::None;
    }
    factor
}

fn lane_factors(m: &Machine, regs: &[Reg], kind: Number) -> LaneFactors {
    let bits = kind.bits();
    let per_lane = kind.count(regs.iter().map(|reg| reg.scalar));
    let mut lane_factors = LaneFactors { per_lane, is_clean: true, ..LaneFactors::default() };
    for lane in 0..m.grid.wave_size as usize {
        let is_active = has(m.wave.exec, lane);
        let mut shadow = Cell::default();
        for &reg in regs {
            let mut cell = if is_active { m.wave.regs.cell(reg, lane) } else { m.unspecified(reg) };
            for at in 0..reg.bits() / bits {
                lane_factors.factors.push(factor_at(m, reg, &mut cell, kind, at * bits));
            }
            shadow = Cell::derived(0, u64::MAX, [shadow, cell]);
        }
        lane_factors.is_clean &= shadow == Cell::default();
        lane_factors.shadows.push(shadow);
    }
    lane_factors
}

/// One lane of an addend plus the products of `pairs` of lanes.
fn lane_sum(
    m: &mut Machine,
    (addend, lane): (Reg, usize),
    (kind, clamps): (Number, bool),
    [a, b]: &[LaneFactors; 2],
    pairs: impl Iterator<Item = [usize; 2]> + Clone,
) -> Cell {
    let mut own = m.wave.regs.cell(addend, lane);
    let start = factor_at(m, addend, &mut own, kind, 0);
    let terms = pairs.clone().flat_map(|[row, column]| a.of(row).iter().zip(b.of(column)));
    let total = products::sum(kind, start, terms.clone());
    let bits = kind.round(total, clamps);
    if !(a.is_clean && b.is_clean) {
        let shadows = pairs.flat_map(|[row, column]| [a.shadows[row], b.shadows[column]]);
        own = Cell::derived(0, u64::MAX, shadows.chain([own]));
    }
    let mut cell = Cell::derived(bits, addend.scalar.mask(), [own]);
    if let Number::Float(format) = kind
        && m.tracks_latitude
        && cell.latitude == Latitude::None
    {
        cell.latitude = match products::error_bound(format, start, terms) {
            Some(radius) => m.record.ranges.around(format, total, radius),
            None => Latitude::Any(Cause::Float),
        };
    }
    cell
}
