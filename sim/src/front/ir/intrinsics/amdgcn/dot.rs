//! Dot products of short vectors within a lane.

use amdsim_gcn::Features;
use smallvec::smallvec;

use crate::emit::{Emitter, Lowered, Products, Tolerance};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::number::Signedness;
use crate::number::Signedness::{Signed, Unsigned};
use crate::number::fp8::{BF8, FP8, Fp8};
use crate::number::matrix::Pairing;
use crate::number::products::Number;

const HALVES: &str = "i32(2xi16,2xi16,i32,#i1)";
const PACKED: &str = "i32(i32,i32,i32,#i1)";
const MIXED: &str = "i32(#i1,i32,#i1,i32,i32,#i1)";
const BYTES: &str = "f32(i32,i32,f32)";

// From gfx11 on llc makes `sdot4` and `sdot8` from the instructions that mix signs. Up to LLVM 18
// `bfloat` operands were written as `i16`.
pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.sdot2", HALVES, |e, c| ints(e, c, 16, Signed)).needs(Features::DOT2),
    row("llvm.amdgcn.udot2", HALVES, |e, c| ints(e, c, 16, Unsigned)).needs(Features::DOT2),
    row("llvm.amdgcn.sdot4", PACKED, |e, c| ints(e, c, 8, Signed)).needs(Features::DOT1),
    row("llvm.amdgcn.sdot4", PACKED, |e, c| ints(e, c, 8, Signed)).needs(Features::DOT8),
    row("llvm.amdgcn.udot4", PACKED, |e, c| ints(e, c, 8, Unsigned)).needs(Features::DOT7),
    row("llvm.amdgcn.sdot8", PACKED, |e, c| ints(e, c, 4, Signed)).needs(Features::DOT1),
    row("llvm.amdgcn.sdot8", PACKED, |e, c| ints(e, c, 4, Signed)).needs(Features::DOT8),
    row("llvm.amdgcn.udot8", PACKED, |e, c| ints(e, c, 4, Unsigned)).needs(Features::DOT7),
    row("llvm.amdgcn.sudot4", MIXED, |e, c| mixed(e, c, 8)).needs(Features::DOT8),
    row("llvm.amdgcn.sudot8", MIXED, |e, c| mixed(e, c, 4)).needs(Features::DOT8),
    row("llvm.amdgcn.fdot2", "f32(2xf16,2xf16,f32,#i1)", |e, c| floats(e, c, [Number::F16; 2]))
        .needs(Features::DOT10),
    row("llvm.amdgcn.fdot2.f16.f16", "f16(2xf16,2xf16,f16)", |e, c| floats(e, c, [Number::F16; 2]))
        .needs(Features::DOT9),
    row("llvm.amdgcn.fdot2.bf16.bf16", "bf16(2xbf16,2xbf16,bf16)", brain).needs(Features::DOT9),
    row("llvm.amdgcn.fdot2.f32.bf16", "f32(2xbf16,2xbf16,f32,#i1)", brain).needs(Features::DOT12),
    row("llvm.amdgcn.fdot2.f32.bf16", "f32(2xi16,2xi16,f32,#i1)", brain).needs(Features::DOT12),
    row("llvm.amdgcn.fdot2c.f32.bf16", "f32(2xbf16,2xbf16,f32,#i1)", brain).needs(Features::DOT13),
    row("llvm.amdgcn.dot4.f32.fp8.fp8", BYTES, |e, c| bytes(e, c, [FP8, FP8]))
        .needs(Features::DOT11),
    row("llvm.amdgcn.dot4.f32.fp8.bf8", BYTES, |e, c| bytes(e, c, [FP8, BF8]))
        .needs(Features::DOT11),
    row("llvm.amdgcn.dot4.f32.bf8.fp8", BYTES, |e, c| bytes(e, c, [BF8, FP8]))
        .needs(Features::DOT11),
    row("llvm.amdgcn.dot4.f32.bf8.bf8", BYTES, |e, c| bytes(e, c, [BF8, BF8]))
        .needs(Features::DOT11),
];

fn ints(e: &mut Emitter, call: &CallSite, bits: u32, signedness: Signedness) -> Lowered {
    let products = Products {
        factors: [0, 1].map(|at| (call.args[at].regs.as_slice(), Number::int(bits, signedness))),
        addends: (&call.args[2].regs, Number::int(32, signedness)),
        clamps: call.immediate(e, 3) == 1,
    };
    Ok(e.products(&products, Pairing::own()))
}

/// The operands of an instruction that says of each factor, ahead of it, whether it is signed.
pub(super) fn with_signs<'a>(e: &Emitter, call: &'a CallSite, bits: u32) -> Products<'a> {
    let factor = |at: usize| {
        (
            call.args[at + 1].regs.as_slice(),
            Number::int(bits, Signedness::signed_if(call.immediate(e, at) == 1)),
        )
    };
    let addends = (call.args[4].regs.as_slice(), Number::Signed(32));
    Products { factors: [0, 2].map(factor), addends, clamps: call.immediate(e, 5) == 1 }
}

fn mixed(e: &mut Emitter, call: &CallSite, bits: u32) -> Lowered {
    Ok(e.products(&with_signs(e, call, bits), Pairing::own()))
}

/// The operands of an instruction that takes two factors and an addend.
pub(super) fn in_order<'a>(call: &'a CallSite, kinds: [Number; 2]) -> Products<'a> {
    let factors = [0, 1].map(|at| (call.args[at].regs.as_slice(), kinds[at]));
    Products {
        factors,
        addends: (&call.args[2].regs, Number::of(call.arg(2).scalar)),
        clamps: false,
    }
}

fn floats(e: &mut Emitter, call: &CallSite, kinds: [Number; 2]) -> Lowered {
    let sum = e.products(&in_order(call, kinds), Pairing::own());
    if call.args.len() < 4 || call.immediate(e, 3) == 0 {
        return Ok(sum);
    }
    let clamp = |[x]: [f64; 1]| if x > 0.0 { x.min(1.0) } else { 0.0 };
    Ok(smallvec![e.real(
        sum[0].scalar,
        [sum[0]],
        Tolerance::exact(call.flags),
        clamp as fn(_) -> _
    )])
}

fn brain(e: &mut Emitter, call: &CallSite) -> Lowered {
    floats(e, call, [Number::BF16; 2])
}

fn bytes(e: &mut Emitter, call: &CallSite, fraction_bits: [u32; 2]) -> Lowered {
    floats(e, call, fraction_bits.map(|bits| Number::Fp8(Fp8::of(e.target, bits))))
}
