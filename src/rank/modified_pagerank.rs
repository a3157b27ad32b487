//! Modified PageRank (Rautaray, Panigrahi and Nayak, 2024): every cosine is an edge, and a
//! sentence divides its score by the number of others, not by its own total weight.

use super::matrix::Matrix;
use crate::rows::PAGE_ROWS;
use crate::text::{PartOfSpeech, Text};
use crate::{pagerank, parallel};

/// Tight enough that the starting values break no ties.
const TOLERANCE: f64 = 1e-12;

/// The scores of `members` among themselves.
pub(super) fn scores(text: &Text, matrix: &Matrix, members: &[u32], damping: f64) -> Vec<f64> {
    let is_noun: Vec<bool> = (text.vocabulary.words.iter())
        .map(|word| !word.traits.is_stop() && word.traits.entry.usual() == PartOfSpeech::Noun)
        .collect();
    let mut nouns = parallel::tabulate(members.len(), 2 * PAGE_ROWS, |i| {
        let words = text.words.row(members[i] as usize).iter();
        words.filter(|&&word| is_noun[word as usize]).count() as f64
    });
    // Scores add up to about 1 − d. Starting at that scale saves a quarter of the steps.
    let scale = (1.0 - damping) / nouns.iter().sum::<f64>().max(1.0);
    nouns.iter_mut().for_each(|count| *count *= scale);
    let others = members.len().saturating_sub(1).max(1) as f64;
    pagerank::iterate(nouns, damping, TOLERANCE, |scores| {
        let mut received = matrix.spread(members, scores);
        received.iter_mut().for_each(|amount| *amount /= others);
        received
    })
}
