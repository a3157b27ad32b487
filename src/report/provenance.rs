//! What a line of JSON says of its input, before the result.

use std::borrow::Cow;

use serde::Serialize;

use crate::document::Document;
use crate::support::error::{Error, Result};

/// The fields that tell where a result came from.
#[derive(Debug, Serialize)]
pub struct Provenance<'a> {
    /// The input's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) sources: &'a [String],
    /// The parts that could not be read. In a merge, each starts with its document's name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub omissions: Vec<String>,
}

impl<'a> Provenance<'a> {
    /// Of `documents` that all come from the input called `name`.
    pub fn of_input(name: Cow<'a, str>, documents: &[Document]) -> Self {
        let omissions = documents.iter().flat_map(Document::omissions).cloned().collect();
        Self { source: Some(name), sources: &[], omissions }
    }

    /// Of `documents` that each have one of `names`.
    pub fn of_merge(names: &'a [String], documents: &[Document]) -> Self {
        let omissions = names.iter().zip(documents).flat_map(|(name, document)| {
            document.omissions().iter().map(move |omission| format!("{name}: {omission}"))
        });
        let source = Some(names.join(", ").into());
        Self { source, sources: names, omissions: omissions.collect() }
    }

    /// One line of JSON with the fields of `first`, which may be `()`, then these, then those of
    /// `result`.
    ///
    /// # Errors
    /// If `first` or `result` is not serialized as an object.
    pub fn json_line(&self, first: impl Serialize, result: impl Serialize) -> Result<String> {
        #[derive(Serialize)]
        struct Line<A, B, C> {
            #[serde(flatten)]
            first: A,
            #[serde(flatten)]
            provenance: B,
            #[serde(flatten)]
            result: C,
        }
        json_line(&Line { first, provenance: self, result })
    }
}

pub(crate) fn json_line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(|error| Error::Io(error.into()))? + "\n")
}
