//! The sentences that answer a question, by the fitted model.

use super::cues::Kinds;
use super::features::{Describer, Features, predict};
use super::question::Question;
use super::search::{Search, shortlist};
use super::similarity::Similarities;
use crate::discourse::Discourse;
use crate::rank::Duplicates;
use crate::text::SentenceId;

/// How many sentences the model judges.
const CANDIDATES: usize = 64;
/// So many of the likeliest outcomes are among them, if the question asks for one.
const OUTCOME_CANDIDATES: usize = 4;
/// A text with no word this similar to a term of a topic does not match it at all. Nor does it match
/// a question, unless the model finds it this likely to answer.
const LEAST_SIMILARITY: f32 = 0.55;
const LEAST_PROBABILITY: f64 = 0.3;
/// The odds of "no answer" if the question names an entry, if one sentence has all its terms, and if
/// the best match is a number that stands near no word like them. Otherwise they are 1.
const NONE_IN_ENTRY: f64 = 0.1;
const NONE_WITH_ALL_TERMS: f64 = 0.4;
const NONE_WITHOUT_SUBJECT: f64 = 5.0;
const LEAST_SHARE_WITHOUT_WORDS: f64 = 0.03;
/// In a merge, a match is weighed by this power of what its whole document covers.
const DOCUMENT_EXPONENT: i32 = 2;

/// The sentences that may answer, each with the probability that it does.
pub(super) fn find(
    discourse: &Discourse,
    question: &Question,
    duplicates: &Duplicates,
) -> Vec<(SentenceId, f64)> {
    let (corpus, search) = (&*discourse.corpus, Search::new(&discourse.corpus, question, true));
    let is_touched = search.documents.iter().copied().any(has_like_word)
        || search.units.iter().any(|unit| unit.is_by_named_speaker)
        || question.wants.contains(Kinds::OUTCOME);
    if !is_touched && question.is_topic {
        return Vec::new();
    }
    let coverages: Vec<f32> =
        search.documents.iter().map(|&document| search.coverage(document)).collect();
    let best = coverages.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let prior = |place: usize| {
        let unit = &search.units[place];
        let of_document = if coverages.len() > 1 {
            (coverages[unit.document as usize] / best).powi(DOCUMENT_EXPONENT)
        } else {
            1.0
        };
        if duplicates.original(unit.span).is_some() { 0.0 } else { of_document }
    };
    let mut scores = search.first_pass_scores();
    scores.iter_mut().enumerate().for_each(|(place, score)| *score *= prior(place).sqrt());

    let candidates = describe_candidates(&search, &scores, discourse.outcomes());
    let odds = |(place, features): &(usize, Features)| {
        (*place, f64::from(predict(features)).exp() * f64::from(prior(*place)))
    };
    let mut judged: Vec<(usize, f64)> =
        candidates.iter().map(odds).filter(|&(_, odds)| odds > 0.0).collect();
    let likeliest = judged.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    // The more documents, the better the best match that chance gives.
    let of_none = (corpus.documents.len() as f64).sqrt()
        * likeliest.map_or(1.0, |&(place, _)| odds_of_none(&search, place));
    let total = of_none + judged.iter().map(|(_, odds)| odds).sum::<f64>();
    judged.iter_mut().for_each(|(_, odds)| *odds /= total);
    if !is_touched && 1.0 - of_none / total < LEAST_PROBABILITY {
        return Vec::new();
    }

    // A candidate that only stands near the question's words must earn its place.
    let least = LEAST_SHARE_WITHOUT_WORDS
        * judged.iter().map(|&(_, probability)| probability).fold(0.0, f64::max);
    judged.retain(|&(place, probability)| {
        probability >= least || has_like_word(search.units[place].similarities)
    });

    // Any other sentence with a term of the question follows, by its first-pass score.
    let least = judged.iter().map(|&(_, probability)| probability).fold(1.0, f64::min);
    let highest = scores.iter().copied().fold(0.0, f32::max);
    let others = (0..scores.len()).filter(|&place| {
        search.units[place].similarities.has_term()
            && scores[place] > 0.0
            && candidates.binary_search_by_key(&place, |candidate| candidate.0).is_err()
    });
    judged.extend(others.map(|place| (place, least * f64::from(scores[place] / highest))));
    judged.into_iter().map(|(place, probability)| (search.units[place].span, probability)).collect()
}

fn has_like_word(passage: Similarities) -> bool {
    passage.plain().iter().any(|&similarity| similarity >= LEAST_SIMILARITY)
}

/// The marked questions avoid the text's words unless they have no answer. So the model doubts a
/// plain restatement too much, and takes a sum of anything for an answer too readily.
fn odds_of_none(search: &Search, best: usize) -> f64 {
    let (question, unit) = (search.question, search.units[best]);
    let wants_number = question.wants.intersects(Kinds::AMOUNT | Kinds::DATE | Kinds::DURATION);
    match wants_number {
        _ if !search.entries.is_empty() => NONE_IN_ENTRY,
        true if !has_like_word(search.around(best, -1..=0).max(unit.headings)) => {
            NONE_WITHOUT_SUBJECT
        }
        false if (0..question.terms.len()).all(|term| unit.similarities.has(term)) => {
            NONE_WITH_ALL_TERMS
        }
        _ => 1.0,
    }
}

/// The place and the features of each sentence that the model judges, in reading order.
pub(super) fn describe_candidates(
    search: &Search,
    scores: &[f32],
    outcomes: &[(SentenceId, f64)],
) -> Vec<(usize, Features)> {
    let mut places = shortlist(scores, CANDIDATES);
    if search.question.wants.contains(Kinds::OUTCOME) && search.entries.is_empty() {
        let position = |span| search.corpus.position(span);
        let place_of = |&(span, _): &(SentenceId, f64)| {
            search.units.partition_point(|unit| position(unit.span) < position(span))
        };
        places.extend(outcomes.iter().take(OUTCOME_CANDIDATES).map(place_of));
        places.sort_unstable();
        places.dedup();
    }
    let describer = Describer::new(search, &places, outcomes);
    places.into_iter().map(|place| (place, describer.features(place))).collect()
}
