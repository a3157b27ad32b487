//! The result of summarizing: the chosen sentences, and what became of the others.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use crate::document::{Anchor, Document};
use crate::keywords::{KeywordExtractor, Keywords};
use crate::rank::{Method, Ranking, Status, Tuning};
use crate::select::{Selection, shortened};
use crate::text::{Language, Text};
use crate::typography::fold_spaces;

/// A summary. It displays as it is printed.
#[derive(Debug)]
pub struct Summary<'a> {
    pub(crate) text: Text<'a>,
    pub(crate) method: Method,
    pub(crate) tuning: Tuning,
    pub(crate) ranking: Ranking,
    pub(crate) best_first: Vec<u32>,
    pub(crate) selection: Selection,
    pub(crate) is_merged: bool,
}

/// A sentence or a heading, and its standing.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sentence<'a> {
    /// Its position among all sentences and headings, from 0.
    pub index: usize,
    /// The text as written, with its white space folded to single spaces.
    pub text: Cow<'a, str>,
    /// The byte offset of its start in [`Document::text`].
    pub start: usize,
    /// The byte offset of its end there.
    pub end: usize,
    /// The method's score, to eight significant digits.
    pub score: f64,
    /// Its place by score, from 1. Duplicates and headings have none.
    pub rank: Option<usize>,
    /// What became of it.
    pub status: Status,
    /// Whether it is in the summary.
    pub selected: bool,
    /// For a duplicate, the index of the sentence that it repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<usize>,
    /// In a merge, the position of its document, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<usize>,
    /// The heading above it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<Cow<'a, str>>,
    /// In a PDF, the page on which it starts, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// In subtitles, the second at which its first cue starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// Whether it was cut to fit a budget. If so, `text` ends in `…` and `end` is at the cut.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

impl<'a> Summary<'a> {
    /// The summary as it is printed.
    pub fn as_str(&self) -> &str {
        &self.selection.printed
    }

    /// The language that the text was read in.
    pub fn language(&self) -> Language {
        self.text.language
    }

    /// The method that scored the sentences.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The thresholds and the damping factor that were used.
    pub fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// The documents that were summarized.
    pub fn documents(&self) -> &'a [Document] {
        self.text.documents
    }

    /// How many sentences the text has, headings aside.
    pub fn sentence_count(&self) -> usize {
        self.text.sentence_count
    }

    /// Whether no sentence has a term of the query, so that this is the plain summary.
    pub fn is_query_unmatched(&self) -> bool {
        self.ranking.is_query_unmatched
    }

    /// The key phrases of the whole text, without reading it again.
    pub fn keywords(&self, extractor: &KeywordExtractor) -> Keywords {
        extractor.keywords(&self.text)
    }

    /// The chosen sentences, in the summary's order.
    pub fn sentences(&self) -> impl Iterator<Item = Sentence<'a>> {
        self.describe(self.selection.chosen.iter().map(|&sentence| sentence as usize))
    }

    /// Every sentence and heading, in document order.
    pub fn all_sentences(&self) -> impl Iterator<Item = Sentence<'a>> {
        self.describe(self.text.reading_order().into_iter())
    }

    pub(crate) fn describe(
        &self,
        spans: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Sentence<'a>> {
        let mut standings = vec![(None, false); self.text.spans.len()];
        for (place, &sentence) in self.best_first.iter().enumerate() {
            standings[sentence as usize].0 = Some(place + 1);
        }
        for &sentence in &self.selection.chosen {
            standings[sentence as usize].1 = true;
        }
        spans.map(move |span| {
            let (rank, selected) = standings[span];
            let (raw, start) = (self.text.raw(span), self.text.spans[span].range.start);
            let cut = self.selection.cut.filter(|_| selected);
            let section = Some(span)
                .filter(|&span| span < self.text.sentence_count)
                .and_then(|span| self.text.section(span));
            let (page, time) = match self.text.document(span).anchor_at(start) {
                Some(Anchor::Page(page)) => (Some(page), None),
                Some(Anchor::Time(time)) => (None, Some(time)),
                None => (None, None),
            };
            Sentence {
                index: self.text.position(span),
                text: cut.map_or_else(|| fold_spaces(raw), |kept| shortened(&raw[..kept]).into()),
                start,
                end: start + cut.unwrap_or(raw.len()),
                score: self.ranking.scores.get(span).copied().unwrap_or(0.0),
                rank,
                status: self.ranking.statuses.get(span).copied().unwrap_or(Status::Heading),
                selected,
                duplicate_of: self
                    .ranking
                    .original(span)
                    .map(|original| self.text.position(original)),
                document: self.is_merged.then_some(self.text.spans[span].document as usize),
                section: section.map(|heading| fold_spaces(self.text.raw(heading))),
                page,
                time,
                truncated: cut.is_some(),
            }
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl From<Summary<'_>> for String {
    fn from(summary: Summary<'_>) -> Self {
        summary.selection.printed
    }
}
