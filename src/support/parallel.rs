//! The one place where the work on a single document meets threads.
//!
//! Work that is not split never touches the pool, which takes longer to start than a short
//! text takes to summarize.

use std::ops::Range;

use rayon::prelude::*;

/// Texts longer than this are split into tasks at most stages.
const LONG_TEXT_BYTES: usize = 200_000;

/// Runs all the work on a long text inside the pool, so that its threads stay awake from one
/// stage to the next.
pub(crate) fn in_pool_if_long<R: Send>(text_bytes: usize, work: impl FnOnce() -> R + Send) -> R {
    if text_bytes > LONG_TEXT_BYTES { rayon::scope(|_| work()) } else { work() }
}

/// Maps `items` in order, on the current rayon pool if there are several.
pub(crate) fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    if items.len() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

/// Runs two pieces of work, side by side if they are `long`.
pub(crate) fn join<A: Send, B: Send>(
    long: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if long { rayon::join(a, b) } else { (a(), b()) }
}

/// Cuts `0..count` into consecutive ranges of `size`; the last may be shorter.
pub(crate) fn ranges(count: usize, size: usize) -> Vec<Range<usize>> {
    let starts = (0..count).step_by(size.max(1));
    starts.map(|start| start..count.min(start + size)).collect()
}

/// `work(i)` for each `i` below `count`, in tasks of `size`.
pub(crate) fn tabulate<R: Send>(
    count: usize,
    size: usize,
    work: impl Fn(usize) -> R + Sync + Send,
) -> Vec<R> {
    if count > size {
        let indices = (0..count).into_par_iter();
        indices.with_min_len(size / 2).map(work).collect()
    } else {
        (0..count).map(work).collect()
    }
}

/// How many of `count` pieces of work one thread should take.
pub(crate) fn per_thread(count: usize) -> usize {
    if count > 1 { count.div_ceil(rayon::current_num_threads()) } else { 1 }
}

/// The results of tasks as one list. That of a single task is not copied.
pub(crate) fn concat<T>(parts: Vec<Vec<T>>) -> Vec<T> {
    let length: usize = parts.iter().map(Vec::len).sum();
    let mut parts = parts.into_iter();
    let mut all = parts.next().unwrap_or_default();
    all.reserve_exact(length - all.len());
    parts.for_each(|part| all.extend(part));
    all
}

/// Changes each of `items`, in tasks of `size`.
pub(crate) fn update<T: Send>(items: &mut [T], size: usize, change: impl Fn(&mut T) + Sync + Send) {
    let change_all = |part: &mut [T]| part.iter_mut().for_each(&change);
    if items.len() > size {
        items.par_chunks_mut(size).for_each(change_all)
    } else {
        change_all(items)
    }
}

/// Sorts `items`, on all threads if there are more than `size`.
pub(crate) fn sort<T: Ord + Send>(items: &mut [T], size: usize) {
    if items.len() > size { items.par_sort_unstable() } else { items.sort_unstable() }
}

/// Passes the result for each of `items` to `take`, in order, with only a few in memory at once.
pub(crate) fn in_waves<T: Send, R: Send>(
    mut items: impl ExactSizeIterator<Item = T>,
    work: impl Fn(T) -> R + Sync + Send,
    mut take: impl FnMut(R),
) {
    let size = if items.len() > 1 { rayon::current_num_threads() } else { 1 };
    while items.len() > 0 {
        map(items.by_ref().take(size).collect(), &work).into_iter().for_each(&mut take);
    }
}
