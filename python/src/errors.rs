//! The library's errors as the package's exceptions.

use std::fmt::Display;
use std::io::ErrorKind;

use pyo3::prelude::*;
use summarize::Error;

/// An exception that is not made yet, since that takes the GIL.
pub struct Failure {
    /// Its name in `summarize.errors`.
    pub class: &'static str,
    pub message: String,
}

impl Failure {
    pub fn new(class: &'static str, message: impl Display) -> Self {
        Self { class, message: message.to_string() }
    }

    /// The same, with the name of its input first.
    pub fn of(self, name: &str) -> Self {
        Self::new(self.class, format_args!("{name}: {}", self.message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let class = match &error {
            Error::Io(cause) if cause.kind() == ErrorKind::NotFound => "MissingFileError",
            Error::Io(cause) if cause.raw_os_error().is_some() => "FileError",
            // Only unpacking fails without an error from the system.
            Error::Io(_) | Error::Damaged(_) => "DamagedError",
            Error::Encoding(_) | Error::Binary | Error::OtherEncoding { .. } => "EncodingError",
            Error::Encrypted(_) => "EncryptedError",
            Error::Unsupported(_) | Error::Unreadable(_) => "UnsupportedError",
            Error::OverLimit { .. } => "LimitError",
            Error::NotFound(_) => "NoSuchPartError",
            Error::Model(_) => "ModelError",
            Error::Llm(_) => "LlmError",
            Error::Setting(_) => "OptionError",
            _ => "InputError",
        };
        Self::new(class, error)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure { class, message }: Failure) -> Self {
        Python::attach(|py| {
            let made = error_class(py, class).and_then(|class| class.call1((message,)));
            made.map_or_else(|error| error, PyErr::from_value)
        })
    }
}

pub fn error_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("summarize.errors")?.getattr(name)
}
