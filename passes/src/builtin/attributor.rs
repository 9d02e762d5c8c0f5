//! `attributor`: denies each function the implicit inputs that neither it nor anything that it can
//! call uses. An attribute that is already there stays.

use amdsim_gcn::{ImplicitInputs, KernargLayout, Target};
use amdsim_ir::analysis::{CallGraph, Uses};
use amdsim_ir::{
    Attribute, Call, CastOp, ConstId, Constant, FuncId, Function, InstId, Keyword, Module, Op,
    TypeId, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::context::definitions;
use super::support::calls::{Callee, is_replaceable, is_shader};
use super::support::offsets::uses_at_constant_offsets;
use super::support::{Reason, count, intrinsics, space_of};
use super::{Context, PassInfo};

pub(super) const INFO: PassInfo = PassInfo {
    name: "attributor",
    llvm_name: Some("amdgpu-attributor"),
    description: "Infers the \"amdgpu-no-*\" attributes over the call graph",
    options: &[],
    in_codegen: "",
    run,
};

/// What the checks that a sanitizer adds later will use.
const SANITIZER_INPUTS: ImplicitInputs = ImplicitInputs::IMPLICITARG_PTR
    .union(ImplicitInputs::HOSTCALL_PTR)
    .union(ImplicitInputs::FLAT_SCRATCH_INIT);

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let functions = definitions(module);
    let mut needs = FxHashMap::default();
    for &id in &functions {
        let own = Scan::new(module, id, cx.target(id)).run().unwrap_or_else(|why| {
            cx.missed(module, id, format!("keeps every input: {why}"));
            ImplicitInputs::all()
        });
        needs.insert(id, own);
    }
    let calls = CallGraph::new(module);
    let mut stack = functions.clone();
    while let Some(callee) = stack.pop() {
        let inherited = needs[&callee];
        for caller in calls.callers(callee) {
            let own = needs.get_mut(caller).expect("a caller has a body");
            if !own.contains(inherited) {
                *own |= inherited;
                stack.push(*caller);
            }
        }
    }
    for id in functions {
        let attributes = &mut module.functions[id].attributes;
        let unused = !needs[&id] - ImplicitInputs::denied_by(attributes);
        for name in unused.attribute_names() {
            attributes.set(Attribute::String(name.to_owned(), String::new()));
        }
        if !unused.is_empty() {
            cx.changed(module, id, format!("denies {}", count(unused.iter().count(), "input")));
        }
    }
}

/// A search of one function's own instructions for the inputs that they use.
struct Scan<'a> {
    module: &'a Module,
    id: FuncId,
    function: &'a Function,
    target: Target,
    uses: Uses,
    seen: FxHashSet<ConstId>,
    needs: ImplicitInputs,
}

impl<'a> Scan<'a> {
    fn new(module: &'a Module, id: FuncId, target: Target) -> Self {
        let function = &module.functions[id];
        let (seen, needs) = Default::default();
        Self { module, id, function, target, uses: Uses::new(function), seen, needs }
    }

    /// Fails if the function may use any input at all.
    fn run(mut self) -> Result<ImplicitInputs, Reason> {
        let function = self.function;
        if is_replaceable(function) {
            return Err("the linker may replace it");
        }
        if is_shader(function) {
            return Err("a shader gets its inputs as arguments");
        }
        if function.attributes.has(Keyword::SanitizeAddress) {
            self.needs |= SANITIZER_INPUTS;
        }
        if function.is_kernel() && self.kernargs().params.iter().any(|param| param.hidden) {
            self.needs |= ImplicitInputs::IMPLICITARG_PTR;
        }
        for inst in function.all_insts() {
            self.casts(&function[inst].op, function[inst].ty);
            if let Op::Call(call) = &function[inst].op {
                self.call(inst, call)?;
            }
        }
        Ok(self.needs)
    }

    fn kernargs(&self) -> KernargLayout {
        KernargLayout::of(self.module, self.id, &self.target)
    }

    fn cast(&mut self, value: Value, to: TypeId) {
        let from = space_of(self.module, self.function, value);
        if let Some((from, to)) = from.zip(self.module.types.addr_space(to)) {
            self.needs |= ImplicitInputs::for_cast(from, to, &self.target);
        }
    }

    /// The address-space casts that `op` is, or holds in its constants.
    fn casts(&mut self, op: &Op, ty: TypeId) {
        if let Op::Cast { op: CastOp::AddrSpaceCast, value, .. } = op {
            self.cast(*value, ty);
        }
        let constants = &self.module.constants;
        let mut stack = op.operands();
        while let Some(operand) = stack.pop() {
            let Value::Const(id) = operand else { continue };
            match &constants[id] {
                Constant::Aggregate(parts) if self.seen.insert(id) => {
                    stack.extend(parts.iter().map(|&part| part.into()));
                }
                Constant::Expr(op) if self.seen.insert(id) => {
                    if let Op::Cast { op: CastOp::AddrSpaceCast, value, .. } = **op {
                        self.cast(value, constants.type_of(id));
                    }
                    stack.extend(op.operands());
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, inst: InstId, call: &Call) -> Result<(), Reason> {
        let name = match Callee::of(self.module, call) {
            Callee::Intrinsic(name) => name,
            Callee::Defined(_) | Callee::Assembly => return Ok(()),
            Callee::External => return Err("it calls a function of another module"),
            Callee::Indirect => return Err("it calls through a pointer"),
        };
        self.needs |= ImplicitInputs::for_intrinsic(name, &self.target);
        match (name, &intrinsics::arguments(call)[..]) {
            ("amdgcn.addrspacecast.nonnull", &[from]) => self.cast(from, self.function[inst].ty),
            ("amdgcn.implicitarg.ptr", _) => self.hidden_reads(inst, 0),
            ("amdgcn.kernarg.segment.ptr", _) if self.function.is_kernel() => {
                self.kernarg_reads(inst, call);
            }
            _ if name.starts_with("amdgcn.cs.chain") || name.starts_with("amdgcn.call.") => {
                return Err("it calls through an intrinsic");
            }
            _ => {}
        }
        Ok(())
    }

    /// The bytes that are loaded through `pointer`. Any other use may read all that there are.
    fn reads(&self, pointer: InstId) -> Vec<std::ops::Range<u64>> {
        let Self { module, function, uses, .. } = self;
        let bytes = |(user, _, offset): (InstId, Value, i64)| match u64::try_from(offset) {
            Ok(start) if matches!(function[user].op, Op::Load { .. }) => {
                start..start.saturating_add(module.store_size(function[user].ty))
            }
            _ => 0..u64::MAX,
        };
        uses_at_constant_offsets(module, function, uses, pointer.into())
            .into_iter()
            .map(bytes)
            .collect()
    }

    /// `pointer` lies `distance` bytes ahead of the hidden arguments.
    fn hidden_reads(&mut self, pointer: InstId, distance: u64) {
        for read in self.reads(pointer) {
            let bytes = read.start.saturating_sub(distance)..read.end.saturating_sub(distance);
            self.needs |= ImplicitInputs::for_hidden_bytes(bytes, &self.target);
        }
    }

    /// Denying the implicit-argument pointer cuts the hidden arguments off the kernarg segment.
    fn kernarg_reads(&mut self, pointer: InstId, call: &Call) {
        let layout = self.kernargs();
        let claimed = call.ret_attributes.0.iter().filter_map(|attribute| match attribute {
            Attribute::Dereferenceable(bytes) | Attribute::DereferenceableOrNull(bytes) => {
                Some(*bytes)
            }
            _ => None,
        });
        let end = self.reads(pointer).into_iter().map(|read| read.end).chain(claimed).max();
        let explicit_end = layout.explicit_offset.saturating_add(layout.explicit_size);
        if end.is_some_and(|end| end.div_ceil(4) > explicit_end.div_ceil(4)) {
            self.needs |= ImplicitInputs::IMPLICITARG_PTR;
            self.hidden_reads(pointer, layout.implicit_offset);
        }
    }
}
