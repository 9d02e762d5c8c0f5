//! OpenCL's geometric and common functions of floats.

use amdsim_ir::BinaryOp::{FMul, FSub};
use smallvec::smallvec;

use crate::emit::{Emitter, Lowered, Regs, Tolerance, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::elementary::Curve::{Steady, Turning};
use crate::front::ir::intrinsics::generic::elementary::{tolerance, within};
use crate::front::ir::intrinsics::generic::float::{
    Extremum, apply, exact, extreme, extremes, multiply_add,
};
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::number::special;

/// The error of the `fast_` and `half_` functions.
pub(super) const FAST_ULPS: f64 = 8192.0;

// The bounds are those for four elements.
pub(super) const ROWS: &[Row] = &[
    row("dot", "~F(F,F)", dot),
    row("cross", "F(F,F)", cross),
    row("length", "~F(F)", |e, c| length(e, c, &c.args[0].regs, 4.75)),
    row("distance", "~F(F,F)", |e, c| distance(e, c, 10.5)),
    row("normalize", "F(F)", |e, c| normalize(e, c, 6.0)),
    row("fast_length", "~F(F)", |e, c| length(e, c, &c.args[0].regs, FAST_ULPS)),
    row("fast_distance", "~F(F,F)", |e, c| distance(e, c, FAST_ULPS)),
    row("fast_normalize", "F(F)", |e, c| normalize(e, c, FAST_ULPS)),
    row("min", "F(F,~F)", |e, c| extremes(e, c, Extremum::MinNum)),
    row("max", "F(F,~F)", |e, c| extremes(e, c, Extremum::MaxNum)),
    row("clamp", "F(F,~F,~F)", |e, c| {
        c.map(|[a, low, high]| {
            let raised = extreme(e, Extremum::MaxNum, [a, low], c.flags);
            extreme(e, Extremum::MinNum, [raised, high], c.flags)
        })
    }),
    row("degrees", "F(F)", |e, c| within(e, c, 2.0, Steady, |[a]| a.to_degrees())),
    row("radians", "F(F)", |e, c| within(e, c, 2.0, Steady, |[a]| a.to_radians())),
    row("mix", "F(F,F,~F)", |e, c| {
        c.map(|[from, to, share]| {
            let way = e.float_binary(FSub, c.flags, 0.0, [to, from]);
            multiply_add(e, [way, share, from], c.flags)
        })
    }),
    row("step", "F(~F,F)", |e, c| exact(e, c, |[edge, a]| if a < edge { 0.0 } else { 1.0 })),
    row("smoothstep", "F(~F,~F,F)", smoothstep),
    row("sign", "F(F)", |e, c| {
        exact(e, c, |[a]| match a {
            0.0 => a,
            _ if a.is_nan() => 0.0,
            _ => a.signum(),
        })
    }),
];

fn dot(e: &mut Emitter, call: &CallSite) -> Lowered {
    let first = e.float_binary(FMul, call.flags, 0.0, call.elements(0));
    let rest = call.args[0].regs.iter().zip(&call.args[1].regs).skip(1);
    Ok(smallvec![rest.fold(first, |sum, (&a, &b)| multiply_add(e, [a, b, sum], call.flags))])
}

fn cross(e: &mut Emitter, call: &CallSite) -> Lowered {
    let element = |at: usize| {
        if at >= 3 {
            return e.literal(call.results[0], 0);
        }
        let [[a, b], [next_a, next_b]] = [1, 2].map(|step| call.elements((at + step) % 3));
        let product = e.float_binary(FMul, call.flags, 0.0, [next_a, b]);
        let negated = e.negate(product, call.flags);
        multiply_add(e, [a, next_b, negated], call.flags)
    };
    Ok((0..call.results.len()).map(element).collect())
}

/// The elements of `vector`, with zeros up to four.
fn padded(e: &mut Emitter, vector: &[Reg]) -> Lowered<[Reg; 4]> {
    let mut all = [e.literal(vector[0].scalar, 0); 4];
    let used = all.get_mut(..vector.len());
    used.ok_or_else(|| Unsupported::new("geometry in more than four dimensions"))?
        .copy_from_slice(vector);
    Ok(all)
}

fn length(e: &mut Emitter, call: &CallSite, vector: &[Reg], ulps: f64) -> Lowered {
    let ins = padded(e, vector)?;
    let tolerance = tolerance(e, call, ulps, Steady);
    Ok(smallvec![e.real(ins[0].scalar, ins, tolerance, |vector| special::length(&vector))])
}

fn distance(e: &mut Emitter, call: &CallSite, ulps: f64) -> Lowered {
    let difference = |at| e.float_binary(FSub, call.flags, 0.0, call.elements(at));
    let way: Regs = (0..call.args[0].regs.len()).map(difference).collect();
    length(e, call, &way, ulps)
}

fn normalize(e: &mut Emitter, call: &CallSite, ulps: f64) -> Lowered {
    let [x, y, z, w] = padded(e, &call.args[0].regs)?;
    let tolerance = tolerance(e, call, ulps, Turning);
    call.map(|[own]| {
        e.real(own.scalar, [own, x, y, z, w], tolerance.clone(), |[own, vector @ ..]| {
            special::normalized(own, vector)
        })
    })
}

fn smoothstep(e: &mut Emitter, call: &CallSite) -> Lowered {
    let tolerance = Tolerance { absolute: 1e-5, ..tolerance(e, call, 0.0, Turning) };
    apply(e, call, &tolerance, |[low, high, a]| {
        let t = libm::fmin(libm::fmax((a - low) / (high - low), 0.0), 1.0);
        t * t * (3.0 - 2.0 * t)
    })
}
