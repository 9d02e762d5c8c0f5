//! Global memory: the host's buffers, the module's variables and the runtime's blocks.

use std::collections::BTreeMap;

use super::object::{Name, Object, Provenance, Region};
use super::storage::Storage;
use crate::launch::FarPart;

/// The most buffers of a launch.
pub(crate) const MAX_BUFFERS: usize = 4096;
/// The largest buffer, variable or block.
pub(crate) const MAX_OBJECT_BYTES: u64 = 1 << 30;

/// Each buffer has addresses to itself from here on.
const BUFFERS: u64 = 0x7000_0000_0000;
/// The same in a launch with sparse buffers.
const SPARSE_BUFFERS: u64 = 0x1000_0000_0000;
/// Everything else is allocated upwards from here.
const BLOCKS: u64 = 0x6000_0000_0000;
/// An address this near to a block is taken to have come from it.
const NEAR: u64 = 1 << 20;

/// How far apart buffers lie.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// 4 GiB.
    #[default]
    Dense,
    /// 1 TiB, for a launch with sparse buffers.
    Sparse,
}

impl Spacing {
    fn bits(self) -> u32 {
        if self == Self::Dense { 32 } else { 40 }
    }

    fn start(self) -> u64 {
        if self == Self::Dense { BUFFERS } else { SPARSE_BUFFERS }
    }

    /// The buffer among whose addresses `address` lies, if there are so many.
    #[inline(always)]
    pub(crate) fn buffer_at(self, address: u64) -> Option<usize> {
        Some((address.wrapping_sub(self.start()) >> self.bits()) as usize)
            .filter(|&buffer| buffer < self.capacity())
    }

    /// The address of a buffer, which is the same for every module.
    pub(crate) fn address(self, buffer: usize) -> u64 {
        self.start() + ((buffer as u64) << self.bits()) + (1 << 30)
    }

    /// How many buffers can have addresses of their own.
    pub(crate) fn capacity(self) -> usize {
        if self == Self::Dense { MAX_BUFFERS } else { 64 }
    }
}

/// Global memory. Object `i` is kept in storage `i`.
#[derive(Clone, Default)]
pub(crate) struct Device {
    pub(crate) objects: Vec<Object>,
    pub(crate) storages: Vec<Storage>,
    /// The provenance of each of the launch's buffers.
    pub(crate) buffers: Vec<Provenance>,
    pub(crate) spacing: Spacing,
    /// The far parts of sparse buffers, by their addresses.
    far_parts: BTreeMap<u64, Provenance>,
    blocks: BTreeMap<u64, Provenance>,
    /// The pages of the sanitizer's shadow memory that have been touched, by their number.
    pub(crate) shadow_pages: BTreeMap<u64, Provenance>,
    /// The bytes of address space that blocks have taken.
    taken: u64,
    /// Changes whenever any memory may have, or a wave may otherwise see something new.
    pub(crate) version: u64,
    /// Whether a buffer or a variable was written.
    pub(crate) wrote: bool,
}

impl Device {
    pub(crate) fn new(spacing: Spacing) -> Self {
        Self { spacing, ..Self::default() }
    }

    pub(crate) fn add(&mut self, object: Object, storage: Storage) -> Provenance {
        self.objects.push(object);
        self.storages.push(storage);
        Provenance::new(Region::Global, self.objects.len() - 1)
    }

    /// The same objects with other contents.
    pub(crate) fn with_storages(&self, storages: Vec<Storage>) -> Self {
        Self {
            objects: self.objects.clone(),
            storages,
            buffers: self.buffers.clone(),
            far_parts: self.far_parts.clone(),
            blocks: self.blocks.clone(),
            shadow_pages: self.shadow_pages.clone(),
            ..*self
        }
    }

    /// Adds the launch's next buffer.
    pub(crate) fn add_buffer(&mut self, storage: Storage) -> Provenance {
        let index = self.buffers.len();
        let size = storage.bytes.len() as u64;
        let provenance = self
            .add(Object::fixed(Name::Buffer(index), self.spacing.address(index), size), storage);
        self.buffers.push(provenance);
        provenance
    }

    /// Moves a buffer to `address`, which lies in a sparse one.
    pub(crate) fn make_far_part(&mut self, buffer: usize, address: u64) {
        let provenance = self.buffers[buffer];
        self.objects[provenance.index()].base = address;
        self.far_parts.insert(address, provenance);
    }

    /// The last far part of an object, of those that start no later than `end`.
    fn last_far_part(&self, provenance: Provenance, end: Option<u64>) -> Option<Provenance> {
        if self.far_parts.is_empty() || provenance.region() != Some(Region::Global) {
            return None;
        }
        let base = self.objects[provenance.index()].base;
        let last = base + FarPart::REACH;
        let end = end.unwrap_or(last);
        let mut below = (base < end && end <= last).then(|| self.far_parts.range(base..=end))?;
        below.next_back().map(|(_, &part)| part)
    }

    /// The far part of a sparse buffer that holds `address`, or else the buffer itself.
    pub(crate) fn part_at(&self, provenance: Provenance, address: u64) -> Provenance {
        self.last_far_part(provenance, Some(address))
            .filter(|part| self.objects[part.index()].contains(address))
            .map_or(provenance, |part| part.with_loans(provenance.loans))
    }

    /// The bytes from the start of a sparse buffer to the end of its last part.
    pub(crate) fn sparse_size(&self, provenance: Provenance) -> Option<u64> {
        let last = &self.objects[self.last_far_part(provenance, None)?.index()];
        Some(last.base + last.size - self.objects[provenance.index()].base)
    }

    /// Adds a writable object that holds `storage`, at an address of its own.
    pub(crate) fn allocate(&mut self, name: Name, storage: Storage, align: u64) -> Provenance {
        let size = storage.bytes.len() as u64;
        let base = (BLOCKS + self.taken + NEAR).next_multiple_of(align.max(NEAR));
        self.taken = base - BLOCKS + size + NEAR;
        self.place(Object::new(name, base, size, align), storage)
    }

    /// Adds an object at the address that it states.
    pub(crate) fn place(&mut self, object: Object, storage: Storage) -> Provenance {
        let base = object.base;
        let provenance = self.add(object, storage);
        self.blocks.insert(base, provenance);
        provenance
    }

    /// Below this, [`find`](Self::find) finds nothing.
    pub(crate) fn lowest_address(&self) -> u64 {
        let first_block =
            self.blocks.keys().next().map_or(u64::MAX, |base| base.saturating_sub(NEAR));
        first_block.min(self.spacing.start())
    }

    /// The object at or near `address`.
    pub(crate) fn find(&self, address: u64) -> Option<Provenance> {
        if let Some(buffer) = self.spacing.buffer_at(address) {
            return self.buffers.get(buffer).copied();
        }
        if address >= BUFFERS {
            return None;
        }
        let is_near = |provenance: &Provenance| {
            let object = &self.objects[provenance.index()];
            address < object.base + object.size + NEAR && object.base < address + NEAR
        };
        let below = self.blocks.range(..=address).next_back().map(|(_, &provenance)| provenance);
        let above = || self.blocks.range(address..).next().map(|(_, &provenance)| provenance);
        below.filter(is_near).or_else(|| above().filter(is_near))
    }
}
