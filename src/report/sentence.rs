//! One sentence of a result.

use std::borrow::Cow;

use serde::Serialize;

use crate::document::Aside;
use crate::rank::Status;

/// A sentence, an aside or a heading, and its standing.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sentence<'a> {
    /// Its position among all sentences and headings, from 0.
    pub index: usize,
    /// The text as written, with its white space folded to single spaces unless it is code.
    pub text: Cow<'a, str>,
    /// The byte offset of its start in [`Document::text`](crate::Document::text).
    pub start: usize,
    /// The byte offset of its end there.
    pub end: usize,
    /// The method's score, to eight significant digits.
    pub score: f64,
    /// For a match of a question, the probability that it answers. For one of a topic, its share of
    /// the best match's relevance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relevance: Option<f64>,
    /// Its place by score, from 1. Duplicates and headings have none, nor has an aside that
    /// matches no query.
    pub rank: Option<usize>,
    /// What became of it.
    pub status: Status,
    /// For an aside, which kind it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Aside>,
    /// Whether it is in the summary.
    pub selected: bool,
    /// For a duplicate, the index of the sentence that it repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<usize>,
    /// In a merge, the position of its document, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<usize>,
    /// In a merge, the name of its document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The heading above it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<Cow<'a, str>>,
    /// In a conversation, who says it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<Cow<'a, str>>,
    /// In plain text, the line on which it starts, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// In a PDF, the page on which it starts, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// In a presentation, its slide, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slide: Option<u32>,
    /// The second at which it is said: from the start of a recording, or in a chat from midnight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// Whether it was cut to fit a budget. If so, `text` ends in `…` and `end` is at the cut.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
    /// Whether it is in the summary only as the neighbour of a chosen sentence.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub context: bool,
    /// Its citation without the brackets, if the summary [cites](crate::Summarizer::cite).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub citation: Option<String>,
    #[serde(skip)]
    pub(super) place: Option<String>,
}

impl Sentence<'_> {
    /// Where a reader finds it in its document: `p. 12`, `slide 4`, `12:41`, its section,
    /// `line 88` or `para. 3`. A heading has no place.
    pub fn place(&self) -> Option<String> {
        self.place.clone()
    }

    /// The same sentence, with its own copy of the text.
    pub fn into_owned(self) -> Sentence<'static> {
        let owned = |text: Cow<str>| Cow::Owned(text.into_owned());
        Sentence {
            text: owned(self.text),
            section: self.section.map(owned),
            speaker: self.speaker.map(owned),
            kind: self.kind,
            line: self.line,
            index: self.index,
            start: self.start,
            end: self.end,
            score: self.score,
            relevance: self.relevance,
            rank: self.rank,
            status: self.status,
            selected: self.selected,
            duplicate_of: self.duplicate_of,
            document: self.document,
            source: self.source,
            page: self.page,
            slide: self.slide,
            time: self.time,
            truncated: self.truncated,
            context: self.context,
            citation: self.citation,
            place: self.place,
        }
    }
}
