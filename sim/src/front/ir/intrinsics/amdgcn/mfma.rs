//! The matrix instructions of CDNA. Their broadcast controls, and the sparse forms, are not modelled.

use amdsim_gcn::Features;

use super::convert::fp8_pair;
use super::dot::in_order;
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::wave::LANES;
use crate::number::matrix::Pairing;
use crate::number::products::Number;

pub(crate) const ROWS: &[Row] = &[
    mfma("llvm.amdgcn.mfma.f32.32x32x1f32", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.16x16x1f32", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.4x4x1f32", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.32x32x2f32", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.16x16x4f32", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.32x32x4f16", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.16x16x4f16", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.4x4x4f16", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.32x32x8f16", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.f32.16x16x16f16", typed, Features::MFMA),
    mfma("llvm.amdgcn.mfma.i32.32x32x4i8", bytes, Features::MFMA),
    mfma("llvm.amdgcn.mfma.i32.16x16x4i8", bytes, Features::MFMA),
    mfma("llvm.amdgcn.mfma.i32.4x4x4i8", bytes, Features::MFMA),
    mfma("llvm.amdgcn.mfma.i32.32x32x8i8", bytes, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.i32.16x16x16i8", bytes, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.f32.32x32x2bf16", brain, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.f32.16x16x2bf16", brain, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.f32.4x4x2bf16", brain, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.f32.32x32x4bf16", brain, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.f32.16x16x8bf16", brain, Features::MFMA_GFX908),
    mfma("llvm.amdgcn.mfma.f32.32x32x4bf16.1k", brain, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.f32.16x16x4bf16.1k", brain, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.f32.4x4x4bf16.1k", brain, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.f32.32x32x8bf16.1k", brain, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.f32.16x16x16bf16.1k", brain, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.f64.16x16x4f64", typed, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.f64.4x4x4f64", typed, Features::MFMA_GFX90A),
    mfma("llvm.amdgcn.mfma.i32.16x16x32.i8", bytes, Features::MFMA_GFX940),
    mfma("llvm.amdgcn.mfma.i32.32x32x16.i8", bytes, Features::MFMA_GFX940),
    mfma("llvm.amdgcn.mfma.f32.16x16x8.xf32", short, Features::MFMA_XF32),
    mfma("llvm.amdgcn.mfma.f32.32x32x4.xf32", short, Features::MFMA_XF32),
    mfma("llvm.amdgcn.mfma.f32.16x16x32.fp8.fp8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.16x16x32.fp8.bf8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.16x16x32.bf8.fp8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.16x16x32.bf8.bf8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.32x32x16.fp8.fp8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.32x32x16.fp8.bf8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.32x32x16.bf8.fp8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.32x32x16.bf8.bf8", tiny, Features::MFMA_FP8),
    mfma("llvm.amdgcn.mfma.f32.16x16x32.f16", typed, Features::MFMA_GFX950),
    mfma("llvm.amdgcn.mfma.f32.32x32x16.f16", typed, Features::MFMA_GFX950),
    mfma("llvm.amdgcn.mfma.f32.16x16x32.bf16", typed, Features::MFMA_GFX950),
    mfma("llvm.amdgcn.mfma.f32.32x32x16.bf16", typed, Features::MFMA_GFX950),
    mfma("llvm.amdgcn.mfma.i32.16x16x64.i8", bytes, Features::MFMA_GFX950),
    mfma("llvm.amdgcn.mfma.i32.32x32x32.i8", bytes, Features::MFMA_GFX950),
];

const fn mfma(name: &'static str, lower: Lower, needs: Features) -> Row {
    row(name, "T(U,U,T,#i32,#i32,#i32)", lower).needs(needs).does(Effects::MATRIX)
}

fn typed(e: &mut Emitter, call: &CallSite) -> Lowered {
    multiply(e, call, [Number::of(call.arg(0).scalar); 2])
}

fn bytes(e: &mut Emitter, call: &CallSite) -> Lowered {
    multiply(e, call, [Number::Signed(8); 2])
}

fn brain(e: &mut Emitter, call: &CallSite) -> Lowered {
    multiply(e, call, [Number::BF16; 2])
}

fn short(e: &mut Emitter, call: &CallSite) -> Lowered {
    multiply(e, call, [Number::Xf32; 2])
}

fn tiny(e: &mut Emitter, call: &CallSite) -> Lowered {
    multiply(e, call, fp8_pair(e, call.name).map(Number::Fp8))
}

fn multiply(e: &mut Emitter, call: &CallSite, kinds: [Number; 2]) -> Lowered {
    if (3..6).any(|at| call.immediate(e, at) != 0) {
        return Err(Unsupported(format!("@{} with cbsz, abid or blgp", call.name)));
    }
    // The name has the side of the result, as the 32 in `32x32x8`.
    let side = call.name.split('.').find_map(|part| part.split_once('x')?.0.parse::<usize>().ok());
    let side = side.unwrap_or(LANES);
    let pairing = match Pairing::mfma(side, call.results.len(), call.results[0].bits()) {
        Some(pairing) if e.target.wave_size as usize == LANES => pairing,
        _ => return Err(call.wrong_signature()),
    };
    Ok(e.products(&in_order(call, kinds), pairing))
}
