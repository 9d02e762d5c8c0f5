//! What the waves on one unit share.

use crate::{Features, Generation, Target};

/// The most SGPRs for 10 waves, for 9, and so on, as LLVM has them.
const SGPR_STEPS_GFX6: &[u32] = &[48, 56, 64, 72, 80];
const SGPR_STEPS_GFX8: &[u32] = &[80, 88, 100];
const WAVES_AT_FIRST_STEP: u32 = 10;

/// The block that a whole work-group must fit in: a compute unit, or a work-group processor.
pub(super) struct Unit {
    pub(super) simds: u32,
    pub(super) max_waves: u32,
    pub(super) lds: u64,
    pub(super) vgprs_per_wave: u32,
    barriers: u32,
    vgprs_per_simd: u32,
    vgpr_granule: u32,
    sgpr_steps: &'static [u32],
}

impl Unit {
    pub(super) fn of(target: &Target) -> Self {
        let processor = target.processor;
        let has_wgps = processor.features.contains(Features::WGP);
        let compute_units = if has_wgps && !target.cu_mode { 2 } else { 1 };
        // A register of a double-width wave takes the room of two.
        let width = (target.wave_size / processor.default_wave_size()).max(1);
        Self {
            simds: if has_wgps { 2 * compute_units } else { 4 },
            max_waves: processor.max_waves,
            lds: processor.lds_per_group * u64::from(compute_units),
            vgprs_per_wave: processor.vgprs_per_wave,
            barriers: 16 * compute_units,
            vgprs_per_simd: processor.vgprs_per_simd / width,
            vgpr_granule: processor.vgpr_granule / width,
            sgpr_steps: match processor.generation {
                Generation::Gfx6 | Generation::Gfx7 => SGPR_STEPS_GFX6,
                Generation::Gfx8 | Generation::Gfx9 => SGPR_STEPS_GFX8,
                _ => &[],
            },
        }
    }

    pub(super) fn slots(&self) -> u32 {
        self.simds * self.max_waves
    }

    /// How many groups of `waves` waves and `lds` bytes fit. A one-wave group needs no barrier.
    pub(super) fn groups(&self, waves: u32, lds: u64) -> u32 {
        let by_slots =
            if waves == 1 { self.slots() } else { self.barriers.min(self.slots() / waves) };
        by_slots.min((self.lds / lds.max(1)) as u32)
    }

    pub(super) fn by_vgprs(&self, vgprs: u32) -> u32 {
        let granules = vgprs.max(1).div_ceil(self.vgpr_granule);
        (self.vgprs_per_simd / self.vgpr_granule / granules).clamp(1, self.max_waves)
    }

    pub(super) fn vgpr_budget(&self, waves: u32) -> u32 {
        let granules = self.vgprs_per_simd / self.vgpr_granule / waves.clamp(1, self.max_waves);
        (granules * self.vgpr_granule).min(self.vgprs_per_wave)
    }

    /// The fewest waves, but at least `waves`, that padding the VGPRs can hold a kernel to.
    pub(super) fn padded(&self, waves: u32) -> u32 {
        self.by_vgprs(self.vgpr_budget(waves))
    }

    pub(super) fn by_sgprs(&self, sgprs: u32) -> u32 {
        if self.sgpr_steps.is_empty() {
            return self.max_waves;
        }
        let passed = self.sgpr_steps.partition_point(|&most| most < sgprs) as u32;
        (WAVES_AT_FIRST_STEP - passed).min(self.max_waves)
    }

    pub(super) fn sgpr_budget(&self, waves: u32) -> u32 {
        let step = WAVES_AT_FIRST_STEP.saturating_sub(waves) as usize;
        self.sgpr_steps.get(step).copied().unwrap_or(u32::MAX)
    }
}
