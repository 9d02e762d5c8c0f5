//! Global memory: the host's buffers, the module's variables and the runtime's blocks.

use std::collections::BTreeMap;

use super::object::{Name, Object, Provenance, Region};
use super::storage::Storage;

/// The most buffers of a launch.
pub(crate) const MAX_BUFFERS: usize = 4096;
/// The largest buffer, variable or block.
pub(crate) const MAX_OBJECT_BYTES: u64 = 1 << 30;

/// Each buffer has 4 GiB of addresses to itself from here on.
const BUFFERS: u64 = 0x7000_0000_0000;
/// Everything else is allocated upwards from here.
const BLOCKS: u64 = 0x6000_0000_0000;
/// An address this near to a block is taken to have come from it.
const NEAR: u64 = 1 << 20;

/// The address of a buffer, which is the same for every module.
pub(crate) fn buffer_address(buffer: usize) -> u64 {
    BUFFERS + ((buffer as u64) << 32) + (1 << 30)
}

/// Global memory. Object `i` is kept in storage `i`.
#[derive(Clone, Default)]
pub(crate) struct Device {
    pub(crate) objects: Vec<Object>,
    pub(crate) storages: Vec<Storage>,
    /// The provenance of each of the launch's buffers.
    pub(crate) buffers: Vec<Provenance>,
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
            blocks: self.blocks.clone(),
            shadow_pages: self.shadow_pages.clone(),
            ..*self
        }
    }

    /// Adds the launch's next buffer.
    pub(crate) fn add_buffer(&mut self, storage: Storage) -> Provenance {
        let index = self.buffers.len();
        let size = storage.bytes.len() as u64;
        let provenance =
            self.add(Object::fixed(Name::Buffer(index), buffer_address(index), size), storage);
        self.buffers.push(provenance);
        provenance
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

    /// The object at or near `address`.
    pub(crate) fn find(&self, address: u64) -> Option<Provenance> {
        if let Some(offset) = address.checked_sub(BUFFERS) {
            return self.buffers.get((offset >> 32) as usize).copied();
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
