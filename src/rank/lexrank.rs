//! Continuous LexRank (Erkan and Radev, 2004): PageRank with cosines as weights.

use super::matrix::Matrix;
use crate::pagerank;

pub(super) fn scores(matrix: &Matrix, members: &[u32], damping: f64) -> Vec<f64> {
    pagerank::undirected(members.len(), damping, |shares| matrix.spread(members, shares))
}
