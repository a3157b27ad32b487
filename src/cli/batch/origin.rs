//! Where one result comes from, and how messages name that.

use anyhow::{Context, Result};

use crate::Document;
use crate::cli::input::{Record, Source};
use crate::cli::request::Inputs;

/// A file, or a record and the line on which it starts.
pub struct Origin<'a> {
    pub source: &'a Source,
    pub record: Option<(usize, Record<'a>)>,
}

impl Origin<'_> {
    /// `is_alone` tells whether all threads are for this one input.
    pub(super) fn documents(&self, inputs: &Inputs, is_alone: bool) -> Result<Vec<Document>> {
        match &self.record {
            Some((_, record)) => record.documents(&inputs.text_field),
            None => Ok(vec![self.source.read(inputs, is_alone)?]),
        }
    }

    /// The query in a record's field `name`.
    pub fn query(&self, name: &str) -> Result<String> {
        self.record.as_ref().context("not a record")?.1.query(name)
    }

    /// Whether this is a record with a list of texts.
    pub fn is_list(&self, inputs: &Inputs) -> bool {
        self.record
            .as_ref()
            .is_some_and(|(_, record)| record.list_field(&inputs.text_field).is_some())
    }

    /// A record's `id` if it has one, or else where the input is.
    pub fn title(&self) -> String {
        let id = self.record.as_ref().and_then(|(_, record)| record.raw("id"));
        id.map_or_else(
            || self.label(),
            |id| serde_json::from_str(id.get()).unwrap_or_else(|_| id.get().into()),
        )
    }

    /// The message for this input's failure.
    pub fn describe(&self, error: &anyhow::Error) -> String {
        format!("{}: {error:#}", self.label())
    }

    fn label(&self) -> String {
        let name = self.source.label();
        self.record
            .as_ref()
            .map_or_else(|| name.to_string(), |(line, _)| format!("{name}: line {line}"))
    }
}
