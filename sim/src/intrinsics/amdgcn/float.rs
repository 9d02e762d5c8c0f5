//! The hardware's float instructions.
//!
//! An approximate one gives the correctly rounded result, with the error that the manuals allow
//! as its latitude. The steps of `div.scale`, `div.fmas` and `div.fixup` are not modelled.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use amdsim_gcn::Generation;
use amdsim_ir::{Flags, FloatKind};
use num_bigint::BigInt;

use crate::code::{Reg, Scalar};
use crate::intrinsics::generic::float::exponent;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::number::float::{self, flushed, from_f64, rounded, to_f64};
use crate::ops::{Rule, Slack};
use crate::wave::{Cell, Spread};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.rcp", "F(F)", |e, c| approximate(e, c, |[x]| 1.0 / x)),
    row("llvm.amdgcn.rsq", "F(F)", |e, c| approximate(e, c, |[x]| 1.0 / x.sqrt())),
    row("llvm.amdgcn.sqrt", "F(F)", |e, c| approximate(e, c, |[x]| x.sqrt())),
    row("llvm.amdgcn.exp2", "F(F)", |e, c| approximate(e, c, |[x]| libm::exp2(x))),
    row("llvm.amdgcn.log", "F(F)", |e, c| approximate(e, c, |[x]| libm::log2(x))),
    row("llvm.amdgcn.rsq.clamp", "F(F)", |e, c| {
        let format = format_of(c.results[0]);
        let largest = to_f64(format, float::infinity(format) - 1);
        let value = move |[x]: [f64; 1]| (1.0 / x.sqrt()).clamp(-largest, largest);
        let slack = error(c);
        c.map(|ins| {
            let out = e.real(c.results[0], ins, slack.clone(), value);
            // From gfx8 on, a `min` and a `max` do the clamping, and they drop a NaN.
            e.open_where(out, &ins, |ins, x| !value_of(ins[0], x[0]).ge(&0.0))
        })
    }),
    row("llvm.amdgcn.sin", "F(F)", |e, c| real(e, c, unbounded(c.flags), |[x]| sine(x))),
    row("llvm.amdgcn.cos", "F(F)", |e, c| {
        real(e, c, unbounded(c.flags), |[x]| sine(0.25 - (x - x.round()).abs()))
    }),
    row("llvm.amdgcn.fdiv.fast", "f32(f32,f32)", |e, c| {
        real(e, c, Slack { ulps: 2.5, flushes: true, ..Slack::exact(c.flags) }, |[a, b]| a / b)
    }),
    row("llvm.amdgcn.fmad.ftz", "F(F,F,F)", |e, c| {
        let format = format_of(c.results[0]);
        let value = move |[a, b, c]: [f64; 3]| flushed(format, rounded(format, a * b)) + c;
        let slack = Slack { flushes: true, ..Slack::exact(c.flags) };
        c.map(|ins| e.real(c.results[0], ins, slack.clone(), value))
    }),
    row("llvm.amdgcn.fmul.legacy", "f32(f32,f32)", |e, c| {
        real(e, c, Slack::exact(c.flags), |[a, b]| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
    }),
    row("llvm.amdgcn.fma.legacy", "f32(f32,f32,f32)", legacy_fma).since(Generation::Gfx10),
    row("llvm.amdgcn.fmed3", "F(F,F,F)", |e, c| {
        c.map(|ins| {
            let out = e.real(c.results[0], ins, Slack::exact(c.flags), median as fn(_) -> _);
            e.open_where(out, &ins, is_median_open)
        })
    }),
    row("llvm.amdgcn.fract", "F(F)", |e, c| {
        let format = format_of(c.results[0]);
        let below_one = to_f64(format, from_f64(format, 1.0) - 1);
        let value = move |[x]: [f64; 1]| (x - x.floor()).clamp(0.0, below_one);
        c.map(|ins| {
            let out = e.real(c.results[0], ins, Slack::exact(c.flags), value);
            e.open_where(out, &ins, any_varies)
        })
    }),
    row("llvm.amdgcn.frexp.mant", "F(F)", |e, c| stepped(e, c, |[x]| libm::frexp(x).0)),
    row("llvm.amdgcn.frexp.exp", "i(f)", |e, c| c.map(|[x]| exponent(e, c.results[0], x))),
    row("llvm.amdgcn.ldexp", "F(F,i32)", |e, c| {
        real(e, c, Slack::exact(c.flags), |[x, power]| libm::scalbn(x, power as i32))
    }),
    row("llvm.amdgcn.class", "i1(f,i32)", classify),
    row("llvm.amdgcn.cubeid", "f32(f32,f32,f32)", |e, c| stepped(e, c, |at| cube(at)[0])),
    row("llvm.amdgcn.cubema", "f32(f32,f32,f32)", |e, c| stepped(e, c, |at| cube(at)[1])),
    row("llvm.amdgcn.cubesc", "f32(f32,f32,f32)", |e, c| stepped(e, c, |at| cube(at)[2])),
    row("llvm.amdgcn.cubetc", "f32(f32,f32,f32)", |e, c| stepped(e, c, |at| cube(at)[3])),
    row("llvm.amdgcn.trig.preop", "f64(f64,i32)", |e, c| {
        c.map(|ins: [_; 2]| {
            let value = |x: &[u64]| Some(two_over_pi(x[0], x[1]).to_bits());
            let out = e.map_bits(c.results[0], &ins, Rule::Mix, value);
            e.open_where(out, &ins, |_, x| {
                let is_past_table = segment_start(x[0].bits, x[1].bits) + SEGMENT > TABLE_BITS;
                is_past_table || !two_over_pi(x[0].bits, x[1].bits).is_normal()
            })
        })
    }),
];

fn format_of(scalar: Scalar) -> FloatKind {
    scalar.format().unwrap_or(FloatKind::Float)
}

fn value_of(reg: Reg, cell: Cell) -> f64 {
    to_f64(format_of(reg.scalar), cell.bits)
}

/// The latitude of an instruction for which no error is published.
fn unbounded(flags: Flags) -> Slack {
    Slack::exact(flags | Flags::REASSOC)
}

/// The published error of `rcp`, `rsq`, `sqrt`, `exp2` and `log`.
fn error(call: &CallSite) -> Slack {
    let format = format_of(call.results[0]);
    let ulps = if format == FloatKind::Double { f64::from(1 << 29) } else { 1.0 };
    let flushes = matches!(format, FloatKind::Float | FloatKind::Bfloat);
    Slack { flushes, ..Slack::contractible(call.flags, call.ulps.max(ulps)) }
}

fn real<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    slack: Slack,
    value: fn([f64; N]) -> f64,
) -> Lowered {
    call.map(|ins| e.real(call.results[0], ins, slack.clone(), value))
}

fn approximate(e: &mut Emitter, call: &CallSite, value: fn([f64; 1]) -> f64) -> Lowered {
    real(e, call, error(call), value)
}

fn any_varies(_: &[Reg], cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.spread != Spread::None)
}

/// An exact function with jumps, so that the ends of a range say nothing of what lies between.
fn stepped<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    value: fn([f64; N]) -> f64,
) -> Lowered {
    call.map(|ins| {
        let out = e.real(call.results[0], ins, Slack::exact(call.flags), value);
        e.open_where(out, &ins, any_varies)
    })
}

fn classify(e: &mut Emitter, call: &CallSite) -> Lowered {
    let format = format_of(call.arg(0).scalar);
    let value = move |x: &[u64]| Some((float::class(format, x[0]) & x[1] as u32 != 0).into());
    call.map(|ins: [_; 2]| {
        e.float_op(ins, Slack::bitwise(Flags::empty()), |e, ins, rule| {
            e.map_bits(Scalar::BOOL, &ins, rule, value)
        })
    })
}

/// The sine of `turns` whole turns, which is exact at every quarter.
fn sine(turns: f64) -> f64 {
    let near = if turns.abs() < 0.5 { turns } else { turns - turns.round() };
    let folded = if near.abs() > 0.25 { 0.5f64.copysign(near) - near } else { near };
    libm::sin(TAU * folded)
}

/// LLVM adds +0 for a product with a zero; the manual passes the addend on, even if it is -0.
fn legacy_fma(e: &mut Emitter, call: &CallSite) -> Lowered {
    fn passed_on(_: FloatKind, x: &[f64]) -> f64 {
        let fused = libm::fmaf(x[0] as f32, x[1] as f32, x[2] as f32);
        if x[0] == 0.0 || x[1] == 0.0 { x[2] } else { fused.into() }
    }
    let slack = Slack { others: vec![passed_on], ..Slack::exact(call.flags) };
    real(e, call, slack, |x: [f64; 3]| {
        if x[0] == 0.0 || x[1] == 0.0 { x[2] + 0.0 } else { passed_on(FloatKind::Float, &x) }
    })
}

fn median([a, b, c]: [f64; 3]) -> f64 {
    let (min, max) = (libm::fminimum_num, libm::fmaximum_num);
    match a.is_nan() || b.is_nan() || c.is_nan() {
        true => min(min(a, b), c),
        false => max(min(a, b), min(max(a, b), c)),
    }
}

/// With a signalling NaN the result depends on the mode, and with both zeros on the operands' order.
fn is_median_open(ins: &[Reg], cells: &[Cell]) -> bool {
    const SIGNALLING: u32 = 1;
    const ZEROS: u32 = 0x60;
    let format = format_of(ins[0].scalar);
    let classes = cells.iter().fold(0, |all, cell| all | float::class(format, cell.bits));
    classes & SIGNALLING != 0 || classes & ZEROS == ZEROS
}

/// The face of a cube map that a direction meets, twice the major axis, and the two coordinates.
fn cube([x, y, z]: [f64; 3]) -> [f64; 4] {
    if z.abs() >= x.abs() && z.abs() >= y.abs() {
        if z < 0.0 { [5.0, 2.0 * z, -x, -y] } else { [4.0, 2.0 * z, x, -y] }
    } else if y.abs() >= x.abs() {
        if y < 0.0 { [3.0, 2.0 * y, x, -z] } else { [2.0, 2.0 * y, x, z] }
    } else if x < 0.0 {
        [1.0, 2.0 * x, z, -y]
    } else {
        [0.0, 2.0 * x, -z, -y]
    }
}

/// The bits of 2/π that the hardware has, and how many `trig.preop` gives at once.
const TABLE_BITS: i32 = 1201;
const SEGMENT: i32 = 53;

fn exponent_field(bits: u64) -> i32 {
    (bits >> 52 & 0x7ff) as i32
}

/// The leading bits of 2/π that play no part in reducing the double `bits`, or in this segment.
fn segment_start(bits: u64, segment: u64) -> i32 {
    (segment & 31) as i32 * SEGMENT + (exponent_field(bits) - 1077).max(0)
}

fn two_over_pi(bits: u64, segment: u64) -> f64 {
    static TABLE: LazyLock<BigInt> = LazyLock::new(|| {
        // Machin's formula, in fixed point with spare bits.
        let one = BigInt::from(1) << (TABLE_BITS + 64);
        let arccot = |x: i32| -> BigInt {
            let powers = std::iter::successors(Some(&one / x), |power| Some(-power / (x * x)));
            powers.take(TABLE_BITS as usize).zip(0..).map(|(power, n)| power / (2 * n + 1)).sum()
        };
        (&one << (TABLE_BITS + 1)) / (16 * arccot(5) - 4 * arccot(239))
    });
    let end = segment_start(bits, segment) + SEGMENT;
    let digits = ((&*TABLE << end) >> TABLE_BITS).iter_u64_digits().next().unwrap_or(0);
    let boost = if exponent_field(bits) >= 1968 { 128 } else { 0 };
    libm::scalbn((digits % (1 << SEGMENT)) as f64, boost - end)
}
