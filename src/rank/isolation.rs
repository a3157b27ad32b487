//! Step 2 of the default method: sentences that resemble no other.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::matrix::{Column, Matrix, ROUNDING, Weight, squared_length};
use crate::support::parallel;
use crate::support::rows::{Buckets, PAGE_ROWS, TASK_ROWS};
use crate::text::SentenceId;

/// Covers the rounding of lengths that are kept in single precision.
const MARGIN: f32 = 1e-6;
/// Past this many products for each member, searching from the undecided rows is faster.
const MOST_SWEEP_PRODUCTS: f64 = 1000.0;

/// For each member, whether its cosine with some other member is above `threshold`.
pub(super) fn has_neighbour(matrix: &Matrix, members: &[SentenceId], threshold: f64) -> Vec<bool> {
    let threshold = if threshold > 0.0 { threshold + ROUNDING } else { 0.0 };
    let largest = two_largest_weights(matrix, members);
    let mut verdicts = parallel::tabulate(members.len(), TASK_ROWS, |i| {
        judge_by_bounds(matrix.row(members[i]), &largest, threshold)
    });
    let undecided: Vec<usize> = (0..members.len()).filter(|&i| verdicts[i].is_none()).collect();
    let rows: Vec<SentenceId> = undecided.iter().map(|&i| members[i]).collect();
    let found = if rows.is_empty() {
        Vec::new()
    } else if is_sweep_cheap(matrix, &rows) {
        sweep(matrix, members, &rows, threshold)
    } else {
        let postings = postings(matrix, members, &rows, threshold);
        parallel::tabulate(rows.len(), PAGE_ROWS / 4, |i| {
            search(matrix, &postings, rows[i], threshold)
        })
    };
    undecided.into_iter().zip(found).for_each(|(i, found)| verdicts[i] = Some(found));
    verdicts.into_iter().map(|verdict| verdict == Some(true)).collect()
}

fn two_largest_weights(matrix: &Matrix, members: &[SentenceId]) -> Vec<[f64; 2]> {
    let mut largest = vec![[0.0_f64; 2]; matrix.columns()];
    for weight in members.iter().flat_map(|&member| matrix.row(member)) {
        let ([first, second], value) = (&mut largest[weight.column], weight.value);
        *second = second.max(value.min(*first));
        *first = first.max(value);
    }
    largest
}

/// One product above the threshold proves a neighbour; a sum of products below it disproves one.
fn judge_by_bounds(row: &[Weight], largest: &[[f64; 2]], threshold: f64) -> Option<bool> {
    let mut bound = 0.0;
    for &Weight { column, value } in row {
        let [first, second] = largest[column];
        let product = value * if value == first { second } else { first };
        if product > threshold {
            return Some(true);
        }
        bound += product;
    }
    (bound <= threshold).then_some(false)
}

/// In prose few rows are undecided. In text from a template, most can be.
fn is_sweep_cheap(matrix: &Matrix, undecided: &[SentenceId]) -> bool {
    let weights = undecided.iter().flat_map(|&row| matrix.row(row));
    // The share of rows that have a term is e to the minus its inverse document frequency.
    let products_per_row: f64 = weights.map(|weight| (-matrix.idf[weight.column]).exp()).sum();
    // Clearing a sum takes about a quarter of the time of a product.
    products_per_row + undecided.len() as f64 / 4.0 < MOST_SWEEP_PRODUCTS
}

/// Adds up the cosines of the undecided rows with a page of members at a time.
fn sweep(
    matrix: &Matrix,
    members: &[SentenceId],
    undecided: &[SentenceId],
    threshold: f64,
) -> Vec<bool> {
    // The columns that the undecided rows lack all go to bucket 0, which is never read.
    let (mut buckets, mut count) = (vec![0_usize; matrix.columns()], 1);
    for weight in undecided.iter().flat_map(|&row| matrix.row(row)) {
        if buckets[weight.column] == 0 {
            (buckets[weight.column], count) = (count, count + 1);
        }
    }
    let found: Vec<AtomicBool> = undecided.iter().map(|_| AtomicBool::new(false)).collect();
    parallel::map(members.chunks(PAGE_ROWS).collect(), |members| {
        let mut entries =
            Vec::with_capacity(members.iter().map(|&member| matrix.row(member).len()).sum());
        for (place, &member) in members.iter().enumerate() {
            entries.extend(matrix.row(member).iter().map(|w| (buckets[w.column], place, w.value)));
        }
        let postings = Buckets::new(
            count,
            entries.iter().map(|&(bucket, place, value)| (bucket, (place, value))),
        );
        let mut sums = vec![0.0; members.len()];
        // Which page finds a neighbour first depends on the threads; whether one does, does not.
        for (row, found) in undecided.iter().zip(&found).filter(|(_, found)| !found.load(Relaxed)) {
            sums.fill(0.0);
            if let Ok(own) = members.binary_search(row) {
                sums[own] = f64::NEG_INFINITY;
            }
            // The long lists of common terms come last, and are seldom reached.
            let reaches_threshold = |weight: &Weight| {
                let postings = postings.get(buckets[weight.column]);
                postings.iter().fold(false, |any, &(place, value)| {
                    sums[place] += weight.value * value;
                    any | (sums[place] > threshold)
                })
            };
            found.fetch_or(matrix.row(*row).iter().any(reaches_threshold), Relaxed);
        }
    });
    found.into_iter().map(AtomicBool::into_inner).collect()
}

/// A row's columns, each with the row's length from there on.
///
/// If two rows share no earlier column, the product of these lengths bounds their cosine.
fn tails(row: &[Weight]) -> impl Iterator<Item = (Column, f32)> + Clone {
    row.iter().scan(squared_length(row), |left, weight| {
        let tail = (left.max(0.0) as f32 + MARGIN).sqrt();
        *left -= weight.value * weight.value;
        Some((weight.column, tail))
    })
}

/// For each column, the members that an undecided row could first meet there, likeliest first.
fn postings(
    matrix: &Matrix,
    members: &[SentenceId],
    undecided: &[SentenceId],
    threshold: f64,
) -> Buckets<(f32, SentenceId)> {
    let mut longest = vec![0.0_f32; matrix.columns()];
    for (column, tail) in undecided.iter().flat_map(|&row| tails(matrix.row(row))) {
        longest[column] = longest[column].max(tail);
    }
    let entries = parallel::map(members.chunks(TASK_ROWS).collect(), |members| {
        let mut entries = Vec::new();
        for &member in members {
            let may_meet =
                |&(column, tail): &(Column, f32)| f64::from(tail * longest[column]) > threshold;
            entries.extend(
                tails(matrix.row(member))
                    .filter(may_meet)
                    .map(|(column, tail)| (column, (tail, member))),
            );
        }
        entries
    });
    let mut postings = Buckets::new(matrix.columns(), entries.iter().flatten().copied());
    for column in 0..matrix.columns() {
        postings
            .get_mut(column)
            .sort_unstable_by_key(|(tail, _)| std::cmp::Reverse(tail.to_bits()));
    }
    postings
}

fn search(
    matrix: &Matrix,
    postings: &Buckets<(f32, SentenceId)>,
    row: SentenceId,
    threshold: f64,
) -> bool {
    tails(matrix.row(row)).any(|(column, own_tail)| {
        (postings.get(column).iter())
            .take_while(|&&(tail, _)| f64::from(own_tail * tail) > threshold)
            .any(|&(_, other)| other != row && matrix.cosine(row, other) > threshold)
    })
}
