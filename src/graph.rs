//! The sentence graph, for drawing.

use crate::rank::{Status, cosines_among};
use crate::summary::{Sentence, Summary};

/// Some sentences of a text and the cosines between them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Graph<'a> {
    /// The sentences, in document order.
    pub nodes: Vec<Sentence<'a>>,
    /// Every pair whose cosine is above 0, the strongest first.
    pub edges: Vec<Edge>,
}

/// The cosine of two sentences.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    /// Their positions in [`Graph::nodes`], the earlier first.
    pub ends: [usize; 2],
    /// The cosine of their TF-IDF vectors.
    pub cosine: f64,
}

impl<'a> Summary<'a> {
    /// The graph of at most `limit` sentences: the best, and a few that were pruned.
    ///
    /// Its time grows with the square of `limit`.
    pub fn graph(&self, limit: usize) -> Graph<'a> {
        let statuses = &self.ranking.statuses;
        let is_pruned = |&sentence: &u32| statuses[sentence as usize] != Status::Ranked;
        let ranked = self.best_first.iter().copied().filter(|sentence| !is_pruned(sentence));
        let pruned_places = (limit / 10).max(limit.saturating_sub(ranked.clone().count()));
        let pruned = (0..statuses.len() as u32).filter(is_pruned).take(pruned_places);
        let mut shown: Vec<u32> = pruned.chain(ranked).take(limit).collect();
        shown.sort_unstable();

        let mut edges: Vec<Edge> = cosines_among(&self.text, &shown)
            .into_iter()
            .map(|(ends, cosine)| Edge { ends, cosine })
            .collect();
        edges.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        Graph {
            nodes: self.describe(shown.into_iter().map(|sentence| sentence as usize)).collect(),
            edges,
        }
    }
}
