//! What `opt` and `llc` have in common: their version, target flags and ways of failing.

use std::path::PathBuf;
use std::time::Duration;

use amdsim_gcn::Target;
use amdsim_ir::Function;

use super::process::{self, DEFAULT_TIMEOUT, Finished};
use crate::{Error, Failure, FailureKind, Input, Remark, RemarkKind};

/// AMDGPU's layout up to LLVM 16. Those versions do not derive it from the triple.
const OLD_LAYOUT: &str = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64\
    -v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64\
    -S32-A5-G1-ni:7";

/// The latest version of LLVM that the drivers are tested with.
const NEWEST: u32 = 22;

/// What a tool says when it refuses its flags or input.
const REFUSALS: [&str; 9] = [
    "Unknown command line argument",
    "Too many positional arguments",
    " option: ",
    "input module is broken",
    "input module cannot be verified",
    "unable to get target for",
    "unrecognized architecture",
    "Failed to load passes from",
    "Cannot specify passes via both",
];

/// An LLVM tool that was found and answered `--version`.
#[derive(Clone, Debug)]
pub(crate) struct Tool {
    pub(crate) program: PathBuf,
    /// The major version, unless a local build hides it.
    pub(crate) version: Option<u32>,
    /// What it says of its version and build, on one line.
    pub(crate) banner: String,
    pub(crate) flags: Vec<String>,
    pub(crate) timeout: Duration,
}

impl Tool {
    pub(crate) fn find(program: PathBuf) -> Result<Self, Error> {
        let banner = process::run(&program, ["--version"], &[], DEFAULT_TIMEOUT)?.output()?;
        let version = banner.split_once("LLVM version ").and_then(|(_, rest)| {
            rest.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
        });
        let tells_build = |line: &&str| {
            line.contains(" version ")
                || line.contains(" build")
                || line.contains("with assertions")
        };
        let lines =
            banner.lines().filter(tells_build).map(|line| line.trim().trim_end_matches('.'));
        let banner = lines.collect::<Vec<_>>().join(", ");
        Ok(Self { program, version, banner, flags: Vec::new(), timeout: DEFAULT_TIMEOUT })
    }

    pub(super) fn has_assertions(&self) -> bool {
        self.banner.contains("with assertions")
    }

    pub(super) fn is_older_than(&self, version: u32) -> bool {
        self.version.is_some_and(|own| own < version)
    }

    /// Whether the user set the option that `flag` sets. Old versions refuse to see one twice.
    pub(super) fn sets(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| option_name(own) == option_name(flag))
    }

    pub(super) fn help(&self) -> Result<String, Error> {
        Ok(process::run(&self.program, ["--help-hidden"], &[], self.timeout)?.output()?)
    }

    /// Those of `flags` whose option the tool has.
    pub(super) fn known_flags(&self, mut flags: Vec<String>) -> Result<Vec<String>, Error> {
        if !flags.is_empty() {
            let help = self.help()?;
            let listed =
                |name| [' ', '='].iter().any(|end| help.contains(&format!(" --{name}{end}")));
            flags.retain(|flag| listed(option_name(flag).to_owned()));
        }
        Ok(flags)
    }

    /// Those of `flags` that the tool refuses as unknown. Its help leaves out some that it knows.
    pub(super) fn unknown_flags(&self, flags: &[String]) -> Result<Vec<String>, Error> {
        if flags.is_empty() {
            return Ok(Vec::new());
        }
        let args = flags.iter().map(String::as_str).chain(["-mtriple=amdgcn", "-o", "-"]);
        let message = process::run(&self.program, args, &[], self.timeout)?.message()?;
        let is_unknown =
            |flag: &&String| message.contains(&format!("Unknown command line argument '{flag}'"));
        Ok(flags.iter().filter(is_unknown).cloned().collect())
    }

    /// The module flag that says which code object the tool takes a module with no such flag to be for,
    /// unless that is one of those from version 5 on, which are alike.
    pub(super) fn code_object_flag(&self) -> Option<(&'static str, u32)> {
        let given =
            self.flags.iter().rfind(|flag| option_name(flag) == "amdhsa-code-object-version");
        let version = given.and_then(|flag| flag.split_once('=')?.1.parse::<u32>().ok());
        let version =
            version.or(self.is_older_than(18).then_some(4)).filter(|&version| version < 5)?;
        Some((
            if self.is_older_than(19) {
                "amdgpu_code_object_version"
            } else {
                "amdhsa_code_object_version"
            },
            100 * version,
        ))
    }

    /// The refusal of a tool that does not have `what`, which may come from a later version.
    pub(super) fn too_old(&self, what: &str, message: &str) -> Error {
        let own = self.version.map_or("this LLVM".to_owned(), |version| format!("LLVM {version}"));
        self.rejected(&format!("{message}\n{own} may be too old for {what}"))
    }

    /// The flags that give the tool the target that the module leaves open.
    pub(super) fn target_flags(&self, input: Input<'_>) -> Vec<String> {
        let options = input.target;
        let assumed = options.triple.as_deref().unwrap_or("amdgcn-amd-amdhsa");
        let unstated = input.module.triple.as_deref().is_none_or(str::is_empty);
        let triple = unstated.then(|| format!("-mtriple={assumed}"));
        let mcpu = processor(input, |function| function.attributes.string("target-cpu").is_none());
        let mcpu = mcpu.map(|name| format!("-mcpu={name}"));
        let mattr = options.mattr.as_ref().map(|features| format!("-mattr={features}"));
        [triple, mcpu, mattr].into_iter().flatten().filter(|flag| !self.sets(flag)).collect()
    }

    /// The flag that `opt` needs in order to lay out memory as `llc` will.
    pub(super) fn layout_flag(&self, input: Input<'_>) -> Option<String> {
        let flag = format!("-data-layout={OLD_LAYOUT}");
        (input.module.data_layout.is_none() && self.is_older_than(18) && !self.sets(&flag))
            .then_some(flag)
    }

    /// Runs the tool with `args` and the user's flags.
    pub(super) fn run(&self, args: &[String], text: &[u8]) -> Result<Finished, Error> {
        let run = |extra: Option<&str>| {
            let args = args.iter().chain(&self.flags).map(String::as_str).chain(extra);
            process::run(&self.program, args, text, self.timeout)
        };
        let finished = run(None)?;
        // LLVM 14 reads `ptr` only on request, and then reads typed pointers as opaque too.
        if finished.refused() && finished.message()?.contains("-opaque-pointers mode") {
            return run(Some("-opaque-pointers"));
        }
        Ok(finished)
    }

    /// The output of a run that should have succeeded, and its warnings.
    pub(super) fn output(
        &self,
        pass: &str,
        finished: &Finished,
    ) -> Result<(String, Vec<Remark>), Error> {
        let message = finished.message()?;
        if finished.succeeded() {
            Ok((finished.output()?, warnings(&message)))
        } else {
            Err(self.error(pass, finished, &message))
        }
    }

    /// Whose fault it is that a run did not succeed.
    pub(super) fn error(&self, pass: &str, finished: &Finished, message: &str) -> Error {
        // The IR parser writes `<stdin>:LINE: error:`. A pass that reports an error writes the
        // position after `error:`.
        let unreadable = |line: &str| {
            line.split_once("<stdin>:").is_some_and(|(_, rest)| rest.contains("error:"))
        };
        let refuses = |line: &str| REFUSALS.iter().any(|text| line.contains(text));
        if finished.refused()
            && (message.lines().any(unreadable) || message.contains("target for 'amdgpu"))
        {
            let other = if self.is_older_than(NEWEST) { "" } else { ", or too new" };
            return self.too_old(&format!("the syntax of this IR{other}"), message);
        }
        if finished.refused() && message.lines().any(refuses) {
            return self.rejected(message);
        }
        let failure = finished.failure(pass, &without_backtrace(message));
        if message.contains("Broken module found") || message.contains("Broken function found") {
            return Failure { kind: FailureKind::Invalid, ..failure }.into();
        }
        failure.into()
    }

    pub(super) fn rejected(&self, message: &str) -> Error {
        Error::Rejected { program: self.program.clone(), message: message.to_owned() }
    }
}

/// The processor of the first definition that `wanted` accepts. One that is not modelled here may
/// still be known to the tool.
pub(super) fn processor(input: Input<'_>, wanted: impl Fn(&Function) -> bool) -> Option<&str> {
    let mut functions = input.module.functions.iter();
    let (id, _) = functions.find(|(_, function)| !function.is_declaration() && wanted(function))?;
    match Target::of(input.module, id, input.target) {
        Ok(target) => Some(target.processor.name),
        Err(_) => input.target.mcpu.as_deref().or(input.target.run_line_mcpu.as_deref()),
    }
}

/// `mcpu` for `--mcpu=gfx900`.
pub(crate) fn option_name(flag: &str) -> &str {
    let flag = flag.trim_start_matches('-');
    flag.split_once('=').map_or(flag, |(name, _)| name)
}

/// Addresses differ from run to run, and would keep equal crashes from being grouped.
pub(super) fn without_backtrace(message: &str) -> String {
    let is_frame = |line: &&str| {
        line.trim_start().starts_with('#') && line.contains(" 0x")
            || line.starts_with("Stack dump without symbol names")
    };
    let lines = message.lines().take_while(|line| !is_frame(line));
    lines.filter(|line| !line.starts_with("PLEASE submit")).collect::<Vec<_>>().join("\n")
}

/// The distinct lines of what a tool said on its way to success.
pub(super) fn warnings(message: &str) -> Vec<Remark> {
    let mut seen = rustc_hash::FxHashSet::default();
    let lines = message.lines().filter(|line| !line.trim().is_empty() && seen.insert(*line));
    let remark =
        |line: &str| Remark { kind: RemarkKind::Warning, function: None, message: line.to_owned() };
    lines.map(remark).collect()
}
