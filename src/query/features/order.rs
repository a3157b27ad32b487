//! Where in a sentence the question's words stand, and in what order.

use super::{Describer, MOST_WORDS};
use crate::query::likeness::Likeness;
use crate::query::question::PerTerm;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::text::{SentenceId, TermId};

/// The words in which terms count as standing together, and as being in one clause.
const WINDOW_WORDS: usize = 8;
const CLAUSE_WORDS: usize = 16;
/// How many words after one term the next may follow.
const PAIR_REACH: usize = 4;
/// A word that is this like a term matches it.
const LEAST_MATCH: f32 = 0.5;

type Wording = [Option<TermId>];

impl Describer<'_> {
    pub(super) fn order(&self, span: SentenceId, words: &[Likeness], sink: &mut impl FeatureSink) {
        let (search, question) = (self.search, self.search.question);
        let together = |size: usize| {
            let windows = words.windows(size.min(words.len()).max(1));
            windows.map(|window| search.cover(Likeness::of_all(window))).fold(0.0, f32::max)
        };
        let (asked, own) =
            (&question.words[..question.words.len().min(MOST_WORDS)], self.wording(span));
        let asked_terms: Vec<_> = question.terms.iter().map(|term| term.id).collect();
        let terms: Vec<_> = search.corpus.terms(span).take(MOST_WORDS).map(Some).collect();
        let stop_words = asked.iter().filter(|word| word.is_some() && !asked_terms.contains(word));
        let shared_stop_words = stop_words.clone().filter(|word| own.contains(word)).count();
        let runs = (1..=asked.len()).map(|end| longest_shared_end(&asked[..end], &own));
        let (in_order, in_any_order) = self.near_pairs(words);
        let unmatched = |word: &&Likeness| word.strongest() <= LEAST_MATCH;
        sink(
            "order",
            &[
                ("together", together(WINDOW_WORDS)),
                ("in_clause", together(CLAUSE_WORDS)),
                ("pairs", shared_pairs(asked, &own)),
                ("term_pairs", shared_pairs(&asked_terms, &terms)),
                ("near_pairs", in_order),
                ("near_pairs_in_any_order", in_any_order),
                ("run", rough_ln_1p(runs.max().unwrap_or(0) as f32)),
                ("closing_run", rough_ln_1p(longest_shared_end(asked, &own) as f32)),
                ("stop_words", shared_stop_words as f32 / stop_words.count().max(1) as f32),
                ("before", rough_ln_1p(words.iter().take_while(unmatched).count() as f32)),
                ("after", rough_ln_1p(words.iter().rev().take_while(unmatched).count() as f32)),
            ],
        );
    }

    /// How far terms that are neighbours in the question have their like near each other: in the
    /// question's order, and in either.
    fn near_pairs(&self, words: &[Likeness]) -> (f32, f32) {
        let sharp: Vec<PerTerm> = words.iter().map(|word| word.sharp()).collect();
        let follows = |first: usize, second: usize| {
            let starts = sharp.iter().enumerate().filter(|(_, word)| word[first] > 0.0);
            let pairs = starts.flat_map(|(at, word)| {
                sharp[at + 1..].iter().take(PAIR_REACH).map(move |next| word[first] * next[second])
            });
            pairs.fold(0.0, f32::max)
        };
        (1..self.search.question.terms.len()).fold((0.0, 0.0), |(in_order, in_any), term| {
            let weight = self.search.weights[term - 1] + self.search.weights[term];
            let (forward, backward) = (follows(term - 1, term), follows(term, term - 1));
            (in_order + weight * forward, in_any + weight * forward.max(backward))
        })
    }
}

/// The share of the pairs in `asked` that `own` has too.
fn shared_pairs(asked: &Wording, own: &Wording) -> f32 {
    let shared = asked.windows(2).filter(|&pair| own.windows(2).any(|own| own == pair));
    shared.count() as f32 / asked.windows(2).len().max(1) as f32
}

/// How many of the last words of `asked` stand in a row in `own`.
fn longest_shared_end(asked: &Wording, own: &Wording) -> usize {
    let ending_at = |end: usize| {
        own[..end].iter().rev().zip(asked.iter().rev()).take_while(|(a, b)| a == b).count()
    };
    (1..=own.len()).map(ending_at).max().unwrap_or(0)
}
