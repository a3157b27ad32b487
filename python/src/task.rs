//! One of the package's functions with its options, applied to any number of sources.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value};
use summarize::{CrossEncoder, Evaluation, Llm, Options, Provenance, cli};

use crate::errors::{Failure, error_class};
use crate::forks::outside_forks;
use crate::pending::Pending;
use crate::pool;
use crate::reply::{Deferred, Output, Reply, summary_line, texts};
use crate::sources::{self, Analysis, Source, Subject};

/// Up to this size, a text is done before Ctrl-C is missed, and other threads would not help.
const SHORT_TEXT_BYTES: usize = 1 << 16;

/// A loaded cross-encoder.
#[pyclass(frozen, module = "summarize._native")]
pub struct Model(CrossEncoder);

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python<'_>, name: PathBuf, timeout: u64) -> PyResult<Self> {
        // It may be downloaded, which Ctrl-C should not have to wait for.
        let sought = name.clone();
        let locate = move || cli::model::locate(&sought, Duration::from_secs(timeout));
        let folder = pool::spawn_alone(locate)?.wait(py)?.map_err(Failure::from)?;
        let open = move || cli::model::open(&name, &folder);
        Ok(Self(pool::spawn(py, Some(1), open)?.wait(py)?.map_err(Failure::from)?))
    }
}

/// A function of the package, with options that are known to be good.
#[pyclass(frozen, module = "summarize._native")]
pub struct Task(Arc<Work>);

/// The sources of one result, and its query in a list, since `None` may be a bad one.
#[derive(FromPyObject)]
struct Arguments<'py>(Vec<Bound<'py, PyAny>>, Vec<Bound<'py, PyAny>>);

/// Arguments that need no GIL, or the error that is their reply.
pub struct Job(PyResult<(Vec<Source>, Option<String>)>);

#[pymethods]
impl Task {
    /// `options` is a JSON object.
    #[new]
    fn new(function: &str, options: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(Work::new(function, options)?)))
    }

    /// The seconds that the download of a model may take.
    #[getter]
    fn timeout(&self) -> u64 {
        self.0.timeout
    }

    fn with_model(&self, model: &Model) -> Self {
        let mut work = Work::clone(&self.0);
        work.options.model = Some(model.0.clone());
        Self(Arc::new(work))
    }

    fn with_llm(&self, function: Py<PyAny>) -> Self {
        let reply = move |prompt: &str| {
            let call = |py: Python<'_>| function.call1(py, (prompt,))?.extract::<String>(py);
            Python::attach(|py| call(py).map_err(|error| error.to_string().into()))
        };
        let mut work = Work::clone(&self.0);
        work.options.llm = Some(Llm::new(reply));
        Self(Arc::new(work))
    }

    /// Does one job.
    fn answer(&self, py: Python<'_>, job: Arguments<'_>) -> PyResult<Reply> {
        let (job, work) = (job.convert(py)?, Arc::clone(&self.0));
        if job.is_quick() && work.options.llm.is_none() && pool::can_work_here() {
            return Ok(py.detach(outside_forks(py, || work.run(job))));
        }
        pool::spawn(py, work.threads, move || work.run(job))?.wait(py)
    }

    /// Starts the jobs on other threads, and returns at once.
    fn start(&self, py: Python<'_>, jobs: Vec<Arguments<'_>>) -> PyResult<Pending> {
        let jobs = jobs.into_iter().map(|job| job.convert(py)).collect::<PyResult<_>>()?;
        Pending::start(py, &self.0, jobs)
    }
}

impl Arguments<'_> {
    /// Only a bad input waits for its turn. Converting a path runs Python, and so may meet Ctrl-C.
    fn convert(self, py: Python<'_>) -> PyResult<Job> {
        let convert = || -> PyResult<_> {
            let sources = self.0.iter().map(Source::new).collect::<PyResult<_>>()?;
            Ok((sources, self.1.first().map(sources::query).transpose()?))
        };
        match convert() {
            Err(error) if !error.is_instance(py, &error_class(py, "InputError")?) => Err(error),
            converted => Ok(Job(converted)),
        }
    }
}

impl Job {
    /// Whether it has only short text, and no query, which may run a model.
    fn is_quick(&self) -> bool {
        let Ok((sources, None)) = &self.0 else { return false };
        let length = |source: &Source| match source {
            Source::Text(text) => Some(text.len()),
            _ => None,
        };
        let total = sources.iter().map(length).sum::<Option<usize>>();
        total.is_some_and(|bytes| bytes <= SHORT_TEXT_BYTES)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Function {
    Read,
    #[serde(alias = "summarize_many")]
    Summarize,
    Keywords,
    Extract,
    Find,
    Rouge,
}

/// The keyword arguments: the library's options, and those that say how to run it.
#[derive(Deserialize)]
struct Keywords {
    #[serde(default)]
    merge: bool,
    jobs: Option<NonZero<usize>>,
    timeout: Option<NonZero<u32>>,
    #[serde(flatten)]
    options: Options,
}

#[derive(Clone)]
pub struct Work {
    function: Function,
    options: Options,
    merges: bool,
    pub threads: Option<usize>,
    timeout: u64,
}

impl Work {
    fn new(function: &str, keywords: &str) -> Result<Self, Failure> {
        let bad = |message| Failure::new("OptionError", message);
        let function = Function::deserialize(Value::from(function));
        let function = function.map_err(|error| bad(error.to_string()))?;
        let Keywords { merge, jobs, timeout, mut options } = serde_json::from_str(keywords)
            .map_err(|error| bad(describe_fault(keywords, &error)))?;
        if function == Function::Summarize {
            cli::prefer_method_of_environment(&mut options)?;
        }
        options.validate()?;
        let timeout = timeout.map_or(cli::DEFAULT_TIMEOUT_SECONDS, |seconds| seconds.get().into());
        Ok(Self { function, options, merges: merge, threads: jobs.map(NonZero::get), timeout })
    }

    pub fn run(&self, job: Job) -> Reply {
        let (sources, query) = match job.0 {
            Ok(arguments) => arguments,
            Err(error) => return Reply::Refused(error),
        };
        let attempt = AssertUnwindSafe(|| match self.function {
            Function::Rouge => self.score(sources),
            _ => self.apply(sources, query),
        });
        let internal = |_| Err(Failure::new("InputError", "an internal error; please report it"));
        catch_unwind(attempt).unwrap_or_else(internal).unwrap_or_else(Reply::Failed)
    }

    fn apply(&self, sources: Vec<Source>, query: Option<String>) -> Result<Reply, Failure> {
        let mut options = self.options.clone();
        options.query = query;
        let (subject, was_read) = match &sources[..] {
            [Source::Read(subject)] if subject.analysis.is_merge() || !self.merges => {
                (Arc::clone(subject), true)
            }
            _ => (Arc::new(Subject::read(sources, self.merges, options.decoding)?), false),
        };
        options.reading = options.reading.or(&subject.reading);
        let output =
            self.output(&subject, was_read, options).map_err(|error| subject.failure(error))?;
        // `read` has warned of them.
        let documents = if was_read { &[] } else { subject.analysis.documents() };
        Ok(Reply::Done(output, Provenance::of_merge(&subject.names, documents).omissions))
    }

    fn output(
        &self,
        subject: &Arc<Subject>,
        was_read: bool,
        options: Options,
    ) -> summarize::Result<Output> {
        let analysis = &subject.analysis;
        Ok(match self.function {
            Function::Summarize if was_read => {
                Output::Deferred(Deferred::new(Arc::clone(subject), options, self.threads)?)
            }
            Function::Summarize => {
                let line = summary_line(subject, &analysis.summarize(&options)?, &options)?;
                Output::Summary(line, texts(subject))
            }
            Function::Keywords => {
                Output::Line(subject.provenance().json_line((), analysis.keywords(&options)?)?)
            }
            Function::Extract => Output::Text(analysis.extract(&options)?.text),
            Function::Find => {
                let found =
                    analysis.find(options.query.as_deref().unwrap_or_default(), &options)?;
                let texts = if was_read { Vec::new() } else { texts(subject) };
                Output::Summary(subject.provenance().json_line((), found)?, texts)
            }
            Function::Read | Function::Rouge => {
                analysis.excerpts(&options.reading)?;
                let kept = Subject { reading: options.reading, ..Subject::clone(subject) };
                let texts = if was_read { Vec::new() } else { texts(subject) };
                Output::Analysis(Analysis(Arc::new(kept)), texts)
            }
        })
    }

    /// The first source is the summary, and the rest are its references.
    fn score(&self, sources: Vec<Source>) -> Result<Reply, Failure> {
        let (mut documents, mut names) = (Vec::new(), Vec::new());
        for (position, source) in sources.into_iter().enumerate() {
            let name = source.path().unwrap_or_else(|| match position {
                0 => "the summary".into(),
                _ => format!("reference {position}"),
            });
            let document = source.read(self.options.decoding);
            documents.push(document.map_err(|error| Failure::from(error).of(&name))?.named(&name));
            names.push(name);
        }
        let scores =
            Evaluation::new(&documents[0], &documents[1..], self.options.reading.language)?;
        let line =
            serde_json::to_string(&scores).map_err(|error| Failure::new("InputError", error))?;
        Ok(Reply::Done(Output::Line(line), Provenance::of_merge(&names, &documents).omissions))
    }
}

/// serde does not tell which key it refused, so each is tried alone.
fn describe_fault(keywords: &str, error: &serde_json::Error) -> String {
    let fault = |entries: Map<String, Value>| Keywords::deserialize(Value::Object(entries)).err();
    let entries: Map<String, Value> = serde_json::from_str(keywords).unwrap_or_default();
    let of_one = entries.iter().find_map(|(name, value)| {
        let error = fault([(name.clone(), value.clone())].into_iter().collect())?;
        Some(format!("{name}: {error}"))
    });
    of_one.unwrap_or_else(|| fault(entries).as_ref().unwrap_or(error).to_string())
}
