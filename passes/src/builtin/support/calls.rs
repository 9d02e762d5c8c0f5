//! What a call runs, and what it may do.

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{
    Call, CallingConv, Constant, Effect, FuncId, Function, Keyword, Linkage, Module, Value,
};
use rustc_hash::FxHashSet;

/// What a call runs.
#[derive(Clone, Copy)]
pub(crate) enum Callee<'m> {
    /// An intrinsic, by the name that [`Function::intrinsic`] gives it.
    Intrinsic(&'m str),
    Defined(FuncId),
    External,
    Assembly,
    /// Anything behind a pointer, an alias or a cast.
    Indirect,
}

impl<'m> Callee<'m> {
    pub(crate) fn of(module: &'m Module, call: &Call) -> Self {
        let Some(id) = module.callee(call) else {
            return match call.callee {
                Value::Const(id) if matches!(module.constants[id], Constant::Asm(_)) => {
                    Self::Assembly
                }
                _ => Self::Indirect,
            };
        };
        match module.functions[id].intrinsic() {
            Some(name) => Self::Intrinsic(name),
            None if module.functions[id].is_declaration() => Self::External,
            None => Self::Defined(id),
        }
    }
}

/// Whether a call or its callee has an attribute.
pub(crate) fn call_has(module: &Module, call: &Call, keyword: Keyword) -> bool {
    call.attributes.has(keyword)
        || module.callee(call).is_some_and(|id| module.functions[id].attributes.has(keyword))
}

/// What the attributes of a call and its callee let it do to the memory of this name.
pub(crate) fn stated_effect(module: &Module, call: &Call, location: &str) -> Effect {
    let own = call.attributes.memory().on(location);
    let Some(callee) = module.callee(call) else { return own };
    let declared = module.functions[callee].attributes.memory().on(location);
    Effect { reads: own.reads && declared.reads, writes: own.writes && declared.writes }
}

/// Whether attributes let a call touch any memory at all.
pub(crate) fn may_access_memory(module: &Module, call: &Call) -> bool {
    let locations = ["argmem", "inaccessiblemem", "other"].into_iter();
    locations.map(|at| stated_effect(module, call, at)).any(|effect| effect != Effect::default())
}

/// Whether the linker may put a function that does something else in this one's place.
pub(crate) fn is_replaceable(function: &Function) -> bool {
    matches!(function.symbol.linkage, Linkage::Weak | Linkage::Linkonce)
}

/// Whether a function has one of the graphics calling conventions.
pub(crate) fn is_shader(function: &Function) -> bool {
    matches!(&function.calling_conv, CallingConv::Other(name) if name.starts_with("amdgpu_"))
}

/// Whether a function is a kernel that only the runtime starts.
pub(crate) fn is_only_launched(module: &Module, calls: &CallGraph, id: FuncId) -> bool {
    module.functions[id].is_kernel() && calls.callers(id).is_empty()
}

/// The other functions with a body that can run during `kernel`. Unknown code can call any whose
/// address is taken.
pub(crate) fn possible_callees(module: &Module, calls: &CallGraph, kernel: FuncId) -> Vec<FuncId> {
    let mut found = vec![kernel];
    let mut seen = FxHashSet::default();
    let mut by_pointer = calls.address_taken();
    let mut next = 0;
    while let Some(&caller) = found.get(next) {
        next += 1;
        let unknown = calls.has_indirect_call(caller) || calls.has_external_call(caller);
        let extra = if unknown { std::mem::take(&mut by_pointer) } else { &[] };
        found.extend(calls.callees(caller).iter().chain(extra).filter(|&&id| {
            let function = &module.functions[id];
            !function.is_kernel() && !function.is_declaration() && seen.insert(id)
        }));
    }
    found.split_off(1)
}
