//! Loads, stores and atomics: what each claims, from its flags, metadata and pointer.

use amdsim_ir::{
    self as ir, AddrSpace, CastOp, Constant, Flags, InstId, MdKind, MdOperand, Op, TypeId, Value,
};

use super::claims::{Claims, claim, claim_spaces, claim_uniform};
use super::function::Body;
use super::sync::scope_of;
use super::terms::capture_of;
use super::types::layout_of;
use crate::concession::Concession;
use crate::emit::{Address, Lowered, Regs, Unsupported};
use crate::machine::contract::Conduct;

use crate::machine::memory::{Access, Direction, Extent, SyncScope, is_constant};
use crate::machine::wave::first;
use crate::outcome::{Fault, FaultKind};

/// The longest chain of casts and offsets that is followed.
const MAX_DEPTH: usize = 64;

impl Body<'_, '_> {
    pub(super) fn load(&mut self, inst: InstId, ptr: Value, how: &ir::Access) -> Lowered {
        let module = self.module;
        let inst_data = &self.function[inst];
        let claims = Claims::of_metadata(module, &inst_data.metadata);
        let (address, mut access) = self.stated(inst, ptr, inst_data.ty, how, Direction::Read)?;
        let pointer_has =
            |kind| matches!(ptr, Value::Inst(def) if self.function[def].metadata.has(kind));
        access.noclobber =
            inst_data.metadata.has(&MdKind::NoClobber) || pointer_has(&MdKind::NoClobber);
        if access.ordering.is_none() && self.cas_loop_loads.contains(&inst) {
            access.ordering = Some(ir::Ordering::Unordered);
            access.noclobber = false;
            access.concession = Some(Concession::FirstGuess);
        }
        access.range = claims.first_range();
        if pointer_has(&MdKind::Uniform) {
            claim_uniform(self.e, &address.regs);
        }
        let regs = self.e.load(&address, &layout_of(module, inst_data.ty)?, access)?;
        let mut regs = claim(self.e, regs, &claims, "the loaded value");
        // Promoting the alloca gives its phis the function's `nsz`.
        if self.e.floats.flags.contains(Flags::NSZ) && self.is_local(ptr) {
            regs = regs.into_iter().map(|reg| self.e.pass_float(reg, Flags::NSZ)).collect();
        }
        Ok(regs)
    }

    pub(super) fn store(
        &mut self,
        inst: InstId,
        ptr: Value,
        value: Value,
        how: &ir::Access,
    ) -> Lowered {
        let ty = self.module.type_of(self.function, value);
        let mut regs = self.value(value)?;
        if let Some(node) = self.function[inst].metadata.get(&MdKind::Other("captures".to_owned()))
            && let [pointer] = &mut regs[..]
        {
            let components =
                self.module.metadata[node].operands.iter().filter_map(|operand| match operand {
                    MdOperand::String(name) => str::from_utf8(name).ok(),
                    _ => None,
                });
            *pointer = self.e.restrict(*pointer, capture_of(components).bans());
        }
        let (address, access) = self.stated(inst, ptr, ty, how, Direction::Write)?;
        self.e.store(&address, &layout_of(self.module, ty)?, &regs, access).map(|()| Regs::new())
    }

    /// The address and access of an `atomicrmw` or `cmpxchg` of `value`.
    pub(super) fn update(
        &mut self,
        inst: InstId,
        ptr: Value,
        value: Value,
        how: &ir::Access,
    ) -> Lowered<(Address, Access)> {
        let ty = self.module.type_of(self.function, value);
        let (address, access) = self.stated(inst, ptr, ty, how, Direction::Write)?;
        let align = how.align.unwrap_or(access.size.next_power_of_two());
        Ok((address, Access { reads: true, align, ..access }))
    }

    fn stated(
        &mut self,
        inst: InstId,
        ptr: Value,
        ty: TypeId,
        how: &ir::Access,
        direction: Direction,
    ) -> Lowered<(Address, Access)> {
        let module = self.module;
        let address = self.address_with_shortcut(inst, ptr)?;
        let access = Access {
            size: module.store_size(ty),
            align: how.align.unwrap_or_else(|| module.abi_align(ty)),
            ordering: how.atomic.as_ref().map(|atomic| atomic.ordering),
            scope: how.atomic.as_ref().map_or(Ok(SyncScope::default()), scope_of)?,
            volatile: how.volatile,
            ..self.access(inst, Some(ptr), direction)
        };
        if direction == Direction::Write {
            self.warn_of_kernel_store(address.space);
        }
        let is_ordered =
            access.ordering.is_some_and(|ordering| ordering.acquires() || ordering.releases());
        if is_ordered && access.scope.extent != Extent::Item && !self.is_local(ptr) {
            self.e.check_conduct(Conduct::SYNCHRONISES, "an atomic that orders accesses");
        }
        if let (Some(ranges), AddrSpace::FLAT) =
            (self.function[inst].metadata.get(&MdKind::NoAliasAddrSpace), address.space)
        {
            let bound = |at| module.md_u64(ranges, at).unwrap_or(0);
            let pairs = (0..module.metadata[ranges].operands.len()).step_by(2);
            claim_spaces(
                self.e,
                address.regs[0],
                direction,
                pairs.map(|at| bound(at)..bound(at + 1)).collect(),
            );
        }
        Ok((address, access))
    }

    pub(super) fn address(&mut self, ptr: Value) -> Lowered<Address> {
        let module = self.module;
        let space = module.types.addr_space(module.type_of(self.function, ptr));
        let space = space.ok_or_else(|| Unsupported::new("an address that is no pointer"))?;
        Ok(Address { regs: self.value(ptr)?, space, is_sink: self.is_sink(ptr), shortcut: None })
    }

    /// An access of no bytes by `inst`, through `ptr` if it has one, with what it claims about others.
    pub(super) fn access(
        &mut self,
        inst: InstId,
        ptr: Option<Value>,
        direction: Direction,
    ) -> Access {
        let writes = direction == Direction::Write;
        let metadata = &self.function[inst].metadata;
        let space = ptr.map_or(AddrSpace::GLOBAL, |ptr| self.space_of(ptr));
        let mut class = self.alias_class(inst, metadata.get(&MdKind::Tbaa));
        class.invariant = !writes && (class.invariant || is_constant(space));
        // A front end counts its own variables in, which are gone before a pass reads the promise.
        if !class.parallel_loops.is_empty() && ptr.is_some_and(|ptr| self.is_variable(ptr)) {
            class.parallel_loops.clear();
        }
        let is_in_group = metadata.has(&MdKind::InvariantGroup);
        if is_in_group {
            self.e.trust("!invariant.group".to_owned());
        }
        let comes_from_constant =
            ptr.is_some_and(|ptr| self.origins(ptr).any(|each| is_constant(self.space_of(each))));
        Access {
            reads: !writes,
            writes,
            is_unspecified: is_in_group && !writes,
            is_ignored: self.uses.users(inst).is_empty(),
            is_constant: class.invariant || comes_from_constant,
            class: self.e.alias_class(class),
            ..Access::load(self.e.site, space, 0, 1)
        }
    }

    fn space_of(&self, ptr: Value) -> AddrSpace {
        self.module.types.addr_space(self.module.type_of(self.function, ptr)).unwrap_or_default()
    }

    /// `ptr`, and each pointer that it is cast or moved from.
    pub(super) fn origins(&self, ptr: Value) -> impl Iterator<Item = Value> {
        let source = |&ptr: &Value| match *self.op_of(ptr)? {
            Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. }
            | Op::Gep { base: value, .. } => Some(value),
            _ => None,
        };
        std::iter::successors(Some(ptr), source).take(MAX_DEPTH)
    }

    /// Whether `ptr` plainly leads into an alloca of this function.
    fn is_local(&self, ptr: Value) -> bool {
        self.origins(ptr).any(|each| matches!(self.op_of(each), Some(Op::Alloca { .. })))
    }

    /// Whether it leads to a fixed place there.
    fn is_variable(&self, ptr: Value) -> bool {
        let is_fixed = |each| match self.op_of(each) {
            Some(gep @ Op::Gep { .. }) => {
                gep.operands()[1..].iter().all(|index| matches!(index, Value::Const(_)))
            }
            _ => true,
        };
        self.is_local(ptr) && self.origins(ptr).all(is_fixed)
    }

    /// Nothing calls a kernel, so nothing relies on its `memory(...)`, and a false one is a warning.
    fn warn_of_kernel_store(&mut self, space: AddrSpace) {
        let is_visible = matches!(space, AddrSpace::GLOBAL | AddrSpace::LOCAL);
        if self.is_entry && is_visible && !self.function.attributes.memory().overall().writes {
            self.e.emit_plain(&[], &[], |m, instr| {
                let kind = FaultKind::FalseMemoryEffect;
                let actor = m.actor(instr.site, first(m.wave.exec));
                let detail = Concession::KernelMemory.phrase().to_owned();
                m.record.warn(Fault { kind, detail, actor, related: None });
                Ok(())
            });
        }
    }

    /// The operation that makes a value, be it an instruction or a constant expression.
    pub(super) fn op_of(&self, value: Value) -> Option<&Op> {
        match value {
            Value::Inst(inst) => Some(&self.function[inst].op),
            Value::Const(id) => match &self.module.constants[id] {
                Constant::Expr(op) => Some(op),
                _ => None,
            },
            Value::Param(_) => None,
        }
    }

    pub(super) fn is_literal_undef(&self, value: Value) -> bool {
        matches!(value, Value::Const(id) if matches!(self.module.constants[id], Constant::Undef | Constant::Poison))
    }

    /// Whether a pointer is, or folds to, a literal `undef`, `poison` or `null`.
    fn is_sink(&self, mut ptr: Value) -> bool {
        let mut has_moved = false;
        for _ in 0..MAX_DEPTH {
            match self.op_of(ptr) {
                Some(&Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. }) => {
                    ptr = value
                }
                Some(&Op::Gep { base, .. }) => {
                    ptr = base;
                    has_moved = true;
                }
                _ => break,
            }
        }
        let is_null =
            matches!(ptr, Value::Const(id) if self.module.constants[id] == Constant::Zero);
        self.is_literal_undef(ptr) || is_null && !has_moved
    }
}
