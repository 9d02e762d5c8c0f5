//! Loads, stores, copies and pointer tests on regions.

use amdsim_ir::BinaryOp::*;
use amdsim_ir::{
    AddrSpace, Argument, Attribute, CastOp, Flags, IntPredicate, MdKind, Op, Type, Value,
};

use super::{Body, Place, Region, align_at};
use crate::body::ROW_ALIGN;
use crate::profile::Traits;

impl Body<'_, '_> {
    /// Gives a new region its first contents, and says whether that defined its padding too.
    pub(super) fn fill(&mut self, region: Region) -> bool {
        let Region { base, ty, align, .. } = region;
        let byte = self.int(8);
        let size = self.b.module.store_size(ty);
        if self.sometimes(Traits::MEMORY_INTRINSICS, 3) {
            if self.dice.one_in(2) {
                let source = self.input_bytes(size);
                self.bulk("memcpy", (base, align), (source, ROW_ALIGN), size);
            } else {
                let value = self.operand(byte);
                self.bulk("memset", (base, align), (value, 0), size);
            }
            return true;
        }
        let count = self.members(ty);
        if matches!(self.b.module.types[ty], Type::Array(..)) && count <= 4 && self.dice.one_in(3) {
            let member = self.member(ty, 0);
            for offset in (0..count).map(|index| index * (size / count)) {
                let value = self.operand(member);
                let element = self.offset(base, offset);
                self.b.store(value, element, align_at(align, offset));
            }
        } else {
            let value = if self.dice.one_in(2) { self.value(ty) } else { self.constant(ty).into() };
            self.b.store(value, base, align);
        }
        self.is_dense(ty)
    }

    /// Calls `memset`, `memcpy` or `memmove`. Each pointer comes with its alignment.
    fn bulk(&mut self, name: &str, to: (Value, u64), from: (Value, u64), size: u64) {
        let size = self.b.int(self.dice.pick(&[32, 64]), size as i64);
        let pointers = if name == "memset" { &[to][..] } else { &[to, from] };
        let overloaded = pointers.iter().map(|pointer| pointer.0).chain([size]);
        let types: Vec<_> = overloaded.map(|value| self.b.type_of(value)).collect();
        let void = self.b.module.types.void();
        let volatile = self.b.int(1, 0);
        if let Value::Inst(inst) =
            self.b.intrinsic(name, &types, void, &[to.0, from.0, size, volatile])
            && let Op::Call(call) = &mut self.b.function_mut()[inst].op
        {
            for (argument, &(_, align)) in call.args.iter_mut().zip(pointers) {
                if let Argument::Value(_, attributes) = argument {
                    attributes.set(Attribute::Align(align));
                }
            }
        }
    }

    /// All the alignment that a place has, or only what its type needs.
    fn stated_alignment(&mut self, place: Place) -> u64 {
        self.dice.pick(&[place.align, place.align.min(self.b.module.abi_align(place.ty))])
    }

    fn load_at(&mut self, place: Place) {
        let align = self.stated_alignment(place);
        let value = self.b.load(place.ty, place.pointer, align);
        for (kind, holds) in [
            (MdKind::NoUndef, !self.is_aggregate(place.ty)),
            (MdKind::InvariantLoad, !place.region.writable && place.region.objects == 0),
        ] {
            if holds && self.dice.one_in(if place.region.writable { 12 } else { 4 }) {
                let empty = self.b.module.md_ints(32, &[]);
                self.b.attach(value, kind, empty);
            }
        }
        self.keep_as(value, !place.region.writable);
    }

    fn store_at(&mut self, place: Place) {
        // A store of a padded aggregate makes the padding undef.
        if self.is_dense(place.ty) || !place.region.raw {
            let value = self.operand(place.ty);
            let align = self.stated_alignment(place);
            self.b.store(value, place.pointer, align);
        }
    }

    /// Loads from a writable place, and perhaps stores to it.
    pub(in crate::body) fn access(&mut self, place: Place) {
        self.load_at(place);
        if self.dice.one_in(2) {
            self.store_at(place);
        }
    }

    pub(in crate::body) fn load(&mut self) {
        if let Some(region) = self.dice.among(self.regions.iter().copied()) {
            self.load_from(region);
        }
    }

    pub(in crate::body) fn load_from(&mut self, region: Region) {
        if let Some(place) = self.place(region, None) {
            self.load_at(place);
        }
    }

    pub(in crate::body) fn store(&mut self) {
        if let Some(place) = self.writable_place() {
            self.store_at(place);
        }
    }

    /// Makes what was stored in the regions count.
    pub(in crate::body) fn read_regions_back(&mut self) {
        for region in self.regions.clone() {
            if region.writable && self.dice.one_in(3) {
                let all = self.b.load(region.ty, region.base, region.align);
                self.emit(all);
            } else {
                self.load_from(region);
            }
        }
    }

    pub(in crate::body) fn memory_intrinsic(&mut self) {
        let Some(to) = self.writable_place() else { return };
        let size = self.b.module.store_size(to.ty);
        let from = match self.dice.among(self.regions.iter().copied()) {
            Some(region) if !self.dice.one_in(3) => self.place(region, Some(to.ty)),
            _ => None,
        };
        let apart = from.is_some_and(|from| to.region.objects & from.region.objects == 0);
        // LLVM has no `memmove` of buffer fat pointers.
        let can_move = !self.has(Traits::BUFFER);
        match from {
            Some(from)
                if (apart || can_move)
                    && (from.region.raw || !to.region.raw || self.is_dense(to.ty)) =>
            {
                let moves = !apart || can_move && self.dice.one_in(4);
                let name = if moves { "memmove" } else { "memcpy" };
                self.bulk(name, (to.pointer, to.align), (from.pointer, from.align), size);
            }
            _ => {
                let byte = self.int(8);
                let size = self.dice.pick(&[size, size, size.div_ceil(2)]);
                let value = self.operand(byte);
                self.bulk("memset", (to.pointer, to.align), (value, 0), size);
            }
        }
    }

    /// Passes a vector with one poison element through memory, and uses the other.
    pub(in crate::body) fn partial_store(&mut self) {
        let bits = self.dice.pick(&[16, 32, 8]);
        let element = self.int(bits);
        let pair = self.intern(Type::Vector(element, 2));
        let Some(place) = self.place_of(pair) else { return };
        let value = self.value(element);
        let poison = self.b.poison(pair);
        let index = self.b.int(32, self.dice.below(2) as i64);
        let half = self.b.insert_element(poison, value, index);
        self.b.store(half, place.pointer, place.align);
        let loaded = self.b.load(pair, place.pointer, place.align);
        let result = self.b.extract_element(loaded, index);
        self.keep(result);
        self.store_at(place);
    }

    /// Asks something about a pointer that does not depend on where objects lie.
    pub(in crate::body) fn pointer_test(&mut self) {
        let Some(region) = self.dice.among(self.regions.iter().copied()) else { return };
        let Some(place) = self.place(region, None) else { return };
        let space = self.space_of(place.pointer);
        let bit = self.int(1);
        let can_be_flat = self.has(Traits::FLAT) && space != AddrSpace::BUFFER_FAT;
        let result = match self.dice.below(3) {
            1 if can_be_flat => {
                let flat = self.b.space_cast(place.pointer, AddrSpace::FLAT);
                let name = self.dice.pick(&["amdgcn.is.shared", "amdgcn.is.private"]);
                self.b.intrinsic(name, &[], bit, &[flat])
            }
            2 if can_be_flat => self.is_missing(place),
            _ => {
                let byte = self.int(8);
                let word = self.int(32);
                let index = self.value(word);
                let index = self.below(index, self.b.module.store_size(place.ty) + 1);
                let moved = self.gep(byte, place.pointer, &[index]);
                let predicate = self.dice.pick(&[IntPredicate::Eq, IntPredicate::Ugt]);
                self.b.icmp(predicate, moved, place.pointer)
            }
        };
        self.keep(result);
    }

    /// Makes the pointer optional, and tests it against flat null.
    fn is_missing(&mut self, place: Place) -> Value {
        let flat = self.b.module.types.ptr(AddrSpace::FLAT);
        let null = self.b.zero(flat);
        let missing = self.condition(false);
        let none = self.b.space_cast(null, self.space_of(place.pointer));
        let optional = self.b.select(missing, none, place.pointer);
        let mut optional = self.b.space_cast(optional, AddrSpace::FLAT);
        if self.dice.one_in(2) {
            let mask = self.b.int(64, -4);
            let long = self.int(64);
            optional = self.b.intrinsic("ptrmask", &[flat, long], flat, &[optional, mask]);
        }
        self.b.icmp(IntPredicate::Eq, optional, null)
    }

    /// Neighbouring loads from a table of 256 entries, with a byte as the index, which may wrap.
    pub(in crate::body) fn lookup(&mut self) {
        if !self.is_kernel() {
            return;
        }
        let byte = self.int(8);
        let ty = self.int_type();
        let signed = self.dice.one_in(2);
        let space = self.dice.pick(&[AddrSpace::GLOBAL, AddrSpace::GLOBAL, AddrSpace::CONSTANT]);
        let mut table = self.buffer("entries", space);
        let mut index = self.any_value(byte);
        let (extend, limit, flag, largest) = match signed {
            true => (CastOp::SExt, "smin", Flags::NSW, 127),
            false => (CastOp::ZExt, "umin", Flags::NUW, 255),
        };
        if signed {
            table = self.offset(table, 128 * self.b.module.alloc_size(ty));
        }
        // Up to this much can be added without wrapping.
        let first = self.dice.below(10) as i64;
        let mut room = 0;
        // IR passes are what a wrapping index tests, so a kernel for the backend has none.
        if self.dice.one_in(2) || self.plan.is_for_backend {
            room = first + if self.plan.is_for_backend { 2 } else { self.dice.below(2) as i64 };
            let most = self.b.int(8, largest - room);
            index = self.overloaded(limit, &[index, most]);
        }
        let mut steps: Vec<_> = (first..first + self.dice.between(1, 3) as i64).collect();
        if self.dice.one_in(2) {
            steps.reverse();
        }
        let bits = self.dice.pick(&[64, 32]);
        for step in steps {
            let flags = if step <= room { flag } else { Flags::empty() };
            let step = self.b.int(8, step);
            let moved = self.b.binary_with(Add, flags, index, step);
            let wide = self.b.resize(extend, moved, bits);
            let entry = self.gep(ty, table, &[wide]);
            let value = self.b.load(ty, entry, self.b.module.abi_align(ty));
            self.keep_as(value, true);
        }
    }
}
