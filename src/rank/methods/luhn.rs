//! Luhn (1958), *The Automatic Creation of Literature Abstracts*: a sentence scores by its best
//! cluster of significant words, as their number squared over the cluster's length.

use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::SentenceId;

/// The most other words between two significant ones of a cluster.
const WIDEST_GAP: usize = 4;

pub(super) struct Luhn;

impl Ranker for Luhn {
    fn score(&self, context: &Context) -> Scores {
        let counts = context.term_counts();
        let least = least_significant_count(&counts);
        let best_cluster = |sentence: SentenceId| {
            let words = context.corpus.words(sentence).enumerate();
            let significant =
                words.filter(|(_, word)| !word.traits.is_stop() && counts[word.term] >= least);
            let (mut best, mut members, mut first, mut last) = (0.0_f64, 0.0, 0, 0);
            for (at, _) in significant {
                if members == 0.0 || at - last > WIDEST_GAP + 1 {
                    best = best.max(members * members / (last + 1 - first) as f64);
                    (members, first) = (0.0, at);
                }
                (members, last) = (members + 1.0, at);
            }
            best.max(members * members / (last + 1 - first) as f64)
        };
        context.map(best_cluster).into()
    }
}

/// A term is significant if it is repeated, and at least as often as the average term.
pub(super) fn least_significant_count(counts: &[u32]) -> u32 {
    let distinct = counts.iter().filter(|&&count| count > 0).count() as u32;
    counts.iter().sum::<u32>().div_ceil(distinct.max(1)).max(2)
}
