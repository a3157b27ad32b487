//! For methods that build a summary one sentence at a time: that order as scores.

use crate::support::rounding::descending;

/// Each step takes time by the size of the text, so the steps are bounded.
pub(super) const MOST_STEPS: usize = 500;

/// Scores that fall evenly from 1: first the `picked`, then the others by their `worth`.
pub(super) fn scores(picked: Vec<usize>, count: usize, worth: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut is_picked = vec![false; count];
    picked.iter().for_each(|&candidate| is_picked[candidate] = true);
    let mut others: Vec<usize> = (0..count).filter(|&candidate| !is_picked[candidate]).collect();
    others.sort_by_cached_key(|&candidate| descending(worth(candidate)));

    let mut scores = vec![0.0; count];
    for (place, candidate) in picked.into_iter().chain(others).enumerate() {
        scores[candidate] = (count - place) as f64 / count as f64;
    }
    scores
}

/// The first of the items with the highest value.
pub(super) fn best<T>(items: impl Iterator<Item = (T, f64)>) -> Option<T> {
    items.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(item, _)| item)
}
