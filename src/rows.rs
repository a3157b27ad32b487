//! Rows of unequal length, stored in pages that threads fill without copying them together.

use crate::parallel;

/// Rows to a page. As a task, a page is worth waking a thread for.
pub(crate) const PAGE_ROWS: usize = 1024;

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

impl<T> Page<T> {
    /// Builds page `number` of `len` rows; `fill` appends one row's items.
    pub fn build(number: usize, len: usize, mut fill: impl FnMut(usize, &mut Vec<T>)) -> Self {
        let rows = number * PAGE_ROWS..len.min((number + 1) * PAGE_ROWS);
        let mut items = Vec::with_capacity(rows.len() * 16);
        let mut bounds = Vec::with_capacity(rows.len() + 1);
        bounds.push(0);
        for row in rows {
            fill(row, &mut items);
            bounds.push(items.len());
        }
        items.shrink_to_fit();
        Self { items, bounds }
    }
}

impl<T: Send> Rows<T> {
    /// Builds `len` rows on all threads; `fill` appends one row's items, with scratch space.
    pub fn build<S: Default>(len: usize, fill: impl Fn(usize, &mut S, &mut Vec<T>) + Sync) -> Self {
        let pages = parallel::tabulate(len.div_ceil(PAGE_ROWS), 1, |number| {
            let mut scratch = S::default();
            Page::build(number, len, |row, items| fill(row, &mut scratch, items))
        });
        Self::from_pages(pages)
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
