//! The sentences that answer a question, by the fitted model.

use super::ASIDE_WEIGHT;
use super::features::{Describer, predict};
use super::question::Question;
use super::search::{Search, shortlist};
use crate::document::Aside;
use crate::rank::Duplicates;
use crate::text::{Corpus, SentenceId};

/// How many sentences the model judges.
pub(super) const CANDIDATES: usize = 64;
/// A text with no word this similar to a term of a question, or of a topic, does not match at all.
const LEAST_SIMILARITY: f32 = 0.35;
const LEAST_TOPIC_SIMILARITY: f32 = 0.55;
/// Odds are divided by this power of the length, as two short sentences may beat a long one.
const LENGTH_EXPONENT: f32 = 0.5;
/// A sentence of fewer words gains nothing by it.
const FEWEST_WORDS: usize = 12;
/// The odds of a sentence are multiplied by e to this times what its headings cover.
const HEADING_WEIGHT: f32 = 1.0;
/// Added to the log-odds of a sum or a duration that is asked for. These are so rare in training
/// that the model gives them too little. More than this makes the fit on held-out texts worse.
const MEASURE_BONUS: f32 = 0.75;
/// An entry of the contents repeats the words of an answer, and is none.
const POINTER_WEIGHT: f32 = 0.1;
/// In a merge, a match is weighed by this power of what its whole document covers.
const DOCUMENT_EXPONENT: i32 = 2;

#[derive(Default)]
pub(super) struct Answers {
    /// Each with its relevance.
    pub matches: Vec<(SentenceId, f64)>,
    /// Whether the model thinks it likelier that the text has no answer.
    pub is_weak: bool,
}

pub(super) fn find(corpus: &Corpus, question: &Question, duplicates: &Duplicates) -> Answers {
    let search = Search::new(corpus, question, true);
    let mut similarities = search.documents.iter().flat_map(|document| document.plain());
    let needed = if question.is_topic { LEAST_TOPIC_SIMILARITY } else { LEAST_SIMILARITY };
    if !similarities.any(|similarity| similarity >= needed) {
        return Answers::default();
    }
    let of_documents: Vec<f32> = search
        .documents
        .iter()
        .map(|&document| search.coverage(document).powi(DOCUMENT_EXPONENT))
        .collect();
    let prior = |place: usize| {
        let unit = &search.units[place];
        let is_duplicate = duplicates.original(unit.span).is_some();
        let weight = if is_duplicate { 0.0 } else { weight_of(corpus.aside(unit.span)) };
        weight * of_documents[unit.document as usize]
    };
    let mut scores = search.first_pass_scores();
    scores.iter_mut().enumerate().for_each(|(place, score)| *score *= prior(place).sqrt());
    let candidates = shortlist(&scores, CANDIDATES);

    let describer = Describer::new(&search, &candidates);
    let odds_of = |&place: &usize| {
        let of_headings = HEADING_WEIGHT * search.coverage(search.units[place].headings);
        let of_measure =
            MEASURE_BONUS * f32::from(describer.has_wanted_measure(search.units[place].span));
        f64::from(predict(&describer.features(place)) + of_headings + of_measure).exp()
    };
    let odds: Vec<f64> = candidates.iter().map(odds_of).collect();
    let relevance = |(&place, odds): (&usize, &f64)| {
        let words = corpus.word_ids(search.units[place].span).len().max(FEWEST_WORDS) as f32;
        (place, odds * f64::from(prior(place) / words.powf(LENGTH_EXPONENT)))
    };
    let mut judged: Vec<_> = candidates.iter().zip(&odds).map(relevance).collect();
    let Some(least) = judged.iter().map(|judged| judged.1).reduce(f64::min) else {
        return Answers::default();
    };

    // Any other sentence with a term of the question follows, by its first-pass score.
    let highest = scores.iter().copied().fold(0.0, f32::max);
    let others = (0..scores.len()).filter(|&place| {
        search.units[place].similarities.has_term()
            && scores[place] > 0.0
            && candidates.binary_search(&place).is_err()
    });
    judged.extend(others.map(|place| (place, least * f64::from(scores[place] / highest))));
    // The more documents, the better the best match that chance gives.
    let least_sure_odds = (corpus.documents.len() as f64).sqrt();
    Answers {
        matches: judged
            .into_iter()
            .map(|(place, relevance)| (search.units[place].span, relevance))
            .collect(),
        is_weak: odds.iter().sum::<f64>() < least_sure_odds,
    }
}

fn weight_of(kind: Option<Aside>) -> f32 {
    match kind {
        None => 1.0,
        Some(Aside::Contents | Aside::Reference | Aside::Furniture) => POINTER_WEIGHT,
        Some(_) => ASIDE_WEIGHT,
    }
}
