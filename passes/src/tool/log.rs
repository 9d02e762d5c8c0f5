//! A saved log of IR dumps, as `-print-after-all`, `-print-before-all` and `-print-changed` write it.
//!
//! Only a dump of the whole module is a step. A function that is printed alone lacks its attributes,
//! metadata and globals, and their numbers differ from dump to dump, so it cannot be put back.

use std::ops::Range;

use super::dumps::{Banner, differ, is_banner, is_top_level};
use crate::{Error, FailureKind, Step};

/// A log with at least one dump of IR or of machine code.
#[derive(Debug)]
pub struct Log<'a> {
    text: &'a str,
    dumps: Vec<Dump<'a>>,
}

/// A banner and what follows it.
#[derive(Debug)]
struct Dump<'a> {
    title: &'a str,
    banner: Option<Banner>,
    content: Content,
    /// The bytes of the log that hold its IR.
    body: Range<usize>,
    /// The line of the log, from 1, on which `body` starts.
    line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Nothing,
    Module,
    /// A function, a loop or a region.
    Fragment,
    MachineCode,
}

/// The modules of a [`Log`], from the first through each change.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The bytes of the log that hold the first module.
    pub start: Range<usize>,
    /// What the log leaves out.
    pub notes: Vec<String>,
    changes: Vec<Change>,
}

#[derive(Clone, Debug)]
struct Change {
    pass: String,
    text: String,
    line: usize,
}

impl<'a> Log<'a> {
    /// The dumps in `text`, if it has any.
    pub fn find(text: &'a str) -> Option<Self> {
        if !text.contains("*** IR ") {
            return None;
        }
        let banners: Vec<_> =
            (1..).zip(lines_at(text)).filter(|(_, (_, line))| is_banner(line)).collect();
        let ends = banners.iter().skip(1).map(|&(_, (at, _))| at).chain([text.len()]);
        let dump = |(&(number, (at, line)), end): (&(usize, (usize, &'a str)), usize)| {
            // Old releases start the module on the banner's line.
            let title = line.find("; ModuleID").map_or(line, |length| &line[..length]);
            let start = at + title.len();
            let rest = &text[start..end];
            let content = Content::of(rest);
            let length = if content == Content::Module { module_length(rest) } else { rest.len() };
            Dump {
                title,
                banner: Banner::parse(title),
                content,
                body: start..start + length,
                line: number + usize::from(title.ends_with('\n')),
            }
        };
        let dumps: Vec<_> = banners.iter().zip(ends).map(dump).collect();
        dumps.iter().any(|dump| dump.content != Content::Nothing).then_some(Self { text, dumps })
    }

    /// How many of its dumps hold a whole module.
    pub fn modules(&self) -> usize {
        self.dumps.iter().filter(|dump| dump.content == Content::Module).count()
    }

    /// The bytes of its IR, if only one dump has any.
    pub fn only_dump(&self) -> Option<Range<usize>> {
        let mut with_ir = self.dumps.iter().filter(|dump| dump.has_ir());
        let first = with_ir.next()?;
        with_ir.next().is_none().then(|| first.body.clone())
    }

    /// Its steps.
    pub fn replay(&self) -> Result<Replay, Error> {
        let dumps = self.of_device();
        let Some(first) = dumps.iter().position(|dump| dump.content == Content::Module) else {
            return Err(match dumps.iter().find(|dump| dump.has_ir()) {
                Some(fragment) => fragment.needs_module_scope(),
                None => Error::BadLog {
                    line: self.dumps[0].line,
                    message:
                        "this log has only machine IR, which is not read; pipeline=llc checks \
                              llc's machine code"
                            .to_owned(),
                },
            });
        };
        let start = dumps[first];
        let mut replay =
            Replay { start: start.body.clone(), notes: Vec::new(), changes: Vec::new() };
        if let Some(Banner::After { pass, .. }) = &start.banner {
            replay.notes.push(format!(
                "the log starts after {pass}, so that pass is not checked; -print-changed and \
                 -print-before-all show the input too"
            ));
        }

        let mut previous = start;
        // The dumps since `previous` that show no module.
        let mut between: Vec<&Dump<'_>> = Vec::new();
        let mut is_blame_shared = false;
        for &dump in &dumps[first + 1..] {
            if dump.content != Content::Module {
                between.push(dump);
                continue;
            }
            if differ(self.body(previous), self.body(dump)) {
                self.require_same_run(start, dump)?;
                let passes = suspects(previous, &between, dump);
                is_blame_shared |= passes.len() > 1 && between.iter().any(|dump| dump.has_ir());
                let text = self.body(dump).to_owned();
                replay.changes.push(Change { pass: name_of(&passes), text, line: dump.line });
            }
            previous = dump;
            between.clear();
        }
        if let Some(fragment) = between.iter().find(|dump| dump.has_ir()) {
            return Err(fragment.needs_module_scope());
        }
        if lacks_attributes(self.body(previous)) {
            let message = "the log is cut off inside this dump".to_owned();
            return Err(Error::BadLog { line: previous.line, message });
        }
        if is_blame_shared {
            replay.notes.push(
                "passes that printed only a part of the module are checked together with the next; \
                 -print-module-scope makes nearly all print the whole"
                    .to_owned(),
            );
        }
        if dumps.iter().any(|dump| dump.content == Content::MachineCode) {
            let note = "the log's machine IR is not read; pipeline=llc checks the machine code";
            replay.notes.push(note.to_owned());
        }
        Ok(replay)
    }

    fn body(&self, dump: &Dump<'_>) -> &'a str {
        &self.text[dump.body.clone()]
    }

    /// Its dumps without those of the host, which clang compiles in the same run.
    fn of_device(&self) -> Vec<&Dump<'a>> {
        let mut is_device = true;
        let mut dumps = Vec::new();
        for dump in &self.dumps {
            if dump.content == Content::Module {
                let triple = quoted_after(self.body(dump), "\ntarget triple = \"");
                is_device = triple.is_none_or(|triple| triple.starts_with("amd"));
            }
            if is_device {
                dumps.push(dump);
            }
        }
        // With no module for the GPU, the target is refused by its name.
        let has_module = dumps.iter().any(|dump| dump.content == Content::Module);
        if has_module { dumps } else { self.dumps.iter().collect() }
    }

    /// The input of a second run is no step from the output of the first.
    fn require_same_run(&self, start: &Dump<'_>, dump: &Dump<'_>) -> Result<(), Error> {
        let [old, new] = [start, dump].map(|dump| self.body(dump));
        let differs = |key| {
            quoted_after(old, key).zip(quoted_after(new, key)).is_some_and(|(old, new)| old != new)
        };
        let starts_again =
            dump.title.contains("Dump At Start") || dump.title == start.title && old == new;
        if starts_again || differs("source_filename = \"") || differs("\"target-cpu\"=\"") {
            let message = "another module or another run starts here; save each in a log of its own, \
                           and give clang one --offload-arch";
            return Err(Error::BadLog { line: dump.line, message: message.to_owned() });
        }
        Ok(())
    }
}

impl Dump<'_> {
    fn has_ir(&self) -> bool {
        matches!(self.content, Content::Module | Content::Fragment)
    }

    fn needs_module_scope(&self) -> Error {
        let message = "this dump has only a part of the module, which cannot be run; add \
                       -print-module-scope to the command that wrote the log";
        Error::BadLog { line: self.line, message: message.to_owned() }
    }
}

impl Content {
    /// What a banner is followed by, if the text up to the next is `rest`.
    fn of(rest: &str) -> Self {
        let starts =
            |prefixes: &[&str]| prefixes.iter().any(|it| rest.trim_start().starts_with(it));
        let is_code = |line: &str| {
            line.starts_with("define ") || line.starts_with("  %") || line.starts_with("  br ")
        };
        if starts(&["; ModuleID", "source_filename ", "target "]) {
            Self::Module
        } else if starts(&["# Machine code"]) {
            Self::MachineCode
        } else if rest.lines().take_while(|line| !line.starts_with("; ModuleID")).any(is_code) {
            Self::Fragment
        } else {
            Self::Nothing
        }
    }
}

impl Replay {
    /// The module after each change. Invalid IR is the pass's failure, but text that is no IR is the log's.
    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = Result<Step, Error>> {
        self.changes.iter().map(|change| match Step::read(&change.pass, change.text.clone()) {
            Err(Error::Failed(failure)) if failure.kind == FailureKind::Unreadable => {
                let Err(error) = amdsim_ir::parse(&change.text) else { return Err(failure.into()) };
                let message = format!("the dump after {}: {}", change.pass, error.message);
                Err(Error::BadLog { line: change.line + error.line as usize - 1, message })
            }
            other => other,
        })
    }
}

/// Each line with its end, and the offset at which it starts.
fn lines_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let at = *next;
        *next += line.len();
        Some((at, line))
    })
}

/// How much of `rest` is the module at its start. The tool's messages and its output may follow. A
/// message amid the module is kept, so that the parser refuses it and no function is lost.
fn module_length(rest: &str) -> usize {
    let mut length = 0;
    let mut in_function = false;
    let mut has_ended = false;
    let leading = rest.len() - rest.trim_start().len();
    for (at, line) in lines_at(rest) {
        let code = line.trim_start();
        if at > leading && code.starts_with("; ModuleID") {
            break;
        }
        if ["define ", "declare ", "attributes #"].iter().any(|start| code.starts_with(start)) {
            has_ended = false;
        } else if !in_function && !code.is_empty() && !is_top_level(code) {
            has_ended = true;
        }
        in_function = code.starts_with("define ") || in_function && !code.starts_with('}');
        if !has_ended {
            length = at + line.len();
        }
    }
    length
}

/// Whether a function of `module` names a group of attributes that is missing, which no parser minds.
fn lacks_attributes(module: &str) -> bool {
    let headers = module.lines().filter(|line| line.starts_with("define "));
    let groups =
        headers.filter_map(|line| line.rsplit_once(" #")?.1.split(' ').next()?.parse().ok());
    groups.max().is_some_and(|last: u32| !module.contains(&format!("attributes #{last} =")))
}

/// What stands between the first `key` in `text` and the next quote.
fn quoted_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(key)?.1.split('"').next()
}

/// The passes that may have made the module of `dump` from that of `previous`, in order.
fn suspects(previous: &Dump<'_>, between: &[&Dump<'_>], dump: &Dump<'_>) -> Vec<String> {
    let announced = |dump: &Dump<'_>| {
        let is_before = dump.banner == Some(Banner::Start);
        let after = dump.title.replacen("Dump Before ", "Dump After ", 1);
        match Banner::parse(&after).filter(|_| is_before) {
            Some(Banner::After { pass, .. }) => Some(pass),
            _ => None,
        }
    };
    let ended = |dump: &Dump<'_>| match &dump.banner {
        Some(Banner::After { pass, .. }) if dump.has_ir() => Some(pass.clone()),
        Some(Banner::Invalidated(pass)) => Some(pass.clone()),
        _ => None,
    };
    let mut passes: Vec<_> = announced(previous).into_iter().collect();
    passes.extend(between.iter().filter_map(|dump| ended(dump).or_else(|| announced(dump))));
    passes.extend(ended(dump));
    passes.dedup();
    if passes.is_empty() {
        let next = announced(dump).unwrap_or_else(|| format!("line {}", dump.line));
        passes.push(format!("a pass ahead of {next}"));
    }
    passes
}

fn name_of(passes: &[String]) -> String {
    match passes {
        [first, _, .., last] => format!("one of {} passes from {first} to {last}", passes.len()),
        _ => passes.join(" or "),
    }
}
