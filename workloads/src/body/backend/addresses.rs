//! Accesses whose constant offset barely fits the instruction's field, or barely does not.
//!
//! Each statement has a cell of memory of its own. A base pointer lies at some distance from the
//! cell, and every access adds that distance back as a constant. A short distance may be real
//! padding ahead of the cell. Otherwise the base is outside the object, which a `getelementptr`
//! without `inbounds` allows, and the compiler cannot see by how much.

use amdsim_gcn::{Features, Generation};
use amdsim_ir::BinaryOp::*;
use amdsim_ir::{
    AddrSpace, Atomicity, Builder, CastOp, Flags, Ordering, RmwOp, Type, TypeId, Value,
};

use crate::body::{Body, Flow};

/// The bytes of a cell.
const CELL: i64 = 32;

/// The most bytes of real padding.
const LARGEST_PADDING: i64 = 8192;

/// The widths of offset fields, and their reach where they count words or pairs of them.
const FIELD_BITS: [u32; 14] = [12, 11, 12, 13, 12, 13, 16, 20, 21, 23, 24, 10, 8, 5];

/// The width and number of the integers that one access moves.
const ACCESSES: [(u32, u32); 10] =
    [(32, 1), (32, 1), (32, 1), (8, 1), (8, 1), (16, 1), (16, 1), (64, 1), (32, 3), (32, 4)];

/// How a cell is reached.
#[derive(Clone, Copy)]
enum Route {
    Pointer { base: Value, flags: Flags },
    Buffer { resource: Value, start: Value },
}

impl Body<'_, '_> {
    /// A distance at which a cell straddles the end of an offset field's range.
    fn distance(&mut self) -> i64 {
        let limit = 1_i64 << self.dice.pick(&FIELD_BITS);
        self.dice.pick(&[limit, limit, -limit]) - self.dice.pick(&[16, 16, 0, CELL])
    }

    /// The `i32` `value`, of which instruction selection knows nothing.
    fn hidden_word(&mut self, value: i64, is_uniform: bool) -> Value {
        let word = self.int(32);
        let value = self.b.int(32, value);
        if is_uniform {
            return self.lane_read("amdgcn.readfirstlane", &[value]);
        }
        let no_lanes = self.b.int(32, 0);
        self.b.intrinsic("amdgcn.mbcnt.lo", &[], word, &[no_lanes, value])
    }

    /// `pointer` less `distance`, spelled so that the two do not cancel.
    fn displaced(&mut self, pointer: Value, distance: i64, is_uniform: bool) -> Value {
        if self.dice.one_in(3) && distance <= 0 {
            let ahead = self.hidden_word(-distance, is_uniform);
            let ahead = self.b.resize(CastOp::ZExt, ahead, 64);
            return self.b.ptr_add(Flags::empty(), pointer, ahead);
        }
        if self.dice.one_in(3) {
            // A 32-bit sum that is then sign-extended, of which a part is constant.
            let part = self.hidden_word(-distance - 64, is_uniform);
            let back = self.b.binary_imm(Add, part, 64);
            return self.b.ptr_add(Flags::empty(), pointer, back);
        }
        let back = self.hidden_word(-distance, is_uniform);
        self.b.ptr_add(Flags::empty(), pointer, back)
    }

    fn bytes(&mut self, count: i64) -> TypeId {
        let byte = self.int(8);
        self.intern(Type::Array(byte, count as u64))
    }

    /// The address of the work-item's cell in `space`, less `padding` bytes that exist too.
    fn padded_cell(&mut self, space: AddrSpace, padding: i64) -> Option<Value> {
        let cell = self.bytes(CELL);
        let shape = self.plan.shape;
        let size = padding + CELL * i64::from(shape.items);
        match space {
            AddrSpace::PRIVATE => {
                let ty = self.bytes(padding + CELL);
                let align = self.dice.pick(&[16, 16, 64]);
                Some(Builder::at_entry(self.b.module, self.id).alloca(ty, align))
            }
            AddrSpace::LOCAL => {
                if self.plan.lds.size() + size as u64 > self.plan.target.processor.lds_per_group / 2
                {
                    return None;
                }
                self.plan.lds.take(size as u64, 16);
                let ty = self.bytes(size);
                let all = self.lds_variable(ty, 16);
                Some(self.b.gep(Flags::INBOUNDS, cell, all, &[self.item]))
            }
            _ => {
                let all = self.shared_bytes(size as u64 * u64::from(shape.groups));
                let index = self.b.binary(Add, self.first_item, self.item);
                Some(self.b.gep(Flags::INBOUNDS, cell, all, &[index]))
            }
        }
    }

    /// Fills a cell, makes a few accesses to it from afar, and reads it back.
    pub(in crate::body) fn far_accesses(&mut self) {
        if self.flow == Flow::Tangled {
            return;
        }
        if self.is_kernel() && self.dice.one_in(6) {
            return self.far_scalar_loads();
        }
        let spaces = [AddrSpace::PRIVATE, AddrSpace::GLOBAL, AddrSpace::LOCAL];
        let space = if self.is_kernel() { self.dice.pick(&spaces) } else { AddrSpace::PRIVATE };
        let distance = self.distance();
        let is_padded = (0..=LARGEST_PADDING).contains(&distance) && self.dice.one_in(2);
        let padding = if is_padded { distance } else { 0 };
        let Some(start) = self.padded_cell(space, padding) else { return };
        let cell = self.offset(start, padding as u64);
        let whole = self.ints(32, CELL as u32 / 4);
        let contents = self.fresh(whole);
        self.b.store(contents, cell, 16);

        let route = if space == AddrSpace::GLOBAL
            && distance >= 0
            && self.plan.llvm >= 22
            && self.dice.one_in(2)
        {
            self.buffer_route(cell, distance)
        } else {
            self.pointer_route(start, distance - padding)
        };
        for _ in 0..self.dice.between(2, 4) {
            match route {
                Route::Pointer { base, flags }
                    if space != AddrSpace::PRIVATE && self.dice.one_in(5) =>
                {
                    self.far_atomic(base, flags, distance)
                }
                _ => self.far_access(route, distance),
            }
        }
        let contents = self.b.load(whole, cell, 16);
        self.emit(contents);
    }

    /// A pointer that lies `distance` ahead of `start`.
    fn pointer_route(&mut self, start: Value, distance: i64) -> Route {
        let is_flat = self.plan.target.has(Features::FLAT) && self.dice.one_in(3);
        let start = if is_flat { self.b.space_cast(start, AddrSpace::FLAT) } else { start };
        let is_uniform = self.dice.one_in(2);
        let base = self.displaced(start, distance, is_uniform);
        Route::Pointer { base, flags: if distance == 0 { Flags::INBOUNDS } else { Flags::empty() } }
    }

    /// A resource that starts `distance` ahead of the first lane's cell.
    fn buffer_route(&mut self, cell: Value, distance: i64) -> Route {
        // A resource for each lane takes a loop, so mostly they share one.
        let start = match self.dice.one_in(4) {
            true => self.b.int(32, 0),
            false => self.b.binary_imm(Mul, self.item, CELL),
        };
        let ahead = self.b.int(32, -distance);
        let back = self.b.binary(Sub, ahead, start);
        let base = self.b.ptr_add(Flags::empty(), cell, back);
        let is_shared = self.b.module.as_u64(start).is_none();
        let base = if is_shared { self.lane_read("amdgcn.readfirstlane", &[base]) } else { base };
        // The last word of a raw resource of 32-bit data whose offsets are checked.
        let is_rdna = self.plan.target.processor.generation > Generation::Gfx9;
        let flags = self.b.int(32, if is_rdna { 0x3102_7000 } else { 0x2_7000 });
        let size = self.b.int(64, distance + CELL * i64::from(self.plan.shape.items));
        let args = [base, self.b.int(16, 0), size, flags];
        let types = [self.b.module.types.ptr(AddrSpace::BUFFER_RESOURCE), self.b.type_of(base)];
        let resource = self.b.intrinsic("amdgcn.make.buffer.rsrc", &types, types[0], &args);
        Route::Buffer { resource, start }
    }

    /// A type to access, an offset in a cell that suits it, and the alignment there.
    fn some_access(&mut self) -> (TypeId, i64, u64) {
        let (bits, len) = self.dice.pick(&ACCESSES);
        let ty = self.ints(bits, len);
        let size = self.b.module.store_size(ty);
        let align = size.next_power_of_two().min(self.dice.pick(&[16, 4]));
        let at = align * self.dice.below((CELL as u64 - size) / align + 1);
        (ty, at as i64, align)
    }

    fn far_access(&mut self, route: Route, distance: i64) {
        let (ty, at, align) = self.some_access();
        let stored = self.dice.one_in(2).then(|| self.value_to_store(ty));
        let offset = self.b.int(32, distance + at);
        let loaded = match route {
            Route::Pointer { base, flags } => {
                let pointer = self.b.ptr_add(flags, base, offset);
                if let Some(value) = stored {
                    self.b.store(value, pointer, align);
                    return;
                }
                self.b.load(ty, pointer, align)
            }
            Route::Buffer { resource, start } => {
                let zero = self.b.int(32, 0);
                let args = match self.dice.one_in(4) {
                    true => [resource, start, offset, zero],
                    false => [resource, self.b.binary(Add, start, offset), zero, zero],
                };
                if let Some(value) = stored {
                    let void = self.b.module.types.void();
                    let args = [&[value], &args[..]].concat();
                    self.b.intrinsic("amdgcn.raw.ptr.buffer.store", &[ty], void, &args);
                    return;
                }
                self.b.intrinsic("amdgcn.raw.ptr.buffer.load", &[ty], ty, &args)
            }
        };
        self.use_loaded(loaded);
    }

    /// A value of type `ty`. A narrow one often comes from the high half of a word.
    fn value_to_store(&mut self, ty: TypeId) -> Value {
        let bits = self.b.module.size_in_bits(ty) as u32;
        if bits >= 32 || self.dice.one_in(2) {
            return self.operand(ty);
        }
        let word = self.int(32);
        let value = self.value(word);
        let high = self.b.binary_imm(LShr, value, self.dice.pick(&[16, 16, 8, 24]));
        self.b.resize(CastOp::ZExt, high, bits)
    }

    /// Stores a loaded value. A narrow one is first extended, or put into half of a word.
    fn use_loaded(&mut self, mut value: Value) {
        if self.b.module.size_in_bits(self.b.type_of(value)) < 32 {
            let extend = self.extension();
            if self.dice.one_in(2) {
                let pair = self.ints(16, 2);
                let other = self.operand(pair);
                let half = self.b.resize(extend, value, 16);
                let index = self.b.int(32, self.dice.below(2) as i64);
                value = self.b.insert_element(other, half, index);
            } else {
                value = self.b.resize(extend, value, self.dice.pick(&[32, 32, 64]));
            }
        }
        self.keep(value);
    }

    /// Loads at uniform addresses from memory that nobody writes.
    fn far_scalar_loads(&mut self) {
        let space = self.dice.pick(&[AddrSpace::CONSTANT, AddrSpace::GLOBAL]);
        let table = self.buffer("table", space);
        let distance = self.distance();
        let base = self.displaced(table, distance, true);
        for _ in 0..self.dice.between(1, 4) {
            let (ty, at, align) = self.some_access();
            let offset = self.b.int(32, distance + at);
            let pointer = self.b.ptr_add(Flags::empty(), base, offset);
            let loaded = self.b.load(ty, pointer, align);
            self.use_loaded(loaded);
        }
    }

    /// An atomic on the work-item's own cell, of any width. Nothing need use its result.
    fn far_atomic(&mut self, base: Value, flags: Flags, distance: i64) {
        use RmwOp::*;
        let bits = self.dice.pick(&[32, 32, 64, 16, 8]);
        let ty = self.int(bits);
        let size = u64::from(bits / 8);
        let at = size * self.dice.below(CELL as u64 / size);
        let offset = self.b.int(32, distance + at as i64);
        let pointer = self.b.ptr_add(flags, base, offset);
        let value = if self.dice.one_in(3) { self.boundary(ty) } else { self.any_value(ty) };
        let op = self.dice.pick(&[Add, Sub, And, Or, Xor, Max, Min, UMax, UMin, Xchg, Nand]);
        let atomic = Atomicity { ordering: Ordering::Monotonic, scope: Some("workgroup".into()) };
        let old = self.b.atomic_rmw(op, pointer, value, atomic);
        if !self.dice.one_in(3) {
            self.use_loaded(old);
        }
    }
}
