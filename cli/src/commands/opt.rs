//! `amdsim opt`.

use std::ffi::OsString;
use std::path::PathBuf;

use amdsim_campaign::{Change, Source, display_name};
use amdsim_passes::{Error, RemarkKind, Transform};
use anyhow::{Context, Result, bail, ensure};

use crate::compiler::CompilerArgs;
use crate::exit::Exit;
use crate::files;
use crate::input::Input;
use crate::output::{self, Sink};
use crate::settings::TargetArgs;
use crate::words::Words;

const AFTER_HELP: &str = "\
Examples:
  amdsim opt kernel.ll
  amdsim opt 'pass=promote-alloca<no-vector>' kernel.ll --remarks -o after.ll";

/// Print a module, after a pass if one is named
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// pass=A,B or pipeline=NAME, and a .ll or .bc file; - is standard input
    #[arg(value_name = "PASS_OR_FILE", required = true)]
    words: Vec<OsString>,
    /// Write the module here, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Say on standard error what each pass did and left alone
    #[arg(long, short = 'v', alias = "verbose")]
    remarks: bool,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    compiler: CompilerArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let Words { passes, paths } = Words::read(&self.words)?;
        let [path] = &paths[..] else { bail!("name one file, or - for standard input") };
        files::protect(path)?;
        let sink = Sink::reserve(self.output.as_deref())?;
        let change = self.compiler.change(passes.as_ref(), &self.compiler.tools()?)?;
        ensure!(change.is_some() || self.compiler.tool().is_none(), "name a pass for the compiler");
        ensure!(
            !passes.is_some_and(|passes| passes.is_all_of_llc()),
            "opt prints IR; pipeline=codegen gives llc's last"
        );
        let source = Input::at(path).read(self.compiler.tool())?;
        let text = match change {
            Some(Change::Passes(transform)) => self.apply(&transform, &source),
            Some(Change::Backend(llc)) => self.apply(&Transform::llc_codegen(llc), &source),
            _ => Ok(source.module.to_string()),
        };
        let text = match text {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Failed(_))) => {
                output::error(&error);
                return Ok(Exit::CompilerFailed);
            }
            other => other?,
        };
        sink.write(&text)?;
        Ok(Exit::Fine)
    }

    fn apply(&self, transform: &Transform, source: &Source) -> Result<String> {
        let target = source.target_options(&self.target.only()?);
        let step = transform.apply(source.input(&target)).with_context(|| source.name.clone())?;
        let shown =
            step.remarks.iter().filter(|remark| self.remarks || remark.kind == RemarkKind::Warning);
        shown.for_each(|remark| output::log(&format!("{}\n", display_name(&remark.to_string()))));
        Ok(step.text)
    }
}
