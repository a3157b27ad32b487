//! The options that decide what the sentences of a document are.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::language::Language;
use crate::support::error::{Error, Result};
use crate::support::table::serde_by_name;

/// Which text of a document is read, and in what language.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reading {
    /// By default it is detected.
    pub language: Option<Language>,
    /// Whether [asides](crate::Aside) are ranked as if they were body.
    pub with_asides: bool,
    /// As for [`Document::sections`]. Without any, all sections are read.
    #[serde(rename = "section")]
    pub sections: Vec<String>,
    /// As for [`Document::pages`]. By default all are read.
    pub pages: Option<Pages>,
}

impl Reading {
    /// These options, with those of `base` where they set nothing.
    #[must_use]
    pub fn or(self, base: &Self) -> Self {
        Self {
            language: self.language.or(base.language),
            with_asides: self.with_asides || base.with_asides,
            sections: if self.sections.is_empty() { base.sections.clone() } else { self.sections },
            pages: self.pages.or_else(|| base.pages.clone()),
        }
    }

    /// What is asked for, in a message.
    pub(crate) fn part(&self) -> String {
        let sections = self.sections.iter().map(|text| format!("a heading with \"{text}\""));
        let pages = self.pages.iter().map(|_| "text on those pages".into());
        sections.chain(pages).collect::<Vec<_>>().join(" and ")
    }

    /// The sections and pages of `document` that are asked for.
    ///
    /// # Errors
    /// [`Error::NotFound`] if it lacks them.
    pub fn excerpt(&self, mut document: Document) -> Result<Document> {
        if !self.sections.is_empty() {
            document = document.sections(&self.sections)?;
        }
        match &self.pages {
            Some(Pages(ranges)) => document.pages(ranges),
            None => Ok(document),
        }
    }
}

/// Pages or slides, counted from 1 and written as `3-7,12`, or `20-` to the end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pages(Vec<RangeInclusive<u32>>);

impl FromStr for Pages {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self> {
        list.split(',').map(parse_range).collect::<Result<_, _>>().map(Self).map_err(Error::Setting)
    }
}

fn parse_range(range: &str) -> Result<RangeInclusive<u32>, String> {
    let page = |text: &str| text.trim().parse::<u32>().ok().filter(|&page| page > 0);
    let (first, last) = match range.split_once(['-', '–']) {
        Some((first, "")) => (page(first), Some(u32::MAX)),
        Some((first, last)) => (page(first), page(last)),
        None => (page(range), page(range)),
    };
    match first.zip(last) {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some((first, last)) => Err(format!("a range runs upward; write --pages {last}-{first}")),
        None => Err(format!("expected pages from 1, such as 3-7,12 or 20-, not {range:?}")),
    }
}

impl fmt::Display for Pages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = self.0.iter().map(|range| format!("{}-{}", range.start(), range.end()));
        f.write_str(&ranges.collect::<Vec<_>>().join(","))
    }
}

serde_by_name!(Pages, to_string);
