//! Hints and waits, which do nothing here, and what a wave exchanges with the rest of the chip.

use amdsim_gcn::Generation;
use smallvec::smallvec;

use super::load_to_lds::wait_for_counters;
use super::mode;
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::external::{External, call_external};
use crate::front::ir::intrinsics::generic::marker::{clock, nothing};
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::wave::has;
use crate::number::Scalar;
use crate::number::mode::Mode;
use crate::outcome::{Cause, FaultKind};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.s.waitcnt", "void(#i32)", wait_for_counters),
    row("llvm.amdgcn.s.wait.loadcnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.wait.storecnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.wait.samplecnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.wait.bvhcnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.wait.expcnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.wait.dscnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.wait.kmcnt", "void(#i16)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.nop", "void(#i16)", nothing),
    row("llvm.amdgcn.s.sleep", "void(#i32)", nothing),
    row("llvm.amdgcn.s.sleep.var", "void(i32)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.setprio", "void(#i16)", nothing),
    row("llvm.amdgcn.s.incperflevel", "void(#i32)", nothing),
    row("llvm.amdgcn.s.decperflevel", "void(#i32)", nothing),
    row("llvm.amdgcn.sched.barrier", "void(#i32)", nothing).does(Effects::MARKER),
    row("llvm.amdgcn.sched.group.barrier", "void(#i32,#i32,#i32)", nothing).does(Effects::MARKER),
    row("llvm.amdgcn.iglp.opt", "void(#i32)", nothing),
    row("llvm.amdgcn.s.dcache.inv", "void()", nothing),
    row("llvm.amdgcn.s.dcache.inv.vol", "void()", nothing).since(Generation::Gfx7),
    row("llvm.amdgcn.s.dcache.wb", "void()", nothing).since(Generation::Gfx8),
    row("llvm.amdgcn.s.dcache.wb.vol", "void()", nothing).since(Generation::Gfx8),
    row("llvm.amdgcn.buffer.wbinvl1", "void()", nothing),
    row("llvm.amdgcn.buffer.wbinvl1.sc", "void()", nothing),
    row("llvm.amdgcn.buffer.wbinvl1.vol", "void()", nothing),
    row("llvm.amdgcn.s.prefetch.data", "void(p,i32)", nothing).since(Generation::Gfx12),
    row("llvm.amdgcn.s.buffer.prefetch.data", "void(p8,#i32,i32)", nothing)
        .since(Generation::Gfx12),
    row("llvm.amdgcn.s.sendmsg", "void(#i32,i32)", message).does(Effects::EVENT),
    row("llvm.amdgcn.s.sendmsghalt", "void(#i32,i32)", message).does(Effects::EVENT),
    row("llvm.amdgcn.s.sendmsg.rtn", "i(#i32)", message)
        .does(Effects::EVENT)
        .since(Generation::Gfx11),
    row("llvm.amdgcn.s.sethalt", "void(#i32)", message).does(Effects::EVENT),
    row("llvm.amdgcn.s.ttracedata", "void(i32)", message).does(Effects::EVENT),
    row("llvm.amdgcn.s.ttracedata.imm", "void(#i16)", message)
        .does(Effects::EVENT)
        .since(Generation::Gfx10),
    row("llvm.amdgcn.s.setreg", "void(#i32,i32)", set_register)
        .does(Effects::EVENT.union(Effects::SETS_MODE)),
    row("llvm.amdgcn.exp", "void(#i32,#i32,T,T,T,T,#i1,#i1)", |e, c| export(e, c, 1))
        .does(Effects::EVENT),
    row("llvm.amdgcn.exp.compr", "void(#i32,#i32,T,T,#i1,#i1)", |e, c| export(e, c, 2))
        .does(Effects::EVENT),
    row("llvm.amdgcn.s.getreg", "i32(#i32)", get_register),
    row("llvm.amdgcn.s.getpc", "i64()", |e, c| unknown(e, c, Cause::Address)),
    row("llvm.amdgcn.s.memtime", "i64()", clock),
    row("llvm.amdgcn.s.memrealtime", "i64()", clock).since(Generation::Gfx8),
    row("llvm.amdgcn.ps.live", "i1()", |e, _| Ok(smallvec![e.literal(Scalar::BOOL, 1)])),
    row("llvm.amdgcn.live.mask", "i1()", |e, _| Ok(smallvec![e.literal(Scalar::BOOL, 1)])),
    row("llvm.amdgcn.dead", "T()", |e, c| {
        Ok(c.results.iter().map(|&each| e.poison(each)).collect())
    }),
    row("llvm.amdgcn.unreachable", "void()", |e, _| {
        e.fault(FaultKind::Unreachable, "llvm.amdgcn.unreachable is reached");
        Ok(Regs::new())
    })
    .does(Effects::CONTROL),
    row("llvm.amdgcn.endpgm", "void()", end_program).does(Effects::CONTROL),
];

fn event(e: &mut Emitter, call: &CallSite, args: &[Reg]) -> Lowered {
    let name = call.name.to_owned();
    let external = External { name, is_event: true, is_uniform: true, tied: Vec::new() };
    Ok(call_external(e, external, args, &call.results))
}

/// A scalar instruction, which sends the first lane's operands.
fn message(e: &mut Emitter, call: &CallSite) -> Lowered {
    let args: Regs = call.args.iter().map(|arg| e.first_lane(arg.regs[0])).collect();
    event(e, call, &args)
}

fn get_register(e: &mut Emitter, call: &CallSite) -> Lowered {
    match mode::field_of(call.immediate(e, 0)) {
        Some(field) => mode::read(e, call, move |mode| field.of(mode.0)),
        None => unknown(e, call, Cause::Unspecified),
    }
}

fn set_register(e: &mut Emitter, call: &CallSite) -> Lowered {
    let Some(field) = mode::field_of(call.immediate(e, 0)) else { return message(e, call) };
    mode::write(e, call.arg(1), move |mode, bits| Some(Mode(field.insert(mode.0, bits))));
    Ok(Regs::new())
}

/// Exports the operands that the second argument enables, with `bits` bits for each.
fn export(e: &mut Emitter, call: &CallSite, bits: usize) -> Lowered {
    let enabled = call.immediate(e, 1);
    let values = 2..call.args.len() - 2;
    let is_sent = |at: &usize| {
        !values.contains(at) || (0..bits).any(|bit| has(enabled, (at - 2) * bits + bit))
    };
    let sent = (0..call.args.len()).filter(is_sent);
    let args: Regs = sent.flat_map(|at| call.args[at].regs.clone()).collect();
    event(e, call, &args)
}

fn unknown(e: &mut Emitter, call: &CallSite, cause: Cause) -> Lowered {
    Ok(smallvec![e.uniform(call.results[0], move |m, instr| {
        Ok(m.varying(m.unspecified(instr.regs[0]).bits, cause))
    })])
}

/// It ends the whole wave, so what waiting lanes get done depends on the order of the blocks.
fn end_program(e: &mut Emitter, _: &CallSite) -> Lowered {
    e.emit_plain(&[], &[], |m, instr| {
        Err(if m.wave.callers.is_empty() && m.wave.waiting.is_empty() {
            m.end_wave()
        } else {
            m.unsupported(instr.site, "llvm.amdgcn.endpgm in a callee or in divergent code")
        })
    });
    Ok(Regs::new())
}
