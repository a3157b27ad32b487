//! The default method (Rautaray, Panigrahi and Nayak, 2024): prune, then modified PageRank.

use super::matrix::Matrix;
use super::{Ranking, Status, Tuning, isolation, modified_pagerank};
use crate::text::Text;

/// Scores the sentences that `ranking` has not marked as duplicates, and marks the isolated.
pub(super) fn scores(
    text: &Text,
    matrix: &Matrix,
    sources: &[u32],
    tuning: Tuning,
    ranking: &mut Ranking,
) -> Vec<f64> {
    let kept = ranking.candidates();
    let linked = isolation::has_neighbour(matrix, &kept, tuning.min_similarity);
    let (mut ranked, mut isolated) = (Vec::with_capacity(kept.len()), Vec::new());
    for (&sentence, is_linked) in kept.iter().zip(linked) {
        // Its copies in other documents were its neighbours.
        if is_linked || sources[sentence as usize] > 1 { &mut ranked } else { &mut isolated }
            .push(sentence);
    }

    let mut scores = vec![0.0; text.sentence_count];
    for (&sentence, score) in
        ranked.iter().zip(modified_pagerank::scores(text, matrix, &ranked, tuning.damping))
    {
        scores[sentence as usize] = score;
    }

    // This scale keeps every isolated sentence below every ranked one.
    let scale = (1.0 - tuning.damping) / (text.sentence_count as f64).powi(2);
    let totals = matrix.column_totals(&kept, &vec![1.0; kept.len()]);
    for sentence in isolated {
        ranking.statuses[sentence as usize] = Status::Isolated;
        scores[sentence as usize] = scale * matrix.received(sentence, 1.0, &totals);
    }
    scores
}
