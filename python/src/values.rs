//! Inputs, results and errors, converted.

use std::path::PathBuf;

use pyo3::exceptions::PyUnicodeEncodeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFloat, PyList, PyString, PyTuple};
use summarize::cli::embedded::{Command, Failure, FailureKind, Item, Output};

/// Up to this size, a text is done before Ctrl-C is missed, and other threads would not help.
const SHORT_TEXT_BYTES: usize = 1 << 16;

/// The inputs of one result, and its query in a list, since `None` may be a bad one.
#[derive(FromPyObject)]
pub struct Job<'py>(Vec<Bound<'py, PyAny>>, Vec<Bound<'py, PyAny>>);

/// A job that needs no GIL, or the error that is its reply.
pub struct RustJob(PyResult<(Vec<Item>, Option<String>)>);

/// Python gets a tuple of the fields of [`Output`], or an exception that is not raised.
pub enum Reply {
    Done(Output),
    Failed(Failure),
    Refused(PyErr),
}

impl Job<'_> {
    /// Only a bad input waits for its turn. Converting a path runs Python, and so may meet Ctrl-C.
    pub fn into_rust(self, py: Python<'_>) -> PyResult<RustJob> {
        let convert = || -> PyResult<_> {
            let items = self.0.iter().map(item).collect::<PyResult<_>>()?;
            Ok((items, self.1.first().map(query).transpose()?))
        };
        match convert() {
            Err(error) if !error.is_instance(py, &error_class(py, "InputError")?) => Err(error),
            converted => Ok(RustJob(converted)),
        }
    }
}

impl RustJob {
    /// Whether it has only short text, and no query, which may run a model.
    pub fn is_quick(&self) -> bool {
        let Ok((items, None)) = &self.0 else { return false };
        let length =
            |item: &Item| if let Item::Text(text) = item { Some(text.len()) } else { None };
        items
            .iter()
            .map(length)
            .sum::<Option<usize>>()
            .is_some_and(|bytes| bytes <= SHORT_TEXT_BYTES)
    }

    pub fn run(self, command: &Command) -> Reply {
        match self.0 {
            Ok((items, query)) => {
                command.answer(items, query).map_or_else(Reply::Failed, Reply::Done)
            }
            Err(error) => Reply::Refused(error),
        }
    }
}

impl<'py> IntoPyObject<'py> for Reply {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let error = match self {
            Self::Done(Output { json, texts, omissions }) => {
                // Bytes are only copied, where a string would be decoded.
                let json = PyBytes::new(py, json.as_bytes());
                return Ok((json, texts, omissions).into_pyobject(py)?.into_any());
            }
            Self::Failed(failure) => error(py, failure),
            Self::Refused(error) => error,
        };
        Ok(error.into_value(py).into_bound(py).into_any())
    }
}

fn item(value: &Bound<'_, PyAny>) -> PyResult<Item> {
    if let Ok(string) = value.cast::<PyString>() {
        return text(string, "the text").map(Item::Text);
    }
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Ok(Item::Bytes(bytes.as_bytes().into()));
    }
    if let Ok(bytes) = value.cast::<PyByteArray>() {
        return Ok(Item::Bytes(bytes.to_vec()));
    }
    if value.hasattr("__fspath__")? {
        let path = value.py().import("os")?.call_method1("fsdecode", (value,))?;
        return path.extract::<PathBuf>().map(Item::File);
    }
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let remedy = if is_list { "; several need merge=True, or summarize_many" } else { "" };
    Err(wrong_type(value, "a str, bytes or a path", remedy))
}

fn query(value: &Bound<'_, PyAny>) -> PyResult<String> {
    text(value.cast().map_err(|_| wrong_type(value, "a str as the query", ""))?, "the query")
}

/// `to_str` would leave a copy in UTF-8 on the caller's string for as long as that lives.
fn text(string: &Bound<'_, PyString>, what: &str) -> PyResult<String> {
    let py = string.py();
    match string.encode_utf8() {
        // SAFETY: Python's strict encoder gives only valid UTF-8.
        Ok(bytes) => Ok(unsafe { str::from_utf8_unchecked(bytes.as_bytes()) }.into()),
        Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(py) => {
            let index = error.value(py).getattr("start")?;
            let remedy = "replace it with .encode(errors='replace').decode()";
            let message = format!("{what} has a lone surrogate at index {index}; {remedy}");
            Err(exception(py, "EncodingError", message))
        }
        Err(error) => Err(error),
    }
}

fn wrong_type(value: &Bound<'_, PyAny>, expected: &str, remedy: &str) -> PyErr {
    let found = if value.is_none() {
        Ok("None".into())
    } else if value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
        Ok("NaN".into())
    } else {
        value.get_type().name().map(|name| name.to_string())
    };
    match found {
        Ok(found) => exception(
            value.py(),
            "InputTypeError",
            format!("expected {expected}, not {found}{remedy}"),
        ),
        Err(error) => error,
    }
}

pub fn error(py: Python<'_>, Failure { kind, message }: Failure) -> PyErr {
    let class = match kind {
        FailureKind::Usage => "OptionError",
        FailureKind::Model => "ModelError",
        FailureKind::MissingFile => "MissingFileError",
        FailureKind::Io => "FileError",
        FailureKind::Encoding => "EncodingError",
        FailureKind::Damaged => "DamagedError",
        FailureKind::Encrypted => "EncryptedError",
        FailureKind::Unsupported => "UnsupportedError",
        FailureKind::OverLimit => "LimitError",
        FailureKind::NotFound => "NoSuchPartError",
        FailureKind::Input => "InputError",
    };
    exception(py, class, message)
}

fn exception(py: Python<'_>, class: &str, message: String) -> PyErr {
    let made = error_class(py, class).and_then(|class| class.call1((message,)));
    made.map_or_else(|error| error, PyErr::from_value)
}

fn error_class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("summarize.errors")?.getattr(name)
}
