//! Ids, hidden arguments and the dispatch packet, alone and as device libraries combine them.

use amdsim_gcn::{HiddenField, ImplicitInputs};
use amdsim_ir::BinaryOp::*;
use amdsim_ir::{AddrSpace, CastOp, IntPredicate, TypeId, Value};

use super::Body;

/// Where the dispatch packet has the 16-bit group sizes and the 32-bit grid sizes.
const PACKET_GROUP_SIZE: u64 = 4;
const PACKET_GRID_SIZE: u64 = 12;

impl Body<'_, '_> {
    /// The id of the `workitem` or `workgroup` on an axis.
    pub fn id(&mut self, of: &str, axis: usize) -> Value {
        let word = self.int(32);
        let axis = ["x", "y", "z"][axis];
        self.b.intrinsic(&format!("amdgcn.{of}.id.{axis}"), &[], word, &[])
    }

    /// A number below the most work-items of a group that no other work-item of it has.
    pub fn item_in_group(&mut self) -> Value {
        let fixed = self.plan.shape.fixed;
        let from_packet = self.dice.one_in(2);
        let mut item = None;
        for axis in (0..3).rev().filter(|&axis| fixed.is_none_or(|size| size[axis] > 1)) {
            let id = self.id("workitem", axis);
            item = Some(item.map_or(id, |outer| {
                let size = match fixed {
                    Some(size) => self.b.int(32, size[axis].into()),
                    None if from_packet => self.packet_group_size(axis),
                    None => self.hidden(HiddenField::GroupSize(axis)),
                };
                let start = self.b.binary(Mul, outer, size);
                self.b.binary(Add, start, id)
            }));
        }
        self.b.named(item.expect("a group of several work-items"), "item")
    }

    fn implicit_pointer(&mut self, name: &str) -> Value {
        let ty = self.b.module.types.ptr(AddrSpace::CONSTANT);
        self.b.intrinsic(name, &[], ty, &[])
    }

    fn field(&mut self, pointer: &str, offset: u64, ty: TypeId) -> Value {
        let base = self.implicit_pointer(pointer);
        let address = self.offset(base, offset);
        self.b.load(ty, address, self.b.module.store_size(ty).min(4))
    }

    fn packet_group_size(&mut self, axis: usize) -> Value {
        let ty = self.int(16);
        let size = self.field("amdgcn.dispatch.ptr", PACKET_GROUP_SIZE + 2 * axis as u64, ty);
        self.b.resize(CastOp::ZExt, size, 32)
    }

    fn packet_grid_size(&mut self, axis: usize) -> Value {
        let ty = self.int(32);
        self.field("amdgcn.dispatch.ptr", PACKET_GRID_SIZE + 4 * axis as u64, ty)
    }

    /// A hidden argument, as an `i32`.
    fn hidden(&mut self, field: HiddenField) -> Value {
        let bytes = field.bytes(&self.plan.target).expect("a field of the default code object");
        let ty = self.int(8 * (bytes.end - bytes.start) as u32);
        let value = self.field("amdgcn.implicitarg.ptr", bytes.start, ty);
        self.b.resize(CastOp::ZExt, value, 32)
    }

    pub(super) fn implicit_input(&mut self) {
        use HiddenField::*;
        let axis = self.dice.pick(&[0, 0, 1, 2]);
        let mut value = match self.dice.below(12) {
            0 | 1 => self.id("workitem", axis),
            2 => self.id("workgroup", axis),
            3 | 4 => self.wave_in_group(axis),
            5..8 => {
                let fields = [BlockCount(axis), GroupSize(axis), Remainder(axis)];
                let rare = [GlobalOffset(axis), GridDimensions];
                let field = self.dice.pick(&[&fields[..], &fields, &rare].concat());
                self.hidden(field)
            }
            8 => self.items_in_this_group(axis),
            9 => {
                let grid = self.packet_grid_size(axis);
                let group = self.packet_group_size(axis);
                self.b.binary(self.dice.pick(&[UDiv, URem]), grid, group)
            }
            10 => self.packet_group_size(axis),
            _ => self.has_runtime_object(),
        };
        if self.dice.one_in(4) {
            value = self.b.freeze(value);
        }
        self.keep_as(value, true);
    }

    /// The high bits of an id, which are uniform for some shapes and masks.
    fn wave_in_group(&mut self, axis: usize) -> Value {
        let id = self.id("workitem", axis);
        let word = self.int(32);
        let low_bits = self.dice.pick(&[6, 5, 4]);
        match self.dice.below(3) {
            0 => self.b.binary_imm(LShr, id, low_bits),
            1 => self.b.binary_imm(And, id, -1 << low_bits),
            _ => {
                let mask = self.any_value(word);
                let mask = self.b.binary_imm(Shl, mask, low_bits);
                self.b.binary(And, id, mask)
            }
        }
    }

    /// The size of a group that may be the partial one, as the two code object versions give it.
    fn items_in_this_group(&mut self, axis: usize) -> Value {
        let group = self.id("workgroup", axis);
        if self.dice.one_in(2) {
            let grid = self.packet_grid_size(axis);
            let size = self.packet_group_size(axis);
            let start = self.b.binary(Mul, group, size);
            let rest = self.b.binary(Sub, grid, start);
            return self.overloaded("umin", &[rest, size]);
        }
        let count = self.hidden(HiddenField::BlockCount(axis));
        let is_full = self.b.icmp(IntPredicate::Ult, group, count);
        let size = self.hidden(HiddenField::GroupSize(axis));
        let remainder = self.hidden(HiddenField::Remainder(axis));
        self.b.select(is_full, size, remainder)
    }

    /// Whether an implicit pointer, or a hidden argument that is a pointer, is set.
    fn has_runtime_object(&mut self) -> Value {
        use HiddenField::*;
        let mut pointer = if self.dice.one_in(2) {
            let name = self.dice.pick(&["amdgcn.dispatch.ptr", "amdgcn.queue.ptr"]);
            self.implicit_pointer(name)
        } else {
            let field = self.dice.pick(&[HostcallBuffer, Heap, MultigridSync, DefaultQueue]);
            let bytes = field.bytes(&self.plan.target).expect("a field of the default code object");
            self.needs |= ImplicitInputs::for_hidden_bytes(bytes.clone(), &self.plan.target);
            let ty = self.b.module.types.ptr(AddrSpace::GLOBAL);
            self.field("amdgcn.implicitarg.ptr", bytes.start, ty)
        };
        if self.dice.one_in(2) {
            pointer = self.b.freeze(pointer);
        }
        let null = self.b.zero(self.b.type_of(pointer));
        self.b.icmp(IntPredicate::Ne, pointer, null)
    }
}
