//! Nodes that build vectors, take them apart, or see the same bits as another type.

use amdsim_ir::{BinaryOp, CastOp, TypeId, Value};

use crate::body::Body;

const REDUCTIONS: [&str; 8] = ["add", "and", "or", "xor", "smin", "smax", "umin", "umax"];

impl Body<'_, '_> {
    /// An index below `len`, which is mostly a constant.
    fn element_index(&mut self, len: u32) -> Value {
        if !len.is_power_of_two() || !self.dice.one_in(5) {
            return self.b.int(32, self.dice.below(len.into()) as i64);
        }
        let word = self.int(32);
        let index = self.leaf(word);
        self.below(index, len.into())
    }

    /// Integers or floats of type `ty`, made of the elements of others.
    pub(super) fn rearranged(&mut self, ty: TypeId) -> Value {
        let scalar = self.b.module.types.scalar(ty);
        let len = self.len(ty);
        let other_len = match self.b.module.size_in_bits(scalar) {
            8 => self.dice.pick(&[4, 2, 4, 8]),
            16 => self.dice.pick(&[2, 2, 2, 4, 3]),
            32 | 64 => 2,
            _ => return self.node(ty),
        };
        let other = self.several(scalar, other_len);
        match self.dice.below(6) {
            0 if len == 1 && self.b.module.types.int_bits(ty).is_some() => {
                let vector = self.node(other);
                let name = format!("vector.reduce.{}", self.dice.pick(&REDUCTIONS));
                self.b.intrinsic(&name, &[other], ty, &[vector])
            }
            _ if len == 1 => {
                let [vector, index] = [self.node(other), self.element_index(other_len)];
                self.b.extract_element(vector, index)
            }
            0 | 1 if len <= 4 => self.built(ty),
            0..3 => {
                let [vector, element] = [self.node(ty), self.node_or_constant(scalar)];
                let index = self.element_index(len);
                self.b.insert_element(vector, element, index)
            }
            _ => {
                let [lhs, rhs] = [self.node(other), self.node_or_constant(other)];
                let range = u64::from(other_len * self.dice.pick(&[1, 2]));
                let mask = (0..len).map(|_| Some(self.dice.below(range) as u32)).collect();
                self.b.shuffle(lhs, rhs, mask)
            }
        }
    }

    /// A vector with a subtree for each element.
    pub(super) fn built(&mut self, ty: TypeId) -> Value {
        let scalar = self.b.module.types.scalar(ty);
        let mut vector = self.b.poison(ty);
        for index in 0..self.len(ty) {
            let element = self.node_or_constant(scalar);
            let index = self.b.int(32, index.into());
            vector = self.b.insert_element(vector, element, index);
        }
        vector
    }

    /// The bits of a subtree with elements of another width.
    pub(super) fn reinterpreted(&mut self, ty: TypeId) -> Value {
        let size = self.b.module.size_in_bits(ty) as u32;
        let own = self.b.module.types.int_bits(ty);
        let widths = [16, 16, 8, 32, 64]
            .into_iter()
            .filter(|&bits| Some(bits) != own && size.is_multiple_of(bits) && size / bits <= 8);
        let Some(bits) = self.dice.among(widths) else { return self.node(ty) };
        let source = self.ints(bits, size / bits);
        let value = self.node(source);
        self.b.cast(CastOp::BitCast, value, ty)
    }

    /// An element of a long vector at a variable index, often after another has been replaced.
    pub(super) fn indexed(&mut self, ty: TypeId) -> Value {
        let bits = self.width(ty);
        if self.len(ty) > 1 || !matches!(bits, 8 | 16 | 32 | 64) {
            return self.rearranged(ty);
        }
        let len = self.dice.pick(&[4, 8, 8, 16]).min(512 / bits);
        let long = self.ints(bits, len);
        let mut vector = self.leaf(long);
        if self.dice.one_in(2) {
            let [element, index] = [self.node_or_constant(ty), self.offset_index(len)];
            vector = self.b.insert_element(vector, element, index);
        }
        let index = self.offset_index(len);
        self.b.extract_element(vector, index)
    }

    /// A variable index below `len`, a power of two, which often has a constant part.
    fn offset_index(&mut self, len: u32) -> Value {
        let word = self.int(32);
        let value = self.leaf(word);
        if self.dice.one_in(2) {
            return self.below(value, len.into());
        }
        let half = u64::from(len / 2);
        let low = self.below(value, half);
        self.b.binary_imm(BinaryOp::Add, low, self.dice.between(1, half) as i64)
    }

    /// Two words, each clamped into half of one.
    pub(super) fn packed_words(&mut self, ty: TypeId) -> Value {
        if self.b.module.size_in_bits(ty) != 32 {
            return self.rearranged(ty);
        }
        let [word, pair] = [self.int(32), self.ints(16, 2)];
        let args = [self.node(word), self.node_or_constant(word)];
        let name = self.dice.pick(&["amdgcn.cvt.pk.i16", "amdgcn.cvt.pk.u16"]);
        let packed = self.b.intrinsic(name, &[], pair, &args);
        self.b.cast(CastOp::BitCast, packed, ty)
    }
}
