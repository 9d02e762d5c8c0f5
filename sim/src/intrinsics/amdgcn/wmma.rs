//! The 16 by 16 matrix instructions of RDNA 3 and 4. The sparse forms and those of gfx125x are not
//! modelled.
//!
//! A lane holds a row of A and a column of B: on RDNA 3 all of it, repeated in each row of 16 lanes,
//! and on RDNA 4 its row's stretch of it. A lane's results lie in one column.

use amdsim_gcn::Features;

use super::convert::fp8_pair;
use super::dot::{in_order, with_signs};
use super::products::{Number, Pairing, Products};
use crate::intrinsics::generic::unspecified;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs, Unsupported};

const RDNA3: Features = Features::WMMA_GFX11;
const RDNA4: Features = Features::WMMA_GFX12;
const PLAIN: &str = "T(U,U,T)";
const NARROW: &str = "T(U,U,T,#i1)";
const SIGNED: &str = "I(#i1,J,#i1,J,I,#i1)";
const SIDE: usize = 16;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.wmma.f32.16x16x16.f16", PLAIN, |e, c| wide(e, c, [Number::F16; 2]))
        .needs(RDNA3),
    row("llvm.amdgcn.wmma.f32.16x16x16.f16", PLAIN, |e, c| wide(e, c, [Number::F16; 2]))
        .needs(RDNA4),
    row("llvm.amdgcn.wmma.f32.16x16x16.bf16", PLAIN, |e, c| wide(e, c, [Number::BF16; 2]))
        .needs(RDNA3),
    row("llvm.amdgcn.wmma.f32.16x16x16.bf16", PLAIN, |e, c| wide(e, c, [Number::BF16; 2]))
        .needs(RDNA4),
    row("llvm.amdgcn.wmma.f16.16x16x16.f16", NARROW, |e, c| halves(e, c, Number::F16, false))
        .needs(RDNA3),
    row("llvm.amdgcn.wmma.f16.16x16x16.f16", NARROW, |e, c| narrow(e, c, Number::F16)).needs(RDNA4),
    row("llvm.amdgcn.wmma.bf16.16x16x16.bf16", NARROW, |e, c| halves(e, c, Number::BF16, false))
        .needs(RDNA3),
    row("llvm.amdgcn.wmma.bf16.16x16x16.bf16", NARROW, |e, c| narrow(e, c, Number::BF16))
        .needs(RDNA4),
    row("llvm.amdgcn.wmma.f16.16x16x16.f16.tied", NARROW, |e, c| halves(e, c, Number::F16, true))
        .needs(RDNA3),
    row("llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied", NARROW, |e, c| {
        halves(e, c, Number::BF16, true)
    })
    .needs(RDNA3),
    row("llvm.amdgcn.wmma.i32.16x16x16.iu8", SIGNED, |e, c| ints(e, c, 8, 16)).needs(RDNA3),
    row("llvm.amdgcn.wmma.i32.16x16x16.iu8", SIGNED, |e, c| ints(e, c, 8, 16)).needs(RDNA4),
    row("llvm.amdgcn.wmma.i32.16x16x16.iu4", SIGNED, |e, c| ints(e, c, 4, 16)).needs(RDNA3),
    row("llvm.amdgcn.wmma.i32.16x16x16.iu4", SIGNED, |e, c| ints(e, c, 4, 16)).needs(RDNA4),
    row("llvm.amdgcn.wmma.i32.16x16x32.iu4", SIGNED, |e, c| ints(e, c, 4, 32)).needs(RDNA4),
    row("llvm.amdgcn.wmma.f32.16x16x16.fp8.fp8", PLAIN, tiny).needs(RDNA4),
    row("llvm.amdgcn.wmma.f32.16x16x16.fp8.bf8", PLAIN, tiny).needs(RDNA4),
    row("llvm.amdgcn.wmma.f32.16x16x16.bf8.fp8", PLAIN, tiny).needs(RDNA4),
    row("llvm.amdgcn.wmma.f32.16x16x16.bf8.bf8", PLAIN, tiny).needs(RDNA4),
];

fn wide(e: &mut Emitter, call: &CallSite, kinds: [Number; 2]) -> Lowered {
    multiply(e, call, &in_order(call, kinds), SIDE)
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
    multiply(e, call, &products, SIDE)
}

/// RDNA 3 uses one half of each dword of a narrow result. The other stays only if it `is_tied`.
fn halves(e: &mut Emitter, call: &CallSite, kind: Number, is_tied: bool) -> Lowered {
    let (half, mut all) = (e.immediate(call, 3) as usize, call.args[2].regs.clone());
    let used: Regs = all.iter().copied().skip(half).step_by(2).collect();
    let products = Products { addends: (&used, kind), ..in_order(call, [kind; 2]) };
    let sums = multiply(e, call, &products, SIDE)?;
    if !is_tied {
        all.iter_mut().for_each(|reg| *reg = unspecified(e, reg.scalar, 0));
    }
    all.iter_mut().skip(half).step_by(2).zip(sums).for_each(|(reg, sum)| *reg = sum);
    Ok(all)
}

/// `depth` is the inner dimension.
fn multiply(e: &mut Emitter, call: &CallSite, products: &Products, depth: usize) -> Lowered {
    let (is_repeated, slots) = (e.target.has(RDNA3), e.target.wave_size as usize / SIDE);
    let ((regs, kind), elements) = (products.factors[0], products.addends.0.len());
    let groups = depth.checked_div(kind.count(regs)).unwrap_or(0);
    let most = if is_repeated { 1 } else { slots };
    if elements * slots != SIDE || !(1 + usize::from(!is_repeated)..=most).contains(&groups) {
        return Err(Unsupported(format!("@{} on a wave of {} lanes", call.name, slots * SIDE)));
    }
    let first = move |lane: usize, at: usize| {
        let slot = lane / SIDE;
        [
            if is_repeated { at * slots + slot } else { slot % 2 * 8 + slot / 2 * 4 + at },
            lane % SIDE,
        ]
    };
    Ok(e.products(products, Pairing { first: Box::new(first), groups, stride: SIDE, is_repeated }))
}
