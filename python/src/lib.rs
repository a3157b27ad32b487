//! `summarize._native`: Python's values to the command's, and back. The package around it has the
//! public API.

mod pending;
mod pool;
mod values;

use std::ffi::OsString;
use std::sync::Arc;

use pyo3::prelude::*;
use summarize::cli::{self, embedded};

use pending::Pending;
use values::{Job, Reply};

/// The command's flags, checked and resolved.
#[pyclass(frozen, module = "summarize._native")]
struct Command(Arc<embedded::Command>);

#[pymethods]
impl Command {
    #[new]
    fn new(py: Python<'_>, flags: Vec<OsString>) -> PyResult<Self> {
        // It may download a model, which Ctrl-C should not have to wait for.
        let parsed = pool::spawn(py, Some(1), || embedded::Command::new(flags))?.wait(py)?;
        parsed.map(|command| Self(Arc::new(command))).map_err(|failure| values::error(py, failure))
    }

    /// Does one job.
    fn answer(&self, py: Python<'_>, job: Job<'_>) -> PyResult<Reply> {
        let job = job.into_rust(py)?;
        let is_quick = job.is_quick();
        let command = Arc::clone(&self.0);
        let work = move || job.run(&command);
        if is_quick && pool::can_work_here() {
            return Ok(py.detach(work));
        }
        pool::spawn(py, self.0.jobs(), work)?.wait(py)
    }

    /// Starts the jobs on other threads, and returns at once.
    fn start(&self, py: Python<'_>, jobs: Vec<Job<'_>>) -> PyResult<Pending> {
        let jobs = jobs.into_iter().map(|job| job.into_rust(py)).collect::<PyResult<_>>()?;
        Pending::start(py, &self.0, jobs)
    }
}

/// Runs the command as the owner of the process, and gives its exit status.
#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::run(arguments) as u8)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Command>()?;
    module.add_class::<Pending>()?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
