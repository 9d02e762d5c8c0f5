//! The generic intrinsics that work on memory.

use amdsim_ir::{AddrSpace, BinaryOp, Flags};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Overlap, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::front::ir::stack::{Liveness, set_lifetime};
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Direction};
use crate::machine::wave::{first, lanes};
use crate::number::{Scalar, Signedness};
use crate::outcome::Cause;

// Up to LLVM 6 the block intrinsics had an alignment operand, and up to LLVM 21 the lifetime
// markers had a size.
pub(crate) const ROWS: &[Row] = &[
    row("llvm.memcpy", "void(a,a,i,#i1)", |e, c| copy(e, c, Overlap::Forbidden))
        .does(Effects::READS.union(Effects::WRITES)),
    row("llvm.memcpy", "void(a,a,i,#i32,#i1)", |e, c| copy(e, c, Overlap::Forbidden))
        .does(Effects::READS.union(Effects::WRITES)),
    row("llvm.memcpy.inline", "void(a,a,i,#i1)", |e, c| copy(e, c, Overlap::Forbidden))
        .does(Effects::READS.union(Effects::WRITES)),
    row("llvm.memmove", "void(a,a,i,#i1)", |e, c| copy(e, c, Overlap::Allowed))
        .does(Effects::READS.union(Effects::WRITES)),
    row("llvm.memmove", "void(a,a,i,#i32,#i1)", |e, c| copy(e, c, Overlap::Allowed))
        .does(Effects::READS.union(Effects::WRITES)),
    row("llvm.memset", "void(a,i8,i,#i1)", fill).does(Effects::WRITES),
    row("llvm.memset", "void(a,i8,i,#i32,#i1)", fill).does(Effects::WRITES),
    row("llvm.memset.inline", "void(a,i8,i,#i1)", fill).does(Effects::WRITES),
    row("llvm.lifetime.start", "void(p)", |e, c| lifetime(e, c, Liveness::Alive))
        .does(Effects::MARKER),
    row("llvm.lifetime.start", "void(i,p)", |e, c| lifetime(e, c, Liveness::Alive))
        .does(Effects::MARKER),
    row("llvm.lifetime.end", "void(p)", |e, c| lifetime(e, c, Liveness::Dead))
        .does(Effects::MARKER),
    row("llvm.lifetime.end", "void(i,p)", |e, c| lifetime(e, c, Liveness::Dead))
        .does(Effects::MARKER),
    row("llvm.stacksave", "p5()", |e, c| {
        Ok(smallvec![
            e.uniform(c.results[0], |m, _| Ok(m.varying(m.wave.stack.top(), Cause::Address)))
        ])
    }),
    row("llvm.stackrestore", "void(p5)", restore_stack),
    row("llvm.ptrmask", "T(T,I)", mask_pointer),
];

/// One of the pointers of a block intrinsic, and the access through it.
fn block_access(
    e: &mut Emitter,
    call: &CallSite,
    index: usize,
    direction: Direction,
) -> Lowered<(Reg, Access)> {
    let (address, access) = call.access(index, 0, direction)?;
    let access = Access { volatile: e.known(call.arg(call.args.len() - 1)) == Some(1), ..access };
    Ok(match address.buffer() {
        Some(buffer) => {
            (e.buffer_block(&buffer, call.arg(2)), Access { space: AddrSpace::GLOBAL, ..access })
        }
        None => (address.pointer()?, access),
    })
}

fn copy(e: &mut Emitter, call: &CallSite, overlap: Overlap) -> Lowered {
    let (to, store) = block_access(e, call, 0, Direction::Write)?;
    let (from, load) = block_access(e, call, 1, Direction::Read)?;
    e.copy_memory([to, from, call.arg(2)], [store, load], overlap);
    Ok(Regs::new())
}

fn fill(e: &mut Emitter, call: &CallSite) -> Lowered {
    let (to, store) = block_access(e, call, 0, Direction::Write)?;
    e.fill_memory([to, call.arg(1), call.arg(2)], store);
    Ok(Regs::new())
}

fn lifetime(e: &mut Emitter, call: &CallSite, liveness: Liveness) -> Lowered {
    set_lifetime(e, call.arg(call.args.len() - 1), liveness);
    Ok(Regs::new())
}

fn restore_stack(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.emit_plain(&[], &[call.arg(0)], |m, instr| {
        let pointer = instr.regs[0];
        let mut rest = m.wave.exec;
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

/// Moves each pointer by what the mask takes from its address, so that it keeps its provenance.
fn mask_pointer(e: &mut Emitter, call: &CallSite) -> Lowered {
    let mut results = call.args[0].regs.clone();
    for (pointer, &mask) in results.chunks_mut(call.stride(call.inst.ty)?).zip(&call.args[1].regs) {
        let index = [Scalar::int(pointer[0].bits())];
        let address = e.pointer_to_integer(&pointer[..1], &index)[0];
        let mask = e.resize(&[mask], &index, Signedness::Unsigned, Flags::empty())[0];
        let masked = e.binary(BinaryOp::And, address, mask);
        let offset = e.binary(BinaryOp::Sub, masked, address);
        pointer[0] = e.advance(pointer[0], offset, 1, Flags::empty());
    }
    Ok(results)
}
