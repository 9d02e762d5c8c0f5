//! Conversions that pack their results or unpack their operands. Those that round
//! stochastically are not modelled.

use amdsim_gcn::Features;
use amdsim_ir::{Flags, FloatKind};
use smallvec::smallvec;

use super::integer::of_all;
use crate::emit::{Dependence, Emitter, Lowered, Tolerance};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::number::convert::{
    clamp_to_i16, clamp_to_u16, from_sixteenths, insert_nearest_byte, to_snorm16, to_unorm16,
};
use crate::number::fp8::{BF8, FP8, Fp8};
use crate::number::packed::field;
use crate::number::{Rounding, Scalar};

const TINY: Features = Features::FP8_CONVERSION;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.cvt.pkrtz", "2xf16(f32,f32)", |e, c| {
        floats(e, c, |x| Rounding::TowardZero.float(FloatKind::Half, x))
    }),
    row("llvm.amdgcn.cvt.pknorm.i16", "2xi16(f32,f32)", |e, c| floats(e, c, to_snorm16)),
    row("llvm.amdgcn.cvt.pknorm.u16", "2xi16(f32,f32)", |e, c| floats(e, c, to_unorm16)),
    row("llvm.amdgcn.cvt.pk.i16", "2xi16(i32,i32)", |e, c| ints(e, c, clamp_to_i16)),
    row("llvm.amdgcn.cvt.pk.u16", "2xi16(i32,i32)", |e, c| ints(e, c, clamp_to_u16)),
    row("llvm.amdgcn.cvt.pk.u8.f32", "i32(f32,i32,i32)", |e, c| {
        let regs =
            of_all(e, c, Dependence::Mix, |x| insert_nearest_byte(single(x[0]), x[1], x[2]))?;
        // The manuals do not say how it rounds.
        Ok(smallvec![
            e.unspecified_where(regs[0], &[c.arg(0)], |_, x| single(x[0].bits).fract() != 0.0)
        ])
    }),
    row("llvm.amdgcn.cvt.off.f32.i4", "f32(i32)", |e, c| {
        of_all(e, c, Dependence::Mix, |x| from_sixteenths(x[0]).to_bits().into())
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

/// The two formats that a name such as `mfma.f32.16x16x32.bf8.fp8` spells.
pub(super) fn fp8_pair(e: &Emitter, name: &str) -> [Fp8; 2] {
    let mut parts = name.split('.').filter(|part| matches!(*part, "fp8" | "bf8"));
    [(); 2].map(|()| Fp8::of(e.target, if parts.next() == Some("bf8") { BF8 } else { FP8 }))
}

fn single(bits: u64) -> f64 {
    f32::from_bits(bits as u32).into()
}

/// One element of the result from each argument.
fn floats(e: &mut Emitter, call: &CallSite, value: fn(f64) -> u64) -> Lowered {
    let each = |reg: Reg| {
        e.float_op([reg], Tolerance::exact(Flags::empty()), |e, ins, dependence| {
            e.map_bits(call.results[0], &ins, dependence, move |x| Some(value(single(x[0]))))
        })
    };
    Ok(call.elements::<2>(0).into_iter().map(each).collect())
}

fn ints(e: &mut Emitter, call: &CallSite, value: fn(u64) -> u64) -> Lowered {
    let each =
        |reg| e.map_bits(call.results[0], &[reg], Dependence::Mix, move |x| Some(value(x[0])));
    Ok(call.elements::<2>(0).into_iter().map(each).collect())
}

/// As many bytes as the result has elements, from the place that the second argument names.
fn widen(e: &mut Emitter, call: &CallSite, fraction_bits: u32) -> Lowered {
    let format = Fp8::of(e.target, fraction_bits);
    let count = call.results.len() as u32;
    let start = (call.immediate(e, 1) as u32 & 3) * count;
    let each = |at: u32| {
        let byte = e.extract(call.arg(0), 8 * at, Scalar::I8);
        let value = move |[x]: [f64; 1]| format.value(x as i8 as u8);
        e.real(call.results[0], [byte], Tolerance::exact(Flags::empty()), value)
    };
    Ok((start..start + count).map(each).collect())
}

/// Puts two floats into one half of the third argument. What an overflow gives depends on a mode.
fn shorten(e: &mut Emitter, call: &CallSite, fraction_bits: u32) -> Lowered {
    let format = Fp8::of(e.target, fraction_bits);
    let nearest = move |x: &[u64]| format.nearest(single(x[0]));
    let nan = if format.is_fnuz { 0x80 } else { 0x7f };
    let [low, high] = call.elements(0).map(|reg| {
        let byte = e.map_bits(Scalar::I8, &[reg], Dependence::Mix, move |x| {
            Some(nearest(x).unwrap_or(nan).into())
        });
        let fits = e.map_bits(Scalar::BOOL, &[reg], Dependence::Mix, move |x| {
            Some(nearest(x).is_some().into())
        });
        e.unspecified_where(byte, &[fits], |_, fits| fits[0].bits == 0)
    });
    let is_upper = call.immediate(e, 3) == 1;
    // The other half may be poison that is filled in next, so it must not spread.
    let old = e.freeze(call.arg(2));
    let kept = e.map_bits(Scalar::int(16), &[old], Dependence::Bits(1), move |x| {
        Some(field(x[0], 16, (!is_upper).into()))
    });
    Ok(e.repack(&if is_upper { [kept, low, high] } else { [low, high, kept] }, &call.results))
}
