//! Running a command over its inputs, each alone or all together.

mod action;
mod json;

use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};

use super::batch::{Batch, Origin};
use super::input::Source;
use super::output::{self, Answer, Outcome, Sink};
use super::request::{Inputs, Task};
use super::system::catch_panic;
use crate::{Document, OutputFormat, escape_line, escape_markdown};
pub use action::{Form, Subject};
pub use json::Provenance;

/// A task, with what follows from its inputs.
struct Run<'a> {
    task: &'a Task,
    batch: Batch<'a>,
    format: OutputFormat,
    has_colour: bool,
}

pub fn run(task: &Task, inputs: &Inputs) -> Result<Outcome> {
    let folder = task.folder.as_deref();
    let batch = Batch::new(inputs, folder, false);
    // One format serves the whole run, so that the output can be parsed.
    let usual = if batch.has_records() { OutputFormat::Json } else { OutputFormat::Text };
    let format = task.format.unwrap_or(usual);
    let has_colour = format == OutputFormat::Highlight
        && folder.is_none()
        && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let mut run = Run { task, batch, format, has_colour };
    run.check()?;
    if let Some(folder) = folder.filter(|_| task.resumes) {
        run.skip_done(folder);
    }

    let mut sink = Sink::new(folder, run.batch.progress.clone());
    if task.is_default && matches!(format, OutputFormat::Text | OutputFormat::Markdown) {
        sink.suggest_brief_if_long();
    }
    if task.merges {
        run.together(&mut sink)
    } else {
        run.each_alone(&mut sink)
    }
    Ok(sink.finish())
}

impl Run<'_> {
    fn check(&self) -> Result<()> {
        let (batch, merges, folder) = (&self.batch, self.task.merges, self.task.folder.as_deref());
        let shares_a_stream = batch.has_records() || batch.sources.len() > 1 && folder.is_none();
        ensure!(
            self.format != OutputFormat::Html || merges || !shares_a_stream,
            "a page shows one summary; add --merge, or --output-dir for a page a file"
        );
        ensure!(
            self.task.query_field.is_none()
                || batch.sources.iter().all(|source| source.holds_records() || source.has_fault()),
            "--query-field needs records; add --from jsonl, or ask a document with --query"
        );
        ensure!(
            !(self.task.resumes && merges),
            "a merge needs every input; leave out --resume or --merge"
        );
        let Some(folder) = folder else { return Ok(()) };
        let sources = batch.sources.iter().filter(|source| !source.has_fault()).take(if merges {
            1
        } else {
            usize::MAX
        });
        let targets: Vec<_> =
            sources.filter_map(|source| Some((source, self.target(source)?))).collect();
        output::folder::check(folder, &targets, &batch.sources)
    }

    fn skip_done(&mut self, folder: &Path) {
        let is_done = |source| {
            self.target(source)
                .is_some_and(|own| output::resume::is_done(source, &folder.join(own)))
        };
        let is_done: Vec<bool> = self.batch.sources.iter().map(is_done).collect();
        self.batch.skip(&is_done);
    }

    /// The file for a source's results in the output folder, if there is one.
    fn target(&self, source: &Source) -> Option<PathBuf> {
        self.task.folder.as_ref()?;
        let has_lines =
            self.format == OutputFormat::Json && source.holds_records() && !self.task.merges;
        let extension = if has_lines { "jsonl" } else { self.format.extension() };
        let mut name = if self.task.merges {
            "merged".into()
        } else {
            source.relative_path().into_os_string()
        };
        name.push(format!(".{}.{extension}", self.task.action.noun()));
        Some(name.into())
    }

    /// `is_one_of_many` tells whether other results go where this one does.
    fn answer(&self, subject: &Subject, is_one_of_many: bool) -> Result<Answer> {
        let can_be_named = matches!(
            self.format,
            OutputFormat::Text | OutputFormat::Markdown | OutputFormat::Highlight
        );
        let is_named = can_be_named && self.task.names.unwrap_or(is_one_of_many);
        let name_line = || match (escape_line(&subject.title), self.format) {
            // Without the blank line, the name would be part of the first paragraph.
            (name, OutputFormat::Markdown) => format!("==> {} <==\n", escape_markdown(&name)),
            (name, _) => format!("==> {name} <=="),
        };
        let is_json = self.format == OutputFormat::Json;
        let form = Form { format: self.format, is_json, colour: self.has_colour };
        let mut answer = self.task.action.answer(subject, form)?;
        answer.name_line = is_named.then(name_line);
        answer.notices.extend(subject.provenance.omission_notices());
        Ok(answer)
    }

    /// The parts of an input's documents that were asked for, with the names to cite them by.
    fn prepare(
        &self,
        origin: &Origin,
        documents: Vec<Document>,
        is_named: bool,
    ) -> Result<Vec<Document>> {
        let is_list = documents.len() > 1;
        let prepare = |(number, document)| {
            let document = self.task.excerpt.of(document)?;
            Ok(match (is_named, is_list) {
                (false, _) => document,
                (true, false) => document.named(&origin.title()),
                (true, true) => document.named(&format!("{}, text {number}", origin.title())),
            })
        };
        (1..).zip(documents).map(prepare).collect()
    }

    fn each_alone(&self, sink: &mut Sink) {
        let work = |origin: &Origin, documents: Vec<Document>| {
            // A record's result has its id, and no file of its own.
            let is_one_of_many = self.batch.has_several && origin.record.is_none();
            let is_named = self.task.cites && (is_one_of_many || self.task.names == Some(true));
            let documents = self.prepare(origin, documents, is_named)?;
            let provenance = Provenance::of_input(origin, &self.task.kept_fields, &documents);
            let subject = Subject {
                documents: &documents,
                is_merge: origin.is_list(self.batch.inputs),
                title: origin.title(),
                query: self.task.query_field.as_ref().map(|name| origin.query(name)).transpose()?,
                names: &[origin.title()],
                sources: std::slice::from_ref(origin.source),
                provenance,
            };
            self.answer(
                &subject,
                origin.record.is_some() || self.batch.has_several && self.task.folder.is_none(),
            )
        };
        let finish = |origin: &Origin, result: Result<Answer>| {
            let answer = result.unwrap_or_else(|error| failure(self.format, origin, &error));
            Answer { target: self.target(origin.source), ..answer }
        };
        self.batch.run(work, finish, |answers| sink.accept(answers));
    }

    /// Reads all inputs, and answers once for those that could be read.
    fn together(&self, sink: &mut Sink) {
        let (mut documents, mut names, mut has_any) = (Vec::new(), Vec::new(), false);
        let is_named = self.batch.has_several || self.task.names == Some(true);
        self.batch.run(
            |origin, documents| self.prepare(origin, documents, is_named),
            |origin, result| (origin.title(), result.map_err(|error| origin.describe(&error))),
            |results| {
                for (name, result) in results {
                    has_any |= result.is_ok();
                    // A failed input keeps its place, so that positions still match the arguments.
                    documents.extend(result.unwrap_or_else(|failure| {
                        sink.accept(vec![Answer::failure(failure)]);
                        vec![Document::default()]
                    }));
                    names.resize(documents.len(), name);
                }
            },
        );
        if has_any {
            let subject = Subject {
                documents: &documents,
                is_merge: true,
                title: names.join(", "),
                query: None,
                names: &names,
                sources: &self.batch.sources,
                provenance: Provenance::of_merge(&names, &documents),
            };
            sink.accept(vec![match catch_panic(|| self.answer(&subject, false)) {
                Ok(answer) => Answer { target: self.target(&self.batch.sources[0]), ..answer },
                Err(error) => Answer::failure(format!("{}: {error:#}", subject.title)),
            }]);
        }
    }
}

fn failure(format: OutputFormat, origin: &Origin, error: &anyhow::Error) -> Answer {
    let body = match &origin.record {
        Some((line, record)) if format == OutputFormat::Json => {
            json::error_line(record.raw("id"), *line, &format!("{error:#}"))
        }
        _ => String::new(),
    };
    Answer { body, is_lost: origin.record.is_none(), ..Answer::failure(origin.describe(error)) }
}
