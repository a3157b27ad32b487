//! Step 2 of the default method: sentences that resemble no other.
//!
//! Bounds settle nearly all of prose, and the rest is searched within a budget that is linear in
//! the text. A sentence that is still undecided then counts as having a neighbour.

mod search;
mod sweep;

use super::matrix::{Matrix, ROUNDING, Row, Weight};
use crate::support::parallel;
use crate::support::rows::{TASK_ROWS, split_among_threads};
use crate::text::SentenceId;

/// A step is about one multiplication and addition.
const STEPS_PER_WEIGHT: usize = 130;
/// Enough to settle any text of a few thousand sentences.
const FEWEST_STEPS: usize = 30_000_000;

/// For each member, whether its cosine with some other member is above `threshold`.
pub(super) fn has_neighbour(matrix: &Matrix, members: &[SentenceId], threshold: f64) -> Vec<bool> {
    let threshold = if threshold > 0.0 { threshold + ROUNDING } else { 0.0 };
    let largest = two_largest_weights(matrix, members);
    let mut verdicts = parallel::tabulate(members.len(), TASK_ROWS, |i| {
        judge_by_bounds(matrix.row(members[i]), &largest, threshold)
    });
    let budget = FEWEST_STEPS + STEPS_PER_WEIGHT * matrix.weight_count();
    let (mut undecided, mut rows) = without_verdict(members, &verdicts);
    let mut can_sweep = sweep::fits(matrix, members, &rows, budget);
    // A row with many neighbours meets one early, and the rest may then be few enough to sweep.
    let first = &members[..members.len().min(TASK_ROWS)];
    if !can_sweep && sweep::fits(matrix, first, &rows, budget) {
        let found = undecided.into_iter().zip(sweep::run(matrix, first, &rows, threshold));
        found.for_each(|(i, is_found)| verdicts[i] = is_found.then_some(true));
        (undecided, rows) = without_verdict(members, &verdicts);
        can_sweep = sweep::fits(matrix, members, &rows, budget);
    }
    let found = match can_sweep {
        _ if rows.is_empty() => Vec::new(),
        true => sweep::run(matrix, members, &rows, threshold),
        false => search::run(matrix, members, &rows, threshold, budget),
    };
    undecided.into_iter().zip(found).for_each(|(i, found)| verdicts[i] = Some(found));
    verdicts.into_iter().map(|verdict| verdict == Some(true)).collect()
}

/// The places and the rows of the undecided members.
fn without_verdict(
    members: &[SentenceId],
    verdicts: &[Option<bool>],
) -> (Vec<usize>, Vec<SentenceId>) {
    members.iter().copied().enumerate().filter(|&(i, _)| verdicts[i].is_none()).unzip()
}

fn two_largest_weights(matrix: &Matrix, members: &[SentenceId]) -> Vec<[f64; 2]> {
    // No weight is NaN, and `f64::max` takes several steps to allow for one.
    let offer = |[first, second]: &mut [f64; 2], value: f64| {
        let (low, high) = if value < *first { (value, *first) } else { (*first, value) };
        (*first, *second) = (high, if low < *second { *second } else { low });
    };
    let parts = parallel::map(split_among_threads(members.len()), |part| {
        let mut largest = vec![[0.0; 2]; matrix.columns()];
        for &member in &members[part] {
            matrix.row(member).for_each(|weight| offer(&mut largest[weight.column], weight.value));
        }
        largest
    });
    let merge = |mut largest: Vec<[f64; 2]>, more: Vec<[f64; 2]>| {
        for (pair, more) in largest.iter_mut().zip(more) {
            more.into_iter().for_each(|value| offer(pair, value));
        }
        largest
    };
    parts.into_iter().reduce(merge).unwrap_or_default()
}

/// One product above the threshold proves a neighbour; a sum of products below it disproves one.
fn judge_by_bounds(row: Row, largest: &[[f64; 2]], threshold: f64) -> Option<bool> {
    let mut bound = 0.0;
    for Weight { column, value } in row {
        let [first, second] = largest[column];
        let product = value * if value == first { second } else { first };
        if product > threshold {
            return Some(true);
        }
        bound += product;
    }
    (bound <= threshold).then_some(false)
}
