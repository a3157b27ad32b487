//! The phrases that tell one part of a text from the others.

use std::ops::Range;

use foldhash::HashMap;

use super::candidates::{Finder, Occurrence, Stem};
use super::prior::vagueness;
use super::spelling;
use crate::support::parallel;
use crate::support::rounding::descending;
use crate::text::PartOfSpeech::{Adjective, Noun};
use crate::text::{Corpus, SentenceId, TermId, tag};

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
    let tokens = tag(corpus);
    let finder =
        Finder { corpus, tokens: &tokens, wanted: &[Noun, Adjective], max_words: MOST_WORDS };
    let totals = corpus.term_counts(corpus.sentences());
    let phrases_of = |part: Range<usize>| {
        let mut counts: HashMap<TermId, f64> = HashMap::default();
        let terms = SentenceId::range(part.clone()).flat_map(|own| corpus.terms(own));
        terms.for_each(|term| *counts.entry(term).or_default() += 1.0);
        // A term weighs by the share of its uses that are here. One use shows nothing.
        let weight = |&(term, _): &Stem| {
            counts.get(&term).map_or(0.0, |own| own / (f64::from(totals[term]) + 2.0))
        };
        let mut phrases = count_phrases(&finder, part);
        phrases.sort_by_cached_key(|(stems, shown, uses)| {
            let weights: f64 = stems.iter().map(weight).sum();
            descending(*uses as f64 * weights * vagueness(corpus, shown))
        });
        let mut used: Vec<Stem> = Vec::new();
        let distinct = phrases.into_iter().filter(|(stems, ..)| {
            let is_new = !stems.iter().any(|stem| used.contains(stem));
            used.extend(stems.iter().filter(|_| is_new));
            is_new
        });
        distinct
            .take(count)
            .map(|(_, own, _)| spelling(corpus, &own, own.tokens(&tokens)))
            .collect()
    };
    parallel::map(parts.to_vec(), phrases_of)
}

/// Each phrase of `sentences` with its stems and its number of uses, in the order of first use.
fn count_phrases(finder: &Finder, sentences: Range<usize>) -> Vec<(Vec<Stem>, Occurrence, usize)> {
    let (mut phrases, mut numbers) = (Vec::new(), HashMap::default());
    for span in SentenceId::range(sentences) {
        finder.for_each_phrase(span, |words| {
            let found = Occurrence { span, words };
            let stems: Vec<Stem> = found.stems(finder.corpus, finder.tokens).collect();
            let number = *numbers.entry(stems).or_insert_with_key(|stems| {
                phrases.push((stems.clone(), found.clone(), 0));
                phrases.len() - 1
            });
            let (_, shown, uses) = &mut phrases[number];
            *uses += 1;
            // At the start of a sentence, a capital may not be the word's own.
            if shown.words.start == 0 {
                *shown = found;
            }
        });
    }
    phrases
}
