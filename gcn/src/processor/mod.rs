//! The processors and how to find one by name.

mod features;
mod table;

pub use features::Features;

/// An instruction-set generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Generation {
    /// GCN 1.
    Gfx6,
    /// GCN 2.
    Gfx7,
    /// GCN 3 and 4.
    Gfx8,
    /// GCN 5 and CDNA.
    Gfx9,
    /// RDNA 1 and 2.
    Gfx10,
    /// RDNA 3.
    Gfx11,
    /// RDNA 4 and gfx125x.
    Gfx12,
}

/// One processor. Register figures are for its default wave size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Processor {
    /// The name that `-mcpu` takes.
    pub name: &'static str,
    /// Its generation.
    pub generation: Generation,
    /// What it can do.
    pub features: Features,
    /// The most LDS bytes that one work-group can have.
    pub lds_per_group: u64,
    /// The step in which the hardware hands out LDS.
    pub lds_granule: u64,
    /// The number of 4-byte LDS banks, as LLVM has it.
    pub lds_banks: u32,
    /// The most waves that one SIMD holds.
    pub max_waves: u32,
    /// The most user SGPRs.
    pub max_user_sgprs: u32,
    /// The most VGPRs of one wave, with the AGPRs where they share a file.
    pub vgprs_per_wave: u32,
    /// The most numbered SGPRs of one wave.
    pub sgprs_per_wave: u32,
    pub(crate) vgprs_per_simd: u32,
    pub(crate) vgpr_granule: u32,
}

/// A name that is no known processor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown processor `{name}`{}", self.hint())]
#[non_exhaustive]
pub struct UnknownProcessor {
    /// The name as given.
    pub name: String,
    /// A known name that is spelled much like it.
    pub suggestion: Option<&'static str>,
}

impl UnknownProcessor {
    fn hint(&self) -> String {
        match self.suggestion {
            Some(name) => format!("; did you mean `{name}`?"),
            None => "; names look like `gfx942` or `gfx1100`".to_owned(),
        }
    }
}

impl Processor {
    /// Every processor, oldest first.
    pub fn all() -> &'static [Self] {
        table::PROCESSORS
    }

    /// The processor of this name, in any letter case. Old names such as `fiji` are known, and the
    /// settings of a target id (`gfx90a:xnack+`) are skipped.
    pub fn named(name: &str) -> Result<&'static Self, UnknownProcessor> {
        let wanted = name.split(':').next().unwrap_or(name).trim().to_ascii_lowercase();
        let alias = table::ALIASES.iter().find(|(alias, _)| *alias == wanted);
        let canonical = alias.map_or(wanted.as_str(), |(_, canonical)| canonical);
        Self::all().iter().find(|processor| processor.name == canonical).ok_or_else(|| {
            UnknownProcessor { name: name.to_owned(), suggestion: nearest_name(&wanted) }
        })
    }

    /// The wave size when no feature chooses one.
    pub fn default_wave_size(&self) -> u32 {
        if self.features.contains(Features::WAVE32) { 32 } else { 64 }
    }
}

fn nearest_name(wanted: &str) -> Option<&'static str> {
    let aliases = table::ALIASES.iter().map(|(alias, _)| *alias);
    let names = Processor::all().iter().map(|processor| processor.name).chain(aliases);
    let distance = |name: &str| match name.strip_prefix("gfx") {
        Some(number) if number == wanted => 0,
        _ => strsim::osa_distance(name, wanted),
    };
    let shared_prefix =
        |name: &str| name.bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
    names
        .filter(|name| distance(name) <= 2)
        .min_by_key(|name| (distance(name), std::cmp::Reverse(shared_prefix(name))))
}
