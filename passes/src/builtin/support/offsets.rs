//! Addresses as a base plus a sum of scaled values.

use amdsim_ir::analysis::Uses;
use amdsim_ir::{CastOp, Constant, Function, InstId, Module, Op, Type, TypeId, Value};

/// `constant + Σ value · scale` bytes, wrapping. Each value counts as signed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offset {
    pub(crate) constant: i64,
    pub(crate) terms: Vec<(Value, i64)>,
}

impl Offset {
    /// What a `getelementptr` adds to its base. Vector indices of structures give `None`.
    pub(crate) fn of_gep(module: &Module, source: TypeId, indices: &[Value]) -> Option<Self> {
        let mut offset = Self::default();
        let mut ty = source;
        for (position, &index) in indices.iter().enumerate() {
            if position > 0 {
                if let Type::Struct(body) = &module.types[ty] {
                    let field = usize::try_from(module.as_u64(index)?).ok()?;
                    let start = *module.struct_layout(ty).offsets.get(field)?;
                    offset.constant = offset.constant.wrapping_add(start as i64);
                    ty = body.fields[field];
                    continue;
                }
                ty = module.types.member(ty, 0)?;
            }
            let scale = module.alloc_size(ty) as i64;
            match module.as_i64(index) {
                Some(n) => offset.constant = offset.constant.wrapping_add(n.wrapping_mul(scale)),
                None if scale != 0 => offset.terms.push((index, scale)),
                None => {}
            }
        }
        Some(offset)
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        let terms = [&self.terms[..], &other.terms].concat();
        Self { constant: self.constant.wrapping_add(other.constant), terms }
    }

    /// The largest power of two, up to 2^32, that is sure to divide the offset.
    pub(crate) fn granule(&self) -> u64 {
        let bits = self.terms.iter().fold(self.constant, |bits, (_, scale)| bits | scale);
        super::align_at(1 << 32, bits as u64)
    }
}

/// The operation that makes `value`, whether an instruction or a constant expression.
pub(crate) fn definition<'a>(
    module: &'a Module,
    function: &'a Function,
    value: Value,
) -> Option<&'a Op> {
    match value {
        Value::Inst(inst) => Some(&function[inst].op),
        Value::Const(id) => match &module.constants[id] {
            Constant::Expr(op) => Some(op),
            _ => None,
        },
        Value::Param(_) => None,
    }
}

/// The constant number of bytes by which `op` moves its pointer operand, if that is all it does.
pub(crate) fn constant_step(module: &Module, op: &Op) -> Option<(Value, i64)> {
    match op {
        Op::Cast { op: CastOp::BitCast, value, .. } => Some((*value, 0)),
        Op::Gep { source, base, indices, .. } => {
            let offset = Offset::of_gep(module, *source, indices)?;
            offset.terms.is_empty().then_some((*base, offset.constant))
        }
        _ => None,
    }
}

/// The instructions that use `base`, or `base` plus a constant, other than by adding a constant.
/// Each comes with the pointer that it uses and that pointer's offset.
pub(crate) fn uses_at_constant_offsets(
    module: &Module,
    function: &Function,
    uses: &Uses,
    base: Value,
) -> Vec<(InstId, Value, i64)> {
    let mut found = Vec::new();
    let mut stack = vec![(base, 0_i64)];
    while let Some((pointer, offset)) = stack.pop() {
        for &user in uses.users(pointer) {
            match constant_step(module, &function[user].op) {
                Some((_, step)) => stack.push((user.into(), offset.wrapping_add(step))),
                None => found.push((user, pointer, offset)),
            }
        }
    }
    found
}

/// What `pointer` is made from by offsets and casts.
pub(crate) fn root(module: &Module, function: &Function, pointer: Value) -> Value {
    /// Ends the search in unreachable code, where a pointer can be made from itself.
    const MAX_STEPS: usize = 64;
    let source = |&value: &Value| match definition(module, function, value)? {
        Op::Gep { base: from, .. }
        | Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value: from, .. } => Some(*from),
        _ => None,
    };
    std::iter::successors(Some(pointer), source).take(MAX_STEPS).last().unwrap_or(pointer)
}
