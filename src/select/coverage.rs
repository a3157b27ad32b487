//! What a brief has spoken of so far: its terms, the parts of each document, and its sources.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::support::id::Id;
use crate::text::{Corpus, SentenceId, TermId};

/// A document of at least this many sentences is cut into this many parts.
const FEWEST_PARTED_SENTENCES: usize = 80;
const PARTS: usize = 8;
/// What is left of a sentence's worth for each passage already taken from its part.
const PART_WEIGHT: f64 = 0.9;
/// A sentence says nothing new if this share of its terms was in one that is taken.
const REPEATED_SHARE: f64 = 0.8;
/// A taken sentence also counts as the turn of any source with a sentence that has this share of
/// its terms, and at least so many.
const SHARED_SHARE: f64 = 0.5;
const FEWEST_SHARED_TERMS: usize = 3;
/// Only a brief's first sentences are compared with others, which keeps a long one linear.
const MOST_COMPARED: usize = 64;

pub(super) struct Coverage<'a> {
    corpus: &'a Corpus,
    /// For each sentence, the number of its part.
    parts: Vec<u32>,
    taken_from_part: Vec<i32>,
    said: Vec<HashSet<TermId>>,
    /// In a merge, the sentences of each source that the brief has yet to speak of.
    waiting: HashMap<u32, Range<usize>>,
}

impl<'a> Coverage<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        let (mut parts, mut waiting) = (Vec::new(), HashMap::default());
        let mut part_count = 0;
        for sentences in corpus.sentences_by_document() {
            let count = sentences.len();
            let its_parts = if count < FEWEST_PARTED_SENTENCES { 1 } else { PARTS };
            parts.extend((0..count).map(|index| (part_count + index * its_parts / count) as u32));
            part_count += its_parts;
            if corpus.documents.len() > 1 {
                let document = corpus.spans[sentences.start].document;
                waiting.insert(document, sentences);
            }
        }
        Self { corpus, parts, taken_from_part: vec![0; part_count], said: Vec::new(), waiting }
    }

    /// What is left of a sentence's worth, given how much was taken from around it.
    pub fn weight(&self, sentence: SentenceId) -> f64 {
        let taken =
            self.parts.get(sentence.index()).map(|&part| self.taken_from_part[part as usize]);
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
        self.waiting.contains_key(&self.corpus.spans[sentence].document)
    }

    /// Notes that `sentence` was taken for itself, and not because another needs it.
    pub fn take(&mut self, sentence: SentenceId) {
        if let Some(&part) = self.parts.get(sentence.index()) {
            self.taken_from_part[part as usize] += 1;
        }
        let corpus = self.corpus;
        self.waiting.remove(&corpus.spans[sentence].document);
        if self.said.len() < MOST_COMPARED {
            let terms: HashSet<TermId> = corpus.terms(sentence).collect();
            let least =
                FEWEST_SHARED_TERMS.max((SHARED_SHARE * terms.len() as f64).ceil() as usize);
            let says_the_same = |other: SentenceId| {
                let shared = corpus.terms(other).filter(|term| terms.contains(term));
                shared.clone().count() >= least && shared.collect::<HashSet<_>>().len() >= least
            };
            self.waiting.retain(|_, source| !SentenceId::range(source.clone()).any(says_the_same));
            self.said.push(terms);
        }
    }

    fn share_in(&self, sentence: SentenceId, terms: &HashSet<TermId>) -> f64 {
        let all = self.corpus.terms(sentence);
        all.clone().filter(|term| terms.contains(term)).count() as f64 / all.count().max(1) as f64
    }
}
