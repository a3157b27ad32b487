//! What reading one PDF may cost. A small file can refer to its parts over and over, so each step
//! is charged to an allowance that grows with the size of the file as it arrived.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::support::error::{Error, Result};

/// What any file may spend of each kind, in bytes.
const BASE_BYTES: u64 = 256 << 20;
const WORK_PER_FILE_BYTE: u64 = 128;
const MEMORY_PER_FILE_BYTE: u64 = 32;
const MOST_MEMORY_BYTES: u64 = 4 << 30;
/// The most that one stream may unpack to, and that one page may run, with its forms.
pub(super) const MAX_STREAM_BYTES: usize = 32 << 20;

pub(super) struct Budget {
    /// Bytes unpacked or parsed. Any other step counts as the bytes that would take as long.
    pub work: Allowance,
    /// Bytes kept until the end.
    pub memory: Allowance,
}

pub(super) struct Allowance {
    what: &'static str,
    limit: u64,
    spent: AtomicU64,
}

impl Budget {
    pub fn for_file(bytes: usize) -> Self {
        let allowance = |what, limit| Allowance { what, limit, spent: AtomicU64::new(0) };
        let scaled = |factor| BASE_BYTES + factor * bytes as u64;
        Self {
            work: allowance("the unpacked PDF", scaled(WORK_PER_FILE_BYTE)),
            memory: allowance(
                "the memory for the PDF",
                scaled(MEMORY_PER_FILE_BYTE).min(MOST_MEMORY_BYTES),
            ),
        }
    }

    /// Fails once either allowance is overdrawn. Which page overdraws it depends on the threads,
    /// so the whole file is then refused.
    pub fn check(&self) -> Result<()> {
        self.work.spend(0).and(self.memory.spend(0))
    }
}

impl Allowance {
    pub fn spend(&self, bytes: usize) -> Result<()> {
        let bytes = (bytes as u64).min(self.limit + 1);
        if self.spent.fetch_add(bytes, Relaxed) + bytes > self.limit {
            return Err(over_limit(self.what, self.limit));
        }
        Ok(())
    }
}

pub(super) fn over_limit(what: &'static str, bytes: u64) -> Error {
    Error::OverLimit { what, limit: format!("{} MiB", bytes >> 20) }
}
