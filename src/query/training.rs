//! What the trainer needs to fit the model of questions.

use super::answers::CANDIDATES;
use super::features::Describer;
pub use super::features::{FEATURES, Features, HIDDEN};
use super::question::{Question, Term};
use super::search::{Search, shortlist};
use crate::discourse;
use crate::document::Document;
use crate::support::features::write_names;
use crate::support::key::Key;
use crate::text::{Corpus, WordVector};

/// A rarer word is not one that a person would think of.
const MOST_SYNONYM_RARITY: f32 = 0.93;

/// How a question is put to the model.
pub enum Wording<'a> {
    /// As it was written.
    Original,
    /// As in a language that has no vectors.
    WithoutVectors,
    /// For each term, the function says which word stands in for it, if any.
    Reworded(&'a mut dyn FnMut() -> Option<StandIn>),
}

/// A word in place of a term, by its place among the nearest.
pub enum StandIn {
    /// Among the common words of English.
    Common(usize),
    /// Among the text's words, so that it matches in the wrong place.
    OfText(usize),
}

/// A text to ask questions of.
pub struct Text {
    corpus: Corpus,
    /// The vector and the stem of each of its terms that is no stop word.
    vectors: Vec<(WordVector, Key)>,
}

impl Text {
    /// Analyses it as a summary would.
    pub fn new(documents: &[Document]) -> Self {
        let corpus = discourse::analyse(documents.into(), None);
        let stems = corpus.vocabulary.stems().iter().zip(corpus.sentence_frequencies());
        let stems = stems.filter(|&(_, &count)| count > 0).map(|(&stem, _)| stem);
        let vectors = stems.filter_map(|stem| Some((WordVector::of(stem, corpus.language)?, stem)));
        Self { vectors: vectors.collect(), corpus }
    }

    /// The sentences that the model would judge, with their features.
    pub fn candidates(&self, query: &str, wording: Wording) -> Vec<(&str, Features)> {
        let mut question = Question::new(&self.corpus, query);
        let uses_vectors = !matches!(wording, Wording::WithoutVectors);
        if let Wording::Reworded(choose) = wording {
            self.reword(&mut question, choose);
        }
        let search = Search::new(&self.corpus, &question, uses_vectors);
        let places = shortlist(&search.first_pass_scores(), CANDIDATES);
        let describer = Describer::new(&search, &places);
        let candidate =
            |&place: &usize| (self.corpus.raw(search.units[place].span), describer.features(place));
        places.iter().map(candidate).collect()
    }

    fn reword(&self, question: &mut Question, choose: &mut dyn FnMut() -> Option<StandIn>) {
        for term in question.terms.iter_mut().filter(|term| !term.is_name && !term.is_number) {
            let Some((vector, stand_in)) = term.vector.zip(choose()) else { continue };
            let vector = match stand_in {
                StandIn::Common(place) => {
                    let common =
                        WordVector::all().filter(|common| common.rarity() < MOST_SYNONYM_RARITY);
                    near(vector, common, place)
                }
                StandIn::OfText(place) => {
                    near(vector, self.vectors.iter().map(|known| known.0), place)
                }
            };
            let stem =
                self.vectors.iter().find(|known| Some(known.0) == vector).map(|known| known.1);
            let id = stem.and_then(|stem| self.corpus.vocabulary.term(stem));
            let replaced =
                question.words.iter_mut().filter(|word| word.is_some() && **word == term.id);
            replaced.for_each(|word| *word = id);
            *term = Term { stem: stem.unwrap_or(Key::new("")), id, vector, ..*term };
        }
    }
}

/// The vector of `all` that comes at `place` when they are sorted by their cosine with `vector`.
fn near(
    vector: WordVector,
    all: impl Iterator<Item = WordVector>,
    place: usize,
) -> Option<WordVector> {
    let others = all.filter(|&other| other != vector).map(|other| (other, other.cosine(vector)));
    let mut others: Vec<_> = others.collect();
    let place = place.min(others.len().checked_sub(1)?);
    Some(others.select_nth_unstable_by(place, |a, b| b.1.total_cmp(&a.1)).1.0)
}

/// The name of each feature, in order.
pub fn feature_names() -> Vec<String> {
    let documents = [Document::from_text("Owls hunt.")];
    let corpus = Text::new(&documents).corpus;
    let question = Question::new(&corpus, "owls");
    let mut names = Vec::new();
    Describer::new(&Search::new(&corpus, &question, false), &[])
        .describe(0, write_names(&mut names));
    names
}
