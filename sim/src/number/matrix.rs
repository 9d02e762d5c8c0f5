//! Which lanes hold the factors of each element of a matrix instruction's result.

use amdsim_gcn::{Features, Target};

/// The rows and columns of a WMMA.
pub(crate) const WMMA_SIDE: usize = 16;
/// The lanes of an MFMA.
const MFMA_LANES: usize = 64;

/// The lanes whose factors an element of the result multiplies: for each of `groups`, those at
/// `first` and then `stride` lanes on each time. `first` gets the lane and the element's index.
pub(crate) struct Pairing {
    pub(crate) first: Box<dyn Fn(usize, usize) -> [usize; 2]>,
    pub(crate) groups: usize,
    pub(crate) stride: usize,
    /// Whether every row of 16 lanes must hold the same factors.
    pub(crate) is_repeated: bool,
}

impl Pairing {
    /// Each lane multiplies its own factors.
    pub(crate) fn own() -> Self {
        Self { first: Box::new(|lane, _| [lane; 2]), groups: 1, stride: 0, is_repeated: false }
    }

    /// An MFMA whose result has `side` rows and columns in each block, and `elements` numbers of
    /// `element_bits` bits in each lane. Gives nothing if there is no such instruction.
    ///
    /// Lanes hold the rows of A and the columns of B, block after block, and then the same again for
    /// each further stretch of the inner dimension. A lane's results lie in one column.
    pub(crate) fn mfma(side: usize, elements: usize, element_bits: u32) -> Option<Self> {
        let blocks = elements * MFMA_LANES / (side * side);
        let stride = side * blocks;
        if !MFMA_LANES.is_multiple_of(stride) {
            return None;
        }
        // Each lane has runs of four rows, but of doubles single rows.
        let run = if element_bits == 64 { 1 } else { 4 };
        let first = move |lane: usize, at: usize| {
            let slot = lane / side;
            let slots = MFMA_LANES / side;
            let per_block = side * side / MFMA_LANES;
            let (block, row) = match side {
                4 => (slot % blocks, slot / blocks + at),
                _ => (at / per_block, (at % per_block / run * slots + slot) * run + at % run),
            };
            [block * side + row % side, block * side + lane % side]
        };
        Some(Self {
            first: Box::new(first),
            groups: MFMA_LANES / stride,
            stride,
            is_repeated: false,
        })
    }

    /// A WMMA with `elements` results in each lane, and an inner dimension that takes `groups` lanes.
    /// Gives nothing if the processor has no such instruction in its wave size.
    ///
    /// A lane holds a row of A and a column of B: on RDNA 3 all of it, repeated in each row of 16
    /// lanes, and on RDNA 4 its row's stretch of it. A lane's results lie in one column.
    pub(crate) fn wmma(target: &Target, elements: usize, groups: usize) -> Option<Self> {
        let is_repeated = target.has(Features::WMMA_GFX11);
        let slots = target.wave_size as usize / WMMA_SIDE;
        let allowed_groups = if is_repeated { 1..=1 } else { 2..=slots };
        if elements * slots != WMMA_SIDE || !allowed_groups.contains(&groups) {
            return None;
        }
        let first = move |lane: usize, at: usize| {
            let slot = lane / WMMA_SIDE;
            let row =
                if is_repeated { at * slots + slot } else { slot % 2 * 8 + slot / 2 * 4 + at };
            [row, lane % WMMA_SIDE]
        };
        Some(Self { first: Box::new(first), groups, stride: WMMA_SIDE, is_repeated })
    }
}
