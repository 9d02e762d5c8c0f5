//! Intrinsics that state facts, give hints, read the machine's state, or end the run.
//!
//! What `llvm.invariant.start` claims is not checked, and convergence tokens do not change where
//! lanes rejoin.

use amdsim_ir::{Argument, MdOperand};
use smallvec::smallvec;

use super::assume::assume;
use super::{strings, unspecified};
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs, Unsupported};
use crate::wave::{Cell, first};
use crate::{Cause, FaultKind};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.assume", "void(i1)", assume),
    row("llvm.experimental.noalias.scope.decl", "void()", declare_scopes),
    row("llvm.trap", "void()", |e, _| stop(e, "llvm.trap is reached")),
    row("llvm.ubsantrap", "void(i8)", |e, _| stop(e, "llvm.ubsantrap is reached")),
    // With no debugger attached, the wave goes on.
    row("llvm.debugtrap", "void()", nothing),
    row("llvm.donothing", "void()", nothing),
    row("llvm.sideeffect", "void()", nothing),
    row("llvm.fake.use", "void(...)", nothing),
    row("llvm.pseudoprobe", "void(...)", nothing),
    row("llvm.prefetch", "void(p,...)", nothing),
    row("llvm.var.annotation", "void(...)", nothing),
    row("llvm.dbg.declare", "void(...)", nothing),
    row("llvm.dbg.value", "void(...)", nothing),
    row("llvm.dbg.addr", "void(...)", nothing),
    row("llvm.dbg.label", "void(...)", nothing),
    row("llvm.dbg.assign", "void(...)", nothing),
    row("llvm.experimental.convergence.entry", "_()", nothing),
    row("llvm.experimental.convergence.anchor", "_()", nothing),
    row("llvm.experimental.convergence.loop", "_()", nothing),
    row("llvm.invariant.start", "p(#i64,p)", |e, c| open(e, c, 0)),
    row("llvm.invariant.end", "void(p,#i64,p)", nothing),
    row("llvm.launder.invariant.group", "T(T)", identity),
    row("llvm.strip.invariant.group", "T(T)", identity),
    row("llvm.expect", "T(T,T)", identity),
    row("llvm.expect.with.probability", "T(T,T,f64)", identity),
    row("llvm.annotation", "T(T,...)", identity),
    row("llvm.ptr.annotation", "T(T,...)", identity),
    row("llvm.ssa.copy", "T(T)", identity),
    row("llvm.arithmetic.fence", "T(T)", identity),
    // The answers to these depend on what the optimiser has found out.
    row("llvm.is.constant", "i1(_)", |e, c| {
        let is_constant = c.args[0].regs.iter().all(|&reg| e.known(reg).is_some());
        open(e, c, is_constant.into())
    }),
    row("llvm.objectsize", "i(_,#i1,...)", |e, c| {
        let wants_least = e.known(c.arg(1)) == Some(1);
        open(e, c, if wants_least { 0 } else { u64::MAX })
    }),
    row("llvm.allow.runtime.check", "i1()", |e, c| open(e, c, 1)),
    row("llvm.allow.ubsan.check", "i1(i8)", |e, c| open(e, c, 1)),
    row("llvm.returnaddress", "p(#i32)", |e, c| open(e, c, 0)),
    row("llvm.frameaddress", "p(#i32)", |e, c| open(e, c, 0)),
    row("llvm.readcyclecounter", "i64()", clock),
    row("llvm.readsteadycounter", "i64()", clock),
    // Nothing that changes the mode is modelled, so it is always to nearest.
    row("llvm.get.rounding", "i32()", |e, c| Ok(smallvec![e.literal(c.results[0], 1)])),
    row("llvm.read_register", "i()", read_register),
];

pub(crate) fn nothing(_: &mut Emitter, _: &CallSite) -> Lowered {
    Ok(Regs::new())
}

pub(crate) fn identity(_: &mut Emitter, call: &CallSite) -> Lowered {
    Ok(call.args[0].regs.clone())
}

fn open(e: &mut Emitter, call: &CallSite, bits: u64) -> Lowered {
    Ok(smallvec![unspecified(e, call.results[0], bits)])
}

fn stop(e: &mut Emitter, detail: &str) -> Lowered {
    e.fault(FaultKind::Trap, detail);
    Ok(Regs::new())
}

fn declare_scopes(e: &mut Emitter, call: &CallSite) -> Lowered {
    if let Some(&Argument::Metadata(MdOperand::Node(list))) = call.call.args.first() {
        for operand in &e.module.metadata[list].operands {
            let &MdOperand::Node(scope) = operand else { continue };
            e.emit_plain(&[], &[], move |m, _| {
                m.declare_scope(scope);
                Ok(())
            });
        }
    }
    Ok(Regs::new())
}

/// A time that moves on with each reading, so that it does not depend on the code in between.
pub(crate) fn clock(e: &mut Emitter, call: &CallSite) -> Lowered {
    const TICKS: u64 = 1000;
    Ok(smallvec![e.uniform(call.results[0], |m, _| {
        let lane = first(m.wave.exec);
        m.draw(lane, true);
        Ok(m.varying(TICKS * u64::from(m.wave.draws[lane]), Cause::Unspecified))
    })])
}

fn read_register(e: &mut Emitter, call: &CallSite) -> Lowered {
    let shift = match strings(e, call).as_slice() {
        [b"exec" | b"exec_lo"] => 0,
        [b"exec_hi"] => 32,
        _ => return Err(Unsupported::new("llvm.read_register of a register other than exec")),
    };
    let scalar = call.results[0];
    Ok(smallvec![
        e.uniform(scalar, move |m, _| Ok(Cell::exact(m.wave.exec >> shift & scalar.mask())))
    ])
}
