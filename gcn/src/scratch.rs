//! The stack that a kernel's IR asks for.

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{Argument, FuncId, Module, Op, TypeAttribute};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::round_up;

/// The scratch of one work-item, as the IR stands. llc's figure is lower where it promotes an
/// alloca, and higher by its spills and saved registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Scratch {
    /// The bytes of fixed allocas and `byval` copies along the deepest call path.
    pub bytes: u64,
    /// Whether more may be needed: for recursion, an alloca of unknown size or outside an entry
    /// block, or a call to a function that is only declared.
    pub unbounded: bool,
}

/// A function, or `None` for whatever an indirect call can run.
type Node = Option<FuncId>;

impl Scratch {
    /// The scratch of `kernel`. `calls` is the call graph of `module`.
    pub fn of(module: &Module, kernel: FuncId, calls: &CallGraph) -> Self {
        let callees = |node: Node| {
            let functions = node.map_or(calls.address_taken(), |id| calls.callees(id));
            let indirect = node.is_some_and(|id| calls.has_indirect_call(id));
            let callable = functions.iter().filter(|&&id| !module.functions[id].is_kernel());
            callable.copied().map(Some).chain(indirect.then_some(None))
        };
        // A function counts as unbounded until its callees are done, so a call that leads back to
        // it, which is recursion, makes the total unbounded.
        let open = Self { bytes: 0, unbounded: true };
        let mut totals = FxHashMap::from_iter([(Some(kernel), open)]);
        let mut stack = vec![(Some(kernel), callees(Some(kernel)))];
        while let Some((node, pending)) = stack.last_mut() {
            let node = *node;
            if let Some(callee) = pending.find(|callee| !totals.contains_key(callee)) {
                totals.insert(callee, open);
                stack.push((callee, callees(callee)));
                continue;
            }
            stack.pop();
            let mut total = node.map_or(Self::default(), |id| Self::frame(module, id, calls));
            let deepest = callees(node).map(|callee| totals[&callee].bytes).max();
            total.bytes = total.bytes.saturating_add(deepest.unwrap_or(0));
            total.unbounded |= callees(node).any(|callee| totals[&callee].unbounded);
            totals.insert(node, total);
        }
        totals[&Some(kernel)]
    }

    /// One function's own frame, with the largest set of copies that it makes for a call.
    fn frame(module: &Module, id: FuncId, calls: &CallGraph) -> Self {
        let function = &module.functions[id];
        let append = |size, ty, count: u64, align: Option<u64>| {
            round_up(size, align.unwrap_or_else(|| module.abi_align(ty)))
                .saturating_add(module.alloc_size(ty).saturating_mul(count))
        };
        let mut frame = Self { bytes: 0, unbounded: calls.has_external_call(id) };
        let mut copies = 0;
        for inst in function.all_insts() {
            match &function[inst].op {
                Op::Alloca { allocated, count, align } => {
                    let count = count.map_or(Some(1), |count| module.as_u64(count));
                    frame.unbounded |=
                        count.is_none() || function.block_of(inst) != function.entry();
                    frame.bytes = append(frame.bytes, *allocated, count.unwrap_or(0), *align);
                }
                Op::Call(call) => {
                    let by_value = call.args.iter().filter_map(|argument| match argument {
                        Argument::Value(_, at) => {
                            Some((at.typed(TypeAttribute::ByVal)?, at.align()))
                        }
                        Argument::Metadata(_) => None,
                    });
                    let size = by_value.fold(0, |size, (ty, align)| append(size, ty, 1, align));
                    copies = copies.max(size);
                }
                _ => {}
            }
        }
        frame.bytes = frame.bytes.saturating_add(copies);
        frame
    }
}
