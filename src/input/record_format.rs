//! The formats of records, and how each is recognized.

use std::path::Path;

use serde::de::IgnoredAny;

use crate::support::table::table;

/// How many lines tell JSON Lines from a text that starts with an object.
const TELLING_LINES: usize = 3;

table! {
    /// A format that holds many documents. `docs/batches.md` describes each.
    pub enum RecordFormat("format of records"): &'static [&'static str];

    JsonLines "jsonl" "JSON Lines: one document a record" => &["jsonl", "ndjson"];
    Json "json" "A JSON array: one document an element" => &["json"];
    Csv "csv" "A table with commas or semicolons: one document a row" => &["csv"];
    Tsv "tsv" "A table with tabs: one document a row" => &["tsv"];
}

impl RecordFormat {
    /// Whether its records are the rows of a table.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    /// The format that a path's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let is_named = |known: &&str| extension.eq_ignore_ascii_case(known);
        Self::ALL.iter().copied().find(|format| format.row().iter().any(is_named))
    }

    /// The kind of JSON that an input starts with. `is_cut` tells whether more follows `head`.
    pub(super) fn from_head(head: &[u8], is_cut: bool) -> Option<Self> {
        let (head, ..) = encoding_rs::UTF_8.decode(head);
        let head = head.trim_start();
        if !head.strip_prefix('[').unwrap_or(head).trim_start().starts_with('{') {
            return None;
        }
        let parse = |text| serde_json::from_str::<IgnoredAny>(text);
        let mut lines =
            head.lines().map(str::trim).filter(|line| !line.is_empty()).take(TELLING_LINES);
        if lines.clone().all(|line| line.starts_with('{')) && lines.any(|line| parse(line).is_ok())
        {
            return Some(Self::JsonLines);
        }
        parse(head).err().is_none_or(|error| is_cut && error.is_eof()).then_some(Self::Json)
    }
}
