//! The word graph (Mihalcea and Tarau, 2004): kept words are joined when they share a window.

use crate::rows::{Buckets, Rows};
use crate::text::{PartOfSpeech, Text, Token};
use crate::{pagerank, parallel};

/// Nodes to a task.
const TASK_NODES: usize = 2048;

/// Each stem's PageRank among the words of the `wanted` parts of speech, or 0 if it is not one.
pub(crate) fn word_scores(
    text: &Text,
    tokens: &Rows<Token>,
    wanted: &[PartOfSpeech],
    window: usize,
    damping: f64,
) -> Vec<f64> {
    let mut nodes = vec![u32::MAX; text.vocabulary.stem_count()];
    let mut stems = Vec::new();
    let (mut kept, mut sentences) = (Vec::new(), Vec::with_capacity(text.spans.len()));
    for span in 0..text.spans.len() {
        let start = kept.len();
        for (word, token) in text.words(span).zip(tokens.row(span)) {
            if !word.traits.is_stop() && token.part.is_some_and(|part| wanted.contains(&part)) {
                let node = &mut nodes[word.stem as usize];
                if *node == u32::MAX {
                    *node = stems.len() as u32;
                    stems.push(word.stem);
                }
                kept.push(*node);
            }
        }
        sentences.push(start..kept.len());
    }
    let neighbours =
        neighbours(stems.len(), sentences.into_iter().map(|range| &kept[range]), window);
    let ranks = pagerank::undirected(stems.len(), damping, |shares| {
        parallel::tabulate(shares.len(), TASK_NODES, |node| sum_at(shares, neighbours.row(node)))
    });
    nodes.iter().map(|&node| ranks.get(node as usize).copied().unwrap_or(0.0)).collect()
}

/// Each node's distinct neighbours.
fn neighbours<'a>(
    count: usize,
    sentences: impl Iterator<Item = &'a [u32]> + Clone,
    window: usize,
) -> Rows<u32> {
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
        for &other in surroundings.get(node).iter().copied().flatten() {
            if std::mem::replace(&mut last_seen[other as usize], node) != node {
                row.push(other);
            }
        }
    })
}

fn sum_at(values: &[f64], indices: &[u32]) -> f64 {
    // Four sums at a time do not wait for one another.
    let (fours, rest) = indices.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        (0..4).for_each(|lane| sums[lane] += values[four[lane] as usize]);
    }
    rest.iter().fold(sums.iter().sum(), |sum, &index| sum + values[index as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seven_words_in_windows_of_four_make_fifteen_edges() {
        let graph = neighbours(7, [&[0, 1, 2, 3, 4, 5, 6][..], &[1, 0, 0]].into_iter(), 4);
        assert_eq!((0..7).map(|node| graph.row(node).len()).sum::<usize>(), 2 * 15);
        assert_eq!(graph.row(0), [1, 2, 3]);
    }
}
