//! What the trainer needs to fit the model of questions.

use super::answers::describe_candidates;
use super::features::Describer;
pub use super::features::{FEATURES, Features, HIDDEN};
use super::question::{Question, Term};
use super::search::Search;
use crate::discourse::{self, Discourse};
use crate::document::{Document, DocumentBuilder};
use crate::language::Language;
use crate::support::features::write_names;
use crate::support::key::Key;
use crate::text::WordVector;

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
    discourse: Discourse,
    /// The vector and the stem of each of its terms that is no stop word.
    vectors: Vec<(WordVector, Key)>,
}

impl Text {
    /// Analyses it as a summary would.
    pub fn new(documents: &[Document]) -> Self {
        Self::in_language(documents, None)
    }

    fn in_language(documents: &[Document], language: Option<Language>) -> Self {
        let corpus = discourse::analyse(documents.into(), language);
        let stems = corpus.vocabulary.stems().iter().zip(corpus.sentence_frequencies());
        let stems = stems.filter(|&(_, &count)| count > 0).map(|(&stem, _)| stem);
        let vectors = stems.filter_map(|stem| Some((WordVector::of(stem, corpus.language)?, stem)));
        Self { vectors: vectors.collect(), discourse: Discourse::new(corpus) }
    }

    /// Up to `count` sentences in a row, with `sentence` at `place` among them, as a text of their own.
    pub fn excerpt(&self, sentence: &str, place: usize, count: usize) -> Self {
        let corpus = &self.discourse.corpus;
        let order = corpus.reading_order();
        let at = order.iter().position(|&span| corpus.raw(span) == sentence).unwrap_or(0);
        let mut builder = DocumentBuilder::new();
        for block in order[at.saturating_sub(place)..]
            .get(..count)
            .unwrap_or(&order[at..=at])
            .chunk_by(|&a, &b| corpus.block(a) == corpus.block(b))
        {
            block.iter().for_each(|&span| _ = builder.push(&corpus.printed(span)).push(" "));
            builder.end(corpus.block(block[0]).kind);
        }
        Self::in_language(&[builder.finish()], Some(corpus.language))
    }

    /// The sentences that the model would judge, with their features.
    pub fn candidates(&self, query: &str, wording: Wording) -> Vec<(&str, Features)> {
        let corpus = &*self.discourse.corpus;
        let mut question = Question::new(corpus, query);
        let uses_vectors = !matches!(wording, Wording::WithoutVectors);
        if let Wording::Reworded(choose) = wording {
            self.reword(&mut question, choose);
        }
        let search = Search::new(corpus, &question, uses_vectors);
        let candidates =
            describe_candidates(&search, &search.first_pass_scores(), self.discourse.outcomes());
        let with_text =
            |(place, features): (usize, Features)| (corpus.raw(search.units[place].span), features);
        candidates.into_iter().map(with_text).collect()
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
            let id = stem.and_then(|stem| self.discourse.corpus.vocabulary.term(stem));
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
    let corpus = Text::new(&documents).discourse.corpus;
    let question = Question::new(&corpus, "owls");
    let mut names = Vec::new();
    Describer::new(&Search::new(&corpus, &question, false), &[], &[])
        .describe(0, write_names(&mut names));
    names
}
