//! The frequency method (Yadav, Kumar and Pathre, 2020): a sentence scores the sum of its
//! terms' counts in the whole text, and those that reach the mean are kept.

use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::TermId;

pub(super) struct Frequency;

impl Ranker for Frequency {
    fn score(&self, context: &Context) -> Scores {
        let corpus = context.corpus;
        let counts = context.term_counts();
        let add = |sum: f64, term: TermId| sum + f64::from(counts[term]);
        context.map(|sentence| corpus.terms(sentence).fold(0.0, add)).into()
    }

    fn default_count(&self, scores: &[f64]) -> Option<usize> {
        let total: f64 = scores.iter().sum();
        Some(scores.iter().filter(|&&score| score * scores.len() as f64 >= total).count())
    }
}
