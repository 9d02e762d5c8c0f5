//! Instructions other than phis, calls and terminators.

use amdsim_ir::{
    AddrSpace, Constant, Flags, InstId, MdKind, MdOperand, Op, Ordering, Type, TypeId, Value,
};
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::based_on::sources;
use super::function::Body;
use super::{Emitter, Lowered, Regs, Unsupported};
use crate::code::Reg;
use crate::number::float;

/// An instruction or constant expression that only computes.
pub(super) struct Computation<'a> {
    pub(super) op: &'a Op,
    pub(super) ty: TypeId,
    /// The registers and type of each of [`Op::operands`].
    pub(super) operands: &'a [(Regs, TypeId)],
    pub(super) flags: Flags,
    /// What `!fpmath` allows.
    pub(super) ulps: f64,
}

impl Body<'_, '_> {
    pub(super) fn instruction(&mut self, inst: InstId) -> Lowered {
        let (module, function) = (self.e.module, self.function);
        let (op, ty) = (&function[inst].op, function[inst].ty);
        match op {
            Op::Call(call) => self.call(inst, call),
            Op::Load { ptr, access } => self.load(inst, *ptr, access),
            Op::Store { value, ptr, access } => self.store(inst, *ptr, *value, access),
            Op::AtomicRmw { op, ptr, value, access } => {
                let (address, access) = self.update(inst, *ptr, *value, access)?;
                let operand = self.value(*value)?;
                self.e.atomic_rmw(*op, &address, ty, &operand, access)
            }
            Op::CmpXchg { ptr, expected, new, access, failure, .. } => {
                let (address, mut access) = self.update(inst, *ptr, *new, access)?;
                // The ordering on failure may be the stronger, and it counts for both outcomes.
                if failure.acquires() {
                    let releases = access.ordering.is_some_and(Ordering::releases);
                    access.ordering =
                        Some(if releases { Ordering::AcqRel } else { Ordering::Acquire });
                }
                let ty = module.type_of(function, *new);
                let (expected, new) = (self.value(*expected)?, self.value(*new)?);
                self.e.compare_exchange(&address, ty, &expected, &new, access)
            }
            Op::Fence(atomicity) => {
                self.e.fence(atomicity.ordering);
                Ok(Regs::new())
            }
            &Op::Alloca { allocated, count, align } => {
                let count = count.map(|count| self.value(count)).transpose()?.map(|regs| regs[0]);
                let align = align.unwrap_or_else(|| module.abi_align(allocated));
                let space = module.types.addr_space(ty).unwrap_or(AddrSpace::PRIVATE);
                let is_alive = !self.started.contains(&inst);
                Ok(smallvec![self.e.alloca(
                    space,
                    module.alloc_size(allocated),
                    count,
                    align,
                    is_alive
                )?])
            }
            _ => {
                let mut operands = Vec::new();
                for value in op.operands() {
                    operands.push((self.value(value)?, module.type_of(function, value)));
                }
                let flags = if self.is_lds_offset(inst) { Flags::empty() } else { op.flags() };
                self.e.compute(&Computation {
                    op,
                    ty,
                    operands: &operands,
                    flags,
                    ulps: self.ulps(inst),
                })
            }
        }
    }

    /// What `!fpmath` allows.
    pub(super) fn ulps(&self, inst: InstId) -> f64 {
        let module = self.e.module;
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
        self.e.module.functions[self.e.module.callee(call)?].intrinsic()
    }

    /// The pointers that have a user which `test` accepts, or from which such a one is derived.
    pub(super) fn reaching(&self, test: impl Fn(InstId) -> bool) -> FxHashSet<InstId> {
        let (module, function) = (self.e.module, self.function);
        let ends = function
            .all_insts()
            .filter(|&user| test(user) && sources(&function[user].op).is_none());
        let (mut found, mut work) = (
            FxHashSet::default(),
            Vec::from_iter(ends.flat_map(|user| function[user].op.operands())),
        );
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
            && self.e.module.types.addr_space(self.function[inst].ty) == Some(AddrSpace::LOCAL)
            && (self.e.has_moved_lds || !self.used_as_pointers.contains(&inst))
    }

    /// Whether a lane that runs `inst` does something that others could notice.
    pub(super) fn has_effect(&self, inst: InstId) -> bool {
        match &self.function[inst].op {
            Op::Call(_) => self.intrinsic_of(inst).is_none_or(|name| {
                ["mem", "masked"].iter().any(|family| name.starts_with(family))
                    || [".store", ".atomic"].iter().any(|verb| name.contains(verb))
            }),
            op => matches!(op, Op::Store { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. }),
        }
    }
}

/// Lowers one element of an operation on two operands.
type Pairwise<'a> = &'a dyn Fn(&mut Emitter, &[Reg], &[Reg]) -> Lowered;

impl Emitter<'_> {
    pub(super) fn compute(&mut self, computation: &Computation) -> Lowered {
        let &Computation { op, ty, operands, flags, ulps } = computation;
        let regs = |index: usize| operands[index].0.as_slice();
        let pairs = |e: &mut Self, each: Pairwise| {
            let (stride, mut all) = (e.stride(operands[0].1)?, Regs::new());
            for (lhs, rhs) in regs(0).chunks(stride).zip(regs(1).chunks(stride)) {
                all.extend(each(e, lhs, rhs)?);
            }
            Ok(all)
        };
        match op {
            &Op::Binary { op, .. } if op.is_float() => pairs(self, &|e, a, b| {
                Ok(smallvec![e.float_binary(op, flags, ulps, [real(a)?, real(b)?])])
            }),
            &Op::Binary { op, .. } => pairs(self, &|e, a, b| Ok(e.integer_binary(op, flags, a, b))),
            &Op::ICmp { predicate, .. } => {
                pairs(self, &|e, a, b| Ok(smallvec![e.compare(predicate, flags, a, b)]))
            }
            &Op::FCmp { predicate, .. } => pairs(self, &|e, a, b| {
                Ok(smallvec![e.float_compare(predicate, flags, [real(a)?, real(b)?])])
            }),
            Op::FNeg { .. } => {
                regs(0).chunks(1).map(|a| Ok(self.negate(real(a)?, flags))).collect()
            }
            &Op::Cast { op, .. } => self.cast(op, flags, regs(0), operands[0].1, ty),
            Op::Freeze(_) => Ok(regs(0).iter().map(|&reg| self.freeze(reg)).collect()),
            Op::Select { .. } => {
                let stride = (regs(1).len() / regs(0).len()).max(1);
                let choose = |(at, (&a, &b))| {
                    let chosen = self.select(regs(0)[at / stride], a, b);
                    self.pass_float(chosen, flags)
                };
                Ok(regs(1).iter().zip(regs(2)).enumerate().map(choose).collect())
            }
            &Op::Gep { source, .. } => self.element_address(source, flags, ty, operands),
            Op::ExtractElement { .. } => {
                Ok(self.extract_element(regs(0), self.stride(ty)?, regs(1)))
            }
            Op::InsertElement { .. } => Ok(self.insert_element(regs(0), regs(1), regs(2))),
            Op::ShuffleVector { mask, .. } => {
                let (stride, both) = (self.stride(ty)?, [regs(0), regs(1)].concat());
                let mut all = Regs::with_capacity(self.scalars(ty)?.len());
                for source in mask {
                    match source.and_then(|at| both.chunks(stride).nth(at as usize)) {
                        Some(element) => all.extend_from_slice(element),
                        None => {
                            all.extend(both[..stride].iter().map(|reg| self.poison(reg.scalar)))
                        }
                    }
                }
                Ok(all)
            }
            Op::ExtractValue { indices, .. } => {
                Ok(regs(0)[self.member_range(operands[0].1, indices)?].into())
            }
            Op::InsertValue { indices, .. } => {
                let mut all = Regs::from(regs(0));
                all[self.member_range(ty, indices)?].copy_from_slice(regs(1));
                Ok(all)
            }
            _ => Err(Unsupported::new(op.opcode())),
        }
    }
}

/// The one register of a float element.
fn real(element: &[Reg]) -> Lowered<Reg> {
    match element {
        [reg] if reg.scalar.format().is_some() => Ok(*reg),
        _ => Err(Unsupported::new("arithmetic on floats of more than 64 bits")),
    }
}
