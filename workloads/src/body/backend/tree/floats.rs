//! Float nodes: what becomes a source modifier, a clamp, an output modifier, a minimum of three or
//! a mixed-precision operation. The bits of a NaN may vary, so an integer node sees only floats
//! that no arithmetic has touched.

use amdsim_gcn::{Features, Generation};
use amdsim_ir::BinaryOp::{self, *};
use amdsim_ir::{CastOp, Flags, FloatKind, FloatPredicate, Op, TypeId, Value};

use crate::body::Body;

const PREDICATES: [FloatPredicate; 14] = {
    use FloatPredicate::*;
    [Olt, Ogt, Ole, Oge, Oeq, One, Ord, Uno, Ueq, Une, Ult, Uge, Ugt, Ule]
};

/// The kinds of minimum and maximum, with the first version of LLVM that selects them everywhere.
const EXTREMA: [([&str; 2], u32); 8] = [
    (["minnum", "maxnum"], 15),
    (["minnum", "maxnum"], 15),
    (["minnum", "maxnum"], 15),
    (["minimum", "maximum"], 19),
    (["minnum", "maxnum"], 15),
    (["minnum", "maxnum"], 15),
    (["minimum", "maximum"], 19),
    (["minimumnum", "maximumnum"], 21),
];

impl Body<'_, '_> {
    fn float_kind(&mut self) -> TypeId {
        use FloatKind::{Bfloat, Double, Float, Half};
        // The hardware computes `bfloat` as `float`, so it cannot have a denormal mode of its own.
        let flushes = self.plan.modes.iter().any(|mode| mode.0.starts_with("denormal"));
        let has_bfloat = self.plan.llvm >= 19 && !flushes && self.dice.one_in(14);
        let usual = self.dice.pick(&[Float, Half, Float, Half, Float, Half, Double]);
        self.float(if has_bfloat { Bfloat } else { usual })
    }

    fn float_width(&self, ty: TypeId) -> u32 {
        self.b.module.size_in_bits(self.b.module.types.scalar(ty)) as u32
    }

    /// A tree of floats, which may end in a conversion or a test.
    pub(super) fn float_root(&mut self) -> Value {
        let flags = [Flags::NSZ, Flags::CONTRACT].into_iter();
        self.tree.flags = flags.filter(|_| self.dice.one_in(6)).collect();
        let scalar = self.float_kind();
        let len = self.dice.pick(&[1, 1, 2]);
        let ty = self.several(scalar, if self.float_width(scalar) > 32 { 1 } else { len });
        match self.dice.below(12) {
            8 => {
                let condition = self.test(ty);
                self.storable(condition)
            }
            9 => {
                let value = self.inner_node(ty);
                let bits = self.dice.pick(&[32, 16, 8, 64]);
                let result = self.ints_like(ty, bits);
                let name = self.dice.pick(&["fptosi.sat", "fptoui.sat"]);
                self.b.intrinsic(name, &[result, ty], result, &[value])
            }
            10 => self.in_range_conversion(ty),
            11 => {
                let half = self.float(FloatKind::Half);
                let pair = self.several(half, 2);
                self.built(pair)
            }
            _ => self.inner_node(ty),
        }
    }

    /// A plain conversion to integers, of a value that is replaced by 0 unless it fits.
    fn in_range_conversion(&mut self, ty: TypeId) -> Value {
        let value = self.inner_node(ty);
        let bits = self.dice.pick(&[32, 16, 8, 64]);
        let result = self.ints_like(ty, bits);
        let limit = self.float_constant(ty, 2_f64.powi(bits as i32 - 1));
        let size = self.overloaded("fabs", &[value]);
        let fits = self.b.fcmp(FloatPredicate::Olt, size, limit);
        let (op, source) = self.dice.pick(&[(CastOp::FpToSi, value), (CastOp::FpToUi, size)]);
        let converted = self.b.cast(op, source, result);
        let zero = self.b.zero(result);
        self.b.select(fits, converted, zero)
    }

    fn negated(&mut self, value: Value) -> Value {
        let ty = self.b.type_of(value);
        self.b.insert(Op::FNeg { flags: Flags::empty(), value }, ty).into()
    }

    /// `value` negated, without its sign, or both.
    fn modified(&mut self, value: Value) -> Value {
        if self.dice.one_in(2) {
            return self.negated(value);
        }
        let size = self.overloaded("fabs", &[value]);
        if self.dice.one_in(3) { self.negated(size) } else { size }
    }

    /// An operand, which often has a source modifier.
    fn source(&mut self, ty: TypeId) -> Value {
        let value = self.node(ty);
        if self.dice.one_in(4) { self.modified(value) } else { value }
    }

    fn source_or_constant(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(3) { self.boundary(ty) } else { self.source(ty) }
    }

    fn float_binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        self.b.binary_with(op, self.tree.flags, lhs, rhs)
    }

    fn float_call(&mut self, name: &str, args: &[Value]) -> Value {
        let result = self.overloaded(name, args);
        self.set_call_flags(result, self.tree.flags);
        result
    }

    pub(super) fn signed(&mut self, ty: TypeId) -> Value {
        let value = self.node(ty);
        if !self.dice.one_in(5) {
            return self.modified(value);
        }
        let other = if self.dice.one_in(2) { self.float_kind() } else { ty };
        let other = self.several(self.b.module.types.scalar(other), self.len(ty));
        let sign = self.new_leaf(other);
        let sign = self.convert(sign, ty);
        self.overloaded("copysign", &[value, sign])
    }

    pub(super) fn float_arithmetic(&mut self, ty: TypeId) -> Value {
        let mut operands = [self.source(ty), self.source_or_constant(ty)];
        operands.rotate_left(self.dice.below(2) as usize);
        let op = self.dice.pick(&[FAdd, FSub, FMul]);
        self.float_binary(op, operands[0], operands[1])
    }

    /// A value times a power of two.
    pub(super) fn scaled(&mut self, ty: TypeId) -> Value {
        let value = self.source(ty);
        let [first, second] = [(); 2].map(|()| {
            let factor = self.dice.pick(&[2.0, 4.0, 0.5, 1.0, -2.0, -1.0, 64.0, -0.125]);
            self.float_constant(ty, factor)
        });
        match self.dice.below(6) {
            0 => self.float_binary(FAdd, value, value),
            1 => self.float_binary(FDiv, value, first),
            2 => {
                let condition = self.test(ty);
                let factor = self.b.select(condition, first, second);
                self.float_binary(FMul, value, factor)
            }
            3 if self.plan.llvm >= 18 => {
                let words = self.ints_like(ty, 32);
                let exponent = self.node_or_constant(words);
                let exponent = self.b.binary_imm(AShr, exponent, self.dice.pick(&[0, 27, 24]));
                self.b.intrinsic("ldexp", &[ty, words], ty, &[value, exponent])
            }
            _ => self.float_binary(FMul, value, first),
        }
    }

    pub(super) fn multiply_add(&mut self, ty: TypeId) -> Value {
        let is_mixed = self.float_width(ty) == 32 && self.dice.one_in(2);
        let half = self.float(FloatKind::Half);
        let halves = self.several(half, self.len(ty));
        let args = [(); 3].map(|()| {
            if !is_mixed || self.dice.one_in(4) {
                return self.source_or_constant(ty);
            }
            let narrow =
                if self.dice.one_in(2) { self.rearranged(halves) } else { self.source(halves) };
            let wide = self.convert(narrow, ty);
            if self.dice.one_in(4) { self.modified(wide) } else { wide }
        });
        if self.dice.one_in(3) {
            let product = self.float_binary(FMul, args[0], args[1]);
            let op = self.dice.pick(&[FAdd, FSub]);
            return self.float_binary(op, product, args[2]);
        }
        let name = self.dice.pick(&["fma", "fma", "fmuladd"]);
        self.float_call(name, &args)
    }

    fn extrema(&mut self) -> [&'static str; 2] {
        let known = EXTREMA.iter().filter(|kind| kind.1 <= self.plan.llvm);
        self.dice.among(known).map_or(EXTREMA[0].0, |kind| kind.0)
    }

    pub(super) fn float_extremum(&mut self, ty: TypeId) -> Value {
        let names = self.extrema();
        let mut result = self.source(ty);
        for _ in 0..self.dice.between(1, 2) {
            let other = self.source_or_constant(ty);
            let name = self.dice.pick(&names);
            result = self.float_call(name, &[result, other]);
        }
        result
    }

    pub(super) fn float_clamped(&mut self, ty: TypeId) -> Value {
        let [min, max] = self.extrema();
        let value = self.source(ty);
        let [low, high] = [0.0, 1.0].map(|bound| {
            if self.dice.one_in(4) { self.boundary(ty) } else { self.float_constant(ty, bound) }
        });
        let mut steps = [(max, low), (min, high)];
        steps.rotate_left(self.dice.below(2) as usize);
        steps.iter().fold(value, |value, &(name, bound)| self.float_call(name, &[value, bound]))
    }

    pub(super) fn float_test(&mut self, ty: TypeId) -> Value {
        let value = self.source(ty);
        if self.plan.llvm >= 17 && self.dice.one_in(4) {
            // Arithmetic may quiet a NaN, so the two kinds are tested together.
            let classes = self.dice.below(256) << 2 | self.dice.pick(&[0, 3]);
            let mask = self.b.int(32, classes as i64);
            let conditions = self.ints_like(ty, 1);
            return self.b.intrinsic("is.fpclass", &[ty], conditions, &[value, mask]);
        }
        let other = if self.dice.one_in(2) { self.boundary(ty) } else { self.source(ty) };
        self.b.fcmp(self.dice.pick(&PREDICATES), value, other)
    }

    /// A `select`, often between the two values that it compares.
    pub(super) fn float_choice(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(2) {
            return self.choice(ty);
        }
        let mut pair = [self.source(ty), self.source_or_constant(ty)];
        let condition = self.b.fcmp(self.dice.pick(&PREDICATES), pair[0], pair[1]);
        pair.rotate_left(self.dice.below(2) as usize);
        let pair = pair.map(|value| if self.dice.one_in(3) { self.modified(value) } else { value });
        self.b.select(condition, pair[0], pair[1])
    }

    pub(super) fn rounded(&mut self, ty: TypeId) -> Value {
        let value = self.source(ty);
        let names = ["floor", "ceil", "trunc", "rint", "round", "canonicalize", "canonicalize"];
        let name = self.dice.pick(&names);
        self.float_call(name, &[value])
    }

    /// The floats `value` as floats of type `ty`.
    fn convert(&mut self, value: Value, ty: TypeId) -> Value {
        let from = self.b.type_of(value);
        let [old, new] = [from, ty].map(|ty| self.float_width(ty));
        if old == new && from != ty {
            let float = self.float(FloatKind::Float);
            let floats = self.several(float, self.len(ty));
            let wide = self.b.cast(CastOp::FpExt, value, floats);
            return self.b.cast(CastOp::FpTrunc, wide, ty);
        }
        self.b.cast(if old < new { CastOp::FpExt } else { CastOp::FpTrunc }, value, ty)
    }

    pub(super) fn converted(&mut self, ty: TypeId) -> Value {
        let mut scalar = self.float_kind();
        if scalar == self.b.module.types.scalar(ty) {
            let is_float = self.float_width(ty) == 32;
            scalar = self.float(if is_float { FloatKind::Half } else { FloatKind::Float });
        }
        let source = self.several(scalar, self.len(ty));
        let value = self.source(source);
        self.convert(value, ty)
    }

    pub(super) fn integer_as_float(&mut self, ty: TypeId) -> Value {
        let bits = self.dice.pick(&[32, 32, 32, 16, 8, 64]);
        let source = self.ints_like(ty, bits);
        let value = match self.dice.below(6) {
            0 => self.test(source),
            1 | 2 => self.narrow_value(source),
            _ => self.node(source),
        };
        self.b.cast(self.dice.pick(&[CastOp::UiToFp, CastOp::SiToFp]), value, ty)
    }

    /// Floats with the bits of integers, whose top bits a mask may have changed.
    pub(super) fn bits_as_float(&mut self, ty: TypeId) -> Value {
        if self.dice.one_in(2) {
            return self.reinterpreted(ty);
        }
        let source = self.ints_like(ty, self.float_width(ty));
        let mut value = self.node(source);
        let sign = -1_i64 << (self.width(source) - 1);
        let (op, mask) = self.dice.pick(&[(Xor, sign), (Or, sign), (And, !sign)]);
        value = self.b.binary_imm(op, value, mask);
        self.b.cast(CastOp::BitCast, value, ty)
    }

    /// Integers whose bits have had their signs changed as floats, which is exact even for a NaN.
    pub(super) fn float_bits(&mut self, ty: TypeId) -> Value {
        let (kind, len) = match self.b.module.size_in_bits(ty) {
            16 => (FloatKind::Half, 1),
            32 => self.dice.pick(&[(FloatKind::Half, 2), (FloatKind::Float, 1)]),
            64 => self.dice.pick(&[(FloatKind::Half, 4), (FloatKind::Double, 1)]),
            _ => return self.node(ty),
        };
        let scalar = self.float(kind);
        let floats = self.several(scalar, len);
        let value = self.node(ty);
        let value = self.b.cast(CastOp::BitCast, value, floats);
        let value = self.modified(value);
        self.b.cast(CastOp::BitCast, value, ty)
    }

    pub(super) fn float_intrinsic(&mut self, ty: TypeId) -> Value {
        let [float, half] = [FloatKind::Float, FloatKind::Half].map(|kind| self.float(kind));
        let pair = self.several(half, 2);
        let target = self.plan.target;
        if ty == pair {
            let args = [self.source(float), self.source_or_constant(float)];
            return self.b.intrinsic("amdgcn.cvt.pkrtz", &[], ty, &args);
        }
        if ty != float && (ty != half || target.processor.generation < Generation::Gfx9) {
            return self.rounded(ty);
        }
        let value = self.source(ty);
        match self.dice.below(6) {
            0 if ty == float => {
                let other = self.source_or_constant(ty);
                self.b.intrinsic("amdgcn.fmul.legacy", &[], ty, &[value, other])
            }
            1 if ty == float && target.has(Features::DOT10) => {
                let args = [self.source(pair), self.source(pair), value, self.b.int(1, 0)];
                self.b.intrinsic("amdgcn.fdot2", &[], ty, &args)
            }
            0..3 => {
                let name = self.dice.pick(&["amdgcn.fract", "amdgcn.frexp.mant"]);
                self.overloaded(name, &[value])
            }
            _ => {
                let mut args = [value, self.source_or_constant(ty), self.source_or_constant(ty)];
                args.rotate_left(self.dice.below(3) as usize);
                self.overloaded("amdgcn.fmed3", &args)
            }
        }
    }

    /// A correctly rounded quotient or root. Its code is long, so half of these are plain sums.
    pub(super) fn quotient(&mut self, ty: TypeId) -> Value {
        if self.len(ty) > 1 || self.plan.llvm < 18 || self.dice.one_in(2) {
            return self.float_arithmetic(ty);
        }
        let value = self.source(ty);
        if self.dice.one_in(3) {
            return self.overloaded("sqrt", &[value]);
        }
        let dividend = self.source_or_constant(ty);
        self.b.binary(FDiv, dividend, value)
    }
}
