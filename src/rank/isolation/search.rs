//! Looking for a neighbour of each undecided row among the few members that could be one.
//!
//! Rows list their rarest terms first. If two share no term before some column, the product of
//! their lengths from that column on bounds their cosine.

use crate::rank::matrix::{Column, Matrix, Row, Weight};
use crate::support::parallel;
use crate::support::rows::{Buckets, TASK_ROWS};
use crate::text::SentenceId;

/// Covers the rounding of lengths that are kept in single precision.
const ROUNDING_MARGIN: f32 = 1e-6;
/// Fetching a row from memory takes about as long as this many steps.
const FETCH_STEPS: usize = 20;
const TASK_SEARCHES: usize = 16;

/// A row from one of its columns on.
#[derive(Clone, Copy, Default)]
struct Tail {
    /// One bit for each later column.
    signature: u64,
    length: f32,
    row: SentenceId,
}

struct Search<'a> {
    matrix: &'a Matrix,
    /// For each column, the members that an undecided row could first meet there, longest first.
    tails: Buckets<Tail>,
    threshold: f64,
}

/// For each undecided row, whether it has a neighbour or `budget` ran out before that was known.
pub(super) fn run(
    matrix: &Matrix,
    members: &[SentenceId],
    undecided: &[SentenceId],
    threshold: f64,
    mut budget: usize,
) -> Vec<bool> {
    let search = Search::new(matrix, members, undecided, threshold);
    let mut found = vec![true; undecided.len()];
    let (mut open, mut allowance): (Vec<usize>, _) = ((0..undecided.len()).collect(), 0);
    // What the easy rows leave of their shares goes to the others, while that is much more.
    while !open.is_empty() && budget / open.len() > 2 * allowance {
        allowance = budget / open.len();
        let outcomes = parallel::tabulate(open.len(), TASK_SEARCHES, |i| {
            let mut steps = 0;
            (search.find(undecided[open[i]], allowance, &mut steps), steps)
        });
        budget = budget.saturating_sub(outcomes.iter().map(|&(_, steps)| steps).sum());
        let mut verdicts = outcomes.into_iter().map(|(verdict, _)| verdict);
        open.retain(|&i| verdicts.next().flatten().map(|verdict| found[i] = verdict).is_none());
    }
    found
}

/// Appends each column of a row with the tail that starts there, the last first.
fn push_tails(row: SentenceId, weights: Row, tails: &mut Vec<(Column, Tail)>) {
    let (mut signature, mut squares) = (0, 0.0);
    for weight in weights.rev() {
        squares += weight.value * weight.value;
        let length = (squares as f32 + ROUNDING_MARGIN).sqrt();
        tails.push((weight.column, Tail { signature, length, row }));
        signature |= weight.bit();
    }
}

impl<'a> Search<'a> {
    fn new(
        matrix: &'a Matrix,
        members: &[SentenceId],
        undecided: &[SentenceId],
        threshold: f64,
    ) -> Self {
        let (mut longest, mut of_row) = (vec![0.0_f32; matrix.columns()], Vec::new());
        for &row in undecided {
            push_tails(row, matrix.row(row), &mut of_row);
            of_row
                .drain(..)
                .for_each(|(column, tail)| longest[column] = tail.length.max(longest[column]));
        }
        let entries = parallel::map(members.chunks(TASK_ROWS).collect(), |members| {
            let (mut entries, mut of_row) = (Vec::new(), Vec::new());
            let may_meet = |(column, tail): &(Column, Tail)| {
                f64::from(tail.length * longest[*column]) > threshold
            };
            for &member in members {
                push_tails(member, matrix.row(member), &mut of_row);
                entries.extend(of_row.drain(..).filter(may_meet));
            }
            entries
        });
        let mut tails = Buckets::new(matrix.columns(), entries.iter().flatten().copied());
        drop(entries);
        parallel::map(tails.each_mut(), |tails| {
            tails.sort_unstable_by_key(|tail| !tail.length.to_bits());
        });
        Self { matrix, tails, threshold }
    }

    /// Whether `row` has a neighbour, unless finding out takes more than `allowance` steps.
    fn find(&self, row: SentenceId, allowance: usize, steps: &mut usize) -> Option<bool> {
        let weights = self.matrix.row(row);
        let (mut squares, needed) = (weights.squared_length(), (self.threshold.powi(2)) as f32);
        // The squared weight of the later columns that each bit of a signature stands for.
        let mut by_bit = [0.0_f32; u64::BITS as usize];
        let slot = |weight: Weight| weight.bit().trailing_zeros() as usize;
        weights.clone().for_each(|weight| by_bit[slot(weight)] += weight.value.powi(2) as f32);
        let signature = weights.signature();
        for weight in weights.clone() {
            let (length, first) =
                ((squares.max(0.0) as f32 + ROUNDING_MARGIN).sqrt(), weight.value.powi(2));
            squares -= first;
            by_bit[slot(weight)] -= first as f32;
            let is_long = |other: &&Tail| f64::from(length * other.length) > self.threshold;
            for other in self.tails.get(weight.column).iter().take_while(is_long) {
                let (mut bits, mut shared) =
                    (signature & other.signature, first as f32 + ROUNDING_MARGIN);
                *steps += 2;
                while bits != 0 {
                    shared += by_bit[bits.trailing_zeros() as usize];
                    (bits, *steps) = (bits & (bits - 1), *steps + 1);
                }
                if shared * other.length * other.length > needed && other.row != row {
                    if self.matrix.cosine(row, other.row) > self.threshold {
                        return Some(true);
                    }
                    *steps += FETCH_STEPS + weights.len() + self.matrix.row(other.row).len();
                }
                if *steps > allowance {
                    return None;
                }
            }
        }
        Some(false)
    }
}
