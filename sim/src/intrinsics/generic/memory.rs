//! The generic intrinsics that work on memory.

use amdsim_ir::AddrSpace;
use amdsim_ir::{BinaryOp, Flags};
use smallvec::smallvec;

use crate::Cause;
use crate::code::Reg;
use crate::code::Scalar;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs};
use crate::memory::Access;
use crate::wave::{first, lanes};

// Up to LLVM 6 the block intrinsics had an alignment operand, and up to LLVM 21 the lifetime
// markers had a size.
pub(crate) const ROWS: &[Row] = &[
    row("llvm.memcpy", "void(a,a,i,#i1)", |e, c| copy(e, c, false)),
    row("llvm.memcpy", "void(a,a,i,#i32,#i1)", |e, c| copy(e, c, false)),
    row("llvm.memcpy.inline", "void(a,a,i,#i1)", |e, c| copy(e, c, false)),
    row("llvm.memmove", "void(a,a,i,#i1)", |e, c| copy(e, c, true)),
    row("llvm.memmove", "void(a,a,i,#i32,#i1)", |e, c| copy(e, c, true)),
    row("llvm.memset", "void(a,i8,i,#i1)", fill),
    row("llvm.memset", "void(a,i8,i,#i32,#i1)", fill),
    row("llvm.memset.inline", "void(a,i8,i,#i1)", fill),
    row("llvm.lifetime.start", "void(p)", |e, c| lifetime(e, c, true)),
    row("llvm.lifetime.start", "void(i,p)", |e, c| lifetime(e, c, true)),
    row("llvm.lifetime.end", "void(p)", |e, c| lifetime(e, c, false)),
    row("llvm.lifetime.end", "void(i,p)", |e, c| lifetime(e, c, false)),
    row("llvm.stacksave", "p5()", |e, c| {
        Ok(smallvec![
            e.uniform(c.results[0], |m, _| Ok(m.varying(m.wave.stack.top(), Cause::Address)))
        ])
    }),
    row("llvm.stackrestore", "void(p5)", restore_stack),
    row("llvm.ptrmask", "T(T,I)", mask_pointer),
];

/// One of the pointers of a block intrinsic, and the access through it.
fn block_access(e: &mut Emitter, call: &CallSite, index: usize) -> Lowered<(Reg, Access)> {
    let (address, access) = call.access(index, 0, index == 0)?;
    let access = Access { volatile: e.known(call.arg(call.args.len() - 1)) == Some(1), ..access };
    Ok(match address.buffer() {
        Some(buffer) => {
            (e.buffer_block(&buffer, call.arg(2)), Access { space: AddrSpace::GLOBAL, ..access })
        }
        None => (address.pointer()?, access),
    })
}

fn copy(e: &mut Emitter, call: &CallSite, may_overlap: bool) -> Lowered {
    let ((to, store), (from, load)) = (block_access(e, call, 0)?, block_access(e, call, 1)?);
    e.copy_memory([to, from, call.arg(2)], [store, load], may_overlap);
    Ok(Regs::new())
}

fn fill(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (to, store) = block_access(e, call, 0)?;
    e.fill_memory([to, call.arg(1), call.arg(2)], store);
    Ok(Regs::new())
}

fn lifetime(e: &mut Emitter, call: &CallSite, is_alive: bool) -> Lowered {
    e.set_lifetime(call.arg(call.args.len() - 1), is_alive);
    Ok(Regs::new())
}

fn restore_stack(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.emit_plain(&[], &[call.arg(0)], |m, instr| {
        let (pointer, mut rest) = (instr.regs[0], m.wave.exec);
        for lane in lanes(m.wave.regs.shadow(pointer).unclean() & rest) {
            // That the saved address depends on the layout is no doubt about what is freed.
            let cell = m.wave.regs.cell(pointer, lane);
            if !cell.is_defined() {
                m.require_cell(instr.site, lane, cell, "the saved stack pointer")?;
            }
        }
        while rest != 0 {
            let address = m.wave.regs.bits(pointer, first(rest));
            let mask = m.wave.regs.equal_to(pointer, address) & rest;
            m.wave.stack.release(address, mask);
            rest &= !mask;
        }
        Ok(())
    });
    Ok(Regs::new())
}

/// Moves each pointer by what the mask takes from its address, so that it keeps its origin.
fn mask_pointer(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mut results = call.args[0].regs.clone();
    for (pointer, &mask) in results.chunks_mut(e.stride(call.inst.ty)?).zip(&call.args[1].regs) {
        let index = [Scalar::int(pointer[0].bits())];
        let address = e.pointer_to_integer(&pointer[..1], &index)[0];
        let mask = e.resize(&[mask], &index, false, Flags::empty())[0];
        let masked = e.binary(BinaryOp::And, address, mask);
        let offset = e.binary(BinaryOp::Sub, masked, address);
        pointer[0] = e.advance(pointer[0], offset, 1, Flags::empty());
    }
    Ok(results)
}
