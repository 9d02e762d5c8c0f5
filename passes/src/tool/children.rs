//! The compilers that are running, so that a signal can end them all.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

/// Is read to start a child and to take its result. [`stop_compilers`] locks it for good.
static GATE: RwLock<()> = RwLock::new(());
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lists a child as running until it is dropped.
pub(super) struct Listed(u32);

pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Listed)> {
    let _open = GATE.read();
    let child = command.spawn()?;
    running().push(child.id());
    let listed = Listed(child.id());
    Ok((child, listed))
}

impl Drop for Listed {
    fn drop(&mut self) {
        let _open = GATE.read();
        running().retain(|&id| id != self.0);
    }
}

/// Kills every compiler that is running, with its descendants, on Linux. Each thread that waits for a
/// compiler or starts one then blocks for ever, so that none reports a crash. The process must end next.
pub fn stop_compilers() {
    std::mem::forget(GATE.write());
    #[cfg(target_os = "linux")]
    super::process::linux::kill_children(&running());
}
