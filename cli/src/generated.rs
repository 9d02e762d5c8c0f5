//! Generated kernels in place of files.

use std::path::PathBuf;
use std::sync::Arc;

use amdsim_campaign::Tools;
use amdsim_gcn::Processor;
use amdsim_passes::PassInfo;
use amdsim_workloads::{Generator, Profile};
use anyhow::{Context, Result};
use arbitrary::Unstructured;

use crate::input::Input;
use crate::settings::LaunchArgs;
use crate::words::{self, Passes};

/// The options that ask for generated kernels.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Generated kernels")]
pub struct GeneratedArgs {
    /// Take this many generated kernels
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    generated: Option<u64>,
    /// The seed of the first of them [default: --seed]
    #[arg(long, value_name = "SEED", requires = "generated")]
    from: Option<u64>,
    /// Take the kernel that these bytes describe, such as a crash artefact of cargo-fuzz
    #[arg(long, value_name = "FILE", conflicts_with = "generated")]
    bytes: Option<PathBuf>,
    /// What the kernels hold; `amdsim gen --list` has the names [default: the built-in pass's
    /// own, or mixed]
    #[arg(long, value_name = "NAME")]
    profile: Option<Profile>,
}

/// One generated module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    generator: Generator,
    from: Choices,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Choices {
    Seed(u64),
    Bytes(PathBuf, Arc<[u8]>),
}

/// The generator for these passes and tools. It keeps to what the oldest tool can read.
pub fn generator(
    profile: Option<Profile>,
    passes: Option<&Passes>,
    tools: &Tools,
    mcpu: &[String],
) -> Result<Generator> {
    let built_in = match passes {
        Some(Passes::List(list)) if !list.contains(',') => {
            PassInfo::named(list.split('<').next().unwrap_or(list).to_lowercase().trim())
        }
        _ => None,
    };
    let own = built_in.map(|pass| Profile::for_pass(pass.name));
    let mut generator = Generator::new(profile.or(own).unwrap_or_default());
    if passes.is_some_and(Passes::is_all_of_llc) {
        generator = generator.for_machine_code();
    }
    // A kernel generated for 64 lanes also runs on 32, so the processor with the widest waves
    // decides.
    let processors =
        mcpu.iter().map(|name| Processor::named(name)).collect::<Result<Vec<_>, _>>()?;
    if let Some(processor) = processors.into_iter().max_by_key(|one| one.default_wave_size()) {
        generator = generator.with_processor(processor);
    }
    let opt = tools.opt.as_ref().and_then(|opt| opt.version());
    let llc = tools.llc.as_ref().and_then(|llc| llc.version());
    Ok(opt.into_iter().chain(llc).min().map_or(generator, |llvm| generator.with_llvm(llvm)))
}

impl GeneratedArgs {
    /// The kernels that are asked for.
    pub fn inputs(
        &self,
        passes: Option<&Passes>,
        tools: &Tools,
        launch: &LaunchArgs,
    ) -> Result<Vec<Input>> {
        let generator = generator(self.profile, passes, tools, &launch.target.mcpu)?;
        if let Some(path) = &self.bytes {
            return Ok(vec![Input::Generated(Generated::from_bytes(generator, path.clone())?)]);
        }
        anyhow::ensure!(
            self.profile.is_none() || self.generated.is_some(),
            "--profile needs --generated N"
        );
        let first = self.from.or(launch.seed).unwrap_or(0);
        let seeds = (0..self.generated.unwrap_or(0)).map(|index| first.wrapping_add(index));
        Ok(seeds.map(|seed| Input::Generated(Generated::from_seed(generator, seed))).collect())
    }

    /// These options as words.
    pub fn words(&self) -> Vec<String> {
        words::options([
            ("--generated", self.generated.map(|count| count.to_string())),
            ("--from", self.from.map(|seed| seed.to_string())),
            ("--bytes", self.bytes.as_ref().map(|path| path.display().to_string())),
            ("--profile", self.profile.map(|profile| profile.to_string())),
        ])
    }
}

impl Generated {
    pub fn from_seed(generator: Generator, seed: u64) -> Self {
        Self { generator, from: Choices::Seed(seed) }
    }

    pub fn from_bytes(generator: Generator, path: PathBuf) -> Result<Self> {
        crate::files::protect(&path)?;
        let bytes = std::fs::File::open(&path).and_then(crate::input::read_bounded);
        let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { generator, from: Choices::Bytes(path, bytes.into()) })
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match &self.from {
            Choices::Seed(seed) => format!("<{} {seed}>", self.generator.profile()),
            Choices::Bytes(path, _) => format!("<generated from {}>", path.display()),
        }
    }

    /// The one kernel that a seed stands for, as its module may hold a sibling too.
    pub fn kernel(&self) -> Option<String> {
        match self.from {
            Choices::Seed(seed) => Some(format!("k{seed}")),
            Choices::Bytes(..) => None,
        }
    }

    /// The words that name it in a command.
    pub fn words(&self) -> Vec<String> {
        let (generated, from, bytes) = match &self.from {
            Choices::Seed(seed) => (Some(1), Some(*seed), None),
            Choices::Bytes(path, _) => (None, None, Some(path.clone())),
        };
        GeneratedArgs { generated, from, bytes, profile: Some(self.generator.profile()) }.words()
    }

    pub fn text(&self) -> String {
        let module = match &self.from {
            Choices::Seed(seed) => self.generator.module([*seed]),
            Choices::Bytes(_, bytes) => self.generator.module_from(Unstructured::new(bytes)),
        };
        format!("{module:#}")
    }
}
