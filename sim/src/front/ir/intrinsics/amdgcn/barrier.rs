//! Barriers of the work-group and of the wave. Named and cluster barriers are not modelled.

use amdsim_gcn::Features;
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::number::{Scalar, signed};
use crate::outcome::Cause;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.s.barrier", "void()", |e, _| {
        e.barrier();
        Ok(Regs::new())
    })
    .does(Effects::BARRIER),
    row("llvm.amdgcn.s.barrier.signal", "void(#i32)", |e, c| {
        of_group(e, c)?;
        e.signal();
        Ok(Regs::new())
    })
    .does(Effects::BARRIER)
    .needs(Features::SPLIT_BARRIERS),
    row("llvm.amdgcn.s.barrier.signal.isfirst", "i1(#i32)", signal_first)
        .does(Effects::BARRIER)
        .needs(Features::SPLIT_BARRIERS),
    row("llvm.amdgcn.s.barrier.wait", "void(#i16)", |e, c| {
        of_group(e, c)?;
        e.wait();
        Ok(Regs::new())
    })
    .does(Effects::BARRIER)
    .needs(Features::SPLIT_BARRIERS),
    row("llvm.amdgcn.wave.barrier", "void()", |e, _| {
        e.emit_plain(&[], &[], |m, _| {
            m.order_lanes();
            Ok(())
        });
        Ok(Regs::new())
    })
    .does(Effects::CONTROL),
];

/// Checks that a call names the barrier of the whole work-group.
fn of_group(e: &Emitter, call: &CallSite) -> Lowered<()> {
    match signed(call.immediate(e, 0), call.arg(0).bits()) {
        -1 => Ok(()),
        id => Err(Unsupported(format!("@{} on barrier {id}", call.name))),
    }
}

fn signal_first(e: &mut Emitter, call: &CallSite) -> Lowered {
    of_group(e, call)?;
    let out = e.reg(Scalar::BOOL);
    e.emit_plain(&[out], &[], |m, instr| {
        let is_first = m.signal_barrier(instr.site)?;
        m.interleave();
        m.wave.regs.fill(instr.regs[0], m.varying(is_first.into(), Cause::Order));
        Ok(())
    });
    Ok(smallvec![out])
}
