//! Running a command over its inputs, each alone or all together.

mod outputs;
mod search;
mod subject;

use std::borrow::Cow;
use std::io::IsTerminal;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use foldhash::HashSet;

use super::batch::{Batch, Origin};
use super::input::Listing;
use super::output::ledger::Ledger;
use super::output::{self, Answer, Outcome, Sink};
use super::request::{Action, Inputs, Task};
use super::system::catch_panic;
use crate::render::listed;
use crate::{
    Analysis, Document, Mode, Options, OutputFormat, Provenance, escape_line, escape_markdown,
};
use search::Search;
use subject::{Copied, Screen, Subject};

/// A task, with what follows from its inputs.
struct Run<'a> {
    task: Task,
    /// A hash of the options that decide an output.
    recipe: u64,
    batch: Batch<'a>,
    format: OutputFormat,
    screen: Screen,
    search: Search,
}

pub fn run(mut task: Task, inputs: &Inputs) -> Result<Outcome> {
    let folder = task.folder.clone();
    let mut listing = Listing::new(inputs, folder.as_deref());
    // A run over one file spares itself the reading of a ledger that may be long.
    let needs_ledger = task.resumes || listing.has_folder;
    let ledger = folder.as_deref().filter(|_| needs_ledger).map(Ledger::read).unwrap_or_default();
    if let Some(folder) = &folder {
        outputs::prepare(&mut listing, folder, &ledger);
    }
    let (mut notices, mut batch) =
        (Vec::from_iter(listing.notice()), Batch::new(inputs, listing, false));
    batch.is_slow = task.llm.is_some();
    // One format serves the whole run, so that the output can be parsed.
    let usual = if batch.has_records() { OutputFormat::Json } else { OutputFormat::Text };
    let format = task.format.unwrap_or(usual);
    let is_for_the_eye =
        task.format.is_none() && folder.is_none() && std::io::stdout().is_terminal();
    let screen = Screen {
        columns: is_for_the_eye.then(textwrap::termwidth),
        has_colour: (format == OutputFormat::Highlight || is_for_the_eye)
            && folder.is_none()
            && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never,
    };
    let options = &mut task.options;
    options.format = format;
    let is_default = options.mode == Mode::Plain
        && options.llm.is_none()
        && options.method.is_none()
        && options.length.is_none();

    let recipe = outputs::recipe(&task, &batch);
    let mut run = Run { task, recipe, batch, format, screen, search: Search::default() };
    run.check()?;
    run.load_model()?;
    if let Some(folder) = folder.as_ref().filter(|_| run.task.resumes) {
        notices.push(run.skip_current(folder, &ledger));
    }
    run.batch.start_progress();
    let mut sink = Sink::new(folder.as_deref(), run.batch.progress.clone());
    sink.accept(notices.into_iter().map(Answer::notice).collect());
    let is_prose = matches!(format, OutputFormat::Text | OutputFormat::Markdown);
    if run.task.action == Action::Summarize && is_default && is_prose {
        sink.suggest_brief_if_long();
    }
    if run.task.merges {
        run.together(&mut sink)
    } else {
        run.each_alone(&mut sink)
    }
    if let Some(failure) = run.search.failure() {
        sink.accept(vec![Answer::failure(failure)]);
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
            self.task.options.start.is_none() || !batch.has_several,
            "--start is a place in one document; name only that"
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
            sources.filter_map(|source| Some((source, self.target(source)?.path))).collect();
        output::folder::check(folder, &targets, &batch.sources)
    }

    fn load_model(&mut self) -> Result<()> {
        let Some(name) = &self.task.model else { return Ok(()) };
        cfg_select! {
            feature = "model" => {
                // Loading would otherwise start the pool, at its usual size.
                super::system::threads::prepare_for_batch(self.batch.inputs.jobs);
                let folder = super::model::locate(name.as_ref(), self.batch.inputs.timeout)?;
                self.task.options.model = Some(super::model::open(name.as_ref(), &folder)?);
                Ok(())
            }
            _ => anyhow::bail!("--model {}: {}", name.display(), crate::Error::missing_feature("model")),
        }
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
        if self.task.action == Action::Find {
            return self.search.answer(subject, &self.task.quote);
        }
        let answer = subject.answer(self.task.action, self.screen)?;
        Ok(Answer { name_line: is_named.then(name_line), ..answer })
    }

    fn each_alone(&self, sink: &mut Sink) {
        let work = |origin: &Origin, documents: Vec<Document>| {
            // A record's result has its id, and no file of its own.
            let is_one_of_many = self.batch.has_several && origin.record.is_none();
            let is_named =
                self.task.options.cite && (is_one_of_many || self.task.names == Some(true));
            let mut documents = named(origin, documents, is_named);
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
                title: origin.title(),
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
            let answer = result.unwrap_or_else(|error| self.failure(origin, &error));
            Answer { target: self.target(origin.source), ..answer }
        };
        let mut written = HashSet::default();
        self.batch.run(work, finish, |answers| {
            written.extend(
                answers.iter().filter_map(|answer| Some(answer.target.as_ref()?.path.clone())),
            );
            sink.accept(answers);
        });
        // An input without records has no answer, and must not keep an earlier output.
        let targets = self.batch.sources.iter().filter_map(|source| self.target(source));
        let unwritten = targets.filter(|target| !written.contains(&target.path));
        sink.accept(
            unwritten.map(|target| Answer { target: Some(target), ..Answer::default() }).collect(),
        );
    }

    /// Reads all inputs, and answers once for those that could be read.
    fn together(&self, sink: &mut Sink) {
        let (mut documents, mut names, mut has_any) = (Vec::new(), Vec::new(), false);
        let is_named = self.batch.has_several || self.task.names == Some(true);
        self.batch.run(
            |origin, documents| Ok(named(origin, documents, is_named)),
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
            title: listed(self.batch.inputs.labels()),
            names: &names,
            sources: &self.batch.sources,
            copied: Copied::default(),
            provenance: Provenance {
                source: Some(self.batch.inputs.labels().join(", ").into()),
                ..Provenance::of_merge(&names, analysis.documents())
            },
        };
        sink.accept(vec![match catch_panic(|| self.answer(&subject, false)) {
            Ok(mut answer) => {
                answer.notices.extend(subject.provenance.omissions);
                Answer { target: self.target(&self.batch.sources[0]), ..answer }
            }
            Err(error) => Answer::failure(format!("{}: {error:#}", subject.title)),
        }]);
    }

    /// In JSON, a row with the error stands in the place of a bad record.
    fn failure(&self, origin: &Origin, error: &anyhow::Error) -> Answer {
        let record = origin.record.as_ref().filter(|_| self.format == OutputFormat::Json);
        let row = record
            .map(|&(line, _)| Copied::new(origin, &self.task.kept_fields).failure_row(line, error));
        let (body, is_lost) = (row.unwrap_or_default(), origin.record.is_none());
        Answer { body, is_lost, ..Answer::failure(origin.describe(error)) }
    }
}

/// An input's documents, with the names to cite them by if it `is_named`.
fn named(origin: &Origin, documents: Vec<Document>, is_named: bool) -> Vec<Document> {
    let is_list = documents.len() > 1;
    let name = |(number, document): (usize, Document)| match is_list {
        _ if !is_named || document.name.is_some() => document,
        false => document.named(&origin.title()),
        true => document.named(&format!("{}, text {number}", origin.title())),
    };
    (1..).zip(documents).map(name).collect()
}
