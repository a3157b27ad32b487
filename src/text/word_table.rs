//! The stems that a model has weights for, as a hash table that is read in place.

use super::corpus::Corpus;

/// Marks a free slot. No stem's hash is zero.
const FREE: u32 = 0;

/// Pairs of a stem's hash and its row of weights. The number of pairs is a power of two.
#[derive(Clone, Copy)]
pub struct WordTable<'a>(pub &'a [[u32; 2]]);

impl WordTable<'_> {
    /// The row of every stem that is not in the table.
    pub const UNKNOWN: u32 = 0;

    /// The slots of a table that gives the first of `hashes` row 1, the second row 2, and so on.
    #[cfg(any(test, feature = "training"))]
    pub fn build(hashes: &[u32], slots: usize) -> Vec<[u32; 2]> {
        assert!(slots.is_power_of_two() && hashes.len() < slots);
        let mut table = vec![[FREE, Self::UNKNOWN]; slots];
        for (row, &hash) in (1..).zip(hashes) {
            let slot = WordTable(&table).slot(hash);
            table[slot] = [hash, row];
        }
        table
    }

    /// The row of the stem with this hash.
    #[inline]
    pub fn row(self, hash: u32) -> u32 {
        self.0[self.slot(hash)][1]
    }

    /// The row of each term.
    pub(crate) fn rows(self, corpus: &Corpus) -> Vec<u32> {
        let mut rows: Vec<u32> =
            corpus.english_hashes().iter().map(|&hash| self.row(hash)).collect();
        rows.resize(corpus.vocabulary.term_count(), Self::UNKNOWN);
        rows
    }

    #[inline]
    fn slot(self, hash: u32) -> usize {
        let last = self.0.len() - 1;
        let mut slot = hash as usize & last;
        while ![hash, FREE].contains(&self.0[slot][0]) {
            slot = (slot + 1) & last;
        }
        slot
    }
}
