//! What Python hands over to be read, and the analysis that results.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyUnicodeEncodeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFloat, PyList, PyString, PyTuple};
use summarize::{Decoding, Document, Error, Format, InputKind, Provenance, Reading, Stream};

use crate::errors::Failure;

pub enum Source {
    Text(String),
    /// A file's content.
    Bytes(Vec<u8>),
    /// A file, and never a URL or standard input.
    File(PathBuf),
    Read(Arc<Subject>),
    /// An entry of a mapping.
    Named(String, Box<Self>),
}

/// What `summarize.read` keeps.
#[pyclass(frozen, module = "summarize._native")]
pub struct Analysis(pub Arc<Subject>);

/// A source with the name that a mapping gives it.
#[pyclass(frozen, get_all, module = "summarize._native")]
pub struct Named {
    name: String,
    source: Py<PyAny>,
}

#[pymethods]
impl Named {
    #[new]
    fn new(name: String, source: Py<PyAny>) -> Self {
        Self { name, source }
    }
}

/// The documents behind one result.
#[derive(Clone)]
pub struct Subject {
    pub analysis: summarize::Analysis,
    /// For each document, its path or else `text` and its number.
    pub names: Vec<String>,
    /// The names that are paths.
    pub paths: Vec<String>,
    /// For each document whose text is a string that Python has, the position of that source.
    pub given: Vec<Option<usize>>,
    /// What `summarize.read` was told. It holds where a later call says nothing else.
    pub reading: Reading,
}

impl Subject {
    /// Reads one source, or several as a merge.
    pub fn read(sources: Vec<Source>, merges: bool, decoding: Decoding) -> Result<Self, Failure> {
        let (mut documents, mut names, mut paths, mut given) = (vec![], vec![], vec![], vec![]);
        let (has_several, mut has_names) = (sources.len() > 1, false);
        for (position, source) in sources.into_iter().enumerate() {
            let (given_name, source) = match source {
                Source::Named(name, source) => (Some(name), *source),
                source => (None, source),
            };
            has_names |= given_name.is_some();
            let numbered = |names: &[String]| format!("text {}", names.len() + 1);
            if let Source::Read(subject) = &source {
                documents.extend_from_slice(&subject.analysis.excerpts(&subject.reading)?);
                for name in &subject.names {
                    let is_numbered = name.starts_with("text ") && !subject.paths.contains(name);
                    let kept = (!is_numbered).then(|| name.clone());
                    names.push(given_name.clone().or(kept).unwrap_or_else(|| numbered(&names)));
                }
                paths.extend_from_slice(&subject.paths);
            } else {
                let (path, is_given) = (source.path(), source.is_read_as_given(decoding));
                let name = given_name.or(path.clone()).unwrap_or_else(|| numbered(&names));
                let is_named = has_several || has_names || path.is_some();
                let read = source.read(decoding).map_err(Failure::from);
                documents
                    .push(read.map_err(|error| if is_named { error.of(&name) } else { error })?);
                given.push(is_given.then_some(position));
                names.push(name);
                paths.extend(path);
            }
            given.resize(documents.len(), None);
        }
        let analysis = match documents.len() {
            0 => return Err(Failure::new("InputError", "there is no input")),
            1 if merges && !has_names => summarize::Analysis::merge(documents),
            1 if !has_names => summarize::Analysis::new(documents.remove(0)),
            _ => summarize::Analysis::merge(
                documents.into_iter().zip(&names).map(|(text, name)| text.named(name)),
            ),
        };
        Ok(Self { analysis, names, paths, given, reading: Reading::default() })
    }

    pub fn extract(&self, reading: &Reading) -> summarize::Result<String> {
        let excerpts = self.analysis.excerpts(reading)?;
        Ok(excerpts.iter().map(Document::excerpt).collect::<Vec<_>>().join("\n\n"))
    }

    /// A source without a path is called `-`, as standard input is.
    pub fn provenance(&self) -> Provenance<'_> {
        let documents = self.analysis.documents();
        if self.analysis.is_merge() {
            return Provenance::of_merge(&self.names, documents);
        }
        Provenance::of_input(self.paths.first().map_or("-", String::as_str).into(), documents)
    }

    /// `error` with the file's name, if it is about a part of that file.
    pub fn failure(&self, error: Error) -> Failure {
        match (&error, &self.paths[..], self.names.len()) {
            (Error::NotFound(_), [path], 1) => Failure::from(error).of(path),
            _ => error.into(),
        }
    }
}

impl Source {
    pub fn new(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(string) = value.cast::<PyString>() {
            return text(string, "the text").map(Self::Text);
        }
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Ok(Self::Bytes(bytes.as_bytes().into()));
        }
        if let Ok(bytes) = value.cast::<PyByteArray>() {
            return Ok(Self::Bytes(bytes.to_vec()));
        }
        if let Ok(analysis) = value.cast::<Analysis>() {
            return Ok(Self::Read(Arc::clone(&analysis.get().0)));
        }
        if let Ok(named) = value.cast::<Named>() {
            let Named { name, source } = named.get();
            return Ok(Self::Named(name.clone(), Self::new(source.bind(value.py()))?.into()));
        }
        if value.hasattr("__fspath__")? {
            let os = value.py().import("os")?;
            let bytes = os.call_method1("fsencode", (value,)).map_err(|error| {
                let is_unspellable = error.is_instance_of::<PyUnicodeEncodeError>(value.py());
                let message =
                    "the path has a character that no file's name can, such as a lone surrogate";
                if is_unspellable { Failure::new("EncodingError", message).into() } else { error }
            })?;
            return os.call_method1("fsdecode", (bytes,))?.extract::<PathBuf>().map(Self::File);
        }
        let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let remedy = if is_list { "; several need merge=True, or summarize_many" } else { "" };
        wrong_type(value, "a str, bytes or a path", remedy)
    }

    pub fn path(&self) -> Option<String> {
        if let Self::File(path) = self { Some(path.to_string_lossy().into()) } else { None }
    }

    fn is_read_as_given(&self, decoding: Decoding) -> bool {
        matches!(
            (self, decoding.from),
            (Self::Text(_), None | Some(InputKind::Document(Format::Text | Format::Lines)))
        )
    }

    /// Its document. An analysis gives the text that `extract` would.
    pub fn read(self, decoding: Decoding) -> summarize::Result<Document> {
        if let Some(format) = decoding.records_in(self.path().unwrap_or_default().as_ref()) {
            return Err(Error::Unsupported(format!(
                "{} holds records, not one document; load them and pass their texts, \
                or read it as prose with --from text",
                format.name().to_uppercase()
            )));
        }
        let stream = match self {
            Self::Text(text) => return decoding.read_text(text),
            Self::Named(_, source) => return source.read(decoding),
            Self::Read(subject) => {
                return Ok(Document::from_text(subject.extract(&subject.reading)?));
            }
            Self::Bytes(bytes) => {
                let size = bytes.len() as u64;
                Stream::new(Cursor::new(bytes), Some(size))
            }
            Self::File(path) => Stream::open(&path),
        };
        stream?.load(decoding)?.parse()
    }
}

pub fn query(value: &Bound<'_, PyAny>) -> PyResult<String> {
    match value.cast() {
        Ok(string) => text(string, "the query"),
        Err(_) => wrong_type(value, "a str as the query", ""),
    }
}

/// `to_str` would leave a copy in UTF-8 on the caller's string for as long as that lives.
fn text(string: &Bound<'_, PyString>, what: &str) -> PyResult<String> {
    let py = string.py();
    match string.encode_utf8() {
        Ok(bytes) => Ok(String::from_utf8(bytes.as_bytes().into())?),
        Err(error) if error.is_instance_of::<PyUnicodeEncodeError>(py) => {
            let index = error.value(py).getattr("start")?;
            let remedy = "replace it with .encode(errors='replace').decode()";
            let message = format!("{what} has a lone surrogate at index {index}; {remedy}");
            Err(Failure::new("EncodingError", message).into())
        }
        Err(error) => Err(error),
    }
}

fn wrong_type<T>(value: &Bound<'_, PyAny>, expected: &str, remedy: &str) -> PyResult<T> {
    let found = if value.is_none() {
        "None".into()
    } else if value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan()) {
        "NaN".into()
    } else {
        value.get_type().name()?.to_string()
    };
    Err(Failure::new("InputTypeError", format!("expected {expected}, not {found}{remedy}")).into())
}
