//! How much of the question a sentence has by itself.

use super::Describer;
use crate::query::question::{MOST_TERMS, PerTerm};
use crate::query::similarity::Similarities;
use crate::support::features::{FeatureSink, rough_ln_1p};
use crate::support::network::{add_scaled, dot};

/// The usual similarity of near synonyms, and of words of one field.
const SYNONYM_SIMILARITY: f32 = 0.55;
const RELATED_SIMILARITY: f32 = 0.4;
/// Where a document lacks a term, its most similar word stands in, if it is at least this similar.
const LEAST_STAND_IN_SIMILARITY: f32 = 0.3;
const STAND_IN_EXPONENT: i32 = 4;
const BM25_K1: f32 = 1.2;
const BM25_B: f32 = 0.75;

impl Describer<'_> {
    pub(super) fn matching(
        &self,
        place: usize,
        words: &[Similarities],
        sink: &mut impl FeatureSink,
    ) {
        let (search, unit) = (self.search, self.search.units[place]);
        let (strengths, plain, coverage) = (
            unit.similarities.strengths(),
            unit.similarities.plain(),
            search.coverage(unit.similarities),
        );
        let weighed = |values: PerTerm| dot(&values, &search.weights);
        let from = |least: f32| weighed(plain.map(|similarity| f32::from(similarity >= least)));
        let best_in_document = search.documents[unit.document as usize].plain();
        let relative = |term: usize| {
            (plain[term] / best_in_document[term].max(LEAST_STAND_IN_SIMILARITY))
                .powi(STAND_IN_EXPONENT)
        };
        let matched: f32 = words.iter().map(|word| word.highest_strength()).sum();
        let terms = search.corpus.terms(unit.span).take(words.len()).count();
        let best_term =
            strengths.iter().zip(search.weights).map(|(strength, weight)| strength * weight);
        let better = self.coverages.iter().filter(|&&rival| rival > coverage).count();
        sink(
            "match",
            &[
                ("coverage", coverage),
                ("coverage_of_best", coverage / self.best_coverages.0),
                ("rank", rough_ln_1p(better as f32)),
                ("exact", dot(&unit.similarities.exact(), &search.exact_weights)),
                ("close", from(SYNONYM_SIMILARITY)),
                ("related", from(RELATED_SIMILARITY)),
                ("loose", weighed(plain)),
                ("relative_to_document", weighed(std::array::from_fn(relative))),
                ("general", dot(&strengths, &search.general_weights)),
                ("deciding", dot(&strengths, &self.deciding_weights)),
                ("bm25", weighed(self.saturated_counts(words))),
                ("precision", matched / terms.max(1) as f32),
                ("exact_count", rough_ln_1p(unit.similarities.exact().iter().sum())),
                ("best_term", best_term.fold(0.0, f32::max)),
                ("last_term", strengths[search.question.terms.len().saturating_sub(1)]),
                ("focus", search.question.focus.map_or(0.0, |term| strengths[term])),
                ("names", self.coverage_of_part(&strengths, true)),
                ("other_terms", self.coverage_of_part(&strengths, false)),
                (
                    "first_use",
                    weighed(self.first_places.map(|first| f32::from(first == Some(place)))),
                ),
                ("cosine", self.cosine(place, [0])),
            ],
        );
    }

    fn saturated_counts(&self, words: &[Similarities]) -> PerTerm {
        let mut counts = [0.0; MOST_TERMS];
        words.iter().for_each(|word| add_scaled(&mut counts, &word.strengths(), 1.0));
        let length = words.len() as f32 / self.search.corpus.mean_words().max(1.0);
        let half = BM25_K1 * (1.0 - BM25_B + BM25_B * length);
        counts.map(|count| count / (count + half))
    }

    /// The coverage of the question's names alone, or of its other terms.
    fn coverage_of_part(&self, strengths: &PerTerm, are_names: bool) -> f32 {
        let (terms, mut weights) = (&self.search.question.terms, self.search.weights);
        let others = weights.iter_mut().zip(terms).filter(|(_, term)| term.is_name != are_names);
        others.for_each(|(weight, _)| *weight = 0.0);
        dot(strengths, &weights) / weights.iter().sum::<f32>().max(f32::MIN_POSITIVE)
    }
}
