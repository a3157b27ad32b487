//! A quick pass over the whole text, for the few sentences that the model is to judge.

use super::likeness::{Likeness, Likenesses};
use super::question::{MOST_TERMS, PerTerm, Question};
use crate::support::id::Id;
use crate::support::network::dot;
use crate::support::parallel;
use crate::support::rows::TASK_ROWS;
use crate::text::{Corpus, SentenceId};

/// What the neighbours and the heading add to a sentence's promise, beside its own cover.
const SURROUNDINGS_WEIGHT: f32 = 1.0;
/// The rarity of a stem that has no vector.
const UNKNOWN_RARITY: f32 = 1.0;

/// A sentence or an aside, and what it has of the question.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub span: SentenceId,
    pub document: u32,
    pub own: Likeness,
    /// Of the headings that it is under, but for the title.
    pub headings: Likeness,
}

pub(super) struct Search<'a> {
    pub corpus: &'a Corpus,
    pub question: &'a Question,
    pub likenesses: Likenesses,
    /// In reading order.
    pub units: Vec<Unit>,
    /// Each term's share of the question, by how few sentences have the like of it.
    pub weights: PerTerm,
    /// The same, but by how few have the term itself, and 0 if none has.
    pub exact_weights: PerTerm,
    /// The same, but by how rare it is in the language.
    pub general_weights: PerTerm,
    /// For each document, the likeness of all its words.
    pub documents: Vec<Likeness>,
}

impl<'a> Search<'a> {
    pub fn new(corpus: &'a Corpus, question: &'a Question, uses_vectors: bool) -> Self {
        let likenesses = Likenesses::new(corpus, &question.terms, uses_vectors);
        let of_spans = parallel::tabulate(corpus.spans.len(), TASK_ROWS, |span| {
            likenesses.of_span(corpus, SentenceId::new(span))
        });
        let units = units(corpus, &of_spans);
        let mut documents = vec![Likeness::default(); corpus.documents.len()];
        let (mut alike, mut same) = ([0.0; MOST_TERMS], [0.0; MOST_TERMS]);
        for (span, &own) in corpus.spans.iter().zip(&of_spans) {
            documents[span.document as usize] = documents[span.document as usize].or(own);
            alike.iter_mut().zip(own.sharp()).for_each(|(sum, own)| *sum += own * own);
            same.iter_mut().zip(own.exact()).for_each(|(sum, own)| *sum += own);
        }
        let shares = |weight: &dyn Fn(usize) -> f32| {
            let weights: PerTerm =
                std::array::from_fn(|term| question.terms.get(term).map_or(0.0, |_| weight(term)));
            let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            weights.map(|weight| weight / total)
        };
        let rarity = |count: f32| ((of_spans.len() as f32 + 1.0) / (count.max(1.0) - 0.5)).ln();
        let general = |term: usize| {
            let meaning = question.terms[term].meaning.filter(|_| uses_vectors);
            meaning.map_or(UNKNOWN_RARITY, |meaning| meaning.rarity())
        };
        Self {
            weights: shares(&|term| rarity(alike[term])),
            exact_weights: shares(&|term| if same[term] > 0.0 { rarity(same[term]) } else { 0.0 }),
            general_weights: shares(&|term| general(term).powi(2)),
            corpus,
            question,
            likenesses,
            units,
            documents,
        }
    }

    /// How much of the question some words cover, from 0 to 1.
    pub fn cover(&self, likeness: Likeness) -> f32 {
        dot(&likeness.sharp(), &self.weights)
    }

    /// The unit at some distance from the one at `place`, within its document.
    pub fn neighbour(&self, place: usize, distance: isize) -> Option<&Unit> {
        let unit = self.units.get(place.checked_add_signed(distance)?)?;
        (unit.document == self.units[place].document).then_some(unit)
    }

    /// The likeness of the units at some distances together.
    pub fn around(&self, place: usize, distances: impl IntoIterator<Item = isize>) -> Likeness {
        let near = distances.into_iter().filter_map(|distance| self.neighbour(place, distance));
        near.fold(Likeness::default(), |best, unit| best.or(unit.own))
    }

    /// How much of the question a unit covers with its neighbours and its headings.
    pub fn cover_in_place(&self, place: usize) -> f32 {
        self.cover(self.around(place, -2..=1).or(self.units[place].headings))
    }

    /// A rough score for each unit.
    pub fn promises(&self) -> Vec<f32> {
        parallel::tabulate(self.units.len(), TASK_ROWS, |place| {
            self.cover(self.units[place].own) + SURROUNDINGS_WEIGHT * self.cover_in_place(place)
        })
    }
}

/// The places of the `count` highest promises above zero, in reading order.
pub(super) fn shortlist(promises: &[f32], count: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..promises.len()).filter(|&own| promises[own] > 0.0).collect();
    if places.len() > count {
        let order = |a: &usize, b: &usize| promises[*b].total_cmp(&promises[*a]).then(a.cmp(b));
        places.select_nth_unstable_by(count, order);
        places.truncate(count);
        places.sort_unstable();
    }
    places
}

fn units(corpus: &Corpus, of_spans: &[Likeness]) -> Vec<Unit> {
    let mut of_headings: Vec<Likeness> = Vec::new();
    let number = |heading: SentenceId| heading.index() - corpus.first_heading();
    for (heading, parent) in corpus.headings().zip(corpus.parent_headings()) {
        let inherited = parent.filter(|&parent| corpus.level(parent) > 1);
        let inherited = inherited.map(|parent| of_headings[number(parent)]).unwrap_or_default();
        of_headings.push(of_spans[heading].or(inherited));
    }
    let (mut units, mut open) = (Vec::with_capacity(corpus.first_heading()), None);
    for span in corpus.reading_order() {
        let document = corpus.spans[span].document;
        if corpus.is_heading(span) {
            open = Some((document, of_headings[number(span)]));
        } else {
            let headings = open.filter(|own| own.0 == document).unwrap_or_default().1;
            units.push(Unit { span, document, own: of_spans[span], headings });
        }
    }
    units
}
