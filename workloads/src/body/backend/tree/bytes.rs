//! Nodes that move bytes or multiply narrow values, and the hardware's own operations on words.

use amdsim_gcn::{Features, Generation};
use amdsim_ir::BinaryOp::*;
use amdsim_ir::{CastOp, TypeId, Value};

use super::integers::low_bits;
use crate::body::Body;

/// Intrinsics that every processor has, with the number of words that they take.
const ON_WORDS: [(&str, usize); 10] = [
    ("amdgcn.mul.u24", 2),
    ("amdgcn.mul.i24", 2),
    ("amdgcn.mulhi.u24", 2),
    ("amdgcn.mulhi.i24", 2),
    ("amdgcn.alignbyte", 3),
    ("amdgcn.lerp", 3),
    ("amdgcn.sad.u8", 3),
    ("amdgcn.sad.hi.u8", 3),
    ("amdgcn.sad.u16", 3),
    ("amdgcn.msad.u8", 3),
];

const DOTS: [(&str, Features); 4] = [
    ("amdgcn.sdot4", Features::DOT1),
    ("amdgcn.sdot8", Features::DOT1),
    ("amdgcn.udot4", Features::DOT7),
    ("amdgcn.udot8", Features::DOT7),
];

impl Body<'_, '_> {
    /// The low `bits` bits of `value`, extended in place.
    fn extend_in_place(&mut self, value: Value, bits: u32, extend: CastOp) -> Value {
        let full = self.width(self.b.type_of(value));
        if bits >= full {
            return value;
        }
        if matches!(bits, 8 | 16 | 32) && self.dice.one_in(2) {
            let narrow = self.b.resize(extend, value, bits);
            return self.b.resize(extend, narrow, full);
        }
        if extend == CastOp::ZExt {
            return self.b.binary_imm(And, value, low_bits(bits));
        }
        let raised = self.b.binary_imm(Shl, value, (full - bits).into());
        self.b.binary_imm(AShr, raised, (full - bits).into())
    }

    /// One of the fields of `bits` bits that `source` consists of, as an integer of type `ty`.
    fn part(&mut self, source: Value, bits: u32, extend: CastOp, ty: TypeId) -> Value {
        let source_type = self.b.type_of(source);
        let full = self.width(source_type);
        let count = (full / bits).max(1);
        let index = self.dice.below(count.into()) as i64;
        let field = if count > 1 && count * bits == full && self.len(ty) == 1 && self.dice.one_in(3)
        {
            let fields = self.ints(bits, count);
            let fields = self.b.cast(CastOp::BitCast, source, fields);
            let index = self.b.int(32, index);
            self.b.extract_element(fields, index)
        } else {
            let shift = self.dice.pick(&[LShr, LShr, AShr]);
            let lowered = match index {
                0 => source,
                _ => self.b.binary_imm(shift, source, index * i64::from(bits)),
            };
            self.extend_in_place(lowered, bits, extend)
        };
        self.b.resize(extend, field, self.width(ty))
    }

    /// A subtree to take fields from, for a node of type `ty`.
    fn source_of_parts(&mut self, ty: TypeId) -> Value {
        let other = self.dice.pick(&[32, 32, 16, 64]);
        let source = if self.len(ty) == 1 && self.dice.one_in(2) { self.int(other) } else { ty };
        self.node(source)
    }

    pub(super) fn narrow_value(&mut self, ty: TypeId) -> Value {
        let source = self.source_of_parts(ty);
        let bits = self.dice.pick(&[8, 8, 16]);
        let extend = self.extension();
        self.part(source, bits, extend, ty)
    }

    /// A value whose bytes or halves are picked from two others.
    pub(super) fn joined_bytes(&mut self, ty: TypeId) -> Value {
        let sources = [self.source_of_parts(ty), self.source_of_parts(ty)];
        let full = self.width(ty);
        let mut result = None;
        let mut position = if full > 32 { self.dice.pick(&[0, 16, full - 32]) } else { 0 };
        let end = full.min(position + 32);
        while position < end {
            let bits = self.dice.pick(&[8, 8, 8, 16]);
            let source = self.dice.pick(&sources);
            let extend = if self.dice.one_in(8) { CastOp::SExt } else { CastOp::ZExt };
            let mut field = self.part(source, bits, extend, ty);
            if position > 0 {
                field = self.b.binary_imm(Shl, field, position.into());
            }
            result = Some(result.map_or(field, |rest| self.b.binary(Or, rest, field)));
            position += bits + if self.dice.one_in(8) { 8 } else { 0 };
        }
        result.expect("at least one field")
    }

    /// A sum of products of bytes or halves, which are mostly extended alike.
    pub(super) fn dot_product(&mut self, ty: TypeId) -> Value {
        if self.len(ty) > 1 || self.width(ty) > 32 {
            return self.product(ty);
        }
        let sources = [self.source_of_parts(ty), self.source_of_parts(ty)];
        let (bits, terms) = self.dice.pick(&[(8, 4), (8, 4), (8, 3), (8, 2), (16, 2)]);
        let usual = self.extension();
        let mut sum = self.node_or_constant(ty);
        for _ in 0..terms {
            let [lhs, rhs] = sources.map(|source| {
                let extend = if self.dice.one_in(8) { self.extension() } else { usual };
                self.part(source, bits, extend, ty)
            });
            let product = self.b.binary(Mul, lhs, rhs);
            sum = self.b.binary(Add, product, sum);
        }
        sum
    }

    /// Two factors that often just fit a narrow multiplier, or just do not.
    fn factors(&mut self, ty: TypeId) -> [Value; 2] {
        let usual = self.extension();
        let bits = self.dice.pick(&[24, 24, 24, 23, 25, 16, 8, 32, 32, 31, 33]);
        [self.node(ty), self.node_or_constant(ty)].map(|value| {
            let extend = if self.dice.one_in(5) { self.extension() } else { usual };
            if self.dice.one_in(5) { value } else { self.extend_in_place(value, bits, extend) }
        })
    }

    pub(super) fn product(&mut self, ty: TypeId) -> Value {
        let [lhs, rhs] = self.factors(ty);
        let product = self.b.binary(Mul, lhs, rhs);
        if self.dice.one_in(2) {
            return product;
        }
        let addend = self.node_or_constant(ty);
        self.b.binary(self.dice.pick(&[Add, Add, Sub]), addend, product)
    }

    /// The upper bits of a product of twice the width.
    pub(super) fn high_product(&mut self, ty: TypeId) -> Value {
        let bits = self.width(ty);
        if bits > 32 {
            return self.product(ty);
        }
        let extend = self.extension();
        let [lhs, rhs] = self.factors(ty).map(|factor| self.b.resize(extend, factor, 2 * bits));
        let product = self.b.binary(Mul, lhs, rhs);
        let amount = self.dice.pick(&[bits, bits, bits, bits - 1, bits + 1]);
        let high = self.b.binary_imm(self.dice.pick(&[LShr, AShr]), product, amount.into());
        self.b.resize(extend, high, bits)
    }

    pub(super) fn word_intrinsic(&mut self, ty: TypeId) -> Value {
        if self.len(ty) > 1 {
            return self.masked(ty);
        }
        let word = self.int(32);
        let target = self.plan.target;
        let mut args = vec![self.node(word), self.node_or_constant(word)];
        let dot = self.dice.among(DOTS.iter().filter(|dot| target.has(dot.1)));
        let result = match (self.dice.below(8), dot) {
            (0 | 1, _) => {
                let offset = self.position(32);
                let width = self.position(32 - offset);
                let [offset, width] = [offset, width].map(|field| self.b.int(32, field.into()));
                let offset = if self.dice.one_in(4) { self.below(args[1], 32) } else { offset };
                let name = self.dice.pick(&["amdgcn.ubfe", "amdgcn.sbfe"]);
                self.overloaded(name, &[args[0], offset, width])
            }
            (2 | 3, _) if target.processor.generation >= Generation::Gfx8 => {
                args.push(self.permutation_selector());
                self.b.intrinsic("amdgcn.perm", &[], word, &args)
            }
            (4, Some((name, _))) => {
                args.push(self.node_or_constant(word));
                args.push(self.b.int(1, self.dice.below(2) as i64));
                self.b.intrinsic(name, &[], word, &args)
            }
            (5, _) if target.has(Features::BITOP3) => {
                args.push(self.node_or_constant(word));
                args.push(self.b.int(32, self.dice.below(256) as i64));
                self.overloaded("amdgcn.bitop3", &args)
            }
            _ => {
                let (name, count) = self.dice.pick(&ON_WORDS);
                args.resize_with(count, || self.node_or_constant(word));
                self.b.intrinsic(name, &[], word, &args)
            }
        };
        let extend = self.extension();
        self.b.resize(extend, result, self.width(ty))
    }

    /// For each byte of a `perm`: one of the eight, a sign, or a constant.
    fn permutation_selector(&mut self) -> Value {
        let bytes = [(); 4].map(|()| self.dice.below(14) as u8);
        self.b.int(32, u32::from_le_bytes(bytes).into())
    }
}
