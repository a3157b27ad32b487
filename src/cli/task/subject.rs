//! The documents behind one result, and what a command makes of them.

use std::borrow::Cow;

use anyhow::Result;
use serde::{Serialize, Serializer};
use serde_json::json;
use serde_json::value::RawValue;

use crate::cli::batch::Origin;
use crate::cli::input::Source;
use crate::cli::output::Answer;
use crate::cli::request::Action;
use crate::{Analysis, Document, Options, OutputFormat, Provenance, RenderOptions};

pub struct Subject<'a> {
    pub analysis: &'a Analysis,
    pub options: &'a Options,
    /// The name of each document, and the inputs that they are from.
    pub names: &'a [String],
    pub sources: &'a [Source],
    pub copied: Copied<'a>,
    pub provenance: Provenance<'a>,
}

impl Subject<'_> {
    pub fn title(&self) -> String {
        self.names.join(", ")
    }

    pub fn answer(&self, action: Action, colour: bool) -> Result<Answer> {
        let is_json = self.options.format == OutputFormat::Json;
        Ok(Answer::body(match action {
            Action::Summarize => return self.summary(colour),
            Action::Keywords if is_json => self.json_line(self.analysis.keywords(self.options)?)?,
            Action::Keywords => {
                let phrases = self.analysis.keywords(self.options)?.phrases;
                phrases.iter().flat_map(|phrase| [&phrase.text, "\n"]).collect()
            }
            Action::Extract => {
                let texts: Vec<_> =
                    self.analysis.documents().iter().map(Document::excerpt).collect();
                match (is_json, self.analysis.is_merge()) {
                    (false, _) => texts.join("\n\n"),
                    (true, false) => self.json_line(json!({ "text": texts[0] }))?,
                    (true, true) => self.json_line(json!({ "texts": texts }))?,
                }
            }
        }))
    }

    fn summary(&self, colour: bool) -> Result<Answer> {
        let (summary, query) = (self.analysis.summarize(self.options)?, &self.options.query);
        let notice = query.as_ref().filter(|_| summary.is_match_weak()).map(|query| {
            let title = self.title();
            if summary.is_query_unmatched() {
                format!(
                    "{title}: no sentence matches the query {query:?}; this is the plain summary"
                )
            } else {
                format!(
                    "{title}: even the best match for {query:?} is weak; the text may not answer it"
                )
            }
        });
        let body = match self.options.format {
            OutputFormat::Text | OutputFormat::Markdown => summary.into(),
            OutputFormat::Json => {
                let mut report = summary.report();
                report.title.take_if(|_| self.copied.has("title"));
                self.json_line(report)?
            }
            format => {
                let paths: Vec<Cow<str>> = self.sources.iter().map(Source::label).collect();
                let named = RenderOptions::named(self.names, &paths);
                summary.render(format, &RenderOptions { query: query.clone(), colour, ..named })?
            }
        };
        Ok(Answer {
            notices: notice.into_iter().collect(),
            is_coloured: colour,
            ..Answer::body(body)
        })
    }

    fn json_line(&self, result: impl Serialize) -> crate::Result<String> {
        self.provenance.json_line(&self.copied, result)
    }
}

/// Fields of the input's record, as it spells them.
#[derive(Default)]
pub struct Copied<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'a> Copied<'a> {
    /// The record's `id`, and the fields that are to be `kept`.
    pub fn new(origin: &Origin<'a>, kept: &'a [String]) -> Self {
        let mut copied = Self::default();
        for name in ["id"].into_iter().chain(kept.iter().map(String::as_str)) {
            let value = origin.record.as_ref().and_then(|(_, record)| record.raw(name));
            let field = value.filter(|_| !copied.has(name)).map(|value| (name, value));
            copied.0.extend(field);
        }
        copied
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|&(known, _)| known == name)
    }
}

impl Serialize for Copied<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}
