//! One method for each kind of instruction but calls.

use std::cmp::Ordering as Width;

use super::Builder;
use crate::{
    Access, AddrSpace, Atomicity, BinaryOp, BlockId, CastOp, Flags, FloatPredicate, InstId,
    IntPredicate, Op, Ordering, RmwOp, Type, TypeId, Value,
};

fn plain(align: u64) -> Access {
    Access { align: Some(align), ..Access::default() }
}

impl Builder<'_> {
    fn typed_like(&mut self, like: Value, op: Op) -> Value {
        self.insert(op, self.type_of(like)).into()
    }

    fn effect(&mut self, op: Op) -> InstId {
        let void = self.module.types.void();
        self.insert(op, void)
    }

    /// `scalar`, or a vector of it if `like` is a vector.
    fn shaped_like(&mut self, like: Value, scalar: TypeId) -> TypeId {
        match self.module.types.vector_len(self.type_of(like)) {
            Some(len) => self.module.types.intern(Type::Vector(scalar, len)),
            None => scalar,
        }
    }

    /// A two-operand operation without flags.
    pub fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        self.binary_with(op, Flags::empty(), lhs, rhs)
    }

    /// A two-operand operation with flags.
    pub fn binary_with(&mut self, op: BinaryOp, flags: Flags, lhs: Value, rhs: Value) -> Value {
        self.typed_like(lhs, Op::Binary { op, flags, lhs, rhs })
    }

    /// An integer operation whose second operand is a constant.
    pub fn binary_imm(&mut self, op: BinaryOp, lhs: Value, rhs: i64) -> Value {
        let rhs = self.int_like(lhs, rhs);
        self.binary(op, lhs, rhs)
    }

    /// A conversion; `value` itself if it already has the type.
    pub fn cast(&mut self, op: CastOp, value: Value, to: TypeId) -> Value {
        if self.type_of(value) == to {
            return value;
        }
        self.insert(Op::Cast { op, flags: Flags::empty(), value }, to).into()
    }

    /// Truncates integers to `bits` bits, or widens them with `extend` (`zext` or `sext`).
    pub fn resize(&mut self, extend: CastOp, value: Value, bits: u32) -> Value {
        let op = match self.module.types.int_bits(self.type_of(value)).cmp(&Some(bits)) {
            Width::Equal => return value,
            Width::Less => extend,
            Width::Greater => CastOp::Trunc,
        };
        let scalar = self.module.types.int(bits);
        let to = self.shaped_like(value, scalar);
        self.cast(op, value, to)
    }

    /// `addrspacecast`; `ptr` itself if it is already in `space`.
    pub fn space_cast(&mut self, ptr: Value, space: AddrSpace) -> Value {
        let scalar = self.module.types.ptr(space);
        let to = self.shaped_like(ptr, scalar);
        self.cast(CastOp::AddrSpaceCast, ptr, to)
    }

    fn comparison(&mut self, like: Value, op: Op) -> Value {
        let bit = self.module.types.int(1);
        let ty = self.shaped_like(like, bit);
        self.insert(op, ty).into()
    }

    /// `icmp`.
    pub fn icmp(&mut self, predicate: IntPredicate, lhs: Value, rhs: Value) -> Value {
        self.comparison(lhs, Op::ICmp { predicate, flags: Flags::empty(), lhs, rhs })
    }

    /// `icmp` of integers against a constant.
    pub fn icmp_imm(&mut self, predicate: IntPredicate, lhs: Value, rhs: i64) -> Value {
        let rhs = self.int_like(lhs, rhs);
        self.icmp(predicate, lhs, rhs)
    }

    /// `fcmp`.
    pub fn fcmp(&mut self, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Value {
        self.comparison(lhs, Op::FCmp { predicate, flags: Flags::empty(), lhs, rhs })
    }

    /// `select`.
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.typed_like(if_true, Op::Select { flags: Flags::empty(), condition, if_true, if_false })
    }

    /// `freeze`.
    pub fn freeze(&mut self, value: Value) -> Value {
        self.typed_like(value, Op::Freeze(value))
    }

    /// `phi`, at the insertion point. [`add_incoming`](Self::add_incoming) adds edges later.
    pub fn phi(&mut self, ty: TypeId, incoming: &[(BlockId, Value)]) -> Value {
        self.insert(Op::Phi { flags: Flags::empty(), incoming: incoming.to_vec() }, ty).into()
    }

    /// Adds an edge to a phi.
    ///
    /// # Panics
    /// If `phi` is not one.
    pub fn add_incoming(&mut self, phi: Value, from: BlockId, value: Value) {
        let Value::Inst(phi) = phi else { panic!("not a phi") };
        let Op::Phi { incoming, .. } = &mut self.function_mut()[phi].op else {
            panic!("not a phi")
        };
        incoming.push((from, value));
    }

    /// `getelementptr`.
    pub fn gep(&mut self, flags: Flags, source: TypeId, base: Value, indices: &[Value]) -> Value {
        let scalar = self.module.types.scalar(self.type_of(base));
        let is_vector =
            |&index: &Value| self.module.types.vector_len(self.type_of(index)).is_some();
        let shape = indices.iter().copied().find(is_vector).unwrap_or(base);
        let ty = self.shaped_like(shape, scalar);
        self.insert(Op::Gep { flags, source, base, indices: indices.to_vec() }, ty).into()
    }

    /// `base` plus `offset` bytes; `base` itself if `offset` is the constant 0.
    pub fn ptr_add(&mut self, flags: Flags, base: Value, offset: Value) -> Value {
        if self.module.as_u64(offset) == Some(0) {
            return base;
        }
        let byte = self.module.types.int(8);
        self.gep(flags, byte, base, &[offset])
    }

    /// `extractelement`.
    pub fn extract_element(&mut self, vector: Value, index: Value) -> Value {
        let ty = self.module.types.scalar(self.type_of(vector));
        self.insert(Op::ExtractElement { vector, index }, ty).into()
    }

    /// `insertelement`.
    pub fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Value {
        self.typed_like(vector, Op::InsertElement { vector, element, index })
    }

    /// `shufflevector`.
    pub fn shuffle(&mut self, lhs: Value, rhs: Value, mask: Vec<Option<u32>>) -> Value {
        let element = self.module.types.scalar(self.type_of(lhs));
        let ty = self.module.types.intern(Type::Vector(element, mask.len() as u32));
        self.insert(Op::ShuffleVector { lhs, rhs, mask }, ty).into()
    }

    /// `extractvalue`.
    ///
    /// # Panics
    /// If the type has no such member.
    pub fn extract_value(&mut self, aggregate: Value, indices: &[u32]) -> Value {
        let member = |ty, &index| self.module.types.member(ty, u64::from(index));
        let ty = indices.iter().try_fold(self.type_of(aggregate), member).expect("a member");
        self.insert(Op::ExtractValue { aggregate, indices: indices.to_vec() }, ty).into()
    }

    /// `insertvalue`.
    pub fn insert_value(&mut self, aggregate: Value, element: Value, indices: &[u32]) -> Value {
        let indices = indices.to_vec();
        self.typed_like(aggregate, Op::InsertValue { aggregate, element, indices })
    }

    /// An `alloca` of one value, at the insertion point.
    pub fn alloca(&mut self, allocated: TypeId, align: u64) -> Value {
        let ty = self.module.types.ptr(self.module.layout.alloca_space);
        self.insert(Op::Alloca { allocated, count: None, align: Some(align) }, ty).into()
    }

    /// A plain `load`.
    pub fn load(&mut self, ty: TypeId, ptr: Value, align: u64) -> Value {
        self.insert(Op::Load { ptr, access: plain(align) }, ty).into()
    }

    /// A plain `store`.
    pub fn store(&mut self, value: Value, ptr: Value, align: u64) -> InstId {
        self.effect(Op::Store { value, ptr, access: plain(align) })
    }

    /// A naturally aligned `atomicrmw`.
    pub fn atomic_rmw(&mut self, op: RmwOp, ptr: Value, value: Value, atomic: Atomicity) -> Value {
        let align = self.module.store_size(self.type_of(value));
        let access = Access { atomic: Some(atomic), ..plain(align) };
        self.typed_like(value, Op::AtomicRmw { op, ptr, value, access })
    }

    /// `fence`, in the scope of this name or else the whole system.
    pub fn fence(&mut self, ordering: Ordering, scope: Option<&str>) -> InstId {
        self.effect(Op::Fence(Atomicity { ordering, scope: scope.map(Into::into) }))
    }

    /// `ret`.
    pub fn ret(&mut self, value: Option<Value>) -> InstId {
        self.effect(Op::Ret(value))
    }

    /// An unconditional `br`.
    pub fn br(&mut self, target: BlockId) -> InstId {
        self.effect(Op::Br(target))
    }

    /// A conditional `br`.
    pub fn cond_br(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) -> InstId {
        self.effect(Op::CondBr { condition, if_true, if_false })
    }
}
