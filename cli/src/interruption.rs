//! Lets a command save its work before Ctrl-C ends it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The signal that has come, or 0. A second one ends the process at once.
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    /// Holds `SIGINT` and `SIGTERM` back from now on.
    pub fn catch() -> Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        let is_second = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, is_second.clone())?;
            flag::register(signal, is_second.clone())?;
            flag::register_usize(signal, caught.clone(), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the process by the signal, if one has come, so that a script around it stops too.
    pub fn deliver(self) -> Result<()> {
        if self.has_come() {
            signal_hook::low_level::emulate_default_handler(self.0.load(Ordering::Relaxed) as i32)?;
        }
        Ok(())
    }
}
