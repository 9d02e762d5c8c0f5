//! The heap and the shadow memory of AddressSanitizer.
//!
//! One shadow byte describes 8 bytes of global memory. Pages of it appear when they are first
//! touched, with everything valid, so only the heap has red zones.

use std::ops::Range;

use amdsim_ir::AddrSpace;

use crate::machine::code::SiteId;
use crate::machine::memory::{Name, Object, Provenance, Region, Storage};
use crate::machine::{Machine, Step};
use crate::outcome::FaultKind;

/// The shadow of address 0.
const SHADOW_BASE: u64 = 0x7fff_8000;
/// The shadows of the addresses that global memory has.
const SHADOWS: Range<u64> = SHADOW_BASE + (0x6000 << 29)..SHADOW_BASE + (0x8000 << 29);
const GRANULE: u64 = 8;
const PAGE: u64 = 256;
const RED_ZONE: u8 = 0xfa;
const FREED: u8 = 0xfd;
/// The bytes of red zone on each side of a block.
const MARGIN: u64 = 64;
const MAX_BLOCK_BYTES: u64 = 16 << 20;
/// The most blocks and pages of one run.
const MAX_OBJECTS: usize = 1 << 20;

const BLOCK: Name = Name::Runtime("a block of the sanitizer's heap");

impl Machine<'_> {
    /// The page of shadow memory at an address of `space`, if the module uses the sanitizer.
    pub(crate) fn shadow_page(&mut self, space: AddrSpace, address: u64) -> Option<Provenance> {
        if !SHADOWS.contains(&address) || Region::route(space, address).0 != Region::Global {
            return None;
        }
        if let Some(&page) = self.device.shadow_pages.get(&(address / PAGE)) {
            return Some(page);
        }
        (self.image.is_sanitized && self.device.objects.len() < MAX_OBJECTS).then(|| {
            let page = Object::fixed(Name::Runtime("shadow memory"), address / PAGE * PAGE, PAGE);
            let bytes = Storage::from(vec![0; PAGE as usize]);
            let page = self.device.add(Object { writable: false, ..page }, bytes);
            self.device.shadow_pages.insert(address / PAGE, page);
            page
        })
    }

    /// Marks the granules that lie wholly in `size` bytes at `start`. Of one that they start
    /// inside, only the bytes ahead of them stay valid.
    fn set_shadow(&mut self, start: u64, size: u64, mark: u8) {
        let whole = start.div_ceil(GRANULE)..start.saturating_add(size) / GRANULE;
        self.fill_shadow(start / GRANULE..whole.start, (start % GRANULE) as u8);
        self.fill_shadow(whole, mark);
        self.record.lane_work += size / GRANULE;
        self.device.version += 1;
    }

    fn fill_shadow(&mut self, granules: Range<u64>, mark: u8) {
        let mut address = SHADOW_BASE + granules.start;
        let end = SHADOW_BASE + granules.end;
        while address < end {
            let len = (PAGE - address % PAGE).min(end - address);
            if let Some(page) = self.shadow_page(AddrSpace::GLOBAL, address) {
                self.storage(page)
                    .write((address % PAGE) as usize, &[mark; PAGE as usize][..len as usize]);
            }
            address += len;
        }
    }

    fn check_heap_limits(&self, site: SiteId, size: u64) -> Step {
        if size <= MAX_BLOCK_BYTES && self.device.objects.len() < MAX_OBJECTS {
            return Ok(());
        }
        let limits =
            format!("more than {MAX_BLOCK_BYTES} bytes, or more than {MAX_OBJECTS} of them");
        Err(self.unsupported(site, format!("a sanitizer block of {limits}")))
    }

    /// The address of `size` new bytes, which are undef.
    pub(crate) fn allocate_block(&mut self, site: SiteId, size: u64) -> Step<u64> {
        self.check_heap_limits(site, size)?;
        let provenance = self.device.allocate(BLOCK, Storage::undef(size as usize), 16);
        let block = &mut self.device.objects[provenance.index()];
        // The inline checks branch on the address, and any aligned one gives the same answers.
        *block = Object::fixed(BLOCK, block.base, size);
        let base = block.base;
        self.record.lane_work += size / GRANULE;
        self.set_shadow(base - MARGIN, MARGIN, RED_ZONE);
        self.set_shadow(base + size, MARGIN, RED_ZONE);
        Ok(base)
    }

    pub(crate) fn free_block(&mut self, site: SiteId, lane: usize, address: u64) -> Step {
        let provenance = self.find(AddrSpace::GLOBAL, address);
        match self.object_mut(provenance) {
            _ if address == 0 => Ok(()),
            Some(block) if block.name == BLOCK && block.base == address && block.alive != 0 => {
                block.alive = 0;
                let size = block.size.next_multiple_of(GRANULE);
                *self.storage(provenance) = Storage::default();
                self.set_shadow(address, size, FREED);
                Ok(())
            }
            _ => {
                let detail =
                    format!("{} is freed but is no live block", self.describe_global(address));
                self.fault(FaultKind::SanitizerReport, site, lane, detail)
            }
        }
    }

    pub(crate) fn add_red_zone(&mut self, site: SiteId, start: u64, size: u64) -> Step {
        self.check_heap_limits(site, size)?;
        self.set_shadow(start, size, RED_ZONE);
        Ok(())
    }

    /// A global address as a message names it.
    pub(crate) fn describe_global(&self, address: u64) -> String {
        let provenance = self.find(AddrSpace::GLOBAL, address);
        match self.object(provenance).map(|object| address.wrapping_sub(object.base) as i64) {
            Some(offset) => format!("offset {offset} of {}", self.describe(provenance)),
            None => format!("address {address:#x}"),
        }
    }
}
