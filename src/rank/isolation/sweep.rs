//! Adding up every cosine of a few undecided rows, which needs no index of the whole text.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::rank::matrix::{Matrix, Weight};
use crate::support::parallel;
use crate::support::rows::{Buckets, PAGE_ROWS};
use crate::text::SentenceId;

/// Clearing a sum takes about this share of a step.
const CLEARING_STEPS: f64 = 0.25;
/// The bucket of a column that no undecided row has.
const UNWANTED: u32 = u32::MAX;

/// Whether [`run`] stays within `budget` even if no row has a neighbour.
pub(super) fn fits(
    matrix: &Matrix,
    members: &[SentenceId],
    undecided: &[SentenceId],
    budget: usize,
) -> bool {
    let fits = |products: f64| {
        (products + CLEARING_STEPS * undecided.len() as f64) * members.len() as f64 <= budget as f64
    };
    undecided.is_empty() || fits(matrix.weight_count() as f64) || {
        // The share of rows that have a term is e to the minus its inverse document frequency.
        let shares: Vec<f64> = matrix.idf.iter().map(|idf| (-idf).exp()).collect();
        let weights = undecided.iter().flat_map(|&row| matrix.row(row));
        fits(weights.map(|weight| shares[weight.column]).sum())
    }
}

/// For each undecided row, whether it has a neighbour. It meets a page of members at a time.
pub(super) fn run(
    matrix: &Matrix,
    members: &[SentenceId],
    undecided: &[SentenceId],
    threshold: f64,
) -> Vec<bool> {
    let (mut buckets, mut count) = (vec![UNWANTED; matrix.columns()], 0);
    for weight in undecided.iter().flat_map(|&row| matrix.row(row)) {
        if buckets[weight.column] == UNWANTED {
            (buckets[weight.column], count) = (count, count + 1);
        }
    }
    let found: Vec<AtomicBool> = undecided.iter().map(|_| AtomicBool::new(false)).collect();
    parallel::map(members.chunks(PAGE_ROWS).collect(), |members| {
        // Few weights are in a wanted column, and which ones cannot be predicted.
        let (mut entries, mut kept) = (Vec::new(), 0);
        for (place, &member) in (0_u32..).zip(members) {
            let row = matrix.row(member);
            if entries.len() < kept + row.len() {
                entries.resize(2 * (kept + row.len()).max(members.len()), (0, 0, 0.0));
            }
            for Weight { column, value } in row {
                entries[kept] = (buckets[column], place, value);
                kept += usize::from(buckets[column] != UNWANTED);
            }
        }
        let entries = entries[..kept].iter();
        let postings = Buckets::new(
            count as usize,
            entries.map(|&(bucket, place, value)| (bucket as usize, (place as usize, value))),
        );
        let mut sums = vec![0.0; members.len()];
        // Which page finds a neighbour first depends on the threads; whether one does, does not.
        for (row, found) in undecided.iter().zip(&found).filter(|(_, found)| !found.load(Relaxed)) {
            sums.fill(0.0);
            if let Ok(itself) = members.binary_search(row) {
                sums[itself] = f64::NEG_INFINITY;
            }
            // The long lists of common terms come last, and are seldom reached.
            let reaches_threshold = |weight: Weight| {
                let postings = postings.get(buckets[weight.column] as usize);
                postings.iter().fold(false, |any, &(place, value)| {
                    sums[place] += weight.value * value;
                    any | (sums[place] > threshold)
                })
            };
            found.fetch_or(matrix.row(*row).any(reaches_threshold), Relaxed);
        }
    });
    found.into_iter().map(AtomicBool::into_inner).collect()
}
