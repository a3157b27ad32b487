//! The default method (Rautaray, Panigrahi and Nayak, 2024): prune, then modified PageRank.

use super::modified_pagerank::scores_among;
use crate::rank::isolation::has_neighbour;
use crate::rank::matrix::Matrix;
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::text::SentenceId;

pub(super) struct ImprovedPagerank;

impl Ranker for ImprovedPagerank {
    fn score(&self, context: &Context) -> Scores {
        let (matrix, kept, tuning) = (context.matrix(), &context.candidates, context.tuning);
        let mut linked = has_neighbour(matrix, kept, tuning.min_similarity);
        let (mut ranked, mut isolated) = (Vec::with_capacity(kept.len()), Vec::new());
        for (&sentence, is_linked) in kept.iter().zip(&mut linked) {
            // Its copies in other documents were its neighbours.
            *is_linked |= context.duplicates.sources[sentence] > 1;
            if *is_linked { &mut ranked } else { &mut isolated }.push(sentence);
        }

        // This scale keeps every isolated sentence below every ranked one.
        let scale = (1.0 - tuning.damping) / (context.corpus.sentence_count as f64).powi(2);
        let mut isolated_scores = summed_cosines(matrix, kept, &isolated).into_iter();
        let mut ranked_scores = scores_among(context, &ranked).into_iter();
        let score = |is_linked| match is_linked {
            true => ranked_scores.next(),
            false => isolated_scores.next().map(|sum| scale * sum),
        };
        Scores { values: linked.into_iter().filter_map(score).collect(), isolated }
    }

    fn prunes_duplicates(&self) -> bool {
        true
    }
}

/// The summed cosine of each of `some` with the other `members`.
fn summed_cosines(matrix: &Matrix, members: &[SentenceId], some: &[SentenceId]) -> Vec<f64> {
    if some.is_empty() {
        return Vec::new();
    }
    let totals = matrix.column_totals(members, &vec![1.0; members.len()]);
    some.iter().map(|&sentence| matrix.received(sentence, 1.0, &totals)).collect()
}
