//! The sentence graph, for drawing.

use super::sentence::Sentence;
use super::summary::Summary;
use crate::rank::Status;
use crate::text::SentenceId;

/// One node in this many is kept for a pruned sentence.
const NODES_PER_PRUNED: usize = 10;
/// More sentences or cosines than this make a picture that no one can read.
const MOST_NODES: usize = 200;
const MOST_EDGES: usize = 1000;
/// In a graph up to this size there is room for the weak edges too.
const SMALL_GRAPH: usize = 25;

/// Some sentences of a text and the cosines between them.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Graph<'a> {
    /// The sentences, in document order.
    pub nodes: Vec<Sentence<'a>>,
    /// Every pair whose cosine is above 0, the strongest first.
    pub edges: Vec<Edge>,
}

/// The cosine of two sentences.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Their positions in [`Graph::nodes`], the earlier first.
    pub ends: [usize; 2],
    /// The cosine of their TF-IDF vectors.
    pub cosine: f64,
}

impl<'a> Summary<'a> {
    /// The part of the sentence graph that is worth drawing.
    pub(crate) fn drawable_graph(&self) -> Graph<'a> {
        let mut graph = self.graph(MOST_NODES);
        let least =
            if graph.nodes.len() > SMALL_GRAPH { self.tuning().min_similarity } else { 0.0 };
        graph.edges.retain(|edge| edge.cosine > least);
        graph.edges.truncate(MOST_EDGES);
        graph
    }

    /// The graph of at most `limit` sentences: the best, and a few that were pruned.
    ///
    /// Its time grows with the square of `limit`.
    pub fn graph(&self, limit: usize) -> Graph<'a> {
        let is_pruned = |&span: &SentenceId| self.standing.status(span) != Status::Ranked;
        let ranked: Vec<_> = self.standing.best_first().filter(|span| !is_pruned(span)).collect();
        let pruned_places = (limit / NODES_PER_PRUNED).max(limit.saturating_sub(ranked.len()));
        let pruned = self.corpus().sentences().filter(is_pruned).take(pruned_places);
        let mut shown: Vec<SentenceId> = pruned.chain(ranked).take(limit).collect();
        shown.sort_unstable();

        let matrix = &*self.standing.rankings.matrix();
        let pairs = (0..shown.len()).flat_map(|later| (0..later).map(move |first| [first, later]));
        let edge =
            |ends @ [a, b]: [usize; 2]| Edge { ends, cosine: matrix.cosine(shown[a], shown[b]) };
        let mut edges: Vec<Edge> = pairs.map(edge).filter(|edge| edge.cosine > 0.0).collect();
        edges.sort_by(|a, b| b.cosine.total_cmp(&a.cosine));
        Graph { nodes: shown.into_iter().map(self.describer()).collect(), edges }
    }
}
