//! One sentence's weights. They are kept as counts, which take half the memory.

use crate::support::id::id;

id! {
    /// A term that adds to some cosine, numbered from the rarest.
    Column
}

/// How often a sentence has a term, up to 65,535.
#[derive(Debug, Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Count {
    pub column: Column,
    pub times: u16,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::rank) struct Weight {
    pub column: Column,
    pub value: f64,
}

impl Weight {
    /// Its column's bit in a signature, which is one word for all columns of a row.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.column.0 % u64::BITS)
    }
}

/// The weights of a row, or of its tail, in the order of their columns.
#[derive(Clone)]
pub(in crate::rank) struct Row<'a> {
    pub(super) counts: &'a [Count],
    pub(super) idf: &'a [f64],
    /// One over the length that the row had.
    pub scale: f64,
}

impl Row<'_> {
    #[inline(always)]
    fn weigh(&self, Count { column, times }: Count) -> Weight {
        Weight { column, value: f64::from(times) * self.idf[column] * self.scale }
    }

    #[inline(always)]
    pub fn first(&self) -> Option<Weight> {
        self.counts.first().map(|&count| self.weigh(count))
    }

    #[inline(always)]
    #[must_use]
    pub fn after(self, skipped: usize) -> Self {
        Self { counts: &self.counts[skipped..], ..self }
    }

    #[inline]
    pub fn squared_length(&self) -> f64 {
        self.clone().map(|weight| weight.value * weight.value).sum()
    }

    #[inline]
    pub fn signature(&self) -> u64 {
        self.clone().fold(0, |bits, weight| bits | weight.bit())
    }
}

impl Iterator for Row<'_> {
    type Item = Weight;

    #[inline(always)]
    fn next(&mut self) -> Option<Weight> {
        self.counts.split_off_first().map(|&count| self.weigh(count))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.counts.len(), Some(self.counts.len()))
    }
}

impl DoubleEndedIterator for Row<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Weight> {
        self.counts.split_off_last().map(|&count| self.weigh(count))
    }
}

impl ExactSizeIterator for Row<'_> {}
