//! The terms of a corpus: which sentences hold them, how often, and how the models know them.

use super::{Corpus, SentenceId};
use crate::support::parallel;
use crate::support::rows::{Rows, split_among_threads};
use crate::text::translations::english_hash;
use crate::text::vectors::WordVector;
use crate::text::vocabulary::{TermId, Word};

/// Terms to look up in one task.
const TASK_TERMS: usize = 4096;
/// The slots that [`Corpus::tally`] counts stop words in, and then drops.
const STOP_WORD_SLOTS: u32 = 32;

impl Corpus {
    /// A span's terms in order, with repeats.
    pub fn terms(&self, span: SentenceId) -> impl Iterator<Item = TermId> + Clone {
        self.words(span).filter(|word| !word.traits.is_stop()).map(|word| word.term)
    }

    /// A span's terms in the order of their numbers, with repeats.
    pub fn sort_terms(&self, span: SentenceId, terms: &mut Vec<TermId>) {
        terms.clear();
        terms.extend(self.terms(span));
        terms.sort_unstable();
    }

    /// For each sentence of the body, its distinct terms in the order of their numbers, with their
    /// counts. The default method does without these, to save a long text's memory.
    pub fn term_bags(&self) -> &Rows<(TermId, u32)> {
        self.derived.term_bags.get_or_init(|| {
            Rows::build(self.sentence_count, |sentence, terms: &mut Vec<TermId>, bag| {
                self.sort_terms(SentenceId::new(sentence), terms);
                bag.extend(terms.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)));
            })
        })
    }

    /// For each term, the hash by which the models know it. It is empty in a language that they
    /// do not read.
    pub fn english_hashes(&self) -> &[u32] {
        self.english_hashes.get_or_init(|| {
            let stems = self.vocabulary.stems().iter();
            stems.map_while(|&stem| english_hash(stem, self.language)).collect()
        })
    }

    /// The vector of each term that has one.
    pub fn term_vectors(&self) -> &[Option<WordVector>] {
        self.term_vectors.get_or_init(|| {
            let stems = self.vocabulary.stems();
            let vector = |term: usize| WordVector::of(stems[term], self.language);
            parallel::tabulate(stems.len(), TASK_TERMS, vector)
        })
    }

    /// How often each term occurs in `sentences`.
    pub fn term_counts(&self, sentences: impl Iterator<Item = SentenceId>) -> Vec<u32> {
        let mut counts = vec![0; self.vocabulary.term_count()];
        sentences.flat_map(|sentence| self.terms(sentence)).for_each(|term| counts[term] += 1);
        counts
    }

    /// How many sentences hold each term.
    pub fn sentence_frequencies(&self) -> &[u32] {
        self.derived.frequencies.get_or_init(|| {
            let parts = split_among_threads(self.sentence_count);
            let tallies =
                parallel::map(parts, |sentences| self.tally(SentenceId::range(sentences)));
            let total = |term: usize| tallies.iter().map(|tally| tally[term].0).sum();
            (0..self.vocabulary.term_count()).map(total).collect()
        })
    }

    /// For each term, how many of `sentences` hold it, and the last that does.
    pub(super) fn tally(
        &self,
        sentences: impl Iterator<Item = SentenceId>,
    ) -> Vec<(u32, SentenceId)> {
        let (terms, words) = (self.vocabulary.term_count(), &self.vocabulary.words);
        // Stop words go to spare slots, since a branch on them could not be predicted. With several
        // slots, one such word need not wait for the last.
        let slot = |word: &Word| {
            let spare = terms as u32 + word.term.0 % STOP_WORD_SLOTS;
            if word.traits.is_stop() { spare } else { word.term.0 }
        };
        let slots: Vec<u32> = words.iter().map(slot).collect();
        let mut tally = vec![(0, SentenceId(u32::MAX)); terms + STOP_WORD_SLOTS as usize];
        for sentence in sentences {
            for &word in self.word_ids(sentence) {
                let (count, last) = &mut tally[slots[word] as usize];
                *count += u32::from(std::mem::replace(last, sentence) != sentence);
            }
        }
        tally.truncate(terms);
        tally
    }
}
