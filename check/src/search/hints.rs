//! What the code of both sides suggests about inputs: its constants, the values that decide its
//! comparisons, and which numbers it uses as addresses. A wrong hint only wastes a launch.

use amdsim_gcn::MAX_WORKGROUP_SIZE;
use std::collections::{BTreeMap, BTreeSet};

use amdsim_ir::{
    AddrSpace, BinaryOp, CastOp, ConstId, Constant, FloatKind, Function, Inst, Module, Op, Type,
    TypeId, Value,
};
use amdsim_sim::Effects;

use crate::float;
use crate::ir_function::{IrFunction, does};
use crate::side::Sides;

/// How many instructions a value is followed back through.
const DEPTH: u32 = 6;

/// What an integer argument, or the memory behind a pointer argument, is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A 64-bit address.
    Address,
    /// The four dwords of a buffer resource.
    Resource,
}

/// What the code suggests about inputs.
#[derive(Default)]
pub(super) struct Hints {
    /// Those that only one side has are listed twice.
    ints: Vec<i64>,
    floats: Vec<f64>,
    /// The values at which a comparison flips: for each argument, in it or behind it, and then
    /// those that could not be traced to one.
    deciding: BTreeMap<Option<usize>, Vec<i64>>,
    roles: BTreeMap<usize, Role>,
    pub(super) has_floats: bool,
    /// The formats that it computes in.
    pub(super) formats: Vec<FloatKind>,
    /// The 64-bit words of its widest integer input, if that has several.
    pub(super) limbs: Option<u64>,
    /// Whether it loads integers that may be floats.
    loads_raw_words: bool,
    /// Whether it loads pointers to global memory.
    pub(super) loads_pointers: bool,
    /// The lengths of its arrays in LDS, and its constants, that a group could have as a size.
    pub(super) extents: BTreeSet<u32>,
    /// Whether the function itself asks where in the launch it runs, and whether about a second dimension.
    pub(super) reads_ids: bool,
    pub(super) reads_rows: bool,
    /// Whether work-items can tell themselves apart.
    pub(super) has_ids: bool,
    /// Whether they can tell a 2-D launch from a 1-D one.
    pub(super) is_spatial: bool,
    /// Whether one lane can change what its whole wave does.
    pub(super) has_votes: bool,
}

impl Hints {
    pub(super) fn new(sides: Sides<'_>) -> Self {
        let mut hints = Self { has_ids: sides.reference.is_wrapped(), ..Self::default() };
        let old = hints.read(sides.reference);
        let new = sides.candidate.ir().map_or_else(|| old.clone(), |after| hints.read(after));
        hints.ints =
            old.union(&new).chain(old.symmetric_difference(&new)).copied().chain([0]).collect();
        for values in hints.deciding.values_mut() {
            // Large ones first: random values find the small ones anyway.
            values.sort_unstable_by_key(|&value| (std::cmp::Reverse(value.unsigned_abs()), value));
            values.dedup();
        }
        let sizes = old.iter().filter_map(|&constant| u32::try_from(constant).ok());
        hints.extents.extend(sizes);
        hints.extents.retain(|size| (2..=MAX_WORKGROUP_SIZE).contains(size));
        hints.floats.push(1.0);
        hints.floats.sort_by(f64::total_cmp);
        hints.floats.dedup();
        hints
    }

    /// The code's integers. There is at least one.
    pub(super) fn ints(&self) -> &[i64] {
        &self.ints
    }

    /// The values that decide a comparison of an argument, or else of something unknown.
    pub(super) fn deciding(&self, argument: Option<usize>) -> Option<&[i64]> {
        self.deciding.get(&argument).or_else(|| self.deciding.get(&None)).map(Vec::as_slice)
    }

    /// Floats worth trying. There is at least one.
    pub(super) fn floats(&self) -> &[f64] {
        &self.floats
    }

    /// The format of the floats that it seems to load as integers.
    pub(super) fn packed(&self) -> Option<FloatKind> {
        self.formats
            .iter()
            .copied()
            .filter(|_| self.loads_raw_words)
            .min_by_key(|format| format.bits())
    }

    pub(super) fn role(&self, argument: usize) -> Option<Role> {
        self.roles.get(&argument).copied()
    }

    /// Takes the hints of one side, and returns its integers.
    fn read(&mut self, side: &IrFunction<'_>) -> BTreeSet<i64> {
        let module = side.module();
        let mut ints = BTreeSet::new();
        for global in side
            .reach
            .globals
            .iter()
            .map(|&id| &module.globals[id])
            .filter(|it| it.space == AddrSpace::LOCAL)
        {
            let mut ty = global.ty;
            while let Type::Array(element, len) = module.types[ty] {
                self.extents.extend(u32::try_from(len));
                ty = element;
            }
        }
        for &id in &side.reach.functions {
            let function = &module.functions[id];
            self.has_ids |= does(function, Effects::IDENTITY | Effects::CROSS_LANE);
            self.is_spatial |= does(function, Effects::DIMENSIONS);
            self.has_votes |= does(function, Effects::VOTE);
            let is_root = id == side.function;
            Reader { hints: self, ints: &mut ints, module, function, is_root }.read();
        }
        ints
    }
}

/// Takes the hints of one function.
struct Reader<'a> {
    hints: &'a mut Hints,
    ints: &'a mut BTreeSet<i64>,
    module: &'a Module,
    function: &'a Function,
    /// Whether its parameters are the launch's arguments.
    is_root: bool,
}

impl Reader<'_> {
    fn read(&mut self) {
        let module = self.module;
        let function = self.function;
        function.params.iter().for_each(|param| self.note_input(param.ty));
        for inst in function.all_insts().map(|inst| &function[inst]) {
            self.note_kind(inst);
            for operand in inst.op.operands() {
                if let Value::Const(constant) = operand {
                    self.note_constant(constant);
                }
            }
            match &inst.op {
                &Op::ICmp { lhs, rhs, .. } => match (self.int(lhs), self.int(rhs)) {
                    (_, Some(target)) => self.solve(lhs, target, DEPTH),
                    (Some(target), _) => self.solve(rhs, target, DEPTH),
                    _ => {}
                },
                Op::Switch { value, cases, .. } => {
                    for target in cases.iter().filter_map(|case| module.as_i64(case.0.into())) {
                        self.solve(*value, target, DEPTH);
                    }
                }
                &Op::Cast { op: CastOp::IntToPtr, value, .. } => {
                    let space = module.types.addr_space(inst.ty);
                    if matches!(
                        space,
                        Some(AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT)
                    ) {
                        self.assign(value, Role::Address);
                    }
                }
                Op::Call(call)
                    if module
                        .callee(call)
                        .is_some_and(|id| does(&module.functions[id], Effects::BUFFER)) =>
                {
                    let is_wide =
                        |&value: &Value| module.store_size(module.type_of(function, value)) == 16;
                    if let Some(resource) =
                        call.args.iter().filter_map(|arg| arg.value()).rfind(is_wide)
                    {
                        self.assign(resource, Role::Resource);
                    }
                }
                _ => {}
            }
        }
    }

    /// Notes what sort of work an instruction does.
    fn note_kind(&mut self, inst: &Inst) {
        let module = self.module;
        if let Type::Float(format) = module.types[module.types.scalar(inst.ty)] {
            self.hints.has_floats = true;
            if format.bits() <= 64 && !self.hints.formats.contains(&format) {
                self.hints.formats.push(format);
            }
        }
        let is_integer = |ty| matches!(module.types[module.types.scalar(ty)], Type::Int(_));
        match &inst.op {
            &Op::Cast { op: CastOp::BitCast, value: Value::Inst(from), .. }
                if !is_integer(inst.ty) =>
            {
                let from = &self.function[from];
                self.hints.loads_raw_words |=
                    is_integer(from.ty) && matches!(from.op, Op::Load { .. });
            }
            Op::Call(call)
                if module
                    .callee(call)
                    .is_some_and(|id| does(&module.functions[id], Effects::BUFFER)) =>
            {
                self.hints.loads_raw_words |= is_integer(inst.ty);
            }
            Op::Load { ptr, .. } => {
                self.note_input(inst.ty);
                let is_device = |ty| {
                    matches!(
                        module.types.addr_space(ty),
                        Some(AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT)
                    )
                };
                self.hints.loads_pointers |=
                    is_device(inst.ty) && is_device(module.type_of(self.function, *ptr));
            }
            Op::Call(call)
                if let Some(callee) = module.callee(call).map(|id| &module.functions[id])
                    && does(callee, Effects::IDENTITY) =>
            {
                // OpenCL's functions take the dimension as their argument.
                let axis = call.args.first().and_then(|arg| self.int(arg.value()?));
                self.hints.reads_ids = true;
                self.hints.reads_rows |= does(callee, Effects::DIMENSIONS) && axis != Some(0);
            }
            _ => {}
        }
    }

    fn note_input(&mut self, ty: TypeId) {
        if let Some(bits @ 65..) = self.module.types.int_bits(ty) {
            self.hints.limbs = self.hints.limbs.max(Some(bits.div_ceil(64).into()));
        }
    }

    fn note_constant(&mut self, id: ConstId) {
        let ty = self.module.constants.type_of(id);
        match (&self.module.constants[id], &self.module.types[ty]) {
            (Constant::Float(bits), &Type::Float(format)) => {
                self.hints.floats.push(float::decode(format, bits.word(0)));
            }
            (Constant::Aggregate(parts), Type::Vector(..)) => {
                parts.iter().for_each(|&part| self.note_constant(part))
            }
            _ => self.ints.extend(self.module.as_i64(id.into())),
        }
    }

    /// A constant integer, or the first element of a vector of them.
    fn int(&self, value: Value) -> Option<i64> {
        let Value::Const(id) = value else { return None };
        match &self.module.constants[id] {
            Constant::Aggregate(parts) => self.module.as_i64((*parts.first()?).into()),
            _ => self.module.as_i64(value),
        }
    }

    /// Works back from `value` to an input that may make it `target`.
    fn solve(&mut self, value: Value, target: i64, depth: u32) {
        let op = match value {
            Value::Inst(inst) if depth > 0 => Some(&self.function[inst].op),
            Value::Const(_) => return,
            _ => None,
        };
        match op {
            Some(&Op::Binary { op, lhs, rhs, .. }) => match (self.int(lhs), self.int(rhs)) {
                (_, Some(known)) => self.solve(lhs, invert(op, target, known), depth - 1),
                (Some(known), _) if op == BinaryOp::Sub => {
                    self.solve(rhs, known.wrapping_sub(target), depth - 1)
                }
                (Some(known), _) => self.solve(rhs, invert(op, target, known), depth - 1),
                _ => [lhs, rhs]
                    .into_iter()
                    .for_each(|operand| self.solve(operand, target, depth / 2)),
            },
            Some(&(Op::Cast { value, .. } | Op::Freeze(value))) => {
                self.solve(value, target, depth - 1)
            }
            _ => {
                self.ints.insert(target);
                let argument = self.argument_behind(value);
                self.hints.deciding.entry(argument).or_default().push(target);
            }
        }
    }

    fn assign(&mut self, value: Value, role: Role) {
        self.hints.roles.extend(self.argument_behind(value).map(|argument| (argument, role)));
    }

    /// The argument that a value is, is part of, or is loaded through.
    fn argument_behind(&self, mut value: Value) -> Option<usize> {
        for _ in 0..2 * DEPTH {
            value = match value {
                Value::Param(index) => return self.is_root.then_some(index as usize),
                Value::Const(_) => return None,
                Value::Inst(inst) => match self.function[inst].op {
                    Op::Load { ptr: from, .. }
                    | Op::Gep { base: from, .. }
                    | Op::Cast {
                        op: CastOp::BitCast | CastOp::AddrSpaceCast, value: from, ..
                    }
                    | Op::Binary { op: BinaryOp::Add, lhs: from, .. }
                    | Op::ExtractElement { vector: from, .. }
                    | Op::ExtractValue { aggregate: from, .. } => from,
                    _ => return None,
                },
            };
        }
        None
    }
}

/// An `x` for which `x op known` is `target`, where there is a plain one.
fn invert(op: BinaryOp, target: i64, known: i64) -> i64 {
    match op {
        BinaryOp::Add => target.wrapping_sub(known),
        BinaryOp::Sub => target.wrapping_add(known),
        BinaryOp::Xor => target ^ known,
        BinaryOp::Shl => target.wrapping_shr(known as u32),
        BinaryOp::LShr | BinaryOp::AShr => target.wrapping_shl(known as u32),
        BinaryOp::UDiv | BinaryOp::SDiv => target.wrapping_mul(known),
        BinaryOp::Mul if known != 0 => {
            // Newton's iteration doubles the correct bits of an odd number's inverse.
            let zeros = known.trailing_zeros();
            let odd = known >> known.trailing_zeros();
            let inverse =
                (0..5).fold(odd, |x, _| x.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(x))));
            (target >> zeros).wrapping_mul(inverse)
        }
        _ => target,
    }
}
