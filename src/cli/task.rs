//! Running a command over its inputs, each alone or all together.

use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use summarize::Document;

use super::action::{Action, Subject};
use super::args::{ExtractArgs, InputArgs, KeywordArgs, OutputArgs, OutputFormat, SummaryArgs};
use super::batch::{Batch, Origin};
use super::output::json::{self, Provenance};
use super::sink::{Answer, Sink};
use super::sources::Source;
use super::{Outcome, output_dir};

pub struct Task<'a> {
    action: Action<'a>,
    format: Option<OutputFormat>,
    merges: bool,
    output: &'a OutputArgs,
}

/// A task, with what follows from its inputs.
struct Run<'a> {
    task: &'a Task<'a>,
    batch: Batch<'a>,
    format: OutputFormat,
    has_colour: bool,
}

impl<'a> Task<'a> {
    pub fn summary(args: &'a SummaryArgs) -> Result<Self> {
        Ok(Self {
            action: Action::Summarize(args.summarizer()?, args),
            format: args.format,
            merges: args.merge,
            output: &args.output,
        })
    }

    pub fn keywords(args: &'a KeywordArgs) -> Result<Self> {
        let extractor = args.phrases.extractor(&args.common.input)?.count(args.count);
        Ok(Self {
            action: Action::Keywords(extractor),
            merges: args.merge,
            ..Self::extract(&args.common)
        })
    }

    pub fn extract(args: &'a ExtractArgs) -> Self {
        Self {
            action: Action::Extract,
            format: args.format.map(Into::into),
            merges: false,
            output: &args.output,
        }
    }

    pub fn run(&self, input: &InputArgs) -> Result<Outcome> {
        let folder = self.output.output_dir.as_deref();
        let batch = Batch::new(input, folder, false);
        // One format serves the whole run, so that the output can be parsed.
        let format = self.format.unwrap_or(if batch.has_records() {
            OutputFormat::Json
        } else {
            OutputFormat::Text
        });
        let has_colour = format == OutputFormat::Highlight
            && folder.is_none()
            && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let run = Run { task: self, batch, format, has_colour };
        run.check(folder)?;

        let mut sink = Sink::new(folder, run.batch.progress.clone());
        if self.merges {
            run.together(&mut sink)
        } else {
            run.each_alone(&mut sink)
        }
        Ok(sink.finish())
    }
}

impl Run<'_> {
    fn check(&self, folder: Option<&Path>) -> Result<()> {
        let (batch, merges) = (&self.batch, self.task.merges);
        json::check_kept_fields(&batch.args.keep)?;
        let shares_a_stream = batch.has_records() || batch.sources.len() > 1 && folder.is_none();
        ensure!(
            self.format != OutputFormat::Html || merges || !shares_a_stream,
            "a page shows one summary; add --merge, or --output-dir for a page a file"
        );
        let Some(folder) = folder else { return Ok(()) };
        let sources = batch.sources.iter().filter(|source| !source.has_fault()).take(if merges {
            1
        } else {
            usize::MAX
        });
        let targets: Vec<_> =
            sources.filter_map(|source| Some((source, self.target(source)?))).collect();
        output_dir::check(folder, &targets, &batch.sources)
    }

    /// The file for a source's results in the output folder, if there is one.
    fn target(&self, source: &Source) -> Option<PathBuf> {
        self.task.output.output_dir.as_ref()?;
        let extension = match self.format {
            OutputFormat::Text | OutputFormat::Highlight => "txt",
            OutputFormat::Json if source.holds_records && !self.task.merges => "jsonl",
            OutputFormat::Json => "json",
            OutputFormat::Markdown => "md",
            OutputFormat::Html => "html",
            OutputFormat::Dot => "dot",
        };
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
        let output = self.task.output;
        let can_be_named = matches!(
            self.format,
            OutputFormat::Text | OutputFormat::Markdown | OutputFormat::Highlight
        );
        let is_named = can_be_named && !output.no_name && (output.with_name || is_one_of_many);
        Ok(Answer {
            name_line: is_named.then(subject.title),
            ..self.task.action.answer(subject, self.format, self.has_colour)?
        })
    }

    fn each_alone(&self, sink: &mut Sink) {
        let args = self.batch.args;
        let work = |origin: &Origin, documents: Vec<Document>| {
            let provenance = Provenance::of_input(origin, &args.keep);
            let subject = Subject {
                documents: &documents,
                is_merge: origin.is_list(args),
                title: &|| origin.title(),
                provenance,
            };
            self.answer(
                &subject,
                origin.record.is_some()
                    || self.batch.is_plural && self.task.output.output_dir.is_none(),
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
        self.batch.run(
            |_, documents| Ok(documents),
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
                title: &|| names.join(", "),
                provenance: Provenance::of_merge(&names),
            };
            let answer = self
                .answer(&subject, false)
                .map(|answer| Answer { target: self.target(&self.batch.sources[0]), ..answer });
            sink.accept(vec![answer.unwrap_or_else(|error| Answer::failure(format!("{error:#}")))]);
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
