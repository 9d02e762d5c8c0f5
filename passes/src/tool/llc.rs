//! A real `llc`.

use std::path::PathBuf;
use std::time::Duration;

use super::dumps::{Dumps, differ};
use super::llvm::{Tool, processor};
use super::process::Finished;
use crate::{Error, Failure, FailureKind, Input, Step, Steps, builtin, list};

const STRUCTURIZER: &str = "structurizecfg";
const FIRST_PASS: &str = "pre-isel-intrinsic-lowering";

/// The flags that keep `llc` from running a pass. The others it cannot do without.
const SWITCHES: [(&str, &[&str]); 10] = [
    (
        "amdgpu-promote-alloca",
        &["-disable-promote-alloca-to-vector", "-disable-promote-alloca-to-lds"],
    ),
    ("amdgpu-promote-alloca-to-vector", &["-disable-promote-alloca-to-vector"]),
    ("amdgpu-lower-kernel-arguments", &["-amdgpu-ir-lower-kernel-arguments=0"]),
    ("amdgpu-preload-kernel-arguments", &["-amdgpu-kernarg-preload=0"]),
    ("amdgpu-sw-lower-lds", &["-amdgpu-enable-sw-lower-lds=0"]),
    ("amdgpu-atomic-optimizer", &["-amdgpu-atomic-optimizer-strategy=None"]),
    ("amdgpu-uniform-intrinsic-combine", &["-amdgpu-enable-uniform-intrinsic-combine=0"]),
    ("amdgpu-image-intrinsic-opt", &["-amdgpu-enable-image-intrinsic-optimizer=0"]),
    ("load-store-vectorizer", &["-amdgpu-load-store-vectorizer=0"]),
    ("codegenprepare", &["-disable-cgp"]),
];

/// An `llc` of LLVM 13 or later.
#[derive(Clone, Debug)]
pub struct Llc(pub(crate) Tool);

impl Llc {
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

    /// Turns off those passes of a list that this `llc` would run itself and has a switch for, so
    /// that the figures of a module show what it costs without them. Built-in names count too.
    pub fn without(mut self, passes: &str) -> Result<Self, Error> {
        let mut switches = Vec::new();
        for element in list::elements(passes)? {
            for word in element.split(['(', ')', ',']) {
                let name = builtin::llvm_name(list::name_and_options(word.trim()).0);
                let rows = SWITCHES.iter().filter(|(pass, _)| *pass == name);
                switches
                    .extend(rows.flat_map(|(_, flags)| flags.iter().map(|&flag| flag.to_owned())));
            }
        }
        for flag in self.0.known_flags(switches)? {
            if !self.0.sets(&flag) {
                self.0.flags.push(flag);
            }
        }
        Ok(self)
    }

    /// Turns off every pass that it has a switch for.
    #[doc(hidden)]
    pub fn without_any(self) -> Result<Self, Error> {
        self.without(&SWITCHES.map(|(pass, _)| pass).join(","))
    }

    /// The module's assembly text, whose comments give each kernel's resources.
    pub fn assembly(&self, input: Input<'_>) -> Result<String, Error> {
        Ok(self.machine_code(input)?.text)
    }

    /// The flags that every run on `input` has, besides the user's.
    pub(crate) fn arguments(&self, input: Input<'_>) -> Vec<String> {
        let mut all = self.0.target_flags(input);
        // llc takes what applies to the whole module from the flag, not from the functions.
        if !all.iter().any(|flag| flag.starts_with("-mcpu=")) && !self.0.sets("-mcpu") {
            all.extend(processor(input, |_| true).map(|name| format!("-mcpu={name}")));
        }
        // A function that GlobalISel cannot select then goes to the other selector, with a warning.
        if self.uses_global_isel() && !self.0.sets("-global-isel-abort") {
            all.push("-global-isel-abort=2".to_owned());
        }
        all
    }

    /// Runs on `text`, for the target of `input`.
    pub(super) fn start(
        &self,
        args: &[&str],
        input: Input<'_>,
        text: &[u8],
    ) -> Result<Finished, Error> {
        let mut all = self.arguments(input);
        all.extend(["-o", "-"].iter().chain(args).map(|&arg| arg.to_owned()));
        self.0.run(&all, text)
    }

    /// The module that `llc` has when `stop` ends its run.
    pub(super) fn stopped(&self, pass: &str, stop: &str, input: Input<'_>) -> Result<Step, Error> {
        let (mir, remarks) = self.0.output(pass, &self.start(&[stop], input, input.bytes())?)?;
        let text = embedded_module(&mir)
            .ok_or_else(|| Failure::new(pass, FailureKind::Unreadable, "its MIR holds no IR"))?;
        Ok(Step { remarks, ..Step::read(pass, text)? })
    }

    pub(crate) fn code_object_flag(&self) -> Option<(&'static str, u32)> {
        self.0.code_object_flag()
    }

    pub(crate) fn as_read(&self, input: Input<'_>) -> Result<Step, Error> {
        self.stopped("reading the module", &format!("-stop-before={FIRST_PASS}"), input)
    }

    pub(crate) fn before_selection(&self, input: Input<'_>) -> Result<Step, Error> {
        self.stopped("codegen", &self.stop_before_selection(), input)
    }

    /// The structuriser prints only fragments, so the pipeline runs in three parts: up to it with
    /// dumps, through it to MIR, and from that module on with dumps.
    pub(crate) fn codegen_steps<'a>(&'a self, input: Input<'a>) -> Steps<'a> {
        let dumps = move |args: [String; 2], start: Option<String>| {
            let args = ["-print-after-all", "-print-module-scope", &args[0], &args[1]];
            let text = start.as_ref().map_or(input.bytes(), String::as_bytes);
            let finished = self.start(&args, input, text)?;
            Ok::<_, Error>(Dumps::new(&self.0, "codegen", finished, start))
        };
        let early = [format!("-print-before={FIRST_PASS}"), format!("-stop-before={STRUCTURIZER}")];
        let mut current = match dumps(early, None) {
            Ok(early) => early,
            Err(error) => return Steps::new(std::iter::once(Err(error))),
        };
        let mut structurized = false;
        let mut advance = move || {
            if let Some(step) = current.next() {
                return step.map(Some);
            }
            if std::mem::replace(&mut structurized, true) {
                return Ok(None);
            }
            let step = self.stopped(STRUCTURIZER, &format!("-stop-after={STRUCTURIZER}"), input)?;
            let changed = current.last_module().is_none_or(|old| differ(old, &step.text));
            let late = [format!("-start-after={STRUCTURIZER}"), self.stop_before_selection()];
            current = dumps(late, Some(step.text.clone()))?;
            if changed { Ok(Some(step)) } else { current.next().transpose() }
        };
        Steps::new(std::iter::from_fn(move || advance().transpose()))
    }
}

/// The IR in a MIR file, which is its first YAML document: a block indented by two spaces.
fn embedded_module(mir: &str) -> Option<String> {
    let mut lines = mir.lines();
    lines.find(|&line| line == "--- |")?;
    let block = lines.take_while(|line| line.is_empty() || line.starts_with("  "));
    Some(block.flat_map(|line| [line.get(2..).unwrap_or_default(), "\n"]).collect())
}
