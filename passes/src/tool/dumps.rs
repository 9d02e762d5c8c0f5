//! Turning the IR dumps on a tool's standard error into steps, one at a time.

use std::io::{BufRead, BufReader, Read};

use super::llvm::{Tool, warnings};
use super::process::{Finished, MAX_FILE_BYTES, require_within_limit};
use crate::{Error, Step};

/// How much is kept of what the tool said between dumps. The end matters most.
const MESSAGE_BYTES: usize = 32 * 1024;

/// How the lines of a printed module start, outside functions.
const TOP_LEVEL: [&str; 13] = [
    ";",
    "source_filename ",
    "target ",
    "module asm ",
    "%",
    "$",
    "@",
    "define ",
    "declare ",
    "attributes #",
    "uselistorder",
    "!",
    "^",
];

/// Whether a printed module may have `line` outside its functions.
pub(super) fn is_top_level(line: &str) -> bool {
    TOP_LEVEL.iter().any(|start| line.starts_with(start))
}

/// Whether `line` announces a dump, or says why there is none.
pub(super) fn is_banner(line: &str) -> bool {
    line.trim_start_matches(['#', ';', ' ']).starts_with("*** IR ")
}

/// What a `*** IR Dump ... ***` line announces.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Banner {
    /// The module ahead of a pass.
    Start,
    /// This pass has deleted the loop that it ran on, and prints nothing.
    Invalidated(String),
    After {
        pass: String,
        scope: Option<String>,
    },
}

impl Banner {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches("; ").strip_prefix("*** IR ")?;
        if let Some((pass, _)) =
            line.strip_prefix("Pass ").and_then(|rest| rest.split_once(" invalidated ***"))
        {
            // The adaptors around it say the same.
            return (!pass.contains(['<', ' ']) && !pass.contains("Adaptor"))
                .then(|| Self::Invalidated(pass.to_owned()));
        }
        let line = line.strip_prefix("Dump ")?;
        let (title, trailer) = line.rsplit_once(" ***")?;
        if title == "At Start" || title.starts_with("Before ") {
            return Some(Self::Start);
        }
        let title = title.strip_prefix("After ")?;
        // opt writes `Class on scope`, and llc `Description (name) *** (function: scope)`.
        let legacy = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("));
        let (pass, scope) = match (title.split_once(" on "), legacy) {
            (Some((pass, scope)), _) if !pass.contains(' ') || legacy.is_none() => {
                (pass, Some(scope.trim_matches(['(', ')'])).filter(|&scope| scope != "[module]"))
            }
            (_, Some((_, name))) => {
                let scope = trailer.trim().strip_prefix("(function: ");
                (name, scope.and_then(|scope| scope.strip_suffix(')')))
            }
            _ => (title, None),
        };
        Some(Self::After { pass: pass.to_owned(), scope: scope.map(str::to_owned) })
    }
}

/// The dumps of one run that differ from the one before, then the run's error if it has one.
pub(super) struct Dumps<'a> {
    tool: &'a Tool,
    pipeline: &'a str,
    finished: Finished,
    reader: Option<BufReader<std::fs::File>>,
    /// A line that was read and belongs to what comes next.
    pending: Option<String>,
    /// The last module seen.
    previous: Option<String>,
    /// The pass whose change is yet to show, in the next module.
    unprinted: Option<String>,
    /// What was neither banner nor module, since the last step.
    message: String,
}

impl<'a> Dumps<'a> {
    /// `previous` is the module that the run started from, if the run does not print it.
    pub(super) fn new(
        tool: &'a Tool,
        pipeline: &'a str,
        finished: Finished,
        previous: Option<String>,
    ) -> Self {
        let message = String::new();
        Self {
            tool,
            pipeline,
            finished,
            reader: None,
            pending: None,
            previous,
            unprinted: None,
            message,
        }
    }

    /// The last module seen, changed or not.
    pub(super) fn last_module(&self) -> Option<&str> {
        self.previous.as_deref()
    }

    fn line(&mut self) -> Result<Option<String>, Error> {
        if let Some(line) = self.pending.take() {
            return Ok(Some(line));
        }
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(BufReader::new(self.finished.stderr.try_clone()?)),
        };
        let mut bytes = Vec::new();
        reader.take(MAX_FILE_BYTES + 1).read_until(b'\n', &mut bytes)?;
        require_within_limit(bytes.len() as u64)?;
        Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// The whole module that follows a banner. Region, loop and machine passes print none.
    fn module(&mut self) -> Result<Option<String>, Error> {
        let mut text = String::new();
        let mut in_function = false;
        while let Some(line) = self.line()? {
            let belongs = if text.is_empty() {
                line.starts_with("; ModuleID")
            } else {
                in_function
                    || line.trim().is_empty()
                    || is_top_level(&line) && !line.starts_with("; *** IR ")
            };
            if !belongs {
                self.pending = Some(line);
                break;
            }
            in_function = line.starts_with("define ") || in_function && !line.starts_with('}');
            require_within_limit((text.len() + line.len()) as u64)?;
            text.push_str(&line);
        }
        // A tool that is stopped may leave half a dump.
        let cut_short = self.pending.is_none() && !self.finished.succeeded();
        Ok((!text.is_empty() && !cut_short).then_some(text))
    }

    fn advance(&mut self) -> Result<Option<Step>, Error> {
        while let Some(line) = self.line()? {
            if line.starts_with("# Machine code for function ") {
                while self.line()?.is_some_and(|line| !line.starts_with("# End machine code")) {}
                continue;
            }
            let Some(banner) = Banner::parse(&line) else {
                self.note(&line);
                continue;
            };
            if let Banner::Invalidated(pass) = banner {
                self.unprinted = Some(pass);
                continue;
            }
            let Some(text) = self.module()? else { continue };
            let banner = match (banner, self.unprinted.take()) {
                (Banner::Start, Some(pass)) => Banner::After { pass, scope: None },
                (banner, _) => banner,
            };
            let changed = self.previous.as_deref().is_none_or(|old| differ(old, &text));
            self.previous = Some(text.clone());
            if changed && let Banner::After { pass, scope } = banner {
                let step = Step::read(&pass, text)?;
                let said = self.finished.succeeded().then(|| std::mem::take(&mut self.message));
                return Ok(Some(Step {
                    scope,
                    remarks: warnings(&said.unwrap_or_default()),
                    ..step
                }));
            }
        }
        if self.finished.succeeded() {
            return self
                .unprinted
                .take()
                .map(|pass| Step::read(&pass, self.finished.output()?))
                .transpose();
        }
        Err(self.tool.error(self.pipeline, &self.finished, self.message.trim()).in_running_pass())
    }

    fn note(&mut self, line: &str) {
        if is_banner(line) {
            return;
        }
        self.message.push_str(line);
        if self.message.len() > 2 * MESSAGE_BYTES {
            let start = self.message.ceil_char_boundary(self.message.len() - MESSAGE_BYTES);
            self.message.drain(..start);
        }
    }
}

impl Iterator for Dumps<'_> {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}

/// The lines that mean something. Comments list predecessors in an order that reading changes.
fn meaningful(module: &str) -> impl Iterator<Item = &str> {
    let lines = module.lines().filter(|line| !line.starts_with(';') && !line.trim().is_empty());
    lines.map(|line| line.split_once("; preds = ").map_or(line, |(label, _)| label))
}

/// Whether two printed modules differ in more than comments.
pub(super) fn differ(old: &str, new: &str) -> bool {
    old != new && !meaningful(old).eq(meaningful(new))
}

#[cfg(test)]
mod tests {
    use super::Banner;

    #[test]
    fn banners_give_the_pass_and_its_scope() {
        for (line, pass, scope) in [
            ("*** IR Dump After InstCombinePass on k ***", "InstCombinePass", Some("k")),
            ("; *** IR Dump After GlobalOptPass on [module] ***", "GlobalOptPass", None),
            ("*** IR Dump After InlinerPass on (f, g) ***", "InlinerPass", Some("f, g")),
            ("*** IR Dump After Code sinking (sink) *** (function: k)", "sink", Some("k")),
            ("*** IR Dump After Lower it on demand (late) ***", "late", None),
        ] {
            let expected = Banner::After { pass: pass.into(), scope: scope.map(Into::into) };
            assert_eq!(Banner::parse(line), Some(expected), "{line}");
        }
    }
}
