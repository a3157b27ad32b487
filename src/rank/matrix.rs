//! TF-IDF rows of unit length, and products with the cosine matrix that never build it.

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
/// Of a sort key's 31 bits, these number the value's place; the rest hold the value.
const PLACE_BITS: u32 = 5;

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
        let count = analysis.sentence_count;
        let frequencies = analysis.sentence_frequencies();
        let weighs = |frequency: u32| frequency > 0 && (frequency as usize) < count;
        // A term's frequency above its number, so that plain integers sort the rarest first.
        let mut order: Vec<u64> = (0..)
            .zip(frequencies)
            .filter(|&(_, &frequency)| weighs(frequency))
            .map(|(stem, &frequency)| u64::from(frequency) << 32 | stem)
            .collect();
        order.sort_unstable();
        // The terms of one sentence only come first.
        let private = order.partition_point(|key| key >> 32 == 1);

        let mut idf = Vec::with_capacity(order.len());
        for equals in order.chunk_by(|a, b| a >> 32 == b >> 32) {
            idf.resize(idf.len() + equals.len(), (count as f64 / (equals[0] >> 32) as f64).ln());
        }
        let mut stem_ranks = vec![NO_RANK; frequencies.len()];
        for (rank, &key) in (0..).zip(&order) {
            stem_ranks[key as u32 as usize] = rank;
        }
        let words = analysis.vocabulary.words.iter();
        let word_ranks: Vec<u32> = words
            .map(|word| if word.traits.is_stop() { NO_RANK } else { stem_ranks[word.term] })
            .collect();

        let rows = Rows::build(count, |sentence, ranks: &mut Vec<u32>, row| {
            gather_ranks(analysis.word_ids(SentenceId::new(sentence)), &word_ranks, ranks);
            push_unit_row(ranks, &idf, private as u32, row);
        });
        idf.drain(..private);
        Self { rows, idf }
    }

    pub fn weight_count(&self) -> usize {
        self.rows.item_count()
    }

    pub fn columns(&self) -> usize {
        self.idf.len()
    }

    #[inline]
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
    #[inline]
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
            for i in part {
                for weight in self.row(members[i]) {
                    totals[weight.column] += weight.value * amounts[i];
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

/// Sets `ranks` to those of the words that have one, in ascending order.
fn gather_ranks(words: &[WordId], word_ranks: &[u32], ranks: &mut Vec<u32>) {
    ranks.resize(words.len(), 0);
    let mut length = 0;
    for &word in words {
        let rank = word_ranks[word];
        ranks[length] = rank;
        length += usize::from(rank != NO_RANK);
    }
    ranks.truncate(length);
    match length {
        _ if word_ranks.len() >= 1 << (31 - PLACE_BITS) => ranks.sort_unstable(),
        0..=16 => sort_short::<16>(ranks),
        17..=32 => sort_short::<32>(ranks),
        _ => ranks.sort_unstable(),
    }
}

/// Sorts up to `N` values of 26 bits by counting the smaller ones, which takes no branches.
fn sort_short<const N: usize>(values: &mut [u32]) {
    let mut keys = [i32::MAX; N];
    keys.iter_mut()
        .zip(&*values)
        .zip(0..)
        .for_each(|((key, &value), index)| *key = (value << PLACE_BITS | index) as i32);
    let mut places = [0_i32; N];
    for &other in &keys[..values.len()] {
        places.iter_mut().zip(keys).for_each(|(place, key)| *place += i32::from(other < key));
    }
    for (place, key) in places.into_iter().zip(keys).take(values.len()) {
        values[place as usize] = key as u32 >> PLACE_BITS;
    }
}

fn push_unit_row(ranks: &[u32], idf: &[f64], first_column: u32, row: &mut Vec<Weight>) {
    let (start, mut squares) = (row.len(), 0.0);
    for repeats in ranks.chunk_by(|a, b| a == b) {
        let value = repeats.len() as f64 * idf[repeats[0] as usize];
        squares += value * value;
        if let Some(column) = repeats[0].checked_sub(first_column) {
            row.push(Weight { column: Column(column), value });
        }
    }
    let scale = squares.sqrt().recip();
    row[start..].iter_mut().for_each(|weight| weight.value *= scale);
}

/// The squared length of a row, or of its tail.
pub(super) fn squared_length(weights: &[Weight]) -> f64 {
    weights.iter().map(|weight| weight.value * weight.value).sum()
}
