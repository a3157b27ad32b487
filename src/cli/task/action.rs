//! What a command makes of the documents behind one result.

use anyhow::Result;
use serde_json::json;

use super::json::Provenance;
use crate::cli::input::Source;
use crate::cli::output::Answer;
use crate::cli::request::Action;
use crate::cli::short_names;
use crate::{Document, OutputFormat, RenderOptions};

/// The documents behind one result.
pub struct Subject<'a> {
    pub documents: &'a [Document],
    pub is_merge: bool,
    pub title: String,
    /// A record's own query.
    pub query: Option<String>,
    /// The name of each document, and the inputs that they are from.
    pub names: &'a [String],
    pub sources: &'a [Source],
    pub provenance: Provenance<'a>,
}

/// How a result is written.
#[derive(Clone, Copy)]
pub struct Form {
    pub format: OutputFormat,
    /// Whether it is a line of JSON. With another `format`, its `summary` is in that.
    pub is_json: bool,
    pub colour: bool,
}

impl Action {
    pub fn answer(&self, subject: &Subject, form: Form) -> Result<Answer> {
        let Subject { documents, is_merge, title, provenance, .. } = subject;
        let Form { format, is_json, colour } = form;
        Ok(match self {
            Self::Summarize { summarizer, query, lists_all } => {
                let summarizer = summarizer.clone().layout(format.layout());
                let summarizer = subject.query.iter().fold(summarizer, crate::Summarizer::query);
                let query = subject.query.as_ref().or(query.as_ref());
                let summary = if *is_merge {
                    summarizer.merge(documents)
                } else {
                    summarizer.summarize(&documents[0])
                };
                if let Some(failure) = summary.model_failure() {
                    anyhow::bail!("{failure}");
                }
                let notice = query.filter(|_| summary.is_match_weak()).map(|query| {
                    if summary.is_query_unmatched() {
                        format!("{title}: no sentence matches the query {query:?}; this is the plain summary")
                    } else {
                        format!("{title}: even the best match for {query:?} is weak; the text may not answer it")
                    }
                });
                let options = || {
                    let document_names = short_names::shorten(subject.names, subject.sources);
                    let title = short_names::heading(&document_names);
                    RenderOptions { title, document_names, query: query.cloned(), colour }
                };
                let body = if is_json {
                    let mut report =
                        if *lists_all { summary.full_report() } else { summary.report() };
                    report.title.take_if(|_| provenance.has_copied("title"));
                    if format != OutputFormat::Json {
                        let rendered = summary.render(format, &options())?;
                        report.summary = rendered.trim_end_matches('\n').into();
                    }
                    provenance.line(report)?
                } else if format == OutputFormat::Text {
                    summary.into()
                } else {
                    summary.render(format, &options())?
                };
                Answer {
                    notices: notice.into_iter().collect(),
                    is_coloured: colour,
                    ..Answer::body(body)
                }
            }
            Self::Keywords(extractor) => {
                let found = extractor.extract_merged(documents);
                let lines =
                    || found.phrases.iter().flat_map(|phrase| [&phrase.text, "\n"]).collect();
                Answer::body(if is_json { provenance.line(&found)? } else { lines() })
            }
            Self::Extract => {
                let texts: Vec<_> = documents.iter().map(Document::excerpt).collect();
                let fields = || {
                    if *is_merge { json!({ "texts": texts }) } else { json!({ "text": texts[0] }) }
                };
                Answer::body(if is_json { provenance.line(fields())? } else { texts.join("\n\n") })
            }
        })
    }
}
