//! Longest common subsequences, 64 tokens of the reference at a time, without the table.
//!
//! This is the bit-parallel recurrence of Crochemore, Iliopoulos, Pinzon and Reid. In a strip of
//! the table, a column is a word whose clear bits mark the rows at which the length grows.

const STRIP: usize = 64;

pub(super) struct Lcs {
    /// For each token, where the current strip has it. All zero between strips.
    masks: Vec<u64>,
    columns: Vec<u64>,
}

impl Lcs {
    /// For tokens numbered below `tokens`.
    pub fn new(tokens: usize) -> Self {
        Self { masks: vec![0; tokens], columns: Vec::new() }
    }

    pub fn length(&mut self, reference: &[u32], summary: &[u32]) -> usize {
        let mut carries = vec![false; summary.len()];
        let growth = |strip: &[u32]| {
            self.advance(strip, summary, &mut carries);
            self.columns.last().map_or(0, |column| column.count_zeros() as usize)
        };
        reference.chunks(STRIP).map(growth).sum()
    }

    /// Marks the tokens of `reference` in the subsequence that `rouge-score` would find.
    pub fn mark(&mut self, reference: &[u32], summary: &[u32], marks: &mut [bool]) {
        self.trace(reference, summary, vec![false; summary.len()], marks);
    }

    /// Walks back through `reference`'s strips, and returns how much of `summary` is left.
    /// Halving them keeps one row of carries for each level, not for each strip.
    fn trace(
        &mut self,
        reference: &[u32],
        summary: &[u32],
        mut carries: Vec<bool>,
        marks: &mut [bool],
    ) -> usize {
        if reference.len() > STRIP {
            let middle = (reference.len() / 2).next_multiple_of(STRIP);
            let mut later = carries.clone();
            reference[..middle]
                .chunks(STRIP)
                .for_each(|strip| self.advance(strip, summary, &mut later));
            let left = self.trace(&reference[middle..], summary, later, &mut marks[middle..]);
            return self.trace(
                &reference[..middle],
                &summary[..left],
                carries,
                &mut marks[..middle],
            );
        }
        self.advance(reference, summary, &mut carries);
        let (mut row, mut column) = (reference.len(), summary.len());
        while row > 0 && column > 0 {
            let is_match = reference[row - 1] == summary[column - 1];
            let grows_here = self.columns[column - 1] >> (row - 1) & 1 == 0;
            marks[row - 1] |= is_match;
            column -= usize::from(is_match || grows_here);
            row -= usize::from(is_match || !grows_here);
        }
        column
    }

    /// Fills the columns of one strip, taking and leaving the carries between strips.
    fn advance(&mut self, strip: &[u32], summary: &[u32], carries: &mut [bool]) {
        strip.iter().enumerate().for_each(|(row, &token)| self.masks[token as usize] |= 1 << row);
        let mut column = u64::MAX;
        self.columns.clear();
        self.columns.extend(summary.iter().zip(carries).map(|(&token, carry)| {
            let (mask, sum) = (self.masks[token as usize], column);
            let (sum, overflow) = sum.carrying_add(column & mask, *carry);
            (column, *carry) = (sum | column & !mask, overflow);
            column
        }));
        strip.iter().for_each(|&token| self.masks[token as usize] = 0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn marks_by_table(reference: &[u32], summary: &[u32]) -> Vec<bool> {
        let mut table = vec![vec![0; summary.len() + 1]; reference.len() + 1];
        for (i, a) in reference.iter().enumerate() {
            for (j, b) in summary.iter().enumerate() {
                table[i + 1][j + 1] =
                    if a == b { table[i][j] + 1 } else { table[i][j + 1].max(table[i + 1][j]) };
            }
        }
        let (mut i, mut j, mut marks) =
            (reference.len(), summary.len(), vec![false; reference.len()]);
        while i > 0 && j > 0 {
            marks[i - 1] = reference[i - 1] == summary[j - 1];
            (i, j) = match (marks[i - 1], table[i][j - 1] > table[i - 1][j]) {
                (true, _) => (i - 1, j - 1),
                (_, true) => (i, j - 1),
                _ => (i - 1, j),
            };
        }
        marks
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn strips_agree_with_the_table(reference in vec(0..9_u32, 0..300), summary in vec(0..9_u32, 0..200)) {
            let (mut lcs, mut marks) = (Lcs::new(9), vec![false; reference.len()]);
            lcs.mark(&reference, &summary, &mut marks);
            prop_assert_eq!(lcs.length(&reference, &summary), marks.iter().filter(|&&mark| mark).count());
            prop_assert_eq!(marks, marks_by_table(&reference, &summary));
        }
    }
}
