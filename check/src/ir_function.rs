//! A function in LLVM IR, ready to run, and what its code says.

use std::collections::BTreeSet;

use amdsim_gcn::ProcessorSource;
use amdsim_ir::analysis::Reach;
use amdsim_ir::{
    AddrSpace, Atomicity, Constant, FuncId, Function, Global, Inst, InstId, Linkage, MdKind,
    Module, Op, Ordering, Type, Value,
};
use amdsim_sim::{Effects, Program, Site};

use crate::Reason;

/// How many casts and offsets a pointer is followed back through.
const MAX_STEPS: usize = 16;

/// A function of one module, lowered with its entry point.
pub(crate) struct IrFunction<'m> {
    pub(crate) program: Program<'m>,
    /// The function that gets the verdict.
    pub(crate) function: FuncId,
    /// What it reaches.
    pub(crate) reach: &'m Reach,
}

impl IrFunction<'_> {
    pub(crate) fn module(&self) -> &Module {
        self.program.module()
    }

    /// The name of the function.
    pub(crate) fn name(&self) -> &str {
        self.module().functions[self.function].name()
    }

    /// The kernel that a launch starts.
    pub(crate) fn kernel(&self) -> &Function {
        &self.module().functions[self.program.kernel()]
    }

    /// Whether the function is called from a synthetic kernel.
    pub(crate) fn is_wrapped(&self) -> bool {
        self.function != self.program.kernel()
    }

    pub(crate) fn inst(&self, site: Site) -> &Inst {
        &self.module().functions[site.function][site.inst]
    }

    /// The functions that the function reaches, declarations included.
    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.reach.functions.iter().map(|&id| &self.module().functions[id])
    }

    /// Whether it reaches a modelled function with any of these `effects`.
    pub(crate) fn does(&self, effects: Effects) -> bool {
        self.functions().any(|function| does(function, effects))
    }

    /// Their instructions.
    pub(crate) fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.functions().flat_map(|function| function.all_insts().map(|inst| &function[inst]))
    }

    /// The function that an instruction calls by name.
    pub(crate) fn callee(&self, inst: &Inst) -> Option<&Function> {
        let Op::Call(call) = &inst.op else { return None };
        self.module().callee(call).map(|id| &self.module().functions[id])
    }

    /// The value that an instruction loads, stores or exchanges.
    pub(crate) fn accessed_value(&self, site: Site) -> Option<Value> {
        match self.inst(site).op {
            Op::Load { .. } => Some(site.inst.into()),
            Op::Store { value, .. } | Op::AtomicRmw { value, .. } => Some(value),
            Op::CmpXchg { new, .. } => Some(new),
            _ => None,
        }
    }

    /// The size of the scalars that an instruction loads, stores or exchanges.
    pub(crate) fn stored_bytes(&self, site: Site) -> Option<usize> {
        let module = self.module();
        let ty = module.type_of(&module.functions[site.function], self.accessed_value(site)?);
        Some(module.alloc_size(module.types.scalar(ty)).max(1) as usize)
    }

    /// The names of the `available_externally` functions and variables that it reaches.
    pub(crate) fn borrowed(&self) -> impl Iterator<Item = &str> {
        let globals = self.reach.globals.iter().map(|&id| &self.module().globals[id].symbol);
        let symbols = self.functions().map(|function| &function.symbol).chain(globals);
        let borrowed = symbols.filter(|symbol| symbol.linkage == Linkage::AvailableExternally);
        borrowed.map(|symbol| symbol.name.as_str())
    }

    /// Whether it has only a declaration of this name.
    pub(crate) fn declares(&self, name: &str) -> bool {
        let module = self.module();
        let is_declared =
            |id| self.reach.functions.contains(&id) && module.functions[id].is_declaration();
        module.function_named(name).is_some_and(is_declared)
            || self.global(name).is_some_and(|global| global.initializer.is_none())
    }

    pub(crate) fn global(&self, name: &str) -> Option<&Global> {
        Some(&self.module().globals[self.module().global_named(name)?])
    }

    /// `pointer` of `function`, without its casts and offsets.
    fn base_of(&self, function: &Function, pointer: Value) -> Option<&Constant> {
        let module = self.module();
        let bases = std::iter::successors(Some(pointer), |&value| {
            let op = match value {
                Value::Inst(inst) => &function[inst].op,
                Value::Const(id) if let Constant::Expr(op) = &module.constants[id] => op,
                _ => return None,
            };
            match *op {
                Op::Gep { base, .. } | Op::Cast { value: base, .. } => Some(base),
                _ => None,
            }
        });
        match bases.take(MAX_STEPS).last()? {
            Value::Const(id) => Some(&module.constants[id]),
            _ => None,
        }
    }

    /// Whether an instruction of `function` may use a literal address as a sink or a source.
    pub(crate) fn accesses_sink(&self, function: &Function, inst: InstId, lenient: bool) -> bool {
        let (pointers, is_volatile) = match &function[inst].op {
            Op::Load { ptr, access }
            | Op::Store { ptr, access, .. }
            | Op::AtomicRmw { ptr, access, .. } => (vec![*ptr], access.volatile),
            Op::CmpXchg { ptr, .. } => (vec![*ptr], true),
            op @ Op::Call(_)
                if self
                    .callee(&function[inst])
                    .is_some_and(|callee| does(callee, Effects::READS | Effects::WRITES)) =>
            {
                (op.operands().to_vec(), false)
            }
            _ => return false,
        };
        let is_literal = |pointer: Value| {
            self.module().types.addr_space(self.module().type_of(function, pointer)).is_some()
                && matches!(
                    self.base_of(function, pointer),
                    Some(Constant::Undef | Constant::Poison | Constant::Zero)
                )
        };
        (is_volatile || lenient) && pointers.into_iter().any(is_literal)
    }

    /// Whether an instruction of `function` computes with floats, or gives one.
    pub(crate) fn uses_floats(&self, function: &Function, inst: InstId) -> bool {
        let module = self.module();
        let op = &function[inst].op;
        let is_float = |value| {
            matches!(
                module.types[module.types.scalar(module.type_of(function, value))],
                Type::Float(_)
            )
        };
        !matches!(op, Op::Load { .. } | Op::Store { .. } | Op::Ret(_))
            && op.operands().into_iter().chain([inst.into()]).any(is_float)
    }

    /// The text of each piece of inline assembly that the function reaches.
    pub(crate) fn inline_assembly(&self) -> impl Iterator<Item = &[u8]> {
        self.insts().filter_map(|inst| match &inst.op {
            Op::Call(call)
                if let Value::Const(id) = call.callee
                    && let Constant::Asm(asm) = &self.module().constants[id] =>
            {
                Some(&*asm.text)
            }
            _ => None,
        })
    }

    /// Why it must not pass, if it is plainly for another processor than the default that it runs on.
    pub(crate) fn wrong_guess(&self) -> Option<Reason> {
        let lack = self.program.missing_feature()?;
        let is_guessed = self.program.target().source == ProcessorSource::Default;
        is_guessed.then(|| Reason::GuessedProcessor(lack.to_owned()))
    }

    /// Whether each barrier comes right after a fence that releases all memory to its work-group.
    pub(crate) fn releases_at_barriers(&self) -> bool {
        let releases = |inst: &Inst| match &inst.op {
            Op::Fence(Atomicity { ordering, scope }) => {
                matches!(ordering, Ordering::Release | Ordering::AcqRel | Ordering::SeqCst)
                    && matches!(scope.as_deref(), None | Some("workgroup" | "agent"))
                    && inst.metadata.get(&MdKind::Other("mmra".to_owned())).is_none()
            }
            _ => false,
        };
        let is_barrier = |inst| {
            let name = self.callee(inst).and_then(Function::intrinsic);
            name.is_some_and(|name| {
                name.starts_with("amdgcn.s.barrier") && name != "amdgcn.s.barrier.wait"
            })
        };
        let mut last = None;
        self.inline_assembly().all(|text| !String::from_utf8_lossy(text).contains("barrier"))
            && self
                .insts()
                .all(|inst| last.replace(inst).is_some_and(releases) || !is_barrier(inst))
    }

    /// The names of the variables that the function plainly reads, as a later launch would.
    pub(crate) fn names_read(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        for function in self.functions() {
            for inst in function.all_insts() {
                if let Op::Load { ptr, .. } | Op::AtomicRmw { ptr, .. } | Op::CmpXchg { ptr, .. } =
                    function[inst].op
                    && let Some(&Constant::Symbol(symbol)) = self.base_of(function, ptr)
                {
                    names.insert(self.module().symbol(symbol).name.as_str());
                }
            }
        }
        names
    }

    /// The LDS variables that the function reaches.
    pub(crate) fn lds_names(&self) -> BTreeSet<&str> {
        let globals = self.reach.globals.iter().map(|&id| &self.module().globals[id]);
        globals
            .filter(|global| global.space == AddrSpace::LOCAL)
            .map(|global| global.symbol.name.as_str())
            .collect()
    }

    /// Whether the module has a variable of this name that the host can read and write.
    pub(crate) fn shares(&self, name: &str) -> bool {
        self.global(name).is_some_and(|global| {
            let linkage = global.symbol.linkage;
            let is_visible = !linkage.is_local() && linkage != Linkage::Appending;
            global.externally_initialized
                || is_visible && (!global.constant || global.initializer.is_none())
        })
    }
}

/// Whether `function` is a modelled declaration with any of these `effects`.
pub(crate) fn does(function: &Function, effects: Effects) -> bool {
    amdsim_sim::effects_of(function).is_some_and(|declared| declared.intersects(effects))
}
