//! Extractive summaries: the sentences that matter, verbatim, offline and at once.
//!
//! ```
//! let text = "Owls hunt. Rivers flood. Bakers knead. Owls watch rivers while bakers sleep.";
//! assert_eq!(summarize::summarize(text), "Owls hunt.\nOwls watch rivers while bakers sleep.\n");
//! ```
//!
//! A [`Summarizer`] takes settings, and its [`Summary`] has each sentence's offsets and score:
//!
//! ```
//! use summarize::{Document, Length, Summarizer};
//!
//! let document = Document::from_text("Owls hunt. Rivers flood. Owls watch rivers.");
//! let summary = Summarizer::new().length(Length::Sentences(1))?.summarize(&document);
//! let best = summary.sentences().next().unwrap();
//! assert_eq!(&document.text()[best.start..best.end], "Owls watch rivers.");
//! # Ok::<(), summarize::Error>(())
//! ```
//!
//! [`Document::open`] reads any [`Format`], and a [`DocumentBuilder`] takes text from elsewhere.
//! A [`Report`] is a result to keep or serialize. [`KeywordExtractor`] finds key phrases, and
//! [`Rouge`] scores a summary. Nothing here prints, exits or uses the network.
//!
//! The cargo features `pdf`, `office`, `html`, `mail`, `markdown`, `model`, `page` and `tokens`
//! are on by default. What needs one that is off gives [`Error::Unsupported`].
//!
//! Long texts are worked on in the current [rayon](https://docs.rs/rayon) pool. The result never
//! depends on the number of threads.

#![warn(missing_docs)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod discourse;
mod document;
mod eval;
mod input;
mod keywords;
mod language;
mod query;
mod rank;
mod render;
mod report;
mod select;
mod support;
mod text;
#[doc(hidden)]
pub mod training;

pub use document::{Anchor, Aside, Block, BlockKind, Document, DocumentBuilder};
pub use eval::{KeyphraseScores, Rouge, Score, Statistics};
pub use input::{Encoding, Format, MAX_DOCUMENT_BYTES, read_bytes};
pub use keywords::{DEFAULT_WINDOW, Keyword, KeywordExtractor, Keywords};
pub use language::Language;
#[cfg(feature = "model")]
pub use query::encoder::CrossEncoder;
pub use rank::{Method, Status, Tuning};
pub use render::{
    Layout, OutputFormat, RenderOptions, escape_controls, escape_line, escape_markdown,
};
pub use report::{Edge, Graph, Report, Section, Sentence, Summary};
pub use select::{Label, Length, Order};
pub use support::error::{Error, InvalidText, Result};
pub use text::PartOfSpeech;

use render::{Budget, Printer, Style};
use select::{OneEach, Outline, Selector, Shape};
use support::parallel;
use text::{Corpus, Offsets};

/// The top 40% of a plain text by the default method, one sentence a line.
pub fn summarize(text: &str) -> String {
    Summarizer::new().summarize(&Document::from_text(text)).into()
}

/// The settings of a summary. One value serves any number of documents and threads.
#[derive(Debug, Clone, Default)]
pub struct Summarizer {
    method: Option<Method>,
    is_brief: bool,
    is_outline: bool,
    cites: bool,
    context: usize,
    length: Option<Length>,
    tuning: Tuning,
    order: Order,
    layout: Layout,
    query: Option<String>,
    #[cfg(feature = "model")]
    model: Option<CrossEncoder>,
    language: Option<Language>,
    ranks_asides: bool,
}

impl Summarizer {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Summarizes one document.
    pub fn summarize<'a>(&self, document: &'a Document) -> Summary<'a> {
        Summary { is_merged: false, ..self.merge(std::slice::from_ref(document)) }
    }

    /// Makes one summary of several documents. What several say is said once, and ranks higher.
    ///
    /// ```
    /// use summarize::{Document, Length, Summarizer};
    ///
    /// let reports = ["A choir sang. The dam burst.", "The dam burst. Roads closed."];
    /// let reports = reports.map(Document::from_text);
    /// let summary = Summarizer::new().length(Length::Sentences(1))?.merge(&reports);
    /// assert_eq!(summary.as_str(), "The dam burst.\n");
    /// # Ok::<(), summarize::Error>(())
    /// ```
    pub fn merge<'a>(&self, documents: &'a [Document]) -> Summary<'a> {
        parallel::in_pool_if_long(Document::total_bytes(documents), || self.pipeline(documents))
    }

    fn pipeline<'a>(&self, documents: &'a [Document]) -> Summary<'a> {
        let whole = Corpus::new(documents.into(), self.language, Offsets::OnDemand);
        let corpus = if self.ranks_asides { whole } else { discourse::set_asides_apart(whole) };
        let rankings = rank::Rankings::new(discourse::Discourse::new(corpus));
        let corpus = rankings.discourse.corpus.clone();
        let usual =
            if self.is_brief || self.is_outline { Method::Salience } else { Method::default() };
        let method = self.method.unwrap_or(usual);
        let goal = if self.is_brief { rank::Goal::Inform } else { rank::Goal::Resemble };
        let mut ranking =
            (*rankings.get(rank::Criteria { method, tuning: self.tuning, goal })).clone();
        let is_query_unmatched = (self.query.as_ref())
            .is_some_and(|query| !query::favour_matches(&corpus, query, &mut ranking));
        #[cfg(feature = "model")]
        let reranked = self.model.as_ref().zip(self.query.as_ref()).map(|(model, query)| {
            query::encoder::rerank(model, &corpus, query, !is_query_unmatched, &mut ranking)
        });
        #[cfg(not(feature = "model"))]
        let reranked: Option<Result<bool>> = None;
        let is_query_unmatched = is_query_unmatched && !matches!(reranked, Some(Ok(true)));
        let best_first = ranking.best_first();

        let is_answer = self.query.is_some() && !is_query_unmatched;
        let outline = self.is_outline.then(|| Outline::new(&corpus, is_answer));
        let length = (self.length)
            .or_else(|| self.is_brief.then(|| Length::of_brief(&corpus)))
            .or_else(|| Some(outline.as_ref()?.own_length(&corpus, &best_first)))
            .or(ranking.own_length.map(Length::Sentences))
            .unwrap_or(Length::DEFAULT);
        let selector = Selector {
            corpus: &corpus,
            discourse: &rankings.discourse,
            ranking: &ranking,
            best_first: &best_first,
            limit: length.limit(corpus.sentence_count),
            is_brief: self.is_brief,
            is_answer,
            is_length_set: self.length.is_some(),
            order: if self.is_outline { Order::Document } else { self.order },
        };
        let shape = Shape { outline, context: self.context, counts_context: length.is_budget() };
        let &Self { layout, is_brief, is_outline, cites, .. } = self;
        let printer = Printer::new(&corpus, Style { layout, is_brief, is_outline, cites });
        let (printed, selection) = if length.is_budget() {
            let mut budget = Budget::new(printer, length, selector.limit);
            let selection = shape.select(&selector, &mut budget);
            (budget.print(&corpus, &selection), selection)
        } else {
            let selection = shape.select(&selector, &mut OneEach);
            (printer.print(&selection.headings, &selection.chosen), selection)
        };
        Summary {
            documents,
            corpus,
            method,
            tuning: self.tuning,
            ranking,
            best_first,
            selection,
            printed,
            cites,
            is_merged: true,
            is_query_unmatched,
            model_failure: reranked.and_then(Result::err),
        }
    }

    /// Sets how sentences are scored.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Sets whether the summary is a brief: short, by [`Method::Salience`], and of sentences that
    /// stand where they are printed. [`Self::method`] and [`Self::length`] override their part.
    #[must_use]
    pub fn brief(self, is_brief: bool) -> Self {
        Self { is_brief, ..self }
    }

    /// Sets whether the summary is an outline: the headings, each with its best sentences, in
    /// document order. Unless set otherwise, each section has one, by [`Method::Salience`].
    #[must_use]
    pub fn outline(self, is_outline: bool) -> Self {
        Self { is_outline, ..self }
    }

    /// Sets whether each sentence ends with its [place](Sentence::place), and its document's
    /// [name](Document::named) if that has one.
    ///
    /// ```
    /// use summarize::{Document, Summarizer};
    ///
    /// let document = Document::from_text("Owls hunt.").named("owls.txt");
    /// let summary = Summarizer::new().cite(true).summarize(&document);
    /// assert_eq!(summary.as_str(), "Owls hunt. [owls.txt:1]\n");
    /// ```
    #[must_use]
    pub fn cite(self, cites: bool) -> Self {
        Self { cites, ..self }
    }

    /// Sets how many sentences are added on each side of a chosen one. A budget counts them, and a
    /// number or a share of sentences does not.
    #[must_use]
    pub fn context(self, context: usize) -> Self {
        Self { context, ..self }
    }

    /// Sets how much is kept.
    ///
    /// # Errors
    /// If the length is zero, or a ratio above 1.
    pub fn length(self, length: Length) -> Result<Self> {
        Ok(Self { length: Some(length.checked()?), ..self })
    }

    /// Sets the thresholds and the damping factor.
    ///
    /// # Errors
    /// Unless `0 < damping ≤ 0.99` and `0 ≤ min_similarity < max_similarity ≤ 1`.
    pub fn tuning(self, tuning: Tuning) -> Result<Self> {
        Ok(Self { tuning: tuning.checked()?, ..self })
    }

    /// Sets the order of the chosen sentences.
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Sets how the chosen sentences are set out.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Puts the sentences that answer `query` first. A brief of no set length has only the best
    /// passage or few.
    #[must_use]
    pub fn query(self, query: impl Into<String>) -> Self {
        Self { query: Some(query.into()), ..self }
    }

    /// Has `model` reorder the best candidates for the [query](Self::query), if there is one.
    #[cfg(feature = "model")]
    #[must_use]
    pub fn model(self, model: CrossEncoder) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Sets whether [asides](Aside) are ranked as if they were body.
    #[must_use]
    pub fn with_asides(self, ranks_asides: bool) -> Self {
        Self { ranks_asides, ..self }
    }

    /// Sets the language; with `None` it is detected.
    #[must_use]
    pub fn language(self, language: impl Into<Option<Language>>) -> Self {
        Self { language: language.into(), ..self }
    }
}
