//! Loads, stores and atomics: what each claims, from its flags, metadata and pointer.

use amdsim_ir::{
    AddrSpace, CastOp, Constant, InstId, Keyword, MdId, MdKind, MdOperand, Module, Op, TypeId,
    Value, {self as ir},
};

use super::based_on::is_dead_on_return;
use super::claims::{Claims, claim, claim_spaces, claim_uniform};
use super::function::Body;
use super::types::layout_of;
use crate::emit::{Address, Lowered, Regs, Unsupported};
use crate::machine::detect::{AliasClass, Scope, TbaaTag};
use crate::machine::memory::{Access, Direction};
use crate::machine::wave::first;
use crate::outcome::{Fault, FaultKind};

/// The longest chain of `!tbaa` types, or of casts, that is followed.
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
        }
        access.range = claims.first_range();
        if pointer_has(&MdKind::Uniform) {
            claim_uniform(self.e, &address.regs);
        }
        let regs = self.e.load(&address, &layout_of(module, inst_data.ty)?, access)?;
        Ok(claim(self.e, regs, &claims, "the loaded value"))
    }

    pub(super) fn store(
        &mut self,
        inst: InstId,
        ptr: Value,
        value: Value,
        how: &ir::Access,
    ) -> Lowered {
        let ty = self.module.type_of(self.function, value);
        let regs = self.value(value)?;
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
        let address = self.address(ptr)?;
        let access = Access {
            size: module.store_size(ty),
            align: how.align.unwrap_or_else(|| module.abi_align(ty)),
            ordering: how.atomic.as_ref().map(|atomic| atomic.ordering),
            volatile: how.volatile,
            ..self.access(inst, ptr, direction)
        };
        if direction == Direction::Write {
            self.check_write(ptr, address.space);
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
        Ok(Address { regs: self.value(ptr)?, space, is_sink: self.is_sink(ptr) })
    }

    /// An access of no bytes through `ptr`, with what `inst` claims about other accesses.
    pub(super) fn access(&mut self, inst: InstId, ptr: Value, direction: Direction) -> Access {
        let writes = direction == Direction::Write;
        let module = self.module;
        let metadata = &self.function[inst].metadata;
        let space = module.types.addr_space(module.type_of(self.function, ptr)).unwrap_or_default();
        let is_constant = matches!(space, AddrSpace::CONSTANT | AddrSpace::CONSTANT_32BIT);
        let tag = metadata.get(&MdKind::Tbaa);
        let tbaa = tag.and_then(|tag| tbaa_tag(module, tag));
        let is_immutable = tbaa.is_some() && tag.and_then(|tag| module.md_u64(tag, 3)) == Some(1);
        let mut class = AliasClass {
            tbaa,
            scopes: scopes(module, metadata.get(&MdKind::AliasScope)),
            noalias: scopes(module, metadata.get(&MdKind::NoAlias)),
            invariant: !writes
                && (is_constant || is_immutable || metadata.has(&MdKind::InvariantLoad)),
        };
        let base = self.bases.get(ptr);
        for (param, index) in self.function.params.iter().zip(0..) {
            if !param.attributes.has(Keyword::NoAlias) {
                continue;
            }
            let scope = Scope::Parameter { function: self.id.as_u32(), index };
            if base.only() == Some(index) {
                class.scopes.push(scope);
            } else if base.excludes(index) {
                class.noalias.push(scope);
            }
        }
        let access = Access::load(self.e.site, space, 0, 1);
        let is_unspecified = if writes {
            base.only()
                .is_some_and(|index| is_dead_on_return(&self.function.params[index as usize]))
        } else {
            metadata.has(&MdKind::InvariantGroup)
        };
        let is_ignored = self.uses.users(inst).is_empty();
        Access {
            reads: !writes,
            writes,
            is_unspecified,
            is_ignored,
            class: self.e.alias_class(class),
            ..access
        }
    }

    /// Checks a write through `ptr` against what the function and its parameters claim.
    fn check_write(&mut self, ptr: Value, space: AddrSpace) {
        if let Some(index) = self.bases.get(ptr).only() {
            let attributes = &self.function.params[index as usize].attributes;
            if attributes.has(Keyword::ReadOnly) || attributes.has(Keyword::ReadNone) {
                let detail =
                    format!("a store through parameter {index}, which claims that there is none");
                self.e.fault(FaultKind::FalseMemoryEffect, detail);
            }
        }
        // Nothing calls a kernel, so nothing relies on its claim.
        let is_visible = matches!(space, AddrSpace::GLOBAL | AddrSpace::LOCAL);
        if self.is_entry && is_visible && !self.function.attributes.memory().overall().writes {
            self.e.emit_plain(&[], &[], |m, instr| {
                let kind = FaultKind::FalseMemoryEffect;
                let actor = m.actor(instr.site, first(m.wave.exec));
                let detail = "a store in a kernel that claims to write no memory".to_owned();
                m.record.warn(Fault { kind, detail, actor, related: None });
                Ok(())
            });
        }
    }

    /// The operation that makes a value, be it an instruction or a constant expression.
    fn op_of(&self, value: Value) -> Option<&Op> {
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

fn node_at(module: &Module, node: MdId, index: usize) -> Option<MdId> {
    match module.metadata[node].operands.get(index)? {
        MdOperand::Node(found) => Some(*found),
        _ => None,
    }
}

/// The scopes in a list of `!alias.scope` or `!noalias`.
fn scopes(module: &Module, list: Option<MdId>) -> Vec<Scope> {
    let Some(list) = list else { return Vec::new() };
    let members =
        (0..module.metadata[list].operands.len()).filter_map(|at| node_at(module, list, at));
    members
        .map(|scope| Scope::Declared {
            scope: scope.as_u32(),
            domain: node_at(module, scope, 1).map(MdId::as_u32),
        })
        .collect()
}

/// A tag `{base, accessed, offset}` whose types are `{name, member, offset, ...}`. Tags of any other
/// form claim nothing here.
fn tbaa_tag(module: &Module, tag: MdId) -> Option<TbaaTag> {
    let base = node_at(module, tag, 0)?;
    let accessed = node_at(module, tag, 1)?;
    let mut path = vec![(base, module.md_u64(tag, 2)?)];
    while path.len() < MAX_DEPTH
        && let Some(&(ty, offset)) = path.last()
    {
        let operands = &module.metadata[ty].operands;
        if !matches!(operands.first(), Some(MdOperand::String(_))) {
            return None;
        }
        let member = |at| Some((node_at(module, ty, at)?, module.md_u64(ty, at + 1).unwrap_or(0)));
        match (1..operands.len())
            .step_by(2)
            .filter_map(member)
            .take_while(|&(_, start)| start <= offset)
            .last()
        {
            Some((inner, start)) => path.push((inner, offset - start)),
            None => {
                let path = path.iter().map(|&(ty, offset)| (ty.as_u32(), offset)).collect();
                return Some(TbaaTag { path, whole: base == accessed });
            }
        }
    }
    None
}
