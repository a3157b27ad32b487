//! The opening sentences: the baseline to beat on news. A sentence scores the reciprocal of its
//! place in its own document.

use crate::rank::ranker::{Context, Ranker, Scores};

pub(super) struct Lead;

impl Ranker for Lead {
    fn score(&self, context: &Context) -> Scores {
        let documents = context.corpus.sentences_by_document();
        let places: Vec<usize> = documents.flat_map(|sentences| 1..=sentences.len()).collect();
        context.map(|sentence| (places[sentence] as f64).recip()).into()
    }
}
