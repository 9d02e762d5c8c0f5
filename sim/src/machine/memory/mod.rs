//! Global memory, LDS and scratch, at real addresses with provenance beside them.
//!
//! This is the data; [`access`](super::access) has the operations on it. Caches and the region
//! space (GDS) are not modelled.

mod device;
mod garbage;
mod object;
mod pattern;
mod resource;
mod stack;
mod storage;
mod survey;
mod sync;
mod thread_view;

use amdsim_ir::{AddrSpace, Ordering};
pub(crate) use device::{Device, MAX_BUFFERS, MAX_OBJECT_BYTES, Spacing};
pub(crate) use garbage::Garbage;
pub(crate) use object::{Loans, Name, Object, Provenance, Region, Spelling};
pub(crate) use pattern::{CHUNK, Pattern, ResolvedWave, Touched, read, write};
pub(crate) use resource::{Element, Resource, ResourceFormat};
pub(crate) use stack::{MAX_PRIVATE_BYTES, Stack};
pub(crate) use storage::{Byte, Storage, Tag};
pub(crate) use survey::{Offsets, Ruler};
pub(crate) use sync::{Extent, SyncScope};
pub(crate) use thread_view::{Changes, Start, ThreadView, Update};

use crate::concession::Concession;
use crate::machine::code::SiteId;
use crate::number::Scalar;

/// One scalar of a value in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// Bytes from the start of the value.
    pub(crate) offset: usize,
    pub(crate) scalar: Scalar,
}

impl Part {
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.scalar.bytes()
    }
}

/// How one instruction touches memory, and what it claims.
#[derive(Clone, Debug)]
pub(crate) struct Access {
    pub(crate) site: SiteId,
    pub(crate) space: AddrSpace,
    /// Bytes per lane.
    pub(crate) size: u64,
    pub(crate) align: u64,
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    /// Present if the access is atomic.
    pub(crate) ordering: Option<Ordering>,
    /// The ordering of a `cmpxchg` that fails, if it has one of its own.
    pub(crate) failure: Option<Ordering>,
    pub(crate) scope: SyncScope,
    pub(crate) volatile: bool,
    /// An index into [`Code::alias_classes`](crate::machine::code::Code::alias_classes).
    pub(crate) class: u32,
    /// Whether nothing uses what it reads.
    pub(crate) is_ignored: bool,
    /// `!amdgpu.noclobber`.
    pub(crate) noclobber: bool,
    /// Whether a pass may change the value that it moves, on a claim that is not checked.
    pub(crate) is_unspecified: bool,
    /// Whether it reads memory that it claims never changes.
    pub(crate) is_constant: bool,
    /// The exception by which it counts as atomic, if it takes one.
    pub(crate) concession: Option<Concession>,
    /// What `!range` allows, as a hint for filling open buffers.
    pub(crate) range: Option<std::ops::Range<u64>>,
    /// For a piece of a wider access, the bytes per lane that counters charge it: those of the whole for
    /// the first piece, and 0 for the others.
    pub(crate) counted_size: Option<u64>,
}

impl Access {
    /// A plain load that claims nothing but its alignment.
    pub(crate) fn load(site: SiteId, space: AddrSpace, size: u64, align: u64) -> Self {
        Self {
            site,
            space,
            size,
            align,
            reads: true,
            writes: false,
            ordering: None,
            failure: None,
            scope: SyncScope::default(),
            volatile: false,
            class: 0,
            is_ignored: false,
            noclobber: false,
            is_unspecified: false,
            is_constant: false,
            concession: None,
            range: None,
            counted_size: None,
        }
    }

    /// A plain store that claims nothing but its alignment.
    pub(crate) fn store(site: SiteId, space: AddrSpace, size: u64, align: u64) -> Self {
        Self { reads: false, writes: true, ..Self::load(site, space, size, align) }
    }

    /// This access as a naturally aligned read-modify-write.
    pub(crate) fn atomic(self, ordering: Ordering) -> Self {
        let align = self.size.next_power_of_two();
        Self {
            reads: true,
            writes: true,
            align,
            ordering: Some(ordering),
            concession: None,
            ..self
        }
    }

    /// Atomic and volatile accesses do not race with each other; their order is open instead.
    pub(crate) fn synchronises(&self) -> bool {
        self.ordering.is_some() || self.volatile
    }

    /// What it is, as in `4-byte load`.
    pub(crate) fn describe(&self) -> String {
        let verb = match (self.reads, self.writes) {
            (true, true) => "atomic",
            (false, true) => "store",
            _ => "load",
        };
        format!("{}-byte {verb}", self.size)
    }
}

/// Whether kernels only read through pointers of `space`.
pub(crate) fn is_constant(space: AddrSpace) -> bool {
    matches!(space, AddrSpace::CONSTANT | AddrSpace::CONSTANT_32BIT)
}

/// Which way a plain access moves data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Read,
    Write,
}
