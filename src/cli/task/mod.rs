//! Running a command over its inputs, each alone or all together.

mod subject;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use serde_json::value::RawValue;

use super::batch::{Batch, Origin};
use super::input::Source;
use super::output::{self, Answer, Outcome, Sink};
use super::request::{Action, Inputs, Task};
use super::system::catch_panic;
use crate::{
    Analysis, Document, Mode, Options, OutputFormat, Provenance, Reading, escape_line,
    escape_markdown,
};
use subject::{Copied, Subject};

/// A task, with what follows from its inputs.
struct Run<'a> {
    task: Task,
    /// The sections and pages. They are picked from each input alone, so that one that lacks them
    /// does not fail a merge.
    excerpt: Reading,
    batch: Batch<'a>,
    format: OutputFormat,
    has_colour: bool,
}

pub fn run(mut task: Task, inputs: &Inputs) -> Result<Outcome> {
    let folder = task.folder.clone();
    let batch = Batch::new(inputs, folder.as_deref(), false);
    // One format serves the whole run, so that the output can be parsed.
    let usual = if batch.has_records() { OutputFormat::Json } else { OutputFormat::Text };
    let format = task.format.unwrap_or(usual);
    let has_colour = format == OutputFormat::Highlight
        && folder.is_none()
        && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    let (excerpt, options) = (task.options.reading.clone(), &mut task.options);
    (options.reading.sections, options.reading.pages) = (Vec::new(), None);
    options.format = format;
    let is_default =
        options.mode == Mode::Plain && options.method.is_none() && options.length.is_none();

    let mut run = Run { task, excerpt, batch, format, has_colour };
    run.check()?;
    run.load_model()?;
    if let Some(folder) = folder.as_ref().filter(|_| run.task.resumes) {
        run.skip_done(folder);
    }
    run.batch.start_progress();
    let mut sink = Sink::new(folder.as_deref(), run.batch.progress.clone());
    let is_prose = matches!(format, OutputFormat::Text | OutputFormat::Markdown);
    if run.task.action == Action::Summarize && is_default && is_prose {
        sink.suggest_brief_if_long();
    }
    if run.task.merges {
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

    fn load_model(&mut self) -> Result<()> {
        let Some(name) = &self.task.model else { return Ok(()) };
        cfg_select! {
            feature = "model" => {
                // Loading would otherwise start the pool, at its usual size.
                super::system::threads::prepare_for_batch(self.batch.inputs.jobs);
                let model = super::model::load(name.as_ref(), self.batch.inputs.timeout)?;
                self.task.options.model = Some(model);
                Ok(())
            }
            _ => anyhow::bail!("--model {}: {}", name.display(), crate::Error::missing_feature("model")),
        }
    }

    fn skip_done(&mut self, folder: &Path) {
        let is_done = |source| {
            self.target(source)
                .is_some_and(|target| output::resume::is_done(source, &folder.join(target)))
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
        let title = if is_named { subject.title() } else { String::new() };
        let name_line = || match (escape_line(&title), self.format) {
            // Without the blank line, the name would be part of the first paragraph.
            (name, OutputFormat::Markdown) => format!("==> {} <==\n", escape_markdown(&name)),
            (name, _) => format!("==> {name} <=="),
        };
        let answer = subject.answer(self.task.action, self.has_colour)?;
        Ok(Answer { name_line: is_named.then(name_line), ..answer })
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
            let document = self.excerpt.excerpt(document)?;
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
            let is_named =
                self.task.options.cite && (is_one_of_many || self.task.names == Some(true));
            let mut documents = self.prepare(origin, documents, is_named)?;
            let analysis = match origin.is_list(self.batch.inputs) {
                true => Analysis::merge(documents),
                false => Analysis::new(documents.remove(0)),
            };
            let mut options: Cow<Options> = Cow::Borrowed(&self.task.options);
            if let Some(field) = &self.task.query_field {
                options.to_mut().query = Some(origin.query(field)?);
            }
            let copied = Copied::new(origin, &self.task.kept_fields);
            let mut provenance = Provenance::of_input(origin.source.name(), analysis.documents());
            provenance.source.take_if(|_| copied.has("source"));
            let subject = Subject {
                analysis: &analysis,
                options: &options,
                names: &[origin.title()],
                sources: std::slice::from_ref(origin.source),
                copied,
                provenance,
            };
            let shares_output =
                origin.record.is_some() || is_one_of_many && self.task.folder.is_none();
            let mut answer = self.answer(&subject, shares_output)?;
            let notice = |omission| format!("{}: {omission}", origin.source.label());
            answer.notices.extend(subject.provenance.omissions.iter().map(notice));
            Ok(answer)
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
        if !has_any {
            return;
        }
        let analysis = Analysis::merge(documents);
        let subject = Subject {
            analysis: &analysis,
            options: &self.task.options,
            names: &names,
            sources: &self.batch.sources,
            copied: Copied::default(),
            provenance: Provenance::of_merge(&names, analysis.documents()),
        };
        sink.accept(vec![match catch_panic(|| self.answer(&subject, false)) {
            Ok(mut answer) => {
                answer.notices.extend(subject.provenance.omissions);
                Answer { target: self.target(&self.batch.sources[0]), ..answer }
            }
            Err(error) => Answer::failure(format!("{}: {error:#}", subject.title())),
        }]);
    }
}

/// In JSON, a row with the error stands in the place of a bad record.
fn failure(format: OutputFormat, origin: &Origin, error: &anyhow::Error) -> Answer {
    let row =
        origin.record.as_ref().filter(|_| format == OutputFormat::Json).map(|(line, record)| {
            let id = record.raw("id").map_or("null", RawValue::get);
            let error = serde_json::Value::from(format!("{error:#}"));
            format!("{{\"id\":{id},\"line\":{line},\"error\":{error}}}\n")
        });
    let (body, is_lost) = (row.unwrap_or_default(), origin.record.is_none());
    Answer { body, is_lost, ..Answer::failure(origin.describe(error)) }
}
