//! How much of the question a sentence has by itself.

use super::Describer;
use crate::query::likeness::Likeness;
use crate::query::question::{MOST_TERMS, PerTerm};
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::support::network::{add_scaled, dot};

/// The likeness of near synonyms, and of words of one field.
const CLOSE: f32 = 0.55;
const RELATED: f32 = 0.4;
/// The text's likest word stands in for a term that it lacks, unless it is less like it than this.
const LEAST_STAND_IN: f32 = 0.3;
const STAND_IN_EXPONENT: i32 = 4;
/// BM25's usual `k1` and `b`.
const SATURATION: f32 = 1.2;
const LENGTH_SHARE: f32 = 0.75;

impl Describer<'_> {
    pub(super) fn own_match(&self, place: usize, words: &[Likeness], sink: &mut impl FeatureSink) {
        let (search, unit) = (self.search, self.search.units[place]);
        let (sharp, plain, cover) = (unit.own.sharp(), unit.own.plain(), search.cover(unit.own));
        let weighed = |values: PerTerm| dot(&values, &search.weights);
        let from = |least: f32| weighed(plain.map(|own| f32::from(own >= least)));
        let likest = search.documents[unit.document as usize].plain();
        let of_likest =
            |term: usize| (plain[term] / likest[term].max(LEAST_STAND_IN)).powi(STAND_IN_EXPONENT);
        let matched: f32 = words.iter().map(|word| word.strongest()).sum();
        let terms = search.corpus.terms(unit.span).take(words.len()).count();
        let best_term = sharp.iter().zip(search.weights).map(|(own, weight)| own * weight);
        let better = self.covers.iter().filter(|&&other| other > cover).count();
        sink(
            "own",
            &[
                ("cover", cover),
                ("cover_of_best", cover / self.best_covers.0),
                ("rank", rough_ln_1p(better as f32)),
                ("exact", dot(&unit.own.exact(), &search.exact_weights)),
                ("close", from(CLOSE)),
                ("related", from(RELATED)),
                ("loose", weighed(plain)),
                ("likest", weighed(std::array::from_fn(of_likest))),
                ("general", dot(&sharp, &search.general_weights)),
                ("deciding", dot(&sharp, &self.deciding_weights)),
                ("bm25", weighed(self.saturated_counts(words))),
                ("precision", matched / terms.max(1) as f32),
                ("exact_count", rough_ln_1p(unit.own.exact().iter().sum())),
                ("best_term", best_term.fold(0.0, f32::max)),
                ("last_term", sharp[search.question.terms.len().saturating_sub(1)]),
                ("focus", search.question.focus.map_or(0.0, |term| sharp[term])),
                ("names", self.cover_of_part(&sharp, true)),
                ("other_terms", self.cover_of_part(&sharp, false)),
                ("first_use", weighed(self.first_places.map(|own| f32::from(own == Some(place))))),
                ("cosine", self.cosine(place, [0])),
            ],
        );
    }

    fn saturated_counts(&self, words: &[Likeness]) -> PerTerm {
        let mut counts = [0.0; MOST_TERMS];
        words.iter().for_each(|word| add_scaled(&mut counts, &word.sharp(), 1.0));
        let length = words.len() as f32 / self.search.corpus.mean_words().max(1.0);
        let half = SATURATION * (1.0 - LENGTH_SHARE + LENGTH_SHARE * length);
        counts.map(|count| count / (count + half))
    }

    /// The cover of the question's names alone, or of its other terms.
    fn cover_of_part(&self, sharp: &PerTerm, are_names: bool) -> f32 {
        let (terms, mut weights) = (&self.search.question.terms, self.search.weights);
        let others = weights.iter_mut().zip(terms).filter(|(_, term)| term.is_name != are_names);
        others.for_each(|(weight, _)| *weight = 0.0);
        dot(sharp, &weights) / weights.iter().sum::<f32>().max(f32::MIN_POSITIVE)
    }
}
