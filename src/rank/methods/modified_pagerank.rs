//! Modified PageRank (Rautaray, Panigrahi and Nayak, 2024): every cosine is an edge, and a
//! sentence divides its score by the number of others, not by its own total weight.

use crate::rank::ranker::{Context, Ranker, Scores};
use crate::support::rows::TASK_ROWS;
use crate::support::{pagerank, parallel};
use crate::text::{PartOfSpeech, SentenceId};

/// Tight enough that the starting values break no ties.
const TOLERANCE: f64 = 1e-12;

pub(super) struct ModifiedPagerank;

impl Ranker for ModifiedPagerank {
    fn score(&self, context: &Context) -> Scores {
        scores_among(context, &context.candidates).into()
    }
}

/// The scores of `members` in the graph of them alone.
pub(super) fn scores_among(context: &Context, members: &[SentenceId]) -> Vec<f64> {
    let (corpus, matrix, damping) = (context.corpus, context.matrix(), context.tuning.damping);
    let is_noun: Vec<bool> = (corpus.vocabulary.words.iter())
        .map(|word| !word.traits.is_stop() && word.traits.entry.usual() == PartOfSpeech::Noun)
        .collect();
    let mut nouns = parallel::tabulate(members.len(), TASK_ROWS, |i| {
        corpus.word_ids(members[i]).iter().filter(|&&word| is_noun[word]).count() as f64
    });
    // Scores add up to about 1 − d. Starting at that scale saves a quarter of the steps.
    let scale = (1.0 - damping) / nouns.iter().sum::<f64>().max(1.0);
    nouns.iter_mut().for_each(|count| *count *= scale);
    let others = members.len().saturating_sub(1).max(1) as f64;
    let mut totals = matrix.column_totals(members, &nouns);
    pagerank::iterate(nouns, damping, TOLERANCE, |scores, rule| {
        let (next, change) = matrix.update_amounts(members, scores, |member, score| {
            rule.apply(score, matrix.received(member, *score, &totals) / others)
        });
        totals = next;
        change
    })
}
