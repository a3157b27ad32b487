//! Latent semantic analysis (Steinberger and Ježek, 2004, *Using Latent Semantic Analysis in Text
//! Summarization and Summary Evaluation*): a sentence scores the length of its term counts,
//! projected on the strongest topics. A topic is a singular vector of the matrix of those counts.
//!
//! Subspace iteration finds them in a bounded number of passes over the terms.

use crate::rank::ranker::{Context, Ranker, Scores};
use crate::support::eigen::symmetric_eigen;
use crate::support::parallel;
use crate::support::rows::TASK_ROWS;
use crate::text::TermId;

const MOST_TOPICS: usize = 3;
/// A topic counts if its singular value is at least this share of the largest, as in the paper.
const WEAKEST_TOPIC: f64 = 0.5;
/// How many vectors are iterated. The spare ones make the topics settle sooner.
const VECTORS: usize = 8;
const MOST_STEPS: usize = 200;
/// The relative change of a topic's strength at which it has settled.
const TOLERANCE: f64 = 1e-11;
/// Strengths that differ by less than this share are equal, and both count or neither does.
const TIE_SHARE: f64 = 1e-6;
/// A vector whose squared length is a smaller share of the longest's is only rounding.
const NOISE_SHARE: f64 = 1e-13;
/// A shorter projection is the error of the iteration, and must break no tie.
const SHORTEST_PROJECTION: f64 = 1e-3;

/// One number for each vector.
type Lanes = [f64; VECTORS];

pub(super) struct Lsa;

impl Ranker for Lsa {
    fn score(&self, context: &Context) -> Scores {
        let (bags, count) = (context.bags_of_terms(), context.candidates.len());
        let mut random = fastrand::Rng::with_seed(1);
        let start = |_| std::array::from_fn(|_| random.f64() - 0.5);
        let mut topics: Vec<Lanes> =
            (0..context.corpus.vocabulary.term_count()).map(start).collect();
        let (mut strengths, mut used) = ([0.0; VECTORS], 0);
        for _ in 0..MOST_STEPS {
            let mut next = vec![[0.0; VECTORS]; topics.len()];
            for bag in &bags {
                let along = project(bag, &topics);
                bag.iter().for_each(|&(term, count)| add(&mut next[term], count.into(), &along));
            }
            let before = std::mem::replace(&mut strengths, orthonormalize(&mut next));
            (topics, used) = (next, topic_count(&strengths));
            let mut changes = strengths.iter().zip(before).take(MOST_TOPICS);
            if changes.all(|(new, old)| (new - old).abs() <= TOLERANCE * strengths[0]) {
                break;
            }
        }
        let length = |candidate: usize| {
            let along = project(bags[candidate], &topics);
            along[..used].iter().fold(0.0, |sum, part| sum + part * part).sqrt()
        };
        let exact = |length: f64| if length < SHORTEST_PROJECTION { 0.0 } else { length };
        parallel::tabulate(count, TASK_ROWS, |candidate| exact(length(candidate))).into()
    }
}

fn topic_count(strengths: &Lanes) -> usize {
    let weakest = strengths[MOST_TOPICS - 1].max(WEAKEST_TOPIC * strengths[0]) * (1.0 - TIE_SHARE);
    strengths.iter().filter(|&&strength| strength > weakest).count()
}

fn project(bag: &[(TermId, u32)], topics: &[Lanes]) -> Lanes {
    let mut along = [0.0; VECTORS];
    bag.iter().for_each(|&(term, count)| add(&mut along, count.into(), &topics[term]));
    along
}

#[inline(always)]
fn add(sums: &mut Lanes, factor: f64, values: &Lanes) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// Makes the vectors orthonormal, the longest direction first, and gives their singular values.
fn orthonormalize(vectors: &mut [Lanes]) -> Lanes {
    let mut products = [[0.0; VECTORS]; VECTORS];
    for lanes in &*vectors {
        products.iter_mut().zip(lanes).for_each(|(row, &factor)| add(row, factor, lanes));
    }
    let (squares, axes) = symmetric_eigen(products);
    let lengths =
        squares.map(|square| if square > NOISE_SHARE * squares[0] { square.sqrt() } else { 0.0 });
    let scales = lengths.map(|length| if length > 0.0 { length.recip() } else { 0.0 });
    let rotation: [Lanes; VECTORS] =
        std::array::from_fn(|from| std::array::from_fn(|to| axes[to][from] * scales[to]));
    for lanes in vectors {
        let before = std::mem::replace(lanes, [0.0; VECTORS]);
        before.iter().zip(&rotation).for_each(|(&factor, row)| add(lanes, factor, row));
    }
    // One step multiplies by the matrix and by its transpose.
    lengths.map(f64::sqrt)
}
