//! Rows of unequal length, stored in pages that threads fill without copying them together.

use std::ops::Range;

use super::id::Id;
use super::parallel;

/// Rows to a page. As a task, a page is worth waking a thread for.
pub(crate) const PAGE_ROWS: usize = 1024;
/// Rows to a task, for work that does little with each.
pub(crate) const TASK_ROWS: usize = 2 * PAGE_ROWS;
/// A first guess at the items in a row.
const USUAL_ROW_LENGTH: usize = 32;

/// Cuts `0..len` into one run of whole pages for each thread, for work whose result does not
/// depend on the split.
pub(crate) fn split_among_threads(len: usize) -> Vec<Range<usize>> {
    parallel::ranges(len, parallel::per_thread(len.div_ceil(PAGE_ROWS)) * PAGE_ROWS)
}

#[derive(Debug)]
pub(crate) struct Rows<T> {
    pages: Vec<Page<T>>,
}

#[derive(Debug)]
pub(crate) struct Page<T> {
    pub items: Vec<T>,
    /// Row `i` of the page is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
}

/// Fills pages a row at a time: push to `items`, then end the row.
pub(crate) struct PageWriter<T> {
    pub items: Vec<T>,
    bounds: Vec<u32>,
    pages: Vec<Page<T>>,
}

impl<T: Copy> PageWriter<T> {
    pub fn new(rows: usize) -> Self {
        let rows = rows.min(PAGE_ROWS);
        let mut bounds = Vec::with_capacity(rows + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(rows * USUAL_ROW_LENGTH), bounds, pages: Vec::new() }
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.bounds.push(self.items.len() as u32);
        if self.bounds.len() > PAGE_ROWS {
            // Growing one buffer and copying from it leaves no holes in the heap.
            self.pages.push(Page { items: self.items.clone(), bounds: self.bounds.clone() });
            self.items.clear();
            self.bounds.truncate(1);
        }
    }

    pub fn finish(mut self) -> Vec<Page<T>> {
        if self.bounds.len() > 1 {
            self.pages.push(Page { items: self.items, bounds: self.bounds });
        }
        self.pages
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
        let parts = parallel::map(split_among_threads(len), |rows| {
            let (mut scratch, mut writer) = (S::default(), PageWriter::new(rows.len()));
            let fill_row = |row| {
                let result = fill(row, &mut scratch, &mut writer.items);
                writer.end_row();
                result
            };
            let results: Vec<R> = rows.map(fill_row).collect();
            (writer.finish(), results)
        });
        let (pages, results) = parts.into_iter().unzip();
        (Self::from_pages(parallel::concat(pages)), parallel::concat(results))
    }

    pub fn from_pages(pages: Vec<Page<T>>) -> Self {
        Self { pages }
    }

    pub fn item_count(&self) -> usize {
        self.pages.iter().map(|page| page.items.len()).sum()
    }

    #[inline(always)]
    pub fn row(&self, row: impl Id) -> &[T] {
        let (page, row) = (&self.pages[row.index() / PAGE_ROWS], row.index() % PAGE_ROWS);
        let bounds = &page.bounds[row..row + 2];
        &page.items[bounds[0] as usize..bounds[1] as usize]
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

    pub fn get_mut(&mut self, bucket: impl Id) -> &mut [T] {
        &mut self.items[self.bounds[bucket.index()]..self.bounds[bucket.index() + 1]]
    }
}
