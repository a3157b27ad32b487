//! The result as data that can be kept and serialized.

use serde::Serialize;

use super::sentence::Sentence;
use super::summary::Summary;
use crate::language::Language;
use crate::rank::Method;
use crate::select::{Heading, Label, under_headings};
use crate::support::parallel;
use crate::support::rows::TASK_ROWS;
use crate::text::{Corpus, SentenceId};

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
    #[serde(skip)]
    pub method: Method,
    /// [What chose them](Summary::chooser).
    #[serde(rename = "method")]
    pub chooser: &'static str,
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
}

/// A heading of an outline, and the sentences that are printed under it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// The heading's text.
    pub heading: String,
    /// Its depth in the outline, from 1.
    pub level: usize,
    /// Where that text comes from.
    pub kind: Label,
    /// In a merge, the position of its document, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<usize>,
    /// The byte offset in [`Document::text`](crate::Document::text) at which the section starts.
    pub start: usize,
    /// In a PDF or a presentation, its page or slide.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// The words of the section, with its subsections.
    pub words: usize,
    /// The [`index`](crate::Sentence::index) of each sentence before the next heading.
    pub sentences: Vec<usize>,
}

impl Summary<'_> {
    /// The result with the chosen sentences or, under [`Options::all`](crate::Options::all), every one.
    pub fn report(&self) -> Report {
        if self.lists_all { self.full_report() } else { self.report_of(&self.selection.chosen) }
    }

    /// The result with [all sentences](Self::all_sentences).
    pub fn full_report(&self) -> Report {
        self.report_of(&self.listed_spans())
    }

    pub(crate) fn report_of(&self, spans: &[SentenceId]) -> Report {
        let describe = self.describer();
        Report {
            language: self.language(),
            method: self.method(),
            chooser: self.chooser(),
            title: self.title().map(Into::into),
            sentence_count: self.sentence_count(),
            summary: self.printed.trim_end_matches('\n').into(),
            sentences: parallel::tabulate(spans.len(), TASK_ROWS, |at| {
                describe(spans[at]).into_owned()
            }),
            outline: self.outline(),
            weak_match: self.is_match_weak(),
        }
    }

    /// The headings of an [outline](crate::Summarizer::outline), in order. Other summaries have none.
    pub fn outline(&self) -> Vec<Section> {
        let (corpus, selection) = (self.corpus(), &self.selection);
        let groups = under_headings(corpus, &selection.headings, &selection.chosen);
        let groups = groups.filter_map(|(heading, sentences)| Some((heading?, sentences)));
        let sections = groups.zip(section_words(corpus, &selection.headings)).map(
            |((heading, sentences), words)| {
                let first = &corpus.spans[heading.first];
                Section {
                    heading: heading.text.clone(),
                    level: heading.depth + 1,
                    kind: heading.label,
                    document: self.is_merge.then_some(first.document as usize),
                    start: first.range().start,
                    page: corpus.document(heading.first).page_at(first.start),
                    words,
                    sentences: sentences.iter().map(|&span| corpus.position(span)).collect(),
                }
            },
        );
        sections.collect()
    }
}

/// For each of `headings`, the words from it to the next that is not below it.
fn section_words(corpus: &Corpus, headings: &[Heading]) -> Vec<usize> {
    let (mut words, mut open) = (vec![0; headings.len()], Vec::<usize>::new());
    let ends =
        headings.iter().skip(1).map(|next| corpus.position(next.first)).chain([corpus.spans.len()]);
    for ((number, heading), end) in headings.iter().enumerate().zip(ends) {
        open.retain(|&above| headings[above].depth < heading.depth);
        open.push(number);
        let spans = &corpus.reading_order()[corpus.position(heading.first)..end];
        let count: usize = spans.iter().map(|&span| corpus.word_ids(span).len()).sum();
        open.iter().for_each(|&section| words[section] += count);
    }
    words
}
