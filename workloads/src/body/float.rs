//! Floating point. A result that may vary goes straight to memory and decides nothing.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{CastOp, Flags, FloatKind, FloatPredicate, MdKind, MdNode, MdOperand, Op};
use amdsim_ir::{TypeId, Value};

use super::Body;

const ONE_OPERAND: [&str; 7] = ["fabs", "floor", "ceil", "trunc", "rint", "round", "sqrt"];
const TWO_OPERANDS: [&str; 5] = ["minnum", "maxnum", "minimum", "maximum", "copysign"];

const PREDICATES: [FloatPredicate; 12] = {
    use FloatPredicate::*;
    [Olt, Ogt, Ole, Oge, Oeq, One, Ord, Uno, Ueq, Une, Ult, Uge]
};

/// The mangled names of OpenCL's functions on `float`, and what follows their first argument.
const LIBRARY: [(&str, &str); 14] = [
    ("_Z3powff", "f"),
    ("_Z3powff", "f"),
    ("_Z4powrff", "f"),
    ("_Z4pownfi", "i"),
    ("_Z5rootnfi", "i"),
    ("_Z5ldexpfi", "i"),
    ("_Z4fminff", "f"),
    ("_Z4fmaxff", "f"),
    ("_Z3fmafff", "ff"),
    ("_Z4sqrtf", ""),
    ("_Z5rsqrtf", ""),
    ("_Z4exp2f", ""),
    ("_Z4log2f", ""),
    ("_Z3sinf", ""),
];

impl Body<'_, '_> {
    fn floats(&mut self) -> TypeId {
        let scalar = self.float_type();
        self.maybe_vector(scalar)
    }

    pub(super) fn exact_float(&mut self) {
        let ty = self.floats();
        let lhs = self.value(ty);
        let rhs = self.operand(ty);
        let result = match self.dice.below(10) {
            0..3 => self.b.binary(self.dice.pick(&[FAdd, FSub, FMul, FDiv]), lhs, rhs),
            3 => self.b.insert(Op::FNeg { flags: Flags::empty(), value: lhs }, ty).into(),
            4 => {
                let name = self.dice.pick(&ONE_OPERAND);
                self.overloaded(name, &[lhs])
            }
            5 => {
                let name = self.dice.pick(&TWO_OPERANDS);
                self.overloaded(name, &[lhs, rhs])
            }
            6 => {
                let addend = self.operand(ty);
                self.overloaded("fma", &[lhs, rhs, addend])
            }
            7 => {
                let condition = self.b.fcmp(self.dice.pick(&PREDICATES), lhs, rhs);
                let other = if self.dice.one_in(2) { self.operand(ty) } else { rhs };
                self.b.select(condition, lhs, other)
            }
            8 => self.conversion(lhs),
            _ => self.target_float(),
        };
        self.keep(result);
    }

    fn conversion(&mut self, value: Value) -> Value {
        let ty = self.b.type_of(value);
        let integer = self.int_type();
        let float = self.float_type();
        let integers = self.shaped_like(ty, integer);
        let floats = self.shaped_like(ty, float);
        match self.dice.below(3) {
            0 => {
                let source = self.value(integers);
                self.b.cast(self.dice.pick(&[CastOp::SiToFp, CastOp::UiToFp]), source, ty)
            }
            1 => {
                let name = self.dice.pick(&["fptosi.sat", "fptoui.sat"]);
                self.b.intrinsic(name, &[integers, ty], integers, &[value])
            }
            _ if self.b.module.size_in_bits(floats) > self.b.module.size_in_bits(ty) => {
                self.b.cast(CastOp::FpExt, value, floats)
            }
            _ => self.b.cast(CastOp::FpTrunc, value, floats),
        }
    }

    fn target_float(&mut self) -> Value {
        let ty = self.float(FloatKind::Float);
        let bit = self.int(1);
        let mut args = [self.value(ty), self.operand(ty), self.operand(ty)];
        match self.dice.below(4) {
            0 => {
                args.rotate_left(self.dice.below(3) as usize);
                self.overloaded("amdgcn.fmed3", &args)
            }
            1 => self.b.intrinsic("amdgcn.fmul.legacy", &[], ty, &args[..2]),
            2 => {
                let name = self.dice.pick(&["amdgcn.fract", "amdgcn.frexp.mant"]);
                self.overloaded(name, &args[..1])
            }
            _ => {
                // Arithmetic may quiet a NaN, so the two kinds are tested together.
                let classes = self.dice.below(256) << 2 | self.dice.pick(&[0, 3]);
                let mask = self.b.int(32, classes as i64);
                self.b.intrinsic("amdgcn.class", &[ty], bit, &[args[0], mask])
            }
        }
    }

    /// How maths libraries spell the operations that the hardware has one instruction for.
    pub(super) fn float_idiom(&mut self) {
        let ty = self.floats();
        let value = self.value(ty);
        let zero = self.float_constant(ty, 0.0);
        // An IR pass matches the second idiom, so it never reaches the backend.
        let result = if self.dice.one_in(2) || self.plan.is_for_backend {
            let high = self.operand(ty);
            let raised = self.overloaded("maxnum", &[value, zero]);
            self.overloaded("minnum", &[raised, high])
        } else {
            let digits = match self.b.module.size_in_bits(self.b.module.types.scalar(ty)) {
                16 => 11,
                32 => f32::MANTISSA_DIGITS,
                _ => f64::MANTISSA_DIGITS,
            };
            let below_one = self.float_constant(ty, 1.0 - 1.0 / (1_u64 << digits) as f64);
            let floor = self.overloaded("floor", &[value]);
            let fraction = self.b.binary(FSub, value, floor);
            let mut result = self.overloaded("minnum", &[fraction, below_one]);
            if !self.dice.one_in(4) {
                let is_nan = self.b.fcmp(FloatPredicate::Uno, value, zero);
                result = self.b.select(is_nan, value, result);
            }
            if self.dice.one_in(2) {
                let size = self.overloaded("fabs", &[value]);
                let infinity = self.float_constant(ty, f64::INFINITY);
                let is_infinite = self.b.fcmp(FloatPredicate::Oeq, size, infinity);
                result = self.b.select(is_infinite, zero, result);
            }
            result
        };
        self.keep(result);
    }

    pub(super) fn approximate_float(&mut self) {
        let ty = self.floats();
        let flags = self.fast_flags();
        let lhs = self.operand(ty);
        let rhs = self.value(ty);
        let result = match self.dice.below(6) {
            0 | 1 => self.b.binary_with(FDiv, flags, lhs, rhs),
            2 => self.flagged_call("sqrt", flags, rhs),
            3 => {
                let root = self.flagged_call("sqrt", flags, rhs);
                self.allow_error(root);
                let sign = self.dice.pick(&[1.0, -1.0]);
                let one = self.float_constant(ty, sign);
                self.b.binary_with(FDiv, flags, one, root)
            }
            4 => {
                let product = self.b.binary_with(FMul, flags, lhs, rhs);
                let addend = self.value(ty);
                let sum = self.b.binary_with(self.dice.pick(&[FAdd, FSub]), flags, product, addend);
                return self.emit(sum);
            }
            _ => {
                let name = self.dice.pick(&["exp2", "log2"]);
                // llc has no code for these on `double`, and would fail the whole batch.
                let is_double = self.b.module.types.scalar(ty) == self.float(FloatKind::Double);
                let name = if is_double && self.plan.is_for_backend { "sqrt" } else { name };
                let result = self.flagged_call(name, flags, rhs);
                return self.emit(result);
            }
        };
        self.allow_error(result);
        self.emit(result);
    }

    fn fast_flags(&mut self) -> Flags {
        let all = [Flags::ARCP, Flags::CONTRACT, Flags::AFN, Flags::NSZ, Flags::NNAN, Flags::NINF];
        all.into_iter().filter(|_| self.dice.one_in(4)).collect()
    }

    fn flagged_call(&mut self, name: &str, flags: Flags, value: Value) -> Value {
        let result = self.overloaded(name, &[value]);
        self.set_call_flags(result, flags);
        result
    }

    pub(super) fn set_call_flags(&mut self, call: Value, flags: Flags) {
        if let Value::Inst(inst) = call
            && let Op::Call(call) = &mut self.b.function_mut()[inst].op
        {
            call.flags = flags;
        }
    }

    /// Sometimes gives `value` an `!fpmath`.
    fn allow_error(&mut self, value: Value) {
        if self.dice.one_in(2) {
            let ty = self.float(FloatKind::Float);
            let ulps = self.dice.pick(&[2.5, 1.0, 2.0, 3.0]);
            let node = MdNode::tuple(vec![MdOperand::Value(self.float_constant(ty, ulps))]);
            let node = self.b.module.metadata.push(node);
            self.b.attach(value, MdKind::FpMath, node);
        }
    }

    pub(super) fn library_call(&mut self) {
        let (name, rest) = self.dice.pick(&LIBRARY);
        let ty = self.float(FloatKind::Float);
        let mut args = vec![self.value(ty)];
        for kind in rest.chars() {
            args.push(match kind {
                'i' => self.b.int(32, self.dice.below(9) as i64 - 4),
                _ if self.dice.one_in(4) => self.value(ty),
                _ => self.constant(ty).into(),
            });
        }
        let result = self.b.call_named(name, ty, &args);
        if self.dice.one_in(3) {
            let flags = self.fast_flags();
            self.set_call_flags(result, flags);
        }
        // Nothing is known of what an external function needs.
        self.needs = amdsim_gcn::ImplicitInputs::all();
        self.emit(result);
    }
}
