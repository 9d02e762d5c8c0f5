//! Which compiler runs the passes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use amdsim_campaign::{Change, Tools};
use amdsim_passes::{Clang, DEFAULT_TIMEOUT, Llc, Opt, Program, Transform};
use anyhow::{Result, bail, ensure};

use crate::words::Passes;

/// The options that choose a compiler. With none, the passes are the built-in ones.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Compiler")]
pub struct CompilerArgs {
    /// Run the passes in this LLVM opt, such as opt-22 or build/bin/opt
    #[arg(long, value_name = "PATH")]
    pub opt: Option<PathBuf>,
    /// This llc runs pipeline=llc, pipeline=codegen and a test's llc lines, and gives exact registers
    #[arg(long, value_name = "PATH")]
    pub llc: Option<PathBuf>,
    /// The pass is this program, which reads IR on standard input and prints IR (no shell is used)
    #[arg(long, value_name = "COMMAND", conflicts_with = "opt")]
    pub cmd: Option<String>,
    /// This clang compiles .hip and .cl files. With no pass named, all that it does at -O3 is checked
    #[arg(long, value_name = "PATH")]
    pub clang: Option<PathBuf>,
    /// How long one run of the compiler may take [default: 60; 10 in fuzz]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Flags for --clang, or else for --opt or --cmd, or else for --llc
    #[arg(last = true, value_name = "FLAGS")]
    pub flags: Vec<String>,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds: f64 = text.parse()?;
    ensure!(seconds > 0.0 && seconds <= 1e6, "it must be above 0 and at most a million");
    Ok(Duration::from_secs_f64(seconds))
}

impl CompilerArgs {
    /// Finds the tools.
    pub fn tools(&self) -> Result<Tools> {
        if !self.llc_flags().is_empty() && self.llc.is_none() {
            bail!("the flags after `--` need --opt, --llc, --cmd or --clang");
        }
        let llc = |path| {
            anyhow::Ok(Llc::find(path)?.with_flags(self.llc_flags()).with_timeout(self.timeout()))
        };
        let (opt, llc) = rayon::join(
            || self.opt.as_deref().map(|path| self.find_opt(path)).transpose(),
            || self.llc.as_deref().map(llc).transpose(),
        );
        Ok(Tools { opt: opt?, llc: llc? })
    }

    /// The flags after `--`, unless another tool takes them.
    pub fn llc_flags(&self) -> &[String] {
        if self.opt.is_some() || self.cmd.is_some() { &[] } else { self.pass_flags() }
    }

    /// The flags after `--`, unless clang takes them.
    fn pass_flags(&self) -> &[String] {
        if self.clang.is_some() { &[] } else { &self.flags }
    }

    /// The clang, if one is named.
    pub fn find_clang(&self) -> Result<Option<Clang>> {
        let find = |path| Clang::find(path, &self.flags, self.timeout());
        Ok(self.clang.as_deref().map(find).transpose()?)
    }

    /// The `opt` at `path`, with this command's flags and time limit.
    fn find_opt(&self, path: &Path) -> Result<Opt> {
        Ok(Opt::find(path)?.with_flags(self.pass_flags()).with_timeout(self.timeout()))
    }

    /// The change that `passes` or `--cmd` names, if either is given.
    pub fn change(&self, passes: Option<&Passes>, tools: &Tools) -> Result<Option<Change>> {
        let is_codegen = |name: &str| name.eq_ignore_ascii_case("codegen");
        let transform = match (passes, &self.cmd, tools.opt.clone()) {
            (None, None, _) => return Ok(None),
            (Some(passes), Some(_), _) => bail!("--cmd is the pass; leave out {passes}"),
            (None, Some(command), _) => {
                let program = Program::parse(command)?.with_flags(self.pass_flags());
                Transform::program(program.with_timeout(self.timeout()))
            }
            (Some(Passes::List(list)), _, Some(opt)) => Transform::opt_passes(opt, list)?,
            (Some(Passes::List(list)), _, None) => Transform::built_in(list)?,
            (Some(Passes::Pipeline(name)), _, opt) if is_codegen(name) => match (&tools.llc, opt) {
                (_, Some(_)) => bail!("pipeline=codegen runs in --llc, not in --opt"),
                (Some(llc), None) => return Ok(Some(Change::Backend(llc.clone()))),
                (None, None) => Transform::built_in_codegen(),
            },
            (Some(passes), _, opt) if passes.is_all_of_llc() => match (&tools.llc, opt) {
                (Some(llc), None) => Transform::llc(llc.clone()),
                _ => bail!("pipeline=llc needs --llc, and no --opt, as in: --llc llc-22"),
            },
            (Some(Passes::Pipeline(level)), _, Some(opt)) => Transform::opt_pipeline(opt, level)?,
            (Some(Passes::Pipeline(name)), _, None) => {
                bail!(
                    "no built-in pipeline is named `{name}`: there is `codegen`, with --llc there is `llc`, and with --opt there are O0 to O3, Os and Oz"
                )
            }
        };
        Ok(Some(Change::Passes(Arc::new(transform))))
    }

    /// The tool whose `llvm-dis` should read bitcode.
    pub fn tool(&self) -> Option<&Path> {
        self.opt.as_deref().or(self.llc.as_deref())
    }

    /// These options as words. They end a command, as the flags come last.
    pub fn words(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let options = [
            ("--opt", path(&self.opt)),
            ("--llc", path(&self.llc)),
            ("--clang", path(&self.clang)),
            ("--cmd", self.cmd.clone()),
            ("--timeout", self.timeout.map(|limit| limit.as_secs_f64().to_string())),
        ];
        let mut words = crate::words::options(options);
        words.extend((!self.flags.is_empty()).then(|| "--".to_owned()));
        words.extend(self.flags.iter().cloned());
        words
    }

    /// The versions of amdsim, of `tools`, and of those of a baseline with the paths of its `opt` and `llc`.
    pub fn versions(
        &self,
        tools: &Tools,
        baseline: Option<([Option<&Path>; 2], &Tools)>,
    ) -> Vec<String> {
        let none = Tools::default();
        let ([old_opt, old_llc], old) = baseline.unwrap_or(([None; 2], &none));
        let tools = [
            (self.opt.as_deref(), tools.opt.as_ref().and_then(Opt::version)),
            (old_opt, old.opt.as_ref().and_then(Opt::version)),
            (self.llc.as_deref(), tools.llc.as_ref().and_then(Llc::version)),
            (old_llc, old.llc.as_ref().and_then(Llc::version)),
        ];
        let tools = tools.into_iter().filter_map(|(path, version)| {
            let version = version.map_or_else(String::new, |major| format!(" (LLVM {major})"));
            Some(format!("{}{version}", path?.display()))
        });
        [concat!("amdsim ", env!("CARGO_PKG_VERSION")).to_owned()]
            .into_iter()
            .chain(tools)
            .collect()
    }

    /// How long one run of a tool may take.
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}
