//! Sums of products, which the dot-product and matrix instructions are made of.
//!
//! A float sum is worked out in `f64` and rounded once. The hardware's order and inner precision
//! are not published, so its latitude is the error of any order at the result's precision, with
//! denormals flushed or kept.

use amdsim_ir::FloatKind;

use crate::Cause;
use crate::code::{Reg, Scalar};
use crate::lower::{Emitter, Regs};
use crate::machine::Machine;
use crate::number::float::{fraction_bits, from_f64, is_denormal, to_f64};
use crate::number::fp8::Fp8;
use crate::number::{low_bits, signed};
use crate::wave::{Cell, Spread, has, lanes};

/// The bits of a `float` that `xf32` ignores.
const XF32_IGNORED: u32 = 13;

/// The kind of number that an operand's registers are full of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Float(FloatKind),
    /// A `float` with a short fraction.
    Xf32,
    Fp8(Fp8),
    Signed(u32),
    Unsigned(u32),
}

impl Number {
    pub(super) const F16: Self = Self::Float(FloatKind::Half);
    pub(super) const BF16: Self = Self::Float(FloatKind::Bfloat);

    pub(super) fn int(bits: u32, is_signed: bool) -> Self {
        if is_signed { Self::Signed(bits) } else { Self::Unsigned(bits) }
    }

    /// What a register of this type holds, where integers are signed.
    pub(super) fn of(scalar: Scalar) -> Self {
        scalar.format().map_or(Self::Signed(scalar.bits()), Self::Float)
    }

    pub(super) fn bits(self) -> u32 {
        match self {
            Self::Float(format) => format.bits(),
            Self::Xf32 => 32,
            Self::Fp8(_) => 8,
            Self::Signed(bits) | Self::Unsigned(bits) => bits,
        }
    }

    /// How many of these `regs` hold.
    pub(super) fn count(self, regs: &[Reg]) -> usize {
        regs.iter().map(|reg| (reg.bits() / self.bits()) as usize).sum()
    }

    fn factor(self, bits: u64) -> Factor {
        let (value, radius) = match self {
            Self::Float(format) if is_denormal(format, bits) => {
                (to_f64(format, bits), to_f64(format, bits).abs())
            }
            Self::Float(format) => (to_f64(format, bits), 0.0),
            Self::Xf32 => {
                let cut = to_f64(FloatKind::Float, bits & !low_bits(XF32_IGNORED));
                (cut, (cut.abs() / 1024.0).max(f32::MIN_POSITIVE.into()))
            }
            Self::Fp8(format) => (format.value(bits as u8), 0.0),
            Self::Signed(width) => (signed(bits, width) as f64, 0.0),
            Self::Unsigned(_) => (bits as f64, 0.0),
        };
        Factor { value, radius }
    }
}

/// A number, and how far from it another legal run's may lie.
#[derive(Clone, Copy)]
struct Factor {
    value: f64,
    radius: f64,
}

/// What the lanes hold of one operand.
#[derive(Default)]
struct Shares {
    /// Lane after lane.
    factors: Vec<Factor>,
    per_lane: usize,
    /// For each lane: what its shadows make of a result, apart from the radii.
    shadows: Vec<Cell>,
    /// Whether no lane has any.
    is_clean: bool,
}

impl Shares {
    fn of(&self, lane: usize) -> &[Factor] {
        &self.factors[lane * self.per_lane..][..self.per_lane]
    }

    /// Leaves open what the first row of 16 lanes holds, where a later row has something else.
    fn doubt_differing_rows(&mut self) {
        for lane in 16..self.shadows.len() {
            let bits = |at: usize| self.of(at).iter().map(|factor| factor.value.to_bits());
            if !bits(lane).eq(bits(lane % 16)) {
                self.shadows[lane % 16].spread = Spread::Any(Cause::Unspecified);
                self.is_clean = false;
            }
        }
    }
}

/// The lanes whose factors an element of the result multiplies: for each of `groups`, those at
/// `first` and then `stride` lanes on each time. `first` gets the lane and the element's index.
pub(super) struct Pairing {
    pub(super) first: Box<dyn Fn(usize, usize) -> [usize; 2]>,
    pub(super) groups: usize,
    pub(super) stride: usize,
    /// Whether every row of 16 lanes must hold the same factors.
    pub(super) is_repeated: bool,
}

impl Pairing {
    /// Each lane multiplies its own factors.
    pub(super) fn own() -> Self {
        Self { first: Box::new(|lane, _| [lane; 2]), groups: 1, stride: 0, is_repeated: false }
    }
}

/// `addends + a * b`.
pub(super) struct Products<'a> {
    pub(super) factors: [(&'a [Reg], Number); 2],
    /// One register for each element of the result.
    pub(super) addends: (&'a [Reg], Number),
    /// Whether an integer sum saturates.
    pub(super) clamps: bool,
}

impl Emitter<'_> {
    pub(super) fn products(&mut self, products: &Products, pairing: Pairing) -> Regs {
        let &Products { factors: [(a, left), (b, right)], addends: (addends, kind), clamps } =
            products;
        let outs = self.regs(addends.iter().map(|reg| reg.scalar));
        let (count, split, size) = (outs.len(), a.len(), self.target.wave_size as usize);
        let Pairing { first, groups, stride, is_repeated } = pairing;
        let firsts: Vec<_> = (0..count * size)
            .map(|at| first(at % size, at / size).map(|lane| lane as u8))
            .collect();
        self.emit_plain(&outs, &[addends, a, b].concat(), move |m, instr| {
            let (outs, rest) = instr.regs.split_at(count);
            let (addends, rest) = rest.split_at(count);
            let mut shares = [m.shares(&rest[..split], left), m.shares(&rest[split..], right)];
            if is_repeated && m.latitude {
                shares.iter_mut().for_each(Shares::doubt_differing_rows);
            }
            for ((&out, &addend), firsts) in outs.iter().zip(addends).zip(firsts.chunks(size)) {
                m.wave.regs.clear(out);
                for lane in lanes(m.wave.exec) {
                    let [row, column] = firsts[lane].map(usize::from);
                    let pairs =
                        (0..groups).map(|group| [row + group * stride, column + group * stride]);
                    let cell = m.sum((addend, lane), (kind, clamps), &shares, pairs);
                    m.wave.regs.set(out, lane, cell);
                }
            }
            m.record.effort += (count * groups * size) as u64;
            Ok(())
        });
        outs
    }
}

impl Machine<'_> {
    /// The number at bit `low` of a register's cell. A range becomes its radius, and leaves the cell.
    fn factor(&self, reg: Reg, cell: &mut Cell, kind: Number, low: u32) -> Factor {
        let mut factor = kind.factor(cell.bits >> low & low_bits(kind.bits()));
        if let (Number::Float(format), Spread::Float(_)) = (kind, cell.spread)
            && let Some(radius) = self.radius(format, *cell).filter(|_| reg.bits() == kind.bits())
        {
            (factor.radius, cell.spread) = (factor.radius + radius, Spread::None);
        }
        factor
    }

    fn shares(&self, regs: &[Reg], kind: Number) -> Shares {
        let (bits, per_lane) = (kind.bits(), kind.count(regs));
        let mut shares = Shares { per_lane, is_clean: true, ..Shares::default() };
        for lane in 0..self.grid.wave_size as usize {
            let (is_active, mut shadow) = (has(self.wave.exec, lane), Cell::default());
            for &reg in regs {
                let mut cell =
                    if is_active { self.wave.regs.cell(reg, lane) } else { self.unspecified(reg) };
                for at in 0..reg.bits() / bits {
                    shares.factors.push(self.factor(reg, &mut cell, kind, at * bits));
                }
                shadow = Cell::derived(0, u64::MAX, [shadow, cell]);
            }
            shares.is_clean &= shadow == Cell::default();
            shares.shadows.push(shadow);
        }
        shares
    }

    /// One lane of an addend plus the products of `pairs` of lanes.
    fn sum(
        &mut self,
        (addend, lane): (Reg, usize),
        (kind, clamps): (Number, bool),
        [a, b]: &[Shares; 2],
        pairs: impl Iterator<Item = [usize; 2]> + Clone,
    ) -> Cell {
        let mut own = self.wave.regs.cell(addend, lane);
        let start = self.factor(addend, &mut own, kind, 0);
        let terms = pairs.clone().flat_map(|[row, column]| a.of(row).iter().zip(b.of(column)));
        // Products of narrower formats are exact.
        let total = match kind == Number::Float(FloatKind::Double) {
            true => terms.clone().fold(start.value, |sum, (a, b)| a.value.mul_add(b.value, sum)),
            false => terms.clone().fold(start.value, |sum, (a, b)| sum + a.value * b.value),
        };
        let bits = match kind {
            Number::Float(format) => from_f64(format, total),
            Number::Signed(_) if clamps => total as i32 as u64,
            Number::Unsigned(_) if clamps => (total as u32).into(),
            _ => total as i64 as u64,
        };
        if !(a.is_clean && b.is_clean) {
            let shadows = pairs.flat_map(|[row, column]| [a.shadows[row], b.shadows[column]]);
            own = Cell::derived(0, u64::MAX, shadows.chain([own]));
        }
        let mut cell = Cell::derived(bits, addend.scalar.mask(), [own]);
        if let (Number::Float(format), true, Spread::None) = (kind, self.latitude, cell.spread) {
            let (mut size, mut radius, mut count) =
                (start.value.abs() + start.radius, start.radius, 1.0);
            for (a, b) in terms {
                let largest = (a.value.abs() + a.radius) * (b.value.abs() + b.radius);
                (size, count) = (size + largest, count + 1.0);
                radius += largest - (a.value * b.value).abs();
            }
            let least_normal = to_f64(format, 1 << fraction_bits(format));
            radius += count * (size * 0.5f64.powi(fraction_bits(format) as i32) + least_normal);
            cell.spread = match to_f64(format, from_f64(format, size + radius)).is_finite() {
                true => self.around(format, total, radius),
                false => Spread::Any(Cause::Float),
            };
        }
        cell
    }
}
