//! Step 1 of the default method: sentences that repeat an earlier one.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashMapExt};

use super::matrix::Matrix;
use super::similarity_join::similar_to_earlier;
use crate::parallel;
use crate::rows::PAGE_ROWS;
use crate::text::Text;
use crate::typography::fold_spaces;

/// For each sentence, how many documents hold it or a duplicate of it; 0 for a duplicate.
pub(super) fn sources(text: &Text, originals: &[u32]) -> Vec<u32> {
    let mut sources = vec![0; text.sentence_count];
    let mut last_source = vec![u32::MAX; text.sentence_count];
    for (&original, span) in originals.iter().zip(&text.spans) {
        let last = std::mem::replace(&mut last_source[original as usize], span.document);
        sources[original as usize] += u32::from(last != span.document);
    }
    sources
}

/// For each sentence, the earlier one that it repeats, or else its own index.
pub(super) fn originals(text: &Text, matrix: &Matrix, threshold: f64) -> Vec<u32> {
    let prints = fingerprints(text);
    let mut originals = exact_copies(text, &prints);
    let distinct: Vec<u32> =
        (0..).zip(&originals).filter(|(own, first)| own == *first).map(|(own, _)| own).collect();
    let guards: Vec<u32> = prints.iter().map(|print| print.guard).collect();
    drop(prints);
    for (duplicate, original) in similar_to_earlier(matrix, &distinct, &guards, threshold) {
        originals[duplicate as usize] = original;
    }
    // A copy of a duplicate repeats what that one does.
    for sentence in 0..originals.len() {
        originals[sentence] = originals[originals[sentence] as usize];
    }
    originals
}

/// Sums of hashes, which do not depend on the order of the words.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fingerprint {
    terms: u64,
    /// Differs between sentences that differ in a number or a word that reverses meaning.
    guard: u32,
}

fn fingerprints(text: &Text) -> Vec<Fingerprint> {
    let hasher = FixedState::default();
    let of_words: Vec<Fingerprint> = (text.vocabulary.words.iter())
        .map(|word| Fingerprint {
            terms: if word.traits.is_stop() { 0 } else { hasher.hash_one(word.stem) },
            guard: word.traits.guard,
        })
        .collect();
    parallel::tabulate(text.sentence_count, 2 * PAGE_ROWS, |sentence| {
        let mut sum = Fingerprint { terms: 0, guard: 0 };
        for &word in text.words.row(sentence) {
            let Fingerprint { terms, guard } = of_words[word as usize];
            sum = Fingerprint {
                terms: sum.terms.wrapping_add(terms),
                guard: sum.guard.wrapping_add(guard),
            };
        }
        if sum.terms == 0 {
            sum.terms = hasher.hash_one(fold_spaces(text.raw(sentence)));
        }
        sum
    })
}

/// For each sentence, the first with its terms and counts or, if it has none, its text.
fn exact_copies(text: &Text, prints: &[Fingerprint]) -> Vec<u32> {
    let sorted_terms = |sentence: u32| {
        let mut terms: Vec<u32> = text.terms(sentence as usize).collect();
        terms.sort_unstable();
        terms
    };
    let is_copy = |a: u32, b: u32| {
        text.words.row(a as usize) == text.words.row(b as usize)
            || sorted_terms(a) == sorted_terms(b)
    };
    let mut firsts = HashMap::with_capacity(prints.len());
    let first_of = |(sentence, print): (u32, &Fingerprint)| {
        let first = *firsts.entry(print.terms ^ u64::from(print.guard)).or_insert(sentence);
        if first != sentence && is_copy(first, sentence) { first } else { sentence }
    };
    (0..).zip(prints).map(first_of).collect()
}
