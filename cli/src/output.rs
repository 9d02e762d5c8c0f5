//! Standard output and standard error.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use amdsim_campaign::InputError;
use amdsim_reports::text::{self, Terminal};
use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};

use crate::files;

/// The formats of a command that prints no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    #[value(alias = "terminal")]
    Text,
    Json,
}

/// What standard output can show. `NO_COLOR` and `COLUMNS` are honoured.
pub fn terminal(verbose: bool) -> Terminal {
    let mut terminal = terminal_of(&io::stdout());
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse::<u16>().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    terminal.width = stated.or_else(measured).map_or(terminal.width, |width| width.max(40).into());
    terminal.verbose = verbose;
    terminal
}

fn terminal_of(stream: &impl RawStream) -> Terminal {
    let mut terminal = Terminal::default();
    terminal.color = AutoStream::choice(stream) != ColorChoice::Never;
    terminal
}

/// Writes to standard output. A reader that has left is no error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Where `-o` sends the text of a command.
pub enum Sink {
    Stdout,
    File(PathBuf),
}

impl Sink {
    /// `file`, or standard output if that is `-` or there is none. A bad path is refused here.
    pub fn reserve(file: Option<&Path>) -> Result<Self> {
        match file.filter(|path| path.as_os_str() != "-") {
            Some(path) => files::reserve(path).map(|()| Self::File(path.to_owned())),
            None => Ok(Self::Stdout),
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        match self {
            Self::Stdout => print(text),
            Self::File(path) => files::write(path, text),
        }
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn log(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Shows a mistake in a file.
pub fn input_error(mistake: &InputError) {
    log(&text::input_error(mistake, terminal_of(&io::stderr())));
}

/// Shows the error that ends a command.
pub fn error(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(amdsim_campaign::Error::Input(mistake)) => input_error(mistake),
        _ => log(&text::error(&message(error), terminal_of(&io::stderr()))),
    }
}

/// `error` with those of its causes that it does not state itself.
pub fn message(error: &anyhow::Error) -> String {
    error.chain().skip(1).map(ToString::to_string).fold(error.to_string(), |text, cause| {
        if text.ends_with(&cause) { text } else { format!("{text}: {cause}") }
    })
}
