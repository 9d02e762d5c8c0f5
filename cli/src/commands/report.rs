//! `amdsim report`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use amdsim_reports::text::Terminal;
use amdsim_reports::{Batch, csv, html, json, markdown, text};
use anyhow::{Result, ensure};

use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, Sink};
use crate::plan::{Output, ReviewArgs, Subject, refuse_nothing};

const AFTER_HELP: &str = "\
Examples:
  amdsim report pass=promote-alloca kernel.ll
  amdsim report pass=promote-alloca kernels/ --opt opt-22 --llc llc-22 --format markdown
  amdsim report pipeline=O3 kernels/ --opt new/opt --baseline-opt old/opt --fail-on occupancy
  amdsim report kernel.ll --mcpu gfx90a,gfx942,gfx1100 --format html -o report.html
  amdsim report pipeline=llc kernels/ --llc new/llc --baseline-llc old/llc --format markdown
  amdsim report shard-*.json --format markdown

With no pass and no second file, it only measures. Files named .json are results to merge.
Exit codes are those of check.";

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
    /// Show every function and line of a diff
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    review: ReviewArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let sink = Sink::reserve(self.output.as_deref())?;
        let batch = match merged(&self.subject)? {
            Some(batch) => batch,
            None => {
                let output = Output {
                    is_report: true,
                    has_diffs: self.format == Format::Html,
                    lists_passes: self.format == Format::Json,
                };
                self.subject.plan(self.review, output)?.run()?
            }
        };
        let mut terminal = match sink {
            Sink::File(_) => Terminal::default(),
            Sink::Stdout => output::terminal(false),
        };
        terminal.verbose = self.verbose;
        let text = match self.format {
            Format::Text => text::report(&batch, terminal),
            Format::Markdown => markdown(&batch),
            Format::Json => json::check(&batch),
            Format::Csv => csv(&batch),
            Format::Html => html(&batch),
        };
        sink.write(&text)?;
        Ok(match Exit::of(&batch) {
            Exit::Error => Exit::Error,
            _ if self.fail_on.is_some() && batch.occupancy_regressions() > 0 => Exit::Finding,
            exit => exit,
        })
    }
}

/// The results of earlier runs, if the command names those.
fn merged(subject: &Subject) -> Result<Option<Batch>> {
    let is_json = |word: &&OsString| {
        Path::new(word).extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
    };
    match subject.words.iter().filter(is_json).count() {
        0 => return Ok(None),
        count => ensure!(
            count == subject.words.len(),
            "results in .json files are merged alone, with no pass and no other file"
        ),
    }
    let read = |word| {
        let input = Input::at(Path::new(word));
        anyhow::Ok((input.name(), input.text()?))
    };
    let mut batch = Batch::merge(&subject.words.iter().map(read).collect::<Result<Vec<_>>>()?);
    refuse_nothing(&mut batch);
    batch.errors.iter().for_each(output::input_error);
    Ok(Some(batch))
}
