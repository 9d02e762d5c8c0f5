//! Gives each call a copy of its callee, so that an instruction alone tells the calls that led to it.
//!
//! A run names instructions and keeps no stacks. In unoptimised code a fault lies in `atomicAdd` or in
//! `operator[]`, and the user needs to know in which call of it.

use std::collections::VecDeque;

use amdsim_ir::{FuncId, Module, Op, Symbol, Value};
use rustc_hash::FxHashSet;

/// The most instructions that are copied. Calls beyond that share their callees.
const MOST_COPIED: usize = 100_000;

/// `module` with a callee of its own for each direct call that `root` reaches, recursion apart. It runs
/// as `module` does. Copies keep their names and positions, so it is not fit to be printed.
pub fn with_separate_calls(module: &Module, root: FuncId) -> Module {
    let mut separate = module.clone();
    let mut taken = FxHashSet::from_iter([root]);
    let mut copied = 0;
    // Each function to visit, with the originals of itself and of its callers.
    let mut pending = VecDeque::from([(root, vec![root])]);
    while let Some((caller, path)) = pending.pop_front() {
        let original = &module.functions[path[0]];
        for inst in original.all_insts() {
            let Op::Call(call) = &original[inst].op else { continue };
            let Some(callee) = module.callee(call) else { continue };
            let body = &module.functions[callee];
            if body.is_declaration() || path.contains(&callee) {
                continue;
            }
            let mut own = callee;
            if !taken.insert(callee) {
                copied += body.inst_bound();
                if copied > MOST_COPIED {
                    continue;
                }
                own = separate.functions.push(body.clone());
                let address = separate.address_of(Symbol::Function(own));
                if let Op::Call(call) = &mut separate.functions[caller][inst].op {
                    call.callee = Value::Const(address);
                }
            }
            pending.push_back((own, [&[callee], &path[..]].concat()));
        }
    }
    separate
}
