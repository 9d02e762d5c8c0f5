//! `amdsim reduce`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use amdsim_campaign::{Bug, Change, Symptom};
use amdsim_reports::{bug_report, json, text};
use anyhow::{Result, ensure};

use crate::exit::Exit;
use crate::interruption::Interruption;
use crate::output::{self, Format};
use crate::plan::{Output, Plan, ReviewArgs, Subject};
use crate::progress::Progress;
use crate::{files, witness};

const AFTER_HELP: &str = "\
Examples:
  amdsim reduce pass=promote-alloca kernel.ll --opt opt-22 --out bug
  amdsim reduce pipeline=llc kernel.ll --llc llc-22
  amdsim reduce pass=sw-lower-lds --bytes fuzz/artifacts/sw-lower-lds/crash-5ba93c9d

Ctrl-C saves the smallest so far. Exit codes are those of check: 1 if a miscompile was reduced, 4 if a compiler's failure was.";

/// Shrink the first miscompile or compiler failure that check finds, and write a bug report
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The folder for before.ll, after.ll or after.s, launch.toml and report.md. If it is not empty, they go
    /// into a new folder inside it
    #[arg(short, long, value_name = "DIR", default_value = "reduced")]
    out: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    subject: Subject,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        files::reserve_folder(&self.out)?;
        let plan = self.subject.plan(ReviewArgs::default(), Output::default())?;
        let Some(found) = first_bug(&plan)? else {
            let batch = plan.run()?;
            output::print(&match self.format {
                Format::Text => {
                    text::check(&batch, output::terminal(false)) + "nothing to reduce\n"
                }
                Format::Json => json::check(&batch),
            })?;
            return Ok(Exit::of(&batch));
        };
        files::create_folder(&self.out)?;
        let dir = match self.out.read_dir()?.next() {
            None => self.out,
            Some(_) => witness::new_folder(&self.out, found.kind())?,
        };
        let interruption = Interruption::catch();
        let bug = reduce(&found, &dir, &interruption)?;
        let report = bug_report(&bug, &plan.origin());
        for (name, text) in bug.files().into_iter().chain([("report.md", report.as_str())]) {
            files::write(&dir.join(name), text)?;
        }
        if let Some((name, bytes)) = bug.code_object() {
            files::write(&dir.join(name), bytes)?;
        }
        output::print(&match self.format {
            Format::Text => text::reduce(&found, &bug, &dir, output::terminal(false)),
            Format::Json => json::reduce(&found, &bug, &dir),
        })?;
        interruption.deliver()?;
        Ok(match bug.symptom() {
            Symptom::Miscompile(..) => Exit::Finding,
            Symptom::Failure(_) => Exit::CompilerFailed,
        })
    }
}

/// Reduces `found` until that ends or is interrupted. `dir` has the smallest input all the while.
fn reduce(found: &Bug, dir: &Path, interruption: &Interruption) -> Result<Bug> {
    let progress = Progress::new(1, "files");
    let saved_bytes = AtomicUsize::new(0);
    Ok(found.reduce_watched(&|smallest| {
        progress.working_on(&format!("{} lines", smallest.text.lines().count()));
        if saved_bytes.swap(smallest.text.len(), Ordering::Relaxed) != smallest.text.len() {
            // If the folder cannot be written, the files at the end will say so.
            let _ = files::write(&dir.join("before.ll"), &smallest.text);
        }
        !interruption.has_come()
    })?)
}

fn first_bug(plan: &Plan) -> Result<Option<Bug>> {
    let progress = Progress::new(plan.inputs.len() as u64, "files");
    for input in &plan.inputs {
        for job in plan.jobs(input)? {
            ensure!(
                !matches!(&job.change, Change::Passes(transform) if transform.is_log()),
                "a log cannot be reduced; check --save-witness DIR saves the two modules of its bad step"
            );
            if let Some(bug) = Bug::find(job)? {
                return Ok(Some(bug));
            }
        }
        progress.advance(1);
    }
    Ok(None)
}
