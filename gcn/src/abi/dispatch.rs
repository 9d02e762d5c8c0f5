//! One launch, and the bytes in which the runtime describes it.

use amdsim_ir::AddrSpace;
use bytemuck::{Pod, Zeroable};

use super::{HiddenArgument, HiddenField};
use crate::Target;

/// `hsa_kernel_dispatch_packet_t`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Packet {
    header: u16,
    setup: u16,
    workgroup: [u16; 3],
    reserved0: u16,
    grid: [u32; 3],
    private_bytes: u32,
    lds_bytes: u32,
    kernel_object: u64,
    kernarg_address: u64,
    reserved1: u64,
    completion_signal: u64,
}

const PACKET_TYPE_KERNEL_DISPATCH: u16 = 2;

/// The window of flat addresses that leads to LDS or to scratch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aperture {
    /// To the work-group's LDS.
    Shared,
    /// To the work-item's scratch.
    Private,
}

impl Aperture {
    /// The bytes of each aperture, and its alignment.
    pub const SIZE: u64 = 1 << 32;

    /// The aperture of an address space, if it has one.
    pub fn of(space: AddrSpace) -> Option<Self> {
        match space {
            AddrSpace::LOCAL => Some(Self::Shared),
            AddrSpace::PRIVATE => Some(Self::Private),
            _ => None,
        }
    }

    /// The first flat address. A runtime is free to choose; these lie above all 48-bit addresses.
    pub const fn base(self) -> u64 {
        match self {
            Self::Shared => 1 << 48,
            Self::Private => 2 << 48,
        }
    }

    /// The high half of the base, which is how the ABI passes it.
    pub const fn high_half(self) -> u32 {
        (self.base() >> 32) as u32
    }

    /// Where the queue (`amd_queue_t`) holds [`high_half`](Self::high_half).
    pub const fn queue_offset(self) -> u64 {
        match self {
            Self::Shared => 0x40,
            Self::Private => 0x44,
        }
    }
}

/// The shape and sizes of one launch. Unused dimensions have a size of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dispatch {
    /// The work-items per dimension.
    pub grid: [u32; 3],
    /// The work-items of a full group per dimension.
    pub workgroup: [u32; 3],
    /// The number of dimensions, 1 to 3.
    pub dimensions: u16,
    /// OpenCL's offset of the global ids.
    pub global_offset: [u64; 3],
    /// The kernel's static LDS bytes.
    pub static_lds: u32,
    /// The LDS bytes behind external arrays.
    pub dynamic_lds: u32,
    /// The LDS bytes behind pointer arguments, with their padding.
    pub argument_lds: u32,
    /// The scratch bytes of one work-item.
    pub private_bytes: u32,
}

impl Dispatch {
    /// A launch with as few dimensions as the sizes need, and no LDS or scratch.
    pub fn new(grid: [u32; 3], workgroup: [u32; 3]) -> Self {
        let last_used = (1..3).rfind(|&axis| grid[axis] > 1 || workgroup[axis] > 1);
        Self {
            grid,
            workgroup,
            dimensions: last_used.unwrap_or(0) as u16 + 1,
            global_offset: [0; 3],
            static_lds: 0,
            dynamic_lds: 0,
            argument_lds: 0,
            private_bytes: 0,
        }
    }

    fn per_axis(&self, combine: fn(u32, u32) -> u32) -> [u32; 3] {
        std::array::from_fn(|axis| combine(self.grid[axis], self.workgroup[axis].max(1)))
    }

    /// The work-items of a full group.
    pub fn workgroup_size(&self) -> u64 {
        self.workgroup.into_iter().map(u64::from).fold(1, u64::saturating_mul)
    }

    /// The groups per dimension, a partial one included.
    pub fn groups(&self) -> [u32; 3] {
        self.per_axis(u32::div_ceil)
    }

    /// The size of the partial last group per dimension, or 0 where there is none.
    pub fn remainder(&self) -> [u32; 3] {
        self.per_axis(|grid, group| grid % group)
    }

    /// All the LDS bytes of one group.
    pub fn lds_bytes(&self) -> u32 {
        self.static_lds.saturating_add(self.dynamic_lds).saturating_add(self.argument_lds)
    }

    /// What `llvm.amdgcn.dispatch.ptr` points to. The kernel object and the signal are 0.
    pub fn packet(&self, kernarg_address: u64) -> [u8; 64] {
        bytemuck::cast(Packet {
            header: PACKET_TYPE_KERNEL_DISPATCH.to_le(),
            setup: self.dimensions.to_le(),
            workgroup: self.workgroup.map(|size| (size as u16).to_le()),
            grid: self.grid.map(u32::to_le),
            private_bytes: self.private_bytes.to_le(),
            lds_bytes: self.lds_bytes().to_le(),
            kernarg_address: kernarg_address.to_le(),
            ..Packet::zeroed()
        })
    }

    /// The bytes ahead of the arguments under [`Os::Unknown`](crate::Os::Unknown), which
    /// `llvm.r600.read.*` reads: group count, global size and local size, as three `u32` each.
    pub fn r600_prefix(&self) -> [u8; 36] {
        bytemuck::cast([self.groups(), self.grid, self.workgroup].map(|row| row.map(u32::to_le)))
    }

    /// The hidden arguments that `target` has, by rising offset. A kernel's segment may end before
    /// the last: see [`KernargLayout::implicit_size`](crate::KernargLayout::implicit_size).
    pub fn hidden_arguments(&self, target: &Target) -> Vec<HiddenArgument> {
        let argument = |(field, offset, size)| {
            let value = self.hidden_value(field);
            HiddenArgument { field, offset, size, value }
        };
        HiddenField::all(target).map(argument).collect()
    }

    fn hidden_value(&self, field: HiddenField) -> Option<u64> {
        Some(match field {
            HiddenField::BlockCount(axis) => self.per_axis(|grid, group| grid / group)[axis].into(),
            HiddenField::GroupSize(axis) => self.workgroup[axis].into(),
            HiddenField::Remainder(axis) => self.remainder()[axis].into(),
            HiddenField::GlobalOffset(axis) => self.global_offset[axis],
            HiddenField::GridDimensions => self.dimensions.into(),
            HiddenField::DynamicLdsSize => self.dynamic_lds.into(),
            HiddenField::PrivateBase => Aperture::Private.high_half().into(),
            HiddenField::SharedBase => Aperture::Shared.high_half().into(),
            _ => return None,
        })
    }
}
