//! The owned result, from which every output format is made.

use std::sync::Arc;

use bitflags::bitflags;
use serde::Serialize;

use super::graph::Graph;
use super::section::Section;
use super::sentence::Sentence;
use super::summary::Summary;
use crate::document::Document;
use crate::keywords::{Keyword, KeywordExtractor};
use crate::language::Language;
use crate::rank::{Method, Tuning};
use crate::support::parallel;
use crate::support::rows::TASK_ROWS;

/// More sentences or cosines than this make a picture that no one can read.
const MOST_NODES: usize = 200;
const MOST_EDGES: usize = 1000;
/// In a graph up to this size there is room for the weak edges too.
const SMALL_GRAPH: usize = 25;

/// A result that borrows nothing. Serialized, it is what `summarize --format json` prints after
/// the fields that name the input.
///
/// ```
/// use summarize::{Document, Summarizer};
///
/// let report = Summarizer::new().summarize(&Document::from_text("Owls hunt.")).report();
/// assert_eq!(serde_json::to_value(&report)?["sentences"][0]["end"], 10);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The language that the text was read in.
    pub language: Language,
    /// The method that scored the sentences.
    pub method: Method,
    /// The document's title, if it has one. A merge has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// How many sentences the text has, without headings and asides.
    pub sentence_count: usize,
    /// The summary as it is printed, without its last line end.
    pub summary: String,
    /// The chosen sentences in the summary's order or, in a full report, all in document order.
    pub sentences: Vec<Sentence<'static>>,
    /// The headings of an outline.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<Section>,
    /// Whether the text [may not answer](Summary::is_match_weak) the query.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub weak_match: bool,
    // The rest is for pictures, and is filled in only for the formats that show it.
    #[serde(skip)]
    pub(crate) tuning: Tuning,
    #[serde(skip)]
    pub(crate) documents: Arc<[Document]>,
    #[serde(skip)]
    pub(crate) graph: Graph<'static>,
    #[serde(skip)]
    pub(crate) keywords: Vec<Keyword>,
    #[serde(skip)]
    pub(crate) uncut: Option<Uncut>,
    #[serde(skip)]
    pub(crate) is_query_unmatched: bool,
}

/// The whole of the sentence that a budget cut.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Uncut {
    pub text: String,
    pub end: usize,
}

bitflags! {
    /// What a report holds beyond the chosen sentences.
    #[derive(Clone, Copy)]
    pub(crate) struct Parts: u8 {
        const ALL_SENTENCES = 1;
        const DOCUMENTS = 1 << 1;
        const GRAPH = 1 << 2;
        const KEYWORDS = 1 << 3;
    }
}

impl Summary<'_> {
    /// The result with the chosen sentences or, under [`Options::all`](crate::Options::all), every one.
    pub fn report(&self) -> Report {
        if self.lists_all { self.full_report() } else { self.report_with(Parts::empty()) }
    }

    /// The result with every sentence, aside and heading.
    pub fn full_report(&self) -> Report {
        self.report_with(Parts::ALL_SENTENCES)
    }

    pub(crate) fn report_with(&self, parts: Parts) -> Report {
        let all = parts.contains(Parts::ALL_SENTENCES).then(|| self.corpus().reading_order());
        let (spans, describe) = (all.as_ref().unwrap_or(&self.selection.chosen), self.describer());
        let sentences =
            parallel::tabulate(spans.len(), TASK_ROWS, |at| describe(spans[at]).into_owned());
        let keywords = || self.keywords(&KeywordExtractor::new()).phrases;
        Report {
            language: self.language(),
            method: self.method(),
            title: self
                .documents()
                .first()
                .filter(|_| !self.is_merge)
                .and_then(Document::title)
                .map(Into::into),
            sentence_count: self.sentence_count(),
            summary: self.printed.trim_end_matches('\n').into(),
            sentences,
            outline: self.outline(),
            weak_match: self.is_match_weak(),
            tuning: self.tuning(),
            documents: if parts.contains(Parts::DOCUMENTS) {
                self.corpus().documents.clone()
            } else {
                Arc::default()
            },
            graph: if parts.contains(Parts::GRAPH) {
                self.drawable_graph()
            } else {
                Graph::default()
            },
            keywords: if parts.contains(Parts::KEYWORDS) { keywords() } else { Vec::new() },
            uncut: self.uncut(),
            is_query_unmatched: self.is_query_unmatched(),
        }
    }

    fn uncut(&self) -> Option<Uncut> {
        let &sentence = self.selection.cut.and(self.selection.chosen.first())?;
        let end = self.corpus().spans[sentence].range().end;
        Some(Uncut { text: self.corpus().printed(sentence).into(), end })
    }

    /// The part of the sentence graph that is worth drawing.
    fn drawable_graph(&self) -> Graph<'static> {
        let Graph { nodes, mut edges } = self.graph(MOST_NODES);
        let least = if nodes.len() > SMALL_GRAPH { self.tuning().min_similarity } else { 0.0 };
        edges.retain(|edge| edge.cosine > least);
        edges.truncate(MOST_EDGES);
        Graph { nodes: nodes.into_iter().map(Sentence::into_owned).collect(), edges }
    }
}
