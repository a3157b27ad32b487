//! The tree of parts that an outline follows: documents, their headings, and else their topics.

use std::ops::Range;

use serde::Serialize;

use super::{headings, topics};
use crate::keywords::phrases_of_parts;
use crate::text::{Corpus, SentenceId};

/// If one section has more than this share of a document, the headings do not divide it.
const LARGEST_SHARE: f64 = 0.75;
/// A shorter section is left whole, whatever its share.
const FEWEST_DIVIDED_SENTENCES: usize = 20;
const PHRASES_A_LABEL: usize = 3;

/// Where the text of an outline's heading comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Label {
    /// It is a heading of the document.
    Heading,
    /// It is the key phrases of a part that has no heading.
    Topic,
    /// It is the name of one document of a merge.
    Document,
}

#[derive(Debug, Clone)]
pub(crate) struct Heading {
    pub text: String,
    pub label: Label,
    /// How many headings it is under.
    pub depth: usize,
    /// The span with which its part starts.
    pub first: SentenceId,
}

/// The headings of all documents, in reading order.
pub(super) fn find(corpus: &Corpus) -> Vec<Heading> {
    let is_merge = corpus.documents.len() > 1;
    let mut headings = headings::worth_showing(corpus, usize::from(is_merge));
    let (mut topics, mut depths) = (Vec::new(), Vec::new());
    for sentences in corpus.sentences_by_document() {
        if let Some(undivided) = undivided_section(corpus, sentences) {
            let first = SentenceId::new(undivided.start);
            let before = headings
                .partition_point(|heading| corpus.position(heading.first) < corpus.position(first));
            let above = headings[..before].last().filter(|heading| {
                corpus.spans[heading.first].document == corpus.spans[first].document
            });
            let parts = topics::divide(corpus, undivided);
            if parts.len() > 1 || above.is_none() && !is_merge {
                topics.extend(parts);
                depths.resize(
                    topics.len(),
                    above.map_or(usize::from(is_merge), |heading| heading.depth + 1),
                );
            }
        }
    }
    let phrases = phrases_of_parts(corpus, &topics, PHRASES_A_LABEL);
    for ((part, depth), phrases) in topics.iter().zip(depths).zip(phrases) {
        let text = if phrases.is_empty() { "…".into() } else { phrases.join(", ") };
        headings.push(Heading {
            text,
            label: Label::Topic,
            depth,
            first: SentenceId::new(part.start),
        });
    }
    if is_merge {
        headings.extend(document_names(corpus));
    }
    headings.sort_by_key(|heading| (corpus.position(heading.first), heading.depth));
    headings
}

fn undivided_section(corpus: &Corpus, document: Range<usize>) -> Option<Range<usize>> {
    let least = (LARGEST_SHARE * document.len() as f64).max(FEWEST_DIVIDED_SENTENCES as f64);
    let mut sections = corpus.sections(document.clone()).map(|(_, sentences)| sentences);
    sections.find(|section| section.len() as f64 > least || *section == document)
}

fn document_names(corpus: &Corpus) -> Vec<Heading> {
    let order = corpus.reading_order();
    let document = |span: SentenceId| corpus.spans[span].document as usize;
    let name = |spans: &[SentenceId]| {
        let text = corpus.name_of_document(document(spans[0]))?.into();
        Some(Heading { text, label: Label::Document, depth: 0, first: spans[0] })
    };
    order.chunk_by(|&a, &b| document(a) == document(b)).filter_map(name).collect()
}

/// Each heading with the `chosen` sentences before the next, after any that come before them all.
pub(crate) fn under_headings<'s>(
    corpus: &Corpus,
    headings: &'s [Heading],
    mut chosen: &'s [SentenceId],
) -> impl Iterator<Item = (Option<&'s Heading>, &'s [SentenceId])> {
    let ends = headings.iter().map(|next| corpus.position(next.first)).chain([usize::MAX]);
    [None].into_iter().chain(headings.iter().map(Some)).zip(ends).map(move |(heading, end)| {
        let under;
        (under, chosen) =
            chosen.split_at(chosen.partition_point(|&span| corpus.position(span) < end));
        (heading, under)
    })
}
