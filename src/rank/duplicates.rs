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
use crate::support::typography::{ends_in_stop, fold_spaces};
use crate::text::{Corpus, SentenceId};

#[derive(Debug)]
pub(crate) struct Duplicates {
    /// If not, sentences that are no duplicates may still have the same text.
    pub were_sought: bool,
    /// For each sentence, the one that it repeats, or else itself.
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
        for (piece, whole) in cut_pieces(corpus) {
            // A longer sentence may have been taken for a repeat of its own piece.
            (originals[piece], originals[whole]) =
                (whole, if root(&originals, whole) == piece { whole } else { originals[whole] });
        }
        // A copy of a duplicate repeats what that one does.
        for sentence in corpus.sentences() {
            originals[sentence] = root(&originals, sentence);
        }
        Self { were_sought: true, sources: count_sources(corpus, &originals), originals }
    }

    /// The sentence that `span` repeats, if it is a duplicate.
    pub fn original(&self, span: SentenceId) -> Option<SentenceId> {
        self.originals.get(span.index()).copied().filter(|&original| original != span)
    }
}

fn root(originals: &[SentenceId], mut sentence: SentenceId) -> SentenceId {
    while originals[sentence] != sentence {
        sentence = originals[sentence];
    }
    sentence
}

/// Each first or last sentence of a merge's documents that is a piece of another sentence, with
/// that. Overlapping chunks of one text are cut so.
fn cut_pieces(corpus: &Corpus) -> Vec<(SentenceId, SentenceId)> {
    /// A shorter piece may be alike by chance.
    const SHORTEST_PIECE_BYTES: usize = 16;
    /// Keeps the search linear where many documents end alike.
    const MOST_WAITING: usize = 16;
    if corpus.documents.len() < 2 {
        return Vec::new();
    }
    let ends = |sentence: SentenceId| {
        let raw = corpus.raw(sentence).as_bytes();
        raw.first_chunk::<SHORTEST_PIECE_BYTES>().zip(raw.last_chunk::<SHORTEST_PIECE_BYTES>())
    };
    let (mut openings, mut closings) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for sentences in corpus.sentences_by_document() {
        let (first, last) = (SentenceId::new(sentences.start), SentenceId::new(sentences.end - 1));
        let is_unfinished = !ends_in_stop(corpus.raw(last));
        if let Some((start, _)) = ends(last).filter(|_| is_unfinished) {
            openings.entry(start).or_default().push(last);
        }
        // "The plan works." is no piece of "It is false that the plan works."
        if let Some((_, end)) =
            ends(first).filter(|_| !corpus.raw(first).starts_with(char::is_uppercase))
        {
            closings.entry(end).or_default().push(first);
        }
    }
    let mut pieces = Vec::new();
    for (whole, (start, end)) in corpus.sentences().filter_map(|whole| Some((whole, ends(whole)?)))
    {
        let raw = corpus.raw(whole);
        for (waiting, holds) in [
            (openings.get_mut(start), str::starts_with::<&str> as fn(_, _) -> _),
            (closings.get_mut(end), str::ends_with::<&str>),
        ] {
            let is_piece = |piece: &mut SentenceId| {
                corpus.raw(*piece).len() < raw.len() && holds(raw, corpus.raw(*piece))
            };
            let found = waiting.into_iter().flat_map(|waiting| {
                waiting.extract_if(..waiting.len().min(MOST_WAITING), is_piece)
            });
            pieces.extend(found.map(|piece| (piece, whole)));
        }
    }
    pieces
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
