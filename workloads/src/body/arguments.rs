//! The parameters of a kernel, which are added as its body asks for them.

use amdsim_ir::{
    AddrSpace, Attribute, Attributes, Bits, Keyword, Param, Type, TypeAttribute, TypeId, Value,
};

use super::memory::Region;
use super::{Body, Known};
use crate::profile::Traits;

/// The name of the buffer that work-items both read and write.
pub(crate) const SHARED: &str = "shared";

/// The alignment that every buffer is taken to have.
pub(super) const BUFFER_ALIGN: u64 = 16;

impl Body<'_, '_> {
    pub(super) fn parameter(&mut self, ty: TypeId, name: &str, claims: Vec<Attribute>) -> Value {
        let params = &mut self.b.function_mut().params;
        params.push(Param { ty, name: Some(name.to_owned()), attributes: Attributes(claims) });
        Value::Param(params.len() as u32 - 1)
    }

    /// A new pointer to global memory.
    pub fn buffer(&mut self, name: &str, space: AddrSpace) -> Value {
        let mut claims = self.common_claims();
        let more = [Attribute::Align(BUFFER_ALIGN), Attribute::Keyword(Keyword::NonNull)];
        claims.extend(more.into_iter().filter(|_| self.sometimes(Traits::SIGNATURE, 3)));
        self.buffers.push(self.b.function().params.len() as u32);
        let ty = self.b.module.types.ptr(space);
        self.parameter(ty, name, claims)
    }

    /// The address of `size` new bytes that all work-items of the grid can read and write.
    pub(super) fn shared_bytes(&mut self, size: u64) -> Value {
        let params = &self.b.function().params;
        let known = params.iter().position(|param| param.name.as_deref() == Some(SHARED));
        let buffer = match known {
            Some(index) => Value::Param(index as u32),
            None => self.buffer(SHARED, AddrSpace::GLOBAL),
        };
        let offset = self.plan.shared.take(size, BUFFER_ALIGN);
        self.offset(buffer, offset)
    }

    pub(super) fn scalar_argument(&mut self, ty: TypeId) -> Value {
        let value = self.parameter(ty, "n", Vec::new());
        self.pool.push(Known { value, ty, calm: true });
        value
    }

    /// A few arguments of any type, if the kernel is about those.
    pub fn some_arguments(&mut self) {
        if !self.has(Traits::SIGNATURE) {
            return;
        }
        for _ in 0..self.dice.below(4) {
            match self.dice.below(10) {
                0..5 => self.by_value(Self::data_type),
                5..8 => self.by_value(|body| {
                    let bits = body.dice.pick(&[8, 16, 1, 24, 48, 128]);
                    body.int(bits)
                }),
                8 => self.by_value(Self::object_type),
                _ => self.by_reference(),
            }
        }
    }

    fn by_value(&mut self, choose_type: fn(&mut Self) -> TypeId) {
        let ty = choose_type(self);
        let mut claims = self.common_claims();
        // llc fails on a narrow argument's range, and machine code with an extension is not judged.
        if let Type::Int(bits @ 2..=32) = self.b.module.types[ty]
            && (bits == 32 || !self.plan.is_for_backend)
        {
            match self.dice.below(6) {
                3 => claims.push(Attribute::Keyword(Keyword::ZeroExt)),
                4 => claims.push(Attribute::Keyword(Keyword::SignExt)),
                5 if self.plan.llvm >= 19 => {
                    let end = Bits::from(1 << self.dice.between(1, u64::from(bits) - 1));
                    claims.push(Attribute::Range(ty, Bits::default(), end));
                }
                _ => {}
            }
        }
        if self.is_aggregate(ty) {
            claims.retain(|claim| *claim != Attribute::Keyword(Keyword::InReg));
        }
        let value = self.parameter(ty, "arg", claims);
        if !self.dice.one_in(6) {
            self.keep(value);
        }
    }

    fn by_reference(&mut self) {
        let ty = self.object_type();
        let align = self.b.module.abi_align(ty).max(self.dice.pick(&[1, 16]));
        let claims = vec![Attribute::Typed(TypeAttribute::ByRef, ty), Attribute::Align(align)];
        let pointer = self.b.module.types.ptr(AddrSpace::CONSTANT);
        let base = self.parameter(pointer, "record", claims);
        // The segment itself is only sure to be aligned to 16.
        let region = Region::read_only(base, ty, align.min(16), AddrSpace::CONSTANT);
        self.regions.push(region);
    }

    /// What any argument may carry. Only a leading run of `inreg` has an effect.
    fn common_claims(&mut self) -> Vec<Attribute> {
        let params = &self.b.function().params;
        let leading = params.iter().all(|param| param.attributes.has(Keyword::InReg));
        let odds = if params.is_empty() { 4 } else { 1 + u64::from(self.dice.one_in(3)) };
        let preloaded = leading && self.sometimes(Traits::SIGNATURE, odds);
        let defined = self.sometimes(Traits::SIGNATURE, 4);
        let claims = [(preloaded, Keyword::InReg), (defined, Keyword::NoUndef)];
        claims
            .into_iter()
            .filter(|claim| claim.0)
            .map(|claim| Attribute::Keyword(claim.1))
            .collect()
    }
}
