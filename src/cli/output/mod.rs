//! Writing a result; one file a format.

pub mod dot;
pub mod highlight;
pub mod html;
pub mod json;
pub mod page;
mod svg;

use summarize::{Graph, Summary};

/// More sentences than this make a picture that no one can read.
const MOST_NODES: usize = 200;
const MOST_EDGES: usize = 1000;
/// In a graph up to this size there is room for the weak edges too.
const SMALL_GRAPH: usize = 25;

/// The part of the sentence graph that is worth drawing.
fn drawable_graph<'a>(summary: &Summary<'a>) -> Graph<'a> {
    let mut graph = summary.graph(MOST_NODES);
    let least = if graph.nodes.len() > SMALL_GRAPH { summary.tuning().min_similarity } else { 0.0 };
    graph.edges.retain(|edge| edge.cosine > least);
    graph.edges.truncate(MOST_EDGES);
    graph
}

/// The start of a sentence, as a label.
fn excerpt(text: &str, characters: usize) -> String {
    text.char_indices()
        .nth(characters)
        .map_or_else(|| text.into(), |(end, _)| format!("{}…", text[..end].trim_end()))
}
