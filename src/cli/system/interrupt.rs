//! Leaving no unfinished file and no running command behind when the process stops early.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

/// Only the command may catch signals. In Python, the handlers would pass to forked children, but
/// not the thread that acts on them.
pub(super) static IS_COMMAND: AtomicBool = AtomicBool::new(false);
static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { file: None, commands: Vec::new() });

struct Unfinished {
    /// Output is written one file at a time.
    file: Option<PathBuf>,
    /// The process group of each.
    commands: Vec<u32>,
}

impl Unfinished {
    fn clean_up(&self) {
        // Nothing is left to do about a failure.
        let _ = self.file.as_ref().map(std::fs::remove_file);
        self.commands.iter().copied().for_each(kill_group);
    }
}

/// Ends the process from any thread.
pub fn exit(status: i32) -> ! {
    let unfinished = lock();
    unfinished.clean_up();
    std::process::exit(status)
}

/// Until this is dropped, an interrupt removes its file.
pub struct RemovedOnInterrupt(());

impl RemovedOnInterrupt {
    pub fn create(
        create: impl FnOnce() -> io::Result<NamedTempFile>,
    ) -> io::Result<(NamedTempFile, Self)> {
        // Under the lock, no file exists that the watcher does not know of.
        let mut unfinished = watched();
        let file = create()?;
        unfinished.file = Some(file.path().into());
        Ok((file, Self(())))
    }
}

impl Drop for RemovedOnInterrupt {
    fn drop(&mut self) {
        lock().file = None;
    }
}

/// Until this is dropped, an interrupt kills its command and all that the command started.
pub struct KilledOnInterrupt(u32);

impl KilledOnInterrupt {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut unfinished = watched();
        let child = command.spawn()?;
        unfinished.commands.push(child.id());
        let group = Self(child.id());
        Ok((child, group))
    }

    pub fn kill(&self) {
        kill_group(self.0);
    }
}

impl Drop for KilledOnInterrupt {
    fn drop(&mut self) {
        lock().commands.retain(|&group| group != self.0);
    }
}

fn kill_group(group: u32) {
    cfg_select! {
        // SAFETY: the call takes only numbers.
        unix => unsafe { libc::killpg(group as libc::pid_t, libc::SIGKILL); },
        _ => drop(Command::new("taskkill").args(["/T", "/F", "/PID", &group.to_string()]).output()),
    }
}

fn watched() -> MutexGuard<'static, Unfinished> {
    static WATCHING: Once = Once::new();
    // If signals cannot be watched, a hidden file may be left, and nothing worse.
    if IS_COMMAND.load(Ordering::Relaxed) {
        WATCHING.call_once(|| drop(watch()));
    }
    lock()
}

fn lock() -> MutexGuard<'static, Unfinished> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Under `nohup`, a hang-up must stay ignored.
    let is_fatal = |&signal: &i32| {
        // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_DFL
        }
    };
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_fatal);
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    std::thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let unfinished = lock();
            unfinished.clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn watch() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
