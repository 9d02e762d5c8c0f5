//! The rules for addresses, accesses and atomics.

use super::{Check, Scope, require};
use crate::layout::is_valid_alignment;
use crate::{Access, Constant, Ordering, RmwOp, Type, TypeId, Value};

pub(super) fn alignment(align: Option<u64>) -> Check {
    require(align.is_none_or(is_valid_alignment), "an alignment is a power of two, at most 2^32")
}

impl Scope<'_> {
    pub(super) fn pointer(self, what: &str, ty: TypeId) -> Check {
        self.require_kind(matches!(self.module.types[ty], Type::Ptr(_)), what, "a pointer", ty)
    }

    pub(super) fn sized(self, ty: TypeId) -> Check {
        if self.module.is_sized(ty) {
            Ok(())
        } else {
            Err(format!("`{}` has no size", self.text(ty)))
        }
    }

    pub(super) fn gep(self, source: TypeId, base: Value, indices: &[Value], ty: TypeId) -> Check {
        let types = &self.module.types;
        let base = self.type_of(base);
        self.require_kind(types.addr_space(base).is_some(), "the base", "a pointer", base)?;
        let mut len = types.vector_len(base);
        let mut outer = None;
        for &index in indices {
            let index_type = self.type_of(index);
            self.require_kind(
                types.int_bits(index_type).is_some(),
                "an index",
                "an integer",
                index_type,
            )?;
            if let Some(own) = types.vector_len(index_type) {
                require(*len.get_or_insert(own) == own, "the vector operands differ in length")?;
            }
            outer = Some(match outer {
                None => self.sized(source).map(|()| source)?,
                Some(outer) => self.indexed(outer, index)?,
            });
        }
        let holds = types.scalar(ty) == types.scalar(base) && types.vector_len(ty) == len;
        self.require_kind(holds, "the result", "a pointer like the base, one per element", ty)
    }

    /// The type that `index` selects within `outer`.
    fn indexed(self, outer: TypeId, index: Value) -> Check<TypeId> {
        let types = &self.module.types;
        if !matches!(types[outer], Type::Struct(_)) {
            let element = types.member(outer, 0);
            return element
                .ok_or_else(|| format!("`{}` has no members to index", self.text(outer)));
        }
        let is_i32 = types.int_bits(self.type_of(index)) == Some(32);
        let field = if is_i32 { self.splat_literal(index) } else { None };
        let field = field.ok_or("an index into a structure must be an `i32` literal")?;
        types
            .member(outer, field)
            .ok_or_else(|| format!("`{}` has no member {field}", self.text(outer)))
    }

    /// An integer literal, or the one that fills a vector.
    fn splat_literal(self, value: Value) -> Option<u64> {
        let Value::Const(id) = value else { return None };
        match &self.module.constants[id] {
            Constant::Zero => Some(0),
            Constant::Aggregate(all) if all.iter().all(|element| *element == all[0]) => {
                self.module.as_u64((*all.first()?).into())
            }
            _ => self.module.as_u64(value),
        }
    }

    pub(super) fn alloca(
        self,
        allocated: TypeId,
        count: Option<Value>,
        align: Option<u64>,
        ty: TypeId,
    ) -> Check {
        self.sized(allocated)?;
        count.map_or(Ok(()), |count| self.integer("the number of elements", count))?;
        alignment(align)?;
        self.pointer("the result", ty)
    }

    pub(super) fn load(self, ptr: Value, access: &Access, ty: TypeId) -> Check {
        let ordering = self.plain_access(ptr, access, ty)?;
        require(
            !matches!(ordering, Some(Ordering::Release | Ordering::AcqRel)),
            "a load cannot release",
        )
    }

    pub(super) fn store(self, ptr: Value, access: &Access, ty: TypeId) -> Check {
        let ordering = self.plain_access(ptr, access, ty)?;
        require(
            !matches!(ordering, Some(Ordering::Acquire | Ordering::AcqRel)),
            "a store cannot acquire",
        )
    }

    fn plain_access(self, ptr: Value, access: &Access, ty: TypeId) -> Check<Option<Ordering>> {
        let is_aligned = access.atomic.is_none() || access.align.is_some();
        require(is_aligned, "an atomic load or store must state its alignment")?;
        self.access(ptr, access, ty)
    }

    /// Checks what all accesses share, and gives the ordering of an atomic one.
    fn access(self, ptr: Value, access: &Access, ty: TypeId) -> Check<Option<Ordering>> {
        self.pointer("the address", self.type_of(ptr))?;
        self.sized(ty)?;
        alignment(access.align)?;
        let Some(atomicity) = &access.atomic else { return Ok(None) };
        let types = &self.module.types;
        let is_scalar =
            matches!(types[types.scalar(ty)], Type::Int(_) | Type::Float(_) | Type::Ptr(_));
        self.require_kind(
            is_scalar,
            "an atomic value",
            "an integer, float, pointer or vector",
            ty,
        )?;
        let bits = self.module.size_in_bits(ty);
        let holds = bits >= 8 && bits.is_power_of_two();
        self.require_kind(holds, "an atomic value", "a power of two of bytes", ty)?;
        Ok(Some(atomicity.ordering))
    }

    fn read_modify_write(self, ptr: Value, access: &Access, ty: TypeId) -> Check {
        let ordering = self.access(ptr, access, ty)?;
        let is_ordered = ordering.is_some_and(|ordering| ordering != Ordering::Unordered);
        require(is_ordered, "the ordering must be `monotonic` or stronger")
    }

    pub(super) fn atomic_rmw(self, op: RmwOp, ptr: Value, access: &Access, ty: TypeId) -> Check {
        use RmwOp::{FAdd, FMax, FMaximum, FMaximumNum, FMin, FMinimum, FMinimumNum, FSub, Xchg};
        match op {
            Xchg => {}
            FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum => {
                self.require_kind(self.is_float(ty), "the operand", "a float", ty)?;
            }
            _ => {
                let is_integer = matches!(self.module.types[ty], Type::Int(_));
                self.require_kind(is_integer, "the operand", "an integer", ty)?;
            }
        }
        self.read_modify_write(ptr, access, ty)
    }

    pub(super) fn cmpxchg(
        self,
        ptr: Value,
        operand: TypeId,
        access: &Access,
        failure: Ordering,
        ty: TypeId,
    ) -> Check {
        let types = &self.module.types;
        let is_comparable = matches!(types[operand], Type::Int(_) | Type::Ptr(_));
        self.require_kind(is_comparable, "the operands", "integers or pointers", operand)?;
        self.read_modify_write(ptr, access, operand)?;
        let only_loads =
            matches!(failure, Ordering::Monotonic | Ordering::Acquire | Ordering::SeqCst);
        require(only_loads, "the ordering on failure must be `monotonic`, `acquire` or `seq_cst`")?;
        let holds = matches!(&types[ty], Type::Struct(body) if body.name.is_none() && !body.packed
            && matches!(body.fields[..], [old, flag] if old == operand && types[flag] == Type::Int(1)));
        self.require_kind(holds, "the result", "the old value and an `i1`", ty)
    }
}
