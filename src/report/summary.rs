//! The result of summarizing: the chosen sentences, and what became of the others.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZero;

use super::place::Locator;
use super::sentence::Sentence;
use crate::document::{Anchor, Aside, BlockKind, Document};
use crate::keywords::{KeywordExtractor, Keywords};
use crate::language::Language;
use crate::query::Standing;
use crate::rank::{Method, Tuning};
use crate::select::{Mode, Selection, shortened};
use crate::text::{Corpus, SentenceId};

/// A summary, which borrows its documents. It displays as it is printed, and [`Self::report`]
/// gives a result that can be kept or serialized.
#[derive(Debug)]
pub struct Summary<'a> {
    pub(crate) documents: &'a [Document],
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) mode: Mode,
    pub(crate) standing: Standing,
    pub(crate) selection: Selection,
    pub(crate) printed: String,
    pub(crate) is_merge: bool,
    pub(crate) cites: bool,
    pub(crate) lists_all: bool,
    pub(crate) model_failure: Option<crate::Error>,
}

impl<'a> Summary<'a> {
    /// The summary as it is printed.
    pub fn as_str(&self) -> &str {
        &self.printed
    }

    /// The language that the text was read in.
    pub fn language(&self) -> Language {
        self.corpus().language
    }

    /// The method that scored the sentences.
    pub fn method(&self) -> Method {
        self.standing.criteria.method
    }

    /// What chose the sentences: the method's name, or `llm`.
    pub fn chooser(&self) -> &'static str {
        if self.standing.relevance.is_chosen { "llm" } else { self.method().name() }
    }

    /// The thresholds and the damping factor that were used.
    pub fn tuning(&self) -> Tuning {
        self.standing.criteria.tuning
    }

    /// The documents that were summarized.
    pub fn documents(&self) -> &'a [Document] {
        self.documents
    }

    /// How many sentences the text has, without headings and asides.
    pub fn sentence_count(&self) -> usize {
        self.corpus().sentence_count
    }

    /// Whether no sentence has a term of the query or the like of one. A topic then has the plain
    /// summary, and a question has no sentences.
    pub fn is_query_unmatched(&self) -> bool {
        self.is_match_weak() && !self.standing.has_matches()
    }

    /// Whether the text may not answer the query: nothing matches, or even the best match is weak.
    pub fn is_match_weak(&self) -> bool {
        self.standing.relevance.is_weak
    }

    /// The words of the query that the text lacks, in any inflection.
    pub fn lacking_words(&self) -> &[String] {
        &self.standing.relevance.lacking
    }

    /// Why the cross-encoder or the language model failed on this text, if one did. The first
    /// leaves the built-in order, and the second no sentences.
    pub fn model_failure(&self) -> Option<&crate::Error> {
        self.model_failure.as_ref()
    }

    /// The key phrases of the whole text, without reading it again unless `extractor` is set to
    /// another language.
    pub fn keywords(&self, extractor: &KeywordExtractor) -> Keywords {
        extractor.keywords(self.corpus())
    }

    /// The chosen sentences, in the summary's order.
    pub fn sentences(&self) -> impl Iterator<Item = Sentence<'a>> {
        self.selection.chosen.iter().copied().map(self.describer())
    }

    /// Every sentence, aside and heading, in document order. Markdown's code and tables are among
    /// them only under a query.
    pub fn all_sentences(&self) -> impl Iterator<Item = Sentence<'a>> {
        self.listed_spans().into_iter().map(self.describer())
    }

    pub(super) fn listed_spans(&self) -> Vec<SentenceId> {
        let (corpus, mut spans) = (self.corpus(), self.corpus().reading_order().to_vec());
        let is_hidden = |span| {
            corpus.document(span).hides_data
                && corpus.aside(span).is_some()
                && matches!(corpus.block(span).kind, BlockKind::Aside(Aside::Code | Aside::Table))
        };
        let has_query = self.standing.has_matches() || self.is_query_unmatched();
        spans.retain(|&span| has_query || !is_hidden(span));
        spans
    }

    /// A merge has none.
    pub(crate) fn title(&self) -> Option<Cow<'_, str>> {
        self.corpus().documents.first().filter(|_| !self.is_merge)?.title()
    }

    pub(crate) fn corpus(&self) -> &Corpus {
        self.standing.corpus()
    }

    /// A function that gives all that is known of a span.
    pub(crate) fn describer(&self) -> impl Fn(SentenceId) -> Sentence<'a> + Sync + Send {
        let (standing, corpus, selection) = (&self.standing, self.corpus(), &self.selection);
        let mut fates = vec![Fate::default(); corpus.spans.len()];
        standing
            .best_first()
            .zip(1..)
            .for_each(|(span, rank)| fates[span].rank = NonZero::new(rank));
        selection.chosen.iter().for_each(|&span| fates[span].is_selected = true);
        selection.context.iter().for_each(|&span| fates[span].is_context = true);
        let locator = Locator::new(corpus);
        move |span| {
            let (fate, raw, start) = (fates[span], corpus.raw(span), corpus.spans[span].start);
            let number = corpus.spans[span].document as usize;
            let document = &self.documents[number];
            let cut = selection.cut.filter(|_| fate.is_selected);
            let place = (!corpus.is_heading(span)).then(|| locator.place(span));
            let section = place.as_ref().and_then(|_| corpus.section(span));
            let (page, slide, time) = match document.anchor_at(start) {
                Some(Anchor::Page(page)) => (Some(page), None, None),
                Some(Anchor::Slide(slide)) => (None, Some(slide), None),
                Some(Anchor::Time(time)) => (None, None, Some(time)),
                None => (None, None, None),
            };
            Sentence {
                index: corpus.position(span),
                text: match cut {
                    Some(kept) => shortened(&document.text.unpadded(&raw[..kept])).into(),
                    None => corpus.printed_from(document, span),
                },
                start,
                end: start + cut.unwrap_or(raw.len()),
                score: standing.score(span),
                relevance: standing
                    .as_match(span)
                    .filter(|_| !standing.relevance.is_chosen)
                    .map(|found| (found.relevance * 1e4).round() / 1e4),
                source: corpus
                    .name_of_document(number)
                    .filter(|_| self.is_merge)
                    .map(Cow::into_owned),
                rank: fate.rank.map(|rank| rank.get() as usize),
                status: standing.status(span),
                kind: corpus.aside(span),
                speaker: document.speaker_at(start).map(Into::into),
                line: locator.line(span),
                selected: fate.is_selected,
                duplicate_of: standing
                    .duplicates
                    .original(span)
                    .map(|first| corpus.position(first)),
                document: self.is_merge.then_some(number),
                section: section.map(|heading| corpus.printed_from(document, heading)),
                page,
                slide,
                time,
                truncated: cut.is_some(),
                context: fate.is_context,
                citation: (self.cites && place.is_some()).then(|| locator.citation(span)),
                place: place.map(|place| place.to_string()),
            }
        }
    }
}

/// What ranking and selection made of a span.
#[derive(Clone, Copy, Default)]
struct Fate {
    rank: Option<NonZero<u32>>,
    is_selected: bool,
    is_context: bool,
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
