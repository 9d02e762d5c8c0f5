//! A progress line on standard error, shown only on a terminal and only once a command is slow.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// How long a command runs before it shows progress.
const PATIENCE: Duration = Duration::from_millis(300);
/// How often the line is drawn.
const FRAME: Duration = Duration::from_millis(100);

/// The line goes away when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    done: Arc<AtomicU64>,
    /// The thread that draws the line, until the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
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
        let bar = bar.with_style(style);
        let done = Arc::<AtomicU64>::default();
        let start = || {
            let (sender, stop) = mpsc::channel();
            let bar = bar.clone();
            let done = done.clone();
            let thread = thread::Builder::new().spawn(move || paint(&bar, &done, &stop));
            Some((sender, thread.ok()?))
        };
        let painter = io::stderr().is_terminal().then(start).flatten();
        Self { bar, done, painter }
    }

    /// Says what is going on.
    pub fn working_on(&self, what: &str) {
        self.bar.set_message(amdsim_campaign::display_name(what).into_owned());
    }

    /// Writes lines to standard error, above the progress line.
    pub fn log(&self, text: &str) {
        self.bar.suspend(|| crate::output::log(text));
    }

    /// Counts things that are done.
    pub fn advance(&self, done: u64) {
        self.done.fetch_add(done, Ordering::Relaxed);
    }

    /// The count of things that are done, for code that knows of no progress line.
    pub fn counter(&self) -> Arc<AtomicU64> {
        self.done.clone()
    }
}

fn paint(bar: &ProgressBar, done: &AtomicU64, stop: &Receiver<()>) {
    let goes_on_after = |wait| stop.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if goes_on_after(PATIENCE) {
        bar.set_draw_target(ProgressDrawTarget::stderr());
        while goes_on_after(FRAME) {
            bar.set_position(done.load(Ordering::Relaxed));
        }
        bar.finish_and_clear();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.painter.take() {
            drop(sender);
            // If the thread panicked, that has been printed, and only the progress line is lost.
            let _ = thread.join();
        }
    }
}
