//! KLSum (Haghighi and Vanderwende, 2009, *Exploring Content Models for Multi-Document
//! Summarization*): add the sentence that brings the summary's distribution of terms closest to
//! the text's, and repeat.
//!
//! With `c` a term's count in the summary, `L` their total and `V` the number of distinct terms,
//! the divergence is a constant, plus `ln(L + αV)`, less `Σ P × ln(c + α)`. A step changes the
//! sum only for the sentences that share a term with the one that it adds.

use super::greedy::{self, MOST_STEPS};
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::support::rows::Buckets;
use crate::text::TermId;

/// α: the count that every term has in an empty summary, so that the divergence is finite.
const SMOOTHING: f64 = 0.1;

pub(super) struct Kl;

impl Ranker for Kl {
    fn score(&self, context: &Context) -> Scores {
        let bags = context.bags_of_terms();
        let mut summary = Summary::new(context, context.postings(&bags));
        let pick = || {
            let best = greedy::best(summary.improvements().enumerate())?;
            summary.gains[best].is_finite().then(|| summary.add(best, bags[best]))?;
            Some(best)
        };
        let picked = std::iter::from_fn(pick).take(MOST_STEPS).collect();
        let improvements: Vec<f64> = summary.improvements().collect();
        greedy::scores(picked, improvements.len(), |candidate| improvements[candidate]).into()
    }
}

/// The summary so far, and what each candidate would add to it.
struct Summary {
    postings: Buckets<(usize, u32)>,
    probabilities: Vec<f64>,
    /// Each term's smoothed count, and their total.
    counts: Vec<f64>,
    total: f64,
    /// How much each candidate would raise the sum; minus infinity if it is taken or has no term.
    gains: Vec<f64>,
    /// The distinct lengths, and which of them each candidate has.
    lengths: Vec<usize>,
    length_classes: Vec<usize>,
}

impl Summary {
    fn new(context: &Context, postings: Buckets<(usize, u32)>) -> Self {
        let probabilities = context.term_probabilities();
        let candidate_lengths = context.map(|sentence| context.corpus.terms(sentence).count());
        let mut lengths = candidate_lengths.clone();
        lengths.sort_unstable();
        lengths.dedup();
        let class = |length: &usize| lengths.partition_point(|shorter| shorter < length);
        let no_gain = |&length: &usize| if length == 0 { f64::NEG_INFINITY } else { 0.0 };
        let mut summary = Self {
            postings,
            counts: vec![SMOOTHING; probabilities.len()],
            total: SMOOTHING * probabilities.iter().filter(|&&share| share > 0.0).count() as f64,
            probabilities,
            gains: candidate_lengths.iter().map(no_gain).collect(),
            length_classes: candidate_lengths.iter().map(class).collect(),
            lengths,
        };
        TermId::range(0..summary.counts.len()).for_each(|term| summary.credit(term, 1.0));
        summary
    }

    /// How much each candidate would lower the divergence.
    fn improvements(&self) -> impl Iterator<Item = f64> {
        let cost = |&length: &usize| (length as f64 / self.total.max(SMOOTHING)).ln_1p();
        let costs: Vec<f64> = self.lengths.iter().map(cost).collect();
        self.gains.iter().zip(&self.length_classes).map(move |(gain, &class)| gain - costs[class])
    }

    fn add(&mut self, candidate: usize, bag: &[(TermId, u32)]) {
        self.gains[candidate] = f64::NEG_INFINITY;
        for &(term, count) in bag {
            self.credit(term, -1.0);
            self.counts[term] += f64::from(count);
            self.total += f64::from(count);
            self.credit(term, 1.0);
        }
    }

    /// Adds a term's part to the gain of each candidate that has it, or with −1 takes it off.
    fn credit(&mut self, term: TermId, sign: f64) {
        let (weight, known) = (sign * self.probabilities[term], self.counts[term]);
        let gain = |count: u32| weight * (f64::from(count) / known).ln_1p();
        let once = gain(1);
        for &(holder, count) in self.postings.get(term) {
            self.gains[holder] += if count == 1 { once } else { gain(count) };
        }
    }
}
