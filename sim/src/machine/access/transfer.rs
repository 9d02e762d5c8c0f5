//! The parts of a value in memory, and how they move between a storage and registers.

use crate::machine::code::Simd;
use crate::machine::memory::{Access, Part, Pattern, Region, ResolvedWave, Spelling};
use crate::machine::wave::{LANES, Mask, Plane, Shadow, Slot, plane_of};

/// The offset and size of a value that is one dword.
pub(super) const DWORD: (usize, usize) = (0, 4);

/// A load or store of a value.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(crate) access: Access,
    pub(crate) parts: Vec<Part>,
    /// The offset and size of each part.
    pub(super) units: Vec<(usize, usize)>,
    pub(super) spelling: Spelling,
    /// Whether every part is 1, 2, 4 or 8 bytes.
    pub(crate) regular: bool,
    /// Whether the parts also keep to the dwords of scratch.
    pub(super) dword_safe: bool,
    /// The bits that must be clear in an address of global memory or LDS.
    pub(super) misaligned_bits: u64,
    /// Whether no part is a pointer, or has bits to spare.
    pub(super) is_plain: bool,
    /// Whether it is one plain dword, as most are.
    pub(super) is_dword: bool,
}

impl Transfer {
    pub(crate) fn new(access: Access, parts: Vec<Part>) -> Self {
        let units: Vec<_> = parts.iter().map(|part| (part.offset, part.scalar.bytes())).collect();
        let regular = units.iter().all(|(_, size)| size.is_power_of_two());
        let is_tidy = |&(offset, size): &(usize, usize)| offset.is_multiple_of(size.min(4));
        let dword_safe = access.align >= access.size.min(4) && units.iter().all(is_tidy);
        let is_plain = parts
            .iter()
            .all(|part| !part.scalar.is_pointer() && part.scalar.bits().is_multiple_of(8));
        let spelling = Spelling::of(access.space);
        let misaligned_bits = access.align - 1;
        let is_dword = is_plain && units == [DWORD];
        Self {
            access,
            parts,
            units,
            spelling,
            regular,
            dword_safe,
            misaligned_bits,
            is_plain,
            is_dword,
        }
    }

    /// The same, where only scratch needs its alignment, as in machine code.
    pub(crate) fn at_any_address(self) -> Self {
        Self { misaligned_bits: 0, ..self }
    }
}

impl ResolvedWave {
    /// Reads the `size` bytes at `offset` of each lane's value into `slot`.
    #[inline(always)]
    pub(super) fn load(
        &self,
        simd: Simd,
        bytes: &[u8],
        (offset, size): (usize, usize),
        slot: &mut Slot,
    ) {
        let is_uniform = matches!(self.pattern, Pattern::Same(_));
        slot.shadow = Shadow { is_uniform, ..Shadow::default() };
        if size == 4 {
            self.gather::<u32, u32>(simd, bytes, offset, slot.plane_mut());
        } else if size == 1 {
            self.gather::<u32, u8>(simd, bytes, offset, slot.plane_mut());
        } else if size < 4 {
            self.gather::<u32, u16>(simd, bytes, offset, slot.plane_mut());
        } else if self.region == Region::Private {
            self.load_halves(simd, bytes, offset, slot.plane_mut());
        } else {
            self.gather::<u64, u64>(simd, bytes, offset, slot.plane_mut());
        }
    }

    /// In scratch the two dwords of a 64-bit value lie a row apart.
    #[inline(never)]
    fn load_halves(&self, simd: Simd, bytes: &[u8], offset: usize, plane: &mut Plane<u64>) {
        let mut halves = [[0; LANES]; 2];
        for (half, words) in halves.iter_mut().enumerate() {
            self.gather::<u32, u32>(simd, bytes, offset + 4 * half, words);
        }
        *plane = plane_of(|lane| u64::from(halves[0][lane]) | u64::from(halves[1][lane]) << 32);
    }

    /// Writes the `size` bytes at `offset` of the value of each lane of `mask`.
    #[inline(always)]
    pub(super) fn store(
        &self,
        simd: Simd,
        bytes: &mut [u8],
        (offset, size): (usize, usize),
        slot: &Slot,
        mask: Mask,
    ) {
        if size == 4 {
            self.scatter::<u32, u32>(simd, bytes, offset, slot.plane(), mask);
        } else if size == 1 {
            self.scatter::<u32, u8>(simd, bytes, offset, slot.plane(), mask);
        } else if size < 4 {
            self.scatter::<u32, u16>(simd, bytes, offset, slot.plane(), mask);
        } else if self.region == Region::Private {
            self.store_halves(simd, bytes, offset, slot.plane(), mask);
        } else {
            self.scatter::<u64, u64>(simd, bytes, offset, slot.plane(), mask);
        }
    }

    #[inline(never)]
    fn store_halves(
        &self,
        simd: Simd,
        bytes: &mut [u8],
        offset: usize,
        plane: &Plane<u64>,
        mask: Mask,
    ) {
        for half in 0..2 {
            let words = plane_of(|lane| (plane[lane] >> (32 * half)) as u32);
            self.scatter::<u32, u32>(simd, bytes, offset + 4 * half, &words, mask);
        }
    }
}
