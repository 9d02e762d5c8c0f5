//! The floats that an operation may give, from its flags and from the ranges of its operands.
//! Only the slow mode asks.
//!
//! The operation is tried at the ends of each range and at the points inside where it can turn.

use amdsim_ir::{Flags, FloatKind};
use smallvec::{SmallVec, smallvec};

use super::shade::{Eval, Operands};
use crate::code::{Instr, Reg};
use crate::machine::Machine;
use crate::number::float::{self, from_f64, to_f64};
use crate::wave::{Cell, Spread};
use crate::{Cause, FloatRange};

/// The most ranges of one run. Later results may be anything.
const MAX_RANGES: usize = 1 << 22;

/// Another result that the IR allows, from the result's format and the operands.
pub(crate) type Alternative = fn(FloatKind, &[f64]) -> f64;

/// How far a float operation may stray from its concrete result.
#[derive(Clone, Debug)]
pub(crate) struct Slack {
    /// The fast-math flags. `nnan`, `ninf`, `nsz` and `reassoc` need nothing more.
    pub(crate) flags: Flags,
    /// The error in units of the last place. Zeros, ones and infinities that come from a zero or
    /// an infinity stay exact.
    pub(crate) ulps: f64,
    /// An error that does not shrink with the result.
    pub(crate) absolute: f64,
    /// Whether it only rises or falls with each operand, on either side of zero.
    pub(crate) monotone: bool,
    /// Whether it flushes denormals, whatever the function's mode.
    pub(crate) flushes: bool,
    /// Whether it only moves bits, so that it keeps NaN payloads and denormals.
    pub(crate) moves_bits: bool,
    /// Whether a signalling NaN among the operands may make the result a NaN.
    pub(crate) signals: bool,
    pub(crate) others: Vec<Alternative>,
}

impl Slack {
    /// A correctly rounded operation.
    pub(crate) fn exact(flags: Flags) -> Self {
        let others = Vec::new();
        Self {
            flags,
            ulps: 0.0,
            absolute: 0.0,
            monotone: true,
            flushes: false,
            moves_bits: false,
            signals: false,
            others,
        }
    }

    /// An operation whose result `contract` lets the next one take before it is rounded.
    pub(crate) fn contractible(flags: Flags, ulps: f64) -> Self {
        let unrounded = if flags.contains(Flags::CONTRACT) { 0.5 } else { 0.0 };
        Self { ulps: ulps.max(unrounded), ..Self::exact(flags) }
    }

    /// An operation such as `fneg` or `copysign`.
    pub(crate) fn bitwise(flags: Flags) -> Self {
        Self { moves_bits: true, ..Self::exact(flags) }
    }

    fn forbids(&self, value: f64) -> bool {
        value.is_nan() && self.flags.contains(Flags::NNAN)
            || value.is_infinite() && self.flags.contains(Flags::NINF)
    }

    /// Adds `value` with its error.
    fn widen(&self, range: &mut FloatRange, value: f64, operands: &[f64]) {
        let format = range.format;
        range.include(value);
        let is_special = |value: &f64| *value == 0.0 || value.is_infinite();
        let is_pinned =
            operands.iter().any(is_special) && (is_special(&value) || value.abs() == 1.0);
        if (self.ulps > 0.0 || self.absolute > 0.0)
            && !value.is_nan()
            && (!is_pinned || self.absolute > 0.0)
        {
            let largest = to_f64(format, float::infinity(format) - 1);
            let near = value.clamp(-largest, largest);
            let bits = from_f64(format, near.abs()).min(float::infinity(format) - 2);
            let ulp = to_f64(format, bits + 1) - to_f64(format, bits);
            let error = ((self.ulps + 0.5) * ulp).max(self.absolute);
            range.include(to_f64(format, from_f64(format, near - error)));
            range.include(to_f64(format, from_f64(format, near + error)));
        }
        if value == 0.0 && self.flags.contains(Flags::NSZ) {
            range.include(-value);
        }
    }
}

impl FloatRange {
    fn empty(format: FloatKind) -> Self {
        Self { format, low: f64::INFINITY, high: f64::NEG_INFINITY, nan: false }
    }

    fn include(&mut self, value: f64) {
        if value.is_nan() {
            self.nan = true;
            return;
        }
        self.low = std::cmp::min_by(self.low, value, f64::total_cmp);
        self.high = std::cmp::max_by(self.high, value, f64::total_cmp);
    }

    fn ends(&self) -> impl Iterator<Item = f64> {
        let numbers = (self.low <= self.high).then_some([self.low, self.high]);
        numbers.into_iter().flatten().chain(self.nan.then_some(f64::NAN))
    }
}

impl Machine<'_> {
    fn range_of(&self, reg: Reg, cell: Cell) -> Result<Option<FloatRange>, Spread> {
        match cell.spread {
            Spread::None => Ok(None),
            Spread::Float(at)
                if Some(self.record.ranges[at as usize].format) == reg.scalar.format() =>
            {
                Ok(Some(self.record.ranges[at as usize]))
            }
            spread => Err(spread.blurred()),
        }
    }

    fn add_range(&mut self, range: FloatRange) -> Spread {
        if self.record.ranges.len() == MAX_RANGES {
            return Spread::Any(Cause::Float);
        }
        self.record.ranges.push(range);
        Spread::Float(self.record.ranges.len() as u32 - 1)
    }

    /// How far a float may be from its bits, if it has a range of finite numbers.
    pub(crate) fn radius(&self, format: FloatKind, cell: Cell) -> Option<f64> {
        let Spread::Float(at) = cell.spread else { return None };
        let (range, value) = (self.record.ranges[at as usize], to_f64(format, cell.bits));
        let radius = (range.high - value).max(value - range.low);
        (range.format == format && !range.nan && radius.is_finite()).then_some(radius)
    }

    /// The spread of a float that may be anywhere within `radius` of `value`.
    pub(crate) fn around(&mut self, format: FloatKind, value: f64, radius: f64) -> Spread {
        let [low, high] = [value - radius, value + radius].map(|end| float::rounded(format, end));
        self.add_range(FloatRange { format, low, high, nan: false })
    }

    /// `cell` with no spread, if that is only the payload of a NaN.
    pub(super) fn without_payload(&self, format: FloatKind, cell: Cell) -> Cell {
        let Spread::Float(at) = cell.spread else { return cell };
        let range = self.record.ranges[at as usize];
        let is_nan = range.format == format && range.low > range.high;
        Cell { spread: if is_nan { Spread::None } else { cell.spread }, ..cell }
    }

    /// The spread of a NaN whose payload is open.
    pub(super) fn any_nan(&mut self, format: FloatKind) -> Spread {
        self.add_range(FloatRange { nan: true, ..FloatRange::empty(format) })
    }

    /// The spread of a float in `reg` that may be any of `cells`.
    pub(super) fn either(&mut self, reg: Reg, cells: [Cell; 2]) -> Spread {
        let Some(format) = reg.scalar.format() else { return Spread::Any(Cause::Float) };
        let mut hull = FloatRange::empty(format);
        for cell in cells {
            hull.include(to_f64(format, cell.bits));
            match self.range_of(reg, cell) {
                Ok(range) => {
                    range.iter().flat_map(FloatRange::ends).for_each(|end| hull.include(end))
                }
                Err(spread) => return spread,
            }
        }
        self.add_range(hull)
    }

    /// The bits at which to try each operand.
    fn trials(&self, ins: &[Reg], cells: &[Cell], slack: &Slack) -> Result<Vec<Operands>, Spread> {
        let ranges = ins.iter().zip(cells).map(|(&reg, &cell)| self.range_of(reg, cell));
        let ranges = ranges.collect::<Result<SmallVec<[_; 4]>, _>>()?;
        let concrete = ins
            .iter()
            .zip(cells)
            .filter_map(|(reg, cell)| Some(to_f64(reg.scalar.format()?, cell.bits)));
        let ends = ranges.iter().flatten().flat_map(FloatRange::ends);
        let points: SmallVec<[f64; 16]> = concrete.chain(ends).chain([0.0, -0.0]).collect();
        let mut trials = Vec::new();
        for ((reg, cell), range) in ins.iter().zip(cells).zip(&ranges) {
            let mut tried: Operands = smallvec![cell.bits];
            if let Some(range) = range {
                let narrow = 0.5f64.powi(float::fraction_bits(range.format) as i32 / 2 + 2);
                if !slack.monotone && range.high - range.low > narrow {
                    return Err(Spread::Any(Cause::Float));
                }
                let inside = points.iter().map(|&point| from_f64(range.format, point));
                tried.extend(inside.filter(|&bits| range.admits(bits)));
                if range.nan && slack.moves_bits {
                    // A NaN may have either sign, and may signal.
                    let (quiet, sign) =
                        (float::quiet_nan(range.format), float::sign_bit(range.format));
                    tried.extend([quiet | sign, float::infinity(range.format) | 1]);
                }
            }
            if let Some(format) = reg.scalar.format().filter(|_| slack.flags.contains(Flags::NSZ))
                && to_f64(format, cell.bits) == 0.0
            {
                tried.push(cell.bits ^ float::sign_bit(format));
            }
            tried.sort_unstable();
            tried.dedup();
            trials.push(tried);
        }
        Ok(trials)
    }

    /// What else the result of `instr` could be for one lane's operands.
    pub(super) fn float_spread(
        &mut self,
        instr: &Instr,
        slack: &Slack,
        cells: &[Cell],
        eval: Eval,
    ) -> Spread {
        const OPEN: Spread = Spread::Any(Cause::Float);
        let (format, ins) = (instr.regs[0].scalar.format(), &instr.regs[1..]);
        let trials = match self.trials(ins, cells, slack) {
            Ok(trials) => trials,
            Err(spread) => return spread,
        };
        let count = trials.iter().fold(1usize, |count, tried| count.saturating_mul(tried.len()));
        if count > 1 << 12
            || slack.flags.contains(Flags::REASSOC) && format.is_some() && !slack.moves_bits
        {
            return OPEN;
        }
        let concrete = eval(&cells.iter().map(|cell| cell.bits).collect::<Operands>()).0;
        let mut range = FloatRange::empty(format.unwrap_or(FloatKind::Double));
        for mut number in 0..count {
            let mut pick =
                |tried: &Operands| (tried[number % tried.len()], number /= tried.len()).0;
            let bits: Operands = trials.iter().map(&mut pick).collect();
            let value = |(reg, &bits): (&Reg, &u64)| {
                reg.scalar.format().map_or(1.0, |format| to_f64(format, bits))
            };
            let operands: SmallVec<[f64; 4]> = ins.iter().zip(&bits).map(value).collect();
            let (result, is_poison) = eval(&bits);
            if is_poison || operands.iter().any(|&operand| slack.forbids(operand)) {
                return OPEN;
            }
            let Some(format) = format else {
                if result != concrete {
                    return OPEN;
                }
                continue;
            };
            let others =
                slack.others.iter().map(|other| from_f64(format, other(format, &operands)));
            for value in others.chain([result]).map(|bits| to_f64(format, bits)) {
                if slack.forbids(value) {
                    return OPEN;
                }
                slack.widen(&mut range, value, &operands);
            }
        }
        let signals = |(reg, cell): (&Reg, &Cell)| {
            reg.scalar.format().is_some_and(|format| float::class(format, cell.bits) == 1)
        };
        range.nan |= slack.signals && ins.iter().zip(cells).any(signals);
        let has_spread = cells.iter().any(|cell| cell.spread != Spread::None);
        let is_one_number = !range.nan && range.low.total_cmp(&range.high).is_eq();
        let is_same_nan = range.nan && slack.moves_bits && !has_spread;
        if format.is_none() || is_one_number || is_same_nan {
            Spread::None
        } else {
            self.add_range(range)
        }
    }
}
