//! Salience: a small fitted network scores each sentence, and repeating a better one costs.

mod features;
mod network;
mod place;
mod repetition;
pub mod training;
mod words;

use crate::rank::ranker::{Context, Ranker, Scores};
use crate::rank::ranking::best_first;
use crate::support::parallel;
use crate::support::rows::{PAGE_ROWS, Rows};
use crate::text::{Analysis, Language, SentenceId, WordTable};
use features::Evidence;
use network::{Network, Output};
use repetition::Repetition;
use words::{Wording, text_shares};

/// A sentence whose terms, or pairs of words, were all said keeps e to the minus this of its score.
const TERM_PENALTY: f64 = 0.5;
const PAIR_PENALTY: f64 = 2.0;
/// A log-score stays within this of zero, so that every score is finite and positive.
const WIDEST_LOG_SCORE: f32 = 30.0;

pub(super) struct Salience;

impl Ranker for Salience {
    fn score(&self, context: &Context) -> Scores {
        let (analysis, network) = (context.analysis, Network::embedded());
        let (evidence, rows) = (Evidence::new(context), stem_rows(analysis, network.table));
        let body = analysis.sentences().flat_map(|own| rows.row(own)).copied();
        let of_text = network.words.of_text(&text_shares(body));
        let output = if context.is_brief { Output::Brief } else { Output::Summary };
        let scores = parallel::tabulate(analysis.sentence_count, PAGE_ROWS, |index| {
            let sentence = SentenceId::new(index);
            let heading = evidence.places[sentence].heading.map_or(&[][..], |own| rows.row(own));
            let wording = Wording::new(rows.row(sentence), heading);
            let log_score = network.predict(&evidence.features(sentence), wording, of_text, output);
            f64::from(log_score.clamp(-WIDEST_LOG_SCORE, WIDEST_LOG_SCORE)).exp()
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

/// The model's row for each word of each span. Outside English, a span has none.
fn stem_rows(analysis: &Analysis, table: WordTable) -> Rows<u32> {
    let (of_terms, is_english) = (table.rows(analysis), analysis.language == Language::ENGLISH);
    Rows::build(analysis.spans.len(), |span, (): &mut (), rows| {
        if is_english {
            rows.extend(analysis.words(SentenceId::new(span)).map(|word| of_terms[word.term]));
        }
    })
}
