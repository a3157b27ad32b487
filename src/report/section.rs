//! One entry of an outline.

use serde::Serialize;

use super::summary::Summary;
use crate::select::Label;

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
    /// The [`index`](crate::Sentence::index) of each sentence before the next heading.
    pub sentences: Vec<usize>,
}

impl Summary<'_> {
    /// The headings of an [outline](crate::Summarizer::outline), in order. Other summaries have none.
    pub fn outline(&self) -> Vec<Section> {
        let (corpus, selection) = (self.corpus(), &self.selection);
        let groups = crate::select::under_headings(corpus, &selection.headings, &selection.chosen);
        let sections = groups.filter_map(|(heading, sentences)| {
            let heading = heading?;
            let first = &corpus.spans[heading.first];
            Some(Section {
                heading: heading.text.clone(),
                level: heading.depth + 1,
                kind: heading.label,
                document: self.is_merge.then_some(first.document as usize),
                start: first.range().start,
                sentences: sentences.iter().map(|&span| corpus.position(span)).collect(),
            })
        });
        sections.collect()
    }
}
