//! One summary of a document that is only borrowed.

use crate::analysis::{prepare, summarize};
use crate::document::Document;
use crate::language::Language;
use crate::options::Options;
use crate::query::Llm;
#[cfg(feature = "model")]
use crate::query::encoder::CrossEncoder;
use crate::rank::{Method, Tuning};
use crate::render::{Layout, OutputFormat};
use crate::report::Summary;
use crate::select::{Length, Mode, Order};
use crate::support::error::Result;
use crate::support::parallel;
use crate::text::Corpus;

/// The settings of a summary. One value serves any number of documents and threads.
///
/// To ask one document several things, use an [`Analysis`](crate::Analysis).
#[derive(Debug, Clone, Default)]
pub struct Summarizer(Options);

impl Summarizer {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Summarizes one document.
    pub fn summarize<'a>(&self, document: &'a Document) -> Summary<'a> {
        self.run(std::slice::from_ref(document), false)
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
        self.run(documents, true)
    }

    fn run<'a>(&self, documents: &'a [Document], is_merge: bool) -> Summary<'a> {
        parallel::in_pool_if_long(Document::total_bytes(documents), || {
            let corpus = Corpus::new(documents.into(), self.0.reading.language);
            summarize(prepare(corpus, &self.0.reading), &self.0, documents, is_merge)
        })
    }

    /// Sets how sentences are scored.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self(Options { method: Some(method), ..self.0 })
    }

    /// Sets whether the summary is a brief: short, by [`Method::Salience`], and of sentences that
    /// stand where they are printed. [`Self::method`] and [`Self::length`] override their part.
    #[must_use]
    pub fn brief(self, is_brief: bool) -> Self {
        Self(Options { mode: Mode::new(is_brief, self.0.mode.is_outline()), ..self.0 })
    }

    /// Sets whether the summary is an outline: the headings, each with its best sentences, in
    /// document order. Unless set otherwise, each section has one, by [`Method::Salience`].
    #[must_use]
    pub fn outline(self, is_outline: bool) -> Self {
        Self(Options { mode: Mode::new(self.0.mode.is_brief(), is_outline), ..self.0 })
    }

    /// Sets whether each sentence ends with its [place](crate::Sentence::place), and its document's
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
    pub fn cite(self, cite: bool) -> Self {
        Self(Options { cite, ..self.0 })
    }

    /// Sets how many sentences are added on each side of a chosen one. A budget counts them, and a
    /// number or a share of sentences does not.
    #[must_use]
    pub fn context(self, context: usize) -> Self {
        Self(Options { context, ..self.0 })
    }

    /// Sets how much is kept.
    ///
    /// # Errors
    /// If the length is zero, or a ratio above 1.
    pub fn length(self, length: Length) -> Result<Self> {
        Ok(Self(Options { length: Some(length.checked()?), ..self.0 }))
    }

    /// Sets the thresholds and the damping factor.
    ///
    /// # Errors
    /// Unless `0 < damping ≤ 0.99` and `0 ≤ min_similarity < max_similarity ≤ 1`.
    pub fn tuning(self, tuning: Tuning) -> Result<Self> {
        Ok(Self(Options { tuning: tuning.checked()?, ..self.0 }))
    }

    /// Sets the order of the chosen sentences.
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        Self(Options { order, ..self.0 })
    }

    /// Sets how the chosen sentences are set out.
    #[must_use]
    pub fn layout(self, layout: Layout) -> Self {
        let format = match layout {
            Layout::Lines => OutputFormat::Text,
            Layout::Markdown => OutputFormat::Markdown,
            Layout::Verbatim => OutputFormat::Json,
        };
        Self(Options { format, ..self.0 })
    }

    /// Puts the sentences that answer `query` first. A brief of no set length has only the best
    /// passage or few.
    #[must_use]
    pub fn query(self, query: impl Into<String>) -> Self {
        Self(Options { query: Some(query.into()), ..self.0 })
    }

    /// Has `model` reorder the best candidates for the [query](Self::query), if there is one.
    #[cfg(feature = "model")]
    #[must_use]
    pub fn model(self, model: CrossEncoder) -> Self {
        Self(Options { model: Some(model), ..self.0 })
    }

    /// Has `llm` choose the sentences of a brief, or of an outline. If it fails, the summary is empty
    /// and has the cause in [`Summary::model_failure`].
    #[must_use]
    pub fn llm(self, llm: Llm) -> Self {
        Self(Options { llm: Some(llm), ..self.0 })
    }

    /// Sets whether [asides](crate::Aside) are ranked as if they were body.
    #[must_use]
    pub fn with_asides(mut self, with_asides: bool) -> Self {
        self.0.reading.with_asides = with_asides;
        self
    }

    /// Sets the language; with `None` it is detected.
    #[must_use]
    pub fn language(mut self, language: impl Into<Option<Language>>) -> Self {
        self.0.reading.language = language.into();
        self
    }
}
