//! Removing the file that is being written when the process is told to stop.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

/// Only the command may catch signals. In Python, the handlers would pass to forked children, but
/// not the thread that acts on them.
pub(super) static IS_COMMAND: AtomicBool = AtomicBool::new(false);
/// Output is written one file at a time.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Until this is dropped, an interrupt removes its file.
pub struct RemovedOnInterrupt(());

impl RemovedOnInterrupt {
    pub fn create(
        create: impl FnOnce() -> io::Result<NamedTempFile>,
    ) -> io::Result<(NamedTempFile, Self)> {
        static WATCHING: Once = Once::new();
        // If signals cannot be watched, a hidden file may be left, and nothing worse.
        if IS_COMMAND.load(Ordering::Relaxed) {
            WATCHING.call_once(|| drop(watch()));
        }
        // Under the lock, no file exists that the watcher does not know of.
        let mut unfinished = lock();
        let file = create()?;
        *unfinished = Some(file.path().into());
        Ok((file, Self(())))
    }
}

impl Drop for RemovedOnInterrupt {
    fn drop(&mut self) {
        *lock() = None;
    }
}

fn lock() -> MutexGuard<'static, Option<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup`, a hang-up must stay ignored.
    let is_fatal = |&signal: &i32| {
        // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_DFL
        }
    };
    let fatal = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_fatal);
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let unfinished = lock();
            // Nothing is left to do about a failure of either.
            let _ = unfinished.as_ref().map(std::fs::remove_file);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn watch() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
