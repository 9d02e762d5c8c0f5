//! The options for the review of a patch: its base, and a share of the files.

use std::path::{Path, PathBuf};

use amdsim_campaign::Tools;
use amdsim_campaign::fuzz::Shard;
use amdsim_passes::{Llc, Opt};
use anyhow::{Result, ensure};

use crate::compiler::CompilerArgs;
use crate::words;

/// The options that `check` and `report` have for reviews.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Review of a patch")]
pub struct ReviewArgs {
    /// The opt of the patch's base. Figures compare its output with that of --opt
    #[arg(long, value_name = "PATH", requires = "opt")]
    pub baseline_opt: Option<PathBuf>,
    /// The llc of the patch's base. Figures compare its code with that of --llc. Implies --only-new
    #[arg(long, value_name = "PATH", requires = "llc")]
    pub baseline_llc: Option<PathBuf>,
    /// Run no function that comes out of the baseline the same, and exit with 0 for a fault that it has too
    #[arg(long)]
    only_new: bool,
    /// Check each step of pipeline=O3 or pipeline=codegen, and not only the last against the first
    #[arg(long)]
    pub steps: bool,
    /// Take only one of every N files, so that N machines share the work; report merges their JSON
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

/// The tools of a patch's base.
#[derive(Debug)]
pub struct Base {
    pub tools: Tools,
    /// Where they differ from the command's own.
    pub notes: Vec<String>,
}

impl Base {
    /// Each of `tools`, or the base's if that is of an earlier version. Kernels are generated for these.
    pub fn or_older(&self, tools: &Tools) -> Tools {
        Tools {
            opt: tools.opt.iter().chain(&self.tools.opt).min_by_key(|it| it.version()).cloned(),
            llc: tools.llc.iter().chain(&self.tools.llc).min_by_key(|it| it.version()).cloned(),
        }
    }
}

impl ReviewArgs {
    /// Only the options that name a baseline.
    pub fn of_baseline(opt: Option<PathBuf>, llc: Option<PathBuf>, only_new: bool) -> Self {
        Self { baseline_opt: opt, baseline_llc: llc, only_new, ..Self::default() }
    }

    /// Whether only faults that the baseline does not have count.
    pub fn only_new(&self) -> bool {
        self.only_new || self.baseline_llc.is_some()
    }

    /// Finds the tools. They get the flags of the others, but for those that the patch has added.
    pub fn base(&self, compiler: &CompilerArgs) -> Result<Base> {
        ensure!(
            !self.only_new || self.baseline_opt.is_some() || self.baseline_llc.is_some(),
            "--only-new needs --baseline-opt or --baseline-llc"
        );
        let mut base = Base { tools: Tools::default(), notes: Vec::new() };
        let mut known = |path: &Path, flags: &[String], unknown: Vec<String>| -> Vec<String> {
            let note = || {
                format!("{} does not know {}, and runs without", path.display(), unknown.join(" "))
            };
            base.notes.extend((!unknown.is_empty()).then(note));
            flags.iter().filter(|flag| !unknown.contains(flag)).cloned().collect()
        };
        if let Some(path) = &self.baseline_opt {
            let opt = Opt::find(path)?.with_timeout(compiler.timeout());
            let flags = known(path, &compiler.flags, opt.unknown_flags(&compiler.flags)?);
            base.tools.opt = Some(opt.with_flags(flags));
        }
        if let Some(path) = &self.baseline_llc {
            let llc = Llc::find(path)?.with_timeout(compiler.timeout());
            let flags = known(path, compiler.llc_flags(), llc.unknown_flags(compiler.llc_flags())?);
            base.tools.llc = Some(llc.with_flags(flags));
        }
        Ok(base)
    }

    /// These options as words.
    pub fn words(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let mut words = words::options([
            ("--baseline-opt", path(&self.baseline_opt)),
            ("--baseline-llc", path(&self.baseline_llc)),
            (
                "--shard",
                self.shard.map(Shard::position).map(|(index, count)| format!("{index}/{count}")),
            ),
        ]);
        words.extend(self.only_new.then(|| "--only-new".to_owned()));
        words.extend(self.steps.then(|| "--steps".to_owned()));
        words
    }
}
