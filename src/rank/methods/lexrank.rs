//! Continuous LexRank (Erkan and Radev, 2004): PageRank with cosines as weights.

use crate::rank::ranker::{Context, Ranker, Scores};

pub(super) struct Lexrank;

impl Ranker for Lexrank {
    fn score(&self, context: &Context) -> Scores {
        let (matrix, members) = (context.matrix(), &context.candidates);
        context.pagerank(|shares| matrix.spread(members, shares)).into()
    }
}
