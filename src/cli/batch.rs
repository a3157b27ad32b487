//! Turning sources into documents, and working through them on all threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Result, anyhow};
use summarize::Document;

use super::args::InputArgs;
use super::progress::Progress;
use super::records::{Chunk, Chunks, Record};
use super::sources::{self, Source};
use super::{ordered, threads};

/// Small files are handed out in groups, and each group's results are written at once.
const MOST_FILES_A_JOB: usize = 16;

pub struct Batch<'a> {
    pub args: &'a InputArgs,
    pub sources: Vec<Source>,
    /// Whether there could be more than one result.
    pub is_plural: bool,
    pub progress: Progress,
}

/// Where one result comes from: a file, or a line of one.
pub struct Origin<'a> {
    pub source: &'a Source,
    pub record: Option<(usize, Record<'a>)>,
}

enum Job<'a> {
    Files(&'a [Source]),
    Records(&'a Source, Result<Chunk>),
}

impl<'a> Batch<'a> {
    /// The documents in `skipped_folder` are not inputs.
    pub fn new(
        args: &'a InputArgs,
        skipped_folder: Option<&Path>,
        stdin_holds_records: bool,
    ) -> Self {
        let (mut sources, has_folder) = sources::list(args, skipped_folder);
        sources
            .iter_mut()
            .for_each(|source| source.holds_records |= stdin_holds_records && source.is_stdin());
        let is_plural = has_folder || sources.len() > 1 || sources[0].holds_records;
        let mut batch = Self { args, sources, is_plural, progress: Progress::default() };
        batch.progress = Progress::start((!batch.has_records()).then_some(batch.sources.len()));
        if is_plural {
            threads::prepare_for_batch(args.jobs);
        }
        batch
    }

    pub fn has_records(&self) -> bool {
        self.sources.iter().any(|source| source.holds_records)
    }

    /// Applies `work` to each input, and `finish` to that or to the failure. `emit` gets the
    /// results in input order, a few at a time.
    pub fn run<T, R: Send>(
        &self,
        work: impl Fn(&Origin, Vec<Document>) -> Result<T> + Sync,
        finish: impl Fn(&Origin, Result<T>) -> R + Sync,
        mut emit: impl FnMut(Vec<R>) + Send,
    ) {
        let process = |origin: &Origin| {
            let attempt = || work(origin, origin.documents(self)?);
            let result = catch_unwind(AssertUnwindSafe(attempt));
            finish(
                origin,
                result.unwrap_or_else(|_| Err(anyhow!("an internal error; please report it"))),
            )
        };
        let run_job = |job: Job| match job {
            Job::Files(sources) => {
                sources.iter().map(|source| process(&Origin { source, record: None })).collect()
            }
            Job::Records(source, Err(error)) => {
                vec![finish(&Origin { source, record: None }, Err(error))]
            }
            Job::Records(source, Ok(chunk)) => {
                let answer = |(number, line)| match Record::parse(line) {
                    Ok(record) => process(&Origin { source, record: Some((number, record)) }),
                    Err(error) => finish(
                        &Origin { source, record: Some((number, Record::default())) },
                        Err(error),
                    ),
                };
                chunk.lines().map(answer).collect()
            }
        };
        let threads = self.threads();
        ordered::run(self.jobs(threads), threads, run_job, |results: Vec<R>| {
            self.progress.advance(results.len());
            emit(results);
        });
    }

    fn threads(&self) -> usize {
        let most = if self.has_records() { usize::MAX } else { self.sources.len() };
        if most == 1 { 1 } else { most.min(threads::count(self.args.jobs)) }
    }

    fn jobs(&self, threads: usize) -> impl Iterator<Item = Job<'_>> + Send {
        let size = (self.sources.len() / (16 * threads)).clamp(1, MOST_FILES_A_JOB);
        let runs = self.sources.chunk_by(|a, b| !a.holds_records && !b.holds_records);
        runs.flat_map(move |sources| -> Box<dyn Iterator<Item = Job<'_>> + Send> {
            let source = &sources[0];
            if !source.holds_records {
                return Box::new(sources.chunks(size).map(Job::Files));
            }
            let job = move |chunk| Job::Records(source, chunk);
            match source.open(self.args) {
                Ok(opened) => Box::new(
                    Chunks::new(opened.reader, self.args.encoding.or(opened.encoding)).map(job),
                ),
                Err(error) => Box::new(std::iter::once(job(Err(error)))),
            }
        })
    }
}

impl Origin<'_> {
    fn documents(&self, batch: &Batch) -> Result<Vec<Document>> {
        let args = batch.args;
        match &self.record {
            Some((_, record)) => record.documents(&args.text_field),
            None => Ok(vec![self.source.read(args, !batch.is_plural)?]),
        }
    }

    /// Whether this is a record with a list of texts.
    pub fn is_list(&self, args: &InputArgs) -> bool {
        self.record
            .as_ref()
            .is_some_and(|(_, record)| record.list_field(&args.text_field).is_some())
    }

    /// A record's `id` if it has one, or else where the input is.
    pub fn title(&self) -> String {
        let id = self.record.as_ref().and_then(|(_, record)| record.raw("id"));
        id.map_or_else(
            || self.label(),
            |id| serde_json::from_str(id.get()).unwrap_or_else(|_| id.get().into()),
        )
    }

    /// The message for this input's failure.
    pub fn describe(&self, error: &anyhow::Error) -> String {
        format!("{}: {error:#}", self.label())
    }

    fn label(&self) -> String {
        let name = self.source.label();
        self.record
            .as_ref()
            .map_or_else(|| name.to_string(), |(line, _)| format!("{name}: line {line}"))
    }
}
