//! Messages in the style of rustc: a title, marked lines of IR, and notes.

use std::ops::Range;

use amdsim_campaign::{Source, demangled_in, display_name};
use amdsim_check::{Location, SourceLine};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Terminal;
use crate::source_text::SourceText;
use crate::words::{printable, source_line};

/// Lines of IR are cut at this many columns, not at the terminal's: their claims stand last.
const LONGEST_LINE: usize = 240;
/// The columns of the line numbers and the `=` before a note.
const MARGIN: usize = 10;

pub(super) struct Diagnostic {
    terminal: Terminal,
    group: Group<'static>,
    has_mark: bool,
    /// The calls that lead to the main mark. They are shown below the last mark.
    stack: Vec<SourceLine>,
    /// The source line that was last shown below a line of IR.
    shown_source: Option<String>,
}

impl Diagnostic {
    pub fn new(terminal: Terminal, level: Level<'static>, kind: Option<&str>, title: &str) -> Self {
        let mut title = level.primary_title(display_name(&demangled_in(title)).into_owned());
        if let Some(kind) = kind {
            title = title.id(kind.to_owned());
        }
        Self {
            terminal,
            group: Group::with_title(title),
            has_mark: false,
            stack: Vec::new(),
            shown_source: None,
        }
    }

    /// Marks `location`: in its source file if that can be read, and in `source` unless the user has
    /// never seen that text. The first mark is the main one.
    pub fn mark(mut self, source: &Source, location: Option<&Location>, label: &str) -> Self {
        let Some(location) = location else { return self };
        if !self.has_mark {
            self.stack = location.source.iter().flat_map(|at| at.stack.clone()).collect();
        }
        let written = location
            .source
            .as_ref()
            .and_then(|at| Some((at, SourceText::of(at)?.line(at.line)?.to_owned())));
        let Some((at, line)) = written else {
            return self.mark_instruction(source, location, label);
        };
        let in_source = |message: Self, label| {
            // Debug info counts columns in bytes.
            let start = line.floor_char_boundary(at.column.saturating_sub(1) as usize);
            let column = line[..start].chars().count() as u32 + 1;
            message.mark_line(&at.file, Some(at.line), &line, column, token, label)
        };
        if source.is_compiled() {
            in_source(self, label)
        } else if self.shown_source.replace(source_line(at)) == Some(source_line(at)) {
            self.mark_instruction(source, location, label)
        } else {
            in_source(self.mark_instruction(source, location, label), "")
        }
    }

    fn mark_instruction(self, source: &Source, location: &Location, label: &str) -> Self {
        let number = location.position.map(|position| position.line);
        let line = number.and_then(|number| source.line(number)).unwrap_or(&location.text);
        let label = match &location.source {
            Some(at) => format!("{label} ({})", source_line(at)),
            None => label.to_owned(),
        };
        let column = location.position.map_or(1, |position| position.column);
        self.mark_line(&source.text_name(), number, line, column, head, label.trim_start())
    }

    /// Marks the word at `column` of `line`, or just names the place if the line is empty.
    pub fn mark_word(mut self, file: &str, number: u32, line: &str, column: u32) -> Self {
        if line.is_empty() {
            let origin = Origin::path(display_name(file).into_owned());
            self.group =
                self.group.element(origin.line(number as usize).char_column(column as usize));
            return self;
        }
        self.mark_line(file, Some(number), line, column, word, "")
    }

    fn mark_line(
        mut self,
        file: &str,
        number: Option<u32>,
        line: &str,
        column: u32,
        extent: fn(&str) -> usize,
        label: &str,
    ) -> Self {
        let kind = if self.has_mark { AnnotationKind::Context } else { AnnotationKind::Primary };
        // The renderer makes control characters visible.
        let snippet = Snippet::source(line.to_owned())
            .path(display_name(file).into_owned())
            .line_numbering(number.is_some())
            .line_start(number.unwrap_or(1) as usize)
            .annotation(kind.span(span(line, column, extent)).label(printable(label)));
        self.group = self.group.element(snippet);
        self.has_mark = true;
        self
    }

    /// Adds `= name: text`, wrapped.
    pub fn note(self, name: &'static str, text: &str) -> Self {
        let lines = self.terminal.wrap(text, MARGIN + name.len());
        self.verbatim(name, &lines.join("\n"))
    }

    /// The same for text that must stay as it is, such as a command.
    pub fn verbatim(mut self, name: &'static str, text: &str) -> Self {
        self = self.with_stack();
        self.group = self.group.element(Level::NOTE.with_name(name).message(printable(text)));
        self
    }

    fn with_stack(mut self) -> Self {
        if self.stack.is_empty() {
            return self;
        }
        let frame = |at: SourceLine| format!("{} at {}", at.function, source_line(&at));
        let frames: Vec<_> = std::mem::take(&mut self.stack).into_iter().map(frame).collect();
        self.verbatim("stack", &frames.join("\n"))
    }

    pub fn render(mut self) -> String {
        self = self.with_stack();
        let renderer = if self.terminal.color { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(LONGEST_LINE).render(&[self.group]) + "\n"
    }
}

/// The bytes of `line` that `extent` picks from the first character at or after `column`.
fn span(line: &str, column: u32, extent: fn(&str) -> usize) -> Range<usize> {
    let mut from = line.char_indices().skip(column.saturating_sub(1) as usize);
    let start = from.find(|(_, character)| !character.is_whitespace());
    let start = start.map_or(line.len(), |(at, _)| at);
    start..start + extent(&line[start..])
}

fn word(text: &str) -> usize {
    let mut rest = text.char_indices().skip(1);
    let end = rest.find(|&(_, character)| character.is_whitespace() || ",()".contains(character));
    end.map_or(text.len(), |(at, _)| at)
}

/// A name or a number of the source, or else one character.
fn token(text: &str) -> usize {
    let end = text.find(|character: char| !character.is_alphanumeric() && character != '_');
    text.ceil_char_boundary(end.unwrap_or(text.len()).max(1))
}

/// `%sum = add`, `store`.
fn head(text: &str) -> usize {
    let name = word(text);
    match text[name..].strip_prefix(" = ") {
        Some(rest) => text.len() - rest.len() + word(rest),
        None => name,
    }
}
