//! What the trainer needs to fit the model of questions.

use super::answers::CANDIDATES;
use super::features::Describer;
pub use super::features::{FEATURES, Features};
pub use super::model::HIDDEN;
use super::question::{Question, Term};
use super::search::{Search, shortlist};
use super::vectors::Meaning;
use crate::discourse;
use crate::document::Document;
use crate::support::features::write_names;
use crate::support::key::Key;
use crate::text::{Analysis, Offsets};

/// A rarer word is not one that a person would think of.
const MOST_SYNONYM_RARITY: f32 = 0.93;

/// How a question is put to the model.
pub enum Wording<'a> {
    /// As it was written.
    Original,
    /// As in a language that has no vectors.
    WithoutVectors,
    /// For each term, the function says which of its nearest words stands in for it, if any.
    Reworded(&'a mut dyn FnMut() -> Option<usize>),
}

/// A text to ask questions of.
pub struct Text<'a>(Analysis<'a>);

impl<'a> Text<'a> {
    /// Analyses it as a summary would.
    pub fn new(documents: &'a [Document]) -> Self {
        Self(discourse::analyse(documents, None, Offsets::OnDemand))
    }

    /// The sentences that the model would judge, with their features.
    pub fn candidates(&self, query: &str, wording: Wording) -> Vec<(&'a str, Features)> {
        let mut question = Question::new(&self.0, query);
        let uses_vectors = !matches!(wording, Wording::WithoutVectors);
        if let Wording::Reworded(choose) = wording {
            for term in question.terms.iter_mut().filter(|own| !own.is_name && !own.is_number) {
                if let Some((meaning, place)) = term.meaning.zip(choose()) {
                    question
                        .words
                        .iter_mut()
                        .for_each(|id| _ = id.take_if(|id| Some(*id) == term.id));
                    let meaning = Some(synonym(meaning, place));
                    *term = Term { stem: Key::new(""), id: None, meaning, ..*term };
                }
            }
        }
        let search = Search::new(&self.0, &question, uses_vectors);
        let places = shortlist(&search.promises(), CANDIDATES);
        let describer = Describer::new(&search, &places);
        let candidate =
            |&own: &usize| (self.0.raw(search.units[own].span), describer.features(own));
        places.iter().map(candidate).collect()
    }
}

/// The common word that is at `place` among those nearest to `meaning`.
fn synonym(meaning: Meaning, place: usize) -> Meaning {
    let others = Meaning::all().filter(|&own| own != meaning && own.rarity() < MOST_SYNONYM_RARITY);
    let mut others: Vec<_> = others.map(|own| (own, own.cosine(meaning))).collect();
    others.select_nth_unstable_by(place, |a, b| b.1.total_cmp(&a.1)).1.0
}

/// The name of each feature, in order.
pub fn feature_names() -> Vec<String> {
    let documents = [Document::from_text("Owls hunt.")];
    let Text(analysis) = Text::new(&documents);
    let question = Question::new(&analysis, "owls");
    let mut names = Vec::new();
    Describer::new(&Search::new(&analysis, &question, false), &[])
        .describe(0, write_names(&mut names));
    names
}
