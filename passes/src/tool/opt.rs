//! A real `opt`.

use std::path::PathBuf;
use std::time::Duration;

use super::dumps::Dumps;
use super::llvm::{Tool, option_name};
use super::process::Finished;
use super::spelling::lists_pass;
use crate::transform::passes_flag;
use crate::{Error, Input, Step, Steps};

/// An `opt` of LLVM 13 or later.
#[derive(Clone, Debug)]
pub struct Opt(pub(crate) Tool);

impl Opt {
    /// The program of this name or path. It is an error if it cannot be started.
    pub fn find(program: impl Into<PathBuf>) -> Result<Self, Error> {
        Tool::find(program.into()).map(Self)
    }

    /// Adds flags to every run.
    pub fn with_flags(mut self, flags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.flags.extend(flags.into_iter().map(Into::into));
        self
    }

    /// Sets how long one run may take.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self(Tool { timeout, ..self.0 })
    }

    /// LLVM's major version, if the program states it.
    pub fn version(&self) -> Option<u32> {
        self.0.version
    }

    /// Whether it was built with assertions.
    #[doc(hidden)]
    pub fn has_assertions(&self) -> bool {
        self.0.has_assertions()
    }

    /// Those of `flags` that it does not know.
    #[doc(hidden)]
    pub fn unknown_flags(&self, flags: &[String]) -> Result<Vec<String>, Error> {
        self.0.unknown_flags(flags)
    }

    /// Those of `flags` that name passes of its legacy pass manager.
    #[doc(hidden)]
    pub fn pass_flags(&self, flags: &[String]) -> Result<Vec<String>, Error> {
        let help = self.0.help()?;
        Ok(flags.iter().filter(|flag| lists_pass(&help, option_name(flag))).cloned().collect())
    }

    /// The flags of a run with `args` on `input`, besides the user's.
    pub(crate) fn arguments(&self, args: &[String], input: Input<'_>) -> Vec<String> {
        let mut all = self.0.target_flags(input);
        all.extend(self.0.layout_flag(input));
        all.extend((!self.0.sets("-S")).then(|| "-S".to_owned()));
        all.extend_from_slice(args);
        all
    }

    pub(super) fn start(&self, args: &[String], input: Input<'_>) -> Result<Finished, Error> {
        self.0.run(&self.arguments(args, input), input.bytes())
    }

    pub(super) fn read(&self, pass: &str, finished: &Finished) -> Result<Step, Error> {
        let (text, remarks) = self.0.output(pass, finished)?;
        if text.is_empty() {
            return Err(self.0.rejected("it printed no module; leave out flags that redirect it"));
        }
        Ok(Step { remarks, ..Step::read(pass, text)? })
    }

    pub(crate) fn run(&self, pass: &str, args: &[String], input: Input<'_>) -> Result<Step, Error> {
        self.read(pass, &self.start(args, input)?)
    }

    pub(crate) fn code_object_flag(&self) -> Option<(&'static str, u32)> {
        self.0.code_object_flag()
    }

    pub(crate) fn as_read(&self, input: Input<'_>) -> Result<Step, Error> {
        self.run("reading the module", &[], input)
    }

    pub(crate) fn pipeline_steps<'a>(&'a self, pipeline: &'a str, input: Input<'a>) -> Steps<'a> {
        let flags =
            ["-print-changed", "-print-before-changed", "-print-module-scope"].map(String::from);
        match self.start(&[&flags[..], &[passes_flag(pipeline)]].concat(), input) {
            Ok(finished) => Steps::new(Dumps::new(&self.0, pipeline, finished, None)),
            Err(error) => Steps::new(std::iter::once(Err(error))),
        }
    }
}
