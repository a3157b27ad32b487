//! `summarize._native`: Python's values to the library's, and back. The package around it has the
//! public API.

#![deny(unsafe_code)]

mod errors;
mod forks;
mod pending;
mod pool;
mod reply;
mod sources;
mod task;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command as the owner of the process, and gives its exit status.
#[pyfunction]
fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| summarize::cli::run(arguments) as u8)
}

/// The pools and the hooks of forks rely on the GIL.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    forks::register(module)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<task::Task>()?;
    module.add_class::<task::Model>()?;
    module.add_class::<pending::Pending>()?;
    module.add_class::<reply::Deferred>()?;
    module.add_class::<sources::Analysis>()?;
    module.add_class::<sources::Named>()?;
    module.add_function(wrap_pyfunction!(run, module)?)
}
