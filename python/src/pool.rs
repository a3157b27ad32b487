//! The threads. A forked child has none of its parent's, so rayon's global pool would wait there
//! for ever. All work runs in pools that each process starts for itself.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use summarize::cli::{STACK_BYTES, thread_count};

use crate::forks::outside_forks;

/// How long Ctrl-C may go unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The result of work that another thread does.
pub struct Awaited<T>(Receiver<T>);

impl<T: Send> Awaited<T> {
    /// Waits without the GIL. If a signal's handler raises, the work is left to end by itself.
    pub fn wait(mut self, py: Python<'_>) -> PyResult<T> {
        loop {
            let receiver = &mut self.0;
            match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("an internal error; please report it"));
                }
            }
        }
    }
}

/// Starts `work` in the pool of `jobs` threads.
pub fn spawn<T: Send + 'static>(
    py: Python<'_>,
    jobs: Option<usize>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<Awaited<T>> {
    let (sender, receiver) = mpsc::channel();
    let work = outside_forks(py, work);
    pool(py, jobs)?.spawn_fifo(move || drop(sender.send(work())));
    Ok(Awaited(receiver))
}

/// Starts `work`, which may wait long for the network, where it holds up no other.
pub fn spawn_alone<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<Awaited<T>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    Ok(Awaited(receiver))
}

/// Whether this thread is a pool by itself, so that work on it saves waking another and never
/// reaches the global pool. Only the first to ask becomes one, since rayon never frees that.
pub fn can_work_here() -> bool {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if !IS_TAKEN.swap(true, Ordering::Relaxed) {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
    rayon::current_thread_index().is_some()
}

/// Python forks with the GIL held, so a lock that is taken only with it is free in the child.
fn pool(_holds_gil: Python<'_>, jobs: Option<usize>) -> PyResult<&'static ThreadPool> {
    type Key = (u32, Option<usize>);
    static POOLS: Mutex<Vec<(Key, &'static ThreadPool)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (std::process::id(), jobs);
    // An ancestor's pools go, in case its number is given to another descendant.
    pools.retain(|((process, _), _)| *process == key.0);
    if let Some(&(_, pool)) = pools.iter().find(|(known, _)| *known == key) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new()
        .num_threads(thread_count(jobs))
        .stack_size(STACK_BYTES)
        .thread_name(|_| "summarize".into())
        // Without a handler, a panic would abort Python.
        .panic_handler(drop)
        .build()
        .map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    // Dropping a pool signals its threads, which in a child are gone.
    let pool = &*Box::leak(Box::new(pool));
    pools.push((key, pool));
    Ok(pool)
}
