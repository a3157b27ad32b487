//! Step 1 of the default method: sentences that repeat an earlier one.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

use super::agreement::say_the_same;
use super::matrix::Matrix;
use super::similarity_join::similar_to_earlier;
use crate::support::id::Id;
use crate::support::numbering::Numbering;
use crate::support::parallel;
use crate::support::rows::TASK_ROWS;
use crate::support::typography::fold_spaces;
use crate::text::{Corpus, SentenceId};

#[derive(Debug)]
pub(crate) struct Duplicates {
    /// If not, sentences that are no duplicates may still have the same text.
    pub were_sought: bool,
    /// For each sentence, the earlier one that it repeats, or else itself.
    pub originals: Vec<SentenceId>,
    /// For each sentence, how many documents hold it or a duplicate of it; 0 for a duplicate.
    pub sources: Vec<u32>,
}

impl Duplicates {
    pub fn none(corpus: &Corpus) -> Self {
        Self {
            were_sought: false,
            originals: corpus.sentences().collect(),
            sources: vec![1; corpus.sentence_count],
        }
    }

    /// `matrix` gives the matrix, which is made while the exact copies are sought.
    pub fn find<'a>(
        corpus: &Corpus,
        matrix: impl FnOnce() -> &'a Matrix + Send,
        threshold: f64,
    ) -> Self {
        let find_copies = || {
            let prints = fingerprints(corpus);
            let facts: Vec<u32> = prints.iter().map(|print| print.facts).collect();
            (exact_copies(corpus, &prints), facts)
        };
        let ((mut originals, facts), matrix) =
            parallel::join(corpus.sentence_count > TASK_ROWS, find_copies, matrix);
        let distinct: Vec<_> =
            corpus.sentences().filter(|&sentence| originals[sentence] == sentence).collect();
        let agree = |left, right| say_the_same(corpus, left, right);
        for (duplicate, original) in similar_to_earlier(matrix, &distinct, facts, threshold, &agree)
        {
            originals[duplicate] = original;
        }
        // A copy of a duplicate repeats what that one does.
        for sentence in corpus.sentences() {
            originals[sentence] = originals[originals[sentence]];
        }
        Self { were_sought: true, sources: count_sources(corpus, &originals), originals }
    }

    /// The sentence that `span` repeats, if it is a duplicate.
    pub fn original(&self, span: SentenceId) -> Option<SentenceId> {
        self.originals.get(span.index()).copied().filter(|&original| original != span)
    }
}

fn count_sources(corpus: &Corpus, originals: &[SentenceId]) -> Vec<u32> {
    let mut sources = vec![0; corpus.sentence_count];
    let mut last_source = vec![u32::MAX; corpus.sentence_count];
    for (&original, span) in originals.iter().zip(&corpus.spans) {
        let last = std::mem::replace(&mut last_source[original], span.document);
        sources[original] += u32::from(last != span.document);
    }
    sources
}

/// Sums of hashes, which do not depend on the order of the words.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fingerprint {
    terms: u64,
    /// Differs between sentences that differ in a number or a word that reverses meaning.
    facts: u32,
}

fn fingerprints(corpus: &Corpus) -> Vec<Fingerprint> {
    let hasher = FixedState::default();
    let of_words: Vec<Fingerprint> = (corpus.vocabulary.words.iter())
        .map(|word| Fingerprint {
            terms: if word.traits.is_stop() { 0 } else { hasher.hash_one(word.term) },
            facts: word.traits.fact_hash,
        })
        .collect();
    corpus.map_sentences(|sentence| {
        let mut sum = Fingerprint { terms: 0, facts: 0 };
        for &word in corpus.word_ids(sentence) {
            sum.terms = sum.terms.wrapping_add(of_words[word].terms);
            sum.facts = sum.facts.wrapping_add(of_words[word].facts);
        }
        if sum.terms == 0 {
            sum.terms = hasher.hash_one(fold_spaces(corpus.raw(sentence)));
        }
        sum
    })
}

/// For each sentence, the first that says the same in the same terms, or else has its text.
fn exact_copies(corpus: &Corpus, prints: &[Fingerprint]) -> Vec<SentenceId> {
    // Few sentences share a fingerprint, so the cached terms of all are not worth their memory.
    let sorted_terms = |sentence: SentenceId| {
        let mut terms = Vec::new();
        corpus.sort_terms(sentence, &mut terms);
        terms
    };
    let is_copy = |a: SentenceId, b: SentenceId| {
        (corpus.word_ids(a) == corpus.word_ids(b) || sorted_terms(a) == sorted_terms(b))
            && say_the_same(corpus, a, b)
    };
    let (mut numbers, mut variants) = (Numbering::with_capacity(prints.len()), HashMap::new());
    let mut firsts = Vec::with_capacity(prints.len());
    let first_of = |(sentence, print): (SentenceId, &Fingerprint)| {
        let number = numbers.number(print.terms ^ u64::from(print.facts), || firsts.push(sentence));
        let first = firsts[number as usize];
        if first == sentence || is_copy(first, sentence) {
            first
        } else {
            *variants.entry(fold_spaces(corpus.raw(sentence))).or_insert(sentence)
        }
    };
    corpus.sentences().zip(prints).map(first_of).collect()
}
