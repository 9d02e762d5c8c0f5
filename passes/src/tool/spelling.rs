//! Finding out how one `opt` wants a list of passes spelled.
//!
//! The list is first tried as written. If `opt` does not know a name, each element is tried on a
//! tiny module: inside each kind of pass manager, under its older or newer name, and at last the
//! whole list as flags of the legacy pass manager, where many AMDGPU passes lived until LLVM 20.

use std::sync::OnceLock;

use super::llvm::Tool;
use super::opt::Opt;
use super::process::Finished;
use crate::transform::passes_flag;
use crate::{Error, Input, Step, builtin, list};

const PROBE: &str = "target triple = \"amdgcn-amd-amdhsa\"\n\
    define amdgpu_kernel void @probe() {\n  ret void\n}\n";

/// Passes whose name depends on the version or the pass manager.
const SYNONYMS: [[&str; 2]; 8] = [
    ["lowerswitch", "lower-switch"],
    ["lowerinvoke", "lower-invoke"],
    ["loweratomic", "lower-atomic"],
    ["flattencfg", "flatten-cfg"],
    ["functionattrs", "function-attrs"],
    ["expandmemcmp", "expand-memcmp"],
    ["early-cse-memssa", "early-cse<memssa>"],
    ["amdgpu-image-intrinsic-opt", "amdgpu-image-intrinsic-optimizer"],
];

/// A `-passes=` list for one `opt`.
#[derive(Clone, Debug)]
pub(crate) struct PassList {
    opt: Opt,
    elements: Vec<Element>,
    /// Whether to run the passes as flags, where `opt` takes them so.
    pub(crate) prefers_flags: bool,
}

#[derive(Clone, Debug)]
struct Element {
    /// As the user wrote it, unless that is the name of another pass in LLVM.
    written: String,
    /// In LLVM's terms.
    llvm: String,
    /// The flags that run the list up to here, once it is known that they must be respelled.
    respelled: OnceLock<Vec<String>>,
}

impl PassList {
    pub(crate) fn verbatim(opt: Opt, passes: &str) -> Result<Self, Error> {
        let element = |text: &str| Element {
            written: text.to_owned(),
            // Without this analysis, the new pass manager's version crashes.
            llvm: match text {
                "codegenprepare" if !opt.0.is_older_than(18) => {
                    "require<profile-summary>,function(codegenprepare)"
                }
                text => text,
            }
            .to_owned(),
            respelled: OnceLock::new(),
        };
        let elements = list::elements(passes)?.into_iter().map(element).collect();
        Ok(Self { opt, elements, prefers_flags: false })
    }

    /// Puts LLVM's name for each built-in pass's, and LLVM's flags for its options.
    pub(crate) fn translated(opt: Opt, passes: &str) -> Result<Self, Error> {
        let mut list = Self::verbatim(opt, passes)?;
        for element in &mut list.elements {
            let Some(pass) = builtin::in_llvm(&element.written)? else { continue };
            element.llvm = pass.name.to_owned();
            let tool = &mut list.opt.0;
            let name = list::name_and_options(&element.written).0;
            if name != pass.name && has_pass(tool, name)? {
                element.written = element.written.replacen(name, pass.name, 1);
            }
            // Only defaults that this `opt` knows are added, so that a version without the pass
            // complains of the pass and not of a flag.
            let wanted = pass.flags.into_iter().chain(tool.known_flags(pass.defaults)?);
            let flags: Vec<_> = wanted.filter(|flag| !tool.sets(flag)).collect();
            tool.flags.extend(flags);
        }
        Ok(list)
    }

    pub(crate) fn opt(&self) -> &Opt {
        &self.opt
    }

    /// Runs the list in `tool` from now on, which may spell it in another way.
    pub(crate) fn set_tool(&mut self, tool: Tool) {
        if tool.program != self.opt.0.program {
            self.elements.iter_mut().for_each(|element| element.respelled = OnceLock::new());
        }
        self.opt.0 = tool;
    }

    /// The flags that run the whole list, as far as a run has shown how to spell it.
    pub(crate) fn flags(&self) -> Vec<String> {
        let names: Vec<_> = self.elements.iter().map(|element| element.llvm.as_str()).collect();
        let respelled = self.elements.last().and_then(|last| last.respelled.get().cloned());
        respelled.unwrap_or_else(|| vec![passes_flag(&names.join(","))])
    }

    /// The list, as it is shown.
    pub(crate) fn name(&self) -> String {
        self.elements.iter().map(|element| element.written.as_str()).collect::<Vec<_>>().join(",")
    }

    pub(crate) fn len(&self) -> usize {
        self.elements.len()
    }

    /// Runs the first `count` elements in one process.
    pub(crate) fn run_first(&self, count: usize, input: Input<'_>) -> Result<Step, Error> {
        let last = &self.elements[count - 1];
        if let Some(flags) = last.respelled.get() {
            return self.opt.run(&last.written, flags, input);
        }
        let written: Vec<_> = self.elements[..count].iter().map(|e| e.written.as_str()).collect();
        if self.prefers_flags
            && let Some(flags) = legacy(&self.opt.0, &written)?
        {
            return self.opt.run(&last.written, last.respelled.get_or_init(|| flags), input);
        }
        let names: Vec<_> = self.elements[..count].iter().map(|e| e.llvm.as_str()).collect();
        let finished = self.opt.start(&[passes_flag(&names.join(","))], input)?;
        if !misspelled(&finished)? {
            return self.opt.read(&last.written, &finished);
        }
        let Some(flags) = respell(&self.opt.0, &names)? else {
            return Err(self.opt.0.rejected(&finished.message()?));
        };
        self.opt.run(&last.written, last.respelled.get_or_init(|| flags), input)
    }
}

/// Whether the new pass manager of `opt` has a pass of this name.
fn has_pass(tool: &Tool, name: &str) -> Result<bool, Error> {
    Ok(tool
        .run(&["--print-passes".to_owned()], &[])?
        .output()?
        .lines()
        .any(|line| line.trim() == name))
}

/// Whether the `help` of an `opt` has a pass of this name. Passes are indented more deeply than options.
pub(super) fn lists_pass(help: &str, name: &str) -> bool {
    help.contains(&format!("\n      --{name} "))
}

/// Whether `opt` could not make a pipeline of the text.
fn misspelled(finished: &Finished) -> Result<bool, Error> {
    let complains = |line: &str| {
        let complaint = line.rsplit_once(": unknown ").or(line.rsplit_once(": invalid "));
        complaint
            .is_some_and(|(_, what)| ["pass", "pipeline", "param"].iter().any(|w| what.contains(w)))
            && !line.contains("error:")
    };
    Ok(finished.refused() && finished.message()?.lines().any(complains))
}

fn spellings(name: &str) -> Vec<&str> {
    let synonyms = SYNONYMS.iter().filter(|pair| pair.contains(&name)).flatten().copied();
    std::iter::once(name).chain(synonyms.filter(|&other| other != name)).collect()
}

fn respell(tool: &Tool, names: &[&str]) -> Result<Option<Vec<String>>, Error> {
    let nested = names.iter().map(|name| nested(tool, name));
    match nested.collect::<Result<Option<Vec<_>>, _>>()? {
        Some(elements) => Ok(Some(vec![passes_flag(&elements.join(","))])),
        None => legacy(tool, names),
    }
}

/// `name` inside the pass managers that make it an element of a module pipeline.
fn nested(tool: &Tool, name: &str) -> Result<Option<String>, Error> {
    let known = |text: &str| {
        let args = [passes_flag(text), "-disable-output".to_owned()];
        Ok::<_, Error>(!misspelled(&tool.run(&args, PROBE.as_bytes())?)?)
    };
    for name in spellings(name) {
        if !known(name)? {
            continue;
        }
        // `cgscc` comes last because it also takes function passes, and runs them in another order.
        for text in [
            format!("module({name})"),
            format!("function({name})"),
            format!("function(loop-mssa({name}))"),
            format!("cgscc({name})"),
        ] {
            if known(&text)? {
                return Ok(Some(text));
            }
        }
    }
    Ok(None)
}

/// The list as flags, if `opt` lists each name as a pass and can run them that way.
fn legacy(tool: &Tool, names: &[&str]) -> Result<Option<Vec<String>>, Error> {
    let help = tool.help()?;
    let is_pass = |name: &&str| lists_pass(&help, name);
    let flag =
        |name: &&str| spellings(name).into_iter().find(is_pass).map(|name| format!("-{name}"));
    let Some(mut flags) = names.iter().map(flag).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    if help.contains("--enable-new-pm ") && !tool.sets("-enable-new-pm") {
        flags.push("-enable-new-pm=0".to_owned());
    }
    let probe =
        tool.run(&[&flags[..], &["-disable-output".to_owned()]].concat(), PROBE.as_bytes())?;
    Ok(probe.succeeded().then_some(flags))
}
