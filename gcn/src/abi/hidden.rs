//! The hidden arguments behind `llvm.amdgcn.implicitarg.ptr`.

use crate::{CodeObject, Os, Target};

/// A hidden argument. A number in a variant is the dimension: 0, 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HiddenField {
    /// The number of full groups.
    BlockCount(usize),
    /// The size of a full group.
    GroupSize(usize),
    /// The size of the partial group, or 0.
    Remainder(usize),
    /// OpenCL's offset of the global ids.
    GlobalOffset(usize),
    /// The number of dimensions.
    GridDimensions,
    /// The buffer of `printf`. In code object 4 it shares its place with the next.
    PrintfBuffer,
    /// The buffer for calls to the host.
    HostcallBuffer,
    /// The state of a barrier across grids.
    MultigridSync,
    /// The heap of device-side `malloc`.
    Heap,
    /// The queue for launches from the device.
    DefaultQueue,
    /// What to do when this launch ends.
    CompletionAction,
    /// The bytes behind external LDS arrays.
    DynamicLdsSize,
    /// The high half of the scratch aperture.
    PrivateBase,
    /// The high half of the LDS aperture.
    SharedBase,
    /// The queue that holds the dispatch packet.
    QueuePointer,
}

/// One hidden argument of one launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HiddenArgument {
    /// Which it is.
    pub field: HiddenField,
    /// Its offset from the implicit argument pointer.
    pub offset: u64,
    /// Its bytes.
    pub size: u64,
    /// Its value; `None` for a pointer to an object of the runtime, which the launch does not fix.
    pub value: Option<u64>,
}

/// A field, its offset and its size.
type Row = (HiddenField, u64, u64);

use HiddenField::*;

const V4: &[Row] = &[
    (GlobalOffset(0), 0, 8),
    (GlobalOffset(1), 8, 8),
    (GlobalOffset(2), 16, 8),
    (PrintfBuffer, 24, 8),
    (HostcallBuffer, 24, 8),
    (DefaultQueue, 32, 8),
    (CompletionAction, 40, 8),
    (MultigridSync, 48, 8),
];

const V5: &[Row] = &[
    (BlockCount(0), 0, 4),
    (BlockCount(1), 4, 4),
    (BlockCount(2), 8, 4),
    (GroupSize(0), 12, 2),
    (GroupSize(1), 14, 2),
    (GroupSize(2), 16, 2),
    (Remainder(0), 18, 2),
    (Remainder(1), 20, 2),
    (Remainder(2), 22, 2),
    (GlobalOffset(0), 40, 8),
    (GlobalOffset(1), 48, 8),
    (GlobalOffset(2), 56, 8),
    (GridDimensions, 64, 2),
    (PrintfBuffer, 72, 8),
    (HostcallBuffer, 80, 8),
    (MultigridSync, 88, 8),
    (Heap, 96, 8),
    (DefaultQueue, 104, 8),
    (CompletionAction, 112, 8),
    (DynamicLdsSize, 120, 4),
    (PrivateBase, 192, 4),
    (SharedBase, 196, 4),
    (QueuePointer, 200, 8),
];

/// What libclc reads under Mesa.
const MESA: &[Row] = &[
    (GridDimensions, 0, 4),
    (GlobalOffset(0), 4, 4),
    (GlobalOffset(1), 8, 4),
    (GlobalOffset(2), 12, 4),
];

impl HiddenField {
    pub(super) fn all(target: &Target) -> impl Iterator<Item = Row> + use<> {
        let rows = match (target.os, target.code_object) {
            (Os::Mesa, _) => MESA,
            (_, CodeObject::V4) => V4,
            _ => V5,
        };
        rows.iter().copied()
    }

    /// The bytes of this field, counted from the implicit argument pointer, if `target` has it.
    pub fn bytes(self, target: &Target) -> Option<std::ops::Range<u64>> {
        Self::all(target).find(|row| row.0 == self).map(|(_, offset, size)| offset..offset + size)
    }
}
