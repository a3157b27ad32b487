//! What a command does with each document, and how it prints that.

use anyhow::Result;
use serde_json::json;
use summarize::{Document, KeywordExtractor, Summarizer};

use super::Outcome;
use super::args::{ExtractArgs, KeywordArgs, OutputArgs, OutputFormat, SummaryArgs};
use super::batch::{Batch, Origin};
use super::json::{self, KeywordFields, Provenance, SummaryFields};
use super::sink::{Answer, Sink};

pub struct Task<'a> {
    action: Action<'a>,
    format: Option<OutputFormat>,
    merges: bool,
    output: &'a OutputArgs,
}

enum Action<'a> {
    Summarize(Summarizer, &'a SummaryArgs),
    Keywords(KeywordExtractor),
    Extract,
}

/// The documents behind one result.
struct Subject<'a> {
    documents: &'a [Document],
    is_merge: bool,
    title: &'a dyn Fn() -> String,
    provenance: Provenance<'a>,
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

    pub fn run(&self, batch: &Batch) -> Result<Outcome> {
        json::check_kept_fields(&batch.args.keep)?;
        // One format serves the whole run, so that the output can be parsed.
        let has_records = batch.sources.iter().any(|source| source.holds_records);
        let format = self.format.unwrap_or(if has_records {
            OutputFormat::Json
        } else {
            OutputFormat::Text
        });
        let is_named = format != OutputFormat::Json
            && !self.output.no_name
            && (self.output.with_name || batch.is_plural && !self.merges);
        let answer = |subject: Subject| {
            Ok(Answer { name_line: is_named.then(subject.title), ..self.answer(format, &subject)? })
        };

        let mut sink = Sink::new();
        if self.merges {
            merge(batch, &mut sink, answer);
        } else {
            batch.run(
                |origin, documents| {
                    let provenance = Provenance::of_input(origin, &batch.args.keep);
                    answer(Subject {
                        documents: &documents,
                        is_merge: origin.is_list(batch.args),
                        title: &|| origin.title(),
                        provenance,
                    })
                },
                |origin, result| result.unwrap_or_else(|error| failure(format, origin, &error)),
                |answers| sink.accept(answers),
            );
        }
        Ok(sink.outcome)
    }

    fn answer(&self, format: OutputFormat, subject: &Subject) -> Result<Answer> {
        let Subject { documents, is_merge, provenance, .. } = subject;
        let is_json = format == OutputFormat::Json;
        Ok(match &self.action {
            Action::Summarize(summarizer, args) => {
                let summary = if *is_merge {
                    summarizer.merge(documents)
                } else {
                    summarizer.summarize(&documents[0])
                };
                let unmatched = args.query.as_ref().filter(|_| summary.is_query_unmatched());
                let notice = unmatched.map(|query| {
                    format!(
                        "{}: no sentence matches the query {query:?}; this is the plain summary",
                        (subject.title)()
                    )
                });
                let body = match format {
                    OutputFormat::Text | OutputFormat::Markdown => summary.into(),
                    OutputFormat::Json => {
                        provenance.line(SummaryFields::new(&summary, args.all))?
                    }
                };
                Answer { notice, ..Answer::body(body) }
            }
            Action::Keywords(extractor) => {
                let found = extractor.extract_merged(documents);
                let lines =
                    || found.phrases.iter().flat_map(|phrase| [&phrase.text, "\n"]).collect();
                Answer::body(if is_json {
                    provenance.line(KeywordFields::new(&found))?
                } else {
                    lines()
                })
            }
            Action::Extract => {
                let texts: Vec<&str> = documents.iter().map(Document::text).collect();
                let fields = || {
                    if *is_merge { json!({ "texts": texts }) } else { json!({ "text": texts[0] }) }
                };
                Answer::body(if is_json { provenance.line(fields())? } else { texts.join("\n\n") })
            }
        })
    }
}

/// Reads all inputs, and answers once for those that could be read.
fn merge(batch: &Batch, sink: &mut Sink, answer: impl Fn(Subject) -> Result<Answer>) {
    let (mut documents, mut names, mut has_any) = (Vec::new(), Vec::new(), false);
    batch.run(
        |_, documents| Ok(documents),
        |origin, result| {
            (origin.title(), result.map_err(|error| failure(OutputFormat::Text, origin, &error)))
        },
        |results| {
            for (name, result) in results {
                has_any |= result.is_ok();
                // A failed input keeps its place, so that positions still match the arguments.
                documents.extend(result.unwrap_or_else(|failure| {
                    sink.accept(vec![failure]);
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
        sink.accept(vec![
            answer(subject).unwrap_or_else(|error| Answer::failure(format!("{error:#}"))),
        ]);
    }
}

fn failure(format: OutputFormat, origin: &Origin, error: &anyhow::Error) -> Answer {
    let cause = format!("{error:#}");
    let body = match &origin.record {
        Some((line, record)) if format == OutputFormat::Json => {
            json::error_line(record.raw("id"), *line, &cause)
        }
        _ => String::new(),
    };
    Answer { body, ..Answer::failure(format!("{}: {cause}", origin.label())) }
}
