//! The LDS of one kernel: which variables it has, and where.
//!
//! A variable with `!absolute_symbol` is where that says. In a module with no such variable, the
//! others are laid out as llc 22 would lower them. In a module that is already lowered, they follow
//! the `"amdgpu-lds-size"` bytes in order of first use, as instruction selection places them.
//! Variables count even if llc would first delete the code that names them. The padding ahead of
//! dynamic LDS always counts, although llc leaves it to the linker outside HSA and PAL.

mod packing;
mod usage;

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{AddrSpace, Constant, FuncId, Global, GlobalId, MdKind, Module, Type};

use crate::{ModuleCache, numbers, round_up};
pub(crate) use usage::ModuleBlock;
use usage::Usage;

/// A variable in one kernel's LDS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LdsVariable {
    /// The variable.
    pub global: GlobalId,
    /// Its address.
    pub address: u64,
    /// Its bytes; 0 for a dynamic variable.
    pub size: u64,
    /// The alignment that the IR promises. The address may happen to have more.
    pub align: u64,
}

impl LdsVariable {
    fn new(module: &Module, global: GlobalId) -> Self {
        let Global { ty, symbol, .. } = &module.globals[global];
        Self {
            global,
            address: LdsLayout::absolute_address(module, global).unwrap_or(0),
            size: module.alloc_size(*ty),
            align: symbol.align.unwrap_or_else(|| module.abi_align(*ty)),
        }
    }

    /// The address just past it.
    pub fn end(&self) -> u64 {
        self.address.saturating_add(self.size)
    }
}

/// The LDS of one kernel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LdsLayout {
    /// The static variables that the kernel or a function that it can call reaches, by address.
    pub variables: Vec<LdsVariable>,
    /// The variables of size zero that it reaches, which all start the LDS that a launch adds.
    pub dynamic_variables: Vec<LdsVariable>,
    /// The static bytes, with the padding ahead of dynamic LDS: what llc prints as `LDSByteSize`,
    /// `llvm.amdgcn.groupstaticsize` returns, and a launch adds to.
    pub static_size: u64,
    /// Where dynamic LDS starts. This is `static_size` unless `!absolute_symbol` says less.
    pub dynamic_base: u64,
    /// The bytes that `"amdgpu-lds-size"` reserves. A variable with `!absolute_symbol` must end
    /// within them; `static_size` covers it even if it does not.
    pub reserved: Option<u64>,
    /// Whether the kernel has a `ptr addrspace(3)` parameter, which a launch gives LDS of its own.
    pub has_pointer_arguments: bool,
}

impl LdsLayout {
    /// The layout of `kernel`. `calls` is the call graph of `module`.
    pub fn of(module: &Module, kernel: FuncId, calls: &CallGraph) -> Self {
        Self::with_cache(module, kernel, calls, &ModuleCache::default())
    }

    /// The same, with one cache for all the kernels of a module.
    #[doc(hidden)]
    pub fn with_cache(
        module: &Module,
        kernel: FuncId,
        calls: &CallGraph,
        cache: &ModuleCache,
    ) -> Self {
        let function = &module.functions[kernel];
        let usage = Usage::of(module, kernel, calls);
        let is_fixed = |global| Self::absolute_address(module, global).is_some();
        // The tables of a lowered module name every kernel's variables.
        let own_names = [
            format!("llvm.amdgcn.kernel.{}.lds", function.name()),
            format!("llvm.amdgcn.{}.dynlds", function.name()),
        ];
        let in_tables = usage.in_initializers.iter().filter(|&&global| {
            !is_fixed(global) || own_names.contains(&module.globals[global].symbol.name)
        });
        let reached = usage.named.iter().chain(in_tables).map(|&id| LdsVariable::new(module, id));
        let (dynamic_variables, variables): (Vec<_>, Vec<_>) =
            reached.partition(|variable| variable.size == 0);
        let (fixed, unplaced) =
            variables.into_iter().partition(|variable| is_fixed(variable.global));

        let reserved = numbers(&function.attributes, "amdgpu-lds-size");
        let is_lds_pointer = |ty| module.types.addr_space(ty) == Some(AddrSpace::LOCAL);
        let mut layout = Self {
            variables: fixed,
            dynamic_variables,
            reserved: reserved.and_then(|sizes| sizes.first().copied().map(u64::from)),
            has_pointer_arguments: function.params.iter().any(|param| is_lds_pointer(param.ty)),
            ..Self::default()
        };
        layout.place_static(module, calls, cache, &usage, unplaced);
        layout.place_dynamic(module);
        layout.variables.sort_by_key(|variable| variable.address);
        layout
    }

    fn place_static(
        &mut self,
        module: &Module,
        calls: &CallGraph,
        cache: &ModuleCache,
        usage: &Usage,
        mut unplaced: Vec<LdsVariable>,
    ) {
        let is_packed = |global| {
            !cache.is_lowered.get_or_init(|| is_lowered(module)) && is_packable(module, global)
        };
        let mut packed: Vec<_> = unplaced.extract_if(.., |each| is_packed(each.global)).collect();
        let fixed_end = self.variables.iter().map(LdsVariable::end).max();
        // The size that the attribute reserves counts only if no variable is left to place:
        // otherwise lowering overwrites the attribute.
        let reserved = if packed.is_empty() { self.reserved } else { None };
        self.static_size = fixed_end.max(reserved).unwrap_or(0);
        if !packed.is_empty() {
            let shared = usage.module_block(module, calls, cache);
            packed.retain(|variable| !shared.contains(&variable.global));
            let shared = shared.into_iter().map(|id| LdsVariable::new(module, id)).collect();
            for block in [shared, packed] {
                self.static_size =
                    packing::place(module, block, self.static_size, &mut self.variables);
            }
        }
        for mut variable in unplaced {
            variable.address = round_up(self.static_size, variable.align);
            self.static_size = variable.end();
            self.variables.push(variable);
        }
    }

    fn place_dynamic(&mut self, module: &Module) {
        let fixed = |variable: &LdsVariable| Self::absolute_address(module, variable.global);
        let align = self.dynamic_variables.iter().map(|variable| variable.align).max();
        let aligned_end = round_up(self.static_size, align.unwrap_or(1));
        self.dynamic_base = self.dynamic_variables.iter().find_map(fixed).unwrap_or(aligned_end);
        self.static_size = aligned_end.max(self.dynamic_base);
        for variable in &mut self.dynamic_variables {
            variable.address = fixed(variable).unwrap_or(self.dynamic_base);
        }
    }

    /// The address that `!absolute_symbol` gives a variable in every kernel. The tables of a
    /// lowered module hold such addresses for variables of other kernels too.
    pub fn absolute_address(module: &Module, global: GlobalId) -> Option<u64> {
        let range = module.globals[global].metadata.get(&MdKind::AbsoluteSymbol)?;
        let start = module.md_u64(range, 0)?;
        (module.md_u64(range, 1)?.checked_sub(start) == Some(1)).then_some(start)
    }

    /// Whether a launch can add LDS, through an external array or a pointer argument.
    pub fn has_dynamic_lds(&self) -> bool {
        self.has_pointer_arguments || !self.dynamic_variables.is_empty()
    }
}

/// Whether a static LDS variable has its address already.
fn is_lowered(module: &Module) -> bool {
    module.globals.iter().any(|(id, global)| {
        is_lds(module, global)
            && LdsLayout::absolute_address(module, id).is_some()
            && module.alloc_size(global.ty) > 0
    })
}

/// Whether `global` lies in LDS. A named barrier has the address space, but takes no bytes.
fn is_lds(module: &Module, global: &Global) -> bool {
    let mut members = std::iter::successors(Some(global.ty), |&ty| module.types.member(ty, 0));
    global.space == AddrSpace::LOCAL
        && !members.any(|ty| matches!(module.types[ty], Type::Target(..)))
}

/// Whether lowering moves this static variable into a block.
fn is_packable(module: &Module, global: GlobalId) -> bool {
    let global = &module.globals[global];
    let is_undefined = |id| matches!(module.constants[id], Constant::Undef | Constant::Poison);
    !global.constant
        && module.alloc_size(global.ty) > 0
        && global.initializer.is_none_or(is_undefined)
}
