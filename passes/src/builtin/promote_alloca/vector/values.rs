//! Converting between a value of any type and the vector elements that hold its bytes.

use amdsim_ir::{Builder, CastOp, Module, Type, TypeId, Value};

/// The members of an aggregate or vector, each with its offset; `None` for a scalar.
fn members(module: &Module, ty: TypeId) -> Option<Vec<(TypeId, u64)>> {
    let repeated = |element, len: u64, stride: u64| {
        // Elements of size zero are skipped: they hold nothing, and there can be any number of
        // them.
        (0..if stride == 0 { 0 } else { len }).map(|index| (element, index * stride)).collect()
    };
    Some(match &module.types[ty] {
        &Type::Vector(element, len) => repeated(element, len.into(), module.store_size(element)),
        &Type::Array(element, len) => repeated(element, len, module.alloc_size(element)),
        Type::Struct(body) => {
            body.fields.iter().copied().zip(module.struct_layout(ty).offsets).collect()
        }
        _ => return None,
    })
}

/// The scalars of a small type with their offsets, if each is 1, 2, 4 or 8 whole bytes.
pub(super) fn scalars(module: &Module, ty: TypeId) -> Option<Vec<(TypeId, u64)>> {
    let mut found = Vec::new();
    let mut stack = vec![(ty, 0)];
    while let Some((ty, offset)) = stack.pop() {
        match members(module, ty) {
            Some(parts) => {
                let parts = parts.into_iter().rev().filter(|&(ty, _)| module.store_size(ty) > 0);
                stack.extend(parts.map(|(ty, at)| (ty, offset + at)));
            }
            None if matches!(module.size_in_bits(ty), 8 | 16 | 32 | 64) => found.push((ty, offset)),
            None => return None,
        }
    }
    Some(found)
}

/// The elements of one vector.
#[derive(Clone, Copy)]
pub(super) struct Elements {
    pub(super) ty: TypeId,
    pub(super) size: u64,
}

impl Elements {
    /// `count` elements as one value.
    pub(super) fn run(self, b: &mut Builder<'_>, count: u64) -> TypeId {
        match count {
            1 => self.ty,
            _ => b.module.types.intern(Type::Vector(self.ty, count as u32)),
        }
    }

    /// The value of type `ty` whose first element is number `first`. `element` fetches one.
    pub(super) fn join(
        self,
        b: &mut Builder<'_>,
        ty: TypeId,
        first: u64,
        element: &mut dyn FnMut(&mut Builder<'_>, u64) -> Value,
    ) -> Value {
        let size = b.module.store_size(ty);
        if size == 0 {
            return b.zero(ty);
        }
        let Some(parts) = members(b.module, ty) else {
            let run = self.run(b, size / self.size);
            let bits = if size == self.size {
                element(b, first)
            } else {
                self.join(b, run, first, element)
            };
            return b.cast(CastOp::BitCast, bits, ty);
        };
        let start = b.poison(ty);
        (0..).zip(parts).fold(start, |whole, (index, (part, offset))| {
            let part = self.join(b, part, first + offset / self.size, element);
            if b.module.types.vector_len(ty).is_none() {
                return b.insert_value(whole, part, &[index]);
            }
            let index = b.int(32, index.into());
            b.insert_element(whole, part, index)
        })
    }

    /// Appends the elements of `value` to `found`, each with its number, counting from `first`.
    pub(super) fn split(
        self,
        b: &mut Builder<'_>,
        value: Value,
        first: u64,
        found: &mut Vec<(u64, Value)>,
    ) {
        let ty = b.type_of(value);
        let size = b.module.store_size(ty);
        let Some(parts) = members(b.module, ty) else {
            let run = self.run(b, size / self.size);
            let bits = b.cast(CastOp::BitCast, value, run);
            if size == self.size {
                found.push((first, bits))
            } else {
                self.split(b, bits, first, found)
            }
            return;
        };
        for (index, (part, offset)) in (0..).zip(parts) {
            if b.module.store_size(part) == 0 {
                continue;
            }
            let part = if b.module.types.vector_len(ty).is_some() {
                let index = b.int(32, index.into());
                b.extract_element(value, index)
            } else {
                b.extract_value(value, &[index])
            };
            self.split(b, part, first + offset / self.size, found);
        }
    }
}
