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
//! [`Document::open`] reads any [`Format`]. [`KeywordExtractor`] finds key phrases, and [`Rouge`]
//! scores a summary. Nothing here prints, exits or uses the network.
//!
//! Long texts are worked on in the current [rayon](https://docs.rs/rayon) pool. The result never
//! depends on the number of threads.

#![warn(missing_docs)]

mod document;
mod error;
mod eval;
mod graph;
mod input;
mod keywords;
mod pagerank;
mod parallel;
mod rank;
mod rows;
mod scan;
mod select;
mod summary;
mod text;
mod typography;

pub use document::{Block, BlockKind, Document};
pub use error::{Error, Result};
pub use eval::{KeyphraseScores, Rouge, Score, Statistics};
pub use graph::{Edge, Graph};
pub use input::{Encoding, Format, MAX_DOCUMENT_BYTES, read_bytes};
pub use keywords::{DEFAULT_WINDOW, Keyword, KeywordExtractor, Keywords};
#[doc(hidden)]
pub use rank::training;
pub use rank::{Method, Status, Tuning};
pub use select::{Layout, Length, Order};
pub use summary::{Sentence, Summary};
pub use text::{Language, PartOfSpeech};

use select::Shape;
use text::Text;

/// The top 40% of a plain text by the default method, one sentence a line.
pub fn summarize(text: &str) -> String {
    Summarizer::new().summarize(&Document::from_text(text)).into()
}

/// The settings of a summary. One value serves any number of documents and threads.
#[derive(Debug, Clone, Default)]
pub struct Summarizer {
    method: Method,
    length: Option<Length>,
    tuning: Tuning,
    order: Order,
    layout: Layout,
    query: Option<String>,
    language: Option<Language>,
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
        parallel::stages(Document::total_bytes(documents), || self.pipeline(documents))
    }

    fn pipeline<'a>(&self, documents: &'a [Document]) -> Summary<'a> {
        let text = Text::new(documents, self.language);
        let ranking = rank::rank(&text, self.method, self.tuning, self.query.as_deref());
        let best_first = rank::best_first(ranking.candidates(), &ranking.scores);
        let length = self.length.unwrap_or_else(|| match self.method {
            Method::Frequency => Length::Sentences(rank::count_at_mean(&ranking.scores)),
            _ => Length::DEFAULT,
        });
        let shape = Shape { length, order: self.order, layout: self.layout };
        let selection = select::select(&text, &ranking, &best_first, shape);
        Summary {
            text,
            method: self.method,
            tuning: self.tuning,
            ranking,
            best_first,
            selection,
            is_merged: true,
        }
    }

    /// Sets how sentences are scored.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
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

    /// Puts the sentences that have terms of `query` first.
    #[must_use]
    pub fn query(self, query: impl Into<String>) -> Self {
        Self { query: Some(query.into()), ..self }
    }

    /// Sets the language; with `None` it is detected.
    #[must_use]
    pub fn language(self, language: impl Into<Option<Language>>) -> Self {
        Self { language: language.into(), ..self }
    }
}
