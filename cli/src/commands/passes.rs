//! `amdsim passes`.

use amdsim_reports::{json, text};
use anyhow::Result;

use crate::exit::Exit;
use crate::output::{self, Format};

const AFTER_HELP: &str = "\
Examples:
  amdsim passes
  amdsim check 'pass=attributor,promote-alloca<no-vector>' kernel.ll";

/// List the built-in passes and their options
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How to print the list
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        output::print(&match self.format {
            Format::Text => text::passes(output::terminal(false)),
            Format::Json => json::passes(),
        })?;
        Ok(Exit::Fine)
    }
}
