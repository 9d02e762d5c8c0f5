//! Instructions other than phis, calls and terminators.

use amdsim_gcn::{Denormal, DenormalMode, DenormalModes};
use amdsim_ir::{AddrSpace, CastOp, Constant, Flags, InstId, MdKind, MdOperand, Op, Type, Value};
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::compute::{Computation, compute};
use super::function::Body;
use super::intrinsics::effects_of;
use super::stack::{Liveness, alloca};
use super::sync::fence_scope;
use super::types::layout_of;
use crate::concession::Concession;
use crate::effects::Effects;
use crate::emit::{Lowered, Regs};
use crate::machine::contract::Conduct;
use crate::machine::memory::Extent;
use crate::number::float;

impl Body<'_, '_> {
    pub(super) fn instruction(&mut self, inst: InstId) -> Lowered {
        let module = self.module;
        let function = self.function;
        let op = &function[inst].op;
        let ty = function[inst].ty;
        match op {
            Op::Call(call) => self.call(inst, call),
            Op::Load { ptr, access } => self.load(inst, *ptr, access),
            Op::Store { value, ptr, access } => self.store(inst, *ptr, *value, access),
            Op::AtomicRmw { op, ptr, value, access } => {
                let (address, access) = self.update(inst, *ptr, *value, access)?;
                let operand = self.value(*value)?;
                let layout = layout_of(module, ty)?;
                let floats = self.e.floats;
                if function[inst]
                    .metadata
                    .has(&MdKind::Other("amdgpu.ignore.denormal.mode".to_owned()))
                {
                    let flushing = DenormalMode {
                        input: Denormal::PreserveSign,
                        output: Denormal::PreserveSign,
                    };
                    self.e.floats.denormals = DenormalModes { float: flushing, other: flushing };
                }
                let found = self.e.atomic_rmw(*op, &address, &layout, &operand, access);
                self.e.floats = floats;
                found
            }
            Op::CmpXchg { ptr, expected, new, access, failure, .. } => {
                let (address, mut access) = self.update(inst, *ptr, *new, access)?;
                access.failure = Some(*failure);
                let ty = module.type_of(function, *new);
                let expected = self.value(*expected)?;
                let new = self.value(*new)?;
                self.e.compare_exchange(&address, &layout_of(module, ty)?, &expected, &new, access)
            }
            Op::Fence(atomicity) => {
                let scope = fence_scope(module, &function[inst], atomicity)?;
                if scope.extent != Extent::Item {
                    self.e.check_conduct(Conduct::SYNCHRONISES | Conduct::HAS_EFFECT, "a fence");
                }
                self.e.fence(atomicity.ordering, scope);
                Ok(Regs::new())
            }
            &Op::Alloca { allocated, count, align } => {
                let count = count.map(|count| self.value(count)).transpose()?.map(|regs| regs[0]);
                let align = align.unwrap_or_else(|| module.abi_align(allocated));
                let space = module.types.addr_space(ty).unwrap_or(AddrSpace::PRIVATE);
                let liveness =
                    if self.started.contains(&inst) { Liveness::Dead } else { Liveness::Alive };
                if let Some(name) = &function[inst].name {
                    self.e.code.alloca_names.insert(self.e.site, name.to_string());
                }
                Ok(smallvec![alloca(
                    self.e,
                    space,
                    module.alloc_size(allocated),
                    count,
                    align,
                    liveness
                )?])
            }
            _ => {
                let mut operands = Vec::new();
                for value in op.operands() {
                    operands.push((self.value(value)?, module.type_of(function, value)));
                }
                let stated = Computation {
                    op,
                    ty,
                    operands: &operands,
                    flags: op.flags(),
                    ulps: self.ulps(inst),
                };
                let regs = compute(self.e, module, &stated)?;
                if !self.is_lds_offset(inst) {
                    return Ok(regs);
                }
                let plain =
                    compute(self.e, module, &Computation { flags: Flags::empty(), ..stated })?;
                self.e.emit_plain(&[], &[regs[0], plain[0]], |m, instr| {
                    let [strict, plain] =
                        [0, 1].map(|at| m.wave.regs.shadow(instr.regs[at]).poison);
                    if strict & !plain & m.wave.exec != 0 {
                        m.record.concede(Concession::LdsOffset);
                    }
                    Ok(())
                });
                Ok(plain)
            }
        }
    }

    /// What `!fpmath` allows.
    pub(super) fn ulps(&self, inst: InstId) -> f64 {
        let module = self.module;
        let node = self.function[inst].metadata.get(&MdKind::FpMath);
        let Some(&MdOperand::Value(Value::Const(id))) =
            node.and_then(|node| module.metadata[node].operands.first())
        else {
            return 0.0;
        };
        match (&module.constants[id], &module.types[module.constants.type_of(id)]) {
            (Constant::Float(bits), &Type::Float(format)) => float::to_f64(format, bits.word(0)),
            _ => 0.0,
        }
    }

    /// The intrinsic that `inst` calls, without `llvm.` and its types.
    pub(super) fn intrinsic_of(&self, inst: InstId) -> Option<&str> {
        let Op::Call(call) = &self.function[inst].op else { return None };
        self.module.functions[self.module.callee(call)?].intrinsic()
    }

    /// What the intrinsic that `inst` calls does. One that is not modelled ends the run, and counts as
    /// doing nothing.
    pub(super) fn intrinsic_effects(&self, inst: InstId) -> Option<Effects> {
        let Op::Call(call) = &self.function[inst].op else { return None };
        let callee = &self.module.functions[self.module.callee(call)?];
        callee.intrinsic()?;
        Some(effects_of(callee).unwrap_or_default())
    }

    /// The pointers that have a user which `test` accepts, or from which such a one is derived.
    pub(super) fn reaching(&self, test: impl Fn(InstId) -> bool) -> FxHashSet<InstId> {
        let module = self.module;
        let function = self.function;
        let ends = function
            .all_insts()
            .filter(|&user| test(user) && sources(&function[user].op).is_none());
        let mut found = FxHashSet::default();
        let mut work = Vec::from_iter(ends.flat_map(|user| function[user].op.operands()));
        while let Some(value) = work.pop() {
            if let Value::Inst(inst) = value
                && module.types.addr_space(function[inst].ty).is_some()
                && found.insert(inst)
            {
                work.extend(sources(&function[inst].op).into_iter().flatten());
            }
        }
        found
    }

    /// Whether this is an `inbounds` GEP on LDS that serves only as a number.
    fn is_lds_offset(&self, inst: InstId) -> bool {
        matches!(self.function[inst].op, Op::Gep { flags, .. } if flags.contains(Flags::INBOUNDS))
            && self.module.types.addr_space(self.function[inst].ty) == Some(AddrSpace::LOCAL)
            && (self.shared.has_moved_lds || !self.used_as_pointers.contains(&inst))
    }

    /// Whether a lane that runs `inst` does something that others could notice.
    pub(super) fn has_effect(&self, inst: InstId) -> bool {
        match &self.function[inst].op {
            Op::Call(_) => self
                .intrinsic_effects(inst)
                .is_none_or(|effects| effects.intersects(Effects::WRITES | Effects::EVENT)),
            op => matches!(op, Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. }),
        }
    }
}

/// The operands that a pointer is derived from, if it is no new one.
fn sources(op: &Op) -> Option<Vec<Value>> {
    match op {
        Op::Gep { base, .. } => Some(vec![*base]),
        Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. } => Some(vec![*value]),
        Op::Select { if_true, if_false, .. } => Some(vec![*if_true, *if_false]),
        Op::Phi { incoming, .. } => Some(incoming.iter().map(|&(_, value)| value).collect()),
        _ => None,
    }
}
