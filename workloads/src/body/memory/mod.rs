//! Regions: memory that one work-item owns, or that nobody writes.
//!
//! A region is filled when it is made, so no load gives undef.

mod access;
mod place;

use amdsim_gcn::Generation;
use amdsim_ir::{
    AddrSpace, Attribute, Constant, Flags, Global, Linkage, Symbol, Type, TypeId, Value,
};

pub(super) use self::place::Place;
use super::Body;
use super::arguments::BUFFER_ALIGN;
use crate::profile::Traits;

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub base: Value,
    ty: TypeId,
    align: u64,
    /// The space that it lies in, if that is the same for all work-items.
    pub home: Option<AddrSpace>,
    /// Whether its padding is defined too, so that it can be read at any type.
    raw: bool,
    writable: bool,
    /// One bit for each writable object that it may be part of.
    objects: u32,
    /// The array that has it as the work-item's element, if the others of the group can see it.
    pub all: Option<Value>,
}

impl Region {
    pub fn read_only(base: Value, ty: TypeId, align: u64, home: AddrSpace) -> Self {
        let home = Some(home);
        Self { base, ty, align, home, raw: false, writable: false, objects: 0, all: None }
    }

    /// Whether a callee can find it without being told.
    pub fn has_name(&self) -> bool {
        matches!(self.all, Some(Value::Const(_)))
    }

    pub fn passed_as(self, base: Value) -> Self {
        Self { base, all: None, ..self }
    }
}

/// The largest power of two, up to `align`, that divides `offset`.
fn align_at(align: u64, offset: u64) -> u64 {
    1 << (align | offset).trailing_zeros()
}

impl Body<'_, '_> {
    /// Makes the kernel's regions.
    pub fn declare_regions(&mut self) {
        let kinds = [
            (Traits::PRIVATE, 2, Self::private_region as fn(&mut Self, TypeId)),
            (Traits::LDS, 3, Self::lds_region),
            (Traits::DYNAMIC_LDS, 1, Self::dynamic_lds_region),
            (Traits::GLOBAL, 1, Self::global_region),
            (Traits::BUFFER, 1, Self::buffer_region),
            (Traits::TABLES, 1, Self::table),
        ];
        // Regions of one type let a pointer choose between them.
        let mut ty = self.object_type();
        for (kind, most, declare) in kinds {
            for _ in 0..if self.has(kind) { self.dice.between(1, most) } else { 0 } {
                declare(self, ty);
                if self.dice.one_in(2) {
                    ty = self.object_type();
                }
            }
        }
    }

    /// Makes the regions that only one callee knows.
    pub(super) fn declare_own_regions(&mut self) {
        let ty = self.object_type();
        if self.sometimes(Traits::PRIVATE, 3) {
            self.private_region(ty);
        } else if self.sometimes(Traits::LDS, 2) {
            self.lds_region(ty);
        }
    }

    fn new_region(&mut self, base: Value, ty: TypeId, align: u64, all: Option<Value>) {
        let home = self.b.module.types.addr_space(self.b.type_of(base));
        let taken = self.regions.iter().fold(0, |taken, region| taken | region.objects);
        let objects = (taken + 1).next_power_of_two();
        let mut region = Region { base, ty, align, home, raw: false, writable: true, objects, all };
        region.raw = self.fill(region);
        let region = if self.dice.one_in(3) { self.maybe_flat(region) } else { region };
        self.regions.push(region);
    }

    /// A region that is the work-item's element of the array at `all`.
    fn sliced_region(&mut self, all: Value, ty: TypeId, align: u64) {
        let base = self.b.gep(Flags::INBOUNDS, ty, all, &[self.item]);
        self.new_region(base, ty, align_at(align, self.b.module.alloc_size(ty)), Some(all));
    }

    /// The counterpart of `region` that work-item `item` of the group owns.
    pub(super) fn slice(&mut self, region: Region, item: Value) -> Region {
        let all = region.all.expect("a region that the group can see");
        Region { base: self.b.gep(Flags::INBOUNDS, region.ty, all, &[item]), ..region }
    }

    /// A caller's region that [`has_name`](Region::has_name), in this function.
    pub(super) fn by_name(&mut self, region: Region) -> Region {
        let item = if self.dice.one_in(3) { self.item_in_group() } else { self.item };
        self.slice(region, item)
    }

    fn some_alignment(&mut self, ty: TypeId) -> u64 {
        let natural = self.b.module.abi_align(ty);
        self.dice.pick(&[natural, natural, natural.max(16), 4])
    }

    fn private_region(&mut self, ty: TypeId) {
        let align = self.some_alignment(ty);
        let mut entry = amdsim_ir::Builder::at_entry(self.b.module, self.id);
        let base = entry.alloca(ty, align);
        entry.named(base, "private");
        if self.plan.llvm >= 22 && self.dice.one_in(6) {
            let pointer = self.b.type_of(base);
            let void = self.b.module.types.void();
            self.b.intrinsic("lifetime.start", &[pointer], void, &[base]);
        }
        self.new_region(base, ty, align, None);
    }

    fn variable_address(&mut self, mut variable: Global, align: u64) -> Value {
        variable.symbol.align = Some(align);
        if variable.initializer.is_some() {
            variable.symbol.linkage = Linkage::Internal;
        }
        let id = self.b.module.globals.push(variable);
        self.b.address_of(Symbol::Global(id))
    }

    pub(super) fn lds_variable(&mut self, ty: TypeId, align: u64) -> Value {
        let poison = self.b.module.constants.intern(ty, Constant::Poison);
        let variable = Global::new(self.plan.symbol("lds"), ty, AddrSpace::LOCAL, Some(poison));
        self.variable_address(variable, align)
    }

    fn lds_region(&mut self, ty: TypeId) {
        let array = self.intern(Type::Array(ty, self.plan.shape.items.into()));
        let align = self.some_alignment(ty);
        let size = self.b.module.alloc_size(array);
        if self.plan.lds.size() + size <= self.plan.target.processor.lds_per_group / 2 {
            self.plan.lds.take(size, align);
            let all = self.lds_variable(array, align);
            self.sliced_region(all, ty, align);
        }
    }

    fn dynamic_lds_region(&mut self, ty: TypeId) {
        let align = self.some_alignment(ty);
        let all = if self.dice.one_in(3) {
            let pointer = self.b.module.types.ptr(AddrSpace::LOCAL);
            self.parameter(pointer, "dynamic", vec![Attribute::Align(align)])
        } else {
            let name = self.plan.symbol("dynamic");
            let array = self.intern(Type::Array(ty, 0));
            self.variable_address(Global::new(name, array, AddrSpace::LOCAL, None), align)
        };
        self.sliced_region(all, ty, align);
    }

    /// The address and size of an array of global memory with one `ty` for each of the group.
    fn group_array(&mut self, ty: TypeId) -> (Value, u64) {
        let size = u64::from(self.plan.shape.items) * self.b.module.alloc_size(ty);
        let grid = self.shared_bytes(size * u64::from(self.plan.shape.groups));
        match self.plan.shape.groups {
            1 => (grid, size),
            _ => (self.b.gep(Flags::INBOUNDS, ty, grid, &[self.first_item]), size),
        }
    }

    fn global_region(&mut self, ty: TypeId) {
        let (all, _) = self.group_array(ty);
        self.sliced_region(all, ty, BUFFER_ALIGN);
    }

    fn buffer_region(&mut self, ty: TypeId) {
        let (all, size) = self.group_array(ty);
        // The last word of a raw resource of 32-bit data whose offsets are checked.
        let is_rdna = self.plan.target.processor.generation > Generation::Gfx9;
        let flags = if is_rdna { 0x3102_7000 } else { 0x2_7000 };
        let args = [all, self.b.int(16, 0), self.b.int(64, size as i64), self.b.int(32, flags)];
        let types = [self.b.module.types.ptr(AddrSpace::BUFFER_RESOURCE), self.b.type_of(all)];
        let resource = self.b.intrinsic("amdgcn.make.buffer.rsrc", &types, types[0], &args);
        let all = self.b.space_cast(resource, AddrSpace::BUFFER_FAT);
        self.sliced_region(all, ty, BUFFER_ALIGN);
    }

    fn table(&mut self, ty: TypeId) {
        let region = if self.dice.one_in(2) {
            let contents = self.constant(ty);
            let align = self.some_alignment(ty);
            let name = self.plan.symbol("table");
            let mut variable = Global::new(name, ty, AddrSpace::CONSTANT, Some(contents));
            variable.constant = true;
            let base = self.variable_address(variable, align);
            Region::read_only(base, ty, align, AddrSpace::CONSTANT)
        } else {
            let space = self.dice.pick(&[AddrSpace::GLOBAL, AddrSpace::CONSTANT]);
            let base = self.buffer("table", space);
            Region { raw: true, ..Region::read_only(base, ty, BUFFER_ALIGN, space) }
        };
        self.regions.push(region);
    }

    /// `region` behind a flat pointer, if the kernel has those.
    pub(super) fn maybe_flat(&mut self, region: Region) -> Region {
        if !self.has(Traits::FLAT) || region.home == Some(AddrSpace::BUFFER_FAT) {
            return region;
        }
        Region { base: self.b.space_cast(region.base, AddrSpace::FLAT), ..region }
    }
}
