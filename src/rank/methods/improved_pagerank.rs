//! The default method (Rautaray, Panigrahi and Nayak, 2024): prune, then modified PageRank.

use super::modified_pagerank::scores_among;
use crate::rank::isolation::has_neighbour;
use crate::rank::ranker::{Context, Ranker, Scores};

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

        let mut ranked_scores = scores_among(context, &ranked).into_iter();
        // This scale keeps every isolated sentence below every ranked one.
        let scale = (1.0 - tuning.damping) / (context.analysis.sentence_count as f64).powi(2);
        let totals = matrix.column_totals(kept, &vec![1.0; kept.len()]);
        let score = |(&sentence, is_linked): (_, bool)| {
            let ranked_score = is_linked.then(|| ranked_scores.next()).flatten();
            ranked_score.unwrap_or_else(|| scale * matrix.received(sentence, 1.0, &totals))
        };
        Scores { values: kept.iter().zip(linked).map(score).collect(), isolated }
    }

    fn prunes_duplicates(&self) -> bool {
        true
    }
}
