//! Addresses inside regions, spelled in as many ways as front ends and optimisers spell them.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{AddrSpace, CastOp, Constant, Flags, Op, Type, TypeId, Value};

use super::{Body, Region, align_at};
use crate::profile::Traits;

/// A pointer to a value of one type.
#[derive(Clone, Copy)]
pub(in crate::body) struct Place {
    pub pointer: Value,
    pub ty: TypeId,
    pub align: u64,
    /// What is known of the memory around it.
    pub(super) region: Region,
}

impl Place {
    pub fn at(self, pointer: Value) -> Self {
        Self { pointer, ..self }
    }

    /// Atomics are not defined on private memory.
    pub fn may_be_private(&self) -> bool {
        self.region.home.is_none_or(|home| home == AddrSpace::PRIVATE)
    }

    /// Weakens what is known so that it also holds for `other`.
    fn cover(&mut self, other: Self) {
        self.align = self.align.min(other.align);
        let region = &mut self.region;
        let other = other.region;
        region.home = region.home.filter(|&home| other.home == Some(home));
        region.objects |= other.objects;
        region.writable &= other.writable;
    }
}

impl Body<'_, '_> {
    pub(in crate::body) fn writable_place(&mut self) -> Option<Place> {
        let region = self.dice.among(self.regions.iter().copied().filter(|at| at.writable))?;
        self.place(region, None)
    }

    /// A writable place of type `ty`, if one is found.
    pub(in crate::body) fn place_of(&mut self, ty: TypeId) -> Option<Place> {
        let region = self.dice.among(self.regions.iter().copied().filter(|at| at.writable))?;
        self.place(region, Some(ty))
    }

    /// A place in `region`, of the `wanted` type if there is one. It may be a choice of two.
    pub(super) fn place(&mut self, region: Region, wanted: Option<TypeId>) -> Option<Place> {
        let mut place = self.plain_place(region, wanted)?;
        if self.sometimes(Traits::FLAT, 3) && region.home != Some(AddrSpace::BUFFER_FAT) {
            place.pointer = self.b.space_cast(place.pointer, AddrSpace::FLAT);
        }
        if self.sometimes(Traits::POINTER_CHOICE, 3)
            && let Some(other) = self.repoint(&mut place)
        {
            let condition = self.condition(false);
            place.pointer = self.b.select(condition, place.pointer, other);
        }
        if let Some(home) = place.region.home
            && self.sometimes(Traits::FLAT, 3)
        {
            place.pointer = self.b.space_cast(place.pointer, home);
        }
        Some(place)
    }

    /// A pointer of the same type to another place, which `place` then stands for too.
    pub(in crate::body) fn repoint(&mut self, place: &mut Place) -> Option<Value> {
        let space = self.space_of(place.pointer);
        let suits = |region: &Region| {
            let casts = space == AddrSpace::FLAT && region.home != Some(AddrSpace::BUFFER_FAT);
            let reachable = casts || region.home == Some(space);
            reachable && (region.raw, region.writable) == (place.region.raw, place.region.writable)
        };
        let region = self.dice.among(self.regions.iter().copied().filter(suits))?;
        let other = self.plain_place(region, Some(place.ty))?;
        place.cover(other);
        Some(self.b.space_cast(other.pointer, space))
    }

    pub(super) fn space_of(&self, pointer: Value) -> AddrSpace {
        self.b.module.types.addr_space(self.b.type_of(pointer)).expect("a pointer")
    }

    fn plain_place(&mut self, region: Region, wanted: Option<TypeId>) -> Option<Place> {
        let puns = region.raw && self.has(Traits::PUNNING);
        let path = if puns && self.dice.one_in(2) { None } else { self.path(region.ty, wanted) };
        match path {
            Some(path) => Some(self.follow(region, &path)),
            None if region.raw => self.punned(region, wanted),
            None => None,
        }
    }

    /// The members that lead from `ty` to a part of it.
    fn path(&mut self, mut ty: TypeId, wanted: Option<TypeId>) -> Option<Vec<u64>> {
        let mut path = Vec::new();
        while self.members(ty) > 0 && Some(ty) != wanted {
            let odds = if self.is_aggregate(ty) { 8 } else { 2 };
            if wanted.is_none() && self.dice.one_in(odds) {
                break;
            }
            let index = self.dice.below(self.members(ty));
            path.push(index);
            ty = self.member(ty, index);
        }
        wanted.is_none_or(|wanted| wanted == ty).then_some(path)
    }

    /// The place at the end of `path`, or at any other index of the arrays on the way.
    fn follow(&mut self, region: Region, path: &[u64]) -> Place {
        let mut place = Place { pointer: region.base, ty: region.ty, align: region.align, region };
        let in_one = self.dice.one_in(2);
        let zero = self.b.int(32, 0);
        let mut indices = vec![zero];
        for &index in path {
            let count = self.members(place.ty);
            let member = self.member(place.ty, index);
            let field = matches!(self.b.module.types[place.ty], Type::Struct(_))
                .then(|| self.b.module.field_offset(place.ty, index).expect("a field"));
            let stride = self.b.module.alloc_size(member);
            let index = match field {
                Some(_) => self.b.int(32, index as i64),
                None => self.index(count, region.writable),
            };
            let known = self.b.module.as_u64(index).map(|index| index * stride);
            place.align = align_at(place.align, field.or(known).unwrap_or(stride));
            match field {
                _ if in_one => indices.push(index),
                Some(offset) => place.pointer = self.offset(place.pointer, offset),
                None => place.pointer = self.element(place.pointer, member, index, count),
            }
            place.ty = member;
        }
        if indices.len() > 1 {
            place.pointer = self.gep(region.ty, region.base, &indices);
        }
        place
    }

    /// A place of any type, at an offset that has nothing to do with the region's own type.
    fn punned(&mut self, region: Region, wanted: Option<TypeId>) -> Option<Place> {
        let ty = wanted.unwrap_or_else(|| self.data_type());
        let size = self.b.module.store_size(ty);
        let Some(room) = self.b.module.store_size(region.ty).checked_sub(size) else {
            return wanted.is_none().then(|| self.follow(region, &[]));
        };
        let own = self.b.module.store_size(self.b.module.types.scalar(ty));
        let unit = self.dice.pick(&[align_at(8, own), 4, 4, 2, 1, 8]);
        let step = self.int(8 * unit as u32);
        let count = room / unit + 1;
        let index = self.index(count, region.writable);
        let offset = self.b.module.as_u64(index).map_or(unit, |index| index * unit);
        let pointer = self.element(region.base, step, index, count);
        Some(Place { pointer, ty, align: align_at(region.align, offset), region })
    }

    /// An `i32` below `count`. Memory that is not the work-item's `own` mostly gets a calm one.
    fn index(&mut self, count: u64, own: bool) -> Value {
        let word = self.int(32);
        let value = match self.dice.below(6) {
            _ if count == 1 => return self.b.int(32, 0),
            0 | 1 => return self.b.int(32, self.dice.below(count) as i64),
            2..5 if !own => self.calm_value(word),
            2 => self.item,
            _ => self.value(word),
        };
        self.below(value, count)
    }

    /// Element `index` of `count` that start at `base`.
    fn element(&mut self, base: Value, ty: TypeId, index: Value, count: u64) -> Value {
        let size = self.b.module.alloc_size(ty) as i64;
        let byte = self.int(8);
        let is_known = self.b.module.as_u64(index).is_some();
        let odd = if self.has(Traits::ODD_INDICES) { self.dice.below(8) } else { 0 };
        let last = count as i64 - 1;
        match odd {
            2 if last > 0 => {
                let end = self.b.int(32, last);
                let end = self.gep(ty, base, &[end]);
                let back = self.plus(index, -last);
                self.gep(ty, end, &[back])
            }
            3 => {
                let next = self.plus(index, 1);
                let next = self.resize_index(next);
                let back = self.b.int(32, -size);
                let beyond = self.b.gep(Flags::empty(), ty, base, &[next]);
                self.b.gep(Flags::empty(), byte, beyond, &[back])
            }
            4 if !is_known => {
                let bytes = self.b.binary_imm(Mul, index, size);
                self.gep(byte, base, &[bytes])
            }
            5 if !is_known && self.b.module.layout.index_bits(self.space_of(base)) == 32 => {
                // Without `inbounds`, the bits above the index width are dropped.
                let wide = self.b.resize(CastOp::ZExt, index, 64);
                let wide = self.b.binary_imm(Or, wide, (self.dice.between(1, 9) << 32) as i64);
                self.b.gep(Flags::empty(), ty, base, &[wide])
            }
            _ => {
                let index = self.resize_index(index);
                self.gep(ty, base, &[index])
            }
        }
    }

    fn plus(&mut self, index: Value, amount: i64) -> Value {
        match self.b.module.as_i64(index) {
            Some(known) => self.b.int(32, known + amount),
            None => self.b.binary_imm(Add, index, amount),
        }
    }

    /// `index`, which is below 128, at some width.
    fn resize_index(&mut self, index: Value) -> Value {
        let widths = if self.has(Traits::ODD_INDICES) { [32, 64, 16, 8] } else { [32, 32, 32, 64] };
        let extend = self.dice.pick(&[CastOp::ZExt, CastOp::SExt]);
        let bits = self.dice.pick(&widths);
        match self.b.module.as_i64(index) {
            Some(known) => self.b.int(bits, known),
            None => self.b.resize(extend, index, bits),
        }
    }

    /// A `getelementptr` that stays in bounds and mostly says so. It is a constant if it can be.
    pub(super) fn gep(&mut self, source: TypeId, base: Value, indices: &[Value]) -> Value {
        let flags = if self.dice.one_in(4) { Flags::empty() } else { Flags::INBOUNDS };
        if !indices.iter().chain([&base]).all(|value| matches!(value, Value::Const(_))) {
            return self.b.gep(flags, source, base, indices);
        }
        let op = Op::Gep { flags, source, base, indices: indices.to_vec() };
        self.b.constant(self.b.type_of(base), Constant::Expr(Box::new(op)))
    }
}
