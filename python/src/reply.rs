//! Results, converted.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use self_cell::self_cell;
use summarize::{Document, Options, OutputFormat, RenderOptions, Summary};

use crate::errors::Failure;
use crate::pool;
use crate::sources::{Analysis, Subject};

/// Python gets an exception that is not raised, or a tuple: the result, the texts that its offsets
/// index, and a message for each part of a source that could not be read.
pub enum Reply {
    Done(Output, Vec<String>),
    Failed(Failure),
    Refused(PyErr),
}

pub enum Output {
    /// A line of the command's JSON.
    Line(String),
    Summary(String, Vec<Text>),
    Deferred(Deferred),
    Analysis(Analysis, Vec<Text>),
    Text(String),
}

/// The text of a document.
#[derive(IntoPyObject)]
pub enum Text {
    /// The position of the source, which is that string.
    Given(usize),
    Read(String),
}

pub fn texts(subject: &Subject) -> Vec<Text> {
    let text = |(document, given): (&Document, &Option<usize>)| {
        given.map_or_else(|| Text::Read(document.text().into()), Text::Given)
    };
    subject.analysis.documents().iter().zip(&subject.given).map(text).collect()
}

impl<'py> IntoPyObject<'py> for Reply {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (output, omissions) = match self {
            Self::Done(output, omissions) => (output, omissions),
            Self::Failed(failure) => return PyErr::from(failure).into_bound_py_any(py),
            Self::Refused(error) => return error.into_bound_py_any(py),
        };
        // Bytes are only copied, where a string would be decoded.
        let bytes = |line: String| PyBytes::new(py, line.as_bytes()).into_any();
        let (result, texts) = match output {
            Output::Line(line) => (bytes(line), Vec::new()),
            Output::Summary(line, texts) => (bytes(line), texts),
            Output::Deferred(summary) => (summary.into_bound_py_any(py)?, Vec::new()),
            Output::Analysis(analysis, texts) => (analysis.into_bound_py_any(py)?, texts),
            Output::Text(text) => (text.into_bound_py_any(py)?, Vec::new()),
        };
        (result, texts, omissions).into_bound_py_any(py)
    }
}

/// The command's JSON, but with `summary` in the format that was asked for.
pub fn summary_line(
    subject: &Subject,
    summary: &Summary,
    options: &Options,
) -> summarize::Result<String> {
    let mut report = summary.report();
    if options.format != OutputFormat::Json {
        report.summary = rendered(subject, summary, options)?;
    }
    subject.provenance().json_line((), report)
}

fn rendered(subject: &Subject, summary: &Summary, options: &Options) -> summarize::Result<String> {
    let mut names = RenderOptions::named(&subject.names, &subject.paths);
    names.query.clone_from(&options.query);
    // The text format is the summary in whatever layout it has.
    let format =
        if options.format == OutputFormat::Json { OutputFormat::Text } else { options.format };
    let mut text = summary.render(format, &names)?;
    text.truncate(text.trim_end_matches('\n').len());
    Ok(text)
}

self_cell!(
    struct Kept {
        owner: (Arc<Subject>, Options),
        #[not_covariant]
        dependent: Summary,
    }
);

/// A summary of an analysis. Its JSON would take longer than choosing its sentences did, and so is
/// made only if it is looked at.
#[pyclass(frozen, module = "summarize._native")]
pub struct Deferred {
    #[pyo3(get)]
    text: String,
    kept: Arc<Kept>,
    threads: Option<usize>,
}

impl Deferred {
    pub fn new(
        subject: Arc<Subject>,
        options: Options,
        threads: Option<usize>,
    ) -> summarize::Result<Self> {
        let kept = Kept::try_new((subject, options), |(subject, options)| {
            subject.analysis.summarize(options)
        })?;
        let text =
            kept.with_dependent(|(subject, options), summary| rendered(subject, summary, options))?;
        Ok(Self { text, kept: Arc::new(kept), threads })
    }
}

#[pymethods]
impl Deferred {
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let kept = Arc::clone(&self.kept);
        let make = move || {
            kept.with_dependent(|(subject, options), summary| {
                summary_line(subject, summary, options)
            })
        };
        let line = pool::spawn(py, self.threads, make)?.wait(py)?.map_err(Failure::from)?;
        Ok(PyBytes::new(py, line.as_bytes()))
    }
}
