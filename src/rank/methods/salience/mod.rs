//! Salience: a small fitted network scores each sentence, and repeating a better one costs.

mod features;
mod network;
mod place;
mod repetition;
#[cfg(any(test, feature = "training"))]
pub mod training;
mod words;

use crate::rank::Goal;
use crate::rank::ranker::{Context, Ranker, Scores};
use crate::rank::ranking::best_first;
use crate::support::parallel;
use crate::support::rows::{PAGE_ROWS, Rows};
use crate::text::{Corpus, SentenceId, WordTable};
use features::Evidence;
use network::{Network, Output};
use repetition::Repetition;
use words::Wording;

/// Taken off the log-score of a sentence if better ones have all its terms, or all its word pairs.
const TERM_PENALTY: f64 = 0.5;
const PAIR_PENALTY: f64 = 2.0;
/// Added to the log-score of a first sentence. Many training texts have lost their true opening,
/// which serves as their reference, so the model cannot learn all that it is worth.
const OPENING_PRIOR: f32 = 0.7;
/// A log-score stays within this of zero, so that every score is finite and positive.
const WIDEST_LOG_SCORE: f32 = 30.0;

pub(super) struct Salience;

impl Ranker for Salience {
    fn score(&self, context: &Context) -> Scores {
        let (corpus, network) = (context.corpus, Network::embedded());
        let (evidence, rows) = (Evidence::new(context), stem_rows(corpus, network.table));
        let output = match context.goal {
            Goal::Resemble => Output::Summary,
            Goal::Inform => Output::Brief,
        };
        let scores = parallel::tabulate(corpus.sentence_count, PAGE_ROWS, |index| {
            let sentence = SentenceId::new(index);
            let heading = evidence.places[sentence].heading.map_or(&[][..], |span| rows.row(span));
            let wording = Wording::new(rows.row(sentence), heading);
            let log_score = network.predict(&evidence.features(sentence), wording, output)
                + OPENING_PRIOR * evidence.places[sentence].nearness_to_opening();
            f64::from(log_score.clamp(-WIDEST_LOG_SCORE, WIDEST_LOG_SCORE)).exp()
        });

        let order = best_first(context.candidates.iter().copied(), &scores);
        let said = |repetition: &Repetition| repetition.shares_said_before(&order, scores.len());
        let (terms, pairs) = parallel::join(
            scores.len() > PAGE_ROWS,
            || said(&evidence.terms),
            || said(&evidence.pairs),
        );
        let penalty = |sentence: SentenceId| {
            -TERM_PENALTY * f64::from(terms[sentence]) - PAIR_PENALTY * f64::from(pairs[sentence])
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

/// The model's row for each word of each span. In a language that it does not read, a span has none.
fn stem_rows(corpus: &Corpus, table: WordTable) -> Rows<u32> {
    let (of_terms, has_words) = (table.rows(corpus), !corpus.english_hashes().is_empty());
    Rows::build(corpus.spans.len(), |span, (): &mut (), rows| {
        if has_words {
            rows.extend(corpus.words(SentenceId::new(span)).map(|word| of_terms[word.term]));
        }
    })
}
