//! `amdsim occupancy`.

use amdsim_gcn::occupancy::Usage;
use amdsim_gcn::{LaunchBounds, MAX_WORKGROUP_SIZE, Processor, Target, WavesPerEu};
use amdsim_reports::{Calculation, json, text};
use anyhow::{Result, ensure};

use crate::exit::Exit;
use crate::output::{self, Format};

const AFTER_HELP: &str = "\
Example:
  amdsim occupancy --mcpu gfx942 --workgroup 256 --lds 13107 --vgprs 72

`llc` is the figure that llc 22 prints. `launch` also counts dynamic LDS, the LDS granule and whole \
work-groups. Both are worked out from documented limits, not measured.";

/// Work out the waves per SIMD of a kernel, and what must go to gain one
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The processor
    #[arg(long, value_name = "NAME", default_value = "gfx942", value_parser = Processor::named)]
    mcpu: &'static Processor,
    /// Work-items in a group: 256, or 16x16
    #[arg(long, value_name = "N", value_parser = work_items)]
    workgroup: u32,
    /// Static LDS of a group
    #[arg(long, value_name = "BYTES", default_value_t)]
    lds: u64,
    /// LDS that the launch adds
    #[arg(long, value_name = "BYTES", default_value_t)]
    dynamic_lds: u64,
    /// VGPRs of a wave (llc's NumVgprs)
    #[arg(long, value_name = "N", default_value_t)]
    vgprs: u32,
    /// AGPRs of a wave (llc's NumAgprs)
    #[arg(long, value_name = "N", default_value_t)]
    agprs: u32,
    /// SGPRs of a wave (llc's TotalNumSgprs)
    #[arg(long, value_name = "N", default_value_t)]
    sgprs: u32,
    /// The least group size that llc compiles for [default: the same as --workgroup]
    #[arg(long, value_name = "N", value_parser = work_items)]
    min_workgroup: Option<u32>,
    /// The largest group size that llc compiles for [default: the same as --workgroup]
    #[arg(long, value_name = "N", value_parser = work_items)]
    max_workgroup: Option<u32>,
    /// The kernel's "amdgpu-waves-per-eu"
    #[arg(long, value_name = "MIN[,MAX]", value_parser = waves_per_eu)]
    waves_per_eu: Option<WavesPerEu>,
    /// Lanes in a wave [default: the processor's]
    #[arg(long, value_name = "LANES", value_parser = ["32", "64"])]
    wave_size: Option<String>,
    /// Target features, such as +cumode
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    mattr: Option<String>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn work_items(text: &str) -> Result<u32> {
    let mut items: u32 = 1;
    for size in text.split(['x', 'X']) {
        items = items.saturating_mul(size.trim().parse()?);
    }
    ensure!(
        (1..=MAX_WORKGROUP_SIZE).contains(&items),
        "a group has 1 to {MAX_WORKGROUP_SIZE} work-items"
    );
    Ok(items)
}

fn waves_per_eu(text: &str) -> Result<WavesPerEu> {
    let (min, max) = text.split_once(',').map_or((text, None), |(min, max)| (min, Some(max)));
    Ok(WavesPerEu { min: min.trim().parse()?, max: max.map(|max| max.trim().parse()).transpose()? })
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let Self { workgroup, lds, dynamic_lds, vgprs, agprs, sgprs, .. } = self;
        let wave_size = self.wave_size.map(|lanes| format!("+wavefrontsize{lanes}"));
        let features = [self.mattr, wave_size].map(Option::unwrap_or_default).join(",");
        let target = Target::new(self.mcpu).with_features(&features)?;
        let [min, max] =
            [self.min_workgroup, self.max_workgroup].map(|size| size.unwrap_or(workgroup));
        ensure!((min..=max).contains(&workgroup), "--workgroup must be from {min} to {max}");
        let mut bounds = LaunchBounds::workgroups(min, max);
        bounds.waves_per_eu = self.waves_per_eu;
        let usage = Usage { lds, dynamic_lds, vgprs, agprs, sgprs };
        let kernel = Calculation { target, bounds, workgroup, usage };
        output::print(&match self.format {
            Format::Text => text::occupancy(&kernel, output::terminal(false)),
            Format::Json => json::occupancy(&kernel),
        })?;
        Ok(Exit::Fine)
    }
}
