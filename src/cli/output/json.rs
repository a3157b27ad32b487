//! The JSON line of one result.

use std::borrow::Cow;

use anyhow::{Result, bail};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use summarize::{Keyword, Keywords, Sentence, Summary};

use crate::cli::batch::Origin;

/// The fields of results. A kept field of the same name would hide one of them.
const OWN_FIELDS: [&str; 8] =
    ["language", "method", "sentence_count", "summary", "sentences", "keywords", "line", "error"];

pub fn check_kept_fields(names: &[String]) -> Result<()> {
    match names.iter().find(|name| OWN_FIELDS.contains(&name.as_str())) {
        Some(name) => bail!(
            "--keep {name}: the output has a field of that name; rename the input's, or match results by \"id\""
        ),
        None => Ok(()),
    }
}

#[derive(Serialize)]
pub struct SummaryFields<'a> {
    language: &'static str,
    method: &'static str,
    sentence_count: usize,
    summary: &'a str,
    sentences: Sentences<'a>,
}

impl<'a> SummaryFields<'a> {
    pub fn new(summary: &'a Summary<'a>, all: bool) -> Self {
        Self {
            language: summary.language().code(),
            method: summary.method().name(),
            sentence_count: summary.sentence_count(),
            summary: summary.as_str().trim_end_matches('\n'),
            sentences: Sentences { summary, all },
        }
    }
}

#[derive(Serialize)]
pub struct KeywordFields<'a> {
    language: &'static str,
    keywords: &'a [Keyword],
}

impl<'a> KeywordFields<'a> {
    pub fn new(found: &'a Keywords) -> Self {
        Self { language: found.language.code(), keywords: &found.phrases }
    }
}

struct Sentences<'a> {
    summary: &'a Summary<'a>,
    all: bool,
}

impl Serialize for Sentences<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let sentences: &mut dyn Iterator<Item = Sentence> = if self.all {
            &mut self.summary.all_sentences()
        } else {
            &mut self.summary.sentences()
        };
        serializer.collect_seq(sentences)
    }
}

/// Fields of the input's record, as it spells them.
struct Copied<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'a> Copied<'a> {
    fn new(origin: &Origin<'a>, kept: &'a [String]) -> Self {
        let mut fields = Vec::new();
        for name in ["id"].into_iter().chain(kept.iter().map(String::as_str)) {
            let value = origin.record.as_ref().and_then(|(_, record)| record.raw(name));
            fields.extend(
                value
                    .filter(|_| fields.iter().all(|&(known, _)| known != name))
                    .map(|value| (name, value)),
            );
        }
        Self(fields)
    }

    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|&(known, _)| known == name)
    }
}

impl Serialize for Copied<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// The fields that tell where a result came from.
#[derive(Serialize)]
pub struct Provenance<'a> {
    #[serde(flatten)]
    copied: Copied<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<Cow<'a, str>>,
    /// In a merge, the name of each document.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    sources: &'a [String],
}

impl<'a> Provenance<'a> {
    pub fn of_input(origin: &Origin<'a>, kept: &'a [String]) -> Self {
        let copied = Copied::new(origin, kept);
        Self { source: (!copied.has("source")).then(|| origin.source.name()), copied, sources: &[] }
    }

    pub fn of_merge(sources: &'a [String]) -> Self {
        Self { copied: Copied(Vec::new()), source: Some(sources.join(", ").into()), sources }
    }

    /// One line of JSON: these fields, then `fields`.
    pub fn line(&self, fields: impl Serialize) -> Result<String> {
        #[derive(Serialize)]
        struct Line<A, B> {
            #[serde(flatten)]
            first: A,
            #[serde(flatten)]
            second: B,
        }
        Ok(serde_json::to_string(&Line { first: self, second: fields })? + "\n")
    }
}

/// What stands in the place of a bad record.
pub fn error_line(id: Option<&RawValue>, line: usize, error: &str) -> String {
    let id = id.map_or("null", RawValue::get);
    format!("{{\"id\":{id},\"line\":{line},\"error\":{}}}\n", serde_json::Value::from(error))
}
