//! Setting the process up: memory, threads, signals and panics.

#![expect(unsafe_code, reason = "libc has no safe form of these calls")]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod interrupt;
pub mod threads;

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

pub use interrupt::{KilledOnInterrupt, RemovedOnInterrupt, exit};

/// Call it before any thread starts.
pub fn prepare() {
    interrupt::IS_COMMAND.store(true, std::sync::atomic::Ordering::Relaxed);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::tune();
    // A panic is reported by `catch_panic`, with the name of its input.
    if !cfg!(debug_assertions) {
        std::panic::set_hook(Box::new(|_| {}));
    }
}

/// Turns a panic into an error, so that it fails one input and says so.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("an internal error; please report it")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_message() {
        let error = super::catch_panic::<()>(|| panic!()).unwrap_err();
        assert_eq!(error.to_string(), "an internal error; please report it");
    }
}
