//! Chains of matrix instructions, which have registers and hazards of their own.

use amdsim_gcn::Features;
use amdsim_ir::BinaryOp::*;
use amdsim_ir::{AddrSpace, CastOp, Flags, FloatKind, TypeId, Value};

use crate::body::Body;

/// The elements of a factor.
#[derive(Clone, Copy)]
enum Factor {
    /// Bytes, packed into an integer of this width.
    Bytes(u32),
    /// This many floats.
    Floats(FloatKind, u32),
}

/// An MFMA: its name, the feature that brings it, its factors, and the length of its sums.
const MFMAS: [(&str, Features, Factor, u32); 9] = [
    ("i32.4x4x4i8", Features::MFMA, Factor::Bytes(32), 4),
    ("i32.16x16x4i8", Features::MFMA, Factor::Bytes(32), 16),
    ("i32.16x16x16i8", Features::MFMA_GFX908, Factor::Bytes(32), 4),
    ("i32.16x16x32.i8", Features::MFMA_GFX940, Factor::Bytes(64), 4),
    ("f32.4x4x1f32", Features::MFMA, Factor::Floats(FloatKind::Float, 1), 4),
    ("f32.16x16x4f32", Features::MFMA, Factor::Floats(FloatKind::Float, 1), 4),
    ("f32.4x4x4f16", Features::MFMA, Factor::Floats(FloatKind::Half, 4), 4),
    ("f32.16x16x16f16", Features::MFMA, Factor::Floats(FloatKind::Half, 4), 4),
    ("f64.4x4x4f64", Features::MFMA_GFX90A, Factor::Floats(FloatKind::Double, 1), 1),
];

impl Body<'_, '_> {
    pub(in crate::body) fn matrix_products(&mut self) {
        if !self.all_lanes_run() || !self.is_kernel() {
            return;
        }
        let target = self.plan.target;
        if let Some(&(name, _, factor, len)) =
            self.dice.among(MFMAS.iter().filter(|row| target.has(row.1)))
        {
            self.mfma(&format!("amdgcn.mfma.{name}"), factor, len);
        } else if self.plan.llvm >= 19
            && (target.has(Features::WMMA_GFX11) || target.has(Features::WMMA_GFX12))
        {
            self.wmma();
        }
    }

    /// Small whole numbers of the float type `ty`, whose sums are exact in any order.
    fn small_floats(&mut self, ty: TypeId) -> Value {
        let byte = self.int(8);
        let bytes = self.shaped_like(ty, byte);
        let value = self.any_value(bytes);
        self.b.cast(CastOp::SiToFp, value, ty)
    }

    fn mfma(&mut self, name: &str, factor: Factor, len: u32) {
        let (factors, element) = match factor {
            Factor::Bytes(bits) => (self.int(bits), self.int(32)),
            Factor::Floats(kind, count) => {
                let scalar = self.float(kind);
                let sum = if kind == FloatKind::Double { kind } else { FloatKind::Float };
                (self.several(scalar, count), self.float(sum))
            }
        };
        let sums = self.several(element, len);
        let operand = |body: &mut Self, ty| match factor {
            Factor::Bytes(_) => body.any_value(ty),
            Factor::Floats(..) => body.small_floats(ty),
        };
        let zero = self.b.int(32, 0);
        let mut sum = if self.dice.one_in(3) { self.b.zero(sums) } else { operand(self, sums) };
        for _ in 0..self.dice.between(1, 3) {
            let [lhs, rhs] = [(); 2].map(|()| operand(self, factors));
            sum = self.b.intrinsic(name, &[], sums, &[lhs, rhs, sum, zero, zero, zero]);
            sum = self.between_products(sum);
        }
        self.emit(sum);
    }

    /// What happens to a sum ahead of the next product: nothing, a store, or a shuffle.
    fn between_products(&mut self, sum: Value) -> Value {
        let len = self.members(self.b.type_of(sum));
        match self.dice.below(4) {
            0 => self.emit(sum),
            1 if len > 0 => {
                let mask = (0..len).map(|_| Some(self.dice.below(len) as u32)).collect();
                return self.b.shuffle(sum, sum, mask);
            }
            _ => {}
        }
        sum
    }

    /// Products of bytes. On gfx11 each row of 16 lanes must hold the same factors.
    fn wmma(&mut self) {
        let target = self.plan.target;
        let words = if target.has(Features::WMMA_GFX11) { 4 } else { 64 / target.wave_size };
        let factors = self.ints(32, words);
        let sums = self.ints(32, 256 / target.wave_size);
        let table = self.buffer("table", AddrSpace::GLOBAL);
        let lane = self.b.binary_imm(And, self.item, 15);
        let mut sum = self.operand(sums);
        for _ in 0..self.dice.between(1, 3) {
            let [lhs, rhs] = [(); 2].map(|()| {
                let index = self.b.binary_imm(Add, lane, self.dice.below(4) as i64);
                let slot = self.b.gep(Flags::INBOUNDS, factors, table, &[index]);
                self.b.load(factors, slot, 4)
            });
            let [first, second, clamps] =
                [(); 3].map(|()| self.b.int(1, self.dice.below(2) as i64));
            let args = [first, lhs, second, rhs, sum, clamps];
            sum = self.b.intrinsic("amdgcn.wmma.i32.16x16x16.iu8", &[sums, factors], sums, &args);
            sum = self.between_products(sum);
        }
        self.emit(sum);
    }
}
