//! The phrases that tell one part of a text from the others.

use std::ops::Range;

use foldhash::HashMap;

use super::candidates::{Candidate, Finder, Stem};
use super::prior::vagueness;
use super::spelling;
use crate::support::parallel;
use crate::support::rounding::descending;
use crate::text::PartOfSpeech::{Adjective, Noun};
use crate::text::{Corpus, SentenceId, TermId};

const MOST_WORDS: usize = 3;

/// Up to `count` phrases for each range of sentences, with no word in two of them.
pub(crate) fn phrases_of_parts(
    corpus: &Corpus,
    parts: &[Range<usize>],
    count: usize,
) -> Vec<Vec<String>> {
    if parts.is_empty() {
        return Vec::new();
    }
    let tokens = corpus.tags();
    let finder = Finder { corpus, tokens, wanted: &[Noun, Adjective], max_words: MOST_WORDS };
    let totals = corpus.term_counts(corpus.sentences());
    let phrases_of = |part: Range<usize>| {
        let mut counts: HashMap<TermId, f64> = HashMap::default();
        let terms = SentenceId::range(part.clone()).flat_map(|sentence| corpus.terms(sentence));
        terms.for_each(|term| *counts.entry(term).or_default() += 1.0);
        // A term weighs by the share of its uses that are here. One use shows nothing.
        let weight = |(term, _): Stem| {
            counts.get(&term).map_or(0.0, |here| here / (f64::from(totals[term]) + 2.0))
        };
        let mut candidates = finder.candidates_in(SentenceId::range(part));
        candidates.sort_by_cached_key(|Candidate { shown, count, .. }| {
            let weights: f64 = shown.stems(corpus, tokens).map(weight).sum();
            descending(*count as f64 * weights * vagueness(corpus, shown))
        });
        let mut used: Vec<Stem> = Vec::new();
        let distinct = candidates.iter().map(|candidate| &candidate.shown).filter(|phrase| {
            let is_new = !phrase.stems(corpus, tokens).any(|stem| used.contains(&stem));
            used.extend(phrase.stems(corpus, tokens).filter(|_| is_new));
            is_new
        });
        distinct.take(count).map(|phrase| spelling(corpus, phrase, phrase.tokens(tokens))).collect()
    };
    parallel::map(parts.to_vec(), phrases_of)
}
