//! Intrinsics that state facts, give hints, or end the run.

use amdsim_ir::{Argument, MdOperand};

use super::{Row, row};
use crate::FaultKind;
use crate::lower::{CallSite, Emitter, Lowered, Regs};
use crate::wave::{first, lanes};

pub(super) const ROWS: &[Row] = &[
    row("llvm.assume", "void(i1)", assume),
    row("llvm.experimental.noalias.scope.decl", "void()", declare_scopes),
    row("llvm.trap", "void()", |e, _| stop(e, FaultKind::Trap, "llvm.trap is reached")),
    row("llvm.donothing", "void()", nothing),
    row("llvm.sideeffect", "void()", nothing),
    row("llvm.dbg.declare", "void(...)", nothing),
    row("llvm.dbg.value", "void(...)", nothing),
    row("llvm.dbg.label", "void(...)", nothing),
    row("llvm.dbg.assign", "void(...)", nothing),
];

fn nothing(_: &mut Emitter, _: &CallSite) -> Lowered {
    Ok(Regs::new())
}

fn stop(e: &mut Emitter, kind: FaultKind, detail: &str) -> Lowered {
    e.fault(kind, detail);
    Ok(Regs::new())
}

fn assume(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.emit(
        &[],
        &[call.arg(0)],
        #[inline(always)]
        |m, instr| {
            let (condition, exec) = (instr.regs[0], m.wave.exec);
            for lane in lanes(m.wave.regs.shadow(condition).unclean() & exec) {
                let cell = m.wave.regs.cell(condition, lane);
                if !cell.is_defined() {
                    return m.undefined(
                        FaultKind::FalseAssume,
                        instr.site,
                        lane,
                        cell,
                        "the condition of llvm.assume",
                    );
                }
            }
            match exec & !m.wave.regs.truth(condition) {
                0 => Ok(()),
                wrong => m.fault(
                    FaultKind::FalseAssume,
                    instr.site,
                    first(wrong),
                    "the condition of llvm.assume is false",
                ),
            }
        },
    );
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
