//! The first pass: a quick score for every sentence, to find the candidates that the model judges.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::entries;
use super::question::{MOST_TERMS, PerTerm, Question};
use super::similarity::Similarities;
use crate::document::Aside;
use crate::language::Lists;
use crate::support::id::Id;
use crate::support::parallel;
use crate::support::rounding::descending;
use crate::support::rows::TASK_ROWS;
use crate::text::{Corpus, SentenceId, WordVector, normalize};

/// The rarity in the language of a stem that has no vector.
const UNKNOWN_RARITY: f32 = 1.0;

const MOST_POINTER_WORDS: usize = 12;

/// A sentence or an aside, and its similarities to the question's terms.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub span: SentenceId,
    pub document: u32,
    pub similarities: Similarities,
    /// Those of the headings that it is under, except the title.
    pub headings: Similarities,
    /// Whether the question names its speaker.
    pub is_by_named_speaker: bool,
}

pub(super) struct Search<'a> {
    pub corpus: &'a Corpus,
    pub question: &'a Question,
    /// The vector of each term of the text, or an empty list if vectors are not used.
    pub vectors: &'a [Option<WordVector>],
    /// For each distinct word.
    pub words: Vec<Similarities>,
    /// In reading order.
    pub units: Vec<Unit>,
    /// The places among them of the entries that the question names. An answer must be in one.
    pub entries: Vec<Range<usize>>,
    /// For each document.
    pub documents: Vec<Similarities>,
    /// Each term's IDF, where a sentence with a similar word counts in part as having the term.
    /// Like the next two, these weights add up to 1.
    pub weights: PerTerm,
    /// Each term's plain IDF, or 0 if the text lacks the term.
    pub exact_weights: PerTerm,
    /// Each term's squared rarity in the language.
    pub general_weights: PerTerm,
}

impl<'a> Search<'a> {
    pub fn new(corpus: &'a Corpus, question: &'a Question, uses_vectors: bool) -> Self {
        let vectors = if uses_vectors { corpus.term_vectors() } else { &[] };
        let words = Similarities::of_words(corpus, vectors, &question.terms);
        let of_spans = parallel::tabulate(corpus.spans.len(), TASK_ROWS, |span| {
            let ids = corpus.word_ids(SentenceId::new(span)).iter();
            Similarities::max_of(ids.map(|&word| words[word]))
        });
        let mut documents = vec![Similarities::default(); corpus.documents.len()];
        for (span, &similarities) in corpus.spans.iter().zip(&of_spans) {
            let document = &mut documents[span.document as usize];
            *document = document.max(similarities);
        }
        let normalized = |weight: &dyn Fn(usize) -> f32| {
            let weights: PerTerm =
                std::array::from_fn(|term| question.terms.get(term).map_or(0.0, |_| weight(term)));
            let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            weights.map(|weight| weight / total)
        };
        let idf = |count: f32| ((of_spans.len() as f32 + 1.0) / (count.max(1.0) - 0.5)).ln();
        let soft_idf = |term| idf(of_spans.iter().map(|span| span.strength(term).powi(2)).sum());
        let exact_idf = |term| match of_spans.iter().filter(|span| span.has(term)).count() {
            0 => 0.0,
            count => idf(count as f32),
        };
        let rarity = |term: usize| {
            let vector = question.terms[term].vector.filter(|_| uses_vectors);
            vector.map_or(UNKNOWN_RARITY, |vector| vector.rarity())
        };
        let mut units = units(corpus, question, &of_spans);
        let place_of =
            |position| units.partition_point(|unit| corpus.position(unit.span) < position);
        let entries = entries::named(corpus, question).into_iter();
        let mut entries: Vec<_> =
            entries.map(|entry| place_of(entry.start)..place_of(entry.end)).collect();
        entries.retain(|entry| !entry.is_empty());
        // An entry is about its name, and seldom says it.
        for place in entries.iter().cloned().flatten() {
            units[place].similarities = units[place].similarities.max(units[place].headings);
        }
        Self {
            weights: normalized(&soft_idf),
            exact_weights: normalized(&exact_idf),
            general_weights: normalized(&|term| rarity(term).powi(2)),
            units,
            entries,
            corpus,
            question,
            vectors,
            words,
            documents,
        }
    }

    /// How much of the question a passage covers, from 0 to 1.
    #[inline]
    pub fn coverage(&self, passage: Similarities) -> f32 {
        let terms = 0..self.question.terms.len().min(MOST_TERMS);
        terms.fold(0.0, |sum, term| sum + self.weights[term] * passage.strength(term))
    }

    /// The unit at some distance from the one at `place`, within its document.
    #[inline]
    pub fn neighbour(&self, place: usize, distance: isize) -> Option<&Unit> {
        let unit = self.units.get(place.checked_add_signed(distance)?)?;
        (unit.document == self.units[place].document).then_some(unit)
    }

    /// The similarities of the units at some distances together.
    #[inline]
    pub fn around(&self, place: usize, distances: impl IntoIterator<Item = isize>) -> Similarities {
        let near = distances.into_iter().filter_map(|distance| self.neighbour(place, distance));
        Similarities::max_of(near.map(|unit| unit.similarities))
    }

    /// The coverage of a unit together with its nearest neighbours and its headings.
    #[inline]
    pub fn coverage_in_context(&self, place: usize) -> f32 {
        self.coverage(self.around(place, -2..2).max(self.units[place].headings))
    }

    /// A rough score for each unit. It is 0 for one that cannot be an answer.
    pub fn first_pass_scores(&self) -> Vec<f32> {
        parallel::tabulate(self.units.len(), TASK_ROWS, |place| {
            let is_outside = !self.entries.is_empty()
                && !self.entries.iter().any(|entry| entry.contains(&place));
            let score =
                self.coverage(self.units[place].similarities) + self.coverage_in_context(place);
            if is_outside || score == 0.0 || self.only_points(self.units[place]) {
                0.0
            } else {
                score
            }
        })
    }

    /// An entry of the contents, or "See chapter 4.", repeats the words of an answer and is none.
    fn only_points(&self, unit: Unit) -> bool {
        let (corpus, span) = (self.corpus, unit.span);
        let is_cross_reference = || {
            corpus.word_ids(span).len() <= MOST_POINTER_WORDS
                && corpus.words(span).next().is_some_and(|first| first.is_on(Lists::REFERRAL))
                && !corpus.raw(span).contains("://")
        };
        match corpus.aside(span) {
            Some(Aside::Contents | Aside::Furniture) => true,
            Some(Aside::Header) if unit.is_by_named_speaker => true,
            _ => is_cross_reference(),
        }
    }
}

/// The places of the `count` highest scores above zero, in reading order.
pub(super) fn shortlist(scores: &[f32], count: usize) -> Vec<usize> {
    // The worst of the best so far is on top, and most scores need only be compared with that.
    let mut best = BinaryHeap::with_capacity(count + 1);
    let mut threshold = 0.0;
    for (place, &score) in scores.iter().enumerate() {
        if score > threshold {
            best.push((descending(score.into()), place));
            if best.len() > count {
                threshold = best.pop().map_or(threshold, |(_, worst)| scores[worst]);
            }
        }
    }
    let mut places: Vec<usize> = best.into_iter().map(|(_, place)| place).collect();
    places.sort_unstable();
    places
}

fn units(corpus: &Corpus, question: &Question, of_spans: &[Similarities]) -> Vec<Unit> {
    let mut of_headings: Vec<Similarities> = Vec::new();
    let number = |heading: SentenceId| heading.index() - corpus.first_heading();
    for (heading, parent) in corpus.headings().zip(corpus.parent_headings()) {
        let inherited = parent.filter(|&parent| !corpus.is_title(parent));
        let inherited = inherited.map(|parent| of_headings[number(parent)]).unwrap_or_default();
        of_headings.push(of_spans[heading].max(inherited));
    }
    let mut units = Vec::with_capacity(corpus.first_heading());
    let (mut last_document, mut headings) = (0, Similarities::default());
    let (mut last_speaker, mut of_speaker) = (None, Similarities::default());
    for &span in corpus.reading_order() {
        let document = corpus.spans[span].document;
        if std::mem::replace(&mut last_document, document) != document {
            headings = Similarities::default();
        }
        if corpus.is_heading(span) {
            headings = of_headings[number(span)];
        } else {
            let speaker = corpus.speaker(span);
            if std::mem::replace(&mut last_speaker, speaker) != speaker {
                of_speaker = named_terms(corpus, question, speaker.unwrap_or_default());
            }
            let (similarities, is_by_named_speaker) =
                (of_spans[span].max(of_speaker), of_speaker.has_term());
            units.push(Unit { span, document, similarities, headings, is_by_named_speaker });
        }
    }
    units
}

/// The terms of the question that are parts of a speaker's name.
fn named_terms(corpus: &Corpus, question: &Question, speaker: &str) -> Similarities {
    let parts = speaker.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let stems: Vec<_> = parts.map(|part| normalize(part, corpus.language).stem).collect();
    Similarities::exactly(|term| {
        question.terms.get(term).is_some_and(|term| stems.contains(&term.stem))
    })
}
