//! The word graph (Mihalcea and Tarau, 2004): kept words are joined when they share a window.

use crate::support::id::id;
use crate::support::rows::{Buckets, Rows};
use crate::support::{pagerank, parallel};
use crate::text::{Corpus, Link, PartOfSpeech, Token};

/// Nodes to a task.
const TASK_NODES: usize = 2048;

id! {
    /// A term that is kept for the graph.
    Node
}

/// Each term's PageRank among the words of the `wanted` parts of speech, or 0 if it is not one.
pub(crate) fn word_scores(
    corpus: &Corpus,
    tokens: &Rows<Token>,
    wanted: &[PartOfSpeech],
    window: usize,
    damping: f64,
) -> Vec<f64> {
    let mut nodes = vec![None; corpus.vocabulary.term_count()];
    let mut count = 0;
    let (mut kept, mut sentences) = (Vec::new(), Vec::with_capacity(corpus.spans.len()));
    for span in corpus.sentences().chain(corpus.headings()) {
        let start = kept.len();
        for (word, token) in corpus.words(span).zip(tokens.row(span)) {
            // The letters of `M&A` are stop words only apart.
            let is_coined = token.is_name
                && token.link == Link::Hyphen
                && token.part == Some(PartOfSpeech::Noun);
            if (!word.traits.is_stop() || is_coined)
                && token.part.is_some_and(|part| wanted.contains(&part))
            {
                kept.push(*nodes[word.term].get_or_insert_with(|| {
                    count += 1;
                    Node::new(count - 1)
                }));
            }
        }
        sentences.push(start..kept.len());
    }
    let neighbours = neighbours(count, sentences.into_iter().map(|range| &kept[range]), window);
    let degrees: Vec<f64> = (0..count).map(|node| neighbours.row(node).len() as f64).collect();
    let ranks = pagerank::classic(&degrees, damping, |shares| {
        parallel::tabulate(shares.len(), TASK_NODES, |node| sum_at(shares, neighbours.row(node)))
    });
    nodes.iter().map(|node| node.map_or(0.0, |node| ranks[node])).collect()
}

/// Each node's distinct neighbours.
fn neighbours<'a>(
    count: usize,
    sentences: impl Iterator<Item = &'a [Node]> + Clone,
    window: usize,
) -> Rows<Node> {
    let surroundings = sentences.flat_map(|nodes| {
        (0..nodes.len()).map(move |at| {
            (
                nodes[at],
                &nodes[at.saturating_sub(window - 1)..nodes.len().min(at.saturating_add(window))],
            )
        })
    });
    let surroundings = Buckets::new(count, surroundings);
    Rows::build(count, |node, last_seen: &mut Vec<usize>, row| {
        last_seen.resize(count, usize::MAX);
        last_seen[node] = node;
        for &neighbour in surroundings.get(node).iter().copied().flatten() {
            if std::mem::replace(&mut last_seen[neighbour], node) != node {
                row.push(neighbour);
            }
        }
    })
}

fn sum_at(values: &[f64], indices: &[Node]) -> f64 {
    // Four sums at a time do not wait for one another.
    let (fours, rest) = indices.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        (0..4).for_each(|lane| sums[lane] += values[four[lane]]);
    }
    rest.iter().fold(sums.iter().sum(), |sum, &index| sum + values[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seven_words_in_windows_of_four_make_fifteen_edges() {
        let graph = neighbours(
            7,
            [&[0, 1, 2, 3, 4, 5, 6].map(Node)[..], &[1, 0, 0].map(Node)].into_iter(),
            4,
        );
        assert_eq!((0..7).map(|node| graph.row(Node(node)).len()).sum::<usize>(), 2 * 15);
        assert_eq!(graph.row(Node(0)), [1, 2, 3].map(Node));
    }
}
