//! Promotion to LDS: an array with one slice for each work-item of the largest group.

use amdsim_gcn::{ImplicitInputs, LaunchBounds, LdsLayout, ModuleCache, Os, Target, occupancy};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{
    AddrSpace, Attribute, BinaryOp, Builder, CastOp, Flags, FuncId, InstId, IntPredicate, MdKind,
    Module, Op, Symbol, Type, TypeAttribute, Value,
};
use rustc_hash::FxHashMap;

use super::pointers::{Alloca, is_undefined};
use crate::builtin::support::globals::{self, Names};
use crate::builtin::support::intrinsics::redeclare_memory_call;
use crate::builtin::support::layout_uses::{LayoutUse, layout_uses};
use crate::builtin::support::{Reason, claims, holds_lds_pointer, replace_and_erase};

/// Lowering raises a variable's alignment up to this, so the budget allows for it.
const WIDEST_ACCESS: u64 = 16;

/// Where the dispatch packet holds the group's size in x and y.
const PACKET_GROUP_SIZE: [i64; 2] = [4, 6];

/// What the kernels of a module have in common.
pub(super) struct Shared {
    pub(super) calls: CallGraph,
    pub(super) cache: ModuleCache,
    pub(super) names: Names,
    /// Whether LDS variables have addresses already. llc then requires one of every variable.
    pub(super) lowered: bool,
}

/// The LDS of one kernel, as it grows.
pub(super) struct Frame {
    kernel: FuncId,
    inputs: ImplicitInputs,
    slices: u64,
    used: u64,
    limit: u64,
    /// The work-item's number within its group, once it has been computed.
    linear_id: Option<InstId>,
    replacements: FxHashMap<Value, Value>,
    dead: Vec<InstId>,
}

impl Frame {
    pub(super) fn new(
        module: &mut Module,
        kernel: FuncId,
        target: Target,
        shared: &Shared,
    ) -> Result<Self, Reason> {
        if !module.functions[kernel].is_kernel() || !shared.calls.callers(kernel).is_empty() {
            return Err("only a kernel, which runs once per work-item, can own a slice");
        }
        let layout = LdsLayout::with_cache(module, kernel, &shared.calls, &shared.cache);
        if layout.has_dynamic_lds() || takes_lds_pointers(module, kernel) {
            return Err("the kernel can reach dynamic LDS, which may take all that is left");
        }
        let reach = shared.calls.reach(kernel).functions;
        // In a lowered module the variables have fixed addresses, so adding one changes only the
        // static size.
        let mut uses = reach.into_iter().flat_map(|id| layout_uses(module, id));
        if let Some(found) = uses.find(|&found| !shared.lowered || found == LayoutUse::StaticSize) {
            return Err(found.reason());
        }
        drop(uses);
        let ids = ImplicitInputs::WORKITEM_ID_X
            | ImplicitInputs::WORKITEM_ID_Y
            | ImplicitInputs::WORKITEM_ID_Z;
        let inputs = match target.os {
            Os::Hsa | Os::Mesa => ids | ImplicitInputs::DISPATCH_PTR,
            Os::Unknown => ids,
            _ => return Err("this runtime does not tell a kernel the size of its group"),
        };
        if !claims::has_room_for(module, kernel, &target, inputs) {
            return Err("the dispatch pointer would crowd out a preloaded argument");
        }
        let bounds = LaunchBounds::of(module, kernel, &target);
        let (_, waves) = occupancy::waves_per_eu(&target, &bounds, layout.static_size);
        let budget = occupancy::lds_budget(&target, &bounds, waves).unwrap_or(0);
        Ok(Self {
            kernel,
            inputs,
            slices: bounds.largest_workgroup().max(1).into(),
            used: layout.static_size,
            limit: budget.min(stated_limit(module, kernel).unwrap_or(u64::MAX)),
            linear_id: None,
            replacements: FxHashMap::default(),
            dead: Vec::new(),
        })
    }

    /// Moves an alloca to LDS, and returns the bytes that it takes there.
    pub(super) fn take(
        &mut self,
        module: &mut Module,
        shared: &mut Shared,
        alloca: &Alloca,
    ) -> Result<u64, Reason> {
        if orders_stray_pointers(module, self.kernel, alloca) {
            return Err("it orders pointers that may lie outside it, and LDS starts at address 0");
        }
        // Every slice is as aligned as the alloca was.
        let slot = alloca.align.max(WIDEST_ACCESS);
        let place = alloca.size.checked_next_multiple_of(alloca.align).and_then(|stride| {
            let start = self.used.checked_next_multiple_of(slot)?;
            let size = stride.checked_mul(self.slices)?;
            Some((stride, start, start.checked_add(size.checked_next_multiple_of(slot)?)?))
        });
        let (stride, start, end) = place
            .filter(|&(.., end)| end <= self.limit)
            .ok_or("its slices do not fit in the LDS that the occupancy target leaves")?;
        self.used = end;

        let function = &module.functions[self.kernel];
        let own_name = function[alloca.inst].name.as_deref().unwrap_or("alloca").to_owned();
        let name = shared.names.fresh(&format!("{}.{own_name}", function.name()));
        let slice = if module.alloc_size(alloca.allocated) == stride {
            alloca.allocated
        } else {
            globals::bytes_type(module, stride)
        };
        let array = module.types.intern(Type::Array(slice, self.slices));
        let global = globals::add_lds(module, name, array, alloca.align);
        if shared.lowered {
            globals::fix_address(module, global, start);
        }

        let id = self.linear_id(module);
        let mut b = Builder::before(module, self.kernel, id);
        b.move_after(id);
        let base = b.address_of(Symbol::Global(global));
        let zero = b.int(32, 0);
        let own = b.gep(Flags::INBOUNDS, array, base, &[zero, id.into()]);
        retarget(&mut b, alloca, own);
        self.replacements.insert(alloca.inst.into(), own);
        self.dead.push(alloca.inst);
        Ok(stride * self.slices)
    }

    /// `x + size_x * (y + size_y * z)`. The sizes are those of a full group, so this is unique and
    /// in range in a partial group too.
    fn linear_id(&mut self, module: &mut Module) -> InstId {
        if let Some(id) = self.linear_id {
            return id;
        }
        let mut b = Builder::at_entry(module, self.kernel);
        let i32 = b.module.types.int(32);
        let [size_x, size_y] = if self.inputs.contains(ImplicitInputs::DISPATCH_PTR) {
            let i16 = b.module.types.int(16);
            let pointer = b.module.types.ptr(AddrSpace::CONSTANT);
            let packet = b.intrinsic("amdgcn.dispatch.ptr", &[], pointer, &[]);
            let invariant = b.module.md_ints(32, &[]);
            PACKET_GROUP_SIZE.map(|offset| {
                let offset = b.int(64, offset);
                let field = b.ptr_add(Flags::INBOUNDS, packet, offset);
                let size = b.load(i16, field, 2);
                b.attach(size, MdKind::InvariantLoad, invariant);
                b.cast(CastOp::ZExt, size, i32)
            })
        } else {
            ["x", "y"]
                .map(|axis| b.intrinsic(&format!("r600.read.local.size.{axis}"), &[], i32, &[]))
        };
        let [x, y, z] = ["x", "y", "z"]
            .map(|axis| b.intrinsic(&format!("amdgcn.workitem.id.{axis}"), &[], i32, &[]));
        let id = [(size_y, y), (size_x, x)].into_iter().fold(z, |outer, (size, inner)| {
            let scaled = b.binary_with(BinaryOp::Mul, Flags::NUW | Flags::NSW, outer, size);
            b.binary_with(BinaryOp::Add, Flags::NUW | Flags::NSW, scaled, inner)
        });
        let Value::Inst(id) = b.named(id, "linear.id") else { unreachable!("a sum") };
        *self.linear_id.insert(id)
    }

    /// Removes the moved allocas, and the attributes that the new code makes false.
    pub(super) fn finish(self, module: &mut Module, shared: &Shared) {
        if self.dead.is_empty() {
            return;
        }
        replace_and_erase(module, self.kernel, self.replacements, &self.dead);
        claims::allow_inputs(module, &shared.calls, &[self.kernel], self.inputs);
        claims::allow_any_effect(module, &shared.calls, &[self.kernel]);
        if shared.lowered {
            let size = match stated_limit(module, self.kernel) {
                Some(limit) => format!("{},{limit}", self.used),
                None => self.used.to_string(),
            };
            let size = Attribute::String("amdgpu-lds-size".to_owned(), size);
            module.functions[self.kernel].attributes.set(size);
        }
    }
}

/// The most LDS that `"amdgpu-lds-size"` allows.
fn stated_limit(module: &Module, kernel: FuncId) -> Option<u64> {
    let sizes = module.functions[kernel].attributes.string("amdgpu-lds-size")?;
    sizes.split_once(',')?.1.trim().parse().ok()
}

/// Whether an LDS pointer arrives in any argument, also inside a structure.
fn takes_lds_pointers(module: &Module, kernel: FuncId) -> bool {
    module.functions[kernel].params.iter().any(|param| {
        holds_lds_pointer(module, param.attributes.typed(TypeAttribute::ByRef).unwrap_or(param.ty))
    })
}

/// A pointer just below the first slice would wrap around, and compare as the greater.
fn orders_stray_pointers(module: &Module, kernel: FuncId, alloca: &Alloca) -> bool {
    let function = &module.functions[kernel];
    let orders = |&inst: &InstId| {
        matches!(function[inst].op, Op::ICmp { predicate, .. }
            if !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne))
    };
    let may_stray = |&inst: &InstId| matches!(function[inst].op, Op::Gep { flags, .. } if !flags.contains(Flags::INBOUNDS));
    alloca.users.iter().any(orders) && alloca.pointers.iter().any(may_stray)
}

/// Makes everything that used the alloca use `slice`, and drops the claims that held only of
/// private memory.
fn retarget(b: &mut Builder<'_>, alloca: &Alloca, slice: Value) {
    let private = b.module.types.ptr(AddrSpace::PRIVATE);
    let local = b.type_of(slice);
    let poison = b.poison(local);
    // LDS is live for the whole kernel, and these markers take only allocas.
    alloca.lifetime_markers.iter().for_each(|&marker| b.function_mut().erase(marker));
    for &id in alloca.pointers[1..].iter().chain(&alloca.users) {
        let mut inst = b.function()[id].clone();
        let retyped = alloca.owns(id.into()) && inst.ty == private;
        inst.op.for_each_operand_mut(|operand| {
            if *operand == alloca.inst.into() {
                *operand = slice;
            } else if retyped && b.type_of(*operand) == private && is_undefined(b.module, *operand)
            {
                *operand = poison;
            }
        });
        if retyped {
            inst.ty = local;
        }
        match &mut inst.op {
            // Without `inbounds`, a no-wrap flag depends on the address of the object, which has
            // moved.
            Op::Gep { flags, .. } if !flags.contains(Flags::INBOUNDS) => *flags = Flags::empty(),
            Op::ICmp { flags, .. } => *flags = Flags::empty(),
            _ => {}
        }
        // Each lane now has its own address.
        inst.metadata.remove(&MdKind::Uniform);
        inst.metadata.remove(&MdKind::NoAliasAddrSpace);
        b.function_mut()[id] = inst;
    }
    for &user in &alloca.users {
        if matches!(b.function()[user].op, Op::Call(_)) {
            redeclare_memory_call(b, user);
        }
    }
}
