//! Which LDS variables a kernel uses, and by what route.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{ConstId, Constant, FuncId, GlobalId, Module, Symbol, Value};
use rustc_hash::FxHashSet;

use super::{is_lds, is_packable};
use crate::ModuleCache;

/// The LDS variables that one kernel reaches, each list in order of first use.
pub(super) struct Usage {
    /// Those that an instruction of the kernel or of a function that it can call names.
    pub(super) named: Vec<GlobalId>,
    /// The rest, which only initializers name.
    pub(super) in_initializers: Vec<GlobalId>,
    /// Those that a callee names.
    in_callees: Vec<GlobalId>,
}

impl Usage {
    pub(super) fn of(module: &Module, kernel: FuncId, calls: &CallGraph) -> Self {
        let callees = possible_callees(module, kernel, calls);
        let mut search = Search::new(module);
        search.functions(&[kernel]);
        search.functions(&callees);
        let named = std::mem::take(&mut search.found);
        while let Some(contents) = search.initializers.pop() {
            search.constant(contents);
        }
        Self { named, in_initializers: search.found, in_callees: named_by(module, &callees) }
    }

    /// The variables of the block at address 0 that kernels share, if this kernel has that block.
    pub(super) fn module_block(
        &self,
        module: &Module,
        calls: &CallGraph,
        cache: &ModuleCache,
    ) -> BTreeSet<GlobalId> {
        if self.in_callees.is_empty() {
            return BTreeSet::new();
        }
        match cache.module_block.get_or_init(|| ModuleBlock::of(module, calls)) {
            Some(block) if self.in_callees.contains(&block.root) => block.members.clone(),
            _ => BTreeSet::new(),
        }
    }
}

/// The block at address 0 that kernels share.
pub(crate) struct ModuleBlock {
    /// A kernel has the block if a callee names this variable.
    root: GlobalId,
    members: BTreeSet<GlobalId>,
}

impl ModuleBlock {
    /// Of the variables that several kernels reach through calls, the one with the most kernels
    /// (then the smallest, then the last by name) goes there, with all that have the same kernels.
    fn of(module: &Module, calls: &CallGraph) -> Option<Self> {
        let mut kernels_of = BTreeMap::<GlobalId, Vec<FuncId>>::new();
        for (kernel, _) in module.functions.iter().filter(|(_, function)| function.is_kernel()) {
            for global in named_by(module, &possible_callees(module, kernel, calls)) {
                kernels_of.entry(global).or_default().push(kernel);
            }
        }
        let size = |global| module.alloc_size(module.globals[global].ty);
        // A dynamic (zero-sized) variable can be chosen as the root, although it is never put in
        // the block.
        kernels_of.retain(|&global, kernels| {
            kernels.len() > 1 && (is_packable(module, global) || size(global) == 0)
        });
        let (&root, root_kernels) = kernels_of.iter().max_by_key(|&(&global, kernels)| {
            (kernels.len(), Reverse(size(global)), &module.globals[global].symbol.name)
        })?;
        let members = kernels_of.iter().filter(|(_, kernels)| *kernels == root_kernels);
        let members = members.map(|(&global, _)| global).filter(|&global| size(global) > 0);
        Some(Self { root, members: members.collect() })
    }
}

/// The other functions that can run during `kernel`. Unknown code can call any whose address is
/// taken.
fn possible_callees(module: &Module, kernel: FuncId, calls: &CallGraph) -> Vec<FuncId> {
    let mut found = vec![kernel];
    let mut seen = FxHashSet::from_iter([kernel]);
    let mut by_pointer = calls.address_taken();
    let mut next = 0;
    while let Some(&function) = found.get(next) {
        next += 1;
        let unknown = calls.has_indirect_call(function) || calls.has_external_call(function);
        let extra = if unknown { std::mem::take(&mut by_pointer) } else { &[] };
        let callees = calls.callees(function).iter().chain(extra);
        found.extend(callees.filter(|&&id| !module.functions[id].is_kernel() && seen.insert(id)));
    }
    found.split_off(1)
}

fn named_by(module: &Module, functions: &[FuncId]) -> Vec<GlobalId> {
    let mut search = Search::new(module);
    search.functions(functions);
    search.found
}

/// A walk over constants that collects LDS variables and sets initializers aside.
struct Search<'a> {
    module: &'a Module,
    seen: FxHashSet<ConstId>,
    found: Vec<GlobalId>,
    initializers: Vec<ConstId>,
}

impl<'a> Search<'a> {
    fn new(module: &'a Module) -> Self {
        Self { module, seen: FxHashSet::default(), found: Vec::new(), initializers: Vec::new() }
    }

    fn functions(&mut self, functions: &[FuncId]) {
        for &function in functions {
            let function = &self.module.functions[function];
            let operands = function.all_insts().flat_map(|inst| function[inst].op.operands());
            operands.filter_map(as_constant).for_each(|constant| self.constant(constant));
        }
    }

    fn constant(&mut self, root: ConstId) {
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            if !self.seen.insert(id) {
                continue;
            }
            match &self.module.constants[id] {
                Constant::Aggregate(parts) => stack.extend(parts),
                Constant::Expr(op) => {
                    stack.extend(op.operands().into_iter().filter_map(as_constant))
                }
                Constant::Symbol(Symbol::Alias(alias)) => {
                    stack.push(self.module.aliases[*alias].target);
                }
                Constant::Symbol(Symbol::Global(id)) => {
                    let global = &self.module.globals[*id];
                    self.found.extend(is_lds(self.module, global).then_some(*id));
                    self.initializers.extend(global.initializer);
                }
                _ => {}
            }
        }
    }
}

fn as_constant(value: Value) -> Option<ConstId> {
    match value {
        Value::Const(id) => Some(id),
        _ => None,
    }
}
