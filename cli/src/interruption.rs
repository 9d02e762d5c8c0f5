//! What a signal does: it ends the compilers, lets the file that is being written appear, and then ends
//! amdsim. A command can hold the first signal back to save its work.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use anyhow::Result;
use signal_hook::low_level::emulate_default_handler;

use crate::files;

/// Whether the next signal is only noted.
static IS_HELD: AtomicBool = AtomicBool::new(false);
/// The signal that was held back, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// Starts the thread that answers signals. If that fails, they end amdsim alone.
pub fn watch() {
    #[cfg(unix)]
    let _ = unix::watch();
}

/// Ends the process by `signal`, so that a script around it stops too.
fn end_by(signal: i32) -> std::io::Result<()> {
    amdsim_passes::stop_compilers();
    files::stop_writing();
    emulate_default_handler(signal)
}

/// While this exists, the first signal is held back. A second one ends the process at once.
pub struct Interruption(());

impl Interruption {
    pub fn catch() -> Self {
        IS_HELD.store(true, Ordering::SeqCst);
        #[cfg(unix)]
        unix::catch_even_if_ignored();
        Self(())
    }

    pub fn has_come(&self) -> bool {
        CAUGHT.load(Ordering::SeqCst) != 0
    }

    /// Ends the process by the signal, if one has come.
    pub fn deliver(self) -> Result<()> {
        if self.has_come() {
            end_by(CAUGHT.load(Ordering::SeqCst))?;
        }
        Ok(())
    }
}

impl Drop for Interruption {
    fn drop(&mut self) {
        IS_HELD.store(false, Ordering::SeqCst);
    }
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::OnceLock;
    use std::sync::atomic::Ordering;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::{Handle, Signals};

    use super::{CAUGHT, IS_HELD, end_by};

    /// Adds signals to those that the thread answers.
    static WATCHED: OnceLock<Handle> = OnceLock::new();

    pub fn watch() -> io::Result<()> {
        // No signal is caught until there is a thread to answer it.
        let mut signals = Signals::new::<_, i32>([])?;
        let handle = signals.handle();
        std::thread::Builder::new().spawn(move || signals.forever().for_each(answer))?;
        let handle = WATCHED.get_or_init(|| handle);
        handle.add_signal(SIGXFSZ)?;
        let ignored = ignored_signals().unwrap_or(bit(SIGHUP));
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            if ignored & bit(signal) == 0 {
                handle.add_signal(signal)?;
            }
        }
        Ok(())
    }

    /// A script's background job starts with `SIGINT` ignored, and must still be able to save and stop.
    pub fn catch_even_if_ignored() {
        if let Some(handle) = WATCHED.get() {
            let _ = handle.add_signal(SIGINT).and_then(|()| handle.add_signal(SIGTERM));
        }
    }

    fn answer(signal: i32) {
        if signal == SIGXFSZ {
            // The write that passed `ulimit -f` fails, and is reported like any other.
        } else if IS_HELD.swap(false, Ordering::SeqCst) {
            CAUGHT.store(signal, Ordering::SeqCst);
        } else {
            let _ = end_by(signal);
        }
    }

    fn bit(signal: i32) -> u128 {
        1 << (signal - 1)
    }

    /// The signals that the parent wants ignored, as `nohup` does `SIGHUP`. Only Linux tells.
    fn ignored_signals() -> Option<u128> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    }
}
