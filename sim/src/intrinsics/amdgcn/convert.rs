//! Conversions that pack their results or unpack their operands. Those that scale or round
//! stochastically are not modelled.

use amdsim_gcn::Features;
use amdsim_ir::{Flags, FloatKind};
use smallvec::smallvec;

use super::integer::{field, of_all};
use crate::code::{Reg, Scalar};
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::number::fp8::Fp8;
use crate::number::{Rounding, signed};
use crate::ops::{Rule, Slack};

/// The fraction bits of the two 8-bit floats.
pub(super) const FP8: u32 = 3;
pub(super) const BF8: u32 = 2;

const TINY: Features = Features::FP8_CONVERSION;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.cvt.pkrtz", "2xf16(f32,f32)", |e, c| {
        floats(e, c, |x| Rounding::TowardZero.float(FloatKind::Half, x))
    }),
    row("llvm.amdgcn.cvt.pknorm.i16", "2xi16(f32,f32)", |e, c| {
        floats(e, c, |x| (x.clamp(-1.0, 1.0) * 32767.0).round_ties_even() as i16 as u64)
    }),
    row("llvm.amdgcn.cvt.pknorm.u16", "2xi16(f32,f32)", |e, c| {
        floats(e, c, |x| ((x * 65535.0).round_ties_even() as u16).into())
    }),
    row("llvm.amdgcn.cvt.pk.i16", "2xi16(i32,i32)", |e, c| {
        ints(e, c, |x| signed(x, 32).clamp(i16::MIN.into(), i16::MAX.into()) as u64)
    }),
    row("llvm.amdgcn.cvt.pk.u16", "2xi16(i32,i32)", |e, c| ints(e, c, |x| x.min(u16::MAX.into()))),
    row("llvm.amdgcn.cvt.pk.u8.f32", "i32(f32,i32,i32)", |e, c| {
        let regs = of_all(e, c, Rule::Mix, |x| {
            let (byte, low) = (single(x[0]).round_ties_even() as u8, 8 * (x[1] & 3));
            x[2] & !(0xff << low) | u64::from(byte) << low
        })?;
        // The manuals do not say how it rounds.
        Ok(smallvec![e.open_where(regs[0], &[c.arg(0)], |_, x| single(x[0].bits).fract() != 0.0)])
    }),
    row("llvm.amdgcn.cvt.off.f32.i4", "f32(i32)", |e, c| {
        of_all(e, c, Rule::Mix, |x| (signed(x[0], 4) as f32 / 16.0).to_bits().into())
    }),
    row("llvm.amdgcn.cvt.f32.fp8", "f32(i32,#i32)", |e, c| widen(e, c, FP8)).needs(TINY),
    row("llvm.amdgcn.cvt.f32.bf8", "f32(i32,#i32)", |e, c| widen(e, c, BF8)).needs(TINY),
    row("llvm.amdgcn.cvt.pk.f32.fp8", "2xf32(i32,#i1)", |e, c| widen(e, c, FP8)).needs(TINY),
    row("llvm.amdgcn.cvt.pk.f32.bf8", "2xf32(i32,#i1)", |e, c| widen(e, c, BF8)).needs(TINY),
    row("llvm.amdgcn.cvt.pk.fp8.f32", "i32(f32,f32,i32,#i1)", |e, c| shorten(e, c, FP8))
        .needs(TINY),
    row("llvm.amdgcn.cvt.pk.bf8.f32", "i32(f32,f32,i32,#i1)", |e, c| shorten(e, c, BF8))
        .needs(TINY),
];

/// The processor's 8-bit float with this many fraction bits.
pub(super) fn fp8(e: &Emitter, fraction_bits: u32) -> Fp8 {
    let is_fnuz = e.target.has(Features::MFMA_GFX940) && !e.target.has(Features::MFMA_GFX950);
    Fp8 { fraction_bits, is_fnuz }
}

/// The two formats that a name such as `mfma.f32.16x16x32.bf8.fp8` spells.
pub(super) fn fp8_pair(e: &Emitter, name: &str) -> [Fp8; 2] {
    let mut parts = name.split('.').filter(|part| matches!(*part, "fp8" | "bf8"));
    [(); 2].map(|()| fp8(e, if parts.next() == Some("bf8") { BF8 } else { FP8 }))
}

fn single(bits: u64) -> f64 {
    f32::from_bits(bits as u32).into()
}

/// One element of the result from each argument.
fn floats(e: &mut Emitter, call: &CallSite, value: fn(f64) -> u64) -> Lowered {
    let each = |reg: Reg| {
        e.float_op([reg], Slack::exact(Flags::empty()), |e, ins, rule| {
            e.map_bits(call.results[0], &ins, rule, move |x| Some(value(single(x[0]))))
        })
    };
    Ok(call.elements::<2>(0).into_iter().map(each).collect())
}

fn ints(e: &mut Emitter, call: &CallSite, value: fn(u64) -> u64) -> Lowered {
    let each = |reg| e.map_bits(call.results[0], &[reg], Rule::Mix, move |x| Some(value(x[0])));
    Ok(call.elements::<2>(0).into_iter().map(each).collect())
}

/// As many bytes as the result has elements, from the place that the second argument names.
fn widen(e: &mut Emitter, call: &CallSite, fraction_bits: u32) -> Lowered {
    let (format, count) = (fp8(e, fraction_bits), call.results.len() as u32);
    let start = (e.immediate(call, 1) as u32 & 3) * count;
    let each = |at: u32| {
        let byte = e.extract(call.arg(0), 8 * at, Scalar::I8);
        let value = move |[x]: [f64; 1]| format.value(x as i8 as u8);
        e.real(call.results[0], [byte], Slack::exact(Flags::empty()), value)
    };
    Ok((start..start + count).map(each).collect())
}

/// Puts two floats into one half of the third argument. What an overflow gives depends on a mode.
fn shorten(e: &mut Emitter, call: &CallSite, fraction_bits: u32) -> Lowered {
    let format = fp8(e, fraction_bits);
    let nearest = move |x: &[u64]| format.nearest(single(x[0]));
    let nan = if format.is_fnuz { 0x80 } else { 0x7f };
    let [low, high] = call.elements(0).map(|reg| {
        let byte = e.map_bits(Scalar::I8, &[reg], Rule::Mix, move |x| {
            Some(nearest(x).unwrap_or(nan).into())
        });
        let fits =
            e.map_bits(Scalar::BOOL, &[reg], Rule::Mix, move |x| Some(nearest(x).is_some().into()));
        e.open_where(byte, &[fits], |_, fits| fits[0].bits == 0)
    });
    let is_upper = e.immediate(call, 3) == 1;
    // The other half may be poison that is filled in next, so it must not spread.
    let old = e.freeze(call.arg(2));
    let kept = e.map_bits(Scalar::int(16), &[old], Rule::Bits(1), move |x| {
        Some(field(x[0], 16, (!is_upper).into()))
    });
    Ok(e.repack(&if is_upper { [kept, low, high] } else { [low, high, kept] }, &call.results))
}
