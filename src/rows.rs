//! Rows of unequal length, stored in pages that threads fill without copying them together.

use std::ops::Range;

use crate::parallel;

/// Rows to a page. As a task, a page is worth waking a thread for.
pub(crate) const PAGE_ROWS: usize = 1024;

/// Cuts `0..len` into one run of whole pages for each thread, for work whose result does not
/// depend on the split.
pub(crate) fn shares(len: usize) -> Vec<Range<usize>> {
    parallel::ranges(len, parallel::share(len.div_ceil(PAGE_ROWS)) * PAGE_ROWS)
}

#[derive(Debug)]
pub(crate) struct Rows<T> {
    pages: Vec<Page<T>>,
}

#[derive(Debug)]
pub(crate) struct Page<T> {
    pub items: Vec<T>,
    /// Row `i` of the page is `items[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl<T: Copy> Page<T> {
    /// Builds the pages of `rows`, which start at a page; `fill` appends one row's items.
    pub fn build(rows: Range<usize>, mut fill: impl FnMut(usize, &mut Vec<T>)) -> Vec<Self> {
        // Growing one buffer and copying from it leaves no holes in the heap.
        let mut items = Vec::with_capacity(rows.len().min(PAGE_ROWS) * 16);
        let page = |start: usize| {
            let mut bounds = Vec::with_capacity(PAGE_ROWS.min(rows.len()) + 1);
            items.clear();
            bounds.push(0);
            for row in start..rows.end.min(start + PAGE_ROWS) {
                fill(row, &mut items);
                bounds.push(items.len());
            }
            let items =
                if rows.len() > PAGE_ROWS { items.clone() } else { std::mem::take(&mut items) };
            Self { items, bounds }
        };
        rows.clone().step_by(PAGE_ROWS).map(page).collect()
    }
}

impl<T: Copy + Send> Rows<T> {
    /// Builds `len` rows on all threads; `fill` appends one row's items, with scratch space.
    pub fn build<S: Default>(len: usize, fill: impl Fn(usize, &mut S, &mut Vec<T>) + Sync) -> Self {
        let pages = parallel::map(shares(len), |rows| {
            let mut scratch = S::default();
            Page::build(rows, |row, items| fill(row, &mut scratch, items))
        });
        Self::from_pages(pages.into_iter().flatten().collect())
    }

    pub fn from_pages(pages: Vec<Page<T>>) -> Self {
        Self { pages }
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        let (page, row) = (&self.pages[index / PAGE_ROWS], index % PAGE_ROWS);
        &page.items[page.bounds[row]..page.bounds[row + 1]]
    }
}

/// Items sorted into numbered buckets, in their original order within each.
pub(crate) struct Buckets<T> {
    items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T: Copy + Default> Buckets<T> {
    /// A counting sort of `(bucket, item)` pairs, which it reads twice.
    pub fn new(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 2];
        pairs.clone().for_each(|(bucket, _)| bounds[bucket as usize + 2] += 1);
        for bucket in 2..bounds.len() {
            bounds[bucket] += bounds[bucket - 1];
        }
        let mut items = vec![T::default(); bounds[count + 1]];
        pairs.for_each(|(bucket, item)| {
            let next = &mut bounds[bucket as usize + 1];
            items[*next] = item;
            *next += 1;
        });
        Self { items, bounds }
    }

    pub fn get(&self, bucket: usize) -> &[T] {
        &self.items[self.bounds[bucket]..self.bounds[bucket + 1]]
    }

    pub fn get_mut(&mut self, bucket: usize) -> &mut [T] {
        &mut self.items[self.bounds[bucket]..self.bounds[bucket + 1]]
    }
}
