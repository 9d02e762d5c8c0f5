//! Which lane each lane reads in the cross-lane instructions.

use amdsim_gcn::{Features, Generation, Target};

/// Where a lane's result comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// This lane's value.
    Lane(usize),
    /// The lane's own copy of the other operand.
    Old,
    Zero,
    /// The register of an inactive lane, which the IR does not define.
    Stale,
    Poison,
}

/// A [`Pick`], and whether the manuals and LLVM agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub(crate) pick: Pick,
    pub(crate) is_certain: bool,
}

impl Route {
    pub(crate) fn certain(pick: Pick) -> Self {
        Self { pick, is_certain: true }
    }

    /// The lane `from` if it is in `exec`, and else `otherwise`.
    pub(crate) fn if_active(exec: u64, from: usize, otherwise: Pick) -> Self {
        Self::certain(if has_bit(exec, from) { Pick::Lane(from) } else { otherwise })
    }
}

fn has_bit(mask: u64, at: usize) -> bool {
    mask >> at & 1 != 0
}

/// The settings of a DPP move, which reads within and between rows of 16 lanes.
#[derive(Clone, Copy)]
pub(crate) struct Dpp {
    control: u64,
    pattern: DppPattern,
    /// What a processor needs to have this control.
    pub(crate) needs: Features,
    /// The rows that are written.
    pub(crate) row_mask: u64,
    /// The groups of four lanes in each row that are written.
    pub(crate) bank_mask: u64,
    /// What a lane gets if its source is out of range or inactive.
    pub(crate) missing: Pick,
}

impl Dpp {
    /// A move of all lanes, unless `control` has no meaning.
    pub(crate) fn new(control: u64) -> Option<Self> {
        let (pattern, needs) = dpp_pattern(control)?;
        Some(Self { control, pattern, needs, row_mask: 15, bank_mask: 15, missing: Pick::Old })
    }

    pub(crate) fn route(&self, generation: Generation, lane: usize, exec: u64) -> Route {
        if !has_bit(self.row_mask, lane / 16) || !has_bit(self.bank_mask, lane / 4 % 4) {
            return Route::certain(Pick::Old);
        }
        // The manuals give no source to the first lanes of a row broadcast, and only RDNA's say
        // what an inactive source does.
        let is_broadcast = matches!(self.control, 0x142 | 0x143);
        match (self.pattern)(lane, self.control as usize & 0xff) {
            Some(from) if has_bit(exec, from) => Route::certain(Pick::Lane(from)),
            Some(_) => Route { pick: self.missing, is_certain: generation >= Generation::Gfx10 },
            None => Route { pick: self.missing, is_certain: !is_broadcast },
        }
    }
}

/// The lane that a DPP control makes a lane read, from the lane and the control's low byte.
type DppPattern = fn(usize, usize) -> Option<usize>;

fn dpp_pattern(control: u64) -> Option<(DppPattern, Features)> {
    let any = Features::DPP;
    let wide = Features::DPP_WAVE_SHIFTS;
    Some(match control {
        0..=0xff => (|lane, quad| Some(lane & !3 | quad >> (2 * (lane & 3)) & 3), any),
        0x101..=0x10f => (|lane, by| (lane % 16 + by < 16).then_some(lane + by), any),
        0x111..=0x11f => (|lane, by| (lane % 16 >= by % 16).then(|| lane - by % 16), any),
        0x121..=0x12f => (|lane, by| Some(lane & !15 | lane.wrapping_sub(by) & 15), any),
        0x130 => (|lane, _| (lane < 63).then_some(lane + 1), wide),
        0x134 => (|lane, _| Some((lane + 1) % 64), wide),
        0x138 => (|lane, _| lane.checked_sub(1), wide),
        0x13c => (|lane, _| Some((lane + 63) % 64), wide),
        0x140 => (|lane, _| Some(lane ^ 15), any),
        0x141 => (|lane, _| Some(lane ^ 7), any),
        0x142 => (|lane, _| (lane & !15).checked_sub(1), wide),
        0x143 => (|lane, _| (lane >= 32).then_some(31), wide),
        0x150..=0x15f => (|lane, from| Some(lane & !15 | from & 15), Features::DPP_ROW_SHARE),
        0x160..=0x16f => (|lane, flip| Some(lane ^ flip & 15), Features::DPP_ROW_XMASK),
        _ => return None,
    })
}

/// The lane that DPP8 reads: `table` has three bits for each lane of eight.
pub(crate) fn dpp8_source(lane: usize, table: u64) -> usize {
    lane & !7 | (table >> (3 * (lane & 7)) & 7) as usize
}

/// The lane that the low four bits of `index` name in a row of 16: the lane's own row, with the
/// bits of `partner` flipped.
pub(crate) fn row_source(lane: usize, partner: usize, index: u64) -> usize {
    (lane & !15 ^ partner) + (index & 15) as usize
}

/// The lane that a byte address of `ds_permute` or `ds_bpermute` names. RDNA 1 to 3 stay within each
/// half of a wave64.
pub(crate) fn addressed_lane(target: &Target, lane: usize, address: u64) -> usize {
    let reach = match target.processor.generation {
        Generation::Gfx10 | Generation::Gfx11 => 32,
        _ => target.wave_size as usize,
    };
    lane - lane % reach + address as usize / 4 % reach
}

/// `ds_swizzle`, whose 16-bit `pattern` selects bit masks, a quad permutation, a rotation or an FFT.
pub(crate) fn swizzle(generation: Generation, lane: usize, exec: u64, pattern: u64) -> Route {
    let has_modes = generation >= Generation::Gfx9;
    let pattern = pattern as usize & 0xffff;
    let own = lane & 31;
    let kept = pattern & 31;
    let second = pattern >> 5 & 31;
    let third = pattern >> 10 & 31;
    let (from, is_certain) = match pattern {
        ..0x8000 => ((own & kept | second) ^ third, true),
        0x8000..0xc000 => (own & !3 | pattern >> (2 * (own & 3)) & 3, true),
        0xc000..0xe000 => {
            let moved = if third & 1 == 0 { own + second } else { own.wrapping_sub(second) };
            (own & kept | moved & !kept & 31, has_modes && moved < 32)
        }
        _ => {
            let reversed = own.reverse_bits() >> (usize::BITS - 5);
            (reversed >> kept.count_ones() | own & kept, has_modes)
        }
    };
    Route { is_certain, ..Route::if_active(exec, lane & 32 | from, Pick::Zero) }
}

/// The groups of four lanes of which any is in `mask`.
fn busy_quads(mask: u64) -> impl Iterator<Item = u32> {
    (0..16).filter(move |quad| mask >> (4 * quad) & 15 != 0)
}

/// One bit for each group of four lanes of which any is in `mask`.
pub(crate) fn quad_mask(mask: u64) -> u64 {
    busy_quads(mask).map(|quad| 1 << quad).sum()
}

/// All four lanes of each group of which any is in `mask`.
pub(crate) fn whole_quads(mask: u64) -> u64 {
    busy_quads(mask).map(|quad| 15 << (4 * quad)).sum()
}

/// Each of the low 32 bits of `mask`, twice.
pub(crate) fn double_bits(mask: u64) -> u64 {
    (0..32).filter(|&bit| has_bit(mask, bit)).map(|bit| 3 << (2 * bit)).sum()
}

/// A read of LDS that transposes. Each row of 16 lanes reads a matrix of 16 columns, row after row
/// in the order of its lanes, and each lane gets one column.
#[derive(Clone, Copy)]
pub(crate) struct Transpose {
    /// The bits of an element.
    pub(crate) bits: u32,
}

impl Transpose {
    const COLUMNS: usize = 16;

    /// The dwords that each lane reads, and gets.
    pub(crate) fn dwords(self) -> usize {
        if self.bits == 6 { 3 } else { 2 }
    }

    /// The elements in those.
    pub(crate) fn elements(self) -> usize {
        32 * self.dwords() / self.bits as usize
    }

    /// Which lane has read the element that `lane` gets at `index`, and at which index.
    pub(crate) fn source(self, lane: usize, index: usize) -> (usize, usize) {
        let column = lane % Self::COLUMNS;
        let place = index * Self::COLUMNS + column;
        (lane - column + place / self.elements(), place % self.elements())
    }
}
