//! Allocated objects, and the provenance that ties a pointer to one.

use amdsim_gcn::Aperture;
use amdsim_ir::AddrSpace;

use super::Access;
use crate::machine::code::SiteId;
use crate::machine::detect::Footprints;
use crate::machine::image::VariableId;
use crate::machine::wave::Mask;

/// A kind of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    Global = 1,
    Lds = 2,
    Private = 3,
}

impl Region {
    /// Where an address of `space` leads, and the address there.
    #[inline]
    pub(crate) fn route(space: AddrSpace, address: u64) -> (Self, u64) {
        let window = address & !(Aperture::SIZE - 1);
        match space {
            AddrSpace::LOCAL => (Self::Lds, address),
            AddrSpace::PRIVATE => (Self::Private, address),
            AddrSpace::FLAT if window == Aperture::Shared.base() => (Self::Lds, address - window),
            AddrSpace::FLAT if window == Aperture::Private.base() => {
                (Self::Private, address - window)
            }
            _ => (Self::Global, address),
        }
    }

    /// How a pointer of `space` spells an address of this region, if it can.
    #[inline(always)]
    pub(crate) fn spell(self, address: u64, space: AddrSpace) -> Option<u64> {
        match (self, space) {
            (Self::Global, AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT)
            | (Self::Lds, AddrSpace::LOCAL)
            | (Self::Private, AddrSpace::PRIVATE) => Some(address),
            (Self::Global, AddrSpace::CONSTANT_32BIT) => Some(address & u64::from(u32::MAX)),
            (Self::Lds, AddrSpace::FLAT) => Some(Aperture::Shared.base() + address),
            (Self::Private, AddrSpace::FLAT) => Some(Aperture::Private.base() + address),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Global => "global memory",
            Self::Lds => "LDS",
            Self::Private => "private memory",
        }
    }
}

/// [`Region::spell`] for one space, as a table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling {
    /// For each region, where the space has its address 0.
    origins: [Option<u64>; 4],
    /// The bits of an address.
    mask: u64,
}

impl Spelling {
    pub(crate) fn of(space: AddrSpace) -> Self {
        let mut origins = [None; 4];
        for region in [Region::Global, Region::Lds, Region::Private] {
            origins[region as usize] = region.spell(0, space);
        }
        let mask = if space == AddrSpace::CONSTANT_32BIT { u32::MAX.into() } else { u64::MAX };
        Self { origins, mask }
    }

    #[inline(always)]
    pub(crate) fn spell(&self, region: Region, address: u64) -> Option<u64> {
        Some((self.origins[region as usize]? + address) & self.mask)
    }
}

bitflags::bitflags! {
    /// What a pointer may be used for, beyond its object. Each unnamed bit is lent to a parameter
    /// of a call that is under way, and marks the pointers that are based on that parameter.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Loans: u32 {
        /// It was kept against a `captures` that allows no access through it.
        const NO_READ = 1 << 30;
        /// It was kept against a `captures` that allows no write through it.
        const NO_WRITE = 1 << 31;
        const _ = !0;
    }
}

impl Loans {
    /// The number of bits that can be lent.
    pub(crate) const COUNT: u32 = 30;

    /// The bit of this number.
    pub(crate) fn bit(number: u32) -> Self {
        Self::from_bits_retain(1 << number)
    }

    /// The same bits, numbered from `first`.
    #[inline(always)]
    pub(crate) fn starting_at(self, first: u32) -> Self {
        Self::from_bits_retain(self.bits() << first)
    }
}

/// The object that a pointer came from: a region and an index in that region's table.
/// An alloca's index also has a generation, so that a dangling pointer is known as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Provenance {
    object: u32,
    /// The claiming parameters that it is based on.
    pub(crate) loans: Loans,
}

impl Provenance {
    /// No object: each access finds one by its address.
    pub(crate) const NONE: Self = Self::numbered(0);
    /// In a register: the lanes have different provenances.
    pub(crate) const MIXED: Self = Self::numbered(1);
    /// In a register: no lane has been set.
    pub(crate) const UNSET: Self = Self::numbered(2);
    /// The most allocas that a wave can have at once.
    pub(crate) const STACK_SLOTS: usize = 1 << 14;

    const fn numbered(object: u32) -> Self {
        Self { object, loans: Loans::empty() }
    }

    pub(crate) fn new(region: Region, index: usize) -> Self {
        Self::numbered((region as u32) << 30 | index as u32)
    }

    /// The object alone.
    #[inline(always)]
    pub(crate) fn bare(self) -> Self {
        Self::numbered(self.object)
    }

    #[inline(always)]
    pub(crate) fn with_loans(self, loans: Loans) -> Self {
        Self { loans, ..self }
    }

    /// For an alloca: how many older ones its wave has.
    #[inline(always)]
    pub(crate) fn stack_slot(self) -> Option<usize> {
        (self.region() == Some(Region::Private)).then(|| self.index() % Self::STACK_SLOTS)
    }

    pub(crate) fn alloca(slot: usize, generation: u16) -> Self {
        Self::new(Region::Private, usize::from(generation) * Self::STACK_SLOTS + slot)
    }

    #[inline(always)]
    pub(crate) fn region(self) -> Option<Region> {
        match self.object >> 30 {
            0 => None,
            1 => Some(Region::Global),
            2 => Some(Region::Lds),
            _ => Some(Region::Private),
        }
    }

    /// Whether [`region`](Self::region) is this one.
    #[inline(always)]
    pub(crate) fn is_in(self, region: Region) -> bool {
        self.object >> 30 == region as u32
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        (self.object & (u32::MAX >> 2)) as usize
    }
}

/// What an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Buffer(usize),
    Variable(VariableId),
    /// The LDS behind every unsized extern array.
    DynamicLds,
    /// The LDS behind this argument.
    LdsArgument(usize),
    Alloca(SiteId),
    Kernarg,
    /// Something else of the runtime's, such as `the dispatch packet`.
    Runtime(&'static str),
    /// Something of the runtime's whose contents are not modelled.
    Opaque(&'static str),
}

/// One allocation.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub(crate) name: Name,
    /// Its address in its region.
    pub(crate) base: u64,
    pub(crate) size: u64,
    /// The alignment that an access may count on, whatever the address happens to have.
    pub(crate) align: u64,
    /// The alignment that every legal run gives it. It only differs from `align` once code has seen the address.
    pub(crate) stated_align: u64,
    /// The lanes for which it is alive. Only allocas differ between lanes.
    pub(crate) alive: Mask,
    pub(crate) writable: bool,
    /// Whether the launch or the IR fixes its address, so that every legal run agrees on it.
    pub(crate) fixed: bool,
    /// Whether every access must go lane by lane.
    pub(crate) lane_by_lane: bool,
    /// Whether the kernel's signature says that it only reads it, and the screens believe that.
    pub(crate) is_assumed_read_only: bool,
    pub(crate) footprints: Footprints,
}

impl Object {
    /// A writable object whose address is unspecified beyond `align`.
    pub(crate) fn new(name: Name, base: u64, size: u64, align: u64) -> Self {
        let footprints = Footprints::default();
        let alive = Mask::MAX;
        Self {
            name,
            base,
            size,
            align,
            stated_align: align,
            alive,
            writable: true,
            fixed: false,
            lane_by_lane: false,
            is_assumed_read_only: false,
            footprints,
        }
    }

    /// A writable object whose address is part of the launch.
    pub(crate) fn fixed(name: Name, base: u64, size: u64) -> Self {
        Self { fixed: true, ..Self::new(name, base, size, u64::MAX) }
    }

    /// Makes every access to it unsupported. `what` names it.
    pub(crate) fn make_opaque(&mut self, what: &'static str) {
        self.name = Name::Opaque(what);
        self.lane_by_lane = true;
        self.size = self.size.max(1 << 19);
    }

    /// Whether `access` can matter to the claims between accesses.
    #[inline(always)]
    pub(crate) fn is_screened(&self, access: &Access) -> bool {
        self.writable && (!self.is_assumed_read_only || access.writes)
    }

    pub(crate) fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.base) < self.size
    }
}
