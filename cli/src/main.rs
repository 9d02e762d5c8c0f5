//! The `amdsim` command: arguments, files and progress.

mod commands;
mod compiler;
mod dump;
mod exit;
mod files;
mod generated;
mod input;
mod interruption;
mod launch_flags;
mod output;
mod plan;
mod progress;
mod settings;
mod source_file;
mod triton;
mod witness;
mod words;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::commands::Command;
use crate::exit::Exit;

/// A search or a campaign spends a fifth of its time in glibc's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Enough for the deepest nesting that the IR reader accepts.
const STACK_BYTES: usize = 8 << 20;

const AFTER_HELP: &str = "\
Examples:
  amdsim check pass=promote-alloca kernel.ll
  amdsim check before.ll after.ll
  amdsim report pass=promote-alloca kernels/ --opt opt-22 --format markdown

Exit codes: 0 fine, 1 miscompile or undefined behaviour, 2 bad usage or input, 3 inconclusive, \
4 the compiler failed";

/// Runs LLVM IR and machine code as AMD GPU wavefronts, and says whether a compiler broke a kernel
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; results do not depend on it [default: one per core]
    #[arg(short = 'j', long, global = true, value_name = "N", display_order = 900)]
    #[arg(value_parser = clap::value_parser!(u16).range(0..=1024))]
    threads: Option<u16>,
}

fn main() -> ExitCode {
    let exit = start(Cli::parse()).unwrap_or_else(|error| {
        output::error(&error);
        Exit::Error
    });
    ExitCode::from(exit as u8)
}

fn start(cli: Cli) -> Result<Exit> {
    env_logger::init_from_env("AMDSIM_LOG");
    let threads = cli.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    pool.use_current_thread().build_global().context("cannot start threads; try --threads 1")?;
    interruption::watch();
    cli.command.run()
}
