//! Code whose LDS was moved to global memory.
//!
//! Such code keeps the `inbounds` GEPs on LDS, although their variables no longer have their size.
//! It compares their results and passes them on, but uses them only as offsets into the new block.

use amdsim_ir::{AddrSpace, CastOp, Function, Op, Value};

use super::Source;

impl Source<'_> {
    /// Whether LDS pointers become numbers, and no address of an LDS access is computed.
    pub(super) fn has_moved_lds(&self) -> bool {
        let module = self.module;
        let in_lds = |function: &Function, value: Value| {
            module.types.addr_space(module.type_of(function, value)) == Some(AddrSpace::LOCAL)
        };
        let is_fixed = |function: &Function, ptr: Value| match ptr {
            Value::Inst(inst) => matches!(function[inst].op, Op::Load { .. }),
            _ => matches!(ptr, Value::Const(_)),
        };
        let mut has_offsets = false;
        for function in self.functions.iter().map(|&id| &module.functions[id]) {
            for inst in function.all_insts() {
                match function[inst].op {
                    Op::Cast { op: CastOp::PtrToInt, value, .. } => {
                        has_offsets |= in_lds(function, value);
                    }
                    Op::Load { ptr, .. }
                    | Op::Store { ptr, .. }
                    | Op::AtomicRmw { ptr, .. }
                    | Op::CmpXchg { ptr, .. }
                        if in_lds(function, ptr) && !is_fixed(function, ptr) =>
                    {
                        return false;
                    }
                    _ => {}
                }
            }
        }
        has_offsets
    }
}
