//! A progress line on standard error, shown only on a terminal and only once a command is slow.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// How long a command runs before it shows progress.
const PATIENCE: Duration = Duration::from_millis(300);

/// The line goes away when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    /// Progress through `total` of `things`, such as `files`.
    pub fn new(total: u64, things: &str) -> Self {
        let template = match total {
            0 | 1 => "{spinner} {elapsed} {wide_msg}".to_owned(),
            _ => format!("{{bar:30}} {{pos}}/{{len}} {things}, {{elapsed}} {{wide_msg}}"),
        };
        let style = ProgressStyle::with_template(&template).expect("a valid template");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style), start: Instant::now() }
    }

    /// Says what is going on.
    pub fn working_on(&self, what: &str) {
        self.reveal();
        self.bar.set_message(amdsim_campaign::display_name(what).into_owned());
    }

    /// Counts things that are done.
    pub fn advance(&self, done: u64) {
        self.reveal();
        self.bar.inc(done);
    }

    /// Writes lines to standard error, above the progress line.
    pub fn log(&self, text: &str) {
        self.bar.suspend(|| crate::output::log(text));
    }

    fn reveal(&self) {
        use std::io::IsTerminal;
        if self.bar.is_hidden()
            && self.start.elapsed() > PATIENCE
            && std::io::stderr().is_terminal()
        {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
