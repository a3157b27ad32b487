//! What a command does with each document, and how it prints that.

use anyhow::Result;
use serde_json::json;
use summarize::{Document, KeywordExtractor, Summarizer};

use super::Outcome;
use super::args::{ExtractArgs, KeywordArgs, OutputArgs, OutputFormat, SummaryArgs};
use super::batch::{Batch, Origin};
use super::json::{self, KeywordFields, SummaryFields};
use super::sink::{Answer, Sink};

pub struct Task<'a> {
    action: Action,
    format: Option<OutputFormat>,
    output: &'a OutputArgs,
}

enum Action {
    Summarize { summarizer: Summarizer, all: bool },
    Keywords(KeywordExtractor),
    Extract,
}

impl<'a> Task<'a> {
    pub fn summary(args: &'a SummaryArgs) -> Result<Self> {
        let action = Action::Summarize { summarizer: args.summarizer()?, all: args.all };
        Ok(Self { action, format: args.format, output: &args.output })
    }

    pub fn keywords(args: &'a KeywordArgs) -> Result<Self> {
        let extractor = args.phrases.extractor(&args.common.input)?.count(args.count);
        Ok(Self { action: Action::Keywords(extractor), ..Self::extract(&args.common) })
    }

    pub fn extract(args: &'a ExtractArgs) -> Self {
        Self { action: Action::Extract, format: args.format.map(Into::into), output: &args.output }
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
            && (self.output.with_name || batch.is_plural);

        let mut sink = Sink::new();
        batch.run(
            |origin, documents| self.render(format, origin, documents, &batch.args.keep),
            |origin, result| match result {
                Ok(body) => {
                    Answer { name_line: is_named.then(|| title(origin)), body, failure: None }
                }
                Err(error) => failure(format, origin, &error),
            },
            |answers| sink.accept(answers),
        );
        Ok(sink.outcome)
    }

    fn render(
        &self,
        format: OutputFormat,
        origin: &Origin,
        documents: &[Document],
        kept: &[String],
    ) -> Result<String> {
        match &self.action {
            Action::Summarize { summarizer, all } => {
                let summary = summarizer.summarize(&documents[0]);
                match format {
                    OutputFormat::Text => Ok(summary.into()),
                    OutputFormat::Json => {
                        json::line(origin, kept, SummaryFields::new(&summary, *all))
                    }
                }
            }
            Action::Keywords(extractor) => {
                let found = extractor.extract_merged(documents);
                match format {
                    OutputFormat::Json => json::line(origin, kept, KeywordFields::new(&found)),
                    OutputFormat::Text => {
                        Ok(found.phrases.iter().flat_map(|phrase| [&phrase.text, "\n"]).collect())
                    }
                }
            }
            Action::Extract => match format {
                OutputFormat::Json => {
                    json::line(origin, kept, json!({ "text": documents[0].text() }))
                }
                OutputFormat::Text => Ok(documents[0].text().into()),
            },
        }
    }
}

/// A record's `id` if it has one, or else where the input is.
fn title(origin: &Origin) -> String {
    let id = origin.record.as_ref().and_then(|(_, record)| record.raw("id"));
    id.map_or_else(
        || origin.label(),
        |id| serde_json::from_str(id.get()).unwrap_or_else(|_| id.get().into()),
    )
}

fn failure(format: OutputFormat, origin: &Origin, error: &anyhow::Error) -> Answer {
    let cause = format!("{error:#}");
    let body = match &origin.record {
        Some((line, record)) if format == OutputFormat::Json => {
            json::error_line(record.raw("id"), *line, &cause)
        }
        _ => String::new(),
    };
    Answer { name_line: None, body, failure: Some(format!("{}: {cause}", origin.label())) }
}
