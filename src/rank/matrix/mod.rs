//! TF-IDF rows of unit length, and products with the cosine matrix that never build it.

mod counting;
mod row;

use row::Count;
pub(super) use row::{Column, Row, Weight};

use crate::support::parallel;
use crate::support::rows::{Rows, TASK_ROWS};
use crate::text::{Corpus, SentenceId};

/// Rounding must not carry a cosine across a threshold that it equals.
pub(super) const ROUNDING: f64 = 1e-12;
/// The most partial sums that a product keeps, and so the most threads that fill them.
const MOST_PARTIAL_SUMS: usize = 8;
/// With fewer rows to a partial sum, adding the sums up takes much of the time.
const PART_ROWS: usize = 4 * TASK_ROWS;

/// One row a sentence. Columns are numbered from the rarest term, and a row lists them in order.
///
/// A term of one sentence, or of all, adds to no cosine and has no column. The first kind still
/// counts in its row's length.
#[derive(Debug)]
pub(crate) struct Matrix {
    rows: Rows<Count>,
    scales: Vec<f64>,
    /// Each column's inverse document frequency.
    pub idf: Vec<f64>,
}

impl Matrix {
    pub fn new(corpus: &Corpus) -> Self {
        let (rows, scales, idf) = counting::count(corpus);
        Self { rows, scales, idf }
    }

    pub fn weight_count(&self) -> usize {
        self.rows.item_count()
    }

    pub fn columns(&self) -> usize {
        self.idf.len()
    }

    #[inline(always)]
    pub(super) fn row(&self, sentence: SentenceId) -> Row<'_> {
        Row { counts: self.rows.row(sentence), idf: &self.idf, scale: self.scales[sentence] }
    }

    pub fn cosine(&self, left: SentenceId, right: SentenceId) -> f64 {
        let (mut left, mut right, mut sum) = (self.row(left), self.row(right), 0.0);
        while let Some((a, b)) = left.first().zip(right.first()) {
            sum += if a.column == b.column { a.value * b.value } else { 0.0 };
            left = left.after(usize::from(a.column <= b.column));
            right = right.after(usize::from(b.column <= a.column));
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

    /// The sum of the cosines of `sentence` with the other rows in `totals`, each times that row's
    /// amount. `amount` is the one with which `sentence` itself is in `totals`.
    #[inline(always)]
    pub fn received(&self, sentence: SentenceId, amount: f64, totals: &Totals) -> f64 {
        let Row { counts, scale, .. } = self.row(sentence);
        // Its share is taken off term by term, so that sharing nothing gives exactly 0.
        let from_others = |&Count { column, times }: &Count| {
            let (times, [sum, squared_idf]) = (f64::from(times), totals.0[column]);
            times * squared_idf * (sum - times * (scale * amount))
        };
        scale * counts.iter().map(from_others).fold(0.0, |sum, part| sum + part)
    }

    /// Adds the row of `sentence` to `totals`.
    pub fn add(&self, sentence: SentenceId, totals: &mut Totals) {
        self.for_each_share(sentence, 1.0, |column, share| totals.0[column][0] += share);
    }

    #[inline(always)]
    fn for_each_share(&self, sentence: SentenceId, amount: f64, mut add: impl FnMut(Column, f64)) {
        let Row { counts, scale, .. } = self.row(sentence);
        counts
            .iter()
            .for_each(|count| add(count.column, f64::from(count.times) * (scale * amount)));
    }

    /// The sum of the members' rows, each times its amount.
    pub fn column_totals(&self, members: &[SentenceId], amounts: &[f64]) -> Totals {
        self.update_amounts(members, &mut amounts.to_vec(), |_, _| 0.0).0
    }

    /// Has `update` set each member's amount. Gives the [`Self::column_totals`] of the new amounts,
    /// and the sum of what `update` gave. A step of PageRank thus fetches each row only once.
    pub fn update_amounts(
        &self,
        members: &[SentenceId],
        amounts: &mut [f64],
        update: impl Fn(SentenceId, &mut f64) -> f64 + Sync,
    ) -> (Totals, f64) {
        // The split depends on the text alone, so the sums do not depend on the threads.
        let parts = (members.len() / PART_ROWS).clamp(1, MOST_PARTIAL_SUMS).next_power_of_two();
        let size = members.len().div_ceil(parts).max(1);
        let sum_part = |(members, amounts): (&[SentenceId], &mut [f64])| {
            let (mut sums, mut result) = (vec![0.0; self.columns()], 0.0);
            for (&member, amount) in members.iter().zip(amounts) {
                result += update(member, amount);
                self.for_each_share(member, *amount, |column, share| sums[column] += share);
            }
            (sums, result)
        };
        let mut totals = Totals(self.idf.iter().map(|idf| [0.0, idf * idf]).collect());
        let mut total_result = 0.0;
        let parts = members.chunks(size).zip(amounts.chunks_mut(size));
        parallel::in_waves(parts, sum_part, |(sums, result)| {
            totals.0.iter_mut().zip(sums).for_each(|([total, _], sum)| *total += sum);
            total_result += result;
        });
        (totals, total_result)
    }
}

/// A sum of rows: for each column, its scaled counts and its squared inverse document frequency.
pub(crate) struct Totals(Vec<[f64; 2]>);
