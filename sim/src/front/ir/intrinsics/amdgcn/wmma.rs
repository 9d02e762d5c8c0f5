//! The 16 by 16 matrix instructions of RDNA 3 and 4. The sparse forms and those of gfx125x are not
//! modelled.

use amdsim_gcn::Features;

use super::convert::fp8_pair;
use super::dot::{in_order, with_signs};
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Products, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::unspecified;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::number::matrix::{Pairing, WMMA_SIDE};
use crate::number::products::Number;

const RDNA3: Features = Features::WMMA_GFX11;
const RDNA4: Features = Features::WMMA_GFX12;
const PLAIN: &str = "T(U,U,T)";
const NARROW: &str = "T(U,U,T,#i1)";
const SIGNED: &str = "I(#i1,J,#i1,J,I,#i1)";

pub(crate) const ROWS: &[Row] = &[
    wmma("llvm.amdgcn.wmma.f32.16x16x16.f16", PLAIN, |e, c| wide(e, c, [Number::F16; 2]))
        .needs(RDNA3),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.f16", PLAIN, |e, c| wide(e, c, [Number::F16; 2]))
        .needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.bf16", PLAIN, |e, c| wide(e, c, [Number::BF16; 2]))
        .needs(RDNA3),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.bf16", PLAIN, |e, c| wide(e, c, [Number::BF16; 2]))
        .needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f16.16x16x16.f16", NARROW, |e, c| {
        halves(e, c, Number::F16, OtherHalf::Lost)
    })
    .needs(RDNA3),
    wmma("llvm.amdgcn.wmma.f16.16x16x16.f16", NARROW, |e, c| narrow(e, c, Number::F16))
        .needs(RDNA4),
    wmma("llvm.amdgcn.wmma.bf16.16x16x16.bf16", NARROW, |e, c| {
        halves(e, c, Number::BF16, OtherHalf::Lost)
    })
    .needs(RDNA3),
    wmma("llvm.amdgcn.wmma.bf16.16x16x16.bf16", NARROW, |e, c| narrow(e, c, Number::BF16))
        .needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f16.16x16x16.f16.tied", NARROW, |e, c| {
        halves(e, c, Number::F16, OtherHalf::Kept)
    })
    .needs(RDNA3),
    wmma("llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied", NARROW, |e, c| {
        halves(e, c, Number::BF16, OtherHalf::Kept)
    })
    .needs(RDNA3),
    wmma("llvm.amdgcn.wmma.i32.16x16x16.iu8", SIGNED, |e, c| ints(e, c, 8, 16)).needs(RDNA3),
    wmma("llvm.amdgcn.wmma.i32.16x16x16.iu8", SIGNED, |e, c| ints(e, c, 8, 16)).needs(RDNA4),
    wmma("llvm.amdgcn.wmma.i32.16x16x16.iu4", SIGNED, |e, c| ints(e, c, 4, 16)).needs(RDNA3),
    wmma("llvm.amdgcn.wmma.i32.16x16x16.iu4", SIGNED, |e, c| ints(e, c, 4, 16)).needs(RDNA4),
    wmma("llvm.amdgcn.wmma.i32.16x16x32.iu4", SIGNED, |e, c| ints(e, c, 4, 32)).needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.fp8.fp8", PLAIN, tiny).needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.fp8.bf8", PLAIN, tiny).needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.bf8.fp8", PLAIN, tiny).needs(RDNA4),
    wmma("llvm.amdgcn.wmma.f32.16x16x16.bf8.bf8", PLAIN, tiny).needs(RDNA4),
];

/// The row of a matrix multiplication.
const fn wmma(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::MATRIX)
}

fn wide(e: &mut Emitter, call: &CallSite, kinds: [Number; 2]) -> Lowered {
    multiply(e, call, &in_order(call, kinds), WMMA_SIDE)
}

fn tiny(e: &mut Emitter, call: &CallSite) -> Lowered {
    wide(e, call, fp8_pair(e, call.name).map(Number::Fp8))
}

fn ints(e: &mut Emitter, call: &CallSite, bits: u32, depth: usize) -> Lowered {
    multiply(e, call, &with_signs(e, call, bits), depth)
}

/// The result has the format of the factors.
fn narrow(e: &mut Emitter, call: &CallSite, kind: Number) -> Lowered {
    let products = Products { addends: (&call.args[2].regs, kind), ..in_order(call, [kind; 2]) };
    multiply(e, call, &products, WMMA_SIDE)
}

/// What becomes of the half of a dword that a narrow result does not use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OtherHalf {
    Kept,
    Lost,
}

/// RDNA 3 uses one half of each dword of a narrow result.
fn halves(e: &mut Emitter, call: &CallSite, kind: Number, other: OtherHalf) -> Lowered {
    let half = call.immediate(e, 3) as usize;
    let mut all = call.args[2].regs.clone();
    let used: Regs = all.iter().copied().skip(half).step_by(2).collect();
    let products = Products { addends: (&used, kind), ..in_order(call, [kind; 2]) };
    let sums = multiply(e, call, &products, WMMA_SIDE)?;
    if other == OtherHalf::Lost {
        all.iter_mut().for_each(|reg| *reg = unspecified(e, reg.scalar, 0));
    }
    all.iter_mut().skip(half).step_by(2).zip(sums).for_each(|(reg, sum)| *reg = sum);
    Ok(all)
}

/// `depth` is the inner dimension.
fn multiply(e: &mut Emitter, call: &CallSite, products: &Products, depth: usize) -> Lowered {
    let (regs, kind) = products.factors[0];
    let elements = products.addends.0.len();
    let groups = depth.checked_div(kind.count(regs.iter().map(|reg| reg.scalar))).unwrap_or(0);
    let pairing = Pairing::wmma(e.target, elements, groups).ok_or_else(|| {
        Unsupported(format!("@{} on a wave of {} lanes", call.name, e.target.wave_size))
    })?;
    Ok(e.products(products, pairing))
}
