//! Rows of unequal length, stored in parts that threads fill without copying them together.

use std::ops::Range;

use super::id::Id;
use super::parallel;

/// Rows to a page. As a task, a page is worth waking a thread for.
pub(crate) const PAGE_ROWS: usize = 1024;
/// Rows to a task, for work that does little with each.
pub(crate) const TASK_ROWS: usize = 2 * PAGE_ROWS;
/// Room that is not used is never touched, and costs less than moving to more.
const AMPLE_ROW_LENGTH: usize = 32;
const MOST_RESERVED: usize = 1 << 24;

/// Cuts `0..len` into one run of whole pages for each thread, for work whose result does not
/// depend on the split.
pub(crate) fn split_among_threads(len: usize) -> Vec<Range<usize>> {
    parallel::ranges(len, parallel::per_thread(len.div_ceil(PAGE_ROWS)) * PAGE_ROWS)
}

/// As [`split_among_threads`], but in more runs, so that a thread that is late holds no other up.
fn split_into_tasks(len: usize) -> Vec<Range<usize>> {
    const TASKS_PER_THREAD: usize = 4;
    let pages = parallel::per_thread(len.div_ceil(PAGE_ROWS)).div_ceil(TASKS_PER_THREAD);
    parallel::ranges(len, pages * PAGE_ROWS)
}

#[derive(Debug)]
pub(crate) struct Rows<T> {
    /// Each with the number of its first row.
    parts: Vec<(usize, Part<T>)>,
    /// For each page of rows, the part that has it.
    part_numbers: Vec<u32>,
}

/// The rows that one thread made: push to `items`, then end the row.
#[derive(Debug)]
pub(crate) struct Part<T> {
    pub items: Vec<T>,
    /// Row `i` is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
}

impl<T> Part<T> {
    pub fn new(rows: usize) -> Self {
        let mut bounds = Vec::with_capacity(rows + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(MOST_RESERVED.min(rows * AMPLE_ROW_LENGTH)), bounds }
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.bounds.push(self.items.len() as u32);
    }
}

impl<T: Copy + Send> Rows<T> {
    /// Builds `len` rows on all threads; `fill` appends one row's items, with scratch space.
    pub fn build<S: Default>(len: usize, fill: impl Fn(usize, &mut S, &mut Vec<T>) + Sync) -> Self {
        Self::build_with(len, fill).0
    }

    /// As [`Self::build`], with what `fill` gives for each row.
    pub fn build_with<S: Default, R: Send>(
        len: usize,
        fill: impl Fn(usize, &mut S, &mut Vec<T>) -> R + Sync,
    ) -> (Self, Vec<R>) {
        let parts = parallel::map(split_into_tasks(len), |rows| {
            let (mut scratch, mut part) = (S::default(), Part::new(rows.len()));
            let fill_row = |row| {
                let result = fill(row, &mut scratch, &mut part.items);
                part.end_row();
                result
            };
            let results: Vec<R> = rows.map(fill_row).collect();
            (part, results)
        });
        let (parts, results) = parts.into_iter().unzip();
        (Self::from_parts(parts), parallel::concat(results))
    }

    /// Every part but the last must have whole pages.
    pub fn from_parts(parts: Vec<Part<T>>) -> Self {
        let (mut part_numbers, mut rows) = (Vec::new(), 0);
        let place = |(number, part): (u32, Part<T>)| {
            let first = rows;
            rows += part.bounds.len() - 1;
            part_numbers.resize(rows.div_ceil(PAGE_ROWS), number);
            (first, part)
        };
        Self { parts: (0..).zip(parts).map(place).collect(), part_numbers }
    }

    pub fn item_count(&self) -> usize {
        self.parts.iter().map(|(_, part)| part.items.len()).sum()
    }

    #[inline(always)]
    pub fn row(&self, row: impl Id) -> &[T] {
        let (first, part) = &self.parts[self.part_numbers[row.index() / PAGE_ROWS] as usize];
        let row = row.index() - first;
        let end = part.bounds[row + 1];
        &part.items[part.bounds[row] as usize..end as usize]
    }
}

/// Items sorted into numbered buckets, in their original order within each.
pub(crate) struct Buckets<T> {
    items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T: Copy + Default> Buckets<T> {
    /// A counting sort of `(bucket, item)` pairs, which it reads twice.
    pub fn new(count: usize, pairs: impl Iterator<Item = (impl Id, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 2];
        pairs.clone().for_each(|(bucket, _)| bounds[bucket.index() + 2] += 1);
        for bucket in 2..bounds.len() {
            bounds[bucket] += bounds[bucket - 1];
        }
        let mut items = vec![T::default(); bounds[count + 1]];
        pairs.for_each(|(bucket, item)| {
            let next = &mut bounds[bucket.index() + 1];
            items[*next] = item;
            *next += 1;
        });
        Self { items, bounds }
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    pub fn get(&self, bucket: impl Id) -> &[T] {
        &self.items[self.bounds[bucket.index()]..self.bounds[bucket.index() + 1]]
    }

    pub fn each_mut(&mut self) -> Vec<&mut [T]> {
        let mut rest = self.items.as_mut_slice();
        let lengths = self.bounds.array_windows().map(|[start, end]| end - start);
        lengths.filter_map(|length| rest.split_off_mut(..length)).collect()
    }
}
