//! From the words of each sentence to its counts, in the order of their columns.

use std::hint::select_unpredictable;

use wide::i32x4;

use super::row::{Column, Count};
use crate::support::rows::Rows;
use crate::text::{Corpus, SentenceId, WordId};

/// Marks a word that adds nothing to a row.
const NO_RANK: u32 = u32::MAX;

/// Each sentence's counts and scale, and each column's inverse document frequency.
pub(super) fn count(corpus: &Corpus) -> (Rows<Count>, Vec<f64>, Vec<f64>) {
    let (count, frequencies) = (corpus.sentence_count, corpus.sentence_frequencies());
    let Ranks { of_terms, idf, private } = Ranks::new(frequencies, count);
    let word_ranks: Vec<u32> = (corpus.vocabulary.words.iter())
        .map(|word| select_unpredictable(word.traits.is_stop(), NO_RANK, of_terms[word.term]))
        .collect();
    let (rows, scales) = Rows::build_with(count, |sentence, scratch: &mut Scratch, row| {
        scratch.gather(corpus.word_ids(SentenceId::new(sentence)), &word_ranks);
        let squares = scratch.push_row(&idf, private, row);
        if squares > 0.0 { squares.sqrt().recip() } else { 0.0 }
    });
    (rows, scales, idf[private as usize..].into())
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
    counts: Vec<u16>,
}

impl Scratch {
    /// Takes the ranks of the words that have one.
    #[inline]
    fn gather(&mut self, words: &[WordId], word_ranks: &[u32]) {
        self.ranks.clear();
        self.ranks.extend(words.iter().map(|&word| word_ranks[word]));
        keep_where(&mut self.ranks, |rank| rank != NO_RANK);
    }

    /// Gives the squared length of the row, with its private terms.
    #[inline]
    fn push_row(&mut self, idf: &[f64], first_column: u32, row: &mut Vec<Count>) -> f64 {
        self.counts.resize(idf.len(), 0);
        let (counts, mut squares) = (&mut self.counts[..idf.len()], 0.0);
        keep_where(&mut self.ranks, |rank| {
            let count = counts[rank as usize];
            counts[rank as usize] = count.saturating_add(1);
            // A square grows by the odd numbers.
            squares += f64::from((2 * u32::from(count) + 1) * u32::from(count < u16::MAX))
                * idf[rank as usize].powi(2);
            (count == 0) & (rank >= first_column)
        });
        match self.ranks.len() {
            0..=8 => sort_short::<8>(&mut self.ranks),
            9..=16 => sort_short::<16>(&mut self.ranks),
            17..=32 => sort_short::<32>(&mut self.ranks),
            _ => self.ranks.sort_unstable(),
        }
        // The count of a private term is left, since no other sentence has it.
        row.extend(self.ranks.iter().map(|&rank| Count {
            column: Column(rank - first_column),
            times: std::mem::take(&mut counts[rank as usize]),
        }));
        squares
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
