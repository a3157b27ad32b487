//! What the model is told of a sentence that may answer a question.

mod form;
mod kinds;
mod order;
mod own;
mod surroundings;

use super::cues::{Kinds, phrases};
use super::likeness::Likeness;
use super::question::{MOST_TERMS, PerTerm};
use super::search::Search;
use super::vectors::{DIMENSIONS, Meaning};
use crate::support::features::{FeatureSink, rough_ln_1p, write_values};
use crate::support::network::{add_scaled, dot};
use crate::text::{SentenceId, TermId, normalize};

/// How many inputs the model has.
pub const FEATURES: usize = 80;
/// The inputs for one sentence.
pub type Features = [f32; FEATURES];

/// More words than this are not looked at one by one.
const MOST_WORDS: usize = 200;
/// A candidate counts as a rival by this power of its share of the best cover.
const RIVAL_EXPONENT: i32 = 3;

type Sum = [f32; DIMENSIONS];

pub(super) struct Describer<'a> {
    search: &'a Search<'a>,
    /// The text's terms that show a kind of answer.
    cues: Vec<(TermId, Kinds)>,
    /// The weighted sum of the question's vectors.
    gist: Sum,
    /// What each candidate covers.
    covers: Vec<f32>,
    /// The highest cover by one of the candidates, and by one in its place.
    best_covers: (f32, f32),
    /// Each term's weight, less as far as the strong candidates all have it.
    deciding_weights: PerTerm,
    /// The place of each term's first use, where it is often explained.
    first_places: [Option<usize>; MOST_TERMS],
    has_vectors: bool,
}

impl<'a> Describer<'a> {
    pub fn new(search: &'a Search, candidates: &[usize]) -> Self {
        let (language, vocabulary) = (search.corpus.language, &search.corpus.vocabulary);
        let cues = phrases(language, "shows").filter_map(|(word, kinds)| {
            Some((vocabulary.term(normalize(word, language).stem)?, kinds))
        });
        let mut gist = [0.0; DIMENSIONS];
        for (term, weight) in search.question.terms.iter().zip(search.weights) {
            term.meaning.inspect(|&meaning| add(&mut gist, meaning, weight));
        }
        let best = |cover: &dyn Fn(usize) -> f32| {
            candidates.iter().map(|&place| cover(place)).fold(f32::MIN_POSITIVE, f32::max)
        };
        let best_covers = (
            best(&|place| search.cover(search.units[place].own)),
            best(&|place| search.cover_in_place(place)),
        );
        let has_vectors = search.likenesses.meanings.iter().any(Option::is_some);
        let first_places = std::array::from_fn(|term| {
            search.question.terms.get(term)?.id?;
            search.units.iter().position(|unit| unit.own.has(term))
        });
        Self {
            search,
            cues: cues.collect(),
            gist,
            covers: candidates.iter().map(|&place| search.cover(search.units[place].own)).collect(),
            best_covers,
            deciding_weights: deciding_weights(search, candidates, best_covers.0),
            first_places,
            has_vectors,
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
        let words: Vec<Likeness> = words.map(|&word| search.likenesses.of_words[word]).collect();
        self.own_match(place, &words, &mut sink);
        self.order(span, &words, &mut sink);
        self.surroundings(place, &mut sink);
        self.kinds(span, &words, &mut sink);
        self.form(place, &mut sink);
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
            if let Some(meaning) = search.likenesses.meanings[term] {
                add(&mut sum, meaning, rough_ln_1p(count as f32 / frequencies[term].max(1) as f32));
            }
        }
        let lengths = (dot(&sum, &sum) * dot(&self.gist, &self.gist)).sqrt();
        dot(&sum, &self.gist) / lengths.max(f32::MIN_POSITIVE)
    }
}

fn deciding_weights(search: &Search, candidates: &[usize], best_cover: f32) -> PerTerm {
    let (mut shared, mut total) = ([0.0; MOST_TERMS], f32::MIN_POSITIVE);
    for own in candidates.iter().map(|&place| search.units[place].own) {
        let strength = (search.cover(own) / best_cover).powi(RIVAL_EXPONENT);
        add_scaled(&mut shared, &own.sharp(), strength);
        total += strength;
    }
    std::array::from_fn(|term| search.weights[term] * (1.0 - shared[term] / total))
}

fn add(sum: &mut Sum, meaning: Meaning, weight: f32) {
    sum.iter_mut().zip(meaning.vector()).for_each(|(sum, &own)| *sum += weight * f32::from(own));
}
