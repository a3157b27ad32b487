//! TF-IDF rows of unit length, and products with the cosine matrix that never build it.

use std::hint::select_unpredictable;

use wide::i32x4;

use crate::support::id::id;
use crate::support::parallel;
use crate::support::rows::{Rows, TASK_ROWS};
use crate::text::{Analysis, SentenceId, WordId};

/// Rounding must not carry a cosine across a threshold that it equals.
pub(super) const ROUNDING: f64 = 1e-12;
/// The most partial sums that a product keeps, and so the most threads that fill them.
const MOST_PARTIAL_SUMS: usize = 8;

/// Marks a word that adds nothing to a row.
const NO_RANK: u32 = u32::MAX;

id! {
    /// A term that adds to some cosine, numbered from the rarest.
    Column
}

#[derive(Debug, Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Weight {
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

/// One row a sentence. Columns are numbered from the rarest term, and a row lists them in order.
///
/// A term of one sentence, or of all, adds to no cosine and has no column. The first kind still
/// counts in its row's length.
pub(crate) struct Matrix {
    rows: Rows<Weight>,
    /// Each column's inverse document frequency.
    pub idf: Vec<f64>,
}

impl Matrix {
    pub fn new(analysis: &Analysis) -> Self {
        let (count, frequencies) = (analysis.sentence_count, analysis.sentence_frequencies());
        let Ranks { of_terms, idf, private } = Ranks::new(frequencies, count);
        let words = analysis.vocabulary.words.iter();
        let word_ranks: Vec<u32> = words
            .map(|word| select_unpredictable(word.traits.is_stop(), NO_RANK, of_terms[word.term]))
            .collect();
        let rows = Rows::build(count, |sentence, scratch: &mut Scratch, row| {
            scratch.gather(analysis.word_ids(SentenceId::new(sentence)), &word_ranks);
            scratch.push_unit_row(&idf, private, row);
        });
        Self { rows, idf: idf[private as usize..].into() }
    }

    pub fn weight_count(&self) -> usize {
        self.rows.item_count()
    }

    pub fn columns(&self) -> usize {
        self.idf.len()
    }

    #[inline(always)]
    pub(super) fn row(&self, sentence: SentenceId) -> &[Weight] {
        self.rows.row(sentence)
    }

    pub fn cosine(&self, left: SentenceId, right: SentenceId) -> f64 {
        let (left, right) = (self.row(left), self.row(right));
        let (mut l, mut r, mut sum) = (0, 0, 0.0);
        while let (Some(&a), Some(&b)) = (left.get(l), right.get(r)) {
            let (a_column, b_column) = (a.column, b.column);
            sum += if a_column == b_column { a.value * b.value } else { 0.0 };
            l += usize::from(a_column <= b_column);
            r += usize::from(b_column <= a_column);
        }
        sum
    }

    /// For each member `i`, the sum over the other members `j` of `cos(i, j) × amounts[j]`.
    pub fn spread(&self, members: &[SentenceId], amounts: &[f64]) -> Vec<f64> {
        let totals = self.column_totals(members, amounts);
        parallel::tabulate(members.len(), TASK_ROWS, |i| {
            self.received(members[i], amounts[i], &totals)
        })
    }

    /// What `sentence` gets from `totals`, to which it gave `own` itself.
    #[inline(always)]
    pub fn received(&self, sentence: SentenceId, own: f64, totals: &[f64]) -> f64 {
        // Its share is taken off term by term, so that sharing nothing gives exactly 0.
        let from_others = |w: &Weight| w.value * (totals[w.column] - w.value * own);
        self.row(sentence).iter().map(from_others).fold(0.0, |sum, part| sum + part)
    }

    /// The sum of the members' rows, each times its amount.
    pub fn column_totals(&self, members: &[SentenceId], amounts: &[f64]) -> Vec<f64> {
        // The split depends on the text alone, so the sums do not depend on the threads.
        let parts = (members.len() / TASK_ROWS).clamp(1, MOST_PARTIAL_SUMS).next_power_of_two();
        let parts = parallel::ranges(members.len(), members.len().div_ceil(parts));
        let partial_sums = parallel::map(parts, |part| {
            let mut totals = vec![0.0; self.columns()];
            for (&member, &amount) in members[part.clone()].iter().zip(&amounts[part]) {
                for weight in self.row(member) {
                    totals[weight.column] += weight.value * amount;
                }
            }
            totals
        });
        let add = |mut sums: Vec<f64>, more: Vec<f64>| {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
            sums
        };
        partial_sums.into_iter().reduce(add).unwrap_or_else(|| vec![0.0; self.columns()])
    }
}

/// The terms that weigh anything, numbered from the rarest.
struct Ranks {
    of_terms: Vec<u32>,
    /// The inverse document frequency at each rank.
    idf: Vec<f64>,
    /// How many terms are of one sentence only. They come first.
    private: u32,
}

impl Ranks {
    /// A counting sort by frequency.
    fn new(frequencies: &[u32], sentences: usize) -> Self {
        let highest = frequencies.iter().copied().max().unwrap_or(0).max(1);
        let mut next_ranks = vec![0_u32; highest as usize + 1];
        frequencies.iter().for_each(|&frequency| next_ranks[frequency as usize] += 1);
        let (mut idf, mut private) = (Vec::with_capacity(frequencies.len()), 0);
        for (frequency, next_rank) in next_ranks.iter_mut().enumerate() {
            let terms = std::mem::replace(next_rank, NO_RANK);
            if terms > 0 && (1..sentences).contains(&frequency) {
                *next_rank = idf.len() as u32;
                idf.resize(idf.len() + terms as usize, (sentences as f64 / frequency as f64).ln());
                private = if frequency == 1 { terms } else { private };
            }
        }
        let rank = |&frequency: &u32| {
            let next = &mut next_ranks[frequency as usize];
            std::mem::replace(next, next.saturating_add(1))
        };
        Self { of_terms: frequencies.iter().map(rank).collect(), idf, private }
    }
}

/// What a thread needs to make rows. No step branches on a word, as that cannot be predicted.
#[derive(Default)]
struct Scratch {
    ranks: Vec<u32>,
    /// How often the sentence has the term of each rank.
    counts: Vec<u32>,
}

impl Scratch {
    /// Takes the ranks of the words that have one.
    #[inline]
    fn gather(&mut self, words: &[WordId], word_ranks: &[u32]) {
        self.ranks.clear();
        self.ranks.extend(words.iter().map(|&word| word_ranks[word]));
        keep_where(&mut self.ranks, |rank| rank != NO_RANK);
    }

    #[inline]
    fn push_unit_row(&mut self, idf: &[f64], first_column: u32, row: &mut Vec<Weight>) {
        self.counts.resize(idf.len(), 0);
        let (counts, mut squares) = (&mut self.counts[..idf.len()], 0.0);
        keep_where(&mut self.ranks, |rank| {
            let count = counts[rank as usize];
            counts[rank as usize] += 1;
            // A square grows by the odd numbers.
            squares += f64::from(2 * count + 1) * idf[rank as usize].powi(2);
            (count == 0) & (rank >= first_column)
        });
        match self.ranks.len() {
            0..=8 => sort_short::<8>(&mut self.ranks),
            9..=16 => sort_short::<16>(&mut self.ranks),
            17..=32 => sort_short::<32>(&mut self.ranks),
            _ => self.ranks.sort_unstable(),
        }
        // The count of a private term is left, since no other sentence has it.
        let scale = squares.sqrt().recip();
        row.extend(self.ranks.iter().map(|&rank| Weight {
            column: Column(rank - first_column),
            value: f64::from(std::mem::take(&mut counts[rank as usize]))
                * idf[rank as usize]
                * scale,
        }));
    }
}

/// [`Vec::retain`] without a branch.
#[inline(always)]
fn keep_where(values: &mut Vec<u32>, mut is_kept: impl FnMut(u32) -> bool) {
    let (all, mut kept) = (values.as_mut_slice(), 0);
    for at in 0..all.len() {
        let value = all[at];
        all[kept] = value;
        kept += usize::from(is_kept(value));
    }
    values.truncate(kept);
}

/// Sorts up to `N` distinct values of 31 bits by counting the smaller ones, which takes no branches.
#[inline(always)]
fn sort_short<const N: usize>(values: &mut [u32]) {
    let mut keys = [0; N];
    keys[..values.len()].copy_from_slice(bytemuck::cast_slice(values));
    let mut places = [i32x4::ZERO; 8];
    for &other in &keys[..values.len()] {
        for (places, &keys) in places.iter_mut().zip(keys.as_chunks().0) {
            *places -= i32x4::from_array(keys).simd_gt(i32x4::splat(other));
        }
    }
    let places: &[u32] = bytemuck::cast_slice(&places);
    for (&place, key) in places[..values.len()].iter().zip(keys) {
        values[place as usize] = key as u32;
    }
}

/// The squared length of a row, or of its tail.
pub(super) fn squared_length(weights: &[Weight]) -> f64 {
    weights.iter().map(|weight| weight.value * weight.value).sum()
}
