//! Global memory, LDS and scratch, at real addresses with provenance beside them.
//!
//! Every access can go lane by lane through [`lane`], which makes all the checks and gives all the
//! messages. [`plane`] does whole waves at once, and leaves to it every lane that is in doubt.
//! Caches and the region space (GDS) are not modelled.

mod asan;
mod device;
mod lane;
mod object;
mod open;
mod pattern;
mod plane;
mod resolve;
mod resource;
mod share;
mod stack;
mod storage;

use amdsim_ir::{AddrSpace, Ordering};

pub(crate) use device::{Device, MAX_BUFFERS, MAX_OBJECT_BYTES, buffer_address};
pub(crate) use lane::{Bytes, Cells, Effect};
pub(crate) use object::{Name, Object, Origin, Region};
pub(crate) use open::Explorer;
pub(crate) use pattern::{CHUNK, Located, Pattern};
pub(crate) use plane::Transfer;
pub(crate) use resolve::Spot;
pub(crate) use resource::{Element, Resource, ResourceFormat};
pub(crate) use share::{Changes, Share, Start, Update};
pub(crate) use stack::{MAX_PRIVATE_BYTES, Stack};
pub(crate) use storage::{Byte, Storage, Tag};

use crate::code::{Scalar, SiteId};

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
    pub(crate) volatile: bool,
    /// An index into [`Code::alias_classes`](crate::code::Code::alias_classes).
    pub(crate) class: u32,
    /// Whether nothing uses what it reads.
    pub(crate) is_ignored: bool,
    /// `!amdgpu.noclobber`.
    pub(crate) noclobber: bool,
    /// Whether a pass may change the value that it moves, on a claim that is not checked.
    pub(crate) is_open: bool,
    /// What `!range` allows, as a hint for filling open buffers.
    pub(crate) range: Option<std::ops::Range<u64>>,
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
            volatile: false,
            class: 0,
            is_ignored: false,
            noclobber: false,
            is_open: false,
            range: None,
        }
    }

    /// A plain store that claims nothing but its alignment.
    pub(crate) fn store(site: SiteId, space: AddrSpace, size: u64, align: u64) -> Self {
        Self { reads: false, writes: true, ..Self::load(site, space, size, align) }
    }

    /// This access as a naturally aligned read-modify-write.
    pub(crate) fn atomic(self, ordering: Ordering) -> Self {
        let align = self.size.next_power_of_two();
        Self { reads: true, writes: true, align, ordering: Some(ordering), ..self }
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
