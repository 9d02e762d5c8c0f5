//! Atomics, barriers and messages: the ways in which work-items meet without a race.

use amdsim_ir::{
    Access, Atomicity, BinaryOp, CastOp, FloatKind, IntPredicate, Op, Ordering, RmwOp, Value,
};

use super::{Body, Flow};
use crate::profile::Traits;

/// Operations whose last result does not depend on their order.
const COMMUTING: [RmwOp; 10] = {
    use RmwOp::*;
    [Add, Add, Sub, And, Or, Xor, Max, Min, UMax, UMin]
};

fn atomically(ordering: Ordering, scope: &str) -> Atomicity {
    Atomicity { ordering, scope: Some(scope.into()) }
}

fn atomic_access(align: u64, atomic: Atomicity) -> Access {
    Access { align: Some(align), volatile: false, atomic: Some(atomic) }
}

impl Body<'_, '_> {
    fn ordering(&mut self) -> Ordering {
        use Ordering::*;
        self.dice.pick(&[Monotonic, Monotonic, Monotonic, Acquire, AcqRel, SeqCst])
    }

    fn atomic_store(&mut self, value: Value, ptr: Value, ordering: Ordering) {
        let size = self.b.module.store_size(self.b.type_of(value));
        let access = atomic_access(size, atomically(ordering, "workgroup"));
        let void = self.b.module.types.void();
        self.b.insert(Op::Store { value, ptr, access }, void);
    }

    /// A new cell of LDS that holds `first` for all work-items.
    fn group_cell(&mut self, first: Value) -> Value {
        let ty = self.b.type_of(first);
        let cell = self.lds_variable(ty, self.b.module.abi_align(ty));
        self.atomic_store(first, cell, Ordering::Monotonic);
        self.b.barrier();
        cell
    }

    /// An atomic on the work-item's own memory, whose result is therefore fixed.
    pub(super) fn own_atomic(&mut self) {
        let bits = self.dice.pick(&[32, 32, 64]);
        let ordering = self.ordering();
        let ty = self.int(bits);
        let size = u64::from(bits / 8);
        let atomic = atomically(ordering, "agent");
        let Some(place) = self.place_of(ty) else { return };
        if place.align < size || place.may_be_private() {
            return;
        }
        let ptr = place.pointer;
        let value = self.any_value(ty);
        if !self.dice.one_in(3) {
            let op = self.dice.pick(&[&COMMUTING[..], &[RmwOp::Xchg, RmwOp::Nand]].concat());
            let old = self.b.atomic_rmw(op, ptr, value, atomic);
            return self.keep(old);
        }
        let expected =
            if self.dice.one_in(2) { self.b.load(ty, ptr, size) } else { self.value(ty) };
        let access = atomic_access(size, atomic);
        let failure = Ordering::Monotonic;
        // A weak exchange may fail for no reason, so it must leave the same value either way.
        let weak = self.dice.one_in(3);
        let new = if weak { expected } else { value };
        let bit = self.int(1);
        let pair = self.structure(vec![ty, bit], false);
        let pair = self.b.insert(Op::CmpXchg { ptr, expected, new, access, failure, weak }, pair);
        let [old, swapped] = [0, 1].map(|index| self.b.extract_value(pair.into(), &[index]));
        self.keep(old);
        self.emit(swapped);
    }

    /// An atomic of many work-items on one cell.
    pub(super) fn shared_atomic(&mut self) {
        let (ty, op) = if self.sometimes(Traits::FLOATS, 2) {
            (self.float(FloatKind::Float), self.dice.pick(&[RmwOp::FMax, RmwOp::FMin]))
        } else {
            let bits = self.dice.pick(&[32, 32, 64]);
            (self.int(bits), self.dice.pick(&COMMUTING))
        };
        let value = self.any_value(ty);
        let ordering = self.ordering();
        let in_lds = self.flow == Flow::Together && self.sometimes(Traits::BARRIERS, 2);
        let cell = if in_lds {
            let first = self.constant(ty);
            self.group_cell(first.into())
        } else if self.is_kernel() {
            self.shared_bytes(8)
        } else {
            return;
        };
        let scope = if in_lds { "workgroup" } else { "agent" };
        let old = self.b.atomic_rmw(op, cell, value, atomically(ordering, scope));
        // What one work-item sees depends on the order, so it decides nothing.
        if self.dice.one_in(4) {
            self.emit(old);
        }
        if in_lds {
            self.b.barrier();
            let last = self.b.load(ty, cell, 4);
            self.keep_as(last, true);
            self.b.barrier();
        }
    }

    /// Between two barriers, reads the memory of another work-item.
    pub(super) fn exchange(&mut self) {
        let visible = self.regions.iter().copied().filter(|region| region.all.is_some());
        let Some(region) = self.dice.among(visible) else { return };
        if self.flow != Flow::Together {
            return;
        }
        let shape = self.plan.shape;
        let other = match self.dice.below(3) {
            1 if shape.whole => self.b.binary_imm(BinaryOp::LShr, self.item, 1),
            2 if shape.whole && shape.fixed.is_some() => {
                let last = self.b.int(32, i64::from(shape.items) - 1);
                self.b.binary(BinaryOp::Sub, last, self.item)
            }
            _ => self.b.int(32, 0),
        };
        self.b.barrier();
        let region = self.slice(region, other);
        self.load_from(region);
        self.b.barrier();
    }

    /// The first work-item publishes a value with a release. The others read it if an acquire
    /// shows it and else compute it, so the result does not depend on who was first.
    pub(super) fn message(&mut self) {
        if !self.is_kernel() || self.flow != Flow::Together || self.depth > 0 {
            return;
        }
        let word = self.int(32);
        let shape = self.plan.shape;
        let content = self.uniform_value(word);
        let [zero, one] = [0, 1].map(|n| self.b.int(32, n));
        let boxes = self.shared_bytes(u64::from(shape.groups * shape.items) * 4);
        let mailbox = self.b.gep(amdsim_ir::Flags::INBOUNDS, word, boxes, &[self.first_item]);
        let flag = self.group_cell(zero);
        let [send, poll, read, join] = ["send", "poll", "read", "bb"].map(|n| self.b.add_block(n));
        let is_first = self.b.icmp_imm(IntPredicate::Eq, self.item, 0);
        self.b.cond_br(is_first, send, poll);

        self.b.move_to_end(send);
        self.b.store(content, mailbox, 4);
        let fence =
            self.sometimes(Traits::CLAIMS, 2).then(|| self.dice.pick(&["workgroup", "agent"]));
        if fence.is_some() {
            self.b.fence(Ordering::Release, fence);
            self.b.atomic_rmw(
                RmwOp::Xchg,
                flag,
                one,
                atomically(Ordering::Monotonic, "workgroup-one-as"),
            );
        } else {
            self.atomic_store(one, flag, Ordering::Release);
        }
        self.b.br(join);

        self.b.move_to_end(poll);
        let ordering = if fence.is_some() { Ordering::Monotonic } else { Ordering::Acquire };
        let access = atomic_access(4, atomically(ordering, "workgroup"));
        let sent = self.b.insert(Op::Load { ptr: flag, access }, word);
        let bit = self.int(1);
        let sent = self.b.cast(CastOp::Trunc, sent.into(), bit);
        self.b.cond_br(sent, read, join);

        self.b.move_to_end(read);
        if fence.is_some() {
            self.b.fence(Ordering::Acquire, fence);
        }
        let received = self.b.load(word, mailbox, 4);
        self.b.br(join);

        self.b.move_to_end(join);
        let result = self.b.phi(word, &[(send, content), (poll, content), (read, received)]);
        self.keep(result);
    }
}
