//! The model of questions: a candidate's features, and the network that turns them into the
//! log-odds that it answers, against there being no answer in the text.

mod kinds;
mod matching;
mod order;
mod structure;
mod surroundings;

use std::sync::LazyLock;

use super::cues::{Kinds, phrases};
use super::question::{MOST_TERMS, PerTerm};
use super::search::Search;
use super::similarity::Similarities;
use crate::support::features::{FeatureSink, rough_ln_1p, write_values};
use crate::support::id::Id;
use crate::support::network::{Layers, add_scaled, dot};
use crate::support::tensors::{Tensors, embedded};
use crate::text::{DIMENSIONS, SentenceId, TermId, WordVector, normalize};

/// How many inputs the model has.
pub const FEATURES: usize = 110;
/// The inputs for one sentence.
pub type Features = [f32; FEATURES];
/// The width of the hidden layer.
pub const HIDDEN: usize = 96;

/// Only this many of a sentence's words are looked at one by one.
const MOST_WORDS: usize = 200;
/// How strongly a candidate competes is its share of the best coverage, to this power.
const RIVAL_EXPONENT: i32 = 3;

type Sum = [f32; DIMENSIONS];

fn embedded_file() -> &'static [u8] {
    embedded!("questions.safetensors")
}

pub(super) fn predict(features: &Features) -> f32 {
    static LAYERS: LazyLock<Layers<HIDDEN>> = LazyLock::new(|| {
        let layers = Tensors::new(embedded_file()).and_then(|file| Layers::read(&file, FEATURES));
        layers.expect("a test holds the model's file to the code")
    });
    LAYERS.forward(features).0
}

pub(super) struct Describer<'a> {
    search: &'a Search<'a>,
    /// The text's terms that show a kind of answer.
    cues: Vec<(TermId, Kinds)>,
    /// The weighted sum of the question's vectors.
    question_vector: Sum,
    /// Each candidate's coverage of the question.
    coverages: Vec<f32>,
    /// The highest coverage by a candidate alone, and by one in its context.
    best_coverages: (f32, f32),
    /// Each term's weight in telling the strong candidates apart: 0 if they all have the term.
    deciding_weights: PerTerm,
    /// The place of each term's first use, where it is often explained.
    first_places: [Option<usize>; MOST_TERMS],
    has_vectors: bool,
    /// The sentences that may be the outcome, with the probability of that.
    outcomes: &'a [(SentenceId, f64)],
}

impl<'a> Describer<'a> {
    pub fn new(
        search: &'a Search,
        candidates: &[usize],
        outcomes: &'a [(SentenceId, f64)],
    ) -> Self {
        let (language, vocabulary) = (search.corpus.language, &search.corpus.vocabulary);
        let cues = phrases(language, "shows").filter_map(|(word, kinds)| {
            Some((vocabulary.term(normalize(word, language).stem)?, kinds))
        });
        let mut question_vector = [0.0; DIMENSIONS];
        for (term, weight) in search.question.terms.iter().zip(search.weights) {
            term.vector.inspect(|&vector| add(&mut question_vector, vector, weight));
        }
        let best = |coverage: &dyn Fn(usize) -> f32| {
            candidates.iter().map(|&place| coverage(place)).fold(f32::MIN_POSITIVE, f32::max)
        };
        let best_coverages = (
            best(&|place| search.coverage(search.units[place].similarities)),
            best(&|place| search.coverage_in_context(place)),
        );
        let has_vectors = search.vectors.iter().any(Option::is_some);
        let first_places = std::array::from_fn(|term| {
            search.question.terms.get(term)?.id?;
            search.units.iter().position(|unit| unit.similarities.has(term))
        });
        Self {
            search,
            cues: cues.collect(),
            question_vector,
            coverages: candidates
                .iter()
                .map(|&place| search.coverage(search.units[place].similarities))
                .collect(),
            best_coverages,
            deciding_weights: deciding_weights(search, candidates, best_coverages.0),
            first_places,
            has_vectors,
            outcomes,
        }
    }

    pub fn features(&self, place: usize) -> Features {
        let mut features = [0.0; FEATURES];
        self.describe(place, write_values(&mut features));
        features
    }

    pub fn describe(&self, place: usize, mut sink: impl FeatureSink) {
        let (search, span) = (self.search, self.search.units[place].span);
        let words = search.corpus.word_ids(span).iter().take(MOST_WORDS);
        let words: Vec<Similarities> = words.map(|&word| search.words[word]).collect();
        self.matching(place, &words, &mut sink);
        self.order(span, &words, &mut sink);
        self.surroundings(place, &mut sink);
        self.kinds(span, &words, &mut sink);
        self.form(place, &mut sink);
        self.structure(place, &mut sink);
    }

    /// The terms of a span's words, stop words included, as [`Question::words`] has them.
    ///
    /// [`Question::words`]: super::question::Question::words
    fn wording(&self, span: SentenceId) -> Vec<Option<TermId>> {
        self.search.corpus.words(span).take(MOST_WORDS).map(|word| Some(word.term)).collect()
    }

    fn shares_block(&self, place: usize, distance: isize) -> bool {
        let block = |span: SentenceId| self.search.corpus.spans[span].block;
        let other = self.search.neighbour(place, distance);
        other.is_some_and(|other| block(other.span) == block(self.search.units[place].span))
    }

    /// The cosine of the question with the units at some distances.
    fn cosine(&self, place: usize, distances: impl IntoIterator<Item = isize>) -> f32 {
        let (search, corpus) = (self.search, self.search.corpus);
        let (frequencies, count) = (corpus.sentence_frequencies(), corpus.sentence_count);
        let mut sum = [0.0; DIMENSIONS];
        let units = distances.into_iter().filter_map(|distance| search.neighbour(place, distance));
        for term in units.flat_map(|unit| corpus.terms(unit.span).take(MOST_WORDS)) {
            if let Some(vector) = search.vectors.get(term.index()).copied().flatten() {
                add(&mut sum, vector, rough_ln_1p(count as f32 / frequencies[term].max(1) as f32));
            }
        }
        let lengths = (dot(&sum, &sum) * dot(&self.question_vector, &self.question_vector)).sqrt();
        dot(&sum, &self.question_vector) / lengths.max(f32::MIN_POSITIVE)
    }
}

fn deciding_weights(search: &Search, candidates: &[usize], best_coverage: f32) -> PerTerm {
    let (mut shared, mut total) = ([0.0; MOST_TERMS], f32::MIN_POSITIVE);
    for candidate in candidates.iter().map(|&place| search.units[place].similarities) {
        let strength = (search.coverage(candidate) / best_coverage).powi(RIVAL_EXPONENT);
        add_scaled(&mut shared, &candidate.strengths(), strength);
        total += strength;
    }
    std::array::from_fn(|term| search.weights[term] * (1.0 - shared[term] / total))
}

fn add(sum: &mut Sum, vector: WordVector, weight: f32) {
    sum.iter_mut().zip(vector.values()).for_each(|(sum, &value)| *sum += weight * f32::from(value));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::training::feature_names;
    use crate::support::tensors::stored_feature_names;

    #[test]
    fn the_file_was_fitted_on_the_features_of_the_code() {
        assert_eq!(stored_feature_names(embedded_file()), feature_names());
        assert!(predict(&[0.0; FEATURES]).is_finite());
    }
}
