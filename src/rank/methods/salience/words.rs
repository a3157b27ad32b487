//! What the model reads of the words themselves. A word is known by its stem's row in a table.

use crate::support::network::add_scaled;

/// The rows of stem vectors, with that of the unknown stem.
pub const WORDS: usize = 8192;
/// The slots of the table of stems.
pub const SLOTS: usize = 16384;
/// The length of a stem's vector.
pub const WIDTH: usize = 16;
/// Vectors are summed over the sentence, its first words and its heading.
pub const SUMS: usize = 3;
/// The weights that words and pairs of words are hashed to.
pub const PHRASES: usize = 1 << 15;

const FIRST_WORD_SHARES: [f32; 2] = [1.0, 0.5];
const MOST_HEADING_WORDS: usize = 6;
/// A single word is hashed as a pair with one of these on its left. It thus has a separate weight
/// for standing anywhere in a sentence, for opening one, and for being in its heading.
const ANYWHERE: u32 = WORDS as u32;
const OPENING: u32 = ANYWHERE + 1;
const IN_HEADING: u32 = ANYWHERE + 2;

/// A sum of vectors.
pub type Vector = [f32; WIDTH];

/// The rows of a sentence's words, and of its heading's.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    sentence: &'a [u32],
    heading: &'a [u32],
}

/// The weights of words, for a model of so many outputs.
#[derive(Clone, Copy)]
pub struct WordWeights<'a, const OUTPUTS: usize> {
    /// One for each row.
    pub vectors: &'a [Vector],
    /// What each hashed phrase adds to each output.
    pub phrases: &'a [[f32; OUTPUTS]],
}

impl<'a> Wording<'a> {
    /// Only the start of a long heading counts.
    pub fn new(sentence: &'a [u32], heading: &'a [u32]) -> Self {
        Self { sentence, heading: &heading[..heading.len().min(MOST_HEADING_WORDS)] }
    }

    /// Calls `add` with each sum that a word is part of, its row, and its share.
    #[inline(always)]
    pub fn for_each_vector(self, mut add: impl FnMut(usize, usize, f32)) {
        let (word_share, heading_share) = (share(self.sentence), share(self.heading));
        self.sentence.iter().for_each(|&row| add(0, row as usize, word_share));
        let first = self.sentence.iter().zip(FIRST_WORD_SHARES);
        first.for_each(|(&row, share)| add(1, row as usize, share));
        self.heading.iter().for_each(|&row| add(2, row as usize, heading_share));
    }

    /// Calls `add` with the place of each phrase's weights, and its share.
    #[inline(always)]
    pub fn for_each_phrase(self, mut add: impl FnMut(usize, f32)) {
        let (word_share, heading_share) = (share(self.sentence), share(self.heading));
        let mut previous = OPENING;
        for &row in self.sentence {
            add(phrase(ANYWHERE, row), word_share);
            add(phrase(previous, row), word_share);
            previous = row;
        }
        self.heading.iter().for_each(|&row| add(phrase(IN_HEADING, row), heading_share));
    }
}

impl<const OUTPUTS: usize> WordWeights<'_, OUTPUTS> {
    /// A sentence's sums of vectors, and what its phrases add to each output.
    #[inline]
    pub fn read(self, wording: Wording) -> ([Vector; SUMS], [f32; OUTPUTS]) {
        let (mut sums, mut outputs) = ([[0.0; WIDTH]; SUMS], [0.0; OUTPUTS]);
        wording.for_each_vector(|sum, row, share| {
            add_scaled(&mut sums[sum], &self.vectors[row], share)
        });
        wording.for_each_phrase(|at, share| add_scaled(&mut outputs, &self.phrases[at], share));
        (sums, outputs)
    }
}

fn share(rows: &[u32]) -> f32 {
    (rows.len() as f32 + 1.0).sqrt().recip()
}

#[inline(always)]
fn phrase(left: u32, right: u32) -> usize {
    /// The golden ratio's bits, which spread neighbouring keys evenly.
    const SPREAD: u32 = 0x9E37_79B1;
    ((left << 16 | right).wrapping_mul(SPREAD) >> (u32::BITS - PHRASES.ilog2())) as usize
}
