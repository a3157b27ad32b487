//! The pipeline, from documents to a summary.

use std::sync::Arc;

use crate::discourse::{Discourse, set_asides_apart};
use crate::document::Document;
use crate::keywords::Keywords;
use crate::options::{Options, Reading};
use crate::query::{Relevance, Request, Standing};
use crate::rank::Rankings;
use crate::render::{Budget, Printer, Style};
use crate::report::{Extract, Quotations, Summary};
use crate::select::{Length, Mode, Selector};
use crate::support::cache::Recent;
use crate::support::error::{Error, Result};
use crate::support::parallel;
use crate::text::Corpus;

/// About what 1 GiB of prose has. It bounds the memory that a text of tiny sentences takes.
const MOST_SENTENCES: usize = 10_000_000;

/// Documents that are analysed once, and asked many times.
///
/// Sentences, terms, duplicates and rankings are worked out when they are first needed, and kept
/// for the last few settings. Clones share all that, and threads may ask at once. No result depends
/// on what was asked before.
///
/// ```
/// use summarize::{Analysis, Document, Mode, Options};
///
/// let analysis = Analysis::new(Document::from_text("Owls hunt at night. Bakers knead at dawn."));
/// let mut options = Options::default();
/// options.mode = Mode::Brief;
/// options.query = Some("When do owls hunt?".into());
/// assert_eq!(analysis.summarize(&options)?.as_str(), "Owls hunt at night.\n");
/// options.query = Some("Who kneads?".into());
/// assert_eq!(analysis.summarize(&options)?.as_str(), "Bakers knead at dawn.\n");
/// # Ok::<(), summarize::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Analysis {
    documents: Arc<[Document]>,
    is_merge: bool,
    readings: Arc<Recent<Reading, Arc<Rankings>>>,
}

impl Analysis {
    /// The analysis of one document.
    pub fn new(document: Document) -> Self {
        Self { documents: [document].into(), is_merge: false, readings: Arc::default() }
    }

    /// The analysis of several documents as one text. What several say is said once, and ranks
    /// higher.
    pub fn merge(documents: impl IntoIterator<Item = Document>) -> Self {
        Self {
            documents: documents.into_iter().collect(),
            is_merge: true,
            readings: Arc::default(),
        }
    }

    /// The documents, whole.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// Whether it was made by [`Self::merge`].
    pub fn is_merge(&self) -> bool {
        self.is_merge
    }

    /// The sections and pages of each document that `reading` asks for. In a merge, a document
    /// that lacks them gives an empty one.
    ///
    /// # Errors
    /// [`Error::NotFound`] if all documents lack them.
    pub fn excerpts(&self, reading: &Reading) -> Result<Arc<[Document]>> {
        if reading.sections.is_empty() && reading.pages.is_none() {
            return Ok(Arc::clone(&self.documents));
        }
        let excerpts = self.documents.iter().map(|document| reading.excerpt(document.clone()));
        let excerpts: Vec<Result<Document>> = excerpts.collect();
        match excerpts.len() {
            _ if excerpts.iter().any(Result::is_ok) => {
                Ok(excerpts.into_iter().map(Result::unwrap_or_default).collect())
            }
            0 | 1 => excerpts.into_iter().collect(),
            all => {
                Err(Error::NotFound(format!("none of the {all} documents has {}", reading.part())))
            }
        }
    }

    /// The summary that `options` ask for.
    ///
    /// # Errors
    /// If the options are [not valid](Options::validate), a section or page is
    /// [missing](Self::excerpts), the text has over ten million sentences, or the model fails on it.
    pub fn summarize(&self, options: &Options) -> Result<Summary<'_>> {
        options.validate()?;
        let mut summary =
            parallel::in_pool_if_long(Document::total_bytes(&self.documents), || {
                let rankings = self.read(&options.reading)?;
                Ok::<_, Error>(summarize(rankings, options, &self.documents, self.is_merge))
            })?;
        summary.model_failure.take().map_or(Ok(summary), Err)
    }

    /// The key phrases that `options` ask for.
    ///
    /// # Errors
    /// As for [`Self::summarize`].
    pub fn keywords(&self, options: &Options) -> Result<Keywords> {
        options.validate()?;
        let extractor = options.phrases.extractor()?;
        parallel::in_pool_if_long(Document::total_bytes(&self.documents), || {
            Ok(extractor.keywords(&self.read(&options.reading)?.discourse.corpus))
        })
    }

    /// Each place where `quote` stands, in the sections and pages that `options` ask for.
    ///
    /// White space, quotation marks, dashes, ligatures and broken words are folded, and nothing
    /// else. `...` or `…` skips text within a paragraph.
    ///
    /// # Errors
    /// If `quote` has no text, and as for [`Self::summarize`].
    pub fn find(&self, quote: &str, options: &Options) -> Result<Quotations> {
        parallel::in_pool_if_long(Document::total_bytes(&self.documents), || {
            Quotations::find(quote, &self.read(&options.reading)?.discourse.corpus, self.is_merge)
        })
    }

    /// The text that would be summarized or, if `options` have a start, a budget or citations, one
    /// page of it.
    ///
    /// # Errors
    /// If a page is asked of a merge, its start is not in the text, and as for [`Self::summarize`].
    pub fn extract(&self, options: &Options) -> Result<Extract> {
        options.validate()?;
        if options.start.is_none() && options.length.is_none() && !options.cite {
            let excerpts = self.excerpts(&options.reading)?;
            let texts: Vec<_> = excerpts.iter().map(Document::excerpt).collect();
            return Ok(Extract { text: texts.join("\n\n"), next: None });
        }
        if self.documents.len() != 1 {
            return Err(Error::Unsupported("only one document can be read in pages".into()));
        }
        parallel::in_pool_if_long(Document::total_bytes(&self.documents), || {
            let corpus = &self.read(&options.reading)?.discourse.corpus;
            Extract::page(corpus, options.start.as_deref(), options.length, options.cite)
        })
    }

    /// The sentences that `reading` asks for, with all that is known of them so far.
    fn read(&self, reading: &Reading) -> Result<Arc<Rankings>> {
        self.readings.get_or_try_init(reading.clone(), || {
            let corpus = Corpus::within(MOST_SENTENCES, self.excerpts(reading)?, reading.language);
            let limit = || format!("{} million sentences", MOST_SENTENCES / 1_000_000);
            let corpus =
                corpus.ok_or_else(|| Error::OverLimit { what: "the text", limit: limit() })?;
            Ok(prepare(corpus, reading))
        })
    }
}

pub(crate) fn prepare(corpus: Corpus, reading: &Reading) -> Arc<Rankings> {
    let corpus = if reading.with_asides { corpus } else { set_asides_apart(corpus) };
    Arc::new(Rankings::new(Discourse::new(corpus)))
}

/// The result borrows its text from `documents`, of which the corpus has clones or excerpts.
pub(crate) fn summarize<'a>(
    rankings: Arc<Rankings>,
    options: &Options,
    documents: &'a [Document],
    is_merge: bool,
) -> Summary<'a> {
    let (standing, failure) = ask(Standing::new(rankings, options.criteria()), options);
    let mode = options.mode.briefly(standing.relevance.is_question || options.llm.is_some());
    let (standing, length, llm_failure) = consult(standing, mode, options);
    let model_failure = llm_failure.or(failure);

    // Text that is cut down to a length for a program has as many matches as fit, and no headings.
    let is_for_reading =
        options.mode.is_brief() || options.length.is_none() || options.llm.is_some();
    let selector =
        Selector::new(&standing, mode, length, options.order).for_reading(is_for_reading);
    let framing = is_for_reading.then(|| standing.framing());
    let style = Style::new(options.format.layout(), mode, options.cite, framing);
    let printer = Printer::new(standing.corpus(), style);
    let mut budget = Budget::new(printer, selector.length, selector.limit);
    let selection = selector.select(options.context, &mut budget);
    let printed = budget.print(&selection);

    let (cites, lists_all) = (options.cite, options.all);
    Summary {
        documents,
        mode,
        standing,
        selection,
        printed,
        is_merge,
        cites,
        lists_all,
        model_failure,
    }
}

/// Puts the matches of the query first. If the model fails, they keep the built-in order.
fn ask(standing: Standing, options: &Options) -> (Standing, Option<Error>) {
    let Some(query) = &options.query else { return (standing, None) };
    let relevance = Relevance::find(query, &standing);
    let standing = standing.with(relevance);
    #[cfg(feature = "model")]
    if let Some(model) = &options.model {
        return match crate::query::encoder::rerank(model, query, &standing) {
            Ok(relevance) => (standing.with(relevance), None),
            Err(failure) => (standing, Some(failure)),
        };
    }
    (standing, None)
}

/// Has the language model choose, if there is one, and gives the length that it chose for. If it
/// fails, nothing is chosen.
fn consult(
    standing: Standing,
    mode: Mode,
    options: &Options,
) -> (Standing, Option<Length>, Option<Error>) {
    let Some(llm) = options.llm.as_ref().filter(|_| options.length != Some(Length::Sentences(0)))
    else {
        return (standing, options.length, None);
    };
    let Selector { length, limit, .. } =
        Selector::new(&standing, mode, options.length, options.order);
    let request = Request {
        query: options.query.as_deref(),
        is_outline: mode.is_outline(),
        words: length.in_words(limit),
        sentences: (!length.is_budget()).then_some(limit),
    };
    let (relevance, failure) = match llm.choose(&request, &standing) {
        Ok(relevance) => (relevance, None),
        Err(failure) => (Relevance::chosen(Vec::new(), false), Some(failure)),
    };
    (standing.with(relevance), Some(length), failure)
}
