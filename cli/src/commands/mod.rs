//! The subcommands, one file each.

mod check;
mod completions;
mod fuzz;
mod generate;
mod occupancy;
mod opt;
mod passes;
mod reduce;
mod report;
mod run;
mod supported;

use anyhow::Result;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Report(report::Args),
    Run(run::Args),
    Opt(opt::Args),
    Occupancy(occupancy::Args),
    Gen(generate::Args),
    Fuzz(fuzz::Args),
    Reduce(reduce::Args),
    Passes(passes::Args),
    Supported(supported::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Check(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::Opt(args) => args.run(),
            Self::Occupancy(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Fuzz(args) => args.run(),
            Self::Reduce(args) => args.run(),
            Self::Passes(args) => args.run(),
            Self::Supported(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
