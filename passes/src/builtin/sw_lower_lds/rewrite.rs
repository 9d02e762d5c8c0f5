//! Rewriting one function so that its LDS pointers are offsets into the block.

use amdsim_ir::{
    AddrSpace, Argument, Attribute, Attributes, BinaryOp, Builder, CastOp, Constant, Flags, FuncId,
    GlobalId, InstId, IntPredicate, Keyword, MdKind, Module, Op, Ordering, Symbol, TypeId, Value,
};
use rustc_hash::FxHashMap;

use super::checks::{Checks, Direction};
use super::layout::BlockLayout;
use super::{CELL_BYTES, lifetime};
use crate::builtin::support::calls::{Callee, call_has, may_access_memory};
use crate::builtin::support::globals::{Mentions, Relocation};
use crate::builtin::support::intrinsics::{Kind, MemoryCall, redeclare_memory_call};
use crate::builtin::support::{holds_lds_pointer, replace_and_erase};

/// The metadata that can limit a fence to LDS.
pub(super) const SYNC_SPACES: &str = "mmra";

/// Whether `op` may be a barrier that orders LDS, but not global memory.
pub(super) fn may_be_barrier(module: &Module, op: &Op) -> bool {
    let Op::Call(call) = op else { return false };
    match Callee::of(module, call) {
        Callee::Intrinsic(name) => Kind::of(name) == Some(Kind::Barrier),
        Callee::Defined(_) => false,
        _ => call_has(module, call, Keyword::Convergent) && may_access_memory(module, call),
    }
}

pub(super) struct Rewriter<'a> {
    pub(super) mentions: &'a Mentions,
    pub(super) layout: &'a BlockLayout,
    pub(super) cell: GlobalId,
    pub(super) checks: Option<Checks>,
}

impl Rewriter<'_> {
    /// Returns the load of the block's address.
    pub(super) fn kernel(&mut self, module: &mut Module, id: FuncId) -> InstId {
        lifetime::hoist_allocas(module, id);
        let mut b = Builder::at_entry(module, id);
        let mut moved = FxHashMap::default();
        for param in (0..b.function().params.len() as u32).map(Value::Param) {
            if holds_lds_pointer(b.module, b.type_of(param)) {
                moved.insert(param, self.in_image(&mut b, param));
            }
        }
        let function = b.function_mut();
        function.replace_uses(|value| moved.get(&value).copied());
        // `replace_uses` also changed the instructions that offset the arguments. They get their
        // original operand back.
        for (param, value) in moved {
            if let Value::Inst(inst) = value
                && let Op::Gep { base, .. } = &mut function[inst].op
            {
                *base = param;
            }
        }
        self.body(module, id).0
    }

    pub(super) fn callee(&mut self, module: &mut Module, id: FuncId) {
        let (block, used) = self.body(module, id);
        let Module { functions, types, .. } = module;
        let function = &mut functions[id];
        if !used {
            function.erase(block);
        }
        for param in &mut function.params {
            weaken(types.addr_space(param.ty), &mut param.attributes);
        }
        weaken(types.addr_space(function.ret), &mut function.ret_attributes);
    }

    /// The offset that stands for an address in real LDS.
    fn in_image(&self, b: &mut Builder<'_>, real: Value) -> Value {
        let image = b.int(32, self.layout.image as i64);
        b.ptr_add(Flags::empty(), real, image)
    }

    /// Returns the load of the block's address, and whether anything needs it.
    fn body(&mut self, module: &mut Module, id: FuncId) -> (InstId, bool) {
        let mut b = Builder::at_entry(module, id);
        let users = Vec::from_iter(b.function().all_insts());
        let local = b.module.types.ptr(AddrSpace::LOCAL);
        let mut addresses = FxHashMap::default();
        for variable in self.mentions.in_function(b.function()) {
            let address = match self.layout.offset(id, variable) {
                Some(offset) => offset_constant(&mut b, local, offset as i64),
                None => {
                    let real = b.address_of(Symbol::Global(variable));
                    self.in_image(&mut b, real)
                }
            };
            addresses.insert(variable, address);
        }
        Relocation { mentions: self.mentions, addresses, expand: true }.apply(&mut b, &users);

        let insts: Vec<_> = b.function().all_insts().collect();
        let mut b = Builder::at_entry(module, id);
        let cell = b.address_of(Symbol::Global(self.cell));
        let pointer = b.module.types.ptr(AddrSpace::GLOBAL);
        let block = b.load(pointer, cell, CELL_BYTES);
        b.named(block, "sw.lds.block");
        let checks = self.checks.as_mut();
        let casts = FxHashMap::default();
        let mut body = Body { b, block, used: false, checks, casts };
        for (position, &inst) in insts.iter().enumerate() {
            body.b.move_before(inst);
            body.drop_claims(inst);
            body.redirect(inst);
            if may_be_barrier(body.b.module, &body.b.function()[inst].op) {
                body.fence(
                    inst,
                    [position.checked_sub(1).map(|at| insts[at]), Some(insts[position + 1])],
                );
            }
        }
        let Body { used, casts, .. } = body;
        let dead: Vec<_> =
            insts.into_iter().filter(|&inst| casts.contains_key(&inst.into())).collect();
        replace_and_erase(module, id, casts, &dead);
        let Value::Inst(block) = block else { unreachable!("a load") };
        (block, used)
    }
}

fn offset_constant(b: &mut Builder<'_>, local: TypeId, offset: i64) -> Value {
    let cast = Op::Cast { op: CastOp::IntToPtr, flags: Flags::empty(), value: b.int(32, offset) };
    b.constant(local, Constant::Expr(Box::new(cast)))
}

/// An offset points to no object, and what is accessed through it is no longer based on the
/// pointer that it came from. So only the claims about a pointer's bits stay.
fn weaken(space: Option<AddrSpace>, attributes: &mut Attributes) {
    if matches!(space, Some(AddrSpace::LOCAL | AddrSpace::FLAT)) {
        attributes.0.retain(|attribute| match attribute {
            Attribute::Keyword(keyword) => {
                matches!(keyword, Keyword::NoUndef | Keyword::InReg | Keyword::NonNull)
            }
            Attribute::Align(_) | Attribute::Typed(..) | Attribute::String(..) => true,
            _ => false,
        });
    }
}

/// One function on its way.
struct Body<'a> {
    b: Builder<'a>,
    block: Value,
    used: bool,
    checks: Option<&'a mut Checks>,
    /// What replaces each cast between LDS and flat pointers.
    casts: FxHashMap<Value, Value>,
}

impl Body<'_> {
    fn space(&self, value: Value) -> Option<AddrSpace> {
        self.b.module.types.addr_space(self.b.type_of(value))
    }

    fn drop_claims(&mut self, id: InstId) {
        let space = self.space(id.into());
        let mut inst = self.b.function()[id].clone();
        inst.metadata.remove(&MdKind::NoAliasAddrSpace);
        inst.metadata.remove(&MdKind::Other(SYNC_SPACES.to_owned()));
        if space == Some(AddrSpace::LOCAL) {
            inst.metadata.remove(&MdKind::Dereferenceable);
            inst.metadata.remove(&MdKind::DereferenceableOrNull);
        }
        match &mut inst.op {
            Op::Gep { flags, .. } if space == Some(AddrSpace::LOCAL) => *flags = Flags::empty(),
            Op::Call(call) => {
                weaken(space, &mut call.ret_attributes);
                for argument in &mut call.args {
                    if let Argument::Value(value, attributes) = argument {
                        weaken(self.space(*value), attributes);
                    }
                }
            }
            _ => {}
        }
        self.b.function_mut()[id] = inst;
    }

    fn redirect(&mut self, id: InstId) {
        let mut op = self.b.function()[id].op.clone();
        let result = self.b.function()[id].ty;
        let memory = MemoryCall::of(self.b.module, &op);
        let mut moved = false;
        match (&mut op, memory) {
            (Op::Load { ptr, .. }, _) => moved = self.typed(ptr, Direction::Load, result),
            (
                Op::Store { ptr, value, .. }
                | Op::AtomicRmw { ptr, value, .. }
                | Op::CmpXchg { ptr, new: value, .. },
                _,
            ) => moved = self.typed(ptr, Direction::Store, self.b.type_of(*value)),
            (Op::Call(call), Some(memory)) => {
                for (argument, direction) in
                    call.args.iter_mut().zip([Direction::Store, Direction::Load])
                {
                    if let Argument::Value(pointer, _) = argument {
                        moved |= self.access(pointer, direction, memory.length);
                    }
                }
            }
            (Op::Cast { op: CastOp::AddrSpaceCast, value, .. }, _) => {
                let cast = match (self.space(*value), self.space(id.into())) {
                    (Some(AddrSpace::LOCAL), Some(AddrSpace::FLAT)) => {
                        self.flat_pointer(*value, result)
                    }
                    (Some(AddrSpace::FLAT), Some(AddrSpace::LOCAL)) => self.offset(*value, result),
                    _ => return,
                };
                self.casts.insert(id.into(), cast);
            }
            _ => {}
        }
        if moved {
            let inst = &mut self.b.function_mut()[id];
            inst.op = op;
            inst.metadata.remove(&MdKind::NoClobber);
            if memory.is_some() {
                redeclare_memory_call(&mut self.b, id);
            }
        }
    }

    fn typed(&mut self, pointer: &mut Value, direction: Direction, ty: TypeId) -> bool {
        let size = self.b.int(64, self.b.module.store_size(ty) as i64);
        self.access(pointer, direction, size)
    }

    /// If `pointer` is an offset, makes it the global pointer that it stands for.
    fn access(&mut self, pointer: &mut Value, direction: Direction, size: Value) -> bool {
        if self.space(*pointer) != Some(AddrSpace::LOCAL) {
            return false;
        }
        (*pointer, _) = self.global_pointer(*pointer);
        if let Some(checks) = &mut self.checks {
            checks.insert(&mut self.b, direction, *pointer, size);
        }
        true
    }

    /// Also gives the offset as a number. It is signed, since a pointer may step below the block.
    fn global_pointer(&mut self, offset: Value) -> (Value, Value) {
        self.used = true;
        let i32 = self.b.module.types.int(32);
        let number = self.b.cast(CastOp::PtrToInt, offset, i32);
        (self.b.ptr_add(Flags::empty(), self.block, number), number)
    }

    /// The null of LDS is -1, and the casts keep it null.
    fn flat_pointer(&mut self, offset: Value, flat: TypeId) -> Value {
        let (global, number) = self.global_pointer(offset);
        let pointer = self.b.space_cast(global, AddrSpace::FLAT);
        let null = self.b.zero(flat);
        let is_null = self.b.icmp_imm(IntPredicate::Eq, number, -1);
        self.b.select(is_null, null, pointer)
    }

    fn offset(&mut self, flat: Value, local: TypeId) -> Value {
        self.used = true;
        let b = &mut self.b;
        let block = self.block;
        let i32 = b.module.types.int(32);
        let zero = b.zero(b.type_of(flat));
        let [address, start] = [flat, block].map(|pointer| b.cast(CastOp::PtrToInt, pointer, i32));
        let number = b.binary(BinaryOp::Sub, address, start);
        let offset = b.cast(CastOp::IntToPtr, number, local);
        let null = offset_constant(b, local, -1);
        let is_null = b.icmp(IntPredicate::Eq, flat, zero);
        b.select(is_null, null, offset)
    }

    /// Makes a barrier order global memory, unless its neighbours in the block are fences.
    fn fence(&mut self, barrier: InstId, neighbours: [Option<InstId>; 2]) {
        let [before, after] =
            neighbours.map(|inst| match inst.map(|inst| &self.b.function()[inst].op) {
                Some(Op::Fence(atomicity)) => Some(atomicity.ordering),
                _ => None,
            });
        if !before.is_some_and(Ordering::releases) {
            self.b.move_before(barrier);
            self.b.fence(Ordering::Release, Some("workgroup"));
        }
        if !after.is_some_and(Ordering::acquires) {
            self.b.move_after(barrier);
            self.b.fence(Ordering::Acquire, Some("workgroup"));
        }
    }
}
