//! What a command makes of the documents behind one result.

use anyhow::Result;
use serde_json::json;
use summarize::{Document, KeywordExtractor, Summarizer};

use super::args::{OutputFormat, SummaryArgs};
use super::output::json::{KeywordFields, Provenance, SummaryFields};
use super::output::{dot, highlight, html};
use super::sink::Answer;

pub enum Action<'a> {
    Summarize(Summarizer, &'a SummaryArgs),
    Keywords(KeywordExtractor),
    Extract,
}

/// The documents behind one result.
pub struct Subject<'a> {
    pub documents: &'a [Document],
    pub is_merge: bool,
    pub title: &'a dyn Fn() -> String,
    pub provenance: Provenance<'a>,
}

impl Action<'_> {
    /// What its results are called in the name of a file.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Summarize(..) => "summary",
            Self::Keywords(_) => "keywords",
            Self::Extract => "extract",
        }
    }

    pub fn answer(
        &self,
        subject: &Subject,
        format: OutputFormat,
        has_colour: bool,
    ) -> Result<Answer> {
        let Subject { documents, is_merge, title, provenance } = subject;
        let is_json = format == OutputFormat::Json;
        Ok(match self {
            Self::Summarize(summarizer, args) => {
                let summary = if *is_merge {
                    summarizer.merge(documents)
                } else {
                    summarizer.summarize(&documents[0])
                };
                let unmatched = args.query.as_ref().filter(|_| summary.is_query_unmatched());
                let notice = unmatched.map(|query| {
                    format!(
                        "{}: no sentence matches the query {query:?}; this is the plain summary",
                        title()
                    )
                });
                let body = match format {
                    OutputFormat::Text | OutputFormat::Markdown => summary.into(),
                    OutputFormat::Json => {
                        provenance.line(SummaryFields::new(&summary, args.all))?
                    }
                    OutputFormat::Highlight => highlight::render(&summary, has_colour),
                    OutputFormat::Html => html::render(&summary, &title())?,
                    OutputFormat::Dot => dot::render(&summary, &title())?,
                };
                Answer { notice, is_coloured: has_colour, ..Answer::body(body) }
            }
            Self::Keywords(extractor) => {
                let found = extractor.extract_merged(documents);
                let lines =
                    || found.phrases.iter().flat_map(|phrase| [&phrase.text, "\n"]).collect();
                Answer::body(if is_json {
                    provenance.line(KeywordFields::new(&found))?
                } else {
                    lines()
                })
            }
            Self::Extract => {
                let texts: Vec<&str> = documents.iter().map(Document::text).collect();
                let fields = || {
                    if *is_merge { json!({ "texts": texts }) } else { json!({ "text": texts[0] }) }
                };
                Answer::body(if is_json { provenance.line(fields())? } else { texts.join("\n\n") })
            }
        })
    }
}
