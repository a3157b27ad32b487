//! What a brief has spoken of so far: its terms, the parts of each document, and its sources.

use foldhash::HashSet;

use crate::discourse::{is_long, main_level};
use crate::support::id::Id;
use crate::text::{Corpus, SentenceId, TermId};

/// In a long text, what is left of a sentence's worth for each passage already taken from its part.
const PART_WEIGHT: f64 = 0.6;
/// A long text without headings is cut into this many parts.
const PARTS: usize = 8;
/// A sentence says nothing new if this share of its terms was in one that is taken.
const REPEATED_SHARE: f64 = 0.8;
/// Only a brief's first sentences are compared with others, which keeps a long one linear.
const MOST_COMPARED: usize = 64;

pub(super) struct Coverage<'a> {
    corpus: &'a Corpus,
    /// For each sentence of a long text, the number of its part.
    parts: Vec<Option<u32>>,
    taken_from_part: Vec<i32>,
    said: Vec<HashSet<TermId>>,
    /// In a merge, each source that the brief has yet to quote.
    waiting: HashSet<u32>,
}

impl<'a> Coverage<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let (mut parts, mut waiting) = (Vec::new(), HashSet::default());
        let (mut part_count, mut last_part) = (0, None);
        for sentences in corpus.sentences_by_document() {
            let (count, document) = (sentences.len(), corpus.spans[sentences.start].document);
            if let Some(level) = main_level(corpus, document) {
                for (heading, section) in corpus.sections(sentences) {
                    let above = |heading| {
                        corpus.headings_above(heading).find(|&above| corpus.level(above) <= level)
                    };
                    let part = heading.and_then(|heading| {
                        if corpus.level(heading) <= level { Some(heading) } else { above(heading) }
                    });
                    part_count += usize::from(last_part.replace(part) != Some(part));
                    parts.resize(section.end, Some(part_count as u32 - 1));
                }
            } else {
                let is_long = is_long(&sentences);
                let part = |index| is_long.then(|| (part_count + index * PARTS / count) as u32);
                parts.extend((0..count).map(part));
                part_count += if is_long { PARTS } else { 0 };
            }
            waiting.extend((corpus.documents.len() > 1).then_some(document));
        }
        Self { corpus, parts, taken_from_part: vec![0; part_count], said: Vec::new(), waiting }
    }

    /// What is left of a sentence's worth, given how much was taken from around it.
    pub fn weight(&self, sentence: SentenceId) -> f64 {
        let taken = self.part(sentence).map(|part| self.taken_from_part[part]);
        PART_WEIGHT.powi(taken.unwrap_or(0).min(MOST_COMPARED as i32))
    }

    pub fn is_said(&self, sentence: SentenceId) -> bool {
        self.said.iter().any(|terms| self.share_in(sentence, terms) >= REPEATED_SHARE)
    }

    /// How many sources the brief has yet to speak of.
    pub fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

    pub fn is_waiting(&self, sentence: SentenceId) -> bool {
        self.waiting.contains(&self.corpus.spans[sentence].document)
    }

    /// Notes that `sentence` was taken for itself, and not because another needs it.
    pub fn take(&mut self, sentence: SentenceId) {
        if let Some(part) = self.part(sentence) {
            self.taken_from_part[part] += 1;
        }
        let corpus = self.corpus;
        self.waiting.remove(&corpus.spans[sentence].document);
        if self.said.len() < MOST_COMPARED {
            self.said.push(corpus.terms(sentence).collect());
        }
    }

    fn part(&self, sentence: SentenceId) -> Option<usize> {
        Some((*self.parts.get(sentence.index())?)? as usize)
    }

    fn share_in(&self, sentence: SentenceId, terms: &HashSet<TermId>) -> f64 {
        let all = self.corpus.terms(sentence);
        all.clone().filter(|term| terms.contains(term)).count() as f64 / all.count().max(1) as f64
    }
}
