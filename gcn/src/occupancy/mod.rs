//! How many waves of a kernel one SIMD holds.
//!
//! There are two answers. [`llc`] is the figure that llc 22 prints: the best case over the allowed
//! group sizes, for static LDS alone. [`launch`] is what one launch would get, with dynamic LDS,
//! the LDS granule and whole groups. Both describe the fullest SIMD, and neither was measured on a
//! GPU.
//!
//! ```
//! use amdsim_gcn::occupancy::{self, Limit, Usage};
//! use amdsim_gcn::{LaunchBounds, Processor, Target};
//!
//! let target = Target::new(Processor::named("gfx942")?);
//! let bounds = LaunchBounds::workgroups(256, 256);
//! let usage = Usage { lds: 13107, ..Usage::default() };
//! assert_eq!(occupancy::llc(&target, &bounds, &usage).waves, 5);
//!
//! let launch = occupancy::launch(&target, &bounds, 256, &usage);
//! assert_eq!((launch.waves, launch.limits), (4, vec![Limit::Lds]));
//! assert_eq!(launch.to_gain_a_wave.map(|savings| savings.lds), Some(307));
//! # Ok::<(), amdsim_gcn::UnknownProcessor>(())
//! ```

mod unit;

use serde::Serialize;

use crate::{Features, LaunchBounds, MAX_WORKGROUP_SIZE, Target, round_up};
use unit::Unit;

/// What a kernel takes of the resources that waves share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// Static LDS bytes per group.
    pub lds: u64,
    /// LDS bytes that the launch adds per group.
    pub dynamic_lds: u64,
    /// VGPRs per wave.
    pub vgprs: u32,
    /// AGPRs per wave.
    pub agprs: u32,
    /// SGPRs per wave, with VCC and the other extras.
    pub sgprs: u32,
}

/// Something that holds occupancy down. It prints as a word or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// LDS.
    #[strum(serialize = "LDS")]
    Lds,
    /// VGPRs and AGPRs.
    #[strum(serialize = "VGPRs")]
    Vgprs,
    /// SGPRs.
    #[strum(serialize = "SGPRs")]
    Sgprs,
    /// Whole groups of this size do not fill the wave slots, or run out of barriers.
    #[strum(serialize = "group size")]
    GroupSize,
    /// llc pads the registers to honour `"amdgpu-waves-per-eu"`.
    #[strum(serialize = "waves-per-eu")]
    WavesPerEu,
}

/// What must go, all together, for more waves to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Savings {
    /// LDS bytes.
    pub lds: u64,
    /// VGPRs. Where AGPRs share their file, either kind counts; elsewhere this applies to
    /// whichever kind is used more.
    pub vgprs: u32,
    /// SGPRs.
    pub sgprs: u32,
    /// The waves per SIMD that this gives. Whole groups can make the step larger than one.
    pub waves: u32,
}

/// An occupancy and its causes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Occupancy {
    /// Waves per SIMD. For a launch, 0 means that not even one group fits.
    pub waves: u32,
    /// The most that the processor holds.
    pub max_waves: u32,
    /// Everything that alone would hold it to `waves`; nothing at the processor's maximum.
    pub limits: Vec<Limit>,
    /// The least to give up for more waves, if LDS and registers can buy any.
    pub to_gain_a_wave: Option<Savings>,
}

/// The occupancy that llc 22 prints. Like llc, this ignores dynamic LDS and
/// `!reqd_work_group_size`, and never gives less than 1.
pub fn llc(target: &Target, bounds: &LaunchBounds, usage: &Usage) -> Occupancy {
    Model::new(target, bounds, None).occupancy(usage)
}

/// The occupancy of a launch with groups of `workgroup` work-items.
pub fn launch(target: &Target, bounds: &LaunchBounds, workgroup: u32, usage: &Usage) -> Occupancy {
    Model::new(target, bounds, Some(workgroup)).occupancy(usage)
}

/// The most static LDS at which [`llc`] gives at least `waves`, registers and
/// `"amdgpu-waves-per-eu"` aside. `None` if the group sizes alone rule that out.
pub fn lds_budget(target: &Target, bounds: &LaunchBounds, waves: u32) -> Option<u64> {
    Model::new(target, bounds, None).lds_budget(u64::MAX, waves)
}

/// The most LDS, static and dynamic, at which [`launch`] gives at least `waves`, on the same terms.
pub fn launch_lds_budget(target: &Target, workgroup: u32, waves: u32) -> Option<u64> {
    Model::new(target, &LaunchBounds::default(), Some(workgroup)).lds_budget(u64::MAX, waves)
}

/// The most VGPRs at which a SIMD holds `waves`, with the AGPRs where they share a file.
pub fn vgpr_budget(target: &Target, waves: u32) -> u32 {
    Unit::of(target).vgpr_budget(waves)
}

/// The fewest and the most waves per SIMD that llc compiles a kernel for: `"amdgpu-waves-per-eu"`
/// where that can be met, else from what the largest group needs to what `lds` static bytes allow.
/// The first number sets the register budget.
pub fn waves_per_eu(target: &Target, bounds: &LaunchBounds, lds: u64) -> (u32, u32) {
    let model = Model::new(target, bounds, None);
    let (least, most) = model.default_waves(lds);
    model.requested_waves(lds).map_or((least, most), |(min, max)| (min, max.min(most)))
}

/// The amounts that matter, with VGPRs and AGPRs as one figure.
#[derive(Clone, Copy)]
struct Demand {
    static_lds: u64,
    lds: u64,
    vgprs: u32,
    sgprs: u32,
}

/// One of the two ways to count, for one kernel.
struct Model<'a> {
    target: &'a Target,
    bounds: &'a LaunchBounds,
    unit: Unit,
    /// The work-items of a group for a launch; `None` for llc's figure.
    workgroup: Option<u32>,
}

impl<'a> Model<'a> {
    fn new(target: &'a Target, bounds: &'a LaunchBounds, workgroup: Option<u32>) -> Self {
        Self { target, bounds, unit: Unit::of(target), workgroup }
    }

    fn occupancy(&self, usage: &Usage) -> Occupancy {
        let dynamic_lds = if self.workgroup.is_some() { usage.dynamic_lds } else { 0 };
        let demand = Demand {
            static_lds: usage.lds,
            lds: usage.lds.saturating_add(dynamic_lds),
            vgprs: if self.target.has(Features::SHARED_AGPRS) && usage.agprs > 0 {
                usage.vgprs.div_ceil(4).saturating_mul(4).saturating_add(usage.agprs)
            } else {
                usage.vgprs.max(usage.agprs)
            },
            sgprs: usage.sgprs,
        };
        let waves = self.waves(demand);
        // A resource counts as a limit only if it allows fewer waves than the workgroup size alone
        // does.
        let unburdened = self.by_lds(0);
        let mut limits: Vec<_> = (self.caps(demand).into_iter())
            .filter(|&(_, cap)| cap == waves && cap < unburdened)
            .map(|(limit, _)| limit)
            .collect();
        if limits.is_empty() && waves < self.unit.max_waves {
            limits.push(Limit::GroupSize);
        }
        let to_gain_a_wave = self.savings(demand, waves + 1);
        Occupancy { waves, max_waves: self.unit.max_waves, limits, to_gain_a_wave }
    }

    fn waves(&self, demand: Demand) -> u32 {
        self.caps(demand).into_iter().map(|(_, cap)| cap).fold(self.unit.max_waves, u32::min)
    }

    /// The waves that each resource alone allows.
    fn caps(&self, demand: Demand) -> [(Limit, u32); 4] {
        let padded = self.requested_waves(demand.static_lds).map(|(_, max)| self.unit.padded(max));
        let too_many = self.workgroup.is_some() && demand.vgprs > self.unit.vgprs_per_wave;
        let by_vgprs = if too_many { 0 } else { self.unit.by_vgprs(demand.vgprs) };
        [
            (Limit::Lds, self.by_lds(demand.lds)),
            (Limit::Vgprs, self.in_whole_groups(by_vgprs)),
            (Limit::Sgprs, self.in_whole_groups(self.unit.by_sgprs(demand.sgprs))),
            (Limit::WavesPerEu, padded.map_or(u32::MAX, |waves| self.in_whole_groups(waves))),
        ]
    }

    fn waves_in_group(&self, work_items: u32) -> u32 {
        work_items.max(1).div_ceil(self.target.wave_size)
    }

    /// What a launch gets of room for `waves` on each SIMD.
    fn in_whole_groups(&self, waves: u32) -> u32 {
        let Some(size) = self.workgroup.map(|size| self.waves_in_group(size)) else { return waves };
        (waves * self.unit.simds / size * size).div_ceil(self.unit.simds)
    }

    fn by_lds(&self, lds: u64) -> u32 {
        let Some(workgroup) = self.workgroup else { return self.best_case(lds) };
        if workgroup > MAX_WORKGROUP_SIZE || lds > self.target.processor.lds_per_group {
            return 0;
        }
        let size = self.waves_in_group(workgroup);
        let allocated = round_up(lds, self.target.processor.lds_granule);
        (self.unit.groups(size, allocated) * size).div_ceil(self.unit.simds)
    }

    /// llc's figure before registers: the better end of the range of group sizes.
    fn best_case(&self, lds: u64) -> u32 {
        let small = self.waves_in_group(self.bounds.min_workgroup);
        let large = self.waves_in_group(self.bounds.max_workgroup);
        let many = self.unit.groups(small, lds);
        let few = self.unit.groups(large, lds);
        let waves = if large * few >= small * many {
            large * few
        } else {
            many * large.min(self.unit.slots() / many)
        };
        waves.div_ceil(self.unit.simds).clamp(1, self.unit.max_waves)
    }

    fn default_waves(&self, static_lds: u64) -> (u32, u32) {
        let most = self.best_case(static_lds);
        let one_group = self.waves_in_group(self.bounds.max_workgroup).div_ceil(self.unit.simds);
        (one_group.min(most), most)
    }

    /// `"amdgpu-waves-per-eu"`, unless llc drops it as out of reach.
    fn requested_waves(&self, static_lds: u64) -> Option<(u32, u32)> {
        let request = self.bounds.waves_per_eu?;
        let min = request.min;
        let max = request.max.unwrap_or(self.unit.max_waves);
        let (least, most) = self.default_waves(static_lds);
        ((least..=most).contains(&min) && (min..=self.unit.max_waves).contains(&max))
            .then_some((min, max))
    }

    /// The most LDS, up to `ceiling`, that allows `waves`. Only the number of groups that fit
    /// matters, and llc's figure does not always rise with it, so each number is tried.
    fn lds_budget(&self, ceiling: u64, waves: u32) -> Option<u64> {
        let processor = self.target.processor;
        let granule = if self.workgroup.is_some() { processor.lds_granule } else { 1 };
        (1..=self.unit.slots().into())
            .map(|groups: u64| self.unit.lds / groups / granule * granule)
            .map(|share| share.min(processor.lds_per_group).min(ceiling))
            .find(|&lds| self.by_lds(lds) >= waves)
    }

    fn savings(&self, demand: Demand, goal: u32) -> Option<Savings> {
        let per_simd =
            (1..=self.unit.max_waves).find(|&room| self.in_whole_groups(room) >= goal)?;
        let lds = self.lds_budget(demand.lds, goal)?;
        let lean = Demand {
            static_lds: demand.static_lds.min(lds),
            lds,
            vgprs: demand.vgprs.min(self.unit.vgpr_budget(per_simd)),
            sgprs: demand.sgprs.min(self.unit.sgpr_budget(per_simd)),
        };
        let savings = Savings {
            lds: demand.lds - lean.lds,
            vgprs: demand.vgprs - lean.vgprs,
            sgprs: demand.sgprs - lean.sgprs,
            waves: self.waves(lean),
        };
        (savings.waves >= goal).then_some(savings)
    }
}
