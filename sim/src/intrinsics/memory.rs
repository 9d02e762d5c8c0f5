//! The generic intrinsics that work on memory.

use super::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs};
use crate::memory::Access;

// Up to LLVM 6 the block intrinsics had an alignment operand, and up to LLVM 21 the lifetime
// markers had a size.
pub(super) const ROWS: &[Row] = &[
    row("llvm.memcpy", "void(p,p,i,#i1)", |e, c| copy(e, c, false)),
    row("llvm.memcpy", "void(p,p,i,#i32,#i1)", |e, c| copy(e, c, false)),
    row("llvm.memcpy.inline", "void(p,p,i,#i1)", |e, c| copy(e, c, false)),
    row("llvm.memmove", "void(p,p,i,#i1)", |e, c| copy(e, c, true)),
    row("llvm.memmove", "void(p,p,i,#i32,#i1)", |e, c| copy(e, c, true)),
    row("llvm.memset", "void(p,i8,i,#i1)", fill),
    row("llvm.memset", "void(p,i8,i,#i32,#i1)", fill),
    row("llvm.memset.inline", "void(p,i8,i,#i1)", fill),
    row("llvm.lifetime.start", "void(p)", |e, c| lifetime(e, c, true)),
    row("llvm.lifetime.start", "void(i,p)", |e, c| lifetime(e, c, true)),
    row("llvm.lifetime.end", "void(p)", |e, c| lifetime(e, c, false)),
    row("llvm.lifetime.end", "void(i,p)", |e, c| lifetime(e, c, false)),
];

/// The access of a block intrinsic through one of its pointers.
fn block_access(e: &Emitter, call: &CallSite, index: usize) -> Lowered<Access> {
    let (_, access) = call.access(index, 0, index == 0)?;
    Ok(Access { volatile: e.known(call.arg(call.args.len() - 1)) == Some(1), ..access })
}

fn copy(e: &mut Emitter, call: &CallSite, may_overlap: bool) -> Lowered {
    e.copy_memory(
        call.elements(0),
        [block_access(e, call, 0)?, block_access(e, call, 1)?],
        may_overlap,
    );
    Ok(Regs::new())
}

fn fill(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.fill_memory(call.elements(0), block_access(e, call, 0)?);
    Ok(Regs::new())
}

fn lifetime(e: &mut Emitter, call: &CallSite, is_alive: bool) -> Lowered {
    e.set_lifetime(call.arg(call.args.len() - 1), is_alive);
    Ok(Regs::new())
}
