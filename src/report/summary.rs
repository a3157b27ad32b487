//! The result of summarizing: the chosen sentences, and what became of the others.

use std::fmt;

use super::place::Locator;
use super::sentence::Sentence;
use crate::document::{Anchor, Document};
use crate::keywords::{KeywordExtractor, Keywords};
use crate::language::Language;
use crate::rank::{Method, Ranking, Status, Tuning};
use crate::select::{Selection, shortened};
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId};

/// A summary, which borrows its documents. It displays as it is printed, and [`Self::report`]
/// gives a result that can be kept or serialized.
#[derive(Debug)]
pub struct Summary<'a> {
    pub(crate) documents: &'a [Document],
    pub(crate) corpus: std::sync::Arc<Corpus>,
    pub(crate) method: Method,
    pub(crate) tuning: Tuning,
    pub(crate) ranking: Ranking,
    pub(crate) best_first: Vec<SentenceId>,
    pub(crate) selection: Selection,
    pub(crate) printed: String,
    pub(crate) cites: bool,
    pub(crate) is_merged: bool,
    pub(crate) is_query_unmatched: bool,
    pub(crate) model_failure: Option<crate::Error>,
}

impl<'a> Summary<'a> {
    /// The summary as it is printed.
    pub fn as_str(&self) -> &str {
        &self.printed
    }

    /// The language that the text was read in.
    pub fn language(&self) -> Language {
        self.corpus.language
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
        self.documents
    }

    /// How many sentences the text has, without headings and asides.
    pub fn sentence_count(&self) -> usize {
        self.corpus.sentence_count
    }

    /// Whether no sentence has a term of the query or the like of one, so that this is the plain
    /// summary.
    pub fn is_query_unmatched(&self) -> bool {
        self.is_query_unmatched
    }

    /// Whether the text may not answer the query: nothing matches, or even the best match is weak.
    pub fn is_match_weak(&self) -> bool {
        self.is_query_unmatched || self.ranking.is_match_weak
    }

    /// Why the cross-encoder failed on this text, if it did. The order is then the built-in one.
    pub fn model_failure(&self) -> Option<&crate::Error> {
        self.model_failure.as_ref()
    }

    /// The key phrases of the whole text, without reading it again unless `extractor` is set to
    /// another language.
    pub fn keywords(&self, extractor: &KeywordExtractor) -> Keywords {
        extractor.keywords(&self.corpus)
    }

    /// The chosen sentences, in the summary's order.
    pub fn sentences(&self) -> impl Iterator<Item = Sentence<'a>> {
        self.selection.chosen.iter().copied().map(self.describer())
    }

    /// Every sentence, aside and heading, in document order.
    pub fn all_sentences(&self) -> impl Iterator<Item = Sentence<'a>> {
        self.corpus.reading_order().into_iter().map(self.describer())
    }

    pub(crate) fn describer(&self) -> impl Fn(SentenceId) -> Sentence<'a> + Sync + Send {
        let mut standings = vec![(None, false, false); self.corpus.spans.len()];
        for (place, &sentence) in self.best_first.iter().enumerate() {
            standings[sentence].0 = Some(place + 1);
        }
        for &sentence in &self.selection.chosen {
            standings[sentence].1 = true;
        }
        for &sentence in &self.selection.context {
            standings[sentence].2 = true;
        }
        let locator = Locator::new(&self.corpus);
        move |span| {
            let (rank, selected, context) = standings[span];
            let (raw, start) = (self.corpus.raw(span), self.corpus.spans[span].start);
            let (document, kind) = (self.corpus.document(span), self.corpus.aside(span));
            let number = self.corpus.spans[span].document as usize;
            let is_placed = !self.corpus.is_heading(span);
            let unranked = if kind.is_some() { Status::Aside } else { Status::Heading };
            let cut = self.selection.cut.filter(|_| selected);
            let section = self.corpus.section(span).filter(|_| is_placed);
            let (page, slide, time) = match document.anchor_at(start) {
                Some(Anchor::Page(page)) => (Some(page), None, None),
                Some(Anchor::Slide(slide)) => (None, Some(slide), None),
                Some(Anchor::Time(time)) => (None, None, Some(time)),
                None => (None, None, None),
            };
            Sentence {
                index: self.corpus.position(span),
                text: match cut {
                    Some(kept) => shortened(&document.text.unpadded(&raw[..kept])).into(),
                    None => self.corpus.printed(span).into_owned().into(),
                },
                start,
                end: start + cut.unwrap_or(raw.len()),
                score: self.ranking.scores.get(span.index()).copied().unwrap_or(0.0),
                rank,
                status: self.ranking.statuses.get(span.index()).copied().unwrap_or(unranked),
                kind,
                speaker: self.corpus.speaker(span).map(|name| name.to_owned().into()),
                line: locator.line(span),
                selected,
                duplicate_of: self
                    .ranking
                    .original(span)
                    .map(|original| self.corpus.position(original)),
                document: self.is_merged.then_some(number),
                section: section.map(|heading| self.corpus.printed(heading).into_owned().into()),
                page,
                slide,
                time,
                truncated: cut.is_some(),
                context,
                citation: (self.cites && is_placed).then(|| locator.citation(span)),
                place: is_placed.then(|| locator.place(span).to_string()),
            }
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl From<Summary<'_>> for String {
    fn from(summary: Summary<'_>) -> Self {
        summary.printed
    }
}
