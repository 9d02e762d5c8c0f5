//! Text for a terminal or a log.

mod check;
mod diagnostic;
mod findings;
mod fuzz;
mod lines;
mod lists;
mod occupancy;
mod outputs;
mod own_faults;
mod report;
mod run;

use amdsim_campaign::Status;
use anstyle::{AnsiColor, Style};

pub use check::check;
pub use findings::{error, input_error, miscompile};
pub(crate) use fuzz::saved_miscompile;
pub use fuzz::{cause, fuzz, reduce, tally};
pub use lists::{passes, supported};
pub use occupancy::occupancy;
pub use report::report;
pub use run::run;

pub(crate) use findings::{
    failure, of_function as findings_of_function, of_result as findings_of_result,
};

use crate::words::printable;

/// Where text goes. The default is a log: no colour, and 100 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terminal {
    /// Whether to use ANSI colours.
    pub color: bool,
    /// The columns at which prose and tables wrap.
    pub width: usize,
    /// Whether to leave nothing out.
    pub verbose: bool,
}

impl Default for Terminal {
    fn default() -> Self {
        Self { color: false, width: 100, verbose: false }
    }
}

pub(crate) const BOLD: Style = Style::new().bold();

impl Terminal {
    pub(crate) fn paint(self, style: Style, text: &str) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    /// `text` in lines that fit after `indent` columns. Long words stay whole.
    pub(crate) fn wrap(self, text: &str, indent: usize) -> Vec<String> {
        let options = textwrap::Options::new(self.width.saturating_sub(indent).max(30))
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&printable(text), options).into_iter().map(Into::into).collect()
    }

    /// `text`, wrapped and indented.
    pub(crate) fn indented(self, text: &str, indent: usize) -> String {
        self.wrap(text, indent).iter().map(|line| format!("{:indent$}{line}\n", "")).collect()
    }
}

pub(crate) fn status_style(status: Status) -> Style {
    match status {
        Status::Miscompile | Status::CompilerFailed => AnsiColor::Red.on_default().bold(),
        Status::Inconclusive => AnsiColor::Yellow.on_default().bold(),
        Status::Equivalent => AnsiColor::Green.on_default().bold(),
        Status::Unchanged => Style::new(),
    }
}
