//! Scoring summaries and key phrases against references.

mod keyphrases;
mod lcs;
mod porter;
mod references;
mod rouge;
mod statistics;

use serde::Serialize;

pub use keyphrases::KeyphraseScores;
pub use references::Evaluation;
pub use rouge::Rouge;
pub use statistics::Statistics;

/// Precision, recall and their harmonic mean, each from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Score {
    /// The share of what was found that was expected.
    pub precision: f64,
    /// The share of what was expected that was found.
    pub recall: f64,
    /// The harmonic mean of the two.
    pub f1: f64,
}

impl Score {
    fn new(hits: usize, found: usize, expected: usize) -> Self {
        let share = |total: usize| hits as f64 / total.max(1) as f64;
        Self { precision: share(found), recall: share(expected), f1: 2.0 * share(found + expected) }
    }

    fn mean(scores: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = scores.len() as f64;
        scores.fold(Self::default(), |mean, score| Self {
            precision: mean.precision + score.precision / count,
            recall: mean.recall + score.recall / count,
            f1: mean.f1 + score.f1 / count,
        })
    }
}
