//! Where a quotation stands, or what comes nearest to it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use super::place::Locator;
use crate::query::{Hit, find_quotation, nearest_sentence};
use crate::support::error::Result;
use crate::text::{Corpus, SentenceId};

/// What [`Analysis::find`](crate::Analysis::find) gives. Serialized, it is what
/// `summarize find --format json` prints after the fields that name the input.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quotations {
    /// Each place where the quotation stands, in order.
    pub matches: Vec<Quotation>,
    /// If there is none, the sentence that has most of its words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Quotation>,
    /// The share of the words that this has.
    #[serde(skip)]
    pub(crate) nearness: f64,
}

/// A place in a document. It displays as its text and its citation.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quotation {
    /// The document's own sentences there, whole.
    pub text: String,
    /// The byte offset in [`Document::text`](crate::Document::text) at which the quotation starts.
    pub start: usize,
    /// The byte offset of its end there.
    pub end: usize,
    /// Its place, without brackets.
    pub citation: String,
    /// In a merge, the position of its document, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<usize>,
    /// In a conversation, who says it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
}

impl Quotations {
    pub(crate) fn find(quote: &str, corpus: &Corpus, is_merge: bool) -> Result<Self> {
        let locator = Locator::new(corpus);
        let describe = |spans: &[SentenceId], range: Range<usize>| Quotation {
            text: spans.iter().map(|&span| corpus.printed(span)).collect::<Vec<_>>().join(" "),
            start: range.start,
            end: range.end,
            citation: locator.citation(spans[0]),
            document: is_merge.then_some(corpus.spans[spans[0]].document as usize),
            speaker: corpus.speaker(spans[0]).map(String::from),
        };
        let hits = find_quotation(quote, corpus)?;
        let nearest = hits.is_empty().then(|| nearest_sentence(quote, corpus)).flatten();
        Ok(Self {
            matches: hits.into_iter().map(|Hit { spans, range }| describe(&spans, range)).collect(),
            nearest: nearest.map(|(span, _)| describe(&[span], corpus.spans[span].range())),
            nearness: nearest.map_or(0.0, |(_, share)| share),
        })
    }
}

#[cfg(feature = "cli")]
impl Quotations {
    pub(crate) fn why_not_found(&self) -> String {
        let nearest =
            self.nearest.as_ref().map(|nearest| format!("; the nearest sentence is: {nearest}"));
        format!("the quotation stands nowhere{}", nearest.unwrap_or_default())
    }
}

impl fmt::Display for Quotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.speaker.iter().try_for_each(|name| write!(f, "{name}: "))?;
        write!(f, "{} [{}]", self.text, self.citation)
    }
}
