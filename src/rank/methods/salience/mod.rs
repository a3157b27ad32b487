//! Salience: a small fitted network scores each sentence, and repeating a better one costs.

mod features;
mod network;
mod place;
mod repetition;
pub mod training;

use crate::discourse::Role;
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::rank::ranking::best_first;
use crate::support::parallel;
use crate::support::rows::PAGE_ROWS;
use crate::text::{Analysis, SentenceId};
use features::Evidence;
use network::Network;
use place::Place;
use repetition::Repetition;

/// A sentence whose terms, or pairs of words, were all said keeps e to the minus this of its score.
const TERM_PENALTY: f64 = 0.5;
const PAIR_PENALTY: f64 = 2.0;
/// What is left of the score of a sentence that is incomplete, and of one that leans on another.
const INCOMPLETE_WEIGHT: f64 = 0.2;
const FOLLOWER_WEIGHT: f64 = 0.85;
/// The training sets have no reference works, whose first sentence says what the subject is.
const OPENING_WEIGHT: f64 = 1.5;
/// A first sentence that repeats the title surely does.
const DEFINITION_WEIGHT: f64 = 5.0;
const MOST_TITLE_TERMS: usize = 20;
/// Added to the mean cosine, in percent, so that a sentence of a book without any still scores.
const LEAST_CENTRALITY: f64 = 0.01;

pub(super) struct Salience;

impl Ranker for Salience {
    fn score(&self, context: &Context) -> Scores {
        let (analysis, network) = (context.analysis, Network::embedded());
        let (evidence, roles) = (Evidence::new(context), &context.discourse().roles);
        let scores = parallel::tabulate(analysis.sentence_count, PAGE_ROWS, |index| {
            let (sentence, place) = (SentenceId::new(index), &evidence.places[index]);
            let mut score = f64::from(network.predict(&evidence.features(sentence))).exp();
            if place.is_in_book() {
                // The model knows a good sentence of a book better than it knows the book's subject.
                let percent =
                    evidence.centrality(sentence) * 100.0 / analysis.sentence_count as f64;
                score = score.sqrt() * (percent + LEAST_CENTRALITY).powi(2);
            }
            score * weight(analysis, sentence, roles[sentence], place)
        });

        let order = best_first(context.candidates.iter().copied(), &scores);
        let said = |repetition: &Repetition| repetition.shares_said_before(&order, scores.len());
        let (terms, pairs) = parallel::join(
            scores.len() > PAGE_ROWS,
            || said(&evidence.terms),
            || said(&evidence.pairs),
        );
        let penalty = |own: SentenceId| {
            -TERM_PENALTY * f64::from(terms[own]) - PAIR_PENALTY * f64::from(pairs[own])
        };
        context.map(|sentence| scores[sentence] * penalty(sentence).exp()).into()
    }

    fn prunes_duplicates(&self) -> bool {
        true
    }

    fn minds_roles(&self) -> bool {
        true
    }
}

/// What a reader minds, and overlap with a reference does not show.
fn weight(analysis: &Analysis, sentence: SentenceId, role: Role, place: &Place) -> f64 {
    let opens = role == Role::Whole && place.in_document.index == 0 && !place.is_in_book();
    let is_repeated = |heading: SentenceId| {
        let mut title = analysis.terms(heading).take(MOST_TITLE_TERMS).peekable();
        title.peek().is_some() && title.all(|term| analysis.terms(sentence).any(|own| own == term))
    };
    match role {
        _ if opens && place.heading.is_some_and(is_repeated) => DEFINITION_WEIGHT,
        _ if opens => OPENING_WEIGHT,
        Role::Whole => 1.0,
        Role::Follower => FOLLOWER_WEIGHT,
        Role::Incomplete => INCOMPLETE_WEIGHT,
    }
}
