//! Salience: a small fitted network scores each sentence, and repeating a better one costs.

mod features;
mod form;
mod network;
mod place;
mod reading;
pub mod training;
mod usage;

use super::matrix::Matrix;
use super::{Ranking, best_first};
use crate::parallel;
use crate::rows::PAGE_ROWS;
use crate::text::Text;
use features::Context;
use usage::{UNIQUE, Usage};

pub(super) use reading::keep_openers_first;

/// A sentence whose terms, or pairs of words, were all said keeps e to the minus this of its score.
const TERM_PENALTY: f64 = 0.5;
const PAIR_PENALTY: f64 = 2.0;

/// Scores the sentences that `ranking` has not marked as duplicates, and gives each its role.
pub(super) fn scores(text: &Text, matrix: &Matrix, ranking: &mut Ranking) -> Vec<f64> {
    let context = Context::new(text, matrix);
    let predictions = parallel::tabulate(text.sentence_count, PAGE_ROWS, |sentence| {
        let (features, form) = context.features(sentence);
        let mut score = f64::from(network::predict(&features)).exp();
        if context.places[sentence].is_in_book() {
            // The model knows a good sentence of a book better than it knows the book's subject.
            score = score.sqrt()
                * (context.centrality(sentence) * 100.0 / text.sentence_count as f64 + 0.01)
                    .powi(2);
        }
        (score, form)
    });
    let (mut scores, forms): (Vec<f64>, Vec<_>) = predictions.into_iter().unzip();
    ranking.roles = reading::roles(text, &forms, &context.places);
    for (sentence, score) in scores.iter_mut().enumerate() {
        *score *=
            reading::weight(text, sentence, ranking.roles[sentence], &context.places[sentence]);
    }
    discount_repeats(&context, &best_first(ranking.candidates(), &scores), &mut scores);
    scores
}

/// Lowers each score by how much of the sentence the better ones have said.
fn discount_repeats(context: &Context, best_first: &[u32], scores: &mut [f64]) {
    let repeats = |usage: &Usage| {
        let (mut said, mut shares) = (vec![0.0_f32; usage.count()], vec![0.0; scores.len()]);
        for (place, &sentence) in best_first.iter().enumerate() {
            let units = usage.units.row(sentence as usize);
            shares[sentence as usize] = units.iter().map(|&unit| said[unit as usize]).sum::<f32>()
                / (units.len() + 1) as f32;
            // A unit counts for less the lower the sentence that first said it stands.
            let weight = (4.0 / (4.0 + place as f32)).max(0.1);
            units.iter().for_each(|&unit| said[unit as usize] = said[unit as usize].max(weight));
            said[UNIQUE as usize] = 0.0;
        }
        shares
    };
    let (terms, pairs) = parallel::join(
        scores.len() > PAGE_ROWS,
        || repeats(&context.terms),
        || repeats(&context.pairs),
    );
    for ((score, terms), pairs) in scores.iter_mut().zip(terms).zip(pairs) {
        *score *= (-TERM_PENALTY * f64::from(terms) - PAIR_PENALTY * f64::from(pairs)).exp();
    }
}
