//! Where in a sentence the question's words stand, and in what order.

use super::{Describer, MOST_WORDS};
use crate::query::question::PerTerm;
use crate::query::similarity::Similarities;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::text::{SentenceId, TermId};

/// The words in which terms count as standing together, and as being in one clause.
const WINDOW_WORDS: usize = 8;
const CLAUSE_WORDS: usize = 16;
/// How many words after one term the next may follow.
const PAIR_REACH: usize = 4;
/// A word matches a term if its strength is above this.
const MATCH_THRESHOLD: f32 = 0.5;

type Wording = [Option<TermId>];

impl Describer<'_> {
    pub(super) fn order(
        &self,
        span: SentenceId,
        words: &[Similarities],
        sink: &mut impl FeatureSink,
    ) {
        let (search, question) = (self.search, self.search.question);
        let together = |size: usize| {
            let windows = words.windows(size.min(words.len()).max(1));
            windows
                .map(|window| search.coverage(Similarities::max_of(window.iter().copied())))
                .fold(0.0, f32::max)
        };
        let (asked, sentence) =
            (&question.words[..question.words.len().min(MOST_WORDS)], self.wording(span));
        let asked_terms: Vec<_> = question.terms.iter().map(|term| term.id).collect();
        let terms: Vec<_> = search.corpus.terms(span).take(MOST_WORDS).map(Some).collect();
        let stop_words = asked.iter().filter(|word| word.is_some() && !asked_terms.contains(word));
        let shared_stop_words = stop_words.clone().filter(|word| sentence.contains(word)).count();
        let runs = (1..=asked.len()).map(|end| longest_shared_end(&asked[..end], &sentence));
        let (in_order, in_any_order) = self.near_pairs(words);
        let unmatched = |word: &&Similarities| word.highest_strength() <= MATCH_THRESHOLD;
        sink(
            "order",
            &[
                ("together", together(WINDOW_WORDS)),
                ("in_clause", together(CLAUSE_WORDS)),
                ("pairs", shared_pairs(asked, &sentence)),
                ("term_pairs", shared_pairs(&asked_terms, &terms)),
                ("near_pairs", in_order),
                ("near_pairs_in_any_order", in_any_order),
                ("run", rough_ln_1p(runs.max().unwrap_or(0) as f32)),
                ("closing_run", rough_ln_1p(longest_shared_end(asked, &sentence) as f32)),
                ("stop_words", shared_stop_words as f32 / stop_words.count().max(1) as f32),
                ("before", rough_ln_1p(words.iter().take_while(unmatched).count() as f32)),
                ("after", rough_ln_1p(words.iter().rev().take_while(unmatched).count() as f32)),
            ],
        );
    }

    /// How well each two neighbouring terms of the question are matched by words that stand close
    /// together: first in the question's order, then in either order.
    fn near_pairs(&self, words: &[Similarities]) -> (f32, f32) {
        let strengths: Vec<PerTerm> = words.iter().map(|word| word.strengths()).collect();
        let follows = |first: usize, second: usize| {
            let starts = strengths.iter().enumerate().filter(|(_, word)| word[first] > 0.0);
            let pairs = starts.flat_map(|(at, word)| {
                strengths[at + 1..]
                    .iter()
                    .take(PAIR_REACH)
                    .map(move |next| word[first] * next[second])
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

/// The share of the pairs in `asked` that `sentence` has too.
fn shared_pairs(asked: &Wording, sentence: &Wording) -> f32 {
    let shared = asked.windows(2).filter(|&pair| sentence.windows(2).any(|window| window == pair));
    shared.count() as f32 / asked.windows(2).len().max(1) as f32
}

/// How many of the last words of `asked` stand in a row in `sentence`.
fn longest_shared_end(asked: &Wording, sentence: &Wording) -> usize {
    let ending_at = |end: usize| {
        sentence[..end].iter().rev().zip(asked.iter().rev()).take_while(|(a, b)| a == b).count()
    };
    (1..=sentence.len()).map(ending_at).max().unwrap_or(0)
}
