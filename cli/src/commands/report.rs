//! `amdsim report`.

use std::path::PathBuf;

use amdsim_reports::text::Terminal;
use amdsim_reports::{csv, html, json, markdown, text};
use anyhow::Result;

use crate::exit::Exit;
use crate::output;
use crate::plan::{Report, Subject};

const AFTER_HELP: &str = "\
Examples:
  amdsim report pass=promote-alloca kernel.ll
  amdsim report pass=promote-alloca kernels/ --opt opt-22 --llc llc-22 --format markdown
  amdsim report pipeline=O3 kernels/ --opt new/opt --baseline-opt old/opt --fail-on occupancy
  amdsim report kernel.ll --mcpu gfx90a,gfx942,gfx1100 --format html -o report.html

With no pass and no second file, it only measures. Exit codes are those of check.";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "terminal")]
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
    Csv,
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Regression {
    /// A kernel loses waves, by llc's figure or the launch's
    Occupancy,
}

/// Check a pass, and print tables of what it does to occupancy, registers and memory traffic
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How to print the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Write the report here, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Exit with 1 on this too
    #[arg(long, value_enum, value_name = "WHAT", ignore_case = true)]
    fail_on: Option<Regression>,
    /// Compare with what this opt makes of the same passes, not with the input
    #[arg(long, value_name = "PATH", requires = "opt")]
    baseline_opt: Option<PathBuf>,
    /// Show every function and line of a diff
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    subject: Subject,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let report = Report { baseline: self.baseline_opt, diffs: self.format == Format::Html };
        let batch = self.subject.plan(Some(report))?.run()?;
        let file = self.output.filter(|path| path.as_os_str() != "-");
        let mut terminal =
            if file.is_some() { Terminal::default() } else { output::terminal(false) };
        terminal.verbose = self.verbose;
        let text = match self.format {
            Format::Text => text::report(&batch, terminal),
            Format::Markdown => markdown(&batch),
            Format::Json => json::check(&batch),
            Format::Csv => csv(&batch),
            Format::Html => html(&batch),
        };
        output::deliver(file.as_deref(), &text)?;
        Ok(match Exit::of(&batch) {
            Exit::Error => Exit::Error,
            _ if self.fail_on.is_some() && batch.occupancy_regressions() > 0 => Exit::Finding,
            exit => exit,
        })
    }
}
