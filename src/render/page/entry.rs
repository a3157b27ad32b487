//! What the page says of each sentence, in the summary, the graph and the full text alike.

use std::borrow::Cow;

use foldhash::HashSet;

use super::direction;
use crate::discourse::frame;
use crate::document::Aside;
use crate::rank::Status;
use crate::render::options::RenderOptions;
use crate::report::{Sentence, Summary};

pub(super) struct Entry<'a> {
    pub sentence: &'a Sentence<'a>,
    /// Its text and its end in the document, even if the summary cut it.
    pub whole_text: Cow<'a, str>,
    pub whole_end: usize,
    /// From 1. Headings and asides have none, so that the last is the count of sentences.
    pub number: Option<usize>,
    /// The length at which it joins the summary.
    pub joins_at: Option<usize>,
    pub citation: String,
    /// The heading without which it would mean something else.
    pub frame: Option<String>,
    pub direction: &'static str,
}

impl<'a> Entry<'a> {
    /// One entry for each of the `sentences`, at that sentence's index.
    pub fn all(
        summary: &'a Summary,
        sentences: &'a [Sentence],
        options: &RenderOptions,
    ) -> Vec<Self> {
        let mut numbers = 1..;
        let entry = |(sentence, joins_at): (&'a Sentence, _)| {
            let corpus = summary.corpus();
            let cut = summary.selection.chosen.first().filter(|_| sentence.truncated);
            let is_numbered = !matches!(sentence.status, Status::Heading | Status::Aside);
            Self {
                sentence,
                whole_text: cut.map_or(Cow::from(&*sentence.text), |&cut| corpus.printed(cut)),
                whole_end: cut.map_or(sentence.end, |&cut| corpus.spans[cut].range().end),
                number: if is_numbered { numbers.next() } else { None },
                joins_at,
                frame: joins_at.and_then(|_| {
                    let span = corpus.reading_order()[sentence.index];
                    frame(corpus, span, summary.standing.framing())
                }),
                citation: citation(sentence, options),
                direction: direction(corpus.language, &sentence.text),
            }
        };
        sentences.iter().zip(joining_lengths(sentences)).map(entry).collect()
    }

    /// Its section and its page, which the page shows when a link lands on it.
    pub fn whereabouts(&self) -> String {
        let Sentence { section, page, slide, time, .. } = self.sentence;
        let anchor = self.sentence.place().filter(|_| page.or(*slide).is_some() || time.is_some());
        section.as_deref().into_iter().chain(anchor.as_deref()).collect::<Vec<_>>().join(", ")
    }

    pub fn is_code(&self) -> bool {
        self.sentence.kind == Some(Aside::Code)
    }

    /// Who says it, unless its own text opens by telling.
    pub fn speaker(&self) -> Option<&str> {
        let opens_with =
            |name| self.whole_text.strip_prefix(name).is_some_and(|rest| rest.starts_with(':'));
        self.sentence.speaker.as_deref().filter(|&name| !opens_with(name))
    }
}

pub(super) fn document_name(options: &RenderOptions, position: usize) -> String {
    let name = options.document_names.get(position).cloned();
    name.unwrap_or_else(|| format!("Document {}", position + 1))
}

fn citation(sentence: &Sentence, options: &RenderOptions) -> String {
    let name = sentence.document.map(|position| document_name(options, position));
    name.into_iter().chain(sentence.place()).collect::<Vec<_>>().join(", ")
}

/// The chosen sentences come first, so that the slider starts from what a budget gave.
fn joining_lengths(sentences: &[Sentence]) -> Vec<Option<usize>> {
    let mut candidates: Vec<&Sentence> =
        sentences.iter().filter(|sentence| sentence.selected || sentence.rank.is_some()).collect();
    candidates.sort_by_key(|sentence| (!sentence.selected, sentence.rank.is_none(), sentence.rank));
    let (mut lengths, mut texts) = (vec![None; sentences.len()], HashSet::default());
    let distinct =
        candidates.into_iter().filter(|sentence| texts.insert(&sentence.text) || sentence.selected);
    for (length, sentence) in (1..).zip(distinct) {
        lengths[sentence.index] = Some(length);
    }
    lengths
}
