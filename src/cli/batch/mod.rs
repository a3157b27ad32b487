//! Turning sources into documents, and working through them on all threads.

mod ordered;
mod origin;

use anyhow::Result;

pub use origin::Origin;

use super::input::{Chunk, Chunks, Listing, Record, Source};
use super::output::Progress;
use super::request::Inputs;
use super::system::{catch_panic, threads};
use crate::{Document, RecordFormat};

/// Small files are handed out in groups, and each group's results are written at once.
const MOST_FILES_A_JOB: usize = 16;
/// Enough that no thread is left with much to do at the end.
const FEWEST_JOBS_A_THREAD: usize = 16;

pub struct Batch<'a> {
    pub inputs: &'a Inputs,
    pub sources: Vec<Source>,
    /// Whether there could be more than one result.
    pub has_several: bool,
    /// Whether each input takes so long that it should be a job by itself.
    pub is_slow: bool,
    pub progress: Progress,
}

enum Job<'a> {
    Files(&'a [Source]),
    Records(&'a Source, Result<Chunk>),
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &'a Inputs, listing: Listing, stdin_holds_records: bool) -> Self {
        let Listing { mut sources, has_folder, .. } = listing;
        for source in sources.iter_mut().filter(|source| stdin_holds_records && source.is_stdin()) {
            source.records.get_or_insert(RecordFormat::JsonLines);
        }
        let has_several =
            has_folder || sources.len() > 1 || sources.iter().any(Source::holds_records);
        if has_several {
            threads::prepare_for_batch(inputs.jobs);
        }
        Self { inputs, sources, has_several, is_slow: false, progress: Progress::default() }
    }

    pub fn start_progress(&mut self) {
        self.progress = Progress::start((!self.has_records()).then_some(self.sources.len()));
    }

    pub fn has_records(&self) -> bool {
        self.sources.iter().any(Source::holds_records)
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
            let attempt = || work(origin, origin.documents(self.inputs, !self.has_several)?);
            finish(origin, catch_panic(attempt))
        };
        let run_job = |job: Job| match job {
            Job::Files(sources) => {
                sources.iter().map(|source| process(&Origin { source, record: None })).collect()
            }
            Job::Records(source, Err(error)) => {
                vec![finish(&Origin { source, record: None }, Err(error))]
            }
            Job::Records(source, Ok(chunk)) => {
                let answers = chunk.iter().map(|entry| {
                    let origin = |record| Origin { source, record: Some((entry.line, record)) };
                    match Record::parse(entry) {
                        Ok(record) => process(&origin(record)),
                        Err(error) => finish(&origin(Record::default()), Err(error)),
                    }
                });
                answers.collect()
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
        if most <= 1 { 1 } else { most.min(threads::count(self.inputs.jobs)) }
    }

    fn jobs(&self, threads: usize) -> impl Iterator<Item = Job<'_>> + Send {
        let size = (self.sources.len() / (FEWEST_JOBS_A_THREAD * threads))
            .clamp(1, if self.is_slow { 1 } else { MOST_FILES_A_JOB });
        let runs = self.sources.chunk_by(|a, b| !a.holds_records() && !b.holds_records());
        runs.flat_map(move |sources| -> Box<dyn Iterator<Item = Job<'_>> + Send> {
            let source = &sources[0];
            let Some(format) = source.records else {
                return Box::new(sources.chunks(size).map(Job::Files));
            };
            let job = move |chunk| Job::Records(source, chunk);
            match source.open(self.inputs) {
                Ok(stream) if self.is_slow => {
                    let apart = |chunk: Result<Chunk>| match chunk {
                        Ok(entries) => entries.into_iter().map(|entry| Ok(vec![entry])).collect(),
                        failure => vec![failure],
                    };
                    Box::new(Chunks::new(stream, format, self.inputs).flat_map(apart).map(job))
                }
                Ok(stream) => Box::new(Chunks::new(stream, format, self.inputs).map(job)),
                Err(error) => Box::new(std::iter::once(job(Err(error)))),
            }
        })
    }
}
