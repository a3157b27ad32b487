//! The formats of records, and how each is recognized.

use std::path::Path;

use serde::de::IgnoredAny;

/// How many lines tell JSON Lines from a text that starts with an object.
const TELLING_LINES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RecordFormat {
    JsonLines,
    Json,
    Csv,
    Tsv,
}

impl RecordFormat {
    pub const ALL: [Self; 4] = [Self::JsonLines, Self::Json, Self::Csv, Self::Tsv];

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::JsonLines => &["jsonl", "ndjson"],
            Self::Json => &["json"],
            Self::Csv => &["csv"],
            Self::Tsv => &["tsv"],
        }
    }

    pub fn name(self) -> &'static str {
        self.extensions()[0]
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::JsonLines => "JSON Lines: one document a record",
            Self::Json => "A JSON array: one document an element",
            Self::Csv => "A table with commas or semicolons: one document a row",
            Self::Tsv => "A table with tabs: one document a row",
        }
    }

    pub(super) fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let is_named = |own: &&str| extension.eq_ignore_ascii_case(own);
        Self::ALL.into_iter().find(|format| format.extensions().iter().any(is_named))
    }

    /// The kind of JSON that an input starts with. `is_cut` tells whether more follows `head`.
    pub fn from_head(head: &[u8], is_cut: bool) -> Option<Self> {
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
