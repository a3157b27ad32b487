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
use crate::render::listed;
use crate::support::typography::counted;
use crate::{Analysis, Document, Mode, Options, OutputFormat, Provenance, RenderOptions, Summary};

/// What standard output can show.
#[derive(Clone, Copy)]
pub struct Screen {
    /// Set if it is a terminal, and no format was asked for.
    pub columns: Option<usize>,
    pub has_colour: bool,
}

pub struct Subject<'a> {
    pub analysis: &'a Analysis,
    pub options: &'a Options,
    /// What messages call it.
    pub title: String,
    /// The name of each document, and the inputs that they are from.
    pub names: &'a [String],
    pub sources: &'a [Source],
    pub copied: Copied<'a>,
    pub provenance: Provenance<'a>,
}

impl Subject<'_> {
    pub fn answer(&self, action: Action, screen: Screen) -> Result<Answer> {
        let excerpts = self.analysis.excerpts(&self.options.reading)?;
        let mut answer = match action {
            Action::Summarize => self.summary(screen)?,
            Action::Keywords => Answer::body(self.keywords()?),
            Action::Extract | Action::Find => self.extract(&excerpts, screen)?,
        };
        let is_passed_over = |(whole, part): &(&Document, &Document)| {
            part.blocks().is_empty() && !whole.blocks().is_empty()
        };
        let count = self.analysis.documents().iter().zip(&*excerpts).filter(is_passed_over).count();
        if count > 0 {
            let (title, all) = (&self.title, counted(excerpts.len(), "document"));
            let part = self.options.reading.part();
            answer.notices.push(format!("{title}: left out {count} of {all} without {part}"));
        }
        Ok(answer)
    }

    fn keywords(&self) -> Result<String> {
        let keywords = self.analysis.keywords(self.options)?;
        Ok(match self.options.format {
            OutputFormat::Json => self.json_line(keywords)?,
            _ => keywords.phrases.iter().flat_map(|phrase| [&phrase.text, "\n"]).collect(),
        })
    }

    fn extract(&self, excerpts: &[Document], screen: Screen) -> Result<Answer> {
        let is_json = self.options.format == OutputFormat::Json;
        if is_json && self.analysis.is_merge() && self.options.length.is_none() {
            let texts: Vec<_> = excerpts.iter().map(Document::excerpt).collect();
            return Ok(Answer::body(self.json_line(json!({ "texts": texts }))?));
        }
        let extract = self.analysis.extract(self.options)?;
        let notice = extract
            .next
            .filter(|_| !is_json)
            .map(|next| format!("{}: more follows; go on with --start {next}", self.title));
        let mut body = if is_json { self.json_line(extract)? } else { extract.text };
        // In a pipe, the pages must add up to the text.
        body.extend(
            (screen.columns.is_some() && !body.ends_with('\n') && notice.is_some()).then_some('\n'),
        );
        Ok(Answer { notices: notice.into_iter().collect(), ..Answer::body(body) })
    }

    fn summary(&self, screen: Screen) -> Result<Answer> {
        let (summary, query) = (self.analysis.summarize(self.options)?, &self.options.query);
        let notice = query
            .as_ref()
            .filter(|_| summary.is_match_weak())
            .map(|query| self.doubt(&summary, query));
        let is_for_reading =
            self.options.format == OutputFormat::Text && summary.mode == Mode::Brief;
        let columns = screen.columns.filter(|_| is_for_reading);
        let colour = screen.has_colour
            && (columns.is_some() || self.options.format == OutputFormat::Highlight);
        let body = match self.options.format {
            _ if let Some(columns) = columns => summary.for_terminal(columns, colour),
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

    /// Why the text may not answer `query`.
    fn doubt(&self, summary: &Summary, query: &str) -> String {
        if summary.chooser() == "llm" {
            return format!("{}: the language model finds no answer to {query:?}", self.title);
        }
        let finding = match (summary.is_query_unmatched(), summary.as_str().is_empty()) {
            (true, false) => {
                format!(
                    "no sentence matches the query {query:?}; this is the plain summary of the text"
                )
            }
            (true, true) => {
                format!("no sentence matches the query {query:?}, so the text may not answer it")
            }
            (false, _) => {
                format!("even the best match for {query:?} is weak, so the text may not answer it")
            }
        };
        let lacking: Vec<String> =
            summary.lacking_words().iter().map(|word| format!("{word:?}")).collect();
        let lacks = if lacking.is_empty() {
            String::new()
        } else {
            format!("; it lacks {}", listed(lacking))
        };
        let remedy = cfg_select! {
            feature = "model" => if self.options.model.is_none() { "; --model finds answers in other words" } else { "" },
            _ => "",
        };
        format!("{}: {finding}{lacks}{remedy}", self.title)
    }

    pub fn json_line(&self, result: impl Serialize) -> crate::Result<String> {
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

    /// The line of JSON for a record that starts on `line`, and gave `error`.
    pub fn failure_row(mut self, line: usize, error: &anyhow::Error) -> String {
        if !self.has("id") {
            self.0.insert(0, ("id", RawValue::NULL));
        }
        let field = |&(name, value): &(&str, &RawValue)| format!("{}:{value},", json!(name));
        let fields: String = self.0.iter().map(field).collect();
        format!("{{{fields}\"line\":{line},\"error\":{}}}\n", json!(format!("{error:#}")))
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
