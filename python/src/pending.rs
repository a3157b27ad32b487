//! A batch of jobs that other threads work on while Python gathers the next.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::pool::{self, Awaited};
use crate::reply::Reply;
use crate::task::{Job, Work};

/// Jobs that have been started.
#[pyclass(frozen, module = "summarize._native")]
pub struct Pending {
    /// The replies are missing if it was cancelled.
    replies: Mutex<Option<Awaited<Option<Vec<Reply>>>>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Pending {
    pub fn start(py: Python<'_>, work: &Arc<Work>, jobs: Vec<Job>) -> PyResult<Self> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (shared, stops) = (Arc::clone(work), Arc::clone(&is_cancelled));
        let run = move |job: Job| (!stops.load(Ordering::Relaxed)).then(|| shared.run(job));
        // Texts differ much in length, so each is a task of its own.
        let run_all = || jobs.into_par_iter().with_max_len(1).map(run).collect();
        let replies = pool::spawn(py, work.threads, run_all)?;
        Ok(Self { replies: Mutex::new(Some(replies)), is_cancelled })
    }
}

#[pymethods]
impl Pending {
    /// The replies, in the order of the jobs. They are given once.
    fn wait(&self, py: Python<'_>) -> PyResult<Vec<Reply>> {
        let awaited = self.replies.lock().unwrap_or_else(PoisonError::into_inner).take();
        let replies = awaited.map(|awaited| awaited.wait(py)).transpose()?.flatten();
        replies.ok_or_else(|| PyRuntimeError::new_err("the jobs were cancelled or waited for"))
    }

    /// Skips the jobs that have not begun.
    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
