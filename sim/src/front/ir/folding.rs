//! Finds the instructions that can have a shortcut: a load or a store whose address is a base, an
//! index and constants, and a branch on a comparison.
//!
//! An instruction that only serves those is *deferred*: it is emitted behind each of their shortcuts,
//! and not in its own place. So it only runs where a shortcut has failed.

use amdsim_ir::{AddrSpace, CastOp, Flags, InstId, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Tracing;
use super::control::{Branch, compare_and_branch};
use super::edge::Edge;
use super::function::Body;
use crate::emit::{Address, Comparison, Lowered, Sum};
use crate::machine::code::{SiteId, by_word};
use crate::machine::memory::Ruler;
use crate::number::signed;
use crate::outcome::Probing;

/// What is folded into the accesses and branches of one function.
#[derive(Default)]
pub(super) struct Folding {
    /// By the access.
    sums: FxHashMap<InstId, Sum<Value>>,
    /// Each has its site from when its place was passed.
    pub(super) deferred: FxHashMap<InstId, SiteId>,
}

/// A sum, and the instructions that it stands for. Each is an operand of the one before.
struct Folded {
    sum: Sum<Value>,
    chain: Vec<InstId>,
}

impl Body<'_, '_> {
    pub(super) fn plan_folding(&self) -> Folding {
        let mut folding = self.fold_addresses();
        if self.source.tracing != Tracing::Probes(Probing::Comparisons) {
            let compared = self.function.all_insts().filter(|&inst| self.only_decides_branch(inst));
            folding.deferred.extend(compared.map(|inst| (inst, SiteId::default())));
        }
        folding
    }

    /// Whether `inst` compares two integers of one word, for nothing but the branch of its block.
    fn only_decides_branch(&self, inst: InstId) -> bool {
        let function = self.function;
        let Op::ICmp { lhs, .. } = function[inst].op else { return false };
        let &[user] = self.uses.users(inst) else { return false };
        matches!(function[user].op, Op::CondBr { .. })
            && function.block_of(user) == function.block_of(inst)
            && self.int_bits(lhs).is_some_and(|bits| bits <= 64)
    }

    /// Emits the shortcut of a branch, if its `condition` is deferred.
    pub(super) fn try_branching_at_once(
        &mut self,
        branch: Branch,
        condition: Value,
        edges: &[Edge; 2],
    ) -> Lowered<()> {
        if let Value::Inst(inst) = condition
            && self.folding.deferred.contains_key(&inst)
            && let Op::ICmp { predicate, flags, lhs, rhs } = self.function[inst].op
        {
            let operands = [self.value(lhs)?[0], self.value(rhs)?[0]];
            by_word!(operands[0], W => {
                let comparison = Comparison::<W>::new(predicate, flags, operands);
                compare_and_branch(self.e, branch, comparison, edges.clone());
            });
        }
        Ok(())
    }

    fn fold_addresses(&self) -> Folding {
        let mut folding = Folding::default();
        // For each place in a chain, its instructions with their users there.
        let mut links: [FxHashSet<(InstId, InstId)>; 3] = Default::default();
        for access in self.function.all_insts() {
            let Some(Folded { sum, chain }) = self.fold(access) else { continue };
            folding.sums.insert(access, sum);
            let users = std::iter::once(access).chain(chain.iter().copied());
            for ((links, &inst), user) in links.iter_mut().zip(&chain).zip(users) {
                links.insert((inst, user));
            }
        }
        for place in &links {
            let candidates: FxHashSet<_> = place.iter().map(|&(inst, _)| inst).collect();
            let can_wait = |&inst: &InstId| {
                self.uses.users(inst).iter().all(|&user| {
                    links.iter().any(|links| links.contains(&(inst, user)))
                        && (folding.sums.contains_key(&user)
                            || folding.deferred.contains_key(&user))
                })
            };
            let found: Vec<_> = candidates.into_iter().filter(can_wait).collect();
            folding.deferred.extend(found.into_iter().map(|inst| (inst, SiteId::default())));
        }
        folding
    }

    fn fold(&self, access: InstId) -> Option<Folded> {
        let (ptr, how) = match &self.function[access].op {
            Op::Load { ptr, access } => (*ptr, access),
            Op::Store { ptr, value, access } if ptr != value => (*ptr, access),
            _ => return None,
        };
        let space = self.module.types.addr_space(self.module.type_of(self.function, ptr))?;
        let width = match space {
            AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT => 64,
            AddrSpace::LOCAL | AddrSpace::PRIVATE => 32,
            _ => return None,
        };
        if how.atomic.is_some() || how.volatile || self.invariants.contains(&access) {
            return None;
        }
        let outer = self.near(access, ptr);
        let Some((outer, mut sum)) = outer.and_then(|gep| Some((gep, self.sum_of(gep, width)?)))
        else {
            // With nothing to skip, a shortcut still gains a little by knowing its region.
            let sum = Sum { base: ptr, index: None, scale: 1, goes_down: false, offset: 0 };
            let is_in_loop = self.cycles.innermost(self.function.block_of(access)?).is_some();
            return is_in_loop.then_some(Folded { sum, chain: Vec::new() });
        };
        let mut chain = vec![outer];
        if sum.index.is_none()
            && let Some(inner) = self.near(access, sum.base)
            && let Some(ahead) = self.sum_of(inner, width)
            && let Some(offset) = join(ahead.offset, sum.offset.into())
        {
            sum = Sum { offset, ..ahead };
            chain.push(inner);
        }
        if let Some(index) = sum.index
            && let Some(cast) = self.near(access, index)
            && let Op::Cast { op: op @ (CastOp::ZExt | CastOp::SExt), value, .. } =
                self.function[cast].op
            && self.int_bits(value) == Some(32)
        {
            sum.index = Some(value);
            sum.goes_down &= op == CastOp::SExt;
            chain.push(cast);
        }
        Some(Folded { sum, chain })
    }

    /// The instruction of `value`, if its operands are sure to be unchanged at `access`.
    fn near(&self, access: InstId, value: Value) -> Option<InstId> {
        let Value::Inst(inst) = value else { return None };
        let cycle = |inst| self.function.block_of(inst).map(|block| self.cycles.innermost(block));
        (cycle(inst) == cycle(access) && !self.invariants.contains(&inst)).then_some(inst)
    }

    fn int_bits(&self, value: Value) -> Option<u32> {
        self.module.types.int_bits(self.module.type_of(self.function, value))
    }

    /// A `getelementptr` on pointers of `width` bits, if only constants follow its one other index.
    fn sum_of(&self, gep: InstId, width: u32) -> Option<Sum<Value>> {
        let module = self.module;
        let Op::Gep { flags, source, base, ref indices } = self.function[gep].op else {
            return None;
        };
        let may_go_down = !flags.contains(Flags::NUW);
        let mut sum = Sum { base, index: None, scale: 1, goes_down: may_go_down, offset: 0 };
        let mut outer = None;
        for &index in indices {
            let bits = self.int_bits(index).filter(|&bits| bits <= width)?;
            let constant = module.as_u64(index).map(|value| signed(value, bits));
            let (inner, offset) = match outer.map(|ty| (ty, &module.types[ty])) {
                Some((ty, Type::Struct(_))) => {
                    let field = constant? as u64;
                    (
                        module.types.member(ty, field)?,
                        module.field_offset(ty, field)?.try_into().ok()?,
                    )
                }
                within => {
                    let inner = match within {
                        None => source,
                        Some((_, &Type::Array(element, _))) => element,
                        Some(_) => return None,
                    };
                    let scale = u32::try_from(module.alloc_size(inner)).ok()?;
                    if constant.is_none() {
                        let is_first = sum.index.is_none() && sum.offset == 0;
                        if !is_first || bits != width || !(1..=Ruler::MAX_SCALE).contains(&scale) {
                            return None;
                        }
                        sum.index = Some(index);
                        sum.scale = scale;
                    }
                    (inner, constant.unwrap_or(0).checked_mul(scale.into())?)
                }
            };
            if constant.is_some_and(|steps| steps < 0) && !may_go_down {
                return None;
            }
            sum.offset = join(sum.offset, offset)?;
            outer = Some(inner);
        }
        Some(sum)
    }

    /// The address `ptr` of `access`, behind a place for its shortcut if it can have one.
    pub(super) fn address_with_shortcut(&mut self, access: InstId, ptr: Value) -> Lowered<Address> {
        let Some(&Sum { base, index, scale, goes_down, offset }) = self.folding.sums.get(&access)
        else {
            return self.address(ptr);
        };
        let base = self.value(base)?[0];
        let index = index.map(|index| self.value(index)).transpose()?.map(|regs| regs[0]);
        let place = self.e.reserve_shortcut();
        let address = self.address(ptr)?;
        let shortcut = self.e.shortcut(place, Sum { base, index, scale, goes_down, offset });
        Ok(Address { shortcut: Some(shortcut), ..address })
    }

    /// Emits a deferred instruction here.
    pub(super) fn lower_deferred(&mut self, inst: InstId, site: SiteId) -> Lowered {
        let user = std::mem::replace(&mut self.e.site, site);
        let regs = self.instruction(inst);
        self.e.site = user;
        regs
    }
}

/// The sum of two offsets that lead the same way, so that the address between them lies between its ends.
fn join(first: i32, second: i64) -> Option<i32> {
    let second = i32::try_from(second).ok()?;
    if first.signum() * second.signum() < 0 { None } else { first.checked_add(second) }
}
