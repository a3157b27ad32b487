//! Putting the sentences that answer a query first, under any method.

#[cfg(feature = "model")]
pub(crate) mod encoder;

mod answers;
mod cues;
mod features;
mod likeness;
mod model;
mod question;
mod search;
mod topic;
pub mod training;
mod vectors;

use crate::rank::{Ranking, Status};
use crate::text::Corpus;
use question::Question;

/// A match in an aside, such as a caption, counts for this much of one in the body.
const ASIDE_WEIGHT: f32 = 0.5;

/// Moves the sentences that bear on `query` above all others. Returns whether there are any; if
/// not, the scores stay as they were.
pub(crate) fn favour_matches(corpus: &Corpus, query: &str, ranking: &mut Ranking) -> bool {
    let question = Question::new(corpus, query);
    let mut matches =
        if question.is_topic { topic::matches(corpus, query, ranking) } else { Vec::new() };
    if matches.is_empty() {
        let answers = answers::find(corpus, &question, ranking);
        (matches, ranking.is_match_weak) = (answers.matches, answers.is_weak);
    }
    let Some(best) = matches.iter().map(|&(_, relevance)| relevance).reduce(f64::max) else {
        return false;
    };
    let largest = ranking.scores.iter().map(|score| score.abs()).fold(f64::MIN_POSITIVE, f64::max);
    ranking.scores.iter_mut().for_each(|score| *score /= largest);
    ranking.scores.resize(corpus.first_heading(), 0.0);
    ranking.statuses.resize(corpus.first_heading(), Status::Aside);
    for (sentence, relevance) in matches {
        ranking.scores[sentence] = Ranking::MATCH_BASE + relevance / best;
    }
    ranking.round();
    true
}
