//! Keeping forks and work apart. A child that is forked while another thread fills one of the
//! library's tables would wait for that thread for ever.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

/// Work that takes longer has filled its tables, or waits for a pipe that the child may be needed
/// to write.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const POLLING_INTERVAL: Duration = Duration::from_millis(1);

/// Each is raised only with the GIL held, so that work and a fork never both begin.
static RUNNING: AtomicUsize = AtomicUsize::new(0);
static FORKING: AtomicUsize = AtomicUsize::new(0);

struct Running;

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

/// `work`, during which a fork waits. This call itself waits for a fork that has begun.
pub fn outside_forks<T, F: FnOnce() -> T>(
    py: Python<'_>,
    work: F,
) -> impl FnOnce() -> T + use<T, F> {
    wait_for_zero(py, &FORKING);
    RUNNING.fetch_add(1, SeqCst);
    let running = Running;
    move || {
        let _running = running;
        work()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    // Windows has no forks.
    let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? else { return Ok(()) };
    let hooks = [
        ("before", wrap_pyfunction!(before, module)?),
        ("after_in_parent", wrap_pyfunction!(after_in_parent, module)?),
        ("after_in_child", wrap_pyfunction!(after_in_child, module)?),
    ];
    register.call((), Some(&hooks.into_py_dict(py)?)).map(drop)
}

#[pyfunction]
fn before(py: Python<'_>) {
    FORKING.fetch_add(1, SeqCst);
    wait_for_zero(py, &RUNNING);
}

#[pyfunction]
fn after_in_parent() {
    // The module may have been imported after the fork began.
    let _ = FORKING.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1));
}

#[pyfunction]
fn after_in_child() {
    FORKING.store(0, SeqCst);
    RUNNING.store(0, SeqCst);
}

fn wait_for_zero(py: Python<'_>, count: &AtomicUsize) {
    let start = Instant::now();
    while count.load(SeqCst) > 0 && start.elapsed() < LONGEST_WAIT {
        py.detach(|| std::thread::sleep(POLLING_INTERVAL));
    }
}
