//! `amdsim gen`.

use std::path::PathBuf;

use amdsim_campaign::Tools;
use amdsim_workloads::Profile;
use anyhow::Result;

use crate::exit::Exit;
use crate::generated::{self, Generated};
use crate::output::{self, Sink};

const AFTER_HELP: &str = "\
Examples:
  amdsim gen --seed 7
  amdsim gen --seed 7 --profile lds --mcpu gfx1100 -o kernel.ll
  amdsim gen --list";

/// Print a random kernel that terminates and has no undefined behaviour or race
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Which kernel
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What it holds
    #[arg(long, value_name = "NAME", default_value_t)]
    profile: Profile,
    /// The kernel that these bytes describe, such as a crash artefact of cargo-fuzz
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    bytes: Option<PathBuf>,
    /// Its processor [default: one that the seed chooses]
    #[arg(long, value_name = "NAME")]
    mcpu: Option<String>,
    /// Keep to what this major version of LLVM reads
    #[arg(long, value_name = "VERSION", value_parser = clap::value_parser!(u32).range(14..))]
    llvm: Option<u32>,
    /// Write it here, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// List the profiles
    #[arg(long, exclusive = true)]
    list: bool,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if self.list {
            let line = |profile: Profile| format!("{profile:14}{}\n", profile.description());
            output::print(&Profile::all().map(line).collect::<String>())?;
            return Ok(Exit::Fine);
        }
        let sink = Sink::reserve(self.output.as_deref())?;
        let profile = Some(self.profile);
        let tools = Tools { opt: None, llc: None };
        let generator = generated::generator(profile, None, &tools, self.mcpu.as_slice())?;
        let generator = self.llvm.map_or(generator, |version| generator.with_llvm(version));
        let kernel = match self.bytes {
            Some(path) => Generated::from_bytes(generator, path)?,
            None => Generated::from_seed(generator, self.seed),
        };
        sink.write(&kernel.text())?;
        Ok(Exit::Fine)
    }
}
