//! A sentence's features, each found in time linear in the text.

use super::form::{self, CUE_FEATURES, Form};
use super::place::{Place, places};
use super::usage::Usage;
use crate::document::BlockKind;
use crate::parallel;
use crate::rank::matrix::Matrix;
use crate::rows::PAGE_ROWS;
use crate::text::{Language, Text};

/// How many features a sentence has.
pub const FEATURES: usize = NEUTRAL_FEATURES + CUE_FEATURES;
/// The features that come first, and mean the same in any language. The rest are for English.
pub const NEUTRAL_FEATURES: usize = 23 + 14 + 2 * 11 + 10;

/// The inputs of the network.
pub type Features = [f32; FEATURES];

/// What is worked out once for a whole text.
pub(super) struct Context<'a> {
    text: &'a Text<'a>,
    matrix: &'a Matrix,
    pub places: Vec<Place>,
    pub terms: Usage,
    pub pairs: Usage,
    /// Each sentence's summed cosine with the earlier ones.
    earlier: Vec<f32>,
    column_totals: Vec<f64>,
    /// Whether each term is in a title, or in any heading.
    in_headings: Vec<[bool; 2]>,
}

/// Close to `ln(1 + x)`, far faster, and the same on every platform.
#[inline]
pub(super) fn log(x: f32) -> f32 {
    ((1.0 + x).to_bits() - 1.0_f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

impl<'a> Context<'a> {
    pub fn new(text: &'a Text, matrix: &'a Matrix) -> Self {
        let places = places(text);
        let (pairs, (terms, (earlier, column_totals))) = parallel::join(
            text.sentence_count > PAGE_ROWS,
            || Usage::of_pairs(text, &places),
            || (Usage::of_terms(text, &places), running_cosines(matrix, text.sentence_count)),
        );
        let mut in_headings = vec![[false; 2]; text.vocabulary.stem_count()];
        for heading in text.sentence_count..text.spans.len() {
            for term in text.terms(heading) {
                in_headings[term as usize] =
                    [in_headings[term as usize][0] || text.spans[heading].block == 0, true];
            }
        }
        Self { text, matrix, places, terms, pairs, earlier, column_totals, in_headings }
    }

    pub fn features(&self, sentence: usize) -> (Features, Form) {
        let (mut features, mut filled) = ([0.0; FEATURES], 0);
        let add = &mut |values: &[f32]| {
            features[filled..filled + values.len()].copy_from_slice(values);
            filled += values.len();
        };
        let (text, place) = (self.text, &self.places[sentence]);
        place.features(add);
        let form = form::describe(text, sentence, add);
        add(&self.terms.features(sentence, place, text.documents.len()));
        add(&self.pairs.features(sentence, place, text.documents.len()));
        add(&self.cosines(sentence, place));
        let in_headings = |kind: usize| {
            text.terms(sentence).filter(|&term| self.in_headings[term as usize][kind]).count()
                as f32
                / (form.words + 1) as f32
        };
        let is_item = text.block(sentence).kind == BlockKind::Item;
        add(&[
            in_headings(0),
            in_headings(1),
            f32::from(is_item),
            f32::from(text.documents.len() > 1),
        ]);
        if text.language == Language::ENGLISH {
            form.cues(text, place.heading, add);
        }
        debug_assert!(filled == FEATURES || filled == NEUTRAL_FEATURES);
        (features, form)
    }

    /// A sentence's summed cosine with all others.
    pub fn centrality(&self, sentence: usize) -> f64 {
        self.matrix.received(sentence as u32, 1.0, &self.column_totals)
    }

    fn cosines(&self, sentence: usize, place: &Place) -> [f32; 6] {
        let (own, count) = (sentence as u32, self.text.sentence_count as u32);
        let all = self.centrality(sentence) as f32;
        let with = |other: u32| {
            if other < count && other != own { self.matrix.cosine(own, other) as f32 } else { 0.0 }
        };
        let mean = |sum: f32, others: u32| log(100.0 * sum.max(0.0) / (others + 1) as f32);
        let earlier = self.earlier[sentence];
        [
            mean(all, count),
            mean(earlier, own),
            mean(all - earlier, count - own),
            with(own.wrapping_sub(1)),
            with(own + 1),
            with(own - place.in_document.index),
        ]
    }
}

/// Each sentence's summed cosine with the earlier ones, and the sum of all rows.
fn running_cosines(matrix: &Matrix, count: usize) -> (Vec<f32>, Vec<f64>) {
    let mut totals = vec![0.0; matrix.columns()];
    let with_earlier = |sentence: u32| {
        let sum = matrix.received(sentence, 0.0, &totals);
        matrix
            .row(sentence)
            .iter()
            .for_each(|weight| totals[weight.column as usize] += weight.value);
        sum as f32
    };
    ((0..count as u32).map(with_earlier).collect(), totals)
}
