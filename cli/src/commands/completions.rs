//! `amdsim completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::exit::Exit;
use crate::{Cli, output};

const AFTER_HELP: &str = "\
Examples:
  source <(amdsim completions bash)
  amdsim completions fish > ~/.config/fish/completions/amdsim.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "amdsim", &mut script);
        output::print(&String::from_utf8(script)?)?;
        Ok(Exit::Fine)
    }
}
