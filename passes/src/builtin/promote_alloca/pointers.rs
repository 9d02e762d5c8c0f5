//! Following the address of an alloca to everything that uses it.

use amdsim_ir::analysis::Uses;
use amdsim_ir::{AddrSpace, CastOp, Constant, Function, InstId, Module, Op, Type, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::builtin::support::Reason;
use crate::builtin::support::intrinsics::{self, MemoryCall};

/// An alloca whose address does not escape and is never mixed with another.
pub(super) struct Alloca {
    pub(super) inst: InstId,
    /// The type of one element.
    pub(super) allocated: TypeId,
    pub(super) size: u64,
    pub(super) align: u64,
    /// The alloca itself, then every pointer made from it.
    pub(super) pointers: Vec<InstId>,
    /// The accesses, comparisons and memory intrinsics that use those.
    pub(super) users: Vec<InstId>,
    pub(super) lifetime_markers: Vec<InstId>,
    derived: FxHashSet<InstId>,
}

/// What an instruction does with one of the alloca's pointers.
enum Role {
    Pointer,
    User,
    LifetimeMarker,
}

impl Alloca {
    pub(super) fn follow(
        module: &Module,
        function: &Function,
        uses: &Uses,
        inst: InstId,
    ) -> Result<Self, Reason> {
        let mut alloca = Self::unused(module, function, inst)?;
        let mut next = 0;
        let mut seen = FxHashSet::default();
        while let Some(&pointer) = alloca.pointers.get(next) {
            next += 1;
            // `uses` was computed before any alloca was promoted, so it can list erased
            // instructions.
            for &user in uses.users(pointer).iter().filter(|&&u| function.block_of(u).is_some()) {
                let role = role(module, function, user, pointer.into())?;
                match role {
                    _ if !seen.insert(user) => {}
                    Role::Pointer => alloca.pointers.push(user),
                    Role::User => alloca.users.push(user),
                    Role::LifetimeMarker => alloca.lifetime_markers.push(user),
                }
            }
        }
        alloca.derived = alloca.pointers.iter().copied().collect();
        let is_foreign = |value: Value| !alloca.owns(value) && !is_undefined(module, value);
        for &each in alloca.pointers.iter().chain(&alloca.users) {
            let operands = function[each].op.operands();
            match function[each].op {
                Op::Phi { .. } if operands.iter().copied().any(is_foreign) => {
                    return Err("a phi merges its address with another");
                }
                Op::Select { if_true, if_false, .. }
                    if is_foreign(if_true) || is_foreign(if_false) =>
                {
                    return Err("a select merges its address with another");
                }
                Op::ICmp { lhs, rhs, .. } if !alloca.owns(lhs) || !alloca.owns(rhs) => {
                    return Err("its address is compared with another");
                }
                _ => {}
            }
        }
        Ok(alloca)
    }

    fn unused(module: &Module, function: &Function, inst: InstId) -> Result<Self, Reason> {
        let Op::Alloca { allocated, count, align } = function[inst].op else {
            unreachable!("only allocas are followed")
        };
        if function.block_of(inst) != function.entry() {
            return Err("it is outside the entry block, so it may be made many times");
        }
        if module.types.addr_space(function[inst].ty) != Some(AddrSpace::PRIVATE) {
            return Err("it is not in the private address space");
        }
        let count = count.map_or(Some(1), |count| module.as_u64(count));
        let size = module.alloc_size(allocated).saturating_mul(count.ok_or("its size varies")?);
        if size == 0 {
            return Err("it is empty");
        }
        Ok(Self {
            inst,
            allocated,
            size,
            align: align.unwrap_or_else(|| module.abi_align(allocated)),
            pointers: vec![inst],
            users: Vec::new(),
            lifetime_markers: Vec::new(),
            derived: FxHashSet::default(),
        })
    }

    /// Whether `value` points into this alloca.
    pub(super) fn owns(&self, value: Value) -> bool {
        matches!(value, Value::Inst(inst) if self.derived.contains(&inst))
    }
}

pub(super) fn is_undefined(module: &Module, value: Value) -> bool {
    matches!(value, Value::Const(id) if matches!(module.constants[id], Constant::Undef | Constant::Poison))
}

fn role(
    module: &Module,
    function: &Function,
    user: InstId,
    pointer: Value,
) -> Result<Role, Reason> {
    let op = &function[user].op;
    let stays_private =
        matches!(module.types[function[user].ty], Type::Ptr(AddrSpace::PRIVATE | AddrSpace::FLAT));
    match op {
        Op::Gep { .. }
        | Op::Phi { .. }
        | Op::Select { .. }
        | Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, .. }
            if stays_private =>
        {
            Ok(Role::Pointer)
        }
        Op::Store { value, .. } | Op::AtomicRmw { value, .. } if *value == pointer => {
            Err("its address is stored")
        }
        Op::CmpXchg { expected, new, .. } if [*expected, *new].contains(&pointer) => {
            Err("its address is stored")
        }
        Op::Load { access, .. }
        | Op::Store { access, .. }
        | Op::AtomicRmw { access, .. }
        | Op::CmpXchg { access, .. } => {
            if access.volatile {
                Err("it has a volatile access")
            } else {
                Ok(Role::User)
            }
        }
        Op::ICmp { .. } => Ok(Role::User),
        Op::Call(call) => match (MemoryCall::of(module, op), intrinsics::called(module, op)) {
            (Some(memory), _) if memory.volatile => Err("it has a volatile access"),
            (Some(_), _) if call.bundles.is_empty() => Ok(Role::User),
            (_, Some("lifetime.start" | "lifetime.end")) => Ok(Role::LifetimeMarker),
            _ => Err("its address is passed to a call"),
        },
        _ => Err("its address escapes"),
    }
}
