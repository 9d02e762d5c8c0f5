//! Rewriting the accesses of an alloca as operations on a vector in SSA form.

use amdsim_ir::analysis::{Cfg, Dominators};
use amdsim_ir::{
    BinaryOp, BlockId, Builder, CastOp, FuncId, Function, InstId, IntPredicate, Module, Op, TypeId,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::values::Elements;
use super::{Place, Plan};
use crate::builtin::promote_alloca::pointers::Alloca;
use crate::builtin::support::intrinsics::MemoryCall;
use crate::builtin::support::offsets::Offset;
use crate::builtin::support::replace_and_erase;

struct Rewriter<'a> {
    b: Builder<'a>,
    plan: &'a Plan,
    alloca: &'a Alloca,
    elements: Elements,
    /// The vector's type; the element's, if there is only one.
    ty: TypeId,
    /// The byte offset that stands for each phi and select of pointers.
    merged: FxHashMap<Value, Value>,
    replacements: FxHashMap<Value, Value>,
}

impl Plan {
    pub(crate) fn apply(&self, module: &mut Module, id: FuncId, alloca: &Alloca) {
        let mut b = Builder::at_entry(module, id);
        let elements = Elements { ty: self.element, size: self.element_size };
        let ty = elements.run(&mut b, self.len.into());
        let (merged, replacements) = Default::default();
        let mut rewriter = Rewriter { b, plan: self, alloca, elements, ty, merged, replacements };
        rewriter.run();
        let replacements = rewriter.replacements;
        let dead = [&alloca.pointers[..], &alloca.users, &alloca.lifetime_markers].concat();
        replace_and_erase(module, id, replacements, &dead);
    }
}

/// The blocks where different versions of the vector meet and a later access can see the result.
fn meeting_points(
    function: &Function,
    cfg: &Cfg,
    dominators: &Dominators,
    users: &[InstId],
) -> FxHashSet<BlockId> {
    let blocks = |wanted: &dyn Fn(&Op) -> bool| -> Vec<_> {
        let users = users.iter().filter(|&&user| wanted(&function[user].op));
        users.filter_map(|&user| function.block_of(user)).collect()
    };
    let mut stack = blocks(&|op| !matches!(op, Op::ICmp { .. }));
    let mut live: FxHashSet<_> = stack.iter().copied().collect();
    while let Some(block) = stack.pop() {
        stack.extend(cfg.predecessors(block).iter().filter(|&&before| live.insert(before)));
    }
    let writers = blocks(&|op| matches!(op, Op::Store { .. } | Op::Call(_)));
    let meets = dominators.iterated_frontier(cfg, &writers);
    meets.into_iter().filter(|block| live.contains(block)).collect()
}

impl Rewriter<'_> {
    fn run(&mut self) {
        let cfg = &self.plan.cfg;
        let dominators = Dominators::new(self.b.function(), cfg);
        let meets = meeting_points(self.b.function(), cfg, &dominators, &self.alloca.users);
        let users: FxHashSet<_> = self.alloca.users.iter().copied().collect();
        // A new alloca holds undef, and `freeze poison` is a valid refinement of that.
        let poison = self.b.poison(self.ty);
        let fresh = self.b.freeze(poison);
        let mut at_end = FxHashMap::default();
        let mut phis = FxHashMap::default();
        for &block in cfg.reverse_postorder() {
            let insts: Vec<_> = self.b.function().insts(block).collect();
            let mut vector = dominators.immediate(block).map_or(fresh, |above| at_end[&above]);
            if meets.contains(&block) {
                self.b.move_before(insts[0]);
                vector = self.b.phi(self.ty, &[]);
                phis.insert(block, vector);
            }
            for inst in insts {
                self.b.move_before(inst);
                if users.contains(&inst) {
                    vector = self.access(inst, vector);
                } else if self.alloca.owns(inst.into()) {
                    self.merge(inst);
                }
            }
            at_end.insert(block, vector);
        }
        for block in self.b.function().blocks.keys().collect::<Vec<_>>() {
            let end = self.b.function().terminator(block).expect("a verified function");
            for successor in self.b.function()[end].op.successors() {
                if let Some(&phi) = phis.get(&successor) {
                    self.b.add_incoming(phi, block, at_end.get(&block).copied().unwrap_or(poison));
                }
            }
        }
        self.complete_offset_phis();
    }

    /// Gives a phi or select of pointers a twin on offsets.
    fn merge(&mut self, inst: InstId) {
        let twin = match self.b.function()[inst].op {
            Op::Phi { .. } => {
                let i32 = self.b.module.types.int(32);
                self.b.phi(i32, &[])
            }
            Op::Select { condition, if_true, if_false, .. } => {
                let [if_true, if_false] = [if_true, if_false].map(|arm| self.byte_offset(arm));
                self.b.select(condition, if_true, if_false)
            }
            _ => return,
        };
        self.merged.insert(inst.into(), twin);
    }

    fn complete_offset_phis(&mut self) {
        for &pointer in &self.alloca.pointers {
            let Some(&twin) = self.merged.get(&pointer.into()) else { continue };
            let Op::Phi { incoming, .. } = self.b.function()[pointer].op.clone() else { continue };
            // A phi must have the same value on every edge from one block, so each offset is built
            // once.
            let mut offsets = FxHashMap::default();
            for (from, value) in incoming {
                let end = self.b.function().terminator(from).expect("a verified function");
                self.b.move_before(end);
                let offset = *offsets.entry(from).or_insert_with(|| self.byte_offset(value));
                self.b.add_incoming(twin, from, offset);
            }
        }
    }

    /// Computes `offset / unit` in the 32 bits of a private address.
    fn sum(&mut self, offset: &Offset, unit: i64) -> Value {
        let mut sum = None;
        for &(value, scale) in &offset.terms {
            let value = self.merged.get(&value).copied().unwrap_or(value);
            let mut term = self.b.resize(CastOp::SExt, value, 32);
            if scale != unit {
                term = self.b.binary_imm(BinaryOp::Mul, term, scale / unit);
            }
            sum = Some(sum.map_or(term, |sum| self.b.binary(BinaryOp::Add, sum, term)));
        }
        let constant = i64::from(offset.constant as i32) / unit;
        match sum {
            Some(sum) => plus(&mut self.b, sum, constant),
            None => self.b.int(32, constant),
        }
    }

    fn place(&self, pointer: Value) -> Option<&Place> {
        let Value::Inst(inst) = pointer else { return None };
        self.plan.places.get(&inst)
    }

    /// Poison for a pointer that is undefined or in unreachable code.
    fn byte_offset(&mut self, pointer: Value) -> Value {
        match self.place(pointer).cloned() {
            Some(place) => self.sum(&place.offset, 1),
            None => {
                let i32 = self.b.module.types.int(32);
                self.b.poison(i32)
            }
        }
    }

    /// The number of the element that `pointer` points to.
    fn index(&mut self, pointer: Value) -> Value {
        let place = self.place(pointer).expect("a reachable pointer").clone();
        let size = self.elements.size;
        if self.plan.len == 1 {
            return self.b.int(32, 0);
        }
        // An offset that may wrap must be summed in bytes and divided afterwards. Otherwise each
        // term can be divided by the element size.
        let exact = place.in_bounds && place.offset.granule() >= size;
        if exact || place.offset.terms.is_empty() || size == 1 {
            return self.sum(&place.offset, size as i64);
        }
        let bytes = self.sum(&place.offset, 1);
        self.b.binary_imm(BinaryOp::LShr, bytes, size.ilog2().into())
    }

    fn read(&mut self, vector: Value, pointer: Value, ty: TypeId) -> Value {
        if ty == self.ty {
            return vector;
        }
        let index = self.index(pointer);
        let single = self.plan.len == 1;
        self.elements.join(&mut self.b, ty, 0, &mut |b, number| {
            let index = plus(b, index, number as i64);
            if single { vector } else { b.extract_element(vector, index) }
        })
    }

    fn write(&mut self, vector: Value, pointer: Value, value: Value) -> Value {
        if self.b.type_of(value) == self.ty {
            return value;
        }
        let mut parts = Vec::new();
        self.elements.split(&mut self.b, value, 0, &mut parts);
        self.write_elements(vector, pointer, parts)
    }

    fn write_elements(&mut self, vector: Value, pointer: Value, parts: Vec<(u64, Value)>) -> Value {
        let index = self.index(pointer);
        parts.into_iter().fold(vector, |vector, (number, part)| {
            let index = plus(&mut self.b, index, number as i64);
            if self.plan.len == 1 { part } else { self.b.insert_element(vector, part, index) }
        })
    }

    /// Rewrites one user, and returns the vector after it.
    fn access(&mut self, inst: InstId, vector: Value) -> Value {
        let result = match self.b.function()[inst].op.clone() {
            Op::Store { value, ptr, .. } => return self.write(vector, ptr, value),
            Op::Load { ptr, .. } => self.read(vector, ptr, self.b.function()[inst].ty),
            Op::ICmp { predicate, lhs, rhs, .. } => {
                let [lhs, rhs] = [lhs, rhs].map(|pointer| self.byte_offset(pointer));
                self.b.icmp(signed(predicate), lhs, rhs)
            }
            op => {
                let call = MemoryCall::of(self.b.module, &op).expect("a planned access");
                return self.bulk(call, vector);
            }
        };
        self.replacements.insert(inst.into(), result);
        vector
    }

    fn bulk(&mut self, call: MemoryCall, vector: Value) -> Value {
        let count = self.b.module.as_u64(call.length).expect("a constant") / self.elements.size;
        if count == 0 {
            return vector;
        }
        if !call.copies {
            let element = self.splat(call.source);
            let parts = (0..count).map(|number| (number, element)).collect();
            return self.write_elements(vector, call.destination, parts);
        }
        // The whole source is read before anything is written, so an overlapping `memmove` is
        // right.
        let run = self.elements.run(&mut self.b, count);
        let value = if self.alloca.owns(call.source) {
            self.read(vector, call.source, run)
        } else {
            self.b.load(run, call.source, call.aligns[1])
        };
        if self.alloca.owns(call.destination) {
            return self.write(vector, call.destination, value);
        }
        self.b.store(value, call.destination, call.aligns[0]);
        vector
    }

    /// The element whose bytes are all `byte`.
    fn splat(&mut self, byte: Value) -> Value {
        if self.b.module.as_u64(byte) == Some(0) {
            return self.b.zero(self.elements.ty);
        }
        const ONES: i64 = 0x0101_0101_0101_0101;
        let bits = 8 * self.elements.size as u32;
        let pattern = match self.b.module.as_u64(byte) {
            Some(byte) => self.b.int(bits, ONES.wrapping_mul(byte as i64)),
            None => {
                let wide = self.b.resize(CastOp::ZExt, byte, bits);
                self.b.binary_imm(BinaryOp::Mul, wide, ONES)
            }
        };
        self.b.cast(CastOp::BitCast, pattern, self.elements.ty)
    }
}

fn plus(b: &mut Builder<'_>, value: Value, constant: i64) -> Value {
    match b.module.as_i64(value) {
        _ if constant == 0 => value,
        Some(known) => b.int(32, known + constant),
        None => b.binary_imm(BinaryOp::Add, value, constant),
    }
}

/// Offsets near an object order as their addresses do if they are taken as signed.
fn signed(predicate: IntPredicate) -> IntPredicate {
    match predicate {
        IntPredicate::Ugt => IntPredicate::Sgt,
        IntPredicate::Uge => IntPredicate::Sge,
        IntPredicate::Ult => IntPredicate::Slt,
        IntPredicate::Ule => IntPredicate::Sle,
        other => other,
    }
}
