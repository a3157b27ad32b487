//! What a line of JSON says of its input, before the result.

use std::borrow::Cow;

use anyhow::Result;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::Document;
use crate::cli::batch::Origin;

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
    /// The parts that could not be read. In a merge, each starts with its document's name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    omissions: Vec<String>,
    /// How messages name the input, if it is one.
    #[serde(skip)]
    label: Option<Cow<'a, str>>,
}

impl<'a> Provenance<'a> {
    pub fn of_input(origin: &Origin<'a>, kept: &'a [String], documents: &[Document]) -> Self {
        let copied = Copied::new(origin, kept);
        Self {
            source: (!copied.has("source")).then(|| origin.source.name()),
            copied,
            sources: &[],
            omissions: documents.iter().flat_map(Document::omissions).cloned().collect(),
            label: Some(origin.source.label()),
        }
    }

    pub fn of_merge(sources: &'a [String], documents: &[Document]) -> Self {
        let omissions = sources.iter().zip(documents).flat_map(|(name, document)| {
            document.omissions().iter().map(move |omission| format!("{name}: {omission}"))
        });
        Self {
            copied: Copied(Vec::new()),
            source: Some(sources.join(", ").into()),
            sources,
            omissions: omissions.collect(),
            label: None,
        }
    }

    /// Whether a field of this name is copied from the input.
    pub fn has_copied(&self, name: &str) -> bool {
        self.copied.has(name)
    }

    /// A message for each part that could not be read.
    pub fn omission_notices(&self) -> impl Iterator<Item = String> {
        self.omissions.iter().map(|omission| match &self.label {
            Some(label) => format!("{label}: {omission}"),
            None => omission.clone(),
        })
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
